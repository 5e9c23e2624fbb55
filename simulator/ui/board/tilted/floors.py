"""How high each point of the tilted board is, and where each of its floors shows."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import pygame

from simulator.geometry.measure import Point
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.rules.core.levels import floor_at
from simulator.ui.art.backdrop import is_shown
from simulator.ui.art.models.patterns import Samples
from simulator.ui.art.station.elements import box_round
from simulator.ui.board.tilted.patches import PatchCaster, Rows
from simulator.ui.board.tilted.viewpoint import NOTHING, origin_of, viewpoint_of
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.relief import Relief, Stencil, drawings
from simulator.ui.kit.spares import filled

FLAT = 0.3  # what is no higher than this above a floor takes its marks
BESIDE_A_BASE = 0.05
WHITE, CLEAR = (255, 255, 255, 255), (0, 0, 0, 0)


class Floors:
    def __init__(self, state: State, level: float, camera: Camera, patches: PatchCaster) -> None:
        self._camera, self._patches, self._level = camera, patches, level
        self._viewpoint, self._origin = viewpoint_of(camera), origin_of(camera)
        self._floors: dict[float, list[Feature]] = defaultdict(list)
        for floor in state.layout.floors:
            if floor.top and is_shown(floor, level):
                self._floors[floor.top].append(floor)
        self._state, self._off_the_top = state, self._not_on_top(state)
        stencils, heights = cache(self._stencils), (self._heights_in, self._height_on)
        self._kept = stencils, cache(partial(self._uppermost, stencils))
        drawn = drawings()

        def relief(stencils: Callable[[], Sequence[Stencil]], **others: Any) -> Relief:
            return Relief(camera.centre, camera.scale, self._height_at, stencils, *heights, drawn, **others)

        only = cache(lambda z: relief(lambda: [one for one in stencils() if one.height == z]))
        self.relief = relief(stencils, uppermost=relief(self._kept[1]), only=only)

    def retire(self) -> None:
        """Gives up its large pictures at once, since its relief lives on in cameras."""
        self.relief.drawings.clear()
        for stencils in self._kept:
            stencils.cache_clear()

    def follow(self, state: State) -> None:
        """The same floors, with fighters who may have moved."""
        if state is not self._state:
            self._state, self._off_the_top = state, self._not_on_top(state)

    def _not_on_top(self, state: State) -> list[Fighter]:
        return [one for one in state.on_board if one.z <= self._level and one.z != self._top(state, one.at)]

    def _top(self, state: State, point: Point) -> float:
        return floor_at(state, point, self._level) if self._floors else 0.0

    def _height_at(self, point: Point) -> float:
        """A mark on a fighter is level with them, even under a platform or up a ladder."""
        for fighter in self._off_the_top:
            if math.dist(point, fighter.at) <= fighter.radius + BESIDE_A_BASE:
                return fighter.z
        return self._top(self._state, point)

    def _heights_over(self, area: pygame.Rect) -> Iterator[tuple[Rows, Samples]]:
        x, y = self._origin
        return self._patches.heights_over(self._viewpoint, area.move(-x, -y))

    def _heights_in(self, area: pygame.Rect) -> Samples:
        """Where there is no patch yet, there is nothing."""
        whole = np.full((area.h, area.w), NOTHING, np.float32)
        for part, heights in self._heights_over(area):
            whole[part] = heights
        return whole

    def _height_on(self, pixel: Point) -> float:
        x, y = self._origin
        return self._patches.height_on(self._viewpoint, int(pixel[0]) - x, int(pixel[1]) - y)

    def _outlines(self, floors: list[Feature], height: float) -> list[list[Point]]:
        camera = self._camera.at_height(height)
        return [camera.all_to_screen(floor.footing.exterior.coords) for floor in floors]

    def _stencils(self) -> list[Stencil]:
        view, stencils = pygame.Rect(self._camera.viewport), []
        for height in (0.0, *sorted(self._floors)):
            outlines = self._outlines(self._floors[height], height) if height else []
            if not (area := view.clip(_rect_round(outlines)) if height else view):
                continue
            mask = filled(area.size, WHITE if height else CLEAR)
            _fill(mask, area, outlines, CLEAR)
            pixels = pygame.surfarray.pixels2d(mask).T
            for part, heights in self._heights_over(area):
                np.copyto(pixels[part], 0xFFFFFFFF, where=heights >= height + FLAT)
            stencils.append(Stencil(height, mask, area))
        return stencils

    def _uppermost(self, stencils: Callable[[], list[Stencil]]) -> list[Stencil]:
        """Without the parts that have another floor over them."""
        kept = []
        for stencil in stencils():
            height, mask, area = stencil.height, stencil.elsewhere, stencil.area
            if over := [floor for top, floors in self._floors.items() if top > height for floor in floors]:
                mask = mask.copy()
                _fill(mask, area, self._outlines(over, height), WHITE)
            kept.append(Stencil(height, mask, area))
        return kept


def _rect_round(outlines: list[list[Point]]) -> pygame.Rect:
    left, top, right, bottom = box_round([point for outline in outlines for point in outline], 1)
    return pygame.Rect(left, top, right - left, bottom - top)


def _fill(mask: pygame.Surface, area: pygame.Rect, outlines: list[list[Point]], colour: tuple[int, ...]) -> None:
    for outline in outlines:
        pygame.draw.polygon(mask, colour, [(x - area.x, y - area.y) for x, y in outline])
