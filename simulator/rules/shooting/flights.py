"""Lines of fire from one shooter, for one target or a whole map: where each ends, and whom a miss endangers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.geometry.measure import (
    EPSILON,
    Disc,
    Flags,
    Floats,
    Numbers,
    Point,
    Vectors,
    headings,
    joined,
    points_of,
    vectors,
)
from simulator.geometry.sight.lines import first_along
from simulator.geometry.solids import passing
from simulator.model.fighters import Fighter
from simulator.model.layout import Layout, Thing
from simulator.model.scenery import FLIGHT, Scenery, scenery_of, standing_height
from simulator.model.state import State
from simulator.rules.core.measuring import through_floors

STRAY_BAND = 1.0
SHY = 1e-4  # a point this far short of a wall is on its near side


class Flights(NamedTuple):
    """One row for each line. Distances are from the shooter's centre, as seen from above."""

    directions: Floats
    slopes: Floats
    nears: Floats  # to the near edge of the target's base, or to where the line falls short of it
    runs: Floats  # to its end
    stops: Numbers  # the place in the terrain of the solid that ends it, or -1 where the range runs out

    def only(self, keep: Flags) -> "Flights":
        return self.take(keep.nonzero()[0])

    def take(self, lines: Numbers) -> "Flights":
        return Flights(*(column.take(lines, axis=0) for column in self))  # type: ignore[arg-type]

    def ahead_and_aside(self, offsets: Floats) -> tuple[Floats, Floats]:
        """Of one offset from the shooter, or of one for each line."""
        (x, y), (dx, dy) = offsets.T, self.directions.T
        return x * dx + y * dy, x * dy - y * dx

    def first_end(self, state: State) -> Thing | None:
        return scenery_of(state).terrain(state.shut).solids[self.stops[0]].tag if self.stops[0] >= 0 else None

    def end_on(self, state: State, kind: str, id: str | None = None) -> Flags:
        solids = scenery_of(state).terrain(state.shut).solids
        met = np.zeros(len(solids) + 1, dtype=bool)
        met[self.stops] = True
        for stop in met.nonzero()[0].tolist():
            met[stop] = stop < len(solids) and solids[stop].tag.kind == kind and id in (None, solids[stop].tag.id)
        wanted: Flags = met[self.stops]
        return wanted


def fly(state: State, shooter: Fighter, marks: Floats, bearings: Floats, long_range: float) -> Flights:
    """`marks` are rows like a `Disc`, and are taken to be in sight."""
    return _fly(state.layout, state.shut, shooter.disc, marks, bearings, long_range, clear=True, aimed_at=None)


def _fly(
    layout: Layout,
    shut: frozenset[str],
    base: Disc,
    marks: Floats,
    bearings: Floats,
    long_range: float,
    clear: bool,
    aimed_at: Thing | None,
) -> Flights:
    """If the way to the marks is `clear`, only what lies past them ends a line."""
    (x, y, radii, z), directions = marks.T, headings(bearings)
    x, y, rises = x - base.at[0], y - base.at[1], z - base.z
    apart = np.maximum(np.sqrt(x**2 + y**2), 1e-3)
    left, top, right, bottom = layout.deck.bounds
    flat: Floats | float = 1.0
    if np.count_nonzero(rises):
        # Range is measured between the edges of the bases, so that is the slope on which it runs out.
        across = np.maximum(apart - base.radius - radii, 0.01)
        flat = across / np.sqrt(across**2 + rises**2)
    reach = np.minimum(base.radius + long_range * flat, 2 * (right - left + bottom - top))

    muzzle, slopes = (*base.at, base.z + FLIGHT), rises / apart
    lengths, terrain = reach + EPSILON, layout.cache(Scenery).terrain(shut)
    offsets, skipped = vectors(directions) * lengths, (apart - SHY if clear else np.zeros(len(apart))) / lengths
    without = [aimed_at] if aimed_at and aimed_at.kind == "obstacle" else []
    shares, stops = first_along(terrain, muzzle, offsets, slopes * lengths, skipped, without)
    runs = np.minimum(shares * lengths, reach)

    ahead, aside = x * directions[:, 0] + y * directions[:, 1], x * directions[:, 1] - y * directions[:, 0]
    to_marks = ahead - np.sqrt(np.maximum(radii**2 - aside**2, 0))
    return Flights(directions, slopes, np.maximum(np.minimum(to_marks, runs), base.radius), runs, stops)


