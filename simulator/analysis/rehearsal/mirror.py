"""A mirror match: the first gang against a copy of itself, which takes the second gang's side."""

from dataclasses import replace
from functools import reduce

from simulator.model.ids import Ids
from simulator.model.state import State
from simulator.model.words import capital, gang_title
from simulator.rules.morale.bottling import home_turf
from simulator.scenarios.sides import swap_sides


def mirrored(state: State) -> State:
    first, second = state.gangs[:2]
    gang, ids = f"{capital(gang_title(first))}'s twins", Ids(state.fighters)
    twins = {
        fighter.id: replace(fighter, id=ids.unused(f"{fighter.id}-twin"), name=f"{fighter.name}'s twin", gang=gang)
        for fighter in swap_sides(state).fighters.values()
        if fighter.gang == first
    }
    state = reduce(State.without_fighter, [f.id for f in state.fighters.values() if f.gang == second], state)
    # Gangs are in the order of their fighters, and the twins must come before any third gang.
    fighters = sorted((*twins.values(), *state.fighters.values()), key=lambda fighter: fighter.gang != first)
    return replace(
        state,
        fighters={fighter.id: fighter for fighter in fighters},
        zones=tuple(replace(zone, gang=gang) if zone.gang == second else zone for zone in state.zones),
        attacker=gang if state.attacker == second else state.attacker,
        tokens={home_turf(gang) if token == home_turf(second) else token: n for token, n in state.tokens.items()},
        secrets=(*state.secrets, *(twin.id for id, twin in twins.items() if id in state.secrets)),
    )
