"""What an attack is worth, where taking an enemy Out of Action is 1. The odds are the rules' own.

Fighters who are armed alike, or who take a hit alike, share one `Arms` or one `Body`, and so share their tables.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.analysis.opponent.views import HIDDEN, RANGES
from simulator.dice.outcomes import outcomes
from simulator.dice.questions import EITHER_PLAYER, Why
from simulator.geometry.measure import Floats
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.odds.harm import FighterCard, Strike, injuries_from
from simulator.odds.moves import charge_ranges
from simulator.odds.preview import Injury
from simulator.odds.shots import hit_chance, volleys
from simulator.rules.close_combat.arms import in_hand
from simulator.rules.close_combat.melee import attack_dice, roll_to_strike, to_hit
from simulator.rules.core.actions import cost_of
from simulator.rules.core.handling import handling, loaded
from simulator.rules.shooting.firing import shoot
from simulator.rules.shooting.line_of_fire import range_of
from simulator.rules.shooting.volleys import Attack

LOSS: dict[Injury, float] = {"out": 1.0, "serious": 0.8, "flesh": 0.3, "wounded": 0.3, "unharmed": 0.0}
HELPLESS = 0.25  # the share of any harm that still counts on the Seriously Injured
USUAL_NEED = 4  # to hit, for judging a weapon before the shot is lined up
SAFE_FROM_A_BLAST = 3.0  # inches past its edge
BEST_NEED, WORST_NEED = 2, 7
SNAP, STEADY = 0, 1  # a shot with one action; the most that two actions can make of it
HARM, HITS = 0, 1


class LoadedGun:
    """One loaded profile, with its chance to hit along each line of sight."""

    def __init__(self, fighter: Fighter, weapon: Weapon, profile: Profile, twice: bool) -> None:
        self.weapon, self.profile, self.handling = weapon, profile, handling(profile, fighter)
        self.reach = range_of(fighter, profile) - (0.5 if self.handling.form == "template" else 0.0)
        self.keys = {"weapon": weapon.name} | ({"profile": profile.name} if len(weapon.profiles) > 1 else {})
        self.chances = np.array([self._chances(fighter, prone, twice) for prone in (0, 1)])

    def _chances(self, fighter: Fighter, prone: int, twice: bool) -> Floats:
        gun, profile, skill = self.handling, self.profile, fighter.stats.bs
        cover, inches = np.divmod(np.arange(HIDDEN + 1), RANGES)
        is_on = (cover < 3) & (inches <= self.reach)
        if gun.form == "template":
            return np.array([is_on & (not gun.unwieldy), is_on], dtype=float)
        is_on &= (cover == 0) | (not prone)
        if gun.form == "blast":
            is_on &= inches > gun.radius + SAFE_FROM_A_BLAST
        short = inches <= profile.short_range(fighter.stats.s)
        needs = skill + cover - np.where(short, profile.accuracy[0], profile.accuracy[1] - prone)
        by_need = np.array([float(hit_chance(Attack(max(need, BEST_NEED), skill))) for need in range(WORST_NEED + 1)])
        snap, aimed = (by_need[np.clip(needs - aim, 0, WORST_NEED)] * is_on for aim in (0, 1))
        return np.array([0 * snap, snap] if gun.unwieldy else [snap, 2 * snap if twice else aimed])


class Arms:
    """How a fighter attacks, whatever their health."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter, self.card = fighter, FighterCard.of(fighter)
        self.shoots_twice = cost_of(State(), fighter, shoot) == "simple"
        loads = list(self._loads(fighter))
        self.guns = [gun for gun in loads if not gun.handling.harmless]
        self.smoke = [gun for gun in loads if gun.handling.cloud == "smoke"]
        self.charges = sorted((inches, float(chance)) for inches, chance in charge_ranges(fighter).items())

    def _loads(self, fighter: Fighter) -> Iterator[LoadedGun]:
        for weapon in {weapon.name: weapon for weapon in fighter.weapons}.values():
            for profile in (one for one in weapon.profiles if loaded(fighter, weapon, one) > 0):
                gun = handling(profile, fighter)
                if gun.form == "template" or (fighter.stats.bs and not gun.melee):
                    yield LoadedGun(fighter, weapon, profile, self.shoots_twice)

    def charge_chance(self, run: float) -> float:
        return sum(chance for inches, chance in self.charges if run <= inches)


