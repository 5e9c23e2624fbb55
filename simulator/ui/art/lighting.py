"""Light that carries the state: darkness, the alarm, frost in vacuum, and fire."""

import math
from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pygame
import shapely

from simulator.geometry.measure import Box, Point, along
from simulator.hazards.chambers import ABLAZE
from simulator.model.state import State
from simulator.model.tiles import Group, Tile
from simulator.ui.art.models.cutaway import CUT
from simulator.ui.art.pixels import surface_of
from simulator.ui.art.station import noise
from simulator.ui.art.station.elements import box_round
from simulator.ui.art.station.noise import chance, ramp
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import pixels_over
from simulator.ui.kit.theme import Colour, mix

# What the floor is multiplied by.
UNTINTED, DARKNESS, ALARM, COLD = (255, 255, 255), (96, 108, 150), (255, 96, 96), (138, 172, 205)
FLAME, BEACON = (255, 120, 36), (170, 30, 32)
ICE, CHILL = np.array((84, 104, 116), np.float32), np.array((6, 14, 22), np.float32)  # what frost adds to the floor
BEACON_TURNS, BEACON_FRAMES = 0.6, 24  # turns a second; and pictures in a half turn


@lru_cache(maxsize=96)
def _glow(colour: Colour, beam: int | None = None) -> pygame.Surface:
    """A pool of light; or a beacon's two beams, at one of their frames."""
    x = np.linspace(-1, 1, 72, dtype=np.float32)
    out = np.hypot(x, x[:, None])
    light = np.clip(1 - out, 0, 1) ** 2
    if beam is None:
        return surface_of(light[..., None] * np.array(colour, np.float32))
    swept = np.cos(np.arctan2(x[:, None], x) - math.pi * beam / BEACON_FRAMES) ** 6
    bulb = np.exp(-((out * 22) ** 2)) * max(colour)
    return surface_of((light * (0.35 + 0.65 * swept))[..., None] * np.array(colour, np.float32) + bulb[..., None])


def draw_glow(canvas: Canvas, at: Point, radius: float, colour: Colour, strength: float) -> None:
    """Adds light, which is brightest in the middle."""
    canvas.light(_glow(mix((0, 0, 0), colour, round(strength * 25) / 25)), at, radius)


def locked_down(state: State) -> list[Group]:
    """The sections whose alarm is sounding: they are breached, still have air, and have not had every door unlocked."""
    deck, sounding = state.deck, []
    for section in dict.fromkeys(deck.section_of(breach.tile) for breach in state.breaches):
        doors = [state.doors[door] for door in deck.doors_of(section)]
        if any(state.oxygen[tile] for tile in section) and (not doors or "locked" in doors):
            sounding.append(section)
    return sounding


def draw_alarm(canvas: Canvas, state: State, section: Group, progress: float = 1, clock: float = 0) -> None:
    """Red light where there is air, which comes up as `progress` goes from 0 to 1. Beacons turn with the `clock`."""
    tiles = [state.deck.tiles[id] for id in section if state.oxygen[id]]
    if canvas.style != "full":
        room = shapely.union_all([state.deck.tiles[id].polygon for id in section])
        border = room.buffer(-state.layout.wall_thickness - canvas.inches(9), join_style="mitre")
        for ring in shapely.get_rings(shapely.get_parts(border)):
            canvas.line(list(ring.coords), mix(canvas.theme.space, canvas.theme.danger, progress), 3, dash=14)
        return
    beacons = [beacon for tile in tiles for beacon in _beacons(state, tile, canvas.camera.tilted)]
    for tile in tiles:
        with canvas.at_height(CUT):  # so that it lights the far walls too
            canvas.tint(tile.bounds, mix(UNTINTED, ALARM, progress))
    for tile in tiles:
        with canvas.at_height(CUT), canvas.within(_share_of(canvas.camera, tile)):
            for at, reach in beacons:
                if tile.holds(at) if canvas.camera.tilted else canvas.shows(at, reach):
                    frame = int((clock * BEACON_TURNS * 2 + chance(*at)) * BEACON_FRAMES) % BEACON_FRAMES
                    beams = _glow(mix((0, 0, 0), BEACON, round(progress * 3) / 3), frame)
                    canvas.light(beams, at, reach)


def _share_of(camera: Camera, tile: Tile) -> pygame.Rect:
    """Under a keystone, out to the middle of each side: the pixels over two tiles overlap, and would be lit twice."""
    if not camera.keystone:
        return pixels_over(camera, tile.bounds)
    middles = [camera.to_screen(along(tile.centre, bearing, tile.size / 2)) for bearing in range(0, 360, 90)]
    left, top, right, bottom = map(round, box_round(middles, 0))
    return pygame.Rect(left, top, right - left, bottom - top)


def _beacons(state: State, tile: Tile, tilted: bool) -> list[tuple[Point, float]]:
    """In two opposite corners, each with its reach. Tilted, nothing cuts a beam off at the wall, so it stops short."""
    left, top, right, bottom = tile.bounds
    inset, reach = (tile.size / 3,) * 2 if tilted else (state.layout.wall_thickness + 0.45, 6.0)
    return [((left + inset, top + inset), reach), ((right - inset, bottom - inset), reach)]


@lru_cache(maxsize=48)
def _rime(box: Box, grown: float) -> pygame.Surface:
    """It grows in patches, and along the seams."""
    left, top, right, bottom = box
    xs, ys = (np.arange(start, end, 1 / 22, dtype=np.float32) + 1 / 44 for start, end in ((left, right), (top, bottom)))
    across, down = (np.abs((values + 1.5) % 3 - 1.5) for values in (xs - left, ys - top))
    near_a_seam = np.exp(-np.minimum(across, down[:, None]) * 5)
    patches, crystals = noise.on_grid(xs * 14, ys * 14), noise.on_grid(xs * 30, ys * 30, noise.GRITTY)
    thickness = ramp(patches * 0.4 + crystals * 0.4 + near_a_seam, 2.2 - 2 * grown, 4 - 2 * grown)
    return surface_of((thickness[..., None] * ICE + CHILL) * grown)


def draw_frost(canvas: Canvas, tile: Tile, progress: float = 1) -> None:
    """Cold light, and rime that spreads as `progress` goes from 0 to 1."""
    if canvas.style == "full" and canvas.shows(tile.centre, tile.size):
        canvas.tint(tile.bounds, mix(UNTINTED, COLD, progress))
        canvas.picture(_rime(_pattern_of(tile), round(progress * 8) / 8), tile.bounds, pygame.BLEND_RGB_ADD)


def _pattern_of(tile: Tile) -> Box:
    """A few patterns serve every tile."""
    left, top = (start % 24 for start in tile.at)
    return left, top, left + tile.size, top + tile.size


def draw_room_light(canvas: Canvas, state: State, but: Collection[str] = ()) -> None:
    """Darkness, frost, alarms and fires, as they rest. The tiles in `but` are changing, and are lit frame by frame."""
    for tile in state.layout.tiles if canvas.style == "full" else ():
        if state.visibility.get(tile.id, math.inf) < math.inf:
            canvas.tint(tile.bounds, DARKNESS)
        if state.layout.is_station and not state.oxygen[tile.id] and tile.id not in but:
            draw_frost(canvas, tile)
    for section in locked_down(state):
        if not all(id in but for id in section if state.oxygen[id]):
            draw_alarm(canvas, state, section)
    for feature in (state.feature(id) for id, mark in state.marks.items() if mark == ABLAZE and canvas.style == "full"):
        with canvas.at_height(feature.bottom):
            draw_glow(canvas, feature.at, feature.spread + 3, FLAME, 0.42)
