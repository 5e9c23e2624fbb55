"""What a fighter does with an action. Each function yields steps, the best first. The first legal one is played."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import shapely

from simulator.dice.outcomes import chance_of
from simulator.geometry.measure import gap, within
from simulator.model.fighters import Fighter
from simulator.model.state import Activation, State
from simulator.odds.moves import charge_ranges
from simulator.rulebook import RULEBOOK
from simulator.rules.close_combat.charging import charge_range
from simulator.rules.core.actions import allowance_of, cost_of
from simulator.rules.core.levels import floor_at, is_mid_climb
from simulator.rules.core.measuring import enemies, engaged_with, helpless_near, near_door
from simulator.rules.core.reach import opponents_of
from simulator.rules.movement.reaches import halfway
from simulator.rules.movement.routes import as_far_as, route, route_to_contact
from simulator.rules.shooting.firing import shoot
from simulator.rules.shooting.line_of_fire import SHOT_AT, Aim, line_up
from simulator.rules.station.breaches import breaches_within
from simulator.rules.station.doors import REACH
from tests.benchmarks.policies.release.outlook import SPARE, Outlook
from tests.benchmarks.policies.release.views import COVER
from tests.benchmarks.policies.release.worth import LoadedGun, blows, guns, hopes, shot_worth

Step = dict[str, Any]
Steps = Iterator[Step]

WORTH_A_SHOT = 0.01
WORTH_A_MOVE = 0.02
AIMING = 1.3  # about what +1 to hit makes of a shot
EAGERNESS = 1.5  # a shot in hand, against ground gained
REACTION = 0.5  # how much of the blows struck back a charger fears
GOOD_ENOUGH = 0.4  # of what the next shot promises
LINED_UP, TRIED = 3, 3  # shots weighed in full; places put to the rules
DUCKS_FROM = 2  # enemies in sight


class Guess(NamedTuple):
    hope: float
    foe: Fighter
    gun: LoadedGun


def actions(state: State, activation: Activation) -> Steps:
    me = state.fighters[activation.fighter]
    if activation.actions and me.on_board:
        for step in _choices(state, me, activation):
            if step["do"] not in activation.taken or cost_of(state, me, RULEBOOK.actions[step["do"]]) == "simple":
                yield {"do": step["do"], "fighter": me.id} | step


def _choices(state: State, me: Fighter, activation: Activation) -> Steps:
    opponents = engaged_with(state, me)
    if me.held_by:
        yield from _escapes(state, me)
    elif me.standing and is_mid_climb(state, me):
        yield from _by_the_true_route(Outlook(state, me, enemies(state, me)), both=False)
    elif "broken" in me.conditions:
        yield from [{"do": "run-for-cover"}] if opponents else _flee(Outlook(state, me, enemies(state, me)))
    elif activation.controlled:
        yield from [{"do": "fight"}] if opponents else _turn_on_friends(state, me)
    elif opponents:
        yield {"do": "fight", "target": max(opponents, key=lambda foe: blows(me, foe, False)).id}
    elif me.status == "pinned":
        if "take-cover" not in activation.taken:
            yield {"do": "stand-up"}
    elif me.status == "injured":
        if state.breaches and (outlook := Outlook(state, me, [])).in_danger:
            yield from _moves(outlook, "crawl", me.stats.m / 2)
    else:
        if in_reach := opponents_of(state, me):
            yield {"do": "fight", "target": max(in_reach, key=lambda foe: blows(me, foe, False)).id}
        yield from _standing(Outlook(state, me, enemies(state, me)), activation)


def _standing(outlook: Outlook, activation: Activation) -> Steps:
    state, me, both = outlook.state, outlook.fighter, activation.actions > 1
    if breaches_within(state, me, 1, of_marker=True):
        yield {"do": "patch"}
    if outlook.in_danger and "aim" not in activation.taken:
        yield from _open_doors(outlook)
        yield from _moves(outlook, "move", me.stats.m)
    if any(f.status == "injured" and gap(f.disc, me.disc) < 2 for f in state.on_board) and helpless_near(state, me):
        yield {"do": "coup-de-grace"}
    twice = cost_of(state, me, shoot) == "simple"  # a second shot is worth more than aiming the first
    may_shoot, aimed = twice or "shoot" not in activation.taken, "aim" in activation.taken
    guesses = _guesses(outlook, both) if may_shoot else []
    hope = guesses[0].hope * (AIMING if both else 1) if guesses else 0.0
    if both and not outlook.objective:
        yield from _charges(outlook, hope)
    if hope and not aimed and not guesses[0].gun.handling.unwieldy and (both or outlook.objective):
        yield from _moves(outlook, "move", me.stats.m, EAGERNESS * hope, then_shoot=both)
    for shot, gun in _best_shot(outlook, guesses, me.gang):
        worth_aiming = not (twice or gun.handling.unwieldy) and gun.handling.form != "template"
        if both and worth_aiming and not _should_duck(outlook):
            yield {"do": "aim"}
        yield shot
    if not may_shoot and _should_duck(outlook):
        yield {"do": "take-cover"}
    if me.empty and (not any(guns(me)) or not both):
        yield from ({"do": "reload", "weapon": name} for name in me.empty)
    yield from _open_doors(outlook)
    if outlook.lost:
        yield from _by_the_true_route(outlook, both)
    yield from _moves(outlook, "move", allowance_of(state, me, RULEBOOK.actions["move"]), then_shoot=both)
    if _should_duck(outlook):
        yield {"do": "take-cover"}


def _guesses(outlook: Outlook, both: bool) -> list[Guess]:
    """The shots that seem to be on, the likeliest first."""
    me, shots, places = outlook.fighter, [], []
    ready = [gun for gun in guns(me) if both or not gun.handling.unwieldy]
    for foe in outlook.in_sight(max(gun.reach for gun in ready)) if ready else ():
        cover = 0.0 if outlook.here is None else min(float(outlook.cover_from(foe)[1, outlook.here]), COVER)
        for gun in ready if not (foe.prone and cover) else ():
            if within(distance := gap(me.disc, foe.disc), gun.reach):
                shots.append((me, gun, foe))
                places.append((min(distance, gun.reach), cover))
    if not shots:
        return []
    gaps, covers = np.array(places).T[:, :, None]
    # The nearer of two like targets needs no Cool test.
    worths = (hopes(shots, gaps, covers) / (1 + gaps / 100))[:, 0].tolist()
    guesses = [Guess(hope, foe, gun) for hope, (_, gun, foe) in zip(worths, shots, strict=True)]
    return sorted(guesses, key=lambda guess: -guess.hope)


def _best_shot(outlook: Outlook, guesses: list[Guess], side: str) -> list[tuple[Step, LoadedGun]]:
    """The likeliest few are lined up by the rules, and weighed with their strays and breaches. None may be worth it."""
    most = WORTH_A_SHOT
    best: list[tuple[Step, LoadedGun]] = []
    evasive = False  # a guess knows nothing of Evade or a cloak, so the next is then worth lining up
    for hope, foe, gun in guesses[:LINED_UP]:
        if best and most > GOOD_ENOUGH * hope and not evasive:
            break
        keys = {"target": foe.id, "weapon": gun.weapon.name}
        keys |= {"profile": gun.profile.name} if len(gun.weapon.profiles) > 1 else {}
        aim = Aim(target=foe.id, weapon=gun.weapon.name, profile=keys.get("profile"))
        shot = line_up(outlook.state, outlook.fighter, aim)
        if not shot.reason and (worth := shot_worth(outlook.state, shot, aim, side)) > most:
            most, best, evasive = worth, [({"do": "shoot", **keys}, gun)], bool(SHOT_AT.own_answers(foe))
    return best


def _turn_on_friends(state: State, me: Fighter) -> Steps:
    """An Insane fighter, played by the other side."""
    friends = [f for f in state.on_board if f.gang == me.gang and f.id != me.id]
    side = next((gang for gang in state.gangs if gang != me.gang), "")
    outlook = Outlook(state, me, friends)
    for shot, _ in _best_shot(outlook, _guesses(outlook, both=True), side):
        yield shot


def _charges(outlook: Outlook, to_beat: float) -> Steps:
    me, spots = outlook.fighter, outlook.spots
    farthest = charge_range(me, 2)
    near = [foe for foe in outlook.company if gap(me.disc, foe.disc) <= farthest and foe.z == me.z]
    worths = [(blows(me, foe, True) - REACTION * blows(foe, me, False), foe) for foe in near]
    unarmed = not any(guns(me))
    worths = [(worth, foe) for worth, foe in worths if worth > to_beat or unarmed]
    if not worths:
        return
    places, costs = outlook.walks(farthest)
    for worth, foe in sorted(worths, key=lambda pair: -pair[0]):
        runs = costs + spots.apart(foe.at)[places] - me.radius - foe.radius
        run = runs[outlook.cover_from(foe)[0, places] < np.inf].min(initial=np.inf)
        chance = float(chance_of(charge_ranges(me), partial(operator.le, run)))
        peril = outlook.danger[spots.apart(foe.at).argmin()]
        if chance > 0.5 and (unarmed or chance * worth - peril > to_beat):
            yield {"do": "charge", "target": foe.id}


def _open_doors(outlook: Outlook) -> Steps:
    state, me = outlook.state, outlook.fighter
    for door in [door for door in outlook.doors_ahead() if near_door(state, me, door, REACH)][:1]:
        ways = ["operate-door"] if state.doors[door] == "closed" else ["access-terminal", "force-door"]
        # Strength 4 forces a door a third of the time, which beats a terminal for all but the cleverest.
        for do in reversed(ways) if me.stats.s >= 4 else ways:
            yield {"do": do, "door": door}


def _moves(outlook: Outlook, do: str, allowance: float, to_beat: float = 0.0, then_shoot: bool = False) -> Steps:
    """To the best places in reach, if they are better than staying by `to_beat`."""
    places, costs = outlook.walks(allowance)
    if outlook.here is None or not len(places):
        return
    worths, shots = outlook.weigh(np.append(places, outlook.here), then_shoot)
    gains = worths[:-1] - worths[-1] - costs / 1000
    if to_beat:  # with a shot in hand, ground gained counts for little
        gains *= 1.0 if outlook.objective else 0.3
    gains += EAGERNESS * shots[:-1]
    for best in np.argsort(-gains.round(6), kind="stable")[:TRIED].tolist():
        if gains[best] > to_beat + WORTH_A_MOVE:
            to = outlook.spots.at[places[best]].tolist()
            yield {"do": do, "to": to}


def _by_the_true_route(outlook: Outlook, both: bool) -> Steps:
    """Slower than the spots, but it knows ladders and every gap."""
    state, me = outlook.state, outlook.fighter
    if goal := outlook.objective:
        vacant = replace(state, fighters={})
        way = route(vacant, me, goal, z=floor_at(state, goal))
    else:
        nearest = min(outlook.quarry, key=lambda foe: gap(me.disc, foe.disc), default=None)
        way = route_to_contact(state, me, nearest) if nearest else None
    if way and (part := as_far_as(state, me, way, me.stats.m - SPARE)).length > SPARE:
        yield {"do": "move", "to": [*part.points[-1], *part.heights[-1:]]}
    elif way and way.heights and both:  # a climb that takes two Moves
        part = as_far_as(state, me, way, 2 * me.stats.m - SPARE)
        if part.heights and (stop := halfway(state, me, part, me.stats.m, me.stats.m)):
            yield {"do": "move", "to": [*stop.at, stop.z]}


def _should_duck(outlook: Outlook) -> bool:
    """Nobody can shoot a Prone fighter in cover. It costs an action next round, so it is for the outgunned or hurt."""
    me = outlook.fighter
    if outlook.here is None or outlook.objective or outlook.in_danger:
        return False
    covers = [outlook.cover_from(foe)[0, outlook.here] for foe in outlook.company if any(guns(foe))]
    covers = [cover for cover in covers if cover < np.inf]
    return len(covers) >= (1 if me.flesh_wounds or me.wounds_lost else DUCKS_FROM) and all(covers)


def _escapes(state: State, me: Fighter) -> Steps:
    """Out of whatever holds the fighter; if that takes a move, towards the nearest floor or ladder."""
    shores = shapely.union_all([feature.geometry for feature in state.layout.having("floor", "ladder")])
    for action in (action for action in RULEBOOK.actions.values() if action.escapes):
        if not action.allowance:
            yield {"do": action.do}
        elif line := shapely.shortest_line(shapely.Point(me.at), shores):
            to = line.interpolate(min(max(line.length - me.radius, 0), action.allowance(me) - SPARE))
            yield {"do": action.do, "to": [to.x, to.y]}


def _flee(outlook: Outlook) -> Steps:
    """Out of sight, and far from the enemy."""
    me = outlook.fighter
    places, _ = outlook.walks(me.stats.m / 2 if me.prone else 7.0)
    if len(places) and outlook.foes:
        _, _, cover = outlook.watchers(places)
        nearest = np.min([outlook.spots.apart(foe.at)[places] for foe in outlook.foes], axis=0)
        safety = np.minimum(cover[:, 0], 3).min(axis=0, initial=3) + nearest / 10 - 10 * outlook.risks(places)
        yield {"do": "run-for-cover", "to": outlook.spots.at[places[safety.argmax()]].tolist()}
    yield {"do": "run-for-cover"}
