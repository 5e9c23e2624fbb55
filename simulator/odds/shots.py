"""The odds that a shot hits, strays and breaches. These are quick, since they stop before anyone is hurt."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial, reduce
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.dice.outcomes import NEVER, SURE, add, chance_of, outcomes
from simulator.dice.questions import BEARING, D6, EITHER_PLAYER, Dice
from simulator.geometry.measure import Floats
from simulator.model.state import State
from simulator.odds.trial import outcomes_on
from simulator.rules.harm.hits import Hit
from simulator.rules.shooting import blasts
from simulator.rules.shooting.area_attacks import caught_by_template, every_scatter, template_reaches
from simulator.rules.shooting.dangerous import Stray, dangerous
from simulator.rules.shooting.declaring import after_priority, may_go_elsewhere
from simulator.rules.shooting.explosions import scorched
from simulator.rules.shooting.line_of_fire import Aim, Shot
from simulator.rules.shooting.scenery import is_volatile
from simulator.rules.shooting.template import teardrop
from simulator.rules.shooting.volleys import Attack, roll_to_hit, roll_volley
from simulator.rules.station.breaches import wound_hull

BEARINGS = np.array(BEARING.faces, dtype=float)
DISTANCES = np.array(D6.faces, dtype=float)


class ShotOdds(NamedTuple):
    hit: Fraction
    breach: Fraction
    others: Mapping[str, Fraction]  # the chance that a stray, a blast or a template hits each fighter
    exact: bool = True
    spread: blasts.Landings | None = None
    terrain: Mapping[str, Fraction] = MappingProxyType({})  # the chance that it hits each piece of dangerous terrain


NO_ODDS = ShotOdds(NEVER, NEVER, {})


def anonymous(attack: Attack, takers: int | None = None) -> Attack:
    """With no names, which are only for the log, so that like attacks share their odds."""
    count = len(attack.takers) if takers is None else takers
    return attack._replace(
        takers=("",) * count, shooter=EITHER_PLAYER, target="", dodger=attack.dodger and EITHER_PLAYER
    )


@lru_cache(maxsize=1024)
def volleys(attack: Attack) -> dict[tuple[int, int], Fraction]:
    """The chance of each natural hit roll, which is 0 for a miss, with each number of shots."""

    def rule(dice: Dice) -> tuple[int, int]:
        volley = roll_volley(dice, attack._replace(takers=()), lambda tally, taker: None, None)
        return volley.hit.natural, volley.firepower.shots

    return outcomes(rule)


@lru_cache(maxsize=1024)
def markers_fired(attack: Attack) -> dict[tuple[bool, int], Fraction]:
    """For a Blast, the chance of a hit or a miss with each number of markers."""
    found: dict[tuple[bool, int], Fraction] = {}
    for (natural, shots), chance in volleys(attack).items():
        add(found, (bool(natural), shots), chance)
    return found


def any_marker(attack: Attack, on_target: Fraction, astray: Fraction) -> Fraction:
    """That some marker does what each does with one chance after a hit, and with another after a miss."""
    fired = markers_fired(attack).items()
    return sum(
        (chance * (1 - (1 - (on_target if hits else astray)) ** count) for (hits, count), chance in fired), NEVER
    )


@lru_cache(maxsize=1024)
def hit_chance(attack: Attack) -> Fraction:
    return chance_of(outcomes(lambda dice: roll_to_hit(dice, attack)), lambda hit: hit.natural)


def stray_chances(attack: Attack) -> list[Fraction]:
    """That each taker is hit at least once. Those who come after one make no difference to them."""
    return [_last_is_hit(attack._replace(takers=attack.takers[: place + 1])) for place in range(len(attack.takers))]


@lru_cache(maxsize=4096)
def _last_is_hit(attack: Attack) -> Fraction:
    def rule(dice: Dice) -> bool:
        return roll_volley(dice, attack, lambda hit, taker: hit or taker == len(attack.takers) - 1, False).strays

    return outcomes(rule).get(True, NEVER)


@lru_cache(maxsize=1024)
def _breach_chance(attack: Attack, hit: Hit, rolls_for_each: bool) -> Fraction:
    def rule(dice: Dice) -> bool:
        volley = roll_volley(dice, attack, lambda through, taker: through + (taker is None), 0)
        return wound_hull(dice, hit, volley.firepower.shots if attack.automatic else volley.strays, rolls_for_each)

    return outcomes(rule).get(True, NEVER)


def breach_chance(state: State, shot: Shot, takers: int | None = None) -> Fraction:
    """Of a shot whose line ends on hull; with `takers`, as if so many could take a stray."""
    hit = replace(shot.hit, source=None, roller=EITHER_PLAYER)
    return _breach_chance(anonymous(shot.attack, takers), hit, state.rules.every_stray_hits_hull)


def wounds_hull(state: State, shot: Shot) -> Fraction:
    """For one hit on it."""
    return outcomes(lambda dice: wound_hull(dice, shot.hit, 1, state.rules.every_stray_hits_hull)).get(True, NEVER)


@lru_cache(maxsize=2)
def scatter_odds(drawn: bool = False) -> dict[int, Fraction]:
    return {blasts.ON_SHOOTER: NEVER} | outcomes(lambda dice: blasts.roll_scatter(dice, drawn, EITHER_PLAYER))


def shot_odds(state: State, shot: Shot, bearings: Floats = BEARINGS) -> ShotOdds:
    """A Blast is tried on each of the `bearings`."""
    if shot.reason:
        return NO_ODDS
    if shot.form == "template":
        return _template_odds(state, shot)
    attack = anonymous(shot.attack)
    if shot.form == "blast":
        return _blast_odds(state, shot, attack, bearings)
    hit = hit_chance(attack)
    others: dict[str, Fraction] = {}
    terrain = {shot.thing.id: hit} if shot.thing and hit and is_volatile(state, shot.thing) else {}
    for taker, chance in zip(shot.takers, stray_chances(attack), strict=True):
        (terrain if isinstance(taker, Stray) else others)[taker.id] = chance
    return ShotOdds(hit, breach_chance(state, shot) if shot.reaches_hull else NEVER, others, terrain=terrain)


def _template_odds(state: State, shot: Shot) -> ShotOdds:
    caught = caught_by_template(state, shot)
    hit = shot.target in caught if shot.target else template_reaches(state, shot) if shot.thing else bool(caught)
    shape = teardrop(shot.start, shot.bearing)
    terrain = {f.id: SURE for f in dangerous(state) if scorched(state, f, shape, shot.shooter)}
    return ShotOdds(Fraction(hit), NEVER, {fighter.id: SURE for fighter in caught}, terrain=terrain)


def _blast_odds(state: State, shot: Shot, attack: Attack, bearings: Floats) -> ShotOdds:
    spread, fighters, pieces = every_scatter(state, shot, bearings, DISTANCES)
    scatters = scatter_odds(bool(blasts.drawn_to(state, shot)))

    def scattered(landings: NDArray[np.bool_]) -> Fraction:
        counts = landings.reshape(len(DISTANCES), -1).sum(axis=1).tolist()
        return sum((scatters[n] * count for n, count in enumerate(counts, 1) if count), NEVER) / len(bearings)

    def chance(touched: NDArray[np.bool_]) -> Fraction:
        if not touched.any():
            return NEVER
        on_shooter = scatters[blasts.ON_SHOOTER] if touched[-1] else NEVER
        return any_marker(attack, SURE if touched[-2] else NEVER, on_shooter + scattered(touched[:-2]))

    others, terrain = ({id: chance(touched) for id, touched in found.items()} for found in (fighters, pieces))
    at_hull = any_marker(attack, NEVER, scattered(spread.stop_at("hull")))
    others, terrain = ({id: share for id, share in found.items() if share} for found in (others, terrain))
    return ShotOdds(hit_chance(attack), at_hull and at_hull * wounds_hull(state, shot), others, False, spread, terrain)


def combined(first: ShotOdds, second: ShotOdds, both: Callable[[Fraction, Fraction], Fraction]) -> ShotOdds:
    def merged(a: Mapping[str, Fraction], b: Mapping[str, Fraction]) -> dict[str, Fraction]:
        return {id: both(a.get(id, NEVER), b.get(id, NEVER)) for id in (*a, *b)}

    others, terrain = merged(first.others, second.others), merged(first.terrain, second.terrain)
    exact = first.exact and second.exact
    return ShotOdds(
        both(first.hit, second.hit), both(first.breach, second.breach), others, exact, first.spread, terrain
    )


def attack_odds(state: State, shots: tuple[Shot, ...], aim: Aim, bearings: Floats = BEARINGS) -> ShotOdds:
    """Of one Shoot action: both Sidearms if there are two, and the shots at others that the dice may force."""
    return over_all_ways(shots, ways_to_fire(state, shots, aim), partial(shot_odds, state, bearings=bearings))


def ways_to_fire(state: State, shots: tuple[Shot, ...], aim: Aim) -> dict[tuple[Shot, ...], Fraction]:
    """What the dice may have fired in the place of these, with its chance."""
    if shots[0].reason or not may_go_elsewhere(state, shots):
        return {}
    ways = outcomes_on(state, lambda table: after_priority(table, shots, aim))
    return {instead: share for instead, share in ways.items() if instead != shots}


def over_all_ways(
    shots: tuple[Shot, ...], ways: Mapping[tuple[Shot, ...], Fraction], odds_of: Callable[[Shot], ShotOdds]
) -> ShotOdds:
    meant = shots[0].target

    def as_it_bears(shot: Shot) -> ShotOdds:
        """`hit` is always on the target that was meant."""
        odds = odds_of(shot)
        if not shot.target or (meant and shot.target.id == meant.id):
            return odds
        others = dict(odds.others) if shot.form != "line" else {shot.target.id: odds.hit, **odds.others}
        return odds._replace(
            hit=others.get(meant.id, NEVER) if meant and shot.form != "blast" else NEVER, others=others
        )

    def together(shots: tuple[Shot, ...]) -> ShotOdds:
        each = map(as_it_bears, shots)
        return reduce(partial(combined, both=lambda a, b: a + b - a * b), each) if shots else NO_ODDS

    weighed = found = together(shots)
    for instead, share in ways.items():
        change = combined(together(instead), found, lambda a, b: (a - b) * share)  # noqa: B023
        weighed = combined(weighed, change, lambda a, b: a + b)
    return weighed
