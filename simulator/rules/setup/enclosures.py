"""The wall and the door that come with a walled feature, such as a vault, and go where it goes."""

import math
from dataclasses import replace
from itertools import pairwise

import shapely

from simulator.geometry.measure import between
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.tiles import DoorSetting
from simulator.rules.core.names import own_door
from simulator.rules.setup import fittings
from simulator.rules.setup.fittings import DoorEntry, WallEntry

DOORWAY = 2.0


def guards(state: State, feature: Feature, door: str) -> bool:
    """Whether a door is on the feature's outline."""
    middle = shapely.Point(between(*state.deck.door_spans[door]))
    return bool(feature.geometry.dwithin(middle, 0.5 + state.layout.wall_thickness))


def _own_wall(feature: Feature) -> str:
    return f"{feature.id}-wall"


def walled_in(state: State, feature: Feature, door: DoorSetting = "locked") -> State:
    """The door is in the longest side; of a square that has not been turned, the south."""
    corners = [*feature.shape, feature.shape[0]]
    sides = list(pairwise(corners))
    side = max(sides[2:] + sides[:2], key=lambda ends: round(math.dist(*ends), 3))
    half = min(DOORWAY / math.dist(*side), 1.0) / 2
    ends = [(*between(*side, 0.5 + way * half), 0.0) for way in (-1, 1)]
    state = fittings.with_wall(state, WallEntry(id=_own_wall(feature), points=[(*at, 0.0) for at in corners]))
    return fittings.with_door(state, DoorEntry(id=own_door(feature.id), ends=ends), door)


def unwalled(state: State, feature: Feature) -> State:
    layout, door = state.layout, own_door(feature.id)
    walls = tuple(wall for wall in layout.walls if wall.id != _own_wall(feature))
    return replace(
        state,
        layout=replace(layout, walls=walls, doors=tuple(one for one in layout.doors if one.id != door)),
        doors={id: setting for id, setting in state.doors.items() if id != door},
        damage={id: lost for id, lost in state.damage.items() if id != door},
    )
