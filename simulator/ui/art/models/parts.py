"""The solids that models are built of. Each is a box, a cone or a ball from -1 to 1, moved and stretched into place."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Point
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.models.materials import Material

BOX, CONE, ELLIPSOID = range(3)
SKIN = 0.02  # the thickness of a prism's faces
Axes = tuple[Point3, Point3, Point3]
Rings = tuple[tuple[Point, ...], ...]


class Part(NamedTuple):
    form: int
    centre: Point3
    axes: Axes  # from the centre to the middle of three faces. A cone runs along the last.
    material: Material
    taper: float = 1.0  # a cone's far end, as a share of its near one
    bore: float = 0.0  # the hole through a cone, likewise
    outline: Rings = ()  # to which a thin box is cut, from -1 to 1: an outer ring, then its holes


Model = Sequence[Part]


def _upright(x: float, y: float, z: float) -> Axes:
    return (x, 0.0, 0.0), (0.0, y, 0.0), (0.0, 0.0, z)


def box(low: Point3, high: Point3, material: Material) -> Part:
    (x0, y0, z0), (x1, y1, z1) = low, high
    halves = _upright(abs(x1 - x0) / 2, abs(y1 - y0) / 2, abs(z1 - z0) / 2)
    return Part(BOX, ((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2), halves, material)


def ellipsoid(centre: Point3, radii: float | Point3, material: Material) -> Part:
    return Part(ELLIPSOID, centre, _upright(*(radii if isinstance(radii, tuple) else (radii,) * 3)), material)


def _between(start: Point3, end: Point3, wide: float, deep: float) -> tuple[Point3, Axes]:
    """The first axis is level, and the last runs from the middle to `end`."""
    x, y, z = ((b - a) / 2 for a, b in zip(start, end, strict=True))
    run, length = math.hypot(x, y), math.hypot(x, y, z) or 1e-9
    cos, sin = (x / run, y / run) if run else (0.0, -1.0)
    rise = deep * z / length
    axes = (-sin * wide, cos * wide, 0.0), (-cos * rise, -sin * rise, deep * run / length), (x, y, z)
    return (start[0] + x, start[1] + y, start[2] + z), axes


def beam(start: Point3, end: Point3, width: float, depth: float, material: Material) -> Part:
    centre, (across, up, along) = _between(start, end, width / 2, depth / 2)
    return Part(BOX, centre, (along, across, up), material)


def rod(start: Point3, end: Point3, radius: float, material: Material, taper: float = 1.0, bore: float = 0.0) -> Part:
    """A cylinder, a cone or a tube, on any axis."""
    return Part(CONE, *_between(start, end, radius, radius), material, taper, bore)


def drum(
    at: Point, radius: float, bottom: float, top: float, material: Material, taper: float = 1.0, bore: float = 0.0
) -> Part:
    """An upright `rod`."""
    return rod((*at, bottom), (*at, top), radius, material, taper, bore)


def lobe(start: Point3, end: Point3, width: float, depth: float, material: Material) -> Part:
    """An ellipsoid from tip to tip, such as a leaf."""
    return Part(ELLIPSOID, *_between(start, end, width / 2, depth / 2), material)


def prism(area: BaseGeometry, bottom: float, top: float, material: Material) -> list[Part]:
    """Of any footprint, holes and all."""
    polygons = [one for one in shapely.get_parts(area) if one.area > 1e-6]
    return [part for polygon in polygons for part in _prism(polygon, bottom, top, material)]


def _prism(polygon: BaseGeometry, bottom: float, top: float, material: Material) -> list[Part]:
    west, north, east, south = polygon.bounds
    whole = box((west, north, bottom), (east, south, top), material)
    if polygon.area > 0.999 * (east - west) * (south - north):
        return [whole]
    rings = [list(ring.coords) for ring in shapely.get_rings(polygon.simplify(0.005))]
    (x, y, middle), wide, deep = whole.centre, (east - west) / 2, (south - north) / 2
    outline = tuple(tuple(((a - x) / wide, (b - y) / deep) for a, b in ring) for ring in rings)
    if top - bottom <= 3 * SKIN:
        return [whole._replace(outline=outline)]
    lids = [box((west, north, z), (east, south, z + SKIN), material) for z in (top - SKIN, bottom)]
    inner = shapely.get_parts(polygon.simplify(0.005).buffer(-SKIN / 2, join_style="mitre"))
    sides = [side for ring in shapely.get_rings(inner) for side in pairwise(ring.coords)]
    return [
        *(lid._replace(outline=outline) for lid in lids),
        *(beam((a, b, middle), (c, d, middle), SKIN, top - bottom - SKIN / 4, material) for (a, b), (c, d) in sides),
    ]


def mapped(model: Iterable[Part], axes: Axes, to: Point3 = (0.0, 0.0, 0.0)) -> list[Part]:
    """With its x, y and z laid along `axes`, and its origin at `to`."""
    (a, b, c), (d, e, f), (g, h, i) = axes

    def turned(vector: Point3) -> Point3:
        x, y, z = vector
        return a * x + d * y + g * z, b * x + e * y + h * z, c * x + f * y + i * z

    parts = []
    for form, centre, (first, second, third), *rest in model:
        x, y, z = turned(centre)
        moved = x + to[0], y + to[1], z + to[2]
        parts.append(Part._make((form, moved, (turned(first), turned(second), turned(third)), *rest)))
    return parts


def placed(model: Iterable[Part], to: Point3, turn: float = 0.0, size: float | Point3 = 1.0) -> list[Part]:
    """Stretched by `size`, turned clockwise by so many degrees, and moved."""
    x, y, z = size if isinstance(size, tuple) else (size,) * 3
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return mapped(model, ((cos * x, sin * x, 0.0), (-sin * y, cos * y, 0.0), (0.0, 0.0, z)), to)


def tipped(model: Iterable[Part], degrees: float, to: Point3 = (0.0, 0.0, 0.0)) -> list[Part]:
    """Its top falls towards its own x, which is the way that a figure faces."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return mapped(model, ((cos, 0.0, -sin), (0.0, 1.0, 0.0), (sin, 0.0, cos)), to)


def paired(*model: Part) -> list[Part]:
    """With its mirror image on the other side."""
    return [*model, *placed(model, (0, 0, 0), size=(1, -1, 1))]


def around(count: int, *model: Part, start: float = 0.0) -> list[Part]:
    """Copies, evenly spaced round the upright axis."""
    return [part for step in range(count) for part in placed(model, (0, 0, 0), start + step * 360 / count)]
