"""Loose bases, which mark where real models stand, and the fighters that stand in for them while a rule is played."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain, product
from string import ascii_uppercase
from typing import Annotated

from pydantic import Field

from simulator.model.errors import IllegalStep, find, match
from simulator.model.fields import Length, Millimetres, Name, Names, Spot
from simulator.model.fighters import Fighter, LooseBase, Status
from simulator.model.limits import MOST_FIGHTERS, need_at_most
from simulator.model.state import State
from simulator.model.words import listed
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import in_the_way, nearest_room, need_room
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table

BY_EYE = 0.5  # inches by which a place that is judged by eye may be out
NUDGE = 1.5  # as far as a base is shifted to find it room


def stand_in(base: LooseBase) -> Fighter:
    status: Status = "pinned" if base.prone else "active"
    return Fighter(base.name, base.name, at=base.at, z=base.z, base=base.size, status=status)


@lru_cache(maxsize=2 * MOST_FIGHTERS)  # a drag asks for everyone several times in each frame
def _without_a_side(fighter: Fighter) -> Fighter:
    return replace(fighter, gang="")


def with_stand_ins(state: State) -> State:
    """Free play, with a plain fighter on each loose base. Those have no side, so then nobody counts as an enemy."""
    fighters = state.fighters
    if bases := [base for base in state.loose_bases if state.deck.tile_at(base.at)]:
        fighters = {id: _without_a_side(fighter) for id, fighter in fighters.items()}
        fighters |= {base.name: stand_in(base) for base in bases}
    return replace(state, fighters=fighters, battle=None, activation=None, free_round=state.round)


def standing(state: State, name: str) -> Fighter:
    """A base or a fighter by name, in a state with stand-ins."""
    if not (fighter := state.fighter(name)).on_board:
        raise IllegalStep(f"{fighter.name} is not on the board")
    return fighter


def loose_base(state: State, name: str) -> LooseBase | None:
    by_name = {base.name: base for base in state.loose_bases}
    return by_name.get(match(name, by_name) or "")


def error_of(state: State, name: str) -> float:
    base = loose_base(state, name)
    return base.error if base else BY_EYE


def free_name(state: State) -> str:
    taken = [*state.fighters, *(f.name for f in state.fighters.values()), *(base.name for base in state.loose_bases)]
    names = chain(ascii_uppercase, map("".join, product(ascii_uppercase, repeat=2)))
    return next(name for name in names if not match(name, taken))


def with_base(state: State, base: LooseBase) -> State:
    if any(other.name == base.name for other in state.loose_bases):
        return replace(state, loose_bases=tuple(base if b.name == base.name else b for b in state.loose_bases))
    return replace(state, loose_bases=(*state.loose_bases, base))


def _with_room(state: State, fighter: Fighter) -> Fighter:
    """A finger is less exact than a base, so one that is put a little into something is moved clear of it."""
    if state.deck.tile_at(fighter.at) and in_the_way(state, fighter, fighter.at):
        fighter = replace(fighter, at=nearest_room(state, fighter, within=NUDGE) or fighter.at)
    need_room(state, fighter, fighter.at)
    return fighter


@action("base")
def base_step(
    table: Table,
    name: Name | None = None,
    at: Spot | None = None,
    size: Millimetres | None = None,
    prone: bool | None = None,
    error: Annotated[Length, Field(le=6)] | None = None,
) -> None:
    """Puts down a new base, or changes the base or the fighter of that name."""
    state, crowd = table.state, with_stand_ins(table.state)
    known = name and (match(name, crowd.fighters) or match(name, [f.name for f in crowd.fighters.values()]))
    if not (known or at):
        raise IllegalStep('"at" is missing: it says where a new base stands')
    name = name or free_name(state)
    fighter = crowd.fighter(name) if known else Fighter(name, name)
    if at:
        z = floor_at(state, at[:2], fighter.z) if at[2] is None else at[2]
        fighter = replace(fighter, at=at[:2], z=z, held_by="", status=fighter.status if fighter.on_board else "active")
    if prone is not None and prone != fighter.prone:
        fighter = replace(fighter, status="pinned" if prone else "active")
    fighter = _with_room(crowd, replace(fighter, base=size or fighter.base))
    if own := state.fighters.get(fighter.id):
        table.put("fighters", own.id, replace(fighter, gang=own.gang))
    else:
        if error is None:
            error = BY_EYE if at else error_of(state, name)
        table.state = with_base(state, LooseBase(fighter.id, fighter.at, fighter.z, fighter.base, fighter.prone, error))
        need_at_most(len(table.state.loose_bases), MOST_FIGHTERS, "loose bases")
    table.say(f"{fighter.name} {'lies' if fighter.prone else 'stands'} at {whereabouts(table.state, fighter.at)}")


@action("remove-bases")
def remove_bases(table: Table, bases: Names | None = None) -> None:
    """With no names, every loose base. A fighter who is named waits in reserve."""
    state, crowd = table.state, with_stand_ins(table.state)
    loose = [base.name for base in state.loose_bases]
    gone = loose if bases is None else [match(name, loose) or crowd.fighter(name).id for name in bases]
    if not gone:
        raise IllegalStep("there are no bases to take away")
    table.set(loose_bases=tuple(base for base in state.loose_bases if base.name not in gone))
    fighters = [state.fighters[find("fighter", id, state.fighters)] for id in gone if id not in loose]
    for fighter in fighters:
        table.change(fighter, status="reserve", held_by="")
    table.say(f"Taken off the table: {listed([*(id for id in gone if id in loose), *(f.name for f in fighters)])}")
