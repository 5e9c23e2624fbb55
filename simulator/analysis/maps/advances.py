"""What an enemy can do before shooting: open doors, Move or leap; and whom they can charge."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from simulator.analysis.maps.chart import Flags
from simulator.analysis.maps.floor import TARGET, Floor, point_of, target_at
from simulator.geometry.cells import Cells
from simulator.geometry.measure import EPSILON, TOUCH, Floats, Point
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.odds.moves import charge_ranges, lands_well
from simulator.rules.close_combat.charging import landing_by
from simulator.rules.movement.gait import gait_of
from simulator.rules.movement.moving import need_leap
from simulator.rules.movement.reaches import reaching
from simulator.rules.station.doors import REACH, doors_in_reach

STOPS_APART = 2.0


class Stop(NamedTuple):
    at: Point
    leaps: bool


def with_open(state: State, doors: Collection[str]) -> State:
    return replace(state, doors=state.doors | dict.fromkeys(doors, "open")) if doors else state


def closed_doors(state: State) -> list[str]:
    """Anyone can open these. A locked door takes a test, or a gun."""
    return [door for door, now in state.doors.items() if now == "closed"]


def doors_opened_by(state: State, foe: Fighter, moving: bool) -> Work[set[str]]:
    """The closed doors that are in reach where they stand, or if they are `moving`, after one Move."""
    closed, places = set(closed_doors(state)), [foe.at]
    near = closed.intersection(state.deck.door_solids.near(foe.at, foe.stats.m + foe.radius + REACH).tags)
    if moving and near and not (region := (yield from reaching(state, foe, foe.stats.m))).is_empty:
        spans = shapely.linestrings([state.deck.door_spans[door] for door in near])
        places += map(point_of, shapely.get_coordinates(shapely.shortest_line(region, spans))[::2])
    return near & {door for at in places for door in doors_in_reach(state, replace(foe, at=at))} if near else set()


def stops_of(state: State, foe: Fighter, floor: Floor) -> Work[list[Stop]]:
    """Where a Move can end, and where only a leap may. Ask `may_stop` before using one."""
    region = yield from reaching(state, foe, foe.stats.m, floor.z)
    shapely.prepare(region)
    landings = floor.points[_clear_for_a_leap(state, foe, floor, 0.0)]
    leaps = _outermost(foe, landings[~shapely.contains_xy(region, landings)])
    moves = []
    if not region.is_empty:
        fine = Cells.over(region.bounds, STOPS_APART / 8)
        points = fine.centres(np.arange(fine.total))
        moves = _outermost(foe, points[shapely.contains_xy(region, points)])
    return [*(Stop(at, False) for at in moves), *(Stop(at, True) for at in leaps)]


def may_stop(state: State, foe: Fighter, stop: Stop, z: float) -> bool:
    with suppress(IllegalStep):
        if stop.leaps:
            need_leap(state, foe, stop.at, z=z)
        return True
    return False


def _outermost(foe: Fighter, points: Floats) -> list[Point]:
    """For each square of a lattice, the places in it that are farthest from the start."""
    if not len(points):
        return []
    squares = np.unique(np.floor(points / STOPS_APART) @ (1, 1e6), return_inverse=True)[1]
    apart, farthest = np.hypot(*(points - foe.at).T).round(6), np.zeros(len(points))
    np.maximum.at(farthest, squares, apart)
    return [point_of(pair) for pair in points[apart == farthest[squares]]]


def _clear_for_a_leap(state: State, foe: Fighter, floor: Floor, short_by: float) -> Flags:
    """A quick first cut of the cells towards which a low-gravity leap could go, and land so far short of."""
    offsets = floor.points - foe.at
    apart = np.hypot(*offsets.T)
    clear: Flags = (apart > short_by + TOUCH) & (apart - short_by <= foe.stats.m + EPSILON) & state.rules.low_gravity
    if clear.any():
        blockers = state.terrain(max(foe.z, floor.z)).blockers.near(foe.at, foe.stats.m + foe.radius)
        starts, lengths = np.broadcast_to(foe.at, (clear.sum(), 2)), apart[clear] - short_by
        runs = blockers.cut_short(starts, offsets[clear] / apart[clear, None], lengths, foe.radius - TOUCH, 0.0)
        clear[clear] = runs >= lengths - EPSILON
    return clear


def with_charges(state: State, foe: Fighter, floor: Floor, best: Floats) -> Work[Floats]:
    """The `best` chances of a charge so far, with this fighter's. Nothing is worked out that could not better them."""
    # A little short of contact, so that nobody is charged through a wall that both bases touch.
    best, contact = best.copy(), foe.radius + TARGET.radius - TOUCH
    ranges, apart = charge_ranges(foe), np.hypot(*(floor.points - foe.at).T)
    left = np.arange(len(best))
    for run in sorted(ranges, reverse=True):
        chance = float(sum(share for other, share in ranges.items() if other >= run))
        left = left[apart[left] <= run + gait_of(state, foe).gap_off + contact]
        if (best[left] < chance).any():
            region = (yield from reaching(state, foe, run, floor.z)).simplify(TOUCH / 4, preserve_topology=False)
            region = region.buffer(contact, quad_segs=8)
            shapely.prepare(region)
            left = left[shapely.contains_xy(region, floor.points[left])]
            best[left] = np.maximum(best[left], chance)
    for place in np.flatnonzero(_clear_for_a_leap(state, foe, floor, contact + TOUCH) & (best < 1)).tolist():
        yield
        with suppress(IllegalStep):
            landing = landing_by(state, foe, target_at(floor.points[place], floor.z))
            best[place] = max(best[place], float(lands_well(state, foe, landing, floor.z)))
    return best
