"""A board from above, edge to edge and with no fighters, for a virtual tabletop."""

import math
from dataclasses import replace

import pygame

from simulator.geometry.measure import Box, between
from simulator.model.state import State
from simulator.ui.art.backdrop import draw_backdrop
from simulator.ui.art.doors import draw_door
from simulator.ui.art.station.bakery import Bakery
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.png import png_of
from simulator.ui.kit.theme import DARK

MOST_BAKED = 6_000_000  # pixels. The art of a larger picture is stretched.
MOST_WITH_ART = 40_000_000  # pixels. With art, a larger picture would make a file too large to import.


def map_picture(state: State, box: Box, pixels_per_inch: float) -> bytes:
    left, top, right, bottom = box
    surface = pygame.Surface((round((right - left) * pixels_per_inch), round((bottom - top) * pixels_per_inch)))
    camera = Camera((0, 0, *surface.get_size()), between((left, top), (right, bottom)), pixels_per_inch)
    pixels = surface.width * surface.height
    has_art = pixels <= MOST_WITH_ART
    canvas = Canvas(surface, camera, DARK, max(pixels_per_inch / 35, 0.5), "full" if has_art else "plain")
    # The tabletop opens and shuts the doors, so the picture shows only their frames.
    state = replace(state, doors=dict.fromkeys(state.doors, "open"), damage={})
    bakery = Bakery() if has_art else None
    if bakery:
        bakery.want(state, camera, pixels_per_inch * min(math.sqrt(MOST_BAKED / pixels), 1), overview=False)
        bakery.work(math.inf)
    draw_backdrop(canvas, state, bakery=bakery)
    for door in state.doors:
        draw_door(canvas, state, door)
    return png_of(surface)
