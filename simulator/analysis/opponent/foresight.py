"""Sharp's view of the board, which counts on each enemy making their best reply, from wherever they can get to."""

import math
from functools import lru_cache
from itertools import product
from typing import Self

import numpy as np

from simulator.analysis.opponent.dangers import fatal_gap
from simulator.analysis.opponent.errands import Errand, Errands
from simulator.analysis.opponent.outlook import CLOSE, WITH_A_SHOT, Outlook, in_the_way
from simulator.analysis.opponent.posts import Posts
from simulator.analysis.opponent.replies import Reply, Threat, Threats, lives
from simulator.analysis.opponent.routes import finding_routes, hub_near, lure
from simulator.analysis.opponent.spots import Fixtures, finding_spots, footing
from simulator.analysis.opponent.tempo import rounds_left
from simulator.analysis.opponent.views import HIDDEN, lines_of
from simulator.analysis.opponent.worth import HARM, SNAP, Arms, Make, blows, hopes, make_of, reckoning
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import Floats, Numbers, Point, points_of
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import State
from simulator.odds.bottling import bottle_chance
from simulator.rules.battle.goals import goals_of
from simulator.rules.core.measuring import enemies, engaged_with, friends_within
from simulator.rules.morale.bottling import LEADS, leads_within
from simulator.rules.morale.nerve import NEARBY
from simulator.rules.station.breaches import breaches_within, doors_to_lock

OTHER_PREY = 0.75  # how much an enemy's other targets draw their fire
MAY_LEAVE = 0.7  # how much of that is left, of a friend who has yet to act
BUNCHED, BUNCH = 0.2, 2.5  # the share of the enemy's fire that also finds each friend within so many inches
FARTHEST = 40.0  # inches, past which an enemy is not thought to move for a shot
A_CHANCE_BREACH = 0.1  # for standing by the hull with an enemy close: a stray will do as well as a shot
USUAL_RANGE, USUAL_HARM = 8, 0.25
MIGHT = 0.5  # the share of a fighter's worth that goes by their arms
ASSISTED = 0.25  # what a friend's help adds to a Recovery test
EXAMPLE = 0.6  # what a Leader's example adds to their worth, once the gang has bottled out
UNEASE = 0.2  # the share of that which counts even before a Bottle check can fail
MAY_RECOVER = 1.5  # how much more the Seriously Injured are worth while they have time to get up
NOTHING_TO_LOSE = 0.8  # the share of its caution that a gang drops, if it is sure to lose on time
MASKING = 0.05  # for standing in a friend's line of fire
UNNERVING = 0.1  # what a casualty is worth for each of their friends who must test their Nerve
ANYONE = Fighter("", "")


def able_foes(state: State, me: Fighter) -> list[Fighter]:
    foes = (foe for foe in enemies(state, me) if "broken" not in foe.conditions and not engaged_with(state, foe))
    return [foe for foe in foes if math.dist(foe.at, me.at) <= FARTHEST]


@lru_cache(maxsize=1024)
def might(arms: Arms) -> float:
    """Against an ordinary ganger's 1."""
    body = make_of(ANYONE).body
    most = max(float(hopes(arms, body, False)[HARM, SNAP, USUAL_RANGE]), blows(arms, body, True) / 2)
    return min(most / USUAL_HARM, 2.0)


def is_doomed(state: State, fighter: Fighter) -> bool:
    """Whether they have acted, and suction will take them."""
    return bool(state.breaches and not fighter.ready and breaches_within(state, fighter, fatal_gap(state)))


def _surveying(state: State, me: Fighter) -> Work[None]:
    """Fills the tables that a fighter's outlook needs, a little at a time."""
    spots = yield from finding_spots(state.layout.cache(Fixtures).layout, me.z, me.radius)
    yield from finding_routes(spots)
    for goal in goals_of(state, me.gang):
        lure(spots, goal.at, goal.reach)
        yield
    ours, theirs = set[Make](), set[Make]()
    for fighter in state.on_board:
        (ours if fighter.gang == me.gang else theirs).add(make_of(fighter))
        yield
        lines_of(spots, state, fighter)
        if fighter.gang != me.gang and fighter.z == me.z:
            lure(spots, hub_near(spots, fighter.at), 0.0)
    yield from Threats(spots, state, able_foes(state, me)).looking()
    for attackers, targets in ((ours, theirs), (theirs, ours), (ours | theirs, {make_of(ANYONE)})):
        for arms, body in product({one.arms for one in attackers}, {one.body for one in targets}):
            yield from reckoning(arms, body)


