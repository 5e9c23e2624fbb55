"""The Delta-7 hazards that stand on the floor: machines, fuel, and what grows in the dark."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from shapely.geometry.base import BaseGeometry

from simulator.abilities.after_effects import BLAZE
from simulator.abilities.wounding import GAS, RENDING, SHOCK
from simulator.dice.questions import D6, Why
from simulator.geometry.measure import Point
from simulator.hazards.darkness import UNLIT_AREA
from simulator.hazards.ductways import DUCTWAY
from simulator.hazards.effects import drop_those_on, first_of_its_kind, hurt, roll_to_work
from simulator.hazards.generators import GENERATORIUM
from simulator.hazards.nearness import Use, in_range, joined, near, zones
from simulator.model.events import Cue
from simulator.model.fields import Name
from simulator.model.fighters import Fighter, Influence
from simulator.model.layout import Feature, Thing
from simulator.model.state import State
from simulator.model.weapons import Weapon
from simulator.model.words import capital, listed
from simulator.rules.core import checks
from simulator.rules.core.catalogue import traits_of
from simulator.rules.core.influences import exert, lift
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.moments import ACTIVATION_ENDED, ENTERED, NOTES, TERRAIN_STIRS
from simulator.rules.core.names import feature_title
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit
from simulator.rules.harm.injury import pin
from simulator.rules.morale.insanity import drive_insane
from simulator.rules.setup.enclosures import guards
from simulator.rules.shooting.dangerous import LIKE_FIGHTERS, TERRAIN_HIT
from simulator.rules.shooting.scenery import SCENERY_TOUGHNESS
from simulator.rules.station.air import in_vacuum
from simulator.rules.station.doors import LOCK

DEVICE, VAULT = "archaeotech-device", "secure-vault"
CHARGED = Influence("Charged")
JOLT = Hit("an electric shock", 2, traits=frozenset({SHOCK}))
FIREBALL = Hit("burning promethium", 5, damage=2, traits=frozenset({BLAZE}))
SPORES = Hit("fungal spores", 0, traits=frozenset({GAS}))
HATCHLINGS = Hit("xenos hatchlings", 1, traits=frozenset({RENDING}))
ABLAZE, BURNT = "ablaze", "burnt out"
AT_DEVICE = Use((DEVICE,))


def _stays_by(table: Table, fighter: Fighter, feature: Feature, distance: float) -> bool:
    """Whether an activation has ended in range of it, and no other of its kind has been dealt with."""
    return in_range(table.state, fighter, feature, distance) and first_of_its_kind(table, feature, fighter)


def _whisper(table: Table, circle: Feature, fighter: Fighter) -> None:
    """The Cult Ritual Chamber."""
    if "insane" in fighter.conditions or not _stays_by(table, fighter, circle, 6):
        return
    if checks.willpower(table, fighter, "against the ritual circle"):
        table.say(f"{fighter.name} shuts out the whispers")
    elif drive_insane(table, fighter):
        table.spring(circle, fighter, "Driven Insane", f"The whispers drive {fighter.name} Insane")


def _charged(weapon: Weapon) -> Weapon:
    profiles = (p if SHOCK in traits_of(p) else p.for_the_battle((*p.traits, SHOCK.name)) for p in weapon.profiles)
    return replace(weapon, profiles=tuple(profiles))


@AT_DEVICE.action("activate-device", "Activate device", "basic")
def activate_device(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    device = AT_DEVICE.pick(table.state, fighter, feature)
    # One that stands up from the floor has no platform.
    on_it = near(table.state, device, 3 if device.height else 0)
    if roll_to_work(table, fighter, device):
        for other in on_it:
            table.change(other, weapons=tuple(map(_charged, other.weapons)))
            exert(table, lift(table, other, CHARGED.name), CHARGED)
        names = listed(other.name for other in on_it) or "nobody"
        table.say(f"The device gives Shock to the weapons of {names}", cue=Cue(by=device.id))
        return
    for other in on_it:
        pin(table, other)
        hurt(table, other, JOLT, D6)


def _detonate(table: Table, cache: Feature, hit: Hit, point: Point) -> None:
    if not table.dice.at_most(
        "hazard", 3 - hit.ap, Why(hit.roller, "rolls to breach the promethium cache", "To pierce the promethium cache")
    ):
        table.say("The shot glances off the promethium cache", cue=Cue(on=cache.id))
        return
    table.spring(cache, None, "The promethium cache detonates", "The promethium cache is breached")
    caught = near(table.state, cache, 3)
    table.swap(replace(cache, height=0.0))
    table.put("marks", cache.id, BURNT if in_vacuum(table.state, cache.at) else ABLAZE)
    names = listed(fighter.name for fighter in caught) or "nobody"
    table.say(f"It detonates, and catches {names}", "blast", path=(cache.at,), radius=3 + cache.spread)
    table.in_turn(*(partial(_engulf, table, fighter) for fighter in caught), partial(drop_those_on, table, cache))


def _engulf(table: Table, fighter: Fighter) -> None:
    pin(table, fighter)
    hurt(table, fighter, FIREBALL)


def _flames(state: State, cache: Feature, fighter: Fighter) -> BaseGeometry | None:
    caches = state.features(cache.kind)
    alight = [one for one in caches if state.marks.get(one.id) == ABLAZE and not in_vacuum(state, one.at)]
    blaze = joined(cache, alight) if cache in alight else None
    return blaze.buffer(fighter.radius - 0.01) if blaze else None


def _burn(table: Table, cache: Feature, fighter: Fighter) -> None:
    if first_of_its_kind(table, cache, fighter):
        table.spring(cache, fighter, "Burnt by the blaze", f"{fighter.name} goes into the blaze")
        hurt(table, fighter, FIREBALL)


def _go_out(table: Table, cache: Feature) -> None:
    if table.state.marks.get(cache.id) == ABLAZE and in_vacuum(table.state, cache.at):
        table.put("marks", cache.id, BURNT)
        table.say("The vacuum puts out the burning promethium", cue=Cue(on=cache.id))


def _takes_strays(state: State, cache: Feature, others: tuple[Feature, ...]) -> tuple[Feature, ...]:
    return *others, cache


def _armoured(state: State, vault: Feature, toughness: int, thing: Thing) -> int:
    return 8 if thing.kind == "door" and guards(state, vault, thing.id) else toughness


def _vault_faults(state: State) -> Iterator[Problem]:
    for vault in state.features(VAULT):
        if not any(guards(state, vault, door) for door in state.doors):
            yield Problem(
                f"{capital(feature_title(state, vault))} needs a door across its entrance. "
                "As a [[piece]], it comes with one.",
                vault.at,
            )
        for duct in state.features(DUCTWAY):
            if vault.covers(duct.shape[0]) != vault.covers(duct.shape[1]):
                yield Problem(
                    f"{capital(feature_title(state, duct))} may not lead into {feature_title(state, vault)}.", duct.at
                )


def _spore(table: Table, fungus: Feature, fighter: Fighter) -> None:
    if _stays_by(table, fighter, fungus, 2) and not in_vacuum(table.state, fighter.at):
        table.spring(fungus, fighter, "Breathes the spores", f"{fighter.name} breathes the spores")
        hurt(table, fighter, SPORES)


def _glow(state: State, fungus: Feature, notes: tuple[str, ...], fighter: Fighter) -> tuple[str, ...]:
    return (*notes, "+1 to be spotted") if in_range(state, fighter, fungus, 2) else notes


def _hatch(table: Table, sac: Feature, fighter: Fighter) -> None:
    """The Xenos Nesting Chamber."""
    if not _stays_by(table, fighter, sac, 1):
        return
    if table.dice.at_most("hazard", 3, Why(fighter, "rolls to see if the egg sac hatches", "To hatch")):
        table.spring(sac, fighter, "Attacked by hatchlings", f"Hatchlings swarm over {fighter.name}")
        pin(table, fighter)
        hurt(table, fighter, HATCHLINGS, D6)
    else:
        table.say("The egg sac lies still", cue=Cue(by=sac.id))


_kind = partial(Kind, family="Delta-7")
RECORDS = (
    _kind(
        "ritual-circle",
        'Ending an activation within 6" takes a Willpower check, or Insanity.',
        size=4,
        is_round=True,
        hooks=(ACTIVATION_ENDED.watch(_whisper),),
        zones=zones(("Whispers", 6.0)),
    ),
    _kind(
        DEVICE,
        "An Intelligence check at its console gives Shock to the weapons of all on it. A failure electrocutes them.",
        size=4,
        is_round=True,
        actions=(activate_device,),
        zones=lambda state, device: [("Charges", 3.0 if device.height else 0.0)],
    ),
    GENERATORIUM,
    _kind(
        "promethium-cache",
        'A hit breaches it on 1-3, or more with AP: S5 D2 Blaze for all within 3". Then it burns.',
        size=3,
        height=1.5,
        dangerous=True,
        trips=_flames,
        hooks=(
            TERRAIN_HIT.watch(_detonate),
            ENTERED.watch(_burn),
            TERRAIN_STIRS.watch(_go_out),
            LIKE_FIGHTERS.watch(_takes_strays),
        ),
        zones=lambda state, cache: [("Fireball", 3.0)] if cache.height else [],
    ),
    UNLIT_AREA,
    _kind(
        VAULT,
        "Its door is Toughness 8, takes 11 to force, and its terminal is at -4.",
        size=6,
        walled=True,
        hooks=(
            SCENERY_TOUGHNESS.watch(_armoured),
            LOCK.watch(lambda state, vault, harder, door: 2 if guards(state, vault, door) else harder),
        ),
        errors=_vault_faults,
    ),
    _kind(
        "fungus-sprawl",
        'Ending an activation within 2" means a Gas hit.',
        size=3,
        is_round=True,
        hooks=(ACTIVATION_ENDED.watch(_spore), NOTES.watch(_glow)),
        zones=zones(("Spores", 2.0)),
    ),
    _kind(
        "egg-sac",
        'Ending an activation within 1" hatches it on 1-3: Pinned, and D6 S1 Rending hits.',
        size=1.5,
        is_round=True,
        height=1,
        hooks=(ACTIVATION_ENDED.watch(_hatch),),
        zones=zones(("Hatches", 1.0)),
    ),
)