class KnownFlights:
    """One layout's single lines. A shot is lined up to be weighed, for target priority, and again to be fired."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.at = layout, lru_cache(maxsize=256)(self._at)

    def _at(
        self, shut: frozenset[str], base: Disc, mark: Disc, bearing: float, reach: float, clear: bool, at: Thing | None
    ) -> Flights:
        return _fly(self.layout, shut, base, np.array([mark]), np.array([bearing]), reach, clear, at)


def endangered(
    state: State, shooter: Fighter, flights: Flights, others: Sequence[Fighter]
) -> tuple[Numbers, Numbers, Flags]:
    """Each line, beside the place of each of the others who is at risk on it, and whether that is by the core rule.

    That is within 1" of the stretch from shooter to target. On a station, a Standing body that the line crosses past
    the target is at risk too.
    """
    bodies = np.array([(*f.at, f.z, f.radius, standing_height(f), f.standing) for f in others]).reshape(-1, 6)
    return endangered_bodies(state, shooter, flights, bodies)


def by_the_lines(bases: Floats, starts: Floats | Point, directions: Floats, runs: Floats) -> tuple[Numbers, Numbers]:
    """Each line, beside each base (x, y and radius) that is within 1" of it as seen from above, walls aside."""
    return passing(bases + np.array((0, 0, STRAY_BAND + 2 * EPSILON)), starts, directions, runs)


def endangered_bodies(
    state: State, shooter: Fighter, flights: Flights, bodies: Floats
) -> tuple[Numbers, Numbers, Flags]:
    """Each is a row like a `Target` at its full height, and then whether it is Standing."""
    lines, places = by_the_lines(bodies.take((0, 1, 3), axis=1), shooter.at, flights.directions, flights.runs)
    if not len(lines):
        return lines, places, np.zeros(0, dtype=bool)
    flights, offsets = flights.take(lines), (bodies[:, :2] - shooter.at).take(places, axis=0)
    bodies, (ahead, aside) = bodies.T.take(places, axis=1).T, flights.ahead_and_aside(offsets)
    nearest = np.minimum(np.maximum(ahead, shooter.radius), flights.nears)
    at_risk = beside = in_the_band(state, shooter, flights, nearest, bodies)
    if state.layout.is_station:
        x, y, z, radius, height, standing = bodies.T
        half = np.sqrt(np.maximum(radius**2 - aside**2, 0))
        enters, leaves = np.maximum(ahead - half, flights.nears), np.minimum(ahead + half, flights.runs)
        first, last = (shooter.z + FLIGHT + flights.slopes * run for run in (enters, leaves))
        crossed = (np.abs(aside) <= radius + EPSILON) & (enters <= leaves + EPSILON) & (standing > 0)
        crossed &= (np.minimum(first, last) <= z + height + EPSILON) & (np.maximum(first, last) >= z)
        # A base may touch the far side of the wall where the line ends.
        if (these := (crossed & (ahead + half >= flights.runs)).nonzero()[0]).size:
            spots = _along(shooter, flights, np.minimum(ahead, flights.runs - SHY))
            crossed[these] = _no_wall_between(state, joined(x, y)[these], spots[these])
        at_risk = beside | crossed
    return lines[at_risk], places[at_risk], beside[at_risk]


def in_the_band(state: State, shooter: Fighter, flights: Flights, runs: Floats, bodies: Floats) -> Flags:
    """Whether each body, a row like a `Target`, is within 1" of the place that far along its line.

    For this the line takes in all from the bases up to its flight, so that it is level with anyone on the same floor.
    """
    x, y, z, radius, height = bodies.T[:5]
    spots, level = _along(shooter, flights, runs), shooter.z + flights.slopes * runs
    across = np.maximum(np.abs(spots - joined(x, y)) - radius, 0)
    up = np.maximum(np.maximum(level - z - height, z - level - FLIGHT), 0)
    near: Flags = across * across + up * up <= (STRAY_BAND + EPSILON) ** 2
    if np.count_nonzero(near):
        near[near] = _no_wall_between(state, joined(x, y)[near], spots[near])
    if (these := (near & (level != z)).nonzero()[0]).size:
        starts, ends = np.column_stack((x, y, z + FLIGHT)), np.column_stack((spots.real, spots.imag, level + FLIGHT))
        near[these] = ~through_floors(state, starts[these], ends[these])
    return near


def _along(shooter: Fighter, flights: Flights, runs: Floats) -> Vectors:
    spots: Vectors = vectors(flights.directions) * runs + complex(*shooter.at)
    return spots


def _no_wall_between(state: State, starts: Vectors, ends: Vectors) -> Flags:
    """The lines are short, and start at one body after another. Most of those are nowhere near a wall."""
    lengths, walls, clear = np.abs(ends - starts), state.terrain().walls, np.ones(len(starts), dtype=bool)
    firsts, longest = [0, *((starts[1:] != starts[:-1]).nonzero()[0] + 1).tolist()], lengths.max() + EPSILON
    bodies = points_of(starts[firsts])
    if any(walled := [walls.any_within(at, at, longest) for at in bodies.tolist()]):
        these = np.repeat(walled, np.diff([*firsts, len(starts)])).nonzero()[0]
        starts, ends, lengths = starts[these], ends[these], lengths[these]
        near = walls.only((walls.gaps(bodies[walled]) <= longest).any(axis=0))
        directions = points_of((ends - starts) / np.maximum(lengths, 1e-100))
        clear[these] = near.cut_short(points_of(starts), directions, lengths, 0.0, 0.0) >= lengths - EPSILON
    return clear
