"""Where a route may leap a gap or jump down."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.geometry.measure import EPSILON, TOUCH, Point, along, bearing_to
from simulator.geometry.paths.shortest import Route
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, climb_cost
from simulator.model.state import State
from simulator.rules.core.levels import first_drop, floor_at, levels, pit_at, stretches_in
from simulator.rules.movement.gait import gait_of
from simulator.rules.movement.passages import HAIR, LIKELIEST, EdgeNotes, Passage, Perch, Trip, fits, sides_of

GLANCING = 0.2  # the least `Side.squareness` at which an edge is leapt from
CLEAR = 0.02  # between the base of one who has jumped down and the face


def leaps(state: State, trip: Trip, z: float, longest: float) -> Iterator[Passage]:
    """From each edge of a level: straight out, straight on from the start, and towards the goal."""
    level, start, notes = state.terrain(z).level, trip.fighter.at, state.layout.cache(EdgeNotes)
    heights = tuple(sorted(height for height in {*levels(state), z, trip.z} if height <= z + FREE_STEP + EPSILON))
    for inward in sides_of(level.drops) if level.has_drops else ():
        side = inward._replace(outward=inward.outward + 180)
        for number, edge in enumerate(trip.places_on(side, in_view=not side.faces(start))):
            bearings = [side.outward, bearing_to(start, edge)]
            bearings += [bearing_to(edge, trip.goal)] if trip.goal and number < LIKELIEST else []
            take_off = Perch(along(edge, side.outward, -HAIR), z)
            for bearing in {round(bearing % 360, 3): bearing for bearing in bearings}.values():
                if (squareness := side.squareness(bearing)) > GLANCING:
                    keys = trip.fighter.radius, take_off, bearing, squareness, longest, heights
                    yield from notes.recall(_leaps_from, state, *keys)


def shortened(state: State, fighter: Fighter, way: Route) -> Route:
    """With the cost of each gap as the fighter counts it."""
    most = gait_of(state, fighter).gap_off
    gaps = (first_drop(state, replace(fighter, z=way.heights[leg]), way.points[leg : leg + 2]) for leg in way.leaps)
    return replace(way, cost=way.cost - sum(min(last - first, most) for first, last in filter(None, gaps)))


def _leaps_from(
    state: State,
    radius: float,
    take_off: Perch,
    bearing: float,
    squareness: float,
    most: float,
    heights: tuple[float, ...],
) -> list[Passage]:
    """Down to the foot of the edge, and over to the first floor on each level."""
    at, z = take_off
    if not fits(state, radius, take_off):
        return []
    most, _ = state.terrain(z).blockers.nearby(at, most + radius).first(at, bearing, most, radius - TOUCH)
    foot = (radius + CLEAR) / squareness
    below = floor_at(state, along(at, bearing, foot), z)
    runs = [(foot, below)] if foot <= most and below < z else []
    for height in heights:
        if most > 0 and (level := state.terrain(height).level).has_drops:
            stretches = stretches_in((at, along(at, bearing, most)), level.drops)
            runs += [(last + HAIR, height) for _, last in stretches[:1] if last + HAIR <= most]
    found = []
    for run, height in runs:
        landing = Perch(along(at, bearing, run), height)
        if _is_open_above(state, landing.at, height, max(z, height)) and fits(state, radius, landing):
            is_a_step = run <= 2 * (radius + HAIR) and not climb_cost(z - height)
            found.append(Passage(take_off, landing, run, leapt=not is_a_step))
    return found


def _is_open_above(state: State, at: Point, low: float, high: float) -> bool:
    return floor_at(state, at, high) == low and not pit_at(state, at, high)
