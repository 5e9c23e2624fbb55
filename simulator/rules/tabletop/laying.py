"""Laying out a real table, a room or a corridor at a time."""

from dataclasses import replace
from itertools import count
from typing import Annotated

from simulator.model.errors import IllegalStep
from simulator.model.fields import Shape, Text, one_of
from simulator.model.state import State
from simulator.model.tiles import Tile, TileKind
from simulator.model.words import counted
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.setup.entries import TileEntry, edited, refit, with_tile
from simulator.rules.setup.fittings import FeatureEntry, with_feature

SCRUBBER = "oxygen-scrubber"
FROM_THE_CORNER = 1.0


def _free_name(state: State) -> str:
    taken = {tile.name for tile in state.layout.tiles}
    return next(name for number in count(1) if (name := f"Room {number}") not in taken)


def _fitted_out(state: State, tile: Tile, name: str) -> State:
    """A room has a name to measure from, and on a station the scrubber that the building rules ask for."""
    section = state.deck.section_of(tile.id)
    if name or not any(state.deck.tiles[id].name for id in section):
        named = replace(tile, name=name or _free_name(state))
        tiles = tuple(named if other == tile else other for other in state.layout.tiles)
        state = replace(state, layout=replace(state.layout, tiles=tiles))
    if not state.layout.is_station or any(state.section_at(one.at) == section for one in state.features(SCRUBBER)):
        return state
    inset = FROM_THE_CORNER + state.layout.wall_thickness
    return edited(with_feature(state, FeatureEntry(kind=SCRUBBER, at=(tile.at[0] + inset, tile.at[1] + inset, 0.0))))


@action("lay-tiles")
def lay_tiles(
    table: Table, kind: Annotated[TileKind, one_of("tile kind", TileKind)], at: Shape, name: Text = ""
) -> None:
    """New doors are shut, since the players roll for them."""
    before = state = table.state
    if not at:
        raise IllegalStep('"at" lists the top left corner of each tile')
    for corner in at:
        state = with_tile(state, TileEntry(kind=kind, at=corner))
    state = refit(state)
    new = [door for door in state.doors if door not in before.doors]
    state = replace(state, doors=state.doors | dict.fromkeys(new, "closed"), rolled_doors=before.rolled_doors)
    table.state = _fitted_out(state, state.layout.tiles[-len(at)], name) if kind == "compartment" else state
    table.say(f"Arbitrator: lays {counted(len(at), kind)} from {whereabouts(table.state, at[0][:2])}")
