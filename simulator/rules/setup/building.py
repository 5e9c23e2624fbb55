"""The building rules of the Battlefields of Selene: what a board must do, and what it should."""

import re
from collections.abc import Iterator

from simulator.geometry.measure import between
from simulator.model.errors import nearest
from simulator.model.state import State
from simulator.model.words import capital, listed, short_inches
from simulator.rules.core.catalogue import ABILITIES, ENVIRONMENTS, KINDS, not_simulated
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.levels import bears, floor_at
from simulator.rules.core.names import door_title, whereabouts
from simulator.rules.setup.meeting import gangs_apart

LONGEST_RUN = 4  # corridor tiles between doors
BANNED = re.compile(r"\b(vehicles?|mount(ed|s)?|(dirt ?)?bikes?|mines?|traps?|sawn-off surprise)\b", re.IGNORECASE)


def errors(state: State) -> Iterator[Problem]:
    if state.layout.is_station:
        yield from _station_errors(state)
    for kind in _in_use(state):
        yield from kind.errors(state)


def _in_use(state: State) -> list[Kind]:
    fitting = [kind for kind in KINDS.values() if state.layout.is_station or kind.family != "Station"]
    return fitting + [kind for kind in ENVIRONMENTS.values() if kind.name == state.environment]


def _station_errors(state: State) -> Iterator[Problem]:
    deck = state.deck
    for section in deck.sections:
        rooms = [tile for tile in section if deck.tiles[tile].kind == "compartment"]
        if rooms and not any(deck.tiles[other].kind == "corridor" for room in rooms for other in deck.joins[room]):
            yield Problem(f"There is no connecting corridor for {deck.title(section)}.", deck.tiles[section[0]].centre)
    for fighter in state.fighters.values():
        for item in (*fighter.wargear, *(weapon.name for weapon in fighter.weapons)):
            if BANNED.search(item):
                yield Problem(
                    f"{fighter.name} has {item}: a station allows no vehicles, mounts, mines or booby traps.",
                    fighter.at if fighter.on_board else None,
                )


def warnings(state: State) -> Iterator[Problem]:
    import networkx as nx  # slow to import, and a plain command gives no warnings

    deck = state.deck
    for kind in _in_use(state):
        yield from kind.warnings(state)
    for fighter in state.on_board:
        is_aloft = fighter.z and floor_at(state, fighter.at, fighter.z) != fighter.z
        if (is_aloft or not bears(state, fighter.at, fighter.z)) and not fighter.held_by:
            yield Problem(f"{fighter.name} has nothing to stand on.", fighter.at)
    for section in deck.sections if state.layout.is_station else ():
        if deck.tiles[section[0]].kind == "corridor":
            run = nx.diameter(deck.graph.subgraph(section)) + 1
            if run > LONGEST_RUN:
                yield Problem(
                    f"{capital(deck.title(section))} runs {run} tiles with no door; put one every {LONGEST_RUN}.",
                    deck.tiles[section[0]].centre,
                )
    if len(parts := deck.pockets(())) > 1 and not deck.free_doors:
        whole = "station" if state.layout.is_station else "board"
        yield Problem(
            f"The {whole} is in {len(parts)} parts that no door joins: {listed(map(deck.title, parts))}.",
            deck.tiles[parts[-1][0]].centre,
        )
    yield from gangs_apart(state)
    widest = max((2 * fighter.radius for fighter in state.fighters.values()), default=0.0)
    for _, _, join in deck.joins_of(deck.tiles):
        (ax, ay), (bx, by) = deck.door_spans[join["door"]] if join["door"] else join["ends"]
        if (width := bx - ax + by - ay) < widest:
            way = (
                door_title(state, join["door"])
                if join["door"]
                else f"the gap at {whereabouts(state, between(*join['ends']))}"
            )
            yield Problem(
                f"{capital(way)} is {short_inches(width)} wide: too narrow for some bases.", between(*join["ends"])
            )


def unknown_kit(state: State) -> Iterator[str]:
    for fighter in state.fighters.values():
        for item in not_simulated(fighter):
            meant = nearest(item, [*ABILITIES["wargear"], *ABILITIES["skill"]], 0.8)
            yield f"{fighter.name}'s {item} is not simulated" + (f': did you mean "{meant}"?' if meant else ".")
