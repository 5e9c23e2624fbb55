"""Finding the piece of wall that a vent or a docking bay is set into."""

import math
from typing import NamedTuple

from simulator.geometry.measure import Point, nearest_on, tidy
from simulator.model.errors import IllegalStep
from simulator.model.layout import Layout
from simulator.model.tiles import SIDES, Wall


class WallSpot(NamedTuple):
    at: Point
    wall: Wall
    side: str  # of the wall's tile

    @property
    def outward(self) -> float:
        return 90.0 * SIDES.index(self.side)


def wall_spot(
    layout: Layout, point: Point, kinds: tuple[str, ...] = ("hull", "bulkhead"), slack: float = 1.0
) -> WallSpot:
    """Of a bulkhead's two sides, the one in the tile that holds the point."""
    deck = layout.deck

    def distance(wall: Wall) -> tuple[float, bool]:
        return round(math.dist(point, nearest_on(point, *wall.ends)), 6), not deck.tiles[wall.tile].holds(point)

    wall = min(
        (wall for wall in deck.tile_walls if wall.kind in kinds),
        key=distance,
        default=None,
    )
    if wall is None or distance(wall)[0] > slack + layout.wall_thickness:
        raise IllegalStep(f"that is not on {'the hull' if kinds == ('hull',) else 'a wall'}")
    tile = deck.tiles[wall.tile]
    side = next(s for s in SIDES if all(math.dist(end, nearest_on(end, *tile.side(s))) < 1e-6 for end in wall.ends))
    return WallSpot(tidy(nearest_on(point, *wall.ends)), wall, side)
