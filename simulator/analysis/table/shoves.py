"""Where a drift, a knockback or a rush of air leaves a base."""

import math
from collections.abc import Hashable, Iterator
from typing import Any

from simulator.analysis.table.answers import Shove, TableAnswer, TableOutcome
from simulator.analysis.table.tape import eighths, on_the_floor
from simulator.geometry.measure import TOUCH, length_of
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import capital, listed, sentence
from simulator.rules.core.measuring import KEEP_AWAY, called, fighters_within
from simulator.rules.core.names import door_title
from simulator.rules.movement.knockback import HEAVY
from simulator.rules.movement.pushes import crashes
from simulator.rules.station.decompression import CRASH_STRENGTH
from simulator.rules.tabletop import mishaps
from simulator.rules.tabletop.mishaps import Drifted, KnockedBack, OpenedDoor
from simulator.rules.tabletop.playing import Played


def _shove(played: Played, was: Fighter, now: Fighter) -> Shove:
    push = played.pushes.get(was.id)
    path = push.path if push else (was.at,)
    words = eighths(length_of(path) if push else math.dist(was.at, now.at))
    if push and push.stopped_by:
        words += f", into {called(played.before, push.stopped_by)}"
    path += (now.at,) if math.dist(path[-1], now.at) > TOUCH else ()
    return Shove(was.name, path, was.radius, words, on_the_floor(played.after, now.disc) if now.on_board else None)


def shoves_in(played: Played) -> tuple[Shove, ...]:
    return tuple(_shove(played, was, now) for was, now in played.moved)


def left_to_roll(played: Played) -> list[str]:
    return [sentence(words) for words in played.left]


def _afterwards(state: State, played: Played) -> Iterator[str]:
    yield from left_to_roll(played)
    for was, now in played.moved:
        if now.z < was.z:
            yield f"{now.name} falls {eighths(was.z - now.z)}."
        near = fighters_within(played.after, now.disc, KEEP_AWAY) if state.loose_bases and now.on_board else []
        if others := [other.name for other in near if other.id != now.id]:
            yield f"If {listed(others, 'or')} is an enemy, shift {now.name} to {eighths(KEEP_AWAY)} away."


def _one_shove(state: State, played: Played, name: str, verb: str, step: dict[str, Any], *notes: str) -> TableAnswer:
    fighter = played.before.fighter(name)
    shove, push = _shove(played, fighter, played.after.fighters[fighter.id]), played.pushes.get(fighter.id)
    return TableAnswer(
        f"{shove.name} {verb} {shove.words}" + (", and ends" if shove.place else ", and is lost"),
        shove.place,
        notes=(*notes, *_afterwards(state, played)),
        outcomes=(TableOutcome(f"Move {shove.name}", step),),
        calls={f"whether {shove.name} collides": bool(push and push.stopped_by)},
        shoves=(shove,),
    )


def drifted(state: State, question: Drifted, step: dict[str, Any]) -> TableAnswer:
    played = mishaps.drifted_base(state, question)
    now = played.after.fighter(question.base)
    return _one_shove(state, played, now.id, "drifts", step, f"{now.name} is {'' if now.prone else 'not '}Pinned.")


def knocked_back(state: State, question: KnockedBack, step: dict[str, Any]) -> TableAnswer:
    if not mishaps.knockback_of(state, question):
        why = (
            f"it is below Strength {HEAVY}, and has no Knockback" if state.rules.low_gravity else "it has no Knockback"
        )
        return TableAnswer(f"A {state.weapon(question.weapon).name} knocks nobody back: {why}")
    played = mishaps.knocked_base(state, question)
    fighter = played.before.fighter(question.base)
    push = played.pushes.get(fighter.id)
    collision = ["The collision adds 1 Damage."] if push and push.stopped_by else []
    trigger = f"Only if the hit roll was at least {fighter.name}'s Strength."
    return _one_shove(state, played, fighter.id, "goes", step, *collision, trigger)


def opened_door(state: State, question: OpenedDoor, step: dict[str, Any]) -> TableAnswer:
    door = state.door(question.door).id
    rush, played = mishaps.rush_through(state, door), mishaps.opened_door(state, question)
    outcomes = (TableOutcome("Destroy it" if question.destroyed else "Open it", step),)
    if not rush.reach:
        return TableAnswer(capital(f"no air rushes through {door_title(state, door)}"), outcomes=outcomes)
    notes = []
    caught = [fighter.id for fighter, _ in rush.caught]
    calls = {f"whether the air reaches {one.name}": one.id in caught for one in played.before.on_board}
    details: dict[str, Hashable] = {}
    thrown = [(was, played.after.fighters[was.id]) for was, _ in rush.caught if was.id in played.pushes]
    shoves = tuple(_shove(played, was, now) for was, now in thrown)
    for (was, now), shove in zip(thrown, shoves, strict=True):
        crashed = details[f"whether {was.name} collides"] = crashes(played.pushes[was.id])
        hit = f"takes a S{CRASH_STRENGTH} Concussion hit"
        after = listed([*(["is Pinned"] if now.prone else []), *([hit] if crashed else [])])
        ends = shove.place.words if shove.place else "off the board"
        notes.append(
            f"{was.name} is thrown {shove.words}, and ends {ends}." + (f" {was.name} {after}." if after else "")
        )
    others = played._replace(left={words: roll for words, roll in played.left.items() if roll != "wound"})
    return TableAnswer(
        f"Air rushes out of {state.deck.title(state.deck.section_of(rush.high))}: "
        f"{rush.pressures[0]} Oxygen in all, against {rush.pressures[1]}. "
        f"Everyone within {eighths(rush.reach)} of the door tests Strength",
        notes=(*notes, *_afterwards(state, others)),
        outcomes=outcomes,
        calls=calls,
        details=details,
        at_stake=tuple(caught),
        shoves=shoves,
    )
