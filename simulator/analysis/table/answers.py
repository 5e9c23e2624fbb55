"""What a check tells the players."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from simulator.analysis.table.tape import TapePlace
from simulator.geometry.measure import Disc, Point
from simulator.model.state import Breach
from simulator.model.words import sentence
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.station.breaches import to_breach


class ToRoll(NamedTuple):
    kind: Literal["stray", "hull"]
    title: str  # such as "If nobody is hit, the hull"
    verb: str  # such as "breaks on"
    faces: range  # of a D6

    @property
    def need(self) -> str:
        first, last = self.faces[0], self.faces[-1]
        return str(first) if first == last else f"{first}+" if last == 6 else f"{first}-{last}"


def hull_roll(title: str, strength: int) -> ToRoll:
    return ToRoll("hull", title, "breaks on", range(to_breach(strength), 7))


class TableOutcome(NamedTuple):
    label: str
    step: dict[str, Any]  # that applies it


class Shove(NamedTuple):
    """A base's forced move."""

    name: str
    path: tuple[Point, ...]
    radius: float
    words: str  # how far, and what stops it
    place: TapePlace | None  # where it ends; None if it has left the board


@dataclass(frozen=True)
class TableAnswer:
    verdict: str  # it leads on to the place, if there is one
    place: TapePlace | None = None
    rolls: tuple[ToRoll, ...] = ()
    notes: tuple[str, ...] = ()
    outcomes: tuple[TableOutcome, ...] = ()
    calls: Mapping[str, Hashable] = field(default_factory=dict)  # each thing that it decides, and which way
    details: Mapping[str, Hashable] = field(default_factory=dict)  # calls that arise only if another goes this way
    at_stake: tuple[str, ...] = ()  # the ids of the bases that are at risk, under a marker or in a rush of air
    shot: Shot | None = None
    blast: Disc | None = None
    breach: Breach | None = None  # that a roll could make
    shoves: tuple[Shove, ...] = ()

    @property
    def headline(self) -> str:
        return sentence(f"{self.verdict} {self.place.words}" if self.place else self.verdict)

    @property
    def lines(self) -> list[str]:
        rolls = (f"{roll.title} {roll.verb} {roll.need}." for roll in self.rolls)
        return [self.headline, *rolls, *self.notes]
