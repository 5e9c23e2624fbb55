"""All that one Move reaches, and where in it to pause on the way to somewhere farther."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import TOUCH, Flags, Floats, Point
from simulator.geometry.paths.ground import padded, united
from simulator.geometry.paths.keep_outs import KeepOut
from simulator.geometry.paths.rays import Places, places_on, rays_from
from simulator.geometry.paths.reach import reach
from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import Work, finished
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import State
from simulator.rules.core.levels import climbing, is_floor, is_mid_climb, level_for
from simulator.rules.core.measuring import KEEP_AWAY, opposed, too_close
from simulator.rules.movement.gait import gait_of
from simulator.rules.movement.moving import after_a_move
from simulator.rules.movement.passages import Perch, Trip, least_climb
from simulator.rules.movement.routes import (
    arrivals_of,
    as_far_as,
    end_of,
    ground_of,
    keep_outs_for,
    leg_of,
    may_leap,
    round_enemies,
    route,
    route_within,
    standing_at,
)

RIM_STEP = 1.0  # between the places that are tried round the edge of a reach
NEEDLESS = 0.03  # a second way onto a level must save more than this
SHORT_OF_THE_END = 0.02  # of a climb; a pause any nearer would count as its end
Onward = Callable[[Perch, Route], Work[BaseGeometry]]  # the reach on a level, from a place and the way to it


def paused_at(state: State, fighter: Fighter, stop: Perch) -> State:
    """Between two Moves."""
    after = after_a_move(state, fighter)
    moved = after.with_fighter(after.fighters[fighter.id], at=stop.at, z=stop.z)
    return replace(moved, tokens=state.tokens | {climbing(fighter): 1})


def halfway(state: State, fighter: Fighter, way: Route, allowance: float, second: float) -> Perch | None:
    """Where the first of two Moves to the end of a route can stop, such that both are legal. It may be mid-climb."""
    first, end = FirstMove(state, fighter, allowance), end_of(fighter, way)
    if stop := finished(first.stop_for(way, second)):
        return stop
    if not (way.heights or way.leaps) or way.cost > allowance + second + 1e-6:
        return None
    # The shortest way between levels may have nowhere to pause, while a longer one has.
    searches = [first.stop_on_the_rim(z, end, second) for z in dict.fromkeys((*reversed(way.heights), 0.0))]
    return next(filter(None, map(finished, (*searches, first.stop_by_another_way(end, second)))), None)


class FirstMove:
    """The first of two Moves. It keeps where that can end, since a shading asks about many routes."""

    def __init__(self, state: State, fighter: Fighter, allowance: float) -> None:
        self.state, self.fighter, self.allowance = state, fighter, allowance
        self._rims: dict[float, list[Point]] = {}

    def stop_for(self, way: Route, second: float) -> Work[Perch | None]:
        """On the route if that will do; then partway up one of its climbs; then wherever one Move can end."""
        state, fighter, end = self.state, self.fighter, end_of(self.fighter, way)
        if way.cost > self.allowance + second + 1e-6:
            return None
        stop = yield from self._first_legal(_stops_on(state, fighter, way, self.allowance, second), end, second)
        if stop or not state.terrain(end.z).level.hurdles:
            return stop
        return (yield from self.stop_on_the_rim(end.z, end, second))

    def stop_on_the_rim(self, z: float, end: Perch, second: float) -> Work[Perch | None]:
        """Of its reach on a level, nearest the end first."""
        if z not in self._rims:
            self._rims[z] = rim_of((yield from reaching(self.state, self.fighter, self.allowance, z)))
        near = sorted((math.dist(at, end.at), at) for at in self._rims[z])
        most = second - least_climb(self.state, z, end.z)
        return (yield from self._first_legal((Perch(at, z) for apart, at in near if apart <= most), end, second))

    def stop_by_another_way(self, end: Perch, second: float) -> Work[Perch | None]:
        """On any of the ways onto the end's level, which are what the shading of two Moves grows from."""
        state, fighter, both = self.state, self.fighter, self.allowance + second
        for perch, way in (yield from _ways_onto(state, fighter, both, end.z, ())):
            if way.cost and (rest := leg_of(state, fighter, (), perch, end.at, both - way.cost)):
                whole = way.then(changed(rest, heights=(end.z,) * len(rest.points)))
                if stop := (yield from self.stop_for(whole, second)):
                    return stop
        return None

    def _first_legal(self, stops: Iterable[Perch], end: Perch, second: float) -> Work[Perch | None]:
        for stop in stops:
            yield
            moved = paused_at(self.state, self.fighter, stop)
            walker = moved.fighters[self.fighter.id]
            with suppress(IllegalStep):
                if route(moved, walker, end.at, (), second, end.z):
                    route_within(self.state, self.fighter, stop.at, (), self.allowance, stop.z, may_hang=True)
                    route_within(moved, walker, end.at, (), second, end.z)
                    return stop
        return None


