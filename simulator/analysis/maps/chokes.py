"""Choke points: the doors and corridors whose loss cuts the board in two, and how long each section's air lasts."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from simulator.analysis.maps.chart import Layer, Line, Map, MapRequest, Scale, Tag
from simulator.analysis.maps.field import has_hull
from simulator.analysis.maps.floor import cells_of
from simulator.dice.rolling import Roller
from simulator.geometry.measure import Point, between
from simulator.geometry.work import Work
from simulator.model.deck import Deck, Group
from simulator.model.layout import Feature, Layout
from simulator.model.state import Breach, State
from simulator.model.words import capital, counted, listed
from simulator.odds.moves import air_forecast
from simulator.rules.core.table import Table
from simulator.rules.station.breaches import open_breach

if TYPE_CHECKING:
    import networkx as nx

CELL = 0.5
SEAM = 1e-3
MOST_ROUNDS = 40
# The fewer the rounds, the more marked the colour.
AIR = Scale(
    "Rounds of air after a breach",
    (2, 4, 6, 9, 14),
    ("0–2", "3–4", "5–6", "7–9", "10–14", "15 or more"),
    shades=(4.0, 3.1, 2.3, 1.5, 0.8, 0.0),
)


def choke_points(state: State, request: MapRequest) -> Work[Map]:
    deck, found = state.deck, Map("chokes", state, "Choke points", "", request.cell or CELL)
    doors = yield from _only_doors(deck)
    areas = {id: tile.polygon.area for id, tile in deck.tiles.items()}
    passages = [id for id, tile in deck.tiles.items() if tile.kind == "corridor" and deck.only_by_joins]
    corridors = yield from _cuts(deck.graph, areas, passages)
    found.lines = [Line("door", deck.door_spans[door], None, f"Cuts off {n:.0f} sq in") for door, n in doors.items()]
    found.lines += [Line("corridor", list(deck.tiles[tile].polygon.exterior.coords)) for tile in corridors]
    found.facts = {"doors": doors, "corridors": corridors, "air": []}
    chokes = [counted(len(things), name) for name, things in (("door", doors), ("corridor", corridors)) if things]
    found.verdict = (
        f"The board has {listed(chokes)} whose loss would cut it in two."
        if chokes
        else "No one door or corridor can cut the board in two."
    )
    found.note = "Choke points are outlined. Vents and ductways are not counted as ways round."
    if not has_hull(state):
        found.note += " This board has no hull, so it cannot lose its air."
        return found

    cells = cells_of(state, found.cell)
    values = np.full(cells.total, np.nan)
    hull = {face.tile: between(*face.ends) for face in deck.faces if face.kind == "hull"}
    features: dict[str | None, list[Feature]] = defaultdict(list)
    for feature in state.layout.features:
        features[tile.id if (tile := deck.tile_at(feature.at)) else None].append(feature)
    for section in deck.sections:
        rounds = yield from rounds_of_air(_sealed(state, section, features), section, hull)
        words = "no hull" if rounds is None else "holds" if rounds > MOST_ROUNDS else counted(rounds, "round")
        found.rows.append((capital(deck.title(section)), words))
        found.facts["air"].append({"tiles": list(section), "rounds": None if words in ("no hull", "holds") else rounds})
        middle = np.mean([deck.tiles[tile].centre for tile in section], axis=0)
        centre = min((deck.tiles[tile].centre for tile in section), key=lambda at: np.hypot(*(at - middle)))
        found.tags.append(Tag(centre, f"Air: {words}"))
        if rounds is not None:
            boxes, inset = np.array([deck.tiles[tile].bounds for tile in section]), found.cell / 2
            values[cells.in_boxes(boxes[:, :2] + inset, boxes[:, 2:] - inset - 1e-9)[1]] = rounds
    shaded = np.flatnonzero(~np.isnan(values))
    found.points, found.layers = cells.centres(shaded), {"air": Layer("Air", AIR, values[shaded])}
    found.note += " Air counts the End phases until a breached tile is a vacuum, for a breach in the worst place."
    return found


def _only_doors(deck: Deck) -> Work[dict[str, float]]:
    """Each door with no way round it, and the floor that it cuts off. Walls and doors carve the floor into rooms."""
    spans = np.array(list(deck.door_spans.values())).reshape(-1, 2, 2)
    lines = shapely.linestrings(np.concatenate((np.reshape([face.ends for face in deck.faces], (-1, 2, 2)), spans)))
    rooms = shapely.get_parts(deck.floor.difference(shapely.multilinestrings(lines).buffer(SEAM, cap_style="square")))
    yield
    import networkx as nx  # it would hold up the window's first frame

    graph: nx.Graph[Any] = nx.Graph()  # of rooms, by number, and of the doors between them
    middles, areas = shapely.points(spans.mean(axis=1)), dict(enumerate(shapely.area(rooms).tolist()))
    names = list(deck.door_spans)
    graph.add_edges_from(
        (names[door], room) for door, room in shapely.STRtree(rooms).query(middles, "dwithin", 2 * SEAM).T.tolist()
    )
    return (yield from _cuts(graph, areas, names))


def _cuts(graph: "nx.Graph[Any]", areas: Mapping[Any, float], among: Sequence[str]) -> Work[dict[str, float]]:
    """Each place with no way round it, and the square inches that its loss leaves outside the largest part."""
    import networkx as nx

    found, cutting, rest = dict[str, float](), set(nx.articulation_points(graph)), graph.copy()
    for place in (place for place in among if place in cutting):
        rest.remove_node(place)
        beside = (part for part in nx.connected_components(rest) if not part.isdisjoint(graph[place]))
        parts = [math.fsum(areas.get(other, 0) for other in part) for part in beside]
        found[place] = round(round(sum(parts) - max(parts), 6))  # twice, so that a half does not hang on the order
        rest.add_edges_from(graph.edges(place))
        yield
    return found


def _sealed(state: State, section: Group, features: Mapping[str | None, list[Feature]]) -> State:
    """A board of only the tiles whose air a breach in this section can take, which is quick to play on."""
    deck = state.deck
    leaks = any(state.doors[door] == "destroyed" for door in deck.doors_of(section))
    part = state.pocket_of(section[0]) if leaks else section
    beside = (state.layout.door_by_id[id] for id in deck.doors_of(part))
    doors = tuple(door for door in beside if door.between[0] in part and door.between[1] in part)
    return replace(
        state,
        layout=Layout(tuple(deck.tiles[id] for id in part), doors, tuple(f for id in part for f in features[id])),
        fighters={},
        doors={door.id: state.doors[door.id] for door in doors},
        oxygen={id: state.oxygen[id] for id in part},
        breaches=tuple(breach for breach in state.breaches if breach.tile in part),
    )


def rounds_of_air(state: State, section: Group, hull: Mapping[str, Point]) -> Work[int | None]:
    """None with no hull to breach. Past `MOST_ROUNDS`, the air is taken to hold."""
    walls = [tile for tile in section if tile in hull]
    least = MOST_ROUNDS + 1
    for tile in walls:
        table = Table(state, Roller(""))
        open_breach(table, Breach(hull[tile], tile))
        after, rounds = table.state, 0
        while after.oxygen[tile] and rounds < least:
            yield
            after, rounds = replace(after, oxygen=air_forecast(after, 1)[0]), rounds + 1
        least = rounds
    return least if walls else None
