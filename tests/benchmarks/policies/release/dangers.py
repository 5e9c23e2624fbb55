"""Where it is unwise to stand or to pass: thin air, suction, ledges and hazards. Going Out of Action costs 1."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.analysis.opponent.spots import Spots, kept
from simulator.geometry.measure import Floats, Numbers
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Level, Terrain
from simulator.model.state import Breach, State
from simulator.rules.core.catalogue import in_play
from simulator.rules.core.kinds import EVERYWHERE
from simulator.rules.core.moments import ACTED, ACTIVATION_ENDED, MOVED, TERRAIN_STIRS
from simulator.rules.core.sockets import Socket
from simulator.rules.station.air import has_own_air
from simulator.rules.station.breaches import SUCTION_RANGE

VACUUM, THIN_AIR = 0.4, 0.05
SUCTION, AT_THE_BREACH = 0.12, 0.8
LEDGE, VOLATILE = 0.05, 0.04
GRAVE = 0.3  # a fighter leaves such a place before doing anything else
# A kind's zones are feared for what sets it off. No one hazard is so bad that it closes the only way.
FEARED: dict[Socket, float] = {MOVED: 0.2, ACTIVATION_ENDED: 0.2, ACTED: 0.2, TERRAIN_STIRS: 0.1}
SNARE = FEARED[MOVED]
OUTER_ZONE = 0.25  # the share of the fear that reaches past a kind's smallest zone


@kept
def _suction(spots: Spots, terrain: Terrain, breach: Breach) -> Floats:
    gaps = spots.apart(breach.at) - spots.radius
    near = np.flatnonzero(gaps <= SUCTION_RANGE)
    near = near[terrain.walls.clear_to(breach.at, spots.at[near])]
    pull = np.zeros(len(spots))
    pull[near] = SUCTION + AT_THE_BREACH * np.clip(3 - gaps[near], 0, 1)
    return pull


@kept
def _near(spots: Spots, area: BaseGeometry, inches: float) -> Numbers:
    return np.flatnonzero(shapely.dwithin(area, spots.points, inches))


@kept
def _zone(spots: Spots, level: Level, feature: Feature, inches: float) -> Numbers:
    """The spots where a base is so near a feature, with no wall in between."""
    above = max(feature.bottom - level.z, level.z - feature.top, 0.0)
    if above > inches:
        return np.zeros(0, dtype=np.intp)
    near = _near(spots, feature.geometry, (inches**2 - above**2) ** 0.5 + spots.radius + 0.02)
    return near[level.wall_solids.clear_to(feature.at, spots.at[near])]


def _hazards(state: State, fighter: Fighter, spots: Spots, level: Level) -> Iterator[tuple[Numbers, float, bool]]:
    """Some spots, the cost of standing there, and whether passing through is as bad."""
    for kind, feature in in_play(state, lambda kind: kind.hooks):
        if feature is EVERYWHERE:
            continue
        # What is volatile is harmless until it is shot.
        if fear := VOLATILE if kind.dangerous else max(FEARED.get(hook, 0.0) for hook in kind.answers):
            reaches = sorted(inches for _, inches in kind.zones(state, feature)) or ([2.0] if kind.dangerous else [])
            for outer, inches in enumerate(reaches):
                passing = not outer and MOVED in kind.answers and not kind.dangerous
                yield _zone(spots, level, feature, inches), fear * (OUTER_ZONE if outer else 1), passing
        if kind.trips and (area := kind.trips(state, feature, fighter)):
            yield _near(spots, area, 0.1), SNARE, True
    if level.has_drops:
        yield _near(spots, level.drops, 1.0), LEDGE, False


def dangers(state: State, fighter: Fighter, spots: Spots, terrain: Terrain) -> tuple[Floats, Floats]:
    """What it costs to end an activation on each spot, and to pass over it."""
    standing, passing = np.zeros((2, len(spots)))
    for where, cost, also_passing in _hazards(state, fighter, spots, terrain.level):
        standing[where] = np.maximum(standing[where], cost)
        passing[where] = np.maximum(passing[where], cost if also_passing else 0.0)
    if not has_own_air(fighter):
        air = [(state.oxygen[tile.id], tile.capacity) for tile in state.deck.tiles.values()]
        standing += np.array([THIN_AIR * (1 - left / most) if left else VACUUM for left, most in air])[spots.tile]
    for breach in state.breaches:
        standing += _suction(spots, terrain, breach)
    return standing, passing
