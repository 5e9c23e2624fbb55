"""The rulebook that results from handing the core rules every record of abilities, hazards and scenarios."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from simulator import abilities, hazards, scenarios
from simulator.hazards.pieces import add_piece
from simulator.model.errors import IllegalStep
from simulator.rules.core.catalogue import Record
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.rulebook import Rulebook, play_on


def _records_in(package: ModuleType, first: tuple[str, ...] = ()) -> Iterator[Record]:
    for name in dict.fromkeys([*first, *(module.name for module in iter_modules(package.__path__))]):
        yield from getattr(import_module(f"{package.__name__}.{name}"), "RECORDS", ())


@action("edits")
def several_edits(table: Table, steps: list[dict[str, Any]]) -> None:
    """As one step, so that one Undo takes them all back. It is here because it needs the whole rulebook."""
    if not steps:
        raise IllegalStep("steps: there is nothing to edit")
    for step in map(RULEBOOK.read, steps):
        if step.action.do not in RULEBOOK.edits - {"edits"} or step.dice or step.choices:
            raise IllegalStep(f'steps: "{step.action.do}" must be a step of its own. Only plain edits can go together')
        play_on(table, step)


RULEBOOK: Rulebook = Rulebook(
    (*_records_in(abilities), *_records_in(hazards, hazards.LISTED_FIRST), *_records_in(scenarios)),
    (add_piece, several_edits),
)
