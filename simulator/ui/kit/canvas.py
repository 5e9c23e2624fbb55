"""Drawing in inches. Widths and text sizes are in pixels at 1080p, and scale with the display.

In the tilted view a drawing lies on whichever floor is under it, unless it is made `at_height` or `sloping`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
import shapely

from simulator.files.settings import Style
from simulator.geometry.measure import Box, Floats, Point, between, corners_of, headings
from simulator.ui.kit import text
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.labels import Labels
from simulator.ui.kit.pictures import (
    Shown,
    carried,
    draped,
    pixels_over,
    pixels_over_all,
    pool_through,
    seen_through,
    stretch_onto,
)
from simulator.ui.kit.relief import Relief
from simulator.ui.kit.spares import filled
from simulator.ui.kit.theme import DARK, Colour, Theme

PERIOD = 1.8  # the length of a dash with its gap, as a multiple of the dash
MOST_DASHES = 400  # round a ring
_scratch: dict[tuple[int, int], pygame.Surface] = {}


@lru_cache(maxsize=256)
def _unit_arc(start: float, end: float, steps: int) -> Floats:
    return headings(np.linspace(start, end, steps + 1))


def polygons_in(shape: Any, box: Box) -> list[shapely.Polygon]:
    try:
        inside = shapely.clip_by_rect(shape, *box)
    except shapely.errors.GEOSException:  # the quick way fails on a sliver that crosses the box's edge
        inside = shapely.make_valid(shape, method="structure") & shapely.box(*box)
    parts = [inside] if isinstance(inside, shapely.Polygon) else shapely.get_parts(inside)
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def _is_simple(shape: Any) -> bool:
    return isinstance(shape, shapely.Polygon) and not shapely.get_num_interior_rings(shape)


def _rings_of(shape: Any, camera: Camera) -> list[tuple[Floats, bool]]:
    """In pixels, each with whether it is filled or is a hole."""
    if _is_simple(shape):  # as most are, and shapely's calls would take longer than the drawing
        pixels, room = camera.pixels_of(shapely.get_coordinates(shape)), np.multiply(camera.viewport[2:], 2)
        if (np.abs(pixels) < room).all():
            return [(pixels, True)] if len(pixels) else []
    return [
        (camera.pixels_of(shapely.get_coordinates(ring)), not hole)
        for part in polygons_in(shape, camera.box)
        for hole, ring in enumerate(shapely.get_rings(part))
    ]


def _lines_of(shape: Any) -> list[Floats]:
    lines = [shape]
    if not _is_simple(shape):
        parts = shapely.get_parts(shapely.get_parts(shape))
        lines = [*shapely.get_rings(parts), *(part for part in parts if isinstance(part, shapely.LineString))]
    return [points for points in map(shapely.get_coordinates, lines) if len(points)]


def _hairline(surface: pygame.Surface, pixels: Sequence[Point], colour: Colour, unit: float) -> None:
    if unit > 1.3:
        pygame.draw.lines(surface, colour, False, pixels, round(unit + 0.2))
    else:
        pygame.draw.aalines(surface, colour, False, pixels)


def _on_the_floors(shape: Any, colour: Colour, hairline: float, camera: Camera) -> Shown | None:
    """The shape laid on each floor. With a `hairline`, which is the canvas's unit, only its edge is drawn."""
    points, lines = shapely.get_coordinates(shape), _lines_of(shape) if hairline else []

    def picture_for(floor: Camera) -> Shown | None:
        pixels = floor.pixels_of(points)
        low, high = pixels.min(axis=0) - 4, pixels.max(axis=0) + 4
        if not (area := pygame.Rect(low.tolist(), (high - low).tolist()).clip(floor.viewport)):
            return None
        picture = filled(area.size)
        for line in lines:
            _hairline(picture, (floor.pixels_of(line) - area.topleft).tolist(), colour, hairline)
        for ring, is_filled in () if hairline else _rings_of(shape, floor):
            pygame.draw.polygon(picture, colour if is_filled else (0, 0, 0, 0), (ring - area.topleft).tolist())
        return picture, area.topleft

    return draped(camera, picture_for) if len(points) else None


