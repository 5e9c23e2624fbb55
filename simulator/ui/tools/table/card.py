"""The card at the top of Table's panel. It is measured before it is drawn, so that it can be made to fit."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import TypeVar

import pygame

from simulator.analysis.table.answers import ToRoll
from simulator.analysis.table.tape import Measure, TapePlace, eighths
from simulator.model.words import counted
from simulator.ui.kit import text
from simulator.ui.kit.theme import Colour, mix
from simulator.ui.kit.widgets import FINGER, Button, Column, Gui, TextField
from simulator.ui.panels.cards import dice_picture

PADDING, GAP = 14, 6
SQUEEZES = (1.0, 0.9, 0.8, 0.7)
T = TypeVar("T")
Row = tuple[int, Callable[[pygame.Rect], object]]  # its height, and how to draw it


class AnswerCard:
    def __init__(self, gui: Gui, width: int, squeeze: float) -> None:
        """`squeeze` shrinks its words, and never its controls."""
        self.gui, self.theme, self.squeeze = gui, gui.theme, squeeze
        self.width = width - 2 * gui.px(PADDING)
        self.edge = gui.theme.line
        self.rows: list[Row] = []
        self.notes: list[Row] = []  # among the rows

    @property
    def height(self) -> int:
        return sum(height + self.gui.px(GAP) for height, _ in self.rows) + self.gui.px(2 * PADDING - GAP - 4)

    @property
    def is_cramped(self) -> bool:
        return self.squeeze == SQUEEZES[-1]

    def row(self, height: float, draw: Callable[[pygame.Rect], object]) -> None:
        self.rows.append((self.gui.px(height), draw))

    def header(self, title: str, icon: str, colour: Colour, close: Button | None, beside: Button | None = None) -> None:
        gui, self.edge = self.gui, colour

        def draw(rect: pygame.Rect) -> None:
            right = rect.right + gui.px(8)
            if close:
                right -= gui.px(FINGER)
                gui.icon_button(pygame.Rect(right, rect.top, gui.px(FINGER), rect.h), close._replace(icon="close"), 22)
            if beside:
                width = max(min(gui.width_of(beside.label, 17), rect.w * 2 // 5), gui.px(FINGER))
                right -= width
                gui.button(pygame.Rect(right, rect.top, width, rect.h), beside, 17)
            left = gui.icon(icon, 32, colour, midleft=rect.midleft).right + gui.px(10)
            size = next((s for s in (28, 24, 21) if gui.width_of(title, s) - gui.px(18) <= right - left), 18)
            gui.write(title, size, colour, True, right - left, midleft=(left, rect.centery))

        self.row(FINGER, draw)

    def words(
        self, words: str, size: float = 24, colour: Colour | None = None, bold: bool = True, lines: int = 1
    ) -> None:
        """It is at least `lines` tall, so that what is below does not jump about."""
        size = self.gui.px(max(size * self.squeeze, 15))
        picture = text.paragraph(words, size, colour or self.theme.text, bold, self.width)
        height = max(picture.get_height(), lines * text.font(size, bold).line_height)
        self.rows.append((height, partial(self.gui.surface.blit, picture)))

    def note(self, words: str, colour: Colour | None = None) -> None:
        self.words(words, 18, colour or self.theme.dim, False)
        self.notes.append(self.rows[-1])

    def place(self, lead: str, place: TapePlace) -> None:
        """A wall's room goes on a line of its own."""
        where = place.where.replace(" wall of ", " wall\nof ", 1)
        self.words(f"{lead} {where},", 23)
        self._measures(place.measures)

    def _measures(self, measures: Sequence[Measure]) -> None:
        """One has its landmark beside it, and two have theirs beneath."""
        gui, alone = self.gui, len(measures) == 1
        size = (76 if alone else 54) * self.squeeze

        def draw(rect: pygame.Rect) -> None:
            for cell, measure in zip(Column(gui, rect).cells(rect, len(measures)), measures, strict=True):
                middle = cell.left, cell.top + gui.px(size * 0.5)
                figure = gui.write(eighths(measure.length), size, self.theme.text, True, midleft=middle)
                if alone:
                    words, left = f"from the\n{measure.landmark}", figure.right + gui.px(14)
                    picture = text.paragraph(words, gui.px(23 * self.squeeze), self.theme.text, True, cell.right - left)
                    gui.surface.blit(picture, picture.get_rect(midleft=(left, cell.centery)))
                else:
                    gui.write(
                        f"from the {measure.landmark}", 18, self.theme.text, True, cell.w, bottomleft=cell.bottomleft
                    )

        self.row(size if alone else size + 26, draw)

    def roll(self, roll: ToRoll) -> None:
        gui, colour = self.gui, self.theme.stray if roll.kind == "stray" else self.theme.danger
        self.row(4, lambda rect: gui.surface.fill(self.theme.line, (rect.midleft, (rect.w, 1))))
        self.words(roll.title, 20, colour)

        def draw(rect: pygame.Rect) -> None:
            unlit = mix(self.theme.raised, self.theme.dim, 0.22)
            gui.surface.blit(dice_picture(roll.faces, 6, rect.h, colour, unlit, self.theme.raised), rect)
            need = gui.write(roll.need, 34 * self.squeeze, colour, True, midright=rect.midright)
            gui.write(roll.verb, 18, self.theme.text, midright=(need.left - gui.px(8), rect.centery))

        self.row(31 * self.squeeze, draw)

    def buttons(self, buttons: Sequence[Button], each_row: int = 0, size: float = 19, height: float = FINGER) -> None:
        each_row = each_row or len(buttons) or 1
        for first in range(0, len(buttons), each_row):
            self.row(height, partial(self._draw_buttons, buttons[first : first + each_row], each_row, size))

    def _draw_buttons(self, buttons: Sequence[Button], places: int, size: float, rect: pygame.Rect) -> None:
        gui, pitch = self.gui, (rect.w + self.gui.px(GAP)) / places
        for place, button in enumerate(buttons):
            cell = pygame.Rect(rect.left + round(place * pitch), rect.top, pitch - gui.px(GAP), rect.h)
            if button.icon and rect.h > gui.px(FINGER):
                gui.tile(cell, button, size)
            else:
                fits = (s for s in (size, 17, 15) if gui.room_for(button, s) - gui.px(12) <= cell.w)
                gui.button(cell, button, next(fits, 13))

    def field(self, field: TextField) -> None:
        def draw(rect: pygame.Rect) -> None:
            box = pygame.Rect(rect.left + rect.w * 0.42, rect.top, rect.w * 0.58, rect.h)
            self.gui.write(field.label, 19, self.theme.dim, False, box.left - rect.left, midleft=rect.midleft)
            self.gui.field(box, field)

        self.row(FINGER, draw)

    def stepper(self, label: str, value: T, values: Sequence[T], change: Callable[[T], object], unit: str = "") -> None:
        """One of the `values`, with a button for the one below and for the one above."""
        gui, place = self.gui, values.index(value)

        def step(way: int, name: str, icon: str) -> Button:
            if not 0 <= place + way < len(values):
                return Button(f"{name} {label}", bool, refusal="That is as far as it goes", icon=icon)
            return Button(f"{name} {label}", partial(change, values[place + way]), icon=icon)

        def draw(rect: pygame.Rect) -> None:
            more = pygame.Rect(rect.right - rect.h, rect.top, rect.h, rect.h)
            less = more.move(-rect.h - gui.px(66), 0)
            gui.write(label, 19, self.theme.dim, False, less.left - rect.left, midleft=rect.midleft)
            gui.write(f"{value}{unit}", 26, self.theme.text, True, center=less.union(more).center)
            for cell, button in ((less, step(-1, "Less", "minus")), (more, step(1, "More", "plus"))):
                gui.icon(button.icon, 22, gui.face(cell, button), center=cell.center)

        self.row(FINGER, draw)


