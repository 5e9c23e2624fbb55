"""What is painted on a deck or let into it. Each lies flat in a square bay, whose x runs along its room."""

import math
from collections.abc import Callable
from itertools import pairwise

from simulator.geometry.measure import along
from simulator.ui.art.station.brush import FLOOR, WARNING, Brush, shaded
from simulator.ui.art.station.noise import chance, pick
from simulator.ui.kit.theme import Colour, mix

Marking = Callable[[Brush, Colour, float], None]  # the deck's colour, and luck
BAY = 12.0


def rails(brush: Brush, colour: Colour, luck: float) -> None:
    for y in (5.3, 6.45):
        brush.box(0, y - 0.14, BAY, 0.4, shaded(colour, 0.42), FLOOR - 4)
        brush.box(0, y, BAY, 0.12, mix(colour, (170, 168, 160), 0.6), FLOOR + 3)


def loading_bay(brush: Brush, colour: Colour, luck: float) -> None:
    """Only its corners, so that it is not taken for a crate."""
    left, top, paint = 1.5 + 5 * luck, pick((1.2, 7.9), luck), mix(colour, WARNING, 0.65)
    for x, dx in ((left, 0.7), (left + 3.8, -0.7)):
        for y, dy in ((top, 0.7), (top + 2.8, -0.7)):
            brush.bar((x, y), (x + dx, y), 0.1, paint, FLOOR)
            brush.bar((x, y), (x, y + dy), 0.1, paint, FLOOR)


def gangway(brush: Brush, colour: Colour, luck: float) -> None:
    for y in (4.45, 7.45):
        brush.box(0, y, BAY, 0.1, mix(colour, (170, 156, 128), 0.5), FLOOR)


def number(brush: Brush, colour: Colour, luck: float) -> None:
    at = pick((2.6, 9.4), luck, 1), pick((2.8, 9.2), luck, 2)
    brush.stencil(at, f"{int(luck * 40) + 1:02}", 2.1, 26)


def drain(brush: Brush, colour: Colour, luck: float) -> None:
    if luck > 0.4:
        return
    at = pick((4.5, 7.5), luck, 3), pick((3, 6, 9), luck, 4)
    brush.disc(at, 1.0, shaded(colour, 0.62), FLOOR - 2)
    for turn in range(0, 360, 20):
        brush.bar(along(at, turn, 0.2), along(at, turn + 14, 0.95), 0.09, shaded(colour, 0.95), FLOOR - 1)
    brush.disc(at, 1.05, colour, FLOOR, 0.13)
    brush.disc(at, 0.24, colour, FLOOR)


def cog(brush: Brush, colour: Colour, luck: float) -> None:
    at, brass = (BAY / 2, BAY / 2), mix(colour, (150, 124, 72), 0.45)
    brush.disc(at, 2.2, brass, FLOOR, 0.2)
    brush.disc(at, 1.6, brass, FLOOR, 0.07)
    for turn in range(0, 360, 30):
        brush.bar(along(at, turn, 2.1), along(at, turn, 2.55), 0.55, brass, FLOOR)


def _fissure(brush: Brush, luck: float, layers: tuple[tuple[float, Colour], ...]) -> None:
    middle, bearing = (4.5 + 3 * chance(luck, 1), 4.5 + 3 * chance(luck, 2)), luck * 360
    arms = []
    for arm in range(3):
        path = [middle]
        for leg in range(7):
            path.append(along(path[-1], bearing + arm * 130 + 100 * chance(luck, arm, leg), 0.6))
        arms.append(path)
    for width, colour in layers:
        for path in arms:
            for leg, (start, end) in enumerate(pairwise(path)):
                brush.bar(start, end, width * (1 - leg / 8), colour, FLOOR - 2)


def subsidence(brush: Brush, colour: Colour, luck: float) -> None:
    _fissure(brush, luck, ((0.3, shaded(colour, 0.75)), (0.14, shaded(colour, 0.3))))


def warp_veins(brush: Brush, colour: Colour, luck: float) -> None:
    _fissure(brush, luck, ((0.34, mix(colour, (60, 20, 60), 0.6)), (0.09, (150, 66, 140))))


def roots(brush: Brush, colour: Colour, luck: float) -> None:
    _fissure(brush, luck, ((0.22, (44, 40, 26)), (0.12, (86, 74, 46))))


def scuffs(brush: Brush, colour: Colour, luck: float) -> None:
    for scuff in range(14 if brush.resolves(0.06) else 0):
        x, y = 1 + 10 * chance(luck, scuff, 1), 1 + 10 * chance(luck, scuff, 2)
        turn, length = math.tau * chance(luck, scuff, 3), 0.15 + 0.5 * chance(luck, scuff, 4)
        brush.bar((x, y), (x + length * math.cos(turn), y + length * math.sin(turn)), 0.03, shaded(colour, 1.35), FLOOR)
