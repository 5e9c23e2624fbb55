"""The floor that a fighter cannot see, dimmed."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Box, Floats, between, corners_of
from simulator.model.layout import Layout
from simulator.model.state import State
from simulator.ui.art.lighting import UNTINTED
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas, polygons_in
from simulator.ui.kit.pictures import Shown, pixels_over
from simulator.ui.kit.spares import borrowed
from simulator.ui.kit.theme import Colour, mix

UNSEEN, UNSEEN_IN_BRIGHT = (148, 154, 175), (208, 212, 224)  # what it is multiplied by
Ring = tuple[Floats, Colour]


class _Outlines:
    """The terrain that stays lit while any of it is in sight, the doors that always do, and the floor."""

    def __init__(self, layout: Layout) -> None:
        shapes = [f.geometry for f in layout.features if f.height and f.role != "floor" and len(f.shape) != 2]
        self.tree, self.outlines = shapely.STRtree(shapes), [np.array(shape.exterior.coords) for shape in shapes]
        self.tiles = np.array([corners_of(*tile.bounds) for tile in layout.tiles]).reshape(-1, 4, 2)
        self.bounds = layout.deck.bounds
        self.doors = np.array(list(layout.deck.door_spans.values())).reshape(-1, 2, 2)


def draw_unseen(canvas: Canvas, state: State, seen: BaseGeometry) -> None:
    """Dims the floor that is not in a fighter's sight. Doors stay as they are, and so does the terrain in sight."""
    if canvas.style == "overlay":
        canvas.edge(seen, mix(canvas.theme.space, canvas.theme.accent, 0.5))
        return
    tint = UNSEEN if canvas.theme.dark else UNSEEN_IN_BRIGHT
    mask = _mask_for(state.layout.cache(_Outlines), tint, canvas.camera.viewport)
    canvas.show(partial(mask.showing, seen), pygame.BLEND_RGB_MULT)


class _Mask:
    """For one window. When only the sight changes, only what was lit or is now lit is painted again."""

    def __init__(self, outlines: _Outlines, tint: Colour, viewport: tuple[int, int, int, int]) -> None:
        self._outlines, self._tint = outlines, tint
        self._whole = self._picture = borrowed(viewport[2:])
        self._camera, self._area, self._lit = Camera(), pygame.Rect(), pygame.Rect()
        self._seen: BaseGeometry | None = None
        self._in_sight: list[Floats] = []  # the outlines of terrain

    def _over(self, box: Box) -> pygame.Rect:
        """On every floor."""
        camera = self._camera
        heights = [stencil.height for stencil in camera.relief.stencils()] if camera.relief else [0]
        low, high = (pixels_over(camera.at_height(z), box) for z in (heights[0], heights[-1]))
        return low.union(high).inflate(4, 4)

    def showing(self, seen: BaseGeometry, camera: Camera) -> Shown:
        if is_new := seen is not self._seen and seen != self._seen:
            outlines = self._outlines
            self._in_sight = [outlines.outlines[place] for place in outlines.tree.query(seen, "dwithin", 0.02)]
        if has_moved := camera != self._camera:
            self._camera = camera
            self._area = self._lit = self._over(self._outlines.bounds).clip(camera.viewport)
            self._picture = self._whole.subsurface((0, 0), self._area.size)
        if is_new or has_moved:
            rings = [
                (shapely.get_coordinates(ring), self._tint if is_hole else UNTINTED)
                for part in polygons_in(seen, self._camera.box)
                for is_hole, ring in enumerate(shapely.get_rings(part))
            ]
            rings += [(outline, UNTINTED) for outline in self._in_sight]
            points = np.vstack([ring for ring, _ in rings] or [np.zeros(2)])
            lit = self._over((*points.min(axis=0).tolist(), *points.max(axis=0).tolist()))
            if area := lit.union(self._lit).clip(self._area):
                self._repaint(area, rings)
            self._seen, self._lit = seen, lit
        return self._picture, self._area.topleft

    def _repaint(self, area: pygame.Rect, rings: list[Ring]) -> None:
        camera, (left, top) = self._camera, self._area.topleft
        self._picture.set_clip(area.move(-left, -top))
        self._paint(self._picture, (left, top), camera.at_height(0), rings)
        for stencil in camera.relief.stencils() if camera.relief else ():  # the ground's comes first
            if not stencil.height:
                self._picture.blit(stencil.elsewhere, stencil.area.move(-left, -top), None, pygame.BLEND_RGB_MAX)
            elif part := stencil.area.clip(area):
                floor = borrowed(part.size, briefly=True)
                self._paint(floor, part.topleft, camera.at_height(stencil.height), rings)
                floor.blit(stencil.elsewhere, stencil.area.move(-part.x, -part.y), None, pygame.BLEND_RGB_MAX)
                self._picture.blit(floor, part.move(-left, -top), None, pygame.BLEND_RGB_MIN)

    def _paint(self, mask: pygame.Surface, corner: tuple[int, int], camera: Camera, rings: list[Ring]) -> None:
        def near(shapes: Floats) -> Any:
            places, clip = camera.pixels_of(shapes) - corner, mask.get_clip().inflate([2 * camera.scale + 16] * 2)
            shows = (places.max(axis=1) >= clip.topleft) & (places.min(axis=1) <= clip.bottomright)
            return places[shows.all(axis=1)].tolist()

        mask.fill(UNTINTED)
        for corners in near(self._outlines.tiles):
            if camera.skewed:
                pygame.draw.polygon(mask, self._tint, corners)
            else:  # which is three times as quick
                left, top, right, bottom = map(int, box_round(corners, 0))
                mask.fill(self._tint, mask.get_clip().clip(left, top, right - left + 1, bottom - top + 1))
        for ring, colour in rings:
            pygame.draw.polygon(mask, colour, (camera.pixels_of(ring) - corner).tolist())
        for ends in near(self._outlines.doors):
            pygame.draw.line(mask, UNTINTED, ends[0], ends[1], max(round(camera.scale * 0.8), 7))
            pygame.draw.circle(mask, UNTINTED, between(ends[0], ends[1]), camera.scale * 0.6)


_mask_for = lru_cache(maxsize=2)(_Mask)  # one for each window
