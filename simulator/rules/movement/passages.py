"""What joins one stretch of floor to another, and the cheapest chain of such passages to a place."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import chain, count, pairwise
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import TOUCH, Point, along, bearing_to, between, nearest_on
from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import Work, finished
from simulator.model.fighters import Fighter
from simulator.model.layout import Layout, climb_cost
from simulator.model.state import State
from simulator.rules.core.levels import all_levels

HAIR = 1e-3  # how far to either side of an edge a passage starts or ends
APART = 0.75  # between the places along an edge that a thorough search tries
LIKELIEST = 3  # of those places, which come first
MOST_KEPT = 20000
Keys = TypeVarTuple("Keys")
Found = TypeVar("Found")


class Perch(NamedTuple):
    """A place and its height: on a floor, or partway up a climb."""

    at: Point
    z: float


class Passage(NamedTuple):
    """A climb, a step, a leap or a jump, one way."""

    start: Perch
    end: Perch
    cost: float
    leapt: bool = False

    def both_ways(self) -> tuple["Passage", "Passage"]:
        return self, Passage(self.end, self.start, self.cost)


class Side(NamedTuple):
    """One straight edge of an area."""

    first: Point
    last: Point
    outward: float  # a bearing

    def faces(self, point: Point) -> bool:
        return self.squareness(bearing_to(self.first, point)) > 0

    def squareness(self, bearing: float) -> float:
        """1 straight out from it, 0 along it, and less than 0 inward."""
        return math.cos(math.radians(bearing - self.outward))


class Trip(NamedTuple):
    """What a search is for. With no goal, it is for everywhere on the level `z`."""

    fighter: Fighter
    z: float
    limit: float
    goal: Point | None = None
    short_by: float = 0.0  # how far from the goal it may end
    thorough: bool = False
    pause: float = math.inf  # the cost at which one action ends and another begins, which no leap may span

    def detour(self, at: Point) -> float:
        """The least that it takes by way of a place."""
        return math.dist(self.fighter.at, at) + (math.dist(at, self.goal) - self.short_by if self.goal else 0.0)

    def places_on(self, side: Side, in_view: bool = True) -> list[Point]:
        """Where it is worth crossing an edge: nearest each end of the trip, on the shortest way, and then all along."""
        start, length = self.fighter.at, math.dist(side.first, side.last)
        if length <= 4 * HAIR:
            return []
        first, last = (between(side.first, side.last, run / length) for run in (2 * HAIR, length - 2 * HAIR))
        places = [nearest_on(start, first, last)]
        if self.goal:
            places += [nearest_on(self.goal, first, last), nearest_on(_on_the_way(side, start, self.goal), first, last)]
        if self.thorough and in_view:
            gaps = math.ceil(length / APART)
            spaced = (between(first, last, number / gaps) for number in range(gaps + 1))
            places += [at for at in spaced if math.dist(start, at) <= 2 * self.fighter.stats.m]
        return [at for at in dict.fromkeys(places) if self.detour(at) <= self.limit + TOUCH]


def _on_the_way(side: Side, start: Point, goal: Point) -> Point:
    """The point of an edge's line that makes the way from the start to the goal shortest."""
    offsets = [math.dist(side.first, end) * side.squareness(bearing_to(side.first, end)) for end in (start, goal)]
    feet = [along(end, side.outward, -offset) for end, offset in zip((start, goal), offsets, strict=True)]
    return between(feet[0], feet[1], abs(offsets[0]) / max(abs(offsets[0]) + abs(offsets[1]), 1e-9))


class EdgeNotes:
    """What has been found out about one layout's edges. As the pointer moves, most of them are asked about again."""

    def __init__(self, layout: Layout) -> None:
        self._found: dict[Hashable, Any] = {}

    def recall(self, work: Callable[[State, *Keys], Found], state: State, *keys: *Keys) -> Found:
        """The work may read nothing of the state but its layout and doors."""
        if (key := (work, state.shut, keys)) not in self._found:
            if len(self._found) > MOST_KEPT:
                self._found.clear()
            self._found[key] = work(state, *keys)
        found: Found = self._found[key]
        return found


@lru_cache(maxsize=256)
def sides_of(area: BaseGeometry) -> list[Side]:
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [Side(a, b, bearing_to(a, b) - 90) for ring in rings for a, b in pairwise(ring.coords) if a != b]


def fits(state: State, radius: float, perch: Perch) -> bool:
    """For a base that is passing, and so may be astride an obstacle."""
    terrain = state.terrain(perch.z)
    return (
        terrain.level.bears(perch.at)
        and bool(shapely.intersects_xy(terrain.level.open_floor, *perch.at))
        and terrain.blockers.nearby(perch.at, radius).clearance(perch.at) >= radius - TOUCH
    )


Flat = Callable[[Perch, Point, float], Route | None]  # a route on one level, within a limit


Region = tuple[float, int]  # a level, and a stretch of floor on it


