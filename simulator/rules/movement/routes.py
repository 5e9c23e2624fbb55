"""The route by which a fighter can walk to a place."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

import numpy as np
import shapely

from simulator.geometry.measure import TOUCH, Disc, Point, bearing_to, heading, headings, length_of, run_to_edge
from simulator.geometry.paths.ground import Ground
from simulator.geometry.paths.keep_outs import KeepOut, ShunnedArea
from simulator.geometry.paths.search import NO_LIMIT
from simulator.geometry.paths.shortest import Route, shortest
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP
from simulator.model.records import changed
from simulator.model.state import Cloud, State
from simulator.model.words import inches, short_inches
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.levels import is_floor, is_mid_climb, level_for, need_floor, split
from simulator.rules.core.measuring import KEEP_AWAY, called, may_stop, need_room, need_space, opposed, too_close
from simulator.rules.movement.climbing import climbs, holds
from simulator.rules.movement.gait import gait_of
from simulator.rules.movement.gaps import leaps, shortened
from simulator.rules.movement.passages import Flat, Network, Passage, Perch, Trip, arrivals, fits, least_climb

LONGEST_CHARGE = 3  # beyond Movement


def _markers(state: State, fighter: Fighter, kind: str) -> list[Cloud]:
    """Those that reach the fighter's level."""
    return [cloud for cloud in state.clouds if cloud.kind == kind and abs(cloud.z - fighter.z) <= cloud.radius]


def _perils(state: State, fighter: Fighter) -> list[KeepOut]:
    """What a route on the fighter's level goes round if it can. Nobody steers round a secret."""
    room = fighter.radius + 3 * TOUCH
    vortices = [KeepOut(one.at, one.radius + room) for one in _markers(state, fighter, "vortex")]
    patches = [one for kind in state.layout.kinds if KINDS[kind].shunned for one in state.features(kind)]
    if not patches or gait_of(state, fighter).flies:
        return vortices
    ahead = (one for one in patches if one.bottom == fighter.z and not one.covers(fighter.at))
    return vortices + [ShunnedArea(one.geometry) for one in ahead if one.id not in state.secrets]


def _spread_of(state: State, marker: Cloud) -> shapely.Polygon:
    """As far as the walls let it reach."""
    directions = headings(np.arange(0, 360, 22.5))
    runs, _ = state.terrain(marker.z).walls.near(marker.at, marker.radius).sweep(marker.at, directions)
    return shapely.Polygon(directions * np.clip(runs, 1e-4, marker.radius)[:, None] + marker.at)


def ground_of(state: State, fighter: Fighter) -> Ground:
    pulses = [_spread_of(state, pulse) for pulse in _markers(state, fighter, "graviton")]
    terrain, gait = state.terrain(fighter.z), gait_of(state, fighter)
    if gait.flies or ((gait.clambers or gait.vaults or gait.lift) and terrain.level.hurdles):
        return terrain.ground(fighter.radius, tuple(pulses), gait.clambers or bool(gait.lift), gait.vaults, gait.flies)
    return terrain.ground(fighter.radius, tuple(pulses))


def keep_outs_for(
    state: State, fighter: Fighter, spared: Collection[str] = (), limit: float = math.inf
) -> list[KeepOut]:
    """The enemies to go round, on a way that is no longer than the limit."""
    return [] if gait_of(state, fighter).slips_past else round_enemies(state, fighter, spared, limit)


