"""The board as one fighter finds it: where they can walk, who can see them there, and the way to their goal."""

import math
from functools import cached_property
from itertools import compress, islice

import numpy as np

from simulator.geometry.measure import TOUCH, Floats, Numbers, Point, gap, within
from simulator.geometry.sight.silhouettes import look
from simulator.geometry.solids import passing
from simulator.model.fighters import Fighter
from simulator.model.scenery import Scenery, eye_of, target_of
from simulator.model.state import State
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import KEEP_AWAY
from simulator.rules.core.sight import visibility_at
from tests.benchmarks.policies.release import views
from tests.benchmarks.policies.release.dangers import GRAVE, dangers
from tests.benchmarks.policies.release.spots import CREEPING, Ways, spots_of, steady
from tests.benchmarks.policies.release.worth import guns, hopes

DOOR_DELAY = {"closed": 4.0, "locked": 12.0}  # in inches of walking
DETOUR = 6.0  # inches worth walking to miss one spot of danger 1
CAUTION, MOST_THREAT = 0.25, 0.5
HASTE, LAST_HASTE = 0.03, 0.08  # the worth of an inch towards the enemy; towards an objective
HOLDING = 0.3
CROWDING = 0.04  # for each friend within 1", who shares blasts and strays
SPARE = 0.1  # inches kept back by one who starts between spots, since the first stride is not exact
EARLY = 3  # rounds to spare in setting out for an objective


