"""Attacks by hand on doors, features and the hull."""

import math
from collections import Counter
from dataclasses import replace

from simulator.dice.questions import Why
from simulator.geometry.measure import TOUCH, within
from simulator.model.errors import IllegalStep, find, match
from simulator.model.events import Cue
from simulator.model.fields import Name, Names
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.scenery import FLIGHT
from simulator.model.state import State
from simulator.model.weapons import Weapon
from simulator.rules.close_combat.arms import as_carried, in_melee, need_arms
from simulator.rules.close_combat.melee import ATTACKED, SWINGS, Bout, Swing, Swings, attack_dice, boosted, to_hit
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.measuring import doors_near, near_feature
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit
from simulator.rules.shooting.ammo import check_ammo
from simulator.rules.shooting.scenery import as_a_target, batter, is_volatile, scenery_title, still_stands
from simulator.rules.shooting.volleys import roll_firepower
from simulator.rules.station.breaches import hit_hull, nearest_hull

HULL = Thing("hull", "hull")


def _touched(state: State, fighter: Fighter) -> list[Thing]:
    found = [Thing("door", door) for door in sorted(state.shut.intersection(doors_near(state, fighter, TOUCH)))]
    found += [
        Thing("obstacle", feature.id)
        for feature in state.layout.features
        if (feature.radius or feature.volatile) and feature.height and near_feature(state, fighter, feature, TOUCH)
    ]
    spot = nearest_hull(state.layout, fighter.at)
    return [*found, HULL] if spot and within(math.dist(spot.at, fighter.at) - fighter.radius, TOUCH) else found


@action(
    "smash",
    "Attack scenery",
    "basic",
    offers=lambda state, fighter: [
        (scenery_title(state, thing), {"target": thing.id}) for thing in _touched(state, fighter)
    ],
)
def smash(table: Table, fighter: Fighter, target: Name | None = None, weapons: Names = ()) -> None:
    """A Demolitions grenade, used if no other weapon is named, makes one sure hit."""
    state = table.state
    near = {
        thing.id: thing
        for thing in _touched(state, fighter)
        if thing.kind != "obstacle" or is_volatile(state, thing) or KINDS[state.feature(thing.id).kind].toughness
    }
    if not near:
        raise IllegalStep(f"{fighter.name} is not touching a closed door, the hull or anything else that can be broken")
    thing = near[find("door or feature in reach called", target, near)] if target else next(iter(near.values()))
    charges = [w for w in fighter.weapons if in_melee(fighter, w).demolishes and fighter.loaded(w)]
    charges = [w for w in charges if not weapons or match(w.name, weapons)][:1]
    blows = Counter(charges or attack_dice(fighter, need_arms(state, fighter, weapons), False))
    ATTACKED.fire(table, fighter, Bout(tuple(blows)))
    like_a_fighter = not charges and is_volatile(state, thing)  # all else is hit without a roll
    swings = _swings_at(table, fighter, thing, list(blows.elements()))
    landed = [swing for swing in swings if not like_a_fighter or _hits(table, fighter, swing.weapon, thing)]
    hits = Counter(boosted(Hit.of(one.weapon.name, one.weapon.profiles[0], fighter), one) for one in landed)
    ammo = [
        (w, roll_firepower(table.dice, in_melee(fighter, w), fighter).ammo_tests) for w in blows if w.profiles[0].ammo
    ]
    cue = Cue("blow", fighter.id, thing.id, hits=len(landed))
    table.say(f"{fighter.name} attacks {scenery_title(state, thing)}" + ("" if hits else ", and misses"), cue=cue)
    if thing == HULL and hits and (spot := nearest_hull(state.layout, fighter.at)):
        hit_hull(
            table,
            replace(spot, z=fighter.z + FLIGHT),
            max(hits, key=lambda hit: hit.strength),
            len(landed),
        )
    else:
        for hit, times in hits.items():
            if still_stands(table.state, thing):
                batter(table, thing, hit, times)
    for weapon, tests in ammo:
        check_ammo(table, fighter, as_carried(fighter, weapon), weapon.profiles[0], tests)


def _swings_at(table: Table, fighter: Fighter, thing: Thing, weapons: list[Weapon]) -> Swings:
    """With what skills add to them. Neither a planted charge nor a Reckless blow is placed with any skill."""
    target = as_a_target(thing, fighter.at, fighter)
    dice = [(Swing(target, weapon, 0), in_melee(fighter, weapon)) for weapon in weapons]
    plain = tuple(die for die, gun in dice if gun.reckless or gun.demolishes)
    skilled = tuple(die for die, _ in dice if die not in plain)
    return plain + SWINGS.ask(table, skilled, fighter, Bout(tuple(dict.fromkeys(weapons))))


def _hits(table: Table, fighter: Fighter, weapon: Weapon, thing: Thing) -> bool:
    why = Why(fighter, f"rolls to hit {scenery_title(table.state, thing)} with {weapon.called}")
    return table.dice.at_least("hit", to_hit(fighter, weapon), why)
