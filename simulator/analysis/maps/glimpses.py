r"""The cells on which some of a target may show, from any number of places at once, by their sight polygons.

A silhouette meets a sight polygon if its centre is inside, or if it lies across the edge of a shadow:

    eye o-----------+- - - - - - - - -|- - -     a shadow's edge runs straight away from the eye
                    |#####|           *          a centre that is hidden, with a shoulder that shows
                    +-----+           |

No other cell can be seen. These surely are, unless something that the polygon leaves out is on the way.
"""

import math
from typing import NamedTuple

import numpy as np

from simulator.analysis.maps.floor import TARGET, Floor
from simulator.geometry.measure import Flags, Floats, Numbers
from simulator.geometry.sight.fans import ranges
from simulator.geometry.sight.polygons import corners_in
from simulator.geometry.sight.scene import Vectors
from simulator.geometry.solids import passing
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.horizons import Horizons
from simulator.model.scenery import body_height
from simulator.model.state import State

RADIUS = TARGET.radius
IN_LINE = 1e-3  # a side that points so nearly at the eye is the edge of a shadow
DOUBT = 1e-4  # a silhouette that reaches a polygon by less, or misses it by less, is left to `sightings`
POLYGONS_AT_ONCE = 16


class Glimpses(NamedTuple):
    """Pairs of a viewpoint and a cell. One pair may be listed twice."""

    stands: Numbers
    places: Numbers  # in the floor
    plain: Flags  # whether it is in the polygon beyond doubt


def outlines(state: State, eyes: Floats, z: float, height: float) -> Work[tuple[Numbers, Vectors, Vectors, Flags]]:
    """For each side of each eye's sight polygon: that eye, its two ends from there, and whether it edges a shadow."""
    horizons, rings, counts = state.layout.cache(Horizons), [], []
    for number, eye in enumerate(eyes.tolist()):
        if not number % POLYGONS_AT_ONCE:
            yield
        rings += (ring := horizons.ring(state.shut, eye, z, height))
        counts.append(len(ring) // 2)
    owners = np.arange(len(eyes)).repeat(counts)
    corners: Vectors = (corners_in(rings) - eyes.take(owners, axis=0)).view(complex)[:, 0]
    sides = np.flatnonzero((owners[:-1] == owners[1:]) & (corners[:-1] != corners[1:]))
    a, b = corners[sides], corners[sides + 1]
    lengths = np.abs(b - a)
    return owners[sides], a, b, (np.abs((a.conj() * b).imag) < IN_LINE * lengths) & (lengths > 1e-6)


def glimpses(state: State, viewer: Fighter, stands: Floats, floor: Floor) -> Work[Glimpses]:
    """For a viewer who stands at each of these points. Between levels only the walls count."""
    level = viewer.z if viewer.z == floor.z else math.inf
    owners, a, b, is_edge = yield from outlines(state, stands, level, body_height(viewer))
    eyes, edges = stands[:, 0] + 1j * stands[:, 1], np.flatnonzero(is_edge)
    first, last, along = a + eyes[owners], b + eyes[owners], (b - a)[edges] / np.abs(b - a)[edges]
    # A strip lies along the hidden side of each edge. It is numbered after the polygons, and filled with them.
    step, aside = along * RADIUS, -1j * along * (RADIUS + DOUBT)
    begin, end = first[edges] - step, last[edges] + step
    strips = np.array((begin - IN_LINE * aside, end - IN_LINE * aside, end + aside, begin + aside))
    numbers = np.concatenate((owners, np.tile(len(stands) + np.arange(len(edges)), 4)))
    shapes, enters, leaves = floor.cells.runs_inside(
        np.append(first, strips), np.append(last, strips[[1, 2, 3, 0]]), numbers
    )
    enters, leaves = floor.numbers.searchsorted(enters), floor.numbers.searchsorted(leaves)
    runs, places = ranges(enters, leaves - enters)
    shapes = shapes[runs]
    inside = shapes.searchsorted(len(stands))

    beside, edge = places[inside:], edges[shapes[inside:] - len(stands)]
    near, far = np.minimum(np.abs(a), np.abs(b))[edge], np.maximum(np.abs(a), np.abs(b))[edge]
    outward = ((a + b).conj() / np.maximum(np.abs(a + b), 1e-300))[edge]
    centres = (floor.points.take(beside, axis=0).view(complex)[:, 0] - eyes[owners[edge]]) * outward
    apart = np.abs(centres)
    stretch = apart / np.maximum(centres.real, 1e-9)
    # Where the silhouette, if it were wide enough, would cross the edge: how far from its centre, and from the eye.
    off, out = np.abs(centres.imag) * stretch, apart * stretch
    spare = np.minimum(RADIUS - off, np.minimum(out - near, far - out))
    plain = (spare > DOUBT) & (off < floor.clearance[beside] - DOUBT)
    kept = np.flatnonzero(spare > -DOUBT)
    return Glimpses(
        np.append(shapes[:inside], owners[edge[kept]]),
        np.append(places[:inside], beside[kept]),
        np.append(np.ones(inside, dtype=bool), plain[kept]),
    )


def surely_seen(state: State, viewer: Fighter, stands: Floats, floor: Floor, found: Glimpses) -> Flags:
    """Those of the glimpses that need no closer look."""
    if viewer.z != floor.z or not len(found.places):
        return np.zeros(len(found.places), dtype=bool)
    discs = state.layout.cache(Horizons).left_out(state, viewer) + np.array((0, 0, RADIUS + DOUBT))
    sure = found.plain.copy()
    if len(discs):
        starts, ends = stands.take(found.stands, axis=0), floor.points.take(found.places, axis=0)
        spread = np.vstack((stands, floor.points[np.bincount(found.places).nonzero()]))
        near = (discs[:, :2] + discs[:, 2:] > spread.min(axis=0)) & (discs[:, :2] - discs[:, 2:] < spread.max(axis=0))
        lengths = np.maximum(np.hypot(*(ends - starts).T), 1e-9)
        sure[passing(discs[near.all(axis=1)], starts, (ends - starts) / lengths[:, None], lengths)[0]] = False
    return sure
