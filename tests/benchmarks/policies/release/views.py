"""What is seen from a point, spot by spot. Fighters stand on few places, so the answers are kept."""

from functools import lru_cache

import numpy as np
import shapely

from simulator.analysis.opponent.spots import Spots, kept
from simulator.geometry.measure import Floats, Numbers, Point
from simulator.geometry.sight.silhouettes import BASE, look, targets_at
from simulator.model.deck import Deck, Group
from simulator.model.fighters import Fighter
from simulator.model.horizons import Horizons
from simulator.model.layout import Layout
from simulator.model.scenery import BODY, BROW, Scenery, standing_height
from simulator.rules.core.sight import cover_steps

BESIDE = 3.0
COVER = 2.0  # the most that it takes off a shot
KEPT = 4_000_000  # spots' worth of views, for each size of base

doors_of = lru_cache(maxsize=1024)(Deck.doors_of)


def cover(spots: Spots, plan: Layout, shut: frozenset[str], z: float, pocket: Group, foe: Fighter) -> Floats:
    """What terrain takes off a foe's shot at each spot of level `z`, and off one back; infinite with no sight."""
    doors = shut if plan.deck.free_doors else shut.intersection(doors_of(plan.deck, pocket))
    key = foe.at, foe.z + standing_height(foe), doors
    if key not in spots.views:
        if len(spots.views) * len(spots) > KEPT:
            del spots.views[next(iter(spots.views))]
        spots.views[key] = _cover(spots, plan, shut, z, foe)
    return spots.views[key]


def _cover(spots: Spots, plan: Layout, shut: frozenset[str], z: float, foe: Fighter) -> Floats:
    steps = np.full((2, len(spots)), np.inf, dtype=np.float32)
    near = np.flatnonzero(shapely.contains_xy(plan.cache(Horizons).within_walls(shut, foe.at), spots.x, spots.y))
    terrain, height = plan.cache(Scenery).terrain(shut), standing_height(foe)
    seen = look(terrain, (*foe.at, foe.z + height - BROW), targets_at(spots.at[near], z, spots.radius, BODY))
    near = near[~seen.blocked]
    steps[0, near], steps[1, near] = cover_steps(seen.hidden[~seen.blocked]), 0
    # A shot back has an eye on every spot. So it is judged by which of those eyes the foe's feet and waist can see.
    for part in (BASE, (BASE + height) / 2):
        if len(near):
            near = near[look(terrain, (*foe.at, foe.z + part), targets_at(spots.at[near], z, 0, BODY - BROW)).blocked]
            steps[1, near] += 1
    return steps  # type: ignore[return-value]


@kept
def beside(spots: Spots, point: Point) -> tuple[Numbers, Floats]:
    """The spots near a point, with no wall or doorway in between, and how far each is."""
    apart = spots.apart(point)
    near = np.flatnonzero(apart <= BESIDE)
    near = near[spots.closed.walls.clear_to(point, spots.at[near])]
    return near, apart[near]
