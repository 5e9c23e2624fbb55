"""The six Badzone environments, in the order of the D6 that picks one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from simulator.dice.questions import BEARING, D6, THE_OTHER_SIDE, Why
from simulator.geometry.measure import TOUCH, Disc, Point
from simulator.hazards.effects import STARTS_ON, reward
from simulator.hazards.industrial import MACHINERY, PANEL
from simulator.hazards.loot import CANISTER
from simulator.hazards.plants import JUNGLE
from simulator.model.errors import IllegalStep
from simulator.model.fields import Spot
from simulator.model.fighters import COUP_DE_GRACE, Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.rules.battle.aftermath import EXPERIENCE
from simulator.rules.battle.deployment import free_spot
from simulator.rules.battle.reinforcements import FROM_ENEMIES, enemy_too_near
from simulator.rules.battle.rounds import need_phase
from simulator.rules.core import checks
from simulator.rules.core.actions import end_actions
from simulator.rules.core.checks import UNNERVED
from simulator.rules.core.facts import Pushed, Struck
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.levels import floor_at, is_floor, level_for
from simulator.rules.core.measuring import engaged_with, feature_gap, nearest_room, need_room
from simulator.rules.core.moments import (
    ACTIVATED,
    BATTLE_ENDED,
    CREDIT_ROLLS,
    FELL_IN,
    NOTES,
    PAYS_CREDITS,
    ROUND_ENDED,
    SLEW,
)
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import Offered, action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import OWED, Owed
from simulator.rules.harm.injury import LASTING_INJURY, injured_below, take_out
from simulator.rules.morale.insanity import drive_insane
from simulator.rules.movement.falling import NEAR_AN_EDGE
from simulator.rules.movement.moving import walk, whole_move
from simulator.rules.movement.routes import route
from simulator.rules.shooting.blasts import alongside
from simulator.rules.shooting.explosions import MARKERS
from simulator.rules.shooting.scenery import SCENERY_TOUGHNESS

ABYSS, SUMP = "stygian-depths", "sump-sea"
LEAP = 5.0  # an ordinary fighter's, for judging whether floors join up


def _spoils(table: Table, works: Feature) -> None:
    if table.state.battle and table.state.battle.winner is not None and not PAYS_CREDITS.ask(table.state, False):
        reward(table, table.state.battle.winner, "credits", D6, 10)


def _too_little_industry(state: State) -> Iterator[Problem]:
    if (count := len(state.features(*MACHINERY, PANEL, CANISTER))) < 6:
        yield Problem(
            f"An Ancient Manufactorum should have six pieces of industrial terrain or more, and this has {count}."
        )


def _no_way_across(state: State) -> Iterator[Problem]:
    left, top, right, bottom = state.deck.bounds
    floors = shapely.union_all([floor.geometry.buffer(LEAP / 2) for floor in state.layout.floors])
    spans = [part.bounds for part in shapely.get_parts(floors)]
    if not any((x0 <= left and x1 >= right) or (y0 <= top and y1 >= bottom) for x0, y0, x1, y1 in spans):
        yield Problem(
            "With no ground, platforms and walkways should make a path from one side of the board to the other."
        )


def _vanish(table: Table, abyss: Feature, fighter: Fighter) -> None:
    if checks.initiative(table, fighter, "to catch hold in the dark"):
        table.count(injured_below(fighter), int(fighter.status == "injured"))
        table.change(fighter, status="reserve", held_by=ABYSS)
        table.say(f"{fighter.name} catches hold far below, and will be back", ruling="The abyss and the sump")
    else:
        take_out(table, fighter, "the abyss")


def _landing(state: State, fighter: Fighter) -> tuple[Point, float] | None:
    """On a floor, as near the board's edge as may be, and 6" from every enemy."""
    foes = [other for other in state.on_board if other.gang != fighter.gang]
    watched = shapely.union_all([shapely.Point(foe.at).buffer(FROM_ENEMIES + 0.05 + foe.radius) for foe in foes])
    for depth in (1, 3, 6, 12, 500):
        rim = state.deck.outline.boundary.buffer(depth + 2 * fighter.radius)
        for floor in sorted(state.layout.floors, key=lambda floor: floor.role != "floor"):
            area = floor.geometry.intersection(rim).difference(watched)
            if not area.is_empty and (to := free_spot(state, replace(fighter, z=floor.top), area)):
                return to, floor.top
    return None


