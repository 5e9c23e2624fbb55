"""Everything on a board but its fighters, and what of it stands in the way at a given height."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache, partial
from operator import is_
from typing import Any, Literal, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import EPSILON, Disc, Point, tidy
from simulator.geometry.paths.ground import Ground
from simulator.geometry.paths.tolls import MoveCosts
from simulator.geometry.solids import PATCH, Row, Solids, outline, round_solid, segment
from simulator.model.deck import Deck, deck_of
from simulator.model.tiles import SHUT, Door, DoorState, Partition, Setting, Tile

Cache = TypeVar("Cache")
TERRAINS_KEPT = 24  # on the largest boards
PIECES_KEPT = 4000  # tiles and features, over all terrains, so that a small board keeps more settings of its doors
TALL = WIDE = 2.0  # the most that an obstacle measures. Anything higher or wider is a structure.
FREE_STEP = 0.5
SMALLEST_BASE = 0.49  # its radius
CONSOLES = ("oxygen-scrubber", "master-cogitator")  # impassable on every board, and in every save
HEADROOM = 2.0  # a fighter walks under anything whose bottom is this high
# What a feature is to paths, falls and sight. A maw is a pit with no edge to catch at.
Role = Literal["", "floor", "ladder", "railing", "pit", "maw", "dark", "light", "relay"]


def climb_cost(rise: float) -> float:
    """Up or down a face with no ladder."""
    return 2 * abs(rise) if abs(rise) > FREE_STEP + EPSILON else 0.0


class Thing(NamedTuple):
    """What a line or a base runs into. A wall's id is its tile's."""

    kind: str  # hull, bulkhead, edge, floor, door, obstacle, fighter, smoke or breach
    id: str


@dataclass(frozen=True)
class Feature:
    id: str
    kind: str
    shape: tuple[Point, ...]  # a disc's centre, a line's two ends, or a polygon's corners
    radius: float = 0.0
    bottom: float = 0.0
    height: float = 0.0  # with none, it stops nothing
    difficult: bool = False
    role: Role = ""
    reach: float = 0.0  # how far its role extends beyond its shape
    volatile: bool = False  # it is dangerous terrain
    console: Point | None = None  # where it is worked from, if not from beside it
    controls: str = ""  # the id of the feature that it works
    impassable: bool = False

    @property
    def top(self) -> float:
        return round(self.bottom + self.height, 6)

    @property
    def rim(self) -> float:
        """The level from which a fighter goes into it."""
        return self.bottom if self.role == "maw" else self.top

    @property
    def title(self) -> str:
        return "the " + self.kind.replace("-", " ")

    @cached_property
    def geometry(self) -> BaseGeometry:
        if len(self.shape) == 1:
            return shapely.Point(self.shape[0]).buffer(self.radius, quad_segs=6)
        return shapely.LineString(self.shape) if len(self.shape) == 2 else shapely.Polygon(self.shape)

    @cached_property
    def footing(self) -> BaseGeometry:
        """Where a floor bears a centre. Floors that were typed to meet may miss by a hair."""
        footing = self.geometry.buffer(1e-4, join_style="mitre")
        shapely.prepare(footing)
        return footing

    @cached_property
    def at(self) -> Point:
        if len(self.shape) == 1:
            return self.shape[0]
        centre = self.geometry.centroid
        return tidy((centre.x, centre.y))

    @cached_property
    def rows(self) -> list[Row]:
        return [round_solid(Disc(*self.at, self.radius))] if len(self.shape) == 1 else outline(self.shape)

    @cached_property
    def spread(self) -> float:
        """How far its farthest part is from its middle."""
        return max(math.dist(self.at, point) for point in self.shape) + self.radius

    def covers(self, point: Point) -> bool:
        return math.dist(point, self.at) <= self.spread and bool(shapely.intersects_xy(self.geometry, *point))

    def has_room_for(self, radius: float) -> bool:
        """Whether such a disc fits inside its outline."""
        if self.radius or self.spread < radius:
            return self.radius >= radius
        return not self.geometry.buffer(-radius, join_style="mitre").is_empty

    @property
    def is_climbable(self) -> bool:
        return not self.impassable and self.kind not in CONSOLES

    @cached_property
    def is_structure(self) -> bool:
        """Too high or too wide to be an obstacle, so that it must be climbed."""
        if self.role in ("floor", "pit") or not self.rise(self.bottom):
            return False
        return self.height > TALL + EPSILON or self.has_room_for(WIDE / 2 + 1e-4)

    @cached_property
    def has_a_top(self) -> bool:
        """Whether it is a structure on which a fighter can stand."""
        return self.is_structure and self.is_climbable and self.has_room_for(SMALLEST_BASE)

    def bars(self, z: float) -> bool:
        """Whether a fighter at this height must go round it."""
        if self.is_climbable:
            return self.rise(z) > TALL + EPSILON
        return self.rise(z) > EPSILON or (not self.height and self.bottom == z and self.role != "floor")

    def toll(self, z: float, clambers: bool = False, vaults: bool = False) -> float:
        """What crossing it costs: an obstacle's height, or else the climb up and the climb down."""
        rise = self.rise(z)
        if rise <= FREE_STEP + EPSILON:
            return 0.0
        if vaults and self.role != "floor" and rise <= TALL + EPSILON:
            return 0.0
        return (1 if clambers else 2) * climb_cost(rise) if self.role == "floor" or self.is_structure else rise

    def rise(self, z: float) -> float:
        """How much of it stands in front of a fighter at this height. A floor is open underneath."""
        if self.role == "floor":
            return self.top - z if 0 < self.top - z < HEADROOM - EPSILON else 0.0
        if self.role in ("ladder", "maw", "dark"):
            return 0.0
        return 0.0 if self.bottom >= z + HEADROOM else max(self.bottom + self.height - max(self.bottom, z), 0.0)


