"""The tiles that one stroke of a finger means."""

import math
from collections import defaultdict
from itertools import product

import shapely

from simulator.geometry.measure import Point, along, bearing_to, between
from simulator.model.state import State
from simulator.model.tiles import SIZE, Group, Tile, TileKind

GRID = 3.0
SLIM = 4.5  # a stroke that is narrower than this is a corridor's
MOST_EACH_WAY = 10
HALF_A_DOOR = 1.0  # a shift that is worth making, so that no door is split where two tiles of a room meet


def kind_of(start: Point, end: Point) -> TileKind:
    """A box is a room, and a line is a corridor."""
    narrow, long = sorted((abs(end[0] - start[0]), abs(end[1] - start[1])))
    return "corridor" if narrow < SLIM and narrow < 0.7 * long else "compartment"


def _in_the_void(state: State, start: Point, end: Point) -> tuple[Point, Point] | None:
    """The longest part of a stroke that is on no tile, so that it may begin and end in the rooms that it joins."""
    if math.dist(start, end) < 1e-6:
        return None if state.deck.tile_at(start) else (start, end)
    parts = shapely.get_parts(shapely.LineString((start, end)).difference(state.deck.outline))
    if not (longest := max(parts, key=lambda part: part.length, default=None)) or longest.is_empty:
        return None
    (ax, ay), (bx, by) = longest.coords[0], longest.coords[-1]
    return (ax, ay), (bx, by)


def _reaching(state: State, start: Point, end: Point) -> tuple[Point, Point]:
    """A corridor's stroke that stops a little short of a tile was meant to meet it."""

    def stretched(tip: Point, other: Point) -> Point:
        beyond = along(tip, bearing_to(other, tip), SLIM)
        gap = _in_the_void(state, tip, beyond) if state.deck.tile_at(beyond) and not state.deck.tile_at(tip) else None
        return gap[1] if gap else tip

    return (stretched(start, end), stretched(end, start)) if start != end else (start, end)


def painted(state: State, kind: TileKind, start: Point, end: Point) -> list[Tile]:
    """As many as fill the stroke, flush against any tile that is near. Empty if there is no room."""
    if not (stroke := _in_the_void(state, start, end)):
        return []
    stroke = _reaching(state, *stroke) if kind == "corridor" else stroke
    size, middle = SIZE[kind], between(*stroke)
    spans = [abs(stroke[1][axis] - stroke[0][axis]) for axis in (0, 1)]
    across, down = (min(max(round(span / size), 1), MOST_EACH_WAY) for span in spans)
    if kind == "corridor":
        across, down = (across, 1) if spans[0] >= spans[1] else (1, down)
    extent = across * size, down * size
    if not (corner := _best_corner(state, kind, (middle[0] - extent[0] / 2, middle[1] - extent[1] / 2), extent)):
        return []
    return _tiles_of(kind, corner, extent)


def _tiles_of(kind: TileKind, corner: Point, extent: Point) -> list[Tile]:
    size = SIZE[kind]
    across, down = (range(round(length / size)) for length in extent)
    return [Tile("", kind, (corner[0] + size * x, corner[1] + size * y)) for y in down for x in across]


def _half_doors(new: list[Tile], old: list[Tile]) -> int:
    edges = (_shared_edge(ours, theirs) for theirs in old if theirs.kind != new[0].kind for ours in new)
    return sum(0 < edge < SIZE["corridor"] for edge in edges)


def _best_corner(state: State, kind: TileKind, wanted: Point, extent: Point) -> Point | None:
    """On the grid of the nearest tile. Each room or corridor that it would join is worth a shift of 6"."""
    middle = wanted[0] + extent[0] / 2, wanted[1] + extent[1] / 2
    tiles = [tile for tile in state.layout.tiles if math.dist(tile.centre, middle) < sum(extent) + tile.size + 12]
    origin = min(tiles, key=lambda tile: math.dist(tile.centre, middle)).at if tiles else (0.0, 0.0)
    nearest = [origin[axis] + GRID * round((wanted[axis] - origin[axis]) / GRID) for axis in (0, 1)]
    costs = {}
    for dx, dy in product(range(-2, 3), repeat=2):
        block = Tile("", "compartment", (nearest[0] + GRID * dx, nearest[1] + GRID * dy), extent=extent)
        if not any(map(block.overlaps, tiles)):
            shared: dict[Group, float] = defaultdict(float)
            for tile in tiles:
                shared[state.deck.section_of(tile.id)] += _shared_edge(block, tile)
            joined = [section for section, edge in shared.items() if edge >= 2 * GRID]
            halves = _half_doors(_tiles_of(kind, block.at, extent), tiles)
            costs[block.at] = math.dist(block.at, wanted) - 2 * GRID * len(joined) + HALF_A_DOOR * halves
    return min(costs, key=costs.__getitem__, default=None)


def _shared_edge(first: Tile, second: Tile) -> float:
    ours, theirs = first.bounds, second.bounds
    overlaps = [min(ours[axis + 2], theirs[axis + 2]) - max(ours[axis], theirs[axis]) for axis in (0, 1)]
    return max(overlaps) if abs(min(overlaps)) < 1e-6 else 0.0
