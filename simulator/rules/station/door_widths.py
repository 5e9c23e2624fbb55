"""Making a door wider or narrower, about its middle."""

import math
from dataclasses import replace

from simulator.geometry.measure import TOUCH, between, tidy
from simulator.model.errors import IllegalStep
from simulator.model.limits import need_within_limits
from simulator.model.state import State
from simulator.rules.core.measuring import with_room_for_all


def need_edge_for(state: State, tiles: tuple[str, str], width: float) -> None:
    if width > (edge := math.dist(*state.deck.joins[tiles[0]][tiles[1]]["ends"])) + TOUCH:
        raise IllegalStep(f'width: the shared edge is only {edge:g}" long')


def with_width(state: State, door: str, width: float) -> State:
    before = state.door(door)
    if width <= 2 * TOUCH:
        raise IllegalStep("width: that leaves no door")
    if before.ends:
        half = width / math.dist(*before.ends) / 2
        start, end = (tidy(between(*before.ends, 0.5 + way * half)) for way in (-1, 1))
        after = replace(before, ends=(min(start, end), max(start, end)))
    else:
        need_edge_for(state, before.between, width)
        after = replace(before, width=width)
    doors = tuple(after if other is before else other for other in state.layout.doors)
    state = replace(state, layout=replace(state.layout, doors=doors))
    need_within_limits(state)
    return with_room_for_all(state)
