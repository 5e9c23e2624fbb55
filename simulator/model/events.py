"""What happened in a step, and the record of it. The log, the animation and the replay all read these."""

from dataclasses import dataclass, field
from typing import Any, Literal

from simulator.dice.questions import Roll
from simulator.dice.telling import told
from simulator.geometry.measure import Point
from simulator.model.state import State

EventKind = Literal[
    "note", "move", "push", "drift", "suction", "shot", "stray", "scatter", "blast", "template", "breach"
]

# The rulings that a log can name, as the rulings pages in docs/ head them. A save may hold older names.
Ruling = Literal[
    "",
    "Bottling out",
    "Leading by example",
    "Breach patch",
    "Collapsed sections",
    "Decompression",
    "Equalising",
    "Falling",
    "Fuel slicks",
    "Hatches",
    "Held to one action",
    "Hull is always hit",
    "Hull wins at a joint",
    "Knockback without a hit roll",
    "Loot",
    "No room beside a door",
    "One roll for the wall",
    "Open sewers",
    "Pits",
    "Printed distances",
    "Scatter stops at walls",
    "Scrubbers and breaches",
    "Skipping Priority",
    "Suction along a wall",
    "The abyss and the sump",
    "The end of a battle",
    "Who is at risk",
]


@dataclass(frozen=True)
class Deed:
    """What one fighter did to or for another, which may earn Experience."""

    what: Literal["injured", "out", "rallied", "assisted"]
    fighter: str
    by: str


@dataclass(frozen=True)
class Cue:
    """What the animation needs to know of an event, beyond its path and its dice."""

    what: Literal["", "blow", "hazard", "hull", "rush", "target"] = ""
    by: str = ""  # the id of the fighter or the feature that does it, or of the tile that air rushes from
    on: str = ""  # and of the fighter, the door or the feature that it is done to
    title: str = ""  # of the weapon, or of what a hazard does
    at: tuple[float, float, float] | None = None
    hits: int = 0  # how many land; for a rush of air, the inches that it reaches


NO_CUE = Cue()


@dataclass(frozen=True)
class Event:
    text: str
    kind: EventKind = "note"
    fighter: str | None = None  # who moved along `path`
    path: tuple[Point, ...] = ()
    label: str = ""  # for the board, such as 'Knockback 2"'
    radius: float = 0.0
    ruling: str = ""  # the name of the ruling that decided it
    rolls: tuple[Roll, ...] = ()
    deeds: tuple[Deed, ...] = ()
    # These two are only for watching it, and a save from an earlier release has neither.
    cue: Cue = field(default=NO_CUE, compare=False, repr=False)
    state: State | None = field(default=None, compare=False, repr=False)  # as it left things

    @property
    def line(self) -> str:
        dice = told(self.rolls)
        return (f"{self.text} ({dice})." if dice else f"{self.text}.") + (
            f" Ruling: {self.ruling}." if self.ruling else ""
        )


@dataclass(frozen=True, eq=False)
class Moment:
    """A place in a game's history: a step as it was written, what happened, and the state that it left."""

    state: State
    step: dict[str, Any] | None = None  # None at the start
    events: tuple[Event, ...] = ()

    @property
    def caption(self) -> str:
        return str((self.step or {}).get("caption", ""))

    @property
    def chapter(self) -> str:
        """The title of the chapter of a tour that this step begins, if any."""
        return str((self.step or {}).get("chapter", ""))
