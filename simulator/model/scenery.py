"""A board in three dimensions: its terrain, smoke and fighters as the solids that sight and shots meet."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import EPSILON, TOUCH, Disc, corners_of
from simulator.geometry.sight.scene import ENDLESS, HAIR, Point3, Scene3D, Solid, Spill, ball, cylinder, panel, prism
from simulator.geometry.sight.silhouettes import Sightings, Target, look
from simulator.model.fighters import Fighter
from simulator.model.layout import HEADROOM, TALL, Feature, Layout, Thing
from simulator.model.state import Cloud, State

BODY, LARGE_BODY, PRONE_BODY = 1.4, 2.0, 0.5  # heights
LARGE_BASE = 40.0  # millimetres
BROW = 0.15  # from the eye to the top of the body
FLIGHT = 1.25  # a line of fire is this far above the line that joins the two bases
GROUND, SMOKE, FUMES = Thing("floor", ""), Thing("smoke", ""), Thing("fumes", "")
Bodies = tuple[tuple[str, Disc, float], ...]  # each id, base and height


def body_height(fighter: Fighter) -> float:
    return PRONE_BODY if fighter.prone else standing_height(fighter)


def standing_height(fighter: Fighter) -> float:
    if fighter.height:
        return fighter.height
    return LARGE_BODY if fighter.base >= LARGE_BASE else BODY


def eye_of(fighter: Fighter) -> Point3:
    return *fighter.at, fighter.z + body_height(fighter) - BROW


def target_of(fighter: Fighter) -> Target:
    return Target(*fighter.at, fighter.z, fighter.radius, body_height(fighter))


def _bodies(fighters: Iterable[Fighter]) -> Bodies:
    return tuple((f.id, f.disc, standing_height(f)) for f in fighters if f.standing)


def _clouds(state: State, smoke: bool) -> tuple[Cloud, ...]:
    return tuple(cloud for cloud in state.clouds if cloud.kind == "fumes" or (smoke and cloud.kind == "smoke"))


@lru_cache(maxsize=1024)  # most stay where they are from one scene to the next, and need no packing again
def _body(id: str, base: Disc, height: float) -> Solid[Thing]:
    """It blocks sight only of someone shorter, since miniatures are full of gaps."""
    return cylinder(Thing("fighter", id), base, height, blocks_under=height)


class Scenery:
    """One layout's scenes. It keeps the last few of each kind, so keep it for as long as the layout."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._terrain = lru_cache(maxsize=16)(self._make_terrain)
        self.cloud = lru_cache(maxsize=64)(self._make_cloud)
        self.glance = lru_cache(maxsize=4096)(self._glance)
        self._scene = lru_cache(maxsize=4)(self._make_scene)
        self._peopled: dict[bool, tuple[State, Scene3D[Thing]]] = {}
        self._alone: dict[str, Scene3D[Thing]] = {}

    def terrain(self, shut: frozenset[str]) -> Scene3D[Thing]:
        """What ends a line of fire: walls, these doors, the ground, floors and obstacles. Hull is met first."""
        return self._terrain(shut, 0.0)

    def shields(self, shut: frozenset[str]) -> Scene3D[Thing]:
        """What shields from a blast or a template: the terrain, less the obstacles that are 2" high or lower."""
        return self._terrain(shut, TALL)

    def scene(self, state: State, smoke: bool = True) -> Scene3D[Thing]:
        """What hides a target: the terrain, Standing fighters, fumes and, unless it is left out, smoke."""
        before, scene = self._peopled.get(smoke, (None, None))
        if before and scene and _looks_the_same(before, state):
            return scene
        scene = self._scene(_bodies(state.in_the_open), _clouds(state, smoke), state.shut)
        self._peopled[smoke] = state, scene
        return scene

    def look_at(
        self, state: State, smoke: bool, eye: Point3, targets: Sequence[Target], without: Collection[Thing]
    ) -> Sightings:
        """As a `look` in the `scene`, at targets in one place. The answer holds while nobody near the line moves."""
        near = state.along(eye[:2], targets[0][:2], max([target.radius for target in targets]))
        bodies = _bodies(f for f in near if Thing("fighter", f.id) not in without)
        features = frozenset(thing for thing in without if thing.kind != "fighter")
        return self.glance(bodies, _clouds(state, smoke), state.shut, eye, tuple(targets), features)

    def _glance(
        self,
        bodies: Bodies,
        clouds: tuple[Cloud, ...],
        shut: frozenset[str],
        eye: Point3,
        targets: tuple[Target, ...],
        without: frozenset[Thing],
    ) -> Sightings:
        scene = self._make_scene(bodies, clouds, shut) if bodies or clouds else self.terrain(shut)
        return look(scene, eye, targets, without)

    def bodies_and_clouds(self, state: State) -> list[Solid[Thing]]:
        return self._solids(_bodies(state.in_the_open), _clouds(state, True), state.shut)

    def _solids(self, bodies: Bodies, clouds: tuple[Cloud, ...], shut: frozenset[str]) -> list[Solid[Thing]]:
        return [*(_body(*body) for body in bodies), *(self.cloud(cloud, shut) for cloud in clouds)]

    def alone(self, feature: Feature) -> Scene3D[Thing]:
        if feature.id not in self._alone:
            self._alone[feature.id] = Scene3D([_obstacle(feature)])
        return self._alone[feature.id]

    def _make_scene(self, bodies: Bodies, clouds: tuple[Cloud, ...], shut: frozenset[str]) -> Scene3D[Thing]:
        return Scene3D(self._solids(bodies, clouds, shut), after=self.terrain(shut))

    def _make_terrain(self, shut: frozenset[str], over: float) -> Scene3D[Thing]:
        spans = self.layout.deck.door_spans
        doors = [panel(Thing("door", door), *span) for door, span in spans.items() if door in shut]
        features = [s for s in self._features if s.tag.kind == "floor" or s.top - s.bottom > over + EPSILON]
        return Scene3D(doors + features, after=self._walls)

    @cached_property
    def _walls(self) -> Scene3D[Thing]:
        return Scene3D(panel(Thing(face.kind, face.tile), *face.ends) for face in self.layout.deck.faces)

    @cached_property
    def _features(self) -> list[Solid[Thing]]:
        ground = prism(GROUND, corners_of(*self.layout.deck.bounds), 0.0, 0.0)
        obstacles = [_obstacle(f) for f in self.layout.features if f.role != "floor" and f.rise(f.bottom) > 0]
        return [*obstacles, *self._floors(), ground]

    def _floors(self) -> Iterator[Solid[Thing]]:
        """A floor is a sheet with its pits cut out. One that is too low to walk under is a block."""
        floors = [floor for floor in self.layout.having("floor") if floor.top > 0]
        footings = shapely.STRtree([floor.footing for floor in floors])
        for floor in floors:
            thing, bottom = Thing("floor", floor.id), 0.0 if floor.top < HEADROOM - EPSILON else floor.top
            pits = [pit.geometry for pit in self.layout.having("pit", "maw") if pit.rim == floor.top]
            pits = [pit for pit in pits if pit.intersects(floor.geometry)]
            if floor.radius and not pits:
                yield cylinder(thing, Disc(*floor.at, floor.radius, bottom), floor.top - bottom)
                continue
            # Floors that were typed to meet may miss by a hair, and their footings close the joint.
            joined = sum(floors[other].top == floor.top for other in footings.query(floor.footing, "intersects")) > 1
            area = (floor.footing if joined else floor.geometry).difference(shapely.union_all(pits))
            for part in shapely.get_parts(area):
                if part.area:
                    holes = [ring.coords[:-1] for ring in part.interiors]
                    yield prism(thing, part.exterior.coords[:-1], bottom, floor.top, holes)

    def _make_cloud(self, cloud: Cloud, shut: frozenset[str]) -> Solid[Thing]:
        """Smoke is a ball. A smokestack's fumes are a cylinder round it."""
        filled = self._filled_by(cloud, shut)
        if cloud.kind == "fumes":
            low, high = cloud.levels or (-ENDLESS, math.inf)
            return cylinder(FUMES, Disc(*cloud.at, cloud.radius, low), high - low, confined_to=filled)
        circle = shapely.Point(cloud.at).buffer(cloud.radius, quad_segs=32) if filled is None else filled
        spills = list(self._spills(cloud, circle))
        return ball(SMOKE, Disc(*cloud.at, cloud.radius, cloud.z), circle if spills else filled, spills)

    def _spills(self, cloud: Cloud, filled: BaseGeometry) -> Iterator[Spill]:
        """Beyond the floor that it lies on, or one that roofs it, there is only what gets round the edge."""
        near = [
            s for s in self._features if s.tag.kind == "floor" and s.top > 0 and abs(s.top - cloud.z) < cloud.radius
        ]
        for z in sorted({floor.top for floor in near}):
            sheet = shapely.union_all([floor.footprint for floor in near if floor.top == z])
            if shapely.intersects_xy(sheet, *cloud.at):
                yield Spill(*((-math.inf, z) if z <= cloud.z else (z, math.inf)), filled - sheet)

    def _filled_by(self, cloud: Cloud, shut: frozenset[str]) -> BaseGeometry | None:
        """Where a cloud is, if a wall or a closed door keeps it from some of its circle."""
        shadows = []
        for row in self.layout.terrain(shut, 0.0).walls.near(cloud.at, cloud.radius).rows:
            ends = row[:4].reshape(2, 2) - cloud.at
            if abs(np.linalg.det(ends)) > HAIR * math.dist(*ends):
                first, last = ends / np.hypot(*ends.T)[:, None]
                square = np.array([[0, 1], [-1, 0]]) @ (last - first) * np.sign(np.linalg.det(ends))
                far = np.array([last, square / np.hypot(*square), first]) * 2 * (cloud.radius + np.abs(ends).max())
                shadows.append(shapely.Polygon(np.vstack((ends, far)) + cloud.at).buffer(TOUCH, quad_segs=1))
        if not shadows:
            return None
        filled = shapely.Point(cloud.at).buffer(cloud.radius + TOUCH, quad_segs=32) - shapely.union_all(shadows)
        shapely.prepare(filled)
        return filled


def _looks_the_same(first: State, second: State) -> bool:
    return first.fighters is second.fighters and first.clouds == second.clouds and first.shut == second.shut


def _obstacle(feature: Feature) -> Solid[Thing]:
    thing = Thing("obstacle", feature.id)
    if len(feature.shape) == 1:
        return cylinder(thing, Disc(*feature.at, feature.radius, feature.bottom), feature.height)
    if len(feature.shape) == 2:
        return panel(thing, feature.shape[0], feature.shape[1], feature.bottom, feature.top)
    return prism(thing, feature.shape, feature.bottom, feature.top)


def scenery_of(state: State) -> Scenery:
    return state.layout.cache(Scenery)
