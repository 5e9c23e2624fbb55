"""What a gang is playing for. An automatic player reads this, and never a scenario's name.

Worth is counted in ordinary enemy fighters: a goal worth 2 is as good as taking two gangers Out of Action.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from simulator.geometry.measure import Point
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.hooks import Modifier
from simulator.rules.core.moments import SCORE

Task = Literal["hold", "guard", "use", "attack", "carry", "leave"]


class Goal(NamedTuple):
    """A place, and what a fighter should do there.

    hold    stand within reach when the last round ends
    guard   keep enemies away from it
    use     get within reach, and take one of the steps
    attack  shoot the feature from anywhere, or get within reach and take one of the steps
    carry   get within reach, and take the step, with a `to` on the way to `bring_to`
    leave   be within reach as the End phase opens
    """

    task: Task
    at: Point
    z: float
    worth: float
    words: str  # to follow "to", such as "open the casket"
    reach: float = 1.0  # from `at` to the edge of the base
    feature: str = ""
    steps: tuple[Mapping[str, Any], ...] = ()  # each lacks only its "fighter"
    bring_to: Point | None = None  # where the carrier should stand in the end


GOALS = Modifier[tuple[Goal, ...], [str]]()  # of a gang
PROGRESS = Modifier[float, [str]]()  # the worth of what a gang has done towards them
BOUNTY = Modifier[float, [Fighter]]()  # what the enemy gains by taking them out


def score_of(state: State) -> dict[str, int]:
    """As the players would count it."""
    return {gang: SCORE.ask(state, 0, gang) for gang in state.gangs}


def sole_leader(score: Mapping[str, int]) -> str | None:
    """The gang with the most, or None for a tie."""
    leaders = [gang for gang, points in score.items() if points == max(score.values())]
    return leaders[0] if len(leaders) == 1 else None


def goals_of(state: State, gang: str) -> tuple[Goal, ...]:
    """Besides fighting the enemy. Several fighters may share a goal."""
    return GOALS.ask(state, (), gang)


def lead_of(state: State, gang: str) -> float:
    """How far a gang is ahead in its goals, part-done ones too. Casualties are not in it: `bounty_on` weighs those."""
    others = (PROGRESS.ask(state, 0.0, other) for other in state.gangs if other != gang)
    return PROGRESS.ask(state, 0.0, gang) - max(others, default=0.0)


def bounty_on(state: State, fighter: Fighter) -> float:
    return BOUNTY.ask(state, 1.0, fighter)
