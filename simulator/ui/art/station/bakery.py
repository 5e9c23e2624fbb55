"""Keeps a view's art in square patches, and bakes those that are missing or out of date, a little at a time."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Box, between
from simulator.geometry.work import Work
from simulator.model.state import State
from simulator.ui.art.station.baking import bake, box_of, elements_for, opaque_if_so
from simulator.ui.art.station.elements import Element
from simulator.ui.art.station.storeys import Storey, storeys_of
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import Shown, pixels_over, warp

PATCH = 192  # pixels square
MOST_PATCHES = 100  # about 15 MB, besides those in view
MOST_STRETCHED = 300
FINEST = 128.0  # pixels to the inch
OVERVIEW = 420  # pixels across the whole board, in the coarse picture that comes first


class Cell(NamedTuple):
    height: float  # its storey's
    resolution: float
    column: int
    row: int

    @property
    def pixels(self) -> pygame.Rect:
        return pygame.Rect(self.column * PATCH, self.row * PATCH, PATCH, PATCH)

    @property
    def box(self) -> Box:
        return box_of(self.pixels, self.resolution)


class Patch(NamedTuple):
    elements: tuple[Element, ...]
    picture: pygame.Surface  # of all but its clear margins, which for a platform or a wall are most of it
    box: Box


@dataclass
class Order:
    """A patch that is wanted. Its baking has not begun, or is part of the way through."""

    elements: tuple[Element, ...]
    baking: Work[pygame.Surface] = field(compare=False)


def _cells(height: float, resolution: float, box: Box) -> Iterator[Cell]:
    left, top, right, bottom = (math.floor(edge * resolution / PATCH) for edge in box)
    for column, row in product(range(left, right + 1), range(top, bottom + 1)):
        yield Cell(height, resolution, column, row)


def _trimmed(elements: tuple[Element, ...], picture: pygame.Surface, cell: Cell) -> Patch:
    part = picture.get_bounding_rect().inflate(4, 4).clip(picture.get_rect()) or pygame.Rect(0, 0, 2, 2)
    box = box_of(part.move(cell.pixels.topleft), cell.resolution)
    return Patch(elements, opaque_if_so(picture.subsurface(part).copy()), box)


class Bakery:
    def __init__(self) -> None:
        self.storeys: list[Storey] = []
        self.orders: dict[Cell, Order] = {}
        self.resolution, self.holding = 0.0, False
        self.is_blank = False  # whether a new board's overview has yet to be baked
        self._standbys: list[float] = []  # resolutions that stand in for a missing patch: the overview's, then finer
        self._patches: dict[Cell, Patch] = {}  # the last to be wanted comes last
        self._bare: dict[Cell, bool] = {}  # whether nothing is painted there, for those that a zoom has asked about
        self._whole: Box = (0, 0, 0, 0)
        self._board: tuple[object, ...] = ()
        # Under a keystone a patch has also to be warped, which takes too long to do as it is drawn.
        self._camera = Camera()
        self._warps: dict[Cell, Shown] = {}
        self._unwarped: list[Cell] = []  # the next comes last

    @property
    def unfinished(self) -> bool:
        return bool(self.orders or self._unwarped)

    def want(self, state: State, camera: Camera, resolution: float, overview: bool, hold: bool = False) -> None:
        """Orders what a camera shows. With `overview`, a coarse picture of a new board comes first.

        With `hold`, the camera is zooming, and the patches that there are will be stretched until it stops.
        """
        self.holding = hold
        if hold:
            return
        earlier, self.storeys, (left, top, right, bottom) = self.storeys, storeys_of(state), state.deck.bounds
        board = state.name, state.seed, self.storeys[0].look
        if board != self._board:
            self._board, self._patches, self.orders, self._warps, self.is_blank = board, {}, {}, {}, overview
            self._standbys = [min(OVERVIEW / max(right - left, bottom - top), 10.0)]
        elif earlier is not self.storeys:  # patches at other sizes still show the board as it was
            del self._standbys[1:]
        elif self.resolution != min(resolution, FINEST) and not self.orders:
            kept = {cell.resolution for cell in self._patches} & {self.resolution, *self._standbys[1:]}
            self._standbys[1:] = sorted(kept - {self._standbys[0]})
        self.resolution = min(resolution, FINEST)
        before, self.orders, self._bare = self.orders, {}, {}
        self._whole = left - 4, top - 4, right + 4, bottom + 4
        wants = [(self.resolution, camera.box), *([(self._standbys[0], self._whole)] if overview else [])]
        wanted = sum(self._order(*want, before) for want in (wants[::-1] if self.is_blank else wants))
        for cell in list(self._patches)[: -(MOST_PATCHES + wanted)]:
            del self._patches[cell]
        self._order_warps(camera)

    def _order_warps(self, camera: Camera) -> None:
        cells = [cell for cell in self._patches if cell.resolution == self.resolution and camera.keystone]
        self._warps = {cell: self._warps[cell] for cell in cells if cell in self._warps and camera == self._camera}
        self._camera, self._unwarped = camera, [cell for cell in cells if cell not in self._warps]
        self._unwarped.sort(key=lambda cell: -math.dist(camera.centre, cell.box[:2]))

    def _order(self, resolution: float, box: Box, before: dict[Cell, Order]) -> int:
        """From the middle outwards. Returns how many patches the box takes."""
        wanted, middle = [], between(box[:2], box[2:])
        for storey in self.storeys:
            for cell in _cells(storey.height, resolution, box) if storey.elements else ():
                patch, elements = self._patches.pop(cell, None), elements_for(storey, cell.pixels, resolution)
                if elements:
                    wanted.append((cell, storey, elements))
                    if patch:
                        self._patches[cell] = patch
        wanted.sort(key=lambda want: math.dist(middle, between(want[0].box[:2], want[0].box[2:])))
        for cell, storey, elements in wanted:
            if cell not in self._patches or self._patches[cell].elements != elements:
                order = Order(elements, bake(storey, elements, cell.pixels, resolution))
                self.orders[cell] = before[cell] if before.get(cell) == order else order
        return len(wanted)

    def work(self, seconds: float) -> list[Box]:
        """Bakes for about this long, and returns where the picture has changed."""
        done, deadline = [], time.perf_counter() + seconds
        while self.unfinished and time.perf_counter() < deadline:
            done += self._warp(self._unwarped.pop()) if self._unwarped else self._advance(next(iter(self.orders)))
        if self.is_blank and not any(cell.resolution == self._standbys[0] for cell in self.orders):
            self.is_blank = False
            return [self._whole]
        return done

    def _advance(self, cell: Cell) -> list[Box]:
        try:
            next(self.orders[cell].baking)
        except StopIteration as baked:
            self._patches[cell] = _trimmed(self.orders.pop(cell).elements, baked.value, cell)
            self._warps.pop(cell, None)
            if cell.resolution == self.resolution and self._camera.keystone:
                self._unwarped.append(cell)
            elif cell.resolution == self.resolution:
                return [cell.box]
        return []

    def _warp(self, cell: Cell) -> list[Box]:
        camera, patch = self._camera, self._patches[cell]
        if area := pixels_over(camera, patch.box).clip(camera.viewport):
            self._warps[cell] = warp(patch.picture, patch.box, camera, tuple(area), smooth=True), area.topleft
        return [cell.box] if area else []

    def draw(self, canvas: Canvas, storey: Storey) -> None:
        """A patch that is not ready is drawn as it last was, or else from a coarser or finer picture."""
        if not canvas.surface.get_clip():
            return
        if self.holding:
            self._draw_stretched(canvas, storey)
            return
        for cell in _cells(storey.height, self.resolution, canvas.box):
            if warped := self._warps.get(cell):
                canvas.surface.blit(*warped)
            elif patch := self._patches.get(cell):
                canvas.picture(patch.picture, patch.box, smooth=not canvas.camera.keystone)
            elif cell in self.orders:
                with canvas.only(cell.box):
                    for other in map(self._patches.__getitem__, self._stand_ins(cell)):
                        canvas.picture(other.picture, other.box, smooth=False)

    def _draw_stretched(self, canvas: Canvas, storey: Storey) -> None:
        """From the last patches if they cover the view; otherwise from earlier ones, or else from the overview."""
        overview, *earlier = self._standbys
        fine = next((one for one in (self.resolution, *earlier[::-1]) if self._covers(storey, one, canvas.box)), None)
        for cell in _cells(storey.height, fine or overview, canvas.box if fine else self._whole):
            if patch := self._patches.pop(cell, None):
                self._patches[cell] = patch
                canvas.picture(patch.picture, patch.box, smooth=False)

    def _covers(self, storey: Storey, resolution: float, box: Box) -> bool:
        if (box[2] - box[0]) * (box[3] - box[1]) * (resolution / PATCH) ** 2 > MOST_STRETCHED:
            return False
        missing = (cell for cell in _cells(storey.height, resolution, box) if cell not in self._patches)
        return all(self._is_bare(storey, cell) for cell in missing)

    def _is_bare(self, storey: Storey, cell: Cell) -> bool:
        if cell not in self._bare:
            self._bare[cell] = not elements_for(storey, cell.pixels, cell.resolution)
        return self._bare[cell]

    def _stand_ins(self, cell: Cell) -> list[Cell]:
        left, top, right, bottom = cell.box
        inside = left + 1e-6, top + 1e-6, right - 1e-6, bottom - 1e-6
        for resolution in reversed(self._standbys):
            others = list(_cells(cell.height, resolution, inside))
            ready = [other for other in others if other in self._patches]
            if ready == others or resolution == self._standbys[0]:
                break
        return ready
