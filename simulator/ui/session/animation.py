"""The clock by which the last step plays out."""

import math
from collections.abc import Callable

from simulator.game import Game
from simulator.model.state import State
from simulator.ui.board.beats.playback import PACES, Pace, Playback

HURRY = 2.5  # times as fast


class Animation:
    def __init__(self, game: Callable[[], Game], clock: Callable[[], float]) -> None:
        self._game, self._clock = game, clock
        self._started, self._pace = -math.inf, PACES["usual"]
        self._playback: Playback | None = None
        self.just_played = False  # the pointer has yet to move on, so the result shows and not the next question

    @property
    def playback(self) -> Playback:
        game = self._game()
        if not self._playback or self._playback.moment is not game.moment:
            self._playback = Playback.of(game.history, game.cursor, self._pace)
        return self._playback

    @property
    def elapsed(self) -> float:
        """Seconds since the last step began to play."""
        return self._clock() - self._started

    @property
    def running(self) -> bool:
        return self.elapsed < self.playback.seconds

    @property
    def shown(self) -> State:
        """As far as the step has been seen to go."""
        return self.playback.state_at(self.elapsed) if self.running else self._game().state

    def keep_pace(self, pace: Pace) -> None:
        """From the next step on."""
        self._pace = pace

    def start(self) -> None:
        self._started, self.just_played, self._playback = self._clock(), True, None

    def hurry(self) -> None:
        """The rest of this step goes faster."""
        if self.running:
            slow = self.playback
            self._playback = Playback(slow.before, slow.moment, Pace(slow.pace.slowness / HURRY))
            self._started = self._clock() - slow.time_in(self._playback, self.elapsed)

    def skip(self) -> None:
        self._started = -math.inf

    def move_on(self) -> None:
        self.just_played = False
