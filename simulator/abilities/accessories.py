"""Aids to shooting. One that is fitted to a gun counts among that weapon's traits."""

from dataclasses import replace

from simulator.abilities.answers import helps_test, item, worse
from simulator.abilities.weapon_handling import SILENCE, UNSTABLE, once_a_battle, overload
from simulator.abilities.wounding import RENDING
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.rules.close_combat.melee import ATTACK_DICE, SWINGS, Boost, Bout, Swings
from simulator.rules.core.catalogue import Abilities, traits_of
from simulator.rules.core.handling import HANDLING, Handling, handling
from simulator.rules.core.sight import OPTICS, Optics, optics_of
from simulator.rules.core.sockets import Answer
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import HIT_LANDS, Blow, Hit
from simulator.rules.shooting.ammo import AMMO_SYMBOLS
from simulator.rules.shooting.line_of_fire import LINED_UP, Shot


def _infra_sight(optics: Optics, fighter: Fighter, gun: Handling | None) -> Optics:
    """It is of no use to a profile with Rapid Fire or Blast."""
    if gun and gun.form != "blast" and not gun.firepower_dice:
        return optics._replace(night_sight=True, ignores_cover=1)
    return optics


def _name_the_sight(state: State, shot: Shot, shooter: Fighter, traits: Abilities) -> Shot:
    helps = shot.optics and shot.sight.cover != "open" and optics_of(shooter, shot.gun).ignores_cover
    return shot.noted("Infra-sight", "cover counts for 1 less") if helps else shot


def _better_aim(label: str) -> Answer:
    return LINED_UP(lambda state, shot, *_: shot.modified(label, 1) if shot.modifier("Aim") else shot)


def as_at_short_range(shot: Shot, label: str) -> Shot:
    """The Short accuracy at Long range, where that is better. A las-projector is part of it."""
    short, long = shot.profile.accuracy
    short += 1 if LAS_PROJECTOR in shot.hit.traits else 0
    if shot.band != "long" or not shot.profile.short or short <= long or shot.modifier(TELESCOPIC):
        return shot
    return replace(shot, modifiers=((label, short), *shot.without("Long range").modifiers))


def _telescopic(state: State, shot: Shot, shooter: Fighter, traits: Abilities) -> Shot:
    return as_at_short_range(shot, TELESCOPIC) if shot.modifier("Aim") else shot


def suspend(gun: Handling, profile: Profile, wielder: Abilities) -> Handling:
    return gun._replace(unwieldy=False, suspended=True) if gun.unwieldy else gun


def name_the_suspensors(state: State, shot: Shot, shooter: Fighter, traits: Abilities) -> Shot:
    return shot.noted("Suspensors", "a Basic action") if shot.gun.suspended else shot


def _focused(state: State, hit: Hit, blow: Blow, traits: Abilities) -> Hit:
    return worse(hit, "the focusing crystal", ap=hit.ap - 2)


def _crystal_cracks(table: Table, fighter: Fighter, weapon: Weapon, profile: Profile, symbols: int) -> None:
    if UNSTABLE not in traits_of(profile):
        overload(table, fighter, weapon, profile, symbols)


def _steadied(gun: Handling, profile: Profile, wielder: Abilities) -> Handling:
    return gun if gun.melee else suspend(gun, profile, wielder)


def _has_a_hand_free(fighter: Fighter) -> bool:
    guns = (handling(profile) for weapon in fighter.weapons for profile in weapon.profiles)
    return not any(gun.unwieldy and not gun.melee for gun in guns)


def _claw(table: Table, dice: Swings, fighter: Fighter, bout: Bout) -> Swings:
    if not dice or not _has_a_hand_free(fighter):
        return dice
    return (*dice[:-1], dice[-1].with_boost(Boost("the third arm", _rending)))


def _rending(hit: Hit) -> Hit:
    return replace(hit, traits=hit.traits | {RENDING})


TELESCOPIC = "Telescopic sight"
LAS_PROJECTOR = item(
    "las-projector",
    "+1 to hit at Short range.",
    (LINED_UP(lambda state, shot, *_: shot.modified("Las-projector", 1) if shot.band == "short" else shot),),
)
FOCUSING_CRYSTAL = item(
    "focusing crystal",
    "A las weapon's AP is 2 stronger, and it is Unstable.",
    (HIT_LANDS(_focused), AMMO_SYMBOLS(_crystal_cracks)),
)
RECORDS = (
    FOCUSING_CRYSTAL,
    LAS_PROJECTOR,
    item(
        "infra-sight",
        'One gun shoots through smoke and 9" farther into the dark, and cover counts for 1 less. '
        "Not a grenade, or a gun with Rapid Fire or Blast.",
        (OPTICS(_infra_sight), LINED_UP(_name_the_sight)),
    ),
    item("mono-sight", "Aim gives +2, and not +1.", (_better_aim("Mono-sight"),)),
    item("sensor skull", "Aim gives 1 more, on top of any sight or skill.", (_better_aim("Sensor skull"),)),
    item("telescopic sight", "After Aim, the Short accuracy holds at Long range.", (LINED_UP(_telescopic),)),
    item(
        "third arm",
        "An Unwieldy gun fires as a Basic action. With no such gun, they make one more attack, which has Rending.",
        (
            HANDLING(_steadied),
            ATTACK_DICE(lambda dice, fighter, bout: dice + 1 if _has_a_hand_free(fighter) else dice),
            SWINGS(_claw),
        ),
    ),
    item("gunshroud", "Firing the gun does not reveal its user.", (SILENCE,)),
    item(
        "suspensors",
        "An Unwieldy gun fires as a Basic action, and an Unwieldy blade takes one hand.",
        (HANDLING(suspend), LINED_UP(name_the_suspensors)),
    ),
    item(
        "gold-plated gun",
        "Leadership is 1 better, and the gun re-rolls one failed Ammo test a battle.",
        (helps_test(1, lambda test: test.name == "leadership"), once_a_battle("The gold-plated gun", "ammo")),
    ),
)
