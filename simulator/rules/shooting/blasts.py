"""Blast markers: where one lands, how it scatters, and who is under it."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from simulator.dice.questions import D6, SCATTER, Dice, Someone, Why
from simulator.geometry.measure import EPSILON, Disc, Floats, Numbers, Point, along, bearing_to, headings, vectors
from simulator.geometry.solids import Solids
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Thing
from simulator.model.scenery import FLIGHT
from simulator.model.state import Breach, State
from simulator.rules.core.hooks import Modifier
from simulator.rules.core.levels import floor_at, floors_at, levels
from simulator.rules.core.measuring import met_from
from simulator.rules.core.moments import exposed_to
from simulator.rules.harm.shelter import above_or_below, is_solid, open_to, stands_at, with_walls
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.station.air import in_vacuum

OFF_THE_WALL = 1e-5  # a marker against a wall of no thickness must still be on one side of it
ON_SHOOTER, DUD = -1, 0
DRAWN_TO = Modifier[Point | None, [Disc]]()  # where a missed marker is pulled, in place of the Scatter die


class Landing(NamedTuple):
    """Where one scatter ends."""

    end: Point
    inside: Point  # the same place, just clear of whatever stopped it
    z: float
    met: Thing | None

    @property
    def breach(self) -> Breach | None:
        """That it could make."""
        return Breach(self.end, self.met.id, self.z) if self.met and self.met.kind == "hull" else None


class Landings(NamedTuple):
    """One row for each scatter."""

    ends: Floats
    inside: Floats  # the same places, just clear of whatever stopped them
    stops: Numbers  # the place in `things` of what stopped each
    things: Sequence[Thing | None]  # the last is None, for those that go all the way
    heights: Floats  # of what each comes to rest on

    def stop_at(self, kind: str) -> NDArray[np.bool_]:
        return np.array([bool(thing and thing.kind == kind) for thing in self.things]).take(self.stops)

    @property
    def on_board(self) -> NDArray[np.bool_]:
        """A marker whose centre reaches the edge of an open table is lost."""
        return ~self.stop_at("edge")

    def first(self, state: State) -> Landing:
        end, inside = tuple(self.ends[0].tolist()), tuple(self.inside[0].tolist())
        return Landing(end, inside, float(self.heights[0]), met_from(state, self.things[self.stops[0]], inside))


def aim_point(shot: Shot) -> Point:
    """Where the marker is placed: on the target, pulled straight back if that is out of range."""
    shooter, mark = shot.shooter, shot.mark
    if mark.radius and shot.band != "out":
        return mark.at
    farthest = math.dist(shooter.at, shot.end) - (OFF_THE_WALL if shot.end_on else 0)
    run = min(math.dist(shooter.at, mark.at), farthest)
    return along(shooter.at, shot.bearing if mark.radius else bearing_to(shooter.at, mark.at), run)


def as_aimed(shot: Shot) -> Disc:
    return Disc(*aim_point(shot), shot.gun.radius, shot.mark.z)


def placed(state: State, shot: Shot) -> Disc:
    """The marker before any scatter: clear of a wall that it is aimed at, and on the floor if it falls short."""
    shooter, mark, at = shot.shooter, shot.mark, aim_point(shot)
    if at == mark.at and mark.radius:
        return as_aimed(shot)
    run, z = math.dist(shooter.at, at), mark.z
    if shot.band == "out" and shooter.z != z:
        share = run / max(math.dist(shooter.at, mark.at), EPSILON)
        z = floor_at(state, at, shooter.z + (z - shooter.z) * share + FLIGHT)
    way = headings(np.array([bearing_to(shooter.at, at)]))
    x, y = _clear_of(stoppers(state, at, 1.0, z), np.array([at]), way, np.array([run]))[0].tolist()
    return Disc(x, y, shot.gun.radius, z)


def stops_scatter(feature: Feature, z: float) -> bool:
    return (is_solid(feature) and stands_at(feature, z)) or (not feature.is_climbable and feature.bars(z))


def stoppers(state: State, point: Point, reach: float, z: float) -> Solids[Thing]:
    """What is solid or impassable at a marker's height, within reach of a point."""
    near = [f for f in state.layout.features if math.dist(f.at, point) <= reach + f.spread + EPSILON]
    return with_walls(state, [feature for feature in near if stops_scatter(feature, z)]).near(point, reach)


def _clear_of(solids: Solids[Thing], ends: Floats, directions: Floats, runs: Floats) -> Floats:
    """Each end, drawn back the way it came until it is plainly on its own side. A grazing line goes back farther."""
    spots, close = ends.copy(), np.arange(len(ends))
    for back in OFF_THE_WALL * 4.0 ** np.arange(10):
        close = close[np.abs(solids.gaps(spots[close])).min(axis=1, initial=np.inf) < OFF_THE_WALL / 2]
        if not close.size:
            break
        spots[close] = ends[close] - directions[close] * np.minimum(runs[close], back)[:, None]
    return spots


