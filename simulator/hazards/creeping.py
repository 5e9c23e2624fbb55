"""How grapple weed creeps towards the nearest fighter: the Crawling Horror."""

import math

import numpy as np
import shapely

from simulator.dice.questions import EITHER_PLAYER, TWO_D6, Why
from simulator.geometry.measure import EPSILON, TOUCH, Disc, Floats, Point, along, bearing_to
from simulator.geometry.paths.ground import Ground
from simulator.geometry.paths.shortest import shortest
from simulator.geometry.paths.tolls import MoveCosts
from simulator.geometry.solids import Solids
from simulator.hazards.nearness import near, stand_in
from simulator.model.events import Cue
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Thing
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.rules.core.levels import floors_at, floors_under
from simulator.rules.core.measuring import feature_gap
from simulator.rules.core.table import Table
from simulator.rules.setup.editing import set_down

STRIDE = 0.01  # between the places that are tried along its way
DETOUR = 12.0  # how much longer than the straight line a way round may be


def _impassable(state: State, weed: Feature) -> Solids[Thing]:
    barriers = (f for f in state.layout.features if f != weed and not f.is_climbable and f.bars(weed.bottom))
    rows = Solids.of((row, Thing("obstacle", barrier.id)) for barrier in barriers for row in barrier.rows)
    return state.terrain(weed.bottom).walls + rows


def _way_to(state: State, weed: Feature, prey: Fighter) -> tuple[Point, ...]:
    """As seen from above: round whatever is impassable, or else straight up to it."""
    blockers, radius = _impassable(state, weed), min(stand_in(weed).radius, 0.9)
    bearing, length = bearing_to(weed.at, prey.at), math.dist(weed.at, prey.at)
    run, met = blockers.first(weed.at, bearing, length, radius)
    blocked = met and run < length - weed.spread - prey.radius
    if blocked and state.pocket_of(state.tile_of(prey.at).id) == state.pocket_of(state.tile_of(weed.at).id):
        free = MoveCosts([], shapely.Polygon(), radius)
        ground = Ground(state.deck.floor, blockers.near(weed.at, length + DETOUR), free)
        if way := shortest(ground, weed.at, Disc(*prey.at, radius + prey.radius), [], length + DETOUR):
            return way.points
    return weed.at, along(weed.at, bearing, run)


def _trail(state: State, weed: Feature, prey: Fighter) -> Floats:
    """Places (x, y, z) along its way. It climbs where the prey's floor begins, and drops where its own ends."""
    line = shapely.LineString(_way_to(state, weed, prey))
    spots = shapely.get_coordinates(line.segmentize(STRIDE) if line.length else line)
    flat = np.column_stack((spots, np.full(len(spots), weed.bottom)))
    if prey.z == weed.bottom:
        return flat
    upper = max(prey.z, weed.bottom)
    on_upper = floors_at(state, spots, upper) == upper
    edges = np.flatnonzero(on_upper if prey.z > weed.bottom else ~on_upper)
    edge = edges[0] if len(edges) else len(spots) - 1
    heights = np.linspace(weed.bottom, prey.z, math.ceil(abs(prey.z - weed.bottom) / STRIDE) + 1)
    climb = np.column_stack((np.tile(spots[edge], (len(heights), 1)), heights))
    return np.vstack((flat[:edge], climb, np.column_stack((spots[edge:], np.full(len(spots) - edge, prey.z)))))


def _until_near(state: State, weed: Feature, trail: Floats, fighter: Fighter) -> Floats:
    """The trail as far as the first place that is within 1" of a fighter."""
    if np.hypot(*(trail[:, :2] - fighter.at).T).min() > weed.spread + fighter.radius + 1:
        return trail
    body = shapely.Point(weed.at) if weed.radius else weed.geometry
    across = shapely.distance(body, shapely.points(fighter.at - trail[:, :2] + weed.at)) - weed.radius - fighter.radius
    up = np.maximum(trail[:, 2] - fighter.z, fighter.z - trail[:, 2] - weed.height)
    gaps = np.hypot(np.maximum(across, 0), np.maximum(up, 0))
    close = np.flatnonzero(gaps <= 1 + EPSILON)
    touching = gaps[close] <= TOUCH  # a weed squeezes by a wall, and so reaches through it
    close = close[touching | state.terrain(fighter.z).walls.clear_to(fighter.at, trail[close, :2])]
    return trail[: close[0] + 1] if len(close) else trail


def creep(table: Table, weed: Feature) -> Feature:
    """Returns the weed as it then stands, which may be half way up a wall."""
    state = table.state
    fighters = [fighter for fighter in state.on_board if not state.hides(fighter)]
    prey = min(fighters, key=lambda fighter: feature_gap(weed, fighter.disc), default=None)
    if not prey or near(state, weed, 1) or not state.deck.tile_at(weed.at):
        return weed
    why = Why(EITHER_PLAYER, f"rolls for how far the grapple weed creeps towards {prey.name}")
    distance, trail = table.dice.face("distance", TWO_D6, why), _trail(state, weed, prey)
    gone = np.concatenate(([0.0], np.linalg.norm(np.diff(trail, axis=0), axis=1).cumsum()))
    last = [np.interp(distance, gone, axis) for axis in trail.T]
    trail = np.vstack((trail[gone < distance], last))
    for fighter in fighters:
        trail = _until_near(state, weed, trail, fighter)
    x, y, z = trail[-1].round(6).tolist()
    tops = (
        floor.top for floor in floors_under(state, (x, y)) if floor != weed and floor.is_structure and floor.rise(z)
    )
    if (top := max(tops, default=z)) != prey.z:  # it goes over what is in its way, and may stop on top
        z = top
    table.swap(moved := set_down(weed, (x, y), z))
    length = short_inches(min(gone[min(len(trail), len(gone)) - 1], distance))
    height = f", and is now {short_inches(z)} up" if z and z != weed.bottom else ""
    table.say(f"The grapple weed creeps {length} towards {prey.name}{height}", cue=Cue(by=weed.id))
    return moved