def round_enemies(state: State, fighter: Fighter, spared: Collection[str], limit: float = math.inf) -> list[KeepOut]:
    """Each is an inch wider, except where a wall or a closed door is in between."""
    terrain, found = state.terrain(fighter.z), []
    for other in state.around(fighter.at, limit + fighter.radius + KEEP_AWAY):
        if not opposed(state, fighter, other):
            continue
        contact, rise = other.radius + fighter.radius, abs(other.z - fighter.z)
        if rise >= KEEP_AWAY:
            if any(low.top == other.z and low.covers(other.at) for low in terrain.level.hurdles):
                found.append(KeepOut(other.at, contact))
        elif other.status == "injured" or other.id in spared:
            found += [KeepOut(other.at, contact)] if rise <= FREE_STEP else []
        else:
            radius, apart = contact + math.sqrt(KEEP_AWAY**2 - rise**2), math.dist(other.at, fighter.at)
            if apart < radius and terrain.walls.clear(fighter.at, other.at):
                radius = max(apart, contact)  # one who starts inside the inch may leave it, but come no nearer
            found.append(KeepOut(other.at, radius, terrain.walls))
    return found


def run_to_an_inch(state: State, fighter: Fighter, path: Sequence[Point]) -> float | None:
    """How far along a path the 1" rule would first halt the fighter, if it would."""
    keep_outs, gone = keep_outs_for(state, fighter), 0.0
    for start, end in pairwise(path):
        bearing, length = bearing_to(start, end), math.dist(start, end)
        if met := [keep_out for keep_out in keep_outs if keep_out.bars(*start, *heading(bearing), length)]:
            runs = (run_to_edge(start, bearing, Disc(*keep_out.at, keep_out.radius)) for keep_out in met)
            return gone + min(length, *runs)
        gone += length
    return None


def _in_same_pocket(state: State, fighter: Fighter, point: Point) -> bool:
    tile = state.deck.tile_at(point)
    if not state.deck.only_by_joins:
        return bool(tile)
    return bool(tile and tile.id in state.pocket_of(state.tile_of(fighter.at).id))


def standing_at(fighter: Fighter, perch: Perch) -> Fighter:
    return changed(fighter, at=perch.at, z=perch.z)


def heights_of(fighter: Fighter, way: Route) -> tuple[float, ...]:
    return way.heights or (fighter.z,) * len(way.points)


def end_of(fighter: Fighter, way: Route) -> Perch:
    return Perch(way.points[-1], way.heights[-1] if way.heights else fighter.z)


def _is_plain(state: State, fighter: Fighter, z: float) -> bool:
    """Whether there is nothing that a route to this level could climb or leap."""
    if z != fighter.z or state.layout.having("floor") or is_mid_climb(state, fighter):
        return False
    return not state.terrain(z).level.has_drops


def may_leap(fighter: Fighter) -> bool:
    return fighter.standing and not fighter.held_by


def route(
    state: State,
    fighter: Fighter,
    to: Point,
    via: Sequence[Sequence[float]] = (),
    limit: float = NO_LIMIT,
    z: float | None = None,
    spared: Collection[str] = (),
) -> Route | None:
    """The cheapest legal way to a place, through any waypoints. With no `z`, `level_for` gives the level.

    It leaps or jumps down only if there is no other way within the limit. The `spared` have no inch round them.
    """
    z = level_for(state, fighter, (*to[:2], z))
    if not via and _is_plain(state, fighter, z):
        return _flat_route(state, fighter, (to[0], to[1]), limit, spared)
    for leaping in (False, True):
        whole = Route((fighter.at,), 0.0, 0.0, (fighter.z,))
        for x, y, *height in (*via, (*to[:2], z)):
            there = standing_at(fighter, end_of(fighter, whole)) if whole.cost else fighter
            trip = Trip(there, level_for(state, there, (x, y, *height)), limit - whole.cost, (x, y))
            if not (leg := _any_route(state, trip, spared, leaping)):
                break
            whole = whole.then(changed(leg, heights=heights_of(there, leg)))
        else:
            return _tidied(whole)
        if not may_leap(fighter):
            break
    return None


def best_route(
    state: State, fighter: Fighter, to: Point, z: float | None = None, limit: float = NO_LIMIT
) -> Route | None:
    """As `route`, but one that fits into a Move, or else two, is taken even if it leaps, climbs or braves a peril."""
    way = route(state, fighter, to, (), limit, z)
    if way and (_perils(state, fighter) or not _is_plain(state, fighter, end_of(fighter, way).z)):
        for moves in (fighter.stats.m, 2 * fighter.stats.m):
            if way.cost > moves and (shorter := route(state, fighter, to, (), moves, z)):
                return shorter
    return way