@dataclass(frozen=True)
class Picture:
    """A photo or a map to lay beneath the board."""

    file: str  # relative to the board file
    corners: tuple[Point, ...]  # where its top left, top right, bottom right and bottom left lie


_last_deck: list[tuple[tuple[object, ...], Deck]] = []


@dataclass(frozen=True)
class Layout:
    tiles: tuple[Tile, ...] = ()
    doors: tuple[Door, ...] = ()
    features: tuple[Feature, ...] = ()
    wall_thickness: float = 0.0
    setting: Setting = "station"
    walls: tuple[Partition, ...] = ()
    picture: Picture | None = None
    groundless: bool = False  # only floors bear a fighter, even at ground level

    @property
    def is_station(self) -> bool:
        return self.setting == "station"

    @cached_property
    def _roles(self) -> dict[str, list[Feature]]:
        roles: dict[str, list[Feature]] = {}
        for feature in self.features:
            roles.setdefault(feature.role, []).append(feature)
        return roles

    def having(self, *roles: Role) -> list[Feature]:
        return [feature for role in roles for feature in self._roles.get(role, ())]

    @cached_property
    def floors(self) -> list[Feature]:
        """All that bears a fighter: platforms, walkways and the tops of structures."""
        return [feature for feature in self.features if feature.role == "floor" or feature.has_a_top]

    @cached_property
    def heights(self) -> list[float]:
        """Of the ground and of all the floors, lowest first."""
        return sorted({0.0, *(floor.top for floor in self.floors)})

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(feature.kind for feature in self.features))

    @cached_property
    def _of_kinds(self) -> dict[tuple[str, ...], tuple[Feature, ...]]:
        return {}

    def of_kinds(self, kinds: tuple[str, ...]) -> tuple[Feature, ...]:
        """In the board's order. The answers are kept, since most features are plain crates and every rule asks."""
        if kinds not in self._of_kinds:
            self._of_kinds[kinds] = tuple(feature for feature in self.features if feature.kind in kinds)
        return self._of_kinds[kinds]

    @cached_property
    def feature_by_id(self) -> dict[str, Feature]:
        return {feature.id: feature for feature in self.features}

    @cached_property
    def door_by_id(self) -> dict[str, Door]:
        return {door.id: door for door in self.doors}

    @cached_property
    def deck(self) -> Deck:
        """Most layouts are the last with a feature changed, and it takes long to look a large deck up."""
        parts = self.tiles, self.doors, self.wall_thickness, self.setting, self.walls
        for known, deck in _last_deck[:]:
            if all(map(is_, parts, known)):
                return deck
        _last_deck[:] = [(parts, deck := deck_of(*parts))]
        return deck

    @cached_property
    def _last_doors(self) -> list[tuple[Mapping[str, DoorState], frozenset[str]]]:
        return []

    def shut(self, doors: Mapping[str, DoorState]) -> frozenset[str]:
        """The last answer is kept, since most states have the very doors of the one before."""
        if not (last := self._last_doors) or last[0][0] is not doors:
            last[:] = [(doors, frozenset(door for door, state in doors.items() if state in SHUT))]
        return last[0][1]

    @cached_property
    def _less_one(self) -> "WeakValueDictionary[str, Layout]":
        return WeakValueDictionary()

    def without(self, feature: str) -> "Layout":
        """Every path of a preview on which a drum goes off then shares one layout, and the work on its geometry."""
        if (layout := self._less_one.get(feature)) is None:
            layout = replace(self, features=tuple(other for other in self.features if other.id != feature))
            self._less_one[feature] = layout
        return layout

    def __getstate__(self) -> dict[str, object]:
        """What has been worked out is not sent to other processes."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _caches(self) -> dict[object, Any]:
        return {}

    def cache(self, kind: Callable[["Layout"], Cache]) -> Cache:
        """This layout's own cache of a kind, which lasts as long as it does."""
        try:
            found: Cache = self._caches[kind]
        except KeyError:
            found = self._caches.setdefault(kind, kind(self))
        return found

    @cached_property
    def _levels(self) -> dict[float, "Level"]:
        return {}

    @cached_property
    def terrain(self) -> Callable[[frozenset[str], float], "Terrain"]:
        """With these doors shut, at this height. The last few are kept, with their paths."""
        most = PIECES_KEPT // (len(self.tiles) + len(self.features) + 1)
        return lru_cache(maxsize=max(most, TERRAINS_KEPT))(self._terrain)

    def _terrain(self, shut: frozenset[str], z: float) -> "Terrain":
        if z not in self._levels:
            self._levels[z] = Level(self, z)
        return Terrain(self._levels[z], shut)


