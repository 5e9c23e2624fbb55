"""The record of one part of a scenario."""

from collections.abc import Callable
from dataclasses import dataclass

from simulator.model.state import State
from simulator.rules.core.sockets import Answer
from simulator.scenarios.parts.staging import Staging

Stage = Callable[[Staging], None]


@dataclass(frozen=True, eq=False)
class ScenarioPart:
    heading: str
    words: str  # for the players
    hooks: tuple[Answer, ...] = ()
    has_roles: bool = False  # it tells an attacker from a defender
    uses_zones: bool = False  # the board's own, if it has them
    pieces: tuple[tuple[str, int], ...] = ()  # the kinds that it furnishes, and how many of each
    # The stages of a set-up, in order.
    divides: Stage | None = None  # the board between the gangs
    furnishes: Stage | None = None
    deploys: Stage | None = None
    is_settled: Callable[[State], bool] | None = None  # whether what it brings has all been won or lost
