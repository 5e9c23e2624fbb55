"""What a report's page and a cure's page share: a finding with its bars, and a picture that is drawn only once."""

from collections.abc import Callable

import pygame

from simulator.analysis.rehearsal.fairness import LEAST_FAIR, MOST_FAIR, Fairness
from simulator.analysis.rehearsal.findings import Finding
from simulator.model.state import State
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.theme import Colour, Theme, mix
from simulator.ui.kit.widgets import Column

EDGE_HEIGHT = 126


class KeptPicture:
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


def show_edge(column: Column, finding: Finding, icon: str, state: State) -> None:
    """A card for a finding with two bars, the longer on the left. The fair band is marked under the middle."""
    gui, theme, rect = column.gui, column.theme, column.take(EDGE_HEIGHT, 6)
    ahead, behind = sorted(finding.bars, key=lambda bar: -bar.share)
    neutral = {behind: theme.bulkhead, ahead: theme.dim}  # a side is no gang's
    colours = {bar: neutral[bar] if bar.gang is None else gang_colour(theme, state, bar.gang) for bar in finding.bars}
    colour, inside = theme.text if ahead.gang is None else colours[ahead], rect.inflate(-gui.px(28), 0)
    gui.card(rect, mix(theme.panel, colour, 0.12), mix(theme.panel, colour, 0.55))
    figure, _, spread = ahead.value.partition(" ")
    large = gui.write(figure, 52, colour, True, midright=(inside.right, rect.top + gui.px(40)))
    gui.icon(icon, 28, colour, midleft=(inside.left, rect.top + gui.px(26)))
    room = large.left - inside.left - gui.px(8)
    gui.write(finding.title, 25, colour, True, room, midleft=(inside.left + gui.px(38), rect.top + gui.px(26)))
    gui.write(f"{ahead.label} {spread}", 19, theme.text, False, room, midleft=(inside.left, rect.top + gui.px(59)))
    track = pygame.Rect(inside.left, rect.top + gui.px(84), inside.w, gui.px(10))

    def fill(colour: Colour, low: float, high: float, top: int, height: int) -> None:
        gui.surface.fill(colour, (track.left + track.w * low, top, max(track.w * (high - low), 2), height))

    fill(colours[behind], 0, 1, track.top, track.h)
    fill(colours[ahead], 0, ahead.share, track.top, track.h)
    low, high = ahead.interval or (0, 1)
    fill(theme.text, low, high, track.centery - gui.px(2), gui.px(4))
    fill(theme.good, LEAST_FAIR, MOST_FAIR, track.bottom + gui.px(3), gui.px(4))
    gui.write("even", 14, theme.good, True, midtop=(track.centerx, track.bottom + gui.px(7)))
    column.note(finding.words)


def verdict_colour(theme: Theme, fairness: Fairness | None) -> Colour:
    is_fair = fairness and fairness.judgement in ("fair", "looks fair") and not fairness.is_masked
    return theme.good if is_fair else theme.accent


def show_finding(column: Column, finding: Finding, state: State) -> None:
    gui, theme = column.gui, column.theme
    column.heading(finding.title)
    column.note(finding.words, theme.text if not finding.bars else None)
    values = max((gui.width_of(bar.value, 17) for bar in finding.bars), default=0)
    labels = max((gui.width_of(bar.label, 17) for bar in finding.bars), default=0)
    labels = int(min(max(labels, column.width * 0.4), column.width * 0.58))
    for bar in finding.bars:
        colour = getattr(theme, finding.tone)
        colour = colour if bar.gang is None else gang_colour(theme, state, bar.gang)
        if is_long := gui.width_of(bar.label, 17) > labels:
            column.note(bar.label, theme.text)
            column.take(-9)
        row = column.take(26)
        gui.write("" if is_long else bar.label, 17, theme.text, False, labels, midleft=row.midleft)
        gui.write(bar.value, 17, colour, True, midright=row.midright)
        track = pygame.Rect(row.left + labels, 0, row.w - labels - values, gui.px(10))
        track.centery = row.centery
        gui.surface.fill(theme.raised, track)
        gui.surface.fill(colour, (track.topleft, (round(track.w * bar.share), track.h)))
        if bar.interval:
            low, high = (track.left + track.w * end for end in bar.interval)
            gui.surface.fill(theme.text, (low, track.centery - 1, max(high - low, 2), 2))
    column.take(6)
