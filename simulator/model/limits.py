"""How large and intricate a board may be, whether it is read from a file or edited."""

from itertools import pairwise

import numpy as np
import shapely

from simulator.model.errors import IllegalStep
from simulator.model.fields import FARTHEST
from simulator.model.layout import Layout
from simulator.model.state import State

MOST_TILES = MOST_MARKERS = 600  # breaches, objectives and zones are markers
MOST_WEAPONS = 600
MOST_FIGHTERS = 400
MOST_FITTINGS = 2000  # doors, and features
MOST_WALLS = 4000
MOST_WALL_POINTS = MOST_CORNERS = MOST_CROSSINGS = 20_000
MOST_NEIGHBOURS = 300_000  # pairs of lines whose boxes meet
WIDEST = 500  # a plain table
LINES_AT_ONCE = 50


def need_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise IllegalStep(f"a board has {most:,} {what} at most")


def need_few_corners(wall_points: int, corners: int) -> None:
    need_at_most(wall_points, MOST_WALL_POINTS, "points in its walls")
    need_at_most(corners, MOST_CORNERS, "corners in its features")


def need_few_crossings(layout: Layout) -> None:
    legs = [(*a, *b) for wall in layout.walls for a, b in pairwise(wall.points)]
    legs += [(*door.ends[0], *door.ends[1]) for door in layout.doors if door.ends]
    legs += [row[:4] for feature in layout.features if len(feature.shape) > 1 for row in feature.rows]
    if len(legs) ** 2 <= 2 * MOST_CROSSINGS:
        return
    lines = shapely.linestrings(np.reshape(legs, (-1, 2, 2)))
    tree, neighbours, crossings = shapely.STRtree(lines), 0, 0
    for first in range(0, len(lines), LINES_AT_ONCE):
        these, those = tree.query(lines[first : first + LINES_AT_ONCE])
        earlier = those < these + first
        neighbours += earlier.sum()
        crossings += shapely.crosses(lines[these[earlier] + first], lines[those[earlier]]).sum()
        if crossings > MOST_CROSSINGS or neighbours > MOST_NEIGHBOURS:
            raise IllegalStep(f"walls and outlines are too tangled: they may cross {MOST_CROSSINGS:,} times at most")


def need_within_limits(state: State) -> None:
    """After an edit, so that the board can still be written to a file that opens."""
    layout = state.layout
    points = [point for wall in layout.walls for point in wall.points]
    corners = [corner for feature in layout.features if len(feature.shape) > 1 for corner in feature.shape]
    need_at_most(len(layout.walls), MOST_WALLS, "walls")
    need_at_most(len(layout.doors), MOST_FITTINGS, "doors")
    need_few_corners(len(points), len(corners))
    places = [*points, *corners, *(feature.at for feature in layout.features), *(f.at for f in state.on_board)]
    if np.abs(places).max(initial=0) > FARTHEST:
        raise IllegalStep(f'nothing may be more than {FARTHEST:,}" from (0, 0), across or down')
    need_few_crossings(layout)
