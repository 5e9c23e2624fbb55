"""Knockback on those who are hit, and recoil on those who shoot."""

from collections.abc import Callable, Sequence

from simulator.dice.questions import BEARING, Why
from simulator.geometry.measure import Point, along, bearing_to
from simulator.model.events import Ruling
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import State
from simulator.model.weapons import BARE_HANDS, Weapon, WeaponType
from simulator.rules.core import checks
from simulator.rules.core.handling import Handling
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit, from_the_front
from simulator.rules.movement.pushes import carry_out, collides, doubled, keep_apart, printed, push, slide

HEAVY = 4  # the Strength from which low gravity adds knockback and recoil
KICKS = ("kinetic", "plasma", "melta")


def knockback_distance(state: State, weapon: Weapon, gun: Handling, strength: int) -> float:
    """The trait, and low gravity's Weapon Recoil. 0 for a weapon with neither."""
    heavy = state.rules.low_gravity and strength >= HEAVY and weapon != BARE_HANDS
    if not gun.knockback:
        return doubled(state, 1) if heavy else 0.0
    return doubled(state, 1) + (printed(state, 1) if heavy else 0.0)


def recoil_distance(state: State, weapon: WeaponType, strength: int) -> float:
    """Shooter Recoil. 0 for a weapon with no kick."""
    return printed(state, 1) if state.rules.low_gravity and weapon in KICKS and strength >= HEAVY else 0.0


def _roll_for_knockback(table: Table, victim: Fighter, hit: Hit) -> bool:
    """For a hit with no hit roll of its own."""
    why = Why(hit.roller, f"rolls to knock {victim.name} back", "Knockback", victim)
    return table.dice.at_least("knockback", victim.stats.s, why)


def knock_back(
    table: Table,
    victim: Fighter,
    hits: Sequence[Hit],
    distance: float,
    hit_roll: int | None,
    follow: Callable[[], None] | None = None,
) -> Sequence[Hit]:
    """Returns one attack's hits as they then land. `hit_roll` has its modifiers. `follow` comes before the 1" rule."""
    if not distance or not table[victim].on_board or not (source := hits[0].source):
        return hits
    ruling: Ruling = "Knockback without a hit roll" if hit_roll is None else ""
    if hit_roll is None and not _roll_for_knockback(table, victim, hits[0]):
        table.say(f"{victim.name} is not knocked back", ruling=ruling)
        return hits
    if hit_roll is not None and hit_roll < victim.stats.s:
        return hits
    before, victim = table.state, table[victim]
    move = table.recall(slide, victim, _away_from(table, source, victim), distance)
    extra_inch = distance == doubled(before, 1) + 1
    move = carry_out(
        table, victim, move, "Knockback", "is knocked back", ruling="Printed distances" if extra_inch else ruling
    )
    if hurts := collides(before, victim, move):
        table.say(f"The collision adds 1 Damage against {victim.name}")
    if follow:
        follow()
    keep_apart(table, victim, before)
    # Armour is judged by the side that was hit, wherever the fighter ends up.
    side = along(table[victim].at, victim.facing, 1) if from_the_front(victim, hits[0]) else None
    return [changed(hit, source=side, damage=hit.damage + (1 if hurts else 0)) for hit in hits]


def _away_from(table: Table, source: Point, fighter: Fighter) -> float:
    if source == fighter.at:
        return float(table.dice.face("bearing", BEARING, Why(fighter, "rolls for the way that they are thrown")))
    return bearing_to(source, fighter.at)


def recoil(table: Table, shooter: Fighter, bearing: float, distance: float) -> None:
    shooter = table[shooter]
    if not distance or not shooter.on_board:
        return
    if checks.strength(table, shooter, "against recoil"):
        table.say(f"{shooter.name} holds against the recoil")
    else:
        push(table, shooter, bearing + 180, distance, "Recoil", "recoils", ruling="Printed distances")
