"""Painting in inches, in colour and in relief at once: a pixel's alpha holds its height, and 0 is nothing there."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pygame

from simulator.geometry.measure import Point, between, corners_of
from simulator.ui.kit import text
from simulator.ui.kit.theme import Colour

INCH = 50  # of relief, in steps of height
PIT, FLOOR, FITTING, WALL = 46, 60, 120, 200
SOOT, WARNING = (26, 27, 30), (150, 122, 52)


def shaded(colour: Colour, factor: float) -> Colour:
    red, green, blue = colour
    return min(int(red * factor), 255), min(int(green * factor), 255), min(int(blue * factor), 255)


@dataclass(frozen=True)
class Brush:
    surface: pygame.Surface
    corner: tuple[int, int]  # the surface's top left, in pixels from the board's origin
    scale: float  # pixels to the inch
    origin: Point = (0.0, 0.0)
    x_axis: Point = (1.0, 0.0)
    y_axis: Point = (0.0, 1.0)

    def along(self, start: Point, end: Point, side: int = 1) -> "Brush":
        """One whose x runs along a line on the board. Its y is to the line's right, or with a `side` of -1 its left."""
        length = math.dist(start, end) or 1
        x, y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        return replace(self, origin=start, x_axis=(x, y), y_axis=(-y * side, x * side))

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        """It is rounded before the corner is taken off, so that neighbouring surfaces agree."""
        (left, top), (a, b), (c, d) = self.origin, self.x_axis, self.y_axis
        return (
            round((left + x * a + y * c) * self.scale) - self.corner[0],
            round((top + x * b + y * d) * self.scale) - self.corner[1],
        )

    def shows(self, x: float, y: float, reach: float) -> bool:
        (across, down), (width, height), slack = self.pixel(x, y), self.surface.size, reach * self.scale + 2
        return -slack < across < width + slack and -slack < down < height + slack

    def resolves(self, inches: float) -> bool:
        """Whether a detail of this size is worth painting."""
        return inches * self.scale >= 2

    def polygon(self, points: Sequence[Point], colour: Colour, height: float) -> None:
        pygame.draw.polygon(self.surface, (*colour, int(height)), [self.pixel(x, y) for x, y in points])

    def box(self, x: float, y: float, width: float, depth: float, colour: Colour, height: float) -> None:
        if self.x_axis[0] and self.x_axis[1]:
            self.polygon(corners_of(x, y, x + width, y + depth), colour, height)
            return
        (x0, y0), (x1, y1) = self.pixel(x, y), self.pixel(x + width, y + depth)
        rect = min(x0, x1), min(y0, y1), abs(x1 - x0) or 1, abs(y1 - y0) or 1
        pygame.draw.rect(self.surface, (*colour, int(height)), rect)

    def block(self, x: float, y: float, width: float, depth: float, colour: Colour, height: float) -> None:
        """A box with bevelled edges."""
        bevel = min(0.1, width / 4, depth / 4)
        steps = min(int(bevel * self.scale), 8)
        for step in range(steps + 1):
            inset = bevel * step / (steps or 1)
            rise = (inset - bevel) * INCH * 1.4
            self.box(x + inset, y + inset, width - 2 * inset, depth - 2 * inset, colour, height + rise)

    def frame(self, x: float, y: float, width: float, depth: float, rim: float, colour: Colour, height: float) -> None:
        for down in (y, y + depth - rim):
            self.box(x, down, width, rim, colour, height)
        for across in (x, x + width - rim):
            self.box(across, y, rim, depth, colour, height)

    def bar(self, start: Point, end: Point, width: float, colour: Colour, height: float) -> None:
        (x0, y0), (x1, y1) = start, end
        share = max(width - 1 / self.scale, 0) / 2 / (math.dist(start, end) or 1)  # a polygon includes its outline
        x, y = (y1 - y0) * share, (x0 - x1) * share
        self.polygon([(x0 + x, y0 + y), (x1 + x, y1 + y), (x1 - x, y1 - y), (x0 - x, y0 - y)], colour, height)

    def disc(self, at: Point, radius: float, colour: Colour, height: float, rim: float = 0) -> None:
        """With a `rim`, only a ring."""
        width = math.ceil(rim * self.scale)
        pygame.draw.circle(self.surface, (*colour, int(height)), self.pixel(*at), max(radius * self.scale, 1), width)

    def _contours(self, radius: float, height: float) -> Iterator[tuple[float, float]]:
        """The half-widths and heights of a round thing, from its foot to its top."""
        steps = min(int(radius * self.scale / 1.5) + 1, 24)
        for step in range(steps):
            half = radius * (1 - step / steps)
            yield half, height + INCH * math.sqrt(radius**2 - half**2)

    def dome(self, at: Point, radius: float, colour: Colour, height: float) -> None:
        for half, level in self._contours(radius, height):
            self.disc(at, half, colour, level)

    def pipe(self, start: Point, end: Point, radius: float, colour: Colour, height: float, joints: float = 0) -> None:
        """It has a flange every `joints` inches."""
        for half, level in self._contours(radius, height):
            self.bar(start, end, 2 * half, colour, level)
        length = math.dist(start, end)
        for joint in range(math.ceil(length / joints - 0.3) if joints and self.resolves(0.12) else 0):
            near, far = (between(start, end, ((joint + 0.3) * joints + off) / length) for off in (-0.06, 0.06))
            self.bar(near, far, radius * 2.5, shaded(colour, 1.15), height + radius * INCH + 4)

    def stripes(self, x: float, y: float, width: float, depth: float, height: float) -> None:
        """Warning stripes, along x."""
        self.box(x, y, width, depth, SOOT, height)
        for stripe in range(int((width - depth + 0.3) / 0.6) if self.resolves(0.2) else 0):
            left = x + stripe * 0.6
            slant = [(left, y + depth), (left + 0.3, y + depth), (left + 0.3 + depth, y), (left + depth, y)]
            self.polygon(slant, WARNING, height)

    def stencil(self, at: Point, words: str, size: float, strength: int) -> None:
        """Faded paint, which leaves the relief as it is."""
        if self.resolves(size / 8) and self.shows(*at, size * len(words)):
            letters = text.line(words, 96, (strength, strength * 9 // 10, strength * 2 // 3), True)
            paint = pygame.Surface(letters.size)
            paint.blit(letters)
            paint = pygame.transform.smoothscale_by(paint, size * self.scale / 96)
            (x, y), (width, depth) = self.pixel(*at), paint.size
            self.surface.blit(paint, (x - width // 2, y - depth // 2), special_flags=pygame.BLEND_RGB_ADD)

    @contextmanager
    def within(self, outline: Sequence[Point]) -> Iterator["Brush"]:
        """A brush that paints only inside an outline."""
        pixels = [self.pixel(*point) for point in outline]
        layer, mask = (pygame.Surface(self.surface.size, pygame.SRCALPHA) for _ in range(2))
        yield replace(self, surface=layer)
        area = pygame.draw.polygon(mask, (255, 255, 255, 255), pixels)
        layer.blit(mask, area, area, pygame.BLEND_RGBA_MIN)
        pygame.draw.polygon(self.surface, (0, 0, 0, 0), pixels)
        self.surface.blit(layer, area, area, pygame.BLEND_RGBA_MAX)
