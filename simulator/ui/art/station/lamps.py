"""Lamps, what shades them, and the light that is left on the floor."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import ClassVar

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

from simulator.geometry.measure import Box, Point, between
from simulator.model.deck import Deck
from simulator.model.tiles import Segment
from simulator.ui.art.station.brush import FITTING, SOOT, Brush, shaded
from simulator.ui.art.station.elements import SILLS, Element, box_round
from simulator.ui.art.station.floors import Bay
from simulator.ui.art.station.materials import Finish, Light, Look
from simulator.ui.art.station.noise import Field, chance
from simulator.ui.art.station.walls import THIN, beside, facing_out, wall_lines

SUN = (0.2, 0.26)  # how far a shadow falls for each inch of height
LONGEST_SHADOW, SOFTNESS = 2.5, 0.9  # in inches
LAMP_HEIGHT = 4.0


@dataclass(frozen=True)
class Lamp:
    layer: ClassVar[int] = SILLS
    at: Point
    light: Light
    reach: float
    power: float
    tube: Segment | None = None  # one that is overhead has none to be seen
    walls: tuple[Segment, ...] = ()  # those within its reach

    @cached_property
    def box(self) -> Box:
        return box_round([self.at], self.reach)

    def paint(self, brush: Brush) -> None:
        if self.tube:
            red, green, blue = (round(110 + 145 * part) for part in self.light)
            brush = brush.along(*self.tube)
            brush.box(-0.08, -0.12, 1.06, 0.24, shaded(SOOT, 2), FITTING)
            brush.box(0, -0.07, 0.9, 0.15, (red, green, blue), FITTING)


@dataclass(frozen=True)
class Shadow:
    """Of something that stands between two heights above this floor."""

    layer: ClassVar[int] = SILLS
    outline: tuple[Point, ...]
    bottom: float
    top: float
    stops_lamps: bool = True
    beneath: bool = False  # it is this floor's own, and falls only on what is below

    @cached_property
    def box(self) -> Box:
        return box_round(self.outline, LONGEST_SHADOW + SOFTNESS)

    def paint(self, brush: Brush) -> None:
        """It shows only in the light."""


def with_near_walls(lamps: Sequence[Lamp], deck: Deck) -> list[Lamp]:
    """Doors count as shut, so that opening one repaints nothing."""
    walls = list({*wall_lines(deck), *deck.door_spans.values()})
    tree = shapely.STRtree(shapely.linestrings(np.reshape(walls, (-1, 2, 2))))
    near = (tree.query(shapely.box(*lamp.box)).tolist() for lamp in lamps)
    return [
        Lamp(lamp.at, lamp.light, lamp.reach, lamp.power, lamp.tube, tuple(sorted(walls[index] for index in indices)))
        for lamp, indices in zip(lamps, near, strict=True)
    ]


def wall_lamps(deck: Deck, finishes: Mapping[str, Finish], look: Look, seed: int) -> Iterator[Lamp]:
    for wall in deck.tile_walls:
        length, luck = math.dist(*wall.ends), chance(seed, *wall.ends[0], *wall.ends[1], 1)
        roomy = deck.tiles[wall.tile].kind == "compartment"
        if wall.kind == "edge" or length < 4 or luck > (0.85 if roomy else 0.6):
            continue
        ends, share, inset = facing_out(deck, wall), 0.3 + 0.4 * chance(luck), (deck.thickness or THIN) + 0.1
        tube = beside(ends, share - 0.45 / length, -inset), beside(ends, share + 0.45 / length, -inset)
        light = look.lamp or finishes[wall.tile].lamp
        yield Lamp(beside(ends, share, -inset - 0.15), light, 8.5 if roomy else 6, 1.35 if roomy else 0.9, tube)


def overhead_lamp(bay: Bay, look: Look, power: float) -> Lamp:
    left, top, right, bottom = bay.box
    x, y = (0.2 + 0.6 * chance(bay.luck, axis) for axis in (1, 2))
    at = left + (right - left) * x, top + (bottom - top) * y
    return Lamp(at, look.lamp or bay.finish.lamp, 9, power * (0.25 + 1.6 * bay.luck**2))


@lru_cache(maxsize=32)
def _pool(radius: int) -> Field:
    steps = np.linspace(-1, 1, 2 * radius + 1, dtype=np.float32) ** 2
    squared = steps[:, None] + steps
    hot_spot = 1.1 * np.exp(-50 * squared)
    return np.asarray(np.clip(1 - squared, 0, 1) ** 2 / (1 + 6 * squared) + hot_spot)


class LightMap:
    """The light on a floor, and the share of it in shadow. Light is soft, so a coarse grid serves."""

    def __init__(self, box: Box, resolution: float) -> None:
        self.grid = min(resolution / 2, 10)
        self.box = box
        left, top, right, bottom = (math.floor(edge * self.grid) for edge in box)
        margin = math.ceil(SOFTNESS * self.grid) + 4
        self.corner = left - margin, top - margin
        self.size = right - left + 2 * margin, bottom - top + 2 * margin
        self.lamplight = np.zeros((self.size[1], self.size[0], 3), np.float32)

    def _cells(self, points: Sequence[Point], corner: tuple[int, int]) -> list[tuple[int, int]]:
        return [(math.floor(x * self.grid) - corner[0], math.floor(y * self.grid) - corner[1]) for x, y in points]

    def _sweep(self, pen: ImageDraw.ImageDraw, corner: tuple[int, int], near: list[Point], far: list[Point]) -> None:
        """Fills all that an outline passes over on its way to another."""
        first, last = self._cells(near, corner), self._cells(far, corner)
        pen.polygon(last, 255)
        for (a, b), (c, d) in pairwise(zip([*first, first[0]], [*last, last[0]], strict=True)):
            pen.polygon([a, b, d, c], 255)

    def add(self, lamp: Lamp, shadows: Sequence[Shadow]) -> None:
        radius, ((x, y),) = max(round(lamp.reach * self.grid), 1), self._cells([lamp.at], self.corner)
        left, top = max(x - radius, 0), max(y - radius, 0)
        right, bottom = min(x + radius + 1, self.size[0]), min(y + radius + 1, self.size[1])
        if left >= right or top >= bottom:
            return
        hidden, corner = Image.new("L", (right - left, bottom - top)), (self.corner[0] + left, self.corner[1] + top)
        pen = ImageDraw.Draw(hidden)
        for start, end in lamp.walls:
            beyond = [_away(lamp.at, between(start, end, share), 4 * lamp.reach) for share in (1, 0.75, 0.5, 0.25, 0)]
            pen.polygon(self._cells([start, end, *beyond], corner), 255)
        for shadow in shadows:
            if shadow.stops_lamps and 1.5 < (gap := math.dist(lamp.at, shadow.outline[0])) < lamp.reach:
                length = min(gap * shadow.top / LAMP_HEIGHT, LONGEST_SHADOW)
                self._sweep(pen, corner, list(shadow.outline), [_away(lamp.at, p, length) for p in shadow.outline])
        pool = _pool(radius)[top - y + radius : bottom - y + radius, left - x + radius : right - x + radius]
        lit = pool * (255 - np.asarray(hidden))
        colour = np.array(lamp.light, np.float32) * (lamp.power / 255)
        self.lamplight[top:bottom, left:right] += lit[..., None] * colour

    def shade(self, shadows: Sequence[Shadow]) -> Field:
        """From 0 to 1: cast shadows, and the gloom where a thing meets the floor."""
        cast, contact = Image.new("L", self.size), Image.new("L", self.size)
        cast_pen, contact_pen = ImageDraw.Draw(cast), ImageDraw.Draw(contact)
        for shadow in shadows:
            falls = (min(height, LONGEST_SHADOW / SUN[1]) for height in (shadow.bottom, shadow.top))
            near, far = ([(x + SUN[0] * fall, y + SUN[1] * fall) for x, y in shadow.outline] for fall in falls)
            self._sweep(cast_pen, self.corner, near, far)
            contact_pen.polygon(self._cells(shadow.outline, self.corner), 255)
        sharp = np.asarray(cast.filter(ImageFilter.BoxBlur(self.grid * 0.08)), np.float32)
        soft = np.asarray(contact.filter(ImageFilter.GaussianBlur(self.grid * SOFTNESS / 3)), np.float32)
        return np.asarray(1 - (1 - sharp * (0.45 / 255)) * (1 - soft * (0.7 / 255)))

    def enlarged(self, values: Field, size: tuple[int, int]) -> Field:
        """Values from 0 to 2 on the grid, over the box at this size."""
        window = [edge * self.grid - self.corner[index % 2] for index, edge in enumerate(self.box)]
        small = Image.fromarray(np.clip(values * 127.5, 0, 255).astype(np.uint8)).filter(ImageFilter.BoxBlur(0.5))
        large = small.resize(size, Image.Resampling.BILINEAR, (window[0], window[1], window[2], window[3]))
        return np.asarray(large, np.float32) * np.float32(1 / 127.5)


def _away(source: Point, point: Point, further: float) -> Point:
    return between(source, point, 1 + further / max(math.dist(source, point), 0.01))


def lamps_and_shadows(elements: Sequence[Element]) -> tuple[list[Lamp], list[Shadow]]:
    return [one for one in elements if isinstance(one, Lamp)], [one for one in elements if isinstance(one, Shadow)]
