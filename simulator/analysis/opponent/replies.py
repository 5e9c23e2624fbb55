"""What a fighter's next activation could do to another, from wherever they can get to, and through doors."""

import math
from typing import NamedTuple

import numpy as np

from simulator.analysis.opponent.dangers import fatal_gap
from simulator.analysis.opponent.hull import hull_gaps
from simulator.analysis.opponent.outlook import menace
from simulator.analysis.opponent.reach import walk
from simulator.analysis.opponent.spots import Spots, footing
from simulator.analysis.opponent.views import HIDDEN, lines_of
from simulator.analysis.opponent.worth import LOSS, blows, make_of
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import Floats, Numbers, Point, nearest_on
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.station.doors import REACH

FINISHING = 1.3  # a charger gives the Coup de Grace, and is hard to shoot afterwards
LET_IN = 0.5  # what is left of an attack that must wait for someone to open a door


class Reply(NamedTuple):
    """The most that it could do: as they are; if they were Pinned first."""

    free: Floats
    pinned: Floats


def lives(fighter: Fighter) -> float:
    """What it takes to bring them down, against 1 for a fighter with one Wound."""
    return 1 + LOSS["wounded"] * max(fighter.stats.w - fighter.wounds_lost - 1, 0)


def doors_within(state: State, fighter: Fighter, inches: float) -> list[str]:
    """The closed ones that are in reach after going so far, as the crow flies."""
    spans, pocket = state.deck.door_spans, state.pocket_of(state.tile_of(fighter.at).id)
    closed = (door for door in state.deck.doors_of(pocket) if state.doors[door] == "closed")
    reach = inches + REACH + fighter.radius
    return [door for door in closed if math.dist(fighter.at, nearest_on(fighter.at, *spans[door])) <= reach]


class Threat:
    """One fighter's, with the doors as they are."""

    def __init__(self, spots: Spots, state: State, fighter: Fighter) -> None:
        self.spots, self.state, self.fighter, self.arms = spots, state, fighter, make_of(fighter).arms
        self.stops, self.costs = np.zeros(0, dtype=np.intp), np.zeros(0)
        if fighter.standing and fighter.z == spots.z and not fighter.held_by:
            self.stops, self.costs, _ = walk(spots, state, footing(spots, fighter.at).nearest, fighter.stats.m)
        self.one_move = self.stops[self.costs <= fighter.stats.m]

    @property
    def vantages(self) -> list[Point]:
        """One in four of the spots that they could move to and shoot from."""
        places = self.one_move[~(np.floor(self.spots.at[self.one_move]) % 2).any(axis=1)]
        return [self.spots.point(place) for place in places.tolist()]

    @cached_property
    def _moved(self) -> Numbers:
        """The lines from where they stand, and from each vantage (rows), to every spot."""
        return np.array([lines_of(self.spots, self.state, self.fighter, at)[0] for at in (None, *self.vantages)])

    @cached_property
    def _runs(self) -> Floats:
        runs = np.full(len(self.spots), math.inf)
        runs[self.stops] = self.costs
        return runs

    def on(self, target: Fighter, places: Numbers, prone: bool, has_acted: bool) -> Reply:
        """In each place. Of the first, every spot that they could shoot from is looked at."""
        state, spots, me, arms, body = self.state, self.spots, self.fighter, self.arms, make_of(target).body
        moved, snap = self._moved[:, places], menace(arms, body, False, prone)
        lines, is_seen = moved[0], moved.min(axis=0) < HIDDEN
        free, pinned = np.maximum(menace(arms, body, me.standing, prone)[lines], snap[moved].max(axis=0)), snap[lines]
        if len(self.one_move):
            if not is_seen[0]:
                back = lines_of(spots, state, target, spots.point(places[0]))[1, self.one_move]
                free[0], is_seen[0] = max(free[0], snap[back].max()), back.min() < HIDDEN
            runs = self._runs[places] - me.radius - target.radius
            reaches = sum(chance * (runs <= inches) for inches, chance in arms.charges)
            free = np.maximum(free, reaches * FINISHING * blows(arms, body, True))
        if me.ready and has_acted and arms.breacher:
            is_doomed = hull_gaps(spots)[places] <= fatal_gap(state)
            breach = arms.breacher.breach_chance(state.rules) * lives(target) * is_doomed
            free, pinned = np.maximum(free, breach * is_seen), np.maximum(pinned, breach * (lines < HIDDEN))
        return Reply(free, pinned)


class Threats:
    """Those of some fighters, who may open doors for themselves and for each other."""

    def __init__(self, spots: Spots, state: State, fighters: list[Fighter]) -> None:
        self.spots, self.state = spots, state
        openers = (fighter for fighter in fighters if fighter.standing)
        let_in = state.with_doors((door for f in openers for door in doors_within(state, f, f.stats.m)), "open")
        self.now = {fighter.id: Threat(spots, state, fighter) for fighter in fighters}
        self.let_in = {fighter.id: Threat(spots, let_in, fighter) for fighter in fighters if let_in is not state}
        self._at_hand = {
            f.id: state.with_doors(doors_within(state, f, 0.0) if f.standing else [], "open") for f in fighters
        }

    def looking(self) -> Work[None]:
        """Finds what each sees, a little at a time."""
        for threat in (*self.now.values(), *self.let_in.values()):
            for at in threat.vantages:
                yield
                lines_of(self.spots, threat.state, threat.fighter, at)

    def of(self, fighter: Fighter, target: Fighter, places: Numbers, prone: bool, has_acted: bool) -> Reply:
        free, pinned = self.now[fighter.id].on(target, places, prone, has_acted)
        if threat := self.let_in.get(fighter.id):
            later = threat.on(target, places, prone, has_acted)
            free, pinned = np.maximum(free, LET_IN * later.free), np.maximum(pinned, LET_IN * later.pinned)
            if (state := self._at_hand[fighter.id]) is not self.state:  # they open it, and shoot
                snap = menace(threat.arms, make_of(target).body, False, prone)
                free = np.maximum(free, snap[lines_of(self.spots, state, fighter)[0, places]])
        return Reply(free, pinned)