def _tidied(way: Route) -> Route:
    return way if len(set(way.heights)) > 1 else changed(way, heights=())


def _any_route(state: State, trip: Trip, spared: Collection[str], leaping: bool) -> Route | None:
    fighter, goal = trip.fighter, Perch(trip.goal or trip.fighter.at, trip.z)
    is_plain = _is_plain(state, fighter, goal.z)
    if goal.z == fighter.z and (is_plain or not leaping) and not is_mid_climb(state, fighter):
        way = _flat_route(state, fighter, goal.at, trip.limit, spared)
        if way or is_plain:
            return way
    hangs = not is_floor(state, *goal)
    if not _in_same_pocket(state, fighter, goal.at) or not _is_free(state, fighter, goal, spared):
        return None
    last = holds(state, fighter, goal) if hangs else []
    if not (last if hangs else fits(state, fighter.radius, goal)):
        return None
    return _search(state, trip, partial(leg_of, state, fighter, spared), spared, leaping, last)


def _search(
    state: State, trip: Trip, flat: Flat, spared: Collection[str], leaping: bool, more: Sequence[Passage] = ()
) -> Route | None:
    """The likely places to climb are tried first, and then every edge from end to end."""
    most = trip.limit + (gait_of(state, trip.fighter).gap_off if leaping else 0.0)
    if trip.detour(trip.fighter.at) + least_climb(state, trip.fighter.z, trip.z) > most + 1e-6:
        return None
    for thorough in (True,) if leaping else (False, True):
        ways = filter(None, arrivals_of(state, trip._replace(thorough=thorough), flat, spared, leaping, more))
        if way := next((way for perch, way in ways if perch == (trip.goal, trip.z)), None):
            return way
    return None


def arrivals_of(
    state: State, trip: Trip, flat: Flat, spared: Collection[str], leaping: bool, more: Sequence[Passage] = ()
) -> Iterator[tuple[Perch, Route] | None]:
    fighter, limit = trip.fighter, trip.limit
    if gap_off := gait_of(state, fighter).gap_off if leaping else 0.0:
        trip = trip._replace(limit=limit + gap_off, pause=trip.pause + gap_off)
    known = [*climbs(state, trip), *more]
    if is_mid_climb(state, fighter):
        known += holds(state, fighter, Perch(fighter.at, fighter.z))
    # A leap is made within one action. Only a charger spares anyone.
    longest = fighter.stats.m + gap_off + (LONGEST_CHARGE if spared else 0)

    def leaving(z: float) -> Iterator[Passage]:
        yield from (way for way in known if way.start.z == z and _is_free(state, fighter, way.end, spared))
        if leaping:
            enemies = keep_outs_for(state, replace(fighter, z=z), spared)
            for way in leaps(state, trip, z, longest):
                if math.dist(fighter.at, way.start.at) + way.cost > trip.limit:
                    continue
                line = *way.start.at, *heading(bearing_to(way.start.at, way.end.at)), way.cost
                if _is_free(state, fighter, way.end, spared) and not any(enemy.bars(*line) for enemy in enemies):
                    yield way

    found = arrivals(Network(state, trip, leaving), flat)
    if not gap_off:
        return found
    eased = (one and (one[0], shortened(state, fighter, one[1])) for one in found)
    return (one for one in eased if not one or one[1].cost <= limit + 1e-6)


def _is_free(state: State, fighter: Fighter, perch: Perch, spared: Collection[str]) -> bool:
    """Whether the enemy lets a base pass there."""
    near = [other for other in state.around(perch.at, fighter.radius + KEEP_AWAY) if opposed(state, fighter, other)]
    if any(f.z == perch.z and math.dist(f.at, perch.at) < f.radius + fighter.radius - TOUCH for f in near):
        return False
    return not near or all(enemy.id in spared for enemy in too_close(state, standing_at(fighter, perch), perch.at))


