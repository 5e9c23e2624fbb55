"""Oxygen scrubbers and master cogitators: the two things that a fighter can Override."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import shapely

from simulator.dice.questions import D3, EITHER_PLAYER, THE_OTHER_SIDE, Why
from simulator.hazards.nearness import near
from simulator.model.deck import Group
from simulator.model.errors import IllegalStep
from simulator.model.events import Cue
from simulator.model.fields import Name, one_of
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State, Token
from simulator.model.words import capital
from simulator.rules.battle.deployment import free_spot
from simulator.rules.battle.rounds import once_at_set_up
from simulator.rules.core import checks
from simulator.rules.core.actions import setting_up
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.measuring import near_feature
from simulator.rules.core.moments import AIR_RENEWED, BREACHED, DESTROYED
from simulator.rules.core.names import door_title, feature_title, part_of, tile_title
from simulator.rules.core.sight import set_visibility
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.setup.fittings import new_feature
from simulator.rules.station.air import drain, emptiest_with_room
from simulator.rules.station.doors import set_door

SCRUBBER, COGITATOR = "oxygen-scrubber", "master-cogitator"
DARK = 3.0
ROLLED = Token("cogitators rolled")
DoorOrder = Literal["open", "closed", "locked"]
Lights = Literal["on", "off"]


def _breached(state: State, scrubber: Feature) -> bool:
    tile = state.deck.tile_at(scrubber.at)  # none, while the editor drags it over the void
    section = state.deck.section_of(tile.id) if tile else ()
    return any(breach.tile in section for breach in state.breaches)


def scrubber_status(state: State, scrubber: Feature) -> str:
    """Empty while it works."""
    mark = state.marks.get(scrubber.id, "")
    return "off" if mark == "off" else "cut off" if mark != "forced" and _breached(state, scrubber) else ""


def _scrub(table: Table, scrubber: Feature) -> None:
    state = table.state
    tile = emptiest_with_room(state, state.oxygen, state.section_at(scrubber.at))
    if tile and not scrubber_status(state, scrubber):
        table.put("oxygen", tile, state.oxygen[tile] + 1)
        text = f"A scrubber adds 1 Oxygen to {tile_title(state, tile)}, making {state.oxygen[tile] + 1}"
        table.say(text, ruling="Scrubbers and breaches" if _breached(state, scrubber) else "")


def _cut_off(table: Table, scrubber: Feature, section: Group) -> None:
    state = table.state
    mark, is_first = state.marks.get(scrubber.id), sum(breach.tile in section for breach in state.breaches) == 1
    if state.section_at(scrubber.at) == section and (mark == "forced" or (is_first and not mark)):
        table.put("marks", scrubber.id, None)
        table.say(
            "The breach cuts off the section's scrubber", ruling="Scrubbers and breaches", cue=Cue(on=scrubber.id)
        )


def _collapse(table: Table, scrubber: Feature) -> None:
    """Destroying Oxygen Scrubbers."""
    section = table.state.section_at(scrubber.at)
    lost = drain(
        table,
        section,
        table.dice.face("oxygen", D3, Why(THE_OTHER_SIDE, "rolls for the Oxygen that is lost with the scrubber")),
    )
    table.say(f"{capital(table.state.deck.title(section))} loses {lost} Oxygen")


def _in_reach(state: State, fighter: Fighter) -> list[Feature]:
    return [console for console in state.features(SCRUBBER, COGITATOR) if near_feature(state, fighter, console, 1)]


def _uses(state: State, fighter: Fighter) -> Offered:
    for console in _in_reach(state, fighter):
        keys = {"feature": console.id}
        if console.kind == SCRUBBER:
            yield f"scrubber {'on' if scrubber_status(state, console) else 'off'}", keys
            continue
        section = state.section_at(console.at)
        lights = "on" if any(tile in state.visibility for tile in section) else "off"
        yield f"lights {lights}", keys | {"lights": lights}
        for door in state.deck.doors_of(section):
            which = door_title(state, door).removeprefix("the ").removesuffix(f" of {state.deck.title(section)}")
            for setting, verb in (("open", "open"), ("closed", "close"), ("locked", "lock")):
                if state.doors[door] not in (setting, "destroyed"):
                    yield f"{verb} {which}", keys | {"door": door, "state": setting}


def _switch(table: Table, scrubber: Feature) -> str:
    """Returns "on" or "off"."""
    was_idle = scrubber_status(table.state, scrubber)
    table.put("marks", scrubber.id, "forced" if was_idle else "off")
    return "on" if was_idle else "off"


@action("switch-scrubber")
def switch_scrubber(table: Table, feature: Name) -> None:
    """For an Override that was rolled at a real table."""
    if (scrubber := table.state.feature(feature)).kind != SCRUBBER:
        raise IllegalStep(f"{feature_title(table.state, scrubber)} is not a scrubber")
    title = table.state.deck.title(table.state.section_at(scrubber.at))
    table.say(f"The scrubber of {title} is switched {_switch(table, scrubber)}")


@action("override", "Override", "basic", offers=_uses)
def override(
    table: Table,
    fighter: Fighter,
    feature: Name | None = None,
    door: Name | None = None,
    state: Annotated[DoorOrder, one_of("door state", DoorOrder)] | None = None,
    lights: Annotated[Lights, one_of("setting for the lights", Lights)] | None = None,
) -> None:
    now = table.state
    at_hand = [console for console in _in_reach(now, fighter) if console.kind == COGITATOR or not (door or lights)]
    console = now.feature(feature) if feature else next(iter(at_hand), None)
    if console is None or console not in at_hand:
        raise IllegalStep(
            f'{fighter.name} is not within 1" of a {"cogitator" if door or lights else "scrubber or cogitator"}'
        )
    section = now.section_at(console.at)
    if console.kind == COGITATOR:
        if bool(door and state) == bool(lights):
            raise IllegalStep('a cogitator takes either "door" and "state", or "lights"')
        door = door and now.door(door).id
        if door and (door not in now.deck.doors_of(section) or now.doors[door] == "destroyed"):
            raise IllegalStep("a cogitator works only the doors that its own section still has")

    helpers = [other for other in near(now, console, 1) if other.gang == fighter.gang and other.id != fighter.id]
    if not checks.intelligence(table, fighter, "to Override", len(helpers)):
        table.say(f"{fighter.name} fails the Override")
    elif console.kind == SCRUBBER:
        table.say(f"{fighter.name} switches the scrubber {_switch(table, console)}")
    elif door and state:
        set_door(table, door, state, f"{fighter.name} sets {door_title(now, door)} to {state}")
    else:
        set_visibility(table, section, None if lights == "on" else DARK)
        table.say(f"{fighter.name} turns the lights {lights} in {now.deck.title(section)}")


@action(
    "roll-cogitators",
    "Roll for cogitators",
    board_offers=once_at_set_up(ROLLED),
)
def roll_cogitators(table: Table) -> None:
    """Each section that has none gets one on a 4+, in a corner."""
    if not setting_up(table.state) or ROLLED in table.state.tokens:
        raise IllegalStep("cogitators are rolled once, before the first round")
    table.count(ROLLED)
    deck = table.state.deck
    for section in deck.sections:
        state, title = table.state, table.state.deck.title(section)
        if any(state.section_at(console.at) == section for console in state.features(COGITATOR)):
            continue
        lucky = table.dice.at_least("cogitator", 4, Why(EITHER_PLAYER, f"rolls for a cogitator in {title}"))
        tile, inset = deck.tiles[section[0]], deck.thickness + 1
        corners = [shapely.Point(x, y).buffer(inset + 0.8) for x, y in tile.polygon.exterior.coords[:4]]
        areas = (tile.polygon.buffer(-0.1).intersection(area) for area in (*corners, tile.polygon))
        spot = lucky and next(filter(None, (free_spot(state, Fighter("", "", base=26), area) for area in areas)), None)
        if spot:
            table.set_features((*state.layout.features, new_feature(state, KINDS[COGITATOR], [spot])))
        table.say(
            f"{capital(title)} has "
            + (
                f"a cogitator at its {part_of(table.state, table.state.tile_of(spot).id, spot)}"
                if spot
                else "no cogitator"
            )
        )


def _too_many_cogitators(state: State) -> Iterator[Problem]:
    for section, count in Counter(state.section_at(console.at) for console in state.features(COGITATOR)).items():
        if count > 1:
            yield Problem(
                f"There are {count} master cogitators in {state.deck.title(section)}; one is the most.",
                state.deck.tiles[section[0]].centre,
            )


def _missing_scrubbers(state: State) -> Iterator[Problem]:
    served = {state.section_at(scrubber.at) for scrubber in state.features(SCRUBBER)}
    for section in state.deck.sections:
        if section not in served and state.deck.tiles[section[0]].kind == "compartment":
            yield Problem(
                f"There should be an oxygen scrubber in {state.deck.title(section)}.",
                state.deck.tiles[section[0]].centre,
            )


RECORDS = (
    Kind(
        SCRUBBER,
        "Adds 1 Oxygen to its section each End phase, unless a breach has cut it off. T5, 2 Wounds.",
        "scrubber",
        size=1,
        is_round=True,
        height=2,
        toughness=5,
        wounds=2,
        hooks=(AIR_RENEWED.watch(_scrub), BREACHED.watch(_cut_off), DESTROYED.watch(_collapse)),
        actions=(override, switch_scrubber),
        status=scrubber_status,
        warnings=_missing_scrubbers,
    ),
    Kind(
        COGITATOR,
        "An Override here works one of the section's doors, or its lights.",
        "console",
        size=1,
        is_round=True,
        height=2,
        actions=(override, roll_cogitators),
        errors=_too_many_cogitators,
    ),
)
