"""Who is within what distance of what, who is Engaged, and where a base may stand."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import shapely

from simulator.geometry.measure import (
    EPSILON,
    TOUCH,
    Disc,
    Flags,
    Floats,
    Point,
    between,
    gap,
    headings,
    nearest_on,
    within,
)
from simulator.geometry.solids import Solids
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, Feature, Thing
from simulator.model.scenery import FLIGHT
from simulator.model.state import State, bases_of
from simulator.rules.core.levels import bears, levels

KEEP_AWAY = 1.0  # the 1" rule
THIN_OBSTACLE = 1.0  # fighters who touch both sides of a thinner one are Engaged


def is_within(state: State, fighter: Fighter, other: Disc, distance: float) -> bool:
    """Near enough, and with no wall, closed door, floor or void on the line from the fighter's centre."""
    return within(gap(fighter.disc, other), distance) and _nothing_between(state, fighter.disc, other)


def _nothing_between(state: State, base: Disc, other: Disc) -> bool:
    """The line is at the height of a line of fire, so that one who stands at an edge can measure over it."""
    if not state.terrain(base.z).walls.clear(base.at, other.at):
        return False
    if base.z == other.z:
        return True
    end = (*other.at, other.z + FLIGHT if other.z in levels(state) else other.z)
    return not through_floors(state, np.array([(*base.at, base.z + FLIGHT)]), np.array([end]))[0]


def walled_off(state: State, first: Fighter, second: Fighter) -> bool:
    """Whether no open way joins their sections. It is a quick first cut for sight."""
    return state.deck.only_by_joins and state.tile_of(second.at).id not in state.pocket_of(state.tile_of(first.at).id)


def through_floors(state: State, starts: Floats, ends: Floats) -> Flags:
    """Whether each line passes through a floor. Its ends are x, y and z."""
    found, rises = np.zeros(len(ends), dtype=bool), ends[:, 2] - starts[:, 2]
    for z in levels(state)[1:]:
        if (these := np.flatnonzero((starts[:, 2] - z) * (ends[:, 2] - z) < 0)).size:
            crossings = starts[these] + (ends - starts)[these] * ((z - starts[these, 2]) / rises[these])[:, None]
            found[these] |= ~shapely.contains_xy(state.terrain(z).level.drops, crossings[:, :2])
    return found


def fighters_within(state: State, centre: Disc, distance: float) -> list[Fighter]:
    """Nearest first."""
    near = state.around(centre.at, centre.radius + distance)
    return nearest_first((fighter for fighter in near if is_within(state, fighter, centre, distance)), centre)


def nearest_first(fighters: Iterable[Fighter], to: Disc) -> list[Fighter]:
    """Those at the same distance keep their order."""
    return sorted(fighters, key=lambda fighter: round(gap(fighter.disc, to), 7))


def friends_within(state: State, fighter: Fighter, distance: float) -> list[Fighter]:
    """Nearest first."""
    near = (f for f in state.around(fighter.at, fighter.radius + distance) if f.gang == fighter.gang)
    friends = (f for f in near if f.id != fighter.id and is_within(state, f, fighter.disc, distance))
    return nearest_first(friends, fighter.disc)


def opposed(state: State, first: Fighter, second: Fighter) -> bool:
    """An Insane fighter whom the opponent controls changes sides for that activation."""
    turned = state.activation.fighter if state.activation and state.activation.controlled else None
    return first.id != second.id and (first.gang != second.gang) != (turned in (first.id, second.id))


def enemies(state: State, fighter: Fighter, among: Iterable[Fighter] | None = None) -> list[Fighter]:
    """Those who can still fight."""
    among = state.in_the_open if among is None else among
    if not (state.activation and state.activation.controlled):  # then gangs alone decide, which is quicker
        return [other for other in among if other.gang != fighter.gang and other.status != "injured"]
    return [other for other in among if other.status != "injured" and opposed(state, fighter, other)]


def helpless_near(state: State, fighter: Fighter) -> list[Fighter]:
    """Seriously Injured enemies within 1"."""
    near = fighters_within(state, fighter.disc, 1)
    return [other for other in near if other.status == "injured" and opposed(state, fighter, other)]


def near_door(state: State, fighter: Fighter, door: str, distance: float) -> bool:
    """A door's end can be a joint with some third section, from which it is out of reach."""
    if not is_within(state, fighter, nearest_of_door(state, door, fighter.at), distance):
        return False
    return door in state.deck.free_doors or any(
        tile in state.section_at(fighter.at) for tile in state.door(door).between
    )