def _stops_on(state: State, fighter: Fighter, way: Route, allowance: float, second: float) -> Iterator[Perch]:
    for spare in (0.0, 0.05):  # a Move's route is searched afresh, and may not be quite the same
        first = as_far_as(state, fighter, way, allowance - spare)
        if way.cost - first.cost > second + 1e-6 and not way.leaps:  # from there, another leap may be shorter
            break
        yield end_of(fighter, first)
    for start, end in pairwise(map(Perch, way.points, way.heights)):
        if start.z != end.z and (before := route(state, fighter, start.at, (), allowance, start.z)):
            at, rise = min(start, end, key=lambda perch: perch.z).at, end.z - start.z
            left = allowance - before.cost - math.dist(start.at, at) - 1e-4
            climbed = (min(left / rate, abs(rise) - SHORT_OF_THE_END) for rate in (1, 2) if left > TOUCH * rate)
            yield from (Perch(at, round(start.z + math.copysign(height, rise), 4)) for height in climbed)


def rim_of(region: BaseGeometry) -> list[Point]:
    """Places spaced round the edge of a reach, and just inside it."""
    rings = shapely.get_rings(shapely.get_parts(region.buffer(-2 * TOUCH, quad_segs=1)))
    spaced = (shapely.line_interpolate_point(ring, np.arange(0, ring.length, RIM_STEP)) for ring in rings)
    return [(x, y) for points in spaced for x, y in shapely.get_coordinates(points).round(2).tolist()]


def reach_of(state: State, fighter: Fighter, allowance: float, z: float | None = None) -> BaseGeometry:
    """Where the fighter's centre can stop on a level; with none given, on the fighter's own."""
    return finished(reaching(state, fighter, allowance, z))


def reaching(
    state: State, fighter: Fighter, allowance: float, z: float | None = None, spared: Collection[str] = ()
) -> Work[BaseGeometry]:
    def onward(perch: Perch, way: Route) -> Work[BaseGeometry]:
        return flat_reach(state, standing_at(fighter, perch), allowance - way.cost, spared)

    return from_each_arrival(state, fighter, allowance, z, onward, spared)


def from_each_arrival(
    state: State, fighter: Fighter, allowance: float, z: float | None, onward: Onward, spared: Collection[str] = ()
) -> Work[BaseGeometry]:
    """All that can be reached from the places where the fighter can get onto a level."""
    parts = []
    for perch, way in (yield from _ways_onto(state, fighter, allowance, z, spared)):
        parts.append((yield from onward(perch, way)))
    return united(parts)


def places_within(state: State, fighter: Fighter, allowances: Sequence[float], z: float) -> Work[Places]:
    """As `reaching`, for allowances in rising order, but as points and from one search."""
    found = [Places(np.empty((0, 2)), np.empty(0), np.empty(0, dtype=bool))]
    for perch, way in (yield from _ways_onto(state, fighter, allowances[-1], z, ())):
        there, lefts = standing_at(fighter, perch), [allowance - way.cost for allowance in allowances]
        rays = yield from rays_from(ground_of(state, there), there.at, keep_outs_for(state, there), lefts[-1])
        places = yield from places_on(rays, lefts, partial(_outside, _no_room(state, there, lefts[-1], ())))
        found.append(places._replace(budgets=np.take(allowances, np.searchsorted(lefts, places.budgets))))
    return Places._make(map(np.concatenate, zip(*found, strict=True)))


def _outside(areas: list[BaseGeometry], points: Floats) -> Flags:
    outside, (x, y) = np.ones(len(points), dtype=bool), points.T
    shapely.prepare(areas)
    for area, (left, top, right, bottom) in zip(areas, shapely.bounds(areas).tolist(), strict=True):
        near = np.flatnonzero((x > left) & (x < right) & (y > top) & (y < bottom))
        outside[near] &= ~shapely.contains_xy(area, x[near], y[near])
    return outside