def leg_of(
    state: State, fighter: Fighter, spared: Collection[str], start: Perch, to: Point, limit: float
) -> Route | None:
    if start.at == to:
        return Route((to,), 0.0, 0.0)
    return _flat_route(state, standing_at(fighter, start), to, limit, spared) if is_floor(state, *start) else None


def _flat_route(state: State, fighter: Fighter, to: Point, limit: float, spared: Collection[str]) -> Route | None:
    """It goes round every drop, unless it is to end in a pit, and round every peril if the limit allows."""
    terrain = state.terrain(fighter.z)
    if not _in_same_pocket(state, fighter, to):
        return None
    if terrain.level.bears(to) and terrain.level.bears(fighter.at):
        ground = ground_of(state, fighter)
        if terrain.level.floors is not None and not {*ground.regions_near(fighter.at)} & {*ground.regions_near(to)}:
            return None
    elif fighter.held_by or any(shapely.contains_xy(pit.geometry, *to) for pit in terrain.level.pits):
        ground = terrain.unfenced(fighter.radius)
    else:
        return None
    keep_outs = keep_outs_for(state, fighter, spared, limit)
    perils = _perils(state, fighter)
    way = shortest(ground, fighter.at, Disc(*to), keep_outs + perils, limit) if perils else None
    return way or shortest(ground, fighter.at, Disc(*to), keep_outs, limit)


def heading_for(state: State, fighter: Fighter, to: tuple[float, float, float | None]) -> Perch:
    """Where a move of a rolled length is meant to end. It must be somewhere that the fighter may stop."""
    there = replace(fighter, z=level_for(state, fighter, to))
    need_space(state, there, to[:2])
    need_floor(state, fighter, to[:2], there.z)
    return Perch(to[:2], there.z)


def route_within(
    state: State,
    fighter: Fighter,
    to: Point,
    via: Sequence[Sequence[float]],
    allowance: float,
    z: float | None = None,
    may_hang: bool = False,
) -> Route:
    """With `may_hang`, it may end mid-climb, so long as the same allowance again would finish the climb."""
    there = changed(fighter, z=level_for(state, fighter, (*to[:2], z)))
    if not is_floor(state, to, there.z) and (ways := holds(state, fighter, Perch(to, there.z))):
        _need_a_hold(state, fighter, Perch(to, there.z), ways, allowance if may_hang else 0.0)
    else:
        need_room(state, there, to)
        need_floor(state, fighter, to, there.z)
    if (there.z != fighter.z or math.dist(to, fighter.at) > 1e-9) and (near := too_close(state, there, to)):
        raise IllegalStep(f'{fighter.name} may not stop within 1" of {near[0].name}, except by charging')
    # The wider search only words the refusal.
    way = route(state, fighter, to, via, allowance, there.z) or route(state, fighter, to, via, allowance + 12, there.z)
    if way is None:
        raise IllegalStep(f"{fighter.name} has no way there within {short_inches(allowance)}")
    if way.cost > allowance + 1e-6:
        raise IllegalStep(f"that takes {inches(way.cost, allowance)}, and {fighter.name} has {short_inches(allowance)}")
    return way


def cut_short(
    state: State, fighter: Fighter, to: Point, via: Sequence[Sequence[float]], allowance: float, z: float | None = None
) -> Route | None:
    """As far as a move that proves too long can go. None if it is not too long, or there is no way at any length."""
    if route(state, fighter, to, via, allowance, z):
        return None
    way = route(state, fighter, to, via, z=z) if via else best_route(state, fighter, to, z)
    return way and as_far_as(state, fighter, way, allowance)


