"""The bundled font, with letters from the system's fonts where it has none."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
from pygame.typing import ColorLike

from simulator.model.bundled import ASSETS

FONTS = {False: ASSETS / "fonts" / "Inter-Regular.ttf", True: ASSETS / "fonts" / "Inter-Bold.ttf"}
# Tried before the rest, since they look well beside ours. These are the starts of pygame's names for them.
PREFERRED = (
    *("microsoftyahei", "yugothic", "malgungothic", "segoeui", "nirmalaui"),  # Windows
    *("pingfang", "hiraginosans", "applesdgothicneo", "arialunicode"),  # macOS
    *("notosanscjk", "wenquanyi", "dejavusans", "notosans"),  # Linux
)
NO_LETTER = "\uffff"  # Unicode never assigns it, so it shows what a font draws for a letter that it lacks
TRIAL_SIZE = 24


@lru_cache(maxsize=64)
def _opened(path: Path, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(path, size)


def _letters_in(font: pygame.Font, letters: set[str]) -> set[str]:
    """pygame cannot ask a font what it holds, so each letter is compared with the font's box."""

    def drawn(letter: str) -> bytes:
        return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA") if font.size(letter)[0] else b""

    box = drawn(NO_LETTER)
    return {letter for letter in letters if drawn(letter) != box}


@cache
def _system_fonts() -> list[Path]:
    def rank(name: str) -> int:
        return next((place for place, start in enumerate(PREFERRED) if name.startswith(start)), len(PREFERRED))

    with warnings.catch_warnings(action="ignore"):  # pygame warns of a system that lists none
        # A Mac's Last Resort has a box for every letter.
        names = sorted(name for name in pygame.font.get_fonts() if "lastresort" not in name)
        paths = [pygame.font.match_font(name) for name in sorted(names, key=rank)]
    return [Path(path) for path in dict.fromkeys(paths) if path]


class Fallbacks:
    """Which font draws each letter. The system's are not even listed until ours lacks one."""

    def __init__(self) -> None:
        self._fallback: dict[str, Path | None] = {}  # None for our own

    def runs(self, text: str) -> list[tuple[Path | None, str]]:
        """The text in parts that each have one font."""
        if text.isascii():
            return [(None, text)]
        if new := set(text) - self._fallback.keys():
            self._find(new)
        # A space between two borrowed words stays with them, so that words which run right to left keep their order.
        fallbacks = [self._fallback[letter] for letter in text]
        for place in range(1, len(text) - 1):
            if text[place] == " " and fallbacks[place - 1] == fallbacks[place + 1]:
                fallbacks[place] = fallbacks[place - 1]
        parts = groupby(zip(fallbacks, text, strict=True), key=lambda pair: pair[0])
        return [(fallback, "".join(letter for _, letter in part)) for fallback, part in parts]

    def _find(self, letters: set[str]) -> None:
        self._fallback |= dict.fromkeys(letters)
        lacking = {letter for letter in letters if letter.isprintable() and not letter.isascii()}
        lacking -= _letters_in(_opened(FONTS[False], TRIAL_SIZE), lacking)
        for path in _system_fonts() if lacking else ():
            with suppress(OSError, pygame.error):  # a font that cannot be read
                font = pygame.Font(path, TRIAL_SIZE)
                found = _letters_in(font, lacking)  # first: it raises for a bad font, where get_height would crash
                if font.get_height() <= 2 * TRIAL_SIZE:  # coloured emoji come in one large size only
                    self._fallback |= dict.fromkeys(found, path)
                    lacking -= found
            if not lacking:
                return


FALLBACKS = Fallbacks()


class Typeface:
    """One size and weight. Borrowed letters sit on the bundled font's baseline, within its height."""

    def __init__(self, size: int, bold: bool) -> None:
        self.size = size
        self.own = _opened(FONTS[bold], size)
        self.line_height = self.own.get_linesize()

    def _font(self, fallback: Path | None, run: str) -> pygame.Font:
        if not fallback:
            return self.own
        font, direction = _opened(fallback, self.size), unicodedata.bidirectional(run[0])
        font.set_direction(pygame.DIRECTION_RTL if direction in ("R", "AL") else pygame.DIRECTION_LTR)
        font.set_script("Arab" if direction == "AL" else "Zyyy")  # Arabic letters join
        return font

    def width(self, text: str) -> int:
        return sum(self._font(fallback, run).size(run)[0] for fallback, run in FALLBACKS.runs(text))

    def _borrows(self, text: str) -> bool:
        return any(fallback for fallback, _ in FALLBACKS.runs(text))

    def line(self, text: str, colour: ColorLike) -> pygame.Surface:
        if not self._borrows(text):
            return self.own.render(text, True, colour)
        picture, left = pygame.Surface((self.width(text), self.own.get_height()), pygame.SRCALPHA), 0
        for fallback, run in FALLBACKS.runs(text):
            font = self._font(fallback, run)
            if width := font.size(run)[0]:
                picture.blit(font.render(run, True, colour), (left, self.own.get_ascent() - font.get_ascent()))
            left += width
        return picture

    def paragraph(self, text: str, colour: ColorLike, width: int, centred: bool) -> pygame.Surface:
        if not self._borrows(text):
            self.own.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
            return self.own.render(text, True, colour, wraplength=width)
        lines = [self.line(line, colour) for part in text.splitlines() for line in self._wrapped(part, width)]
        widest = max(line.get_width() for line in lines)
        picture = pygame.Surface((widest, len(lines) * self.line_height), pygame.SRCALPHA)
        for row, line in enumerate(lines):
            picture.blit(line, ((widest - line.get_width()) // 2 if centred else 0, row * self.line_height))
        return picture

    def _wrapped(self, text: str, width: int) -> Iterator[str]:
        """It breaks at spaces, and between the letters of a word that is wider than a line."""
        line = ""
        for word in re.findall(r" *[^ ]+", text):
            for piece in word if self.width(word) > width else [word]:
                if line and self.width(line + piece) > width:
                    yield line
                    line = piece.lstrip()
                else:
                    line += piece
        yield line
