"""Which calls of an answer could go the other way, given how sure each position is."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from simulator.analysis.table.answers import TableAnswer
from simulator.analysis.table.asking import ask, question_in
from simulator.analysis.table.shots import ANY_SHOT
from simulator.analysis.table.tape import at_least
from simulator.geometry.measure import Point, along
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import listed
from simulator.odds.interruption import give_way
from simulator.rules.core.measuring import in_the_way
from simulator.rules.tabletop.bases import BY_EYE, error_of, loose_base, with_base, with_stand_ins

NAMED, POINTED = ("shooter", "target", "base"), ("at", "source")  # the keys that give a base, and a point
ARROW = 6.0  # a direction is as sure as a point that is this far along it


class CloseCalls(NamedTuple):
    calls: list[str]  # such as "whether B is at risk"
    spread: float  # how far from the place in the answer the true one may be, if no call changes

    @property
    def words(self) -> str:
        if not self.calls:
            return "No need for a tape" + (
                f", though the place may be {at_least(self.spread)} out." if self.spread else "."
            )
        calls = self.calls if len(self.calls) <= 3 else [*self.calls[:2], f"{len(self.calls) - 2} more"]
        return f"Too close to call without a tape: {listed(calls)}."


def _shifted(state: State, crowd: State, group: Sequence[Fighter], bearing: float) -> State:
    """Each as far as it may be out, or failing room, half as far."""
    for fighter in group:
        spots = (along(fighter.at, bearing, error_of(state, fighter.id) * share) for share in (1, 0.5))
        at = next((spot for spot in spots if not in_the_way(crowd, fighter, spot)), fighter.at)
        base = loose_base(state, fighter.id)
        state = with_base(state, replace(base, at=at)) if base else state.with_fighter(fighter, at=at)
    return state


def _variants(state: State, step: dict[str, Any], ahead: float, error: float) -> Iterator[tuple[State, dict[str, Any]]]:
    """Whatever the step names moves by itself, and all other bases together, each one way or the opposite."""
    crowd, question = with_stand_ins(state), vars(question_in(step))
    named = [crowd.fighter(question[key]) for key in NAMED if question.get(key)]
    groups = [[one] for one in named]
    if others := [fighter for fighter in crowd.on_board if fighter not in named]:
        groups.append(others)
    points = [key for key in POINTED if key in question]
    askew = math.degrees(math.atan(error / ARROW))
    bearing = question.get("bearing")
    arrows = [{}] if bearing is None else [{"bearing": bearing + turn} for turn in (askew, -askew)]
    count = len(groups) + len(points)
    for turn, flips in product((0, 90) if "target" in question else (0, 45, 90, 135), product((0, 180), repeat=count)):
        changed, bearings = state, [ahead + turn + flip for flip in flips]
        for group, bearing in zip(groups, bearings, strict=False):
            changed = _shifted(changed, crowd, group, bearing)
        moved = {key: (*along(question[key][:2], bearings[-1], error), question[key][2]) for key in points}
        walls = state.terrain().walls
        varied = step | {key: to for key, to in moved.items() if walls.clear(question[key][:2], to[:2])}
        yield from ((changed, varied | arrow) for arrow in arrows)


def _end_of(answer: TableAnswer) -> Point | None:
    if not answer.place:
        return None
    return answer.blast.at if answer.blast else answer.shot.end if answer.shot else answer.shoves[0].path[-1]


def doubts_about(state: State, do: str, error: float = BY_EYE, **keys: Any) -> CloseCalls:
    """For the same check as `ask`. Each base has its own error: `error` is that of any point or direction."""
    answer = ask(state, do, **keys)
    calls: dict[str, None] = {}
    spread, end = 0.0, _end_of(answer)
    for changed, step in _variants(state, {"do": do, **keys}, answer.shot.bearing if answer.shot else 0.0, error):
        give_way()
        try:
            other = ask(changed, **step)
        except IllegalStep:  # such as a thrown base that the air no longer reaches
            other = ask(changed, do, door=step["door"]) if "door" in step else answer
        different = _differences(answer, other)
        calls |= dict.fromkeys(different)
        if end and not different and (other_end := _end_of(other)):
            spread = max(spread, math.dist(end, other_end))
    return CloseCalls(list(calls), spread)


def _differences(answer: TableAnswer, other: TableAnswer) -> list[str]:
    """What follows from a call that has changed is not listed too."""
    ours, theirs = answer.calls, other.calls
    if ours.get(ANY_SHOT) != theirs.get(ANY_SHOT):
        return [ANY_SHOT]
    changed = [call for call in {**ours, **theirs} if bool(ours.get(call)) != bool(theirs.get(call))]
    return changed + [call for call, way in answer.details.items() if other.details.get(call, way) != way]