def doors_near(state: State, fighter: Fighter, distance: float) -> list[str]:
    close = state.deck.door_solids.near(fighter.at, fighter.radius + distance + TOUCH).tags
    return [door for door in close if near_door(state, fighter, door, distance)]


def met_from(state: State, thing: Thing | None, inside: Point) -> Thing | None:
    """Several tiles' walls can share a joint. The hull that is hit is that of the tile the line came through."""
    if not thing or thing.kind != "hull" or state.deck.tiles[thing.id].holds(inside):
        return thing
    tile = state.deck.tile_at(inside)
    return Thing("hull", tile.id) if tile else thing


def nearest_of_door(state: State, door: str, point: Point) -> Disc:
    return Disc(*nearest_on(point, *state.deck.door_spans[door]))


def nearest_of_feature(feature: Feature, point: Point) -> Disc:
    if len(feature.shape) == 1:
        return Disc(*feature.at, feature.radius, feature.bottom)
    nearest = min((nearest_on(point, row[:2], row[2:4]) for row in feature.rows), key=lambda p: math.dist(p, point))
    return Disc(*nearest, 0.0, feature.bottom)


def in_contact(state: State, first: Fighter, second: Fighter) -> bool:
    """Base to base, or touching opposite sides of a thin, low obstacle. A free step does not part two bases."""
    apart = gap(first.disc, Disc(*second.at, second.radius, first.z))
    if apart >= THIN_OBSTACLE + 2 * TOUCH or abs(first.z - second.z) > FREE_STEP + EPSILON:
        return False
    terrain = state.terrain(max(first.z, second.z))
    if not terrain.blockers.clear(first.at, second.at):
        return False
    if apart <= TOUCH:
        return True
    sides = [set(terrain.level.low_solids.near(one.at, one.radius + TOUCH).tags) for one in (first, second)]
    middle = between(first.at, second.at, (first.radius + apart / 2) / math.dist(first.at, second.at))
    return apart < THIN_OBSTACLE and any(
        shapely.contains_xy(state.feature(thing.id).geometry, *middle) for thing in sides[0] & sides[1]
    )


def engaged_with(state: State, fighter: Fighter) -> list[Fighter]:
    if fighter.status not in ("active", "pinned"):
        return []
    near = state.around(fighter.at, fighter.radius + THIN_OBSTACLE + 2 * TOUCH)
    if len(near) == 1 and near[0] is fighter:
        return []
    return [enemy for enemy in enemies(state, fighter, near) if in_contact(state, fighter, enemy)]


def base_to_base(state: State, fighter: Fighter) -> list[Fighter]:
    """Those Engaged with them with no obstacle in between."""
    return [
        enemy for enemy in engaged_with(state, fighter) if gap(enemy.disc._replace(z=fighter.z), fighter.disc) <= TOUCH
    ]


def status_of(state: State, fighter: Fighter) -> str:
    return "engaged" if engaged_with(state, fighter) else fighter.status


def too_close(state: State, fighter: Fighter, at: Point) -> list[Fighter]:
    """The enemies that the 1" rule would hold against a fighter who stood at `at`."""
    there = Disc(*at, fighter.radius, fighter.z)
    near = enemies(state, fighter, state.around(at, fighter.radius + KEEP_AWAY))
    return [e for e in near if gap(there, e.disc) < KEEP_AWAY - TOUCH and _nothing_between(state, there, e.disc)]


def called(state: State, thing: Thing) -> str:
    if thing.kind == "fighter":
        return state.fighters[thing.id].name
    if thing.kind == "obstacle" or (thing.kind == "floor" and thing.id):
        return state.feature(thing.id).title
    if thing.kind == "bulkhead" and not state.layout.is_station:
        return "a wall"
    return {"hull": "the hull", "bulkhead": "a bulkhead", "door": "a closed door", "edge": "the table's edge"}.get(
        thing.kind, f"the {thing.kind}"
    )


def in_the_way(state: State, fighter: Fighter, at: Point) -> str | None:
    """Why the fighter's base cannot stand at `at`, if it cannot."""
    if not state.deck.tile_at(at):
        return f"is {state.nowhere}"
    terrain, base, thing = state.terrain(fighter.z), Disc(*at, fighter.radius), None
    if not terrain.level.is_roomy(base.at, base.radius):
        if not shapely.intersects_xy(terrain.level.open_floor, *at):
            return "is inside a wall or a tall obstacle"
        if terrain.level.is_on_an_obstacle(at):
            return "is on top of an obstacle"
        thing = terrain.solids.overlapped(base)
    if not thing and (others := [f for f in state.around(at, base.radius) if f.id != fighter.id and f.z == fighter.z]):
        thing = bases_of(others).overlapped(base)
    return thing and f"overlaps {called(state, thing)}"


