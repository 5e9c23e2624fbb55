"""The way to a goal, in inches of walking from every spot.

Doors change all the time, and the rooms between them never do. So the distances within rooms are worked out once for a
board, and each question only searches the few gates that join them: doors, vents and ductways.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.analysis.opponent.dangers import Hazards
from simulator.analysis.opponent.spots import Spots, beside, kept
from simulator.analysis.opponent.views import snapped
from simulator.geometry.measure import Floats, Numbers, Point, between
from simulator.geometry.paths.spreading import Spread
from simulator.geometry.work import Work, finished
from simulator.hazards.ductways import DUCTWAY, crawl_through_ductway
from simulator.hazards.vents import VENT, crawl_through_vent
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.rules.core.measuring import KEEP_AWAY, enemies
from simulator.rules.core.steps import Action

CRAWLS = {VENT: crawl_through_vent, DUCTWAY: crawl_through_ductway}
DELAYS = {"open": 0.1, "destroyed": 0.1, "closed": 4.0, "locked": 12.0}  # in inches of walking
CRAWLING, UNWISE, JAMMED = 10.0, 40.0, 100.0  # the same, for a crawlway; one with a queue or an ambush; a blocked gate
WATCHED = 9.0  # inches from a crawlway's end
NO_AIR = 25.0  # for a gate into a vacuum
DETOUR = 18.0  # inches worth walking to miss one spot of danger 1
WHIM = 10.0  # the most inches out of their way that a fighter will go to miss a gate
HUBS = 3.0  # inches apart
Field = NDArray[np.float32]


class Gate(NamedTuple):
    """A door, a vent or a ductway."""

    id: str
    crawl: Action | None  # None for a door
    mouths: Numbers  # the spots on both sides from which it is passed
    costs: Floats  # from each of them to its middle
    tiles: tuple[str, ...]


class Way(NamedTuple):
    to_go: Field
    gates: Sequence[Gate] = ()  # in the order that they are passed


class Routes:
    def __init__(self, spots: Spots) -> None:
        self.spots = spots

    def laying_out(self) -> Work["Routes"]:
        """They are of no use until this is done."""
        spots, layout = self.spots, self.spots.layout
        barred = np.where(spots.crossed < len(spots.doors), math.inf, 0.0)
        detours = DETOUR * layout.cache(Hazards).at(spots).standing
        self._fares = (spots.fares + barred + detours).astype(np.float32)
        self.gates: list[Gate] = []
        fields = []
        crawlways = (self._crawlway(layout, feature) for feature in layout.of_kinds(tuple(CRAWLS)))
        for gate in chain(map(self._door, range(len(spots.doors))), crawlways):
            yield
            if len(gate.mouths):
                self.gates.append(gate)
                fields.append(self.field(gate.mouths, gate.costs))
        self._fields = np.array(fields, dtype=np.float32).reshape(len(fields), len(spots))
        self._apart = np.array([self.at_gates(field) for field in fields]).reshape(len(fields), len(fields))
        np.fill_diagonal(self._apart, math.inf)
        return self

    def _door(self, number: int) -> Gate:
        spots, id = self.spots, self.spots.doors[number]
        mouths = np.flatnonzero((spots.crossed == number).any(axis=0))
        middle = between(*spots.level.deck.door_spans[id])
        return Gate(id, None, mouths, spots.apart(middle)[mouths], self._tiles(mouths))

    def _tiles(self, mouths: Numbers) -> tuple[str, ...]:
        tiles = list(self.spots.layout.deck.tiles)
        return tuple(tiles[tile] for tile in np.unique(self.spots.tile[mouths]).tolist())

    def _crawlway(self, layout: Layout, feature: Feature) -> Gate:
        spots, crawl = self.spots, CRAWLS[feature.kind]
        state = State(layout=layout, doors=dict.fromkeys(spots.doors, "open"))

        def reaches(spot: int) -> bool:
            anyone = spots.stand_in(spots.point(spot))
            return bool(crawl.offers and any(feature.id in keys.values() for _, keys in crawl.offers(state, anyone)))

        nearest = np.min([spots.apart(end) for end in feature.shape], axis=0)
        near = np.flatnonzero((nearest <= 1 + spots.radius + layout.wall_thickness) & spots.may_stop)
        mouths = np.array(list(filter(reaches, near.tolist())), dtype=np.intp)
        return Gate(feature.id, crawl, mouths, np.zeros(len(mouths)), self._tiles(mouths))

    def field(self, starts: Numbers, costs: Floats | float) -> Field:
        """The cost from each spot to the nearest of some, through no gate."""
        known = np.full(len(self.spots), math.inf)
        known[starts] = costs
        return Spread(self.spots.links, self._fares, known).widen()

    def at_gates(self, field: Field) -> Floats:
        return np.array([(field[gate.mouths] + gate.costs).min() for gate in self.gates])

    def delays(self, state: State, me: Fighter, breathes: bool) -> tuple[float, ...]:
        found = []
        for gate in self.gates:
            if gate.crawl:
                delay = math.inf if state.marks.get(gate.id) else CRAWLING + self._jam(state, me, gate)
            else:
                delay = DELAYS[state.doors.get(gate.id, "open")]
            if breathes and not all(map(state.oxygen.get, gate.tiles)):
                delay += JAMMED if state.doors.get(gate.id) == "locked" else NO_AIR  # nobody stays there to pick it
            found.append(delay)
        return tuple(found)

    def on_foot(self, delays: tuple[float, ...]) -> tuple[float, ...]:
        """For one whose load will not go through a crawlway."""
        return tuple(math.inf if gate.crawl else delay for gate, delay in zip(self.gates, delays, strict=True))

    def _jam(self, state: State, me: Fighter, gate: Gate) -> float:
        """Nobody can come out beside an enemy or under a friend, and nobody should come out alone among enemies."""
        ends = self.spots.layout.feature_by_id[gate.id].shape
        near_end, *_, far_end = sorted(ends, key=lambda end: math.dist(end, me.at))
        if len(enemies(state, me, state.around(far_end, WATCHED))) > 1:
            return UNWISE
        ahead = state.around(near_end, min(math.dist(near_end, me.at) - 2 * me.radius, WATCHED / 2))
        if sum(other.gang == me.gang and other.standing for other in ahead) > 1:  # only one gets through a round
            return UNWISE
        for end in ends:
            for other in state.around(end, KEEP_AWAY + 2 * me.radius):
                if other.gang != me.gang and other.status != "injured":
                    return JAMMED
                if other.id != me.id and not other.ready and math.dist(other.at, end) < other.radius + 2 * me.radius:
                    return CRAWLING
        return 0.0

    def _onward(self, last_legs: Floats, delays: Floats) -> Floats:
        """From each gate to the goal, with its own delay."""
        costs = last_legs + delays
        for _ in self.gates:
            better = np.minimum(last_legs, np.minimum.reduce(self._apart + costs, axis=1)) + delays
            if not np.count_nonzero(better < costs):
                break
            costs = better
        return costs

    def shortest(self, goal: "Lure", delays: tuple[float, ...]) -> Field:
        """From every spot."""
        if not self.gates:
            return goal.field
        onward = self._onward(goal.last_legs, np.array(delays)).astype(np.float32)
        to_go: Field = np.minimum(goal.field, (self._fields + onward[:, None]).min(axis=0))
        return to_go

    def way(self, goal: "Lure", here: int, delays: tuple[float, ...], whim: str = "") -> Way:
        """From one spot, and from those round it. With a `whim`, some gates are shunned, so that fighters differ."""
        if not self.gates:
            return Way(goal.field)
        onward = self._onward(goal.last_legs, np.add(delays, _tolls(whim, len(delays)) if whim else 0.0))
        passed: list[int] = []
        direct, offers = goal.field[here], self._fields[:, here] + onward
        while offers[gate := int(offers.round(4).argmin())] < direct and gate not in passed:
            passed.append(gate)
            direct, offers = goal.last_legs[gate], self._apart[gate] + onward
        to_go, cost, after = goal.field, 0.0, None
        for gate in reversed(passed):
            cost += float(goal.last_legs[gate] if after is None else self._apart[gate, after]) + delays[gate]
            to_go, after = np.minimum(to_go, self._fields[gate] + cost), gate
        return Way(to_go, [self.gates[gate] for gate in passed])


class Lure(NamedTuple):
    """Somewhere to get to, as it is reached with no more gates to pass."""

    field: Field
    last_legs: Floats  # from each gate

    @classmethod
    def of(cls, routes: Routes, starts: Numbers, costs: Floats | float) -> "Lure":
        field = routes.field(starts, costs)
        return cls(field, routes.at_gates(field))


def finding_routes(spots: Spots) -> Work[Routes]:
    if Routes not in spots.memo:
        spots.memo[Routes] = yield from Routes(spots).laying_out()
    routes: Routes = spots.memo[Routes]
    return routes


def routes_of(spots: Spots) -> Routes:
    return spots.memo.get(Routes) or finished(finding_routes(spots))


@lru_cache(maxsize=1024)
def _tolls(whim: str, gates: int) -> Floats:
    luck = Random(whim)
    return np.array([WHIM * luck.random() for _ in range(gates)])


@kept
def lure(spots: Spots, point: Point, reach: float) -> Lure:
    """It is 0 wherever the edge of the base is within reach of the point."""
    near, apart = beside(spots, point, reach + spots.radius + 2)
    return Lure.of(routes_of(spots), near, np.maximum(apart - spots.radius - reach + 0.02, 0.0))


@kept
def nearest_lure(spots: Spots, points: frozenset[Point]) -> Lure:
    fields, last_legs = zip(*[lure(spots, point, 0.0) for point in points], strict=True)
    return Lure(np.minimum.reduce(fields), np.minimum.reduce(last_legs))


@kept
def distances(spots: Spots, point: Point, reach: float, delays: tuple[float, ...]) -> Field:
    return routes_of(spots).shortest(lure(spots, point, reach), delays)


@kept
def hub_near(spots: Spots, point: Point) -> Point:
    """One of a few places that stand for all the others, as something to head for."""
    return _hub(spots, snapped(spots, point, spots.z))


@kept
def _hub(spots: Spots, point: Point) -> Point:
    near, apart = beside(spots, point, HUBS)
    is_hub = (np.floor(spots.at[near]) % HUBS == 1).all(axis=1)
    return spots.point(near[is_hub][apart[is_hub].round(6).argmin()]) if is_hub.any() else point
