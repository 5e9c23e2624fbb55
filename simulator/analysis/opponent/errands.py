"""What draws a fighter across the board: safety, the scenario's goals, and the enemy."""

import math
from typing import NamedTuple

import numpy as np

from simulator.analysis.opponent.dangers import GRAVE
from simulator.analysis.opponent.routes import Lure, Way, distances, hub_near, lure, nearest_lure, routes_of
from simulator.analysis.opponent.spots import Spots, footing
from simulator.analysis.opponent.tempo import PATIENCE, rounds_left
from simulator.geometry.measure import Floats, Numbers, Point
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.battle.goals import Goal
from simulator.rules.core.measuring import enemies, near_feature
from simulator.rules.station.air import has_own_air

FLIGHT, DUTY, SUPPORT = 0.05, 0.035, 0.025  # the worth of an inch: to safety; to a goal; to one that a friend has too
URGENT = 1.4  # for a goal that takes some doing, since fighting alone will not win it
SHARING = 20.0  # inches that a fighter would go farther, to have a goal of their own
EARLY, LATE = 3.5, 2.5  # rounds to spare in setting out for an objective: for its keeper; for the rest
TETHER = 0.7  # Moves from an objective that its keeper may stray before the last round
GUARDING, MOST_GUARDS = 6.0, 2  # inches; and fighters
MUSTER = 16.0  # inches from a guarded goal at which the first to come wait for the rest
CLOSED_UP = 8.0  # inches behind them, within which the rest are near enough
FAR = 400.0  # inches: longer than any walk
BACK = 6.0  # a place that is much farther from the goal than the fighter's own counts as only so much farther


class Errand(NamedTuple):
    way: Way
    haste: float  # the worth of an inch
    words: str  # such as "close on the enemy"
    slack: float = 0.0  # inches that can be left for later
    goal: Goal | None = None
    is_shared: bool = False

    def left(self, places: Numbers) -> Floats:
        """The inches to go from each place. The first is where the fighter stands."""
        to_go = self.way.to_go[places].astype(float)
        left: Floats = np.maximum(np.minimum(to_go, min(to_go[0] + BACK, FAR)) - self.slack, 0.0)
        return left


def is_beside(state: State, fighter: Fighter, goal: Goal) -> bool:
    if fighter.z != goal.z or math.dist(fighter.at, goal.at) - fighter.radius > goal.reach:
        return False
    return not goal.steps or near_feature(state, fighter, state.feature(goal.feature), goal.reach)  # not through a wall


def across_levels(spots: Spots, fighter: Fighter, goal: Goal, walk: float) -> float:
    """The walk by the spots. If there is none on one level, a guess at it."""
    if fighter.z != spots.z or goal.z != spots.z or (walk == math.inf and spots.level.has_drops):
        return 1.5 * math.dist(fighter.at, goal.at) + 2 * abs(fighter.z - goal.z)
    return walk


class Share(NamedTuple):
    """A fighter's part in the gang's goals."""

    goal: Goal
    inches: float
    is_shared: bool  # a friend has it too
    main_body: float  # the inches that most of the gang have to go, each to their nearest goal


