"""Ready 12" tiles, one for each Delta-7 hazard. The designs are our own."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from simulator.geometry.measure import Point, corners_of, tidy, turned
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import STRICT_KEYS, Bearing, Name, Place, checked
from simulator.model.ids import Ids
from simulator.model.state import State
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.setup import fittings
from simulator.rules.setup.entries import TileEntry, edited, refit, with_tile
from simulator.rules.setup.fittings import DoorEntry, FeatureEntry, WallEntry

Tables = list[dict[str, Any]]


class ReadyTile(NamedTuple):
    title: str
    features: Tables
    walls: list[list[Point]]
    doors: tuple[tuple[Point, Point], ...] = ()  # which start locked


def _box(kind: str, left: float, top: float, right: float, bottom: float, **keys: Any) -> dict[str, Any]:
    return {"kind": kind, "shape": corners_of(left, top, right, bottom), **keys}


def _at(kind: str, x: float, y: float, **keys: Any) -> dict[str, Any]:
    return {"kind": kind, "at": (x, y), **keys}


# Every tile leaves the middle of each side open, so that any two can be laid together.
CORNERS: list[list[Point]] = [
    [(0, 3), (0, 0), (3, 0)],
    [(9, 0), (12, 0), (12, 3)],
    [(12, 9), (12, 12), (9, 12)],
    [(3, 12), (0, 12), (0, 9)],
]
BEVELS: list[list[Point]] = [[(0, 3), (3, 0)], [(9, 0), (12, 3)], [(12, 9), (9, 12)], [(3, 12), (0, 9)]]
RIFT = {"kind": "pitfall", "shape": [(2.5, 3), (5.5, 2), (6.5, 4.5), (5, 6), (3, 5.5)]}

PIECES = {
    "ritual-circle": ReadyTile("Ritual Chamber", [_at("ritual-circle", 6, 6)], BEVELS),
    "pitfall": ReadyTile("Broken Floor", [_box("pitfall", 4.5, 2.5, 7.5, 9.5)], CORNERS),
    "collapsed-section": ReadyTile(
        "Collapsed Section", [_box("collapsed-section", 0, 0, 12, 12), RIFT, _box("pitfall", 7, 7, 10, 10)], CORNERS
    ),
    "archaeotech-device": ReadyTile("Relic Hall", [_at("archaeotech-device", 6, 5, console=(6, 9.5))], BEVELS),
    "furnace": ReadyTile("Furnace Floor", [_box("furnace", 3.5, 4, 8.5, 8), _box("obstacle", 1, 1, 3, 2)], CORNERS),
    "turbine": ReadyTile("Wind Tunnel", [_at("turbine", 6, 6)], BEVELS),
    "generatorium": ReadyTile(
        "Generatorium", [_at("generatorium", x, 6, console=(6, 10.5)) for x in (3.5, 8.5)], CORNERS
    ),
    "sludge-vat": ReadyTile(
        "Sludge Farm", [_at("sludge-vat", x, y) for x, y in ((3.5, 3.5), (8.5, 4), (6, 8.5))], CORNERS
    ),
    "flood-water": ReadyTile("Flooded Passage", [_box("flood-water", 0, 3, 12, 9)], CORNERS),
    "open-sewer": ReadyTile("Sewage Channel", [_box("open-sewer", 4.5, 0, 7.5, 12)], CORNERS),
    "promethium-cache": ReadyTile("Fuel Store", [_box("promethium-cache", 4, 4.5, 8, 7.5)], CORNERS),
    "unlit-area": ReadyTile(
        "Dark Crossing",
        [_box("unlit-area", 0, 0, 12, 12)],
        [[first, (3 + x / 2, 3 + y / 2), last] for first, (x, y), last in CORNERS],
    ),
    "secure-vault": ReadyTile(
        "Secure Vault",
        [_box("secure-vault", 3, 2.5, 9, 8.5), _at("loot-casket", 6, 4)],
        [[(5, 8.5), (3, 8.5), (3, 2.5), (9, 2.5), (9, 8.5), (7, 8.5)]],
        (((5, 8.5), (7, 8.5)),),
    ),
    "fungus-sprawl": ReadyTile("Fungus Sprawl", [_at("fungus-sprawl", 3, 3.5), _at("fungus-sprawl", 9, 8.5)], CORNERS),
    "waste-compactor": ReadyTile(
        "Waste Compactor", [_box("waste-compactor", 3.5, 3, 8.5, 7, console=(6, 9.5))], CORNERS
    ),
    "egg-sac": ReadyTile("Nest", [_at("egg-sac", x, y) for x, y in ((3, 4), (8, 3), (9, 8), (4.5, 8.5))], BEVELS),
}


@dataclass(frozen=True, kw_only=True)
class PieceEntry:
    __pydantic_config__ = STRICT_KEYS

    name: Name
    at: Place
    turn: Bearing = 0.0
    id: Name | None = None  # of its tile


def laid(state: State, entry: PieceEntry) -> tuple[State, tuple[Tables, Tables, Tables]]:
    """The state with the piece's tile, unless there is floor there already; and its walls, doors and features."""
    name = find("piece", entry.name, PIECES)
    piece, (left, top) = PIECES[name], entry.at[:2]
    if entry.turn % 90:
        raise IllegalStep("turn: a tile turns by 90, 180 or 270")

    def placed(point: Point) -> Point:
        x, y = turned(point, (6, 6), entry.turn)
        return tidy((left + x, top + y))

    def moved(key: str, value: Any) -> Any:
        return list(map(placed, value)) if key == "shape" else placed(value) if key in ("at", "console") else value

    if not any(tile.holds((left, top)) and tile.holds((left + 12, top + 12)) for tile in state.layout.tiles):
        id = entry.id or Ids(state.oxygen).unused(f"{name}-tile")
        state = with_tile(state, TileEntry(id=id, kind="compartment", at=entry.at, name=piece.title))
    walls = [{"points": list(map(placed, wall))} for wall in piece.walls]
    doors = [{"ends": list(map(placed, ends)), "state": "locked"} for ends in piece.doors]
    features = [{key: moved(key, value) for key, value in table.items()} for table in piece.features]
    # A station's tiles have walls of their own.
    return state, ([] if state.layout.is_station and piece.walls is CORNERS else walls, doors, features)


@action("add-piece")
def add_piece(table: Table, entry: PieceEntry) -> None:
    state, (walls, doors, features) = laid(table.state, entry)
    state = refit(state)
    for wall in walls:
        state = fittings.with_wall(state, checked(WallEntry, wall))
    for written in doors:
        state = fittings.with_door(state, checked(DoorEntry, written), written["state"])
    for feature in features:
        state = fittings.with_feature(state, checked(FeatureEntry, feature))
    table.state = edited(state)
    table.say(f"Arbitrator: the {PIECES[find('piece', entry.name, PIECES)].title} is laid")
