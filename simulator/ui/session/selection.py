"""Which fighters are selected, and which level of the board the pointer means."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from simulator.geometry.measure import Point
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.levels import floor_at, levels

T = TypeVar("T")


def toggled(chosen: Sequence[T], one: T) -> list[T]:
    return [other for other in chosen if other != one] if one in chosen else [*chosen, one]


class Selection:
    def __init__(self, state: Callable[[], State]) -> None:
        self._state = state
        self.ids: list[str] = []  # in the order in which they were selected
        self.level = math.inf  # the highest that the pointer means
        self.beneath = math.inf  # the floor that it is on, while the tilted view lets it reach in under another

    @property
    def ceiling(self) -> float:
        """Nothing higher is being pointed at."""
        return min(self.level, self.beneath)

    def select(self, ids: Iterable[str]) -> None:
        self.ids = list(ids)

    def clear(self) -> None:
        self.ids = []

    @property
    def fighter(self) -> Fighter | None:
        """The one who was selected last."""
        fighters = self._state().fighters
        return next((fighters[id] for id in reversed(self.ids) if id in fighters), None)

    def choose_level(self, level: float) -> None:
        self.level = level

    def drop_missing_level(self) -> None:
        if self.level < math.inf and self.level not in levels(self._state()):
            self.level = math.inf

    def fighter_at(self, point: Point, slack: float) -> Fighter | None:
        """The highest, where one stands over another."""
        state = self._state()
        gaps = zip(state.bases.gaps(point)[0].tolist(), state.on_board, strict=True)
        near = [(-f.z, gap, f) for gap, f in gaps if gap <= slack and f.z <= self.level]
        return min(near, key=lambda one: one[:2])[2] if near else None

    def level_at(self, point: Point) -> float | None:
        """The floor that pointing there means; None for the ground of a board with no platforms or walkways."""
        state = self._state()
        z = floor_at(state, point, self.ceiling)
        return z if z or state.layout.having("floor") else None