def _ways_onto(
    state: State, fighter: Fighter, allowance: float, z: float | None, spared: Collection[str]
) -> Work[list[tuple[Perch, Route]]]:
    here = Perch(fighter.at, fighter.z), Route((fighter.at,), 0.0, 0.0)
    if not fighter.on_board or allowance <= 0:
        return []
    z = fighter.z if z is None else level_for(state, fighter, (*fighter.at, z))
    hangs = is_mid_climb(state, fighter)
    if z == fighter.z and not hangs and (fighter.held_by or not state.terrain(z).level.has_drops):
        return [here]
    across = allowance + gait_of(state, fighter).gap_off - least_climb(state, fighter.z, z)
    floors = state.terrain(z).level.floors
    if across <= 0 or (floors is not None and not floors.dwithin(shapely.Point(fighter.at), across)):
        return []
    if z == fighter.z and not hangs and _lone_floor(state, fighter, across):
        return [here]
    trip = Trip(fighter, z, allowance, thorough=True, pause=math.inf if spared else fighter.stats.m)
    used: list[tuple[Perch, Route]] = []
    leg = partial(leg_of, state, fighter, spared)
    for arrival in arrivals_of(state, trip, leg, spared, may_leap(fighter)):
        yield
        if not arrival:
            continue
        perch, way = arrival
        if perch.z != z or way.cost >= allowance - TOUCH or not is_floor(state, *perch):
            continue
        # It adds next to nothing if a walk from an earlier one gets there as cheaply.
        spare = ((other, way.cost + NEEDLESS - before.cost) for other, before in used)
        if not any(math.dist(other.at, perch.at) <= left and leg(other, perch.at, left) for other, left in spare):
            used.append((perch, way))
    return used


def flat_reach(state: State, fighter: Fighter, allowance: float, spared: Collection[str]) -> Work[BaseGeometry]:
    keep_outs = keep_outs_for(state, fighter, spared)
    region = _on_a_bare_top(state, fighter, allowance, keep_outs)
    if region is None:
        ground = ground_of(state, fighter)
        yield
        region = yield from reach(ground, fighter.at, keep_outs, allowance)
    yield
    return region.difference(shapely.union_all(_no_room(state, fighter, allowance, spared)))


def _no_room(state: State, fighter: Fighter, allowance: float, spared: Collection[str]) -> list[BaseGeometry]:
    """The areas that a move may cross, but not end in."""
    terrain = state.terrain(fighter.z)
    level, span = terrain.level, allowance + fighter.radius
    barred = [padded(level.hurdle_solids.near(fighter.at, span), fighter.radius)]
    barred += [low.geometry for low in level.low if math.dist(low.at, fighter.at) <= span + low.spread]
    barred += [
        top.footing
        for top in (state.layout.floors if fighter.z else ())
        if top.top == fighter.z and top.has_a_top and not top.has_room_for(fighter.radius - TOUCH)
    ]
    barred += [
        KeepOut(friend.at, friend.radius + fighter.radius).area
        for friend in state.around(fighter.at, span)
        if friend.id != fighter.id and friend.z == fighter.z and not opposed(state, fighter, friend)
    ]
    barred += [
        KeepOut(enemy.at, enemy.radius + KEEP_AWAY + fighter.radius, terrain.walls).area
        for enemy in too_close(state, fighter, fighter.at)
        if enemy.id not in spared
    ]
    if gait_of(state, fighter).slips_past:
        barred += [keep_out.area for keep_out in round_enemies(state, fighter, spared)]
    return [*barred, level.drops] if level.has_drops else barred


def _lone_floor(state: State, fighter: Fighter, allowance: float) -> BaseGeometry | None:
    """The floor under the fighter, if it is convex and whole, and no other on its level is in reach."""
    level, here = state.terrain(fighter.z).level, shapely.Point(fighter.at)
    if level.floors is None or level.pits:
        return None
    near = [part for part in shapely.get_parts(level.floors) if part.dwithin(here, allowance)]
    is_lone = len(near) == 1 and near[0].intersects(here) and near[0].convex_hull.area <= near[0].area + 1e-6
    return near[0] if is_lone else None


def _on_a_bare_top(state: State, fighter: Fighter, allowance: float, keep_outs: list[KeepOut]) -> BaseGeometry | None:
    """The reach on a lone floor with nothing on it, such as a crate, which needs no search."""
    terrain, here = state.terrain(fighter.z), shapely.Point(fighter.at)
    if terrain.level.rough or state.clouds or not (top := _lone_floor(state, fighter, allowance)):
        return None
    region = top.intersection(here.buffer(allowance, quad_segs=24))
    solids = padded(terrain.solids.near(fighter.at, allowance + fighter.radius), fighter.radius)
    is_crowded = any(region.dwithin(shapely.Point(keep_out.at), keep_out.radius) for keep_out in keep_outs)
    return None if is_crowded or region.intersects(solids) else region
