"""Walls, doors, features and zones as a board file or a step writes them, and how each is put on the board."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import shapely
from pydantic import Field

from simulator.dice.questions import D6, EITHER_PLAYER, Dice, Why
from simulator.geometry.measure import TOUCH, Point, between, turned
from simulator.model.deck import fitted_doors
from simulator.model.errors import IllegalStep, find, plain
from simulator.model.fields import STRICT_KEYS, Bearing, Length, Name, Names, Place, Shape, Text
from simulator.model.ids import Ids
from simulator.model.layout import Feature, Picture
from simulator.model.limits import MOST_FITTINGS, MOST_MARKERS, MOST_WALL_POINTS, need_at_most
from simulator.model.state import State, Zone
from simulator.model.tiles import Door, DoorSetting, Partition
from simulator.model.words import place
from simulator.rules.core.catalogue import ENVIRONMENTS, KINDS
from simulator.rules.core.kinds import Kind
from simulator.rules.setup.building import BANNED
from simulator.rules.station.door_rolls import with_fixed, with_rolled
from simulator.rules.station.door_widths import need_edge_for
from simulator.rules.station.doors import DoorWidth, DoorWord

Thickness = Annotated[Length, Field(le=2.5)]


@dataclass(frozen=True, kw_only=True)
class WallEntry:
    __pydantic_config__ = STRICT_KEYS

    id: Name | None = None
    points: Annotated[list[Place], Field(max_length=MOST_WALL_POINTS)]


@dataclass(frozen=True, kw_only=True)
class DoorEntry:
    __pydantic_config__ = STRICT_KEYS

    id: Name | None = None
    between: Names = ()
    ends: Shape | None = None
    width: DoorWidth | None = None
    state: DoorWord | None = None


@dataclass(frozen=True, kw_only=True)
class FeatureEntry:
    __pydantic_config__ = STRICT_KEYS

    id: Name | None = None
    kind: Name
    at: Place | None = None
    shape: Shape | None = None
    turn: Bearing = 0.0
    height: Length | None = None
    bottom: Length | None = None
    console: Place | None = None
    controls: Text = ""
    impassable: bool = False
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class ZoneEntry:
    __pydantic_config__ = STRICT_KEYS

    gang: Text
    shape: Shape | None = None
    tiles: Names = ()


@dataclass(frozen=True, kw_only=True)
class PictureEntry:
    __pydantic_config__ = STRICT_KEYS

    file: Annotated[Text, Field(min_length=1)]
    corners: Shape

    def picture(self) -> Picture:
        corners = tuple(corner[:2] for corner in self.corners)
        if len(corners) != 4 or not shapely.Polygon(corners).is_valid:
            raise IllegalStep("picture: corners: four are needed, in order round the picture from its top left")
        return Picture(self.file.replace("\\", "/"), corners)  # which every system takes


def _distinct(corners: Sequence[Place], apart: float) -> list[Point]:
    points: list[Point] = []
    for corner in corners:
        if not points or math.dist(points[-1], corner[:2]) > apart:
            points.append(corner[:2])
    return points


def polygon(corners: Sequence[Place]) -> list[Point]:
    """An outline may end where it began, or nearly so."""
    points = _distinct(corners, TOUCH)
    if len(points) > 2 and math.dist(points[0], points[-1]) <= TOUCH:
        points.pop()
    if not points or (len(points) > 2 and not shapely.Polygon(points).is_valid):
        raise IllegalStep("shape: the outline crosses itself, or encloses nothing")
    return points


def with_wall(state: State, entry: WallEntry, ids: Ids | None = None) -> State:
    walls, points = state.layout.walls, _distinct(entry.points, 1e-6)
    if len(points) < 2:
        raise IllegalStep("points: a wall needs two different points or more")
    if len(points) > 3 and math.dist(points[0], points[-1]) <= TOUCH:
        points[-1] = points[0]
    line, ids = shapely.LineString(points), ids or Ids(wall.id for wall in walls)
    if not any(line.intersects(tile.polygon) for tile in state.layout.tiles):
        raise IllegalStep(f"the wall is {state.nowhere}")
    wall = Partition(ids.take(entry.id or ids.unused("wall"), "wall"), tuple(points))
    return replace(state, layout=replace(state.layout, walls=(*walls, wall)))


def door_of(state: State, entry: DoorEntry, others: Sequence[Door], ids: Ids) -> Door:
    """The door that an entry describes, if it fits among the `others`."""
    need_at_most(len(others) + 1, MOST_FITTINGS, "doors")
    if entry.ends is not None:
        ends = _distinct(entry.ends, TOUCH)
        if entry.between or entry.width or len(ends) != 2:
            raise IllegalStep('ends: a door takes two different points, and then no "between" or "width"')
        tile = state.tile_of(between(ends[0], ends[1])).id
        door = Door(entry.id or ids.unused("door"), (tile, tile), ends=(min(ends), max(ends)))
    else:
        if len(entry.between) != 2:
            raise IllegalStep('between: a door is between two tiles, unless it is given its two "ends"')
        first, second = (find("tile", name, state.oxygen) for name in entry.between)
        door, joins = Door(entry.id or f"{first}:{second}", (first, second), entry.width), state.deck.joins
        if second not in joins[first]:
            raise IllegalStep(f'"{first}" and "{second}" do not share an edge that is open on both sides')
        need_edge_for(state, door.between, entry.width or 0)
    either_way = door.between, door.between[::-1]
    if any(other.between in either_way and other.ends == door.ends for other in others):
        raise IllegalStep("there is already a door there, or between those tiles")
    ids.take(door.id, "feature or a door")
    return door


def fitting_ids(state: State) -> Ids:
    """Features and doors share theirs."""
    return Ids((*state.layout.feature_by_id, *state.doors))


def new_feature(state: State, kind: Kind, shape: Sequence[Point]) -> Feature:
    """With an id that nothing has yet. It is not put on the board."""
    return kind.feature(state.layout, fitting_ids(state).unused(kind.name), shape)


def with_doors(state: State, doors: Iterable[Door]) -> State:
    layout = replace(state.layout, doors=fitted_doors(state.layout.tiles, doors, state.layout.is_station))
    if len({plain(door.id) for door in layout.doors}) < len(layout.doors):
        raise IllegalStep("door: an id is the same as one that another door takes from its two tiles")
    return replace(state, layout=layout)


def with_door(state: State, entry: DoorEntry, setting: DoorSetting) -> State:
    """One more, which becomes the last of the state's `doors`."""
    door = door_of(state, entry, state.layout.doors, fitting_ids(state))
    state = with_doors(state, (*state.layout.doors, door))
    if setting == "rolled":
        return with_rolled(state, [door.id])
    return with_fixed(replace(state, doors={**state.doors, door.id: setting}), door.id)


