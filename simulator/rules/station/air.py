"""Atmosphere: leaks, equalising, asphyxiation, and the vacuum of Zero Oxygen Sections."""

import math
from collections.abc import Iterable

from simulator.dice.questions import EITHER_PLAYER, Why
from simulator.geometry.measure import Point
from simulator.model.deck import Group
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.hooks import Effect, Quality
from simulator.rules.core.names import tile_title, whereabouts
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Health
from simulator.rules.harm.injury import flesh_wound, record, take_out

NEEDS_NO_AIR = Effect[bool, [Fighter]]()  # asked before a roll to breathe
AIR_SUPPLY = Quality[float, [Fighter]]()  # added to the Oxygen of their tile; infinite for air of their own


def in_vacuum(state: State, point: Point) -> bool:
    tile = state.deck.tile_at(point)
    return not tile or not state.oxygen[tile.id]


def emptiest_with_room(state: State, oxygen: dict[str, int], group: Group) -> str | None:
    return min((t for t in group if oxygen[t] < state.deck.tiles[t].capacity), key=oxygen.__getitem__, default=None)


def drain(table: Table, group: Group, tokens: int) -> int:
    """Take tokens from the fullest tiles. Returns how many there were to take."""
    oxygen = dict(table.state.oxygen)
    lost = min(tokens, sum(oxygen[tile] for tile in group))
    for _ in range(lost):
        oxygen[max(group, key=oxygen.__getitem__)] -= 1
    table.set(oxygen=oxygen)
    return lost


def leak(table: Table) -> None:
    """Atmospheric Loss."""
    for breach in table.state.breaches:
        if drain(table, (breach.tile,), 1):
            title = tile_title(table.state, breach.tile)
            table.say(f"A breach takes 1 Oxygen from {title}, leaving {table.state.oxygen[breach.tile]}")


def equalise(table: Table) -> None:
    """Equalising Pressure, across each pocket."""
    state = table.state
    oxygen = dict(state.oxygen)
    for pocket in state.pockets:
        while emptiest := emptiest_with_room(state, oxygen, pocket):
            fullest = max(pocket, key=oxygen.__getitem__)
            if oxygen[fullest] - oxygen[emptiest] < 2:
                break
            oxygen[fullest] -= 1
            oxygen[emptiest] += 1
    if changed := [tile for tile in oxygen if oxygen[tile] != state.oxygen[tile]]:
        table.set(oxygen=oxygen)
        sections = dict.fromkeys(map(state.deck.section_of, changed))
        levels = (f"{' + '.join(str(oxygen[tile]) for tile in s)} in {state.deck.title(s)}" for s in sections)
        table.say(f"The air evens out, leaving {'; '.join(levels)}", ruling="Equalising")


def has_own_air(fighter: Fighter) -> bool:
    return AIR_SUPPLY.ask(0, fighter) == math.inf


def need_to_breathe(state: State, fighter: Fighter) -> int | None:
    """The most that the fighter may roll on activating. None if there is no test."""
    tile = state.tile_of(fighter.at)
    if state.oxygen[tile.id] >= tile.capacity or has_own_air(fighter):
        return None
    return state.oxygen[tile.id] + int(AIR_SUPPLY.ask(0, fighter))


def breathe(table: Table, fighter: Fighter) -> bool:
    """The test on activating. False if the fighter is held to one action."""
    if (most := need_to_breathe(table.state, fighter)) is None or NEEDS_NO_AIR.ask(table, False, fighter):
        return True
    oxygen = table.state.oxygen[table.state.tile_of(fighter.at).id]
    why = Why(fighter, f"rolls to breathe, with {oxygen} Oxygen")
    if most and table.dice.at_most("asphyxiation", most, why):
        table.say(f"{fighter.name} gets enough air")
        return True
    table.say(f"{fighter.name} gasps for air, and has one action" + ("" if oxygen else " and a Flesh Wound"))
    health = Health.of(fighter) if oxygen else flesh_wound(Health.of(fighter))
    if health.out:
        take_out(
            table, fighter, "asphyxiation", f"{fighter.name} is out cold: Out of Action, with no Lasting Injury", None
        )
    else:
        record(table, fighter, health, "asphyxiation")
    return False


def smother(table: Table, fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        if "blaze" in fighter.conditions and in_vacuum(table.state, fighter.at):
            table.condition(fighter, "blaze", on=False)
            table.say(f"The vacuum puts out the fire on {fighter.name}")


def clear_clouds(table: Table) -> None:
    kept = []
    for cloud in table.state.clouds:
        if cloud.kind in ("fumes", "vortex"):  # which their own rules clear
            kept.append(cloud)
        elif cloud.kind == "graviton":
            table.say("A graviton pulse fades")
        elif cloud.kind == "flare":
            why = Why(EITHER_PLAYER, f"rolls to see if the flare at {whereabouts(table.state, cloud.at)} goes out")
            if table.dice.at_least("smoke", 4, why):
                table.say("A flare goes out")
            else:
                table.say("A flare burns on")
                kept.append(cloud)
        elif in_vacuum(table.state, cloud.at):
            table.say("A cloud of smoke vanishes into the vacuum")
        elif table.dice.at_most(
            "smoke", 4, Why(EITHER_PLAYER, f"rolls to clear the smoke at {whereabouts(table.state, cloud.at)}")
        ):
            table.say("A cloud of smoke clears")
        else:
            table.say("A cloud of smoke hangs in the air")
            kept.append(cloud)
    table.set(clouds=tuple(kept))
