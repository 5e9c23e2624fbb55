"""The floor as spots an inch apart, so that every place to go can be weighed at once.

It only guides the opponent. The rules still find each move's true route, and may refuse it.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import numpy as np
import shapely

from simulator.geometry.measure import MM_PER_INCH, Flags, Floats, Numbers, Point
from simulator.geometry.paths.spreading import Spread, by_spot
from simulator.geometry.paths.tolls import Tolls
from simulator.geometry.work import Work, finished
from simulator.model.deck import Deck
from simulator.model.fighters import Fighter
from simulator.model.layout import CONSOLES, Feature, Layout, Level, Terrain
from simulator.rules.core.catalogue import KINDS

HOP = 2.3  # the longest link: a knight's move, which keeps a way within 3% of the true one
STRIDE = 1.6  # from a fighter to the first spot
NARROW = 3.0  # a doorway with less than this to spare gets spots of its own
SMALL = 1.0  # from the middle of a piece to its edge
MOST_KEPT = 3_000_000  # answers of one sort, times the number of spots
LEAST_KEPT = 400  # answers of one sort, on the largest boards
AT_A_TIME = 50  # spots, each of whose links is tried against every hurdle
BY_ID = attrgetter("id")
T = TypeVar("T")
Keys = TypeVarTuple("Keys")


class Spots:
    """For one size of base, with every door open. Each column of a table of links holds the ways into one spot."""

    def __init__(self, layout: Layout, z: float, radius: float) -> None:
        self.layout, self.z, self.radius, self.doors = layout, z, radius, list(layout.deck.door_spans)
        self.memo: dict[object, Any] = {}

    def laying_out(self) -> Work["Spots"]:
        """They are of no use until this is done."""
        deck, terrain, radius = self.layout.deck, self.layout.terrain(frozenset(), self.z), self.radius
        self.level = level = terrain.level
        yield
        walls = shapely.union_all([level.open_floor.boundary, *(shapely.LineString(f.ends) for f in deck.faces)])
        shapely.prepare(walls)
        places = np.vstack((_lattice(deck), *_doorways(level, radius))).round(4)
        places = places[shapely.contains_xy(level.open_floor, places) & ~shapely.intersects_xy(level.drops, places)]
        places = places[~shapely.dwithin(walls, shapely.points(places), radius)]
        yield
        # A narrow walkway can miss the whole lattice. It gets one spot, of no use, so that no table is empty.
        self.at: Floats = places if len(places) else np.array([deck.middle])
        self.x, self.y = self.at.T.copy()
        self.xy = self.x + 1j * self.y
        self.points = points = shapely.points(self.at)
        self.tile = np.zeros(len(self.at), dtype=np.intp)
        tree = shapely.STRtree(points)
        for number, tile in reversed(list(enumerate(deck.tiles.values()))):
            self.tile[tree.query(tile.polygon, "intersects")] = number

        doors = shapely.linestrings(deck.door_solids.rows[:, :4].reshape(-1, 2, 2))
        door, spot = tree.query(doors, "dwithin", radius + 2)
        self.by_a_door = np.isin(np.arange(len(points)), spot)
        # The door that a base here would stand in; one past the last for none.
        self.doorway = np.full(len(points), len(self.doors))
        inside = shapely.distance(doors[door], points[spot]) < radius
        np.minimum.at(self.doorway, spot[inside], door[inside])
        low = shapely.union_all([feature.geometry for feature in level.low])
        shapely.prepare(low)
        self.on_floor = ~shapely.dwithin(low, points, radius + 0.005) & bool(len(places))
        self.may_stop = self.on_floor & (self.doorway == len(self.doors))

        yield
        move_costs, found = terrain.move_costs(radius), []
        uneven = shapely.union(low, move_costs.rough)
        shapely.prepare(uneven)
        for first in range(0, len(points), AT_A_TIME):
            yield
            ends, starts = tree.query(points[first : first + AT_A_TIME], "dwithin", HOP)
            ends += first
            offsets = self.at[ends] - self.at[starts]
            lengths = np.hypot(*offsets.T)
            lines = shapely.linestrings(np.stack((self.at[starts], self.at[ends]), axis=1))
            keep = (lengths > 1e-6) & (np.abs(lengths - 2) > 1e-6) & ~shapely.dwithin(walls, lines, radius)
            keep &= ~shapely.intersects(level.drops, lines)
            starts, ends, offsets, lengths, lines = (part[keep] for part in (starts, ends, offsets, lengths, lines))
            costs, directions = lengths.copy(), offsets / lengths[:, None]
            if (part := shapely.dwithin(uneven, lines, radius)).any():
                tolls = Tolls(move_costs, self.at[starts[part]], directions[part], lengths[part])
                costs[part] = tolls.cost(lengths[part])
            crossed = np.full(len(lines), len(self.doors))
            door, line = shapely.STRtree(lines).query(doors, "intersects")
            crossed[line] = door
            found.append((starts, ends, costs, crossed))
        starts, ends, costs, crossed = map(np.concatenate, zip(*found, strict=True))
        yield

        self.links: Numbers = by_spot(ends, starts, len(self.at), 0)
        self.fares: Floats = by_spot(ends, costs, len(self.at), math.inf)
        self.crossed: Numbers = by_spot(ends, crossed, len(self.at), len(self.doors))
        self.closed = Terrain(level, frozenset(self.doors))
        return self

    def __len__(self) -> int:
        return len(self.at)

    def apart(self, point: Point) -> Floats:
        distances: Floats = np.abs(self.xy - complex(*point))
        return distances

    def bits(self, some: Numbers) -> int:
        """A set of spots as one number, so that `&` tells at once whether two sets meet."""
        flags = np.zeros(len(self), dtype=bool)
        flags[some] = True
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def flags(self, bits: int) -> Flags:
        """Whether each spot is in such a set."""
        packed = np.frombuffer(bits.to_bytes(len(self) // 8 + 1, "little"), dtype=np.uint8)
        return np.unpackbits(packed, count=len(self), bitorder="little").view(bool)

    def point(self, spot: int) -> Point:
        x, y = self.at[spot].tolist()
        return x, y

    def stand_in(self, at: Point = (0.0, 0.0)) -> Fighter:
        """For asking the rules about anyone on such a base."""
        return Fighter("", "", at=at, z=self.z, base=2 * self.radius * MM_PER_INCH)

    def by_door(self, values: Mapping[str, float]) -> Floats:
        """A table to index with `crossed` or `doorway`."""
        return np.array([*(values.get(door, 0.0) for door in self.doors), 0.0])

    def spread(self, costs: Floats, fares: Floats, among: Numbers) -> Floats:
        """The cheapest cost of some spots, from those that have one. `fares` has a column for each."""
        renumbered = np.full(len(self), -1)
        renumbered[among] = np.arange(len(among))
        links = renumbered.take(self.links[:, among])
        return Spread(links, np.where(links < 0, math.inf, fares), costs[among]).widen()


@lru_cache(maxsize=16)
def _shelf(layout: Layout, z: float, radius: float) -> list[Spots]:
    """Empty until the spots are whole, since the work may be dropped half-way."""
    return []


def finding_spots(layout: Layout, z: float, radius: float) -> Work[Spots]:
    if not (shelf := _shelf(layout, z, radius)):
        shelf.append((yield from Spots(layout, z, radius).laying_out()))
    return shelf[0]


def spots_of(layout: Layout, z: float, radius: float) -> Spots:
    return finished(finding_spots(layout, z, radius))


def kept(work: Callable[[Spots, *Keys], T]) -> Callable[[Spots, *Keys], T]:
    """A cache that goes when its spots do. All the battles on a board share it."""

    def recall(spots: Spots, /, *keys: *Keys) -> T:
        try:
            found: T = spots.memo[work][keys]
        except KeyError:
            # Each is emptied by itself, so that answers for a passing place do not take the costly ones with them.
            known = spots.memo.setdefault(work, {})
            if len(known) > max(MOST_KEPT // max(len(spots), 1000), LEAST_KEPT):
                known.clear()
            found = known[keys] = work(spots, *keys)
        return found

    return recall


class Footing(NamedTuple):
    """How a point joins the spots."""

    nearest: int
    stride: float  # the short, straight walk to there; infinite for one who is wedged in


@kept
def footing(spots: Spots, point: Point) -> Footing:
    apart = spots.apart(point)
    near = np.flatnonzero((apart <= STRIDE) & spots.on_floor)
    for spot in near[apart[near].round(6).argsort(kind="stable")].tolist():
        if not apart[spot] or spots.closed.solids.clear(point, spots.point(spot)):
            return Footing(spot, float(apart[spot]))
    return Footing(int(apart.argmin()), math.inf)


@kept
def beside(spots: Spots, point: Point, inches: float) -> tuple[Numbers, Floats]:
    """The spots so near a point, with no wall or doorway in between, and how far each is."""
    apart = spots.apart(point)
    near = np.flatnonzero(apart <= inches)
    near = near[spots.closed.walls.clear_to(point, spots.at[near])]
    return near, apart[near]


@lru_cache(maxsize=32)
def shared_layout(layout: Layout) -> Layout:
    """The first of several equal layouts, which has its sight and paths worked out already."""
    return layout


class Fixtures:
    """A layout less its loose pieces: what creeps, is carried or blows up would call for new spots each time."""

    def __init__(self, layout: Layout) -> None:
        self.loose = [feature for feature in layout.features if _is_loose(feature)]
        fixed = tuple(feature for feature in layout.features if feature not in self.loose)
        # In one order, whichever shuttle docked first.
        tiles, doors = tuple(sorted(layout.tiles, key=BY_ID)), tuple(sorted(layout.doors, key=BY_ID))
        self.layout = shared_layout(replace(layout, tiles=tiles, doors=doors, features=fixed))
        self._spots: dict[tuple[float, float], Spots] = {}

    def spots(self, fighter: Fighter) -> Spots:
        if (key := (fighter.z, fighter.radius)) not in self._spots:
            self._spots[key] = spots_of(self.layout, fighter.z, fighter.radius)
        return self._spots[key]


def _is_loose(feature: Feature) -> bool:
    kind = KINDS[feature.kind]
    is_small = feature.height and feature.spread <= SMALL and feature.kind not in CONSOLES
    return kind.creeps or bool(is_small and (kind.dangerous or kind.actions))


def _lattice(deck: Deck) -> Floats:
    """Row by row, over the tiles alone. Centred on the board, so that a mirrored board has mirrored spots."""
    origin, patches = np.add(deck.middle, 0.5), []
    for tile in deck.tiles.values():
        (left, top), (right, bottom) = np.floor(np.reshape(tile.polygon.bounds, (2, 2)) - origin)
        patches.append(np.mgrid[top : bottom + 1, left : right + 1].reshape(2, -1).T)
    places: Floats = origin + np.unique(np.vstack(patches), axis=0)[:, ::-1]
    return places


def _doorways(level: Level, radius: float) -> Iterator[Floats]:
    """The lattice could miss a narrow door, so each gets a line of spots through its middle."""
    for span in level.deck.door_spans.values():
        start, end = np.array(span)
        if (width := math.dist(start, end)) < NARROW + 2 * radius:
            runs = np.array([0.3, 1.1 + level.deck.thickness]) + radius
            normal = (end - start)[::-1] * (1, -1) / width
            yield (start + end) / 2 + np.concatenate((runs, -runs))[:, None] * normal
