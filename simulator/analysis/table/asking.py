"""Asking what a step of a real table would come to, without playing it."""

from collections.abc import Callable
from typing import Any

from simulator.analysis.table import shots, shoves
from simulator.analysis.table.answers import TableAnswer
from simulator.model.errors import find
from simulator.model.state import State
from simulator.rulebook import RULEBOOK
from simulator.rules.rulebook import arguments_of

CHECKS: dict[str, Callable[[State, Any, dict[str, Any]], TableAnswer]] = {
    "missed": shots.missed,
    "scattered": shots.scattered,
    "drifted": shoves.drifted,
    "knocked-back": shoves.knocked_back,
    "opened-door": shoves.opened_door,
}


def question_in(step: dict[str, Any]) -> Any:
    """The record of the step's keys."""
    return next(iter(arguments_of(RULEBOOK.read(step)).values()))


def ask(state: State, do: str, **keys: Any) -> TableAnswer:
    """It takes the keys of a `missed`, `scattered`, `drifted`, `knocked-back` or `opened-door` step."""
    step = {"do": find("check", do, CHECKS), **keys}
    return CHECKS[step["do"]](state, question_in(step), step)
