"""What the window shades: the reach of two Moves, and any reach as it is seen from above."""

import math
from collections.abc import Callable
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.levels import is_mid_climb
from simulator.rules.core.measuring import may_stop
from simulator.rules.movement.climbing import SLANT
from simulator.rules.movement.moving import after_a_move, next_two_moves
from simulator.rules.movement.passages import Perch
from simulator.rules.movement.reaches import FirstMove, flat_reach, from_each_arrival, paused_at, rim_of
from simulator.rules.movement.routes import end_of, heights_of, route, standing_at

BY_A_WALL = 0.05  # a Move that ends so near one has inches to spare, and a second adds nothing from there
LITTLE_LOST = 0.1  # a pause that wastes no more of the first Move is looked for first


def reaching_in_two(state: State, fighter: Fighter, z: float | None = None) -> Work[BaseGeometry]:
    """Where two Moves can end on a level. `halfway` gives the place to end the first."""
    move, second = next_two_moves(state, fighter)
    first = FirstMove(state, fighter, move)
    is_unchanged = after_a_move(state, fighter).fighters[fighter.id] == fighter

    def onward(perch: Perch, way: Route) -> Work[BaseGeometry]:
        if is_unchanged and not _may_be_cut_short(state, fighter, perch, way, move):
            return flat_reach(state, standing_at(fighter, perch), move + second - way.cost, ())
        if way.cost < move:
            return _pausing_beyond(state, fighter, perch, move - way.cost, second)
        return _pausing_before(first, way, second)

    return from_each_arrival(state, fighter, move + second, z, onward)


def _may_be_cut_short(state: State, fighter: Fighter, perch: Perch, way: Route, move: float) -> bool:
    """By an obstacle where the first Move runs out, or a long step off a ladder, since nobody stops on either."""
    if way.cost < move:
        gaps = state.terrain(perch.z).level.hurdle_solids.gaps(perch.at)[0]
        return bool((gaps < move - way.cost + fighter.radius).any())
    for leg, (start, end) in enumerate(pairwise(map(Perch, way.points, way.heights))):
        if start.z != end.z and leg not in way.leaps and math.dist(start.at, end.at) > fighter.radius / SLANT:
            return True
    path = shapely.LineString(way.points)
    levels = (state.terrain(z).level for z in set(heights_of(fighter, way)))
    return any(path.dwithin(hurdle.geometry, fighter.radius) for level in levels for hurdle in level.hurdles)


def _pausing_before(first: FirstMove, way: Route, second: float) -> Work[BaseGeometry]:
    """From the end of a way on which the first Move must end. Whatever is left of that Move is lost."""
    state, fighter, end = first.state, first.fighter, end_of(first.fighter, way)
    for most in (min(way.cost - first.allowance + LITTLE_LOST, second), second):
        if stop := (yield from first.stop_for(way, most)):
            moved = paused_at(state, fighter, stop)
            walker = moved.fighters[fighter.id]
            if rest := route(moved, walker, end.at, (), second, end.z):
                return (yield from flat_reach(moved, standing_at(walker, end), second - rest.cost, ()))
    return shapely.Polygon()


def _pausing_beyond(state: State, fighter: Fighter, start: Perch, first: float, second: float) -> Work[BaseGeometry]:
    """From a place that leaves some of the first Move, by way of each place where that can end."""
    walker, blockers = standing_at(fighter, start), state.terrain(start.z).blockers
    parts = [(yield from flat_reach(state, walker, first, ()))]
    for at in rim_of(parts[0]):
        if blockers.clearance(at) >= fighter.radius + BY_A_WALL and may_stop(state, walker, at):
            moved = paused_at(state, fighter, Perch(at, start.z))
            parts.append((yield from flat_reach(moved, moved.fighters[fighter.id], second, ())))
    return shapely.union_all(parts)


def from_above(
    state: State, fighter: Fighter, reach_on: Callable[[float], Work[BaseGeometry]], highest: float = math.inf
) -> Work[BaseGeometry]:
    """A reach on every level up to the `highest`: of each, the part that no higher floor hides."""
    farthest = 2 * fighter.stats.m + 3
    floors = [floor for floor in state.layout.floors if math.dist(floor.at, fighter.at) - floor.spread <= farthest]
    heights = {0.0, *(floor.top for floor in floors), *([] if is_mid_climb(state, fighter) else [fighter.z])}
    region = shapely.Polygon()
    for z in sorted(height for height in heights if height <= highest):
        hidden = shapely.union_all([floor.geometry for floor in floors if floor.top == z])
        region = region.difference(hidden).union((yield from reach_on(z)))
    return region