def _need_a_hold(state: State, fighter: Fighter, perch: Perch, ways: Sequence[Passage], next_move: float) -> None:
    onward = [way for way in ways if way.start == perch and (way.end.z > perch.z) == (perch.z > fighter.z)]
    if not any(way.cost <= next_move + 1e-6 for way in onward) or is_mid_climb(state, fighter):
        raise IllegalStep(
            f"there is nothing to stand on there, {short_inches(perch.z)} up: "
            "only a Move may end mid-climb, and only if the next action can finish the climb"
        )
    if wall := state.terrain().walls.overlapped(Disc(*perch.at, fighter.radius)):
        raise IllegalStep(f"{fighter.name}'s base there overlaps {called(state, wall)}")


def route_to_contact(
    state: State,
    fighter: Fighter,
    target: Fighter,
    limit: float = NO_LIMIT,
    charging: bool = False,
    leaping: bool = False,
) -> Route | None:
    """A charger ignores every enemy's inch. Anyone else ignores the target's, and any that contact would enter.

    The end may be on a friend or an obstacle.
    """
    contact = target.radius + fighter.radius
    near = state.on_board if charging else state.around(target.at, contact + fighter.radius + KEEP_AWAY)
    spared = {other.id for other in near}
    if not _in_same_pocket(state, fighter, target.at):
        return None

    def flat(start: Perch, to: Point, limit: float) -> Route | None:
        if (to, start.z) != (target.at, target.z):
            return leg_of(state, fighter, spared, start, to, limit)
        there = standing_at(fighter, start)
        others = [keep_out for keep_out in keep_outs_for(state, there, spared) if keep_out.at != target.at]
        return shortest(ground_of(state, there), start.at, Disc(*to, contact), others, limit)

    is_plain = _is_plain(state, fighter, target.z)
    if fighter.z == target.z and (is_plain or not leaping):
        way = flat(Perch(fighter.at, fighter.z), target.at, limit)
        if way or is_plain:
            return way
    way = _search(state, Trip(fighter, target.z, limit, target.at, contact), flat, spared, leaping)
    return way and _tidied(way)


def as_far_as(state: State, fighter: Fighter, way: Route, allowance: float) -> Route:
    """The longest part of a route that the allowance pays for and that ends where a base may stop."""
    if way.heights or way.leaps:
        return _part_of_a_climb(state, fighter, way, allowance)
    for part in way.stops(ground_of(state, fighter).move_costs, allowance):
        if may_stop(state, fighter, part.points[-1]):
            return part
    return Route(way.points[:1], 0.0, 0.0)


def _part_of_a_climb(state: State, fighter: Fighter, way: Route, allowance: float) -> Route:
    """It ends on a floor, so places along it are tried from the far end back."""
    if way.cost <= allowance + 1e-6 and may_stop(state, standing_at(fighter, end_of(fighter, way)), way.points[-1]):
        return way
    stretches = [
        (z, [point for point, _ in group])
        for z, group in groupby(zip(way.points, heights_of(fighter, way), strict=True), key=lambda pair: pair[1])
    ]

    def part_to(z: float, points: list[Point], run: float) -> Route | None:
        spot = Perch(split(points, run)[0][-1], z)
        is_legal = is_floor(state, *spot) and may_stop(state, standing_at(fighter, spot), spot.at)
        part = route(state, fighter, spot.at, (), allowance, z) if is_legal else None
        return part if part and (way.leaps or not part.leaps) else None

    tries: list[tuple[float, list[Point], float]] = []
    left = allowance
    for z, points in stretches:
        most = min(length := length_of(points), left)
        runs = (*(quarter / 4 for quarter in range(math.ceil(most * 4))), most) if most >= 0 else ()
        tries += [(z, points, run) for run in runs]
        left -= length
    for z, points, run in reversed(tries):
        if part := part_to(z, points, run):
            spare = allowance - part.cost - 1e-4
            return (0 < spare < 1 / 4 and part_to(z, points, run + spare)) or part
    return Route(way.points[:1], 0.0, 0.0)
