"""Oxygen gauges: a ring with one lit segment for each point, and the number inside it."""

from functools import lru_cache

import numpy as np
import pygame

from simulator.geometry.measure import Point
from simulator.ui.kit import text
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Theme, mix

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


def draw_gauge(canvas: Canvas, at: Point, oxygen: int, capacity: int, size: float = 38) -> pygame.Rect:
    """`size` is its radius, in pixels at 1080p. Labels keep off it. Returns the pixels that it covers."""
    picture = gauge_picture(oxygen, capacity, max(round(size * canvas.unit), 4), canvas.theme)
    rect = picture.get_rect(center=canvas.camera.to_screen(at))
    canvas.surface.blit(picture, rect)
    canvas.labels.taken.append(rect)
    return rect
