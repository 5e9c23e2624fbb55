"""The product's spots, with the release's search for the way to a goal."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulator.analysis.opponent import spots
from simulator.geometry.measure import Floats, Numbers
from simulator.geometry.paths.spreading import Spread
from simulator.geometry.work import finished
from simulator.model.layout import Layout
from simulator.rules.core.catalogue import KINDS

BACK = 4.0
CREEPING = tuple(name for name, kind in KINDS.items() if kind.creeps)


class Spots(spots.Spots):
    def __init__(self, layout: Layout, z: float, radius: float) -> None:
        super().__init__(layout, z, radius)
        finished(self.laying_out())
        self.by_a_door = layout.deck.door_solids.gaps(self.at).min(axis=1, initial=math.inf) < radius + 1 + spots.STRIDE
        self.views = {}
        self._delayed = self._ways = None

    def around(self, terrain, point):
        apart = self.apart(point)
        if not apart.min():
            return np.array([apart.argmin()]), np.zeros(1)
        near = np.flatnonzero((apart <= spots.STRIDE) & self.on_floor)
        near = near[terrain.solids.clear_to(point, self.at[near])]
        return near, apart[near]

    def _fares_past(self, delays: Floats) -> NDArray[np.float32]:
        """In single precision, which is quicker to add up."""
        if not self._delayed or self._delayed[0] != delays.tobytes():
            self._delayed = delays.tobytes(), (self.fares + delays.take(self.crossed)).astype(np.float32)
        return self._delayed[1]

    def ways(self, goals: Floats, delays: Floats, detours: Floats) -> "Ways":
        """Both moves of an activation ask alike, so the last answer is kept."""
        asked = goals.tobytes(), delays.tobytes(), detours.tobytes()
        if not self._ways or self._ways[0] != asked:
            self._ways = asked, Ways(self, goals, self._fares_past(delays) + detours.astype(np.float32))
        return self._ways[1]


class Ways(Spread):
    """The cost from each spot to its nearest goal, worked outwards from the goals only as far as is asked."""

    def __init__(self, spots: Spots, goals: Floats, fares: NDArray[np.float32]) -> None:
        super().__init__(spots.links, fares, goals)
        self.spots = spots

    def to_go(self, here: int, places: Numbers) -> Floats:
        """A place that is much farther from the goal than `here` counts as only `BACK` farther."""
        costs = self.widen(past=here, by=BACK)
        found: Floats = np.minimum(costs[places], costs[here] + BACK).astype(float)
        return found

    def doors_ahead(self, spot: int, hops: int = 3) -> Iterator[str]:
        """The doors that the cheapest way on from a spot passes first."""
        spots = self.spots
        for _ in range(hops):
            offered = self.to_go(spot, spots.links[:, spot]) + self.fares[:, spot]
            if offered[link := offered.argmin()] > self.costs[spot] + 1e-3 or self.costs[spot] == math.inf:
                return
            yield from spots.doors[spots.crossed[link, spot] :][:1]
            spot = spots.links[link, spot]


spots_of = lru_cache(maxsize=16)(Spots)


def steady(layout: Layout) -> Layout:
    """Without what creeps, which would call for new spots every round."""
    if not layout.of_kinds(CREEPING):
        return layout
    return spots.shared_layout(replace(layout, features=tuple(f for f in layout.features if f.kind not in CREEPING)))
