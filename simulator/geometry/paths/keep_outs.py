"""The room that a moving base must give another base, or an area that it shuns."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import TOUCH, Floats, Point
from simulator.geometry.paths.pivots import PIN, RADIUS
from simulator.geometry.solids import Solids, passing

RIM = np.linspace(-math.pi, math.pi, 72, endpoint=False)
SQUARE = 12.0  # of the grid that a crowd is filed in
CLEARANCE = 0.05  # by which a route clears the corners of an area that it shuns


class KeepOut:
    """The mover's centre stays `radius` from `at`, except where one of the `walls` is between them."""

    def __init__(self, at: Point, radius: float, walls: Solids[Any] | None = None) -> None:
        self.at, self.radius, self._all_walls = at, radius, walls

    @cached_property
    def walls(self) -> Solids[Any]:
        return self._all_walls.near(self.at, self.radius) if self._all_walls else Solids.of(())

    @cached_property
    def _corners(self) -> Floats:
        """The angle to each end of a wall, where a shadow may begin."""
        x, y = (self.walls.rows[:, :4].reshape(-1, 2) - self.at).T
        return np.unique(np.arctan2(y, x)[np.hypot(x, y) < self.radius])

    def _runs(self, angles: Floats) -> tuple[Floats, Floats]:
        directions = np.column_stack((np.cos(angles), np.sin(angles)))
        if not len(self.walls):
            return directions, np.full(len(angles), self.radius)
        return directions, self.walls.entries(self.at, directions).min(axis=1, initial=self.radius)

    @cached_property
    def area(self) -> shapely.Polygon:
        angles = np.concatenate((RIM, self._corners - 1e-6, self._corners + 1e-6))
        directions, runs = self._runs(np.unique(angles % math.tau))
        return shapely.polygons(directions * runs[:, None] + self.at)

    @cached_property
    def core(self) -> shapely.Polygon:
        """The area, less the overlap that is allowed."""
        core = self.area.buffer(-TOUCH, join_style="mitre")
        shapely.prepare(core)
        return core

    @cached_property
    def _fence(self) -> Solids[None]:
        return Solids.around(self.core)

    def circles(self) -> Floats:
        """What a route bends round: the rim, and each point at which a shadow's edge meets it."""
        rows = np.array([(*self.at, self.radius, 0, 0, 0, 0)])
        if len(self.walls) and len(self._corners):
            directions, runs = self._runs(np.concatenate((self._corners - 1e-6, self._corners + 1e-6)))
            tips = directions[runs >= self.radius] * self.radius + self.at
            rows = np.pad(rows, ((0, len(tips)), (0, 0)))
            rows[1:, :2], rows[1:, RADIUS] = tips, PIN
        return rows

    def bars(self, x: float, y: float, dx: float, dy: float, length: float) -> bool:
        """Whether a straight move enters it."""
        aside_x, aside_y = self.at[0] - x, self.at[1] - y
        run = aside_x * dx + aside_y * dy
        run = 0.0 if run < 0 else length if run > length else run
        if math.hypot(aside_x - run * dx, aside_y - run * dy) >= self.radius - TOUCH:
            return False
        return not len(self.walls) or self._meets(x, y, dx, dy, length)

    def _meets(self, x: float, y: float, dx: float, dy: float, length: float) -> bool:
        length = max(length, 1e-9)
        return bool(self.core.intersects(shapely.linestrings([(x, y), (x + dx * length, y + dy * length)])))

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        inside: NDArray[np.bool_] = np.hypot(*(points - self.at).T) < self.radius - TOUCH
        if len(self.walls):
            inside[inside] = shapely.contains_xy(self.core, points[inside])
        return inside

    def cut_short(self, starts: Floats, directions: Floats, lengths: Floats, on: float) -> Floats:
        """As `Solids.cut_short`, for the mover's centre."""
        near, _ = passing(np.array([(*self.at, self.radius)]), starts, directions, lengths)
        runs = lengths.copy()
        if len(near):
            runs[near] = self._fence.cut_short(starts[near], directions[near], lengths[near], 0.0, on)
        return runs


class ShunnedArea(KeepOut):
    """The mover's centre stays out of an area."""

    def __init__(self, area: shapely.Geometry) -> None:
        self._vertices = np.unique(shapely.get_coordinates(area), axis=0)
        x, y = self._vertices.mean(axis=0).tolist()
        super().__init__((x, y), float(np.hypot(*(self._vertices - (x, y)).T).max()) + 2 * CLEARANCE)
        self.core = area.buffer(CLEARANCE / 2)
        shapely.prepare(self.core)

    def circles(self) -> Floats:
        rows = np.pad(self._vertices, ((0, 0), (0, 5)))
        rows[:, RADIUS] = CLEARANCE
        return rows

    def bars(self, x: float, y: float, dx: float, dy: float, length: float) -> bool:
        return super().bars(x, y, dx, dy, length) and self._meets(x, y, dx, dy, length)

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        return np.asarray(shapely.contains_xy(self.core, points))


class Crowd:
    """Keep-outs, filed by place so that a short move is tried against only those beside it."""

    def __init__(self, keep_outs: Iterable[KeepOut] = ()) -> None:
        self.keep_outs = list(keep_outs)
        self._beside: dict[tuple[float, ...], list[KeepOut]] = defaultdict(list)
        for keep_out in self.keep_outs:
            reach = keep_out.radius + SQUARE / 2
            spans = (range(int((axis - reach) // SQUARE), int((axis + reach) // SQUARE) + 1) for axis in keep_out.at)
            for square in product(*spans):
                self._beside[square].append(keep_out)

    def bars(self, x: float, y: float, dx: float, dy: float, length: float) -> bool:
        middle = (x + dx * length / 2) // SQUARE, (y + dy * length / 2) // SQUARE
        near = self.keep_outs if length > SQUARE else self._beside.get(middle, ())
        for keep_out in near:  # noqa: SIM110, since any() takes twice as long in the search's inner loop
            if keep_out.bars(x, y, dx, dy, length):
                return True
        return False
