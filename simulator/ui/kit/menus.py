"""A list of buttons that drops from another, until one is chosen or a click misses them all."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from simulator.ui.kit import text
from simulator.ui.kit.widgets import Button, Gui

ROW, EXPLAINED_ROW, PADDING = 60, 84, 8


class Menu(NamedTuple):
    entries: Callable[[], Sequence[Button]]
    corner: tuple[int, int]  # its top left, if the window has room
    explained: bool = False  # each entry has its tip beneath it


class Menus:
    def __init__(self) -> None:
        self.open: Menu | None = None

    def show(self, menu: Menu) -> None:
        self.open = menu

    def close(self) -> None:
        self.open = None

    def _choose(self, entry: Button) -> None:
        self.close()
        entry.press()

    def draw(self, gui: Gui) -> None:
        if not (menu := self.open):
            return
        entries, whole, pad = menu.entries(), gui.surface.get_rect(), gui.px(PADDING)
        pitch = min(gui.px(EXPLAINED_ROW if menu.explained else ROW), (whole.h - 2 * pad) // len(entries))
        box = pygame.Rect(menu.corner, (gui.px(520 if menu.explained else 340), pitch * len(entries) + 2 * pad))
        box.clamp_ip(whole)
        gui.controls = []
        gui.add(whole, Button("Close the menu", self.close))
        gui.card(box, gui.theme.panel, gui.theme.bulkhead)
        for place, entry in enumerate(entries):
            row = pygame.Rect(box.left + pad, box.top + pad + place * pitch, box.w - 2 * pad, pitch)
            tip = "" if menu.explained else entry.tip
            colour = gui.face(row, entry._replace(press=partial(self._choose, entry), tip=tip), flat=True)
            bright = colour if entry.on or entry.refusal else gui.theme.text
            gui.icon(entry.icon, 28, bright, center=(row.left + gui.px(32), row.centery))
            left, y = row.left + gui.px(64), row.top + gui.px(19) if menu.explained else row.centery
            name = gui.write(entry.label, 20, bright, True, midleft=(left, y))
            if menu.explained:
                words = text.paragraph(entry.tip, gui.px(16), colour, False, row.right - left - pad)
                gui.surface.blit(words, (left, name.bottom))
