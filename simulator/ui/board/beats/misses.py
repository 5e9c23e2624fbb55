"""The way that a miss is seen to go. By the rules it runs straight through its target, which would look like a hit."""

import math
from collections.abc import Sequence

from simulator.geometry.measure import Point, along, bearing_to, between, nearest_on
from simulator.geometry.sight.lines import first_solids
from simulator.geometry.sight.scene import Point3
from simulator.model.events import Event
from simulator.model.fighters import Fighter
from simulator.model.scenery import scenery_of
from simulator.model.state import State

WIDE = 0.45  # inches of daylight between a miss and the base
LOOKS = 12  # along a scatter, for where it can come down


def end_of_miss(later: Sequence[Event]) -> Point | None:
    """From the events that follow a shot. None if a stray stops it first."""
    return next((event.path[-1] for event in later if event.kind == "stray" and event.label), None)


def coming_down(state: State, muzzle: Point3, aim: Point3, landing: Point, target: Fighter | None) -> Point3:
    """Where a blast that scatters is seen to fly: as far along its scatter as it can, past walls and its target."""
    places = [(*between(landing, aim[:2], look / LOOKS), aim[2]) for look in range(LOOKS)]
    stops = first_solids(scenery_of(state).shields(state.shut), muzzle, places).points.tolist()
    for place, stop in zip(places, stops, strict=True):
        is_wide = not target or math.dist(target.at, nearest_on(target.at, muzzle[:2], place[:2])) > target.radius
        if is_wide and math.dist(stop, place) < WIDE / 4:
            return place
    return (target and passing_place(state, muzzle, target, aim[2], None)) or aim


def passing_place(state: State, muzzle: Point3, target: Fighter, z: float, end: Point3 | None) -> Point3 | None:
    """Where it goes by, on the side with the fewer walls and bases in the way. None if it never gets so far."""
    start, bearing = muzzle[:2], bearing_to(muzzle[:2], target.at)
    if end and math.dist(start, end[:2]) < math.dist(start, target.at):
        return None
    others = [f for f in state.around(target.at, math.dist(start, target.at)) if f.id != target.id]

    def in_the_way(place: Point3) -> tuple[int, float]:
        legs = [muzzle, end] if end else [muzzle]
        stops = first_solids(scenery_of(state).shields(state.shut), place, legs).points.tolist()
        gaps = (math.dist(f.at, nearest_on(f.at, place[:2], leg[:2])) for f in others for leg in legs)
        blocked = sum(math.dist(stop, leg) > WIDE for stop, leg in zip(stops, legs, strict=True))
        return blocked, sum(max(1 - gap, 0) for gap in gaps)

    return min(((*along(target.at, bearing + side, target.radius + WIDE), z) for side in (-90, 90)), key=in_the_way)