class Canvas:
    def __init__(
        self, surface: pygame.Surface, camera: Camera, theme: Theme, unit: float, style: Style = "plain"
    ) -> None:
        self.surface, self.camera, self.theme, self.unit = surface, camera, theme, unit
        self.style = style
        self.labels = Labels(pygame.Rect(camera.viewport), theme, unit)
        self.box = camera.box  # the part of the board that is being drawn
        self.relief = camera.relief  # it stays, whatever height is being drawn at

    @classmethod
    def blank(cls) -> "Canvas":
        """Of one pixel, to hold the place of one that is not painted yet."""
        return cls(pygame.Surface((1, 1)), Camera(), DARK, 1)

    def reusing(self, old: "Canvas") -> "Canvas":
        """Like this one, off screen. It takes the old one's surface if that is of the right size."""
        size = self.surface.size
        surface = old.surface if old.surface.size == size else pygame.Surface(size, 0, self.surface)
        surface.set_clip(self.camera.viewport)
        return self.afresh(surface)

    def afresh(self, surface: pygame.Surface | None = None) -> "Canvas":
        """Like this one, but with no labels yet."""
        return Canvas(surface or self.surface, self.camera, self.theme, self.unit, self.style)

    def inches(self, pixels: float) -> float:
        return pixels * self.unit / self.camera.scale

    @property
    def far_out(self) -> bool:
        """Whether a label is wider than a compartment, so that one on each would hide the board."""
        return self.inches(110) > 12

    def shows(self, at: Point, radius: float) -> bool:
        left, top, right, bottom = self.box
        return left - radius < at[0] < right + radius and top - radius < at[1] < bottom + radius

    def shows_line(self, ends: tuple[Point, Point], margin: float) -> bool:
        (left, top, right, bottom), ((x0, y0), (x1, y1)) = self.box, ends
        across = min(x0, x1) - margin < right and max(x0, x1) + margin > left
        return across and min(y0, y1) - margin < bottom and max(y0, y1) + margin > top

    def showing(self, circles: Floats, margin: float) -> list[int]:
        """As `shows`, for many rows of x, y and radius: the places of those that do."""
        middles, reaches = circles[:, :2], circles[:, 2:] + margin
        inside = (middles + reaches > self.box[:2]) & (middles - reaches < self.box[2:])
        return list(np.flatnonzero(inside.all(axis=1)).tolist())

    def lay_on(self, relief: Relief) -> None:
        """From now on, what is given no height lies on its floors."""
        self.camera, self.relief = replace(self.camera, relief=relief), relief

    @contextmanager
    def _through(self, camera: Camera) -> Iterator[None]:
        before, self.camera = self.camera, camera
        try:
            yield
        finally:
            self.camera = before

    def at_height(self, z: float) -> AbstractContextManager[None]:
        """Meanwhile all is drawn so many inches above the ground. From above, that changes nothing."""
        return self._through(self.camera.at_height(z)) if self.camera.tilted else nullcontext()

    def sloping(self, start: Point, start_z: float, end: Point, end_z: float) -> AbstractContextManager[None]:
        """Likewise, on the slope that runs straight through two points."""
        (x, y), run = start, max(math.dist(start, end), 1e-6)
        across, down = ((b - a) / run * (end_z - start_z) / run for a, b in zip(start, end, strict=True))
        return self._through(self.camera.on_plane((across, down, start_z - across * x - down * y)))

    def level_with(self, at: Point) -> AbstractContextManager[None]:
        """Likewise, all at the height of one point, even past the edge of its floor."""
        return self._through(self.camera.level_with(at))

    def uppermost(self) -> AbstractContextManager[None]:
        """Likewise, but on no floor that has another over it: for a shape that was worked out for the plan."""
        relief = self.camera.relief
        return self._through(replace(self.camera, relief=relief.uppermost) if relief else self.camera)

    def on_floors_at(self, z: float) -> AbstractContextManager[None]:
        """Likewise, but only on the floors at one height, where they show."""
        relief = self.camera.relief
        return self._through(replace(self.camera, relief=relief.only(z)) if relief and relief.only else self.camera)

    def lifted(self, at: Point, z: float) -> Point:
        """The point on the ground that is behind one at a height. Draw it `at_height(0)`."""
        camera = self.camera
        return camera.at_height(0).to_board(camera.at_height(z).to_screen(at)) if camera.tilted else at

    def only(self, box: Box) -> AbstractContextManager[None]:
        """Meanwhile nothing is drawn outside the pixels over a box."""
        return self.within(pixels_over(self.camera, box))

    @contextmanager
    def within(self, area: pygame.Rect) -> Iterator[None]:
        """Likewise, outside some pixels."""
        before, clip = self.box, self.surface.get_clip()
        area = area.clip(clip)
        xs, ys = zip(*map(self.camera.to_board, corners_of(*area.topleft, *area.bottomright)), strict=True)
        self.box = min(xs), min(ys), max(xs), max(ys)
        self.surface.set_clip(area)
        try:
            yield
        finally:
            self.box = before
            self.surface.set_clip(clip)

    def picture(self, picture: pygame.Surface, box: Box, blend: int = 0, smooth: bool = True) -> None:
        """Lays it over a box on the board."""
        camera = self.camera.level_with(between(box[:2], box[2:]))
        if not (smooth or blend or camera.skewed or camera.turns):
            stretch_onto(self.surface, picture, pixels_over(camera, box))
        elif shown := seen_through(camera, picture, box, self.surface.get_clip(), smooth):
            self.surface.blit(*shown, special_flags=blend)

    def light(self, picture: pygame.Surface, at: Point, radius: float) -> None:
        """Adds a soft, round picture to the floor."""
        camera, clip, (x, y) = self.camera.level_with(at), self.surface.get_clip(), at
        if not camera.skewed:
            self.picture(picture, (x - radius, y - radius, x + radius, y + radius), pygame.BLEND_RGB_ADD)
        elif shown := pool_through(camera, picture, at, radius, clip):
            self.surface.blit(*shown, special_flags=pygame.BLEND_RGB_ADD)

    def show(self, picture_for: Callable[[Camera], Shown | None], blend: int = 0) -> None:
        """For a picture that is slow to make, and is kept by its camera."""
        camera = self.camera.resting(self.relief)
        shown = picture_for(camera)
        if shown := shown if camera is self.camera else shown and carried(shown, camera, self.camera):
            self.surface.blit(*shown, special_flags=blend)

    def tint(self, box: Box, colour: Colour) -> None:
        """Multiplies a box by a colour."""
        camera = self.camera.level_with(between(box[:2], box[2:]))
        area = pixels_over(camera, box).clip(self.surface.get_clip())
        if camera.skewed:
            gel, corners = filled(area.size, (255, 255, 255), briefly=True), camera.all_to_screen(corners_of(*box))
            pygame.draw.polygon(gel, colour, [(x - area.x, y - area.y) for x, y in corners])
            self.surface.blit(gel, area, special_flags=pygame.BLEND_RGB_MULT)
        elif area:
            self.surface.fill(colour, area, pygame.BLEND_RGB_MULT)

    def stroke(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        """A line between two pixels."""
        length, half = math.dist(start, end), max(width * self.unit - 1, 0) / 2
        if length < 1e-9 or half < 0.2:
            pygame.draw.aaline(self.surface, colour, start, end)
            return
        x, y = (end[1] - start[1]) / length * half, (start[0] - end[0]) / length * half
        self.shape(
            [
                (start[0] + x, start[1] + y),
                (end[0] + x, end[1] + y),
                (end[0] - x, end[1] - y),
                (start[0] - x, start[1] - y),
            ],
            colour,
        )

    def shape(self, pixels: Sequence[Point], colour: Colour) -> None:
        pygame.draw.aalines(self.surface, colour, True, pixels)
        pygame.draw.polygon(self.surface, colour, [(x + 0.5, y + 0.5) for x, y in pixels])

    def line(
        self, points: Sequence[Point], colour: Colour, width: float = 3, dash: float = 0, keep_clear: bool = False
    ) -> None:
        """With `keep_clear`, labels stay off it where they can."""
        pixels = [self.camera.to_screen(point) for point in points]
        period, run = dash * self.unit * PERIOD, 0.0
        for start, end in pairwise(pixels):
            length = math.dist(start, end)
            if keep_clear:
                self.labels.avoid_line(start, end)
            if not dash:
                self.stroke(start, end, colour, width)
                continue
            for place in range(math.ceil((min(length, 20_000) + run % period) / period)):
                offset = place * period - run % period
                first, last = max(offset, 0), min(offset + dash * self.unit, length)
                if last > first:
                    self.stroke(between(start, end, first / length), between(start, end, last / length), colour, width)
            run += length

    def arrow(self, points: Sequence[Point], colour: Colour, late: float = 0.0, short: float = 0.0) -> None:
        """It starts `late` inches in and stops `short` of the end, to keep off a base, if there is room."""
        path = shapely.LineString(points)
        head = min(self.inches(13), path.length)
        if path.length < self.inches(3):
            return
        reach = max(path.length - short, min(path.length, head))
        late = min(late, reach - head)
        tail, neck, tip = ((p.x, p.y) for p in shapely.line_interpolate_point(path, [late, reach - head, reach]))
        runs = np.cumsum([0, *(math.dist(a, b) for a, b in pairwise(points))])
        bends = [point for point, run in zip(points, runs, strict=True) if late < run < reach - head]
        self.line([tail, *bends, neck], colour, 3, keep_clear=True)
        x, y = (tip[1] - neck[1]) * 0.5, (neck[0] - tip[0]) * 0.5
        with self.level_with(neck):
            self.polygon([tip, (neck[0] + x, neck[1] + y), (neck[0] - x, neck[1] - y)], colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        camera = self.camera.level_with(points[0])
        self.shape([camera.to_screen(point) for point in points], colour)

    def outline(self, points: Sequence[Point], colour: Colour, width: float = 2, dash: float = 0) -> None:
        with self.level_with(between(points[0], points[len(points) // 2])):
            self.line([*points, points[0]], colour, width, dash)

    def arc(self, at: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
        steps = max(int(abs(end - start) / 360 * min(12 + 4 * math.sqrt(radius * self.camera.scale), 96)), 4)
        return list((_unit_arc(start, end, steps) * radius + at).tolist())

    def _looks_round(self, radius: float) -> bool:
        """A skewed camera squashes a circle, but a tiny one too little to be seen."""
        return not self.camera.skewed or radius * self.camera.scale < 6

    def disc(self, at: Point, radius: float, colour: Colour) -> None:
        if not self.shows(at, radius):
            return
        if self._looks_round(radius):
            pygame.draw.aacircle(self.surface, colour, self._pixel(at), max(round(radius * self.camera.scale), 1))
        else:
            self.shape(self.camera.level_with(at).all_to_screen(self.arc(at, radius)), colour)

    def ring(self, at: Point, radius: float, colour: Colour, width: float = 2, dash: float = 0) -> None:
        if not self.shows(at, radius):
            return
        if dash:
            self._dashed_ring(at, radius, colour, width, dash)
        elif not self._looks_round(radius):
            inner = max(radius - self.inches(width) + 1 / self.camera.scale, 0)
            self.shape(
                self.camera.level_with(at).all_to_screen(self.arc(at, radius) + self.arc(at, inner)[::-1]), colour
            )
        else:
            size = max(round(radius * self.camera.scale), 2)
            pygame.draw.aacircle(self.surface, colour, self._pixel(at), size, max(round(width * self.unit), 1))

    def _dashed_ring(self, at: Point, radius: float, colour: Colour, width: float, dash: float) -> None:
        count = min(max(round(math.tau * radius / self.inches(dash * PERIOD)), 4), MOST_DASHES)
        starts, ends = (_unit_arc(turn, turn + 360, count)[:-1] * radius + at for turn in (0, 360 / count / PERIOD))
        for start, end in zip(*map(self.camera.level_with(at).all_to_screen, (starts, ends)), strict=True):
            self.stroke(start, end, colour, width)

    def _pixel(self, at: Point) -> tuple[int, int]:
        x, y = self.camera.to_screen(at)
        return round(x), round(y)

    def wash(self, shape: Any, colour: Colour, strength: float) -> None:
        """Tint a shapely shape. Adding a colour costs a tenth of what blending one does."""
        dark = self.theme.dark
        tint = [round((part if dark else 255 - part) * strength) for part in colour]
        self._blend(shape, tint, pygame.BLEND_RGB_ADD if dark else pygame.BLEND_RGB_SUB)

    def shade(self, shape: Any, strength: float) -> None:
        self._blend(shape, [round(strength * (50 if self.theme.dark else 200))] * 3, pygame.BLEND_RGB_SUB)

    def _blend(self, shape: Any, tint: list[int], how: int) -> None:
        if relief := self.camera.relief:
            self.show(partial(relief.keeping(_on_the_floors), shape, tuple(tint), 0), how)
            return
        if not (rings := _rings_of(shape, self.camera)):
            return
        size = self.surface.get_size()
        if size not in _scratch:
            if len(_scratch) > 2:
                _scratch.clear()
            _scratch[size] = pygame.Surface(size, 0, self.surface)
        scratch = _scratch[size]
        drawn = [pygame.draw.polygon(scratch, tint if inked else (0, 0, 0), ring.tolist()) for ring, inked in rings]
        area = drawn[0].unionall(drawn[1:])
        self.surface.blit(scratch, area, area, how)
        scratch.fill((0, 0, 0), area)

    def edge(self, shape: Any, colour: Colour) -> None:
        """A hairline round a shapely shape, or along its lines."""
        if relief := self.camera.relief:
            shapes = shapely.GeometryCollection(list(np.ravel(shape)))
            self.show(partial(relief.keeping(_on_the_floors), shapes, colour, self.unit))
        else:
            for line in _lines_of(shape):
                _hairline(self.surface, self.camera.all_to_screen(line), colour, self.unit)

    def glyph(self, at: Point, letters: str, height: float, colour: Colour) -> None:
        """Letters that are `height` inches tall, as on a base."""
        size = min(round(height * self.camera.scale), 200)
        if size >= 7:
            picture = text.line(letters, size, colour, True)
            self.surface.blit(picture, picture.get_rect(center=self._pixel(at)))

    def caption(self, at: Point, words: str, colour: Colour) -> None:
        """Small words right on a thing, whatever else is there."""
        picture = text.line(words, round(13 * self.unit), colour, True)
        rect = picture.get_rect(center=self._pixel(at))
        self.surface.fill(self.theme.space, rect.inflate(4 * self.unit, -2 * self.unit))
        self.surface.blit(picture, rect)

    def keep_clear(self, at: Point, radius: float) -> None:
        x, y = self.camera.to_screen(at)
        size = radius * self.camera.scale + 2 * self.unit
        self.labels.taken.append(base := pygame.Rect(x - size, y - size, 2 * size, 2 * size))
        self.labels.bases.append(base)

    def shun(self, boxes: Floats | Sequence[Box]) -> None:
        """Labels stay off them where they can."""
        self.labels.shunned += self.labels.area.collideobjectsall(pixels_over_all(self.camera, boxes))

    def tag(self, at: Point, words: str, colour: Colour, clear: float = 0.0) -> None:
        """On an outlined plate, as for a measure, at least `clear` inches from the point."""
        self.labels.add(self.camera.to_screen(at), words, colour, clear * self.camera.scale, "tag")

    def figure(self, at: Point, words: str, colour: Colour, clear: float) -> None:
        """On a filled plate, as for a chance."""
        self.labels.add(self.camera.to_screen(at), words, colour, clear * self.camera.scale, "figure")

    def name(self, at: Point, words: str, colour: Colour, clear: float) -> None:
        self.labels.add(self.camera.to_screen(at), words, colour, clear * self.camera.scale, "name")
