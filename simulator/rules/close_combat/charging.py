"""The move of a Charge: its range, its route, and whether it arrives."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import compress, islice

from shapely.geometry.base import BaseGeometry

from simulator.dice.questions import D3, Dice, Why
from simulator.geometry.measure import EPSILON, TOUCH, Point, along, bearing_to, length_of, tidy
from simulator.geometry.paths.search import NO_LIMIT
from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, TALL
from simulator.model.state import State
from simulator.rules.core.checks import ReRoll, use_re_roll
from simulator.rules.core.hooks import Quality
from simulator.rules.core.levels import bears, floor_at, split
from simulator.rules.core.measuring import (
    THIN_OBSTACLE,
    in_contact,
    in_the_way,
    opposed,
)
from simulator.rules.core.table import Table
from simulator.rules.movement.moving import make_leap, need_leap, walk
from simulator.rules.movement.pushes import obstacles
from simulator.rules.movement.reaches import reaching
from simulator.rules.movement.routes import as_far_as, route, route_to_contact, run_to_an_inch

PLACES_TRIED = 6
FAR_SHORT = 6.0  # no leap is sought for a charge that must fall short by more
CHARGE_RANGE = Quality[float, [Fighter]]()  # before the D3
CHARGES_WITH_A_DIE = Quality[bool, [Fighter]]()
CHARGE_RE_ROLL = Quality[ReRoll | None, [Fighter]]()


def charge_range(fighter: Fighter, roll: int) -> float:
    return CHARGE_RANGE.ask(fighter.stats.m, fighter) + (roll if CHARGES_WITH_A_DIE.ask(True, fighter) else 0)


def need_enemy(state: State, fighter: Fighter, target: Fighter) -> None:
    if not opposed(state, fighter, target) or not target.on_board:
        raise IllegalStep(f"{target.name} is not an enemy on the board")


def everyone(state: State) -> frozenset[str]:
    """A charger may pass inside the inch of any enemy."""
    return frozenset(state.fighters)


def charge_route(state: State, fighter: Fighter, target: Fighter, leap: bool = False) -> Route:
    """The shortest. Unless told to `leap`, it does not do so where any roll would be enough on foot."""
    need_enemy(state, fighter, target)
    way = _to_contact(state, fighter, target, NO_LIMIT, leaping=False)
    way = _from_a_step(state, fighter, target, way.cost if way else NO_LIMIT) or way
    has_edges = fighter.z != target.z or state.terrain(fighter.z).level.has_drops
    if has_edges and (leap or not way or way.cost > charge_range(fighter, 1) + TOUCH):
        limit = min(way.cost - TOUCH if way else math.inf, charge_range(fighter, 3) + FAR_SHORT)
        way = _to_contact(state, fighter, target, limit, leaping=True) or way
    if way is None:
        raise IllegalStep(f"{fighter.name} has no way to reach {target.name}")
    return way


def _from_a_step(state: State, fighter: Fighter, target: Fighter, limit: float) -> Route | None:
    """To one who stands a free step up or down, without leaving the charger's own floor."""
    if not 0 < abs(fighter.z - target.z) <= FREE_STEP + EPSILON:
        return None
    way = route_to_contact(state, fighter, replace(target, z=fighter.z), limit, charging=True)
    if not way or way.heights or floor_at(state, way.points[-1], max(fighter.z, target.z)) != fighter.z:
        return None
    return None if in_the_way(state, fighter, way.points[-1]) else way


def _to_contact(state: State, fighter: Fighter, target: Fighter, limit: float, leaping: bool) -> Route | None:
    way = route_to_contact(state, fighter, target, limit, charging=True, leaping=leaping)
    # Stopping across an obstacle saves its width and its height at most, so a longer charge fails wherever it ends.
    may_reach = way and way.cost <= charge_range(fighter, 3) + THIN_OBSTACLE + TALL + TOUCH
    if way and may_reach and in_the_way(state, replace(fighter, z=target.z), way.points[-1]):
        return _to_a_free_place(state, fighter, target, limit, leaping)
    return way


def _to_a_free_place(state: State, fighter: Fighter, target: Fighter, limit: float, leaping: bool) -> Route | None:
    """If the shortest way ends on a friend or an obstacle: the best place round the target, or across a thin one."""
    best = None
    for at in islice(_places_in_contact(state, replace(fighter, z=target.z), target), PLACES_TRIED):
        if math.dist(at, fighter.at) < limit:
            way = route(state, fighter, at, (), limit, target.z, everyone(state))
            if way and (leaping or not way.leaps):
                best, limit = way, way.cost - 1e-6
    return best


def _beside_bases(state: State, fighter: Fighter, target: Fighter) -> Iterator[Point]:
    """Where the base touches both the target's and another."""
    contact = target.radius + fighter.radius
    for other in state.around(target.at, contact + fighter.radius):
        apart, touching = math.dist(target.at, other.at), other.radius + fighter.radius
        if other.id not in (fighter.id, target.id) and other.z == target.z:
            cosine = (contact**2 + apart**2 - touching**2) / (2 * contact * apart)
            turn = math.degrees(math.acos(min(max(cosine, -1.0), 1.0)))
            yield from (along(target.at, bearing_to(target.at, other.at) + way, contact) for way in (turn, -turn))


