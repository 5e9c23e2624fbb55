"""Plans that get a fighter somewhere: on foot, by a leap, and through doors and vents."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import shapely

from simulator.analysis.opponent.errands import Errand, is_beside
from simulator.analysis.opponent.outlook import LYING_LOW, Outlook
from simulator.analysis.opponent.plans import WORTH_DOING, Idea, Ideas, Plan, Step
from simulator.analysis.opponent.reach import STRAIGHT, walk
from simulator.analysis.opponent.spots import Spots, kept
from simulator.analysis.opponent.views import RANGES
from simulator.analysis.opponent.worth import Arms, chance_on, usual
from simulator.geometry.measure import Floats, gap
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import capital
from simulator.odds.trial import outcomes_on
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.goals import lead_of
from simulator.rules.core.actions import cost_of
from simulator.rules.core.measuring import engaged_with, near_door
from simulator.rules.core.names import door_title
from simulator.rules.core.table import Table
from simulator.rules.morale.nerve import roll_to_run
from simulator.rules.movement.moving import plan_leap, roll_to_land
from simulator.rules.movement.reaches import halfway
from simulator.rules.movement.routes import as_far_as, route, route_to_contact
from simulator.rules.station.decompression import rush_on_opening
from simulator.rules.station.doors import HAS_THE_CODES, REACH, roll_at_terminal, roll_to_force

LOCK_PICKS = {"access-terminal": roll_at_terminal, "force-door": roll_to_force}
APART = 1.5  # inches between the places that are tried for one sort of plan
SPARE = 0.1  # inches kept back, where a way is not exact
DRIFTING, FALLING = 0.15, 0.5  # what a failed leap costs
BEHIND_A_DOOR = 18.0  # inches within which an enemy is worth a thought
BY_THE_HULL = 1.0  # against a step of cover, for one who flees
LIKELY = 0.5  # at a glance, nothing is feared behind a lock that gives less often
THROWN = 0.04  # for each fighter in a rush of air
SUCCESS = 0.6  # the share of a goal's worth that one try at it promises
A_SHOT_AT_IT = 0.08  # the same, of a shot that has yet to be lined up
BRAVED = 0.2  # how much worse a place may be, if it brings a load nearer home
DEMOLITION = 3.0  # damage to what the scenario wants destroyed weighs this much more, since nothing else wins


def by_place(outlook: Outlook, worths: Floats, plan: Callable[[int, float], Ideas], tried: int = 1) -> Ideas:
    """The plan for the best place, and then for the best that is not next to it."""
    worths = worths.round(6)
    place = int(worths.argmax())
    if (worth := float(worths[place])) > WORTH_DOING:
        yield Idea(worth, partial(plan, place, worth))
        if tried < outlook.places_tried:
            yield Idea(worth - 1e-5, lambda: by_place(outlook, _away_from(outlook, worths, place), plan, tried + 1))


def _away_from(outlook: Outlook, worths: Floats, place: int) -> Floats:
    return np.where(np.abs(outlook.reach.xy - outlook.reach.xy[place]) < APART, -math.inf, worths)


def within(outlook: Outlook, inches: float) -> Floats:
    """The gain of each other place that is so near, and where a fighter may stop."""
    return np.where(outlook.reach.stops <= inches, outlook.gains, -math.inf)


def step_to(outlook: Outlook, place: int, do: str = "move") -> Step:
    return {"do": do, "to": list(outlook.spots.point(outlook.places[place]))}


def purpose(outlook: Outlook, place: int) -> str:
    """Why the fighter would go there, such as "get out of danger"."""
    progress = outlook.progress[place] - outlook.progress[0]
    if outlook.errand and progress >= outlook.comfort[place] - outlook.comfort[0]:
        return outlook.errand.words
    if outlook.risks[place] < outlook.risks[0] - WORTH_DOING:
        return "get out of danger"
    return (
        "get out of the enemy's fire"
        if outlook.standing_fear[place] < outlook.standing_fear[0]
        else "find a better place"
    )


def moves(outlook: Outlook, near: Floats) -> Ideas:
    """`near` has the gains of one Move."""
    both = outlook.actions > 1
    far = np.maximum(within(outlook, 2 * outlook.move) - WORTH_DOING, near) if both else near
    if not outlook.is_carrying:  # or they would make for the way out, and leave the load behind
        yield from by_place(outlook, far, partial(_go, outlook))
    if both and outlook.in_view and ("shoot" not in outlook.taken or outlook.arms.shoots_twice):
        yield Idea(_with_a_shot(near, outlook.best_shots).max(), partial(_for_a_shot, outlook, near))
    if outlook.reach.has_leaps:
        yield from by_place(outlook, np.where(outlook.reach.leaps, outlook.gains, -math.inf), partial(_leap, outlook))
    if outlook.is_lost:
        yield Idea(outlook.haste * outlook.move, partial(by_the_true_route, outlook))
    elif (errand := outlook.errand) and errand.way.gates and errand.left(outlook.places[:1])[0]:
        yield from _through(outlook, errand, near, far)
    yield from _for_the_goal(outlook, near)


def _go(outlook: Outlook, place: int, worth: float) -> Ideas:
    reach, move, why = outlook.reach, outlook.move, f"Move to {purpose(outlook, place)}"
    if reach.costs[place] <= move:
        is_quiet = outlook.standing_fear[place] <= LYING_LOW and not outlook.best_shots[place]
        yield Plan(worth, (step_to(outlook, place),), why, place, ends_quietly=bool(is_quiet))
        return
    onward = np.minimum(_inches_from(outlook, place), 3 * move)
    costs = reach.costs + 20 * outlook.risks + np.where(onward > move, 3 + 3 * onward - 2 * move, onward)
    if not (stop := int(np.where(reach.stops <= move, costs, math.inf).round(6).argmin())):
        return
    if onward[stop] > move:  # no spot lies half-way, so the second Move does as well as it can
        gains = np.where(_inches_from(outlook, stop) <= move, within(outlook, 2 * move), -math.inf)
        end = int(gains.round(6).argmax())
        place = end or stop
    steps = tuple(step_to(outlook, to) for to in dict.fromkeys((stop, place)))
    yield Plan(worth, steps, why.replace("Move", "Move twice"), place)


def _inches_from(outlook: Outlook, place: int) -> Floats:
    """To each place, with nobody in the way. Over open floor the crow's way will do, at a glance."""
    reach = outlook.reach
    apart: Floats = np.abs(reach.xy - reach.xy[place])
    if not outlook.thorough and reach.costs[place] < STRAIGHT * apart[0]:
        return apart
    there = walk(outlook.spots, outlook.state, int(outlook.places[place]), outlook.move)
    inches = np.full(len(outlook.spots), math.inf)
    inches[there.places] = there.costs
    return inches.take(outlook.places)


