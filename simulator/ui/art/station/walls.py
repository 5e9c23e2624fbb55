"""Hull, bulkheads, the posts where they meet, and the sills of doors."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import ClassVar

import shapely

from simulator.geometry.measure import Box, Point, along, bearing_to, between, corners_of
from simulator.model.deck import Deck
from simulator.model.tiles import Segment, Wall
from simulator.ui.art.station.brush import FITTING, FLOOR, SOOT, WALL, Brush, shaded
from simulator.ui.art.station.elements import HULL, POSTS, SILLS, WALLS, Element, box_round
from simulator.ui.art.station.materials import Look
from simulator.ui.art.station.noise import chance, pick
from simulator.ui.kit.theme import Colour

THIN = 0.19  # half the width at which a wall of no thickness is drawn
SKIN, BUTTRESS = 0.8, 1.04  # how far the hull stands out, and a post at its corner
COPPER = (122, 90, 64)


def _radiator(brush: Brush, x: float, length: float, colour: Colour) -> None:
    brush.block(x, SKIN - 0.2, length, 0.62, colour, FITTING)
    for slot in range(int(length / 0.2) - 1 if brush.resolves(0.08) else 0):
        brush.box(x + 0.16 + slot * 0.2, SKIN + 0.1, 0.08, 0.18, shaded(colour, 0.4), FITTING - 10)


def _cylinder(brush: Brush, x: float, length: float, colour: Colour) -> None:
    brush.pipe((x, SKIN + 0.2), (x + length, SKIN + 0.2), 0.2, colour, FITTING - 10, 0.6)


def _aerial(brush: Brush, x: float, length: float, colour: Colour) -> None:
    brush.dome((x + 0.3, SKIN + 0.12), 0.3, colour, FITTING)
    brush.bar((x + 0.3, SKIN + 0.2), (x + 0.3, SKIN + 0.8), 0.05, shaded(colour, 1.6), FITTING + 20)


def _conduits(brush: Brush, x: float, length: float, colour: Colour) -> None:
    for out, metal in ((0.09, COPPER), (0.26, colour)):
        brush.pipe((x, SKIN + out), (x + length, SKIN + out), 0.07, metal, FITTING, 0.5)


HULL_FITTINGS = (_radiator, _radiator, _cylinder, _cylinder, _aerial, _conduits)


@dataclass(frozen=True)
class Hull:
    """An outer wall. It grows outwards, so that a line is seen to stop on the face that stops it."""

    layer: ClassVar[int] = HULL
    ends: Segment  # the outside is on their right
    look: Look
    luck: float

    @cached_property
    def box(self) -> Box:
        return box_round(self.ends, 2 * SKIN + 0.1)

    def paint(self, brush: Brush) -> None:
        brush, length, metal = brush.along(*self.ends), math.dist(*self.ends), self.look.wall
        for place in range(int(length / 2) if brush.resolves(0.2) else 0):
            luck = chance(self.luck, place)
            if luck < 0.85 and brush.shows(place * 2 + 1, 1, 1.5):
                colour = shaded(metal, 0.65 + 0.3 * chance(luck))
                pick(HULL_FITTINGS, luck, 1)(brush, place * 2 + 0.2, 0.9 + luck, colour)
        brush.box(0, 0, length, SKIN, shaded(metal, 0.62), WALL - 30)
        brush.box(0, 0, length, SKIN - 0.18, shaded(metal, 0.85), WALL - 14)
        brush.pipe((0, 0.44), (length, 0.44), 0.09, shaded(metal, 0.66), WALL - 14)
        ribs = max(round(length / 1.5), 1)
        for rib in range(ribs):
            if brush.shows(x := (rib + 0.5) * length / ribs, 0.5, 0.6):
                brush.block(x - 0.15, 0.2, 0.3, SKIN - 0.05, shaded(metal, 1.2), WALL + 10)
        brush.box(0, 0, length, 0.22, self.look.wall_face, WALL + 6)


@dataclass(frozen=True)
class Kerb:
    """The edge of an open table: a girder, too low to be taken for a wall."""

    layer: ClassVar[int] = HULL
    ends: Segment
    look: Look

    @cached_property
    def box(self) -> Box:
        return box_round(self.ends, 0.9)

    def paint(self, brush: Brush) -> None:
        brush, length = brush.along(*self.ends), math.dist(*self.ends)
        brush.pipe((0, 0.55), (length, 0.55), 0.15, shaded(COPPER, 0.8), FLOOR - 20, 3)
        brush.box(-0.28, 0, length + 0.56, 0.28, self.look.wall, FLOOR + 6)


@dataclass(frozen=True)
class Bulkhead:
    """A wall at its true thickness, from `near` to `far` on the right of its line."""

    layer: ClassVar[int] = WALLS
    ends: Segment
    near: float
    far: float
    look: Look

    @cached_property
    def box(self) -> Box:
        return box_round(self.ends, max(-self.near, self.far))

    def paint(self, brush: Brush) -> None:
        brush, length, metal = brush.along(*self.ends), math.dist(*self.ends), self.look.wall
        width = self.far - self.near
        rim = min(0.11, width * 0.3)
        brush.box(0, self.near, length, width, self.look.wall_face, WALL + 6)
        tone, height = (0.7, WALL) if width > 0.6 else (1.15, WALL + 5)
        brush.box(0, self.near + rim, length, width - 2 * rim, shaded(metal, tone), height)
        panels = max(round(length / max(1.5, width)), 1)
        step, middle, inner = length / panels, self.near + width / 2, width - 2 * rim
        for panel in range(panels):
            x, luck = panel * step, chance(*self.ends[0], panel)
            if not brush.shows(x + step / 2, middle, step + width):
                continue
            if inner > 0.35 and step > 0.5:
                paint = shaded(metal, 0.85 + 0.25 * luck)
                brush.block(x + 0.14, middle - inner / 2 + 0.06, step - 0.28, inner - 0.12, paint, WALL + 8)
                for slot in range(int((step - 0.7) / 0.2) if luck < 0.35 and brush.resolves(0.08) else 0):
                    brush.box(x + 0.4 + slot * 0.2, middle - inner / 4, 0.09, inner / 2, shaded(metal, 0.4), WALL)
            elif step > 0.5:
                brush.box(x + step / 2 - 0.12, self.near, 0.24, width, self.look.wall_face, WALL + 9)


@dataclass(frozen=True)
class Post:
    layer: ClassVar[int] = POSTS
    outline: tuple[Point, ...]
    look: Look

    @cached_property
    def box(self) -> Box:
        return box_round(self.outline, 0)

    def paint(self, brush: Brush) -> None:
        shape = shapely.Polygon(self.outline)
        middle = shape.centroid.coords[0]
        for share, tone, height in ((1, 1.45, WALL + 12), (0.84, 1.15, WALL + 18), (0.74, 1.05, WALL + 22)):
            points = [between(middle, point, share) for point in self.outline]
            brush.polygon(points, shaded(self.look.wall, tone), height)
        brush.disc(middle, math.sqrt(shape.area) * 0.18, shaded(self.look.wall, 0.55), WALL + 14)


@dataclass(frozen=True)
class Sill:
    """The track that a door slides in."""

    layer: ClassVar[int] = SILLS
    ends: Segment

    @cached_property
    def box(self) -> Box:
        return box_round(self.ends, 0.7)

    def paint(self, brush: Brush) -> None:
        brush, length = brush.along(*self.ends), math.dist(*self.ends)
        brush.box(0, -0.66, length, 1.32, shaded(SOOT, 1.6), FLOOR)
        for y in (-0.66, 0.46):
            brush.stripes(0, y, length, 0.2, FLOOR)
        for y in (-0.2, 0.14):
            brush.box(0, y, length, 0.06, (104, 108, 114), FLOOR + 3)


def wall_lines(deck: Deck) -> list[Segment]:
    """Each once, though two tiles may share it. A table's open edges are left out."""
    return list(dict.fromkeys(wall.ends for wall in deck.walls if wall.kind != "edge"))