def _in_the_abyss(state: State) -> list[Fighter]:
    return [fighter for fighter in state.fighters.values() if fighter.held_by == ABYSS]


def _climb_back(table: Table, fighter: Fighter, at: Point, z: float) -> None:
    status = "injured" if injured_below(fighter) in table.state.tokens else "active"
    table.count(injured_below(fighter), 0)
    table.change(fighter, at=at, z=z, status=status, held_by="", ready=True)
    table.say(
        f"{fighter.name} climbs back to {whereabouts(table.state, at)}"
        + (", still Seriously Injured" if status == "injured" else "")
    )


def _come_back(table: Table, abyss: Feature) -> None:
    """For those whom their player has not placed."""
    for fighter in _in_the_abyss(table.state):
        why = Why(fighter, f"Does {fighter.name} come back now, at the board's edge?")
        if (landing := _landing(table.state, fighter)) and table.dice.agrees("return", why):
            _climb_back(table, fighter, *landing)


def _may_return(state: State) -> Offered:
    if not state.battle or state.battle.phase in ("end", "priority"):
        yield from ((fighter.name, {"fighter": fighter.id}) for fighter in _in_the_abyss(state))


@action("climb-back", "Climb back", when=("reserve",), aim="spot", board_offers=_may_return)
def climb_back(table: Table, fighter: Fighter, to: Spot) -> None:
    """Out of the abyss, to a place of the player's choosing."""
    state, at = table.state, to[:2]
    if fighter.held_by != ABYSS:
        raise IllegalStep(f"{fighter.name} is not in the abyss")
    if state.battle:
        need_phase(state, "end", "priority")
    there = replace(fighter, at=at, z=floor_at(state, at) if to[2] is None else level_for(state, fighter, to))
    if not is_floor(state, at, there.z):
        raise IllegalStep("there is nothing to stand on there")
    need_room(state, there, at)
    if problem := enemy_too_near(state, there):
        raise IllegalStep(problem)
    _climb_back(table, fighter, at, there.z)


def _splash(table: Table, sump: Feature, fighter: Fighter) -> None:
    table.change(fighter, held_by=SUMP)
    end_actions(table, fighter)
    table.say(f"{fighter.name} is in the sump")


def _tread_water(table: Table, sump: Feature, fighter: Fighter) -> None:
    if fighter.held_by != SUMP:
        return
    if checks.strength(table, fighter, "to stay afloat"):
        table.say(f"{fighter.name} stays afloat, and may swim")
    else:
        take_out(table, fighter, "the sump", f"{fighter.name} goes under, and Out of Action")


@action(
    "swim",
    "Swim",
    "double",
    when=("active", "pinned", "injured"),
    aim="place",
    allowance=whole_move,
    escapes=True,
    situational=True,
    offers=lambda state, fighter: offered_if(fighter.held_by == SUMP),
)
def swim(table: Table, fighter: Fighter, to: Spot, climb: bool = True) -> None:
    """One who ends touching a ladder, or the outline of anything that can be stood on, may climb out there."""
    state = table.state
    if fighter.held_by != SUMP:
        raise IllegalStep(f"{fighter.name} is not in the sump")
    way = route(state, fighter, to[:2], (), whole_move(fighter), 0.0)
    if not way or way.heights:
        raise IllegalStep(f"{fighter.name} has no way there within {short_inches(whole_move(fighter))}")
    walk(table, fighter, way, "swims")
    if climb and table[fighter].on_board:
        _climb_ashore(table, table[fighter])


def _climb_ashore(table: Table, fighter: Fighter) -> None:
    state, here = table.state, shapely.Point(fighter.at)
    rungs = [
        f.geometry.buffer(f.reach)
        for f in state.layout.having("ladder")
        if f.geometry.dwithin(here, fighter.radius + TOUCH)
    ]
    for floor in sorted(state.layout.floors, key=lambda floor: floor.top):
        flat = replace(floor, bottom=fighter.z)
        reached = feature_gap(flat, fighter.disc) <= TOUCH or any(map(floor.geometry.intersects, rungs))
        if reached and (out := nearest_room(state, replace(fighter, z=floor.top), polite=True)):
            table.change(fighter, at=out, z=floor.top, held_by="")
            text = f"{fighter.name} climbs out at {whereabouts(table.state, out)}"
            table.say(text, "move", fighter=fighter.id, path=(fighter.at, out))
            return


