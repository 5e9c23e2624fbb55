"""What a report's page and a cure's page share: a finding with its bars, and a picture that is drawn only once."""

from collections.abc import Callable

import pygame

from simulator.analysis.rehearsal.fairness import Fairness
from simulator.analysis.rehearsal.findings import Finding
from simulator.model.state import State
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Column


class Picture:
    def __init__(self, draw: Callable[..., pygame.Surface]) -> None:
        """`draw` takes the subject, a size, a theme and a unit."""
        self._draw = draw
        self._drawn: tuple[object, pygame.Surface] | None = None

    def show(self, column: Column, subject: object, height: float) -> None:
        """`height` is a share of the column's width."""
        gui = column.gui
        rect = column.take(column.width * height / gui.unit, 4)
        key = subject, rect.size, gui.theme, gui.unit * 0.9
        if not self._drawn or self._drawn[0] != key:
            self._drawn = key, self._draw(*key)
        gui.surface.blit(self._drawn[1], rect)


def verdict_colour(theme: Theme, fairness: Fairness | None) -> Colour:
    is_fair = fairness and fairness.judgement in ("fair", "looks fair") and not fairness.is_masked
    return theme.good if is_fair else theme.accent


def show_finding(column: Column, finding: Finding, state: State) -> None:
    gui, theme = column.gui, column.theme
    column.heading(finding.title)
    column.note(finding.words, theme.text if not finding.bars else None)
    values = max((gui.width_of(bar.value, 17) for bar in finding.bars), default=0)
    for bar in finding.bars:
        colour = getattr(theme, finding.tone)
        colour = colour if bar.gang is None else gang_colour(theme, state, bar.gang)
        if is_long := gui.width_of(bar.label, 17) > column.width * 0.42:
            column.note(bar.label, theme.text)
            column.take(-9)
        row = column.take(26)
        gui.write("" if is_long else bar.label, 17, theme.text, False, int(row.w * 0.38), midleft=row.midleft)
        gui.write(bar.value, 17, colour, True, midright=row.midright)
        track = pygame.Rect(row.left + row.w * 0.4, 0, row.w * 0.6 - values, gui.px(10))
        track.centery = row.centery
        gui.surface.fill(theme.raised, track)
        gui.surface.fill(colour, (track.topleft, (round(track.w * bar.share), track.h)))
        if bar.interval:
            low, high = (track.left + track.w * end for end in bar.interval)
            gui.surface.fill(theme.text, (low, track.centery - 1, max(high - low, 2), 2))
    column.take(6)
