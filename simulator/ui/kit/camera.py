"""The only place where inches become pixels."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Box, Floats, Point, corners_of, heading
from simulator.ui.kit.relief import Relief

SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
ZOOM_RANGE = (0.5, 400.0)
PITCH = 39.0  # degrees by which a tilted camera looks down
SQUASH, RISE = math.sin(math.radians(PITCH)), math.cos(math.radians(PITCH))  # of an inch away, and of an inch up
FIRST_BEARING, BEARING_STEP = 20.0, 45.0  # none is square on, so two faces of a box always show
OVERHANG = (0.6, 1.4)  # inches across and down, that a tilted camera leaves for a hull and for what stands up
HIGHEST = 12.0  # what is higher than this may be missed at the foot of the picture
Plane = tuple[float, float, float]  # its rise for an inch of x and of y, and its height at the origin


@dataclass(frozen=True)
class Camera:
    viewport: tuple[int, int, int, int] = (0, 0, 1, 1)  # x, y, width, height
    centre: Point = (0.0, 0.0)
    scale: float = 20.0  # pixels to the inch
    turns: int = 0  # quarter turns clockwise
    keystone: tuple[float, ...] = ()  # a projective map of the pixels, row by row, that undoes a projector's tilt
    bearing: float | None = None  # the way that it looks, if it is tilted
    # How high a tilted camera takes a point to be: on the floors of a relief if it has one, and otherwise on a plane.
    plane: Plane = (0.0, 0.0, 0.0)
    relief: Relief | None = None

    @cached_property
    def tilted(self) -> bool:
        return self.bearing is not None

    @cached_property
    def skewed(self) -> bool:
        """Whether a box on the board is anything but a box in the picture."""
        return self.tilted or bool(self.keystone)

    @cached_property
    def facing(self) -> float:
        """The bearing that runs up the picture."""
        return ((self.bearing or 0.0) - 90 * self.turns) % 360

    def on_plane(self, plane: Plane) -> "Camera":
        if not self.tilted or (plane == self.plane and not self.relief):
            return self
        return self._on_plane(plane)

    @cached_property
    def _on_plane(self) -> "Callable[[Plane], Camera]":
        """A camera caches its matrix, so reusing one saves working that out again for every fighter."""
        return lru_cache(maxsize=16)(
            partial(Camera, self.viewport, self.centre, self.scale, self.turns, self.keystone, self.bearing)
        )

    def at_height(self, z: float) -> "Camera":
        return self.on_plane((0.0, 0.0, z))

    def height_of(self, point: Point) -> float:
        across, down, at_origin = self.plane
        return self.relief.height_at(point) if self.relief else across * point[0] + down * point[1] + at_origin

    def level_with(self, point: Point) -> "Camera":
        """For a thing that lies flat, on whichever floor is under this point."""
        return self.at_height(self.relief.height_at(point)) if self.relief else self

    def resting(self, relief: Relief | None) -> "Camera":
        """As it was when a relief was made for it."""
        if not relief or (relief.centre, relief.scale) == (self.centre, self.scale):
            return self
        return replace(self, centre=relief.centre, scale=relief.scale)

    def nearness(self, at: Point, z: float) -> float:
        """What has more is drawn later."""
        x, y = heading(self.facing) if self.tilted else (0, 0)
        return z * SQUASH - (at[0] * x + at[1] * y) * RISE

    def cropped(self, area: Iterable[int]) -> "Camera":
        """The same picture in a part of its viewport. It must have no keystone."""
        x, y, width, height = area
        centre = self.at_height(0).to_board((x + width / 2, y + height / 2))
        return replace(self, viewport=(x, y, width, height), centre=centre)

    def rise(self, inches: float) -> float:
        """How many pixels up the picture a height goes."""
        return inches * self.scale * RISE if self.tilted else 0.0

    @cached_property
    def _matrix(self) -> Floats:
        x, y, width, height = self.viewport
        cos, sin = (self.scale * round(f(math.radians(-self.facing)), 12) for f in (math.cos, math.sin))
        squash = SQUASH if self.tilted else 1
        (east, south), rise = self.centre, self.rise(1)
        across = cos, -sin, width / 2 - cos * east + sin * south
        down = sin * squash, cos * squash, height / 2 - (sin * east + cos * south) * squash
        flat = np.array(
            [across, [term - slope * rise for term, slope in zip(down, self.plane, strict=True)], (0, 0, 1)]
        )
        if self.keystone:
            flat = np.reshape(self.keystone, (3, 3)) @ flat
        flat[0] += x * flat[2]
        flat[1] += y * flat[2]
        return flat

    @cached_property
    def _terms(self) -> list[float]:
        return list(self._matrix.ravel().tolist())

    @cached_property
    def _inverse_terms(self) -> list[float]:
        return list(np.linalg.inv(self._matrix).ravel().tolist())

    def to_screen(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h, i = self._terms
        x, y = point
        depth = max(g * x + h * y + i, 0.05) if self.keystone else 1
        lift = self.rise(self.relief.height_at((x, y))) if self.relief else 0
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth - lift

    def all_to_screen(self, points: Any) -> list[Point]:
        points = np.asarray(points, dtype=float).reshape(-1, 2)
        if self.relief:
            return list(map(self.to_screen, points.tolist()))
        return list(self.pixels_of(points).tolist())

    def pixels_of(self, points: Floats) -> Floats:
        """For an array of any shape. It takes no notice of a relief."""
        if not self.keystone:
            return points @ self._matrix[:2, :2].T + self._matrix[:2, 2]
        mapped = points @ self._matrix[:, :2].T + self._matrix[:, 2]
        return mapped[..., :2] / np.maximum(mapped[..., 2:], 0.05)

    def to_board(self, pixel: Point) -> Point:
        a, b, c, d, e, f, g, h, i = self._inverse_terms
        x, y = pixel
        depth = g * x + h * y + i
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth

    @cached_property
    def outline(self) -> list[Point]:
        """The corners of what is shown, on the board."""
        x, y, width, height = self.viewport
        return [self.to_board((x + across * width, y + down * height)) for across, down in SQUARE]

    @cached_property
    def box(self) -> Box:
        """Round all that can show, at any height."""
        corners = [*self.at_height(0).outline, *self.at_height(HIGHEST).outline] if self.tilted else self.outline
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def middle(self) -> Box:
        """A box to which another camera can be fitted, to show as much."""
        if not self.tilted:
            return self.box
        (x, y), half = self.centre, self.fitted((-5, -5, 5, 5), 0).scale * 5 / self.scale
        return x - half, y - half, x + half, y + half

    def fitted(self, box: Box, margin: float = 1.6) -> "Camera":
        left, top, right, bottom = box
        if self.tilted:
            return self._tilted_to_fit(corners_of(left - margin, top - margin, right + margin, bottom + margin), 0)
        spans = (right - left + 2 * margin, bottom - top + 2 * margin)[:: -1 if self.turns % 2 else 1]
        scale = float(min(self.viewport[2] / spans[0], self.viewport[3] / spans[1]))  # Pillow refuses numpy's
        return replace(self, centre=((left + right) / 2, (top + bottom) / 2), scale=max(scale, 0.01))

    def fitted_round(self, shape: BaseGeometry, margin: float) -> "Camera":
        """Tilted, a shape takes less room than its box does."""
        if self.tilted:
            return _tilted_round(self, shape, margin)
        return self.fitted(shape.bounds, margin)

    def _tilted_to_fit(self, points: Iterable[Point], margin: float) -> "Camera":
        """With room for what stands at the back. `margin` is shared between the two sides."""
        in_inches = Camera((0, 0, 0, 0), (0, 0), 1, self.turns, bearing=self.bearing)
        seen = np.array(in_inches.all_to_screen(list(points)))
        low, high = seen.min(axis=0) - OVERHANG, seen.max(axis=0) + OVERHANG
        scale = float((self.viewport[2:] / (high - low + margin + 1e-6)).min())
        return replace(self, centre=in_inches.to_board(tuple((low + high) / 2)), scale=max(scale, 0.01))

    def panned(self, dx: float, dy: float) -> "Camera":
        """The board follows a drag of so many pixels."""
        x, y = self.to_screen(self.centre)
        return replace(self, centre=self.to_board((x - dx, y - dy)))

    def zoomed(self, factor: float, about: Point) -> "Camera":
        scale = min(max(self.scale * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1])
        (x, y), kept = self.to_board(about), self.scale / scale
        return replace(self, scale=scale, centre=(x + (self.centre[0] - x) * kept, y + (self.centre[1] - y) * kept))


@lru_cache(maxsize=4)  # every frame asks
def _tilted_round(camera: Camera, shape: BaseGeometry, margin: float) -> Camera:
    return camera._tilted_to_fit(shape.convex_hull.exterior.coords, margin)


def projective(sources: Sequence[Point], targets: Sequence[Point]) -> Floats:
    """The matrix of the map that takes four points to four others, and keeps straight lines straight."""
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.append(np.linalg.solve(np.array(rows, dtype=float), np.ravel(targets)), 1.0).reshape(3, 3)
