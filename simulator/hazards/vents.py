"""Maintenance vents: crawlways across the void between two sections."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from simulator.dice.questions import Why
from simulator.geometry.measure import Disc, Point, along, bearing_to, within
from simulator.geometry.solids import Solids, segment
from simulator.hazards.effects import come_out
from simulator.hazards.walls import WallSpot, wall_spot
from simulator.model.deck import Group
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import Bearing, Name, Place, Text
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, Feature, Layout
from simulator.model.state import State, Token
from simulator.model.words import capital, gang_title, inches, player_of
from simulator.rules.battle.rounds import once_at_set_up
from simulator.rules.core.actions import setting_up
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import in_the_way, is_within, too_close
from simulator.rules.core.moments import BREACHED, PATCHED
from simulator.rules.core.names import feature_title, whereabouts
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.setup.fittings import new_feature

VENT = "maintenance-vent"
LONGEST = 6.0
ROLLED = Token("vents rolled")


def _fit(layout: Layout, shape: Sequence[Point]) -> tuple[Point, ...]:
    """From one point, a vent runs straight out from the nearest hull to the next."""
    if len(shape) > 2:
        raise IllegalStep("a vent's shape is its two ends")
    if len(shape) == 2:
        return tuple(wall_spot(layout, end, ("hull",)).at for end in shape)
    start = wall_spot(layout, shape[0], ("hull",), slack=LONGEST / 2)
    walls = Solids.of((segment(*wall.ends), wall) for wall in layout.deck.walls)
    run, met = walls.first(start.at, start.outward, math.inf)
    if not met or math.isinf(run):
        raise IllegalStep("no wall faces it across the void")
    return start.at, along(start.at, start.outward, run)


def _ends(state: State, vent: Feature) -> list[WallSpot]:
    return [wall_spot(state.layout, end, slack=math.inf) for end in vent.shape]


def _sections(state: State, vent: Feature) -> list[Group]:
    return [state.deck.section_of(end.wall.tile) for end in _ends(state, vent)]


def _dangles(state: State, vent: Feature) -> bool:
    """As when the tile at one end has been taken away."""
    return any(math.dist(end.at, at) > 0.01 for end, at in zip(_ends(state, vent), vent.shape, strict=True))


def _fault(state: State, vent: Feature) -> str | None:
    length, (first, second) = math.dist(*vent.shape), _sections(state, vent)
    if not within(length, LONGEST):
        return f'is {inches(length, LONGEST)} long, and 6" is the most'
    if _dangles(state, vent):
        return "does not end on a wall"
    if first == second:
        return "must join two different sections"
    if vent.geometry.intersection(state.deck.outline).length > 0.01:
        return "crosses a tile, and must span only void"
    if any(vent.geometry.distance(shapely.LineString(span)) < 0.01 for span in state.deck.door_spans.values()):
        return "meets a pressure door"
    return None


def _faults(state: State) -> Iterator[Problem]:
    for vent in state.features(VENT):
        if fault := _fault(state, vent):
            yield Problem(f"{capital(feature_title(state, vent))} {fault}.", vent.shape[0])


def _status(state: State, vent: Feature) -> str:
    breached = {state.deck.section_of(breach.tile) for breach in state.breaches}
    return "locked" if state.marks.get(vent.id) or (breached and breached & set(_sections(state, vent))) else ""


def _lock_down(table: Table, vent: Feature, section: Group) -> None:
    if section in _sections(table.state, vent) and not table.state.marks.get(vent.id):
        table.put("marks", vent.id, "locked")
        table.say(f"{capital(feature_title(table.state, vent))} locks down for the battle")


def _mouth(state: State, end: WallSpot, depth: float = 0.0) -> Point:
    return along(end.at, end.outward + 180, state.layout.wall_thickness + depth)


def _exits(state: State, fighter: Fighter) -> dict[str, WallSpot]:
    """For each vent with a mouth in reach, its other end."""
    found = {}
    for vent in state.features(VENT):
        if vent.geometry.distance(shapely.Point(fighter.at)) < 2 + fighter.radius + state.layout.wall_thickness:
            ends = _ends(state, vent)
            for near, far in (ends, ends[::-1]):
                if is_within(state, fighter, Disc(*_mouth(state, near)), 1):
                    found[vent.id] = far
    return found


@action(
    "crawl-through-vent",
    "Crawl through vent",
    "double",
    offers=lambda state, fighter: [("", {"vent": vent}) for vent in _exits(state, fighter)],
)
def crawl_through_vent(table: Table, fighter: Fighter, vent: Name | None = None, facing: Bearing | None = None) -> None:
    state = table.state
    exits = _exits(state, fighter)
    name = state.feature(vent).id if vent else next(iter(exits), None)
    if name is None or name not in exits:
        raise IllegalStep(f'{fighter.name} is not within 1" of a vent')
    if _status(state, state.feature(name)):
        raise IllegalStep("the vent is locked down")
    if _dangles(state, state.feature(name)):
        raise IllegalStep("the vent leads nowhere")
    to = _mouth(state, exits[name], fighter.radius)
    fighter = replace(fighter, z=floor_at(state, to, FREE_STEP))
    if problem := in_the_way(state, fighter, to):
        raise IllegalStep(f"at the far end, {fighter.name}'s base {problem}")
    if near := too_close(state, fighter, to):
        raise IllegalStep(f'the far end is within 1" of {near[0].name}')
    table.change(fighter, at=to, z=fighter.z, facing=bearing_to(exits[name].at, to) if facing is None else facing % 360)
    ends = sorted(state.feature(name).shape, key=lambda end: end == exits[name].at)
    text = f"{fighter.name} crawls through the vent to {whereabouts(table.state, to)}"
    table.say(text, "move", fighter=fighter.id, path=(fighter.at, *ends, to), label="Vent")
    come_out(table, fighter)


def _owed(gang: str, section: Group) -> Token:
    return Token("vent to place", gang=gang, tile=section[0])


@action(
    "roll-vents",
    "Roll for vents",
    board_offers=once_at_set_up(ROLLED),
)
def roll_vents(table: Table) -> None:
    state = table.state
    if not setting_up(state) or ROLLED in state.tokens:
        raise IllegalStep("vents are rolled once, before the first round")
    table.count(ROLLED)
    for gang in state.gangs:
        won = []
        for section in state.deck.sections:
            title = state.deck.title(section)
            if table.dice.at_least("vent", 5, Why(player_of(gang), f"rolls for a vent from {title}")):
                table.count(_owed(gang, section))
                won.append(title)
        table.say(f"Vents that {gang_title(gang)} may place: {'; '.join(won) or 'none'}")


def _to_place(state: State) -> Offered:
    for gang in state.gangs if setting_up(state) else ():
        if titles := [
            state.deck.title(section) for section in state.deck.sections if _owed(gang, section) in state.tokens
        ]:
            yield f"{gang_title(gang)}, from {'; '.join(titles)}", {"gang": gang}


@action("place-vent", "Place a vent", aim="wall", board_offers=_to_place)
def place_vent(table: Table, at: Place, to: Place | None = None, gang: Text = "") -> None:
    state = table.state
    gang = find("gang", gang, state.gangs)
    vent = new_feature(state, KINDS[VENT], [at[:2], to[:2]] if to else [at[:2]])
    if fault := _fault(state, vent):
        raise IllegalStep(f"that vent {fault}")
    owed = [key for section in _sections(state, vent) if (key := _owed(gang, section)) in state.tokens]
    if not owed or not setting_up(state):
        raise IllegalStep(f"there is no vent to place for {gang_title(gang)} from either of those sections")
    table.count(owed[0], 0)
    table.set_features((*state.layout.features, vent))
    table.say(
        f"A vent for {gang_title(gang)} runs from {whereabouts(table.state, vent.shape[0])} "
        f"to {whereabouts(table.state, vent.shape[1])}"
    )


RECORDS = (
    Kind(
        VENT,
        'A crawlway of up to 6" across the void. A breach at either end shuts it for the battle.',
        "duct",
        fit=_fit,
        hooks=(BREACHED.watch(_lock_down), PATCHED.watch(_lock_down)),  # a board may start with a breach
        actions=(crawl_through_vent, roll_vents, place_vent),
        status=_status,
        errors=_faults,
    ),
)
