"""The board as one fighter finds it: where they can get to, and what each place is worth. One enemy is worth 1."""

import math
import zlib
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from simulator.analysis.opponent.dangers import GRAVE, dangers, fatal_gap
from simulator.analysis.opponent.errands import Errand, Errands, is_beside, rounds_left
from simulator.analysis.opponent.reach import Reach
from simulator.analysis.opponent.spots import Fixtures, Spots, footing, kept
from simulator.analysis.opponent.views import HIDDEN, RANGES, lines_of
from simulator.analysis.opponent.worth import (
    HARM,
    HELPLESS,
    HITS,
    SNAP,
    STEADY,
    Arms,
    Body,
    LoadedGun,
    blows,
    hopes,
    make_of,
)
from simulator.geometry.measure import Floats, Point
from simulator.geometry.solids import passing
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.goals import bounty_on, goals_of
from simulator.rules.core.actions import activation_of, allowance_of
from simulator.rules.core.measuring import enemies, opposed
from simulator.rules.station.breaches import SUCTION_RANGE, nearest_hull, to_breach

PINNED = 0.08
NEXT_ROUND = 0.55  # of the reply of an enemy who has acted, since the fighter may act again first
PATIENCE = 10  # rounds
FRIEND = 1.5  # harm to a friend weighs this much more
NEAR_A_BREACH, IN_ITS_SECTION = 0.06, 0.02
CROWDING = 0.04  # for each friend at one's elbow
BY_THE_HULL = 0.2  # what an enemy in sight can make of one who stands where a breach would take them
WITH_A_SHOT = 0.3  # how much ground gained still counts for one who has a shot


@lru_cache(maxsize=4096)
def menace(arms: Arms, target: Body, standing: bool, prone: bool = False) -> Floats:
    """What an enemy could do from where they are, along each line of sight."""
    shot = hopes(arms, target, prone)[:, STEADY if standing else SNAP]
    worths: Floats = shot[HARM] + (0.0 if prone else PINNED) * shot[HITS]
    if standing:
        chances = [arms.charge_chance(line % RANGES) for line in range(HIDDEN)]
        worths = np.maximum(worths, np.append(chances, 0.0) * blows(arms, target, True))
    return worths


@kept
def hull_gaps(spots: Spots) -> Floats:
    gaps: Floats = spots.level.deck.hull_solids.gaps(spots.at).min(axis=1, initial=math.inf) - spots.radius
    return gaps


class HullShot(NamedTuple):
    gun: LoadedGun
    hole: Point
    hope: float