def need_ground(state: State, kind: Kind, feature: Feature) -> None:
    shape, outline = feature.geometry, state.deck.outline
    on_deck = state.deck.tile_at(feature.at) or (
        not kind.is_round and shape.intersects(outline) and not shape.touches(outline)
    )
    if not kind.fit and not on_deck:
        raise IllegalStep(f"{place(feature.at)} is {state.nowhere}")


def with_feature(state: State, entry: FeatureEntry, ids: Ids | None = None) -> State:
    if state.layout.is_station and BANNED.search(entry.kind):
        raise IllegalStep("a station allows no vehicles, mounts, mines or booby traps")
    kind, features = KINDS[find("feature kind", entry.kind, KINDS)], state.layout.features
    need_at_most(len(features) + 1, MOST_FITTINGS, "features")
    if kind.family == "Station" and not state.layout.is_station:
        raise IllegalStep(f"only a station has a use for the {kind.name}")
    corners = [entry.at] if entry.at else entry.shape
    if not corners or (entry.at and entry.shape):
        raise IllegalStep('a feature takes either "at" or "shape"')
    ids = ids or fitting_ids(state)
    id = ids.take(entry.id or ids.unused(kind.name), "feature or a door")
    feature = kind.feature(state.layout, id, polygon(corners))
    need_ground(state, kind, feature)
    bottom = corners[0][2] if entry.bottom is None else entry.bottom
    # A floor that is given only a level lies at that level.
    usual = 0.0 if kind.role == "floor" and (bottom or entry.bottom is not None) else kind.height
    feature = replace(
        feature,
        shape=tuple(turned(point, feature.at, 0.0 if kind.fit else entry.turn) for point in feature.shape),
        bottom=bottom,
        height=usual if entry.height is None else entry.height,
        console=entry.console and entry.console[:2],
        controls=entry.controls,
        impassable=entry.impassable,
    )
    layout = replace(state.layout, features=(*features, feature))
    secrets = (*state.secrets, id) if entry.secret else state.secrets
    return replace(state, layout=layout, secrets=secrets)


def with_zone(state: State, entry: ZoneEntry) -> State:
    gang, tiles = find("gang", entry.gang, state.gangs), state.deck.tiles
    shapes = [tiles[find("tile", name, tiles)].polygon.exterior.coords[:4] for name in entry.tiles]
    shapes += [polygon(entry.shape)] if entry.shape else []
    if not shapes or any(len(shape) < 3 for shape in shapes):
        raise IllegalStep('a zone needs "tiles", or a "shape" of three corners or more')
    need_at_most(len(state.zones) + len(shapes), MOST_MARKERS, "zones")
    return replace(state, zones=(*state.zones, *(Zone(gang, tuple(shape)) for shape in shapes)))


def with_objective(state: State, point: Point) -> State:
    state.tile_of(point)
    need_at_most(len(state.objectives) + 1, MOST_MARKERS, "objectives")
    return replace(state, objectives=(*state.objectives, point))


def with_environment(state: State, name: str, dice: Dice) -> State:
    """By name, "roll" or "none". One with no ground is rolled again on a board that has a floor and a ceiling."""
    known, has_floor = ENVIRONMENTS, state.layout.setting != "sector-mechanicus"
    name = find("environment", name or "none", [*known, "roll", "random", "none"])
    if name in ("roll", "random"):
        rolls = (
            list(known.values())[dice.face("environment", D6, Why(EITHER_PLAYER, "rolls for the environment")) - 1]
            for _ in range(100)
        )
        name = next((kind.name for kind in rolls if not (kind.groundless and has_floor)), "")
        if not name:
            raise IllegalStep("that environment must be rolled again on this board")
    groundless = name in known and known[name].groundless
    if groundless and has_floor:
        raise IllegalStep(f'{name} needs setting = "sector-mechanicus"')
    layout = state.layout if groundless == state.layout.groundless else replace(state.layout, groundless=groundless)
    return replace(state, environment=name if name in known else "", layout=layout)
