"""Close combat actions: Charge, Fight, Retreat, Coup de Grace and the move after a win."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from simulator.dice.questions import D6, Dice, Why
from simulator.geometry.measure import TOUCH, Point, along, bearing_to, gap, in_arc, within
from simulator.geometry.paths.shortest import Route
from simulator.model.errors import IllegalStep
from simulator.model.fields import Modifier, Name, Names, Place, Spot
from simulator.model.fighters import COUP_DE_GRACE, Fighter
from simulator.model.layout import Thing
from simulator.model.state import State, Token
from simulator.model.weapons import Weapon
from simulator.model.words import short_inches
from simulator.rules.close_combat.arms import in_hand, need_arms, weapons_against
from simulator.rules.close_combat.charging import (
    charge_into_contact,
    charge_range,
    charge_route,
    need_a_way,
    need_enemy,
    roll_to_charge,
)
from simulator.rules.close_combat.melee import (
    REACTED,
    Bout,
    attack,
    facing_all,
    react,
    strike_as_they_go,
)
from simulator.rules.core import checks
from simulator.rules.core.actions import activation_of, end_actions, has_won, may_turn
from simulator.rules.core.facts import Achieved
from simulator.rules.core.hooks import Effect, Quality, Trigger
from simulator.rules.core.measuring import (
    KEEP_AWAY,
    engaged_with,
    helpless_near,
    may_stop,
)
from simulator.rules.core.moments import SLEW
from simulator.rules.core.reach import REACH, opponents_of, reached_by
from simulator.rules.core.sight import UNTARGETABLE, optics_of, seen_within, sees
from simulator.rules.core.steps import Offered, action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import take_out
from simulator.rules.movement.moving import go_to, walk
from simulator.rules.movement.routes import as_far_as, end_of, heading_for, route

COUP = "coup de grace"
LONGEST_RETREAT = 6.0
IN_CONTACT, IN_REACH = "in contact", "in reach"
CONSOLIDATE = Quality[float, [Fighter]]()  # how far the winner of a fight may move
CHARGED_WHILE_HIDDEN = Quality[bool, [Fighter]]()  # whether something gives them away
INSTEAD_OF_FIGHTING = Effect[bool, [Fighter]]()  # True if a charger does something else on arriving
MAY_BE_CHARGED = Effect[bool, [Fighter, Fighter]]()  # given the charger, whose activation ends if not
CHARGE_MOVED = Trigger[[Fighter]]()  # before its Fight
FIGHTS = Effect[tuple[Fighter, ...], [Fighter]]()  # the targets. With none left, the Fight is wasted
BEFORE_REACTIONS = Trigger[[Fighter, Bout]]()  # once a fighter's own attacks are resolved
CAN_BE_FINISHED = Quality[bool, [Fighter]]()  # by a Coup de Grace
GAVE_COUP = Trigger[[Fighter]]()


@action("charge", "Charge", "double", aim="charge", allowance=lambda fighter: charge_range(fighter, 3))
def charge(
    table: Table, fighter: Fighter, target: Name, leap: bool = False, weapons: Names = (), modifier: Modifier = 0
) -> None:
    state = table.state
    victim = state.fighter(target)
    need_enemy(state, fighter, victim)
    _need_to_find(state, fighter, victim)
    unseen = not table.recall(sees, fighter, victim)
    need_arms(state, fighter, weapons)  # refused before any die is rolled
    if MAY_BE_CHARGED.is_answered(state, victim):
        if leap or not table.recall(stand_off, fighter, victim, tuple(weapons)):
            need_a_way(table, fighter, victim, leap)
        if not MAY_BE_CHARGED.ask(table, True, victim, fighter):
            end_actions(table, fighter)
            return
    moved = Token("charged", fighter=fighter.id)

    def approach() -> None:
        if not leap and (way := _standing_off(table, fighter, victim, weapons)):
            allowance = charge_range(fighter, roll_to_charge(table, fighter))
            walk(table, fighter, as_far_as(table.state, fighter, way, allowance), "charges")
            table.done |= {moved}
            return
        if arrived := charge_into_contact(table, fighter, victim, leap):
            table.note(Achieved(fighter.id, "charge", victim.id))
        if arrived or not (leap and state.rules.low_gravity):  # a failed Zero-G Leap ends the action
            table.done |= {moved}

    def meet_reactions() -> None:
        if moved in table.done:
            CHARGE_MOVED.fire(table, fighter)

    def close_in() -> None:
        now = table[fighter]
        if moved in table.done and now.standing and not now.held_by and "broken" not in now.conditions:
            _after_the_move(table, now, table[victim], weapons, modifier - 1 if unseen else modifier)

    table.in_turn(approach, *([meet_reactions] if CHARGE_MOVED.is_answered(state, fighter) else []), close_in)


class StandOff(NamedTuple):
    """How a charger with a long weapon could stop short of contact."""

    way: Route
    stops: tuple[str, ...]  # that are open to them; the usual one first


def stand_off(state: State, fighter: Fighter, victim: Fighter, weapons: tuple[str, ...]) -> StandOff | None:
    held = tuple(in_hand(fighter, weapons) if weapons else fighter.weapons)
    if not any(REACH.ask(0.0, fighter, weapon) > KEEP_AWAY for weapon in held):
        return None
    contact = _way_into_contact(state, fighter, victim)
    if not (way := _way_into_reach(state, fighter, victim, held, contact)):
        return None
    if not contact:
        return StandOff(way, (IN_REACH,))
    only_reach = way.cost <= charge_range(fighter, 3) + TOUCH < contact.cost
    return StandOff(way, (IN_REACH, IN_CONTACT) if only_reach else (IN_CONTACT, IN_REACH))


def _standing_off(table: Table, fighter: Fighter, victim: Fighter, weapons: Sequence[str]) -> Route | None:
    """The way to where a long weapon first reaches the target, if the player would sooner stop there than close."""
    if not (found := table.recall(stand_off, fighter, victim, tuple(weapons))):
        return None
    why = Why(fighter, f"Does {fighter.name} charge into contact, or stop once {victim.name} is in reach?")
    return found.way if table.dice.choose("stop", why, found.stops) == IN_REACH else None


def _way_into_contact(state: State, fighter: Fighter, victim: Fighter) -> Route | None:
    with suppress(IllegalStep):
        return charge_route(state, fighter, victim)
    return None


def _way_into_reach(
    state: State, fighter: Fighter, victim: Fighter, weapons: tuple[Weapon, ...], contact: Route | None
) -> Route | None:
    """The shorter of two: part of the way into contact, or straight on to strike across what is in between."""
    reach, ahead = max(REACH.ask(0.0, fighter, weapon) for weapon in weapons), bearing_to(victim.at, fighter.at)
    spares = np.arange(reach, 0, -0.25).tolist()  # nearer, for as long as something is in the way

    def reaches(at: Point, z: float) -> bool:
        return any(victim in reached_by(state, replace(fighter, at=at, z=z), weapon) for weapon in weapons)

    ways: list[Route] = []
    if contact:
        costs = (max(contact.cost - spare, 0.0) for spare in spares if spare >= KEEP_AWAY - TOUCH)
        parts = (as_far_as(state, fighter, contact, cost) for cost in costs)
        ways += islice((part for part in parts if reaches(*end_of(fighter, part))), 1)
    bases, apart = fighter.radius + victim.radius, math.dist(fighter.at, victim.at)
    spots = (along(victim.at, ahead, min(bases + spare, apart)) for spare in spares)
    if at := next((at for at in spots if may_stop(state, fighter, at) and reaches(at, fighter.z)), None):
        ways += filter(None, [route(state, fighter, at, z=fighter.z)])
    return min(ways, key=lambda way: round(way.cost, 4), default=None)


def _need_to_find(state: State, fighter: Fighter, victim: Fighter) -> None:
    if problem := UNTARGETABLE.ask(state, None, victim):
        raise IllegalStep(problem)
    limit = seen_within(state, fighter, victim.disc, Thing("fighter", victim.id), optics_of(fighter).night_sight)
    if not within(gap(fighter.disc, victim.disc), limit) and not CHARGED_WHILE_HIDDEN.ask(False, victim):
        raise IllegalStep(f"{victim.name} is Hidden, since Visibility there is {short_inches(limit)}")


def _after_the_move(table: Table, fighter: Fighter, victim: Fighter, weapons: Sequence[str], to_hit: int) -> None:
    """A free Fight, or failing that a free Coup de Grace, even if the charge fell short."""
    touching = engaged_with(table.state, fighter)
    held = in_hand(fighter, weapons) if weapons else fighter.weapons
    if victim in touching or any(victim in reached_by(table.state, fighter, weapon) for weapon in held):
        table.note(Achieved(fighter.id, "charge", victim.id))
    elif touching:
        victim = touching[0]
    else:
        helpless = sorted(helpless_near(table.state, fighter), key=lambda enemy: enemy != victim)
        if victim in helpless:
            table.note(Achieved(fighter.id, "charge", victim.id))
        _offer_coup(table, fighter, helpless, "nothing", f"Does {fighter.name} give a Coup de Grace")
        return
    if victim.held_by and victim.standing and victim in touching:
        table.change(victim, held_by="")
    startled = stand_if_engaged(table)
    fighter = table.change(fighter, facing=facing_all(fighter, [victim]))
    if not INSTEAD_OF_FIGHTING.ask(table, False, fighter):
        armed = weapons_against(table.state, fighter, [table[victim]], weapons)
        _fight(table, fighter, [table[victim]], Bout(armed, charged=True, modifier=to_hit), startled)


def stand_if_engaged(table: Table) -> list[str]:
    risen = [f for f in table.state.on_board if f.status == "pinned" and not f.held_by and engaged_with(table.state, f)]
    for fighter in risen:
        table.change(fighter, status="active", facing=bearing_to(fighter.at, engaged_with(table.state, fighter)[0].at))
        table.say(f"{fighter.name} stands to fight")
    return [fighter.id for fighter in risen]


def _opponents(state: State, fighter: Fighter) -> Offered:
    return ((enemy.name, {"target": enemy.id}) for enemy in opponents_of(state, fighter))


@action("fight", "Fight", "basic", when=("engaged",), offers=_opponents)
def fight(table: Table, fighter: Fighter, target: Names = (), weapons: Names = (), modifier: Modifier = 0) -> None:
    """With several targets, the attacks are dealt out between them in turn."""
    state, opponents = table.state, opponents_of(table.state, fighter)
    chosen = [state.fighter(name) for name in target] or opponents[:1]
    for enemy in chosen:
        if enemy not in opponents:
            raise IllegalStep(f"{fighter.name} is not Engaged with {enemy.name}")
    if may_turn(state, fighter) and not engaged_with(state, fighter):
        fighter = table.change(fighter, facing=facing_all(fighter, chosen))
    activation = activation_of(state, fighter)
    turned = bool(activation and activation.faced not in (None, fighter.facing))
    _fight(
        table, fighter, chosen, Bout(weapons_against(state, fighter, chosen, weapons), turned=turned, modifier=modifier)
    )


def _fight(table: Table, fighter: Fighter, targets: list[Fighter], bout: Bout, startled: Sequence[str] = ()) -> None:
    """Those who are `startled` were Pinned, and count as having turned."""
    if not (targets := list(FIGHTS.ask(table, tuple(targets), fighter))):
        return
    opponents = list({enemy.id: enemy for enemy in (*engaged_with(table.state, fighter), *targets)}.values())

    def finish() -> None:
        if table[fighter].standing and all(table[enemy].is_down for enemy in opponents):
            _win(table, table[fighter], [table[enemy] for enemy in opponents])

    def strike_back(enemy: Fighter) -> None:
        if Token(REACTED, fighter=enemy.id) not in table.done:
            react(table, enemy, fighter, enemy.id in startled)

    pauses = BEFORE_REACTIONS.is_answered(table.state, fighter)
    table.in_turn(
        partial(attack, table, fighter, targets, bout),
        *([partial(BEFORE_REACTIONS.fire, table, fighter, bout)] if pauses else []),
        *(partial(strike_back, enemy) for enemy in opponents),
        finish,
    )


def _win(table: Table, fighter: Fighter, beaten: list[Fighter]) -> None:
    if engaged_with(table.state, fighter):
        return
    within_reach = [enemy for enemy in helpless_near(table.state, fighter) if enemy in beaten]
    question = f"{fighter.name} has won: a Coup de Grace, or a {short_inches(consolidation(fighter))} move"
    finished = _offer_coup(table, fighter, within_reach, "consolidate", question)
    if not finished and (activation := activation_of(table.state, fighter)):
        table.set(activation=replace(activation, won=True))


def _offer_coup(table: Table, fighter: Fighter, helpless: list[Fighter], otherwise: str, question: str) -> bool:
    """Whether the free Coup de Grace was given."""
    helpless = _to_be_finished(helpless)
    if not helpless or table.dice.choose("finish", Why(fighter, f"{question}?"), (COUP, otherwise)) != COUP:
        return False
    why = Why(fighter, f"Whom does {fighter.name} finish off?")
    victim = table.state.fighters[table.dice.choose("victim", why, tuple(enemy.id for enemy in helpless))]
    _finish_off(table, table.change(fighter, facing=facing_all(fighter, [victim])), victim)
    return True


def _to_be_finished(helpless: list[Fighter]) -> list[Fighter]:
    return [enemy for enemy in helpless if CAN_BE_FINISHED.ask(True, enemy)]


def consolidation(fighter: Fighter) -> float:
    return CONSOLIDATE.ask(2.0, fighter)


def _finish_off(table: Table, fighter: Fighter, victim: Fighter) -> None:
    take_out(table, victim, COUP_DE_GRACE, f"{fighter.name} finishes {victim.name} off", by=fighter.id)
    SLEW.fire(table, fighter)
    GAVE_COUP.fire(table, fighter)


@action(
    "consolidate",
    "Consolidate",
    "free",
    aim="place",
    allowance=consolidation,
    offers=lambda state, fighter: offered_if(has_won(state, fighter)),
    after_a_win=True,
)
def consolidate(
    table: Table, fighter: Fighter, to: Spot, via: list[Place] | None = None, partway: bool = False
) -> None:
    go_to(table, fighter, to, via, consolidation(fighter), "consolidates", partway=partway)


@action(
    "coup-de-grace",
    "Coup de Grace",
    "simple",
    offers=lambda state, fighter: [(f.name, {"target": f.id}) for f in helpless_near(state, fighter)],
)
def coup_de_grace(table: Table, fighter: Fighter, target: Name | None = None) -> None:
    helpless = helpless_near(table.state, fighter)
    victim = table.state.fighter(target) if target else next(iter(_to_be_finished(helpless) or helpless), None)
    if victim is None or victim not in helpless:
        raise IllegalStep(f'{fighter.name} needs a Seriously Injured enemy within 1"')
    if not _to_be_finished([victim]):
        raise IllegalStep(f"{victim.name} cannot be given a Coup de Grace")
    if not in_arc(fighter.at, fighter.facing, victim.disc, fighter.arc):
        if not may_turn(table.state, fighter):
            raise IllegalStep(f"{victim.name} is outside {fighter.name}'s vision arc")
        table.change(fighter, facing=bearing_to(fighter.at, victim.at))
    _finish_off(table, fighter, victim)


@action("retreat", "Retreat", "basic", when=("engaged",), aim="place", allowance=lambda fighter: LONGEST_RETREAT)
def retreat(table: Table, fighter: Fighter, to: Spot, via: list[Place] | None = None) -> None:
    if not engaged_with(table.state, fighter):
        raise IllegalStep(f"{fighter.name} is touching no enemy, and can simply move")
    at, z = heading_for(table.state, fighter, to)
    stops = [stop if stop[2] else stop[:2] for stop in via or ()]
    way = route(table.state, fighter, at, stops, LONGEST_RETREAT, z) or route(table.state, fighter, at, stops, z=z)
    if way is None:
        raise IllegalStep(f"{fighter.name} has no way there")
    break_away(table, fighter, at, way)


def roll_to_retreat(dice: Dice, fighter: Fighter) -> int:
    return int(dice.face("distance", D6, Why(fighter, "rolls for how far they retreat")))


def roll_to_break_away(table: Table, fighter: Fighter) -> bool:
    return checks.initiative(table, fighter, "to break away", occasion="retreat")


def break_away(table: Table, fighter: Fighter, to: Point, way: Route | None, mid_fight: bool = False) -> None:
    passed = roll_to_break_away(table, fighter)
    table.say(f"{fighter.name} {'breaks away' if passed else 'cannot break away'}")
    strike_as_they_go(table, fighter, mid_fight)
    now = table[fighter]
    if way and now.standing and now.at != fighter.at:
        way = route(table.state, now, to, z=end_of(fighter, way).z)
    if passed and now.standing and way:
        allowance = roll_to_retreat(table.dice, fighter)
        walk(table, now, as_far_as(table.state, now, way, allowance), "retreats")
