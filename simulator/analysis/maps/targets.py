"""One shooter's line of fire to a target on every cell, by the functions that line up a single shot."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from simulator.analysis.maps.chart import Flags
from simulator.analysis.maps.floor import TARGET, Floor
from simulator.analysis.maps.hindrances import in_glare
from simulator.geometry.measure import TOUCH, Floats, Numbers
from simulator.geometry.sight.fans import ranges
from simulator.geometry.sight.silhouettes import BATCH, targets_at
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.horizons import Horizons
from simulator.model.scenery import body_height
from simulator.model.state import State
from simulator.rules.core.sight import sightings
from simulator.rules.shooting.dangerous import in_the_line
from simulator.rules.shooting.flights import STRAY_BAND, Flights, endangered, fly

RADIUS = TARGET.radius


class Lines(NamedTuple):
    """To each cell of a floor on which some of a target would show."""

    places: Numbers  # in the floor
    points: Floats
    hidden: Floats  # true only to the step of cover
    bearings: Floats

    def only(self, keep: Flags) -> "Lines":
        kept = np.flatnonzero(keep)
        return Lines(*(column.take(kept, axis=0) for column in self))  # type: ignore[arg-type]

    def targets(self, z: float) -> Floats:
        return targets_at(self.points, z, RADIUS, body_height(TARGET))

    def flights(self, state: State, shooter: Fighter, z: float, long_range: float = math.inf) -> Flights:
        return fly(state, shooter, self.targets(z)[:, [0, 1, 3, 2]], self.bearings, long_range)


def lines_of_fire(
    state: State, shooter: Fighter, floor: Floor, optics: bool, wanted: Flags | None = None
) -> Work[Lines]:
    yield
    horizons, level = state.layout.cache(Horizons), shooter.z if shooter.z == floor.z else math.inf
    places = near_polygon(floor, horizons.at_most(state.shut, shooter.at, level, body_height(shooter)), RADIUS)
    places = places if wanted is None else places[wanted[places]]
    lines = Lines(places, floor.points.take(places, axis=0), np.ones(len(places)), np.zeros(len(places)))
    targets, shown = lines.targets(floor.z), np.zeros(len(places), dtype=bool)
    pierces = ~in_glare(state, lines.points, floor.z) if optics else np.zeros(len(places), dtype=bool)
    at_once = BATCH if shooter.z == floor.z else BATCH // 8  # between levels, every floor casts a shadow
    for through_smoke in (False, True):
        alike = np.flatnonzero(pierces == through_smoke)
        for first in range(0, len(alike), at_once):
            yield
            these = alike[first : first + at_once]
            seen = sightings(state, shooter, targets.take(these, axis=0), through_smoke, rough=True)
            lines.hidden[these], lines.bearings[these], shown[these] = seen.hidden, seen.bearings, ~seen.blocked
    yield
    return lines.only(shown)


def count_takers(state: State, shooter: Fighter, flights: Flights, targets: Floats) -> Numbers:
    """How many fighters and pieces of dangerous terrain can take a stray, on each line."""
    x, y = (np.append(way * flights.runs, 0) + at for way, at in zip(flights.directions.T, shooter.at, strict=True))
    near = {base.id for base in state.bases.in_box((x.min(), y.min(), x.max(), y.max()), STRAY_BAND + TOUCH).tags}
    others = [fighter for fighter in state.in_the_open if fighter.id in near and fighter.id != shooter.id]
    counts = np.bincount(endangered(state, shooter, flights, others)[0], minlength=len(targets))
    for _, at_risk in in_the_line(state, shooter, flights, targets):
        counts += at_risk
    return counts


def near_polygon(floor: Floor, seen: shapely.Polygon, radius: float) -> Numbers:
    """The places where a base could reach into it. Each row of cells goes in and out where it crosses the outline."""
    if seen.is_empty:
        return np.empty(0, dtype=np.intp)
    grown = seen.buffer(radius * 1.15, quad_segs=2) if radius else seen
    cells, ring = floor.cells, shapely.get_exterior_ring(grown)  # the cells of any hole are only looked at in vain
    x, y = (shapely.get_coordinates(ring) / cells.size - 0.5 - (cells.left, cells.top)).T
    ax, ay, bx, by = x[:-1], y[:-1], x[1:], y[1:]
    top, bottom = np.ceil((np.minimum(ay, by), np.maximum(ay, by))).clip(0, cells.rows).astype(np.intp)
    sides, rows = ranges(top, bottom - top)
    columns = ax[sides] + (rows - ay[sides]) * (bx - ax)[sides] / (by - ay)[sides]
    crossings = np.sort(rows * cells.columns + np.ceil(columns).clip(0, cells.columns).astype(np.intp))
    enters, leaves = floor.numbers.searchsorted(crossings).reshape(-1, 2).T
    return ranges(enters, leaves - enters)[1]
