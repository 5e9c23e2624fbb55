"""Where each room's gauge and name go."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Point
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.model.tiles import Group, Tile
from simulator.model.words import short_inches
from simulator.ui.art.gauges import gauge_picture
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit import text
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import pixels_over, pixels_within
from simulator.ui.kit.theme import Theme

SIZES = {"compartment": (38, 1.35), "corridor": (25, 0.9)}  # the largest radius, in pixels at 1080p and in inches
SMALLEST = 9  # pixels


class Sign(NamedTuple):
    """A gauge, a room's name, or the two side by side."""

    picture: pygame.Surface
    rect: pygame.Rect
    words: str
    group: Group
    tile: Tile


@lru_cache(maxsize=256)
def _sign_picture(air: tuple[int, int] | None, words: str, radius: int, widest: int, theme: Theme) -> pygame.Surface:
    gauge = gauge_picture(*air, radius, theme) if air else pygame.Surface((0, 0))
    if not words:
        return gauge
    letters, pad = text.line(words, max(round(radius * 0.48), 11), theme.text, True, widest), round(radius * 0.25)
    plate = pygame.Rect(gauge.width // 2, 0, gauge.width // 2 + letters.width + 2 * pad, letters.height + pad)
    picture = pygame.Surface((plate.right, max(gauge.height, plate.h)), pygame.SRCALPHA)
    plate.centery = picture.height // 2
    pygame.draw.rect(picture, (*theme.space, 235), plate, border_radius=pad // 2)
    picture.blit(letters, letters.get_rect(midright=(plate.right - pad, plate.centery)))
    picture.blit(gauge, gauge.get_rect(midleft=(0, plate.centery)))
    return picture


def _signed(state: State) -> Iterator[tuple[Group, Tile]]:
    """The tiles that each sign speaks for, and the one that names it. A room has one until its tiles differ."""
    deck = state.deck
    for section in deck.sections if state.layout.is_station else ():
        if len({state.oxygen[id] for id in section}) == 1:
            yield section, deck.tiles[next((id for id in section if deck.tiles[id].name), section[0])]
        else:
            yield from (((id,), deck.tiles[id]) for id in section)
    yield from (((tile.id,), tile) for tile in state.layout.tiles if tile.name and not state.layout.is_station)


def _spots(rooms: list[pygame.Rect], size: tuple[int, int], on_walls: bool, central: bool) -> Iterator[pygame.Rect]:
    """Best first. A gauge with a name sits on a wall, where it hides least."""
    spot, shares = pygame.Rect((0, 0), size), (0, 0.33, 0.67, 1)
    insides = [room.inflate(-size[1] * 0.6, -size[1] * 0.6) for room in rooms]
    for room, inside in zip(rooms, insides, strict=True) if on_walls else ():
        for y, share in product((room.top, room.bottom), shares):
            yield spot.move_to(left=inside.left + (inside.w - spot.w) * share, centery=y)
    yield from (spot.move_to(center=room.center) for room in rooms if central)
    for inside, down, across in product(insides, (0, 1, 0.25, 0.75, 0.5), shares):
        yield spot.move_to(left=inside.x + (inside.w - spot.w) * across, top=inside.y + (inside.h - spot.h) * down)
    for room in rooms:  # outside a room that is too crowded
        yield from (spot.move_to(midright=room.midleft), spot.move_to(midleft=room.midright))
        yield from (spot.move_to(midbottom=room.midtop), spot.move_to(midtop=room.midbottom))


def _covered(spot: pygame.Rect, rects: list[pygame.Rect]) -> int:
    return sum(math.prod(spot.clip(rects[index]).size) for index in spot.collidelistall(rects))


def _words_for(state: State, group: Group, tile: Tile) -> str:
    seen = min(state.visibility.get(id, math.inf) for id in group)
    return " · ".join(filter(None, (tile.name.upper(), f"Visibility {short_inches(seen)}" if seen < 1000 else "")))


def _stands_out(feature: Feature) -> bool:
    """Wide and level things can spare a corner."""
    return feature.role != "floor" and bool(feature.height or feature.role in ("pit", "maw") or feature.spread < 2)


def _over(camera: Camera, points: Iterable[Point], reach: float) -> pygame.Rect:
    area = pixels_over(camera, box_round(points, reach))
    return area.union(area.move(0, -camera.rise(1)))


@lru_cache(maxsize=2)  # one for each window
def _terrain(layout: Layout, camera: Camera) -> list[pygame.Rect]:
    features = [_over(camera, f.shape, f.radius + 0.1) for f in layout.features if _stands_out(f)]
    return features + [_over(camera, span, 0.6) for span in layout.deck.door_spans.values()]


class Signwriter:
    """Puts each sign clear of bases, objectives and breaches, and over as little terrain as it can."""

    def __init__(self, canvas: Canvas, state: State, taken: Iterable[pygame.Rect]) -> None:
        self.canvas, self.state = canvas, state
        camera = canvas.camera.at_height(0)
        self.vital = [_over(camera, [f.at], f.radius + canvas.inches(8)) for f in state.on_board]
        self.vital += [_over(camera, [at], 1.2) for at in (*state.objectives, *(one.at for one in state.breaches))]
        self.vital += taken
        self.terrain = _terrain(state.layout, camera)

    def place(self, group: Group, tile: Tile) -> Sign | None:
        canvas, state, area = self.canvas, self.state, self.canvas.labels.area
        air = (state.oxygen[tile.id], tile.capacity) if state.layout.is_station else None
        (pixels, inches), words = SIZES[tile.kind], _words_for(state, group, tile)
        radius = max(round(min(pixels * canvas.unit, inches * canvas.camera.scale)), SMALLEST)
        widest = round(max(14 * canvas.camera.scale, 150 * canvas.unit))
        picture = _sign_picture(air, words, radius, widest, canvas.theme)
        rooms = [pixels_within(canvas.camera, state.deck.tiles[id].bounds) for id in dict.fromkeys((tile.id, *group))]
        shown = [room.clip(area) for room in rooms if min(room.clip(area).size) > picture.height]
        best, least, on_walls = None, math.inf, bool(air and words and not canvas.camera.tilted)
        for spot in _spots(shown, picture.size, on_walls, central=not words):
            spot.clamp_ip(area)
            faults = 100 * _covered(spot, self.vital) + _covered(spot, self.terrain)
            if spot.collidelist(shown) < 0:
                if not all(map(area.contains, rooms)):  # it would be beside nothing that can be seen
                    break
                faults += 3 * radius**2
            elif on_walls and any(room.contains(spot) for room in shown):
                faults += radius**2 // 2
            if faults < least and self._strays(spot, radius, group):
                faults += (2 if spot.collidelist(shown) >= 0 else 1000) * radius**2
            if faults < least:
                best, least = spot, faults
            if not least:
                break
        if not best or (_covered(best, self.vital) > picture.height**2 / 20 and air == (tile.capacity,) * 2):
            return None  # a crowded room that has all of its air can do without
        self.vital.append(best)
        return Sign(picture, best, words, group, tile)

    def _strays(self, spot: pygame.Rect, radius: int, group: Group) -> bool:
        """Whether its gauge lies partly in another room, and so might be taken for that one's."""
        ends = (self.canvas.camera.to_board((spot.x + radius, y)) for y in (spot.top, spot.bottom))
        return any(tile and tile.id not in group for tile in map(self.state.deck.tile_at, ends))


class Signs:
    """They keep their places. One that would be covered steps aside if its room is short of air, or else hides."""

    def __init__(self) -> None:
        self._key: tuple[object, ...] = ()
        self._camera = Camera()  # for which they were placed
        self._places: object = None  # of all that they keep clear of
        self._last_places: object = None  # in the last frame
        self.usual: list[Sign] = []
        self.carried = False  # whether they only made do while things moved, and should be placed afresh at rest

    def draw(self, canvas: Canvas, state: State, hurried: bool) -> None:
        labels, places = canvas.labels, ([fighter.at for fighter in state.on_board], state.objectives, state.breaches)
        key = canvas.theme, canvas.unit, tuple(labels.area), state.layout, state.oxygen, state.visibility
        is_dragging = self._last_places != places  # so they wait for a frame in which nobody has moved
        hurried, self._last_places = hurried or (is_dragging and canvas.camera == self._camera), places
        has_moved = canvas.camera != self._camera or places != self._places
        self.carried = hurried and key == self._key and has_moved
        if self.carried and canvas.camera != self._camera:
            for sign in self.usual:
                at = canvas.camera.at_height(0).to_screen(self._camera.to_board(sign.rect.center))
                _show(canvas, sign._replace(rect=sign.rect.move_to(center=at)))
            return
        if key != self._key or (has_moved and not hurried):
            # From far out, only the rooms that have a name or have lost air have one.
            wanted = [
                (group, tile)
                for group, tile in _signed(state)
                if not canvas.far_out or tile.name or state.oxygen[tile.id] < tile.capacity
            ]
            self._key, self._camera, self._places = key, canvas.camera, places
            self.usual = _placed(canvas, state, wanted, [])
        clear = [sign for sign in self.usual if sign.rect.collidelist(labels.taken) < 0]
        short_of_air = (sign for sign in self.usual if state.oxygen[sign.tile.id] < sign.tile.capacity)
        covered = [(sign.group, sign.tile) for sign in short_of_air if sign not in clear]
        for sign in clear + _placed(canvas, state, covered, labels.taken + [sign.rect for sign in clear]):
            _show(canvas, sign)


def _show(canvas: Canvas, sign: Sign) -> None:
    canvas.surface.blit(sign.picture, sign.rect)
    canvas.labels.taken.append(sign.rect)
    if sign.words:
        canvas.labels.placed.append((sign.words, sign.rect))


def _placed(canvas: Canvas, state: State, wanted: list[tuple[Group, Tile]], taken: list[pygame.Rect]) -> list[Sign]:
    if not wanted:
        return []
    writer = Signwriter(canvas, state, taken)
    return [sign for group, tile in wanted if (sign := writer.place(group, tile))]
