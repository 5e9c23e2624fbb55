"""Setting text. It is always plain text, never markup."""

import re
import unicodedata
from functools import lru_cache

import pygame

from simulator.ui.kit.fonts import Typeface
from simulator.ui.kit.keeping import kept
from simulator.ui.kit.theme import Colour


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False) -> Typeface:
    return Typeface(max(size, 4), bold)


def typeset(text: str) -> str:
    text = unicodedata.normalize("NFC", text.replace("\0", " "))  # a Mac's file names keep accents apart from letters
    return re.sub(r"(?<=\d)-(?=\d\b)", "–", re.sub(r'(?<=\d)"', "″", text))


@lru_cache(maxsize=256)
def width_of(text: str, size: int, bold: bool = True) -> int:
    return font(size, bold).width(typeset(text))


@lru_cache(maxsize=2048)
def line(text: str, size: int, colour: Colour, bold: bool = False, width: int = 100_000) -> pygame.Surface:
    """One line, cut short with an ellipsis if it is wider than `width`."""
    face, text = font(size, bold), typeset(text)[:300]
    while len(text) > 1 and face.width(text) > width:
        text = text[: min(len(text) - 2, len(text) * width // face.width(text) + 2)].rstrip() + "…"
    return face.line(text, colour)


@kept
def paragraph(text: str, size: int, colour: Colour, bold: bool, width: int, centred: bool = False) -> pygame.Surface:
    return font(size, bold).paragraph(typeset(text), colour, max(width, size), centred)


@kept
def balanced(text: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    """Bold and centred, in lines of much the same length, so that no word is left by itself."""
    face, words = font(size, True), typeset(text).split()
    lengths = [face.width(f"{word} ") for word in words]

    def lines(room: int) -> int:
        count, used = 1, 0
        for length in lengths:
            count, used = (count + 1, length) if used and used + length > room else (count, used + length)
        return count

    narrower = (width * twentieths // 20 for twentieths in range(11, 20))
    return paragraph(
        text, size, colour, True, next((room for room in narrower if lines(room) == lines(width)), width), True
    )


@kept
def picked_out(text: str, size: int, colour: Colour, words: tuple[tuple[str, Colour], ...]) -> pygame.Surface:
    """One bold line, in which some words have colours of their own."""
    face, colours = font(size, True), {typeset(word): own for word, own in words}
    either = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    runs = [face.line(run, colours.get(run, colour)) for run in re.split(rf"\b({either})\b", typeset(text)) if run]
    picture, x = pygame.Surface((sum(run.width for run in runs), max(run.height for run in runs)), pygame.SRCALPHA), 0
    for run in runs:
        x = picture.blit(run, (x, 0)).right
    return picture
