"""The spots that a fighter can get to in one activation, and what each costs."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.analysis.opponent.spots import Fixtures, Spots, footing, kept
from simulator.geometry.measure import TOUCH, Floats, Numbers
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.measuring import KEEP_AWAY, opposed

ROUND_AN_ENEMY = 2.0  # inches
WORTH_A_LEAP = 2.0  # inches of walking saved
ELBOW_ROOM = 1.0
STRAIGHT = 1.03  # a way between spots that is no longer than this, against the crow's, needs no first stride


class WalkCosts(NamedTuple):
    places: Numbers
    costs: Floats  # infinite for one that takes a leap
    leaps: NDArray[np.bool_]  # whether a leap is the quicker way


@kept
def _doors_near(spots: Spots, start: int, inches: float) -> frozenset[str]:
    return frozenset(spots.level.deck.door_solids.near(spots.point(start), inches + spots.radius).tags)


@kept
def _walk(spots: Spots, start: int, move: float, shut: frozenset[str], may_leap: bool) -> WalkCosts:
    apart = spots.apart(spots.point(start))
    among, closed = np.flatnonzero(apart <= 2 * move + 1e-9), spots.by_door(dict.fromkeys(shut, math.inf))
    barred, costs = closed[spots.doorway[among]], np.full(len(spots), math.inf)
    costs[start] = 0.0
    costs = spots.spread(costs, spots.fares[:, among] + closed[spots.crossed[:, among]] + barred, among).round(6)
    leaps = (apart[among] <= move) & (costs > np.maximum(apart[among] + WORTH_A_LEAP, move)) & may_leap
    if leaps.any():
        blockers = spots.layout.terrain(shut, spots.z).blockers
        leaps[leaps] = blockers.clear_to(spots.point(start), spots.at[among[leaps]])
    stops = ((costs <= 2 * move) | leaps) & (spots.on_floor[among]) & (barred == 0)
    return WalkCosts(among[stops], costs[stops], leaps[stops])


def walk(spots: Spots, state: State, start: int, move: float) -> WalkCosts:
    """Within two moves of a spot, with nobody in the way."""
    may_leap = state.rules.low_gravity or spots.level.has_drops
    return _walk(spots, start, move, state.shut & _doors_near(spots, start, 2 * move), may_leap)


class Reach:
    """Its first place is where the fighter stands."""

    def __init__(self, state: State, me: Fighter, spots: Spots, move: float, moves: int) -> None:
        foot = footing(spots, me.at)
        places, costs, leaps = walk(spots, state, foot.nearest, move)
        if stride := foot.strides.min() if len(foot.first) else math.inf:
            theirs, ours = (np.abs(spots.xy[places] - start) for start in (spots.xy[foot.nearest], complex(*me.at)))
            costs = costs + np.where((costs < STRAIGHT * theirs) & (stride < math.inf), ours - theirs + 0.02, stride)
        if moves < 2:
            near = (costs <= move) | leaps
            places, costs, leaps = places[near], costs[near], leaps[near]
        self.xy = np.concatenate(([complex(*me.at)], spots.xy[places]))
        self.places = np.concatenate(([foot.nearest], places))
        self.costs, self.leaps = np.concatenate(([0.0], costs)), np.concatenate(([False], leaps))
        self.crowd = np.zeros(len(self.places))  # friends who would share a blast, or take a stray
        self._mind_others(state, me, move * moves)

    def _mind_others(self, state: State, me: Fighter, farthest: float) -> None:
        rows, here = [], state.tile_of(me.at).id  # no inch is kept through a bulkhead or a shut door
        for other in state.on_board:
            if other.z == me.z and other.id != me.id and math.dist(other.at, me.at) < farthest + 3:
                hostile = opposed(state, me, other)
                is_able = hostile and other.status != "injured"
                inch = KEEP_AWAY if is_able and state.tile_of(other.at).id in state.pocket_of(here) else 0.0
                rows.append((*other.at, other.radius + me.radius + inch + TOUCH, hostile, not hostile))
        for piece in state.layout.cache(Fixtures).loose:
            if piece.rise(me.z) and math.dist(piece.at, me.at) < farthest + 3:
                rows.append((*piece.at, piece.spread + me.radius + TOUCH, True, False))
        if not rows:
            return
        x, y, sizes, bars, friendly = np.array(rows).T[:, :, None]
        centres = x + 1j * y
        gaps = np.abs(self.xy - centres) - sizes
        self.crowd = ((gaps < ELBOW_ROOM) * friendly).sum(axis=0)
        if bars.any():
            rays, centres = self.xy - self.xy[0], centres - self.xy[0]
            share = (centres * rays.conj()).real / (np.abs(rays) ** 2 + 1e-9)
            passed = ((share > 0) & (share < 1) & (np.abs(rays * share - centres) < sizes * bars)).any(axis=0)
            self.costs += ROUND_AN_ENEMY * passed
        taken = gaps.min(axis=0) < 0
        taken[0] = False
        self.costs[taken], self.leaps[taken] = math.inf, False
