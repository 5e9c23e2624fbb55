"""Text entry, which pygame_gui provides. It is slow to load, so this is imported on first use."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
import pygame_gui
from pygame_gui.elements import UITextEntryLine

from simulator.ui.text import FONTS
from simulator.ui.theme import Theme
from simulator.ui.widgets import Control, Field, Gui


@lru_cache(maxsize=1)
def _manager(size: tuple[int, int], theme: Theme, unit: float) -> pygame_gui.UIManager:
    shades = {
        theme.raised: "normal_bg hovered_bg disabled_bg active_bg",
        theme.space: "dark_bg",
        theme.accent: "selected_bg normal_border hovered_border selected_border text_cursor",
        theme.text: "normal_text hovered_text active_text",
        theme.ink: "selected_text",
    }
    colours = {
        name: "#{:02x}{:02x}{:02x}".format(*colour) for colour, names in shades.items() for name in names.split()
    }
    font = {
        "name": "inter",
        "size": str(round(17 * unit)),
        "regular_path": str(FONTS[False]),
        "bold_path": str(FONTS[True]),
    }
    entry = {"font": font, "misc": {"shadow_width": "0", "border_width": "1"}}
    return pygame_gui.UIManager(size, {"defaults": {"colours": colours}, "text_entry_line": entry})


class Typing:
    """One text field that has the keyboard until it is `done`."""

    def __init__(self, gui: Gui, rect: pygame.Rect, field: Field, pixel_ratio: float) -> None:
        self.manager = _manager(gui.surface.get_size(), gui.theme, gui.unit)
        self.manager.mouse_pos_scale_factor = [pixel_ratio, pixel_ratio]
        self.field, self.done, self.tabbed = field, False, False
        self.entry = UITextEntryLine(rect, self.manager, initial_text=field.value)
        self.entry.set_text_length_limit(500)
        self.manager.set_focus_set(self.entry)
        self.entry.select_range = [0, len(field.value)]
        self.entry.edit_position = len(field.value)

    def handle(self, event: pygame.Event, pixel: tuple[float, float]) -> bool:
        """Returns whether the event is used up. A click outside a field ends the typing, and still counts."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_ESCAPE:
            self._finish(keep=False)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB):
            self.tabbed = key == pygame.K_TAB
            self._finish()
            if not self.tabbed:
                self.field.then()
        elif event.type == pygame.MOUSEBUTTONDOWN and not self.entry.rect.collidepoint(pixel):
            self._finish()
            return False
        else:
            self.manager.process_events(event)
        return True

    def _finish(self, keep: bool = True) -> None:
        self.done = True
        self.manager.clear_and_reset()  # type: ignore[no-untyped-call]
        if keep and (typed := self.entry.get_text()) != self.field.value:
            self.field.commit(typed)

    def draw(self, surface: pygame.Surface, controls: Iterable[Control]) -> None:
        """It follows its field, which moves when the panel above it changes."""
        boxes = [
            c.rect for c in controls if isinstance(c.widget, Field) and c.widget.label == self.field.label and c.rect.h
        ]
        if boxes and self.entry.rect.topleft not in [box.topleft for box in boxes]:
            self.entry.set_position(boxes[0].topleft)
        self.manager.update(1 / 60)
        self.manager.draw_ui(surface)
