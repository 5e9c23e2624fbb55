"""The record of one kind of step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from simulator.model.fighters import Fighter
from simulator.model.state import State

Cost = Literal["simple", "basic", "double", "free"]
Pointing = Literal["place", "spot", "mark", "flight", "leap", "shot", "charge", "bearing", "wall"]
Offered = Iterable[tuple[str, dict[str, Any]]]  # the label and the keys of each form that a step can take
Offers = Callable[[State, Fighter], Offered]


@dataclass(frozen=True)
class Action:
    """One kind of step. `play` takes the table, then the step's keys; its annotations say how to read them."""

    do: str
    play: Callable[..., None]
    label: str = ""
    cost: Cost | None = None  # None if it is no fighter's action
    when: tuple[str, ...] = ("active",)  # the statuses in which a fighter may take it
    aim: Pointing | None = None  # what the window must be pointed at first
    allowance: Callable[[Fighter], float] | None = None  # the most that it can move the fighter
    offers: Offers | None = None  # each form that is within reach; None for just the one
    board_offers: Callable[[State], Offered] | None = None  # for steps with no fighter
    escapes: bool = False  # it can be taken from inside a pit or a hiding place
    situational: bool = False  # it is offered only when there is a use for it
    after_a_win: bool = False  # it follows a fight that was won

    def title(self, detail: str) -> str:
        """That of one of its forms, such as "Take a chem: Frenzon"."""
        return f"{self.label}: {detail}" if detail else self.label


def action(do: str, label: str = "", cost: Cost | None = None, **rest: Any) -> Callable[[Callable[..., None]], Action]:
    return lambda play: Action(do, play, label, cost, **rest)


def offered_if(condition: object) -> Offered:
    """For an action that has only the one form."""
    return [("", {})] if condition else []
