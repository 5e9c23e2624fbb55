"""The start screen: new, recent and bundled boards, and autosaves."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

import pygame

from simulator.files.saves.autosaves import Autosave
from simulator.game import load
from simulator.model.errors import BadFile
from simulator.model.words import counted
from simulator.ui.kit.theme import Theme
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.palette import board_picture

AUTOSAVES_LISTED, ACROSS = 30, 5
Opener = Callable[[str | Path], object]


@lru_cache(maxsize=32)
def _thumbnail(board: str, changed: float, size: tuple[int, int], theme: Theme) -> tuple[pygame.Surface, str, str]:
    try:
        state = load(board).state
    except BadFile:
        return pygame.Surface(size), Path(board).name, "It cannot be read"
    left, top, right, bottom = state.deck.bounds
    about = f'{right - left:.3g}" × {bottom - top:.3g}" · {counted(len(state.fighters), "fighter")}'
    return board_picture(state, size, theme), state.name, about


def board_cards(column: Column, heading: str, boards: dict[str, float], open_board: Opener) -> None:
    """Each board comes with when it last changed."""
    gui, names = column.gui, list(boards)
    if names:
        column.heading(heading)
    for card, name in zip(column.grid(len(names), ACROSS, 200), names, strict=True):
        inside = card.inflate(-gui.px(14), -gui.px(14))
        picture, title, about = _thumbnail(name, boards[name], (inside.w, gui.px(134)), gui.theme)
        gui.face(card, Button(title, partial(open_board, name), tip=name if boards[name] else ""))
        gui.surface.blit(picture, inside)
        gui.write(title, 19, gui.theme.text, True, inside.w, midleft=(inside.left, inside.bottom - gui.px(34)))
        gui.write(
            f"{Path(name).name} · {datetime.fromtimestamp(boards[name]):%d %b}" if boards[name] else about,
            16,
            gui.theme.dim,
            False,
            inside.w,
            midleft=(inside.left, inside.bottom - gui.px(10)),
        )


def autosave_rows(column: Column, autosaves: Sequence[Autosave], open_board: Opener, lead: str = "") -> None:
    for one in autosaves[:AUTOSAVES_LISTED]:
        label = f"{lead}{one.name or 'A game'}  ·  {counted(one.steps, 'step')}  ·  {one.written:%d %b, %H:%M:%S}"
        column.buttons(Button(label, partial(open_board, one.path)), height=36)


def recovery_page(column: Column, autosaves: Sequence[Autosave], open_board: Opener) -> None:
    column.title("Carry on where you were?")
    column.note(
        "Selene did not close properly last time. These autosaves stay under Boards, whatever you choose.", size=19
    )
    autosave_rows(column, autosaves, open_board)
