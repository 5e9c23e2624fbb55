"""A room's sign, which is its gauge and its name, and the best place for it."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, product, repeat
from typing import NamedTuple

import numpy as np
import pygame

from simulator.geometry.measure import Box, Floats, Point, between, corners_of
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.model.tiles import Group, Tile
from simulator.model.words import short_inches
from simulator.ui.art.gauges import gauge_picture
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit import text
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.keeping import kept
from simulator.ui.kit.pictures import pixels_over_all, pixels_within
from simulator.ui.kit.theme import Theme

SIZES = {"compartment": (38, 1.35), "corridor": (25, 0.9)}  # the largest radius, in pixels at 1080p and in inches
SMALLEST = 9  # pixels
ASTRIDE = 0.25  # of its height: a gauge whose middle is no farther out than this still sits on its room's wall
SHARES = (0, 0.33, 0.67, 1)  # of the way across a room, at which a sign is tried
# A spot's cost is the pixels of terrain that it hides. These count for so many times a gauge's radius squared.
INDOORS, PARTLY_NEXT_DOOR, OUTSIDE, NEXT_DOOR = 0.5, 2, 3, 1000
ON_A_MAP = 8  # in place of INDOORS
NEAR_A_LINE, ON_A_LINE = 3.5, 6  # beside one, it takes the room that the line's own labels need
VITAL = 100  # times worse to hide a pixel of a base than of terrain


class Room(NamedTuple):
    """What one sign speaks for."""

    group: Group
    tile: Tile  # whose name it bears
    gauged: bool = True


class Sign(NamedTuple):
    """A gauge, a room's name, or the two side by side."""

    picture: pygame.Surface
    rect: pygame.Rect
    words: str
    room: Room


