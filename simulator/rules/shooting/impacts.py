"""All that one shot strikes, which is assigned before any of it is resolved, and how each victim is struck."""

from typing import NamedTuple

from simulator.geometry.measure import Disc
from simulator.model.fighters import Fighter
from simulator.model.state import Breach, State
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import ATTACK_OVER, Blow, Hit, as_it_lands
from simulator.rules.harm.injury import can_be_hurt, pin, suffer
from simulator.rules.movement.knockback import knock_back
from simulator.rules.shooting.dangerous import Stray


class Victim(NamedTuple):
    blow: Blow
    hit: Hit
    times: int = 1
    to_hit: int = 0  # what was added to the hit roll


class Impacts(NamedTuple):
    victims: tuple[Victim, ...] = ()
    hull: tuple[Breach, int] | None = None  # where it would be breached, and how many shots reach it
    terrain: tuple[tuple[Stray, int], ...] = ()
    markers: tuple[Disc, ...] = ()


def hits_on(state: State, victim: Victim) -> list[Hit]:
    """Each, as it lands."""
    first = as_it_lands(state, victim.hit, victim.blow)
    if victim.times == 1:
        return [first]
    return [first, *[as_it_lands(state, victim.hit, victim.blow._replace(first=False))] * (victim.times - 1)]


def strike(table: Table, victim: Victim, knockback: float) -> bool:
    """One ranged attack's hits on one fighter. Returns whether they did any harm."""
    fighter = victim.blow.victim
    if not can_be_hurt(table[fighter]):
        return False
    roll = None if victim.blow.natural is None else victim.blow.natural + victim.to_hit
    hits = knock_back(table, fighter, hits_on(table.state, victim), knockback, roll)
    before = _harm_to(table[fighter])
    # Pinning waits, since a Prone fighter has no front for armour to be better from.
    suffer(table, fighter, *hits)
    harmed = _harm_to(table[fighter]) != before
    if hits[0].pins:
        pin(table, fighter, by_a_shot=True, regardless=hits[0].sure_to_pin)
    return harmed


def _harm_to(fighter: Fighter) -> tuple[int, int, str]:
    return fighter.wounds_lost, fighter.flesh_wounds, fighter.status


def after_attack(table: Table, victim: Victim) -> None:
    """For the traits that wait until the attack is over."""
    ATTACK_OVER.fire(table, victim.blow.victim, victim.hit, victim.blow.attacker)
