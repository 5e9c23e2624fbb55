"""The cells on which a base has room to stand."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from simulator.analysis.maps.chart import MapRequest
from simulator.geometry.cells import Cells
from simulator.geometry.measure import EPSILON, TOUCH, Floats, Numbers, Point
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Layout, Terrain
from simulator.model.scenery import BODY
from simulator.model.state import State
from simulator.model.words import listed, short_inches
from simulator.rules.core.levels import all_levels, floor_at, levels
from simulator.rules.core.measuring import THIN_OBSTACLE, in_contact

TARGET = Fighter("\0target", "the target", "\0")  # Standing, on a 25 mm base, and nobody's friend
MOST_CELLS = 2_000_000
CELLS_AT_ONCE = 20_000


class Floor(NamedTuple):
    cells: Cells
    z: float
    numbers: Numbers  # of those with room
    points: Floats
    clearance: Floats  # from each centre to the nearest wall or obstacle, if the base touches one

    def only(self, keep: Numbers) -> "Floor":
        return Floor(self.cells, self.z, self.numbers[keep], self.points.take(keep, axis=0), self.clearance[keep])


_floors: WeakKeyDictionary[Terrain, dict[float, Floor]] = WeakKeyDictionary()


def cells_of(state: State, size: float) -> Cells:
    cells = Cells.over(state.deck.bounds, size)
    if cells.total > MOST_CELLS:
        raise IllegalStep(f'cells of {size:g}" make {cells.total:,} on this board, and the limit is {MOST_CELLS:,}')
    return cells


def level_of(state: State, request: MapRequest, fighter: Fighter) -> float:
    """The height of the floor that is mapped."""
    if request.level is None:
        return floor_at(state, fighter.at, fighter.z)
    found = next((z for z in all_levels(state) if abs(z - request.level) <= TOUCH), None)
    if found is None:
        there = listed(map(short_inches, levels(state)))
        raise IllegalStep(f"no floor is {short_inches(request.level)} up: this board's levels are {there}")
    return found


def on_level(state: State, z: float) -> str:
    return "" if len(levels(state)) == 1 else f", {short_inches(z)} up" if z else ", on the ground"


def empty_floor(state: State, size: float, z: float = 0.0) -> Work[Floor]:
    """With no fighter on it."""
    terrain = state.terrain(z)
    known = _floors.setdefault(terrain, {})
    if size in known:
        return known[size]
    cells, rows = cells_of(state, size), terrain.solids.rows
    clearance = np.full(cells.total, np.inf)
    at_once = max(int(CELLS_AT_ONCE * size**2 / 5), 1)
    for first in range(0, len(rows), at_once):
        np.minimum.at(clearance, *cells.near(rows[first : first + at_once], TARGET.radius + TOUCH))
        yield
    numbers = np.flatnonzero(clearance >= TARGET.radius - TOUCH)
    points = cells.centres(numbers)
    clear = terrain.level.open_floor.difference(shapely.union_all([feature.geometry for feature in terrain.level.low]))
    clear = clear.difference(terrain.level.drops) if terrain.level.has_drops else clear
    shapely.prepare(clear)
    inside = np.zeros(len(points), dtype=bool)
    for first in range(0, len(points), CELLS_AT_ONCE):
        yield
        inside[first : first + CELLS_AT_ONCE] = shapely.contains_xy(clear, points[first : first + CELLS_AT_ONCE])
    if len(known) > 3:
        known.clear()
    known[size] = Floor(cells, z, numbers, points, clearance[numbers]).only(np.flatnonzero(inside))
    return known[size]


def free_floor(state: State, size: float, z: float = 0.0) -> Work[Floor]:
    """Where a target would overlap nobody, and be Engaged with nobody."""
    floor, last = (yield from empty_floor(state, size, z)), state.layout.cache(_LastFree)
    if last.empty is not floor or last.fighters is not state.fighters:
        last.empty, last.fighters, last.free = floor, state.fighters, _less_fighters(state, floor)
    return last.free


class _LastFree:
    """It is kept, since a map is often asked for again with another shooter or gun."""

    free: Floor

    def __init__(self, layout: Layout) -> None:
        self.empty: Floor | None = None
        self.fighters: object = None


def _less_fighters(state: State, floor: Floor) -> Floor:
    z = floor.z
    on_floor = [fighter for fighter in state.on_board if fighter.z == z]
    bases = state.bases.rows[[abs(fighter.z - z) < BODY for fighter in state.on_board]]
    free = np.ones(floor.cells.total, dtype=bool)
    free[floor.cells.near(bases, TARGET.radius + TOUCH + EPSILON)[0]] = False
    # Those who touch both sides of a thin obstacle are Engaged too.
    touching = np.flatnonzero(np.isfinite(floor.clearance))
    low, spots = state.terrain(z).level.low_solids, floor.points[touching, 0] + 1j * floor.points[touching, 1]
    for fighter in on_floor if len(touching) else ():
        near = touching[np.abs(spots - complex(*fighter.at)) < fighter.radius + TARGET.radius + THIN_OBSTACLE]
        for place in near if len(near) and low.clearance(fighter.at) <= fighter.radius + TOUCH + EPSILON else ():
            free[floor.numbers[place]] &= not in_contact(state, fighter, target_at(floor.points[place], z))
    return floor.only(np.flatnonzero(free[floor.numbers]))


def point_of(pair: Floats) -> Point:
    return float(pair[0]), float(pair[1])


def target_at(pair: Floats, z: float) -> Fighter:
    return replace(TARGET, at=point_of(pair), z=z)
