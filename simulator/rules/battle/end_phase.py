"""The End phase, whole or a stage at a time."""

from collections.abc import Callable
from typing import NamedTuple

from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.model.words import listed
from simulator.rules.battle import rounds
from simulator.rules.battle.activations import finish_activation
from simulator.rules.battle.performing import settle
from simulator.rules.core.moments import AIR_RENEWED, END_PHASE_OPENS, TERRAIN_STIRS
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.morale import bottling, nerve
from simulator.rules.morale.recovery import recovery
from simulator.rules.station import air, breaches


class Stage(NamedTuple):
    title: str
    play: Callable[[Table], None]
    moves_air: bool = False


STAGES = (
    Stage("Breaches leak", air.leak, moves_air=True),
    Stage("Suction", breaches.suck),
    Stage("Scrubbers", AIR_RENEWED.fire, moves_air=True),
    Stage("Air evens out", air.equalise, moves_air=True),
    Stage("Smoke", air.clear_clouds),
    Stage("Terrain", TERRAIN_STIRS.fire),
    Stage("Bottle checks", bottling.bottle_checks),
    Stage("Fleeing", bottling.fleeing),
    Stage("Recovery", recovery),
    Stage("Rally", nerve.rally),
    Stage("Round ends", rounds.end_round),
)


def suction_to_come(state: State) -> bool:
    return any(stage.play is breaches.suck for stage in STAGES[state.end_stage :])


def _begin(table: Table) -> None:
    battle = table.state.battle
    if battle and battle.phase == "action" and (waiting := [f.name for f in rounds.ready_fighters(table.state)]):
        raise IllegalStep(f"{listed(waiting if len(waiting) <= 3 else [*waiting[:3], 'others'])} must activate first")
    if table.state.activation:
        finish_activation(table)
    if battle:
        rounds.need_phase(table.state, "end")


def _next_stage(table: Table) -> None:
    stage = STAGES[table.state.end_stage]
    if stage is STAGES[0]:
        END_PHASE_OPENS.fire(table)
    table.set(end_stage=(table.state.end_stage + 1) % len(STAGES))
    stage.play(table)
    settle(table)


def play_to_the_close(table: Table) -> None:
    """All that is left of the End phase, but for the end of the round."""
    _begin(table)
    while table.state.end_stage < len(STAGES) - 1 and not table.state.is_over:
        _next_stage(table)


@action("end-phase", "Whole End phase")
def end_phase(table: Table) -> None:
    """All the stages that are left."""
    _begin(table)
    _next_stage(table)
    while table.state.end_stage:
        _next_stage(table)


@action("end-stage", "Next stage")
def end_stage(table: Table) -> None:
    """Up to and including the next stage in which anything happens."""
    _begin(table)
    said = len(table.events)
    _next_stage(table)
    # The round's end waits for a step of its own, since shuttles may still be called.
    while 0 < table.state.end_stage < len(STAGES) - 1 and len(table.events) == said:
        _next_stage(table)
    if len(table.events) == said:
        table.say("Nothing more happens in this End phase")