class Level:
    """A layout as it is for fighters at one height, whatever its doors do."""

    def __init__(self, layout: Layout, z: float) -> None:
        self.deck, self.z = layout.deck, z
        self.tall = [feature for feature in layout.features if feature.bars(z)]
        self.low = [feature for feature in layout.features if feature.rise(z) > EPSILON and not feature.bars(z)]
        self.move_costs = lru_cache(maxsize=16)(self._move_costs)
        self.is_roomy = lru_cache(maxsize=8192)(self._is_roomy)
        self._low_by_patch = cache(self._low_about)
        self.hurdles = [feature for feature in self.low if feature.toll(z)]
        self.rough = [feature.geometry for feature in layout.features if feature.difficult and feature.bottom == z]
        self.pits = [feature for feature in layout.having("pit", "maw") if feature.rim == z]
        floors = [feature for feature in layout.floors if feature.top == z]
        self._steps = [feature for feature in layout.floors if feature.top != z and not climb_cost(feature.top - z)]
        self._near_the_ground = not (layout.groundless or climb_cost(z))
        bounded = layout.groundless if z == 0 else bool(floors)
        self.floors = shapely.union_all([floor.footing for floor in floors]) if bounded else None
        self._bridges = shapely.union_all([floor.geometry for floor in floors])
        self.wall_solids = Solids.of((segment(*face.ends), Thing(face.kind, face.tile)) for face in self.deck.faces)
        self.tall_solids, self.low_solids, self.hurdle_solids = (
            Solids.of((row, Thing("obstacle", feature.id)) for feature in features for row in feature.rows)
            for features in (self.tall, self.low, self.hurdles)
        )

    @cached_property
    def open_floor(self) -> BaseGeometry:
        return _open_floor(self.deck, tuple(self.tall))

    def _low_about(self, column: float, row: float) -> list[Feature]:
        middle = (column + 0.5) * PATCH, (row + 0.5) * PATCH
        return [feature for feature in self.low if math.dist(feature.at, middle) <= feature.spread + PATCH]

    def is_on_an_obstacle(self, point: Point) -> bool:
        """A low one, with its outline left out."""
        near = self._low_by_patch(point[0] // PATCH, point[1] // PATCH)
        return any(math.dist(f.at, point) <= f.spread and shapely.contains_xy(f.geometry, *point) for f in near)

    @cached_property
    def _barriers(self) -> Solids[Thing]:
        return Terrain(self, frozenset(self.deck.door_spans)).solids

    def _is_roomy(self, at: Point, radius: float) -> bool:
        """Whether the terrain leaves room for a base, whichever doors are shut."""
        if not shapely.intersects_xy(self.open_floor, *at) or self.is_on_an_obstacle(at):
            return False
        return not self._barriers.overlapped(Disc(*at, radius))

    @cached_property
    def drops(self) -> BaseGeometry:
        """Where a centre has nothing under it at this height. A floor bridges a pit."""
        drops = shapely.union_all([pit.geometry for pit in self.pits])
        if self.z == 0 and self.pits and not self._bridges.is_empty:
            drops = drops.difference(self._bridges)
        if self.floors is not None:
            drops = drops.union(shapely.box(*self.deck.bounds).buffer(12, join_style="mitre").difference(self.floors))
        shapely.prepare(drops)
        return drops

    @cached_property
    def ledges(self) -> BaseGeometry:
        """The drops that are more than a free step."""
        if self.z and self._near_the_ground:
            return shapely.union_all([pit.geometry for pit in self.pits])
        ledges = self.drops.difference(shapely.union_all([step.footing for step in self._steps]))
        shapely.prepare(ledges)
        return ledges

    @cached_property
    def has_drops(self) -> bool:
        return bool(self.pits) or self.floors is not None

    def _move_costs(
        self,
        radius: float,
        also_rough: tuple[BaseGeometry, ...] = (),
        clambers: bool = False,
        vaults: bool = False,
        flies: bool = False,
    ) -> MoveCosts:
        hurdles = [(f.rows, toll) for f in self.hurdles if (toll := f.toll(self.z, clambers, vaults))]
        rough = [*also_rough] if flies else [*self.rough, *also_rough]
        return MoveCosts(hurdles, shapely.union_all(rough) if rough else shapely.Polygon(), radius)

    def bears(self, point: Point) -> bool:
        return not (self.has_drops and shapely.contains_xy(self.drops, *point))


# This is slow, and stays the same when a low thing moves or goes, such as a casket, a drum or a weed.
@lru_cache(maxsize=16)
def _open_floor(deck: Deck, tall: tuple[Feature, ...]) -> BaseGeometry:
    floor = deck.floor.difference(shapely.disjoint_subset_union_all([feature.geometry for feature in tall]))
    shapely.prepare(floor)
    return floor


class Terrain:
    """A level with some of its doors shut."""

    def __init__(self, level: Level, shut: frozenset[str]) -> None:
        self.level, self.shut, self.move_costs = level, shut, level.move_costs
        spans = level.deck.door_spans
        doors = Solids.of((segment(*span), Thing("door", door)) for door, span in spans.items() if door in shut)
        self.walls = level.wall_solids + doors  # what nothing is measured through
        self.blockers = self.walls + level.tall_solids  # what is solid or impassable
        self.solids = self.blockers + level.hurdle_solids  # what stops a push
        self.ground = lru_cache(maxsize=8)(self._ground)
        self.unfenced = lru_cache(maxsize=8)(
            lambda radius: Ground(level.open_floor, self.blockers, self.move_costs(radius))
        )

    def _ground(
        self,
        radius: float,
        also_rough: tuple[BaseGeometry, ...] = (),
        clambers: bool = False,
        vaults: bool = False,
        flies: bool = False,
    ) -> Ground:
        blockers = self.blockers
        if self.level.has_drops:
            # A base may overhang a drop, so the fence stands a radius inside it. A gap narrower than the base has none.
            rows = Solids.around(self.level.drops.buffer(-radius, join_style="mitre").simplify(1e-6)).rows
            blockers += Solids(rows, [Thing("floor", "")] * len(rows))
        plan = partial(self.level.deck.plan, self.shut)
        costs = self.move_costs(radius, also_rough, clambers, vaults, flies)
        return Ground(self.level.open_floor, blockers, costs, plan)
