"""What is seen from a point, spot by spot. Fighters stand on few places, so the answers are kept.

A line of sight is one byte: its step of cover times `RANGES`, plus its length in whole inches. That indexes a table of
what a shot is worth.
"""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from simulator.analysis.opponent.spots import Spots, footing, kept
from simulator.geometry.measure import Numbers, Point
from simulator.geometry.sight.scene import Scene3D
from simulator.geometry.sight.silhouettes import BASE, look, targets_at
from simulator.model.fighters import Fighter
from simulator.model.horizons import Horizons
from simulator.model.layout import Thing
from simulator.model.scenery import BODY, BROW, GROUND, Scenery, standing_height
from simulator.model.state import State
from simulator.rules.core.sight import SHARES, cover_steps, visibility_at

RANGES = 64
HIDDEN = 3 * RANGES
NO_DOORS: frozenset[str] = frozenset()
Lines = NDArray[np.uint8]


class SpotView:
    """From one eye. Its lines have a row for shots at each spot, and a row for shots back."""

    def __init__(self, spots: Spots, at: Point, z: float, radius: float, height: float) -> None:
        self.spots, self.at, self._body = spots, at, (z, radius, height)
        horizon = spots.layout.cache(Horizons).within_walls(NO_DOORS, at)
        self._near = np.flatnonzero(shapely.contains_xy(horizon, spots.x, spots.y))
        self._past = _past_doors(spots, at, self._near)
        self._doors = frozenset(self._past)
        self._seen = spots.bits(self._near)
        self._past_bits = [(door, ~spots.bits(past)) for door, past in self._past.items()]
        self._lines: dict[frozenset[str], Lines] = {}
        self._murky: tuple[object, Lines] | None = None  # the last that had smoke or darkness

    def unwalled(self, shut: frozenset[str]) -> int:
        """The `bits` of the spots that no wall or shut door hides. It is far quicker to find than the lines."""
        seen = self._seen
        for door, bits in self._past_bits:
            if door in shut:
                seen &= bits
        return seen

    def is_unwalled(self, shut: frozenset[str]) -> NDArray[np.bool_]:
        """The same, for each spot."""
        return self.spots.flags(self.unwalled(shut))

    def lines(self, state: State) -> Lines:
        doors = self._doors & state.shut
        if not (state.clouds or state.visibility):
            return self._through(doors)
        if not self._murky or self._murky[0] != (doors, state.clouds, state.visibility):
            lines = _obscured(self._through(doors), self.spots, state, self.at)
            self._murky = (doors, state.clouds, state.visibility), lines
        return self._murky[1]

    def _through(self, shut: frozenset[str]) -> Lines:
        if shut not in self._lines:
            self._lines[shut] = lines = self._through(NO_DOORS).copy() if shut else self._look()
            for door in shut:
                lines[:, self._past[door]] = HIDDEN
        return self._lines[shut]

    def _look(self) -> Lines:
        spots, at, (z, radius, height), near = self.spots, self.at, self._body, self._near
        terrain, floor = spots.layout.cache(Scenery).terrain(NO_DOORS), spots.z
        bodies = targets_at(spots.at[near], floor, spots.radius, BODY)
        seen = look(terrain, (*at, z + height - BROW), bodies, steps=SHARES)
        near = near[~seen.blocked]
        # A shot back has an eye on every spot. So it is judged by which of those eyes the feet and the waist can see.
        back, behind = np.zeros(len(near), dtype=np.intp), np.arange(len(near))
        for part in (BASE, (BASE + height) / 2):
            if len(behind):
                eyes = targets_at(spots.at[near[behind]], floor, 0, BODY - BROW)
                behind = behind[look(_furniture(spots), (*at, z + part), eyes).blocked]
                back[behind] += 1
        gaps = np.hypot(spots.apart(at)[near], z - floor) - radius - spots.radius
        inches = np.clip(np.ceil(gaps.round(6)), 0, RANGES - 1)
        lines = np.full((2, len(spots)), HIDDEN, dtype=np.uint8)
        lines[:, near] = np.array((cover_steps(seen.hidden[~seen.blocked]), back)) * RANGES + inches
        return lines


@kept
def _furniture(spots: Spots) -> Scene3D[Thing]:
    """All that can cut a line which is known to miss the walls."""
    solids = spots.layout.cache(Scenery).terrain(NO_DOORS).solids
    return Scene3D(solid for solid in solids if solid.tag.kind in ("obstacle", "floor") and solid.tag != GROUND)


def _past_doors(spots: Spots, at: Point, seen: Numbers) -> dict[str, Numbers]:
    """The spots that each door would hide."""
    ends = np.array(list(spots.level.deck.door_spans.values())).reshape(-1, 2, 2) - at
    first, second = (ends[..., 0] + 1j * ends[..., 1]).T[:, :, None]
    rays, along = (spots.xy[seen] - complex(*at)).conj(), (second - first).conj()
    between = (rays * first).imag * (rays * second).imag <= 1e-9
    crossed = between & ((along * first).imag * (along * (first - rays.conj())).imag <= 1e-9)
    return {spots.doors[door]: seen[crossed[door]] for door in np.flatnonzero(crossed.any(axis=1)).tolist()}


_view = kept(SpotView)


def snapped(spots: Spots, at: Point, z: float) -> Point:
    """The nearest spot will do for an eye, and keeps the views few."""
    return spots.point(foot.nearest) if z == spots.z and (foot := footing(spots, at)).stride < math.inf else at


@kept
def _view_near(spots: Spots, at: Point, z: float, radius: float, height: float) -> SpotView:
    return _view(spots, snapped(spots, at, z), z, radius, height)


def view_from(spots: Spots, fighter: Fighter, at: Point | None = None) -> SpotView:
    """From where a fighter is, or from a spot's point."""
    return _view_near(spots, at or fighter.at, fighter.z, fighter.radius, standing_height(fighter))


def lines_of(spots: Spots, state: State, fighter: Fighter, at: Point | None = None) -> Lines:
    """Between a fighter and every spot."""
    return view_from(spots, fighter, at).lines(state)


def _obscured(lines: Lines, spots: Spots, state: State, at: Point) -> Lines:
    lines = lines.copy()
    for cloud in (cloud for cloud in state.clouds if cloud.kind in ("smoke", "fumes")):
        rays, centre = spots.xy - complex(*at), complex(*cloud.at) - complex(*at)
        share = np.clip((centre * rays.conj()).real / np.maximum(np.abs(rays) ** 2, 1e-9), 0, 1)
        lines[:, np.abs(rays * share - centre) < cloud.radius] = HIDDEN
    if state.visibility:
        limits = np.array([visibility_at(state, tile.centre) for tile in spots.level.deck.tiles.values()])
        lines[0, lines[0] % RANGES > limits[spots.tile]] = HIDDEN
        lines[1, lines[1] % RANGES > visibility_at(state, at)] = HIDDEN
    return lines
