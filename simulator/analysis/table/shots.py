"""Where a miss or a scattered blast ends, and whom it endangers."""

import math
from collections.abc import Hashable, Iterator
from typing import Any

from simulator.analysis.table.answers import TableAnswer, TableOutcome, ToRoll, hull_roll
from simulator.analysis.table.tape import at_least, eighths, on_the_floor, on_the_wall, room_at
from simulator.geometry.measure import Disc, along, gap, heading, nearest_on, within
from simulator.model.fighters import Fighter
from simulator.model.state import Breach, State
from simulator.model.words import capital, listed
from simulator.rules.core.measuring import called, nearest_first
from simulator.rules.shooting.flights import SHY, STRAY_BAND
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.shooting.volleys import STRAY_HITS
from simulator.rules.tabletop.bases import with_stand_ins
from simulator.rules.tabletop.mishaps import Missed, Scattered, missed_shot, scattered_blast, strength_of

NEAR = 2.0  # a base this near a line gets the reason that it is safe
NEAR_A_BLAST = 1.0
ANY_SHOT, THE_HULL = "whether there is a shot", "whether it reaches the hull"


def _outcomes(step: dict[str, Any], breach: Breach | None) -> tuple[TableOutcome, ...]:
    if not breach:
        return (TableOutcome("Done", step),)
    return TableOutcome("No breach", step), TableOutcome("Breached", step | {"breached": True})


def _room_breached(state: State, breach: Breach | None) -> dict[str, Hashable]:
    return {"which room it would breach": state.deck.section_of(breach.tile)} if breach else {}


def _why_safe(state: State, shot: Shot, fighter: Fighter) -> str:
    """For one whom the rules leave out."""
    beside = math.dist(fighter.at, nearest_on(fighter.at, shot.start, shot.near)) - fighter.radius
    nearest = nearest_on(fighter.at, shot.start, shot.end)
    off_the_line = math.dist(fighter.at, nearest) - fighter.radius
    (dx, dy), (x, y) = heading(shot.bearing), shot.near
    is_past = (fighter.at[0] - x) * dx + (fighter.at[1] - y) * dy > 0
    if not state.terrain(fighter.z).walls.clear(fighter.at, along(nearest, shot.bearing + 180, SHY)):
        return "a wall or a shut door is between"
    if within(beside, STRAY_BAND):
        return "on another level"
    if not is_past:
        return f"{at_least(beside)} from the line, not within {eighths(STRAY_BAND)}"
    if math.dist(nearest, shot.end) < SHY and off_the_line > 0:
        return f"the shot ends {at_least(off_the_line)} short"
    if not state.layout.is_station:
        return "past the target"
    if off_the_line > 0:
        return f"past the target, and {at_least(off_the_line)} off the line"
    return "Prone, so the shot flies over" if fighter.prone else "the shot passes above or below"


def _miss_notes(state: State, shot: Shot) -> Iterator[str]:
    crowd = with_stand_ins(state)
    known = {shot.shooter.id, shot.target and shot.target.id, *(fighter.id for fighter in shot.at_risk)}
    near = (fighter for fighter in crowd.along(shot.start, shot.end, NEAR) if fighter.id not in known)
    for fighter in nearest_first(near, shot.shooter.disc):
        yield f"{fighter.name} is safe: {_why_safe(crowd, shot, fighter)}."
    if shot.gun.firepower_dice and shot.takers:
        hull = "" if state.rules.every_stray_hits_hull or not state.layout.is_station else " The hull is rolled once."
        yield f"Rapid Fire: each of its shots can stray.{hull}"
    if shot.recoil:
        yield f"The shooter tests Strength, or recoils {eighths(shot.recoil)}."


def _stray_roll(shot: Shot) -> ToRoll:
    names = [taker.name for taker in shot.takers]
    if shot.always_strays:
        return ToRoll("stray", f"First, {names[0]}", "is hit on", range(1, 7))
    title = f"First, {', then '.join(names)}" if names else f"First, anyone within {eighths(STRAY_BAND)} of the line"
    return ToRoll("stray", title, "is hit on", range(1, STRAY_HITS + 1))


