"""What the terrain does to a fighter who has been moved, by choice or by force."""

from collections.abc import Sequence

import shapely

from simulator.geometry.measure import Point
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.rules.core.catalogue import in_play
from simulator.rules.core.levels import stretches_in
from simulator.rules.core.moments import ENTERED, MOVED, Movement
from simulator.rules.core.table import Table
from simulator.rules.movement.gait import gait_of

WELL_IN = 0.01  # a fighter who is stopped on entering something is this far inside it


def crossings(state: State, fighter: Fighter, move: Movement) -> list[tuple[float, Feature]]:
    """How far along a move it first enters each thing that it trips, in order. A leap clears all but its landing."""
    found = []
    is_aloft = move.how == "leap" or gait_of(state, fighter).flies
    for kind, feature in in_play(state, lambda kind: kind.trips):
        if kind.trips and feature.bottom <= fighter.z <= feature.top and (area := kind.trips(state, feature, fighter)):
            if is_aloft and area.area and not shapely.intersects_xy(area, *move.path[-1]):
                continue
            entries = [(first, last) for first, last in stretches_in(move.path, area) if first > 1e-6]
            found += [(min(first + WELL_IN, last), feature) for first, last in entries[:1]]
    return sorted(found, key=lambda crossing: crossing[0])


def entered_at(state: State, fighter: Fighter, from_z: float | None = None) -> list[Feature]:
    """What a fighter trips by arriving where they are: from another level, or with no `from_z`, from nowhere."""
    found = []
    for kind, feature in in_play(state, lambda kind: kind.trips):
        was_level = from_z is not None and feature.bottom <= from_z <= feature.top
        if kind.trips and feature.bottom <= fighter.z <= feature.top and not was_level:
            area = kind.trips(state, feature, fighter)
            found += [feature] if area and shapely.intersects_xy(area, *fighter.at) else []
    return found


def enter(table: Table, fighter: Fighter, feature: Feature) -> None:
    if table[fighter].on_board:
        ENTERED.fire_at(table, feature, table[fighter])


def pass_along(table: Table, fighter: Fighter, path: Sequence[Point], leaping: bool = False) -> None:
    """After a move that nothing on the way could have cut short."""
    move = Movement(tuple(path), "leap" if leaping else "forced", table.doing if leaping else "", fighter.z)
    if len(set(path)) > 1:
        for _, feature in crossings(table.state, table[fighter], move):
            enter(table, fighter, feature)
        MOVED.fire(table, fighter, move)
