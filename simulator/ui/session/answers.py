"""Answers that are kept from frame to frame, and slow ones that wait for the pointer to rest."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from simulator.geometry.work import Work
from simulator.model.state import State
from simulator.odds.interruption import Interrupted, giving_way

T = TypeVar("T")


SLOW_SECONDS = 0.05  # once a frame has spent so long on slow answers, it shows them before it begins another
SLICE = 0.002  # seconds of each frame for gradual work, while the pointer moves


class _Job(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self._work, self.done = work, False
        self.answer: T | None = None

    def advance(self) -> None:
        try:
            next(self._work)
        except StopIteration as stop:
            self.answer, self.done = stop.value, True


class AnswerCache:
    def __init__(self, state: Callable[[], State], clock: Callable[[], float], input_waits: Callable[[], bool]) -> None:
        self._state, self._clock, self.input_waits = state, clock, input_waits
        self.resting = True  # whether the pointer is still, which leaves time for slow answers
        self.pending = False  # whether one of those is waiting
        self._seconds_left, self._slice_left = SLOW_SECONDS, SLICE
        self._kept: dict[str, tuple[Any, Any]] = {}
        self._kept_aside: dict[str, tuple[Any, Any]] = {}

    def begin_frame(self, resting: bool, animating: bool) -> None:
        self.resting, self.pending, self._slice_left = resting, False, SLICE
        self._seconds_left = SLOW_SECONDS if resting and not animating else 0.0

    def redraw_at_rest(self) -> None:
        self.pending = True

    def cuts_corners(self) -> bool:
        """Whether this frame may. If so, another is drawn once the pointer rests."""
        self.pending |= not self.resting
        return not self.resting

    def remember(self, name: str, key: object, work: Callable[[], T], state: State | None = None) -> T:
        """The result of `work`, done again only when the key or the state changes."""
        key = (state or self._state(), key)
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, work()
        return self._kept[name][1]  # type: ignore[no-any-return]

    def later(self, name: str, key: object, work: Callable[[], T]) -> T | None:
        """Like `remember`, but None until the pointer rests. Input breaks the work off, and it starts again later."""
        if name in self._kept and self._kept[name][0] == (self._state(), key):
            return self.remember(name, key, work)
        if self._seconds_left > 0 and not self.input_waits():
            began = self._clock()
            with suppress(Interrupted), giving_way(self.input_waits):
                answer = self.remember(name, key, work)
                self._seconds_left -= self._clock() - began
                return answer
        self.pending = True
        return None

    def gradually(self, name: str, key: object, work: Callable[[], Work[T]], state: State | None = None) -> T | None:
        """Like `remember`, but None until the work is done. That goes on a little in each frame, and freely at rest."""
        job: _Job[T] = self.remember(name, key, lambda: _Job(work()), state)
        while not job.done and (self._slice_left > 0 or (self._seconds_left > 0 and not self.input_waits())):
            began, ticks = self._clock(), time.perf_counter()
            job.advance()
            self._seconds_left -= self._clock() - began
            self._slice_left -= time.perf_counter() - ticks
        self.pending |= not job.done
        return job.answer

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """For asking the same questions of another state, without forgetting the answers for this one."""
        self._kept, self._kept_aside = self._kept_aside, self._kept
        try:
            yield
        finally:
            self._kept, self._kept_aside = self._kept_aside, self._kept
