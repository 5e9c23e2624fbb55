"""Quick: it takes the best of its plans at a glance, as a club player would."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import repeat

import numpy as np

from simulator.analysis.opponent.choices import ideas, may_act
from simulator.analysis.opponent.errands import is_beside
from simulator.analysis.opponent.outlook import CLOSE, Outlook
from simulator.analysis.opponent.plans import Plan, Step, Steps, best_first
from simulator.analysis.opponent.shots import Shooting
from simulator.analysis.opponent.spots import Fixtures, Spots, footing, kept
from simulator.analysis.opponent.tempo import rounds_left
from simulator.analysis.opponent.trials import own_actions
from simulator.analysis.opponent.views import HIDDEN, RANGES, view_from
from simulator.analysis.opponent.worth import make_of
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import Floats, Point
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.battle.activations import group_candidates, leading
from simulator.rules.battle.goals import goals_of
from simulator.rules.battle.rounds import may_activate
from simulator.rules.core.measuring import enemies, helpless_near

IN_ACTION = 24  # inches
OFF_THE_HULL = 0.1  # the worth of standing clear of it, while an enemy who could shoot it has yet to act
OFF_THE_BEAT = 0.02  # the cost of standing on a spot that is not one of the usual one in four


def _enemy_places(state: State, gang: str) -> list[Point]:
    return [other.at for other in state.on_board if other.gang != gang and other.status != "injured"]


def _nearest(fighter: Fighter, places: list[Point]) -> float:
    return round(min(map(math.dist, repeat(fighter.at), places), default=0.0), 6)


def from_the_enemy(state: State, fighter: Fighter) -> float:
    return _nearest(fighter, _enemy_places(state, fighter.gang))


def _in_action(state: State, crew: list[Fighter]) -> Iterator[Fighter]:
    """Of those on one level. The enemy's views are asked, since the outlook will need them anyway."""
    spots = state.layout.cache(Fixtures).spots(crew[0])
    places = [footing(spots, fighter.at).nearest for fighter in crew]
    bits = sum(1 << place for place in set(places))
    for foe in enemies(state, crew[0]):
        if (view := view_from(spots, foe)).unwalled(state.shut) & bits:
            lines = zip(crew, view.lines(state)[1].take(places).tolist(), strict=True)
            yield from (fighter for fighter, line in lines if line < HIDDEN and line % RANGES <= IN_ACTION)


def facing_the_enemy(state: State, crew: list[Fighter]) -> list[Fighter]:
    """Those with an enemy in sight and not far off."""
    able = [fighter for fighter in crew if fighter.status != "injured"]
    levels = ([fighter for fighter in able if fighter.z == z] for z in {fighter.z for fighter in able})
    facing = {fighter.id for level in levels for fighter in _in_action(state, level)}
    return [fighter for fighter in able if fighter.id in facing]


def waits(state: State, fighter: Fighter) -> bool:
    """One who holds an objective in the last round goes last, and so can stand up again if they are Pinned."""
    if rounds_left(state):
        return False
    return any(goal.task == "hold" and is_beside(state, fighter, goal) for goal in goals_of(state, fighter.gang))


def group_for(state: State, first: Fighter, eager: list[Fighter]) -> Step | None:
    """A Group Activation of those who are `eager`, that takes in the one who should act first."""
    for leader in (fighter for fighter in eager if fighter.rank in ("leader", "champion")):
        near = group_candidates(state, leader)
        group = [f.id for f in eager if any(f is friend for friend in near)][: leading(state, leader).size]
        if group and first.id in (leader.id, *group):
            return {"do": "group", "fighter": leader.id, "group": group}
    return None


@kept
def _detours(spots: Spots) -> Floats:
    """Three spots in four are a little less welcome, so battles stand on the same few, whose views are known.

    They are counted from the middle of the board, so that neither side of a mirrored one is favoured.
    """
    return np.where((np.floor(np.abs(spots.at - spots.level.deck.middle)) % 2).any(axis=1), OFF_THE_BEAT, 0.0)


class Glance(Outlook):
    """Quick's outlook, which saves thought where little turns on it."""

    doubt, lined_up, thorough = 0.85, 2, False

    @cached_property
    def comfort(self) -> Floats:
        me, detours = self.me, _detours(self.spots).take(self.places)
        detours[0] = 0.0
        comfort = super().comfort - detours
        if any(foe.ready and math.dist(foe.at, me.at) < CLOSE and make_of(foe).arms.breacher for foe in self.foes):
            return comfort - OFF_THE_HULL * self.patience * self.by_the_hull(self.places)
        return comfort


def _situation(state: State, me: Fighter, at: Point, taken: tuple[str, ...]) -> object:
    """What must be as it was foreseen, for the rest of a plan to hold."""
    return me.id, at, me.status, me.conditions, state.round, state.breaches, taken


def _has_odd_jobs(state: State, me: Fighter) -> bool:
    return bool(me.empty or own_actions(make_of(me).arms) or helpless_near(state, me))


def _plans(state: State, me: Fighter, shoots_first: bool) -> Iterator[Plan]:
    """One who has moved to get a shot takes it, if it is any good, with no thought of moving again."""
    if shoots_first:
        yield from best_first(Shooting(Glance(state, me, stays=True)).at_those_in_view())
    yield from best_first(ideas(state, me, Glance))


class Quick:
    name = "quick"

    def __init__(self) -> None:
        self._last: tuple[object, Plan] | None = None  # whose first step has been played

    def activations(self, state: State) -> Steps:
        """Those who face an enemy go first, the nearest first. Then those at the back, so that the enemy commits.

        One who is Pinned already has less to lose by waiting, and is then likelier to stay on their feet.
        """
        ready = may_activate(state)
        free = [fighter for fighter in ready if not waits(state, fighter)] or ready
        apart = partial(_nearest, places=_enemy_places(state, free[0].gang))
        facing = facing_the_enemy(state, free) if len(free) > 1 else free
        if eager := sorted(facing, key=lambda fighter: (fighter.prone, apart(fighter))):
            if len(eager) > 1 and (group := group_for(state, eager[0], eager)):
                yield group
            yield {"do": "activate", "fighter": eager[0].id}
        yield {"do": "activate", "fighter": max(free, key=apart).id}

    def actions(self, state: State) -> Steps:
        """It sees a plan through, unless something that it did not foresee has happened."""
        activation, last = state.activation, self._last
        assert activation
        me, self._last = state.fighters[activation.fighter], None
        shoots_first = False
        if last and last[0] == _situation(state, me, me.at, activation.taken):
            shoots_first = last[1].shoots_next
            if rest := last[1].steps[1:]:
                yield {"fighter": me.id, **rest[0]}
            elif last[1].ends_quietly and not _has_odd_jobs(state, me):
                return
        for plan in _plans(state, me, shoots_first) if may_act(state, me) else ():
            first = plan.steps[0]
            self._last = _situation(state, me, tuple(first.get("to", me.at)), (*activation.taken, first["do"])), plan
            yield {"do": first["do"], "fighter": me.id, **first}
