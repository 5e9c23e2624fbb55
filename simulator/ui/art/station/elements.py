"""What the art is put together from. Elements are values: a patch whose elements are equal needs no repainting."""

from collections.abc import Iterable
from typing import ClassVar, Protocol

from simulator.geometry.measure import Box, Point
from simulator.ui.art.station.brush import Brush

OUTBOARD, HULL, DECK, SILLS, WALLS, POSTS = range(6)  # the layers, in the order of painting


class Element(Protocol):
    layer: ClassVar[int]

    @property
    def box(self) -> Box:
        """All that it paints, lights or shades is inside this."""

    def paint(self, brush: Brush) -> None: ...


def box_round(points: Iterable[Point], reach: float) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
