"""A board in squares, for noting where fighters have been."""

import math
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from simulator.geometry.measure import Box, Flags, Floats, Point
from simulator.model.state import State

MOST_ACROSS = 200  # squares. They are of an inch, unless the board is so wide that there would be more.


class Squares:
    """Its arrays are indexed by column, then row."""

    def __init__(self, bounds: Box) -> None:
        self.left, self.top = math.floor(bounds[0]), math.floor(bounds[1])
        width, depth = bounds[2] - self.left, bounds[3] - self.top
        self.size = math.ceil(max(width, depth) / MOST_ACROSS)
        self.shape = math.ceil(width / self.size), math.ceil(depth / self.size)

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.size * self.shape[0], self.top + self.size * self.shape[1]

    @property
    def middles(self) -> Floats:
        middles: Floats = (np.moveaxis(np.indices(self.shape), 0, -1) + 0.5) * self.size + np.array(self.box[:2])
        return middles

    def inside(self, area: shapely.Geometry) -> Flags:
        return np.asarray(shapely.contains_xy(area, *np.moveaxis(self.middles, -1, 0)))

    def floor(self, state: State) -> Flags:
        """Where there is something to stand on, at any level."""
        level = state.terrain().level
        ground = self.inside(level.open_floor) & ~self.inside(level.drops)
        return ground | self.inside(shapely.union_all([floor.geometry for floor in state.layout.floors]))

    def crossed(self, paths: Iterable[Sequence[Point]]) -> bytes:
        """The squares on any of the paths, packed small, since a rehearsal keeps those of every battle."""
        shapes = [shapely.LineString(path) if len(set(path)) > 1 else shapely.Point(path[0]) for path in paths]
        points = shapely.get_coordinates(shapely.segmentize(np.array(shapes, dtype=object), 0.5))
        places = np.floor((points - (self.left, self.top)) / self.size).astype(int)
        mask = np.zeros(self.shape, bool)
        mask[tuple(places[((places >= 0) & (places < self.shape)).all(axis=1)].T)] = True
        return zlib.compress(mask.tobytes())

    def unpacked(self, packed: bytes) -> Flags:
        return np.frombuffer(zlib.decompress(packed), bool).reshape(self.shape)


def widened(mask: Flags) -> Flags:
    """By one square all round."""
    return np.asarray(np.lib.stride_tricks.sliding_window_view(np.pad(mask, 1), (3, 3)).any(axis=(2, 3)))
