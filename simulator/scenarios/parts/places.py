"""The centre and the edges of any board, and the places where a fighter or a piece can be put."""

import math
import statistics
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import MM_PER_INCH, Disc, Floats, Point, corners_of, within
from simulator.model.layout import Layout
from simulator.model.state import State
from simulator.rules.battle.reinforcements import BAY
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.levels import levels
from simulator.rules.setup.placing import walkable_areas

BASE = 25 / MM_PER_INCH  # across
LANE = 2.2  # from a wall to the middle of a piece, so that a base can pass it
MOST_PLACES = 6000
ROOMY = 4.0  # from the walls; a corridor has no such place


class BoardEdge(NamedTuple):
    """Where fighters come onto the board and leave it."""

    name: str
    line: BaseGeometry
    behind: BaseGeometry  # the part of the board that it opens onto

    def strip(self, depth: float) -> BaseGeometry:
        return self.line.buffer(depth, quad_segs=6).intersection(self.behind)


class BoardEdges:
    """A station's docking bays. A board with none has four sides: the stretches of its outline that are outermost."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._deck = layout, layout.deck

    @cached_property
    def sides(self) -> list[BoardEdge]:
        corners, outline = corners_of(*self._deck.bounds), self._deck.outline
        lines = [shapely.LineString((corners[n], corners[(n + 1) % 4])).intersection(outline) for n in range(4)]
        named = zip(("north", "east", "south", "west"), lines, strict=True)
        return [BoardEdge(name, line, self._behind(line)) for name, line in named]

    @cached_property
    def all(self) -> list[BoardEdge]:
        bays = self._layout.of_kinds((BAY,)) if self._layout.is_station else ()
        return [BoardEdge(bay.id, bay.geometry, self._behind(bay.geometry)) for bay in bays] or self.sides

    def _behind(self, line: BaseGeometry) -> BaseGeometry:
        deck = self._deck
        if not self._layout.is_station:
            return deck.outline
        touching = [id for id, tile in deck.tiles.items() if tile.polygon.intersection(line).length > 0.1]
        return shapely.union_all([deck.tiles[id].polygon for tile in touching for id in deck.section_of(tile)])


def edges_of(state: State) -> list[BoardEdge]:
    return state.layout.cache(BoardEdges).all


def away_from_edges(state: State, inches: float) -> BaseGeometry:
    edges = state.layout.cache(BoardEdges)
    return state.deck.outline.difference(shapely.union_all([e.line.buffer(inches) for e in (*edges.all, *edges.sides)]))


def is_at(state: State, edge: BoardEdge, base: Disc) -> bool:
    """Within 1". A thick wall does not count towards the distance."""
    centre = shapely.Point(base.at)
    apart = edge.line.distance(centre) - base.radius - state.layout.wall_thickness
    return within(apart, 1) and edge.behind.intersects(centre)


def beside(state: State, edge: BoardEdge, near: Point) -> Point:
    """A place to stand that is within 1" of an edge."""
    spots = free_floor(state).by(edge)
    x, y = spots[np.hypot(*(spots - near).T).argmin()].tolist() if len(spots) else edge.line.centroid.coords[0]
    return x, y


class FreeFloor:
    """Places in the largest area that a fighter can walk round with the doors open, clear of doorways and hazards."""

    def __init__(self, state: State, radius: float) -> None:
        self._state = state
        self.area = max(walkable_areas(state, radius), key=lambda part: part.area, default=state.deck.floor)
        shapely.prepare(self.area)
        self.spacing = math.ceil(2 * math.sqrt(self.area.area / MOST_PLACES)) / 2 or 0.5
        self._by: dict[str, Floats] = {}

    @cached_property
    def places(self) -> Floats:
        """Each has x, y and z. Upper floors count only where there is hardly any ground."""
        state, (left, top, right, bottom) = self._state, self._state.deck.bounds
        xs, ys = np.arange(left, right, self.spacing), np.arange(top, bottom, self.spacing)
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2).round(2)
        grid = grid[shapely.contains_xy(self.area, grid)]
        found: list[Floats] = []
        for z in levels(state):
            level = state.terrain(z).level
            clear = grid[shapely.contains_xy(level.open_floor, grid) & ~shapely.contains_xy(self._shunned(z), grid)]
            found.append(np.column_stack((clear, np.full(len(clear), z))))
            if len(found[0]) * 4 > len(grid):
                break
        places = np.vstack(found)
        return places if len(places) else np.column_stack((grid, np.zeros(len(grid))))

    def _shunned(self, z: float) -> BaseGeometry:
        state, level = self._state, self._state.terrain(z).level
        doorways = [shapely.LineString(span).buffer(0.9, quad_segs=2) for span in state.deck.door_spans.values()]
        hazards = [
            feature.geometry.buffer(2.6 if kind.trips or kind.dangerous else 0.6, quad_segs=2)
            for feature in state.layout.features
            if (kind := KINDS[feature.kind]).trips or kind.dangerous or feature in level.low or feature.role == "maw"
        ]
        area = shapely.union_all([*doorways, *hazards, level.drops.buffer(1.1, quad_segs=2)])
        shapely.prepare(area)
        return area

    @cached_property
    def room(self) -> Floats:
        """From each place to the nearest wall, doorway or tall thing, up to `ROOMY`."""
        spans = [shapely.LineString(span) for span in self._state.deck.door_spans.values()]
        core = self.area.difference(shapely.union_all(shapely.buffer(spans, 0.5, quad_segs=2))) if spans else self.area
        room = np.zeros(len(self.places))
        for inches in (1.0, LANE, ROOMY):
            room[shapely.contains_xy(core.buffer(BASE / 2 - inches, quad_segs=2), self.places[:, :2])] = inches
        return room

    def centre(self, sides: tuple[Point, ...] = ()) -> Point:
        """The middle of the board, or else the nearest place with room. It is about as far from each of the `sides`."""
        spots, middle = self.places[:, :2], np.mean(sides, axis=0) if sides else self._state.deck.middle
        costs = np.hypot(*(spots - middle).T) + np.where(self.room >= LANE, 0, 6) + np.where(self.room >= ROOMY, 0, 1)
        if sides:
            costs += np.ptp([np.hypot(*(spots - side).T) for side in sides], axis=0)
        x, y = spots[costs.argmin()].tolist()
        return x, y

    def by(self, edge: BoardEdge) -> Floats:
        if edge.name not in self._by:
            strip = edge.strip(1.3 + self._state.layout.wall_thickness).intersection(self.area)
            spots = shapely.get_coordinates(strip.buffer(-0.3, quad_segs=1).segmentize(1))
            level = self._state.terrain().level
            taken = shapely.union_all([level.drops, *(feature.geometry.buffer(0.8) for feature in level.hurdles)])
            self._by[edge.name] = spots[~shapely.intersects_xy(taken, spots)]
        return self._by[edge.name]


class _FreeFloors:
    def __init__(self, layout: Layout) -> None:
        self.by_radius: dict[float, FreeFloor] = {}


def free_floor(state: State) -> FreeFloor:
    radius = statistics.median_high([fighter.radius for fighter in state.fighters.values()] or [BASE / 2])
    floors = state.layout.cache(_FreeFloors).by_radius
    if radius not in floors:
        floors[radius] = FreeFloor(State(layout=state.layout), radius)
    return floors[radius]
