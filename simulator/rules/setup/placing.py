"""Finding a place for each fighter of a gang that is new to the board."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from simulator.geometry.measure import TOUCH, bearing_to
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.battle.deployment import free_spot, zone_of
from simulator.rules.core.levels import levels

PATCH = 6.0
ELBOW_ROOMS = (1.7, 0.9, 0.0)  # the most that fits, which leaves room for their names
SMALLEST_ROOM = 1.0  # square inches


def placed(state: State, fighters: list[Fighter]) -> State:
    """They are of one gang, and in reserve. Any who find no room stay there."""
    middle, patches = state.deck.middle, _patches(state, fighters[0].gang, min(one.radius for one in fighters))
    patch = next(patches, None)
    for fighter in fighters:
        while patch is not None:
            area, fighter = patch[0], replace(fighter, z=patch[1])
            if to := next(filter(None, map(partial(free_spot, state, fighter, area), ELBOW_ROOMS)), None):
                state = state.with_fighter(
                    fighter, at=to, status="active", facing=float(round(bearing_to(to, middle)) % 360)
                )
                break
            patch = next(patches, None)
    return state


def _patches(state: State, gang: str, radius: float) -> Iterator[tuple[shapely.Geometry, float]]:
    """Floor and its level, best first."""
    for area in _areas(state, gang, radius):
        for z in levels(state):
            level = state.terrain(z).level
            if (patch := area.difference(level.drops, grid_size=0.01) if level.has_drops else area).area:
                yield patch, z


def _areas(state: State, gang: str, radius: float) -> Iterator[shapely.Geometry]:
    """The gang's zone; then beside its fighters, or else far from the others. What is walled off comes last."""
    zone, (left, top, right, bottom) = zone_of(state, gang), state.deck.bounds
    yield from shapely.get_parts(zone)
    squares = [tile.polygon for tile in state.layout.tiles if not tile.extent] or [
        shapely.box(left + PATCH * x, top + PATCH * y, left + PATCH * (x + 1), top + PATCH * (y + 1))
        for x in range(math.ceil((right - left) / PATCH))
        for y in range(math.ceil((bottom - top) / PATCH))
    ]
    friends, others = (
        shapely.MultiPoint([f.at for f in state.on_board if (f.gang == gang) == ours]) for ours in (True, False)
    )
    if arena := _arena(state, others or zone or friends, radius):
        within = [part for part in shapely.get_parts(shapely.intersection(squares, arena)) if part.area > SMALLEST_ROOM]
        yield from _nearest_first(within, zone or friends, others)
    yield from _nearest_first(squares, zone or friends, others)


def _nearest_first(
    areas: list[shapely.Geometry], home: shapely.Geometry, others: shapely.MultiPoint
) -> list[shapely.Geometry]:
    """With no home, the gang starts in a large area that is far from the others."""
    if areas and not home:
        home = max(areas, key=lambda area: (others.distance(area.centroid) if others else 0) + area.area / 72)
    return sorted(areas, key=lambda area: home.distance(area.centroid))


def _arena(state: State, company: shapely.Geometry, radius: float) -> shapely.Geometry | None:
    """The largest stretch of floor from which a base can walk to the company, or failing that the largest of all.

    None if all the floor is one stretch.
    """
    parts = walkable_areas(state, radius)
    if len(parts) < 2:
        return None
    best = max(parts, key=lambda part: (bool(company) and part.dwithin(company, radius / 2), part.area))
    return best.buffer(radius, quad_segs=4)


def walkable_areas(state: State, radius: float) -> list[shapely.Geometry]:
    """The separate areas in which the centre of such a base can walk, with every door open."""
    # A platform may lead over a tall obstacle.
    floor = state.deck.floor if state.layout.having("floor") else state.terrain().level.open_floor
    ends = np.array([face.ends for face in state.deck.faces if face.kind == "bulkhead"], dtype=float)
    # Each is a hair thin, so that a way exactly as wide as a base stays open.
    walls = shapely.buffer(shapely.linestrings(ends.reshape(-1, 2, 2)), radius - TOUCH, quad_segs=4)
    return list(shapely.get_parts(floor.buffer(TOUCH - radius, quad_segs=4).difference(shapely.union_all(walls))))