def _with_a_shot(gains: Floats, shots: Floats) -> Floats:
    return np.where(shots > 0, gains + shots, -math.inf)


def _for_a_shot(outlook: Outlook, near: Floats) -> Ideas:
    return by_place(outlook, _with_a_shot(near, outlook.clear_shots.max(axis=0)), partial(_go_and_shoot, outlook))


def _go_and_shoot(outlook: Outlook, place: int, worth: float) -> Ideas:
    shots = outlook.clear_shots[:, place]
    why = f"Move to get a shot at {outlook.in_view[int(shots.round(6).argmax())].name}"
    yield Plan(worth, (step_to(outlook, place),), why, place, float(shots.max()), shoots_next=True)


def _leap(outlook: Outlook, place: int, gain: float) -> Ideas:
    state, me, step = outlook.state, outlook.me, step_to(outlook, place, "leap")
    leap = plan_leap(state, me, outlook.spots.point(outlook.places[place]))
    lands = chance_on(state, lambda table: roll_to_land(table, me, leap))
    if outlook.actions > 1 and (errand := outlook.errand):  # the other action goes on from there
        gain += errand.haste * min(outlook.move, errand.left(outlook.places)[place])
    failing = gain - DRIFTING if state.rules.low_gravity and not leap.gap else -FALLING
    why = f"Leap, which lands {lands:.0%} of the time, to {purpose(outlook, place)}"
    yield Plan(lands * gain + (1 - lands) * failing, (step,), why, place)


@kept
def _door_gaps(spots: Spots, door: str) -> Floats:
    gaps: Floats = shapely.distance(shapely.LineString(spots.level.deck.door_spans[door]), spots.points) - spots.radius
    return gaps


