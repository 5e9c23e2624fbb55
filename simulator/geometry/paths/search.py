"""Best-first search over the ground's links, and those that a start, a goal and other bases add."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from simulator.geometry.measure import EPSILON, Disc, Flags, Floats, Point, tuples
from simulator.geometry.paths.arcs import BLOCKED, TURNS, ArcTolls, Bend, arc_points
from simulator.geometry.paths.ground import Ground, Link, LinkRow
from simulator.geometry.paths.keep_outs import Crowd, KeepOut
from simulator.geometry.paths.pivots import RADIUS, both_ways

NO_LIMIT = 1e4  # longer than any route
NO_GOAL = Disc(0.0, 0.0, math.inf)


@dataclass(slots=True)
class Arrival:
    """Having reached a pivot by `link`, after turning through `turn` on the one before."""

    pivot: int
    cost: float
    link: Link
    turn: float
    before: "Arrival | None"
    withdrawn: bool = False  # because a base turned out to be on the way to it


Lead = tuple[int, int, int, float, LinkRow, float, Arrival | None]  # rank, pivot, tie-break, then as an `Arrival`


class Search:
    """A route ends on the rim of `goal`: heading for its centre, or at one of the `rim_points` on it."""

    def __init__(
        self, ground: Ground, start: Point, limit: float, goal: Disc | None = None, rim_points: Sequence[Point] = ()
    ) -> None:
        self.ground, self.origin, self.limit, self.goal = ground, start, limit, goal
        self.web = ground.web(limit)
        self.crowd = Crowd()
        self.pivots, self.rows = ground.pivots, ground.rows
        self.extra: dict[int, list[LinkRow]] = defaultdict(list)
        self._bends: dict[int, Bend] = {}
        self._touched: set[int] = set()  # the pivots that a keep-out may reach
        # A point is a circle too. Routes leave by the first of its two pivots, and end on the second.
        points = [start, *([goal.at, *rim_points] if goal else [])]
        self.start = len(ground.pivots)
        self.ends = range(self.start + 3, self.start + 2 * len(points), 2)
        self._join(np.array([(*point, 0, 0, 0, 0, 0) for point in points], dtype=float))
        self._to_go = ground.to_go(goal) if goal and self.web.longest == math.inf else []
        self._order = count()
        self._queue: list[Lead] = [(0, self.start, 0, 0.0, Link(self.start, 0, 0, 0, 0, 0, 0, 0), 0.0, None)]
        self._reached: list[Arrival] = []  # each after the one before it
        self._settled: dict[int, list[Arrival]] = defaultdict(list)  # the same, by pivot
        self._tried: dict[int, list[Lead]] = defaultdict(list)  # all that have left the queue

    def avoid(self, keep_outs: Sequence[KeepOut]) -> None:
        """Only the ways that they spoil are searched again."""
        if not keep_outs:
            return
        self.crowd = Crowd([*self.crowd.keep_outs, *keep_outs])
        x, y, size = self.pivots[:, 0], self.pivots[:, 1], np.abs(self.pivots[:, RADIUS])
        gaps = [np.hypot(x - keep_out.at[0], y - keep_out.at[1]) - keep_out.radius for keep_out in keep_outs]
        # An end counts, so that it is reached again even if the route to it stands.
        touched = {*np.flatnonzero(np.min(gaps, axis=0) < size).tolist(), *self.ends} - {self.start}
        self._touched |= touched
        for pivot in touched:
            self._bends.pop(pivot, None)
        self._withdraw(Crowd(keep_outs), touched)
        for pivot, links in self._join(np.vstack([keep_out.circles() for keep_out in keep_outs])).items():
            for arrival in self._settled[pivot]:
                self._follow(arrival, links)

    def _withdraw(self, crowd: Crowd, touched: set[int]) -> None:
        """The leads to a pivot that loses an arrival go back in the queue, since one of them may now be the best."""
        for arrival in self._reached:
            before, pivot, link = arrival.before, arrival.pivot, arrival.link
            if before and (
                before.withdrawn or pivot in touched or crowd.bars(link.x, link.y, link.dx, link.dy, link.length)
            ):
                arrival.withdrawn = True
                self._settled[pivot] = [other for other in self._settled[pivot] if other is not arrival]
                self._queue += self._tried.pop(pivot, ())
        self._reached = [arrival for arrival in self._reached if not arrival.withdrawn]
        self._queue = [lead for lead in self._queue if not ((before := lead[-1]) and before.withdrawn)]
        heapq.heapify(self._queue)

    def _join(self, circle_rows: Floats) -> dict[int, list[LinkRow]]:
        """The links that this adds."""
        first, added = len(self.pivots), both_ways(circle_rows)
        self.pivots = pivots = np.concatenate((self.pivots, added))
        self.rows = self.rows + tuples(added)
        useful = self._within_the_limit(pivots)
        useful[self.start : self.ends.stop : 2] = False
        (targets,) = useful.nonzero()
        sources = targets[targets.searchsorted(first) :]
        if first == self.start:  # these are the start and the ends, which are left by their first pivots
            sources = sources - 1
        lines = self.ground.lines(pivots, sources, targets)
        if self.goal and self.goal.radius:
            lines = self.ground.to_rim(lines, self.start + 2, self.goal.radius)
        links: dict[int, list[LinkRow]] = defaultdict(list)
        for source, link in self.ground.links_along(lines):
            self.extra[source].append(link)
            links[source].append(link)
        return links

    def _within_the_limit(self, pivots: Floats) -> Flags:
        if self.limit >= NO_LIMIT:
            return np.ones(len(pivots), dtype=bool)
        x, y, size = pivots[:, 0], pivots[:, 1], np.abs(pivots[:, RADIUS])
        least = np.hypot(x - self.origin[0], y - self.origin[1]) - size
        if self.goal:
            least += np.hypot(x - self.goal.x, y - self.goal.y) - size - self.goal.radius
        useful: Flags = least <= self.limit + EPSILON
        return useful

    def links(self, pivot: int) -> list[LinkRow]:
        return self.web.links(pivot) + self.extra[pivot] if pivot < self.start else self.extra[pivot]

    def bend(self, pivot: int) -> Bend:
        """As `Ground.bend`, with the keep-outs."""
        if pivot < self.start and pivot not in self._touched:
            return self.ground.bend(pivot)
        if pivot not in self._bends:
            row = self.rows[pivot]
            tolls = self.ground.bend(pivot).tolls if pivot < self.start else self.ground.arc_tolls(row)
            for keep_out in self.crowd.keep_outs:
                if 0 < math.dist(keep_out.at, row[:2]) < keep_out.radius + abs(row[RADIUS]):
                    tolls = ArcTolls(TURNS, BLOCKED * keep_out.holds(arc_points(row))).plus(tolls)
            self._bends[pivot] = Bend(row, tolls)
        return self._bends[pivot]

    def arrivals(self) -> Iterator[Arrival]:
        """Each way onto a pivot that no cheaper one makes needless, the most promising first."""
        while self._queue:
            _, pivot, _, cost, row, turn, before = lead = heapq.heappop(self._queue)
            self._tried[pivot].append(lead)
            link, earlier = Link._make(row), self._settled[pivot]
            if earlier and _needless(self.bend(pivot), cost, link.angle, earlier):
                continue
            if before and self.crowd.keep_outs and self.crowd.bars(link.x, link.y, link.dx, link.dy, link.length):
                continue
            earlier.append(arrival := Arrival(pivot, cost, link, turn, before))
            self._reached.append(arrival)
            if links := self.links(pivot):
                self._follow(arrival, links)
            yield arrival

    def _follow(self, arrival: Arrival, links: Sequence[LinkRow]) -> None:
        queue, order, limit, hypot = self._queue, self._order, self.limit + EPSILON, math.hypot
        goal_x, goal_y, goal_radius, _ = self.goal or NO_GOAL
        turning, cost, angle = self.bend(arrival.pivot).turning, arrival.cost, arrival.link.angle
        bounds, known = self._to_go, len(self._to_go)
        for link in links:
            target, onward, fare, length, x, y, dx, dy = link
            turn, toll = turning(angle, onward)
            if toll < BLOCKED / 2:
                total = cost + toll + fare
                to_go = hypot(goal_x - x - dx * length, goal_y - y - dy * length) - goal_radius
                if target < known and bounds[target] > to_go:
                    to_go = bounds[target]
                hope = total + to_go if to_go > 0 else total
                if hope <= limit:
                    # Equal routes are ranked by pivot, so the choice never hangs on rounding or on what is cached.
                    heapq.heappush(queue, (int(hope * 1e8 + 0.3), target, next(order), total, link, turn, arrival))


def _needless(bend: Bend, cost: float, angle: float, earlier: Sequence[Arrival]) -> bool:
    for other in earlier:
        if other.cost + bend.turning(other.link.angle, angle)[1] <= cost + 1e-9:
            return True
        # Walking back round the pivot is no shortest way, so whatever it beats is none either.
        if not bend.tolls and other.cost + bend.turning(angle, other.link.angle)[1] < cost - 1e-6:
            return True
    return False
