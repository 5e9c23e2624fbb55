"""Actions that the opponent knows nothing about, such as those of skills, kit and machinery.

It plays each by the real rules a few times, with dice of its own, and sees how the board is left.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from random import Random
from typing import Any

from simulator.analysis.opponent.dangers import dangers
from simulator.analysis.opponent.moves import step_to, within
from simulator.analysis.opponent.outlook import PINNED, Outlook, menace
from simulator.analysis.opponent.plans import Idea, Ideas, Plan, Step
from simulator.analysis.opponent.routes import CRAWLS
from simulator.analysis.opponent.spots import Fixtures, Spots, footing, kept
from simulator.analysis.opponent.views import HIDDEN, lines_of, view_from
from simulator.analysis.opponent.worth import HELPLESS, LOSS, Arms, blows, make_of
from simulator.dice.questions import Dice, Die, Need, T, Why
from simulator.geometry.measure import along, bearing_to
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.records import changed
from simulator.model.state import State
from simulator.model.words import capital
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.goals import bounty_on, lead_of
from simulator.rules.core.actions import barred
from simulator.rules.core.catalogue import KINDS, all_carried_by, traits_of
from simulator.rules.core.measuring import enemies
from simulator.rules.core.steps import Action
from simulator.rules.station.doors import doors_in_reach, operate_door

DOUBT = 0.04  # taken off, since the best of a few tries flatters
CONDITION = 0.15  # what each one takes off a fighter's worth
LEAK = 0.1  # for each fighter in a section with a breach
PROWESS, SPEED = 0.6, 0.02  # what it is worth, for the rest of the battle, to fight better; to move an inch more
MOST_FORMS = 12  # of one action
WORTH_HIDING_FROM = 0.08
Follow = Callable[[Outlook], Work[float]]  # the worth of the best plan for what is left of an activation


class SpreadDice(Dice):
    """The opponent's own. Over a few tries, each roll falls evenly from low to high."""

    def __init__(self, turn: int, tries: int) -> None:
        self.turn, self.tries, self.rolled = turn, tries, 0

    def roll(self, name: str, die: Die, why: Why, read: Callable[[Any], T], need: Need | None = None) -> T:
        luck, self.rolled = Random(self.rolled), self.rolled + 1
        turns = sorted(range(self.tries), key=lambda _: luck.random())
        faces = sorted(die.faces, key=lambda face: (isinstance(face, str), face))
        return read(faces[int((turns[self.turn] + 0.5) / self.tries * len(faces))])


def results(state: State, step: Step, tries: int) -> list[tuple[State, float]]:
    """The states that a step leaves, each with its share of the tries. Empty if it is illegal."""
    ends: list[State] = []
    counts: Counter[int] = Counter()
    try:
        read = RULEBOOK.read(step)
        for turn in range(tries):
            end = RULEBOOK.play(state, read, dice := SpreadDice(turn, tries)).state
            if not dice.rolled:
                return [(end, 1.0)]
            if end not in ends:
                ends.append(end)
            counts[ends.index(end)] += 1
    except IllegalStep:
        return []
    return [(ends[number], count / tries) for number, count in counts.items()]


def health_of(fighter: Fighter) -> float:
    if fighter.status in ("out", "injured"):
        return 0.0 if fighter.status == "out" else HELPLESS
    ills = sum(condition != "alert" for condition in fighter.conditions)
    lost = LOSS["flesh"] * (fighter.flesh_wounds + fighter.wounds_lost) + CONDITION * ills
    return max(1 - lost, HELPLESS) - (PINNED if fighter.prone else 0.0)


