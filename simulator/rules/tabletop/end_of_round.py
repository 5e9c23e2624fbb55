"""The end of a round at a real table: the station's part of the End phase, which takes no dice."""

from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.rules.battle import rounds
from simulator.rules.battle.end_phase import STAGES, Stage
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.tabletop.playing import Played, PlayersDice, keep, play_out

LAST_OF_THE_STATION = max(place for place, stage in enumerate(STAGES) if stage.moves_air)


def station_stages(state: State) -> tuple[Stage, ...]:
    """Those that are still to come."""
    return STAGES[state.end_stage : LAST_OF_THE_STATION + 1]


def ended_round(state: State) -> tuple[Played, list[tuple[Stage, dict[str, int]]]]:
    """With the Oxygen that each stage leaves."""
    oxygen = []

    def rule(table: Table) -> None:
        for stage in station_stages(state):
            stage.play(table)
            oxygen.append((stage, table.state.oxygen))

    return play_out(state, rule), oxygen


@action("end-round")
def end_round_step(table: Table) -> None:
    if table.state.battle and table.state.battle.phase == "over":
        raise IllegalStep("the battle is over")
    keep(table, ended_round(table.state)[0])
    table.set(activation=None, end_stage=0)
    closing = Table(table.state, PlayersDice({}))
    rounds.end_round(closing)
    table.state = closing.state
    table.events += [event for event in closing.events if not event.rolls]
