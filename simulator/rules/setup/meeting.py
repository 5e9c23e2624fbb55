"""Whether the gangs on a board can come to blows, with every door open."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.groups import joined_up
from simulator.geometry.measure import TOUCH
from simulator.model.state import State
from simulator.model.words import capital, gang_title, listed
from simulator.rules.core.kinds import Problem
from simulator.rules.setup.placing import walkable_areas

CRAWLWAYS = ("maintenance-vent", "ductway")  # which lead through walls
CRAWLING_REACH = 1.0


def gangs_apart(state: State) -> Iterator[Problem]:
    """Those that walls, void or tall obstacles keep apart. A pit can be leapt, and a platform may cross a crate."""
    places: dict[str, list[BaseGeometry]] = {}
    for fighter in state.on_board:
        places.setdefault(fighter.gang, []).append(shapely.Point(fighter.at))
    if len(places) < 2:
        return
    for zone in state.zones:
        places.get(zone.gang, []).append(shapely.Polygon(zone.shape).buffer(-0.1))
    areas = {gang: reached for gang, reached in _areas_reached(state, places).items() if reached}
    for number, gang in enumerate(gangs := list(areas)):
        if apart := [other for other in gangs[number + 1 :] if not areas[gang] & areas[other]]:
            yield Problem(
                f"{capital(gang_title(gang))} cannot meet {listed(map(gang_title, apart))}, even with every door open.",
                next(fighter.at for fighter in state.on_board if fighter.gang == gang),
            )


def _areas_reached(state: State, places: Mapping[str, list[BaseGeometry]]) -> dict[str, set[int]]:
    """For each gang, the numbers of the separate areas in which the smallest base could walk from those places."""
    radius = min(fighter.radius for fighter in state.on_board)
    parts = shapely.STRtree(walkable_areas(state, radius))
    mouths = (shapely.MultiPoint(way.shape) for way in state.features(*CRAWLWAYS))
    joins = (
        pair for ends in mouths for pair in pairwise(parts.query(ends, "dwithin", CRAWLING_REACH + radius).tolist())
    )
    areas = joined_up(range(len(parts.geometries)), joins)
    area_of = {part: number for number, area in enumerate(areas) for part in area}
    return {
        gang: {area_of[part] for part in parts.query(np.array(shapes), "dwithin", TOUCH)[1].tolist()}
        for gang, shapes in places.items()
    }
