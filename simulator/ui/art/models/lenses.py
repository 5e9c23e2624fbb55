"""Where a picture of models is taken from."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from simulator.geometry.measure import Floats, Point
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.models.parts import Axes
from simulator.ui.art.models.patterns import Samples

NEAREST = 0.02  # to an eye, of what it shows


class Lens(NamedTuple):
    origin: Point3  # the eye, or else what is in the middle of the picture
    axes: Axes  # to the right, down the picture, and into it. Depth is inches along the last.
    size: tuple[int, int]
    scale: float  # pixels to an inch; in perspective, at a depth of 1
    perspective: bool = False

    def finer(self, times: int) -> "Lens":
        return self._replace(size=(self.size[0] * times, self.size[1] * times), scale=self.scale * times)

    def offsets(self) -> tuple[Samples, Samples]:
        """How far each column is to the right of the middle, and each row below it."""
        across, down = ((np.arange(count, dtype=np.float32) + (1 - count) / 2) / self.scale for count in self.size)
        return across, down

    def own(self, points: ArrayLike) -> Floats:
        """Points of the board, along the lens's own axes."""
        return np.asarray((np.asarray(points, dtype=float) - self.origin) @ np.linalg.inv(self.axes))

    def project(self, points: ArrayLike) -> Floats:
        """The pixel and the depth of each point."""
        seen = self.own(points)
        seen[..., :2] *= self.scale / np.maximum(seen[..., 2:], NEAREST) if self.perspective else self.scale
        seen[..., :2] += np.divide(self.size, 2)
        return seen

    def points(self, across: Samples, down: Samples, depths: Samples) -> Samples:
        """Rows of x, y and z, for `offsets` and their depths."""
        own = np.stack((across * depths, down * depths, depths) if self.perspective else (across, down, depths))
        return np.array(self.axes, np.float32).T @ own + np.array(self.origin, np.float32)[:, None]


def _axes(bearing: float, pitch: float) -> Axes:
    sin, cos = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    dip, level = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
    return (cos, sin, 0.0), (-sin * dip, cos * dip, -level), (sin * level, -cos * level, -dip)


def tilted_lens(middle: Point3, size: tuple[int, int], scale: float, bearing: float, pitch: float) -> Lens:
    """With no perspective. It looks towards `bearing`, and down by `pitch` degrees."""
    return Lens(middle, _axes(bearing, pitch), size, scale)


def plan_lens(middle: Point, size: tuple[int, int], scale: float) -> Lens:
    """From straight above, so that a depth is a height below the ground."""
    return Lens((*middle, 0.0), ((1, 0, 0), (0, 1, 0), (0, 0, -1)), size, scale)


def eye_lens(eye: Point3, middle: Point3, size: tuple[int, int], scale: float) -> Lens:
    """`scale` is pixels to an inch at `middle`."""
    x, y, z = (b - a for a, b in zip(eye, middle, strict=True))
    axes = _axes(math.degrees(math.atan2(x, -y)), math.degrees(math.atan2(-z, math.hypot(x, y))))
    return Lens(eye, axes, size, scale * max(math.hypot(x, y, z), 0.1), True)
