"""The top bar: the workspaces, the board's name and round, and the few commands that all workspaces share."""

from collections.abc import Sequence

import pygame

from simulator.ui.kit.widgets import FINGER, Button, Gui
from simulator.ui.panels.battle import standing
from simulator.ui.session.session import Session
from simulator.ui.shell.board_controls import stretch_to
from simulator.ui.tools.table.tool import is_at_a_table

ROOMY = 1600  # units across, below which the tabs close up


def _about(session: Session) -> list[str]:
    state = session.animation.shown
    stage = (
        f"Round {state.round}"
        if (state.round > 1 or is_at_a_table(session.game)) and not state.battle
        else standing(state)
    )
    about = [stage if session.game is session.main else "A copy, not saved"]
    if state.environment:
        about.append(state.environment.replace("-", " ").title())
    if state.rules.low_gravity:
        about.append("Low gravity")
    return about


def top_bar(
    gui: Gui, area: pygame.Rect, session: Session, tabs: Sequence[Button], name: Button, commands: Sequence[Button]
) -> None:
    """The board's name is a button too."""
    theme, roomy = gui.theme, area.w >= gui.px(ROOMY)
    gui.surface.fill(theme.panel, area)
    gui.surface.fill(theme.line, (area.left, area.bottom - 1, area.w, 1))
    x = gui.icon("selene", 32, theme.text, midleft=(gui.px(20), area.centery)).right + gui.px(12)
    if roomy:
        x = gui.write("\u200a".join("SELENE"), 20, theme.text, True, midleft=(x, area.centery)).right + gui.px(36)
    for tab in tabs:
        rect = pygame.Rect(x, area.top + gui.px(10), gui.room_for(tab, 20) + gui.px(16 if roomy else 0), gui.px(44))
        gui.button(rect, tab, 20, flat=True)
        stretch_to(gui, area)
        x = rect.right + gui.px(4)
    right = area.right - gui.px(8)
    for command in reversed(commands):
        rect = pygame.Rect(right - gui.px(FINGER), area.top + gui.px(10), gui.px(FINGER), gui.px(44))
        gui.icon_button(rect, command)
        stretch_to(gui, area)
        right = rect.left
    gui.surface.fill(theme.line, (x + gui.px(14), area.top + gui.px(16), 1, gui.px(32)))
    title, x = session.game.state.name, x + gui.px(26)
    width = min(gui.width_of(title, 23) + gui.px(26), max((right - x) * 0.6, gui.px(200)))
    gui.face(rect := pygame.Rect(x, area.top + gui.px(10), width, gui.px(44)), name, flat=True)
    stretch_to(gui, area)
    gui.write(title, 23, theme.text, True, rect.w - gui.px(44), midleft=(x + gui.px(12), area.centery))
    gui.icon("down", 14, theme.dim, midright=(rect.right - gui.px(10), area.centery + 1))
    about, x = _about(session), rect.right + gui.px(10)
    while len(about) > 1 and gui.width_of("  ·  ".join(about)) > right - x:
        about.pop()
    if right - x > gui.px(70):
        gui.write("  ·  ".join(about), 18, theme.dim, False, right - x, midleft=(x, area.centery + 1))
