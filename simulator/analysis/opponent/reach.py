"""The spots that a fighter can get to in one activation, and what each costs."""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.analysis.opponent.spots import Fixtures, Spots, footing, kept
from simulator.geometry.measure import TOUCH, Floats, Numbers, Point, nearest_on
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.measuring import KEEP_AWAY, opposed

ROUND_AN_ENEMY = 2.0  # inches
WORTH_A_LEAP = 2.0  # inches of walking saved
ELBOW_ROOM = AT_HAND = 1.0
TAKEN = 256  # more than there can be friends
STRAIGHT = 1.03  # a way between spots that is no longer than this, against the crow's, needs no first stride


class WalkCosts(NamedTuple):
    places: Numbers
    costs: Floats  # infinite for one that takes a leap
    leaps: NDArray[np.bool_]  # whether a leap is the quicker way


NOWHERE = WalkCosts(np.zeros(0, dtype=np.intp), np.zeros(0), np.zeros(0, dtype=bool))


class Obstacle(NamedTuple):
    at: Point
    size: float  # how far a base's centre must keep from there
    is_friend: bool  # who can be walked past


@kept
def _doors_near(spots: Spots, start: int, inches: float) -> frozenset[str]:
    point, spans = spots.point(start), spots.level.deck.door_spans
    return frozenset(
        door for door in spans if math.dist(point, nearest_on(point, *spans[door])) <= inches + spots.radius
    )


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


def _shut_near(spots: Spots, state: State, start: int, move: float) -> frozenset[str]:
    return state.shut & _doors_near(spots, start, 2 * move)


def _may_leap(spots: Spots, state: State) -> bool:
    return state.rules.low_gravity or spots.level.has_drops


def walk(spots: Spots, state: State, start: int, move: float) -> WalkCosts:
    """Within two moves of a spot, with nobody in the way."""
    return _walk(spots, start, move, _shut_near(spots, state, start, move), _may_leap(spots, state))


class EmptyReach:
    """With nobody in the way, so that every battle can share it."""

    def __init__(self, spots: Spots, at: Point, move: float, moves: int, shut: frozenset[str], may_leap: bool) -> None:
        foot = footing(spots, at)
        places, costs, leaps = _walk(spots, foot.nearest, move, shut, may_leap) if moves else NOWHERE
        if stride := foot.stride:
            theirs, ours = (np.abs(spots.xy[places] - start) for start in (spots.xy[foot.nearest], complex(*at)))
            costs = costs + np.where((costs < STRAIGHT * theirs) & (stride < math.inf), ours - theirs + 0.02, stride)
        if moves < 2:
            near = (costs <= move) | leaps
            places, costs, leaps = places[near], costs[near], leaps[near]
        self.xy = np.concatenate(([complex(*at)], spots.xy[places]))
        self.places = np.concatenate(([foot.nearest], places))
        self.costs, self.leaps = np.concatenate(([0.0], costs)), np.concatenate(([False], leaps))
        self.has_leaps, self.bits = bool(leaps.any()), spots.bits(self.places)
        self.no_stop = np.concatenate(([math.inf], np.where(spots.may_stop[places], 0.0, math.inf)))


_empty_reach = kept(EmptyReach)


@kept
def _footprint(spots: Spots, at: Point, size: float, is_friend: bool) -> NDArray[np.int32]:
    """`TAKEN` on each spot that something rules out, and 1 on each that is at a friend's elbow. They can be summed."""
    gaps = spots.apart(at) - size
    return np.add(np.where(gaps < 0, TAKEN, 0), gaps < ELBOW_ROOM if is_friend else 0, dtype=np.int32)


class Reach:
    """Its first place is where the fighter stands."""

    def __init__(self, state: State, me: Fighter, spots: Spots, move: float, moves: int) -> None:
        shut = _shut_near(spots, state, footing(spots, me.at).nearest, move)
        empty = _empty_reach(spots, me.at, move, moves, shut, _may_leap(spots, state))
        self.xy, self.places, self.costs, self.leaps = empty.xy, empty.places, empty.costs, empty.leaps
        self.has_leaps, self.bits = empty.has_leaps, empty.bits
        self.crowd: NDArray[np.int32] | int = 0  # friends who would share a blast, or take a stray
        if moves and (others := _in_the_way(state, me, move * moves + 3)):
            self._mind(spots, others)
        self.stops = self.costs + empty.no_stop  # the cost of each other place where a move may end

    def _mind(self, spots: Spots, others: list[Obstacle]) -> None:
        marks = reduce(np.add, [_footprint(spots, *other) for other in others]).take(self.places)
        self.crowd, taken = marks % TAKEN, marks >= TAKEN
        taken[0] = False
        self.costs = np.where(taken, math.inf, self.costs)
        if self.has_leaps:
            self.leaps = self.leaps & ~taken
        if bars := [other for other in others if not other.is_friend]:
            rays = self.xy - self.xy[0]
            squares = (rays * rays.conj()).real
            # Each centre in the frame of each ray, scaled by the ray's length.
            centres = np.array([[complex(*bar.at) - self.xy[0]] for bar in bars]) * rays.conj()
            is_close = centres.imag**2 < np.array([[bar.size**2] for bar in bars]) * squares
            self.costs += ROUND_AN_ENEMY * (is_close & (centres.real > 0) & (centres.real < squares)).any(axis=0)


def _in_the_way(state: State, me: Fighter, farthest: float) -> list[Obstacle]:
    found, at, room = [], me.at, me.radius + TOUCH
    for other in state.on_board:
        if math.dist(other.at, at) < farthest and other.z == me.z and other.id != me.id:
            hostile = opposed(state, me, other)
            # No inch is kept through a bulkhead or a shut door.
            is_able = hostile and other.status != "injured"
            keeps_off = is_able and state.tile_of(other.at).id in state.pocket_of(state.tile_of(at).id)
            found.append(Obstacle(other.at, other.radius + room + (KEEP_AWAY if keeps_off else 0.0), not hostile))
    for piece in state.layout.cache(Fixtures).loose:
        if (apart := math.dist(piece.at, at)) < farthest and piece.rise(me.z):
            is_at_hand = apart <= piece.spread + room + AT_HAND  # and so may be carried, and bar nothing
            found.append(Obstacle(piece.at, piece.spread + room, is_at_hand))
    return found
