"""What a player asks of the generator, read as people type it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from simulator.model.errors import find
from simulator.model.fields import STRICT_KEYS, UNITS, Text, Whole

MOST_COMPARTMENTS, MOST_HAZARDS, LONGEST_TABLE = 40, 40, 144
SHAPES = ("cross", "T-junction", "straight", "corner")
PIECES = {
    **{name: name for name in ("compartment", "corridor", "door", *SHAPES)},
    **{"room": "compartment", "pressure door": "door", "T": "T-junction", "tee": "T-junction", "bend": "corner"},
    **{"X": "cross", "cross-junction": "cross", "crossroad": "cross"},
}


def _table(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    side = rf"(\d+(?:[.,]\d+)?) ?({'|'.join(UNITS)})"
    if not (found := re.fullmatch(rf"{side} ?(?:[x×*]|by) ?{side}", " ".join(value.lower().split()))):
        raise ValueError(f'"{value[:40]}" is not a size such as 48x36, 4x3 ft or 120x90 cm')
    usual = "ft" if max(float(found[n].replace(",", ".")) for n in (1, 3)) <= 12 else ""  # no table is 4" across
    units = found[2] or found[4] or usual, found[4] or found[2] or usual
    return [float(found[n].replace(",", ".")) * UNITS[unit] for n, unit in zip((1, 3), units, strict=True)]


def _stock(value: Any) -> Any:
    if isinstance(value, dict):
        value = ", ".join(f"{count} {name}" for name, count in value.items())
    if not isinstance(value, str):
        return value
    stock: Counter[str] = Counter()
    for part in filter(str.strip, re.split(r"[,;+]|\band\b|(?<=[^\d\s,;])\s+(?=\d+ ?[^\d\s,;])", value)):
        if not (found := re.fullmatch(r"(\d{1,4})(?: ?[x×] )? *(\D+)", part.strip())):
            raise ValueError(f'"{part.strip()[:40]}" is not a number and a piece, such as "4 compartments"')
        name = re.sub(r"(?i)((?<=ss)es|(?<!s)s)$", "", found[2])
        stock[PIECES[find("piece", re.sub(r"(?i) (corridor|tile)$", "", name), PIECES)]] += int(found[1])
    return dict(stock) or None


Side = Annotated[float, Field(gt=0, le=LONGEST_TABLE)]


@dataclass(frozen=True, kw_only=True)
class Request:
    __pydantic_config__ = STRICT_KEYS

    seed: Whole = 0
    compartments: Annotated[Whole, Field(ge=0, le=MOST_COMPARTMENTS)] | None = None
    table: Annotated[tuple[Side, Side], BeforeValidator(_table)] | None = None
    tiles: Annotated[dict[str, int] | None, BeforeValidator(_stock)] = None  # the pieces that the player owns
    void_zone: bool = False
    hazards: Annotated[Whole, Field(ge=0, le=MOST_HAZARDS)] = 0
    environment: Text = ""
    scenario: Text = ""

    @cached_property
    def corridors(self) -> int | None:
        """How many the player owns, of every shape."""
        return None if self.tiles is None else sum(self.tiles.get(shape, 0) for shape in ("corridor", *SHAPES))
