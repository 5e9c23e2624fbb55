"""What is noted of a battle that has been played."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from simulator.analysis.rehearsal.squares import Squares
from simulator.game import Game
from simulator.geometry.measure import Point
from simulator.model.state import Breach
from simulator.scenarios.objectives import holder
from simulator.scenarios.sides import side_of

ATTACKS = ("shoot", "charge", "fight")
DOWN = ("injured", "out")


class Loss(NamedTuple):
    fighter: str
    gang: str
    fate: str
    at: Point


class Lane(NamedTuple):
    """A shot that put its target down."""

    side: int  # the shooter's
    start: Point
    end: Point


class Trail(NamedTuple):
    side: int
    secret: bool
    squares: bytes  # as `Squares` packs them


@dataclass(frozen=True)
class Outcome:
    number: int
    winner: str | None
    sides: tuple[str, ...]  # the gang that started on each
    rounds: int
    contact: int | None  # the round of the first attack on a fighter
    breaches: tuple[Breach, ...]  # patched ones too
    oxygen: dict[int, dict[str, int]]  # after each round
    losses: tuple[Loss, ...]
    fought: frozenset[str]  # who attacked, or was attacked
    activations: int
    holders: tuple[str | None, ...]  # of each objective, when the battle ended
    lanes: tuple[Lane, ...]
    trails: tuple[Trail, ...]

    @property
    def pair(self) -> int:
        return (self.number + 1) // 2

    def side_of(self, gang: str | None) -> int | None:
        return None if gang is None else self.sides.index(gang)

    @classmethod
    def of(cls, number: int, game: Game) -> "Outcome":
        contact, activations, oxygen = None, 0, {}
        breaches: list[Breach] = []
        lanes: list[Lane] = []
        fought: set[str] = set()
        start, end = game.history[0].state, game.state
        for earlier, moment in pairwise(game.history):
            before, step = earlier.state, moment.step or {}
            if not before.battle:
                continue
            activations += step["do"] == "activate"
            breaches += [breach for breach in moment.state.breaches if breach not in before.breaches]
            oxygen[before.battle.round] = moment.state.oxygen
            rolled = (roll.name for event in moment.events for roll in event.rolls)
            if (
                step["do"] in ATTACKS
                and step.get("target") in before.fighters
                and (step["do"] != "charge" or "hit" in rolled)
            ):
                contact = contact or before.battle.round
                attacker, target = before.fighters[step["fighter"]], before.fighters[step["target"]]
                fought |= {attacker.id, target.id}
                is_down = moment.state.fighters.get(target.id, target).status in DOWN
                if step["do"] == "shoot" and is_down and target.status not in DOWN:
                    lanes.append(Lane(side_of(start, attacker.gang), attacker.at, target.at))
        assert end.battle
        fallen = [f for f in end.fighters.values() if f.status == "out" != start.fighters.get(f.id, f).status]
        return cls(
            number,
            end.battle.winner,
            tuple(sorted(start.gangs, key=lambda gang: side_of(start, gang))),
            end.battle.round,
            contact,
            tuple(breaches),
            oxygen,
            tuple(Loss(f.id, f.gang, f.fate, f.at) for f in fallen),
            frozenset(fought),
            activations,
            tuple(holder(end, point) for point in start.objectives),
            tuple(lanes),
            _trails(game),
        )


def _trails(game: Game) -> tuple[Trail, ...]:
    """Where each side deployed, and all the ground that it then crossed on its own feet."""
    start = game.history[0].state
    moments = [moment for moment in game.history if moment.state.battle]
    moves: list[tuple[str, tuple[Point, ...]]] = [(fighter.id, (fighter.at,)) for fighter in moments[0].state.on_board]
    moves += [(e.fighter or "", e.path) for moment in moments for e in moment.events if e.kind == "move" and e.path]
    paths = defaultdict(list)
    for id, path in moves:
        if fighter := start.fighters.get(id):
            paths[side_of(start, fighter.gang), id in start.secrets].append(path)
    squares = Squares(start.deck.bounds)
    return tuple(Trail(side, secret, squares.crossed(some)) for (side, secret), some in paths.items())
