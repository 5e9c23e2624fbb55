"""A plan for what is left of an activation, and the search that finds the best of them first."""

import heapq
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple, TypeVar

from simulator.geometry.work import Work

Step = dict[str, Any]
Steps = Iterator[Step]
WORTH_DOING = 0.02
PAUSE: Step = {}  # among a policy's steps: a moment at which the window can draw a frame
T = TypeVar("T")


class Plan(NamedTuple):
    worth: float  # over doing nothing
    steps: tuple[Step, ...]  # as far as they can be told before any die is rolled. They lack their "fighter".
    why: str  # in a sentence, with no full stop
    place: int = 0  # where it ends, among the outlook's places
    attack: float = 0.0  # the part of its worth that is harm to the enemy
    shoots_next: bool = False  # its `attack` is a guess at a shot from there
    ends_quietly: bool = False  # so that a spare action would be of little use


class Idea(NamedTuple):
    """Plans that take work to draw up, which is done only if nothing better than `hope` is at hand."""

    hope: float
    work: Callable[[], "Ideas"]


Ideas = Iterable[Plan | Idea | None]  # None is a moment at which long work can pause


def pausing(work: Work[T]) -> Generator[Step, None, T]:
    try:
        while True:
            next(work)
            yield PAUSE
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


def best_first(ideas: Ideas) -> Iterator[Plan]:
    return filter(None, searching(ideas))


def best_of(ideas: Ideas) -> Work[Plan | None]:
    for plan in searching(ideas):
        if plan:
            return plan
        yield
    return None


def searching(ideas: Ideas) -> Iterator[Plan | None]:
    """Worths are rounded, so that the last bit of a float never decides: the earlier of two like plans comes first."""
    heap: list[tuple[float, int, Plan | Idea]] = []
    order = count()
    while True:
        for idea in ideas:
            if idea is None:
                yield None
            elif (worth := round(float(idea[0]), 6)) > WORTH_DOING:
                heapq.heappush(heap, (-worth, next(order), idea))
        if not heap:
            return
        if isinstance(best := heapq.heappop(heap)[2], Idea):
            yield None
            ideas = best.work()
        else:
            ideas = ()
            yield best
