"""The public Game: a timeline to play, ask, undo and save."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python
from shapely.geometry.base import BaseGeometry

from simulator.dice.questions import Face
from simulator.dice.rolling import Asking, Roller
from simulator.files.board import read_board
from simulator.files.locating import locate
from simulator.files.replacing import fingerprint
from simulator.files.saves import SUFFIX, SavedGame, read_save, write_save
from simulator.files.saves.replacing import need_same_game
from simulator.files.secrets import kept_secret, public_moment, with_later_secrets
from simulator.files.text import at, read_text
from simulator.geometry.measure import gap
from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import finished
from simulator.model.collecting import collecting_afterwards
from simulator.model.errors import IllegalStep
from simulator.model.events import Event, Moment
from simulator.model.fields import STRICT_KEYS, Place, Spot, Text, Whole, checked
from simulator.model.state import State
from simulator.odds.check import ShotCheck
from simulator.odds.fights import FightCheck, checking_fight
from simulator.odds.moves import air_forecast
from simulator.odds.preview import Preview, preview_step
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.aftermath import Aftermath, aftermath
from simulator.rules.battle.goals import score_of
from simulator.rules.close_combat.arms import ways_to_arm
from simulator.rules.core.measuring import enemies, engaged_with, status_of
from simulator.rules.core.moments import notes_on
from simulator.rules.core.sight import sight_from
from simulator.rules.movement.reaches import reach_of
from simulator.rules.movement.routes import best_route
from simulator.rules.offers import Offer, fighter_offers, legal_steps
from simulator.rules.rulebook import arguments_of, as_written
from simulator.rules.setup import building
from simulator.rules.shooting.line_of_fire import Aim, line_up


@dataclass(frozen=True)
class _Arguments:
    """What Python callers pass is read as a board's values are."""

    __pydantic_config__ = STRICT_KEYS

    point: Place = (0.0, 0.0, 0.0)
    spot: Spot = (0.0, 0.0, None)
    seed: Whole | None = None
    words: Text = ""


