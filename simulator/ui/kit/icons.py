"""Icons, drawn from strokes on a square of 24, so that they are sharp at any size and take any colour."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Point
from simulator.ui.kit.theme import DARK, Colour

GRID, OVERSAMPLING = 24, 4


class Mark(NamedTuple):
    points: Sequence[Point]
    width: float = 0  # of a stroke. With none, the points are an outline to fill.
    erases: bool = False


def _pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _on_circle(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def line(*numbers: float, width: float = 1.9) -> Mark:
    return Mark(_pairs(numbers), width)


def outline(*numbers: float) -> Mark:
    return line(*numbers, *numbers[:2])


def solid(*numbers: float) -> Mark:
    return Mark(_pairs(numbers))


def block(left: float, top: float, right: float, bottom: float) -> Mark:
    return solid(left, top, right, top, right, bottom, left, bottom)


def frame(left: float, top: float, right: float, bottom: float) -> Mark:
    return outline(left, top, right, top, right, bottom, left, bottom)


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360, width: float = 1.9) -> Mark:
    """Degrees run clockwise from the right."""
    return Mark([_on_circle(x, y, radius, start + (end - start) * step / 32) for step in range(33)], width)


def disc(x: float, y: float, radius: float) -> Mark:
    return arc(x, y, radius, width=0)


def head(x: float, y: float, degrees: float, length: float = 6) -> Mark:
    """An arrow's, with its tip at the point."""
    return Mark([(x, y), *(_on_circle(x, y, length, degrees + 180 + side) for side in (-32, 32))])


def burst(x: float, y: float, *reaches: float, core: float) -> Mark:
    turn = 180 / len(reaches)
    radii = [radius for reach in reaches for radius in (reach, core)]
    return Mark([_on_circle(x, y, radius, place * turn - 80) for place, radius in enumerate(radii)])


def cut(mark: Mark) -> Mark:
    return mark._replace(erases=True)


def mirrored(*marks: Mark) -> list[Mark]:
    return [mark._replace(points=[(GRID - x, y) for x, y in mark.points]) for mark in marks]


_SIGHTS = [
    arc(12, 12, 7.2),
    disc(12, 12, 2),
    line(12, 1.5, 12, 6.5),
    line(12, 17.5, 12, 22.5),
    line(1.5, 12, 6.5, 12),
    line(17.5, 12, 22.5, 12),
]
_STRAY = [disc(13, 17, 4.6), line(2, 13, 18, 5.4, width=2.2), head(23, 3, -25, 7)]
_PUSH = [disc(7, 12, 4.8), line(3, 4, 11, 4), line(3, 20, 11, 20), line(12, 12, 19, 12, width=2.2), head(24, 12, 0, 7)]
_EYE = [arc(12, 19, 12.6, 214, 326), arc(12, 5, 12.6, 34, 146), disc(12, 12, 3.3)]
_UNDO = [line(9, 3.5, 4, 8.5, 9, 13.5), line(4, 8.5, 14, 8.5), arc(14, 14.5, 6, -90, 90), line(14, 20.5, 10, 20.5)]
_MINUS = line(5, 12, 19, 12, width=2.4)
_LENS = [arc(10, 10, 7.5), line(15.6, 15.6, 22, 22, width=2.6)]

