"""Who should go to which objective, so that Sharp is likeliest to hold more of them than the enemy at the end.

Its prospects run from -1, for a sure defeat, to 1. `VICTORY` turns them into the worths of its plans.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.analysis.opponent.errands import TETHER, Errand, Errands, across_levels, is_beside
from simulator.analysis.opponent.outlook import PINNED
from simulator.analysis.opponent.routes import distances, routes_of
from simulator.analysis.opponent.spots import Spots, footing
from simulator.analysis.opponent.tempo import rounds_left
from simulator.geometry.measure import Floats
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import State
from simulator.rules.battle.goals import Goal
from simulator.rules.core.actions import activation_of
from simulator.rules.core.measuring import engaged_with
from simulator.rules.movement.pushes import doubled
from simulator.rules.station.breaches import SUCTION, SUCTION_RANGE, breaches_within

VICTORY = (10.0, 8.0, 6.0, 4.0)  # by the rounds that are left: fighters matter less as the end nears
STIFF_LOCK = 4.0  # inches that a locked door costs over its usual delay, since it may take several rounds
MISHAPS = 0.4  # the share of the walking in later rounds that may be lost to them, or gained by luck
LASTS = (0.95, 0.85, 0.75)  # the chance that a fighter is still there, by the rounds that are left
SETTLED = (0.2, 0.5, 0.7)  # the chance that one gang drives the other off an objective, likewise
SHAKY = 0.65  # what is left of the claim of one who may flee, or is held up
NEAR = 6.0  # inches within which one objective is about as likely as another to be an enemy's choice
SPREAD_OUT = 5  # rounds before the last
STRAGGLING = 20.0  # inches behind the gang, past which a fighter does not try to join it
IN_GOOD_TIME, PRESSED = 0.25, 0.6  # the shares of their walking that a fighter needs, to be the one and the other
DASH = (0.1, 0.1, 0.08, 0.06, 0.035, 0.02)  # the worth of an inch towards a post when pressed, by the rounds left
NEEDED = 0.3  # the stake at which a fighter counts as needed at their post
CHOICES = 3  # objectives that a fighter considers
MARGIN, EFFORT = 0.08, 0.001  # the worth of each objective in hand; and the cost of an inch


class Claim(NamedTuple):
    """The chances that a fighter who makes for an objective ends there, which denies it; and Standing, to hold it."""

    there: float = 0.0
    holds: float = 0.0

    def times(self, share: float) -> "Claim":
        return Claim(self.there * share, self.holds * share)


class Presence(NamedTuple):
    """A gang's, at one objective."""

    there: float
    holds: float
    numbers: float

    @classmethod
    def of(cls, claims: Sequence[Claim]) -> "Presence":
        nobody, none_standing = math.prod(1 - c.there for c in claims), math.prod(1 - c.holds for c in claims)
        return cls(1 - nobody, 1 - none_standing, sum(claim.there for claim in claims))


def _by_the_clock(state: State, values: Sequence[float]) -> float:
    return values[min(max(rounds_left(state), 0), len(values) - 1)]


def inches_left(state: State, fighter: Fighter) -> float:
    """That they could walk before the battle ends. It is negative if they cannot even stand up."""
    activation = activation_of(state, fighter)
    actions = 2 * rounds_left(state) + (activation.actions if activation else 2 * fighter.ready)
    return (actions - (1 if fighter.prone else 0)) * fighter.stats.m


def claim_of(state: State, fighter: Fighter, inches: float) -> Claim:
    lasts, run = _by_the_clock(state, LASTS), inches_left(state, fighter)
    if fighter.gang in state.bottled:
        lasts *= SHAKY
    if fighter.status == "injured":
        return Claim(0.0 if inches else lasts * SHAKY ** (1 + rounds_left(state)))
    if "broken" in fighter.conditions or (inches and engaged_with(state, fighter)):
        lasts *= SHAKY if rounds_left(state) else SHAKY / 2
    if not inches:
        return Claim(lasts, lasts if run >= 0 else 0.0)
    doubtful = MISHAPS * max(run - 2 * fighter.stats.m, 0.0)
    return Claim(lasts, lasts).times(min(max((run - inches + doubtful / 2) / (1.5 * doubtful + 0.5), 0.0), 1.0))