@lru_cache(maxsize=4)  # each try is set against the same outlook
def appraise(outlook: Outlook) -> float:
    """How the board stands for the fighter's gang, errands aside."""
    state, me, spots = outlook.state, outlook.me, outlook.spots
    worth = lead_of(state, me.gang) + float(outlook.comfort[0])
    leaking = {tile for breach in state.breaches for tile in state.deck.section_of(breach.tile)}
    for fighter in state.fighters.values():
        value = health_of(fighter) * bounty_on(state, fighter)
        if fighter.on_board and state.tile_of(fighter.at).id in leaking:
            value -= LEAK
        if fighter.on_board and fighter.id != me.id and fighter.z == me.z and not fighter.ready:
            value -= dangers(state, fighter, spots).standing[footing(spots, fighter.at).nearest]
        worth += value if fighter.gang == me.gang else -value
    friends = [f for f in state.on_board if f.gang == me.gang and f is not me and f.z == me.z and f.status != "injured"]
    places = [footing(spots, friend.at).nearest for friend in friends]
    bits = sum(1 << place for place in set(places))
    for foe in (foe for foe in enemies(state, me) if view_from(spots, foe).unwalled(state.shut) & bits):
        lines, theirs = lines_of(spots, state, foe).take(places, axis=1).tolist(), make_of(foe)
        for friend, out, back in zip(friends, *lines, strict=True):
            if min(out, back) < HIDDEN:
                ours = make_of(friend)
                fire = menace(ours.arms, theirs.body, friend.standing, foe.prone)[back]
                worth += outlook.caution * (fire - menace(theirs.arms, ours.body, foe.standing, friend.prone)[out]) / 2
    for foe in outlook.foes[:1]:
        arms, body = make_of(foe)
        worth += PROWESS * (blows(outlook.arms, body, True) - blows(arms, outlook.body, True))
    return worth + SPEED * me.stats.m


@lru_cache(maxsize=1024)
def own_actions(arms: Arms) -> list[Action]:
    fighter = arms.fighter
    traits = (traits_of(profile) for weapon in fighter.weapons for profile in weapon.profiles)
    abilities = sorted(all_carried_by(fighter).union(*traits), key=lambda ability: ability.order)
    return list(dict.fromkeys(action for ability in abilities for action in ability.actions if action.cost))


def has_free_actions(fighter: Fighter) -> bool:
    return any(action.cost == "free" for action in own_actions(make_of(fighter).arms))


@kept
def _machines_near(spots: Spots, spot: int) -> list[Feature]:
    x, y = spots.point(spot)
    fixtures = (feature for feature in spots.layout.features if KINDS[feature.kind].actions)
    return [f for f in fixtures if math.dist(f.console or f.at, (x, y)) <= f.spread + spots.radius + 2]


def _shut_ahead(outlook: Outlook) -> list[str]:
    return [gate.id for gate in outlook.gates_ahead if gate.id in outlook.state.shut]


def _needs_a_machine(outlook: Outlook) -> bool:
    """Under fire, or shut out. At a glance, the question is asked once in an activation."""
    if outlook.taken and not outlook.thorough:
        return False
    return bool((outlook.lines[:, 0, 0] < HIDDEN).any() or _shut_ahead(outlook))


def _actions_at_hand(outlook: Outlook) -> Iterator[Action]:
    state, me = outlook.state, outlook.me
    yield from own_actions(outlook.arms)
    loose = [piece for piece in state.layout.cache(Fixtures).loose if math.dist(piece.at, me.at) < 3]
    if (machines := _machines_near(outlook.spots, int(outlook.places[0])) + loose) and _needs_a_machine(outlook):
        for feature in machines:
            yield from (a for a in KINDS[feature.kind].actions if a.cost and not a.aim and a not in CRAWLS.values())
    if "shackled" in me.conditions:
        yield from (
            action for action in RULEBOOK.actions.values() if action.situational and not action.aim and action.cost
        )


def trials(outlook: Outlook, follow: Follow) -> Ideas:
    state, me = outlook.state, outlook.me
    for action in dict.fromkeys(_actions_at_hand(outlook)):
        if action.do in outlook.taken or action.aim not in (None, "bearing", "place", "flight", "mark"):
            continue
        if (forms := list(action.offers(state, me)) if action.offers else [("", {})]) and not barred(state, me, action):
            for detail, keys in [form for form in forms if _may_matter(outlook, form[1].get("door", ""))][:MOST_FORMS]:
                why = action.title(detail)
                for aim in _aims(outlook, action):
                    yield Idea(math.inf, partial(_try, outlook, follow, {"do": action.do, **keys, **aim}, why))
    if me.standing and (fear := float(outlook.standing_fear[0])) > WORTH_HIDING_FROM:
        yield from _screens(outlook, follow, fear)


def _may_matter(outlook: Outlook, door: str) -> bool:
    """At a glance, a far door matters only if it bars the fighter's way, or lets the enemy's fire through."""
    if outlook.thorough or door not in outlook.state.doors:
        return True
    return door in _shut_ahead(outlook) if door in outlook.state.shut else _is_worth_shutting(outlook, door)