def resting_heights(state: State, centres: Floats, z: float) -> Floats:
    """A marker that leaves the floor at the height `z` drops to the next one down, or lies on a low structure."""
    heights = floors_at(state, centres, z) if z and z in levels(state) else np.full(len(centres), float(z))
    for block in sorted((floor for floor in state.layout.floors if not is_solid(floor)), key=lambda low: low.bottom):
        within = (block.bottom - EPSILON <= heights) & (heights < block.top)
        heights[within & shapely.contains_xy(block.geometry, centres)] = block.top
    return heights


def drawn_to(state: State, shot: Shot) -> Point | None:
    return DRAWN_TO.ask(state, None, Disc(*aim_point(shot), 0.0, shot.mark.z))


def roll_scatter(dice: Dice, drawn: bool, shooter: Someone) -> int:
    """How far a missed marker goes; or for a misfire, ON_SHOOTER or DUD."""
    face = "arrow" if drawn else dice.face("scatter", SCATTER, Why(shooter, "rolls to scatter the blast"))
    distance: int = dice.face("distance", D6, Why(shooter, "rolls for how far the blast scatters"))
    if face == "hit" and distance == 1:
        why = Why(shooter, "rolls to see if the misfire bursts on them")
        return ON_SHOOTER if dice.at_most("misfire", 1, why) else DUD
    return distance


def landings(state: State, shot: Shot, bearings: Floats, distances: Floats) -> Landings:
    """Where the marker's centre stops, for every distance (in turn) on every bearing."""
    starts_inside = [shot.thing] if shot.thing and shot.thing.kind == "obstacle" and shot.mark.radius else []
    return scatter_from(state, placed(state, shot), bearings, distances, drawn_to(state, shot), starts_inside)


def scatter_from(
    state: State, marker: Disc, bearings: Floats, distances: Floats, goal: Point | None, without: Sequence[Thing] = ()
) -> Landings:
    """As `landings`, for a marker that is already placed. A `goal` draws it."""
    start = marker.at
    if goal:
        bearings, distances = (
            np.full(len(bearings), bearing_to(start, goal)),
            np.minimum(distances, math.dist(start, goal)),
        )
    directions = headings(bearings)
    blockers = stoppers(state, start, float(distances.max()) + 1, marker.z)
    if without:
        blockers = blockers.without(without)
    room, rows = blockers.sweep(start, directions)
    runs = np.minimum(room, distances[:, None])
    stopped = room <= distances[:, None] + EPSILON
    ends = (runs[:, :, None] * directions + start).reshape(-1, 2).round(8)
    # Only those that have met something, or were about to, can be too close to it. Many end in the same place.
    inside, close = ends.copy(), np.flatnonzero(room <= distances[:, None] + 1)
    _, firsts, like = np.unique(vectors(ends[close]), return_index=True, return_inverse=True)
    some = close[firsts]
    inside[close] = _clear_of(blockers, ends[some], directions[some % len(directions)], runs.ravel()[some])[like]
    stops = np.where(stopped, rows, len(blockers)).ravel()
    return Landings(ends, inside, stops, [*blockers.tags, None], resting_heights(state, inside, marker.z))


def alongside(state: State, centres: Floats, bearings: Floats, radius: float, z: float) -> Floats:
    """Where a second marker lies when it touches the first, for each centre (in turn) on every bearing."""
    starts, directions = np.repeat(centres, len(bearings), axis=0), np.tile(headings(bearings), (len(centres), 1))
    reach = float(np.hypot(*(centres - centres[0]).T).max()) + 2 * radius
    blockers = stoppers(state, tuple(centres[0]), reach + 1, z)
    room = blockers.cut_short(starts, directions, np.full(len(starts), 2 * radius), 0.0, 0.0)
    return _clear_of(blockers, (starts + directions * room[:, None]).round(8), directions, room)


def exposed(state: State, shot: Shot) -> list[Fighter]:
    """Those whom the blast could harm. Smoke harms nobody, and gas and flame nobody in a vacuum."""
    if shot.gun.harmless:
        return []
    return [f for f in exposed_to(state, shot.shooter) if not (shot.needs_air and in_vacuum(state, f.at))]


def under_blast(
    state: State,
    fighter: Fighter,
    centres: Floats,
    radius: float,
    heights: Floats | float,
    without: Collection[Thing] = (),
) -> NDArray[np.bool_]:
    """For each centre, whether the marker reaches the fighter's body with nothing solid in between."""
    points = np.column_stack((centres, np.broadcast_to(heights, len(centres))))
    across = np.maximum(np.hypot(*(centres - fighter.at).T) - fighter.radius, 0.0)
    touched: NDArray[np.bool_] = np.hypot(across, above_or_below(fighter, points[:, 2])) <= radius + EPSILON
    touched[touched] = open_to(state, fighter, points[touched], without)
    return touched