class Errands:
    def __init__(self, state: State, me: Fighter, spots: Spots) -> None:
        self.state, self.me, self.spots = state, me, spots
        self.here, self.routes = footing(spots, me.at).nearest, routes_of(spots)
        self.delays = self.routes.delays(state, me, not has_own_air(me))

    def escape(self, danger: Floats) -> Errand:
        safety = Lure.of(self.routes, np.flatnonzero((danger < GRAVE) & self.spots.may_stop), 0.0)
        delays = self.routes.delays(self.state, self.me, breathes=False)
        return Errand(self.routes.way(safety, self.here, delays), FLIGHT, "get out of danger")

    def hunt(self, foes: list[Fighter], haste: float) -> Errand | None:
        """Each fighter has a way of their own, which differs from battle to battle."""
        spots = self.spots
        if not (hubs := frozenset([hub_near(spots, foe.at) for foe in foes if foe.z == spots.z])):
            return None
        way = self.routes.way(nearest_lure(spots, hubs), self.here, self.delays, f"{self.state.seed}/{self.me.id}")
        return Errand(way, haste, "close on the enemy")

    def duty(self, goals: tuple[Goal, ...], has_foes: bool, is_racing: bool) -> Errand | None:
        """None if the scenario asks nothing of the fighter yet."""
        if (has_foes and all(map(self._can_wait, goals))) or not (mine := self._share(goals)):
            return None
        (goal, inches, is_shared, main_body), me = mine, self.me
        at, reach, delays = goal.at, goal.reach, self.delays
        slack = GUARDING if goal.task == "guard" else 0.0
        if goal.bring_to and is_beside(self.state, me, goal):
            at, reach, delays = goal.bring_to, 0.0, self.routes.on_foot(delays)
        elif goal.bring_to and is_shared:
            slack = GUARDING  # an escort keeps out of the carrier's way
        if (
            goal.steps
            and at == goal.at
            and not is_racing
            and main_body > MUSTER + CLOSED_UP
            and self._should_muster(goal, inches)
        ):
            slack = MUSTER
        if goal.task == "hold" and has_foes:
            rounds = rounds_left(self.state)
            slack, spare = min(rounds, 1) * TETHER * me.stats.m, rounds - (LATE if is_shared else EARLY)
            if inches < spare * 2 * me.stats.m:  # at full speed, so that one who has set out never turns back
                return None
        way = self.way_to(goal, at, reach, delays)
        haste = (SUPPORT if is_shared else DUTY) * (URGENT if goal.steps or goal.task == "leave" else 1)
        return Errand(way, haste, goal.words, slack, goal, is_shared)

    def way_to(self, goal: Goal, at: Point, reach: float, delays: tuple[float, ...]) -> Way:
        """The spots know none to another level."""
        if goal.z != self.me.z:
            return Way(np.full(len(self.spots), math.inf, dtype=np.float32))
        return self.routes.way(lure(self.spots, at, reach), self.here, delays)

    def _should_muster(self, goal: Goal, inches: float) -> bool:
        """One by one they would be shot down. But whoever is in already does not turn back."""
        guards = sum(math.dist(foe.at, goal.at) < MUSTER for foe in enemies(self.state, self.me))
        has_time = self.state.round <= PATIENCE and rounds_left(self.state) > EARLY
        return guards > 1 and inches > MUSTER - self.me.stats.m and has_time

    def _can_wait(self, goal: Goal) -> bool:
        """Whether it is too early to set out for an objective, whoever's it turns out to be."""
        inches = 2 * self.me.stats.m * (rounds_left(self.state) - EARLY)
        if goal.task != "hold" or inches <= 0:
            return False
        return bool(distances(self.spots, goal.at, goal.reach, self.delays)[self.here] < inches)

    def _share(self, goals: tuple[Goal, ...]) -> Share | None:
        """The gang shares its goals out, nearest first."""
        state, me = self.state, self.me
        crew = [f for f in state.on_board if f.gang == me.gang and f.status != "injured"]
        crew = [f for f in crew if "broken" not in f.conditions]
        if not goals or not any(f.id == me.id for f in crew):
            return None
        walks = self._walks(goals, crew)
        to_work = map(min, zip(*(row for goal, row in zip(goals, walks, strict=True) if goal.steps), strict=True))
        nearest = sorted(min(inches, FAR) for inches in to_work if inches < math.inf)
        guards = self._guards_wanted(len(crew)) if nearest else len(crew)
        offers = []  # for each goal, those who could take it, the nearest last
        for goal, row in zip(goals, walks, strict=True):
            haul, pull = math.dist(goal.at, goal.bring_to) if goal.bring_to else 0.0, max(goal.worth, 0.1) ** 0.5
            costs = [(round((inches + haul) / pull, 3), who) for who, inches in enumerate(row) if inches < math.inf]
            offers.append(sorted(costs, reverse=True))
        extras = [FAR if goal.task == "guard" and not guards else 0.0 for goal in goals]
        taken, busy = [0] * len(goals), set()
        while bids := [(offer[-1][0] + extras[number], number) for number, offer in enumerate(offers) if offer]:
            number = min(bids)[1]
            if (who := offers[number].pop()[1]) in busy:
                continue
            if crew[who].id == me.id:
                main_body = nearest[len(nearest) // 2] if nearest else 0.0
                return Share(goals[number], walks[number][who], taken[number] > 0, main_body)
            busy.add(who)
            taken[number] += 1
            if goals[number].task == "guard" and taken[number] == guards:
                extras[number] += FAR
            elif taken[number] == 1:
                extras[number] += SHARING
        return None

    def _walks(self, goals: tuple[Goal, ...], crew: list[Fighter]) -> list[list[float]]:
        """To each goal (rows), for each of the crew. It is infinite for one who could not get there in time."""
        spots, rounds, walks = self.spots, rounds_left(self.state), []
        places = np.array([footing(spots, f.at).nearest for f in crew])
        ranges = [(rounds + f.ready + (f is self.me)) * 2 * f.stats.m + 1 for f in crew]
        is_flat = not spots.level.has_drops and {f.z for f in crew} | {goal.z for goal in goals} == {spots.z}
        for goal in goals:
            row = distances(spots, goal.at, goal.reach, self.delays).take(places).tolist()
            row = row if is_flat else [across_levels(spots, f, goal, walk) for f, walk in zip(crew, row, strict=True)]
            walks.append([walk if walk <= most else math.inf for walk, most in zip(row, ranges, strict=True)])
        return walks

    def _guards_wanted(self, crew: int) -> int:
        """While there is other work to do. In a long battle even the last fighter goes to it."""
        return max(min(crew // 2, MOST_GUARDS), int(self.state.round <= PATIENCE))