class CardSlot:
    """Where the card goes. If its notes cannot all be shown, a button turns to the rest."""

    def __init__(self) -> None:
        self.first_note = 0

    def draw(self, column: Column, fill: Callable[[AnswerCard], object], wanted: int, room: int) -> None:
        """As large as fits the height that is `wanted`, or else the `room` that can be spared, or else the column."""
        gui = column.gui
        for squeeze, height in [*product(SQUEEZES[:3], [wanted]), *product(SQUEEZES[2:], [room])]:
            fill(card := AnswerCard(gui, column.width, squeeze))
            if card.height <= height:
                break
        spare_notes = sum(height + gui.px(GAP) for height, _ in card.notes[1:])
        if card.height - max(spare_notes - gui.px(FINGER + GAP), 0) > room:  # as with very large text
            room = column.bottom - column.y - gui.px(8)
        if card.height > room and spare_notes > gui.px(FINGER + GAP):
            self._page_notes(card, room)
        rect = column.take(card.height / gui.unit, 8)
        gui.card(rect, gui.theme.raised, card.edge)
        y = rect.top + gui.px(PADDING - 4)
        for height, draw in card.rows:
            draw(pygame.Rect(rect.left + gui.px(PADDING), y, card.width, height))
            y += height + gui.px(GAP)

    def _page_notes(self, card: AnswerCard, room: int) -> None:
        gui, first = card.gui, self.first_note if self.first_note < len(card.notes) else 0
        after, shown = card.rows.index(card.notes[-1]) + 1, card.notes[first:]

        def draw_button(rect: pygame.Rect) -> None:
            rest = len(card.notes) - first - len(shown)
            turn = partial(setattr, self, "first_note", first + len(shown))
            gui.button(rect, Button(counted(rest, "more note") if rest else "The first notes", turn, icon="down"), 17)

        card.rows.insert(after, (gui.px(FINGER), draw_button))
        for note in card.notes[:first]:
            card.rows.remove(note)
        while card.height > room and len(shown) > 1:
            card.rows.remove(shown.pop())
