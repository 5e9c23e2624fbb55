"""Lines of fire from one shooter, for one target or a whole map: where each ends, and whom a miss endangers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.geometry.measure import EPSILON, Flags, Floats, Numbers, headings
from simulator.geometry.sight.lines import first_solids
from simulator.geometry.solids import passing
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.scenery import FLIGHT, scenery_of, standing_height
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

    def only(self, keep: Flags | Numbers) -> "Flights":
        kept = np.arange(len(self.runs))[keep]
        return Flights(*(column.take(kept, axis=0) for column in self))  # type: ignore[arg-type]

    def ahead_and_aside(self, offsets: Floats) -> tuple[Floats, Floats]:
        """Of one offset from the shooter, or of one for each line."""
        (x, y), (dx, dy) = offsets.T, self.directions.T
        return x * dx + y * dy, x * dy - y * dx

    def first_end(self, state: State) -> Thing | None:
        return scenery_of(state).terrain(state.shut).solids[self.stops[0]].tag if self.stops[0] >= 0 else None

    def end_on(self, state: State, kind: str, id: str | None = None) -> Flags:
        tags = [solid.tag for solid in scenery_of(state).terrain(state.shut).solids]
        wanted: Flags = np.array([*(tag.kind == kind and id in (None, tag.id) for tag in tags), False])[self.stops]
        return wanted


def fly(
    state: State,
    shooter: Fighter,
    marks: Floats,
    bearings: Floats,
    long_range: float,
    clear: bool = True,
    aimed_at: Thing | None = None,
) -> Flights:
    """`marks` are rows like a `Disc`. If the way to them is `clear`, only what lies past them ends a line."""
    (x, y, radii, z), directions = marks.T, headings(bearings)
    x, y, rises = x - shooter.at[0], y - shooter.at[1], z - shooter.z
    apart = np.maximum(np.sqrt(x**2 + y**2), 1e-3)
    # Range is measured between the edges of the bases, so that is the slope on which it runs out.
    across = np.maximum(apart - shooter.radius - radii, 0.01)
    left, top, right, bottom = state.deck.bounds
    reach = np.minimum(
        shooter.radius + long_range * across / np.sqrt(across**2 + rises**2), 2 * (right - left + bottom - top)
    )

    muzzle, slopes = (*shooter.at, shooter.z + FLIGHT), rises / apart
    ends = (np.vstack((directions.T, slopes)) * (reach + EPSILON)).T + muzzle
    without = [aimed_at] if aimed_at and aimed_at.kind == "obstacle" else []
    stops = first_solids(scenery_of(state).terrain(state.shut), muzzle, ends, apart - SHY if clear else 0.0, without)
    runs = np.minimum(stops.runs, reach)

    ahead, aside = x * directions[:, 0] + y * directions[:, 1], x * directions[:, 1] - y * directions[:, 0]
    to_marks = ahead - np.sqrt(np.maximum(radii**2 - aside**2, 0))
    return Flights(directions, slopes, np.maximum(np.minimum(to_marks, runs), shooter.radius), runs, stops.solids)


def endangered(
    state: State, shooter: Fighter, flights: Flights, others: Sequence[Fighter]
) -> tuple[Numbers, Numbers, Flags]:
    """Each line, beside the place of each of the others who is at risk on it, and whether that is by the core rule.

    That is within 1" of the stretch from shooter to target. On a station, a Standing body that the line crosses past
    the target is at risk too.
    """
    bodies = np.array([(*f.at, f.z, f.radius, standing_height(f), f.standing) for f in others]).reshape(-1, 6)
    bands = np.column_stack((bodies[:, :2], bodies[:, 3] + STRAY_BAND + 2 * EPSILON))
    starts = np.broadcast_to(shooter.at, flights.directions.shape)
    lines, places = passing(bands, starts, flights.directions, flights.runs)
    if not len(lines):
        return lines, places, np.zeros(0, dtype=bool)
    flights, bodies = flights.only(lines), bodies.take(places, axis=0)
    ahead, aside = flights.ahead_and_aside(bodies[:, :2] - shooter.at)
    at_risk = beside = in_the_band(state, shooter, flights, np.clip(ahead, shooter.radius, flights.nears), bodies)
    if state.layout.is_station:
        _, _, z, radius, height, standing = bodies.T
        half = np.sqrt(np.maximum(radius**2 - aside**2, 0))
        enters, leaves = np.maximum(ahead - half, flights.nears), np.minimum(ahead + half, flights.runs)
        low, high = np.sort(shooter.z + FLIGHT + flights.slopes * (enters, leaves), axis=0)
        crossed = (np.abs(aside) <= radius + EPSILON) & (enters <= leaves + EPSILON) & (standing > 0)
        crossed &= (low <= z + height + EPSILON) & (high >= z)
        # A base may touch the far side of the wall where the line ends.
        if (last := np.flatnonzero(crossed & (ahead + half >= flights.runs))).size:
            spots = shooter.at + flights.directions[last] * np.minimum(ahead, flights.runs - SHY)[last, None]
            crossed[last] = _no_wall_between(state, bodies[last, :2], spots)
        at_risk = beside | crossed
    return lines[at_risk], places[at_risk], beside[at_risk]


def in_the_band(state: State, shooter: Fighter, flights: Flights, runs: Floats, bodies: Floats) -> Flags:
    """Whether each body, a row like a `Target`, is within 1" of the place that far along its line.

    For this the line takes in all from the bases up to its flight, so that it is level with anyone on the same floor.
    """
    z, radius, height = bodies.T[2:5]
    spots, level = shooter.at + flights.directions * runs[:, None], shooter.z + flights.slopes * runs
    across = np.maximum(np.hypot(*(spots - bodies[:, :2]).T) - radius, 0)
    near: Flags = (
        np.hypot(across, np.maximum(np.maximum(level - z - height, z - level - FLIGHT), 0)) <= STRAY_BAND + EPSILON
    )
    if near.any():
        near[near] = _no_wall_between(state, bodies.compress(near, axis=0)[:, :2], spots.compress(near, axis=0))
    if (these := np.flatnonzero(near & (level != z))).size:
        starts, ends = np.column_stack((bodies[:, :2], z + FLIGHT)), np.column_stack((spots, level + FLIGHT))
        near[these] = ~through_floors(state, starts[these], ends[these])
    return near


def _no_wall_between(state: State, starts: Floats, ends: Floats) -> Flags:
    """The lines are short, and start at only a few bodies. Most of those are nowhere near a wall."""
    lengths, clear = np.hypot(*(ends - starts).T), np.ones(len(starts), dtype=bool)
    bodies, body = np.unique(starts[:, 0] + 1j * starts[:, 1], return_inverse=True)
    x, y, longest = bodies.real, bodies.imag, lengths.max()
    walls = state.terrain().walls.in_box((x.min(), y.min(), x.max(), y.max()), longest)
    if not len(walls):
        return clear
    gaps = walls.gaps(np.column_stack((x, y)))
    if (these := np.flatnonzero(gaps.min(axis=1)[body] <= lengths + EPSILON)).size:
        walls, starts, lengths = walls.only(gaps.min(axis=0) <= longest + EPSILON), starts[these], lengths[these]
        directions = (ends[these] - starts) / np.maximum(lengths, 1e-300)[:, None]
        clear[these] = walls.cut_short(starts, directions, lengths, 0.0, 0.0) >= lengths - EPSILON
    return clear
