"""A quick way to rule out most of a large board as hidden, before the lines to it are tried one by one."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.geometry.measure import TOUCH, Floats, headings
from simulator.geometry.paths.pivots import RADIUS
from simulator.geometry.sight.fans import ranges

SECTORS = 256
EYES_AT_ONCE = 16  # more take more memory, and are no quicker
MOST_LENGTHS = 12.0  # a wall that is farther from an eye, in its own lengths, hides little
OVERLAP = 2 * TOUCH  # more than a base may overlap a wall


def unhidden(walls: Floats, near: Floats, far: Floats, radius: float) -> NDArray[np.bool_]:
    """For each near circle (rows) and far one: False only if a wall stops every base that goes from rim to rim."""
    # Such a base sweeps over the line between the centres, or from a spot on the rim if the circle is wider than it.
    counts = np.where(near[:, RADIUS] > radius, np.ceil(math.pi * near[:, RADIUS] / radius), 1).astype(np.intp)
    owners, steps = ranges(np.zeros_like(counts), counts)
    eyes = near[owners, :2] + headings(360 * steps / counts[owners]) * (near[:, RADIUS] * (counts > 1))[owners, None]
    shown = np.tile(far[:, RADIUS] > radius, (len(near), 1))
    for first in range(0, len(eyes), EYES_AT_ONCE):
        some = slice(first, first + EYES_AT_ONCE)
        for owner, row in zip(owners[some].tolist(), _shown(walls, eyes[some], far), strict=True):
            shown[owner] |= row
    return shown


def _shown(walls: Floats, eyes: Floats, points: Floats) -> Any:
    x, y = _offsets(points, eyes)
    lying = _sectors(x, y).astype(np.intp)
    lying += (SECTORS + 1) * np.arange(len(eyes))[:, None]
    return x * x + y * y <= _horizons(walls, eyes).take(lying)


def _offsets(points: Floats, eyes: Floats) -> tuple[Any, Any]:
    """From each eye (rows) to each point. Single precision is far quicker, and errs by less than the `OVERLAP`."""
    x, y = (points[:, :2] - eyes[0]).T.astype(np.float32, order="C")
    eye_x, eye_y = (eyes - eyes[0]).T.astype(np.float32)[:, :, None]
    return x - eye_x, y - eye_y


def _sectors(x: Any, y: Any) -> Any:
    """Directions, as numbers from 0 to `SECTORS`."""
    return np.arctan2(y, x) * (SECTORS / math.tau) + SECTORS / 2


def _horizons(walls: Floats, eyes: Floats) -> Any:
    """For each eye (rows) and sector, the square of a distance beyond which all is hidden."""
    ax, ay = _offsets(walls, eyes)
    along = (walls[:, 2:4] - walls[:, :2]).T.astype(np.float32, order="C")
    squares, first_ends = along[0] ** 2 + along[1] ** 2, ax * ax + ay * ay
    close = np.flatnonzero(first_ends < MOST_LENGTHS**2 * squares)
    owners, rows = np.divmod(close, max(len(walls), 1))
    ax, ay, ex, ey = ax.take(close), ay.take(close), *along.take(rows, axis=1)
    bx, by, across = ax + ex, ay + ey, ax * ey - ay * ex
    ends = np.sqrt(first_ends.take(close)), np.sqrt(bx * bx + by * by)
    offset = np.abs(across) / np.sqrt(squares.take(rows))
    # A wall hides the sectors that it spans with room to spare, from a little beyond its farther end.
    spare = OVERLAP / np.maximum(np.minimum(*ends), OVERLAP) * (SECTORS / 4)  # no less than the arcsine
    a, b = _sectors(ax, ay), _sectors(bx, by)
    first, last = np.where(across > 0, a, b), np.where(across > 0, b, a)
    last[last < first - 1] += SECTORS  # those that span due left, and not those that only rounding has reversed
    firsts, lasts = np.ceil(first + spare).astype(np.intp), (last - spare).astype(np.intp)
    spans, sectors = ranges(firsts, np.maximum(lasts - firsts, 0) * (offset > OVERLAP))
    depths = np.maximum(*ends) * (1 + OVERLAP / np.maximum(offset, OVERLAP))
    horizons = np.full((len(eyes), SECTORS + 1), np.inf, dtype=np.float32)  # due left is both the first and the last
    np.minimum.at(horizons.ravel(), owners[spans] * (SECTORS + 1) + sectors % SECTORS, (depths * depths)[spans])
    horizons[:, -1] = horizons[:, 0]
    return horizons