class Game:
    def __init__(
        self, history: Sequence[Moment], cursor: int = 0, script: Sequence[dict[str, Any]] = (), source: str = ""
    ) -> None:
        self.history = list(history)
        self.cursor = cursor
        self.script = list(script)  # the board's steps that `run` has yet to play
        self.source = source  # the file or the bundled board that it came from
        self.from_save = False
        self.board_text = ""  # of the board file, as it was read
        self.seen: dict[Path, str] = {}  # the fingerprint of each save, when this game last read or wrote it
        # Who plays in the window. A save keeps these, though they are no part of the timeline.
        self.opponent: tuple[str, ...] = ()  # the gangs that the automatic opponent has
        self.my_dice = False

    @property
    def moment(self) -> Moment:
        return self.history[self.cursor]

    @property
    def state(self) -> State:
        return self.history[self.cursor].state

    @property
    def can_redo(self) -> bool:
        return self.cursor + 1 < len(self.history)

    @property
    def log(self) -> list[str]:
        return [event.line for moment in self.history[: self.cursor + 1] for event in moment.events]

    def play(self, **step: Any) -> list[Event]:
        """Play one step, with the keys of a board's `[[step]]`. Any steps that were undone are dropped."""
        return self.play_asking(step, (), ())

    def play_asking(
        self, step: dict[str, Any], typed: Sequence[Face | None], asking: Asking, unasked: Collection[str | None] = ()
    ) -> list[Event]:
        """Like `play`, but raises `Waiting`, and changes nothing, at the first question that `typed` leaves open."""
        read = RULEBOOK.read(step)
        dice = Roller(f"{self.state.seed}/{self.cursor + 1}", read.dice, read.choices, typed, asking, unasked)
        with collecting_afterwards():  # a search for a route holds on to thousands of objects, and then drops them
            table = RULEBOOK.play(self.state, read, dice)
        self.history[self.cursor + 1 :] = [Moment(table.state, as_written(step), tuple(table.events))]
        self.cursor += 1
        return table.events

    def run(self, steps: int | None = None) -> list[Event]:
        """Play the board's own steps: all that are left, or so many."""
        events = []
        for step in self.script[:steps]:
            try:
                events += self.play(**step)
            except IllegalStep as error:
                raise IllegalStep(f"{self.source}: step {self.cursor + 1} ({step['do']}): {error}") from None
            del self.script[0]
        return events

    def undo(self) -> bool:
        """Returns whether there was a step to undo."""
        return self.go_to(self.cursor - 1)

    def redo(self) -> bool:
        return self.go_to(self.cursor + 1)

    def go_to(self, step: int) -> bool:
        if possible := 0 <= step < len(self.history):
            self.cursor = step
        return possible

    def caption(self, step: int, **words: str) -> None:
        """Give a step that has been played a `caption`, or the title of a `chapter` that it begins."""
        if not 0 < step < len(self.history) or words.keys() - {"caption", "chapter"}:
            raise IllegalStep('only a step that has been played takes a "caption" and a "chapter"')
        written = (self.history[step].step or {}) | {
            key: checked(_Arguments, {"words": text}).words for key, text in words.items()
        }
        self.history[step] = replace(self.history[step], step={k: v for k, v in written.items() if k not in words or v})

    @property
    def with_secrets(self) -> State:
        """The state, marked with all that others are not to see."""
        return with_later_secrets(self.state, self.history)

    def in_public(self) -> "Game":
        """The present step alone, as those who do not know the secrets may see it."""
        before, moment = public_moment(
            kept_secret(self.moment, self.history), self.history[max(self.cursor - 1, 0)].state
        )
        return Game([Moment(before), moment], 1) if self.cursor else Game([moment])

    def snapshot(self) -> SavedGame:
        return SavedGame(list(self.history), self.cursor, list(self.script), self.opponent, self.my_dice)

    def save(self, path: str | PathLike[str], force: bool = False) -> None:
        """Without `force`, raises `BadFile` rather than replace anything but an earlier state of this game."""
        file, real = Path(path), Path(os.path.realpath(path))
        need_same_game(file, self.history, force, self.seen.get(real))
        self.seen[real] = fingerprint(write_save(file, self.snapshot()))

    def sight(self, point: Sequence[float]) -> BaseGeometry:
        """All that is seen from a point, at any range. A third number is its height."""
        x, y, z = checked(_Arguments, {"point": point}).point
        return sight_from(self.state, (x, y), z)

    def shot(self, shooter: str, target: str | Sequence[float] | None = None, **keys: Any) -> ShotCheck:
        """Check a line of fire, rolling nothing. It takes the keys of a `shoot` step, and any known weapon."""
        keys |= {} if target is None else {"target" if isinstance(target, str) else "point": target}
        return check_shot(self.state, {"do": "shoot", "fighter": shooter, **keys})

    def fight(self, fighter: str, target: str, **keys: Any) -> list[FightCheck]:
        """Check a fight, or a charge if the two are apart, with each choice of weapons. It takes that step's keys."""
        attacker = self.state.fighter(fighter)
        do = "fight" if engaged_with(self.state, attacker) else "charge"
        ways = [keys["weapons"]] if keys.get("weapons") else ways_to_arm(attacker)
        steps = ({"do": do, "fighter": fighter, "target": target, **keys, "weapons": weapons} for weapons in ways)
        checks, refusals = [], []
        for step in steps:
            try:
                checks.append(finished(checking_fight(self.state, step)))
            except IllegalStep as refusal:  # a long weapon may get there where the others cannot
                refusals.append(refusal)
        if not checks:
            raise refusals[0]
        return checks

    def preview(self, **step: Any) -> Preview:
        """What any step would do, rolling nothing."""
        return preview_step(self.state, step)

    def legal_steps(self) -> list[dict[str, Any]]:
        """Whole steps that can be played now."""
        return legal_steps(RULEBOOK, self.state)

    def opening_shot(self) -> ShotCheck | None:
        """The first fighter who can hit an enemy, at the nearest such enemy."""
        state = self.state
        for shooter in (fighter for fighter in state.on_board if fighter.weapons):
            for enemy in sorted(enemies(state, shooter), key=lambda other: gap(shooter.disc, other.disc))[:3]:
                if (check := self.shot(shooter.id, enemy.id)).in_range and check.chances.hit:
                    return check
        return None

    def reach(self, fighter: str, z: float | None = None) -> BaseGeometry:
        """Where the fighter's centre can get to in one Move, on the level `z` or else their own."""
        mover = self.state.fighter(fighter)
        return reach_of(self.state, mover, mover.stats.m, z)

    def path(self, fighter: str, to: Sequence[float]) -> Route | None:
        """The route that a Move would take, or else the cheapest however long: its `points`, `length` and `cost`."""
        mover = self.state.fighter(fighter)
        x, y, z = checked(_Arguments, {"spot": to}).spot
        return best_route(self.state, mover, (x, y), z) if mover.on_board else None

    def actions(self, fighter: str) -> list[Offer]:
        """Each action, with the reason if the fighter cannot take it now."""
        return fighter_offers(RULEBOOK, self.state, self.state.fighter(fighter))

    def forecast(self, rounds: int = 3) -> list[dict[str, int]]:
        """Each tile's Oxygen after each of the next End phases, if nothing else changes."""
        return air_forecast(self.state, rounds)

    def aftermath(self) -> Aftermath:
        """Who took out whom, the Experience earned and the rolls owed, up to the present step."""
        return aftermath(self.history[: self.cursor + 1])

    def check(self) -> dict[str, Any]:
        """What `selene check` reports."""
        state, picture = self.state, self.state.layout.picture
        missing = [f"The picture {picture.file} is missing."] if picture and not os.path.isfile(picture.file) else []
        return {
            "sections": [list(section) for section in state.deck.sections],
            "pockets": [list(pocket) for pocket in state.pockets],
            "errors": [problem.words for problem in building.errors(state)],
            "warnings": [
                *(problem.words for problem in building.warnings(state)),
                *building.unknown_kit(state),
                *missing,
            ],
        }

    def report(self) -> dict[str, Any]:
        """What `selene run` reports."""
        state = self.state
        fighters = {
            f.id: {
                "at": [*f.at, *([f.z] if f.z else [])],
                "status": status_of(state, f),
                "wounds": f.wounds,
                "flesh_wounds": f.flesh_wounds,
                "conditions": list(f.conditions),
                "notes": notes_on(state, f),
            }
            for f in state.fighters.values()
        }
        return {
            "round": state.round,
            "score": score_of(state),
            "fighters": fighters,
            "oxygen": dict(state.oxygen) if state.layout.is_station else {},
            "gasps": {id: left + 1 for id, left in state.oxygen.items() if left < state.deck.tiles[id].capacity},
            "doors": dict(state.doors),
            "breaches": [list(breach.at) for breach in state.breaches],
            "battle": to_jsonable_python(state.battle),
            "environment": state.environment or None,
            "ledger": to_jsonable_python(state.ledger),
            "aftermath": to_jsonable_python(self.aftermath().gangs),
            "log": self.log,
        }


