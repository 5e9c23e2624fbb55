"""The cheapest way for a round base from one place to another, as true lines and arcs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from simulator.geometry.measure import TOUCH, Disc, Floats, Point, between, headings, tidy
from simulator.geometry.paths.ground import Ground
from simulator.geometry.paths.keep_outs import KeepOut
from simulator.geometry.paths.pivots import RADIUS
from simulator.geometry.paths.search import NO_LIMIT, Arrival, Search
from simulator.geometry.paths.tolls import MoveCosts, Tolls
from simulator.geometry.solids import passing

BEND = 0.1  # radians between the points that stand for an arc


@dataclass(frozen=True)
class Route:
    points: tuple[Point, ...]
    length: float
    cost: float  # the length, plus low obstacles and rough ground
    heights: tuple[float, ...] = ()  # of each point, if it changes level
    leaps: tuple[int, ...] = ()  # the number of each point from which it leaps or jumps down to the next

    def then(self, onward: "Route") -> "Route":
        return Route(
            self.points + onward.points[1:],
            self.length + onward.length,
            self.cost + onward.cost,
            self.heights + onward.heights[1:],
            self.leaps + tuple(len(self.points) - 1 + number for number in onward.leaps),
        )

    def legs(self) -> tuple[Floats, Floats, Floats]:
        """The start, direction and length of each straight part."""
        points = np.array(self.points)
        legs = points[1:] - points[:-1]
        lengths = np.hypot(legs[:, 0], legs[:, 1])
        return points[:-1], legs / np.maximum(lengths, 1e-300)[:, None], lengths

    def stops(self, move_costs: MoveCosts, budget: float) -> Iterator["Route"]:
        """The part of the route that the budget pays for, then ever shorter parts, down to none of it."""
        starts, directions, lengths = self.legs()
        if budget < self.cost:
            # The points cut each arc a little short. Its true length must be paid for, twice on rough ground.
            budget -= 2 * max(self.length - float(lengths.sum()), 0.0)
        tolls = Tolls(move_costs, starts, directions, lengths)
        costs = tolls.cost(lengths)
        before = np.cumsum(costs) - costs
        runs = np.minimum(tolls.distance(np.maximum(budget - before, 0.0)), lengths)
        for leg in reversed(np.flatnonzero(before < budget).tolist()):
            for run in np.arange(runs[leg], 0, -0.02).tolist():
                end = tidy(between(self.points[leg], self.points[leg + 1], run / lengths[leg]))
                cost = float(before[leg] + tolls.cost(np.full(len(lengths), run))[leg])
                yield Route((*self.points[: leg + 1], end), float(lengths[:leg].sum()) + run, cost)
        yield Route(self.points[:1], 0.0, 0.0)


def shortest(
    ground: Ground, start: Point, goal: Disc, keep_outs: Sequence[KeepOut], limit: float = NO_LIMIT
) -> Route | None:
    """The cheapest route that brings the centre to the rim of `goal`, if one costs no more than `limit`."""
    if (apart := math.dist(start, goal.at) - goal.radius) <= 1e-9:
        return Route((start, start), 0.0, 0.0)
    if not goal.radius and any(keep_out.bars(*goal.at, 1.0, 0.0, 0.0) for keep_out in keep_outs):
        return None
    if not goal.radius and apart <= limit and ground.is_open(start, goal.at):
        line = *start, (goal.x - start[0]) / apart, (goal.y - start[1]) / apart, apart
        if not any(keep_out.bars(*line) for keep_out in keep_outs):
            return Route((tidy(start), tidy(goal.at)), apart, apart)
    limits = ground.limits(apart, limit)
    if len(limits) > 1 and not goal.radius and ground.blockers.clearance(goal.at) < ground.radius - 2 * TOUCH:
        return None
    rim_points = _rim_points(ground, goal, keep_outs) if goal.radius else ()
    return next(
        filter(None, (_best(Search(ground, start, most, goal, rim_points), keep_outs) for most in limits)), None
    )


def _best(search: Search, keep_outs: Sequence[KeepOut]) -> Route | None:
    """Few bases are ever in the way, so each joins the search only once a route has run into it."""
    if not any(search.extra[end ^ 1] for end in search.ends):  # the base does not fit there
        return None
    while last := next((arrival for arrival in search.arrivals() if arrival.pivot in search.ends), None):
        route = _traced(search, last)
        met = _entered(route, [keep_out for keep_out in keep_outs if keep_out not in search.crowd.keep_outs])
        if not met:
            return route
        search.avoid(met)
    return None


def _rim_points(ground: Ground, goal: Disc, keep_outs: Sequence[KeepOut]) -> list[Point]:
    """The places on a goal's rim, to a degree, where the base only just fits beside something else."""
    rim = headings(np.arange(360.0)) * goal.radius + goal.at
    blockers = ground.blockers.near(goal.at, goal.radius + ground.radius)
    free = (blockers.gaps(rim) >= ground.radius - TOUCH / 2).all(axis=1) & blockers.clear_to(goal.at, rim)
    for keep_out in keep_outs:
        if math.dist(keep_out.at, goal.at) < keep_out.radius + goal.radius:
            free &= ~keep_out.holds(rim)
    return [(x, y) for x, y in rim[free & ~(np.roll(free, 1) & np.roll(free, -1))].tolist()]


def _traced(search: Search, last: Arrival) -> Route:
    points: list[Point] = []
    length, arrival = 0.0, last
    while arrival.before:
        link, (x, y, radius) = arrival.link, search.rows[arrival.before.pivot][: RADIUS + 1]
        points += [(link.x + link.dx * link.length, link.y + link.dy * link.length), (link.x, link.y)]
        steps = int(arrival.turn / BEND) + 1
        for step in range(1, steps):
            angle = link.angle - math.copysign(arrival.turn, radius) * step / steps
            points.append((x + radius * math.sin(angle), y - radius * math.cos(angle)))
        length += link.length + arrival.turn * abs(radius)
        arrival = arrival.before
    tidied = (np.fromiter(chain(*points[::-1]), float).round(8) + 0.0).tolist()
    return Route(tuple(zip(tidied[::2], tidied[1::2], strict=True)), length, last.cost)


def _entered(route: Route, keep_outs: Sequence[KeepOut]) -> list[KeepOut]:
    if not keep_outs:
        return []
    starts, directions, lengths = route.legs()
    legs, near = passing(
        np.array([(*keep_out.at, keep_out.radius - TOUCH) for keep_out in keep_outs]), starts, directions, lengths
    )
    moves = np.column_stack((starts, directions, lengths))[legs].tolist()
    met: list[KeepOut] = []
    for number, move in zip(near.tolist(), moves, strict=True):
        if keep_outs[number] not in met and keep_outs[number].bars(*move):
            met.append(keep_outs[number])
    return met
