"""Lengths, chances and lists as players read them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from simulator.dice.questions import Player
from simulator.geometry.measure import Point, within


def inches(length: float, *limits: float) -> str:
    """Two decimals, or as many more as it takes to stay on the right side of each limit."""
    places = 2
    while places < 6 and any(within(round(length, places), limit) != within(length, limit) for limit in limits):
        places += 1
    return f'{length:.{places}f}"'


def short_inches(length: float) -> str:
    return f'{round(length, 2):g}"'


def place(point: Point) -> str:
    return f"({round(point[0], 2) + 0.0:g}, {round(point[1], 2) + 0.0:g})"


def percent(chance: Fraction | float) -> str:
    """Only a certainty reads 0% or 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{float(chance):.1%}"


def whole_percent(chance: Fraction | float) -> str:
    """For reading at a glance. Only a certainty reads 0% or 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{int(100 * chance + 0.5)}%"


def listed(items: Iterable[str], last: str = "and") -> str:
    names = list(items)
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "es" if noun.endswith("ch") else "s")


def gang_title(gang: str) -> str:
    """It may be singular or plural, so no verb that follows it may show a number: "will fight", and not "fights"."""
    return gang or "the gang"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capital(text) + ("" if text.endswith((".", "?", "!")) else ".")


def player_of(gang: str) -> Player:
    return Player(capital(gang_title(gang)), gang, stands_for_gang=True)


def tallied(names: Iterable[str]) -> str:
    """Each name once, with its count if that is over 1."""
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items())
