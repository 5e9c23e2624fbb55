"""The two errors that users meet, and name look-up that suggests what they meant."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

_LOOKALIKES = str.maketrans("‐–—‘’“”", "---''\"\"", "\u200b\ufeff")


class BadFile(ValueError):
    """A file cannot be read. The message names the file, the place and the cause."""


class IllegalStep(ValueError):
    """A step is malformed, or the rules forbid it. Nothing has changed."""


@lru_cache(maxsize=2**15)
def plain(name: str) -> str:
    """A name without the differences that people do not mean, such as case, spaces, hyphens and curly quotes."""
    text = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES).replace("armor", "armour")
    # A gap between digits counts: "c-1-12" and "c-11-2" are different tiles.
    return re.sub(r"(?<!\d) | (?!\d)", "", re.sub(r"[\s_-]+", " ", text))


def nearest(name: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    by_plain = {plain(option): option for option in known}
    close = difflib.get_close_matches(plain(name[:200]), by_plain, n=1, cutoff=likeness)
    return by_plain[close[0]] if close else None


def unknown(what: str, name: str, known: Collection[str]) -> str:
    message = f'there is no {what} "{name[:200]}"'
    if meant := nearest(name, known):
        return f'{message}: did you mean "{meant}"?'
    return f"{message}; the choice is: {', '.join(known)}" if 0 < len(known) <= 30 else message


def match(name: str, known: Collection[str]) -> str | None:
    if name in known:
        return name
    wanted, options = plain(name), list(map(plain, known))
    return list(known)[options.index(wanted)] if wanted in options else None


def find(what: str, name: str, known: Collection[str]) -> str:
    found = match(name, known)
    if found is None:
        raise IllegalStep(unknown(what, name, known))
    return found
