"""Floors at different heights: which there are, what bears a fighter, and where a path runs out of floor."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import EPSILON, TOUCH, Floats, Point, between, tidy
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, HEADROOM, Feature, Layout
from simulator.model.state import State, Token
from simulator.model.words import short_inches


def levels(state: State) -> list[float]:
    """The ground, every platform and walkway, and each structure that someone stands on; lowest first."""
    heights = {0.0, *(floor.top for floor in state.layout.having("floor"))}
    if others := {fighter.z for fighter in state.on_board} - heights:
        heights |= others.intersection(all_levels(state))
    return sorted(heights)


def all_levels(state: State) -> list[float]:
    """With the top of every structure."""
    return list(state.layout.heights)


class _FloorsUnder:
    """The answers are kept, since every frame asks about every fighter."""

    def __init__(self, layout: Layout) -> None:
        self._floors = layout.floors
        self.at = lru_cache(maxsize=1024)(self._find)

    def _find(self, x: float, y: float) -> tuple[Feature, ...]:
        near = (floor for floor in self._floors if math.dist((x, y), floor.at) <= floor.spread + TOUCH)
        return tuple(floor for floor in near if shapely.intersects_xy(floor.footing, x, y))


def floors_under(state: State, point: Point) -> list[Feature]:
    return list(state.layout.cache(_FloorsUnder).at(*point))


def floor_at(state: State, point: Point, at_most_z: float = math.inf) -> float:
    """The height of the highest floor under a point; 0 for the ground."""
    if not (floors := floors_under(state, point)):
        return 0.0
    return max((floor.top for floor in floors if floor.top <= at_most_z + EPSILON), default=0.0)


def floors_at(state: State, points: Floats, at_most_z: Floats | float) -> Floats:
    """As `floor_at`, for many points."""
    heights, highest = np.zeros(len(points)), np.max(at_most_z, initial=0.0) + EPSILON
    for floor in (floor for floor in state.layout.floors if floor.top <= highest):
        under = shapely.intersects_xy(floor.footing, points) & (floor.top <= at_most_z + EPSILON)
        heights[under] = np.maximum(heights[under], floor.top)
    return heights


def pit_at(state: State, point: Point, z: float) -> Feature | None:
    """What a fighter who drops from here falls into, before meeting any floor."""
    if not (pits := state.layout.having("pit", "maw")):
        return None
    floor = floor_at(state, point, z)
    pits = [pit for pit in pits if floor <= pit.rim <= z and shapely.contains_xy(pit.geometry, *point)]
    return max((p for p in pits if p.rim > floor or not bears(state, point, floor)), key=lambda p: p.rim, default=None)


def bears(state: State, point: Point, z: float) -> bool:
    return state.terrain(z).level.bears(point)


def is_floor(state: State, point: Point, z: float) -> bool:
    """As `bears`, but false in mid-air at a height that has no floor at all."""
    return (not z or state.terrain(z).level.floors is not None) and bears(state, point, z)


def climbing(fighter: Fighter) -> Token:
    return Token("mid-climb", fighter=fighter.id)


def is_mid_climb(state: State, fighter: Fighter) -> bool:
    return bool(state.tokens) and climbing(fighter) in state.tokens and not is_floor(state, fighter.at, fighter.z)


def level_for(state: State, fighter: Fighter, to: Sequence[float | None]) -> float:
    """With no height, a point means the fighter's own level where that goes on, or else the next one down.

    It may also mean a floor that is too low to walk under, but no structure that is more than a step up.
    """
    x, y, z = (*to, None)[:3]
    assert x is not None and y is not None
    if z is not None:
        return next((level for level in all_levels(state) if abs(level - z) <= 0.01), z) if z else 0.0
    if is_mid_climb(state, fighter):
        return floor_at(state, (x, y))
    if fighter.z and fighter.z not in all_levels(state):  # one placed in mid-air by hand
        return fighter.z
    return max(
        (
            floor.top
            for floor in floors_under(state, (x, y))
            if floor.top - fighter.z <= (HEADROOM - 0.01 if floor.role == "floor" else FREE_STEP) + EPSILON
        ),
        default=0.0,
    )


def need_floor(state: State, fighter: Fighter, at: Point, z: float) -> None:
    """A pit counts as somewhere to go."""
    unknown = z not in all_levels(state) and (z != fighter.z or is_mid_climb(state, fighter))
    pit = pit_at(state, at, z)
    if unknown or not (bears(state, at, z) or (pit and pit.rim == z)):
        raise IllegalStep("there is nothing to stand on there" + (f", {short_inches(z)} up" if z else ""))
    if z and is_too_small(state, fighter, at, z):
        raise IllegalStep(f"there is no room for {fighter.name}'s base there, {short_inches(z)} up")


def is_too_small(state: State, fighter: Fighter, at: Point, z: float) -> bool:
    """Whether a place is on a structure's top that could not take the whole base."""
    tops = [floor for floor in floors_under(state, at) if floor.top == z]
    return bool(tops) and not any(top.role == "floor" or top.has_room_for(fighter.radius - TOUCH) for top in tops)


def stretches_in(path: Sequence[Point], area: BaseGeometry) -> list[tuple[float, float]]:
    """How far along a path each of its stretches inside an area begins and ends."""
    found: list[tuple[float, float]] = []
    gone = 0.0
    if len(path) < 2 or not area.intersects(shapely.LineString(path)):
        return found
    for start, end in pairwise(path):
        parts = shapely.get_parts(shapely.LineString((start, end)).intersection(area)) if start != end else ()
        runs = [[gone + math.dist(start, point) for point in part.coords] for part in parts if not part.is_empty]
        for first, last in sorted((min(run), max(run)) for run in runs):
            if found and first <= found[-1][1] + EPSILON:
                first = found.pop()[0]
            found.append((first, last))
        gone += math.dist(start, end)
    return found


def split(path: Sequence[Point], distance: float) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """A path up to a distance along it, and the rest."""
    for leg, (start, end) in enumerate(pairwise(path)):
        length = math.dist(start, end)
        if distance <= length and length:
            point = tidy(between(start, end, max(distance, 0.0) / length))
            return (*path[: leg + 1], point), (point, *path[leg + 1 :])
        distance -= length
    return tuple(path), (path[-1], path[-1])


def first_drop(state: State, fighter: Fighter, path: Sequence[Point]) -> tuple[float, float] | None:
    """The first stretch of a path with no floor under the centre. A gap narrower than the base is none."""
    level = state.terrain(fighter.z).level
    if not level.has_drops or fighter.held_by:
        return None
    stretches = stretches_in(path, level.drops)
    wide = [(first, last) for first, last in stretches if last - first > 2 * fighter.radius]
    return next(iter(wide or (stretches[-1:] if not level.bears(path[-1]) else [])), None)
