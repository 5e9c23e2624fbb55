"""Marking four known corners on a photo of the table."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from PIL import Image

from simulator.geometry.measure import Box, Point, corners_of
from simulator.ui.board.fittings import FINGER
from simulator.ui.board.scene import Scene
from simulator.ui.kit.camera import SQUARE, Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Gui
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.job import Job
from simulator.ui.tools.table.photo import SquaredPhoto, draw_squared, is_clockwise, known_corners
from simulator.ui.tools.table.positions import Positions
from simulator.ui.tools.tool import Pointer

CORNERS = ("north-west", "north-east", "south-east", "south-west")


class Squaring(Job):
    """It is kept from one photo to the next, with its corners."""

    label, icon = "Photo", "photo"
    shows_tracker = drags_bases = False

    def __init__(self, positions: Positions, file_menu: FileMenu, begin: Callable[[Job | None], None]) -> None:
        super().__init__(positions, file_menu, begin)
        self.marks: list[Point] = []  # as shares of the photo's width and height
        self.area = 0  # which set of known corners they are
        self.then: Job | None = None
        self.show(Image.new("RGBA", (1, 1)))

    def show(self, image: Image.Image) -> None:
        """As it was taken, over the board."""
        left, top, right, bottom = self.session.state.deck.bounds
        scale = min((right - left + 4) / image.width, (bottom - top + 4) / image.height)
        (x, y), across, down = self.session.state.deck.middle, image.width * scale / 2, image.height * scale / 2
        self.box: Box = x - across, y - down, x + across, y + down
        self.flat = SquaredPhoto(image, SQUARE, tuple(corners_of(*self.box)))

    @property
    def known(self) -> tuple[str, list[Point]]:
        areas = list(known_corners(self.session.state).items()) or [("the table", corners_of(0, 0, 12, 12))]
        return areas[self.area % len(areas)]

    def _asks_for(self) -> str:
        if len(self.marks) < 4:
            return f"Tap the {CORNERS[len(self.marks)]} corner of {self.known[0]}, at the floor"
        return "Drag any ring that is off its corner"

    def _marked(self, start: Pointer, end: Pointer) -> list[Point]:
        left, top, right, bottom = self.box
        first, last = (((x - left) / (right - left), (y - top) / (bottom - top)) for x, y in (start.at, end.at))
        if len(self.marks) < 4:
            return [*self.marks, last]
        nearest = min(self.marks, key=partial(math.dist, first))
        return [last if mark is nearest else mark for mark in self.marks]

    def tap(self, pointer: Pointer) -> None:
        self.drop(pointer, pointer)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.marks = self._marked(start, end)

    def _next_area(self) -> None:
        self.area, self.marks = self.area + 1, []

    def finish(self) -> None:
        if not is_clockwise(self.marks):
            self.session.notices.tell("those corners cross or lie in a line: mark them clockwise, as the plan shows")
            return
        self.positions.photo = SquaredPhoto(self.flat.image, tuple(self.marks), tuple(self.known[1]))
        self.begin(self.then)

    def draw(self, scene: Scene) -> None:
        scene.gauges = False
        scene.over.append(partial(self._draw_photo, self._marked(*self.stroke) if self.stroke else self.marks))

    def _draw_photo(self, marks: list[Point], canvas: Canvas) -> None:
        canvas.surface.fill(canvas.theme.space)
        canvas.labels.clear()
        draw_squared(self.flat, self.box, canvas)
        left, top, right, bottom = self.box
        points = [(left + x * (right - left), top + y * (bottom - top)) for x, y in marks]
        canvas.line(points + points[:1] if len(points) == 4 else points, canvas.theme.accent, 2)
        for number, at in enumerate(points, 1):
            canvas.ring(at, canvas.inches(FINGER), canvas.theme.accent, 3)
            canvas.disc(at, canvas.inches(3), canvas.theme.accent)
            canvas.tag(at, str(number), canvas.theme.accent, canvas.inches(FINGER))

    def _draw_plan(self, gui: Gui, rect: pygame.Rect) -> None:
        """Which corners are meant."""
        deck, theme = self.session.state.deck, gui.theme
        left, top, right, bottom = deck.bounds
        camera = Camera((rect.x, rect.y, rect.w, rect.h)).fitted(deck.bounds, max(right - left, bottom - top) / 10)
        canvas = Canvas(gui.surface, camera, theme, gui.unit)
        for tile in deck.tiles.values():
            canvas.polygon(corners_of(*tile.bounds), theme.bulkhead if tile.kind == "compartment" else theme.line)
        for place, corner in enumerate(self.known[1]):
            canvas.disc(corner, canvas.inches(14), theme.accent if place == len(self.marks) else theme.text)
            canvas.glyph(corner, str(place + 1), canvas.inches(18), theme.ink)

    def card(self, card: AnswerCard) -> None:
        card.header(self.label, self.icon, card.theme.text, self.close)
        card.words(f"{self._asks_for()}.")
        card.row(200 * card.squeeze, partial(self._draw_plan, card.gui))
        card.buttons([Button("Other corners", self._next_area), Button("Mark again", self.marks.clear)])
        missing = None if len(self.marks) == 4 else "Mark all four corners first"
        card.buttons([Button("Use this photo", self.finish, True, refusal=missing)], size=23, height=66)