def check_shot(state: State, step: dict[str, Any], hurried: bool = False) -> ShotCheck:
    """What a `shoot` or `blind-fire` step would do."""
    read = RULEBOOK.read(step)
    aim: Aim = arguments_of(read)["aim"]
    shot = line_up(state, state.fighter(read.keys["fighter"]), aim, read.action.do == "blind-fire")
    return ShotCheck(state, shot, aim, hurried)


def load(board: str | PathLike[str], seed: int | None = None) -> Game:
    """Open a board file, a saved game or a bundled board. A board's steps wait for `Game.run`."""
    source = os.fspath(board)
    path = locate(source)
    text = read_text(path)
    with at(source):
        seed = checked(_Arguments, {"seed": seed}).seed
        if not text.lstrip().startswith("{") and path.suffix.lower() != SUFFIX:
            state, steps = read_board(text, path.stem, seed)
            if picture := state.layout.picture:  # a save may be kept far from the board
                picture = replace(picture, file=str(path.absolute().parent / picture.file))
                state = replace(state, layout=replace(state.layout, picture=picture))
            game = Game([Moment(state)], 0, steps, source)
            game.board_text = text
            return game
        save = read_save(text)
    history = save.history
    if seed is not None:
        history = [replace(moment, state=replace(moment.state, seed=seed)) for moment in history]
    game = Game(history, save.cursor, save.script, source)
    game.from_save, game.opponent, game.my_dice = True, save.opponent, save.my_dice
    game.seen[path.resolve()] = fingerprint(text)
    return game
