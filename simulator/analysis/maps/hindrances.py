"""What forbids or hampers a shot at each of many targets who are in plain line: dark, vacuum, the arc, and terrain."""

from collections.abc import Callable
from functools import partial

import numpy as np
import shapely

from simulator.analysis.maps.floor import TARGET, point_of
from simulator.geometry.measure import EPSILON, HALF_ARC, Disc, Flags, Floats, Numbers, Point, bearing_to, half_angle
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.rules.core.kinds import EVERYWHERE, working
from simulator.rules.core.sight import GLARE, dark_areas, flares, into_the_dark, unlit_visibility, visibility_at
from simulator.rules.shooting.line_of_fire import TO_HIT, Modifiers
from simulator.rules.shooting.target_priority import keeps_facing
from simulator.rules.shooting.template import half_width
from simulator.rules.station.air import in_vacuum

RADIUS = TARGET.radius


def gaps_to(viewer: Fighter, points: Floats, z: float, stands: Floats | None = None) -> Floats:
    """Here and below, `stands` puts the viewer somewhere else for each point."""
    x, y = viewer.at if stands is None else stands.T
    x, y = points[:, 0] - x, points[:, 1] - y
    across = np.maximum(np.sqrt(x * x + y * y) - viewer.radius - RADIUS, 0)
    gaps: Floats = np.hypot(across, viewer.z - z) if viewer.z != z else across
    return gaps


def _by_tile(state: State, eyes: Point | Floats, points: Floats, ask: Callable[[Point], float]) -> Floats:
    """The answer for each point's tile. One on the edge of a tile is in the tile from which it is seen."""
    (x, y), answers = (points + (eyes - points) * 1e-6).T, np.zeros(len(points))
    for tile in reversed(state.layout.tiles):
        left, top, right, bottom = tile.bounds
        if (inside := (x >= left) & (x <= right) & (y >= top) & (y <= bottom)).any():
            answers[inside] = ask(tile.centre)
    return answers


def _lit(state: State, points: Floats, z: float, reach: float | None = None) -> Flags:
    lit = np.zeros(len(points), dtype=bool)
    for light in (light for light in state.layout.having("light") if working(state, light)):
        limit, apart = (reach or light.reach) + EPSILON, np.hypot(*(points - light.at).T)
        near = np.flatnonzero(apart <= light.spread + RADIUS + limit)
        if light.radius:
            across = apart[near] - light.radius
        else:
            across = shapely.distance(light.geometry, shapely.points(points[near]))
        lit[near] |= np.hypot(np.maximum(across - RADIUS, 0), max(light.bottom - z, z - light.top, 0)) <= limit
    return lit


def in_glare(state: State, points: Floats, z: float) -> Flags:
    return _lit(state, points, z, GLARE)


def in_the_dark(
    state: State, viewer: Fighter, points: Floats, z: float, optics: bool, stands: Floats | None = None
) -> Flags:
    """Beyond Visibility, or in Pitch Black."""
    areas = dark_areas(state, z)
    if not state.visibility and not areas:
        return np.zeros(len(points), dtype=bool)
    limits = _by_tile(state, viewer.at if stands is None else stands, points, partial(visibility_at, state))
    lit = _lit(state, points, z)
    for flare in flares(state):
        lit |= (np.hypot(*(points - flare.at).T) <= flare.radius + RADIUS + EPSILON) & (flare.z == z)
    if not state.layout.is_station:
        limits[lit] = np.inf
    if areas:
        inside = np.any([shapely.intersects_xy(area.geometry, points) for area in areas], axis=0)
        black = inside & ~lit
        limits[black] = np.minimum(limits[black], unlit_visibility(state))
    limits += np.where(in_glare(state, points, z), into_the_dark(viewer, False), into_the_dark(viewer, optics))
    dark: Flags = gaps_to(viewer, points, z, stands) > limits + EPSILON
    return dark


def in_a_vacuum(state: State, eyes: Point | Floats, points: Floats) -> Flags:
    if all(state.oxygen.values()):
        return np.zeros(len(points), dtype=bool)
    return _by_tile(state, eyes, points, partial(in_vacuum, state)) > 0


def out_of_arc(shooter: Fighter, points: Floats, directions: Floats, template: bool) -> Flags:
    x, y = (directions if template else points - shooter.at).T
    turns = np.abs((np.degrees(np.arctan2(x, -y)) - shooter.facing + 180) % 360 - 180)
    turns += half_width(shooter) if template else -np.degrees(np.arcsin(np.minimum(RADIUS / np.hypot(x, y), 1)))
    outside: Flags = (turns > HALF_ARC + EPSILON) & (shooter.arc < 360)
    return outside


def in_arc_with(state: State, shooter: Fighter, points: Floats, other: Disc) -> Flags:
    """Whether another base is in the arc once the shooter faces each target."""
    x, y = (points - shooter.at).T
    inside_it, outside_it = (keeps_facing(state, shooter, is_in_arc) for is_in_arc in (True, False))
    stays = np.where(out_of_arc(shooter, points, points, False), outside_it, inside_it)
    facings = np.where(stays, shooter.facing, np.degrees(np.arctan2(x, -y)))
    off = np.abs((facings - bearing_to(shooter.at, other.at) + 180) % 360 - 180) - half_angle(shooter.at, other)
    inside: Flags = off <= shooter.arc / 2 + EPSILON
    return inside


def terrain_effects(
    state: State, shooter: Fighter, points: Floats, z: float, short: Flags
) -> tuple[Numbers, list[Modifiers]]:
    """What terrain adds to the hit roll: the place of each target's modifiers in a list of those that differ.

    A feature's answer turns only on the range and on whether the line crosses it, so one of each sort is asked about.
    """
    areas = [
        owner.geometry for owner, _ in TO_HIT.watchers(state) if isinstance(owner, Feature) and owner is not EVERYWHERE
    ]
    if not areas:
        return np.zeros(len(points), dtype=np.intp), [()]
    lines = shapely.linestrings(np.stack(np.broadcast_arrays(shooter.at, points), axis=1))
    crossing, crossed = shapely.STRtree(areas).query(lines, "intersects")
    sorts = short.astype(np.intp)
    for area in np.unique(crossed):
        sorts[crossing[crossed == area]] += sorts.max() + 1
        sorts = np.unique(sorts, return_inverse=True)[1]
    _, firsts, sorts = np.unique(sorts, return_index=True, return_inverse=True)
    answers = [TO_HIT.ask(state, (), shooter, Disc(*point_of(points[n]), RADIUS, z), not short[n]) for n in firsts]
    effects = list(dict.fromkeys(answers))
    return np.array([effects.index(answer) for answer in answers], dtype=np.intp)[sorts], effects
