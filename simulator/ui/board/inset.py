"""What the shooter sees: kept as a picture for the side panel, and in a corner of the audience's board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from simulator.files.settings import Style
from simulator.geometry.measure import Point
from simulator.geometry.work import Work
from simulator.model.state import State
from simulator.rules.shooting.line_of_fire import Shot
from simulator.ui.art.models.sprites import SPRITES
from simulator.ui.board.eye_view import draw_eye_sketch, eye_view
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Theme

SIZE, MARGIN = (340, 250), 8
CORNERS = ("topright", "bottomright", "topleft", "bottomleft")
LEFT_CLEAR = 40  # at the top and the bottom, for the levels and the scale
# Given a key and the work, it returns the picture once that is done.
Renderer = Callable[[object, Callable[[], Work[pygame.Surface]]], pygame.Surface | None]


class ShooterView(NamedTuple):
    state: State
    shot: Shot
    detailed: bool = True  # with the scenery, which is too slow to follow the pointer
    pointer: Point | None = None


class EyePicture:
    """A sketch follows the pointer, and the scenery comes when there is time for it."""

    def __init__(self, render: Renderer) -> None:
        self._render = render
        self._picture, self.detailed = pygame.Surface((1, 1)), False
        self._key: tuple[object, ...] = ()
        self._asked: tuple[object, ...] = ()

    def draw(
        self, surface: pygame.Surface, rect: pygame.Rect, view: ShooterView, theme: Theme, unit: float, style: Style
    ) -> None:
        self.prepare(rect.size, view, theme, unit, style)
        self.show(surface, rect, theme, unit)

    def prepare(self, size: tuple[int, int], view: ShooterView, theme: Theme, unit: float, style: Style) -> None:
        key = view.state, view.shot, theme, size, style
        is_new, self._asked = key != self._asked, key
        if key != self._key and (view.detailed or not is_new):  # a frame that has lined up a shot has done enough
            self._key, self.detailed, self._picture = key, False, pygame.Surface(size)
            draw_eye_sketch(self._picture, view.state, view.shot, theme, unit)
        work = partial(eye_view, size, view.state, view.shot, theme, unit, style)
        if view.detailed and not self.detailed and (picture := self._render(key, work)):
            self._picture, self.detailed = picture, True

    def show(self, surface: pygame.Surface, rect: pygame.Rect, theme: Theme, unit: float) -> None:
        if self._asked == self._key:
            surface.blit(self._picture, rect)
        else:
            surface.fill(theme.raised, rect)
        pygame.draw.rect(surface, theme.line, rect, max(round(unit), 1))


class Inset:
    """Keeps its corner from one frame to the next."""

    def __init__(self) -> None:
        self.rect: pygame.Rect | None = None  # where it was last drawn
        self._corner, self._picture = CORNERS[0], EyePicture(self._render)
        self._key: object = None
        self._work: Work[pygame.Surface] | None = None
        self._rendered: pygame.Surface | None = None

    def _render(self, key: object, work: Callable[[], Work[pygame.Surface]]) -> pygame.Surface | None:
        if key != self._key:
            self._key, self._work, self._rendered = key, work(), None
        self.catch_up()
        return self._rendered

    def catch_up(self) -> None:
        """It shares the board's time for models."""
        if self._work and (picture := SPRITES.advance(self._work)):
            self._work, self._rendered = None, picture

    def draw(self, canvas: Canvas, view: ShooterView | None) -> None:
        """With the pointer at rest, as in a tour, it comes up only once it has its scenery."""
        was_shown, self.rect = bool(self.rect), None
        if not view or not (rect := self._room(canvas, view)):
            return
        canvas.labels.taken.append(rect)
        self._picture.prepare(rect.size, view, canvas.theme, canvas.unit, canvas.style)
        if was_shown or not view.detailed or self._picture.detailed:
            self.rect = rect
            self._picture.show(canvas.surface, rect, canvas.theme, canvas.unit)

    def _room(self, canvas: Canvas, view: ShooterView) -> pygame.Rect | None:
        """The corner that covers the fewest bases. It never covers the line of fire, or the pointer on the board."""
        labels, area, unit, shot = canvas.labels, canvas.labels.area, canvas.unit, view.shot
        line = canvas.camera.to_screen(shot.start), canvas.camera.to_screen(shot.end)
        points: Sequence[Point] = [shot.shooter.at, shot.mark.at, *([view.pointer] if view.pointer else [])]
        free: dict[str, pygame.Rect] = {}
        for corner in CORNERS:
            inside = area.inflate(-2 * MARGIN * unit, -2 * (LEFT_CLEAR if corner.endswith("left") else MARGIN) * unit)
            rect = pygame.Rect(0, 0, SIZE[0] * unit, SIZE[1] * unit)
            setattr(rect, corner, getattr(inside, corner))
            near = rect.inflate(24 * unit, 24 * unit)
            covers = near.clipline(line) or any(near.collidepoint(canvas.camera.to_screen(at)) for at in points)
            if inside.contains(rect) and not covers:
                free[corner] = rect
        if not free:
            return None

        def cost(corner: str) -> tuple[int, int, bool]:
            bases, others = (len(free[corner].collidelistall(rects)) for rects in (labels.bases, labels.taken))
            return bases, others, corner != self._corner

        self._corner = min(free, key=cost)
        return free[self._corner]
