"""Pressure doors: opening and shutting them, who is caught in one, and the actions that work them."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from simulator.dice.questions import D6, Why
from simulator.geometry.measure import TOUCH, Point, bearing_to, gap, heading, headings
from simulator.model.errors import IllegalStep
from simulator.model.fields import Length, Name, one_of
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.state import State
from simulator.model.tiles import SHUT, DoorSetting, DoorState
from simulator.model.words import capital, listed, short_inches
from simulator.rules.core import checks
from simulator.rules.core.hooks import Modifier, Quality
from simulator.rules.core.levels import bears
from simulator.rules.core.measuring import doors_near, in_the_way, may_stop, near_door, nearest_of_door, need_space
from simulator.rules.core.names import door_title, tile_title
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit
from simulator.rules.harm.injury import suffer
from simulator.rules.movement.falling import fall
from simulator.rules.movement.pushes import keep_apart, obstacles, slides
from simulator.rules.movement.travel import pass_along
from simulator.rules.station.decompression import decompress
from simulator.rules.station.door_rolls import roll_for, standing_in, with_fixed
from simulator.rules.station.door_widths import with_width

TOUGHNESS, WOUNDS = 5, 4
WRECKS_DOORS = Quality[bool, [Fighter]]()  # by forcing them
CRUSH = Hit("a closing door", 6, damage=2)
DODGE = 2.0
SHOVE = 6.0  # as far as room is looked for
REACH = 1.0
AT_A_TERMINAL = -2  # to Intelligence
TO_FORCE, FRIENDS_HELP = 9, 2  # what Strength and a D6 must reach; and what each friend adds
HAS_THE_CODES = Modifier[bool, [Fighter]]()  # whether they can simply operate a locked door
LOCK = Modifier[int, [str]]()  # how much harder a door is to open
DoorWord = Annotated[DoorSetting, one_of("door state", DoorSetting, shut="closed", roll="rolled", random="rolled")]
DoorWidth = Annotated[Length, Field(gt=0)]


def set_door(table: Table, door: str, to: DoorState, text: str = "") -> None:
    """Change a door, with all that follows."""
    was_shut = table.state.doors[door] in SHUT
    table.put("doors", door, to)
    table.say(text or f"{capital(door_title(table.state, door))} is {'now open' if to == 'open' else to}")
    if was_shut and to not in SHUT:
        decompress(table, door)
    elif to in SHUT and not was_shut:
        for fighter in standing_in(table.state, door):
            _catch(table, fighter, door)
        if stuck := standing_in(table.state, door):
            table.put("doors", door, "open")
            text = f"There is no room for {listed(f.name for f in stuck)} on either side, so the door stays open"
            table.say(text, ruling="No room beside a door")


def _catch(table: Table, fighter: Fighter, door: str) -> None:
    before = table.state
    ways = _dodges(before, fighter, door) if checks.initiative(table, fighter, "to dodge the door") else {}
    if ways:
        way = table.dice.choose_place("dodge", Why(fighter, f"Which way does {fighter.name} dodge?"), tuple(ways))
        verb, to = "dodges", ways[way] if isinstance(way, str) else _dodge_to(before, fighter, door, way)
    else:
        table.say(f"The door closes on {fighter.name}")
        suffer(table, fighter, CRUSH)
        if not table[fighter].on_board:
            return
        ways = _ways_clear(table.state, fighter, door, polite=False)
        if not ways:
            return
        ends = list(ways.values())
        level = len(ends) == 2 and math.isclose(*(math.dist(end, fighter.at) for end in ends), abs_tol=1e-6)
        first = next(iter(ways))
        first = tile_title(table.state, first) if first in table.state.deck.tiles else f"the {first} side"
        why = Why(fighter, f"rolls for a side of the door: {first} on 1-3")
        second = level and table.dice.roll("side", D6, why, lambda face: face > 3)
        verb, to = "is shoved", ends[1] if second else ends[0]
    table.change(fighter, at=to)
    length = short_inches(math.dist(fighter.at, to))
    text = f"{fighter.name} {verb} {length} clear of the door"
    table.say(text, "push", fighter=fighter.id, path=(fighter.at, to), label=f"Door {length}")
    if not bears(table.state, to, fighter.z):
        fall(table, fighter)
    pass_along(table, fighter, (fighter.at, to))
    keep_apart(table, fighter, before)


def _dodges(state: State, fighter: Fighter, door: str) -> dict[str, Point]:
    """Just clear on each side."""
    nearest = _ways_clear(state, fighter, door, polite=True)
    return {side: to for side, to in nearest.items() if math.dist(to, fighter.at) <= DODGE}


def _dodge_to(state: State, fighter: Fighter, door: str, to: Point) -> Point:
    """Towards a place of the player's choosing, for 2" at most."""
    solids = obstacles(state, fighter, DODGE).without([Thing("door", door)])
    bearing, distance = np.array([bearing_to(fighter.at, to)]), min(math.dist(fighter.at, to), DODGE)
    end = slides(solids, fighter.disc, bearing, distance)[0].end
    need_space(state, fighter, end)
    if not bears(state, end, fighter.z):
        raise IllegalStep("there is nothing to stand on there")
    return end


