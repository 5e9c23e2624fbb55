"""The round, and all that ending it will change."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from simulator.analysis.table.answers import Shove
from simulator.analysis.table.round_end import RoundEnd
from simulator.analysis.table.tape import eighths
from simulator.model.state import State
from simulator.rules.station.breaches import SUCTION_RANGE
from simulator.ui.kit import text
from simulator.ui.kit.theme import Colour
from simulator.ui.kit.widgets import FINGER, Button, Column, Gui

TITLE, ROOMY, TIGHT = 56, 64, 44


class Change(NamedTuple):
    title: str
    detail: str
    figure: Callable[[Gui, pygame.Rect], pygame.Rect] | None = None  # drawn at the right; it returns what it covers


def _tokens(before: int, after: int, gui: Gui, rect: pygame.Rect) -> pygame.Rect:
    air = gui.theme.air
    drawn = gui.write(str(after), 32, air, True, midright=rect.midright)
    drawn = gui.icon("arrow", 24, air, midright=(drawn.left - gui.px(6), rect.centery))
    drawn = gui.write(str(before), 28, gui.theme.dim, True, midright=(drawn.left - gui.px(6), rect.centery))
    return gui.write("O₂", 16, air, True, midright=(drawn.left - gui.px(8), rect.centery))


def _pull(length: float, gui: Gui, rect: pygame.Rect) -> pygame.Rect:
    drawn = gui.write(eighths(length), 30, gui.theme.drift, True, midright=rect.midright)
    return gui.icon("push", 24, gui.theme.drift, midright=(drawn.left - gui.px(10), rect.centery))


def _out(gui: Gui, rect: pygame.Rect) -> pygame.Rect:
    return gui.write("OUT", 26, gui.theme.danger, True, midright=rect.midright)


def _sucked(shove: Shove) -> Change:
    if not shove.place:
        return Change(f"{shove.name} is dragged into the breach", "Out of Action", _out)
    return Change(f"{shove.name} is pulled {shove.words}", ", ".join(m.words for m in shove.place.measures))


def changes_in(coming: RoundEnd) -> list[Change]:
    changes = [Change(one.title, one.why, partial(_tokens, one.before, one.after)) for one in coming.tokens]
    changes += map(_sucked, coming.sucked)
    if coming.suction:
        who = f"Anyone {'else ' if coming.sucked else ''}within {eighths(SUCTION_RANGE)}"
        changes.append(Change(who, "of a breach is pulled in", partial(_pull, coming.suction)))
    return changes + [Change("", words) for words in coming.left]


def room_for(coming: RoundEnd) -> tuple[int, int]:
    """The height that shows every change, and the least that will do."""
    rows = len(changes_in(coming)) * TIGHT
    return TITLE + rows + 12, TITLE + min(rows, FINGER) + 12


def _draw_change(column: Column, change: Change, height: float) -> None:
    gui, rect = column.gui, column.take(height - 4, 4)
    gui.plate(rect, gui.theme.raised)
    inside, roomy = rect.inflate(-gui.px(24), 0), height >= 56
    width = (change.figure(gui, inside).left - gui.px(6) if change.figure else inside.right) - inside.left

    def wrap(words: str, size: int, colour: Colour, bold: bool) -> None:
        lines = text.paragraph(words, gui.px(size), colour, bold, width)
        gui.surface.blit(lines, lines.get_rect(midleft=inside.midleft).clamp(inside), (0, 0, *inside.size))

    if not change.title:  # a roll that is the players' own
        wrap(change.detail, 17 if roomy else 15, gui.theme.accent, False)
        return
    sizes = [s for s in ((21, 17) if roomy else (17,)) if gui.width_of(change.title, s) - gui.px(22) <= width]
    if not sizes:  # it is the end of a long name that tells one tile from the next
        wrap(change.title, 15, gui.theme.text, True)
        return
    gui.write(change.title, sizes[0], gui.theme.text, True, width, bottomleft=(inside.left, rect.centery + 2))
    is_a_place = not change.figure  # the detail is then what the players must measure
    size = next((s for s in (17, 15) if (roomy or is_a_place) and text.width_of(change.detail, gui.px(s)) <= width), 14)
    ink = gui.theme.text if is_a_place else gui.theme.dim
    gui.write(change.detail, size, ink, False, width, topleft=(inside.left, rect.centery + 1))


def round_list(
    column: Column, state: State, coming: RoundEnd, bottom: int, first: int, turn: Callable[[int], object]
) -> None:
    """From the change `first`. If they do not all fit above `bottom`, a button gives `turn` the next to show."""
    gui, changes = column.gui, changes_in(coming)
    rect = column.take(TITLE)
    gui.write(f"Round {state.round}", 46, gui.theme.text, True, midleft=rect.midleft)
    words = "ENDING IT WILL CHANGE" if changes else "NO TOKENS TO CHANGE"
    gui.write(words, 14, gui.theme.dim, True, bottomright=(rect.right, rect.bottom - gui.px(10)))
    room = (bottom - column.y) / gui.unit - 2
    tight = gui.px(TIGHT) / gui.unit
    if len(changes) * tight <= room:
        for change in changes:
            _draw_change(column, change, min(ROOMY, int(room * gui.unit / len(changes)) / gui.unit))
        return
    first = first if first < len(changes) else 0
    shown = changes[first : first + max(int((room - FINGER) // tight), 0)]
    for change in shown:
        _draw_change(column, change, TIGHT)
    rest = len(changes) - first - len(shown)
    label = f"{rest} {'more' if shown else 'changes'}" if rest else "Back to the first"
    gui.button(column.take(FINGER), Button(label, partial(turn, first + len(shown) if rest else 0), icon="down"))
