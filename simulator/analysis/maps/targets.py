"""One shooter's line of fire to a target on every cell, by the functions that line up a single shot."""

import math
from typing import NamedTuple

import numpy as np

from simulator.analysis.maps.floor import TARGET, Floor
from simulator.analysis.maps.glimpses import glimpses
from simulator.analysis.maps.hindrances import in_glare
from simulator.geometry.measure import TOUCH, Flags, Floats, Numbers
from simulator.geometry.sight.silhouettes import BATCH, targets_at
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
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
    found = yield from glimpses(state, shooter, np.array([shooter.at]), floor)
    places = np.sort(found.places if wanted is None else found.places[wanted[found.places]])
    return (yield from lines_to(state, shooter, floor, places[np.diff(places, prepend=-1) > 0], optics))


def lines_to(state: State, shooter: Fighter, floor: Floor, places: Numbers, optics: bool) -> Work[Lines]:
    lines = Lines(places, floor.points.take(places, axis=0), np.ones(len(places)), np.zeros(len(places)))
    shown = np.zeros(len(places), dtype=bool)
    pierces = ~in_glare(state, lines.points, floor.z) if optics else np.zeros(len(places), dtype=bool)
    at_once = BATCH if shooter.z == floor.z else BATCH // 8  # between levels, every floor casts a shadow
    for through_smoke in (False, True):
        alike = np.flatnonzero(pierces == through_smoke)
        for first in range(0, len(alike), at_once):
            yield
            these = alike[first : first + at_once]
            targets = targets_at(lines.points.take(these, axis=0), floor.z, RADIUS, body_height(TARGET))
            seen = sightings(state, shooter, targets, through_smoke, rough=True)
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
