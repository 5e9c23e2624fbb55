"""A board from above, edge to edge and with no fighters, for a virtual tabletop."""

import io
import math
import zlib
from dataclasses import replace

import pygame
from PIL import Image

from simulator.geometry.measure import Box, between
from simulator.model.state import State
from simulator.ui.art.backdrop import draw_backdrop
from simulator.ui.art.doors import draw_door
from simulator.ui.art.station.bakery import Bakery
from simulator.ui.art.station.surroundings import surroundings_picture
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK

MOST_BAKED = 6_000_000  # pixels. The art of a larger picture is stretched.
MOST_WITH_ART = 40_000_000  # pixels. With art, a larger picture would make a file too large to import.
BAND = 1000  # rows of pixels


def map_picture(state: State, box: Box, pixels_per_inch: float) -> bytes:
    left, top, right, bottom = box
    width, height = round((right - left) * pixels_per_inch), round((bottom - top) * pixels_per_inch)
    has_art, (x, y) = width * height <= MOST_WITH_ART, between((left, top), (right, bottom))
    picture, file = Image.new("RGB", (width, height), None), io.BytesIO()
    # A copy of the largest takes 400 MB, so those are drawn a band at a time.
    for first in range(0, height, rows := height if has_art else BAND):
        middle = x, y + (first + rows / 2 - height / 2) / pixels_per_inch
        surface = _painted(state, Camera((0, 0, width, rows), middle, pixels_per_inch), has_art)
        surroundings_picture.cache_clear()
        for row in range(0, rows, BAND):
            band = surface.subsurface((0, row, width, min(BAND, rows - row)))
            picture.paste(Image.frombytes("RGB", band.size, pygame.image.tobytes(band, "RGB")), (0, first + row))
    # Looking only for runs takes a quarter of the time, and makes a grainy picture no larger.
    picture.save(file, "png", compress_type=zlib.Z_RLE)
    return file.getvalue()


def _painted(state: State, camera: Camera, has_art: bool) -> pygame.Surface:
    surface = pygame.Surface(camera.viewport[2:])
    pixels = surface.width * surface.height
    canvas = Canvas(surface, camera, DARK, max(camera.scale / 35, 0.5), "full" if has_art else "plain")
    # The tabletop opens and shuts the doors, so the picture shows only their frames.
    state = replace(state, doors=dict.fromkeys(state.doors, "open"), damage={})
    bakery = Bakery() if has_art else None
    if bakery:
        bakery.want(state, camera, camera.scale * min(math.sqrt(MOST_BAKED / pixels), 1), overview=False)
        bakery.work(math.inf)
    draw_backdrop(canvas, state, bakery=bakery)
    for door in state.doors:
        draw_door(canvas, state, door)
    return surface
