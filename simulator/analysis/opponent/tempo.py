"""The scenario's clock: how long a gang has left in which to do what it came for."""

from simulator.model.records import changed
from simulator.model.state import State
from simulator.rules.core.catalogue import scenario_of
from simulator.rules.morale.bottling import crew_of

PATIENCE = 10  # rounds
LAST_FEW = 0.45  # the share of a crew that is left when it may bottle out in any round


def rounds_left(state: State) -> int:
    """After this one."""
    return state.rules.rounds - state.round


def is_a_race(state: State, gang: str) -> bool:
    """For a gang with work to do: whether the enemy is nearly gone, and would end the battle by going too soon."""
    if not state.battle:
        return False
    foes = [foe for other in state.gangs if other != gang for foe in crew_of(state, other)]
    able = [foe for foe in foes if foe.status not in ("injured", "out") and foe.gang not in state.bottled]
    if len(able) > LAST_FEW * len(foes):
        return False
    gone = {foe.id: changed(foe, status="out", fate="fleeing", held_by="") for foe in foes}
    ending = scenario_of(state).after_a_round(changed(state, fighters=state.fighters | gone))
    return ending is not None and ending.winner != gang