ICONS: dict[str, list[Mark]] = {
    # Workspaces
    "selene": [disc(12, 12, 11.5), cut(disc(18, 8, 10))],
    "table": [outline(6, 6, 18, 6, 22.5, 13, 1.5, 13), line(4.5, 13, 4.5, 19.5), line(19.5, 13, 19.5, 19.5)],
    "rehearse": _SIGHTS,
    "build": [block(2, 13, 11, 22), block(13, 13, 22, 22), frame(8.4, 3, 15.6, 10.2)],
    "show": [frame(2, 4, 22, 17.5), solid(9.5, 7.3, 15.8, 10.8, 9.5, 14.3), line(8, 21.3, 16, 21.3)],
    # Tools
    "move": [disc(5, 19, 3.8), arc(18, 19, 13, 180, 268, 2.2), head(23.5, 6, 0, 7.5)],
    "shoot": _SIGHTS,
    "blast": [burst(12, 12, *[7, 5.5] * 4, core=2.8), *(arc(12, 12, 10.4, a, a + 28) for a in range(0, 360, 45))],
    "fight": [*(sword := [line(3, 3, 20.5, 20.5, width=2.4), line(13.5, 19.5, 19.5, 13.5)]), *mirrored(*sword)],
    "push": _PUSH,
    "leap": [disc(4, 19, 3.4), arc(12, 15, 8.5, 195, 352, 2.2), head(21, 20, 85, 7)],
    "door": [block(3, 2.5, 21, 21.5), cut(line(11, 2, 11, 9, 14, 12, 11, 15, 11, 22, width=2.4))],
    "hull": [burst(12, 12, 10, 8, 12, 8.5, 11, 12, 8.5, core=3.8)],
    "air": [
        line(2, 9, 13, 9),
        arc(13, 6, 3, -170, 90),
        line(2, 13, 19, 13),
        arc(19, 10, 3, -150, 90),
        line(2, 17, 14, 17),
        arc(14, 19.6, 2.6, -90, 160),
    ],
    "ruler": [
        frame(1.5, 7, 22.5, 17),
        *(line(x, 7, x, y, width=1.6) for x, y in ((6, 12), (10, 10.5), (14, 12), (18, 10.5))),
    ],
    "sight": _EYE,
    "risk": [outline(12, 3, 22.5, 21, 1.5, 21), line(12, 9.5, 12, 14, width=2.2), disc(12, 17.6, 1.3)],
    "battle": [line(5, 2.5, 5, 22), solid(5, 3, 21, 3, 17, 8.5, 21, 14, 5, 14)],
    "end": [solid(4, 3.5, 16.5, 12, 4, 20.5), line(19.5, 4, 19.5, 20, width=2.4)],
    "fighter": [disc(12, 7, 4.6), arc(12, 22, 9, 180, 360, 0)],
    "gangs": [disc(8, 8, 3.8), arc(8, 21, 7.5, 180, 360, 0), disc(17.5, 8.5, 3), arc(17.5, 20, 6, 255, 360, 2.4)],
    "select": [solid(5, 2, 20, 13.5, 13.5, 14.5, 16.8, 21, 13.8, 22.4, 10.6, 15.8, 5, 20)],
    "tiles": [frame(2.5, 2.5, 21.5, 21.5), line(12, 2.5, 12, 21.5), line(2.5, 12, 21.5, 12), block(2.5, 2.5, 12, 12)],
    "walls": [line(4, 20, 4, 6, 20, 6, width=3), disc(4, 20, 3), disc(4, 6, 3), disc(20, 6, 3)],
    "terrain": [frame(3, 3, 21, 21), line(3, 3, 21, 21), line(21, 3, 3, 21)],
    "board": [
        outline(2, 6, 8.5, 3.5, 15.5, 6, 22, 3.5, 22, 18, 15.5, 20.5, 8.5, 18, 2, 20.5),
        line(8.5, 3.5, 8.5, 18),
        line(15.5, 6, 15.5, 20.5),
    ],
    "dice": [frame(3, 3, 21, 21), disc(8, 8, 1.8), disc(12, 12, 1.8), disc(16, 16, 1.8)],
    "photo": [outline(2, 7, 7, 7, 9, 4, 15, 4, 17, 7, 22, 7, 22, 20, 2, 20), arc(12, 13, 3.8)],
    "light": [
        disc(12, 12, 4.6),
        *(Mark([_on_circle(12, 12, r, a) for r in (7.8, 10.6)], 1.9) for a in range(0, 360, 45)),
    ],
    "projector": [
        frame(2, 9, 22, 19),
        disc(16, 14, 2.8),
        line(6, 14, 9, 14),
        line(16, 2.5, 16, 5.5),
        line(11, 3.5, 12.3, 5.8),
        line(21, 3.5, 19.7, 5.8),
    ],
    # What happened at the table
    "missed": _STRAY,
    "scattered": [arc(5, 19, 3.2), line(7.5, 16.5, 13, 11), burst(16.5, 7.5, *[7.5] * 8, core=3.4)],
    "drifted": [
        disc(15, 8.5, 4.6),
        disc(8.5, 15, 1.7),
        disc(5.2, 18.3, 1.4),
        disc(2.3, 21.2, 1.2),
        arc(15, 8.5, 7.8, -10, 100, 1.6),
    ],
    "knocked back": _PUSH,
    "opened": [block(1, 3, 6.5, 21), block(17.5, 3, 23, 21), line(12, 20, 12, 9), head(12, 3.5, -90, 7)],
    "hit": _SIGHTS,
    "stray": _STRAY,
    # How a fighter is
    "pinned": [solid(2, 4, 22, 4, 12, 16), block(3, 18, 21, 22)],
    "injured": [block(8.5, 1, 15.5, 23), block(1, 8.5, 23, 15.5)],
    "wound": [solid(12, 0, 18.6, 12, 5.4, 12), disc(12, 15.5, 7.5)],
    "flame": [solid(4, 15, 5, 5, 9, 9, 13, 0, 16, 9, 20, 6, 20, 15), disc(12, 15, 8), cut(disc(12, 19, 3.4))],
    "flag": [line(5, 2, 5, 22, width=3), solid(5, 2, 22, 7.5, 5, 14)],
    "blind": [*_EYE, line(4, 21, 20, 3, width=3)],
    "web": [arc(12, 12, 7), line(12, 1, 12, 23), line(2.5, 6.5, 21.5, 17.5), line(2.5, 17.5, 21.5, 6.5)],
    "no ammo": [solid(8, 23, 8, 8, 12, 0, 16, 8, 16, 23), line(2, 20, 22, 6, width=3)],
    "star": [solid(12, 0, 15, 8.3, 24, 8.7, 17, 14.2, 19.4, 23, 12, 18, 4.6, 23, 7, 14.2, 0, 8.7, 9, 8.3)],
    # The window
    "undo": _UNDO,
    "redo": mirrored(*_UNDO),
    "save": [line(3, 11, 3, 21, 21, 21, 21, 11), line(12, 2.5, 12, 12), head(12, 17, 90, 7.5)],
    "menu": [line(3, y, 21, y) for y in (5, 12, 19)],
    "more": [disc(x, 12, 2.3) for x in (4, 12, 20)],
    "plus": [_MINUS, line(12, 5, 12, 19, width=2.4)],
    "minus": [_MINUS],
    "zoom in": [*_LENS, line(6.5, 10, 13.5, 10), line(10, 6.5, 10, 13.5)],
    "zoom out": [*_LENS, line(6.5, 10, 13.5, 10)],
    "fit": [*(corners := [line(3, 9, 3, 3, 9, 3), line(3, 15, 3, 21, 9, 21)]), *mirrored(*corners)],
    "padlock": [
        block(4.5, 10.5, 19.5, 22),
        arc(12, 7.5, 4.6, 180, 360, 2.4),
        line(7.4, 7.5, 7.4, 11, width=2.4),
        line(16.6, 7.5, 16.6, 11, width=2.4),
        cut(disc(12, 16, 1.9)),
    ],
    "eye": _EYE,
    "settings": [
        disc(12, 12, 8),
        *(Mark([_on_circle(12, 12, r, a) for r in (7, 9.3)], 3.8) for a in range(0, 360, 45)),
        cut(disc(12, 12, 3.6)),
    ],
    "help": [arc(12, 12, 10.2), arc(12, 9.3, 3.2, 190, 440), line(12.4, 12.5, 12, 14), disc(12, 17.5, 1.3)],
    "rules": [outline(2, 4, 9, 4, 12, 6, 15, 4, 22, 4, 22, 19, 15, 19, 12, 21, 9, 19, 2, 19), line(12, 6, 12, 21)],
    "export": [line(3, 11, 3, 21, 21, 21, 21, 11), line(12, 16, 12, 7), head(12, 1.5, -90, 7.5)],
    "history": [arc(12, 12, 9.8), line(12, 6.5, 12, 12, 16, 14.5)],
    "play": [solid(6, 3, 21, 12, 6, 21)],
    "mute": [solid(2, 9, 7, 9, 12, 4, 12, 20, 7, 15, 2, 15), line(16, 9, 22, 15), line(22, 9, 16, 15)],
    "pause": [block(5, 4, 10, 20), block(14, 4, 19, 20)],
    "close": [line(5, 5, 19, 19, width=2.4), line(19, 5, 5, 19, width=2.4)],
    "unticked": [frame(3.5, 3.5, 20.5, 20.5)],
    "ticked": [frame(3.5, 3.5, 20.5, 20.5), line(7, 12.5, 10.5, 16.5, 17, 7.5, width=2.6)],
    "tick": [line(4, 13, 9.5, 18.5, 20, 6, width=2.6)],
    "down": [solid(4, 7, 20, 7, 12, 18)],
    "up": [solid(4, 17, 20, 17, 12, 6)],
    "arrow": [line(1.5, 12, 17, 12, width=2.2), head(23.5, 12, 0, 8.5)],
    "arrow down": [line(12, 2, 12, 15, width=2.6), head(12, 23, 90, 11)],
}


