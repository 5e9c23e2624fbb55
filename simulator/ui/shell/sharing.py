"""Sharing a frame between two displays: when there is no time for both pictures, the less watched gives way."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from simulator.ui.kit.camera import Camera
from simulator.ui.projector.audience import SETTLING

OPERATOR_LAG = 0.5  # seconds, at most
OVERTIME = 0.006  # seconds after a frame is late, by which both pictures must be done


class Sharing:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._room_waited = False  # in the last frame
        self._operator_drawn = -math.inf
        self._operator_takes = self._room_takes = 0.0  # seconds, when each was last drawn
        self._shown: object = None
        self._camera, self._moved_at = Camera(), -math.inf

    def watch(self, camera: Camera, now: float) -> None:
        """The operator's, in every frame."""
        if camera != self._camera:
            self._camera, self._moved_at = camera, now

    def room_waits(self, shown: object, is_pointing: bool, now: float, late: float) -> bool:
        """It sits out a pan or a zoom, and may miss every other frame of a drag, unless what is `shown` is new."""
        may_wait, self._shown = is_pointing and shown == self._shown, shown
        is_short = self._clock() + self._room_takes + self._operator_takes > late + OVERTIME
        self._room_waited = may_wait and (now - self._moved_at < SETTLING or (is_short and not self._room_waited))
        return self._room_waited

    def operator_waits(self, now: float, last_input: float, late: float) -> bool:
        """While both only watch, it waits for a frame with time to spare. The longer it has, the less it needs."""
        waited = (now - self._operator_drawn) / OPERATOR_LAG
        is_short = self._clock() + self._operator_takes > late + OVERTIME * (0.5 + waited)
        return is_short and waited < 1 and last_input < self._operator_drawn

    @contextmanager
    def drawing_the_room(self) -> Iterator[None]:
        began = self._clock()
        yield
        self._room_takes = self._clock() - began

    @contextmanager
    def drawing_the_operator(self, now: float) -> Iterator[None]:
        began = self._clock()
        yield
        self._operator_takes, self._operator_drawn = self._clock() - began, now
