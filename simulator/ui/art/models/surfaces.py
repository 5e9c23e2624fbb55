"""Which way a part faces, and what colour it is, at the points where rays meet it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.ui.art.models.materials import FloorPicture, Material
from simulator.ui.art.models.parts import BOX, CONE
from simulator.ui.art.models.patterns import Samples, noise
from simulator.ui.art.models.rays import Packed

BEVEL = 0.06  # inches of a box's edge that are rounded off to catch the light
RUST_TAKES = np.array([[0.1], [0.42], [0.66]], np.float32)  # of red, green and blue
PLAIN_MARKS = 0.55  # how strongly a pattern shows with materials off


class SurfacePoints(NamedTuple):
    """Each has a column for each point."""

    normals: Samples
    colours: Samples
    gloss: Samples
    glow: Samples


def _figures(material: Material) -> tuple[float, ...]:
    trim = material.trim or material.shaded(0.35).colour
    return *material.colour, *trim, material.gloss, material.glow, material.grime


class Surfaces:
    def __init__(self, packed: Packed, plain: bool) -> None:
        self._plain, parts = plain, packed.parts
        halves = np.linalg.norm(packed.axes, axis=2)
        forms = [(part.form, part.taper, part.bore) for part in parts]
        self._shapes = np.hstack((packed.inverses.reshape(-1, 9), packed.centres, halves, forms)).T.astype("f4", "C")
        self._paints = np.array([_figures(part.material) for part in parts]).T.astype("f4", "C")
        marks = [part.material.picture or part.material.pattern for part in parts]
        self._marks = list(dict.fromkeys(marks))
        self._mark_of = np.array([self._marks.index(mark) for mark in marks])

    def at(self, parts: NDArray[np.intp], points: Samples) -> SurfacePoints:
        shapes, paints = self._shapes.take(parts, axis=1), self._paints.take(parts, axis=1)
        inverses, halves, (forms, tapers, bores) = shapes[:9].reshape(3, 3, -1), shapes[12:15], shapes[15:]
        own = np.einsum("in,ijn->jn", points - shapes[9:12], inverses)
        facing, inches = own.copy(), own * halves
        u, v = inches[0].copy(), inches[1].copy()
        if (boxes := np.flatnonzero(forms == BOX)).size:
            facing[:, boxes], u[boxes], v[boxes] = _on_box(inches.take(boxes, axis=1), halves.take(boxes, axis=1))
        if (cones := np.flatnonzero(forms == CONE)).size:
            facing[:, cones], u[cones], v[cones] = _on_cone(
                own.take(cones, axis=1), halves.take(cones, axis=1), tapers[cones], bores[cones]
            )
        normals = np.einsum("jn,ijn->in", facing, inverses)
        normals /= np.sqrt(np.einsum("in,in->n", normals, normals)) + 1e-9
        colours = self._marked(parts, points, u, v, paints[:3], paints[3:6])
        if not self._plain:
            x, y, z = points
            stains = noise(x + z * 0.23, y + z * 0.31)  # they run down a wall
            colours *= 1 - paints[8] * (np.clip(stains * 0.3 - 0.02, 0, 0.6) * RUST_TAKES + stains * 0.06)
        return SurfacePoints(normals, colours, paints[6], paints[7])

    def _marked(
        self, parts: NDArray[np.intp], points: Samples, u: Samples, v: Samples, colours: Samples, trims: Samples
    ) -> Samples:
        marks, shares = self._mark_of.take(parts), np.zeros_like(u)
        for place in np.flatnonzero(np.bincount(marks)).tolist():
            if mark := self._marks[place]:
                marked = np.flatnonzero(marks == place)
                if isinstance(mark, FloorPicture):
                    colours[:, marked] = _pictured(mark, points[0, marked], points[1, marked])
                else:
                    shares[marked] = mark(u[marked], v[marked])
        return colours + (trims - colours) * (shares * PLAIN_MARKS if self._plain else shares)


def _on_box(inches: Samples, halves: Samples) -> tuple[Samples, Samples, Samples]:
    """Which way it faces in the part's own space, and the inches across its face."""
    depths = halves - np.abs(inches)
    depths -= depths.min(axis=0)
    weights = np.maximum(1 - depths / np.minimum(halves * 0.5, BEVEL), 0)
    x, y, z = inches
    return np.copysign(weights * halves, inches), np.where(depths[0] == 0, y, x), np.where(depths[2] == 0, y, z)


def _on_cone(own: Samples, halves: Samples, tapers: Samples, bores: Samples) -> tuple[Samples, Samples, Samples]:
    (x, y, z), slopes = own, (tapers - 1) / 2
    out = np.sqrt(x * x + y * y)
    to_side = np.abs(1 + slopes * (z + 1) - out) * halves[0]
    to_bore = np.where(bores > 0, np.abs(out - bores) * halves[0], 9)
    on_cap = (1 - np.abs(z)) * halves[2] < np.minimum(to_side, to_bore)
    outwards = np.where(to_bore < to_side, np.float32(-1), np.float32(1))
    # The rim of a cap leans outwards, as a box's edge does.
    lean = np.where(on_cap, np.maximum(1 - np.minimum(to_side, to_bore) / BEVEL, 0) * halves[0] * 0.8, 1) * outwards
    facing = np.stack((x * lean, y * lean, np.where(on_cap, z * halves[2] + 1e-6 * z, -slopes * out)))
    u = np.where(on_cap, x, np.arctan2(y, x)) * halves[0]
    return facing, u, np.where(on_cap, y * halves[1], z * halves[2])


def _pictured(picture: FloorPicture, x: Samples, y: Samples) -> NDArray[np.uint8]:
    (left, top, right, bottom), (rows, columns, _) = picture.box, picture.pixels.shape
    column = ((x - left) * (columns / (right - left))).astype(np.intp).clip(0, columns - 1)
    row = ((y - top) * (rows / (bottom - top))).astype(np.intp).clip(0, rows - 1)
    return picture.pixels[row, column, :3].T
