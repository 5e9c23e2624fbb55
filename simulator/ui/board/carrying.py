"""A picture of the plan that follows a moving camera, where painting it afresh would take too long."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pygame

from simulator.geometry.measure import Floats, Point, corners_of
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit.camera import Camera, projective
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import strips_round
from simulator.ui.kit.spares import CLEAR, borrowed, filled

Painter = Callable[[Canvas], object]
Rects = list[list[int]]
CELL = 96  # pixels square, or as many in an oblong, across which a keystone is as good as a plain stretch
MOST_FRESH = 0.08  # of the view. Once so much must be painted in a frame, that frame becomes the picture.


class Carried:
    def __init__(self, painted: Canvas, void: Painter) -> None:
        self._void = void
        self._take(painted)

    def _take(self, painted: Canvas) -> None:
        """The void is cut out of it, since that stays put."""
        self._camera, view = painted.camera, painted.camera.viewport
        self._void(bare := painted.afresh(borrowed(painted.surface.size, painted.surface)))
        is_board = np.not_equal(*(pygame.surfarray.pixels2d(one.surface.subsurface(view)).T for one in (painted, bare)))
        rows, columns = (np.flatnonzero(is_board.any(axis)).tolist() or [0] for axis in (1, 0))
        left, top, right, bottom = columns[0], rows[0], columns[-1] + 1, rows[-1] + 1
        area = pygame.Rect(view[0] + left, view[1] + top, right - left, bottom - top)
        self._picture = borrowed(area.size, CLEAR, briefly=True)
        self._picture.blit(painted.surface, area=area)
        np.copyto(pygame.surfarray.pixels2d(self._picture).T, 0, where=~is_board[top:bottom, left:right])
        self._corners = list(map(self._camera.to_board, corners_of(*area.topleft, *area.bottomright)))

    def draw(self, canvas: Canvas, paint: Painter, keeps_edges: bool) -> None:
        """`paint` fills in the edges that it does not cover. It `keeps_edges` that are slow to paint again."""
        view, covered = pygame.Rect(canvas.camera.viewport), self._covered(canvas.camera)
        self._void(canvas)
        if covered:
            self._stretch(canvas, covered)
        for edge in strips_round(covered, view):
            # On a canvas of its own, so that no label is added twice.
            with (fresh := canvas.afresh()).within(edge):
                paint(fresh)
        if keeps_edges and covered.w * covered.h < (1 - MOST_FRESH) * view.w * view.h:
            self._take(canvas)

    def _covered(self, camera: Camera) -> pygame.Rect:
        xs, ys = zip(*camera.all_to_screen(self._camera.outline), strict=True)
        (_, left, right, _), (_, top, bottom, _) = sorted(map(round, xs)), sorted(map(round, ys))
        return pygame.Rect(left, top, right - left, bottom - top).clip(camera.viewport)

    def _stretch(self, canvas: Canvas, area: pygame.Rect) -> None:
        """Under a keystone, cell by cell: true warping would take several times as long."""
        outline = canvas.camera.all_to_screen(self._corners)
        left, top, right, bottom = map(round, box_round(outline, 0))
        if not (area := area.clip(left, top, right - left, bottom - top)):
            return
        back = projective(outline, corners_of(0, 0, *self._picture.size))
        cell = _cell_for(outline) if canvas.camera.keystone else area.size
        parts, places = _cells(back, area, cell, self._picture.size)
        if len(parts) == 1 and parts[0][2:] == places[0][2:]:  # a pan
            canvas.surface.blit(self._picture, area.move(places[0][:2]), parts[0])
            return
        picture = filled(area.size, briefly=True)
        for part, place in zip(parts, places, strict=True):
            pygame.transform.scale(self._picture.subsurface(part), place[2:], picture.subsurface(place))
        canvas.surface.blit(picture, area)


def _cell_for(outline: Sequence[Point]) -> tuple[int, int]:
    """It is longest along the pair of sides that lean the least, so that lines break least between cells."""
    top, right, bottom, left = np.abs(np.subtract(outline, np.roll(outline, -1, axis=0))) + 1
    oblong = math.sqrt(max(left[0] / left[1], right[0] / right[1]) / max(top[1] / top[0], bottom[1] / bottom[0]))
    oblong = min(max(oblong, 1), 4)  # tall cells are slow
    return round(CELL * oblong), round(CELL / oblong)


def _cells(back: Floats, area: pygame.Rect, cell: tuple[int, int], size: tuple[int, int]) -> tuple[Rects, Rects]:
    """The parts of a picture of some `size`, and their places in an area. `back` maps the screen to the picture."""
    starts = np.mgrid[area.top : area.bottom : cell[1], area.left : area.right : cell[0]].reshape(2, -1).T[:, ::-1]
    cells = np.hstack((starts, np.minimum(starts + cell, area.bottomright)))
    (left, top, right, bottom), (x, y) = cells.T, (starts + cells[:, 2:]).T / 2
    sources = np.array([(left, y), (x, top), (right, y), (x, bottom)]).transpose(2, 0, 1) @ back[:, :2].T + back[:, 2]
    edges = (sources[:, range(4), (0, 1, 0, 1)] / sources[..., 2]).round()
    parts = edges.clip(0, (*size, *size))
    zooms = (cells[:, 2:] - starts) / np.maximum(edges[:, 2:] - edges[:, :2], 1)
    places = (cells + (parts - edges) * np.tile(zooms, 2)).round() - (*area.topleft, *area.topleft)
    for boxes in (parts, places):
        boxes[:, 2:] -= boxes[:, :2]
    shows = (np.minimum(parts, places)[:, 2:] > 0).all(axis=1)
    return parts[shows].astype(int).tolist(), places[shows].astype(int).tolist()
