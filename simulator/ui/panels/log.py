"""What has happened, in plain English."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import pygame

from simulator.model.events import Moment
from simulator.ui.kit import text
from simulator.ui.kit.widgets import Button, Column, Gui
from simulator.ui.session.session import Session

STEPS_ON_THE_PAGE = 100


def _lines(moment: Moment) -> list[str]:
    return [*filter(None, [moment.caption]), *(event.line for event in moment.events)]


def _seen(session: Session) -> Moment:
    """As much of the last step as has played out."""
    return replace(session.game.moment, events=session.animation.playback.begun(session.animation.elapsed))


def _newest_first(session: Session) -> Iterator[tuple[str, bool]]:
    game = session.game
    yield from ((line, True) for line in reversed(_lines(_seen(session))))
    for place in range(game.cursor - 1, 0, -1):
        yield from ((line, False) for line in reversed(_lines(game.history[place])))


def latest_that_fit(column: Column, newest_first: Iterable[tuple[str, bool]]) -> bool:
    """In the order in which they happened. Each line comes with whether it is bright. Returns whether there is any."""
    gui, theme = column.gui, column.theme
    room, pictures = column.bottom - column.y, list[pygame.Surface]()
    for line, is_bright in newest_first:
        picture = text.paragraph(line, gui.px(17), theme.text if is_bright else theme.dim, False, column.width)
        room -= picture.get_height() + gui.px(5)
        if room < 0 and pictures:
            break
        pictures.append(picture)
    for picture in reversed(pictures):
        gui.surface.blit(picture, (column.left, column.y), (0, 0, column.width, column.bottom - column.y))
        column.y += picture.get_height() + gui.px(5)
    return bool(pictures)


def log_tail(gui: Gui, area: pygame.Rect, session: Session) -> None:
    """The lines of the last step are bright."""
    column = Column(gui, area)
    column.heading("Log")
    whole = pygame.Rect(0, area.top + gui.px(6), gui.px(50), gui.px(26))
    whole.right = area.right
    gui.button(
        whole,
        Button("All", partial(session.pages.show, partial(log_page, session=session)), tip="The whole log"),
        15,
    )
    if not latest_that_fit(column, _newest_first(session)):
        column.note("Nothing has happened yet.")


def log_page(column: Column, session: Session) -> None:
    game = session.game
    column.title("Log")
    for place in range(game.cursor, max(game.cursor - STEPS_ON_THE_PAGE, 0), -1):
        column.heading(f"Step {place}")
        for line in _lines(_seen(session) if place == game.cursor else game.history[place]):
            column.note(line, column.theme.text)
    if game.cursor > STEPS_ON_THE_PAGE:
        column.note("Go back along the timeline for earlier steps.")