def _places_in_contact(state: State, fighter: Fighter, target: Fighter) -> Iterator[Point]:
    """Nearest the fighter first."""
    spots = list(_beside_bases(state, fighter, target))
    solids = obstacles(state, fighter, math.dist(fighter.at, target.at) + 2 * THIN_OBSTACLE + target.radius)
    solids = solids.near(target.at, target.radius + 2 * fighter.radius + THIN_OBSTACLE + TOUCH)
    for turn in range(0, 360, 10):
        bearing = bearing_to(target.at, fighter.at) + turn
        touching = along(target.at, bearing, target.radius + fighter.radius)
        beyond = along(touching, bearing, THIN_OBSTACLE + TOUCH)
        run, obstacle = solids.first(beyond, bearing + 180, THIN_OBSTACLE, fighter.radius)
        spots += [touching, tidy(along(beyond, bearing + 180, run))] if obstacle else [touching]
    roomy = solids.gaps(spots).min(axis=1, initial=math.inf) >= fighter.radius - TOUCH
    for at in sorted(compress(spots, roomy), key=lambda at: math.dist(at, fighter.at)):
        is_free = bears(state, at, fighter.z) and not in_the_way(state, fighter, at)
        if is_free and in_contact(state, replace(fighter, at=at), target):
            yield at


def landing_by(state: State, fighter: Fighter, target: Fighter) -> Point:
    """For a Zero-G Leap, in place of the whole move."""
    landing = along(target.at, bearing_to(target.at, fighter.at), target.radius + fighter.radius)
    need_leap(state, fighter, landing, charging=True, z=target.z)
    if not in_contact(state, replace(fighter, at=landing, z=target.z), target):
        raise IllegalStep(f"{fighter.name} has no way to reach {target.name}")
    return landing


def need_a_way(table: Table, fighter: Fighter, target: Fighter, leap: bool) -> None:
    if leap and table.state.rules.low_gravity:
        landing_by(table.state, fighter, target)
    else:
        table.recall(charge_route, fighter, target, leap)


def _run_into_contact(table: Table, fighter: Fighter, target: Fighter, leap: bool) -> bool:
    way = table.recall(charge_route, fighter, target, leap)
    if leap and not way.leaps:
        raise IllegalStep("a leap upwards, or across the floor, needs low gravity")
    if charge_reaches(table.state, fighter, way, roll := roll_to_charge(table, fighter)):
        return walk(table, fighter, way, "charges", bearing_to(way.points[-1], target.at))
    walk(table, fighter, table.recall(falling_short, fighter, target, way, charge_range(fighter, roll)), "charges")
    table.say(f"The charge falls short of {target.name}")
    return False


def falling_short(state: State, fighter: Fighter, target: Fighter, way: Route, allowance: float) -> Route:
    """One who will not make contact keeps out of every enemy's inch: by going round it, or else by halting."""
    if not (way.heights or way.leaps):
        way = route_to_contact(state, fighter, target, way.cost + allowance) or way
    if not (way.heights or way.leaps) and (run := run_to_an_inch(state, fighter, way.points)) is not None:
        path = split(way.points, run)[0]
        way = Route(path, length_of(path), way.cost)
    return as_far_as(state, fighter, way, allowance)


def charge_into_contact(table: Table, fighter: Fighter, target: Fighter, leap: bool) -> bool:
    """Makes the move, and says whether it arrived."""
    if leap and table.state.rules.low_gravity:
        return make_leap(table, fighter, landing_by(table.state, fighter, target), target.z)
    return _run_into_contact(table, fighter, target, leap)


def charge_reaching(state: State, fighter: Fighter, roll: int, z: float | None = None) -> Work[BaseGeometry]:
    """Where a Charge with this roll could take the fighter's centre on a level, if it ended in contact."""
    return reaching(state, fighter, charge_range(fighter, roll), z, everyone(state))


def roll_for_charge(dice: Dice, fighter: Fighter, use: Callable[[ReRoll], None] = lambda re_roll: None) -> int:
    """`use` is told of a re-roll that is taken."""
    if not CHARGES_WITH_A_DIE.ask(True, fighter):
        return 0
    why = Why(fighter, "rolls for the inches added to the charge")
    roll = int(dice.face("distance", D3, why))
    if roll < 3 and (re_roll := CHARGE_RE_ROLL.ask(None, fighter)):
        again = Why(fighter, f"The charge's D3 shows {roll}. Does {fighter.name} roll it again?")
        if dice.agrees("charge-again", again, by_default=roll == 1):
            use(re_roll)
            return int(dice.face("distance", D3, why))
    return roll


def roll_to_charge(table: Table, fighter: Fighter) -> int:
    return roll_for_charge(table.dice, fighter, partial(use_re_roll, table, fighter))


def charge_reaches(state: State, fighter: Fighter, way: Route, roll: int) -> bool:
    end, fighter = way.points[-1], replace(fighter, z=way.heights[-1]) if way.heights else fighter
    return way.cost <= charge_range(fighter, roll) + TOUCH and not in_the_way(state, fighter, end)
