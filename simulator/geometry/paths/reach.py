"""Everywhere that a round base can get to: a fan of straight moves from the start, and one from each pivot."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import TOUCH, Floats, Point
from simulator.geometry.paths.ground import Ground, padded, united
from simulator.geometry.paths.keep_outs import KeepOut
from simulator.geometry.paths.pivots import RADIUS, leeway, on_pivot, open_side
from simulator.geometry.paths.search import Arrival, Search
from simulator.geometry.paths.tolls import Tolls
from simulator.geometry.work import Work

FAN_STEP = math.radians(3)  # the rim is then within 0.002" of true at 6"
FINER = np.arange(1, 8) / 8  # where rays are added between two that end unlike, as they do along a wall
OVERLAP = 0.01  # each fan starts this far back, in radians, so that no crack shows beside the one before


def reach(ground: Ground, start: Point, keep_outs: Sequence[KeepOut], budget: float) -> Work[BaseGeometry]:
    """Where the centre can get to for no more than `budget`, with the base clear of every blocker."""
    keep_outs = [keep_out for keep_out in keep_outs if math.dist(keep_out.at, start) - keep_out.radius < budget]
    search = Search(ground, start, budget)
    search.avoid(keep_outs)
    reached, fans = [], list[Floats]()
    for arrival in search.arrivals():
        yield
        reached.append(arrival.pivot)
        fans.append(_fan(search, len(fans), arrival, budget))
    pivots = search.pivots[reached]
    blockers = ground.blockers.near(start, budget + ground.radius)
    run_on = 0.8 * ground.radius

    def cast(rays: Floats) -> Work[Floats]:
        """Each ray, followed by how far it runs, where it starts and where it ends."""
        numbers, angles, budgets = rays.T
        starts = on_pivot(pivots[numbers.astype(int)].T, angles)
        directions = np.column_stack((np.cos(angles), np.sin(angles)))
        # Running on into what is in the way fills the corners between rays; it is cut out exactly below.
        runs = blockers.cut_short(starts, directions, budgets, ground.radius - TOUCH, run_on)
        for keep_out in keep_outs:
            yield
            runs = keep_out.cut_short(starts, directions, runs, run_on / 4)
        runs = np.minimum(runs, Tolls(ground.move_costs, starts, directions, runs).distance(budgets))
        return np.column_stack((rays, runs, starts, starts + directions * runs[:, None]))

    rays = yield from cast(np.vstack(fans))
    steps = np.diff(rays[:, :4], axis=0)
    unlike = (np.abs(steps[:, 3]) > 0.4) | np.diff(rays[:, 3] < rays[:, 2] - 0.01)
    (coarse,) = np.nonzero(unlike & (steps[:, 0] == 0) & (np.abs(steps[:, 1]) > 0.01))
    if len(coarse):
        added = rays[coarse, None, :3] + steps[coarse, None, :3] * FINER[:, None]
        rays = np.insert(rays, np.repeat(coarse + 1, len(FINER)), (yield from cast(added.reshape(-1, 3))), axis=0)
    yield

    first, *others = np.split(rays[:, 4:], np.flatnonzero(np.diff(rays[:, 0])) + 1)
    shapes = [shapely.polygons(first[:, 2:])]
    for pivot, fan in zip(pivots[1:], others, strict=True):
        shapes.append(shapely.polygons(np.vstack((pivot[:2], fan[0, :2], fan[:, 2:], fan[-1, :2]))))
    whole = united(shapely.make_valid(shapes, method="structure", keep_collapsed=False))
    yield
    barred = united([padded(blockers, ground.radius), *(keep_out.area for keep_out in keep_outs)])
    parts = shapely.get_parts(whole.difference(barred))
    if len(parts) > 1:
        # A part may lie past a gap that the base just fits, or one that a ray only ran on through.
        runs, starts, ends = rays[:, 3:4], rays[:, 4:6], rays[:, 6:]
        surely = starts + (ends - starts) * (1 - run_on / np.maximum(runs, run_on))
        parts = parts[shapely.dwithin(parts, shapely.multipoints(np.vstack((start, surely))), 2 * TOUCH)]
    return parts[0] if len(parts) == 1 else shapely.MultiPolygon(list(parts))


def _fan(search: Search, number: int, arrival: Arrival, budget: float) -> Floats:
    """The straight moves that leave a pivot, each as the fan's number, a heading and the budget that is left."""
    pivot, first = search.pivots[arrival.pivot], arrival.link.angle
    radius = float(pivot[RADIUS])
    way, left = (-1 if radius < 0 else 1), budget - arrival.cost
    most = min(left / abs(radius), math.tau - 2 * OVERLAP) if radius else math.tau
    # A ray either side of each link gives the shadow of the next corner a sharp edge.
    edges = np.array([way * (link.angle - first) % math.tau for link in search.links(arrival.pivot)])
    turns = np.concatenate((np.arange(0, most, FAN_STEP), edges - 1e-5, edges + 1e-5))
    turns = np.sort(turns[(turns >= 0) & (turns < most)])
    turns = turns if radius else np.append(turns, most)
    spent = np.zeros(len(turns))
    if radius:
        walls = np.arctan2(pivot[[4, 6]], pivot[[3, 5]])
        ends = (way * (np.append(walls, walls + math.pi) - first) % math.tau) if pivot[3:].any() else np.zeros(0)
        turns = np.sort(np.concatenate((turns, ends[ends < most], [most])))
        angles = first + way * turns
        turns = turns[np.logical_and.accumulate(open_side(pivot, np.cos(angles), np.sin(angles), leeway(radius)))]
        spent = turns * abs(radius)
        if tolls := search.bend(arrival.pivot).tolls:
            spent += [tolls.over(way * first % math.tau, turn) for turn in turns.tolist()]
        paid = spent <= left + 1e-9
        turns, spent = np.append(-OVERLAP, turns[paid]), np.append(-OVERLAP * abs(radius), spent[paid])
    return np.column_stack((np.full(len(turns), number), first + way * turns, np.maximum(left - spent, 0.0)))
