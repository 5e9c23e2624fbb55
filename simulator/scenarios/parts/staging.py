"""A set-up under way: it puts fighters and pieces where a scenario wants them, or as near as the board allows."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import MM_PER_INCH, TOUCH, Disc, Floats, Point, bearing_to, tidy
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State, Zone
from simulator.model.words import capital, counted, listed
from simulator.rules.battle.set_up import brought
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.measuring import may_stop
from simulator.rules.core.names import whereabouts
from simulator.rules.core.table import Table
from simulator.rules.setup.fittings import new_feature
from simulator.scenarios.parts.places import LANE, free_floor

ELBOW_ROOM = 0.7


class Staging:
    def __init__(self, table: Table, keeps_places: bool) -> None:
        self.table, self.keeps_places = table, keeps_places
        self.stood = {fighter.id: fighter for fighter in table.state.on_board}
        self.floor = free_floor(table.state)
        self.crews: dict[str, list[Fighter]] = {}
        self.homes: dict[str, BaseGeometry] = {}  # the ground on which each gang puts its pieces
        self.centre = self.floor.centre()
        self.pieces: list[Feature] = []
        # Where everyone stood is part of the seed, so that setting up again gives another result.
        seed = f"{table.state.seed}/{[fighter.at for fighter in self.stood.values()]}"
        self.luck = np.random.default_rng(int(random.Random(seed).random() * 2**53))

    @property
    def state(self) -> State:
        return self.table.state

    def stood_around(self, gang: str) -> Point | None:
        places = [fighter.at for fighter in self.stood.values() if fighter.gang == gang]
        return shapely.MultiPoint(places).centroid.coords[0] if places else None

    def has_room(self, area: BaseGeometry, fighters: int) -> bool:
        inside = shapely.contains_xy(area.buffer(-0.5, quad_segs=2), self.floor.places[:, :2])
        return bool(inside.sum() * self.floor.spacing**2 >= 2.5 * fighters)

    def _ranked(self, area: BaseGeometry, radius: float, costs: Floats) -> Iterator[tuple[Point, float]]:
        """Places with the whole base in the area, the least costly first; and then the rest, nearest first."""
        places = self.floor.places
        inside = shapely.contains_xy(area.buffer(-radius, quad_segs=6), places[:, :2])
        yield from (((x, y), z) for x, y, z in places[inside][costs[inside].argsort()].tolist())
        costs = costs[~inside] / 100
        if not area.is_empty:
            costs += shapely.distance(area, shapely.points(places[~inside, :2]))
        yield from (((x, y), z) for x, y, z in places[~inside][costs.argsort()].tolist())

    def _apart(self, points: Sequence[Point]) -> Floats:
        """From each place to the nearest of some points."""
        spots = self.floor.places
        apart: Floats = np.min([np.hypot(spots[:, 0] - x, spots[:, 1] - y) for x, y in points], axis=0)
        return apart

    def _costs(self, near: Point | None, scatter: float) -> Floats:
        """How poor each place is, in inches: its distance from `near`, and up to `scatter` more at random."""
        costs = scatter * self.luck.random(len(self.floor.places))
        return costs + self._apart([near]) if near else costs

    def deploy(
        self,
        fighters: Sequence[Fighter],
        area: BaseGeometry,
        near: Point | None = None,
        scatter: float = 8.0,
        crush: float = 100.0,
    ) -> None:
        """Those who already stand in the area stay. The others go about `near`, give or take the `scatter`.

        They go up to `crush` inches farther for elbow room.
        """
        if self.keeps_places:
            self.put_back(fighters, area)
        for fighter in (fighter for fighter in fighters if not self.table[fighter].on_board):
            costs = self._costs(near, scatter)
            if others := [other.at for other in self.state.on_board]:
                costs[self._apart(others) < 2 * fighter.radius + ELBOW_ROOM] += crush
            self._put(fighter, self._ranked(area, fighter.radius, costs))

    def put_back(self, fighters: Sequence[Fighter], area: BaseGeometry) -> None:
        """Those who stood in the area before the set-up return to their places."""
        inside = area.buffer(TOUCH)
        for fighter in (fighter for fighter in fighters if not self.table[fighter].on_board):
            there = fighter.id in self.stood and inside.contains(shapely.Point(fighter.at).buffer(fighter.radius))
            if there and self._fits(fighter, fighter.at):
                self.table.change(fighter, status=self.stood[fighter.id].status)

    def post(self, fighter: Fighter, at: Point) -> None:
        """On a point, or as near it as there is room."""
        nearest = self._ranked(self.floor.area, 0.0, self._apart([at]))
        self._put(fighter, chain([(tidy(at), 0.0)], nearest))

    def _put(self, fighter: Fighter, places: Iterator[tuple[Point, float]]) -> None:
        at, z = self._first(fighter, places, fighter.name)
        status = self.stood[fighter.id].status if fighter.id in self.stood else "active"
        self.table.change(fighter, at=at, z=z, status=status, held_by="")

    def _fits(self, base: Fighter, at: Point) -> bool:
        """A fighter may stand on what is as low as a casket, but nothing is set up there."""
        is_bare = not self.state.terrain(base.z).level.low_solids.overlapped(Disc(*at, base.radius))
        return is_bare and may_stop(self.state, base, at)

    def _first(self, base: Fighter, places: Iterator[tuple[Point, float]], name: str) -> tuple[Point, float]:
        for at, z in places:
            if self._fits(replace(base, z=z), at):
                return at, z
        raise IllegalStep(f"there is no room on the board for {name}")

    def mark_zone(self, gang: str, area: BaseGeometry) -> None:
        """Where the gang may be moved about. It takes in anyone who had to be put outside it."""
        bases = [shapely.Point(f.at).buffer(f.radius + 0.05) for f in self.state.on_board if f.gang == gang]
        whole = shapely.union_all([area.intersection(self.state.deck.outline), *bases]).simplify(0.005)
        zones = [
            Zone(gang, _corners(part.exterior), tuple(map(_corners, part.interiors)))
            for part in shapely.get_parts(whole)
            if isinstance(part, shapely.Polygon) and part.area > 0.1
        ]
        self.table.set(scenario_zones=(*self.state.scenario_zones, *zones))

    def face_the_enemy(self) -> None:
        for fighter in self.state.on_board:
            foes = [other.at for other in self.state.on_board if other.gang != fighter.gang]
            if foes and (fighter.id not in self.stood or self.stood[fighter.id].at != fighter.at):
                nearest = min(foes, key=lambda at: np.hypot(*np.subtract(at, fighter.at)))
                self.table.change(fighter, facing=round(bearing_to(fighter.at, nearest)) % 360)

    def furnish(self, kind: str, number: int, area: BaseGeometry, near: Point | None = None) -> None:
        """A board's own pieces stay if it has the full number. Else those outside the area go, and more are added."""
        own = self.state.features(kind)
        kept = own[:number] if len(own) >= number else [piece for piece in own if area.contains(piece.geometry)]
        self.take_away([piece for piece in own if piece not in kept])
        self.pieces += kept
        self.add(kind, area, near, number=number - len(kept))

    def take_away(self, pieces: Sequence[Feature]) -> None:
        for piece in pieces:
            self.table.clear_away(piece)
        if pieces:
            self.table.say(f"The scenario has no place for {counted(len(pieces), pieces[0].kind.replace('-', ' '))}")

    def add(self, kind: str, area: BaseGeometry, near: Point | None, scatter: float = 8.0, number: int = 1) -> None:
        added = [self._add_one(kind, area, near, scatter) for _ in range(number)]
        if added:
            what = f"{capital(added[0].title)} is" if number == 1 else f"{counted(number, kind.replace('-', ' '))} are"
            self.table.say(
                f"{what} placed at {listed(dict.fromkeys(whereabouts(self.state, one.at) for one in added))}"
            )

    def _add_one(self, kind: str, area: BaseGeometry, near: Point | None, scatter: float) -> Feature:
        """Away from the walls and from other pieces, if it can be."""
        record, state = KINDS[kind], self.state
        costs = self._costs(near, scatter) + 30 * (LANE - np.minimum(self.floor.room, LANE))
        if self.pieces:
            costs += 12 * np.maximum(3.5 - self._apart([piece.at for piece in self.pieces]), 0)
        if state.on_board:
            costs[self._apart([fighter.at for fighter in state.on_board]) < record.size] += 100
        base = Fighter("", kind, base=record.size * MM_PER_INCH)
        at, z = self._first(base, self._ranked(area, record.size / 2, costs), f"the {kind.replace('-', ' ')}")
        piece = replace(new_feature(state, record, [at]), bottom=z)
        self.table.set_features((*state.layout.features, piece))
        self.table.count(brought(piece.id))
        self.pieces.append(piece)
        return piece


def _corners(ring: shapely.LinearRing) -> tuple[Point, ...]:
    return tuple((round(x, 3), round(y, 3)) for x, y in ring.coords[:-1])
