"""One battle of a rehearsal: how it is set up and played, and what is noted of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from simulator.analysis.opponent import play_on, policy_named
from simulator.analysis.opponent.limits import need_within_limits
from simulator.analysis.opponent.spots import shared_layout
from simulator.files.board import read_board
from simulator.files.locating import locate
from simulator.files.text import read_text
from simulator.game import Game
from simulator.geometry.measure import Point
from simulator.model.errors import IllegalStep
from simulator.model.events import Moment
from simulator.model.state import Breach, State
from simulator.rulebook import RULEBOOK
from simulator.rules.station.door_rolls import rolled_afresh
from simulator.scenarios.objectives import holder

MOST_BATTLES = 100_000
ATTACKS = ("shoot", "charge", "fight")


@dataclass(frozen=True)
class Setup:
    """Where every battle starts. It holds nothing that cannot be sent to another process."""

    state: State
    source: str = ""
    board: str = ""  # the file's text, if nothing has been played: then each battle rolls what it leaves to the seed
    rolls_doors: bool = False  # if the board has only been edited
    opponent: str = "quick"

    @classmethod
    def of(cls, game: Game, seed: int | None = None, opponent: str = "quick") -> "Setup":
        opponent = policy_named(opponent).name
        state = replace(
            game.with_secrets, layout=replace(game.state.layout), seed=game.state.seed if seed is None else seed
        )
        if state.battle and state.battle.phase == "over":
            raise IllegalStep("this battle is over: go back to an earlier step, or to free play, to rehearse it")
        if len({fighter.gang for fighter in state.fighters.values() if fighter.status != "out"}) < 2:
            raise IllegalStep("a rehearsal needs fighters of two gangs")
        need_within_limits(state)
        if not state.battle:
            Game([Moment(game.state)]).play(do="start-battle")  # so that a zone with no room is refused at once
        steps = (RULEBOOK.read(moment.step or {}) for moment in game.history[1 : game.cursor + 1])
        only_edited = all(step.action.do in RULEBOOK.edits for step in steps)
        return cls(state, game.source, _unplayed_board(game), only_edited, opponent)

    def opening(self, number: int) -> Game:
        if not 1 <= number <= MOST_BATTLES:
            raise IllegalStep(f"battles are numbered from 1 to {MOST_BATTLES:,}")
        seed = (self.state.seed * (MOST_BATTLES + 3) + number) % 2**31
        state = read_board(self.board, self.state.name, seed).state if self.board else self.state
        state = replace(state, seed=seed, layout=shared_layout(state.layout))
        return Game([Moment(rolled_afresh(state) if self.rolls_doors else state)])

    def battle(self, number: int, stopped: Callable[[], bool] = bool) -> Game:
        """Play one battle to its end. The same number always gives the same battle."""
        game, policy = self.opening(number), policy_named(self.opponent)
        while not stopped():
            layout = game.state.layout
            if play_on(game, policy) is None:
                break
            if game.state.layout is not layout:
                last = game.history[-1]
                game.history[-1] = replace(last, state=replace(last.state, layout=shared_layout(last.state.layout)))
        return game


def _unplayed_board(game: Game) -> str:
    if game.cursor or game.from_save or not game.source:
        return ""
    try:
        text = read_text(locate(game.source))
        return text if read_board(text, game.state.name, game.state.seed).state == game.state else ""
    except ValueError:  # the file has changed since, or the game was imported
        return ""


class Loss(NamedTuple):
    fighter: str
    gang: str
    fate: str
    at: Point


@dataclass(frozen=True)
class Outcome:
    number: int
    winner: str | None
    rounds: int
    contact: int | None  # the round of the first attack on a fighter
    breaches: tuple[Breach, ...]  # patched ones too
    oxygen: dict[int, dict[str, int]]  # after each round
    losses: tuple[Loss, ...]
    fought: frozenset[str]  # who attacked, or was attacked
    activations: int
    holders: tuple[str | None, ...]  # of each objective, when the battle ended

    @classmethod
    def of(cls, number: int, game: Game) -> "Outcome":
        contact, activations, oxygen = None, 0, {}
        breaches: list[Breach] = []
        fought: set[str] = set()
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
                fought |= {step["fighter"], step["target"]}
        start, end = game.history[0].state, game.state
        assert end.battle
        fallen = [f for f in end.fighters.values() if f.status == "out" != start.fighters.get(f.id, f).status]
        return cls(
            number,
            end.battle.winner,
            end.battle.round,
            contact,
            tuple(breaches),
            oxygen,
            tuple(Loss(f.id, f.gang, f.fate, f.at) for f in fallen),
            frozenset(fought),
            activations,
            tuple(holder(end, point) for point in start.objectives),
        )
