"""A quick way to rule out most of a large board as hidden, before the lines to it are tried one by one."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.geometry.fans import TURN, Fan, ranges
from simulator.geometry.measure import TOUCH, Floats
from simulator.geometry.solids import Solids

SECTORS = 256
NEAR = 36.0  # walls farther from an eye hide little that the nearer ones do not
OVERLAP = 2 * TOUCH


def unhidden(solids: Solids[Any], eyes: Floats, sizes: Floats, points: Floats) -> NDArray[np.bool_]:
    """For each eye (rows) and point: False only if a wall cuts every line to it from within `sizes` of the eye."""
    walls = solids.in_box((*eyes.min(axis=0), *eyes.max(axis=0)), NEAR).rows
    walls = walls[walls[:, 4] == 0]
    owners, rows = np.divmod(np.arange(len(eyes) * len(walls)), max(len(walls), 1))
    fan, margin = Fan(walls[rows], eyes[owners]), sizes[owners] + OVERLAP
    ends = np.hypot((fan.ax, fan.bx), (fan.ay, fan.by))
    offset = np.abs(fan.ax * fan.by - fan.ay * fan.bx) / np.maximum(np.hypot(fan.bx - fan.ax, fan.by - fan.ay), 1e-9)
    # A wall hides the sectors that it spans with room to spare, from a little beyond its farther end.
    half = fan.half - np.arcsin(margin / np.maximum(ends.min(axis=0), margin))
    firsts, lasts = np.ceil((fan.middle - half) * SECTORS / TURN), np.floor((fan.middle + half) * SECTORS / TURN)
    spans, sectors = ranges(firsts.astype(np.intp), (np.maximum(lasts - firsts, 0) * (offset > margin)).astype(np.intp))
    depths = ends.max(axis=0) * (1 + OVERLAP / np.maximum(offset, OVERLAP))
    horizons = np.full(len(eyes) * SECTORS, math.inf)
    np.minimum.at(horizons, owners[spans] * SECTORS + sectors % SECTORS, depths[spans])

    x, y = points[:, 0] - eyes[:, :1], points[:, 1] - eyes[:, 1:]
    lying = np.floor(np.arctan2(x, -y) * (SECTORS / TURN)).astype(np.intp) % SECTORS
    shown: NDArray[np.bool_] = x * x + y * y <= horizons[lying + SECTORS * np.arange(len(eyes))[:, None]] ** 2
    return shown
