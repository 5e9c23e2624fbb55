"""Finding room in a crowded picture, by trying every place at once on a coarse grid."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pygame

from simulator.geometry.measure import Floats, Point

# How many cells farther off it is worth going, to leave one cell of each of these in view.
SCENERY, WORDS, ACTION, VITAL = 0.02, 0.5, 30.0, 3000.0
FINENESS = 100  # a weight is kept as a pixel, which is a whole number
CENTRING = 0.3  # of two places that are as near, the one that is squarely beside the point wins


class Clutter:
    """What is added later takes the place of what it lies on, so add the weightiest last. Then ask for room."""

    def __init__(self, area: pygame.Rect, cell: float) -> None:
        self.area, self.cell = area, max(round(cell), 1)
        self._grid = pygame.Surface((max(area.w // self.cell, 1), max(area.h // self.cell, 1)), 0, 32)

    def add(self, rects: Iterable[pygame.Rect], weight: float) -> None:
        (x, y), cell, value = self.area.topleft, self.cell, round(weight * FINENESS)
        for rect in filter(None, map(self.area.clip, rects)):
            left, top = (rect.left - x) // cell, (rect.top - y) // cell
            across, down = (rect.right - 1 - x) // cell - left + 1, (rect.bottom - 1 - y) // cell - top + 1
            self._grid.fill(value, (left, top, across, down))

    def add_path(self, points: Sequence[Point], width: float, weight: float) -> None:
        """One that ends where it began is filled."""
        cells = [((x - self.area.x) / self.cell, (y - self.area.y) / self.cell) for x, y in points]
        value, reach = round(weight * FINENESS), math.ceil(width / 2 / self.cell)
        if len(cells) > 3 and cells[0] == cells[-1]:
            pygame.draw.polygon(self._grid, value, cells)
        pygame.draw.lines(self._grid, value, False, [cells[0], *cells], 2 * reach + 1)
        for cell in cells:
            pygame.draw.circle(self._grid, value, cell, reach + 1)

    @cached_property
    def _sums(self) -> Floats:
        """Of all that is above and to the left of each corner."""
        sums = np.zeros(np.add(self._grid.size, 1))
        sums[1:, 1:] = pygame.surfarray.pixels2d(self._grid)
        return sums.cumsum(axis=0).cumsum(axis=1)

    def room_for(self, size: tuple[int, int], near: Point, was: Point | None = None) -> tuple[float, pygame.Rect]:
        """The least cost, and its place. A place costs what it hides, and its distance from `near` and `was`."""
        sums, cell = self._sums, self.cell
        across, down = (
            min(math.ceil(side / cell) or 1, most) for side, most in zip(size, self._grid.size, strict=True)
        )
        strips = sums[across:] - sums[:-across]
        hidden = (strips[:, down:] - strips[:, :-down]) / FINENESS
        xs = self.area.x + (np.arange(hidden.shape[0])[:, None] + across / 2) * cell
        ys = self.area.y + (np.arange(hidden.shape[1]) + down / 2) * cell
        off_x, off_y = abs(xs - near[0]), abs(ys - near[1])
        far = np.sqrt(np.maximum(off_x - size[0] / 2, 0) ** 2 + np.maximum(off_y - size[1] / 2, 0) ** 2)
        far += CENTRING * np.sqrt(off_x**2 + off_y**2)
        if was:
            far += np.sqrt((xs - was[0]) ** 2 + (ys - was[1]) ** 2)
        cost = hidden + far / cell
        column, row = divmod(int(cost.argmin()), cost.shape[1])
        return float(cost[column, row]), pygame.Rect((0, 0), size).move_to(center=(xs[column, 0], ys[row]))
