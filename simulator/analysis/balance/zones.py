"""Edits to deployment zones: the strong side's is pulled back, or the weak side's is brought forward."""

import math
from collections.abc import Iterator

import shapely
from shapely.affinity import translate

from simulator.analysis.balance.clues import Clues
from simulator.analysis.balance.edits import Edit, Outline, Step
from simulator.geometry.measure import Point
from simulator.model.places import compass
from simulator.model.state import Zone
from simulator.model.words import capital
from simulator.rules.battle.deployment import board_zone, zone_of
from simulator.rules.core.names import tile_title

SHIFT = 4.0  # inches
NO_MANS_LAND = 12.0  # inches that a zone which comes forward still leaves between the two
PROMISE = 0.25


def zone_edits(clues: Clues) -> Iterator[Edit]:
    areas = [board_zone(clues.state, clues.gang(side)) for side in (0, 1)]
    in_force = [zone_of(clues.started, clues.gang(side)) for side in (0, 1)]
    if not all(
        area and used and area.contains(used.point_on_surface()) for area, used in zip(areas, in_force, strict=True)
    ):
        return  # a scenario has its own, or the board has none
    yield from filter(None, (_pulled_back(clues), _brought_forward(clues, areas[clues.strong])))


def _pieces(clues: Clues, side: int) -> list[Zone]:
    """The one nearest the enemy first."""
    enemy, zones = shapely.Point(clues.home(1 - side)), clues.state.zones
    pieces = (zone for zone in zones if zone.gang == clues.gang(side))
    return sorted(pieces, key=lambda zone: shapely.Polygon(zone.shape).centroid.distance(enemy))


def _forward(clues: Clues, side: int) -> Point:
    """An inch along whichever axis leads to the enemy."""
    (x, y), (to_x, to_y) = clues.home(side), clues.home(1 - side)
    return (math.copysign(1, to_x - x), 0) if abs(to_x - x) >= abs(to_y - y) else (0, math.copysign(1, to_y - y))


def _outline(area: shapely.Geometry) -> Outline:
    is_plain = isinstance(area, shapely.Polygon) and not area.is_empty and not area.interiors
    return tuple((x, y) for x, y in shapely.get_coordinates(area.simplify(0)).tolist()[:-1]) if is_plain else ()


def _removal(zone: Zone) -> Step:
    inside = shapely.Polygon(zone.shape).point_on_surface()
    return {"do": "remove-zone", "gang": zone.gang, "at": [inside.x, inside.y]}


def _redrawn(zone: Zone, shape: Outline) -> tuple[Step, ...]:
    return _removal(zone), {"do": "add-zone", "gang": zone.gang, "shape": list(map(list, shape))}


def _title(clues: Clues, zone: Zone) -> str:
    area, state = shapely.Polygon(zone.shape), clues.state
    tile = next((tile for tile in state.layout.tiles if tile.polygon.equals(area)), None)
    return (
        tile_title(state, tile.id) if tile else f"the part in the {compass(state.deck.middle, area.centroid.coords[0])}"
    )


def _pulled_back(clues: Clues) -> Edit | None:
    front, *rest = _pieces(clues, clues.strong)
    name, why = f"{clues.titles[clues.strong]}'s zone", "Its fighters then start further back."
    area, (x, y) = shapely.Polygon(front.shape), _forward(clues, clues.strong)
    if area.area <= sum(shapely.Polygon(zone.shape).area for zone in rest):  # more than half would be no small edit
        words = f"Leave {_title(clues, front)} out of {name}"
        return Edit("zone", front.gang, words, why, (_removal(front),), PROMISE, goes=front.shape)
    if not (shape := _outline(area.intersection(translate(area, -x * SHIFT, -y * SHIFT)))):
        return None
    words = f'Take {SHIFT:g}" off the front of {name}' + (f", in {_title(clues, front)}" if rest else "")
    return Edit("zone", front.gang, words, why, _redrawn(front, shape), PROMISE / 2, shape, front.shape)


def _brought_forward(clues: Clues, enemy: shapely.Geometry | None) -> Edit | None:
    """Fighters who already stand in a zone stay there, so one that only grew would change nothing."""
    state, pieces = clues.state, _pieces(clues, clues.weak)
    rear, name = pieces[-1], f"{clues.titles[clues.weak]}'s zone"
    why = f"{capital(clues.titles[clues.weak])}'s fighters then start further forward."
    own, deck = shapely.union_all([shapely.Polygon(zone.shape) for zone in pieces]), state.deck
    held = [id for id, tile in deck.tiles.items() if own.covers(tile.polygon)]
    beyond = [deck.tiles[other] for id in held for other in deck.joins[id] if other not in held]
    beyond = [tile for tile in beyond if shapely.distance(tile.polygon, enemy) >= NO_MANS_LAND]
    if len(pieces) > 1 and beyond:
        tile = max(beyond, key=lambda tile: clues.traffic(clues.weak, shapely.Point(tile.centre), tile.size / 2 - 1))
        words = f"Give {name} {tile_title(state, tile.id)}, in place of {_title(clues, rear)}"
        steps = _removal(rear), {"do": "add-zone", "gang": rear.gang, "tiles": [tile.id]}
        return Edit("zone", rear.gang, words, why, steps, PROMISE, _outline(tile.polygon), rear.shape)
    x, y = _forward(clues, clues.weak)
    moved = translate(shapely.Polygon(rear.shape), x * SHIFT, y * SHIFT).intersection(deck.outline)
    if not (shape := _outline(moved)) or shapely.distance(moved, enemy) < NO_MANS_LAND:
        return None
    words = f'Bring the back of {name} {SHIFT:g}" forward' if len(pieces) > 1 else f'Bring {name} {SHIFT:g}" forward'
    return Edit("zone", rear.gang, words, why, _redrawn(rear, shape), PROMISE / 2, shape, rear.shape)