def _madden(table: Table, warp: Feature, fighter: Fighter) -> None:
    if "insane" not in fighter.conditions and drive_insane(table, fighter):
        table.say(f"The warp finds a way in, and {fighter.name} is Insane")


def _was_engaged(table: Table, fighter: Fighter) -> bool:
    """As the blow landed, though Knockback or an earlier injury may since have ended the fight."""
    struck = any(isinstance(fact, Struck) and fact.thing == ("fighter", fighter.id) for fact in table.facts)
    if struck and table.doing in ("fight", "charge", "retreat", "run-for-cover"):
        return True
    knocks = (fact for fact in table.facts if isinstance(fact, Pushed) and fact.cause == "Knockback")
    places = [fighter.at, *(knock.path[0] for knock in knocks if knock.fighter == fighter.id)]
    return any(engaged_with(table.state, replace(fighter, at=at)) for at in places)


def _worse_wounds(table: Table, warp: Feature, owed: Owed, fighter: Fighter, fate: str) -> Owed:
    bloody = fate == COUP_DE_GRACE or _was_engaged(table, fighter)
    what, times = owed
    return (f"{what}, the higher of two", times) if bloody and what == LASTING_INJURY else owed


def _bloodlust(table: Table, warp: Feature, fighter: Fighter) -> None:
    table.add_to_ledger(EXPERIENCE, 1, fighter.gang, fighter.id)
    table.say(f"1 extra Experience for {fighter.name}")


def _cave_in(table: Table, dome: Feature, markers: tuple[Disc, ...]) -> tuple[Disc, ...]:
    first = markers[0]
    if not table.dice.at_least("hazard", 5, Why(THE_OTHER_SIDE, "rolls to see if the dome gives way", "To give way")):
        table.say("The dome holds")
        return markers
    table.spring(dome, None, "A second blast falls", "Part of the dome comes down")
    bearing = table.dice.face(
        "bearing", BEARING, Why(THE_OTHER_SIDE, "rolls for the side on which the second blast falls")
    )
    x, y = alongside(table.state, np.array([first.at]), np.array([float(bearing)]), first.radius, first.z)[0].tolist()
    table.say(
        f"A second blast lands at {whereabouts(table.state, (x, y))}", "blast", path=((x, y),), radius=first.radius
    )
    return (*markers, first._replace(x=x, y=y))


_kind = partial(Kind, family="Environment")
RECORDS = (
    _kind(
        "ancient-manufactorum",
        "Machinery starts on a 4+ instead of a 6. Credits are rolled twice, or else the victor gains D6x10.",
        hooks=(
            STARTS_ON.watch(lambda state, works, need: 4),
            CREDIT_ROLLS.watch(lambda state, works, rolls: 2),
            BATTLE_ENDED.watch(_spoils),
        ),
        warnings=_too_little_industry,
    ),
    _kind(
        ABYSS,
        "There is no ground. A fall is Out of Action, unless an Initiative check brings the fighter back next round.",
        groundless=True,
        hooks=(FELL_IN.watch(_vanish), ROUND_ENDED.watch(_come_back)),
        actions=(climb_back,),
        choices=("return",),
        warnings=_no_way_across,
    ),
    _kind(
        SUMP,
        "The ground is a sea of waste. Whoever falls in must pass a Strength check each activation, and swim for it.",
        groundless=True,
        hooks=(
            FELL_IN.watch(_splash),
            ACTIVATED.watch(_tread_water),
            NOTES.watch(
                lambda state, sump, notes, fighter: (*notes, "In the sump") if fighter.held_by == SUMP else notes
            ),
        ),
        actions=(swim,),
        warnings=_no_way_across,
    ),
    JUNGLE,
    _kind(
        "warp-tainted",
        "A failed Cool or Willpower check brings Insanity. Close combat leaves worse injuries, and earns Experience.",
        hooks=(UNNERVED.watch(_madden), SLEW.watch(_bloodlust), OWED.watch(_worse_wounds)),
    ),
    _kind(
        "unstable-dome",
        "On a 5+ a blast brings down a second. Going Prone on a raised floor risks a fall. Doors lose 2 Toughness.",
        hooks=(
            MARKERS.watch(_cave_in),
            NEAR_AN_EDGE.watch(lambda state, dome, distance, fighter: math.inf if fighter.z else distance),
            SCENERY_TOUGHNESS.watch(lambda state, dome, toughness, thing: max(toughness - 2, 1)),
        ),
    ),
)