def _ways_clear(state: State, fighter: Fighter, door: str, polite: bool) -> dict[str, Point]:
    """The nearest free place on each side of a door, nearest first. A polite one is a place to stop by choice."""
    start, end = state.deck.door_spans[door]
    normal = np.array(heading(bearing_to(start, end) + 90))
    tiles = state.door(door).between
    if door in state.deck.free_doors:
        names = ("west", "east") if abs(normal[0]) >= abs(normal[1]) else ("north", "south")
        forward = normal * math.copysign(1, normal[int(names[0] == "north")])
        sides = dict(zip(names, (-forward, forward), strict=True))
    else:
        sides = {t: normal * math.copysign(1, normal @ np.subtract(state.deck.tiles[t].centre, start)) for t in tiles}
    walls = state.terrain(fighter.z).walls.without([Thing("door", door)])
    rings = np.arange(0.1, DODGE + 0.05 if polite else SHOVE, 0.1)[:, None, None] * headings(np.arange(0.0, 360, 10))
    crowd, found = obstacles(state, fighter, SHOVE), {}
    for tile, outward in sides.items():
        straight = fighter.at + outward * (fighter.radius - outward @ np.subtract(fighter.at, start))
        spots = np.vstack((straight, rings.reshape(-1, 2) + fighter.at)).round(8)
        spots = spots[(spots - start) @ outward >= fighter.radius - 1e-7]
        spots = spots[crowd.gaps(spots).min(axis=1, initial=math.inf) >= fighter.radius - 1e-7]
        for x, y in spots[walls.clear_to(fighter.at, spots)].tolist():
            if may_stop(state, fighter, (x, y)) if polite else not in_the_way(state, fighter, (x, y)):
                found[tile] = x, y
                break
    return dict(sorted(found.items(), key=lambda way: round(math.dist(way[1], fighter.at), 6)))


def doors_in_reach(state: State, fighter: Fighter) -> list[str]:
    doors = [door for door in doors_near(state, fighter, REACH) if state.doors[door] != "destroyed"]
    return sorted(doors, key=lambda door: gap(fighter.disc, nearest_of_door(state, door, fighter.at)))


def _reached(state: State, fighter: Fighter, door: str | None) -> str:
    doors = doors_in_reach(state, fighter)
    wanted = state.door(door).id if door else next(iter(doors), None)
    if wanted is None or wanted not in doors:
        raise IllegalStep(f'{fighter.name} is not within 1" of {door_title(state, wanted) if wanted else "a door"}')
    return wanted


def _each_door(state: State, fighter: Fighter) -> Offered:
    doors = doors_in_reach(state, fighter)
    return ((door_title(state, door).removeprefix("the ") if len(doors) > 1 else "", {"door": door}) for door in doors)


def _work(table: Table, fighter: Fighter, door: str) -> None:
    shut = table.state.doors[door] in SHUT
    text = f"{fighter.name} {'opens' if shut else 'closes'} {door_title(table.state, door)}"
    set_door(table, door, "open" if shut else "closed", text)


@action("operate-door", "Operate door", "simple", offers=_each_door)
def operate_door(table: Table, fighter: Fighter, door: Name | None = None) -> None:
    door = _reached(table.state, fighter, door)
    if table.state.doors[door] == "locked" and not HAS_THE_CODES.ask(table.state, False, fighter):
        raise IllegalStep("the door is locked: use its terminal, force it or shoot it")
    _work(table, fighter, door)


def roll_at_terminal(table: Table, fighter: Fighter, door: str) -> bool:
    return checks.intelligence(
        table, fighter, "at the terminal", AT_A_TERMINAL - LOCK.ask(table.state, 0, door), "lock"
    )


def roll_to_force(table: Table, fighter: Fighter, door: str) -> bool:
    state = table.state
    friends = [f for f in state.on_board if f.gang == fighter.gang and f.id != fighter.id]
    helpers = sum(near_door(state, friend, door, TOUCH) for friend in friends)
    total = TO_FORCE + LOCK.ask(state, 0, door) - FRIENDS_HELP * helpers
    return checks.brace(table, fighter, "to force the door", total, "lock")


@action("access-terminal", "Door terminal", "basic", offers=_each_door)
def access_terminal(table: Table, fighter: Fighter, door: Name | None = None) -> None:
    door = _reached(table.state, fighter, door)
    if roll_at_terminal(table, fighter, door):
        _work(table, fighter, door)
    else:
        table.say(f"The terminal refuses {fighter.name}")


@action("force-door", "Force door", "basic", offers=_each_door)
def force_door(table: Table, fighter: Fighter, door: Name | None = None) -> None:
    state = table.state
    door = _reached(state, fighter, door)
    if state.doors[door] not in SHUT:
        raise IllegalStep("the door is open already")
    if state.doors[door] != "locked":
        raise IllegalStep("the door is not locked, and needs only to be operated")
    if roll_to_force(table, fighter, door):
        wrecks = WRECKS_DOORS.ask(False, fighter)
        text = f"{fighter.name} forces {door_title(state, door)}" + (", and wrecks it" if wrecks else "")
        set_door(table, door, "destroyed" if wrecks else "open", text)
    else:
        table.say(f"The door holds against {fighter.name}")


@action("door")
def door_step(table: Table, door: Name, state: DoorWord | None = None, width: DoorWidth | None = None) -> None:
    door = table.state.door(door).id
    title = door_title(table.state, door)
    if not (state or width):
        raise IllegalStep('give the door a "state", a "width" or both')
    if width:
        table.state = with_width(table.state, door, width)
        table.say(f"Arbitrator: {title} is {short_inches(width)} wide")
    if not state:
        return
    if table.state.doors[door] == "destroyed":
        table.put("damage", door, None)
    to = roll_for(table.state, door) if state == "rolled" else state
    if state == "rolled":
        table.put("rolled_doors", door, to)
    else:
        table.state = with_fixed(table.state, door)
    set_door(table, door, to, f"Arbitrator: {title} is {state if state == to else f'rolled, and is {to}'}")
