"""The circles that a shortest path bends round, and the straight lines between them.

A base's centre turns round a corner on a circle of the base's radius. Each circle is two pivots, one for each way
round: with a positive radius the heading grows as the base goes round, and with a negative one it shrinks.
Headings here are radians from the x axis.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.geometry.measure import TOUCH, Floats, Numbers
from simulator.geometry.solids import Solids

X, Y, RADIUS = range(3)  # then two directions in which walls leave the corner, both zero for a full circle
PIN = 1e-3  # the radius on which a centre turns round a corner that its base may overhang
SLACK = 0.2  # the most `leeway`, in radians


class Tangents(NamedTuple):
    sources: Numbers
    targets: Numbers
    starts: Floats
    directions: Floats
    lengths: Floats

    def only(self, keep: NDArray[np.bool_]) -> "Tangents":
        (kept,) = keep.nonzero()
        starts, directions = self.starts.take(kept, axis=0), self.directions.take(kept, axis=0)
        return Tangents(self.sources[kept], self.targets[kept], starts, directions, self.lengths[kept])

    def and_back(self) -> "Tangents":
        """These lines, then each one the other way, which joins the other pivot of each circle."""
        ends = self.starts + self.directions * self.lengths[:, None]
        back = self.targets ^ 1, self.sources ^ 1, ends, -self.directions, self.lengths
        return Tangents._make(map(np.concatenate, zip(self, back, strict=True)))


def circles(solids: Solids[Any], radius: float) -> Floats:
    """A circle round each disc, and round each corner that sticks out."""
    posts, walls = solids.rows[solids.rows[:, 4] > 0], solids.rows[solids.rows[:, 4] == 0]
    found = np.zeros((len(posts), 7))
    found[:, :3] = posts[:, [0, 1, 4]] + (0, 0, radius)
    if not len(walls):
        return found
    corners, across = walls[:, :4].reshape(-1, 2), walls[:, [2, 3, 0, 1]].reshape(-1, 2)
    angles = np.arctan2(across[:, 1] - corners[:, 1], across[:, 0] - corners[:, 0])
    _, firsts, same = np.unique(corners[:, 0] + 1j * corners[:, 1], return_index=True, return_inverse=True)
    # The walls that leave each corner, in turn round it. After its last comes its first again.
    order = np.lexsort((angles, firsts[same]))
    corners, angles, lasts = corners[order], angles[order], np.diff(same[order], append=-1) != 0
    following = np.roll(angles, -1)
    following[lasts] = angles[np.roll(lasts, 1)] + math.tau
    sides = np.cos(angles), np.sin(angles), np.cos(following), np.sin(following)
    rows = np.column_stack((corners, np.full(len(angles), radius), *sides))
    return np.vstack((found, rows[following - angles > math.pi + 1e-9]))


def is_behind(pivot: Sequence[float], row: Sequence[float]) -> bool:
    """Whether a wall lies wholly between those that leave a pivot's corner, where no base that rounds it can touch."""
    x, y, _, ax, ay, bx, by = pivot
    for dx, dy in ((row[0] - x, row[1] - y), (row[2] - x, row[3] - y)):
        past_one, short_of_other = bx * dy - by * dx, dx * ay - dy * ax
        if min(past_one, short_of_other, dx * (ax + bx) + dy * (ay + by)) < -1e-9:  # the last is for a wall's bare end
            return False
    return bool(ax or ay) and not row[4]


def outermost(circle_rows: Floats) -> Floats:
    """The point of each circle that is farthest from its own walls."""
    away = -(circle_rows[:, 3:5] + circle_rows[:, 5:7])
    size = np.maximum(np.hypot(away[:, 0], away[:, 1]), 1e-300)
    points: Floats = circle_rows[:, :2] + away * (circle_rows[:, RADIUS] / size)[:, None]
    return points


def both_ways(circle_rows: Floats) -> Floats:
    pivots = circle_rows.repeat(2, axis=0)
    pivots[1::2, RADIUS] *= -1
    return pivots


def on_pivot(pivot: Any, angles: Floats) -> Floats:
    """Where a base is on a pivot when it has each of these headings."""
    return np.column_stack((pivot[X] + pivot[RADIUS] * np.sin(angles), pivot[Y] - pivot[RADIUS] * np.cos(angles)))


def open_side(pivots: Any, dx: Any, dy: Any, leeway: Any = 0.0) -> Any:
    """Whether a base with this heading is on the side of the pivot that its own walls leave free."""
    _, _, radius, ax, ay, bx, by = pivots
    most = leeway + 1e-9
    return (radius * (dy * ax - dx * ay) <= most) & (radius * (dy * bx - dx * by) <= most)


def leeway(radius: Any) -> Any:
    """How far short of a corner a base may begin to turn, by overlapping the wall no more than it is allowed to.

    One that starts or stops in such an overlap has no other way onto the pivot.
    """
    size = np.abs(radius)
    return np.minimum(SLACK * size, np.sqrt(1.8 * TOUCH * size))


def tangents(pivots: Floats, sources: Numbers, targets: Numbers) -> Tangents:
    """Each line that leaves a source and joins its target smoothly, on the open side of both.

    The two are lists of the same length, or a column and a row to try every pair.
    """
    # Taking from `pivots.T` would first copy every pivot of the board.
    first, second = (pivots.take(some.ravel(), axis=0).T.copy().reshape(7, *some.shape) for some in (sources, targets))
    x, y, step = second[:3] - first[:3] if sources.ndim == 1 else second[:3, None] - first[:3]
    apart = x * x + y * y
    lengths = np.sqrt(np.maximum(apart - step * step, 0.0))
    dx, dy = lengths * x + step * y, lengths * y - step * x
    size = np.maximum(np.sqrt(dx * dx + dy * dy), 1e-300)
    dx, dy = dx / size, dy / size
    possible = apart >= np.maximum(np.abs(step) - TOUCH, 1e-9) ** 2
    slack = leeway(second[RADIUS])
    if np.count_nonzero(first[RADIUS]):  # a start and a goal are open all round
        possible &= open_side(first, dx, dy, leeway(first[RADIUS]) * (second[RADIUS] == 0))
        slack = slack * (first[RADIUS] == 0)
    found = (possible & open_side(second, dx, dy, slack)).nonzero()
    dx, dy, (x, y, radius) = dx[found], dy[found], first[:3].reshape(3, -1).take(found[0], axis=1)
    starts, directions = np.array((x + radius * dy, y - radius * dx)).T, np.array((dx, dy)).T
    return Tangents(sources.ravel()[found[0]], targets[found[-1]], starts, directions, lengths[found])