class Outlook:
    def __init__(self, state: State, fighter: Fighter, foes: list[Fighter]) -> None:
        self.state, self.fighter, self.foes = state, fighter, foes
        self.plan = steady(state.layout)
        self.terrain = self.plan.terrain(state.shut, fighter.z)
        self.spots = spots_of(self.plan, fighter.z, fighter.radius)
        self.first, self.strides = self.spots.around(self.terrain, fighter.at)
        self.pocket = state.pocket_of(state.tile_of(fighter.at).id)
        self.company = [foe for foe in foes if self._in_pocket(foe)]  # nobody else can see or be seen
        # None if the fighter is wedged where no spot is in sight.
        self.here = int(self.first[self.strides.argmin()]) if len(self.first) else None

    @cached_property
    def _dangers(self) -> tuple[Floats, Floats]:
        return dangers(self.state, self.fighter, self.spots, self.terrain)

    @property
    def danger(self) -> Floats:
        return self._dangers[0]

    def risks(self, places: Numbers) -> Floats:
        """The danger of each place, or of what the straight way there would set off, if that is worse."""
        standing, snares = self._dangers
        risks, start = standing[places], np.array(self.fighter.at)
        if len(snared := np.flatnonzero(snares)) and not snares[self.first].any():
            offsets = self.spots.at[places] - start
            lengths = np.maximum(np.hypot(*offsets.T), 1e-9)
            discs = np.column_stack((self.spots.at[snared], np.full(len(snared), 0.7)))
            lines, met = passing(discs, np.tile(start, (len(places), 1)), offsets / lengths[:, None], lengths)
            np.maximum.at(risks, lines, snares[snared[met]])
        return risks

    @property
    def in_danger(self) -> bool:
        return self.here is not None and self.danger[self.here] >= GRAVE

    def cover_from(self, foe: Fighter) -> Floats:
        """Of a foe who is in the same pocket."""
        return views.cover(self.spots, self.plan, self.state.shut, self.fighter.z, self.pocket, foe)

    def _in_pocket(self, other: Fighter) -> bool:
        return bool(self.state.deck.free_doors) or self.state.tile_of(other.at).id in self.pocket

    def in_sight(self, reach: float) -> list[Fighter]:
        """The foes whom the terrain does not wholly hide."""
        if not (foes := [foe for foe in self.company if within(gap(self.fighter.disc, foe.disc), reach)]):
            return []
        seen = look(self.plan.cache(Scenery).terrain(self.state.shut), eye_of(self.fighter), list(map(target_of, foes)))
        return list(compress(foes, ~seen.blocked))

    @cached_property
    def objective(self) -> Point | None:
        """Each objective falls to the nearest fighter, who sets out in time for the last round."""
        state, me = self.state, self.fighter
        assert state.battle
        crew = [f for f in state.on_board if f.gang == me.gang and f.status != "injured"]
        pairs = sorted((math.dist(f.at, point), f.id, point) for f in crew for point in state.objectives)
        taken: set[object] = set()
        for distance, name, point in pairs:
            if not taken & {name, point}:
                taken |= {name, point}
                if name == me.id:
                    due = state.rules.rounds - state.battle.round <= EARLY + distance / max(me.stats.m, 1)
                    return point if due or not self.foes else None
        return None

    @property
    def quarry(self) -> list[Fighter]:
        """Once no enemy can fight, the fallen are finished off."""
        return self.foes or [other for other in self.state.on_board if other.gang != self.fighter.gang]

    @property
    def lost(self) -> bool:
        """Whether the spots know no way to the goal, which may be on another level or past a tight gap."""
        return self.here is None or self.ways.to_go(self.here, np.array([self.here]))[0] == np.inf

    @cached_property
    def ways(self) -> Ways:
        delays = self.spots.by_door({door: DOOR_DELAY.get(now, 0.0) for door, now in self.state.doors.items()})
        return self.spots.ways(self._goals(), delays, DETOUR * self.danger)

    def _goals(self) -> Floats:
        """Safety, else an objective, else the enemy: what is left to walk from the spots beside one."""
        spots, costs = self.spots, np.full(len(self.spots), np.inf)
        if self.in_danger:
            costs[(self.danger < GRAVE) & spots.may_stop] = 0.0
        elif self.objective:
            if floor_at(self.state, self.objective) == self.fighter.z:
                near, apart = views.beside(spots, self.objective)
                costs[near] = np.maximum(apart - spots.radius - 0.95, 0.0)
        else:
            for foe in (foe for foe in self.quarry if foe.z == self.fighter.z):
                near, apart = views.beside(spots, foe.at)
                costs[near] = np.minimum(costs[near], apart)
        return costs

    def doors_ahead(self) -> list[str]:
        if self.here is None or not self.spots.by_a_door[self.here]:
            return []
        return [door for door in self.ways.doors_ahead(self.here) if door in self.state.shut]

    def walks(self, allowance: float) -> tuple[Numbers, Floats]:
        """The spots where a move can stop, and what each costs."""
        state, spots, me = self.state, self.spots, self.fighter
        among = np.flatnonzero(spots.apart(me.at) <= allowance)
        links, shut = spots.links[:, among], spots.by_door(dict.fromkeys(state.shut, np.inf))
        barred = shut[spots.doorway[among]]
        fares = spots.fares[:, among] + shut[spots.crossed[:, among]]
        x, y, enemy = spots.x[among], spots.y[among], {foe.id for foe in self.company}
        half_x, half_y = (spots.x[links] + x) / 2, (spots.y[links] + y) / 2
        for other in state.on_board:
            apart, keep_out, hostile = math.dist(other.at, me.at), other.radius + me.radius, other.id in enemy
            if apart > allowance + keep_out + KEEP_AWAY * hostile or other.id == me.id or other.z != me.z:
                continue
            squares = (x - other.at[0]) ** 2 + (y - other.at[1]) ** 2
            barred[squares < (keep_out + TOUCH) ** 2] = np.inf
            if hostile:
                in_view = self.cover_from(other)[0, among] < np.inf
                barred[in_view & (squares < (keep_out + KEEP_AWAY + TOUCH) ** 2)] = np.inf
                keep_out = min(keep_out + KEEP_AWAY, apart)
            fares[(half_x - other.at[0]) ** 2 + (half_y - other.at[1]) ** 2 < keep_out**2] = np.inf
        for weed in (feature for feature in state.features(*CREEPING) if feature.rise(me.z)):
            barred[np.hypot(x - weed.at[0], y - weed.at[1]) < weed.spread + me.radius] = np.inf
        costs = np.full(len(spots), np.inf)
        costs[self.first] = self.strides
        costs[among] += barred
        costs = spots.spread(costs, fares + barred, among)
        stops = (costs <= allowance + 1e-9 - SPARE * self.strides.any()) & spots.may_stop[among]
        return among[stops], costs[stops]

    def watchers(self, places: Numbers) -> tuple[list[Fighter], Floats, Floats]:
        """The foes who see any of the places; the gap from each to each place; and the cover, both ways."""
        covers = [(foe, self.cover_from(foe)[:, places]) for foe in self.company]
        covers = [(foe, cover) for foe, cover in covers if cover.min() < np.inf]
        foes = [foe for foe, _ in covers]
        discs = np.array([(*foe.at, foe.radius + self.fighter.radius) for foe in foes]).reshape(-1, 3, 1)
        gaps = np.hypot(self.spots.x[places] - discs[:, 0], self.spots.y[places] - discs[:, 1]) - discs[:, 2]
        cover = np.array([cover for _, cover in covers], dtype=float).reshape(len(foes), 2, len(places))
        for row, foe in enumerate(foes):
            hidden = (gaps[row] > visibility_at(self.state, foe.at)) | (foe.prone & (cover[row, 1] > 0))
            cover[row, 1, hidden] = np.inf
        return foes, gaps, cover

    def weigh(self, places: Numbers, then_shoot: bool) -> tuple[Floats, Floats]:
        """What each place is worth to stand in, and the best shot that it promises to one who will shoot."""
        assert self.here is not None
        me, shot, threat = self.fighter, np.zeros(len(places)), np.zeros(len(places))
        if self.company:
            foes, gaps, cover = self.watchers(places)
            for gun in guns(me) if foes and then_shoot else ():
                shot = np.maximum(shot, hopes([(me, gun, foe) for foe in foes], gaps, cover[:, 1]).max(axis=0))
            if armed := {row: (foe, gun, me) for row, foe in enumerate(foes) for gun in islice(guns(foe), 1)}:
                threat = hopes(list(armed.values()), gaps[list(armed)], cover[list(armed), 0]).sum(axis=0)
        to_go, friends = (
            self.ways.to_go(self.here, places),
            [f.disc for f in self.state.on_board if f.gang == me.gang and f is not me],
        )
        x, y, size, _ = np.array(friends).reshape(-1, 4).T[:, :, None]
        crowd = (np.hypot(self.spots.x[places] - x, self.spots.y[places] - y) < size + me.radius + 1).sum(axis=0)
        worth = -self.risks(places) - CAUTION * np.minimum(threat, MOST_THREAT) - CROWDING * crowd
        if to_go.min() < np.inf:
            haste = LAST_HASTE if self.objective else HASTE
            worth -= haste * (to_go - to_go.min())
        return worth + HOLDING * bool(self.objective) * (to_go == 0), shot
