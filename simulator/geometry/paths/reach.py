"""Everywhere that a round base can get to, as the area that its rays sweep."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import TOUCH, Floats, Point
from simulator.geometry.paths.ground import Ground, padded, united
from simulator.geometry.paths.keep_outs import KeepOut
from simulator.geometry.paths.rays import rays_from
from simulator.geometry.paths.tolls import Tolls
from simulator.geometry.work import Work

FINER = np.arange(1, 8) / 8  # where rays are added between two that end unlike, as they do along a wall


def reach(ground: Ground, start: Point, keep_outs: Sequence[KeepOut], budget: float) -> Work[BaseGeometry]:
    """Where the centre can get to for no more than `budget`, with the base clear of every blocker."""
    fans = yield from rays_from(ground, start, keep_outs, budget)
    # Running on into what is in the way fills the corners between rays; it is cut out exactly below.
    run_on = 0.8 * ground.radius

    def cast(rays: Floats) -> Work[Floats]:
        """Each ray, followed by how far it runs, where it starts and where it ends."""
        starts, directions, runs = yield from fans.cast(rays, run_on)
        runs = np.minimum(runs, Tolls(ground.move_costs, starts, directions, runs).distance(rays[:, 2]))
        return np.column_stack((rays, runs, starts, starts + directions * runs[:, None]))

    rays = yield from cast(fans.rows)
    steps = np.diff(rays[:, :4], axis=0)
    unlike = (np.abs(steps[:, 3]) > 0.4) | np.diff(rays[:, 3] < rays[:, 2] - 0.01)
    (coarse,) = np.nonzero(unlike & (steps[:, 0] == 0) & (np.abs(steps[:, 1]) > 0.01))
    if len(coarse):
        added = rays[coarse, None, :3] + steps[coarse, None, :3] * FINER[:, None]
        rays = np.insert(rays, np.repeat(coarse + 1, len(FINER)), (yield from cast(added.reshape(-1, 3))), axis=0)
    yield

    first, *others = np.split(rays[:, 4:], np.flatnonzero(np.diff(rays[:, 0])) + 1)
    shapes = [shapely.polygons(first[:, 2:])]
    for pivot, fan in zip(fans.pivots[1:], others, strict=True):
        shapes.append(shapely.polygons(np.vstack((pivot[:2], fan[0, :2], fan[:, 2:], fan[-1, :2]))))
    whole = united(shapely.make_valid(shapes, method="structure", keep_collapsed=False))
    yield
    barred = united([padded(fans.blockers, ground.radius), *(keep_out.area for keep_out in fans.keep_outs)])
    parts = shapely.get_parts(whole.difference(barred))
    if len(parts) > 1:
        # A part may lie past a gap that the base just fits, or one that a ray only ran on through.
        runs, starts, ends = rays[:, 3:4], rays[:, 4:6], rays[:, 6:]
        surely = starts + (ends - starts) * (1 - run_on / np.maximum(runs, run_on))
        parts = parts[shapely.dwithin(parts, shapely.multipoints(np.vstack((start, surely))), 2 * TOUCH)]
    return parts[0] if len(parts) == 1 else shapely.MultiPolygon(list(parts))