class Foresight(Outlook):
    caution, next_round, haste = 1.1, 0.7, 0.012
    eagerness, most_whim, breach_shyness = 1.0, 0.0, 0.15
    places_tried, samples = 10, 6

    def __init__(self, state: State, me: Fighter) -> None:
        super().__init__(state, me)
        goals = self.goals
        is_for_ground = state.battle and goals and all(goal.task == "hold" for goal in goals)
        self.posts = Posts(state, me, self.spots, goals) if is_for_ground else None
        self.is_last_round = bool(self.posts and not rounds_left(state))

    @classmethod
    def gradually(cls, state: State, me: Fighter) -> Work[Self]:
        yield from _surveying(state, me)
        return cls(state, me)

    @cached_property
    def _able(self) -> list[Fighter]:
        return able_foes(self.state, self.me)

    @cached_property
    def _threats(self) -> Threats:
        return Threats(self.spots, self.state, self._able)

    def value(self, fighter: Fighter) -> float:
        leads = leads_within(self.state, fighter) / LEADS["leader"]
        example = EXAMPLE * leads * max(self.bottling[fighter.gang], UNEASE)
        value = super().value(fighter) * (1 - MIGHT + MIGHT * might(make_of(fighter).arms) + example)
        if fighter.id != self.me.id and is_doomed(self.state, fighter):
            return 0.0
        return value * MAY_RECOVER if fighter.status == "injured" and rounds_left(self.state) > 1 else value

    @cached_property
    def bottling(self) -> dict[str, float]:
        return {gang: float(bottle_chance(self.state, gang)) for gang in self.state.gangs}

    @cached_property
    def wariness(self) -> float:
        """Time is on the side of the gang that is less likely to bottle out."""
        theirs = max((self.bottling[foe.gang] for foe in self.foes), default=0.0)
        caution = self.caution / 2 if self.is_last_round else self.caution
        caution *= 1 - NOTHING_TO_LOSE * self.posts.plight if self.posts else 1
        return self.patience * caution * (1 + (theirs - self.bottling[self.me.gang]) / 2)

    def _reply(self, foe: Fighter, target: Fighter, places: Numbers, prone: bool) -> Reply:
        free, pinned = self._threats.of(foe, target, places, prone, target.id == self.me.id or not target.ready)
        value = self.value(target) * (MAY_LEAVE if target.ready and target.id != self.me.id else 1)
        return Reply(free * value, pinned * value)

    @cached_property
    def _replies(self) -> dict[str, Reply]:
        """On the fighter, standing in each place."""
        return {foe.id: self._reply(foe, self.me, self.places, False) for foe in self._able}

    @cached_property
    def _friends(self) -> list[Fighter]:
        me = self.me
        crew = (f for f in self.state.on_board if f.gang == me.gang and f.id != me.id)
        return [friend for friend in crew if friend.z == me.z and friend.status != "injured"]

    def _place_of(self, fighter: Fighter) -> Numbers:
        return np.array([footing(self.spots, fighter.at).nearest])

    @cached_property
    def _prey(self) -> dict[str, tuple[float, float]]:
        """The most that each enemy could do to any of the fighter's friends: as they are; if Pinned."""
        crew, found = self._friends, {}
        places = [self._place_of(friend) for friend in crew]
        for foe in self._able:
            replies = [self._reply(foe, friend, at, friend.prone) for friend, at in zip(crew, places, strict=True)]
            free, pinned = np.array(replies).reshape(-1, 2).max(axis=0, initial=0.0).tolist()
            found[foe.id] = free, pinned
        return found

    def _share(self, foe: Fighter, reply: Floats, prey: float) -> Floats:
        """The part of an enemy's reply that is the fighter's doing."""
        share: Floats = self.how_soon(foe) * (reply - OTHER_PREY * np.minimum(reply, prey))
        return share

    def _fear(self, replies: dict[str, Reply], places: Numbers) -> Floats:
        shares = (self._share(foe, replies[foe.id].free, self._prey[foe.id][0]) for foe in self._able)
        harm = sum(shares, np.zeros(len(places)))
        for friend in self._friends if self._able else ():  # strays, blasts and Nerve tests
            if (is_near := np.abs(self.spots.xy[places] - complex(*friend.at)) < BUNCH).any():
                fire = sum(self.how_soon(foe) * replies[foe.id].free for foe in self._able)
                harm += BUNCHED * (MAY_LEAVE if friend.ready else 1) * is_near * fire
        most = self.value(self.me) * lives(self.me)
        fear: Floats = self.wariness * most * -np.expm1(-harm / (most or 1))
        if self.is_close:
            fear += A_CHANCE_BREACH * self.by_the_hull(places)
        return fear

    def fear(self, prone: bool = False) -> Floats:
        if not prone:
            return self._fear(self._replies, self.places)
        return self._fear(
            {foe.id: self._reply(foe, self.me, self.places[:1], True) for foe in self._able}, self.places[:1]
        )

    def overlooked(self, place: int) -> float:
        """How much more there is to fear in one place than showed at a glance."""
        replies = {foe.id: self._reply(foe, self.me, self.places[[place]], False) for foe in self._able}
        return float(self._fear(replies, self.places[[place]])[0] - self.standing_fear[place])

    def relief(self, foe: Fighter) -> Floats | float:
        if foe.id not in self._replies:
            return 0.0
        (free, pinned), prey = self._replies[foe.id], self._prey[foe.id]
        eased = self.wariness * (self._share(foe, free, prey[0]) - self._share(foe, pinned, prey[1]))
        relief: Floats = eased - eased[0]
        return relief

    @cached_property
    def unease(self) -> float:
        return max(self.bottling[self.me.gang], UNEASE / 2)

    @cached_property
    def company(self) -> Floats | float:
        """A friend also helps the fallen to recover."""
        state, me, helping = self.state, self.me, np.zeros(len(self.places))
        for friend in (f for f in state.on_board if f.gang == me.gang and f.z == me.z and f.status == "injured"):
            if not any(f.standing and not f.ready and f.id != me.id for f in friends_within(state, friend, 1)):
                apart = np.abs(self.reach.xy - complex(*friend.at)) - me.radius - friend.radius
                helping = np.maximum(helping, (apart < 1) * self.value(friend))
        company: Floats = super().company + ASSISTED * helping
        return company if rounds_left(state) and me.standing else 0.0

    def breach_worth(self, hole: Point, tile: str) -> float:
        """The alarm locks the doors of the section, which may shut either gang out of the objectives."""
        worth = super().breach_worth(hole, tile)
        if self.posts and (doors := tuple(doors_to_lock(self.state, tile))):
            worth += self.posts.gain_from_locking(doors)
        return worth

    def danger_from(self, foe: Fighter) -> float:
        """The most that an enemy who has yet to act could do to the gang."""
        if not foe.ready or foe.id not in self._replies:
            return 0.0
        return max(float(self._replies[foe.id].free[0]), self._prey[foe.id][0])

    def friends_fear(self) -> float:
        return self.wariness * sum(self.how_soon(foe) * self._prey[foe.id][0] for foe in self._able)

    def friends_hope(self) -> float:
        """What friends who have yet to act could do."""
        state, hope = self.state, 0.0
        foes = [foe for foe in enemies(state, self.me) if foe.z == self.me.z]
        for friend in (f for f in self._friends if f.ready and math.dist(f.at, self.me.at) < CLOSE):
            threat = Threat(self.spots, state, friend)
            hope += max((threat.on(f, self._place_of(f), f.prone, not f.ready).free[0] for f in foes), default=0.0)
        return float(hope)

    def peril(self) -> float:
        """What those who have yet to act could do to the fighter, where they stand."""
        return float(sum(self._replies[foe.id].free[0] for foe in self._able if foe.ready))

    def held_by(self, foe: Fighter) -> float:
        return 0.0 if self.posts else super().held_by(foe)  # the posts weigh it for the whole gang

    def _find_stakes(self, foe: Fighter) -> tuple[float, float]:
        """An enemy who is about to do harm is the better target, above all if Pinning them would prevent it."""
        worth, pinning = super()._find_stakes(foe)
        if worth > 0 and foe.status != "injured":
            worth += UNNERVING * len(friends_within(self.state, foe, NEARBY))
        if self.posts and rounds_left(self.state) < 2:
            worth *= 0.5 if self.is_last_round else 1
            worth += self.posts.gain_if(changed(foe, status="out"))
            pinning += self.posts.gain_if(changed(foe, status="pinned")) if foe.standing else 0.0
        if foe.id not in self._replies or self.is_racing:
            return worth, pinning
        own = self._replies[foe.id]
        free, pinned = (self.how_soon(foe) * max(a[0], b) for a, b in zip(own, self._prey[foe.id], strict=True))
        return float(worth + pinned), float(pinning + free - pinned)

    @cached_property
    def shots(self) -> Floats:
        return super().shots * self.clearness

    @cached_property
    def clear_shots(self) -> Floats:
        return self.shots

    @cached_property
    def comfort(self) -> Floats:
        """It keeps out of its friends' lines of fire."""
        comfort, xy = super().comfort, self.reach.xy
        firing = [
            (complex(*friend.at), complex(*foe.at), 2 if friend.ready else 1)
            for foe in self.in_view
            for friend in self._friends
            if lines_of(self.spots, self.state, foe)[1, self._place_of(friend)[0]] < HIDDEN
        ]
        if not firing:
            return comfort
        starts, ends, weights = np.array(firing).T
        lines, places = in_the_way(np.column_stack((points_of(xy), np.full(len(xy), self.me.radius))), starts, ends)
        return comfort - MASKING / len(self.in_view) * np.bincount(places, weights.real[lines], len(xy))

    @cached_property
    def errand(self) -> Errand | None:
        if not self.posts or self.in_danger or self.me.status == "injured":
            return super().errand
        errands = Errands(self.state, self.me, self.spots)
        haste = self.haste * (WITH_A_SHOT if self.best_shots[0] else 1)
        return self.posts.errand(errands, haste) or errands.hunt(self.foes, haste)

    @cached_property
    def progress(self) -> Floats:
        if not (self.posts and self.is_last_round and (duty := self.duty)):
            return super().progress
        holding = self.posts.holding(self.reach.xy) * (duty.way.to_go[self.places] < 2)
        progress: Floats = holding - self.haste * duty.left(self.places)
        return progress
