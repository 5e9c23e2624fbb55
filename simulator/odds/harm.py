"""What hits do to a fighter on open floor, for the maps and the opponent, which weigh thousands of attacks."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import NamedTuple

from simulator.dice.outcomes import NEVER, SURE
from simulator.dice.questions import D6
from simulator.geometry.measure import Disc
from simulator.model.fighters import Condition, Fighter, Influence, Rank, Stats, Status
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.odds.preview import INJURIES, Injury, injury_of
from simulator.odds.shots import anonymous, scatter_odds, volleys
from simulator.odds.trial import outcomes_on
from simulator.rules.core.catalogue import Abilities, abilities_of, traits_of
from simulator.rules.core.hooks import watches_of
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import SAVE, Blow, Hit
from simulator.rules.harm.injury import suffer
from simulator.rules.shooting.explosions import caught_by, place_markers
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
    # Once a hit has landed, only an attacker who watches some hook has any more say in it.
    return _injuries(first if watches_of(abilities_of(first)) else BYSTANDER, hits, target)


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
    attacker: FighterCard, profile: Profile, attack: Attack, short: bool, target: FighterCard, astray: Fraction = NEVER
) -> dict[Injury, Fraction]:
    """`astray` is the chance that each shot of a miss strikes them all the same."""
    found = dict.fromkeys(INJURIES, NEVER)
    for (natural, shots), chance in volleys(attack).items():
        each = NEVER if attack.gun.harmless else SURE if natural else astray
        found["unharmed"] += chance * (1 - each) ** shots
        for times in range(1, shots + 1):
            if weight := chance * math.comb(shots, times) * each**times * (1 - each) ** (shots - times):
                strike = Strike(profile, natural if attack.gun.form == "line" else None, times, True, short)
                for injury, share in injuries_from(attacker, strike, target).items():
                    found[injury] += weight * share
    return found


@lru_cache(maxsize=64)
def caught_by_a_miss(radius: float, base: float, environment: str) -> Fraction:
    """That a Blast marker which scatters still catches its target. On open floor every bearing is alike."""
    target = Fighter("target", "", "B", base=base)

    def caught(distance: int, table: Table) -> bool:
        return bool(caught_by(table.state, [target], place_markers(table, Disc(distance, 0.0, radius))))

    state = State(fighters={target.id: target}, environment=environment)
    rolls = ((distance, chance) for distance, chance in scatter_odds().items() if distance in D6.faces)
    return sum((chance * outcomes_on(state, partial(caught, n)).get(True, NEVER) for n, chance in rolls), NEVER)


def takes_down(state: State, shot: Shot, target: Fighter) -> Fraction:
    """The chance of leaving them Seriously Injured or Out of Action."""
    attack, shooter = anonymous(shot.attack, 0), FighterCard.of(shot.shooter)
    astray = caught_by_a_miss(shot.gun.radius, target.base, state.environment) if shot.form == "blast" else NEVER
    found = injuries_from_shot(shooter, shot.profile, attack, shot.band == "short", FighterCard.of(target), astray)
    return found["out"] + found["serious"]
