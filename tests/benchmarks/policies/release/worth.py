"""What an attack is worth, where taking an enemy Out of Action is 1. The odds are the rules' own."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.dice.outcomes import SURE, outcomes
from simulator.dice.questions import EITHER_PLAYER, Why
from simulator.geometry.measure import Floats
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.odds.harm import FighterCard, Strike, injuries_from, injuries_from_shot
from simulator.odds.preview import Injury
from simulator.odds.shots import anonymous, attack_odds, hit_chance
from simulator.rules.close_combat.arms import in_hand
from simulator.rules.close_combat.melee import attack_dice, roll_to_strike, to_hit
from simulator.rules.core.handling import Handling, handling, loaded
from simulator.rules.shooting.line_of_fire import Aim, Shot, range_of
from simulator.rules.shooting.volleys import Attack
from simulator.rules.station.breaches import SUCTION_RANGE

LOSS: dict[Injury, float] = {"out": 1.0, "serious": 0.8, "flesh": 0.3, "wounded": 0.3, "unharmed": 0.0}
PINNED = 0.08
HELPLESS = 0.25  # the share of any harm that still counts on the Seriously Injured
FRIEND = 1.5  # harm to a friend weighs this much more
BREACH, BESIDE_A_BREACH, IN_ITS_SECTION = 0.15, 0.25, 0.05
BURST = 5.0  # inches from dangerous terrain at which friends fear a stray into it
ROUGH_BEARINGS = np.arange(15.0, 360, 30)  # on which a Blast's scatter is tried
USUAL_NEED = 4  # to hit, for judging a weapon before the shot is lined up
NEEDS = np.arange(2, 7)


class LoadedGun(NamedTuple):
    weapon: Weapon
    profile: Profile
    handling: Handling
    reach: float


def guns(fighter: Fighter) -> Iterator[LoadedGun]:
    """Those that are loaded and can do harm."""
    for weapon in {weapon.name: weapon for weapon in fighter.weapons}.values():
        for profile in (one for one in weapon.profiles if loaded(fighter, weapon, one) > 0):
            gun = handling(profile, fighter)
            if gun.form == "template":
                yield LoadedGun(weapon, profile, gun, range_of(fighter, profile) - 0.5)
            elif fighter.stats.bs and not gun.melee and not gun.harmless:
                yield LoadedGun(weapon, profile, gun, range_of(fighter, profile))


def _loss(injuries: Mapping[Injury, Fraction], target: FighterCard, hits: Fraction) -> float:
    done = sum(LOSS[injury] * float(chance) for injury, chance in injuries.items())
    if target.status == "injured":
        return done * HELPLESS
    return done + (PINNED * float(hits) if target.status == "active" else 0.0)


@lru_cache(maxsize=8192)
def _shot_loss(shooter: FighterCard, profile: Profile, attack: Attack, short: bool, target: FighterCard) -> float:
    """Of a shot that hits."""
    hits = hit_chance(attack)
    return _loss(injuries_from_shot(shooter, profile, attack, short, target), target, hits) / float(hits or 1)


def harm(shooter: Fighter, gun: LoadedGun, target: Fighter) -> float:
    """Of a usual shot that hits."""
    return _shot_loss(
        FighterCard.of(shooter), gun.profile, Attack(USUAL_NEED, 0, gun.handling), False, FighterCard.of(target)
    )


@lru_cache(maxsize=32)
def _hit_chances(skill: int) -> Floats:
    """For each of the `NEEDS`, and last for an improbable shot."""
    return np.array([float(hit_chance(Attack(need, skill))) for need in (*NEEDS.tolist(), 7)])


def hopes(shots: list[tuple[Fighter, LoadedGun, Fighter]], gaps: Floats, cover: Floats) -> Floats:
    """A first guess at each shooter's shot at a target (rows), over some gaps. `cover` is infinite out of sight."""
    rows = []
    for shooter, gun, target in shots:
        skill = -math.inf if gun.handling.form == "template" else shooter.stats.bs
        improbable = _hit_chances(shooter.stats.bs)[-1]
        rows.append(
            (
                harm(shooter, gun, target),
                skill,
                improbable,
                gun.profile.short_range(shooter.stats.s),
                *gun.profile.accuracy,
                gun.reach,
            )
        )
    harms, skills, improbables, short, near, far, reach = np.array(rows).T[:, :, None]
    needs = skills + np.minimum(cover, 9) - np.where(gaps <= short, near, far)
    chances = np.where(needs > 6.5, improbables, np.interp(needs, NEEDS, _hit_chances(0)[:-1]))
    worths: Floats = harms * np.where(needs == -math.inf, 1.0, chances) * ((gaps <= reach) & (cover < math.inf))
    return worths


@lru_cache(maxsize=8192)
def _swing_loss(fighter: FighterCard, profile: Profile, need: int, foe: FighterCard) -> float:
    naturals = outcomes(lambda dice: roll_to_strike(dice, need, Why(EITHER_PLAYER, "")))
    return sum(
        float(chance) * min(_loss(injuries_from(fighter, Strike(profile, natural, ranged=False), foe), foe, SURE), 1)
        for natural, chance in naturals.items()
        if natural
    )


def blows(fighter: Fighter, foe: Fighter, charged: bool) -> float:
    """Of one fighter's attacks in close combat."""
    spared, cards = 1.0, (FighterCard.of(fighter), FighterCard.of(foe))
    for weapon in attack_dice(fighter, in_hand(fighter, ()), charged):
        spared *= 1 - _swing_loss(cards[0], weapon.profiles[0], to_hit(fighter, weapon), cards[1])
    return 1 - spared


def breach_cost(state: State, shot: Shot) -> float:
    """Any breach is shunned, and most of all one that would catch friends."""
    hole = shot.end if shot.form == "line" else shot.mark.at
    section = (
        state.deck.section_of(shot.end_on.id)
        if shot.form == "line" and shot.end_on and shot.reaches_hull
        else state.section_at(shot.mark.at)
    )
    cost = 0.0
    for fighter in state.on_board:
        if any(state.deck.tiles[tile].holds(fighter.at) for tile in section):
            share = BESIDE_A_BREACH if math.dist(fighter.at, hole) <= SUCTION_RANGE else IN_ITS_SECTION
            cost += share if fighter.gang == shot.shooter.gang else -share / 2
    return BREACH + max(cost, 0.0)


def shot_worth(state: State, shot: Shot, aim: Aim, side: str) -> float:
    """The harm to the enemy, less the risks to `side` and to the hull."""
    assert shot.target
    odds, shooter = attack_odds(state, (shot,), aim, ROUGH_BEARINGS), FighterCard.of(shot.shooter)
    hits = {shot.target.id: odds.hit, **odds.others} if shot.form == "line" else odds.others
    worth = -float(odds.breach) * breach_cost(state, shot) if odds.breach else 0.0
    aimed, stray = anonymous(shot.attack, 0), Attack(0, 0, shot.gun, automatic=True)
    for id, chance in hits.items():
        victim = state.fighters[id]
        attack = aimed if victim is shot.target and shot.form == "line" else stray
        loss = _shot_loss(shooter, shot.profile, attack, shot.blow_on(victim).short_range, FighterCard.of(victim))
        worth += float(chance) * loss * (-FRIEND if victim.gang == side else 1)
    for id, chance in odds.terrain.items():
        near = (f for f in state.on_board if math.dist(f.at, state.feature(id).at) <= BURST)
        worth -= float(chance) * LOSS["flesh"] * sum(fighter.gang == side for fighter in near)
    return worth