def _aims(outlook: Outlook, action: Action) -> Iterator[Step]:
    if action.aim in ("place", "flight"):
        inches = action.allowance(outlook.me) if action.allowance else outlook.move
        if place := int((within(outlook, inches) + outlook.best_shots).round(6).argmax()):
            yield {"to": step_to(outlook, place)["to"]}
    elif action.aim == "mark":
        near = sorted(outlook.in_view, key=lambda foe: round(math.dist(foe.at, outlook.me.at), 6))
        yield from ({"to": list(foe.at)} for foe in near[:1])
    else:
        yield {}


def _screens(outlook: Outlook, follow: Follow, fear: float) -> Ideas:
    """Smoke towards the worst of the enemy, or a door shut in their face."""
    state, me = outlook.state, outlook.me
    for gun in outlook.arms.smoke[:1] if outlook.in_view and "shoot" not in outlook.taken else ():
        foe = outlook.in_view[int(outlook.threats(prone=False)[:, 0].round(6).argmax())]
        run = min(gun.handling.radius + 2, gun.reach, math.dist(me.at, foe.at) / 2)
        point = [round(value, 2) for value in along(me.at, bearing_to(me.at, foe.at), run)]
        step, why = {"do": "shoot", "point": point, **gun.keys}, f"Throw smoke, to blind {foe.name}"
        yield Idea((2 if outlook.thorough else 1) * fear, partial(_try, outlook, follow, step, why))
    may_shut = outlook.spots.by_a_door[outlook.places[0]] and operate_door.do not in outlook.taken
    for door in doors_in_reach(state, me) if may_shut else ():
        is_the_way = outlook.duty and any(gate.id == door for gate in outlook.duty.way.gates)
        if state.doors[door] == "open" and not is_the_way and _is_worth_shutting(outlook, door):
            step = {"do": operate_door.do, "door": door}
            yield Idea(1.5 * fear, partial(_try, outlook, follow, step, "Shut the door on the enemy's guns"))


def _is_worth_shutting(outlook: Outlook, door: str) -> bool:
    """It must cut an enemy's line. At a glance it must cut most of the threat, and waste no shot."""
    shut, here = outlook.state.shut, 1 << int(outlook.places[0])
    views = (view_from(outlook.spots, foe) for foe in outlook.in_view)
    is_cut = [bool(here & view.unwalled(shut) & ~view.unwalled(shut | {door})) for view in views]
    if outlook.thorough or not any(is_cut):
        return any(is_cut)
    threats, has_a_shot = outlook.threats(prone=False)[:, 0], "shoot" not in outlook.taken and outlook.best_shots[0]
    return not has_a_shot and bool(2 * threats[is_cut].sum() > threats.sum() + 1e-6)


def _gives_a_turn(state: State, me: Fighter) -> bool:
    return bool(state.activation and (state.activation.free or state.activation.fighter != me.id))


def _try(outlook: Outlook, follow: Follow, step: Step, why: str) -> Ideas:
    before, me = outlook.state, outlook.me
    if not (ends := results(before, step | {"fighter": me.id}, outlook.samples)):
        return
    yield None
    worth, afters = -DOUBT, {}
    for number, (state, share) in enumerate(ends):
        if not (now := state.fighters[me.id]).on_board or now.held_by:
            return
        if changed(state, activation=before.activation) != before:
            after = afters[number] = yield from outlook.gradually(state, now)
            worth += share * (appraise(after) - appraise(outlook))
            if now.at != me.at or state.doors != before.doors:  # a fallen enemy would also change the way to go
                worth += share * float(after.progress[0] - outlook.progress[0])
    if worth <= 0 and not outlook.thorough and not any(_gives_a_turn(state, me) for state, _ in ends):
        return
    for number, (state, share) in enumerate(ends):
        if (activation := state.activation) and (activation.actions or activation.free):
            known = afters.get(number) if activation.fighter == me.id else None
            theirs = known or (yield from outlook.gradually(state, state.fighters[activation.fighter]))
            worth += share * (yield from follow(theirs))
    yield Plan(worth, (step,), f"{capital(why)}, which does the most good from here")
