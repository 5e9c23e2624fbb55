"""Solids in three dimensions: upright panels, prisms and cylinders, and balls."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import Disc, Flags, Floats, Numbers, Point, Vectors, joined
from simulator.geometry.solids import Row, Tag, outline, round_solid, segment

Point3 = tuple[float, float, float]

PANEL, PRISM, CYLINDER, BALL = range(4)
ENDLESS = 1e6  # a height that stands for no end, and is still safe to multiply
HAIR = 1e-7  # things this near each other meet, since places are rounded to 1e-8
FAR_CORNER = np.repeat([[1.0], [-1.0]], 3, axis=0)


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
    def table(self) -> Floats:
        """Its rows, with the columns that `Edges` reads."""
        ax, ay, bx, by, radii = zip(*self.rows, strict=True)
        bottom, top, size = max(self.bottom, -ENDLESS), min(self.top, ENDLESS), radii[0] + HAIR
        least = min(ax + bx) - size, min(ay + by) - size, bottom - HAIR
        most = max(ax + bx) + size, max(ay + by) + size, top + HAIR
        return np.array([(*row, bottom, top, self.form, self.blocks_under, 0, *least, *most) for row in self.rows])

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

    def __init__(self, columns: Floats) -> None:
        self.columns = columns
        self.radius, self.bottom, self.top, self.form, self.blocks_under = columns[4:9]
        self.solid: Numbers = columns[9].astype(np.intp)  # its place in the scene
        self.boxes = columns[10:]  # the least x, y and z of each row's whole solid, and then the most
        self.ends: Vectors = joined(columns[0:4:2], columns[1:4:2])  # both are a round solid's centre

    def __len__(self) -> int:
        return len(self.solid)

    def take(self, rows: Numbers) -> "Edges":
        return Edges(self.columns.take(rows, axis=1))

    @cached_property
    def box_gap(self) -> Floats:
        """From the eye to the box round each row's whole solid, as seen from above."""
        gaps: Floats = np.hypot(*np.maximum(np.maximum(self.boxes[:2], -self.boxes[3:5]), 0))
        return gaps


class Scene3D(Generic[Tag]):
    """Solids, packed for looking among. Where a line meets two at once, it meets the earlier."""

    def __init__(self, solids: Iterable[Solid[Tag]] = (), after: "Scene3D[Tag] | None" = None) -> None:
        """With `after`, it begins with another scene's solids, which need no packing again."""
        added, self._after = list(solids), after
        self.solids: list[Solid[Tag]] = [*after.solids, *added] if after else added
        self.confined: list[int] = [*(after.confined if after else ())]
        self._rows: dict[Tag, list[int]] = {}
        numbers: list[int] = []
        before = after._columns if after else np.empty((16, 0))
        for number, solid in enumerate(added, len(self.solids) - len(added)):
            first = before.shape[1] + len(numbers)
            self._rows.setdefault(solid.tag, []).extend(range(first, first + len(solid.rows)))
            numbers += [number] * len(solid.rows)
            if solid.confined_to is not None:
                self.confined.append(number)
        table = np.concatenate([np.empty((0, 16)), *(solid.table for solid in added)])
        table[:, 9] = numbers
        self._columns: Floats = np.ascontiguousarray(np.concatenate((before, table.T), axis=1))
        # The far corner is negated, so that one comparison finds an overlap.
        self._boxes = self._columns[10:] * FAR_CORNER

    def _rows_of(self, tag: Tag) -> list[int]:
        return self._rows.get(tag, []) + (self._after._rows_of(tag) if self._after else [])

    def edges(self, eye: Point3, least: Point3, most: Point3, without: Collection[Tag]) -> Edges:
        """Of each solid that reaches the box round the eye and two more corners, which are measured from it."""
        (x, y, z), (left, top, low), (right, bottom, high) = eye, least, most
        limits = x + max(right, 0), y + max(bottom, 0), z + max(high, 0), max(-left, 0) - x, max(-top, 0) - y
        kept = (self._boxes <= np.array((*limits, max(-low, 0) - z))[:, None]).all(axis=0)
        if without:
            kept[[row for tag in without for row in self._rows_of(tag)]] = False
        columns = self._columns.take(kept.nonzero()[0], axis=1)
        columns -= np.array((x, y, x, y, 0.0, z, z, 0.0, 0.0, 0.0, x, y, z, x, y, z))[:, None]
        return Edges(columns)
