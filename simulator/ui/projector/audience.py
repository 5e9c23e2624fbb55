"""The clean view for a room: the board, its overlays, and one line in large type."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import pygame

from simulator.files.settings import Calibration
from simulator.geometry.measure import Box, corners_of
from simulator.ui.art.pieces import gang_colour
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit import text
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.theme import Theme
from simulator.ui.projector.calibration import table_camera

TILE = 12.0
SETTLING = 0.15  # seconds for which a camera must be still, since a wheel leaves gaps between its notches
HEADLINE, BAND = 30, 104  # in units; the band holds two lines


def audience_unit(size: tuple[int, int], text_size: float) -> float:
    return 1.4 * text_size * math.sqrt(size[0] * size[1] / (1920 * 1080))


def _headline(scene: Scene, sizes: Sequence[int], theme: Theme, unit: float, width: int) -> pygame.Surface:
    """At the first size that fits. On one line, each fighter's name is in their gang's colour."""
    state, room = scene.state, width - round(56 * unit)
    named = (f for f in state.fighters.values() if f.name and f.name in scene.headline and f.status != "reserve")
    colours = tuple((fighter.name, gang_colour(theme, state, fighter.gang)) for fighter in named)
    for size in (round(size * unit) for size in sizes):
        if colours and text.width_of(scene.headline, size, True) <= room:
            return text.picked_out(scene.headline, size, theme.text, colours)
        if (words := text.balanced(scene.headline, size, theme.text, room)).height <= (BAND - 14) * unit:
            break
    return words


@lru_cache(maxsize=2)  # every frame asks
def _framing(camera: Camera, box: Box, size: tuple[int, int]) -> Camera:
    """With all of the box in so much of its top left."""
    room, fitted = pygame.Rect((0, 0), size), replace(camera, viewport=(0, 0, *size)).fitted(box, 0)
    for shrink in range(40):  # a keystone pushes some corners outwards
        camera = replace(camera, centre=fitted.centre, scale=fitted.scale * 0.98**shrink)
        x, y = camera.to_screen(camera.centre)
        camera = camera.panned(room.centerx - x, room.centery - y)
        if all(map(room.inflate(4, 4).collidepoint, camera.all_to_screen(corners_of(*box)))):
            break
    return camera


class Audience:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.view, self.camera = BoardView(), Camera()
        self._clock, self._moved_at = clock, -math.inf
        self.turns = 0
        self.bearing: float | None = None  # it is tilted as the operator's view is, unless it is calibrated
        self.rings = self.at_true_scale = False
        self.tiles_along = 0, 0  # how far the true-scale picture has been panned
        self.covered = 0  # pixels at the right, by a panel
        self.footer = 0  # and at the foot, by the gangs

    def frame(self, size: tuple[int, int], box: Box, unit: float, calibration: Calibration | None = None) -> None:
        """Show all of a box, above the headline."""
        self.at_true_scale = False
        room = size[0] - self.covered, int(size[1] - self.footer - min(BAND * unit, size[1] / 3))
        camera = table_camera(calibration, size) if calibration else Camera((0, 0, *size), bearing=self.bearing)
        self._use(_framing(replace(camera, turns=self.turns), box, room))

    def lock(self, size: tuple[int, int], board: Box, calibration: Calibration) -> None:
        """True scale. The frame's corner lies on the corner of a tile, wherever it is panned."""
        self.at_true_scale = True
        spans = (calibration.across, calibration.down)[:: -1 if self.turns % 2 else 1]
        x, y = (
            board[axis]
            + spans[axis] / 2
            + TILE * (self.tiles_along[axis] + round((board[axis + 2] - board[axis] - spans[axis]) / 2 / TILE))
            for axis in (0, 1)
        )
        self._use(replace(table_camera(calibration, size), centre=(x, y), turns=self.turns))

    def _use(self, camera: Camera) -> None:
        if camera != self.camera:  # an equal one is kept, since its matrix is already worked out
            self.camera, self._moved_at = camera, self._clock()
        self.view.hurried = self.view.live and self._clock() - self._moved_at < SETTLING  # finer art waits till then

    def pan(self, dx: int, dy: int) -> None:
        """By a tile, in the picture's own directions."""
        for _ in range(self.turns % 4):
            dx, dy = dy, -dx
        self.tiles_along = self.tiles_along[0] + dx, self.tiles_along[1] + dy

    def draw(
        self, surface: pygame.Surface, scene: Scene, theme: Theme, unit: float, heading: str = ""
    ) -> list[tuple[str, pygame.Rect]]:
        """Returns where the labels went."""
        width, height = surface.get_width() - self.covered, surface.get_height() - self.footer
        band = pygame.Rect(0, height, width, 0)
        if scene.headline:
            words = _headline(scene, (18,) if self.at_true_scale else (HEADLINE, 26, 22, 18), theme, unit, width)
            least = 0 if self.at_true_scale else round(BAND * unit)  # there it covers part of the table
            band.h = min(max(least, words.get_height() + round(14 * unit)), height // 2)
            band.bottom = height
        title = text.line(heading, round(19 * unit), theme.accent, True, width)
        corner = (
            title.get_rect(topleft=(0, 0)).inflate(28 * unit, 14 * unit).move(22 * unit, 15 * unit)
            if heading
            else pygame.Rect()
        )
        scene = replace(scene, over=[*scene.over, lambda canvas: canvas.labels.taken.append(corner)])
        if self.at_true_scale:  # it would lie across the real table
            scene = replace(scene, shooter_view=None)
        clear = pygame.Rect(0, 0, width, band.top)
        labels = self.view.draw(surface, scene, self.camera, theme, unit, self.rings, clear).labels.placed
        self.view.baking |= self.view.hurried
        if scene.headline:
            surface.fill(theme.panel, (0, band.top, surface.get_width(), band.h))
            surface.blit(words, words.get_rect(center=band.center))
        if heading:
            pygame.draw.rect(surface, theme.panel, corner, border_radius=round(8 * unit))
            surface.blit(title, title.get_rect(center=corner.center))
        return labels