def prospects(ours: Sequence[Presence], theirs: Sequence[Presence], settled: float) -> float:
    leads = {0: 1.0}
    for us, them in zip(ours, theirs, strict=True):
        fought, odds = us.there * them.there * settled, us.numbers**2 / (us.numbers**2 + them.numbers**2 or 1)
        won, lost = us.holds * (1 - them.there) + fought * odds, them.holds * (1 - us.there) + fought * (1 - odds)
        before, leads = leads, dict.fromkeys(range(min(leads) - 1, max(leads) + 2), 0.0)
        for lead, chance in before.items():
            leads[lead + 1] += chance * won
            leads[lead - 1] += chance * lost
            leads[lead] += chance * (1 - won - lost)
    return sum(chance * (max(min(lead, 1), -1) + MARGIN * lead) for lead, chance in leads.items())


class Posts:
    """For the gang of one fighter. Each enemy is thought the likelier to go to an objective, the nearer that it is."""

    def __init__(self, state: State, me: Fighter, spots: Spots, goals: Sequence[Goal]) -> None:
        self.state, self.goals, self._settled = state, goals, _by_the_clock(state, SETTLED)
        self._victory = _by_the_clock(state, VICTORY)
        self._me, self._spots, self._locking = me, spots, dict[tuple[str, ...], float]()
        routes = routes_of(spots)
        locks = (STIFF_LOCK if state.doors.get(gate.id) == "locked" else 0.0 for gate in routes.gates)
        self.delays = tuple(map(sum, zip(routes.delays(state, me, breathes=False), locks, strict=True)))
        fields = [distances(spots, goal.at, goal.reach, self.delays) for goal in goals]

        def walk(fighter: Fighter, number: int) -> float:
            if is_beside(state, fighter, goal := goals[number]):
                return 0.0
            inches = float(fields[number][footing(spots, fighter.at).nearest])
            return max(round(across_levels(spots, fighter, goal, inches), 3), 0.1)

        self.walks = {f.id: [walk(f, number) for number in range(len(goals))] for f in state.on_board}
        self._fields = fields
        self._ours = {
            f.id: [claim_of(state, f, inches) for inches in self.walks[f.id]]
            for f in state.on_board
            if f.gang == me.gang
        }
        self._theirs = {f.id: self._spread(f) for f in state.on_board if f.gang != me.gang}
        self._enemy = self._presence_of(self._theirs)

    def _spread(self, foe: Fighter) -> list[Claim]:
        claims = [claim_of(self.state, foe, inches) for inches in self.walks[foe.id]]
        likings = [claim.there / (inches + NEAR) ** 2 for claim, inches in zip(claims, self.walks[foe.id], strict=True)]
        return [claim.times(liking and liking / sum(likings)) for claim, liking in zip(claims, likings, strict=True)]

    def _presence_of(self, claims: Mapping[str, Sequence[Claim]]) -> list[Presence]:
        return [Presence.of([own[number] for own in claims.values()]) for number in range(len(self.goals))]

    def _with(self, posts: Mapping[str, int], enemy: Sequence[Presence] = (), mine: Claim | None = None) -> float:
        """The prospects, if the gang is given these posts."""
        claims: list[list[Claim]] = [[] for _ in self.goals]
        for id, number in posts.items():
            claims[number].append(mine if mine and id == self._me.id else self._ours[id][number])
        return prospects([Presence.of(some) for some in claims], enemy or self._enemy, self._settled)

    @cached_property
    def given(self) -> dict[str, int]:
        """The number of each fighter's goal. All start with the nearest, and each in turn changes if that helps."""
        choices = {
            id: sorted((n for n, claim in enumerate(claims) if claim.there), key=self.walks[id].__getitem__)[:CHOICES]
            for id, claims in self._ours.items()
        }
        posts = {id: numbers[0] for id, numbers in choices.items() if numbers}
        free = [id for id in posts if len(choices[id]) > 1]

        def merit(posts: dict[str, int]) -> float:
            return round(self._with(posts) - EFFORT * sum(self.walks[id][n] for id, n in posts.items()), 6)

        for _ in free:
            best = max((posts, *(posts | {id: n} for id in free for n in choices[id] if n != posts[id])), key=merit)
            if best is posts:
                break
            posts = best
        return posts

    @cached_property
    def prospects(self) -> float:
        return self._with(self.given)

    @property
    def plight(self) -> float:
        """How surely the gang would lose on time, from 0 to 1. It is 0 while the end is far off."""
        return min(max(-self.prospects, 0.0), 1.0) if rounds_left(self.state) < SPREAD_OUT else 0.0

    @cached_property
    def stake(self) -> float:
        """What hangs on the fighter getting to their post. Those who share one cannot all leave it to the others."""
        posts, me = self.given, self._me
        sharing = [id for id, number in posts.items() if number == posts[me.id]]
        there = self._with(posts, mine=claim_of(self.state, changed(me, status="active"), 0.0))
        alone = there - self._with(posts, mine=Claim())
        together = there - self._with({id: number for id, number in posts.items() if id not in sharing})
        return self._victory * max(alone + together / len(sharing), 0.0) / 2

    def _rally(self) -> int | None:
        """Where the gang goes together, until it is time to spread out: near, and with enough others near to win."""
        if rounds_left(self.state) <= SPREAD_OUT or not self.given:
            return None
        bodies = [median(walks) for walks in zip(*(self.walks[id] for id in self.given), strict=True)]

        def remoteness(number: int) -> float:
            spot = footing(self._spots, self.goals[number].at).nearest
            onward = sorted(float(field[spot]) for field in self._fields)[len(self.goals) // 2]
            return round(float(bodies[number]) / 2 + onward, 3)

        number = min(range(len(self.goals)), key=remoteness)
        return number if self.walks[self._me.id][number] < bodies[number] + STRAGGLING else None

    def errand(self, errands: Errands, haste: float) -> Errand | None:
        """None for one who can reach no objective in time. The `haste` grows as time runs out."""
        me, rounds, own = self._me, rounds_left(self.state), self.given.get(self._me.id)
        if (number := own if (rally := self._rally()) is None else rally) is None:
            return None
        if number == own:
            need = self.walks[me.id][number] / max(inches_left(self.state, me), 1.0)
            urgency = min(max((need - IN_GOOD_TIME) / (PRESSED - IN_GOOD_TIME), 0.0), 1.0) if rounds > 1 else 1.0
            haste += urgency * min(self.stake / NEEDED + self.plight, 1.0) * _by_the_clock(self.state, DASH)
        goal, delays = self.goals[number], self.delays if rounds < 2 else tuple(map(max, self.delays, errands.delays))
        way = errands.way_to(goal, goal.at, goal.reach, delays)
        return Errand(way, haste, goal.words, min(rounds, 2) * TETHER * me.stats.m, goal)

    def holding(self, places: NDArray[np.complex128]) -> Floats:
        """What it is worth to end the battle in each place. Suction has its pull first."""
        me, goal = self._me, self.goals[self.given[self._me.id]]
        for breach in breaches_within(self.state, changed(me, at=goal.at), SUCTION_RANGE)[:1]:
            inwards = complex(*breach.at) - places
            places = places + inwards / np.maximum(np.abs(inwards), 1e-6) * doubled(self.state, SUCTION)
        apart = np.abs(places - complex(*goal.at))  # right on it, no enemy can come within 1" without a charge
        worths: Floats = (self.stake + PINNED) * (apart - me.radius <= goal.reach - 1e-6) * (1 - apart / 10)
        return worths

    def gain_if(self, foe: Fighter) -> float:
        """If an enemy were as this one is, in the same place."""
        claims = self._spread(foe) if foe.status != "out" else [Claim() for _ in self.goals]
        enemy = self._presence_of(self._theirs | {foe.id: claims})
        return self._victory * (self._with(self.given, enemy) - self.prospects)

    def gain_from_locking(self, doors: tuple[str, ...]) -> float:
        if doors not in self._locking:
            locked = self.state.with_doors(doors, "locked")
            self._locking[doors] = Posts(locked, self._me, self._spots, self.goals).prospects - self.prospects
        return self._victory * self._locking[doors]
