"""Solids in three dimensions: upright panels, prisms and cylinders, and balls."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Disc, Flags, Floats, Numbers, Point
from simulator.geometry.solids import Row, Tag, outline, round_solid, segment

Point3 = tuple[float, float, float]
Vectors = NDArray[np.complex128]  # x + iy, so that one product turns a point

PANEL, PRISM, CYLINDER, BALL = range(4)
ENDLESS = 1e6  # a height that stands for no end, and is still safe to multiply
HAIR = 1e-7  # things this near each other meet, since places are rounded to 1e-8


class Spill(NamedTuple):
    """The part of a cloud that gets round a floor, to the heights on its other side."""

    low: float
    high: float
    area: BaseGeometry

    def holds(self, low: Floats | float, high: Floats | float) -> Flags:
        held: Flags = np.logical_and(low >= self.low, high <= self.high)
        return held


@dataclass(frozen=True)
class Solid(Generic[Tag]):
    """Make one with `panel`, `prism`, `cylinder` or `ball`."""

    tag: Tag
    form: int
    rows: Sequence[Row]  # its outline from above. A prism's runs clockwise, and a hole's the other way.
    bottom: float
    top: float
    blocks_under: float = math.inf  # it blocks sight of a target shorter than this, and only gives cover to others
    confined_to: BaseGeometry | None = None  # a round one counts only against what is seen across this area
    spills: Sequence[Spill] = ()  # and against what is seen wholly beyond a floor, only across a smaller one

    def fills(self, low: float, high: float) -> BaseGeometry | None:
        """The area to which it is confined, for a view between these heights."""
        return next((spill.area for spill in self.spills if spill.holds(low, high)), self.confined_to)

    @cached_property
    def table(self) -> list[tuple[float, ...]]:
        """Its rows, with the columns that `Edges` reads."""
        ax, ay, bx, by, radii = zip(*self.rows, strict=True)
        bottom, top, size = max(self.bottom, -ENDLESS), min(self.top, ENDLESS), radii[0] + HAIR
        least = min(ax + bx) - size, min(ay + by) - size, bottom - HAIR
        most = max(ax + bx) + size, max(ay + by) + size, top + HAIR
        return [(*row, bottom, top, self.form, self.blocks_under, 0, *least, *most) for row in self.rows]

    @cached_property
    def footprint(self) -> BaseGeometry:
        """From above, and a hair more."""
        if self.form == CYLINDER:
            return shapely.Point(self.rows[0][:2]).buffer(self.rows[0][4] + HAIR, quad_segs=32)
        area = shapely.build_area(shapely.multilinestrings(np.array(self.rows)[:, :4].reshape(-1, 2, 2)))
        grown = area.buffer(HAIR, join_style="mitre")
        shapely.prepare(grown)
        return grown


def panel(tag: Tag, start: Point, end: Point, bottom: float = -math.inf, top: float = math.inf) -> Solid[Tag]:
    """An upright face with no thickness. With no heights it is a wall."""
    return Solid(tag, PANEL, [segment(start, end)], bottom, top)


def prism(
    tag: Tag, corners: Sequence[Point], bottom: float, top: float, holes: Iterable[Sequence[Point]] = ()
) -> Solid[Tag]:
    """Any simple polygon, either way round. With `bottom` at `top` it is a floor."""
    rows = outline(_clockwise(corners))
    for hole in holes:
        rows += outline(_clockwise(hole)[::-1])
    return Solid(tag, PRISM, [row for row in rows if row[:2] != row[2:4]], bottom, top)


def cylinder(
    tag: Tag, base: Disc, height: float, blocks_under: float = math.inf, confined_to: BaseGeometry | None = None
) -> Solid[Tag]:
    return Solid(tag, CYLINDER, [round_solid(base)], base.z, base.z + height, blocks_under, confined_to)


def ball(tag: Tag, middle: Disc, confined_to: BaseGeometry | None = None, spills: Sequence[Spill] = ()) -> Solid[Tag]:
    bottom, top = middle.z - middle.radius, middle.z + middle.radius
    return Solid(tag, BALL, [round_solid(middle)], bottom, top, confined_to=confined_to, spills=spills)


def _clockwise(corners: Sequence[Point]) -> Sequence[Point]:
    return corners if sum(ax * by - ay * bx for ax, ay, bx, by, _ in outline(corners)) > 0 else corners[::-1]


class Edges:
    """Rows of a scene, measured from an eye: one for each straight side, and one for each round solid."""

    def __init__(self, whole: Floats, rows: Numbers | None = None) -> None:
        """Each row may be listed for thousands of targets, so only the columns that are read get copied."""
        self._whole, self._rows = whole, np.arange(len(whole)) if rows is None else rows
        self.radius, self.bottom, self.top, self.form = whole.T[4:8].take(self._rows, axis=1)

    def __len__(self) -> int:
        return len(self._rows)

    def take(self, rows: Numbers) -> "Edges":
        return Edges(self._whole, self._rows[rows])

    @cached_property
    def table(self) -> Floats:
        return self._whole.take(self._rows, axis=0)

    @property
    def ends(self) -> Vectors:
        """The first ends, then the second. Both are a round solid's centre."""
        return self.table[:, :4].view(np.complex128).T

    @property
    def blocks_under(self) -> Floats:
        return self._whole[:, 8].take(self._rows)

    @property
    def solid(self) -> Numbers:
        """The place in the scene of each row's solid."""
        return self._whole[:, 9].astype(np.intp).take(self._rows)

    @property
    def boxes(self) -> Floats:
        """The least x, y and z of each row's whole solid, and then the most."""
        return self._whole.T[10:].take(self._rows, axis=1)

    @property
    def box_gap(self) -> Floats:
        """From the eye to the box round each row's whole solid, as seen from above."""
        boxes = self.boxes
        gaps: Floats = np.hypot(*np.maximum(np.maximum(boxes[:2], -boxes[3:5]), 0))
        return gaps

    @property
    def boxes_the_eye(self) -> Flags:
        left, top, _, right, bottom, _ = self._whole.T[10:]
        inside: Flags = np.maximum(np.maximum(left, top), -np.minimum(right, bottom)) <= 0
        return inside.take(self._rows)


