"""The end of a battle: which gangs are still in it, and who has won."""

from collections.abc import Callable
from dataclasses import replace

from simulator.model.state import State
from simulator.model.words import gang_title
from simulator.rules.core.catalogue import Ending, scenario_of
from simulator.rules.core.hooks import Trigger
from simulator.rules.core.influences import lift_all
from simulator.rules.core.moments import (
    BATTLE_ENDED,
)
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import has_quit, is_in_crew

BATTLE_ENDING = Trigger[[]]()  # the last chance to score


def still_in(state: State) -> list[str]:
    """A gang that has quit is not kept in by its Seriously Injured."""

    fighting = {fighter.gang for fighter in state.on_board if fighter.status != "injured"}

    def is_in(gang: str) -> bool:
        gone = ("out", "injured") if has_quit(gang) in state.tokens else ("out",)
        return any(f.gang == gang and f.status not in gone and is_in_crew(state, f) for f in state.fighters.values())

    return [gang for gang in state.gangs if gang in fighting or is_in(gang)]


def check_for_winner(table: Table) -> None:
    state = table.state
    if state.battle and state.battle.phase != "over":
        ends_if(table, scenario_of(state).after_a_step)


def ends_if(table: Table, test: Callable[[State], Ending | None]) -> bool:
    if ending := test(table.state):
        BATTLE_ENDING.fire(table)
        _declare(table, *(test(table.state) or ending))
    return ending is not None


def _declare(table: Table, winner: str | None, why: str) -> None:
    assert table.state.battle
    table.set(
        battle=replace(
            table.state.battle, phase="over", winner=winner, why="" if winner is None else why, turn=None, group=()
        ),
        activation=None,
        end_stage=0,
    )
    result = "it is a draw" if winner is None else f"{gang_title(winner)} {why}, and won"
    table.say(f"The battle is over: {result}", ruling="The end of a battle")
    for fighter in [fighter for fighter in table.state.on_board if "webbed" in fighter.conditions]:
        table.change(fighter, status="pinned")
        table.condition(fighter, "webbed", on=False)
        table.say(f"{fighter.name} is cut free of the web")
    BATTLE_ENDED.fire(table)
    lift_all(table)
