"""One small change to a board, and whether some of them leave it legal."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from simulator.analysis.rehearsal.battles import after, deployed, why_unpaired
from simulator.geometry.measure import Point
from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.rules.setup import building

Step = dict[str, Any]
Outline = tuple[Point, ...]
APART = 3.0  # inches between two edits, so that neither is in the other's way


@dataclass(frozen=True)
class Edit:
    kind: Literal["cover", "objective", "door", "zone", "vent"]
    subject: str  # two edits of one kind and subject are alternatives
    words: str
    why: str  # what the battles showed
    steps: tuple[Step, ...]
    promise: float  # a first guess at how much of the side's edge it takes away, where 1 is all
    # For showing it. Each is a point, a line's two ends or a polygon's corners.
    comes: Outline = ()
    goes: Outline = ()

    @property
    def at(self) -> Point:
        xs, ys = zip(*self.comes or self.goes, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def rivals(self, other: "Edit") -> bool:
        return (self.kind, self.subject) == (other.kind, other.subject)

    def goes_with(self, other: "Edit") -> bool:
        return not self.rivals(other) and ("zone" in (self.kind, other.kind) or math.dist(self.at, other.at) >= APART)


def steps_of(edits: Iterable[Edit]) -> tuple[Step, ...]:
    return tuple(step for edit in edits for step in edit.steps)


def on_the_half_inch(point: Sequence[float]) -> Point:
    """Which is easy to measure at the table."""
    return round(2 * point[0]) / 2, round(2 * point[1]) / 2


def spots_near(point: Point, reach: float) -> list[Point]:
    """On the half inch, the nearest first."""
    (x, y), steps = on_the_half_inch(point), range(-int(2 * reach), int(2 * reach) + 1)
    spots = sorted(((x + i / 2, y + j / 2) for i in steps for j in steps), key=lambda spot: math.dist(spot, point))
    return [spot for spot in spots if math.dist(spot, point) <= reach]


def _problems(state: State) -> tuple[set[Point | None], set[Point | None]]:
    """By their places, since an edit may change what things are called."""
    return {problem.at for problem in building.errors(state)}, {problem.at for problem in building.warnings(state)}


def _runs(state: State, script: Sequence[Step]) -> bool:
    try:
        after(state, *script)
    except IllegalStep:
        return False
    return True


def is_legal(state: State, script: Sequence[Step], edits: Iterable[Edit]) -> bool:
    """They break no further building rule, both gangs fit in both zones, and the board's own steps still run."""
    try:
        edited = after(state, *steps_of(edits))
        deployed(edited)
    except IllegalStep:
        return False
    if why_unpaired(edited) or any(
        now - before for now, before in zip(_problems(edited), _problems(state), strict=True)
    ):
        return False
    return _runs(edited, script) or not _runs(state, script)