@kept
def _sign_picture(air: tuple[int, int] | None, words: str, radius: int, widest: int, theme: Theme) -> pygame.Surface:
    gauge = gauge_picture(*air, radius, theme) if air else pygame.Surface((0, 0))
    if not words:
        return gauge
    letters, pad = text.line(words, max(round(radius * 0.48), 13), theme.text, True, widest), round(radius * 0.25)
    plate = pygame.Rect(gauge.width // 2, 0, gauge.width // 2 + letters.width + 2 * pad, letters.height + pad)
    picture = pygame.Surface((plate.right, max(gauge.height, plate.h)), pygame.SRCALPHA)
    plate.centery = picture.height // 2
    pygame.draw.rect(picture, (*theme.space, 235), plate, border_radius=pad // 2)
    picture.blit(letters, letters.get_rect(midright=(plate.right - pad, plate.centery)))
    picture.blit(gauge, gauge.get_rect(midleft=(0, plate.centery)))
    return picture


def _on_walls(floors: list[pygame.Rect], size: tuple[int, int]) -> Iterator[pygame.Rect]:
    spot = pygame.Rect((0, 0), size)
    for floor in floors:
        inside = floor.inflate(-size[1] * 0.6, 0)
        for y, share in product((floor.top, floor.bottom), SHARES):
            yield spot.move_to(left=inside.left + (inside.w - spot.w) * share, centery=y)


def _on_slanting_walls(camera: Camera, tiles: Iterable[Tile], size: tuple[int, int]) -> Iterator[pygame.Rect]:
    """With its gauge on the wall, and the farthest walls first, since those hide least of the room."""
    spot = pygame.Rect((0, 0), size)
    for tile in tiles:
        corners = camera.at_height(0).all_to_screen(corners_of(*tile.bounds))
        sides = sorted(pairwise([*corners, corners[0]]), key=lambda side: side[0][1] + side[1][1])
        for side, share in product(sides, (0.3, 0.5, 0.7)):
            x, y = between(*side, share)
            yield spot.move_to(left=x - size[1] / 2, centery=y)


def _on_floors(floors: list[pygame.Rect], size: tuple[int, int], central: bool) -> Iterator[pygame.Rect]:
    """Best first, and last of all just outside a room that is too crowded."""
    spot = pygame.Rect((0, 0), size)
    yield from (spot.move_to(center=floor.center) for floor in floors if central)
    insides = (floor.inflate(-size[1] * 0.6, -size[1] * 0.6) for floor in floors)
    for inside, down, across in product(insides, (0, 1, 0.25, 0.75, 0.5), SHARES):
        yield spot.move_to(left=inside.x + (inside.w - spot.w) * across, top=inside.y + (inside.h - spot.h) * down)
    for floor in floors:
        yield from (spot.move_to(midright=floor.midleft), spot.move_to(midleft=floor.midright))
        yield from (spot.move_to(midbottom=floor.midtop), spot.move_to(midtop=floor.midbottom))


def _covered(spot: pygame.Rect, rects: list[pygame.Rect]) -> int:
    return sum(math.prod(spot.clip(rects[index]).size) for index in spot.collidelistall(rects))


def _words_for(state: State, room: Room) -> str:
    seen = min(state.visibility.get(id, math.inf) for id in room.group)
    visibility = f"Visibility {short_inches(seen)}" if seen < math.inf else ""
    return " · ".join(filter(None, (room.tile.name.upper(), visibility)))


def is_short_of_air(state: State, room: Room) -> bool:
    return room.gauged and state.oxygen[room.tile.id] < room.tile.capacity


def point_to_room(canvas: Canvas, state: State, room: Room, sign: pygame.Rect) -> None:
    """A gauge that has had to leave its room has a leader, so that it is not taken for another's."""
    camera = canvas.camera.at_height(0)
    if room.tile.holds(camera.to_board(sign.center)):
        return
    spine = sign.inflate(-sign.h, -sign.h)
    x, y = at = camera.to_board(pygame.Rect(camera.to_screen(room.tile.centre), (0, 0)).clamp(spine).center)

    def nearest_in(box: Box, inset: float) -> Point:
        left, top, right, bottom = box
        return min(max(x, left + inset), right - inset), min(max(y, top + inset), bottom - inset)

    boxes = (state.deck.tiles[id].bounds for id in room.group)
    gap, box = min((math.dist(at, nearest_in(box, 0)), box) for box in boxes)
    if gap * camera.scale > sign.h * ASTRIDE:
        inside = camera.to_screen(nearest_in(box, 1.2))
        canvas.labels.lead(sign.inflate(-sign.h // 4, -sign.h // 4), inside, 0, canvas.theme.air)


def _stands_out(feature: Feature) -> bool:
    """Wide and level things can spare a corner."""
    return feature.role != "floor" and bool(feature.height or feature.role in ("pit", "maw") or feature.spread < 3)


def _standing_out(layout: Layout) -> Floats:
    """Rows of a box and its height."""
    features = [(*box_round(f.shape, f.radius + 0.1), f.top) for f in layout.features if _stands_out(f)]
    return np.reshape(features + [(*box_round(span, 0.6), 1) for span in layout.deck.door_spans.values()], (-1, 5))


def terrain_in_view(layout: Layout, camera: Camera) -> list[pygame.Rect]:
    rows = layout.cache(_standing_out)
    return pixels_over_all(camera, rows[:, :4], tops=rows[:, 4])


class SignPlacer:
    """Puts each sign clear of bases, objectives and breaches, and over as little terrain as it can."""

    def __init__(self, canvas: Canvas, state: State, taken: Iterable[pygame.Rect] = (), lines: bool = False) -> None:
        """With `lines`, it keeps off those that labels do."""
        self.canvas, self.state, self.minds_lines = canvas, state, lines
        camera = canvas.camera.at_height(0)
        discs = [(*f.at, f.radius + canvas.inches(8), f.z) for f in state.on_board]
        discs += [(*at, 1.2, 0) for at in (*state.objectives, *(one.at for one in state.breaches))]
        x, y, reach, z = np.reshape(discs, (-1, 4)).T
        boxes = np.column_stack((x - reach, y - reach, x + reach, y + reach))
        self.vital = [*pixels_over_all(camera, boxes, z, z + 1), *taken]
        self.terrain = terrain_in_view(state.layout, camera)

    def place(self, room: Room, was_at: Point | None = None) -> Sign | None:
        """It stays where it `was_at` on the board, if that is in view and clear."""
        canvas, state, tile = self.canvas, self.state, room.tile
        air = (state.oxygen[tile.id], tile.capacity) if room.gauged else None
        (pixels, inches), words = SIZES[tile.kind], _words_for(state, room)
        radius = max(round(min(pixels * canvas.unit, inches * canvas.camera.scale)), SMALLEST)
        widest = round(max(14 * canvas.camera.scale, 150 * canvas.unit))
        picture = _sign_picture(air, words, radius, widest, canvas.theme)
        best = self._best_spot(room, picture.size, radius, bool(words), was_at)
        if not best or (_covered(best, self.vital) > picture.height**2 / 20 and not is_short_of_air(state, room)):
            return None  # a crowded room that has all of its air can do without
        self.vital.append(best)
        return Sign(picture, best, words, room)

    def _best_spot(
        self, room: Room, size: tuple[int, int], radius: int, named: bool, was_at: Point | None
    ) -> pygame.Rect | None:
        """A gauge with a name sits on a wall, where it hides least."""
        camera, labels, area = self.canvas.camera, self.canvas.labels, self.canvas.labels.area
        tiles = [self.state.deck.tiles[id] for id in dict.fromkeys((room.tile.id, *room.group))]
        floors = [pixels_within(camera, tile.bounds) for tile in tiles]
        shown = [floor.clip(area) for floor in floors if area.contains(floor) or min(floor.clip(area).size) > size[1]]
        is_whole = all(map(area.contains, floors))
        if was_at:
            spot = pygame.Rect((0, 0), size).move_to(center=camera.at_height(0).to_screen(was_at))
            if area.contains(spot) and spot.collidelist(self.vital) < 0:
                return spot
        walls: Iterable[pygame.Rect] = ()
        if on_walls := room.gauged and named:
            slanting = (spot for spot in _on_slanting_walls(camera, tiles, size) if area.contains(spot))
            walls = slanting if camera.tilted else _on_walls(shown, size)
        indoors = ON_A_MAP if labels.floor_is_mapped else INDOORS
        first, *rest = pixels_over_all(camera.at_height(0), [tile.bounds for tile in tiles])
        best, least, near = None, math.inf, first.unionall(rest).inflate(4 * size[0], 4 * size[1])
        vital, terrain = ([rects[at] for at in near.collidelistall(rects)] for rects in (self.vital, self.terrain))
        for spot, is_on_wall in chain(zip(walls, repeat(True)), zip(_on_floors(shown, size, not named), repeat(False))):
            spot.clamp_ip(area)
            is_outside = not is_on_wall and spot.collidelist(shown) < 0
            if is_outside and not is_whole:  # it would be beside nothing that can be seen
                break
            cost: float = VITAL * _covered(spot, vital) + _covered(spot, terrain)
            cost += radius**2 * (OUTSIDE if is_outside else indoors if on_walls and not is_on_wall else 0)
            if cost < least and self.minds_lines and labels.lines_across(spot.inflate(4 * radius, 4 * radius)):
                cost += radius**2 * (ON_A_LINE if labels.lines_across(spot) else NEAR_A_LINE)
            if cost < least and self._is_next_door(spot, room):
                cost += radius**2 * (NEXT_DOOR if is_outside else PARTLY_NEXT_DOOR)
            if cost < least:
                best, least = spot, cost
            if not least:
                break
        return best

    def _is_next_door(self, spot: pygame.Rect, room: Room) -> bool:
        """Whether it lies partly in another room, and so might be taken for that one's."""
        x, camera = spot.x + spot.h / 2, self.canvas.camera.at_height(0)
        points = map(camera.to_board, ((x, spot.top), (x, spot.bottom), (spot.right - spot.h / 2, spot.centery)))
        return any(tile and tile.id not in room.group for tile in map(self.state.deck.tile_at, points))