def _in_range(shot: Shot) -> dict[str, Hashable]:
    return {"whether it is in range": shot.band != "out"}


def _too_far(shot: Shot) -> str:
    return f"Out of range, by {at_least(shot.distance - shot.long_range)}. " if shot.band == "out" else ""


def missed(state: State, question: Missed, step: dict[str, Any]) -> TableAnswer:
    shot = missed_shot(state, question).shot
    in_range, too_far = _in_range(shot), _too_far(shot)
    if shot.reason:
        calls = {ANY_SHOT: False, **in_range}
        return TableAnswer(f"{too_far}No shot: {shot.reason}", calls=calls, shot=shot)
    breach, place = shot.breach if shot.hit.strength else None, None
    if shot.reaches_hull:
        verdict, place = "It ends", on_the_wall(state, shot.end, shot.shooter.at)
    elif shot.end_on and shot.end_on.kind != "edge":
        room = room_at(state, along(shot.end, shot.bearing + 180, 10 * SHY))
        verdict = f"It stops at {called(state, shot.end_on)} in {room}"
    elif shot.end_on:
        verdict = "It leaves the table"
    else:
        verdict = (
            "It falls short"
            if too_far
            else f"Its range runs out {eighths(math.dist(shot.near, shot.end))} past the target"
        )
    return TableAnswer(
        too_far + verdict + (", so the hull is safe" if state.layout.is_station and not shot.reaches_hull else ""),
        place,
        (_stray_roll(shot), *([hull_roll("If nobody is hit, the hull", shot.hit.strength)] if breach else [])),
        tuple(_miss_notes(state, shot)),
        _outcomes(step, breach),
        {ANY_SHOT: True, **in_range}
        | {f"whether {taker.name} is at risk": True for taker in shot.takers}
        | {THE_HULL: bool(breach)},
        _room_breached(state, breach),
        tuple(fighter.id for fighter in shot.at_risk),
        shot=shot,
        breach=breach,
    )


def _just_clear(state: State, marker: Disc, caught: list[Fighter]) -> Iterator[str]:
    for fighter in with_stand_ins(state).around(marker.at, marker.radius + NEAR_A_BLAST):
        if fighter not in caught:
            clear = gap(fighter.disc, marker._replace(z=fighter.z))
            yield f"{fighter.name} is safe: " + (f"{at_least(clear)} clear." if clear else "sheltered from it.")


def scattered(state: State, question: Scattered, step: dict[str, Any]) -> TableAnswer:
    burst = scattered_blast(state, question)
    marker, met, breach, caught, gun, shot = burst
    too_far = _too_far(shot) if shot else ""
    notes = ["The marker is first pulled back into range."] if too_far and not question.misfire else []
    if question.distance == 1 and not question.misfire:
        notes.append("With a Hit on the Scatter die it misfires: a dud on 2+, or on the shooter on a 1.")
    calls = {"whether it stays on the table": burst.on_board, THE_HULL: bool(breach)} | (
        _in_range(shot) if shot else {}
    )
    if not burst.on_board:
        return TableAnswer(
            f"{too_far}It leaves the table", notes=tuple(notes), outcomes=_outcomes(step, None), calls=calls
        )
    if breach:
        verdict, place = "It bursts", on_the_wall(state, breach.at, question.at[:2])
    else:
        verdict = f"It stops at {called(state, met)}," if met else "Its middle lands"
        place = on_the_floor(state, marker._replace(radius=0.0))
    names = [fighter.name for fighter in caught]
    hits = [capital(f"{listed(names)} {'are' if len(names) > 1 else 'is'} under the marker.")] if names else []
    return TableAnswer(
        too_far + verdict,
        place,
        (hull_roll("The hull", strength_of(state, question)),) if breach else (),
        (*hits, *notes, *(() if gun.harmless else _just_clear(state, marker, caught))),
        _outcomes(step, breach),
        calls | {f"whether {name} is under it": True for name in names},
        _room_breached(state, breach),
        tuple(fighter.id for fighter in caught),
        blast=marker,
        breach=breach,
    )
