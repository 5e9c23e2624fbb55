"""What the lists under a plan say: what to bring, and where each piece goes."""

import math

import shapely

from simulator.files.pdf_plan.board import gang_ink
from simulator.files.pdf_plan.columns import ListLine, Lists
from simulator.files.pdf_plan.labels import Tags
from simulator.files.pdf_plan.pieces import pieces_of
from simulator.files.pdf_plan.symbols import RED
from simulator.geometry.measure import Point, between
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State, Zone
from simulator.model.tiles import Tile
from simulator.model.words import gang_title, short_inches
from simulator.rules.battle.deployment import zones_in_force
from simulator.rules.core.names import door_title
from simulator.rules.station.door_rolls import setting_of

MOST_WALLS = 16  # more are quicker to read off the grid


def lists_of(state: State, tags: Tags) -> Lists:
    deck = state.deck
    tiles = [deck.tiles[id] for id in tags.tiles]
    gangs = [
        (gang_title(gang), [_fighter(state, tags, one) for one in state.fighters.values() if one.gang == gang])
        for gang in state.gangs
    ]
    markers = [ListLine("", "objective", place_on(state, at)) for at in state.objectives]
    markers += [ListLine("", "breach", place_on(state, breach.at)) for breach in state.breaches]
    zones = [_zone(state, zone) for zone in zones_in_force(state)]
    dark = [ListLine(tags.tiles.get(id, ""), "visibility", short_inches(far)) for id, far in state.visibility.items()]
    walls = [ListLine("", " to ".join(f"({place_on(state, end)})" for end in wall.ends)) for wall in deck.free_walls]
    return [
        ("Bring", [ListLine(f"{count}×", piece) for piece, count in pieces_of(state).items()]),
        ("Oxygen: cross off what is lost", [_air(state, tags, tile) for tile in tiles if state.layout.is_station]),
        *gangs,
        ("Deployment zones", zones),
        ("Markers", markers),
        ("Dark tiles", dark),
        ("Walls", walls if len(walls) <= MOST_WALLS else []),
        ("Terrain", [_feature(state, tags, feature) for feature in state.layout.features]),
    ]


def door_list(state: State, tags: Tags) -> Lists:
    """Each goes by the log's name for it."""
    lines = []
    for door, tag in tags.doors.items():
        rolled = "rolled " if setting_of(state, door) == "rolled" else ""
        where = place_on(state, between(*state.deck.door_spans[door]))
        lines.append(ListLine(tag, door_title(state, door), f"{rolled}{state.doors[door]} at {where}", RED))
    return [("Doors", lines)]


def place_on(state: State, point: Point) -> str:
    """From the board's top-left corner, as a tape would have it."""
    left, top, _, _ = state.deck.bounds
    return f"{_figure(point[0] - left)}, {_figure(point[1] - top)}"


def _figure(length: float) -> str:
    return f"{round(length, 2) + 0.0:g}"


def _up(height: float) -> str:
    return f", {short_inches(height)} up" if height else ""


def _air(state: State, tags: Tags, tile: Tile) -> ListLine:
    """A compartment with no name of its own goes by its section's."""
    section = [state.deck.tiles[id] for id in state.deck.section_of(tile.id) if tile.kind == "compartment"]
    name = next((one.name for one in (tile, *section) if one.name), tile.kind)
    return ListLine(tags.tiles[tile.id], name, air=(state.oxygen[tile.id], tile.capacity))


def _zone(state: State, zone: Zone) -> ListLine:
    """By the corners of its box. The drawing has its true shape."""
    left, top, right, bottom = shapely.Polygon(zone.shape).bounds
    corners = f"({place_on(state, (left, top))}) to ({place_on(state, (right, bottom))})"
    return ListLine("", gang_title(zone.gang), corners, gang_ink(state, zone.gang))


def _fighter(state: State, tags: Tags, fighter: Fighter) -> ListLine:
    x, y = (round(4 * axis) / 4 for axis in fighter.at)  # as fine as a tape measure is read
    where = place_on(state, (x, y)) + _up(fighter.z) if fighter.on_board else fighter.status
    prone = f" ({fighter.status})" if fighter.on_board and fighter.status != "active" else ""
    return ListLine(tags.fighters.get(fighter.id, "–"), fighter.name + prone, where, gang_ink(state, fighter.gang))


def _feature(state: State, tags: Tags, feature: Feature) -> ListLine:
    words = feature.kind.replace("-", " ")
    if len(feature.shape) > 2:
        corners = shapely.get_coordinates(shapely.oriented_envelope(feature.geometry)).tolist()
        sides = sorted((math.dist(*corners[:2]), math.dist(*corners[1:3])), reverse=True)
        words += " " + "×".join(_figure(length) for length in (*sides, feature.height) if length)
    elif feature.radius > 0.5:
        words += f" Ø{_figure(2 * feature.radius)}" + (f"×{_figure(feature.height)}" if feature.height else "")
    return ListLine(tags.features[feature.id], words + _up(feature.bottom), place_on(state, feature.at))
