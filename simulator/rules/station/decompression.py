"""The rush of air when a door opens between two pressures."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from simulator.geometry.measure import bearing_to, between, gap
from simulator.model.events import Cue
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.model.tiles import SHUT
from simulator.rules.core import checks
from simulator.rules.core.catalogue import traits_called
from simulator.rules.core.measuring import near_door, nearest_of_door
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit
from simulator.rules.harm.injury import pin, suffer
from simulator.rules.movement.pushes import carry_out, crashes, keep_apart, roll_distance, slide

THROWN = "thrown by the air"
CRASH_STRENGTH = 3


class Rush(NamedTuple):
    reach: int
    high: str  # the tile on the side with more air
    caught: list[tuple[Fighter, float]]  # in the order that they move, each with the bearing of the throw
    pressures: tuple[int, int] = (0, 0)  # the Oxygen that counts on each side, the higher first


def _is_sound(state: State, low: str, high: str) -> bool:
    """Whether the two sides differ only because one holds more when full."""
    deck, rule = state.deck, state.rules.decompression
    tiles = (*deck.section_of(low), *deck.section_of(high)) if rule == "sections" else (low,)
    return rule in ("sections", "tiles") and all(state.oxygen[tile] >= deck.tiles[tile].capacity for tile in tiles)


def rush_at(state: State, door: str) -> Rush:
    """Who the air would catch at a door, in a state where it is open."""
    deck, rule = state.deck, state.rules.decompression
    sides = state.door(door).between

    def pressure(tile: str) -> int:
        if rule in ("sections", "totals"):
            return sum(state.oxygen[other] for other in deck.section_of(tile))
        return state.oxygen[tile] * (3 if rule == "pressure" and deck.tiles[tile].kind == "corridor" else 1)

    low, high = sorted(sides, key=pressure)
    reach = pressure(high) - pressure(low)
    if not reach or _is_sound(state, low, high):
        return Rush(0, high, [])

    halves = [half for half in deck.doorways[door] if half == door or state.doors[half] not in SHUT]
    span = deck.span_of(halves)
    centre = between(*span)
    outward = bearing_to(deck.tiles[high].centre, deck.tiles[low].centre)
    one_section = low in deck.section_of(high)  # a loop can lead round the door
    caught = []
    for fighter in state.in_the_open:
        level = replace(fighter, z=0.0)  # a door reaches the ceiling
        if any(near_door(state, level, half, reach) for half in halves):
            pulled = high in state.section_at(fighter.at)
            if one_section:
                across = int(span[0][1] == span[1][1])
                pulled = (fighter.at[across] - centre[across]) * (deck.tiles[high].centre[across] - centre[across]) > 0
            bearing = bearing_to(fighter.at, centre) if pulled else bearing_to(centre, fighter.at)
            apart = min(gap(level.disc, nearest_of_door(state, half, fighter.at)) for half in halves)
            order = pulled, round(apart, 7) * (1 if pulled else -1)
            caught.append((order, fighter, outward if fighter.at == centre else bearing))
    thrown = [(fighter, bearing) for _, fighter, bearing in sorted(caught, key=lambda c: c[0])]
    return Rush(reach, high, thrown, (pressure(high), pressure(low)))


def rush_on_opening(state: State, door: str) -> Rush:
    return rush_at(replace(state, doors=state.doors | {door: "open"}), door)


def decompress(table: Table, door: str) -> None:
    before = table.state
    rush = rush_at(before, door)
    if not rush.reach:
        sides = [before.deck.tiles[tile] for tile in before.door(door).between]
        levels = [before.oxygen[tile.id] for tile in sides]
        if len(set(levels)) > 1 and levels != [tile.capacity for tile in sides]:
            table.say("The air is too even to rush through the door", ruling="Decompression")
        return
    title = before.deck.title(before.deck.section_of(rush.high))
    text = f'Decompression: air rushes out of {title}, and reaches {rush.reach}" from the door'
    table.say(text, ruling="Decompression", cue=Cue("rush", rush.high, door, hits=rush.reach))
    table.in_turn(*(partial(_throw, table, fighter, bearing) for fighter, bearing in rush.caught))
    for fighter, _ in rush.caught:
        if Token(THROWN, fighter=fighter.id) in table.done:
            keep_apart(table, fighter, before)
            pin(table, fighter)


def _throw(table: Table, fighter: Fighter, bearing: float) -> None:
    if checks.strength(table, fighter, "against decompression"):
        table.say(f"{fighter.name} holds on")
        return
    table.done |= {Token(THROWN, fighter=fighter.id)}
    move = table.recall(slide, table[fighter], bearing, roll_distance(table, fighter, "they are thrown"))
    if crashes(carry_out(table, fighter, move, "Thrown", "is thrown", "suction")):
        suffer(table, fighter, Hit("decompression", CRASH_STRENGTH, traits=traits_called("Concussion")))
