"""Keeps a view's art in square patches, and bakes those that are missing or out of date, a little at a time."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Box, between
from simulator.model.state import State
from simulator.ui.art.station.baking import Baking, bake, box_of, parts_for
from simulator.ui.art.station.parts import Part
from simulator.ui.art.station.storeys import Storey, storeys_of
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas

PATCH = 192  # pixels square
MOST_PATCHES = 500  # about 70 MB, besides those in view
FINEST = 128.0  # pixels to the inch
OVERVIEW = 420  # pixels across the whole board, in the coarse picture that comes first


class Place(NamedTuple):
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
    parts: tuple[Part, ...]
    picture: pygame.Surface


@dataclass
class Order:
    """A patch that is wanted. Its baking has not begun, or is part of the way through."""

    parts: tuple[Part, ...]
    baking: Baking = field(compare=False)


def _places(height: float, resolution: float, box: Box) -> Iterator[Place]:
    left, top, right, bottom = (math.floor(edge * resolution / PATCH) for edge in box)
    for column, row in product(range(left, right + 1), range(top, bottom + 1)):
        yield Place(height, resolution, column, row)


class Bakery:
    def __init__(self) -> None:
        self.storeys: list[Storey] = []
        self.orders: dict[Place, Order] = {}
        self.resolution = 0.0
        self._standbys: list[float] = []  # resolutions that stand in for a missing patch, the overview's first
        self._patches: dict[Place, Patch] = {}  # the last to be wanted comes last
        self._board: tuple[object, ...] = ()

    def want(self, state: State, camera: Camera, resolution: float, overview: bool) -> None:
        """Orders what a camera shows. With `overview`, a new board has a coarse picture at once."""
        self.storeys, (left, top, right, bottom) = storeys_of(state), state.deck.bounds
        board = state.name, state.seed, self.storeys[0].look
        if is_new := board != self._board:
            self._board, self._patches, self.orders = board, {}, {}
            self._standbys = [min(OVERVIEW / max(right - left, bottom - top), 10.0)]
        elif self.resolution != min(resolution, FINEST) and not self.orders:
            self._standbys[1:] = [self.resolution]
        self.resolution = min(resolution, FINEST)
        before, self.orders = self.orders, {}
        whole = left - 4, top - 4, right + 4, bottom + 4
        if overview and is_new:
            self._order(self._standbys[0], whole, before)
            self.work(math.inf)
        wanted = self._order(self.resolution, camera.box, before)
        if overview:
            wanted += self._order(self._standbys[0], whole, before)
        for place in list(self._patches)[: -(MOST_PATCHES + wanted)]:
            del self._patches[place]

    def _order(self, resolution: float, box: Box, before: dict[Place, Order]) -> int:
        """From the middle outwards. Returns how many patches the box takes."""
        wanted, middle = [], between(box[:2], box[2:])
        for storey in self.storeys:
            for place in _places(storey.height, resolution, box):
                patch, parts = self._patches.pop(place, None), parts_for(storey, place.pixels, resolution)
                if parts:
                    wanted.append((place, storey, parts))
                    if patch:
                        self._patches[place] = patch
        wanted.sort(key=lambda want: math.dist(middle, between(want[0].box[:2], want[0].box[2:])))
        for place, storey, parts in wanted:
            if place not in self._patches or self._patches[place].parts != parts:
                order = Order(parts, bake(storey, parts, place.pixels, resolution))
                self.orders[place] = before[place] if before.get(place) == order else order
        return len(wanted)

    def work(self, seconds: float) -> list[Box]:
        """Bakes for about this long, and returns where the picture has changed."""
        done, deadline = [], time.perf_counter() + seconds
        for place, order in list(self.orders.items()):
            while (picture := next(order.baking)) is None:
                if time.perf_counter() > deadline:
                    return done
            self._patches[place] = Patch(order.parts, picture)
            del self.orders[place]
            if place.resolution == self.resolution:
                done.append(place.box)
        return done

    def draw(self, canvas: Canvas, storey: Storey) -> None:
        """A patch that is not ready is drawn as it last was, or else from a coarser or finer picture."""
        for place in _places(storey.height, self.resolution, canvas.box):
            if patch := self._patches.get(place):
                canvas.picture(patch.picture, place.box)
            elif place in self.orders:
                with canvas.only(place.box):
                    for other in self._stand_ins(place):
                        canvas.picture(self._patches[other].picture, other.box, smooth=False)

    def _stand_ins(self, place: Place) -> list[Place]:
        left, top, right, bottom = place.box
        inside = left + 1e-6, top + 1e-6, right - 1e-6, bottom - 1e-6
        for resolution in reversed(self._standbys):
            others = list(_places(place.height, resolution, inside))
            ready = [other for other in others if other in self._patches]
            if ready == others or resolution == self._standbys[0]:
                break
        return ready
