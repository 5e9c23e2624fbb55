"""The board as one fighter finds it: where they can get to, and what each place is worth. One enemy is worth 1."""

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from simulator.analysis.opponent.dangers import GRAVE, dangers, fatal_gap
from simulator.analysis.opponent.errands import Errand, Errands, is_beside
from simulator.analysis.opponent.hull import HullShot, hull_beside, hull_gaps, runs_to_hull
from simulator.analysis.opponent.reach import Reach
from simulator.analysis.opponent.routes import Gate
from simulator.analysis.opponent.spots import Fixtures, Spots, beside, footing, kept
from simulator.analysis.opponent.tempo import PATIENCE, is_a_race, rounds_left
from simulator.analysis.opponent.views import HIDDEN, RANGES, lines_of, view_from
from simulator.analysis.opponent.worth import (
    HARM,
    HELPLESS,
    HITS,
    SNAP,
    STEADY,
    Arms,
    Body,
    blows,
    hopes,
    make_of,
    stray_share,
)
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import EPSILON, Floats, Numbers, Point, Vectors, points_of, vectors
from simulator.geometry.solids import passing
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.goals import Goal, bounty_on, goals_of
from simulator.rules.core.actions import activation_of, allowance_of
from simulator.rules.core.measuring import enemies, opposed
from simulator.rules.morale.bottling import crew_of, leads_within
from simulator.rules.shooting.flights import by_the_lines
from simulator.rules.station.breaches import SUCTION_RANGE

PINNED = 0.08  # the worth of Pinning an enemy
LYING_LOW = 0.05  # standing up again costs an action
FRIEND = 1.5  # harm to a friend weighs this much more
NEAR_A_BREACH, IN_ITS_SECTION = 0.06, 0.02
IN_THE_WAY = 0.6  # what a breach's locked doors and thin air cost a gang that has somewhere to get to
CROWDING = 0.04  # for each friend at one's elbow
SPARED = -0.2  # the worth of a casualty who would bring the battle to an end too soon
BY_THE_HULL = 0.2  # what an enemy in sight can make of one who stands where a breach would take them
HUGGING, CLOSE = 0.25, 24.0  # the same, for one in a hurry, with an enemy within so many inches
STEADIED = 0.35  # what a leader's example saves of a fighter whose gang has bottled out
PASSING = 0.2  # what is left of a danger in the last round, unless it strikes at once
MOST_STRAYS = 1.8  # times the worth of a shot, however many enemies are beside its line
SHAKEN = 0.3  # once this share of its crew is down, a gang gives this much thought to its leaders' example
SET_UP = 2.0  # how much more a shot in the next round counts for one who cannot move and fire
WHIMS = 101  # different sizes of whim
WITH_A_SHOT = 0.3  # how much ground gained still counts for one who has a shot


@lru_cache(maxsize=4096)
def menace(arms: Arms, target: Body, standing: bool, prone: bool = False) -> Floats:
    """What an enemy could do from where they are, along each line of sight."""
    shot = hopes(arms, target, prone)[:, STEADY if standing else SNAP]
    worths: Floats = shot[HARM] + (0.0 if prone else PINNED) * shot[HITS]
    if standing:
        worths = np.maximum(worths, arms.charge_chances * blows(arms, target, True))
    return worths


@lru_cache(maxsize=4096)
def _promise(arms: Arms, target: Body, prone: bool, steadiness: int, worth: float, pinning: float) -> Floats:
    """Of a shot, along each line of sight."""
    shot = hopes(arms, target, prone)[:, steadiness]
    worths: Floats = worth * shot[HARM] + pinning * shot[HITS]
    return worths


def in_the_way(bases: Floats, starts: Vectors, ends: Vectors) -> tuple[Numbers, Numbers]:
    """Each line of fire, beside each base that its strays could hit."""
    runs = np.maximum(np.abs(ends - starts), EPSILON)
    return by_the_lines(bases, points_of(starts), points_of((ends - starts) / runs), runs)


@kept
def _whims(spots: Spots, most: float) -> Floats:
    """A scattering of small worths, with some to spare so that it can be shifted along the spots."""
    whims: Floats = np.arange(len(spots) + WHIMS, dtype=float) * 7919 % WHIMS * (most / WHIMS)
    return whims


