"""What each key does, on any keyboard layout."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from simulator.ui.kit.widgets import Button, toggle
from simulator.ui.panels.dice_tray import tray_of
from simulator.ui.projector.tour import Tour
from simulator.ui.shell.app import App
from simulator.ui.shell.sidebar import main_buttons, step_buttons
from simulator.ui.workspaces.table import TABLE

LETTER_PLACES = {getattr(pygame, f"KSCAN_{letter}"): letter for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
Keys = dict[str, Callable[[], object]]
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
REPEATED = (*ARROWS, *(f"Shift+{arrow}" for arrow in ARROWS), "+", "=", "-", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")
ENDS_TYPING = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_TAB)
NAMED = {
    pygame.K_TAB: "Tab",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_SPACE: "Space",
    pygame.K_DELETE: "Delete",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_PAGEUP: "Page Up",
    pygame.K_PAGEDOWN: "Page Down",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 13)},
}


def shortcut(event: pygame.Event) -> str:
    """Such as "Ctrl+Shift+Z". A Latin letter goes by its cap, and any other letter by its place on the keyboard."""
    typed = getattr(event, "unicode", "")
    command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    if pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    elif event.key in NAMED:
        name = NAMED[event.key]
    elif typed.isascii() and typed.isprintable() and typed and not command:
        return str(typed)
    else:
        name = LETTER_PLACES.get(getattr(event, "scancode", 0), "")
    if event.mod & pygame.KMOD_SHIFT:
        name = f"Shift+{name}"
    return f"Ctrl+{name}" if command else name


class HeldKeys:
    """pygame repeats a key from a timer until it reads the release, so one tap of a slow command arrives as several."""

    def __init__(self) -> None:
        self._down: set[int] = set()

    def without_stray_repeats(self, events: Sequence[pygame.Event], typing: bool) -> list[pygame.Event]:
        """A repeat counts only for a key that is meant to be held, and only if it is the latest news of the keys."""
        keys = [event for event in events if event.type in (pygame.KEYDOWN, pygame.KEYUP)]
        kept = []
        for event in events:
            if event.type == pygame.KEYUP:
                self._down.discard(event.scancode)
            elif event.type == pygame.KEYDOWN:
                may_repeat = event.key not in ENDS_TYPING if typing else shortcut(event) in REPEATED
                if event.scancode in self._down and not (may_repeat and event is keys[-1]):
                    continue
                self._down.add(event.scancode)
            kept.append(event)
        return kept


def press_key(app: App, key: str) -> None:
    """Whatever is in front has the keys."""
    board_input, session = app.board_input, app.session
    if dialog := app.dialogs.open:
        keys: Keys = {
            **dict.fromkeys(("Esc", "F1", "?"), app.dialogs.close),
            "Enter": partial(_press_main, app, dialog.row),
        }
    elif app.operator.menus.open:
        keys = {"Esc": app.operator.menus.close}
    elif board_input.pressed:
        keys = {"Esc": board_input.let_go, **({"Space": board_input.drag.add_waypoint} if board_input.drag else {})}
    elif app.projector.draft:
        keys = _projector(app) | {arrow: partial(app.projector.nudge, *way) for arrow, way in ARROWS.items()}
        keys["Esc"] = app.projector.set_aside
    elif tour := app.presenter.showing:
        keys = _projector(app) | _touring(app, tour)
    else:
        keys = _projector(app) | _always(app) | (tray_of(session).keys() if session.prompt else _in_play(app))
    keys["F11"] = toggle(app.commands, "full_screen")
    if key in keys:
        keys[key]()


def _press_main(app: App, buttons: Sequence[Button]) -> None:
    if main := next((button for button in buttons if button.on), None):
        main.click(app.session.notices.tell)


def _enter(app: App) -> None:
    shows_no_page = app.projector.takes_over and not app.session.prompt
    _press_main(app, step_buttons(app.toolbox) if shows_no_page else main_buttons(app.toolbox, app.operator.workspace))


def _projector(app: App) -> Keys:
    projector = app.projector
    return {
        "F5": app.switch_projector,
        "F6": projector.freeze,
        "F7": projector.turn,
        "F8": toggle(projector.audience, "rings"),
        "G": app.board_input.tilt,
        "[": partial(app.board_input.swing, 1),
        "]": partial(app.board_input.swing, -1),
        "F9": app.presenter.back_to_the_tour,
        ".": projector.black_out,
        "Tab": projector.toggle_sheet,
        "F4": projector.mute,
        "Ctrl+Q": app.file_menu.quit,
        **dict.fromkeys(("F1", "?"), app.commands.show_help),
    }


def _touring(app: App, tour: Tour) -> Keys:
    presenter, projector = app.presenter, app.projector
    return {
        **dict.fromkeys(("Space", "Right", "Down", "Page Down"), partial(presenter.step, 1)),
        **dict.fromkeys(("Left", "Up", "Page Up", "Backspace"), partial(presenter.step, -1)),
        **dict.fromkeys(("T", "Enter"), presenter.take_over),
        **dict.fromkeys(("P", "F5", "Shift+F5"), presenter.play_or_pause),  # a clicker's "start" button sends F5
        **{str(n): partial(presenter.back_to_the_tour, first) for n, first in enumerate(tour.chapters.values(), 1)},
        "B": projector.black_out,
        "M": projector.toggle_sheet,
        "L": toggle(tour, "loops"),
        "Home": partial(presenter.back_to_the_tour, 0),
        "Esc": projector.toggle_sheet if projector.sheet and projector.takes_over else presenter.leave_audience,
    }


def _always(app: App) -> Keys:
    session, board_input, file_menu, step = app.session, app.board_input, app.file_menu, 80 * app.gui.unit
    by_tiles = app.projector.locked and app.projector.takes_over
    return {
        "Enter": partial(_enter, app),
        "Ctrl+Z": session.undo,
        **dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), session.redo),
        "Page Up": session.step_back,
        "Page Down": session.step_on,
        "Ctrl+S": file_menu.save_board if app.toolbox.tool.edits_board else file_menu.save,
        "Ctrl+Shift+S": file_menu.choose_save,
        "Ctrl+O": file_menu.choose_file,
        "F": board_input.fit,
        "W": partial(board_input.step_level, 1),
        "X": partial(board_input.step_level, -1),
        "I": session.toggle_shooter_view,
        "O": session.toggle_air,
        **dict.fromkeys(("+", "="), partial(board_input.zoom, 1.25)),
        "-": partial(board_input.zoom, 0.8),
        **{
            f"Shift+{arrow}": partial(app.projector.nudge, dx, dy)
            if by_tiles
            else partial(board_input.pan, -dx * step, -dy * step)
            for arrow, (dx, dy) in ARROWS.items()
        },
    }


def _in_play(app: App) -> Keys:
    session, board_input = app.session, app.board_input
    # At a real table, a key that is brushed must not take up a tool that plays the game.
    tools = () if app.operator.workspace is TABLE else app.toolbox.tools.values()
    return {
        **{tool.key: partial(app.toolbox.use, tool) for tool in tools if tool.key},
        **{one.key: partial(app.operator.open, one) for one in app.operator.workspaces.values() if one.key},
        **{arrow: partial(board_input.nudge, *way) for arrow, way in ARROWS.items()},
        **dict.fromkeys(("Delete", "Backspace"), partial(_remove, app)),
        "Q": partial(board_input.turn, -1),
        "E": partial(board_input.turn, 1),
        "U": partial(board_input.heighten, 1),
        "J": partial(board_input.heighten, -1),
        "Esc": partial(_escape, app),
        "Space": session.animation.skip,
        "/": session.animation.hurry,
        "Home": partial(session.go_to, 0),
        "End": partial(session.go_to, len(session.game.history) - 1),
    }


def _remove(app: App) -> None:
    chosen = [id for id in app.session.selection.ids if id in app.session.state.fighters]
    if not app.toolbox.tool.remove() and chosen:
        app.session.play(do="remove-fighter", fighters=chosen)


def _escape(app: App) -> None:
    """One thing at a time, the nearest first."""
    session = app.session
    if app.projector.takes_over:
        leave = app.presenter.back_to_the_tour if app.presenter.trying else app.presenter.leave_audience
        if app.projector.sheet:
            app.projector.toggle_sheet()
        else:
            leave()
    elif session.pages.current:
        session.pages.close()
    elif session.animation.running:
        session.animation.skip()
    elif app.toolbox.cancel():
        return
    elif app.presenter.trying and not session.selection.ids:
        app.presenter.back_to_the_tour()
    else:
        app.commands.full_screen = app.commands.full_screen and bool(session.selection.ids)
        session.selection.clear()
