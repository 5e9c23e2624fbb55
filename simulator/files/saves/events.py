"""A step's events in plain JSON values, each with only what it changed on the board."""

from dataclasses import replace
from typing import Any

from simulator.files.saves.changes import adapter_for, changes_between, with_changes
from simulator.model.events import Event, Moment
from simulator.model.records import changed
from simulator.model.state import State

LEFT = "left"  # absent if the event changed nothing
THE_REST = "all"  # it left the board as the whole step did, which the save already has
UNSEEN = ("activation", "battle", "ledger", "end_stage")  # they change often, and no beat shows them


def _seen_changes(before: State, after: State) -> dict[str, Any]:
    same = {name: getattr(before, name) for name in UNSEEN}
    return {} if before is after else changes_between(before, changed(after, **same), whole=False)


def written_events(before: State, moment: Moment) -> list[dict[str, Any]]:
    records: list[dict[str, Any]] = adapter_for(Moment, "events").dump_python(
        moment.events, mode="json", exclude_defaults=True, exclude={"__all__": {"state"}}
    )
    for record, event in zip(records, moment.events, strict=True):
        if event.state and (changes := _seen_changes(before, event.state)):
            record[LEFT] = changes if _seen_changes(event.state, moment.state) else THE_REST
            before = event.state
    return records


def read_events(before: State, after: State, records: list[dict[str, Any]]) -> tuple[Event, ...]:
    """Where none says what it left, as in a save from release 0.1.0, none has a state."""
    events: tuple[Event, ...] = adapter_for(Moment, "events").validate_python(records)
    if not any(LEFT in record for record in records):
        return events
    states = []
    for left in (record.get(LEFT) for record in records):
        before = after if left == THE_REST else with_changes(before, left) if left else before
        states.append(before)
    return tuple(replace(event, state=state) for event, state in zip(events, states, strict=True))
