"""Where the tracker's gauges, lights and doors are, for drawing them and for tapping them.

A gauge has a home, which depends only on its room. It leaves that only while a base or a line lies on it.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from simulator.analysis.table.round_end import gasps_on
from simulator.analysis.table.tape import eighths
from simulator.geometry.measure import Point, along, bearing_to, between, corners_of
from simulator.hazards.consoles import SCRUBBER
from simulator.model.layout import Layout
from simulator.model.state import State
from simulator.model.tiles import Group, Segment, Tile
from simulator.rules.tabletop.bases import stand_in
from simulator.rules.tabletop.end_of_round import thrown_clouds
from simulator.ui.art.gauges import Legend, dial_in, lettered_gauge
from simulator.ui.art.sign_placing import Room, terrain_in_view
from simulator.ui.art.signs import rooms_of
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit.camera import SQUASH, Camera
from simulator.ui.kit.clutter import ACTION, VITAL, Clutter
from simulator.ui.kit.pictures import pixels_over
from simulator.ui.kit.theme import DARK

# All pixels here are those at 1080p.
FINGER = 30  # the radius of anything that is tapped: 45 across at 720p
GAUGE_SIZES, LEAST_BASE_PIXELS, LARGEST_BADGE = (68, 52, 38, 28), 17, 18
DOOR_WORD, LINE = (84, 30), 22  # the room for a door's word, and for a line with its tape
MARGIN = 2.0  # inches round the board, that are in view when it is fitted
ZOOM_STEP = 2**0.25  # a zoom places the gauges afresh at each
NAMELESS = 6  # with fewer pixels to the inch, the rooms' names would hide the board
# What it costs a gauge to lie on each of these, as `Clutter` counts; and to be a size smaller.
TERRAIN, OUTSIDE, NEXT_DOOR, SMALLER = 0.5, 1.0, 4.0, 14


class Fitting(NamedTuple):
    """Something on the tracker that a tap works."""

    kind: Literal["gauge", "door", "scrubber", "lights", "breach", "cloud"]
    id: str  # a gauge's or a light's is its tile's
    at: Point
    radius: float = FINGER  # in pixels


class Gauge(NamedTuple):
    room: Room
    legend: Legend
    radius: int
    rect: pygame.Rect  # with its words
    dial: Point  # its middle


def gasp_words(state: State, tile: Tile) -> str:
    lowest = gasps_on(state, tile)
    return {None: "", 1: "gasps + Flesh Wound", 6: "gasps on a 6"}.get(lowest, f"gasps on {lowest}+")


def as_one(state: State, door: str) -> tuple[str, ...]:
    """The door, with its other half while that is set the same way."""
    return tuple(half for half in state.deck.doorways[door] if state.doors[half] == state.doors[door])


def doorways_of(state: State) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(as_one(state, door) for door in state.deck.door_spans))


@lru_cache(maxsize=1024)
def frame_of(span: Segment, pixel: float) -> list[Point]:
    """What is drawn round a door."""
    half, across = min(FINGER * pixel, 1.2), bearing_to(*span) + 90
    return [along(end, across, out) for end, out in zip((*span, *span[::-1]), (half, half, -half, -half), strict=True)]


def badge_size(pixel: float) -> float:
    """The radius of a scrubber's or a light's."""
    return min(max(1.1 / pixel, 12), LARGEST_BADGE)


def _square_at(lens: Camera, at: Point, radius: float) -> pygame.Rect:
    return pygame.Rect(0, 0, 2 * radius, 2 * radius).move_to(center=lens.to_screen(at))


class Obstacles(NamedTuple):
    rects: Sequence[pygame.Rect] = ()
    lines: Sequence[Sequence[Point]] = ()

    def cover(self, rect: pygame.Rect) -> bool:
        return rect.collidelist(self.rects) >= 0 or any(map(rect.inflate(LINE, LINE).clipline, self.lines))


class FittingPlaces:
    """A layout through a lens, which is a camera that never pans."""

    def __init__(self, layout: Layout, lens: Camera, markers: tuple[Point, ...]) -> None:
        self.layout, self.lens, self.pixel = layout, lens, 1 / lens.scale
        self._tiles = list(layout.tiles)
        self._floors = [pixels_over(lens, tile.bounds) for tile in self._tiles]
        self._in_view = pixels_over(lens, box_round(corners_of(*layout.deck.bounds), MARGIN))
        self._frames = [frame_of(span, self.pixel) for span in layout.deck.door_spans.values()]
        self._doors = [pixels_over(lens, box_round(frame, 0)) for frame in self._frames]
        self._terrain = terrain_in_view(layout, lens)
        self._fixed = [pygame.Rect((0, 0), DOOR_WORD).move_to(center=door.center) for door in self._doors]
        scrubbers = (one.at for one in layout.features if one.kind == SCRUBBER)
        self._fixed += [_square_at(lens, at, LARGEST_BADGE + 2) for at in (*scrubbers, *markers)]
        self._homes: dict[tuple[Room, Legend], Gauge] = {}

    def _clutter(self, group: Group, obstacles: Obstacles) -> Clutter:
        lens, tiles = self.lens, [self.layout.deck.tiles[id] for id in group]
        area = pixels_over(lens, box_round([c for tile in tiles for c in corners_of(*tile.bounds)], 0))
        area = area.inflate(260, 260).clip(self._in_view)
        clutter = Clutter(area, max(lens.scale * 0.3, 4))
        clutter.add([area], OUTSIDE)
        for tile in (*(self._tiles[place] for place in area.collidelistall(self._floors)), *tiles):
            corners = lens.all_to_screen(corners_of(*tile.bounds))
            clutter.add_path([*corners, corners[0]], 0, 0 if tile.id in group else NEXT_DOOR)
        own = [pixels_over(lens, tile.bounds) for tile in tiles]  # terrain next door must cost no less than its floor
        clutter.add([rect.clip(floor) for floor in own for rect in floor.collideobjectsall(self._terrain)], TERRAIN)
        for line in obstacles.lines:
            clutter.add_path(line, LINE, ACTION)
        for frame in (lens.all_to_screen(self._frames[place]) for place in area.collidelistall(self._doors)):
            clutter.add_path([*frame, frame[0]], 0, ACTION)
        clutter.add(area.collideobjectsall([*self._fixed, *obstacles.rects]), VITAL)
        return clutter

    def _placed(self, room: Room, legend: Legend, near: Point, largest: float, obstacles: Obstacles) -> Gauge:
        """As large and as near as it can be. With no room inside, it goes just outside."""
        found, clutter = list[tuple[float, Gauge]](), None
        for smaller, radius in enumerate(dict.fromkeys(round(min(size, largest)) for size in GAUGE_SIZES)):
            if any(cost <= SMALLER * smaller for cost, _ in found):
                break
            picture = lettered_gauge(legend, radius, 1.0, DARK)
            x, y = dial_in(picture, legend, radius, 1.0)
            rect = picture.get_rect(x=near[0] - x, y=near[1] - y)
            is_clear = rect.collidelist(self._fixed + self._doors + self._terrain) < 0 and not obstacles.cover(rect)
            cost = 0.0
            if not is_clear and self.lens.scale >= NAMELESS:
                clutter = clutter or self._clutter(room.group, obstacles)
                cost, rect = clutter.room_for(rect.size, rect.center)
            found.append((cost + SMALLER * smaller, Gauge(room, legend, radius, rect, (rect.x + x, rect.y + y))))
        return min(found, key=lambda one: one[0])[1]

    def home(self, room: Room, legend: Legend) -> Gauge:
        if (room, legend) not in self._homes:
            largest = max(room.tile.size / 4 * self.lens.scale * (SQUASH if self.lens.tilted else 1), 9)
            tile = (
                self.layout.deck.tiles[room.group[len(room.group) // 2]] if room.tile.kind == "corridor" else room.tile
            )
            middle = self.lens.to_screen(tile.centre)
            self._homes[room, legend] = self._placed(room, legend, middle, largest, Obstacles())
        return self._homes[room, legend]

    def aside(self, home: Gauge, obstacles: Obstacles) -> Gauge:
        return self._placed(home.room, home.legend, home.dial, home.radius, obstacles)

    def light(self, tile: Tile, obstacles: Obstacles) -> Point | None:
        """In the first corner that is free."""
        inset = tile.size / 2 - (badge_size(self.pixel) + 6) * self.pixel - self.layout.wall_thickness
        corners = [(tile.centre[0] + dx * inset, tile.centre[1] + dy * inset) for dy in (-1, 1) for dx in (1, -1)]
        spots = {at: _square_at(self.lens, at, badge_size(self.pixel)) for at in corners}
        free = (at for at, spot in spots.items() if spot.collidelist(self._fixed) < 0 and not obstacles.cover(spot))
        return next(free, None)


class Tracker(NamedTuple):
    lens: Camera
    fittings: list[Fitting]
    gauges: list[Gauge]


class _TrackerCache:
    """For the last few views of a layout."""

    def __init__(self, layout: Layout) -> None:
        self.places = lru_cache(maxsize=8)(lambda lens, markers: FittingPlaces(layout, lens, markers))
        self.trackers: list[tuple[State, object, Tracker]] = []
        self.units: dict[object, float] = {}  # of each viewport, as it was last drawn


def _legend(state: State, room: Room, scale: float) -> Legend:
    tile, oxygen = room.tile, state.oxygen[room.tile.id]
    gasps = gasp_words(state, tile) if tile.kind == "compartment" or oxygen else "Flesh Wound"
    is_first = state.deck.section_of(tile.id)[0] in room.group
    seen = f"Visibility {eighths(state.visibility[tile.id])}" if is_first and tile.id in state.visibility else ""
    return Legend(oxygen, tile.capacity, (tile.name.upper() if scale >= NAMELESS else "", seen), gasps)


def _bases(state: State, lens: Camera) -> Iterator[pygame.Rect]:
    """With the ring that a check may put round one, and the figure that may stand on it."""
    loose = [(stand_in(base), LEAST_BASE_PIXELS) for base in state.loose_bases]
    for base, least in (*((fighter, 0) for fighter in state.on_board), *loose):
        rect = _square_at(lens.at_height(base.z), base.at, max(base.radius * lens.scale, least) + 10)
        yield rect.union(rect.move(0, -lens.rise(1)))


def _new_tracker(state: State, lens: Camera, lines: Iterable[Segment]) -> Tracker:
    deck, clouds = state.deck, thrown_clouds(state)
    found = [Fitting("door", doors[0], between(*deck.span_of(doors))) for doors in doorways_of(state)]
    found += [Fitting("cloud", cloud.kind, cloud.at) for cloud in clouds]
    if not state.layout.is_station:
        return Tracker(lens, found, [])
    found += [Fitting("scrubber", one.id, one.at) for one in state.features(SCRUBBER)]
    found += [Fitting("breach", breach.tile, breach.at) for breach in state.breaches]
    places = state.layout.cache(_TrackerCache).places(lens, tuple(state.objectives))
    rects = [
        *_bases(state, lens),
        *(_square_at(lens, one.at, FINGER) for one in found if one.kind in ("cloud", "breach")),
    ]
    pixels = [lens.all_to_screen(line) for line in lines]
    gauges = [places.home(room, _legend(state, room, lens.scale)) for room in rooms_of(state) if room.gauged]
    for index, gauge in enumerate(gauges):
        if Obstacles(rects, pixels).cover(gauge.rect):
            others = [other.rect for other in gauges[index + 1 :]]
            gauges[index] = gauge = places.aside(gauge, Obstacles(rects + others, pixels))
        rects.append(gauge.rect)
        at = lens.to_board(gauge.dial)
        tile = next((id for id in gauge.room.group if deck.tiles[id].holds(at)), gauge.room.tile.id)
        found.append(Fitting("gauge", tile, at, gauge.radius))
    for first in (deck.tiles[section[0]] for section in deck.sections):
        is_roomy = first.kind == "compartment" and first.size * lens.scale > 4 * FINGER
        if is_roomy and (corner := places.light(first, Obstacles(rects, pixels))):
            found.append(Fitting("lights", first.id, corner))
    return Tracker(lens, found, gauges)


def tracker_of(
    state: State, camera: Camera, pixel: float, lines: Sequence[Segment] = (), hurried: bool = False
) -> Tracker:
    """`pixel` is how many inches one pixel at 1080p covers. The gauges keep off the `lines`.

    While it is `hurried`, as in a zoom, one that was made for another scale will do.
    """
    scale = ZOOM_STEP ** math.floor(math.log(1 / pixel, ZOOM_STEP) + 1e-6)
    lens, kept = (
        Camera((0, 0, 0, 0), (0, 0), scale, camera.turns, bearing=camera.bearing),
        state.layout.cache(_TrackerCache),
    )
    kept.units[camera.viewport] = pixel * camera.scale
    key = lens.turns, lens.bearing, tuple(lines)
    alike = (tracker for earlier, other, tracker in kept.trackers if earlier is state and other == key)
    tracker = min(alike, key=lambda one: abs(one.lens.scale - scale), default=None)
    if not (tracker and (hurried or tracker.lens.scale == scale)):
        tracker = _new_tracker(state, lens, lines)
        kept.trackers = [(state, key, tracker), *kept.trackers[:3]]
    return tracker


def fittings_near(state: State, camera: Camera, at: Point, pixel: float) -> list[Fitting]:
    """Those that a tap would reach, the likeliest first. The room's view draws them larger than its `pixel` says."""
    unit = state.layout.cache(_TrackerCache).units.get(camera.viewport)
    drawn = unit / camera.scale if unit else pixel

    def share_off(fitting: Fitting) -> float:
        reach = max(fitting.radius * drawn if fitting.kind == "gauge" else 0, FINGER * pixel)
        return math.dist(fitting.at, at) / reach

    return sorted((one for one in tracker_of(state, camera, drawn).fittings if share_off(one) <= 1), key=share_off)
