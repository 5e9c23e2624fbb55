"""The straight moves with which any move ends: a fan of rays from the start, and one from each pivot on the way."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from simulator.geometry.measure import TOUCH, Flags, Floats, Point
from simulator.geometry.paths.ground import Ground
from simulator.geometry.paths.keep_outs import KeepOut
from simulator.geometry.paths.pivots import RADIUS, leeway, on_pivot, open_side
from simulator.geometry.paths.search import Arrival, Search
from simulator.geometry.paths.tolls import Tolls
from simulator.geometry.sight.fans import ranges
from simulator.geometry.work import Work

FAN_STEP = math.radians(3)  # the rim is then within 0.002" of true at 6"
OVERLAP = 0.01  # each fan starts this far back, in radians, so that no crack shows beside the one before
PACE = 1.0  # between the places that are listed along a ray
BACK = np.concatenate(((0.02, 0.06), np.arange(1, 21) / 8))  # what is given up, in turn, to find room to stop


class Rays:
    """Each of its `rows` is a ray: the number of its fan, a heading, and the budget that is left. They are in order."""

    def __init__(self, search: Search, arrivals: Sequence[Arrival], keep_outs: Sequence[KeepOut]) -> None:
        self.ground, self.keep_outs, self.budget = search.ground, keep_outs, search.limit
        self.blockers = self.ground.blockers.near(search.origin, self.budget + self.ground.radius)
        self.pivots = search.pivots[[arrival.pivot for arrival in arrivals]]
        self.rows = _fans(search, arrivals, self.pivots)

    def cast(self, rows: Floats, run_on: float) -> Work[tuple[Floats, Floats, Floats]]:
        """Where each starts, its direction, and how far it gets, tolls aside. It may `run_on` into what stops it."""
        numbers, angles, budgets = rows.T
        starts = on_pivot(self.pivots[:, : RADIUS + 1].take(numbers.astype(int), axis=0).T, angles)
        directions = np.column_stack((np.cos(angles), np.sin(angles)))
        runs = self.blockers.cut_short(starts, directions, budgets, self.ground.radius - TOUCH, run_on)
        for keep_out in self.keep_outs:
            yield
            runs = keep_out.cut_short(starts, directions, runs, run_on / 4)
        return starts, directions, runs


def rays_from(ground: Ground, start: Point, keep_outs: Sequence[KeepOut], budget: float) -> Work[Rays]:
    keep_outs = [keep_out for keep_out in keep_outs if math.dist(keep_out.at, start) - keep_out.radius < budget]
    search, arrivals = Search(ground, start, budget), []
    search.avoid(keep_outs)
    for arrival in search.arrivals():
        arrivals.append(arrival)
        yield
    return Rays(search, arrivals, keep_outs)


def _fans(search: Search, arrivals: Sequence[Arrival], pivots: Floats) -> Floats:
    firsts, lefts = np.array([(arrival.link.angle, search.limit - arrival.cost) for arrival in arrivals]).T
    radii, every = pivots[:, RADIUS], np.arange(len(arrivals))
    ways, sizes = np.where(radii < 0, -1.0, 1.0), np.abs(radii)
    most = np.where(sizes > 0, np.minimum(lefts / np.maximum(sizes, 1e-300), math.tau - 2 * OVERLAP), math.tau)

    # A ray either side of each link gives the shadow of the next corner a sharp edge. One runs along each wall.
    links = [(number, angle) for number, one in enumerate(arrivals) for _, angle, *_ in search.links(one.pivot)]
    linked, angles = np.array(links).reshape(-1, 2).T
    corners = np.flatnonzero(pivots[:, 3:].any(axis=1))
    walls = np.arctan2(pivots[corners, 4::2], pivots[corners, 3::2]).T.ravel()
    fans = np.concatenate((linked.astype(np.intp), np.tile(corners, 4)))
    turns = ways[fans] * (np.concatenate((angles, walls, walls + math.pi)) - firsts[fans]) % math.tau
    edges, (evenly, steps) = len(links), ranges(0 * every, np.ceil(most / FAN_STEP).clip(0).astype(np.intp))
    fans = np.concatenate((evenly, fans[:edges], fans))
    turns = np.concatenate((steps * FAN_STEP, turns[:edges] - 1e-5, turns[:edges] + 1e-5, turns[edges:]))
    kept = (turns >= 0) & (turns < most[fans])
    fans, turns = np.append(fans[kept], every), np.append(turns[kept], most)

    # A fan ends where its pivot's own walls begin.
    angles, closes = firsts[fans] + ways[fans] * turns, np.full(len(every), np.inf)
    shut = ~open_side(pivots.T.take(fans, axis=1), np.cos(angles), np.sin(angles), leeway(radii)[fans])
    np.minimum.at(closes, fans[shut], turns[shut])
    kept, bends = turns < closes[fans], np.flatnonzero(sizes)
    fans, turns = np.append(fans[kept], bends), np.append(turns[kept], np.full(len(bends), -OVERLAP))
    order = np.lexsort((turns, fans))
    fans, turns = fans[order], turns[order]
    left = lefts[fans] - turns * sizes[fans]
    for number in bends.tolist():
        if tolls := search.bend(arrivals[number].pivot).tolls:
            these, begin = np.flatnonzero((fans == number) & (turns > 0)), ways[number] * firsts[number] % math.tau
            left[these] -= [tolls.over(begin, turn) for turn in turns[these].tolist()]
    rows = np.column_stack((fans, firsts[fans] + ways[fans] * turns, np.maximum(left, 0.0)))
    return rows.compress(left >= -1e-9, axis=0)


class Places(NamedTuple):
    """Points all over a reach, and close together round its rim. Listing them is far quicker than drawing it."""

    points: Floats
    budgets: Floats  # the least of those asked about that gets there
    blocked: Flags  # whether the base is up against something there, which it may overlap by `TOUCH`


def places_on(rays: Rays, budgets: Sequence[float], has_room: Callable[[Floats], Flags]) -> Work[Places]:
    """For `budgets` in rising order, up to the rays' own: where each ray ends, and the places along it."""
    starts, directions, runs = yield from rays.cast(rays.rows, 0.0)
    yield
    tolls, lefts = Tolls(rays.ground.move_costs, starts, directions, runs), rays.rows[:, 2]
    allowed = lefts + np.subtract(budgets, rays.budget)[:, None]  # a row for each budget
    ends = np.array([np.where(row < 0, -1, np.minimum(runs, tolls.distance(row.clip(0)))) for row in allowed])
    firsts, lines = np.nonzero(np.diff(ends, axis=0, prepend=-1) > 0)
    along, paces = ranges(np.ones(len(runs), dtype=np.intp), (ends[-1].clip(0) / PACE - 1e-6).astype(np.intp))
    rims, gone = len(lines), np.append(ends[firsts, lines], paces * PACE)
    firsts = np.append(firsts, (ends.take(along, axis=1) < paces * PACE - 1e-6).sum(axis=0))
    lines = np.append(lines, along)
    points = starts.take(lines, axis=0) + directions.take(lines, axis=0) * gone[:, None]
    yield
    kept = has_room(points)
    if (crowded := np.flatnonzero(~kept[:rims])).size:
        tries, steps = ranges(0 * crowded, BACK.searchsorted(gone[crowded]))
        tries = crowded[tries]
        back = points.take(tries, axis=0) - directions.take(lines[tries], axis=0) * BACK[steps, None]
        roomy = np.flatnonzero(has_room(back))
        roomy = roomy[np.diff(tries[roomy], prepend=-1) > 0]
        points[tries[roomy]], kept[tries[roomy]] = back[roomy], True
    blocked = (gone >= runs[lines]) & (runs < lefts)[lines]
    return Places(points.compress(kept, axis=0), np.take(budgets, firsts[kept]), blocked[kept])
