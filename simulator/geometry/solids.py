"""Rays and sliding discs against walls and bases, any number at a time."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any, Generic, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import EPSILON, TOUCH, Box, Disc, Floats, Numbers, Point, heading, nearest_on

Tag = TypeVar("Tag")
Row = tuple[float, float, float, float, float]
Listed = tuple[float, float, float, float, float, float, float, float, float, int]  # a box, a row, and its place

NONE = np.empty(0, dtype=np.intp)
JOINT = 1e-9  # every end is this much thicker, so that no ray slips between two walls
LINES_KEPT = 2000
PATCH = 8.0  # of a finer grid, for single moves
SQUARE = 36.0  # of the grid that finds what is nearby


def segment(start: Point, end: Point) -> Row:
    return (*start, *end, 0.0)


def round_solid(disc: Disc) -> Row:
    return disc.x, disc.y, disc.x, disc.y, disc.radius


def outline(corners: Sequence[Point]) -> list[Row]:
    return [segment(a, b) for a, b in pairwise([*corners, corners[0]])]


def _across(points: Any, paired: bool) -> tuple[Floats, Floats]:
    points = np.asarray(points, dtype=float).reshape(-1, 2)
    return (points[:, 0], points[:, 1]) if paired else (points[:, :1], points[:, 1:])


def passing(discs: Floats, starts: Floats | Point, directions: Floats, lengths: Floats) -> tuple[Numbers, Numbers]:
    """Each pair of a line and a disc that it enters, in order of the discs. A disc is x, y and radius."""
    if not (len(discs) and len(directions)):
        return NONE, NONE
    (x, y), (dx, dy), (at_x, at_y, radius) = np.asarray(starts).T, directions.T, discs.T
    # A row for each disc, since there are usually far more lines, and numpy is quick only along a long row.
    aside = at_x[:, None] * dy
    aside -= at_y[:, None] * dx
    aside -= x * dy - y * dx
    near = (np.abs(aside, out=aside) < radius[:, None]).ravel().nonzero()[0]
    if not len(near):
        return NONE, NONE
    met = near // len(dx)
    lines = near - met * len(dx)
    ahead = at_x[met] * dx[lines] + at_y[met] * dy[lines] - (x * dx + y * dy)[lines]
    beyond = np.maximum(np.maximum(-ahead, ahead - lengths[lines]), 0.0)
    inside = beyond**2 + aside.ravel()[near] ** 2 < (radius * radius)[met]
    return lines[inside], met[inside]


def _are_within(start: Point, end: Point, first: Point, last: Point, margin: float) -> bool:
    """Whether two segments come nearer than that."""
    (x, y), length = start, math.dist(start, end)
    dx, dy = ((end[0] - x) / length, (end[1] - y) / length) if length else (1.0, 0.0)
    # Turned so that the one lies along the x axis.
    ax, ay = (first[0] - x) * dx + (first[1] - y) * dy, (first[1] - y) * dx - (first[0] - x) * dy
    bx, by = (last[0] - x) * dx + (last[1] - y) * dy, (last[1] - y) * dx - (last[0] - x) * dy
    if min(ay, by) >= margin or max(ay, by) <= -margin:
        return False
    if (ay * by < 0 and 0 <= ax + (bx - ax) * ay / (ay - by) <= length) or any(
        math.hypot(max(-ahead, ahead - length, 0.0), aside) < margin for ahead, aside in ((ax, ay), (bx, by))
    ):
        return True
    return any(math.dist(point, nearest_on(point, first, last)) < margin for point in (start, end))


class Solids(Generic[Tag]):
    """Segments and discs, each with a tag. A row is two ends and a radius. At a tie the earlier row is met."""

    def __init__(self, rows: Floats, tags: Sequence[Tag]) -> None:
        self.rows = rows
        self.tags = tags

    @classmethod
    def of(cls, tagged: Iterable[tuple[Row, Tag]]) -> "Solids[Tag]":
        pairs = list(tagged)
        return cls(np.array([row for row, _ in pairs], dtype=float).reshape(-1, 5), [tag for _, tag in pairs])

    @classmethod
    def of_discs(cls, tagged: Iterable[tuple[Disc, Tag]]) -> "Solids[Tag]":
        return cls.of((round_solid(disc), tag) for disc, tag in tagged)

    @staticmethod
    def around(area: BaseGeometry) -> "Solids[None]":
        """The outlines of an area."""
        corners, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(area)), return_index=True)
        rows = np.column_stack((corners[:-1], corners[1:], np.zeros(len(ring[1:]))))[ring[:-1] == ring[1:]]
        return Solids(rows, [None] * len(rows))

    def __len__(self) -> int:
        return len(self.tags)

    def __add__(self, other: "Solids[Tag]") -> "Solids[Tag]":
        return Solids(np.concatenate((self.rows, other.rows)), [*self.tags, *other.tags]) if len(other) else self

    def only(self, keep: NDArray[np.bool_]) -> "Solids[Tag]":
        (kept,) = keep.nonzero()
        return Solids(self.rows.take(kept, axis=0), list(map(self.tags.__getitem__, kept.tolist())))

    def without(self, tags: Iterable[Tag]) -> "Solids[Tag]":
        dropped = set(tags)
        return self.only(np.array([tag not in dropped for tag in self.tags], dtype=bool)) if dropped else self

    @cached_property
    def _axes(self) -> tuple[Floats, Floats, Floats]:
        dx, dy = self.rows[:, 2] - self.rows[:, 0], self.rows[:, 3] - self.rows[:, 1]
        length = np.hypot(dx, dy)
        safe = np.maximum(length, 1e-300)
        return dx / safe, dy / safe, length

    def gaps(self, points: Any, paired: bool = False) -> Floats:
        """The distance from each point (rows) to each solid (columns); negative inside a disc.

        With `paired`, each point is measured to the solid in the same place only.
        """
        x, y = _across(points, paired)
        ux, uy, length = self._axes
        x, y = x - self.rows[:, 0], y - self.rows[:, 1]
        run = np.minimum(np.maximum(x * ux + y * uy, 0.0), length)
        x, y = x - run * ux, y - run * uy
        distances: Floats = np.sqrt(x * x + y * y) - self.rows[:, 4]
        return distances

    def near(self, point: Point, reach: float) -> "Solids[Tag]":
        if reach >= PATCH / 2:
            return self.only(self.gaps(point)[0] <= reach + EPSILON) if self.tags else self
        places = [place for place, _ in self.closer_than(point, reach + EPSILON)]
        return Solids(self.rows.take(places, axis=0), [self.tags[place] for place in places]) if places else NOTHING

    def clearance(self, point: Point) -> float:
        return float(self.gaps(point).min(initial=math.inf))

    def overlapped(self, disc: Disc) -> Tag | None:
        """What a base would stand in, if anything."""
        near = self.closer_than(disc.at, disc.radius - TOUCH)
        return self.tags[min(near, key=itemgetter(1))[0]] if near else None

    def entries(self, starts: Any, directions: Floats, radius: Floats | float = 0.0, paired: bool = False) -> Floats:
        """How far a disc travels on each line (rows) before it touches each solid (columns); infinity if never.

        One that starts in touch travels nowhere towards the solid, and freely away from it.
        """
        (x, y), (dx, dy) = _across(starts, paired), _across(directions, paired)
        ux, uy, length = self._axes
        reach = self.rows[:, 4] + radius
        x, y = self.rows[:, 0] - x, self.rows[:, 1] - y
        ahead, aside = x * dx + y * dy, x * dy - y * dx
        cos, sin = ux * dx + uy * dy, ux * dy - uy * dx

        offset = x * uy - y * ux
        closing = -sin * np.sign(offset)
        runs = np.maximum(np.abs(offset) - reach, 0.0) / np.maximum(closing, 1e-12)
        met = runs * cos - (x * ux + y * uy)
        runs = np.where((closing > 1e-12) & (met >= 0) & (met <= length), runs, np.inf)

        thickness = np.maximum(reach, JOINT) ** 2
        for to_end, beside in ((ahead, aside), (ahead + length * cos, aside + length * sin)):
            depth = thickness - beside * beside
            hit = np.nonzero((depth >= 0) & (to_end > JOINT))
            if len(hit[0]):
                runs[hit] = np.minimum(runs[hit], np.maximum(to_end[hit] - np.sqrt(depth[hit]), 0.0))
        return runs

    @cached_property
    def _discs(self) -> Floats:
        """The least that holds each: x, y and radius."""
        ux, uy, length = self._axes
        half = length / 2
        return np.column_stack((self.rows[:, 0] + ux * half, self.rows[:, 1] + uy * half, half + self.rows[:, 4]))

    def beside(self, starts: Floats, directions: Floats, lengths: Floats, radius: float) -> tuple[Numbers, Numbers]:
        """Each line, paired with each row that a disc on it could touch."""
        return passing(self._discs + np.array((0, 0, radius + EPSILON)), starts, directions, lengths)

    def take(self, rows: Numbers) -> "Solids[None]":
        """These rows, with no tags."""
        return Solids(self.rows.take(rows, axis=0), [None] * len(rows))

    def cut_short(self, starts: Floats, directions: Floats, lengths: Floats, radius: float, on: float) -> Floats:
        """The `lengths` of many lines, each ending at most `on` past the place where a disc on it first touches."""
        (lines, rows), runs = self.beside(starts, directions, lengths, radius), lengths.copy()
        if len(lines):
            starts, directions = starts.take(lines, axis=0), directions.take(lines, axis=0)
            np.minimum.at(runs, lines, self.take(rows).entries(starts, directions, radius, paired=True) + on)
        return runs

    def sweep(self, start: Point, directions: Floats, radius: float = 0.0) -> tuple[Floats, Numbers]:
        """For each direction, how far a ray or a sliding disc gets, and the row that stops it."""
        if not len(self):
            return np.full(len(directions), np.inf), np.zeros(len(directions), dtype=np.intp)
        if radius:
            # A base may brush past what it already touches, as it does along a wall of several tiles.
            slim = max(min(radius, self.clearance(start)), radius - TOUCH) - 1e-7
            radii = np.repeat([[radius], [slim]], len(directions), axis=0)
            both = self.entries(start, np.concatenate((directions, directions)), radii)
            runs = np.where(np.isinf(both[len(directions) :]), np.inf, both[: len(directions)])
        else:
            runs = self.entries(start, directions)
        nearest = runs.min(axis=1)
        return nearest, (runs <= nearest[:, None] + 1e-8).argmax(axis=1)

    def first(self, start: Point, bearing: float, limit: float, radius: float = 0.0) -> tuple[float, Tag | None]:
        """How far one ray or sliding disc gets, up to `limit`, and what it meets there."""
        runs, rows = self.sweep(start, np.array([heading(bearing)]), radius)
        return (min(float(runs[0]), limit), self.tags[rows[0]]) if runs[0] <= limit + EPSILON else (limit, None)

    def clear_to(self, start: Point, ends: Any) -> NDArray[np.bool_]:
        """Whether nothing lies between `start` and each end. An end may be on a wall."""
        offsets = np.asarray(ends, dtype=float).reshape(-1, 2) - start
        lengths = np.hypot(offsets[:, 0], offsets[:, 1])
        nearby = self.near(start, float(lengths.max(initial=0.0)))
        if not len(nearby):
            return np.ones(len(lengths), dtype=bool)
        runs = nearby.entries(start, offsets / np.maximum(lengths, 1e-300)[:, None]).min(axis=1)
        clear: NDArray[np.bool_] = runs >= lengths - EPSILON
        return clear

    @cached_property
    def _boxes(self) -> Floats:
        """Left and top, then right and bottom negated, so that one comparison finds an overlap."""
        ends, size = (self.rows[:, :2], self.rows[:, 2:4]), self.rows[:, 4:] + 1e-4
        return np.hstack((np.minimum(*ends) - size, -np.maximum(*ends) - size)).T.copy()

    def _overlap(self, box: Box, margin: float = 0.0) -> NDArray[np.bool_]:
        left, top, right, bottom = box
        limits = np.array((right + margin, bottom + margin, margin - left, margin - top), dtype=float)
        overlaps: NDArray[np.bool_] = np.logical_and.reduce(self._boxes <= limits[:, None])
        return overlaps

    def in_box(self, box: Box, margin: float) -> "Solids[Tag]":
        return self.only(self._overlap(box, margin))

    @cached_property
    def _listed(self) -> list[Listed]:
        return list(zip(*self._boxes.tolist(), *self.rows.T.tolist(), range(len(self)), strict=True))

    @cached_property
    def _patches(self) -> dict[tuple[float, float], list[Listed]]:
        return {}

    def _boxed(self, box: Box) -> list[Listed]:
        return list(map(self._listed.__getitem__, self._overlap(box).nonzero()[0].tolist()))

    def _in_box(self, left: float, top: float, right: float, bottom: float) -> list[Listed]:
        """For a small box, this takes no numpy."""
        x, y = corner = left // PATCH * PATCH, top // PATCH * PATCH
        if max(right - left, bottom - top) > PATCH:
            return self._boxed((left, top, right, bottom))
        if corner not in self._patches:
            self._patches[corner] = self._boxed((x, y, x + 2 * PATCH, y + 2 * PATCH))
        left, top = -left, -top
        return [
            one
            for one in self._patches[corner]
            if one[0] <= right and one[1] <= bottom and one[2] <= left and one[3] <= top
        ]

    def any_within(self, start: Point, end: Point, margin: float) -> bool:
        """Whether any solid comes nearer than that to a line."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        for one in self._in_box(left - margin, top - margin, right + margin, bottom + margin):
            if _are_within(start, end, one[4:6], one[6:8], margin + one[8]):
                return True
        return False

    def closer_than(self, point: Point, reach: float) -> list[tuple[int, float]]:
        """The place of each that is, and its gap."""
        boxed = self._in_box(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)
        gaps = ((one[9], math.dist(point, nearest_on(point, one[4:6], one[6:8])) - one[8]) for one in boxed)
        return [(place, gap) for place, gap in gaps if gap < reach]

    @cached_property
    def _squares(self) -> dict[tuple[float, float, int], "Solids[Tag]"]:
        return {}

    def nearby(self, point: Point, reach: float) -> "Solids[Tag]":
        """All that are `near`, and some more. It is quicker when the same part of a large board is asked of again."""
        x, y, margin = key = point[0] // SQUARE * SQUARE, point[1] // SQUARE * SQUARE, math.ceil(reach)
        if key not in self._squares:
            self._squares[key] = self.in_box((x, y, x + SQUARE, y + SQUARE), margin)
        return self._squares[key]

    @cached_property
    def _lines(self) -> dict[tuple[Point, Point], bool]:
        return {}

    def clear(self, start: Point, end: Point) -> bool:
        """The answers are kept, since the rules measure between the same fighters again and again."""
        if (answer := self._lines.get((start, end))) is None:
            if len(self._lines) > LINES_KEPT:
                self._lines.clear()
            answer = self._lines[start, end] = not self.any_within(start, end, TOUCH) or bool(
                self.clear_to(start, end)[0]
            )
        return answer


NOTHING: Solids[Any] = Solids.of(())
