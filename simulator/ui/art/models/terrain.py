"""The model of each feature, by its kind's name or else its `art`, made to fit the space that the rules give it."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Point, bearing_to, between
from simulator.geometry.sight.scene import Point3
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.rules.core.catalogue import KINDS
from simulator.ui.art.models import cargo, fittings, grounds, growths, machines, patterns, prizes, structures
from simulator.ui.art.models import materials as m
from simulator.ui.art.models.parts import Model, Part, placed, prism
from simulator.ui.art.models.sites import Builder, Site

MODELS: dict[str, Builder] = (
    cargo.MODELS
    | machines.MODELS
    | fittings.MODELS
    | growths.MODELS
    | structures.MODELS
    | prizes.MODELS
    | grounds.MODELS
    | grounds.PITS
)
FLAT = {*grounds.MODELS, "fungus-sprawl", "duct", "ductway", "bay"}
# These cannot take just any outline, so a housing fills the rest of an odd one.
HOUSED = {"crane", "servohauler", "generatorium", "holy-imperialis", "vox-relay", "unexploded-ordnance", "egg-sac"}
VARIANTS = 4
LINE_WIDTH = 0.1  # of a feature that is only two ends
LOWEST = 0.12  # a solid thing that a board gives no height
USUAL_LADDER = 3.0


class Stand(NamedTuple):
    """A site, and where it is on the board."""

    site: Site
    at: Point3
    turn: float  # degrees clockwise


def art_of(feature: Feature) -> str:
    """A kind with no model of its own looks like a crate, or like rubble if it lies flat."""
    for art in (feature.kind, KINDS[feature.kind].art):
        if art in MODELS:
            return art
    by_role = {"floor": "platform", "ladder": "ladder", "railing": "railing", "pit": "pitfall", "maw": "pitfall"}
    return by_role.get(feature.role, "crate" if feature.height else "rubble")


def model_of(state: State, feature: Feature) -> list[Part]:
    """Where it stands on the board, with its console if it has one."""
    status = KINDS[feature.kind].status(state, feature)
    return model_at(stand_of(feature, status, state.layout), *consoles_of(feature))


def model_at(*stands: Stand) -> list[Part]:
    return [part for site, at, turn in stands for part in placed(built(site), at, turn)]


def consoles_of(feature: Feature) -> list[Stand]:
    """To the rules a console is only a place, so its model lies low."""
    if not feature.console:
        return []
    return [stand_of(Feature("", "master-cogitator", (feature.console,), 0.45, feature.bottom, 0.2))]


@lru_cache(maxsize=256)
def built(site: Site) -> Model:
    build = MODELS[site.art]
    if site.art in FLAT and site.height:
        return [*site.slab(0, site.height - 0.02, m.CONCRETE), *placed(build(site), (0, 0, site.height - 0.02))]
    if site.art in HOUSED and not (math.isclose(site.radius, site.long, abs_tol=0.01) or site.is_oblong):
        rest = site.inside(0.08) - shapely.box(-site.long, -site.wide, site.long, site.wide)
        return [*build(site), *prism(rest, 0, site.height * 0.6, m.IRON.marked(patterns.panels))]
    return list(build(site))


def stand_of(feature: Feature, status: str = "", layout: Layout | None = None) -> Stand:
    """With its layout, a ladder reaches the floors beside it, and a floor has its pits cut out."""
    site, at, turn = _stand_alone(feature, art_of(feature))
    if layout and feature.role == "floor":
        pits = [pit for pit in layout.having("pit", "maw") if pit.rim == feature.top]
        holes = tuple(_own(pit.geometry, at[:2], turn) for pit in pits if pit.geometry.intersects(feature.geometry))
        site = replace(site, holes=holes) if holes else site
    elif layout and site.art == "ladder":
        site, at, turn = _leaning(Stand(site, at, turn), feature, tuple(layout.floors))
    return Stand(replace(site, status=status) if status else site, at, turn)


@lru_cache(maxsize=2048)
def _stand_alone(feature: Feature, art: str) -> Stand:
    area = feature.geometry if feature.geometry.area else feature.geometry.buffer(LINE_WIDTH / 2, cap_style="flat")
    if feature.radius or area.is_empty:
        radius = feature.radius or LINE_WIDTH
        half = radius if KINDS[feature.kind].is_round or art == "crate" else radius * math.sqrt(0.5)
        middle, turn, long, wide = feature.at, 0.0, half, half
        area = shapely.Point(middle).buffer(radius, quad_segs=8)
    else:
        middle, turn, long, wide = _core(area)
    stands = KINDS[feature.kind].height and feature.role != "floor"
    height = feature.height or (LOWEST if stands else USUAL_LADDER if art == "ladder" else 0.0)
    variant = zlib.crc32(feature.id.encode()) % VARIANTS
    drop = feature.bottom if feature.role == "floor" or KINDS[feature.kind].hangs else 0.0
    outline = _own(area, middle, turn)
    site = Site(art, outline, feature.radius, round(long, 4), round(wide, 4), height, variant=variant, drop=drop)
    return Stand(site, (*middle, feature.bottom), turn)


def _core(area: BaseGeometry) -> tuple[Point, float, float, float]:
    """The middle, the turn, and the half length and half width of a large oblong within an area."""
    a, b, c = area.minimum_rotated_rectangle.exterior.coords[:3]
    first, second = (math.degrees(math.atan2(q[1] - p[1], q[0] - p[0])) for p, q in ((a, b), (b, c)))
    long, wide = math.dist(a, b) / 2, math.dist(b, c) / 2
    is_square = abs(long - wide) < 1e-6
    turn = (first + 45) % 90 - 45 if is_square else ((first if long > wide else second) + 89) % 180 - 89
    turn, long, wide = round(turn, 3), max(long, wide), min(long, wide)
    if area.area > 3.98 * long * wide:
        return between(a, c), turn, long, wide
    middle, edge = shapely.maximum_inscribed_circle(area, wide / 50).coords
    own, wide = shapely.Polygon(_own(area, middle, turn)).buffer(0.01), math.dist(middle, edge) * 0.72
    lengths = np.linspace(wide, long, 24)
    fitting = lengths[shapely.contains(own, shapely.box(-lengths, -wide, lengths, wide))]
    return middle, turn, float(fitting.max(initial=wide)), wide


def _own(area: BaseGeometry, middle: Sequence[float], turn: float) -> tuple[Point, ...]:
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    corners = ((x - middle[0], y - middle[1]) for x, y in area.exterior.coords[:-1])
    return tuple((round(x * cos + y * sin, 3), round(y * cos - x * sin, 3)) for x, y in corners)


@lru_cache(maxsize=256)
def _leaning(stand: Stand, ladder: Feature, all_floors: tuple[Feature, ...]) -> Stand:
    floors = [floor for floor in all_floors if floor.geometry.dwithin(ladder.geometry, ladder.reach + 0.5)]
    if not floors:
        return stand
    site, at, turn = stand
    highest = max(floors, key=lambda floor: floor.top)
    nearest = shapely.shortest_line(
        shapely.Point(at[:2]), highest.geometry.buffer(-0.6, join_style="mitre") or highest.geometry
    )
    quarters = round((bearing_to(*nearest.coords) - 90 - turn) / 90)
    long, wide = (site.wide, site.long) if quarters % 2 else (site.long, site.wide)
    height = ladder.height or max(highest.top - ladder.bottom, LOWEST)
    return Stand(replace(site, long=long, wide=wide, height=height), at, turn + 90 * quarters)
