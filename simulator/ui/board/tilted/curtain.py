"""The curtain that hangs from a line of fire to the floor, and the parts of that line that are out of view."""

import math
from functools import partial
from itertools import groupby

import numpy as np
import pygame

from simulator.geometry.measure import Point, between
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import Shown
from simulator.ui.kit.relief import Relief
from simulator.ui.kit.spares import filled
from simulator.ui.kit.theme import Colour

SHEER, PLEAT, HEM = 40, 130, 210  # opacities: of the curtain, of its line at each inch, and of its foot
SINKS = 0.08  # inches into a floor, so that the floor does not hide its hem
STRIP = 128  # pixels
LOOKS = 48  # along a line, for what hides it


def stretches_of(canvas: Canvas, start: Point, end: Point) -> list[tuple[list[Point], bool]]:
    """Of a line at the canvas's height, each with whether terrain is in front of it."""
    if not (relief := canvas.relief):
        return [([start, end], False)]
    return relief.keeping(_stretches)(start, end, relief, canvas.camera.resting(relief))


def _stretches(start: Point, end: Point, relief: Relief, camera: Camera) -> list[tuple[list[Point], bool]]:
    def is_hidden(look: int) -> bool:
        at = between(start, end, (look + 0.5) / LOOKS)
        return relief.height_on(camera.to_screen(at)) > camera.height_of(at) + SINKS

    runs = [(list(looks), hidden) for hidden, looks in groupby(range(LOOKS), is_hidden)]
    return [([between(start, end, look / LOOKS) for look in (run[0], run[-1] + 1)], hidden) for run, hidden in runs]


def draw_curtain(canvas: Canvas, start: Point3, end: Point3) -> None:
    """From above there is nothing to see."""
    if canvas.relief:
        with canvas.at_height(0):
            canvas.show(partial(canvas.relief.keeping(_curtain), start, end, canvas.relief, canvas.theme.accent))


def _curtain(start: Point3, end: Point3, relief: Relief, colour: Colour, camera: Camera) -> Shown | None:
    feet = camera.all_to_screen([start[:2], end[:2]])
    tops = [(x, y - camera.rise(point[2])) for (x, y), point in zip(feet, (start, end), strict=True)]
    left, top, right, bottom = box_round([*feet, *tops], 2)
    area = pygame.Rect(left, top, right - left, bottom - top).clip(camera.viewport)
    if not area or abs(feet[1][0] - feet[0][0]) < 2:
        return None
    (near, far), (first, last) = ([(x - area.x, y - area.y) for x, y in ends] for ends in (feet, tops))
    picture, length = filled(area.size), math.dist(start[:2], end[:2])
    pygame.draw.polygon(picture, (*colour, SHEER), [first, last, far, near])
    for inch in range(0, math.ceil(length), math.ceil(12 / camera.scale)):
        pygame.draw.line(
            picture, (*colour, PLEAT), between(first, last, inch / length), between(near, far, inch / length)
        )
    pygame.draw.line(picture, (*colour, HEM), near, far, 2)
    # It is tested against the scenery in strips, since most of its box is empty.
    opacity, rise = pygame.surfarray.pixels_alpha(picture), camera.rise(1)
    hems = near[1] + (np.arange(area.w, dtype=np.float32) - near[0]) * ((far[1] - near[1]) / (far[0] - near[0]))
    tall = rise * max(start[2], end[2]) + 3
    for column in range(0, area.w, STRIP):
        hem = hems[column : column + STRIP]
        strip = pygame.Rect(column, float(hem.min()) - tall, len(hem), float(np.ptp(hem)) + tall + 4).clip(
            picture.get_rect()
        )
        if strip:
            own = np.maximum(hem - np.arange(strip.top, strip.bottom, dtype=np.float32)[:, None], 0) / rise
            hidden = relief.heights_in(strip.move(area.topleft)) > own + SINKS
            opacity[strip.left : strip.right, strip.top : strip.bottom][hidden.T] = 0
    return picture, area.topleft
