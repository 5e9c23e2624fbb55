"""Moving by choice: Movement, Take Cover, Crawl, Stand Up, turning, and leaps, Zero-G Leaps included."""

import math
from dataclasses import replace
from typing import NamedTuple

from simulator.dice.questions import BEARING, D3, Why
from simulator.geometry.measure import TOUCH, Floats, Point, bearing_to, length_of, within
from simulator.geometry.paths.shortest import Route
from simulator.model.errors import IllegalStep
from simulator.model.fields import Bearing, Place, Spot
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, Feature
from simulator.model.records import changed
from simulator.model.state import State
from simulator.model.words import inches, listed, short_inches
from simulator.rules.core import checks
from simulator.rules.core.actions import ALLOWANCE, activation_of, allowance_of, may_turn, setting_up
from simulator.rules.core.facts import Achieved
from simulator.rules.core.hooks import Quality
from simulator.rules.core.levels import bears, first_drop, floor_at, is_floor, level_for, need_floor, split
from simulator.rules.core.measuring import called, nearest_room, need_room, need_space
from simulator.rules.core.moments import MOVED, Movement
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import pin
from simulator.rules.movement.climbing import note_climb
from simulator.rules.movement.falling import fall
from simulator.rules.movement.gait import gait_of, name_what_helps
from simulator.rules.movement.passages import Perch
from simulator.rules.movement.pushes import Slide, crashes, obstacles, printed, push, slide, slides
from simulator.rules.movement.routes import as_far_as, cut_short, end_of, heights_of, route, route_within
from simulator.rules.movement.travel import crossings, enter, entered_at, pass_along

ONCE_MOVED = Quality[Fighter, [Fighter]]()  # without whatever lasts for one Move, for planning the next
STEP_OFF = 2.0  # Stable Descent: in low gravity, a leap down that lands this near the edge needs no test


def whole_move(fighter: Fighter) -> float:
    return fighter.stats.m


def half_move(fighter: Fighter) -> float:
    return fighter.stats.m / 2


def parts_of(fighter: Fighter, way: Route, do: str) -> list[Movement]:
    """A route as one move for each level and each leap. A leap has the height of its landing."""
    heights, parts, path = heights_of(fighter, way), [], [way.points[0]]
    for leg, point in enumerate(way.points[1:]):
        if leg in way.leaps or heights[leg] != heights[leg + 1]:
            parts.append(Movement(tuple(path), "walk", do, heights[leg]))
            if leg in way.leaps:
                parts.append(Movement((path[-1], point), "leap", do, heights[leg + 1]))
            path = []
        path.append(point)
    return [*parts, Movement(tuple(path), "walk", do, heights[-1])]


class Halt(NamedTuple):
    """Where a walk trips a feature, comes to a leap, or with neither, runs out of floor."""

    distance: float
    z: float
    feature: Feature | None = None
    leap: Movement | None = None


def walk(
    table: Table, fighter: Fighter, way: Route, verb: str, facing: float | None = None, blindly: bool = False
) -> bool:
    """Go along a route, for as long as the terrain allows. One who runs `blindly` minds no edge.

    Returns whether the fighter got to its end.
    """
    fighter = table[fighter]
    parts = parts_of(fighter, way, table.doing)
    gone, onward, left = 0.0, verb, way
    for distance, z, feature, leap in _halts(table, fighter, parts, blindly):
        path, rest = split(left.points, distance - gone)
        length = length_of(path)
        gone += length
        if length > TOUCH or not leap:
            _stride(table, fighter, Route(path, length, length), onward, None, z)
        if leap:
            table.change(fighter, at=leap.path[0], z=z)
            goes_on = _take_off(table, table[fighter], leap.path[-1], leap.z)
            gone, rest = gone + length_of(leap.path), split(rest, length_of(leap.path))[1]
            if not goes_on:
                drift(table, fighter)
        elif feature:
            enter(table, fighter, feature)
            goes_on = True
        else:
            fall(table, fighter)
            goes_on = False
        if not goes_on or table[fighter].status != fighter.status:
            if (now := table[fighter]).on_board and not now.held_by and not (leap and now.prone):
                table.change(fighter, at=nearest_room(table.state, now, polite=True) or now.at)
            walked = split(way.points, distance)[0]
            MOVED.fire(table, fighter, Movement(walked, "walk", table.doing, z))
            return False
        length = length_of(rest)
        onward, left = "goes on", Route(rest, length, length)
    if left is way or left.length or facing is not None or table[fighter].z != parts[-1].z:
        _stride(table, fighter, left, onward, facing, parts[-1].z)
    if way.length:
        MOVED.fire(table, fighter, parts[0]._replace(onward=tuple(parts[1:])))
    return True