def _draw(surface: pygame.Surface, mark: Mark, colour: Colour) -> None:
    scale, ink = surface.get_width() / GRID, (*colour, 0 if mark.erases else 255)
    points = [pygame.Vector2(point) * scale for point in mark.points]
    if not mark.width:
        pygame.draw.polygon(surface, ink, points)
        return
    half = mark.width * scale / 2
    for start, end in pairwise(points):
        side = (end - start).normalize().rotate(90) * half
        pygame.draw.polygon(surface, ink, [start + side, end + side, end - side, start - side])
    for point in points:
        pygame.draw.circle(surface, ink, point, half)


@lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    """A square of `size` pixels, clear round the icon."""
    size = max(size, 1)
    large = pygame.Surface((size * OVERSAMPLING, size * OVERSAMPLING), pygame.SRCALPHA)
    large.fill((*colour, 0))  # so that its edges fade to nothing, and not to black
    for mark in ICONS[name]:
        _draw(large, mark, colour)
    return pygame.transform.smoothscale(large, (size, size))


def app_icon(size: int) -> pygame.Surface:
    """The crescent on a dark tile, for the title bar, the dock and the app's own file."""
    tile = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.rect(tile, DARK.panel, tile.get_rect().inflate(-size / 8, -size / 8), border_radius=size // 5)
    moon = icon("selene", round(size * 0.62), DARK.accent)
    tile.blit(moon, moon.get_rect(center=tile.get_rect().center))
    return tile
