"""The parts of an answer in the side panel: who does what to whom, one verdict, and a card for each roll."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Point
from simulator.model.words import whole_percent
from simulator.ui.art.dice import PIPS
from simulator.ui.kit import text
from simulator.ui.kit.theme import Colour, mix
from simulator.ui.kit.widgets import Button, Column, Gui

WAITING = "…"
MOST_CARDS = 3  # of one kind, such as one for each fighter who is thrown
MORE = "More detail"
SMALLEST_LINE = 14
VERDICT_SIZES, VERDICT_HEIGHT = (29, 26, 23, 21), 81
CARD_HEIGHT, LINE_HEIGHT, DIE = 98, 28, 26
Words = tuple[str, Colour]


class Card(NamedTuple):
    icon: str
    title: str
    subject: str
    colour: Colour
    chance: Fraction | None  # None until it is known
    faces: range = range(0)  # those that bring it about
    need: str = ""  # in words, where the faces do not say it all
    sides: int = 6
    exact: bool = True
    rows: Sequence[tuple[str, str]] = ()  # at its foot, such as to whom the same may happen next


class SetWord(NamedTuple):
    x: int
    row: int
    words: str
    phrase: str  # the coloured one that it is from, if any


def failing(faces: range) -> range:
    return range(0) if not faces else range(faces.stop, 7) if faces.start == 1 else range(1, faces.start)


def _need(card: Card) -> str:
    if card.need or not card.faces:
        return card.need
    first, last = card.faces[0], card.faces[-1]
    return f"{first}+" if last == card.sides else f"{first}-{last}" if last > first else str(first)


def heading(
    column: Column, who: Words, whom: Words | None = None, picker: Button | None = None, picked: str = ""
) -> None:
    """`picker` opens a list, and shows what is `picked` from it."""
    gui, rect = column.gui, column.take(46, 8)
    names = [words for words, _ in filter(None, (who, whom))]
    arrow = gui.px(44) if whom else 0
    room = rect.w - arrow
    if picker:
        wanted = gui.width_of(picked, 18) + gui.px(26)
        spare = room - sum(text.width_of(name, gui.px(24)) for name in names) - gui.px(8)
        box = pygame.Rect(0, rect.top + gui.px(2), min(wanted, max(spare, gui.px(130))), gui.px(42))
        box.right, room = rect.right, room - box.w - gui.px(8)
        ink = gui.face(box, picker)
        gui.write(picked, 18, ink, True, box.w - gui.px(44), midleft=(box.left + gui.px(12), box.centery))
        gui.icon("up" if picker.on else "down", 16, ink, midright=(box.right - gui.px(10), box.centery))
    for size in (32, 28, 24, 21):
        widths = [text.width_of(name, gui.px(size)) for name in names]
        if sum(widths) <= room:
            break
    most = max(room // 2, room - widths[-1]) if whom else room
    first = gui.write(who[0], size, who[1], True, most, midleft=rect.midleft)
    if whom:
        gui.icon("arrow", 28, gui.theme.text, center=(first.right + arrow // 2, rect.centery))
        gui.write(whom[0], size, whom[1], True, room - first.w, midleft=(first.right + arrow, rect.centery))


@lru_cache(maxsize=256)
def _set_out(words: str, marked: tuple[str, ...], size: int, width: int) -> tuple[SetWord, ...]:
    """Word by word, since verdicts differ at every move of the pointer, and their words do not."""
    longest_first = sorted(marked, key=len, reverse=True)
    phrases = "|".join(rf"(?<!\w){re.escape(phrase)}(?!\w)" for phrase in longest_first)
    pieces = re.split(f"({phrases})", words) if phrases else [words]
    parts = [
        (word, piece if place % 2 else "")
        for place, piece in enumerate(pieces)
        for word in re.findall(r" |[^ ]+", piece)
    ]
    runs, x, row = list[SetWord](), 0, 0
    for is_gap, group in groupby(parts, key=lambda part: part[0] == " "):
        joined = list(group)  # a name and its comma stay on one line
        if not is_gap and x and x + sum(text.width_of(word, size) for word, _ in joined) > width:
            x, row = 0, row + 1
        for word, phrase in joined:
            runs.append(SetWord(x, row, word, phrase))
            x += text.width_of(word, size)
    return tuple(run for run in runs if run.words != " ")


def verdict(column: Column, words: str, colours: Mapping[str, Colour] | None = None, ink: Colour | None = None) -> None:
    """One sentence, with some phrases in colour. It takes the room of two large lines, and more only if it must."""
    gui, room = column.gui, column.gui.px(VERDICT_HEIGHT)
    colours = {phrase: colour for phrase, colour in (colours or {}).items() if phrase and phrase in words}
    # Letters average over half their size in width, so a long sentence need not be tried at the larger sizes.
    *larger, smallest = VERDICT_SIZES
    for size in (*(size for size in larger if len(words) * gui.px(size) / 2 <= 2 * column.width), smallest):
        runs, pitch = _set_out(words, tuple(colours), gui.px(size), column.width), gui.px(size * 1.27)
        if (height := (runs[-1].row + 1) * pitch if runs else 0) <= room + 1:
            break
    for x, row, word, phrase in runs:
        colour, most = colours.get(phrase) or ink or gui.theme.text, column.width + 2
        gui.write(word, size, colour, True, most, topleft=(column.left + x, column.y + row * pitch))
    column.y += max(room, height) + gui.px(5)


def invite(column: Column, title: str, words: str, note: str = "") -> None:
    """For a tool that has no question yet."""
    heading(column, (title, column.theme.text))
    verdict(column, words)
    column.note(note)


@lru_cache(maxsize=128)
def dice_picture(faces: range, sides: int, side: int, lit: Colour, unlit: Colour, pips: Colour) -> pygame.Surface:
    large, pitch = 3 * side, round(3 * side * 1.12)
    picture = pygame.Surface((pitch * sides, large), pygame.SRCALPHA)
    picture.fill((*unlit, 0))
    for face in range(1, sides + 1):
        die = pygame.Rect((face - 1) * pitch, 0, large, large)
        pygame.draw.rect(picture, lit if face in faces else unlit, die, border_radius=large // 5)
        for cell in map(int, PIPS[face]):
            pip = die.centerx + (cell % 3 - 1) * large * 0.26, die.centery + (cell // 3 - 1) * large * 0.26
            pygame.draw.circle(picture, pips, pip, large * 0.1)
    return pygame.transform.smoothscale(picture, (pitch * sides // 3, side))


def figure(chance: Fraction | None, exact: bool = True) -> str:
    """An estimate is marked as one, unless it is only a bound."""
    if chance is None:
        return WAITING
    return whole_percent(chance) if exact or not 0.01 <= chance <= 0.99 else f"≈{whole_percent(chance)}"


def _write_to_fit(gui: Gui, words: str, size: int, colour: Colour, bold: bool, width: int, at: Point) -> None:
    """A long name makes the line smaller before it is cut short."""
    sizes = (size, size - 2, SMALLEST_LINE)
    fitting = next((one for one in sizes if text.width_of(words, gui.px(one), bold) <= width), SMALLEST_LINE)
    gui.write(words, fitting, colour, bold, width, midleft=at)


def card(column: Column, card: Card) -> None:
    gui, theme, colour = column.gui, column.theme, card.colour
    rect = column.take(CARD_HEIGHT + 24 * len(card.rows))
    gui.card(rect, mix(theme.panel, colour, 0.12), mix(theme.panel, colour, 0.55))
    left, right, top = rect.left + gui.px(14), rect.right - gui.px(14), rect.top
    shown = figure(card.chance, card.exact)
    large = gui.write(shown, 52 if len(shown) < 4 else 40, colour, True, midright=(right, top + gui.px(44)))
    gui.icon(card.icon, 28, colour, midleft=(left, top + gui.px(26)))
    title = gui.write(card.title, 27, colour, True, midleft=(left + gui.px(38), top + gui.px(26)))
    beside = title.right + gui.px(10)
    _write_to_fit(gui, card.subject, 19, theme.text, False, large.left - beside - 4, (beside, top + gui.px(29)))
    middle, x = top + gui.px(61), left
    if card.faces:
        dice = dice_picture(card.faces, card.sides, gui.px(DIE), colour, mix(theme.raised, theme.dim, 0.2), theme.ink)
        gui.surface.blit(dice, dice.get_rect(midleft=(left, middle)))
        x += dice.get_width() + gui.px(5)
    if need := _need(card):
        is_short = len(need) < 4
        gui.write(need, 24 if is_short else 17, theme.text, is_short, large.left - x, midleft=(x, middle))
    track = pygame.Rect(left, top + gui.px(83), right - left, gui.px(6))
    gui.surface.fill(theme.space, track)
    if card.chance:
        gui.surface.fill(colour, (track.topleft, (max(track.w * float(card.chance), 3), track.h)))
    for row, (words, told) in enumerate(card.rows):
        y = top + gui.px(CARD_HEIGHT + 6 + 24 * row)
        value = gui.write(told, 19, colour, True, int(rect.w * 0.78), midright=(right, y))
        gui.write(words, 18, theme.text, False, value.left - left - gui.px(8), midleft=(left, y))


def link(column: Column, words: str) -> None:
    """What leads from one card to the next."""
    gui, rect = column.gui, column.take(LINE_HEIGHT)
    gui.icon("arrow down", 18, gui.theme.dim, center=(rect.left + gui.px(28), rect.centery))
    _write_to_fit(gui, words, 17, gui.theme.dim, False, rect.w - gui.px(52), (rect.left + gui.px(52), rect.centery))


def line(column: Column, icon: str, words: str, colour: Colour) -> None:
    """One line, whose room is kept even while it has no words."""
    gui, rect = column.gui, column.take(LINE_HEIGHT)
    if words:
        gui.icon(icon, 22, colour, midleft=rect.midleft)
        _write_to_fit(gui, words, 18, colour, True, rect.w - gui.px(32), (rect.left + gui.px(32), rect.centery))


def is_unfolded(column: Column) -> bool:
    return MORE in column.gui.unfolded


def more(column: Column, summary: str) -> bool:
    """The last line of an answer, which unfolds the rest. Returns whether that is on show."""
    gui, rect, opened = column.gui, column.take(LINE_HEIGHT + 8), is_unfolded(column)
    gui.add(rect, Button(MORE, partial(gui.unfolded.symmetric_difference_update, [MORE])))
    arrow = gui.icon("up" if opened else "down", 16, gui.theme.text, midright=rect.midright)
    label = gui.write(
        "Less" if opened else "More", 18, gui.theme.text, True, midright=(arrow.left - gui.px(6), rect.centery)
    )
    gui.write(summary, 17, gui.theme.dim, False, label.left - rect.left - gui.px(8), midleft=rect.midleft)
    return opened
