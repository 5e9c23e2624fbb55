"""The tiles that one stroke of a finger means."""

import math
from itertools import product

import shapely

from simulator.geometry.measure import Point, between
from simulator.model.state import State
from simulator.model.tiles import SIZE, Tile, TileKind

GRID = 3.0
SLIM = 4.5  # a stroke that is narrower than this is a corridor's
MOST_EACH_WAY = 10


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


def painted(state: State, kind: TileKind, start: Point, end: Point) -> list[Tile]:
    """As many as fill the stroke, flush against any tile that is near. None if there is no room."""
    if not (stroke := _in_the_void(state, start, end)):
        return []
    size, middle = SIZE[kind], between(*stroke)
    spans = [abs(stroke[1][axis] - stroke[0][axis]) for axis in (0, 1)]
    across, down = (min(max(round(span / size), 1), MOST_EACH_WAY) for span in spans)
    if kind == "corridor":
        across, down = (across, 1) if spans[0] >= spans[1] else (1, down)
    extent = across * size, down * size
    if not (corner := _best_corner(state, (middle[0] - extent[0] / 2, middle[1] - extent[1] / 2), extent)):
        return []
    return [Tile("", kind, (corner[0] + size * x, corner[1] + size * y)) for y in range(down) for x in range(across)]


def _best_corner(state: State, wanted: Point, extent: Point) -> Point | None:
    """On the grid of the nearest tile. Each room or corridor that it would join is worth a shift of 6"."""
    middle = wanted[0] + extent[0] / 2, wanted[1] + extent[1] / 2
    tiles = [tile for tile in state.layout.tiles if math.dist(tile.centre, middle) < sum(extent) + tile.size + 12]
    origin = min(tiles, key=lambda tile: math.dist(tile.centre, middle)).at if tiles else (0.0, 0.0)
    nearest = [origin[axis] + GRID * round((wanted[axis] - origin[axis]) / GRID) for axis in (0, 1)]
    costs = {}
    for dx, dy in product(range(-2, 3), repeat=2):
        block = Tile("", "compartment", (nearest[0] + GRID * dx, nearest[1] + GRID * dy), extent=extent)
        if not any(map(block.overlaps, tiles)):
            joined = {state.deck.section_of(tile.id) for tile in tiles if _shared_edge(block, tile) >= 2 * GRID}
            costs[block.at] = math.dist(block.at, wanted) - 2 * GRID * len(joined)
    return min(costs, key=costs.__getitem__, default=None)


def _shared_edge(first: Tile, second: Tile) -> float:
    ours, theirs = first.bounds, second.bounds
    overlaps = [min(ours[axis + 2], theirs[axis + 2]) - max(ours[axis], theirs[axis]) for axis in (0, 1)]
    return max(overlaps) if abs(min(overlaps)) < 1e-6 else 0.0
