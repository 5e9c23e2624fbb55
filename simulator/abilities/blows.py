"""The skills and items that make a fighter's blows land harder."""

from dataclasses import replace
from functools import partial

from simulator.abilities.answers import item, skill
from simulator.abilities.wounding import backstab
from simulator.dice.questions import Why
from simulator.model.errors import plain
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.weapons import BARE_HANDS
from simulator.rules.close_combat.arms import in_melee
from simulator.rules.close_combat.melee import SWINGS, Boost, Bout, Swing, Swings
from simulator.rules.core.actions import activation_of
from simulator.rules.core.catalogue import Abilities, traits_called
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import HIT_LANDS, Blow, Hit


def _with_traits(hit: Hit, *names: str) -> Hit:
    return replace(hit, traits=hit.traits | traits_called(*names))


BULL_CHARGE = Boost("Bull Charge", lambda hit: replace(hit, strength=hit.strength + 1), knockback=True)
CRUSHING_BLOW = Boost("Crushing Blow", lambda hit: replace(hit, strength=hit.strength + 1, damage=_more_damage(hit)))
FISTS_OF_STEEL = Boost("Fists of Steel", lambda hit: replace(hit, strength=hit.strength + 2, damage=hit.damage + 1))
KING_HIT = Boost("King Hit", lambda hit: _with_traits(hit, "Concussion", "Pulverise", "Shock"), knockback=True)
KILLING_BLOW = Boost(
    "Killing Blow", lambda hit: replace(hit, strength=2 * hit.strength, damage=2 * hit.damage, no_armour=True)
)
ONE_PUNCH = Boost("One Punch", lambda hit: replace(hit, strength=8, damage=2, no_armour=True))
MANTLE = Boost("pyromantic mantle", lambda hit: _with_traits(hit, "Blaze"))


def _more_damage(hit: Hit) -> int:
    """A weapon with no Damage gains none."""
    return hit.damage + 1 if hit.damage else 0


def _is_unarmed(swing: Swing) -> bool:
    return swing.weapon == BARE_HANDS or plain(swing.weapon.name) == plain("unarmed attack")


def _bull_charge(table: Table, swings: Swings, fighter: Fighter, bout: Bout) -> Swings:
    return tuple(s.with_boost(BULL_CHARGE) if bout.charged and in_melee(fighter, s.weapon).melee else s for s in swings)


def _fists_of_steel(table: Table, swings: Swings, fighter: Fighter, bout: Bout) -> Swings:
    return tuple(swing.with_boost(FISTS_OF_STEEL) if _is_unarmed(swing) else swing for swing in swings)


def _mantle(table: Table, swings: Swings, fighter: Fighter, bout: Bout) -> Swings:
    is_theirs = activation_of(table.state, fighter) if table.state.battle else not bout.reaction
    return tuple(swing.with_boost(MANTLE) for swing in swings) if is_theirs else swings


def _name_a_die(table: Table, swings: Swings, fighter: Fighter, boost: Boost) -> Swing | None:
    """Any but a Sidearm's. One that has a boost already comes first."""
    dice: dict[str, Swing] = {}
    split = len({swing.target for swing in swings}) > 1
    for swing in sorted(swings, key=lambda swing: -len(swing.boosts)):
        if not in_melee(fighter, swing.weapon).sidearm:
            dice.setdefault(f"{swing.weapon.name} at {swing.target.name}" if split else swing.weapon.name, swing)
    why = Why(fighter, f"With what does {fighter.name} make the {boost.source}?")
    return dice[table.dice.choose("blow", why, tuple(dice))] if dice else None


def _crushing_blow(table: Table, swings: Swings, fighter: Fighter, bout: Bout) -> Swings:
    dice = list(swings)
    if named := _name_a_die(table, swings, fighter, CRUSHING_BLOW):
        dice[dice.index(named)] = named.with_boost(CRUSHING_BLOW)
    return tuple(dice)


def _swaps(table: Table, swings: Swings, fighter: Fighter, boost: Boost, worth: int) -> bool:
    """It is the first option for a fighter with no more dice than it is `worth`."""
    if any(one in (KING_HIT, KILLING_BLOW, ONE_PUNCH) for swing in swings for one in swing.boosts):
        return False
    why = Why(fighter, f"Does {fighter.name} swap all their Attack dice for one {boost.source}?")
    return table.dice.agrees("swap", why, by_default=len(swings) <= worth)


def _killing_blow(table: Table, swings: Swings, fighter: Fighter, bout: Bout) -> Swings:
    able = any(not in_melee(fighter, swing.weapon).sidearm for swing in swings)
    if able and _swaps(table, swings, fighter, KILLING_BLOW, 2):
        named = _name_a_die(table, swings, fighter, KILLING_BLOW)
        return (named.with_boost(KILLING_BLOW),) if named else swings
    return swings


def _one_fist(boost: Boost, worth: int, table: Table, swings: Swings, fighter: Fighter, bout: Bout) -> Swings:
    if swings and all(map(_is_unarmed, swings)) and _swaps(table, swings, fighter, boost, worth):
        return (max(swings, key=lambda swing: len(swing.boosts)).with_boost(boost),)
    return swings


def _backstab(state: State, hit: Hit, blow: Blow, traits: Abilities) -> Hit:
    stabbed = backstab(state, hit, blow, traits) if traits & traits_called("Melee", "Versatile") else hit
    return replace(stabbed, boosts=(*hit.boosts, "Backstab")) if stabbed != hit else hit


RECORDS = (
    skill("Backstab", "Melee weapons get +1 Strength from outside the target's arc.", (HIT_LANDS(_backstab),)),
    skill("Bull Charge", "On a Charge, Melee weapons have +1 Strength and Knockback.", (SWINGS(_bull_charge),)),
    skill(
        "Crushing Blow",
        "One Attack die, not a Sidearm's, has +1 Strength and +1 Damage.",
        (SWINGS(_crushing_blow),),
        choices=("blow",),
    ),
    skill("Fists of Steel", "Unarmed attacks have +2 Strength, and Damage 2.", (SWINGS(_fists_of_steel),)),
    skill(
        "Killing Blow",
        "May swap all their Attack dice for one, not a Sidearm's, at double Strength and Damage with no armour save.",
        (SWINGS(_killing_blow),),
        choices=("swap", "blow"),
    ),
    skill(
        "King Hit",
        "Unarmed, may swap all their Attack dice for one with Concussion, Knockback, Pulverise and Shock.",
        (SWINGS(partial(_one_fist, KING_HIT, 1)),),
        choices=("swap",),
    ),
    skill(
        "One Punch",
        "Unarmed, may swap all their Attack dice for one at Strength 8 and Damage 2 with no armour save.",
        (SWINGS(partial(_one_fist, ONE_PUNCH, 3)),),
        choices=("swap",),
    ),
    item(MANTLE.source, "In their own activation, their blows have Blaze.", (SWINGS(_mantle),)),
)
