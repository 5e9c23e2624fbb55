"""What a straight move costs beyond its length: the height of each low obstacle crossed, and rough ground twice."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import TOUCH, Box, Floats, Point
from simulator.geometry.paths.arcs import STEP, ArcTolls
from simulator.geometry.solids import Row, Solids


class MoveCosts:
    """The hurdles and rough ground of a board, for one size of base. Rough ground counts under the base's centre."""

    def __init__(self, hurdles: Sequence[tuple[Sequence[Row], float]], rough: BaseGeometry, radius: float) -> None:
        self.rough = rough
        self.radius = radius
        self.rims = Solids.around(shapely.orient_polygons(rough))  # with the rough on their left
        self.solids = Solids.of((row, number) for number, (rows, _) in enumerate(hurdles) for row in rows)
        self.owners = np.array(self.solids.tags, dtype=np.intp)
        self.heights = np.array([height for _, height in hurdles])
        # A base on top of a wide hurdle touches none of its rows.
        tops = [shapely.Polygon([row[:2] for row in rows] if len(rows) > 2 else None) for rows, _ in hurdles]
        self.tops = np.array(tops, dtype=object)
        shapely.prepare(self.tops)
        self._patches: list[Box] = shapely.bounds(shapely.get_parts(rough)).tolist()

    def is_rough(self, point: Point, within: float = 0.0) -> bool:
        """Whether there is rough ground at the point, or so near it."""
        x, y = point
        is_near = any(
            left - within <= x <= right + within and top - within <= y <= bottom + within
            for left, top, right, bottom in self._patches
        )
        return is_near and bool(shapely.dwithin(self.rough, shapely.Point(point), within))

    def mounting(self, points: Floats, near: NDArray[np.bool_]) -> ArcTolls:
        """The hurdles that a base steps onto along a pivot's `arc_points`. Only the rows that are `near` count."""
        owners = self.owners[near]
        (firsts,) = np.diff(owners, prepend=-1).nonzero()
        gaps = np.minimum.reduceat(self.solids.only(near).gaps(points), firsts, axis=1) - (self.radius - TOUCH)
        gaps[shapely.contains_xy(self.tops[owners[firsts]], points[:, :1], points[:, 1:])] = -self.radius
        onward = np.roll(gaps, -1, axis=0)
        steps, hurdles = stepping = np.nonzero((gaps >= 0) & (onward < 0))
        # Rounded to a whole step, a hurdle met just where an arc joins a line would be paid for twice, or never.
        shares = gaps[stepping] / (gaps[stepping] - onward[stepping])
        return ArcTolls((steps + shares) * STEP, self.heights[owners[firsts]][hurdles])


class Tolls:
    """The cost along each of several lines, up to their `lengths`. A hurdle is paid for on stepping onto it."""

    def __init__(self, move_costs: MoveCosts, starts: Floats, directions: Floats, lengths: Floats) -> None:
        self.count = len(starts)
        # Each hurdle that is stepped onto: on which line, how far along it, and how high.
        self.lines, self.onto, self.heights = np.zeros(0, dtype=np.intp), np.zeros(0), np.zeros(0)
        if len(move_costs.solids):
            slim = move_costs.radius - TOUCH
            lines, rows = move_costs.solids.beside(starts, directions, lengths, slim)
            if len(lines):
                order = lines.argsort(kind="stable")
                lines, met, owners = lines[order], move_costs.solids.take(rows[order]), move_costs.owners[rows[order]]
                runs = met.entries(starts[lines], directions[lines], slim, paired=True)
                runs[met.gaps(starts[lines], paired=True) < slim] = -1  # astride it from the start
                (firsts,) = np.concatenate(([True], (lines[1:] != lines[:-1]) | (owners[1:] != owners[:-1]))).nonzero()
                runs = np.minimum.reduceat(runs, firsts)
                self.lines, self.heights = lines[firsts], move_costs.heights[owners[firsts]]
                on_top = shapely.contains_xy(move_costs.tops[owners[firsts]], starts[self.lines])
                self.onto = np.where((runs < 0) | on_top, np.inf, runs)
        # Each crossing of the rough's rim: on which line, how far along it, and 1 on leaving or -1 on entering.
        self.crossers, self.crossings, self.signs = np.zeros(0, dtype=np.intp), np.zeros(0), np.zeros(0)
        if len(move_costs.rims):
            dx, dy = directions[:, :1], directions[:, 1:]
            ax, ay, bx, by = (move_costs.rims.rows[:, i] - starts[:, i % 2, None] for i in range(4))
            before, after = dx * ay - dy * ax, dx * by - dy * bx
            pairs = np.nonzero((after > 0) != (before > 0))
            to_a, to_b, share = (ax * dx + ay * dy)[pairs], (bx * dx + by * dy)[pairs], before[pairs]
            self.crossings = np.maximum(to_a + (to_b - to_a) * share / (share - after[pairs]), 0.0)
            self.crossers, self.signs = pairs[0], np.where(share > 0, -1.0, 1.0)

    def cost(self, lengths: Floats) -> Floats:
        costs = lengths
        if len(self.crossers):
            rough = self.signs * np.minimum(self.crossings, lengths[self.crossers])
            costs = costs + np.bincount(self.crossers, rough, self.count)
        if len(self.lines):
            costs = costs + np.bincount(self.lines, self.heights * (self.onto < lengths[self.lines]), self.count)
        return costs

    def distance(self, budgets: Floats) -> Floats:
        """How far each budget goes along its line."""
        if (self.cost(budgets) <= budgets).all():
            return budgets
        reached, step = np.zeros_like(budgets), budgets.copy()
        for _ in range(16):
            reached += step * (self.cost(reached + step) <= budgets + 1e-9)
            step /= 2
        return reached