class Outlook:
    """Quick's: it fears the enemy only from where they stand."""

    caution, most_threat = 0.45, 0.6
    eagerness = 1.3  # harm done now, against ground gained
    promise = 0.2  # of a shot that must wait for the next round
    haste, rush = 0.018, 0.03  # the worth of an inch towards the enemy: with a gun; without
    fancy = 0.012  # the most that a whim adds to a place
    lined_up = 3  # shots that are weighed in full
    places_tried = 4  # for each sort of plan, should the rules refuse the better ones
    samples = 3  # times that an unfamiliar action is tried
    breach_shyness = 0.35
    minds_priority = False  # whether the odds of each shot count the Cool test, or only a guess at it does

    def __init__(self, state: State, me: Fighter) -> None:
        self.state, self.me = state, me
        self.arms, self.body = make_of(me)
        activation = activation_of(state, me)
        self.actions, self.taken = (activation.actions, activation.taken) if activation else (2, ())
        self.free = activation.free if activation else ""
        self.spots = state.layout.cache(Fixtures).spots(me)
        self.move = me.stats.m / 2 if me.prone else allowance_of(state, me, RULEBOOK.actions["move"])
        self.reach = Reach(state, me, self.spots, self.move, 1 if me.prone else self.actions)
        self.places = self.reach.places
        # Once no enemy can fight, the fallen are finished off.
        self.foes = enemies(state, me) or [other for other in state.on_board if opposed(state, me, other)]
        self.in_view: list[Fighter] = []  # of any of the places
        lines = []
        for foe in self.foes:
            if (near := lines_of(self.spots, state, foe).take(self.places, axis=1)).min() < HIDDEN:
                self.in_view.append(foe)
                lines.append(near)
        self.lines = np.array(lines, dtype=np.uint8).reshape(len(lines), 2, len(self.places))
        self._rows = np.arange(len(lines))[:, None] * (HIDDEN + 1)
        self.danger, self._snares = dangers(state, me, self.spots)
        self.in_danger = bool(self.danger[self.places[0]] >= GRAVE)

    def stakes(self, foe: Fighter) -> tuple[float, float]:
        """The worth of taking an enemy out, and of Pinning them."""
        state = self.state
        worth, pinning = self.eagerness * bounty_on(state, foe), PINNED if foe.standing else 0.0
        if not rounds_left(state):
            held = sum(goal.worth for goal in goals_of(state, foe.gang) if goal.task == "hold" and is_beside(foe, goal))
            return worth + held, pinning + (held if foe.standing and not foe.ready else 0.0)
        return worth, pinning

    @cached_property
    def shots(self) -> Floats:
        """What one action's shot promises at each enemy in view (rows), from each place."""
        if not self.in_view:
            return np.zeros((1, len(self.places)))
        tables = np.array([hopes(self.arms, make_of(foe).body, foe.prone)[:, SNAP] for foe in self.in_view])
        stakes = np.array([self.stakes(foe) for foe in self.in_view])
        shots: Floats = (tables * stakes[:, :, None]).sum(axis=1).take(self.lines[:, 1] + self._rows)
        for row, (gun, _, hope) in self.hull_shots.items():
            lines = self.lines[row, 1]
            shots[row] = np.maximum(shots[row], hope * ((lines < HIDDEN) & (lines % RANGES < gun.reach - 1)))
        return shots

    @cached_property
    def hull_shots(self) -> dict[int, HullShot]:
        """By their rows, for the enemies who have acted, and stand where a breach would take them."""
        state, spots, found = self.state, self.spots, {}
        guns = (gun for gun in self.arms.guns if gun.handling.form == "line" and not gun.handling.unwieldy)
        gun = max(guns, key=lambda gun: gun.profile.strength, default=None)
        for row, foe in enumerate(self.in_view) if gun and gun.profile.strength else ():
            is_near = not foe.ready and hull_gaps(spots)[footing(spots, foe.at).nearest] <= fatal_gap(state) + 1
            if gun and is_near and (hole := nearest_hull(state.layout, foe.at)):
                chance = (7 - to_breach(gun.profile.strength)) / 6
                if (worth := self.breach_worth(hole.at, hole.tile)) > 0:
                    found[row] = HullShot(gun, hole.at, chance * worth)
        return found

    def breach_worth(self, hole: Point, tile: str) -> float:
        """Suction takes whoever is right beside the hole at the End phase. The rest of the section loses its air."""
        state, worth = self.state, -self.breach_shyness
        section, fatal = state.deck.section_of(tile), fatal_gap(state)
        for fighter in state.on_board:
            if state.tile_of(fighter.at).id in section:
                apart, is_foe = math.dist(fighter.at, hole) - fighter.radius, opposed(state, self.me, fighter)
                loss = NEAR_A_BREACH if apart <= SUCTION_RANGE else IN_ITS_SECTION
                if apart <= fatal and not fighter.ready:
                    loss = HELPLESS if fighter.status == "injured" else self.stakes(fighter)[0]
                worth += loss if is_foe else -FRIEND * loss
        return worth

    @cached_property
    def best_shots(self) -> Floats:
        best: Floats = self.shots.max(axis=0)
        return best

    @property
    def wariness(self) -> float:
        """It wears off in a long battle, or two gangs could wait for each other for ever."""
        return self.caution / max(1.0, self.state.round / PATIENCE) ** 2

    def how_soon(self, foe: Fighter) -> float:
        """How much an enemy's next activation is feared."""
        if foe.status == "injured" or "broken" in foe.conditions:
            return 0.0
        return 1.0 if foe.ready else NEXT_ROUND if rounds_left(self.state) else 0.0

    def threats(self, prone: bool) -> Floats:
        """What each enemy in view (rows) could do to the fighter in each place."""
        tables = [menace(make_of(foe).arms, self.body, foe.standing, prone) for foe in self.in_view]
        able = [[self.how_soon(foe)] for foe in self.in_view]
        threats: Floats = np.array(tables).take(self.lines[:, 0] + self._rows) * able
        return threats

    def fear(self, prone: bool = False) -> Floats:
        if not self.in_view:
            return np.zeros(len(self.places))
        threat = self.threats(prone).sum(axis=0)
        threat += BY_THE_HULL * ((threat > 0) & (hull_gaps(self.spots)[self.places] <= fatal_gap(self.state)))
        fear: Floats = self.wariness * np.minimum(threat, self.most_threat)
        return fear

    @cached_property
    def standing_fear(self) -> Floats:
        return self.fear()

    @cached_property
    def errands(self) -> list[Errand]:
        """The most pressing first."""
        errands = Errands(self.state, self.me, self.spots)
        if self.in_danger:
            return [errands.escape(self.danger)]
        if self.me.status == "injured":
            return []
        duty = errands.duty(has_foes=bool(self.foes))
        if duty:
            return [duty]
        haste = (self.haste if self.arms.guns else self.rush) * (WITH_A_SHOT if self.best_shots[0] else 1)
        return [hunt] if (hunt := errands.hunt(self.foes, haste)) else []

    @cached_property
    def duty(self) -> Errand | None:
        return next((errand for errand in self.errands if errand.goal), None)

    @property
    def is_holding(self) -> bool:
        """Whether the fighter must stay on their feet where they are."""
        goal = self.duty.goal if self.duty and not rounds_left(self.state) else None
        return bool(goal and goal.task == "hold" and is_beside(self.me, goal))

    @cached_property
    def is_lost(self) -> bool:
        """Whether the spots know no way on, as to another level or through a tight gap."""
        is_wedged = not len(footing(self.spots, self.me.at).first)
        return is_wedged or not self.errands or self.errands[0].way.to_go[self.places[0]] == math.inf

    @cached_property
    def progress(self) -> Floats:
        """What each place does for the fighter's errands."""
        progress = np.zeros(len(self.places))
        for errand in self.errands:
            progress -= errand.haste * errand.left(self.places)
        if (duty := self.duty) and (goal := duty.goal):
            is_due = goal.task == "leave" or (goal.task == "hold" and not (rounds_left(self.state) and self.foes))
            if is_due:
                there = np.abs(self.reach.xy - complex(*goal.at)) - self.me.radius <= goal.reach - 1e-6
                progress += self.holding(duty) * (there & (duty.way.to_go[self.places] < 1))
        return progress

    def holding(self, duty: Errand) -> float:
        assert duty.goal
        return duty.goal.worth * (0.3 if duty.is_shared else 0.8)

    @cached_property
    def risks(self) -> Floats:
        """The danger of each place, or of what the straight way there would set off, if that is worse."""
        risks, start = self.danger[self.places], np.array(self.me.at)
        if self._snares.any() and not self._snares[self.places[0]]:
            snared = np.flatnonzero((self._snares > 0) & (self.spots.apart(self.me.at) <= 2 * self.move))
            offsets = self.spots.at[self.places] - start
            lengths = np.maximum(np.hypot(*offsets.T), 1e-9)
            discs = np.column_stack((self.spots.at[snared], np.full(len(snared), 0.7)))
            lines, met = passing(discs, np.tile(start, (len(lengths), 1)), offsets / lengths[:, None], lengths)
            np.maximum.at(risks, lines, self._snares[snared[met]] * (lines > 0))
        return risks

    @cached_property
    def comfort(self) -> Floats:
        """What it is worth to end the activation in each place, errands aside."""
        crowding = (CROWDING if self.in_view else CROWDING / 4) * self.reach.crowd
        return self.promise * self.best_shots - self.risks - self.standing_fear - crowding

    @cached_property
    def gains(self) -> Floats:
        """Of each place over the fighter's own."""
        salt = zlib.crc32(f"{self.state.seed}/{self.state.round}/{self.me.id}".encode())
        worths = self.comfort + self.progress + (self.places * 7919 + salt) % 101 * (self.fancy / 101)
        gains: Floats = worths - worths[0] - np.minimum(self.reach.costs, 2 * self.move) / 1000
        return gains
