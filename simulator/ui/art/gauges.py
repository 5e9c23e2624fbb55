"""Oxygen gauges: a ring with one lit segment for each point, and the number inside it."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pygame

from simulator.geometry.measure import Point
from simulator.ui.kit import text
from simulator.ui.kit.keeping import kept
from simulator.ui.kit.theme import DARK, Colour, Theme, mix

FINER = 3  # a gauge is drawn this much too large, and shrunk to smooth its edges
LETTERED = 29  # the least radius, in pixels, with room for "O₂"


@lru_cache(maxsize=128)
def gauge_picture(oxygen: int, capacity: int, radius: int, theme: Theme) -> pygame.Surface:
    """`radius` is in pixels."""
    big = radius * FINER
    dial = pygame.Surface((2 * big, 2 * big), pygame.SRCALPHA)
    dial.fill((*theme.space, 0))
    pygame.draw.circle(dial, theme.space, (big, big), big)
    for point in range(capacity):
        turns = np.linspace(point / capacity + 0.011, (point + 1) / capacity - 0.011, 24) * 2 * np.pi
        arc = np.column_stack((np.sin(turns), -np.cos(turns))) * big
        colour = theme.air if point < oxygen else mix(theme.space, theme.dim, 0.3)
        pygame.draw.polygon(dial, colour, (np.vstack((arc * 0.92, arc[::-1] * 0.75)) + big).tolist())
    picture = pygame.transform.smoothscale(dial, (2 * radius, 2 * radius))
    lettered = radius >= LETTERED
    number = text.line(str(oxygen), round(radius * (0.9 if lettered else 1.05)), theme.air, True)
    picture.blit(number, number.get_rect(center=(radius, radius * (0.86 if lettered else 1))))
    if lettered:
        letters = text.line("O₂", round(radius * 0.3), theme.air, True)
        picture.blit(letters, letters.get_rect(center=(radius, radius * 1.45)))
    return picture


class Legend(NamedTuple):
    """All that a gauge says on the tracker."""

    oxygen: int
    capacity: int
    above: tuple[str, ...]  # lines, of which some may be empty
    gasps: str


def _above(legend: Legend, radius: int, unit: float, theme: Theme) -> list[pygame.Surface]:
    size = max(radius * 0.29, 14) * unit
    return [word_plate(words, size, theme.text, theme.space) for words in legend.above if words]


@kept
def word_plate(words: str, size: float, ink: Colour, fill: Colour) -> pygame.Surface:
    letters = text.line(words, max(round(size), 6), ink, True, round(12 * size))
    plate = pygame.Surface(letters.get_rect().inflate(size * 0.6, size * 0.2).size, pygame.SRCALPHA)
    pygame.draw.rect(plate, fill, plate.get_rect(), border_radius=round(size / 4))
    plate.blit(letters, letters.get_rect(center=plate.get_rect().center))
    return plate


@kept
def lettered_gauge(legend: Legend, radius: int, unit: float, theme: Theme) -> pygame.Surface:
    """Under its room's name, and over the roll on which a fighter gasps. `radius` is in pixels at 1080p."""
    dial = gauge_picture(legend.oxygen, legend.capacity, max(round(radius * unit), 4), theme)
    parts = [*_above(legend, radius, unit, theme), dial]
    if legend.gasps:
        size, fill = max(min(radius * 0.38, 26), 14) * unit, theme.air if legend.oxygen else theme.danger
        parts.append(word_plate(legend.gasps, size, theme.ink, fill))
    picture = pygame.Surface((max(part.width for part in parts), sum(part.height for part in parts)), pygame.SRCALPHA)
    for part, top in zip(parts, accumulate((part.height for part in parts), initial=0), strict=False):
        picture.blit(part, ((picture.width - part.width) // 2, top))
    return picture


def dial_in(picture: pygame.Surface, legend: Legend, radius: int, unit: float) -> Point:
    """The middle of the ring, in a `lettered_gauge`."""
    return picture.width / 2, sum(part.height for part in _above(legend, radius, unit, DARK)) + radius * unit
