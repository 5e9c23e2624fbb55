"""Threat: where a fighter's enemies can see, shoot or charge in their next activation."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from simulator.analysis.maps.advances import (
    STOPS_APART,
    closed_doors,
    doors_opened_by,
    stops_of,
    walks_of,
    with_charges,
)
from simulator.analysis.maps.chart import Layer, Map, MapRequest, Scale
from simulator.analysis.maps.field import Gun, can_be_taken, fighter_in
from simulator.analysis.maps.floor import Floor, free_floor, level_of, on_level, point_of
from simulator.analysis.maps.glimpses import glimpses, surely_seen
from simulator.analysis.maps.hindrances import gaps_to, in_the_dark
from simulator.analysis.maps.targets import lines_to
from simulator.geometry.measure import TOUCH, Flags, Floats, Numbers
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import State
from simulator.model.words import counted, listed
from simulator.rules.close_combat.charging import charge_range
from simulator.rules.core.measuring import enemies, status_of
from simulator.rules.core.sight import optics_of
from simulator.rules.station.air import need_to_breathe

SEEN, AFTER_A_MOVE, SHOT = 1, 2, 3
DANGER = Scale("A fighter here can be", (SEEN, AFTER_A_MOVE), ("seen", "shot after a Move or a door", "shot at once"))
GUNS = Scale("Enemies who can shoot", (1, 2, 3, 4, 6), ("1", "2", "3", "4", "5–6", "7 or more"))
CHARGE = Scale("Best chance of a charge", (1 / 3, 2 / 3), ("33%", "67%", "100%"), is_of_chances=True)
MARGIN = 2.0  # for a target's base, and the inch that is kept from others
CELL = 0.5
Counts = Callable[[Floats, Floats], Work[Flags]]  # for pairs of a viewer's place and a cell that is seen from it


def threat(state: State, request: MapRequest) -> Work[Map]:
    fighter = fighter_in(state, request)
    foes = enemies(state, fighter)
    z = level_of(state, request, fighter)
    cell = request.cell or CELL
    found = Map("threat", state, f"Threat to {fighter.gang or fighter.name}", "", cell, level=z)
    if not foes:
        return replace(found, verdict=f"{fighter.name} has no enemy on the board.", applies=False)
    # The gang is about to move, so it hides nobody and is in nobody's way.
    theirs = replace(state, fighters={f.id: f for f in state.on_board if f.gang != fighter.gang}, activation=None)
    floor = yield from free_floor(theirs, cell, z)
    danger, guns, charge = yield from _dangers(theirs, {foe.id: _actions_of(state, foe) for foe in foes}, floor)
    found.points, found.hatched = floor.points, ("charged", charge > 0)
    found.layers = {
        name: Layer(label, scale, np.where(values > 0, values, np.nan))
        for name, label, scale, values in (
            ("danger", "Danger", DANGER, danger),
            ("guns", "Guns", GUNS, guns),
            ("charge", "Charges", CHARGE, charge),
        )
    }
    shares = {
        "shot": ("Shot at once", danger == SHOT),
        "shot_after_moving": ("Shot after a Move or a door", danger == AFTER_A_MOVE),
        "charged": ("Charged", charge > 0),
        "safe": ("Neither shot nor charged", (danger < AFTER_A_MOVE) & (charge == 0)),
    }
    found.facts = {name: float(cells.sum() / max(len(cells), 1)) for name, (_, cells) in shares.items()}
    found.rows = [(label, f"{found.facts[name]:.0%}") for name, (label, _) in shares.items()]
    gangs = listed(dict.fromkeys(foe.gang or "the enemy" for foe in foes))
    found.verdict = f"{gangs} can shoot or charge {1 - found.facts['safe']:.0%} of the floor next round."
    found.note = (
        f"From {counted(len(foes), 'fighter')}, who may open any door that is not locked. Moves and leaps are tried"
        f' to places {STOPS_APART:g}" apart, so a narrow angle can be missed.'
    )
    if on_level(state, z):
        found.note += f" It is for a fighter{on_level(state, z)[1:]}, and only Moves that end on that level are tried."
    return found


def _dangers(state: State, actions: dict[str, int], floor: Floor) -> Work[tuple[Floats, Floats, Floats]]:
    """The three layers, from fighters who each have so many actions."""
    danger, guns, charge = np.zeros((3, len(floor.points)))
    able = [state.fighters[id] for id, count in actions.items() if count]
    openers: dict[str, set[str]] = {}
    for foe in able if closed_doors(state) else ():
        openers[foe.id] = yield from doors_opened_by(state, foe, moving=actions[foe.id] == 2)
    place_of = np.full(floor.cells.total, -1)
    place_of[floor.numbers] = np.arange(len(floor.numbers))
    for foe in able:
        around, near = _within_reach(state, foe, floor, place_of)
        part, standing, free = floor.only(near), replace(foe, status="active"), actions[foe.id] == 2
        here = np.array([foe.at])
        at_once = yield from _shot(around, standing, here, part, busy=not free)
        # Their friends may go first. A door of their own takes the action that a Move would.
        opened = around.with_doors({door for id, doors in openers.items() if id != foe.id for door in doors}, "open")
        own = (yield from doors_opened_by(opened, foe, moving=False)) if free and openers else set()
        shot = at_once.copy()
        for there, busy in [(opened, not free), *((opened.with_doors([door], "open"), True) for door in sorted(own))]:
            if there is not around:
                shot[~shot] = yield from _shot(there, standing, here, part.only(np.flatnonzero(~shot)), busy)
        if free:
            walks = yield from walks_of(opened, foe, floor.z)
            charge[near] = yield from with_charges(opened, foe, part, walks, charge[near])
            if _guns_of(foe, busy=True):
                stops, left = (yield from stops_of(opened, foe, part, walks)), part.only(np.flatnonzero(~shot))
                shot[~shot] = yield from _shot(opened, changed(foe, z=floor.z), stops, left, busy=True)
        danger[near] = np.maximum(danger[near], np.where(at_once, SHOT, np.where(shot, AFTER_A_MOVE, 0)))
        guns[near] += shot
    opened = state.with_doors(set().union(*openers.values()), "open")
    unmarked = np.flatnonzero(danger == 0)
    for id in actions:
        seen = yield from _seen(opened, state.fighters[id], floor.only(unmarked))
        danger[unmarked[seen]], unmarked = SEEN, unmarked[~seen]
    return danger, guns, charge


def _actions_of(state: State, foe: Fighter) -> int:
    """How many they will have for moving, doors and shooting."""
    gasps = need_to_breathe(state, foe) == 0
    if {"broken", "webbed", "blaze"} & {*foe.conditions} or foe.sits_out or status_of(state, foe) == "engaged":
        return 0
    return 2 - int(gasps) - int(foe.prone)


def _within_reach(state: State, foe: Fighter, floor: Floor, place_of: Numbers) -> tuple[State, Numbers]:
    """Only the fighters and the cells that can matter to one activation, which on a large board are few."""
    ranges = [Gun(foe, weapon, profile).long_range for weapon in foe.weapons for profile in weapon.profiles]
    reach = max(foe.stats.m + max(ranges, default=0), charge_range(foe, 3)) + foe.radius + MARGIN
    gaps = state.bases.gaps(foe.at)[0]
    fighters = {fighter.id: fighter for fighter in compress(state.on_board, (gaps <= reach).tolist())}
    near = floor.cells.about(place_of, foe.at, reach)
    return changed(state, fighters=fighters), near[near >= 0]


def _seen(state: State, foe: Fighter, floor: Floor) -> Work[Flags]:
    optics = optics_of(foe).night_sight

    def lit(stands: Floats, points: Floats) -> Work[Flags]:
        yield
        return ~in_the_dark(state, foe, points, floor.z, optics)

    return _in_sight(state, foe, np.array([foe.at]), floor, optics, math.inf, lit)


def _guns_of(foe: Fighter, busy: bool) -> list[Gun]:
    """One who is `busy` has spent an action, and cannot fire an Unwieldy one."""
    guns = (Gun(foe, weapon, profile) for weapon in dict.fromkeys(foe.weapons) for profile in weapon.profiles)
    return [g for g in guns if not (g.handling.melee or g.handling.harmless or (busy and g.handling.unwieldy))]


def _shot(state: State, foe: Fighter, stands: Floats, floor: Floor, busy: bool) -> Work[Flags]:
    """In range of any loaded weapon, from any of the places."""
    guns, shot = sorted(_guns_of(foe, busy), key=lambda gun: -gun.long_range), np.zeros(len(floor.points), dtype=bool)
    for optics in {gun.optics for gun in guns}:
        alike = [gun for gun in guns if gun.optics == optics]
        counts = partial(_taken_by_any, state, alike, floor.z)
        shot |= yield from _in_sight(state, foe, stands, floor, optics, alike[0].long_range, counts)
    return shot


def _taken_by_any(state: State, guns: list[Gun], z: float, stands: Floats, points: Floats) -> Work[Flags]:
    shooter = guns[0].shooter
    taken, gaps = np.zeros(len(points), dtype=bool), gaps_to(shooter, points, z, stands)
    for gun in guns:
        if (left := np.flatnonzero(~taken & (gaps > 2 * TOUCH) & (gaps <= gun.long_range + TOUCH))).size:
            taken[left] = yield from can_be_taken(state, gun, stands.take(left, axis=0), points.take(left, axis=0), z)
    return taken


def _in_sight(
    state: State, foe: Fighter, stands: Floats, floor: Floor, optics: bool, reach: float, counts: Counts
) -> Work[Flags]:
    """The cells that are seen from any of the places, by a line that `counts`.

    The sight polygons settle most. For the rest the foe looks from one place after another, the likeliest first.
    """
    marked = np.zeros(len(floor.points), dtype=bool)
    if not (len(stands) and len(marked)):
        return marked
    found = yield from glimpses(state, foe, stands, floor)
    yield
    sure = surely_seen(state, foe, stands, floor, found)
    (froms, places), (doubtful_froms, doubtful) = ((found.stands[some], found.places[some]) for some in (sure, ~sure))
    marked[places[(yield from counts(stands.take(froms, axis=0), floor.points.take(places, axis=0)))]] = True
    left = gaps_to(foe, floor.points[doubtful], floor.z, stands[doubtful_froms]) <= reach + TOUCH
    while (left := left & ~marked[doubtful]).any():
        best = np.bincount(doubtful_froms[left]).argmax()
        there, these = changed(foe, at=point_of(stands[best])), left & (doubtful_froms == best)
        lines = yield from lines_to(state.with_fighter(there), there, floor, doubtful[these], optics)
        marked[lines.places] = yield from counts(np.broadcast_to(stands[best], lines.points.shape), lines.points)
        left &= ~these
    return marked