def _straight_out(state: State, fighter: Fighter, solids: Solids[Thing], polite: bool) -> Iterator[Point]:
    """Where the base is just clear of each thing that it is too near, by the shortest way."""
    near = [(nearest_on(fighter.at, (ax, ay), (bx, by)), size) for ax, ay, bx, by, size in solids.rows.tolist()]
    for other in state.around(fighter.at, fighter.radius + KEEP_AWAY):
        if other.id != fighter.id and other.z == fighter.z:
            near.append((other.at, other.radius + (KEEP_AWAY if polite and opposed(state, fighter, other) else 0.0)))
    for point, size in near:
        if EPSILON < (apart := math.dist(point, fighter.at)) < size + fighter.radius:
            yield between(point, fighter.at, (size + fighter.radius) / apart)


def nearest_room(state: State, fighter: Fighter, polite: bool = False, within: float = 4.0) -> Point | None:
    """The nearest place with floor and room for the base. A polite one also keeps 1" from enemies."""
    terrain = state.terrain(fighter.z)
    rings = np.arange(0.1, within, 0.1)[:, None, None] * headings(np.arange(0.0, 360, 15))
    solids = terrain.solids.near(fighter.at, within + fighter.radius)
    spots = np.vstack((fighter.at, *_straight_out(state, fighter, solids, polite), rings.reshape(-1, 2) + fighter.at))
    spots = spots[np.hypot(*(spots - fighter.at).T).round(6).argsort(kind="stable")].round(8)
    for other in (
        f for f in state.around(fighter.at, within + fighter.radius) if f.id != fighter.id and f.z == fighter.z
    ):
        spots = spots[np.hypot(*(spots - other.at).T) >= other.radius + fighter.radius - EPSILON]
    slack = np.where(np.hypot(*(spots - fighter.at).T) < EPSILON, TOUCH, EPSILON)  # only to stay put
    spots = spots[solids.gaps(spots).min(axis=1, initial=math.inf) >= fighter.radius - slack]
    spots = spots[~shapely.intersects_xy(terrain.level.drops, spots)]
    for x, y in spots[terrain.walls.clear_to(fighter.at, spots)].tolist():
        if not (polite and too_close(state, fighter, (x, y))) and not in_the_way(state, fighter, (x, y)):
            return x, y
    return None


def feature_gap(feature: Feature, base: Disc) -> float:
    """From a base to the nearest part of a feature; 0 on top of it."""
    if feature.radius:
        across = math.dist(base.at, feature.at) - feature.radius
    else:
        across = shapely.distance(feature.geometry, shapely.Point(base.at))
    return math.hypot(max(across - base.radius, 0.0), max(feature.bottom - base.z, base.z - feature.top, 0.0))


def near_feature(state: State, fighter: Fighter, feature: Feature, distance: float) -> bool:
    """As `is_within`, to a feature's nearest part."""
    if math.dist(fighter.at, feature.at) > distance + fighter.radius + feature.spread + TOUCH:
        return False
    if not within(feature_gap(feature, fighter.disc), distance):
        return False
    nearest = fighter.at if feature.covers(fighter.at) else nearest_of_feature(feature, fighter.at).at
    return _nothing_between(state, fighter.disc, Disc(*nearest, 0.0, min(max(fighter.z, feature.bottom), feature.top)))


def may_stop(state: State, fighter: Fighter, at: Point) -> bool:
    """There is floor, room for the base, and an inch from every enemy."""
    return bears(state, at, fighter.z) and not in_the_way(state, fighter, at) and not too_close(state, fighter, at)


def need_room(state: State, fighter: Fighter, at: Point) -> None:
    if problem := in_the_way(state, fighter, at):
        raise IllegalStep(f"{fighter.name}'s base there {problem}")


def with_room_for_all(state: State) -> State:
    """The state itself, unless a change of the terrain has left someone's base no room."""
    for fighter in state.on_board:
        if problem := in_the_way(state, fighter, fighter.at):
            raise IllegalStep(f"{fighter.name}'s base then {problem}: move the fighter first")
    return state


def need_space(state: State, fighter: Fighter, at: Point) -> None:
    """Room for the base, and an inch from every enemy."""
    need_room(state, fighter, at)
    if near := too_close(state, fighter, at):
        raise IllegalStep(f'{fighter.name} may not stop within 1" of {near[0].name}')