def _through(outlook: Outlook, errand: Errand, near: Floats, far: Floats) -> Ideas:
    """An action at a door or a vent is worth as much as a Move."""
    state, me, gate = outlook.state, outlook.me, errand.way.gates[0]
    stride = errand.haste * outlook.move
    if gate.crawl and gate.crawl.offers:
        for _, keys in gate.crawl.offers(state, me) if outlook.actions > 1 else ():
            if gate.id in keys.values():
                why = f"Crawl through {state.feature(gate.id).title} to {errand.words}"
                yield Plan(3 * stride + WORTH_DOING + outlook.risks[0], ({"do": gate.crawl.do, **keys},), why)
        if outlook.places[0] not in gate.mouths:
            # Whatever lurks at the mouth must be faced, if this is the way.
            worths = np.where(np.isin(outlook.places, gate.mouths), far + stride + outlook.risks, -math.inf)
            yield from by_place(outlook, worths, partial(_go, outlook))
    elif gate.id in state.shut:
        gaps = _door_gaps(outlook.spots, gate.id)[outlook.places]
        if gaps.min() > REACH + 0.7:
            return
        why, strides = f"open {door_title(state, gate.id)} to {errand.words}", 2 if outlook.duty else 1
        if gaps[0] <= REACH + 0.7 and near_door(state, me, gate.id, REACH):
            worth = max(outlook.actions, strides) * stride + 2 * WORTH_DOING
            yield Idea(worth, partial(_open, outlook, gate.id, worth, capital(why)))
        if outlook.actions > 1:
            worths = np.where(gaps <= REACH, near + strides * stride, -math.inf)
            yield from by_place(outlook, worths, partial(_go_for, outlook, f"Move, and {why}"))


@lru_cache(maxsize=1024)
def _usual_chance(arms: Arms, do: str) -> float:
    """At an ordinary lock, with no help."""
    return arms.chance_of(partial(LOCK_PICKS[do], door=""))


def _ways_to_open(outlook: Outlook, door: str) -> dict[str, float]:
    """Each action that is left, with its chance."""
    state, me, left = outlook.state, outlook.me, [do for do in LOCK_PICKS if do not in outlook.taken]
    if state.doors[door] == "closed" or HAS_THE_CODES.ask(state, False, me):
        return {"operate-door": 1.0}
    if outlook.thorough:
        return {do: chance_on(state, partial(LOCK_PICKS[do], fighter=me, door=door)) for do in left}
    return {do: _usual_chance(outlook.arms, do) for do in left}


def _open(outlook: Outlook, door: str, worth: float, why: str) -> Ideas:
    """The likeliest way first. There may be guns behind a door, or a rush of air."""
    state, me, ways, cost = outlook.state, outlook.me, _ways_to_open(outlook, door), 0.0
    if (chance := max(ways.values(), default=0.0)) > (0.0 if outlook.thorough else LIKELY):
        thrown = sum(1 if fighter.gang == me.gang else -1 for fighter, _ in rush_on_opening(state, door).caught)
        cost += min(THROWN * thrown, worth / 2)  # waiting only adds to the queue, so it must stay worth doing
        if outlook.actions < 2 and any(math.dist(foe.at, me.at) < BEHIND_A_DOOR for foe in outlook.foes):
            opened = yield from outlook.gradually(state.with_doors([door], "open"), me)
            cost += (guns := float(opened.standing_fear[0] - outlook.standing_fear[0]))
            if guns > WORTH_DOING and not outlook.thorough:
                yield Plan(worth - WORTH_DOING, ({"do": "end-activation"},), "Wait, to open it with a shot in hand")
    for do in sorted(filter(ways.get, ways), key=lambda do: -ways[do]):
        yield Plan(worth - cost * chance, ({"do": do, "door": door},), why)


def _go_for(outlook: Outlook, why: str, place: int, worth: float) -> Ideas:
    yield Plan(worth, (step_to(outlook, place),), why, place)


def _for_the_goal(outlook: Outlook, near: Floats) -> Ideas:
    if not (duty := outlook.duty) or not (goal := duty.goal) or not goal.steps:
        return
    state, me, worth, why = outlook.state, outlook.me, SUCCESS * goal.worth, f"It is time to {goal.words}"
    if not is_beside(state, me, goal):
        if goal.task == "attack" and outlook.actions > 1 and not (in_range := outlook.in_range(goal))[0]:
            worths = np.where(in_range, near + A_SHOT_AT_IT * goal.worth, -math.inf)
            yield from by_place(outlook, worths, partial(_go_for, outlook, f"Move, and shoot to {goal.words}"))
        costs = [cost_of(state, me, RULEBOOK.actions[step["do"]]) for step in goal.steps]
        if outlook.actions > 1 and any(cost != "double" for cost in costs):
            worths = np.where(outlook.at_the_goal(duty), near + worth / 2, -math.inf)
            yield from by_place(outlook, worths, partial(_go_for, outlook, f"Move, and {goal.words}"))
    elif goal.task == "carry":

        def carry(place: int, gain: float) -> Ideas:
            return [Plan(gain, (step_to(outlook, place) | dict(step),), why, place) for step in goal.steps]

        left = duty.left(outlook.places)
        yield from by_place(outlook, np.where((left < left[0]) & (near > -BRAVED), near + worth, -math.inf), carry)
    else:
        for step in (step for step in goal.steps if step["do"] not in outlook.taken):
            if goal.task == "attack":
                keys = {key: value for key, value in step.items() if key != "do"}
                worth = headway(state, me, partial(RULEBOOK.actions[step["do"]].play, fighter=me, **keys))
            yield Plan(worth, (dict(step),), why, attack=worth)