def walk_straight(table: Table, fighter: Fighter, bearing: float, distance: float, allowance: float, verb: str) -> None:
    """Up to a distance, or to the last place short of the first thing in the way where the fighter may stop."""
    line = slide(table.state, fighter, bearing, distance)
    walk(table, fighter, as_far_as(table.state, fighter, Route(line.path, line.length, line.length), allowance), verb)


def _halts(table: Table, fighter: Fighter, parts: list[Movement], blindly: bool) -> list[Halt]:
    found: list[Halt] = []
    gone, last, z, came_from = 0.0, fighter.at, fighter.z, fighter.z
    for part in parts:
        there, gone = changed(fighter, z=part.z), gone + math.dist(last, part.path[0])
        tripped, length = crossings(table.state, there, part), length_of(part.path)
        if part.how == "leap":
            found += [Halt(gone, z, leap=part), *(Halt(gone + length, part.z, feature) for _, feature in tripped)]
        else:
            if part.z != came_from:
                arrived = entered_at(table.state, replace(there, at=part.path[0]), came_from)
                found += [Halt(gone, part.z, feature) for feature in arrived]
            came_from = part.z
            found += [Halt(gone + run, part.z, feature) for run, feature in tripped]
            # A route may cut a pit's corner; only a blind run or a walk right in ends in a fall.
            drop = first_drop(table.state, there, part.path)
            if drop and (blindly or not bears(table.state, part.path[-1], part.z)):
                end = gone + (sum(drop) / 2 if bears(table.state, part.path[-1], part.z) else drop[1])
                end = min(end, gone + drop[0] + fighter.radius) if blindly else end
                return [*(halt for halt in found if halt.distance < end), Halt(end, part.z)]
        gone, last, z = gone + length, part.path[-1], part.z
    return found


def _stride(table: Table, fighter: Fighter, way: Route, verb: str, facing: float | None, z: float) -> None:
    end, rise = way.points[-1], z - table[fighter].z
    if facing is None:
        behind = next((point for point in reversed(way.points) if math.dist(point, end) > 1e-6), None)
        facing = bearing_to(behind, end) if behind else fighter.facing
    table.change(fighter, at=end, z=z, facing=facing % 360)
    length = short_inches(way.length)
    toll = f", which costs {short_inches(way.cost)}" if way.cost > way.length + 0.005 else ""
    text = f"{fighter.name} {verb} {length} to {whereabouts(table.state, end)}{higher(rise)}{toll}"
    table.say(
        text if way.length else f"{fighter.name} gets nowhere",
        "move",
        fighter=fighter.id,
        path=way.points,
        label=length,
    )


def higher(rise: float) -> str:
    return f", {short_inches(abs(rise))} {'up' if rise > 0 else 'down'}" if rise else ""


def go_to(
    table: Table,
    fighter: Fighter,
    to: Spot,
    via: list[Place] | None,
    allowance: float,
    verb: str,
    may_hang: bool = False,
    partway: bool = False,
) -> None:
    """Walk to a place. The allowance must pay for it, unless going `partway` will do."""
    stops = tuple(stop if stop[2] else stop[:2] for stop in via or ())
    way = table.recall(cut_short, fighter, to[:2], stops, allowance, to[2]) if partway else None
    if way:
        table.say(f"That is too far for {fighter.name}, who goes as far as they can")
    else:
        way = table.recall(route_within, fighter, to[:2], stops, allowance, to[2], may_hang)

    def cost_for(mover: Fighter) -> float | None:
        found = table.recall(route, mover, to[:2], stops, allowance, to[2])
        return round(found.cost, 2) if found else None

    name_what_helps(table, fighter, cost_for)
    arrived = walk(table, fighter, way, verb)
    hangs = arrived and bool(way.heights) and not is_floor(table.state, *end_of(fighter, way))
    note_climb(table, fighter, Perch(fighter.at, fighter.z) if hangs else None)
    if hangs:
        table.say(f"{fighter.name} is mid-climb, and must finish it with the next action")


