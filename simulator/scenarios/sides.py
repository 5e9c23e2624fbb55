"""The two sides of a board, apart from the gangs that start on them. A side is a zone, its places and a role."""

from dataclasses import replace
from itertools import cycle

from simulator.dice.rolling import Roller
from simulator.model.errors import IllegalStep
from simulator.model.state import State, Token
from simulator.model.words import gang_title
from simulator.rules.battle.deployment import board_zone, holds
from simulator.rules.battle.set_up import attacker_of, without_set_up
from simulator.rules.core.catalogue import scenario_of
from simulator.rules.core.measuring import may_stop
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import home_turf
from simulator.scenarios.parts.staging import Staging

SWAPPED = Token("sides swapped")


def with_roles(state: State) -> State:
    """For the first battle of a pair: if the roles are left to the dice, the first gang attacks."""
    if not scenario_of(state).has_roles:
        return state
    attacker = attacker_of(state)
    return replace(state, attacker=state.gangs[0] if attacker is None else attacker)


def swap_sides(state: State) -> State:
    """The first two gangs change zones, places, roles and Home Turf. It is the other half of a pair to `with_roles`."""
    if len(state.gangs) < 2 or (state.battle and state.battle.phase != "deployment"):
        raise IllegalStep("sides can be swapped between two gangs, before the first round")
    first, second = state.gangs[:2]
    other = {first: second, second: first}
    state = without_set_up(with_roles(state))
    turf = {home_turf(gang): home_turf(other[gang]) for gang in other}
    tokens = {turf.get(token, token): count for token, count in state.tokens.items() if token != SWAPPED}
    return replace(
        _with_places_swapped(state, other),
        zones=tuple(replace(zone, gang=other.get(zone.gang, zone.gang)) for zone in state.zones),
        attacker=None if state.attacker is None else other.get(state.attacker, state.attacker),
        tokens=tokens if SWAPPED in state.tokens else tokens | {SWAPPED: 1},
    )


def _with_places_swapped(state: State, other: dict[str, str]) -> State:
    """Each takes the place of their opposite number. One who has none, or does not fit, goes as near as they can."""
    table = Table(state, Roller(""))
    crews = {gang: [fighter for fighter in state.on_board if fighter.gang == gang] for gang in other}
    if not all(crews.values()):
        return state
    pairs = [pair for gang in other for pair in zip(crews[gang], cycle(crews[other[gang]]))]
    for fighter, _ in pairs:
        table.change(fighter, status="reserve")
    zones = {gang: board_zone(state, gang) for gang in other}
    for fighter, opposite in pairs:
        moved = table.change(fighter, at=opposite.at, z=opposite.z, facing=opposite.facing, held_by="")
        overhangs = (zone := zones[opposite.gang]) and holds(zone, opposite) and not holds(zone, moved)
        if may_stop(table.state, moved, moved.at) and not overhangs:
            table.change(fighter, status=fighter.status)
    for fighter, opposite in (pair for pair in pairs if not table[pair[0]].on_board):
        area = zones[opposite.gang] or state.deck.outline
        Staging(table, keeps_places=False).deploy([fighter], area, opposite.at, scatter=0)
        table.change(fighter, status=fighter.status)
    return table.state


def side_of(state: State, gang: str) -> int:
    """0 for the side on which the first gang starts when nothing is swapped, and 1 for the second gang's."""
    place = state.gangs.index(gang)
    return 1 - place if SWAPPED in state.tokens and place < 2 else place


def side_title(state: State, side: int) -> str:
    """Such as "the attacker" or "the side of Orlock"."""
    if not scenario_of(state).has_roles:
        return f"the side of {gang_title(state.gangs[side])}"
    attacker = with_roles(state).attacker
    return "the attacker" if side == side_of(state, attacker or "") else "the defender"
