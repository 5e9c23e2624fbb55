"""Buttons, rows and bars, laid out afresh each frame, since the panel changes with every move of the pointer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame

from simulator.files.settings import Style
from simulator.geometry.measure import Point
from simulator.model.words import sentence
from simulator.ui.kit import text
from simulator.ui.kit.icons import icon
from simulator.ui.kit.plates import draw_cut_plate
from simulator.ui.kit.theme import DARK, Colour, mix

ROW_HEIGHT = 27
FINGER = 60  # the least side of a control for a finger, which is 45 pixels at 1280x720


class Button(NamedTuple):
    label: str
    press: Callable[[], object]
    on: bool = False  # chosen, or the main thing to do
    tip: str = ""
    refusal: str | None = None  # why it cannot be pressed
    icon: str = ""
    colour: Colour | None = None  # of its icon, and of the whole button while it is on

    def click(self, refuse: Callable[[str], object]) -> None:
        if self.refusal:
            refuse(self.refusal)
        else:
            self.press()


def tick_box(label: str, press: Callable[[], object], on: bool, tip: str = "") -> Button:
    return Button(label, press, on, tip, icon="ticked" if on else "unticked")


def toggle(owner: object, name: str) -> Callable[[], None]:
    return lambda: setattr(owner, name, not getattr(owner, name))


def switch(label: str, owner: object, name: str, tip: str = "", icon: str = "") -> Button:
    """It turns an attribute on and off."""
    return Button(label, toggle(owner, name), getattr(owner, name), tip, icon=icon)


def choices(owner: object, name: str, labels: Mapping[str, Any]) -> list[Button]:
    """Each sets an attribute to its own value."""
    now = getattr(owner, name)
    return [Button(label, partial(setattr, owner, name, value), value == now) for label, value in labels.items()]


class TextField(NamedTuple):
    label: str
    value: str
    commit: Callable[[str], object]
    then: Callable[[], object] = bool  # what Enter goes on to do
    follow: Callable[[str], object] = bool  # it is given the text after every key


class Control(NamedTuple):
    rect: pygame.Rect
    widget: Button | TextField


def _tint(button: Button, label: Colour) -> Colour:
    return label if button.on or button.refusal else button.colour or label


class Gui:
    """Draws controls, and remembers where they are until the next frame."""

    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1))
        self.theme, self.unit = DARK, 1.0
        self.style: Style = "plain"
        self.pointer: Point = (-1, -1)
        self.controls: list[Control] = []
        self.pressed_at: Point | None = None  # what has just been pressed needs no tip
        self.unfolded: set[str] = set()
        self.for_fingers = False  # the last press was on a touch screen, so small controls are drawn larger

    def px(self, size: float) -> int:
        return round(size * self.unit)

    def pressable(self, size: float) -> float:
        return max(size, FINGER) if self.for_fingers else size

    def control_at(self, pixel: Point) -> Control | None:
        return next((control for control in reversed(self.controls) if control.rect.collidepoint(pixel)), None)

    def write(
        self, words: str, size: float, colour: Colour, bold: bool = False, width: int = 100_000, **anchor: Point
    ) -> pygame.Rect:
        picture = text.line(words, self.px(size), colour, bold, max(width, 8))
        rect: pygame.Rect = picture.get_rect(**anchor)
        self.surface.blit(picture, rect)
        return rect

    def plate(self, rect: pygame.Rect, fill: Colour, edge: Colour | None = None) -> None:
        pygame.draw.rect(self.surface, fill, rect, border_radius=self.px(8))
        if edge:
            pygame.draw.rect(self.surface, edge, rect, max(self.px(1.4), 1), self.px(8))

    def card(self, rect: pygame.Rect, fill: Colour, edge: Colour | None = None) -> None:
        """A plate with two corners cut off."""
        if rect.w > 0 and rect.h > 0:
            draw_cut_plate(self.surface, rect, min(self.px(16), min(rect.size) // 5), fill, edge, max(self.px(1.4), 1))

    def icon(self, name: str, size: float, colour: Colour, **anchor: Point) -> pygame.Rect:
        picture = icon(name, self.px(size), colour)
        rect: pygame.Rect = picture.get_rect(**anchor)
        self.surface.blit(picture, rect)
        return rect

    def add(self, rect: pygame.Rect, widget: Button | TextField) -> bool:
        """Make an area live. Returns whether the pointer is on it."""
        rect = rect.clip(self.surface.get_clip())
        self.controls.append(Control(rect, widget))
        return rect.collidepoint(self.pointer)

    def face(self, rect: pygame.Rect, button: Button, flat: bool = False) -> Colour:
        """A button with no label yet. Returns the colour for one. A flat one has no plate until it is on."""
        theme, pointed_at = self.theme, self.add(rect, button)
        if button.refusal:
            if not flat:
                self.card(rect, theme.panel, theme.raised)
            return mix(theme.dim, theme.panel, 0.55 if flat else 0.14)
        if button.on:
            self.card(rect, mix(button.colour or theme.text, theme.panel, 0.1 if pointed_at else 0.0))
            return theme.ink
        if pointed_at or not flat:
            self.card(rect, mix(theme.raised, theme.text, 0.08 if pointed_at else 0.0), None if flat else theme.line)
        return theme.dim if flat and not pointed_at else theme.text

    def button(self, rect: pygame.Rect, button: Button, size: float = 18, flat: bool = False) -> None:
        """Its icon, if it has one, stands before its label."""
        colour, before = self.face(rect, button, flat), self.px(size * 1.7) if button.icon else 0
        bold, room = button.on or flat or size > 17, rect.w - self.px(6) - before
        words = self.write(button.label, size, colour, bold, room, center=(rect.centerx + before // 2, rect.centery))
        if button.icon:
            self.icon(button.icon, size * 1.25, _tint(button, colour), midleft=(words.left - before, rect.centery))

    def tile(self, rect: pygame.Rect, button: Button, size: float = 15, flat: bool = False) -> None:
        """A button with its icon above its label."""
        colour, line = self.face(rect, button, flat), self.px(size * 1.3)
        picture = min((rect.h - line) / self.unit * 0.66, size * 2.2)
        top = rect.centery - (self.px(picture * 1.12) + line) // 2
        tint = _tint(button, self.theme.text if colour == self.theme.dim else colour)
        drawn = self.icon(button.icon, picture, tint, midtop=(rect.centerx, top))
        self.write(button.label, size, colour, True, rect.w, midtop=(rect.centerx, drawn.bottom + self.px(picture / 8)))

    def icon_button(self, rect: pygame.Rect, button: Button, size: float = 26) -> None:
        """The icon alone, for the few that everyone knows."""
        self.icon(button.icon, size, self.face(rect, button, flat=True), center=rect.center)

    def room_for(self, button: Button, size: float = 18) -> int:
        return self.width_of(button.label, size) + (self.px(size * 1.7) if button.icon else 0)

    def width_of(self, label: str, size: float = 18) -> int:
        return text.line(label, self.px(size), self.theme.text, True).get_width() + self.px(22)

    def field(self, rect: pygame.Rect, field: TextField, centred: bool = False) -> None:
        self.plate(rect, self.theme.space, self.theme.dim if self.add(rect, field) else self.theme.bulkhead)
        anchor = {"center": rect.center} if centred else {"midleft": (rect.left + self.px(10), rect.centery)}
        self.write(field.value, 18, self.theme.text, False, rect.w - self.px(4 if centred else 16), **anchor)

    def tooltip(self) -> None:
        control = self.control_at(self.pointer)
        if not control or not isinstance(button := control.widget, Button) or self.pointer == self.pressed_at:
            return
        if not (words := sentence(button.refusal) if button.refusal else button.tip):
            return
        size, width = self.px(17), self.px(380)
        picture = text.line(words, size, self.theme.text)
        picture = (
            picture if picture.get_width() <= width else text.paragraph(words, size, self.theme.text, False, width)
        )
        box = picture.get_rect().inflate(self.px(22), self.px(14))
        box.midtop = control.rect.centerx, control.rect.bottom + self.px(6)
        if control.rect.right < self.px(120):
            box.midleft = control.rect.right + self.px(10), control.rect.centery
        elif box.bottom > self.surface.get_height():
            box.bottom = control.rect.top - self.px(6)
        box.clamp_ip(self.surface.get_rect())
        self.plate(box, self.theme.space, self.theme.dim)
        self.surface.blit(picture, picture.get_rect(center=box.center))


class Column:
    """Stacks things down an area."""

    def __init__(self, gui: Gui, area: pygame.Rect, scroll: int = 0) -> None:
        self.gui, self.theme = gui, gui.theme
        self.left, self.width, self.y = area.left, area.width, area.top - scroll
        self.bottom = area.bottom - scroll  # what goes below this must be scrolled to

    def take(self, height: float, gap: float = 0) -> pygame.Rect:
        """The next strip, to draw in as you like. `gui.add` makes any part of it a button."""
        rect = pygame.Rect(self.left, self.y, self.width, self.gui.px(height))
        self.y += self.gui.px(height + gap)
        return rect

    def take_control(self, height: float = 33, gap: float = 6) -> pygame.Rect:
        """A strip for things to press, which grows for a finger."""
        return self.take(self.gui.pressable(height), gap)

    def title(self, words: str, colour: Colour | None = None) -> None:
        self.gui.write(words, 28, colour or self.theme.text, True, self.width, midleft=self.take(40, 2).midleft)

    def heading(self, words: str) -> None:
        self.gui.write(words.upper(), 15, self.theme.dim, True, self.width, bottomleft=self.take(30, 6).bottomleft)

    def note(self, words: str, colour: Colour | None = None, size: float = 17, bold: bool = False) -> None:
        if words:
            picture = text.paragraph(words, self.gui.px(size), colour or self.theme.dim, bold, self.width)
            self.gui.surface.blit(picture, (self.left, self.y))
            self.y += picture.get_height() + self.gui.px(7)

    def box(self, words: str, colour: Colour, lines: int = 1) -> None:
        """The verdict. It is at least `lines` tall, so that what is below does not jump about."""
        gui, pad = self.gui, self.gui.px(13)
        picture = text.paragraph(words, gui.px(20), self.theme.text, True, self.width - 2 * pad)
        height = max(picture.get_height(), lines * text.font(gui.px(20), True).line_height)
        rect = self.take((height + 2 * pad) / gui.unit, 10)
        gui.card(rect, mix(self.theme.panel, colour, 0.12), mix(self.theme.panel, colour, 0.6))
        gui.surface.blit(picture, picture.get_rect(midleft=(rect.left + pad, rect.centery)))

    def row(self, label: str, value: str, colour: Colour | None = None) -> None:
        rect = self.take(ROW_HEIGHT)
        if rect.top > self.gui.surface.height * 2:  # a long list is set only as it is scrolled to
            return
        right = self.gui.write(
            value, 18, colour or self.theme.text, True, int(self.width * 0.7), midright=rect.midright
        )
        size, room = self.gui.px(18), right.left - self.left - self.gui.px(8)
        words = text.line(label, size, self.theme.dim)
        top = rect.centery - words.get_height() // 2
        words = words if words.get_width() <= room else text.paragraph(label, size, self.theme.dim, False, room)
        self.gui.surface.blit(words, (self.left, top))
        self.y = max(self.y, top + words.get_height())

    def bar(self, label: str, value: str, parts: Sequence[tuple[float, Colour]]) -> None:
        gui, rect, track = self.gui, self.take(29), self.take(9, 9)
        right = gui.write(value, 21, parts[0][1] if parts else self.theme.dim, True, midright=rect.midright)
        gui.write(label, 19, self.theme.text, False, right.left - self.left - gui.px(8), midleft=rect.midleft)
        pygame.draw.rect(gui.surface, self.theme.raised, track, border_radius=track.h // 2)
        total = sum(share for share, _ in parts)
        for share, colour in reversed(parts):
            if share:
                filled = (track.topleft, (max(track.w * total, track.h), track.h))
                pygame.draw.rect(gui.surface, colour, filled, border_radius=track.h // 2)
            total -= share

    def buttons(self, *buttons: Button, height: float = 44) -> None:
        """One row of things to do, of which the main one is yellow. What their labels leave is shared equally."""
        gui, row, size = self.gui, self.take_control(height, 8), max(height * 0.39, 19) if height > 40 else 17
        while size > 17 and sum(gui.room_for(button, size) + gui.px(8) for button in buttons) > row.w:
            size -= 1
        needs = [gui.room_for(button, size) for button in buttons]
        spare, x = (row.w - gui.px(8) * (len(buttons) - 1) - sum(needs)) / len(buttons), float(row.left)
        for need, button in zip(needs, buttons, strict=True):
            button = button._replace(colour=button.colour or self.theme.accent) if button.on else button
            gui.button(pygame.Rect(x, row.top, need + spare, row.h), button, size)
            x += need + spare + gui.px(8)

    def chips(self, buttons: Sequence[Button], label: str = "") -> None:
        """As many rows as they need."""
        gui, row = self.gui, self.take_control() if buttons else pygame.Rect()
        x = self.left
        if label and buttons:
            x = max(gui.write(label, 17, self.theme.dim, midleft=row.midleft).right + gui.px(10), x + gui.px(72))
        for button in buttons:
            width = min(max(gui.room_for(button, 17), gui.px(gui.pressable(0))), self.width)
            if x + width > row.right:
                x, row = self.left, self.take_control()
            gui.button(pygame.Rect(x, row.top, width, row.h), button, 17)
            x += width + gui.px(6)

    def option(self, button: Button, value: str) -> None:
        """A button as wide as the column, with a figure at its right."""
        gui, rect = self.gui, self.take_control(30, 4)
        colour, inside = gui.face(rect, button), rect.inflate(-gui.px(20), 0)
        right = gui.write(value, 17, colour, True, midright=inside.midright)
        gui.write(button.label, 17, colour, button.on, right.left - inside.left - gui.px(8), midleft=inside.midleft)

    def field(self, field: TextField, share: float = 0.7) -> None:
        rect = self.take_control(34)
        box = pygame.Rect(rect.right - rect.w * share, rect.top, rect.w * share, rect.h)
        self.gui.write(field.label, 17, self.theme.dim, False, box.left - self.left, midleft=rect.midleft)
        self.gui.field(box, field)

    def fields(self, fields: Sequence[TextField]) -> None:
        """Side by side, with their labels above."""
        labels, boxes = self.take(21), self.take_control(34)
        for rect, field in zip(self.cells(boxes, len(fields)), fields, strict=True):
            self.gui.write(field.label, 15, self.theme.dim, True, rect.w, center=(rect.centerx, labels.centery))
            self.gui.field(rect, field, centred=True)

    def table(self, cells: Mapping[str, str]) -> None:
        """A stat line."""
        names, values = self.take(22), self.take(26, 8)
        self.gui.plate(names.union(values), self.theme.space)
        for place, (name, value) in enumerate(cells.items()):
            x = self.left + self.gui.px(4) + (self.width - self.gui.px(8)) * (place + 0.5) / len(cells)
            self.gui.write(name, 14, self.theme.dim, center=(x, names.centery + 2))
            self.gui.write(value, 17, self.theme.text, True, center=(x, values.centery - 1))

    def entry(self, term: str, meaning: str, share: float) -> None:
        self.gui.write(term, 17, self.theme.text, True, int(self.width * share), topleft=(self.left, self.y))
        picture = text.paragraph(meaning, self.gui.px(17), self.theme.dim, False, int(self.width * (1 - share)))
        self.gui.surface.blit(picture, (self.left + self.width * share, self.y))
        self.y += picture.get_height() + self.gui.px(12)

    def fold(self, label: str, name: str = "", opened: bool = False) -> bool:
        """A heading that opens and shuts. `name` stands for a label that changes. Returns whether it is open."""
        gui, rect = self.gui, self.take_control()
        opened ^= (name or label) in gui.unfolded
        colour = gui.face(rect, Button(label, partial(gui.unfolded.symmetric_difference_update, [name or label])))
        gui.write(label, 17, colour, midleft=(rect.left + gui.px(10), rect.centery))
        gui.icon("up" if opened else "down", 16, colour, midright=(rect.right - gui.px(12), rect.centery))
        return opened

    def split(self, share: float, gap: int = 30) -> tuple["Column", "Column"]:
        first = int(self.width * share)
        left = pygame.Rect(self.left, self.y, first - self.gui.px(gap), 0)
        right = pygame.Rect(self.left + first, self.y, self.width - first, 0)
        return Column(self.gui, left), Column(self.gui, right)

    def grid(self, count: int, across: int, height: float, gap: float = 8) -> list[pygame.Rect]:
        """So many cells, in as many rows as they need."""
        rows = [self.take(height, gap) for _ in range(0, count, across)]
        return [cell for row in rows for cell in self.cells(row, across)][:count]

    def cells(self, row: pygame.Rect, count: int) -> list[pygame.Rect]:
        gap = self.gui.px(8)
        pitch = (row.w + gap) / max(count, 1)
        return [pygame.Rect(row.left + place * pitch, row.top, pitch - gap, row.h) for place in range(count)]


class Scroller:
    """An area whose column scrolls when it is too long."""

    def __init__(self) -> None:
        self.area = pygame.Rect()
        self.offset = self._length = 0

    @property
    def overflows(self) -> bool:
        return self._length > self.area.h

    def draw(self, gui: Gui, area: pygame.Rect, fill: Callable[[Column], None]) -> int:
        """Returns how much of the area's height it used."""
        self.area = area
        gui.surface.set_clip(area.inflate(gui.px(28), 0))
        column = Column(gui, area, self.offset)
        fill(column)
        self._length = length = column.y + self.offset - area.top
        if length > area.h:
            page = max(area.h * area.h // length, gui.px(24))
            thumb = pygame.Rect(
                area.right + gui.px(7), area.top + (area.h - page) * self.offset // (length - area.h), gui.px(6), page
            )
            pygame.draw.rect(gui.surface, gui.theme.hull, thumb, border_radius=thumb.w // 2)
            for label, way, top, bottom in (
                ("Scroll up", -1, area.top, thumb.centery),
                ("Scroll down", 1, thumb.centery, area.bottom),
            ):
                track = pygame.Rect(area.right + 2, top, gui.px(14), bottom - top)
                gui.add(track, Button(label, partial(self.scroll, way * area.h // 2)))
        gui.surface.set_clip(None)
        self.offset = min(self.offset, max(length - area.h, 0))
        return min(length, area.h)

    def drag(self, start: Point, upwards: float) -> None:
        """The page follows a drag on it, and the thumb one on the bar."""
        self.scroll(-upwards * self._length / self.area.h if start[0] > self.area.right else upwards)

    def scroll(self, pixels: float) -> None:
        self.offset = max(self.offset + round(pixels), 0)