def headway(state: State, me: Fighter, deed: Callable[[Table], None]) -> float:
    """How far a deed takes the gang towards its goals, over every fall of the dice. Nowhere, if it is illegal."""

    def lead_after(table: Table) -> float:
        deed(table)
        return lead_of(table.state, me.gang)

    try:
        leads = outcomes_on(state, lead_after)
    except IllegalStep:
        return 0.0
    return DEMOLITION * (sum(lead * float(chance) for lead, chance in leads.items()) - lead_of(state, me.gang))


def by_the_true_route(outlook: Outlook) -> Ideas:
    """Slower than the spots, but it knows ladders and every gap."""
    state, me, worth = outlook.state, outlook.me, outlook.haste * outlook.move
    if outlook.errand and (goal := outlook.errand.goal):
        way, words = route(replace(state, fighters={}), me, goal.at, z=goal.z), goal.words
    else:
        nearest = min(outlook.foes, key=lambda foe: round(gap(me.disc, foe.disc), 6), default=None)
        way, words = route_to_contact(state, me, nearest) if nearest else None, "close on the enemy"
    if way and (part := as_far_as(state, me, way, me.stats.m - SPARE)).length > SPARE:
        yield Plan(worth, ({"do": "move", "to": [*part.points[-1], *part.heights[-1:]]},), f"Move to {words}")
    elif way and way.heights and outlook.actions > 1:  # a climb that takes two Moves
        part = as_far_as(state, me, way, 2 * me.stats.m - SPARE)
        if part.heights and (stop := halfway(state, me, part, me.stats.m, me.stats.m)):
            yield Plan(worth, ({"do": "move", "to": [*stop.at, stop.z]},), f"Climb to {words}")


def crawls(outlook: Outlook) -> Ideas:
    def crawl(place: int, worth: float) -> Ideas:
        yield Plan(worth, (step_to(outlook, place, "crawl"),), "Crawl out of danger", place)

    return by_place(outlook, within(outlook, outlook.move), crawl)


def flights(outlook: Outlook) -> Ideas:
    """A Broken fighter's: out of sight, and far from the enemy."""
    why = "Run for cover, which is all that a Broken fighter can do"
    if outlook.foes and not engaged_with(outlook.state, outlook.me):
        is_on = (outlook.reach.costs <= usual(roll_to_run, outlook.me)) & outlook.spots.may_stop[outlook.places]
        nearest = np.min([np.abs(outlook.reach.xy - complex(*foe.at)) for foe in outlook.foes], axis=0)
        safety = (outlook.lines[:, 0] // RANGES).min(axis=0, initial=3) + nearest / 10 - 10 * outlook.risks
        safety -= BY_THE_HULL * outlook.by_the_hull(outlook.places)
        place = int(np.where(is_on, safety, -math.inf).round(6).argmax())
        yield Plan(1.0, (step_to(outlook, place, "run-for-cover"),), why, place)
    yield Plan(0.5, ({"do": "run-for-cover"},), why)


def escapes(state: State, me: Fighter) -> Ideas:
    """Out of whatever holds the fighter; if that takes a move, towards the nearest floor or ladder."""
    shores = shapely.union_all([feature.geometry for feature in state.layout.having("floor", "ladder")])
    for action in (action for action in RULEBOOK.actions.values() if action.escapes):
        if not action.allowance:
            yield Plan(1.0, ({"do": action.do},), "Get out")
        elif line := shapely.shortest_line(shapely.Point(me.at), shores):
            to = line.interpolate(min(max(line.length - me.radius, 0), action.allowance(me) - SPARE))
            yield Plan(1.0, ({"do": action.do, "to": [to.x, to.y]},), "Make for dry ground")
