"""How each battle of a rehearsal is set up and played. They come in pairs, with the sides swapped in the second."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from simulator.analysis.opponent import play_on, policy_named
from simulator.analysis.opponent.limits import need_within_limits
from simulator.analysis.opponent.spots import shared_layout
from simulator.analysis.rehearsal.mirror import mirrored
from simulator.files.board import read_board
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.events import Moment
from simulator.model.state import State
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.set_up import attacker_of, without_set_up
from simulator.rules.station.door_rolls import rolled_afresh
from simulator.scenarios.sides import swap_sides, with_roles

MOST_BATTLES = 100_000


def after(state: State, *steps: dict[str, Any]) -> State:
    game = Game([Moment(state)])
    for step in steps:
        game.play(**step)
    return game.state


def deployed(state: State) -> State:
    return state if state.battle else after(state, {"do": "start-battle"})


def why_unpaired(state: State) -> str:
    """Why the gangs cannot change sides, if they cannot."""
    if state.battle and state.battle.phase != "deployment":
        return "the battle is under way"
    try:
        deployed(swap_sides(state))
    except IllegalStep as refusal:
        return f"with the sides swapped, {refusal}"
    return ""


@dataclass(frozen=True)
class Setup:
    """Where every battle starts. It holds nothing that cannot be sent to another process."""

    state: State
    source: str = ""
    board: str = ""  # the file's text, if nothing has been played: then each pair rolls what it leaves to the seed
    rolls_doors: bool = False  # if the board has only been edited
    opponent: str = "quick"
    unpaired: str = ""  # why the sides are never swapped
    mirror: bool = False
    edits: tuple[dict[str, Any], ...] = ()  # steps to make to the board first

    @classmethod
    def of(cls, game: Game, seed: int | None = None, opponent: str = "quick", mirror: bool = False) -> "Setup":
        opponent = policy_named(opponent).name
        state = replace(
            game.with_secrets, layout=replace(game.state.layout), seed=game.state.seed if seed is None else seed
        )
        if state.is_over:
            raise IllegalStep("this battle is over: go back to an earlier step, or to free play, to rehearse it")
        if len({fighter.gang for fighter in state.fighters.values() if fighter.status != "out"}) < 2:
            raise IllegalStep("a rehearsal needs fighters of two gangs")
        need_within_limits(state)
        if state.battle and state.battle.phase == "deployment" and state.scenario_zones:
            # Swapping undoes a scenario's set-up, and both battles of a pair must begin alike.
            state = replace(without_set_up(state), battle=None, attacker=attacker_of(state))
        deployed(state)  # so that a zone with no room is refused at once
        unpaired = why_unpaired(state)
        if mirror and unpaired:
            raise IllegalStep(f"there can be no mirror match, since {unpaired}")
        steps = (RULEBOOK.read(moment.step or {}) for moment in game.history[1 : game.cursor + 1])
        only_edited = all(step.action.do in RULEBOOK.edits for step in steps)
        unplayed = "" if game.cursor else game.board_text
        setup = cls(state, game.source, unplayed, only_edited, opponent, unpaired, mirror)
        need_within_limits(setup.start)
        return setup

    @cached_property
    def start(self) -> State:
        """The board and the gangs as they are played, before any sides are swapped."""
        return self._prepared(self.state)

    def _prepared(self, state: State) -> State:
        state = after(state, *self.edits)
        state = mirrored(state) if self.mirror else state
        return state if self.unpaired else with_roles(state)

    def _as_read(self, seed: int) -> State:
        """Reading is slow, and with no environment and no darkness a seed changes only the doors."""
        if not (self.state.environment or self.state.visibility):
            return rolled_afresh(replace(self.state, seed=seed))
        state = read_board(self.board, self.state.name, seed).state
        # The text knows neither which folder its picture is in, nor what a later step keeps secret.
        layout = replace(state.layout, picture=self.state.layout.picture)
        return replace(state, layout=layout, secrets=self.state.secrets)

    def opening(self, number: int) -> Game:
        """An even number has the seed of the one before, and so its doors and its environment."""
        if not 1 <= number <= MOST_BATTLES:
            raise IllegalStep(f"battles are numbered from 1 to {MOST_BATTLES:,}")
        swapped = number % 2 == 0 and not self.unpaired
        seed = (self.state.seed * (MOST_BATTLES + 3) + (number - 1 if swapped else number)) % 2**31
        state = self._prepared(self._as_read(seed)) if self.board else self.start
        state = replace(state, seed=seed, layout=shared_layout(state.layout))
        state = rolled_afresh(state) if self.rolls_doors else state
        return Game([Moment(swap_sides(state) if swapped else state)])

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
