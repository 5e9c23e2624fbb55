"""The board itself as models: its ground, its walls, its doors and its clouds."""

import math
import random
from itertools import compress

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import bearing_to, between
from simulator.model.state import Cloud, State
from simulator.model.tiles import Segment
from simulator.ui.art.models import materials as m
from simulator.ui.art.models import patterns
from simulator.ui.art.models.parts import Model, Part, beam, box, ellipsoid, mapped, placed, prism
from simulator.ui.art.models.sites import steps
from simulator.ui.art.station.materials import look_of
from simulator.ui.art.station.walls import wall_lines
from simulator.ui.kit.theme import Colour, mix

THINNEST_WALL = 0.04
RIB, SCONCE = m.STEEL.shaded(0.8), m.lamp((226, 208, 164))
DOOR_LIGHTS = {"open": m.lamp((90, 220, 116)), "closed": m.lamp((200, 206, 214)), "locked": m.WARNING}
LEAVES = {"closed": m.CHROME.marked(patterns.ribs), "locked": m.HAZARD._replace(colour=(178, 52, 52))}


def ground_of(state: State, within: BaseGeometry) -> list[Part]:
    """With its pits cut out."""
    if state.layout.groundless:
        return []
    look = look_of(state.layout.setting, state.environment)
    ground = m.GROUND._replace(colour=mix(m.GROUND.colour, look.stain, look.stained)) if state.environment else m.GROUND
    pits = shapely.union_all([pit.geometry for pit in state.layout.having("pit", "maw") if pit.rim == 0])
    tiles = [tile.polygon for tile in state.layout.tiles if within.intersects(tile.polygon)]
    return [part for tile in tiles for part in prism(tile - pits, -0.05, 0, ground)]


def laid_along(ends: Segment, model: Model) -> list[Part]:
    """For a model that runs along x, with its middle at the origin."""
    return placed(model, (*between(*ends), 0), bearing_to(*ends) - 90)


def wall(half: float, long: float, deep: float, height: float, paint: Colour, edge: Colour) -> list[Part]:
    """Its line runs `half` each way, and it reaches `long` and `deep`. Its ribs and lamps hardly stand out from it."""
    ribs, coping = steps(max(half - 0.2, 0.01), 3), m.Material(edge, grime=0.2)
    model = [
        box((-long, -deep, 0), (long, deep, height - 0.07), m.BULKHEAD._replace(colour=paint)),
        box((-long, -deep - 0.02, 0), (long, deep + 0.02, 0.2), m.IRON),
        box((-long, -deep - 0.02, height - 0.08), (long, deep + 0.02, height), coping),
        *(box((x - 0.15, -deep - 0.04, 0), (x + 0.15, deep + 0.04, height + 0.03), RIB) for x in ribs),
    ]
    for rib in ribs[:-1:2] if half > 1 else ():
        x, z = rib + (ribs[1] - ribs[0]) / 2, height * 0.68
        model.append(box((x - 0.35, -deep - 0.03, z - 0.06), (x + 0.35, deep + 0.03, z + 0.06), SCONCE))
    return model


def walls_of(state: State, height: float, within: BaseGeometry) -> list[Part]:
    look, thickness = look_of(state.layout.setting, state.environment), state.deck.thickness
    lines = wall_lines(state.deck)
    model = []
    for ends in compress(lines, shapely.intersects(within, shapely.linestrings(lines))) if lines else ():
        half, deep = math.dist(*ends) / 2, max(thickness, THINNEST_WALL)
        model += laid_along(ends, wall(half, half + thickness, deep, height, look.wall, look.wall_face))
    return model


def door_of(state: State, door: str, height: float) -> list[Part]:
    span = state.deck.door_spans[door]
    return laid_along(span, doorway(math.dist(*span) / 2, state.deck.thickness, state.doors[door], height))


def doorway(half: float, thickness: float, now: str, height: float) -> list[Part]:
    """An open one is a gap between lit jambs, a closed one two ribbed leaves, and a locked one striped."""
    deep, light = max(thickness, THINNEST_WALL) + 0.14, DOOR_LIGHTS.get(now, m.SOOT)
    side = [
        box((half - 0.03, -deep, 0), (half + 0.42, deep, height + 0.02), m.STEEL),
        box((half - 0.04, -deep - 0.01, height * 0.3), (half + 0.33, deep + 0.01, height + 0.05), light),
    ]
    if now in LEAVES:
        side.append(box((0.015, -0.05, 0), (half, 0.05, height - 0.1), LEAVES[now]))
        side.append(box((0.05, -0.09, height - 0.12), (half, 0.09, height - 0.04), light))
    elif now == "open":
        side += [box((x - 0.2, -0.13, 0), (x + 0.2, 0.13, 0.03), light) for x in steps(half, 0.7) if x > 0]
    sill = beam((-half, 0, 0.01), (half, 0, 0.01), 0.5, 0.02, m.IRON if now == "open" else m.HAZARD)
    return [sill, *side, *mapped(side, ((-1, 0, 0), (0, 1, 0), (0, 0, 1)))]


def billows_of(cloud: Cloud) -> list[Part]:
    """Smoke or fumes, which a picture should show through."""
    rng, radius = random.Random(str(cloud.at)), cloud.radius
    puffs = [ellipsoid((0, 0, 0), radius * 0.86, m.SMOKE)]
    for _ in range(26):
        turn, rise, size = rng.uniform(0, math.tau), rng.uniform(0, 1.4), rng.uniform(0.24, 0.38) * radius
        out = (radius - size) * math.cos(rise)
        puffs.append(
            ellipsoid((out * math.cos(turn), out * math.sin(turn), (radius - size) * math.sin(rise)), size, m.SMOKE)
        )
    return placed(puffs, (*cloud.at, cloud.z))