@action("move", "Move", "simple", aim="place", allowance=whole_move)
def move(
    table: Table,
    fighter: Fighter,
    to: Spot,
    via: list[Place] | None = None,
    facing: Bearing | None = None,
    partway: bool = False,
) -> None:
    activation = activation_of(table.state, fighter)
    has_another = not table.state.battle or bool(activation and activation.actions)
    allowance, sources = ALLOWANCE.traced(table.state, whole_move(fighter), fighter, move)
    if sources:
        table.say(f"With {listed(sources)}, {fighter.name} may go {short_inches(allowance)}")
    go_to(table, fighter, to, via, allowance, "moves", may_hang=has_another, partway=partway)
    if facing is not None:
        table.change(fighter, facing=facing % 360)


def after_a_move(state: State, fighter: Fighter) -> State:
    """All that a Move changes for the next one, but for where they stand."""
    if activation := activation_of(state, fighter):
        state = replace(state, activation=replace(activation, taken=(*activation.taken, move.do)))
    spent = ONCE_MOVED.ask(fighter, fighter)
    return state if spent is fighter else replace(state, fighters=state.fighters | {fighter.id: spent})


def next_two_moves(state: State, fighter: Fighter) -> tuple[float, float]:
    """How far their next Move can go, and the one after it."""
    after = after_a_move(state, fighter)
    return allowance_of(state, fighter, move), allowance_of(after, after.fighters[fighter.id], move)


@action("take-cover", "Take Cover", "basic", aim="place", allowance=half_move)
def take_cover(
    table: Table, fighter: Fighter, to: Spot | None = None, via: list[Place] | None = None, partway: bool = False
) -> None:
    if to:
        go_to(table, fighter, to, via, half_move(fighter), "dives", partway=partway)
    else:
        table.say(f"{fighter.name} takes cover")
    pin(table, fighter)


@action("crawl", "Crawl", "double", when=("pinned", "injured"), aim="place", allowance=half_move)
def crawl(table: Table, fighter: Fighter, to: Spot, via: list[Place] | None = None, partway: bool = False) -> None:
    go_to(table, fighter, to, via, half_move(fighter), "crawls", partway=partway)


@action("stand-up", "Stand Up", "basic", when=("pinned",))
def stand_up(table: Table, fighter: Fighter, facing: Bearing | None = None) -> None:
    table.change(fighter, status="active", facing=fighter.facing_after(facing))
    table.say(f"{fighter.name} stands up")


@action("turn", when=("active", "engaged"))
def turn(table: Table, fighter: Fighter, facing: Bearing) -> None:
    state = table.state
    if not setting_up(state) and not (activation_of(state, fighter) and may_turn(state, fighter)):
        raise IllegalStep(f"{fighter.name} may turn only on activating and after moving")
    table.change(fighter, facing=facing % 360)
    table.say(f"{fighter.name} turns to {facing % 360:.0f}°")


class LeapPlan(NamedTuple):
    z: float
    length: float
    gap: tuple[float, float] | None  # how far along it the floor first ends and begins again
    bonus: int | None  # to its Initiative test; None if it needs none


def plan_leap(state: State, fighter: Fighter, to: Point, z: float | None = None) -> LeapPlan:
    z, across = level_for(state, fighter, (*to, z)), math.dist(fighter.at, to)
    drop, gap = fighter.z - z, first_drop(state, fighter, (fighter.at, to))
    gait, width = gait_of(state, fighter), gap[1] - gap[0] if gap else 0.0
    bonus: int | None = -max(math.ceil(gait.dropping(drop) / 2 - 1e-6) - 1, 0)
    if state.rules.low_gravity:
        bonus = None if drop > 0 and gap and across - gap[0] <= STEP_OFF else 0
    is_a_stride = gap and width <= gait.gap_off + TOUCH and abs(drop) <= FREE_STEP
    if is_a_stride or (gait.floats and drop > FREE_STEP) or (gait.lift and abs(drop) <= gait.lift):
        bonus = None
    return LeapPlan(z, math.hypot(across - min(width, gait.gap_off), min(drop, 0.0)), gap, bonus)


