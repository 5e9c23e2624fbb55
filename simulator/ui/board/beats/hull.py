"""The beats of a hit on the hull: it holds, or it tears and the section locks down."""

from functools import partial

import shapely

from simulator.geometry.measure import Point, along, between
from simulator.geometry.sight.scene import Point3
from simulator.model.events import Event
from simulator.model.state import Breach, State
from simulator.model.tiles import Group
from simulator.model.words import counted
from simulator.ui.art.breaches import outwards
from simulator.ui.art.dice import DiceCard
from simulator.ui.art.effects import sprays
from simulator.ui.art.effects.light import ease
from simulator.ui.art.effects.sprays import draw_spray
from simulator.ui.art.lighting import locked_down
from simulator.ui.board.beats.beat import Beat, Script, over
from simulator.ui.board.beats.changes import show_changes
from simulator.ui.board.beats.rolls import CARD_SECONDS, TUMBLING, card_of, roll_out, throws_of
from simulator.ui.board.scene import Scene

PLUME_FAN = 28  # degrees to each side of a breach, which its banner keeps off


def _strike_hull(script: Script, event: Event, at: Point3, out: float, caption: str) -> Beat:
    *earlier, last = throws_of(event.rolls) or [()]
    roll_out(script, earlier)
    places = along(at[:2], out, -3), along(at[:2], out, 1.5), at[:2]
    sparks = script.add("It strikes the hull", 0.25, *places, sound="clang")
    sparks.show(over(draw_spray, sprays.HULL_SPARKS, at, out + 180), 0.9)
    beat = script.add(caption, CARD_SECONDS + 0.1, *places, lands=TUMBLING)
    if last:
        beat.hold_up(card_of(last, "hull"), at[:2])
    return beat


def _way_out(state: State, at: Point) -> float:
    return outwards(min(state.layout.tiles, key=lambda tile: tile.polygon.distance(shapely.Point(at))), at)


def holds(script: Script, event: Event, after: State) -> Beat:
    at = event.cue.at or (0.0, 0.0, 0.0)
    return _strike_hull(script, event, at, _way_out(after, at[:2]), event.text)


def _tear(torn: Breach, scene: Scene, share: float) -> None:
    scene.tearing[torn] = ease(share)


def _keep_dark(section: Group, scene: Scene, share: float) -> None:
    scene.alarms[section] = 0.0


def breach(script: Script, event: Event, after: State) -> Beat:
    at = event.cue.at or (*event.path[0], 0.0)
    out = _way_out(after, at[:2])
    if event.rolls:
        _strike_hull(script, event, at, out, "")
    plume = [along(at[:2], out + side, 5) for side in (-PLUME_FAN, PLUME_FAN)]
    places = at[:2], *plume, along(at[:2], out, -3), at[:2]
    beat = script.add("The hull tears. The air rushes out", 0.75, *places, sound="boom")
    beat.flashes = True
    beat.paths.append((at[:2], *plume, at[:2]))
    beat.hold_up(DiceCard("BREACH", meaning="danger"), at[:2])
    beat.show(over(draw_spray, sprays.DRAUGHT, at, out + 180), 1.3)
    beat.show(over(draw_spray, sprays.ESCAPING, at, out), 1.1)
    beat.show(over(draw_spray, sprays.HULL_SHARDS, at, out), 1.6)
    for torn in (one for one in after.breaches if one not in script.state.breaches):
        beat.show(partial(_tear, torn), 0.3)
        section = after.deck.section_of(torn.tile)
        if not any(other.tile in section for other in script.state.breaches):  # its alarm is the next beat's
            beat.show(partial(_keep_dark, section))
    return beat


def _raise_alarm(section: Group, scene: Scene, share: float) -> None:
    scene.alarms[section] = min(share * 3, 1)


def lock_down(script: Script, events: tuple[Event, ...]) -> None:
    """Every door that a breach locks slams in one beat."""
    before = after = script.state
    while script.told < len(events) and (then := events[script.told].state) and _only_locks(after, then):
        after, script.told = then, script.told + 1
    section = after.deck.section_of(after.breaches[-1].tile)
    locked = [door for door, now in after.doors.items() if now != before.doors[door]]
    if not locked and (section not in locked_down(after) or section in locked_down(script.before)):
        return
    corners: list[Point] = [
        c for id in section for c in (after.deck.tiles[id].bounds[:2], after.deck.tiles[id].bounds[2:])
    ]
    title = after.deck.title(section)
    beat = script.add(
        f"Every door of {title} slams and locks" if locked else f"The alarm sounds in {title}", 0.9, *corners
    )
    beat.sound, beat.flashes = "alarm", True
    detail = f"{counted(len(locked), 'door')} locked" if locked else ""
    beat.hold_up(DiceCard("LOCK-DOWN", detail, meaning="danger"), between(corners[0], corners[-1]))
    if section in locked_down(after):
        beat.show(partial(_raise_alarm, section))
    show_changes(script, beat, after)


def _only_locks(before: State, after: State) -> bool:
    changed = [now for door, now in after.doors.items() if before.doors.get(door) != now]
    return changed == ["locked"] and before.fighters == after.fighters
