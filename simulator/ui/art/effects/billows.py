"""Fire, smoke and gas, which roll outwards to fill a shape and go no farther."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Point
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.pixels import surface_of
from simulator.ui.art.station import noise
from simulator.ui.art.station.noise import Field, chance, ramp
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour

SIZE, FRAMES = 128, 30  # pixels across a picture, and pictures in its life
PADDING = 12
SOOT = (14, 11, 10)


class Billow(NamedTuple):
    colours: tuple[Colour, ...]  # from spent to fiercest
    opacity: float = 1.0
    burns: bool = True  # and so flashes, and throws sparks
    scorches: bool = False
    wisps: int = 0  # the arms in which it curls, if it is thin


FIRE = Billow(
    ((34, 30, 30), (84, 38, 24), (206, 62, 16), (255, 140, 30), (255, 214, 96), (255, 252, 226)), scorches=True
)
PLASMA = Billow(((20, 24, 48), (30, 52, 140), (56, 120, 240), (130, 200, 255), (240, 250, 255)), scorches=True)
DAZZLE = Billow(((90, 90, 96), (190, 190, 180), (255, 255, 240)), 0.85)
SMOKE = Billow(((84, 88, 98), (128, 132, 142), (168, 172, 180), (204, 206, 212)), 0.95, burns=False)
GAS = Billow(((104, 128, 56), (150, 184, 64), (190, 220, 92), (226, 240, 160)), 0.8, burns=False, wisps=3)
WEB = Billow(((110, 116, 120), (220, 226, 222), (120, 126, 130), (236, 240, 236)), 0.75, burns=False)
GRAVITY = Billow(((20, 12, 44), (70, 48, 140), (140, 116, 220), (30, 16, 60)), 0.85, burns=False)


@lru_cache(maxsize=8)
def _field_over(shape: BaseGeometry, source: Point) -> tuple[Field, Field, Field, Field]:
    """For each pixel: inches across and down from the source, that as a share of the farthest, and how deep inside."""
    left, top, right, bottom = shape.bounds
    x, y = np.meshgrid(np.linspace(left, right, SIZE), np.linspace(top, bottom, SIZE))
    inside = shapely.contains_xy(shape, x, y).astype(np.float32)
    depth = np.pad(inside, PADDING)
    for shift, axis in product((1, 2, 3, 5), (0, 1)):
        depth = (np.roll(depth, shift, axis) + np.roll(depth, -shift, axis) + depth) / 3
    # The edge is softened inwards only, so that nothing crosses a wall.
    inside *= np.clip(2 * depth[PADDING:-PADDING, PADDING:-PADDING] - 1, 0.001, 1)
    x, y = (x - source[0]).astype(np.float32), (y - source[1]).astype(np.float32)
    out = np.hypot(x, y)
    return x, y, out / max(float((out * (inside > 0)).max()), 0.01), inside


@lru_cache(maxsize=2 * FRAMES)
def _picture(billow: Billow, shape: BaseGeometry, source: Point, frame: int) -> pygame.Surface:
    (x, y, out, inside), age = _field_over(shape, source), (frame + 0.5) / FRAMES
    grain = 11 / (0.6 + age)  # the puffs swell, which carries them outwards
    puffs = noise.at_points(x * grain + noise.SIDE * chance(*source), y * grain + 40)
    puffs = (puffs - puffs.mean()) / (puffs.std() + 1e-6)
    front = 1.25 * (1 - (1 - min(age * 2.6, 1)) ** 2)
    heat = (
        0.85
        + 0.35 * inside
        - 0.4 * out / front
        - 0.95 * age**1.4
        + 0.13 * puffs
        + 0.1 * (puffs - np.roll(puffs, (2, 2), (0, 1)))
    )
    steps = np.linspace(0, 1, len(billow.colours))
    palette = np.column_stack(
        [np.interp(np.linspace(0, 1, 64), steps, part) for part in zip(*billow.colours, strict=True)]
    )
    thickness = ramp(out - 0.07 * puffs, front, front - 0.2) * np.clip((1 - age) * 3.4 + 0.25 * puffs * age - 0.3, 0, 1)
    if billow.wisps:
        curl = billow.wisps * (np.arctan2(y, x) + 2.6 * out - 3 * age) + 0.55 * puffs
        thickness *= (0.62 + 0.38 * np.sin(curl) * ramp(out, 0, 0.35)) * ramp(out, 1.25, 0.6)
    ragged = ramp(inside + 0.2 * puffs, 0.15, 0.55) * np.minimum(inside * 8, 1)
    return surface_of(palette[np.clip(heat * 63, 0, 63).astype(int)], ragged * thickness * billow.opacity)


@lru_cache(maxsize=8)
def _soot(shape: BaseGeometry, source: Point) -> pygame.Surface:
    """In streaks from the source."""
    x, y, out, inside = _field_over(shape, source)
    away = np.arctan2(y, x)
    streaks = noise.at_points(np.cos(away) * 60 + noise.SIDE * chance(*source), np.sin(away) * 60 + out * 5)
    streaks = (streaks - streaks.mean()) / (streaks.std() + 1e-6)
    return surface_of(np.full((SIZE, SIZE, 3), SOOT, np.float32), 0.72 * inside * ramp(out - 0.12 * streaks, 0.95, 0.3))


def draw_scorch(canvas: Canvas, shape: BaseGeometry, source: Point3) -> None:
    """What fire leaves on the floor."""
    if shape.area and canvas.style == "full":
        canvas.picture(_soot(shape, source[:2]), shape.bounds)


def draw_billow(canvas: Canvas, share: float, billow: Billow, shape: BaseGeometry, source: Point3) -> None:
    if shape.area:
        with canvas.at_height(source[2]):
            canvas.picture(_picture(billow, shape, source[:2], min(int(share * FRAMES), FRAMES - 1)), shape.bounds)