class Body:
    """How a fighter takes a hit."""

    def __init__(self, card: FighterCard) -> None:
        self.card = card


class Make(NamedTuple):
    arms: Arms
    body: Body


_arms, _body = lru_cache(maxsize=2048)(Arms), lru_cache(maxsize=2048)(Body)
_last: dict[str, tuple[object, Make]] = {}  # by id, since comparing a fighter's kit is far quicker than hashing it


def make_of(f: Fighter) -> Make:
    down = f.status == "injured"
    key = f.stats, f.weapons, f.wargear, f.skills, f.empty, f.under, f.rank, f.wounds_lost, f.flesh_wounds, down
    if (last := _last.get(f.id)) is None or last[0] != key:
        armed = Fighter("", "", stats=f.stats, weapons=f.weapons, wargear=f.wargear, skills=f.skills, under=f.under)
        card = FighterCard.of(f)._replace(status="injured" if down else "active", conditions=())
        last = _last[f.id] = key, Make(_arms(replace(armed, empty=f.empty)), _body(card))
    return last[1]


def _loss(injuries: Mapping[Injury, Fraction], target: Body) -> float:
    done = sum(LOSS[injury] * float(chance) for injury, chance in injuries.items())
    return done * HELPLESS if target.card.status == "injured" else done


@lru_cache(maxsize=16384)
def _strike_loss(attacker: FighterCard, strike: Strike, target: Body) -> float:
    return _loss(injuries_from(attacker, strike, target.card), target)


@lru_cache(maxsize=16384)
def harm(arms: Arms, gun: LoadedGun, target: Body, need: int = USUAL_NEED, short: bool = False) -> float:
    """Of a shot that hits. Each round of a burst is taken to find the target as the first did."""
    direct, done, hits = gun.handling.form == "line", 0.0, 0.0
    for (natural, shots), chance in volleys(Attack(need, 0, gun.handling)).items():
        if natural:
            loss = _strike_loss(arms.card, Strike(gun.profile, natural if direct else None, 1, True, short), target)
            done, hits = done + float(chance) * (1 - (1 - loss) ** (shots if direct else 1)), hits + float(chance)
    return done / hits


@lru_cache(maxsize=4096)
def hopes(arms: Arms, target: Body, prone: bool) -> Floats:
    """The best gun's `HARM` and `HITS`, for a `SNAP` shot and a `STEADY` one, along each line of sight."""
    best = np.zeros((2, 2, HIDDEN + 1))
    for gun in arms.guns:
        chances = gun.chances[int(prone)]
        harms = chances * harm(arms, gun, target)
        best = np.where(harms > best[HARM], (harms, chances), best)
    return best


@lru_cache(maxsize=8192)
def blows(arms: Arms, foe: Body, charged: bool) -> float:
    """Of one fighter's attacks in close combat."""
    spared, fighter = 1.0, arms.fighter
    for weapon in attack_dice(fighter, in_hand(fighter, ()), charged):
        spared *= 1 - sum(
            chance * _strike_loss(arms.card, Strike(weapon.profiles[0], natural, ranged=False), foe)
            for natural, chance in _swings(to_hit(fighter, weapon))
        )
    return 1 - spared


def reckoning(arms: Arms, target: Body) -> Work[None]:
    """Works out one fighter's odds on another beforehand, a weapon at a time."""
    for gun in arms.guns:
        harm(arms, gun, target)
        yield
    blows(arms, target, True)
    yield


@lru_cache(maxsize=16)
def _swings(need: int) -> list[tuple[int, float]]:
    """The chance of each natural roll that hits."""
    naturals = outcomes(lambda dice: roll_to_strike(dice, need, Why(EITHER_PLAYER, "")))
    return [(natural, float(chance)) for natural, chance in naturals.items() if natural]
