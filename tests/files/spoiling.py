"""Good input, spoiled at random. `FUZZ=50 pytest tests/files -k mutations` tries fifty times as much."""

import copy
import os
import re
from datetime import date

from simulator import BadFile

ODD = [
    *(0, 1, -1, 2, 6, 12, 20, 0.5, 2.5, 1e-9, 1999, 10**30, float("inf"), float("nan"), True, False),
    *("", " ", "-", "x", "4+", '5"', "S", "T", "E", "ash", "bole", "pumps", "link", "影", "x" * 600, "out", "open"),
    *("obstacle", "docking-bay", "maintenance-vent", "master-cogitator", "corridor", "Blast 5", "Template", "Melee"),
    *("platform", "ladder", "pitfall", "turbine", "ductway", "zone-mortalis", "sector-mechanicus", "station", "roll"),
    *([], [[]], [1], [0, 0], [12, 3], [6, 6, 3], [12, 12], [1, 2, 3, 4], ["a", "b"], ["ash", "ash"], [{}]),
    *([[1, 1]], [[1, 1], [1, 1]], [[0, 0], [1, 1], [2, 2]], [[-9, -9], [99, -9], [99, 99]], [[12, 8], [18, 11]]),
    *({}, {"m": 0}, {"hit": [[1]]}, {"hits": [date(2020, 1, 1)]}, date(2020, 1, 1)),
]
IN_JSON = [None, *(value for value in ODD if "date" not in repr(value))]
KEYS = ("at", "shape", "height", "bottom", "id", "width", "short", "ends", "points", "size", "turn", "wall_thickness")
SLIPS = [
    *"\"',;|\t\n\r\0 -+.*#=[]{}()\\″“\ufeff\xa0²٣影",
    "1e999",
    "9" * 5000,
    "null",
    "NaN",
    '"""',
    "\\ud800",
    "Sv",
    "x2",
]
JARGON = re.compile(r"Input should|\bvalid (?!TOML|JSON)|tuple|dataclass|NoneType|Traceback")


def seeds(count):
    return range(count * int(os.environ.get("FUZZ", "1")))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def spoiled(tables, chance, odd=ODD):
    """A value or two is dropped, repeated, nudged, added or replaced."""
    tables = copy.deepcopy(tables)
    for _ in range(chance.choice((1, 1, 2))):
        holder, key = chance.choice(list(places(tables)) or [(tables, "id")])
        way = chance.random()
        if way < 0.15 and holder:
            del holder[key]
        elif way < 0.3 and isinstance(holder, dict):
            holder[chance.choice(KEYS)] = copy.deepcopy(chance.choice(odd))
        elif way < 0.3:
            holder.append(copy.deepcopy(holder[key]))
        elif way < 0.65 and holder and type(holder[key]) in (int, float):
            holder[key] += chance.choice((-6, -2, -1, -0.5, -1e-7, 1e-7, 0.01, 1, 3, 12))
        else:
            holder[key] = copy.deepcopy(chance.choice(odd))
    return tables


def mistyped(text, chance):
    """A few stretches are dropped, repeated or typed over."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 1, 1, 3, 20, len(text)))
        text = (
            text[:start]
            + chance.choice(("", text[start:end] * 2, chance.choice(SLIPS), chance.choice(SLIPS)))
            + text[end:]
        )
    return text


def garbled(data, chance):
    """A few bytes are changed, and the end may be missing."""
    data = bytearray(data)
    for _ in range(chance.choice((1, 2, 8))):
        data[chance.randrange(len(data))] = chance.choice((0, 1, 127, 255, chance.randrange(256)))
    return bytes(data if chance.random() < 0.85 else data[: chance.randrange(len(data))])


def opened(read, path, text):
    """None if it is refused, which must be in plain words that name the file."""
    path.write_text(text, encoding="utf-8")
    try:
        return read(path)
    except BadFile as error:
        assert str(error).startswith(f"{path}: ")
        assert_plain(error)
        return None


def assert_plain(error):
    assert str(error) and len(str(error)) < 900 and not JARGON.search(str(error))
