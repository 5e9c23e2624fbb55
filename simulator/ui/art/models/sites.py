"""The space that the rules give a feature, for its model to fill."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Point
from simulator.ui.art.models.materials import CARGO_PAINTS, Material
from simulator.ui.art.models.parts import Part, Rings, drum, placed, prism

Parts = Iterator[Part]


@dataclass(frozen=True)
class Site:
    """In its own space: x runs the long way, and the origin is in the middle of its bottom."""

    art: str
    outline: tuple[Point, ...]
    radius: float  # if it is round
    long: float  # half the length and half the width of the part of it that has room for details
    wide: float
    height: float
    status: str = ""
    variant: int = 0
    drop: float = 0.0  # to the floor beneath it
    holes: Rings = ()  # the pits in a floor

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Each frame of a moving camera looks every sprite up by its site."""
        return hash((self.art, self.outline, self.height, self.status, self.variant))

    @cached_property
    def area(self) -> BaseGeometry:
        return shapely.Polygon(self.outline).buffer(0) - shapely.union_all([shapely.Polygon(h) for h in self.holes])

    @property
    def is_oblong(self) -> bool:
        return not self.radius and bool(self.area.area < 4.04 * self.long * self.wide)

    @property
    def least(self) -> float:
        return min(self.long, self.wide)

    def rng(self) -> random.Random:
        return random.Random(f"{self.art} {self.variant}")

    @property
    def paint(self) -> Material:
        return CARGO_PAINTS[self.variant % len(CARGO_PAINTS)]

    def inside(self, inset: float) -> BaseGeometry:
        return self.area.buffer(-min(inset, self.least * 0.8), join_style="mitre") if inset else self.area

    def slab(self, bottom: float, top: float, material: Material, inset: float = 0.0) -> list[Part]:
        """Its whole footprint, between two heights."""
        if self.radius and not self.holes:
            return [drum((0, 0), max(self.radius - inset, self.radius * 0.2), bottom, top, material)]
        return prism(self.inside(inset), bottom, top, material)

    def rim(self, bottom: float, top: float, material: Material, width: float, inset: float = 0.0) -> list[Part]:
        """A band round its edge."""
        if self.radius:
            radius = max(self.radius - inset, self.radius * 0.2)
            return [drum((0, 0), radius, bottom, top, material, bore=max(1 - width / radius, 0.2))]
        if self.is_oblong:
            x, y = (max(half - inset, half * 0.2) for half in (self.long, self.wide))
            width = min(width, x * 0.8, y * 0.8)
            sides = (-x, -y, x, width - y), (-x, y - width, x, y), (-x, width - y, width - x, y - width)
            strips = shapely.box(*zip(*sides, (x - width, width - y, x, y - width), strict=True))
            return [part for strip in strips for part in prism(strip, bottom, top, material)]
        return prism(self.inside(inset) - self.inside(inset + width), bottom, top, material)

    def fit(self, model: Iterable[Part], square: bool = False) -> list[Part]:
        """A model from -1 to 1 across, and 0 to 1 high, stretched to it. A `square` one shrinks to go in a circle."""
        most = self.radius * math.sqrt(0.5) if square and self.radius else math.inf
        return placed(model, (0, 0, 0), size=(min(self.long, most), min(self.wide, most), self.height or 1.0))

    def scatter(self, spacing: float, inset: float, jitter: float = 0.5, most: int = 60) -> list[Point]:
        """Points all over it, about `spacing` apart, or wider if there would be too many."""
        area, rng = self.inside(inset), self.rng()
        spacing = max(spacing, math.sqrt(area.area / most))
        left, top, right, bottom = area.bounds
        xs, ys = (_spread(low, high, spacing) for low, high in ((left, right), (top, bottom)))
        points = [
            (x + rng.uniform(-jitter, jitter) * spacing, y + rng.uniform(-jitter, jitter) * spacing)
            for x in xs
            for y in ys
        ]
        return [point for point in points if shapely.intersects_xy(area, *point)] or [(0.0, 0.0)]

    def edge_points(self, spacing: float, inset: float) -> list[Point]:
        """Its corners, and points between them no more than `spacing` apart."""
        if self.radius:
            count, out = max(round(math.tau * self.radius / spacing), 4), self.radius - min(inset, self.radius * 0.8)
            turns = [(step + 0.5) * math.tau / count for step in range(count)]
            return [(out * math.cos(turn), out * math.sin(turn)) for turn in turns]
        rings = shapely.get_exterior_ring(shapely.get_parts(self.inside(inset).simplify(0.15)))
        return [start for ring in rings for start, _ in pairwise(ring.segmentize(spacing).coords)]


def _spread(low: float, high: float, spacing: float) -> list[float]:
    count = max(round((high - low) / spacing), 1)
    return [low + (high - low) * (step + 0.5) / count for step in range(count)]


def steps(half: float, spacing: float) -> list[float]:
    """From `-half` to `half`, both included, about `spacing` apart."""
    count = min(max(round(2 * half / spacing), 1), 40)
    return [half * (2 * step / count - 1) for step in range(count + 1)]


Builder = Callable[[Site], Parts]
