"""What may come between declaring a shot at each cell and firing it: target priority, Reckless, a reaction.

The cells are sorted by how a target there would stand to the other fighters, and the rules play one of each sort.
"""

from collections.abc import Hashable

import numpy as np
import shapely

from simulator.analysis.maps.field import Field, Gun
from simulator.analysis.maps.floor import TARGET, target_at
from simulator.analysis.maps.hindrances import gaps_to, in_arc_with
from simulator.geometry.measure import EPSILON, Floats, Numbers, gap, half_angle
from simulator.geometry.work import Work
from simulator.model.scenery import standing_height
from simulator.model.state import State
from simulator.odds.like_shots import LikeShots, goes_on
from simulator.odds.reactions import shots_in_answer
from simulator.rules.core.measuring import opposed
from simulator.rules.core.moments import DECLARED
from simulator.rules.core.sight import view
from simulator.rules.shooting import flights
from simulator.rules.shooting.dangerous import Stray
from simulator.rules.shooting.declaring import DARES_TO_BLAST, DARES_TO_SHOOT, SWAYS, may_go_elsewhere
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.shooting.template import teardrop

RADIUS = TARGET.radius


def as_declared(state: State, gun: Gun, field: Field, z: float) -> Work[Field]:
    """From the odds of the shots once they are fired."""
    if not field.sample:
        return field
    points, goes_further = field.lines.points, goes_on(state, (field.sample,))
    singly, more_shots = _played_singly(state, gun, points, z), goes_further or DECLARED.is_answered(state, gun.shooter)
    if not (more_shots or singly.any() or may_go_elsewhere(state, (field.sample,))):
        return field
    features = [singly, *(yield from _standings(state, gun, points, z))]
    features.append(np.where(np.any(features, axis=0) | more_shots, 1 + field.cases, 0))
    if more_shots and gun.strays:
        features.append(np.unique(field.breach, return_inverse=True)[1])
    if goes_further:
        features.append(np.ceil(gaps_to(gun.shooter, points, z) - EPSILON).astype(np.intp))  # ranges are whole inches

    like, exact = LikeShots(gun.aim_at(TARGET), bystanders=False), field.exact and not goes_further
    hit, down, breach = field.hit.copy(), field.down.copy(), field.breach.copy()
    for these in _sorted_by(features):
        yield
        one = these[len(these) // 2]
        target = target_at(points[one], z)
        there = state.with_fighter(target)
        odds, as_meant = yield from like.odds(there, gun.at(there, target))
        down[these] *= float(as_meant)
        for chances, played in ((hit, odds.hit), (breach, odds.breach)):
            chances[these] *= float(as_meant)
            chances[these] += round(float(played) - chances[one], 13)  # what the other shots add, alike for them all
        exact &= odds.exact
    return field._replace(hit=hit, down=down, breach=breach, exact=exact)


def _sorted_by(features: list[Numbers]) -> list[Numbers]:
    """The places of each set of cells that agree in every feature."""
    sorts = np.zeros(len(features[0]), dtype=np.intp)
    for feature in filter(np.any, features):
        sorts = np.unique(sorts * (feature.max() + 1) + feature, return_inverse=True)[1]
    return np.split(sorts.argsort(kind="stable"), np.bincount(sorts).cumsum()[:-1])


def _played_singly(state: State, gun: Gun, points: Floats, z: float) -> Numbers:
    """A number of its own for each cell where an ability may choose by the exact place of the target."""
    singly = np.full(len(points), SWAYS.is_answered(state, gun.shooter))
    for fighter in filter(DARES_TO_BLAST.own_answers, state.on_board) if gun.handling.form == "blast" else ():
        singly |= gaps_to(fighter, points, z) <= gun.handling.radius
    return np.where(singly, np.arange(1, len(points) + 1), 0)


def _standings(state: State, gun: Gun, points: Floats, z: float) -> Work[list[Numbers]]:
    """How a target on each cell would bear on the shots that might be fired instead, or first."""
    shooter, features = gun.shooter, list[Numbers]()
    gaps, reckless = gaps_to(shooter, points, z), gun.handling.reckless
    near = state.around(shooter.at, shooter.radius + max(gaps.max(), gun.long_range))
    others = [other for other in near if other.id != shooter.id and (reckless or opposed(state, shooter, other))]
    farther_too = reckless or any(map(DARES_TO_SHOOT.own_answers, others))
    for other in others if state.battle or reckless else ():
        yield
        if not (shot := gun.at(state, other)).reason:
            is_nearer, seen = shot.distance < gaps - 1e-6, in_arc_with(state, shooter, points, other.disc)
            could_be_shot = seen & (is_nearer | farther_too)
            features.append(np.where(could_be_shot, 1 + is_nearer, 0))
            features += yield from _in_the_way(state, shot, points, z, np.flatnonzero(could_be_shot))
    for shot in shots_in_answer(state, shooter):
        features += yield from _in_the_way(state, shot, points, z, np.arange(len(points)))
    return features


def _in_the_way(state: State, shot: Shot, points: Floats, z: float, these: Numbers) -> Work[list[Numbers]]:
    """Whether a target on each of `these` cells could be hit by someone else's shot, and what they would hide."""
    struck, hides = np.zeros((2, len(points)), dtype=np.intp)
    struck[these] = _turn_to_be_hit(state, shot, points[these], z)
    views: dict[Hashable, int] = {(shot.sight.unseen, shot.sight.cover): 0}
    for place in these[_might_hide(shot, points[these])]:
        yield
        there = state.with_fighter(target_at(points[place], z))
        seen = view(there, shot.shooter, shot.mark, shot.thing, shot.optics)
        hides[place] = views.setdefault((seen.unseen, seen.cover), len(views))
    return [struck, hides]


def _turn_to_be_hit(state: State, shot: Shot, points: Floats, z: float) -> Numbers:
    """From 1, among all that can take a stray. It is 0 where they are not at risk."""
    turns, shooter = np.zeros(len(points), dtype=np.intp), shot.shooter
    if shot.form == "template":
        turns[shapely.dwithin(teardrop(shot.start, shot.bearing), shapely.points(points), RADIUS + EPSILON)] = 1
    elif shot.form == "line":
        line = flights.fly(state, shooter, np.array([shot.mark]), np.array([shot.bearing]), shot.long_range)
        bodies = np.column_stack((points, np.tile((z, RADIUS, standing_height(TARGET), True), (len(points), 1))))
        at_risk = flights.endangered_bodies(state, shooter, line, bodies)[1]
        before = [taker.gap if isinstance(taker, Stray) else gap(shooter.disc, taker.disc) for taker in shot.takers]
        turns[at_risk] = 1 + np.searchsorted(before, gaps_to(shooter, points[at_risk], z))
    return turns


def _might_hide(shot: Shot, points: Floats) -> Numbers:
    """The places of those that overlap the mark, as seen from above."""
    eye = shot.shooter.at
    offsets, ahead = points @ (1, 1j) - complex(*eye), complex(*shot.mark.at) - complex(*eye)
    spread = np.radians(half_angle(eye, shot.mark)) + np.arcsin(np.minimum(RADIUS / np.abs(offsets), 1))
    return np.flatnonzero((np.abs(np.angle(offsets / ahead)) <= spread) & (np.abs(offsets) < abs(ahead) + RADIUS))