def facing_out(deck: Deck, wall: Wall) -> Segment:
    """A tile's wall, with its own tile on the left."""
    (x0, y0), (x1, y1) = start, end = wall.ends
    x, y = deck.tiles[wall.tile].centre
    return (end, start) if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) else (start, end)


def beside(ends: Segment, share: float, right: float) -> Point:
    return along(between(*ends, share), bearing_to(*ends) + 90, right)


def wall_elements(deck: Deck, look: Look, seed: int) -> Iterator[Element]:
    half, outer = deck.thickness or THIN, set()
    for wall in deck.tile_walls:
        ends = facing_out(deck, wall)
        if wall.kind == "edge":
            yield Kerb(ends, look)
        elif not deck.tile_at(beside(ends, 0.5, 0.01)):
            outer.add(wall.ends)
            yield Hull(ends, look, chance(seed, *ends[0], *ends[1]))
            if deck.thickness:
                yield Bulkhead(ends, -half, 0.22, look)
    built = wall_lines(deck)
    yield from (Bulkhead(ends, -half, half, look) for ends in built if ends not in outer)
    yield from (Sill(ends) for ends in deck.door_spans.values())
    yield from _posts(deck, built, outer, look)


def _posts(deck: Deck, built: list[Segment], outer: set[Segment], look: Look) -> Iterator[Post]:
    """One wherever walls meet at an angle. The hull's stand outside it."""
    meeting: dict[Point, list[Segment]] = defaultdict(list)
    for ends in built:
        meeting[ends[0]].append(ends)
        meeting[ends[1]].append((ends[1], ends[0]))
    half = deck.thickness or THIN
    for (x, y), legs in meeting.items():
        bearings = [bearing_to(*leg) for leg in legs]
        bend = next(((a, b) for a, b in combinations(bearings, 2) if 15 < (a - b) % 180 < 165), None)
        if not bend:
            continue
        on_hull = any(leg in outer or leg[::-1] in outer for leg in legs)
        if deck.thickness or not on_hull:
            elbow = shapely.LineString([along((x, y), bend[0], half), (x, y), along((x, y), bend[1], half)])
            joint = elbow.buffer(half, cap_style="flat", join_style="mitre", mitre_limit=2)
            yield Post(tuple(joint.convex_hull.exterior.coords[:-1]), look)
        if on_hull:
            floor = [(dx, dy) for dx in (-1, 1) for dy in (-1, 1) if deck.tile_at((x + dx / 100, y + dy / 100))]
            dx, dy = (-sum(axis) for axis in zip((0, 0), *floor, strict=True))
            if dx and dy:
                yield Post(tuple(corners_of(x, y, x + dx * BUTTRESS, y + dy * BUTTRESS)), look)
