"""Reinforcements, who come on at an edge of the board. On a station they come by shuttle instead."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated

import shapely
from pydantic import Field

from simulator.dice.questions import Why
from simulator.geometry.measure import Point, bearing_to, within
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import Names, Spot, Text
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.model.words import capital, counted, gang_title, listed, player_of
from simulator.rules.battle.end_phase import play_to_the_close
from simulator.rules.battle.set_up import is_set_up_by_scenario
from simulator.rules.core.hooks import Trigger
from simulator.rules.core.levels import level_for, levels
from simulator.rules.core.measuring import fighters_within, may_stop, opposed
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import crew_of

BAY = "docking-bay"
FROM_ENEMIES = 6.0
FROM_THE_EDGE = 1.0
SHUTTLE_CALLED = Trigger[[Fighter]]()  # fired at a bay, for one who is in reserve


def _arrival(fighter: Fighter) -> Token:
    """It counts the round in which they came on."""
    return Token("arrived", fighter=fighter.id)


def just_arrived(state: State, fighter: Fighter) -> bool:
    """A scenario brings them on within the End phase, so they may be moved until Priority is rolled."""
    late = state.battle and state.battle.phase == "priority" and is_set_up_by_scenario(state)
    return state.tokens.get(_arrival(fighter)) == (state.round - 1 if late else state.round)


def waiting(state: State, gang: str) -> list[Fighter]:
    return [f for f in crew_of(state, gang) if f.status == "reserve" and not f.held_by]


def _objection(state: State, fighter: Fighter) -> str | None:
    """Why a Reinforcement may not come on where they stand."""
    if not may_stop(state, fighter, fighter.at):
        return f"there is no room for {fighter.name} at {whereabouts(state, fighter.at)}"
    to_edge = state.deck.outline.boundary.distance(shapely.Point(fighter.at)) - state.layout.wall_thickness
    if not within(to_edge - fighter.radius, FROM_THE_EDGE):
        return f'{fighter.name} must come on within 1" of an edge of the board'
    return enemy_too_near(state, fighter)


def enemy_too_near(state: State, fighter: Fighter) -> str | None:
    near = [other for other in fighters_within(state, fighter.disc, FROM_ENEMIES) if opposed(state, fighter, other)]
    return f'{fighter.name} may not come on within 6" of {near[0].name}' if near else None


def _entrances(state: State, fighter: Fighter, helpful: bool) -> Iterator[Fighter]:
    """The fighter at each place that is allowed, best first for whoever places them."""
    rim = state.deck.outline.buffer(-(fighter.radius + state.layout.wall_thickness + 0.05), join_style="mitre")
    spots: list[Point] = [(x, y) for x, y in shapely.get_coordinates(rim.boundary.segmentize(0.5)).round(2).tolist()]
    spots.sort(key=_remoteness(state, fighter, helpful))
    placed = (replace(fighter, at=at, z=z, status="active") for z in levels(state) for at in spots)
    return (there for there in placed if not _objection(state, there))


def _calls(state: State) -> Offered:
    if not state.layout.is_station and (
        not state.battle or (state.battle.phase == "end" and not is_set_up_by_scenario(state))
    ):
        yield from ((gang_title(gang), {"gang": gang}) for gang in state.gangs if waiting(state, gang))


@action("reinforcements", "Draw a Reinforcement", board_offers=_calls)
def reinforcements(table: Table, gang: Text, number: Annotated[int, Field(ge=1)] = 1, fighters: Names = ()) -> None:
    """Brings on the fighters named, or else so many drawn by lot. They come last, so the End phase is played first."""
    state = table.state
    if state.layout.is_station:
        raise IllegalStep("on a station, Reinforcements come by shuttle")
    gang = find("gang", gang, state.gangs)
    deck, named = waiting(state, gang), list(dict.fromkeys(map(state.fighter, fighters)))
    if any(fighter not in deck for fighter in named):
        raise IllegalStep(f"only the reserves of {gang_title(gang)} can come on as Reinforcements")
    if len(deck) < number:
        raise IllegalStep(f"the crew of {gang_title(gang)} has {counted(len(deck), 'fighter')} in reserve")
    if not next(_entrances(state, max(named or deck, key=lambda fighter: fighter.base), helpful=True), None):
        raise IllegalStep('no edge of the board has room that is over 6" from every enemy')
    if state.battle:
        play_to_the_close(table)
    if table.state.is_over:
        return
    for fighter in named or [draw(table, gang, deck) for _ in range(number)]:
        arrive(table, fighter)


def draw(table: Table, gang: str, deck: list[Fighter]) -> Fighter:
    """Takes one out of the deck."""
    why = Why(player_of(gang), f"draws from {listed(fighter.name for fighter in deck)}")
    return deck.pop(table.dice.draw(len(deck), why))


def arrive(table: Table, fighter: Fighter) -> None:
    """By shuttle if the board has a docking bay, and else at an edge."""
    helpful = table.dice.at_least("reinforcement", 3, Why(player_of(fighter.gang), f"rolls to place {fighter.name}"))
    if table.state.layout.is_station and table.state.features(BAY):
        _fly_in(table, fighter, helpful)
    else:
        _come_on(table, fighter, helpful)
    if not table[fighter].on_board:
        table.say(f"There is no room for {fighter.name}, who stays in reserve")


def _remoteness(state: State, fighter: Fighter, helpful: bool) -> Callable[[Point], float]:
    """Their owner wants them near the gang, and an opponent wants them far from anyone."""
    others = [other.at for other in state.on_board if other.gang == fighter.gang or not helpful] or [state.deck.middle]
    return lambda spot: min(math.dist(spot, other) for other in others) * (1 if helpful else -1)


def _fly_in(table: Table, fighter: Fighter, helpful: bool) -> None:
    """If the bay that is chosen cannot take them, the next is tried."""
    state, remoteness = table.state, _remoteness(table.state, fighter, helpful)
    bays = [bay.id for bay in sorted(state.features(BAY), key=lambda bay: remoteness(bay.at))]
    placer = fighter.gang if helpful else next(gang for gang in state.gangs if gang != fighter.gang)
    chosen = table.dice.choose("bay", Why(player_of(placer), f"Where does {fighter.name} dock?"), tuple(bays))
    for bay in dict.fromkeys((chosen, *bays)):
        if not table[fighter].on_board:
            SHUTTLE_CALLED.fire_at(table, state.feature(bay), fighter)


def _come_on(table: Table, fighter: Fighter, helpful: bool) -> None:
    if not (there := next(_entrances(table.state, fighter, helpful), None)):
        return
    facing = bearing_to(there.at, table.state.deck.middle)
    table.change(fighter, at=there.at, z=there.z, status="active", facing=facing, ready=not table.state.battle)
    table.count(_arrival(fighter), table.state.round)
    placer = capital(gang_title(fighter.gang)) if helpful else "The opponent"
    table.say(
        f"{fighter.name} comes on at {whereabouts(table.state, there.at)}. "
        f"{placer} may choose another place on the edge"
    )


def move_arrival(table: Table, fighter: Fighter, to: Spot, facing: float | None) -> None:
    there = replace(fighter, at=to[:2], z=level_for(table.state, fighter, to))
    if problem := _objection(table.state, there):
        raise IllegalStep(problem)
    table.change(fighter, at=there.at, z=there.z, facing=fighter.facing_after(facing))
    table.say(f"{fighter.name} comes on at {whereabouts(table.state, there.at)} instead")
