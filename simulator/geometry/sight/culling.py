"""Quick first cuts for many targets: which are behind walls, and which solids could hide each of the rest.

A target is given by its offset from the eye, and by its radius.
"""

import math

import numpy as np
import shapely

from simulator.geometry.measure import EPSILON, Flags, Floats, Numbers
from simulator.geometry.sight.fans import TURN, Fan, wrapped
from simulator.geometry.sight.scene import CYLINDER, HAIR, PRISM, Edges, Point3, Scene3D, Vectors
from simulator.geometry.solids import Tag

FEW = 2000  # pairs, which take less time to try than to cull
BINS = 512  # round the horizon
NO_WEDGE = 1e-9  # radians: two walls that end this near each other make a joint


def bearings_of(offsets: Vectors) -> Floats:
    """In radians, from -pi to pi."""
    angles: Floats = np.arctan2(offsets.real, -offsets.imag)
    return angles


def pairs(edges: Edges, offsets: Vectors, radii: Floats) -> tuple[Numbers, Numbers]:
    """Rows, each beside a target that it may be in front of. A prism that may be keeps its sides that are behind."""
    if len(edges) * len(offsets) <= FEW:
        return np.divmod(np.arange(len(edges) * len(offsets)), len(offsets))
    fan = Fan(edges.table, (0.0, 0.0))
    nearest = np.where(edges.form == PRISM, edges.box_gap, fan.nearest)
    # A target that is behind a solid looks no wider than it would at the solid's nearest point.
    largest = radii.max() + HAIR
    slack = np.arcsin(largest / np.maximum(nearest, largest))
    slack[nearest <= HAIR] = math.pi
    rows, targets = fan.spanning(bearings_of(offsets), slack)
    farthest = np.sqrt(offsets.real**2 + offsets.imag**2 + radii**2) + EPSILON
    behind = np.flatnonzero(nearest[rows] < farthest[targets])
    return rows[behind], targets[behind]


def telling_sides(edges: Edges, lowest: float) -> tuple[Flags, Floats]:
    """For targets that are clear of each row's solid: whether it acts as a panel, and how far off it hides any.

    A line into a prism that spans the eye's height enters by a near side. A line down into one that reaches the
    `lowest` of the targets leaves by a far side. So those sides alone cast the whole shadow.
    """
    a, b = edges.ends
    is_prism, is_far = edges.form == PRISM, (a.conj() * b).imag > 0
    tall = is_prism & (edges.top > HAIR) & (edges.bottom < -HAIR) & ~edges.boxes_the_eye
    low = is_prism & (edges.top <= HAIR) & (edges.bottom <= lowest)
    ends = (np.maximum(np.abs(a), np.abs(b)) + edges.radius) * lowest / np.minimum(edges.top, -HAIR)
    lengths = np.where((edges.top < -HAIR) & (low | ~is_prism), ends, np.inf)
    return tall | low, np.where(np.where(is_far, tall, low), 0.0, lengths)


def short_of(edges: Edges, rows: Numbers, offsets: Vectors, radii: Floats) -> Flags:
    """For pairs of a row and a target, whether all of the target is on the eye's side of a straight row's line."""
    a, b = edges.ends
    areas, lengths = (a.conj() * b).imag, np.maximum(np.abs(b - a), HAIR)
    outward, gaps = (a - b) * 1j * np.sign(areas) / lengths, np.abs(areas) / lengths
    short: Flags = gaps[rows] - (offsets * outward.conj()[rows]).real > radii + HAIR
    return short


def beside(edges: Edges, rows: Numbers, offsets: Vectors, radii: Floats) -> Flags:
    """For pairs of a row and a target, whether the target may reach the row's solid."""
    left, top, _, right, bottom, _ = edges.boxes
    x, y = offsets.real, offsets.imag
    across, down = np.maximum(left[rows] - x, x - right[rows]), np.maximum(top[rows] - y, y - bottom[rows])
    reaches: Flags = np.maximum(across, down) <= radii
    return reaches


def behind_walls(edges: Edges, offsets: Vectors, radii: Floats, lowest: float, highest: float) -> Flags:
    """Targets that are surely hidden whole, by the sides that span every height from `lowest` to `highest`."""
    walls = (edges.form < CYLINDER) & (edges.bottom <= lowest) & (edges.top >= highest) & np.isinf(edges.blocks_under)
    a, b = edges.ends
    walls &= np.abs((a.conj() * b).imag) > HAIR * np.abs(b - a)
    if not walls.any():
        return np.zeros(len(offsets), dtype=bool)
    # Row n of the table holds the farthest that the eye sees in the 2**n bins from each one on.
    table = [np.tile(_horizon(edges.take(np.flatnonzero(walls))), 2)]
    while (step := 2 ** (len(table) - 1)) < BINS:
        table.append(np.maximum(table[-1], np.roll(table[-1], -step)))
    farthest, distances = np.array(table), np.abs(offsets)
    centres, halves = bearings_of(offsets) + math.pi + TURN, np.arctan2(radii, distances) + NO_WEDGE
    first, last = (((centres + way * halves) * (BINS / TURN)).astype(np.intp) for way in (-1, 1))
    count, first = last - first + 1, first % BINS
    row = np.log2(count).astype(np.intp)
    hidden: Flags = distances > np.maximum(farthest[row, first], farthest[row, first + count - (1 << row)]) + EPSILON
    return hidden


def _horizon(walls: Edges) -> Floats:
    """The farthest that the eye sees in each bin. Cut again at each wall's ends, a bin is wedges with one wall each."""
    fan, bins = Fan(walls.table, (0.0, 0.0)), np.linspace(-math.pi, math.pi, BINS + 1)
    cuts = np.unique(np.concatenate((bins, wrapped(bearings_of(walls.ends.ravel())))))
    runs, rows = fan.cast((cuts[:-1] + cuts[1:]) / 2)
    sides = [fan.depths(rows, np.sin(side), -np.cos(side)) for side in (cuts[:-1], cuts[1:])]
    depths = np.where(np.diff(cuts) < NO_WEDGE, 0.0, np.maximum(runs, np.maximum(*sides)))
    return np.maximum.reduceat(depths, np.searchsorted(cuts, bins[:-1]))


def in_reach(
    scene: Scene3D[Tag], eye: Point3, solids: Numbers, offsets: Vectors, radii: Floats, rises: Floats
) -> Flags:
    """Whether each solid counts against its target. A confined one must reach the triangle from the eye to it.

    `rises` has the height over the eye of each target's foot, and then of its head.
    """
    counts = np.ones(len(solids), dtype=bool)
    for number in scene.confined:
        these = np.flatnonzero(solids == number)
        ahead = offsets[these]
        aside = 1j * ahead * radii[these] / np.maximum(np.abs(ahead), HAIR)
        corners = np.column_stack((np.zeros_like(ahead), ahead - aside, ahead + aside)) + complex(*eye[:2])
        views = shapely.convex_hull(shapely.linestrings(corners.view(float).reshape(-1, 3, 2)))
        counts[these] = shapely.intersects(scene.solids[number].confined_to, views)
        low, high = eye[2] + np.minimum(rises[0, these], 0), eye[2] + np.maximum(rises[1, these], 0)
        for spill in scene.solids[number].spills:
            beyond = spill.holds(low, high)
            counts[these[beyond]] &= shapely.intersects(spill.area, views[beyond])
    return counts
