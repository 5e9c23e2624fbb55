"""The fixed part of the path graph for one size of base: which pivots link to which, and at what cost."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import EPSILON, TOUCH, Disc, Flags, Floats, Numbers, Point, tuples
from simulator.geometry.paths.arcs import BLOCKED, TURNS, ArcTolls, Bend, arc_points
from simulator.geometry.paths.doorways import Doorways, FloorPlan
from simulator.geometry.paths.horizons import unhidden
from simulator.geometry.paths.pivots import PIN, RADIUS, Tangents, both_ways, circles, is_behind, outermost, tangents
from simulator.geometry.paths.tolls import MoveCosts, Tolls
from simulator.geometry.solids import Solids, passing

BATCH = 32  # circles
SHORT = 8.0  # most moves are no longer, and need no longer links
LONGER = (16.0, 32.0)  # on a crowded floor, where most long lines are blocked and slow to rule out
CROWDED = 1000  # pivots
FEW_WALLS, FEW_PAIRS = 1000, 30_000  # pairs of a line and a wall


class Link(NamedTuple):
    """A straight run from one pivot to another."""

    target: int
    angle: float
    cost: float
    length: float
    x: float
    y: float
    dx: float
    dy: float


# A `Link` as it is stored. A board has tens of thousands, and the garbage collector passes over only plain tuples.
LinkRow = tuple[int, float, float, float, float, float, float, float]


def united(areas: Iterable[BaseGeometry]) -> BaseGeometry:
    """Their union. shapely would take a lone area apart and put it together again."""
    found = [area for area in areas if not area.is_empty]
    return shapely.union_all(found) if len(found) > 1 else found[0] if found else shapely.Polygon()


def padded(solids: Solids[Any], radius: float) -> BaseGeometry:
    """All the places where a base's centre would put the base in one of the solids."""
    if not len(solids):
        return shapely.Polygon()
    is_round = solids.rows[:, 4] > 0
    lines = shapely.line_merge(shapely.multilinestrings(solids.rows[~is_round, :4].reshape(-1, 2, 2)))
    posts = shapely.buffer(shapely.points(solids.rows[is_round, :2]), solids.rows[is_round, 4] + radius, quad_segs=12)
    return united([lines.buffer(radius, quad_segs=8), *posts])


