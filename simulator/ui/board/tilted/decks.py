"""The plan's own floors, as pictures to lay on the tilted board."""

import math
from itertools import product
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Box, between
from simulator.geometry.work import Work
from simulator.model.state import State
from simulator.ui.art import diagram
from simulator.ui.art.models.materials import FloorPicture
from simulator.ui.art.photo import draw_photo
from simulator.ui.art.pixels import pixels_of
from simulator.ui.art.station.baking import bake, box_of, elements_for
from simulator.ui.art.station.elements import Element
from simulator.ui.art.station.storeys import Storey, storeys_of
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Theme

SQUARE = 160  # pixels
MOST_SQUARES = 100  # about 10 MB
FINEST = 96.0  # pixels to the inch


class Square(NamedTuple):
    height: float
    resolution: float
    left: int
    top: int
    seed: int
    look: object


def _pixels(box: Box, resolution: float) -> pygame.Rect:
    left, top, right, bottom = (math.floor(edge * resolution) for edge in box)
    return pygame.Rect(left - 1, top - 1, right - left + 3, bottom - top + 3)


def _canvas_on(picture: pygame.Surface, box: Box, resolution: float, theme: Theme) -> Canvas:
    return Canvas(picture, Camera((0, 0, *picture.size), between(box[:2], box[2:]), resolution), theme, 1)


class Decks:
    def __init__(self) -> None:
        self._squares: dict[Square, tuple[tuple[Element, ...], pygame.Surface]] = {}  # the last to be used comes last
        self._state: State | None = None
        self._storeys: list[Storey] = []

    def storey_at(self, state: State, height: float) -> Storey:
        if state is not self._state:
            self._state, self._storeys = state, storeys_of(state, bare=True)
        return next(storey for storey in self._storeys if storey.height == height) if height else self._storeys[0]

    def picture(
        self, state: State, height: float, box: Box, scale: float, theme: Theme, plain: bool
    ) -> Work[FloorPicture]:
        resolution = min(scale, FINEST)
        area = _pixels(box, resolution)
        picture, box = pygame.Surface(area.size, pygame.SRCALPHA), box_of(area, resolution)
        if plain:
            diagram.draw_ground(_canvas_on(picture, box, resolution, theme), state)
        else:
            picture.fill((60, 64, 72))
            yield from self._paint(picture, self.storey_at(state, height), area, resolution)
        if state.layout.picture and not height:
            draw_photo(_canvas_on(picture, box, resolution, theme), state.layout.picture)
        return FloorPicture(pixels_of(picture), box)

    def _paint(self, picture: pygame.Surface, storey: Storey, area: pygame.Rect, resolution: float) -> Work[None]:
        lefts = range(area.left // SQUARE * SQUARE, area.right, SQUARE)
        for left, top in product(lefts, range(area.top // SQUARE * SQUARE, area.bottom, SQUARE)):
            pixels = pygame.Rect(left, top, SQUARE, SQUARE)
            if not (elements := elements_for(storey, pixels, resolution)):
                continue
            square = Square(storey.height, resolution, left, top, storey.seed, storey.look)
            kept = self._squares.pop(square, None)
            if not kept or kept[0] != elements:
                kept = elements, (yield from bake(storey, elements, pixels, resolution))
            self._squares[square] = kept
            picture.blit(kept[1], (left - area.x, top - area.y))
        for square in list(self._squares)[:-MOST_SQUARES]:
            del self._squares[square]