class Outlook:
    """It fears the enemy only from where they stand."""

    caution, most_threat = 0.45, 0.6
    eagerness = 1.3  # harm done now, against ground gained
    promise = 0.2  # of a shot that must wait for the next round
    haste, rush = 0.018, 0.03  # the worth of an inch towards the enemy: with a gun; without
    next_round = 0.55  # of the reply of an enemy who has acted, since the fighter may act again first
    most_whim = 0.012  # added to a place at random, so that battles differ
    lined_up = 8  # shots that are weighed in full
    places_tried = 4  # for each sort of plan, should the rules refuse the better ones
    samples = 3  # times that an unfamiliar action is tried
    breach_shyness = 0.35
    doubt = 1.0  # what is left of the promise of a shot that seems second best, until it is weighed in full
    thorough = True  # whether it minds details, and looks past an action that does no good by itself

    def __init__(self, state: State, me: Fighter, stays: bool = False) -> None:
        """One who `stays` has only their own place to weigh."""
        self.state, self.me = state, me
        self.arms, self.body = make_of(me)
        activation = activation_of(state, me)
        self.actions, self.taken = (activation.actions, activation.taken) if activation else (2, ())
        self.free = activation.free if activation else ""
        self.spots = state.layout.cache(Fixtures).spots(me)
        self.move = allowance_of(state, me, RULEBOOK.actions["crawl" if me.prone else "move"])
        self.reach = Reach(state, me, self.spots, self.move, 0 if stays else 1 if me.prone else max(self.actions, 1))
        self.places = self.reach.places
        # Once no enemy can fight, the fallen are finished off.
        self.foes = enemies(state, me) or [other for other in state.on_board if opposed(state, me, other)]
        self.in_view: list[Fighter] = []  # of any of the places
        lines, shut = [], state.shut
        for foe in self.foes:
            view = view_from(self.spots, foe)
            if view.unwalled(shut) & self.reach.bits:
                near = view.lines(state).take(self.places, axis=1)
                if near.min() < HIDDEN:
                    self.in_view.append(foe)
                    lines.append(near)
        self.lines = np.array(lines, dtype=np.uint8).reshape(len(lines), 2, len(self.places))
        self._stakes: dict[str, tuple[float, float]] = {}
        self.danger, self._snares = dangers(state, me, self.spots)
        if not rounds_left(state) and any(goal.task == "hold" for goal in self.goals):
            self.danger = np.where(self.danger < 1, PASSING * self.danger, self.danger)
        self.in_danger = bool(self.danger[self.places[0]] >= GRAVE)

    @classmethod
    def gradually(cls, state: State, me: Fighter) -> Work[Self]:
        """A new one, with any long work done a little at a time."""
        yield
        return cls(state, me)

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        return goals_of(self.state, self.me.gang)

    @property
    def has_work(self) -> bool:
        """Whether there is something to open, carry or break, which fighting alone will not do."""
        return any(goal.steps for goal in self.goals)

    @cached_property
    def is_racing(self) -> bool:
        return self.has_work and is_a_race(self.state, self.me.gang)

    def value(self, fighter: Fighter) -> float:
        """To their own gang."""
        return bounty_on(self.state, fighter)

    def bounty(self, foe: Fighter) -> float:
        return SPARED if self.is_racing else self.value(foe)

    def stakes(self, foe: Fighter) -> tuple[float, float]:
        """The worth of taking an enemy out, and of Pinning them."""
        if foe.id not in self._stakes:
            self._stakes[foe.id] = self._find_stakes(foe)
        return self._stakes[foe.id]

    def _find_stakes(self, foe: Fighter) -> tuple[float, float]:
        worth, pinning = self.eagerness * self.bounty(foe), PINNED if foe.standing else 0.0
        if not rounds_left(self.state):
            held = self.held_by(foe)
            return worth + held, pinning + (held if foe.standing and not foe.ready else 0.0)
        return worth, pinning

    def held_by(self, foe: Fighter) -> float:
        """The worth of the objectives that an enemy stands on."""
        goals = goals_of(self.state, foe.gang)
        return sum(goal.worth for goal in goals if goal.task == "hold" and is_beside(self.state, foe, goal))

    @cached_property
    def shots(self) -> Floats:
        """What one action's shot promises at each enemy in view (rows), from each place."""
        if not self.in_view:
            return np.zeros((1, len(self.places)))
        shots = self.snap_shots.copy() if self.hull_shots else self.snap_shots
        for row, shot in self.hull_shots.items():
            shots[row] = np.maximum(shots[row], shot.hope * shot.is_on)
        return shots

    @cached_property
    def snap_shots(self) -> Floats:
        """The same, with no thought of the hull."""
        return self._promises(SNAP)

    def _promises(self, steadiness: int) -> Floats:
        arms, foes = self.arms, self.in_view
        tables = [_promise(arms, make_of(foe).body, foe.prone, steadiness, *self.stakes(foe)) for foe in foes]
        return np.array([table.take(lines) for table, lines in zip(tables, self.lines[:, 1], strict=True)])

    @cached_property
    def clear_shots(self) -> Floats:
        """As `shots`, on a closer look, which a Move to get one is worth."""
        return self.shots * self.clearness

    @cached_property
    def clearness(self) -> Floats:
        """What is left of each promise, since a miss may stray into anyone, and a nearer enemy may draw the fire."""
        me, foes, lines = self.me, self.in_view, self.lines[:, 1]
        clearness, is_on = np.ones(lines.shape), lines < HIDDEN
        rows, places = is_on.nonzero()
        if not len(rows):
            return clearness if foes else np.ones((1, 1))
        others = [f for f in self.state.on_board if f.id != me.id and f.status != "injured" and f.z == me.z]
        bases = np.array([(*f.at, f.radius) for f in others]).reshape(-1, 3)
        marks = np.array([complex(*foe.at) for foe in foes])[rows]
        shots, met = in_the_way(bases, self.reach.xy[places], marks)
        shares = np.array([-FRIEND if f.gang == me.gang else 1.0 for f in others])[met]
        shares[vectors(bases[met, :2]) == marks[shots]] = 0.0
        clearness[is_on] = (1 + stray_share() * np.bincount(shots, shares, len(rows))).clip(0, MOST_STRAYS)
        if len(foes) > 1:
            ranges = lines % RANGES
            clearness[ranges > np.where(self.snap_shots > 0, ranges, RANGES).min(axis=0)] *= self.arms.picks_targets
        for row, shot in self.hull_shots.items():
            clearness[row, shot.is_on] = 1.0
        return clearness

    @cached_property
    def hull_shots(self) -> dict[int, HullShot]:
        """By their rows, for the enemies who have acted, and stand where a breach would take them."""
        state, spots, gun, found = self.state, self.spots, self.arms.breacher, {}
        for row, foe in enumerate(self.in_view):
            if foe.ready or not gun or hull_gaps(spots)[spot := footing(spots, foe.at).nearest] > fatal_gap(state) + 1:
                continue
            hole = hull_beside(spots, foe.at)
            if not hole or math.dist(hole.at, foe.at) - foe.radius > fatal_gap(state):
                continue
            is_on = (runs_to_hull(spots, spot).take(self.places) <= gun.reach) & (self.lines[row, 1] < HIDDEN)
            if is_on.any() and (worth := self.breach_worth(hole.at, hole.tile)) > 0:
                found[row] = HullShot(gun, hole.at, gun.breach_chance(state.rules) * worth, is_on)
        return found

    def breach_worth(self, hole: Point, tile: str) -> float:
        """Suction takes whoever is right beside the hole at the End phase. The rest of the section loses its air."""
        state, worth = self.state, -self.breach_shyness
        if self.has_work:
            worth -= IN_THE_WAY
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
        best: Floats = self.shots.max(axis=0) if len(self.in_view) > 1 else self.shots[0]
        return best

    @property
    def patience(self) -> float:
        """It wears off in a long battle, or two gangs could wait for each other for ever."""
        return 1 / max(1.0, self.state.round / PATIENCE) ** 2

    @cached_property
    def wariness(self) -> float:
        return self.patience * self.caution

    def relief(self, foe: Fighter) -> Floats | float:
        """How much better each place would be, against the fighter's own, if an enemy were Pinned."""
        return 0.0

    @cached_property
    def unease(self) -> float:
        """How much the gang fears having to test for fleeing, from 0 to 1."""
        if self.me.gang in self.state.bottled:
            return 1.0
        crew = crew_of(self.state, self.me.gang)
        return SHAKEN if sum([fighter.is_down for fighter in crew]) >= SHAKEN * len(crew) else 0.0

    @cached_property
    def company(self) -> Floats | float:
        """If the gang bottles out, a leader's example keeps those near them, but not through a wall."""
        state, me = self.state, self.me
        if not (self.unease and me.standing):
            return 0.0
        (led, leading), ours = np.zeros((2, len(self.places))), leads_within(state, me) or -math.inf
        for friend in (f for f in state.on_board if f.gang == me.gang and f.id != me.id and f.z == me.z):
            theirs = leads_within(state, friend) or -math.inf
            if friend.status != "injured" and math.dist(friend.at, me.at) < max(theirs, ours) + 2 * self.move:
                apart = np.abs(self.reach.xy - complex(*friend.at)) - me.radius - friend.radius
                apart[~view_from(self.spots, friend).is_unwalled(state.shut).take(self.places)] = math.inf
                led, leading = np.maximum(led, apart <= theirs), leading + (apart <= ours)
        company: Floats = self.unease * STEADIED * (led + leading / 2)
        return company if rounds_left(state) else 0.0

    def how_soon(self, foe: Fighter) -> float:
        """How much an enemy's next activation is feared."""
        if foe.status == "injured" or "broken" in foe.conditions:
            return 0.0
        return 1.0 if foe.ready else self.next_round if rounds_left(self.state) else 0.0

    def threats(self, prone: bool) -> Floats:
        """What each enemy in view (rows) could do to the fighter in each place."""
        rows = []
        for foe, lines in zip(self.in_view, self.lines[:, 0], strict=True):
            rows.append(menace(make_of(foe).arms, self.body, foe.standing, prone).take(lines) * self.how_soon(foe))
        return np.array(rows)

    def by_the_hull(self, places: Numbers) -> NDArray[np.bool_]:
        """Whether a breach beside each place would take whoever stood there."""
        is_near: NDArray[np.bool_] = hull_gaps(self.spots)[places] <= fatal_gap(self.state)
        return is_near

    @cached_property
    def is_close(self) -> bool:
        return any(math.dist(foe.at, self.me.at) < CLOSE for foe in enemies(self.state, self.me))

    def fear(self, prone: bool = False) -> Floats:
        if not self.in_view:
            return np.zeros(len(self.places))
        threat = self.threats(prone).sum(axis=0)
        threat += BY_THE_HULL * ((threat > 0) & self.by_the_hull(self.places))
        fear: Floats = self.wariness * np.minimum(threat, self.most_threat)
        return fear

    @cached_property
    def standing_fear(self) -> Floats:
        return self.fear()

    @cached_property
    def errand(self) -> Errand | None:
        """The most pressing: safety, then the scenario's goal, then the enemy."""
        errands = Errands(self.state, self.me, self.spots)
        if self.in_danger:
            return errands.escape(self.danger)
        if self.me.status == "injured":
            return None
        if duty := errands.duty(self.goals, bool(self.foes), self.is_racing):
            assert duty.goal
            return duty._replace(haste=duty.haste * WITH_A_SHOT) if self._shoots_first(duty.goal) else duty
        haste = (self.haste if self.arms.guns else self.rush) * (WITH_A_SHOT if self.best_shots[0] else 1)
        return errands.hunt(self.foes, haste)

    def in_range(self, goal: Goal) -> NDArray[np.bool_]:
        """Whether each place is likely to have a shot at a piece: it sees the floor on this side of it."""
        spots, reach = self.spots, max((gun.reach for gun in self.arms.guns if gun.handling.form == "line"), default=0)
        around = beside(spots, goal.at, goal.reach + 1.5)[0]
        if goal.z != spots.z or not len(around := around[spots.on_floor[around]]):
            return np.zeros(len(self.places), dtype=bool)
        side = spots.point(around[spots.apart(self.me.at)[around].round(6).argmin()])
        is_seen = lines_of(spots, self.state, self.me, side)[1, self.places] < HIDDEN
        in_range: NDArray[np.bool_] = is_seen & (np.abs(self.reach.xy - complex(*goal.at)) <= reach)
        return in_range

    def _shoots_first(self, goal: Goal) -> bool:
        """Nobody runs up to what they can shoot. A deed is best rushed, but loot must be got past its guards."""
        if goal.task == "attack" and self.in_range(goal)[0]:
            return True
        is_due = self.is_racing or rounds_left(self.state) < 2 or is_beside(self.state, self.me, goal)
        return bool(goal.bring_to and not is_due and self.best_shots.any())

    @cached_property
    def duty(self) -> Errand | None:
        """The errand, if it is for one of the scenario's goals."""
        return self.errand if self.errand and self.errand.goal else None

    @property
    def gates_ahead(self) -> Sequence[Gate]:
        """The doors and crawlways on the errand's way, in order."""
        return self.errand.way.gates if self.errand else ()

    @property
    def is_carrying(self) -> bool:
        goal = self.duty.goal if self.duty else None
        return bool(goal and goal.bring_to and is_beside(self.state, self.me, goal))

    @property
    def is_holding(self) -> bool:
        """Whether the fighter must stay on their feet where they are."""
        goal = self.duty.goal if self.duty and not rounds_left(self.state) else None
        return bool(goal and goal.task == "hold" and is_beside(self.state, self.me, goal))

    @cached_property
    def is_lost(self) -> bool:
        """Whether the spots know no way on, as to another level or through a tight gap."""
        is_wedged = footing(self.spots, self.me.at).stride == math.inf
        return is_wedged or not self.errand or self.errand.way.to_go[self.places[0]] == math.inf

    @cached_property
    def progress(self) -> Floats:
        """What each place does for the fighter's errand."""
        progress = np.zeros(len(self.places))
        if errand := self.errand:
            progress -= errand.haste * errand.left(self.places)
        if (duty := self.duty) and (goal := duty.goal):
            is_due = goal.task == "leave" or (goal.task == "hold" and not (rounds_left(self.state) and self.foes))
            if goal.steps and self.is_close:  # the shortest way hugs the hull, where one shot can take them all
                progress -= HUGGING * self.patience * self.by_the_hull(self.places)
            if is_due:
                progress += self.holding(duty) * self.at_the_goal(duty)
        return progress

    def at_the_goal(self, duty: Errand) -> NDArray[np.bool_]:
        """Whether each place is within its reach, and on this side of any wall."""
        assert duty.goal
        is_near = np.abs(self.reach.xy - complex(*duty.goal.at)) - self.me.radius <= duty.goal.reach - 1e-6
        is_there: NDArray[np.bool_] = is_near & (duty.way.to_go[self.places] < 1)
        return is_there

    def holding(self, duty: Errand) -> float:
        assert duty.goal
        return duty.goal.worth * (0.3 if duty.is_shared else 0.8)

    @cached_property
    def risks(self) -> Floats:
        """The danger of each place, or of what the straight way there would set off, if that is worse."""
        risks = self.danger.take(self.places)
        if self._snares is not None and not self._snares[self.places[0]]:
            start = np.array(self.me.at)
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
        comfort = self.company - crowding - self.risks - self.standing_fear
        if not self.in_view:
            return comfort
        shots = SET_UP * self._promises(STEADY).max(axis=0) if self.arms.is_heavy else self.best_shots
        return comfort + self.promise * shots

    @cached_property
    def gains(self) -> Floats:
        """Of each place over the fighter's own."""
        salt = zlib.crc32(f"{self.state.seed}/{self.state.round}/{self.me.id}".encode())
        worths = self.comfort + self.progress + _whims(self.spots, self.most_whim)[salt % WHIMS :].take(self.places)
        gains: Floats = worths - worths[0] - np.minimum(self.reach.costs, 2 * self.move) / 1000
        return gains
