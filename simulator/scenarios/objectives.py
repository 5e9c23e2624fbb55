"""Holding the board's objective markers."""

from collections import Counter

from simulator.geometry.measure import Disc, Point
from simulator.model.state import USUAL_SCENARIO, State
from simulator.rules.battle.goals import GOALS, PROGRESS, Goal, sole_leader
from simulator.rules.core.catalogue import Ending, Scenario
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import fighters_within
from simulator.rules.core.moments import SCORE
from simulator.scenarios.last_gang import last_gang_aboard, last_gang_left, time_is_up


def holder(state: State, objective: Point) -> str | None:
    """The gang with a Standing fighter within 1", if no enemy is as near."""
    near = fighters_within(state, Disc(*objective, 0.0, floor_at(state, objective)), 1)
    alone = len({fighter.gang for fighter in near}) == 1
    return near[0].gang if alone and any(fighter.standing for fighter in near) else None


def _held(state: State) -> Counter[str]:
    return Counter(gang for point in state.objectives if (gang := holder(state, point)) is not None)


def _most_held(state: State) -> Ending:
    return Ending(sole_leader(_held(state)), "held more objectives")


def _to_hold(state: State, goals: tuple[Goal, ...], gang: str) -> tuple[Goal, ...]:
    return *goals, *(Goal("hold", at, floor_at(state, at), 1.0, "hold the objective") for at in state.objectives)


HOLDING = (
    SCORE(lambda state, points, gang: points + _held(state)[gang]),
    PROGRESS(lambda state, worth, gang: worth + _held(state)[gang]),
    GOALS(_to_hold),
)
RECORDS = (
    Scenario(
        USUAL_SCENARIO,
        "The last gang left wins. If the rounds run out first, the gang that holds more objectives does.",
        after_a_step=last_gang_left,
        after_a_round=lambda state: last_gang_aboard(state) or (_most_held(state) if time_is_up(state) else None),
        hooks=HOLDING,
    ),
)
