"""What an attack is worth, where taking an enemy Out of Action is 1. The odds are the rules' own.

Fighters who are armed alike, or who take a hit alike, share one `Arms` or one `Body`, and so share their tables.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from simulator.analysis.opponent.guns import EMPTY_RANGE, LoadedGun
from simulator.analysis.opponent.views import HIDDEN, RANGES
from simulator.dice.outcomes import outcomes
from simulator.dice.questions import EITHER_PLAYER, Dice, Why
from simulator.geometry.measure import Floats
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import State
from simulator.odds.harm import FighterCard, Strike, injuries_from
from simulator.odds.moves import charge_ranges
from simulator.odds.preview import Injury
from simulator.odds.shots import hit_chance, stray_chances, volleys
from simulator.odds.trial import outcomes_on
from simulator.rules.close_combat.arms import in_hand
from simulator.rules.close_combat.melee import attack_dice, roll_to_strike, to_hit
from simulator.rules.core import checks
from simulator.rules.core.actions import cost_of
from simulator.rules.core.handling import handling, loaded
from simulator.rules.core.table import Table
from simulator.rules.shooting.firing import shoot
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.shooting.target_priority import IGNORES_PRIORITY
from simulator.rules.shooting.volleys import Attack

LOSS: dict[Injury, float] = {"out": 1.0, "serious": 0.8, "flesh": 0.3, "wounded": 0.3, "unharmed": 0.0}
HELPLESS = 0.25  # the share of any harm that still counts on the Seriously Injured
USUAL_NEED = 4  # to hit, for judging a weapon before the shot is lined up
SNAP, STEADY = 0, 1  # a shot with one action; the most that two actions can make of it
HARM, HITS = 0, 1


_guns = lru_cache(maxsize=2048)(LoadedGun)


def chance_on(state: State, rule: Callable[[Table], bool]) -> float:
    return float(outcomes_on(state, rule).get(True, 0))


@cache
def stray_share() -> float:
    """The hits that a bystander takes for each on the target, at the usual need."""
    attack = Attack(USUAL_NEED, 0, takers=("",))
    return float(stray_chances(attack)[0] / hit_chance(attack))


def usual(roll: Callable[[Dice, Fighter], float], fighter: Fighter) -> float:
    """The mean of a rule's roll."""
    return float(sum(inches * chance for inches, chance in outcomes(lambda dice: roll(dice, fighter)).items()))


class Arms:
    """How a fighter attacks, whatever their health."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter, self.card = fighter, FighterCard.of(fighter)
        self.shoots_twice = cost_of(EMPTY_RANGE, fighter, shoot) == "simple"
        loads = list(self._loads(fighter))
        self.guns = [gun for gun in loads if not gun.handling.harmless]
        self.is_heavy = any(gun.handling.unwieldy for gun in self.guns)
        self.smoke = [gun for gun in loads if gun.handling.cloud == "smoke"]
        straight = [gun for gun in self.guns if gun.handling.form == "line" and not gun.handling.unwieldy]
        self.breacher = max(straight, key=lambda gun: gun.profile.strength, default=None)
        self.charges = sorted((inches, float(chance)) for inches, chance in charge_ranges(fighter).items())

    def _loads(self, fighter: Fighter) -> Iterator[LoadedGun]:
        fully_loaded = changed(fighter, empty=())
        for weapon in {weapon.name: weapon for weapon in fighter.weapons}.values():
            for profile in (one for one in weapon.profiles if loaded(fighter, weapon, one) > 0):
                gun = handling(profile, fighter)
                if gun.form == "template" or (fighter.stats.bs and not gun.melee):
                    yield _guns(fully_loaded, weapon, profile)

    def gun_of(self, shot: Shot) -> LoadedGun | None:
        """None for one that does no harm."""
        name = shot.weapon.name, shot.profile.name
        return next((gun for gun in self.guns if (gun.weapon.name, gun.profile.name) == name), None)

    @cached_property
    def picks_targets(self) -> float:
        """The chance of being allowed to shoot past a nearer enemy."""
        if IGNORES_PRIORITY.ask(False, self.fighter):
            return 1.0
        return self.chance_of(lambda table, me: checks.cool(table, me, ""))

    def chance_of(self, test: Callable[[Table, Fighter], bool]) -> float:
        """For the fighter alone on the range."""
        me = self.fighter
        return chance_on(changed(EMPTY_RANGE, fighters={me.id: me}), lambda table: test(table, me))

    @cached_property
    def charge_chances(self) -> Floats:
        """Along each line of sight."""
        return np.append(np.resize([self.charge_chance(inches) for inches in range(RANGES)], HIDDEN), 0.0)

    def charge_chance(self, run: float) -> float:
        return sum(chance for inches, chance in self.charges if run <= inches)


class Body:
    """How a fighter takes a hit."""

    def __init__(self, card: FighterCard) -> None:
        self.card = card


class Make(NamedTuple):
    """All that the opponent's tables need to know of a fighter."""

    arms: Arms
    body: Body


_arms, _body = lru_cache(maxsize=2048)(Arms), lru_cache(maxsize=2048)(Body)
_known: dict[str, tuple[object, dict[object, Make]]] = {}  # by id, since a kit is far quicker to compare than to hash


def make_of(f: Fighter) -> Make:
    kit, last = (f.stats, f.weapons, f.wargear, f.skills, f.under, f.rank), _known.get(f.id)
    makes = last[1] if last and last[0] == kit else {}
    _known[f.id] = kit, makes  # the very same objects compare quicker still
    down = f.status == "injured"
    if (wear := (f.empty, f.wounds_lost, f.flesh_wounds, down)) not in makes:
        armed = Fighter("armed", "", stats=f.stats, weapons=f.weapons, wargear=f.wargear, skills=f.skills)
        card = FighterCard.of(f)._replace(status="injured" if down else "active", conditions=())
        makes[wear] = Make(_arms(changed(armed, under=f.under, empty=f.empty)), _body(card))
    return makes[wear]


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