class Ground:
    """Its pivots wait for the first search, since most moves are straight and need none."""

    def __init__(
        self,
        floor: BaseGeometry,
        blockers: Solids[Any],
        move_costs: MoveCosts,
        plan: Callable[[], FloorPlan | None] = lambda: None,
    ) -> None:
        self.blockers, self.move_costs, self.radius, self._plan = blockers, move_costs, move_costs.radius, plan
        self._floor = floor
        self._bends: dict[int, Bend] = {}

    @cached_property
    def posts(self) -> Floats:
        rows = self.blockers.rows
        posts: Floats = rows[rows[:, 4] > 0][:, [0, 1, 4]] + (0, 0, self.radius - TOUCH)
        return posts

    @cached_property
    def _flat(self) -> Floats:
        flat: Floats = self.blockers.rows[self.blockers.rows[:, 4] <= 0]
        return flat

    @cached_property
    def walls(self) -> BaseGeometry:
        walls = shapely.multilinestrings(self._flat[:, :4].reshape(-1, 2, 2))
        shapely.prepare(walls)
        return walls

    @cached_property
    def pivots(self) -> Floats:
        costs, radius = self.move_costs, self.radius
        rows = np.vstack((circles(self.blockers, radius), circles(costs.solids, radius), circles(costs.rims, PIN)))
        return both_ways(rows[shapely.contains_xy(self._floor, outermost(rows)) | ~rows[:, 3:].any(axis=1)])

    @cached_property
    def rows(self) -> list[tuple[float, ...]]:
        return tuples(self.pivots)

    @cached_property
    def _webs(self) -> list["Web"]:
        return [Web(self, most) for most in (SHORT, *(LONGER if len(self.rows) > CROWDED else ()), math.inf)]

    @cached_property
    def _everything(self) -> Solids[int]:
        rows = np.concatenate((self.blockers.rows, self.move_costs.solids.rows))
        return Solids(rows, range(len(rows)))

    @cached_property
    def _regions(self) -> NDArray[np.object_]:
        regions: NDArray[np.object_] = shapely.get_parts(self._floor - padded(self.blockers, self.radius - 2 * TOUCH))
        shapely.prepare(regions)
        return regions

    def regions_near(self, point: Point, distance: float = 0.0) -> list[int]:
        """The numbers of the stretches of floor there. No walk leads from one stretch to another."""
        if distance:
            return np.flatnonzero(shapely.dwithin(self._regions, shapely.Point(point), distance)).tolist()
        return np.flatnonzero(shapely.intersects_xy(self._regions, *point)).tolist()

    @cached_property
    def _doorways(self) -> Doorways | None:
        if len(self.rows) > CROWDED and (plan := self._plan()) and plan.doorways:
            return Doorways(plan, self.pivots[::2], self.blockers, self.radius)
        return None

    def to_go(self, goal: Disc) -> list[float]:
        """The least that is left from each pivot. Only a crowded floor repays the work, and others give none."""
        return np.repeat(self._doorways.to_go(goal), 2).tolist() if self._doorways else []

    def web(self, limit: float) -> "Web":
        """All the links that a route of this cost could use."""
        return next(web for web in self._webs if limit <= web.longest)

    def limits(self, least: float, most: float) -> list[float]:
        """The costs to search within, in turn, so that a short way on a large board takes a short search."""
        return [*(web.longest for web in self._webs[1:] if least < web.longest < most), most]

    def lines(self, pivots: Floats, sources: Numbers, targets: Numbers) -> Tangents:
        """The `tangents` of every pair. Between two sources it gives one way only, which `and_back` completes."""
        pairs = self._in_view(pivots, sources, targets) if len(targets) > CROWDED else (sources[:, None], targets)
        found = tangents(pivots, *pairs)
        is_source = np.zeros(len(pivots) // 2, dtype=bool)
        is_source[sources >> 1] = True
        return found.only(~is_source[found.targets >> 1] | (found.sources < found.targets))

    def _in_view(self, pivots: Floats, sources: Numbers, targets: Numbers) -> tuple[Numbers, Numbers]:
        """The pairs, less those that walls plainly part."""
        (near, source), (far, target) = _circles_of(sources), _circles_of(targets)
        shown = unhidden(self._flat, pivots[2 * near], pivots[2 * far], self.radius)
        rows, columns = np.divmod(np.flatnonzero(shown[source].take(target, axis=1)), len(targets))
        return sources[rows], targets[columns]

    def to_rim(self, lines: Tangents, centre: int, radius: float) -> Tangents:
        """The same lines, with those to or from a circle's centre stopping `radius` short, if nothing is between."""
        leaving, arriving = lines.sources >> 1 == centre >> 1, lines.targets >> 1 == centre >> 1
        keep = ~(leaving | arriving)
        keep[~keep] = (lines.lengths[~keep] >= radius) & ~shapely.intersects(self.walls, _drawn(lines.only(~keep)))
        starts = lines.starts + lines.directions * (radius * leaving)[:, None]
        return lines._replace(starts=starts, lengths=lines.lengths - radius * (leaving | arriving)).only(keep)

    def is_open(self, start: Point, end: Point) -> bool:
        """Whether the base goes straight there with no toll, as in most moves, which then need no search."""
        costs, slim = self.move_costs, self.radius - TOUCH
        if self.blockers.any_within(start, end, slim) or costs.solids.any_within(start, end, slim):
            return False
        if not len(costs.rims):
            return True
        return not (costs.rims.any_within(start, end, TOUCH) or costs.is_rough(start))

    def _crossing(self, lines: Tangents) -> Flags:
        """Those that surely cross a wall. With few of each, it is quicker to try every pair than to draw the lines."""
        crossing: Flags
        if len(self._flat) <= FEW_WALLS and 0 < len(lines.lengths) * len(self._flat) <= FEW_PAIRS:
            ends = np.ones((2, len(lines.lengths), 3))
            ends[0, :, :2], ends[1, :, :2] = lines.starts, lines.starts + lines.directions * lines.lengths[:, None]
            (their_ends, their_lines), ours = self._wall_ends, _through(*ends)
            sides, their_sides = ends @ their_lines, ours @ their_ends
            crossing = np.maximum(sides[0] * sides[1], their_sides[0] * their_sides[1]).min(axis=1) < -EPSILON
        else:
            crossing = shapely.intersects(self.walls, _drawn(lines))
        return crossing

    @cached_property
    def _wall_ends(self) -> tuple[Floats, Floats]:
        ends = np.ones((2, len(self._flat), 3))
        ends[0, :, :2], ends[1, :, :2] = self._flat[:, :2], self._flat[:, 2:4]
        return ends.transpose(0, 2, 1).copy(), _through(*ends).T.copy()

    def links_along(self, lines: Tangents) -> Iterator[tuple[int, LinkRow]]:
        """A link each way on every line along which the base fits, and the pivot that it leaves."""
        lines = lines.only(~self._crossing(lines))  # which is far quicker than measuring, and leaves few
        lines = lines.only(~shapely.dwithin(self.walls, _drawn(lines), self.radius - TOUCH))
        if len(bumping := passing(self.posts, *lines[2:])[0]):
            lines = lines.only(np.bincount(bumping, minlength=len(lines.lengths)) == 0)
        sources, targets, starts, directions, lengths = lines.and_back()
        is_free = not (len(self.move_costs.solids) or len(self.move_costs.rims))
        costs = lengths if is_free else Tolls(self.move_costs, starts, directions, lengths).cost(lengths)
        columns = targets, np.arctan2(directions[:, 1], directions[:, 0]), costs, lengths, *starts.T, *directions.T
        links = zip(*(column.tolist() for column in columns), strict=True)
        return zip(sources.tolist(), links, strict=True)

    def bend(self, pivot: int) -> Bend:
        if pivot not in self._bends:
            self._bends[pivot] = Bend(self.rows[pivot], self.arc_tolls(self.rows[pivot]))
        return self._bends[pivot]

    def arc_tolls(self, pivot: Sequence[float]) -> ArcTolls | None:
        """None where going round costs only its length."""
        centre, size = (pivot[0], pivot[1]), abs(pivot[RADIUS])
        if not size:
            return None
        rows, by_rough = self._in_reach_of(pivot), self.move_costs.is_rough(centre, within=size)
        if not (rows or by_rough):
            return None
        near = np.zeros(len(self._everything), dtype=bool)
        near[rows] = True
        blockers, hurdles = near[: len(self.blockers)], near[len(self.blockers) :]
        points = arc_points(pivot)
        tolls = BLOCKED * (self.blockers.only(blockers).gaps(points) < self.radius - TOUCH).any(axis=1)
        found = ArcTolls(TURNS, tolls).plus(self.move_costs.mounting(points, hurdles) if hurdles.any() else None)
        if by_rough:
            turns, step = np.linspace(0, math.tau, int(math.tau * size / 0.01) + 1, endpoint=False, retstep=True)
            found = found.plus(
                ArcTolls(turns, shapely.contains_xy(self.move_costs.rough, arc_points(pivot, turns)) * size * step)
            )
        return found if len(found.turns) else None

    def _in_reach_of(self, pivot: Sequence[float]) -> list[int]:
        """The rows of blockers and hurdles that a base may touch on its way round."""
        size, found = abs(pivot[RADIUS]), []
        for place, gap in self._everything.closer_than((pivot[0], pivot[1]), size + self.radius):
            row = self._everything.rows[place].tolist()
            is_own = row[4] > 0 and gap < self.radius - size + 1e-9  # the post that the pivot is drawn round
            if gap > self.radius - size - 1e-9 and not (is_own or (size == self.radius and is_behind(pivot, row))):
                found.append(place)
        return found


class Web:
    """The links up to some length. They are worked out a neighbourhood at a time, when a path first needs them."""

    def __init__(self, ground: Ground, longest: float) -> None:
        self.ground, self.longest = ground, longest
        self._links: dict[int, list[LinkRow]] = defaultdict(list)
        self._waiting = np.ones(len(ground.pivots), dtype=bool)

    def links(self, pivot: int) -> list[LinkRow]:
        if self._waiting[pivot]:
            pivots, (waiting,) = self.ground.pivots, self._waiting.nonzero()
            x, y = pivots[waiting, 0] - pivots[pivot, 0], pivots[waiting, 1] - pivots[pivot, 1]
            apart = np.sqrt(x * x + y * y)
            last = min(2 * BATCH, len(waiting)) - 1
            batch = apart <= min(np.partition(apart, last)[last], self.longest / 2)
            span = apart[batch].max() + self.longest + 2 * pivots[:, RADIUS].max()
            lines = self.ground.lines(pivots, waiting[batch], waiting[apart <= span])
            for source, link in self.ground.links_along(lines.only(lines.lengths <= self.longest + EPSILON)):
                self._links[source].append(link)
            self._waiting[waiting[batch]] = False
        return self._links[pivot]


def _through(first: Floats, last: Floats) -> Floats:
    """The line through each two points, which are x, y and 1. A point times its line says on which side that is."""
    (ax, ay, _), (bx, by, _) = first.T, last.T
    return np.array((ay - by, bx - ax, ax * by - ay * bx)).T


def _drawn(lines: Tangents) -> Any:
    ends = lines.starts + lines.directions * np.maximum(lines.lengths, 1e-9)[:, None]
    return shapely.linestrings(np.concatenate((lines.starts, ends), axis=1).reshape(-1, 2, 2))


def _circles_of(pivots: Numbers) -> tuple[Numbers, Numbers]:
    """The circles of some pivots, which come in order, and the place of each pivot's circle among them."""
    is_new = np.diff(pivots >> 1, prepend=-1) != 0
    return pivots[is_new] >> 1, np.cumsum(is_new) - 1
