"""The pieces of terrain that a board takes to build."""

import math
from collections import Counter, defaultdict

from simulator.model.state import State
from simulator.model.tiles import OPPOSITE, SIDES, stretches
from simulator.model.words import short_inches
from simulator.rules.core.catalogue import scenario_of


def corridor_shape(open: str) -> str:
    if len(open) == 2:
        return "straight" if OPPOSITE[open[0]] == open[1] else "corner"
    return {4: "cross", 3: "T-junction"}.get(len(open), "dead end")


def pieces_of(state: State) -> dict[str, int]:
    """How many to bring of each, by name."""
    deck, pieces = state.deck, Counter[str]()
    joined: dict[str, set[str]] = defaultdict(set)
    for stretch in stretches(state.layout.tiles):
        joined[stretch.tile.id] |= {stretch.side} if stretch.joined else set()
    for tile in sorted(state.layout.tiles, key=lambda tile: (-tile.size, len(tile.open))):
        # One that is open all round takes its shape from what it meets.
        sides = "".join(sorted(joined[tile.id])) if tile.open == SIDES and len(joined[tile.id]) > 1 else tile.open
        shape = f", {corridor_shape(sides)}" if tile.kind == "corridor" else ""
        kind, spans = ("table", tile.extent) if tile.extent else (tile.kind, (tile.size,))
        pieces[f"{kind} {' × '.join(map(short_inches, spans))}{shape}"] += 1
    if length := sum(math.dist(*wall.ends) for wall in deck.free_walls):
        pieces[f'{math.ceil(length - 1e-6)}" of wall, in all'] = 1
    pieces.update(f"door {short_inches(math.dist(*span))}" for span in deck.door_spans.values())
    for feature in sorted(state.layout.features, key=lambda feature: feature.kind):
        name = feature.kind.replace("-", " ")
        if feature.kind == "obstacle":
            name = "tall obstacle" if feature.bars(feature.bottom) else "low obstacle"
        pieces[name] += 1
    if not state.battle:  # afterwards they are on the board
        pieces |= Counter({kind.replace("-", " "): count for kind, count in scenario_of(state).pieces})
    pieces.update(["objective marker"] * len(state.objectives) + ["breach marker"] * len(state.breaches))
    if state.layout.is_station:
        pieces["Oxygen token"] = sum(state.oxygen.values())
    return dict(+pieces)
