"""What hits do to a fighter on open floor, for the maps and the opponent, which weigh thousands of attacks."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from simulator.dice.outcomes import NEVER
from simulator.model.fighters import Condition, Fighter, Influence, Rank, Stats, Status
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.odds.preview import INJURIES, Injury, injury_of
from simulator.odds.shots import anonymous, volleys
from simulator.odds.trial import outcomes_on
from simulator.rules.core.catalogue import Abilities, abilities_of, traits_of
from simulator.rules.core.sockets import Watch
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import SAVE, Blow, Hit
from simulator.rules.harm.injury import suffer
from simulator.rules.shooting.impacts import Victim, hits_on
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.shooting.volleys import Attack

BYSTANDER = Fighter("attacker", "", "A", (0.0, -1.0), facing=180.0)


@cache
def _guards(traits: Abilities) -> bool:
    return any(hook.socket is SAVE for trait in traits for hook in trait.hooks)


class FighterCard(NamedTuple):
    """A fighter with no name or place. The rules are handed one who is made from this alone, so it is a whole key."""

    stats: Stats
    rank: Rank
    wargear: tuple[str, ...]
    skills: tuple[str, ...]
    status: Status
    wounds_lost: int
    flesh_wounds: int
    conditions: tuple[Condition, ...]
    weapons: tuple[Weapon, ...]  # only those that guard them
    under: tuple[Influence, ...]

    @classmethod
    def of(cls, f: Fighter) -> "FighterCard":
        shields = tuple(weapon for weapon in f.weapons if _guards(traits_of(weapon.profiles[0])))
        health = f.status, f.wounds_lost, f.flesh_wounds, f.conditions
        return cls(f.stats, f.rank, f.wargear, f.skills, *health, shields, f.under)


class Strike(NamedTuple):
    profile: Profile
    natural: int | None  # the hit roll, if it had one of its own
    times: int = 1
    ranged: bool = True
    short_range: bool = False


def _target(card: FighterCard) -> Fighter:
    return Fighter("target", "", "B", **card._asdict())


@lru_cache(maxsize=8192)
def injuries_from(attacker: FighterCard, strike: Strike, target: FighterCard) -> dict[Injury, Fraction]:
    """The two face each other, with nothing near to be knocked into."""
    first = replace(BYSTANDER, **attacker._asdict())
    second = _target(target)
    blow = Blow(second, first, strike.natural, strike.ranged, strike.short_range)
    victim = Victim(blow, Hit.of("", strike.profile, first), strike.times)
    hits = tuple(hits_on(State(fighters={first.id: first, second.id: second}), victim))
    return _injuries(first if _watches(abilities_of(first)) else BYSTANDER, hits, target)


@cache
def _watches(abilities: Abilities) -> bool:
    """Once a hit has landed, only such an attacker has any more say in it."""
    return any(isinstance(hook, Watch) for ability in abilities for hook in ability.hooks)


@lru_cache(maxsize=8192)
def _injuries(attacker: Fighter, hits: tuple[Hit, ...], card: FighterCard) -> dict[Injury, Fraction]:
    """Most attackers, ranges and hit rolls come to the same few hits."""
    target = _target(card)

    def rule(table: Table) -> Injury:
        suffer(table, target, *hits)
        return injury_of(target, table[target])

    return outcomes_on(State(fighters={attacker.id: attacker, target.id: target}), rule)


@lru_cache(maxsize=8192)
def injuries_from_shot(
    attacker: FighterCard, profile: Profile, attack: Attack, short: bool, target: FighterCard
) -> dict[Injury, Fraction]:
    """Misses count as unharmed, and so does a Blast that scatters."""
    found = dict.fromkeys(INJURIES, NEVER)
    for (natural, shots), chance in volleys(attack).items():
        direct = attack.gun.form == "line"
        strike = Strike(profile, natural if direct else None, shots if direct else 1, True, short)
        if not natural or attack.gun.harmless:
            found["unharmed"] += chance
            continue
        for injury, share in injuries_from(attacker, strike, target).items():
            found[injury] += chance * share
    return found


def takes_down(shot: Shot, target: Fighter) -> Fraction:
    """The chance of leaving them Seriously Injured or Out of Action."""
    attack = anonymous(shot.attack, 0)
    found = injuries_from_shot(
        FighterCard.of(shot.shooter), shot.profile, attack, shot.band == "short", FighterCard.of(target)
    )
    return found["out"] + found["serious"]
