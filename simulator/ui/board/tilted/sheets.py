"""Whole pictures of the tilted board, which are stretched to stand in for patches that are not ready."""

import math
from dataclasses import replace

import pygame

from simulator.geometry.measure import corners_of
from simulator.ui.art.station.elements import box_round
from simulator.ui.board.tilted.marks import draw_sketch
from simulator.ui.board.tilted.patches import Block, PatchCaster, blocks_over
from simulator.ui.board.tilted.scenery import Diorama
from simulator.ui.board.tilted.viewpoint import Viewpoint, origin_of, viewpoint_of
from simulator.ui.kit.camera import HIGHEST, Camera
from simulator.ui.kit.pictures import stretch_onto
from simulator.ui.kit.spares import filled
from simulator.ui.kit.theme import Theme

OVERVIEW = 560  # pixels across the whole board
FINEST = 12  # pixels to the inch, in an overview


class Sheet:
    def __init__(
        self, viewpoint: Viewpoint, area: pygame.Rect, parts: list[tuple[pygame.Rect, pygame.Surface]]
    ) -> None:
        """`area`, and the place of each part, are in pixels from the board's origin."""
        self.viewpoint, self.area, self._parts = viewpoint, area, parts

    def covered(self, camera: Camera) -> pygame.Rect:
        zoom = camera.scale / self.viewpoint.scale
        return pygame.Rect([edge * zoom for edge in self.area]).move(origin_of(camera)).inflate(-4, -4)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """Within the surface's clip."""
        zoom, (x, y) = camera.scale / self.viewpoint.scale, camera.at_height(0).to_screen((0, 0))
        for place, picture in self._parts:
            left, top = round(x + place.left * zoom), round(y + place.top * zoom)
            right, bottom = round(x + place.right * zoom), round(y + place.bottom * zoom)
            stretch_onto(surface, picture, pygame.Rect(left, top, right - left, bottom - top))


def sheet_of(patches: PatchCaster, viewpoint: Viewpoint, area: pygame.Rect) -> Sheet:
    """Its patches stay apart, since the void between them then costs nothing, and an opaque one needs no blending."""
    blocks = (block for block in blocks_over(viewpoint, area) if block in patches.kept)
    return Sheet(viewpoint, area, [(block.pixels, patches.kept[block].picture) for block in blocks])


class Overview(Sheet):
    """It begins as a sketch. It is made at a few scales, so that a board that grows keeps its patches."""

    def __init__(self, scenery: Diorama, facing: float, theme: Theme, patches: PatchCaster) -> None:
        left, top, right, bottom = scenery.layout.deck.bounds
        scale = 2 ** (round(2 * math.log2(min(OVERVIEW / max(right - left, bottom - top), FINEST))) / 2)
        camera = Camera((0, 0, 0, 0), (0, 0), scale, bearing=facing)
        left, top, right, bottom = box_round(camera.all_to_screen(corners_of(left, top, right, bottom)), 3 * scale)
        top -= camera.rise(HIGHEST)
        area = pygame.Rect(left, top, right - left, bottom - top)
        self._picture = filled(area.size)
        super().__init__(viewpoint_of(camera), area, [(area, self._picture)])
        draw_sketch(self._picture, replace(camera, viewport=(-area.x, -area.y, 0, 0)), scenery, theme)
        for block in blocks_over(self.viewpoint, area):
            if block in patches.kept:
                self.update(patches, block)

    def update(self, patches: PatchCaster, block: Block) -> None:
        place = block.pixels.move(-self.area.x, -self.area.y)
        self._picture.fill((0, 0, 0, 0), place.clip(self._picture.get_rect()))
        if patch := patches.kept.get(block):
            self._picture.blit(patch.picture, place)