class Network:
    """The passages of a trip, by the stretch of floor that they leave. A level's are found when it is first reached."""

    def __init__(self, state: State, trip: Trip, leaving: Callable[[float], Iterable[Passage]]) -> None:
        self.state, self.trip, self._leaving = state, trip, leaving
        self.start = Perch(trip.fighter.at, trip.fighter.z)
        self.goal = Perch(trip.goal, trip.z) if trip.goal else None
        self._notes = state.layout.cache(EdgeNotes)
        self._on_level: dict[float, dict[Region, list[Passage]]] = {}
        self.to_climb = cache(partial(least_climb, state, to=trip.z))

    def regions_of(self, perch: Perch) -> list[Region]:
        distance = self.trip.short_by if perch == self.goal else 0.0
        return self._notes.recall(_regions_near, self.state, self.trip.fighter.radius, perch, distance)

    def survey(self, z: float) -> Work[None]:
        if z in self._on_level:
            return
        last = [Passage(self.goal, self.goal, 0.0)] if self.goal and self.goal.z == z else []
        found = defaultdict(list)
        for way in chain(self._leaving(z), last):
            if self.trip.detour(way.start.at) + self.to_climb(way.end.z) <= self.trip.limit + TOUCH:
                for region in self.regions_of(way.start):
                    found[region].append(way)
            yield
        self._on_level[z] = found

    def ways_from(self, perch: Perch) -> list[Passage]:
        finished(self.survey(perch.z))
        return [way for region in self.regions_of(perch) for way in self._on_level[perch.z][region]]

    def to_go(self, perch: Perch) -> float:
        across = max(math.dist(perch.at, self.goal.at) - self.trip.short_by, 0.0) if self.goal else 0.0
        return across + self.to_climb(perch.z)

    def leads_to_the_goal(self) -> bool:
        """At any cost. Finding that it does not by searching would try every passage."""
        seen, ends = set(self.regions_of(self.start)), [self.start]
        while ends:
            for way in self.ways_from(ends.pop()):
                if way.end == self.goal:
                    return True
                if new := set(self.regions_of(way.end)) - seen:
                    seen |= new
                    ends.append(way.end)
        return False


def _regions_near(state: State, radius: float, perch: Perch, distance: float) -> list[Region]:
    """One who is mid-climb may be in none that is numbered."""
    numbers = state.terrain(perch.z).ground(radius, ()).regions_near(perch.at, distance)
    return [(perch.z, number) for number in numbers or [-1]]


def least_climb(state: State, z: float, to: float) -> float:
    """What it must cost to get up to a level: by ladder, but for whatever could be a free step."""
    heights = [z, *(height for height in all_levels(state) if z < height < to), to] if z < to else []
    return sum(high - low for low, high in pairwise(heights) if climb_cost(high - low))


def arrivals(network: Network, flat: Flat) -> Iterator[tuple[Perch, Route] | None]:
    """The cheapest way to the far end of each passage, and to the goal. A leg is worked out only if it may be best.

    Between them come Nones, where long work can pause.
    """
    trip, start, order, to_go = network.trip, network.start, count(), cache(network.to_go)
    if network.goal and not network.leads_to_the_goal():
        return
    queue: list[tuple[float, int, Perch, Route, Passage | None]]
    queue = [(0.0, next(order), start, Route((start.at,), 0.0, 0.0, (start.z,)), None)]
    reached: set[Perch] = set()
    best: dict[Perch, float] = {}
    while queue:
        least, _, perch, so_far, pending = heapq.heappop(queue)
        if pending:
            if pending.end in reached or least >= best.get(pending.end, math.inf):
                continue
            yield None
            if leg := flat(perch, pending.start.at, trip.limit - so_far.cost - pending.cost):
                whole = so_far.then(Route(leg.points, leg.length, leg.cost, (perch.z,) * len(leg.points)))
                if pending.leapt and whole.cost < trip.pause < whole.cost + pending.cost:
                    whole = replace(whole, cost=trip.pause)
                whole = whole if pending.start == pending.end else whole.then(_through(pending))
                hope = whole.cost + to_go(pending.end)
                best[pending.end] = min(hope, best.get(pending.end, math.inf))
                if hope <= trip.limit + 1e-6:
                    heapq.heappush(queue, (hope, next(order), pending.end, whole, None))
        elif perch not in reached:
            reached.add(perch)
            yield perch, so_far
            yield from network.survey(perch.z)
            for way in (way for way in network.ways_from(perch) if way.end not in reached):
                there = to_go(perch) if way.start == network.goal else math.dist(perch.at, way.start.at)
                if (least := so_far.cost + there + way.cost + to_go(way.end)) <= trip.limit + 1e-6:
                    heapq.heappush(queue, (least, next(order), perch, so_far, way))


def _through(passage: Passage) -> Route:
    start, end, cost, leapt = passage
    length = min(math.hypot(math.dist(start.at, end.at), end.z - start.z), cost)
    return Route((start.at, end.at), length, cost, (start.z, end.z), (0,) if leapt else ())