class Scene3D(Generic[Tag]):
    """Solids, packed for looking among. Where a line meets two at once, it meets the earlier."""

    def __init__(self, solids: Iterable[Solid[Tag]] = (), after: "Scene3D[Tag] | None" = None) -> None:
        """With `after`, it begins with another scene's solids, which need no packing again."""
        added = list(solids)
        self.solids: list[Solid[Tag]] = [*after.solids, *added] if after else added
        table = np.array([row for solid in added for row in solid.table], dtype=float).reshape(-1, 16)
        numbers = np.arange(len(self.solids) - len(added), len(self.solids))
        table[:, 9] = np.repeat(numbers, [len(solid.rows) for solid in added])
        self._table: Floats = np.concatenate((after._table, table)) if after else table
        # The far corner is negated, so that one comparison finds an overlap.
        self._boxes = np.ascontiguousarray(self._table[:, 10:].T * [[1], [1], [1], [-1], [-1], [-1]])
        self.confined: list[int] = [*(after.confined if after else ())]
        self.confined += [int(n) for n, solid in zip(numbers, added, strict=True) if solid.confined_to is not None]

    def edges(self, eye: Point3, least: Iterable[float], most: Iterable[float], without: Collection[Tag]) -> Edges:
        """Of each solid that reaches the box round the eye and two more corners."""
        limits = [*map(max, eye, most), *(-min(pair) for pair in zip(eye, least, strict=True))]
        table = self._table.compress((self._boxes <= np.array(limits)[:, None]).all(axis=0), axis=0)
        if without:
            kept = [self.solids[int(solid)].tag not in without for solid in table[:, 9].tolist()]
            table = table.compress(kept, axis=0)
        x, y, z = eye
        table -= (x, y, x, y, 0, z, z, 0, 0, 0, x, y, z, x, y, z)
        return Edges(table)