def need_leap(state: State, fighter: Fighter, to: Point, charging: bool = False, z: float | None = None) -> None:
    """A leap is straight, and clears only low obstacles, pits and fighters."""
    plan = plan_leap(state, fighter, to, z)
    distance, there = plan.length, replace(fighter, z=plan.z)
    if not state.rules.low_gravity and plan.z > fighter.z + FREE_STEP:
        raise IllegalStep("a leap upwards needs low gravity")
    if not state.rules.low_gravity and not plan.gap:
        raise IllegalStep("a leap across the floor needs low gravity")
    if not within(distance, fighter.stats.m):
        raise IllegalStep(f'that is {inches(distance, fighter.stats.m)}, and {fighter.name} leaps {fighter.stats.m:g}"')
    blockers, across = state.terrain(max(fighter.z, plan.z)).blockers, math.dist(fighter.at, to)
    run, met = blockers.first(fighter.at, bearing_to(fighter.at, to), across, fighter.radius - 0.01)
    if met and run < across - 1e-6:
        raise IllegalStep(f"{called(state, met)} is in the way")
    low, high = sorted((fighter, replace(there, at=to)), key=lambda end: end.z)
    if floor_at(state, low.at, high.z) > low.z:
        raise IllegalStep("a floor is in the way")
    (need_room if charging else need_space)(state, there, to)
    need_floor(state, fighter, to, plan.z)


def drifts(state: State, fighter: Fighter, to: Point, bearings: Floats, roll: int) -> list[Slide]:
    """Where a failed leap ends, on each bearing."""
    state = state.with_fighter(fighter, at=to)
    landed, distance = state.fighters[fighter.id], printed(state, roll)
    return slides(obstacles(state, landed, distance), landed.disc, bearings, distance)


def roll_to_land(table: Table, fighter: Fighter, plan: LeapPlan) -> bool:
    return plan.bonus is None or checks.initiative(table, fighter, "to land the leap", plan.bonus)


def _take_off(table: Table, fighter: Fighter, to: Point, z: float | None) -> bool:
    """The test, and the flight or the fall. In low gravity a failure has yet to drift."""
    plan, floats = plan_leap(table.state, fighter, to, z), table.state.rules.low_gravity
    name_what_helps(table, fighter, lambda leaper: plan_leap(table.state, leaper, to, z))
    if passed := roll_to_land(table, fighter, plan):
        table.note(Achieved(fighter.id, "leap"))
    falls_short = not (passed or floats)
    if falls_short and plan.gap:  # straight down, as soon as the base is clear of the edge
        to = split((fighter.at, to), min(plan.gap[0] + fighter.radius, plan.gap[1]))[0][-1]
    length, z = short_inches(math.dist(fighter.at, to)), fighter.z if falls_short else plan.z
    table.change(fighter, at=to, z=z, facing=bearing_to(fighter.at, to) if to != fighter.at else fighter.facing)
    result = "lands well" if passed else "misses the landing"
    text = f"{fighter.name} leaps {length} to {whereabouts(table.state, to)}{higher(z - fighter.z)}, and {result}"
    if falls_short:
        text = f"{fighter.name} slips at the edge, and misses the landing"
    table.say(text, "move", fighter=fighter.id, path=(fighter.at, to), label=f"Leap {length}")
    if falls_short or (passed and not bears(table.state, to, z)):
        fall(table, fighter)
    return passed


def drift(table: Table, fighter: Fighter) -> None:
    """After a failed leap, from where it should have landed."""
    if not table.state.rules.low_gravity or not table[fighter].on_board:
        return
    bearing = table.dice.face("bearing", BEARING, Why(fighter, "rolls for the way that they drift"))
    distance = printed(table.state, table.dice.face("distance", D3, Why(fighter, "rolls for how far they drift")))
    before = table.state.with_fighter(fighter)  # a missed landing starts no fight
    if crashes(push(table, fighter, bearing, distance, "Drift", "drifts", "drift", before, "Printed distances")):
        pin(table, fighter)


def make_leap(table: Table, fighter: Fighter, to: Point, z: float | None = None) -> bool:
    """A leap that is the whole action. Returns whether the fighter landed where they meant to."""
    passed = _take_off(table, fighter, to, z)
    pass_along(table, table[fighter], (fighter.at, table[fighter].at), leaping=True)
    if not passed:
        drift(table, fighter)
    return passed


@action("leap", "Leap", "simple", aim="leap")
def leap(table: Table, fighter: Fighter, to: Spot) -> None:
    need_leap(table.state, fighter, to[:2], z=to[2])
    make_leap(table, fighter, to[:2], to[2])
