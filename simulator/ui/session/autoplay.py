"""Steps that play by themselves between frames: the opponent's, or those of a battle that is being watched."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from simulator.geometry.work import Work
from simulator.model.events import Moment
from simulator.model.words import gang_title, listed
from simulator.rulebook import RULEBOOK
from simulator.rules.offers import why_not
from simulator.ui.session.session import Session

Step = dict[str, Any]
TASK = "autoplay"
BEAT, DICE_BEAT = 0.25, 1.0  # seconds after a step; after one with dice to read
OPENING_BEAT = 3.0  # to read who it plays, in a game that was saved


def _left_to_show(session: Session) -> float:
    """The seconds until the last step has been seen."""
    beat = DICE_BEAT if any(event.rolls for event in session.game.moment.events) else BEAT
    return session.animation.playback.seconds + beat - session.animation.elapsed


class StepsInTurn:
    """A player's own, each once the last has been shown. It stops if the dice or the player take the game elsewhere."""

    def __init__(self, session: Session, steps: Sequence[Step]) -> None:
        self.session, self.steps, self._cursor = session, list(steps), 0

    def begin(self) -> None:
        self._play()
        self.session.tasks.start("steps in turn", self)

    def _play(self) -> None:
        self._cursor = self.session.game.cursor + 1
        if not self.session.play(**self.steps.pop(0)):
            self.steps.clear()

    def __call__(self) -> float:
        session = self.session
        if session.prompt or not self.steps:
            return math.inf
        if (wait := _left_to_show(session)) > 0 and session.game.cursor == self._cursor:
            return wait
        if session.game.cursor != self._cursor or why_not(RULEBOOK, session.game.state, self.steps[0]):
            self.steps.clear()
        else:
            self._play()
        return 0.0


class Autoplay:
    """It plays only at the end of the timeline, so after an Undo it waits."""

    def __init__(self, session: Session, paused: Callable[[], bool]) -> None:
        self.session, self.paused = session, paused
        self.opponent = "sharp"
        self._reached: Moment | None = None  # it may go on from here, though there are steps to redo
        self._watching = False
        self._told = False
        self._not_before = -math.inf

    def begin(self) -> None:
        """On a game that has just been opened."""
        self._told = False
        self.session.tasks.start(TASK, self)
        if (game := self.session.main).opponent and game.state.battle:
            gangs = listed(map(gang_title, game.opponent))
            self.session.notices.tell(f"The automatic opponent plays {gangs}. Change that under Battle", bad=False)
            self._not_before = self.session.clock() + OPENING_BEAT

    def take(self, gangs: Sequence[str]) -> None:
        """The opponent plays these gangs from here on."""
        session = self.session
        if gangs and self._refuses():
            return
        self._watching, self._reached = False, session.main.moment
        session.set_opponent(gangs)
        if gangs and (session.main.state.battle or session.start_battle()):
            session.pages.close()

    def _refuses(self) -> bool:
        """It gives up a game that is too large for it, and says why."""
        from simulator.analysis.opponent.limits import past_limits  # the window opens without it

        state = self.session.main.state
        if reason := self.session.answers.remember("past limits", None, lambda: past_limits(state), state):
            self.session.set_opponent(())
            self.session.notices.tell(reason)
        return bool(reason)

    def watch(self) -> None:
        """Play the steps that lie ahead."""
        self._watching, self._reached = True, self.session.main.moment
        self.session.pages.close()

    def __call__(self) -> float:
        session, game = self.session, self.session.game
        if self.paused() or game is not session.main or session.prompt or session.dragged_state:
            return math.inf
        undone = game.can_redo and game.moment is not self._reached
        self._watching &= game.can_redo and not undone
        if not self._watching and not (game.opponent and game.state.battle):
            return math.inf
        if (wait := max(_left_to_show(session), self._not_before - session.clock())) > 0:
            return wait if self._watching or self._refuses() or self._chosen() else 0.0  # it thinks meanwhile
        if self._watching:
            session.step_on()
            self._reached, activation = game.moment, game.state.activation
            session.selection.select([activation.fighter] if activation else [])
            return 0.0
        return self._play(undone)

    def _chosen(self) -> list[Step | None] | None:
        """Its next step, if it has one. None until it has done thinking, which it does a little in each frame."""
        from simulator.analysis.opponent import choosing  # the window opens without it

        game = self.session.game

        def choose() -> Work[list[Step | None]]:
            return [(yield from choosing(game.state, game.opponent, self.opponent))]

        return self.session.answers.gradually(TASK, (game.opponent, self.opponent), choose)

    def _play(self, undone: bool) -> float:
        if self._refuses():
            return math.inf
        if not (chosen := self._chosen()):
            return 0.0
        session, step = self.session, chosen[0]
        if step and not undone:
            self._told, self._reached = False, None
            play = partial(session.play_for_opponent, step)
            if not session.asks_first(play) and not play():
                session.set_opponent(())
            return 0.0
        if step and not self._told:
            session.notices.tell(
                "The opponent waits while you look back. To go on, use Redo, or Play on under Battle", False
            )
            self._told = True
        return math.inf
