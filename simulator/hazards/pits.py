"""The Delta-7 hazards that a fighter can fall into or be swept into."""

import math
from collections.abc import Iterator
from functools import partial

import shapely

from simulator.dice.questions import D3, Why
from simulator.geometry.measure import Disc, Point, bearing_to
from simulator.hazards.effects import first_of_its_kind, knock_down, reward, roll_to_work
from simulator.hazards.nearness import Use, inside, joined, zones
from simulator.model.errors import IllegalStep
from simulator.model.events import Cue
from simulator.model.fields import Name
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import capital
from simulator.rules.core import checks
from simulator.rules.core.actions import REFUSAL, activation_of, end_actions
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import feature_gap, near_feature, nearest_of_feature, nearest_room
from simulator.rules.core.moments import ACTIVATED, ACTIVATION_ENDED, ENTERED, FELL_IN, NOTES, ROUND_ENDED
from simulator.rules.core.names import feature_title, whereabouts
from simulator.rules.core.steps import action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Owed
from simulator.rules.harm.injury import LASTING_INJURY, take_out
from simulator.rules.movement.falling import LEDGE, lay_down
from simulator.rules.movement.pushes import push, roll_distance
from simulator.rules.shooting.blasts import DRAWN_TO
from simulator.rules.shooting.explosions import BLAST_OVER
from simulator.rules.shooting.line_of_fire import TO_HIT, Modifiers

PITFALL, COLLAPSED, VAT, COMPACTOR = "pitfall", "collapsed-section", "sludge-vat", "waste-compactor"
CRITICAL: Owed = ("Critical Injury", 1)
DRAUGHT = 6.0
AT_COMPACTOR = Use((COMPACTOR,))


def _plunge(table: Table, pit: Feature, fighter: Fighter) -> None:
    """Pitfalls. The test at the edge is in `rules/movement/falling.py`."""
    take_out(table, fighter, "a pitfall")


def _incinerate(table: Table, furnace: Feature, fighter: Fighter) -> None:
    """The Furnace Floor."""
    take_out(table, fighter, "a furnace", owed=CRITICAL)


def _haze(state: State, furnace: Feature, found: Modifiers, shooter: Fighter, mark: Disc, long: bool) -> Modifiers:
    across = max(shooter.z, mark.z) >= furnace.top and furnace.geometry.intersects(
        shapely.LineString((shooter.at, mark.at))
    )
    return (*found, ("Heat haze", -1)) if across else found


def _shift(table: Table, section: Feature, marker: Disc) -> None:
    state, landed = table.state, floor_at(table.state, marker.at, marker.z)
    pits = [pit for pit in state.features(PITFALL) if section.bottom <= pit.rim <= section.top]
    if not pits or not section.covers(marker.at) or not section.bottom <= landed <= section.top:
        return
    table.spring(section, None, "The floor shifts", "The blast shakes the collapsed section", "Collapsed sections")
    for fighter in [fighter for fighter in state.on_board if inside(section, fighter) and not fighter.held_by]:
        if not first_of_its_kind(table, section, fighter):
            continue
        if checks.initiative(table, fighter, "as the floor shifts"):
            table.say(f"{fighter.name} keeps their feet")
            continue
        pit = min(pits, key=lambda pit: feature_gap(pit, fighter.disc))
        distance = roll_distance(table, fighter, "they slide")
        push(
            table, fighter, bearing_to(fighter.at, nearest_of_feature(pit, fighter.at).at), distance, "Slide", "slides"
        )


def _no_pitfall(state: State) -> Iterator[Problem]:
    for section in state.features(COLLAPSED):
        if not any(section.geometry.intersects(pit.geometry) for pit in state.features(PITFALL)):
            yield Problem(f"{capital(feature_title(state, section))} should have a pitfall in it.", section.at)


def _draw_in(table: Table, turbine: Feature, fighter: Fighter) -> None:
    """The Ventilation Tunnel."""
    state = table.state
    blowing = [one for one in state.features(turbine.kind) if near_feature(state, fighter, one, DRAUGHT)]
    nearest = min(blowing, key=lambda one: feature_gap(one, fighter.disc), default=None)
    if fighter.held_by or turbine != nearest or not first_of_its_kind(table, turbine, fighter):
        return
    if checks.brace(table, fighter, "to brace against the turbine"):
        table.say(f"{fighter.name} braces against the wind")
        return
    table.spring(turbine, fighter, "Pulled towards the turbine", f"The turbine's wind takes {fighter.name}")
    distance = roll_distance(table, fighter, "they are pulled")
    bearing = bearing_to(fighter.at, turbine.at)
    push(table, fighter, bearing, min(distance, math.dist(fighter.at, turbine.at)), "Turbine", "is pulled", "suction")


def _shred(table: Table, turbine: Feature, fighter: Fighter) -> None:
    rolls = table.dice.face("hits", D3, Why(fighter, "rolls for the number of Lasting Injuries", "Lasting Injuries"))
    take_out(table, fighter, "a turbine", owed=(LASTING_INJURY, rolls))


def _draught(state: State, turbine: Feature, goal: Point | None, marker: Disc) -> Point | None:
    near = near_feature(state, Fighter("", "", at=marker.at, z=marker.z, base=0), turbine, DRAUGHT)
    nearer = not goal or math.dist(turbine.at, marker.at) < math.dist(goal, marker.at)
    return turbine.at if near and nearer else goal


def _flounder(table: Table, vat: Feature, fighter: Fighter) -> None:
    lay_down(table, table.change(fighter, held_by=vat.id))


def _trapped_in(state: State, fighter: Fighter) -> Feature | None:
    return next((f for f in state.layout.having("pit") if f.id == fighter.held_by), None)


def _clamber(table: Table, vat: Feature, fighter: Fighter) -> None:
    """Out of a Sludge Farm's vat, or a compactor."""
    if fighter.held_by != vat.id or fighter.status == "injured":
        return
    activation = activation_of(table.state, fighter)
    short_of_air = activation and activation.held
    end_actions(table, fighter)
    if short_of_air or REFUSAL.ask(table.state, None, fighter, climb_out):
        table.say(f"{fighter.name} cannot make the two Moves that it takes to climb out")
        return
    if not (to := nearest_room(table.state, fighter, polite=True, within=vat.spread + 2)):
        table.say(f"{fighter.name} finds no room to climb out")
        return
    table.change(fighter, at=to, held_by="", status="pinned")
    text = f"{fighter.name} climbs out of {vat.title}, and lies Pinned at {whereabouts(table.state, to)}"
    table.say(text, "move", fighter=fighter.id, path=(fighter.at, to), label="Climbs out")
    if vat.kind == VAT:
        reward(
            table,
            fighter.gang,
            "credits",
            D3,
            table.dice.face("reward", D3, Why(fighter, "rolls the first D3 of the credits in the sludge")),
        )


@action(
    "climb-out",
    "Climb out",
    "double",
    when=("active", "pinned", "engaged"),
    escapes=True,
    situational=True,
    offers=lambda state, fighter: offered_if(_trapped_in(state, fighter)),
)
def climb_out(table: Table, fighter: Fighter) -> None:
    """For free play: in a battle it happens on activating."""
    if not (vat := _trapped_in(table.state, fighter)):
        raise IllegalStep(f"{fighter.name} has not fallen into anything")
    _clamber(table, vat, fighter)


def _in_it(state: State, vat: Feature, notes: tuple[str, ...], fighter: Fighter) -> tuple[str, ...]:
    return (*notes, f"In {vat.title}") if fighter.held_by == vat.id else notes


@AT_COMPACTOR.action("cycle-compactor", "Cycle compactor", "basic")
def cycle_compactor(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    """Cycle Waste Compactor."""
    compactor = AT_COMPACTOR.pick(table.state, fighter, feature)
    if roll_to_work(table, fighter, compactor):
        table.say("The compactor's jaws close", cue=Cue("hazard", compactor.id))
        for victim in [other for other in table.state.on_board if other.held_by == compactor.id]:
            take_out(table, victim, "a waste compactor", owed=CRITICAL)


def _drown(table: Table, water: Feature) -> None:
    """The Flooded Passage."""
    for fighter in [f for f in table.state.on_board if f.status == "injured" and inside(water, f)]:
        if table.state.hides(fighter) or not first_of_its_kind(table, water, fighter):
            continue
        if table.dice.at_most("hazard", 1, Why(fighter, "rolls to see if they slip under the water", "To slip under")):
            take_out(table, fighter, "drowning", f"{fighter.name} slips under the water, and goes Out of Action")
        else:
            table.say(f"{fighter.name} stays above the water")


def _wade(table: Table, sewer: Feature, fighter: Fighter, starting: bool = False) -> None:
    """The Sewage Channel."""
    if not first_of_its_kind(table, sewer, fighter):
        return
    if checks.brace(table, fighter, "to stand against the current"):
        table.say(f"{fighter.name} holds against the current")
    elif starting and fighter.status == "pinned":
        take_out(table, fighter, "an open sewer", f"{fighter.name} is swept away, and goes Out of Action")
    else:
        table.spring(
            sewer, fighter, "Knocked down by the sewer", f"The current takes {fighter.name}'s feet", "Open sewers"
        )
        knock_down(table, fighter)


def _start_in(table: Table, sewer: Feature, fighter: Fighter) -> None:
    if inside(sewer, fighter) and not fighter.held_by:
        _wade(table, sewer, fighter, starting=True)


_kind = partial(Kind, family="Delta-7")
_pit = partial(_kind, role="pit", zones=zones(("Fall if Prone", LEDGE)))
_trap = partial(
    _pit,
    hooks=(FELL_IN.watch(_flounder), ACTIVATED.watch(_clamber), NOTES.watch(_in_it)),
)
RECORDS = (
    _pit(
        PITFALL,
        'A fall in is Out of Action. Leap it or go round, and do not go Prone within 0.5".',
        size=3,
        hooks=(FELL_IN.watch(_plunge),),
    ),
    _kind(
        COLLAPSED,
        'After a blast here, all on it check Initiative or slide D3" towards a pitfall.',
        size=12,
        hooks=(BLAST_OVER.watch(_shift),),
        warnings=_no_pitfall,
    ),
    _pit(
        "furnace",
        "A pitfall that leaves a Critical Injury. Shots across it are at -1.",
        size=4,
        hooks=(FELL_IN.watch(_incinerate), TO_HIT.watch(_haze)),
    ),
    _kind(
        "turbine",
        'Ending an activation within 6" takes 7 on a D6 + Strength, or a pull of D3". Its blades are fatal.',
        size=3,
        is_round=True,
        role="maw",
        hooks=(ACTIVATION_ENDED.watch(_draw_in), FELL_IN.watch(_shred), DRAWN_TO.watch(_draught)),
        zones=zones(("Pulls", DRAUGHT)),
    ),
    _trap(
        VAT,
        "Whoever falls in spends an activation climbing out, with D3xD3 credits.",
        size=3,
        is_round=True,
        actions=(climb_out,),
    ),
    _trap(
        COMPACTOR,
        "Whoever falls in spends an activation climbing out, unless someone at the console cycles it first.",
        size=4,
        actions=(cycle_compactor,),
    ),
    _kind(
        "flood-water",
        "The Seriously Injured in it drown on a 1 each round.",
        size=6,
        hooks=(ROUND_ENDED.watch(_drown),),
    ),
    _kind(
        "open-sewer",
        "Entering it or activating in it takes 7 on a D6 + Strength. A failure Pins, or sweeps away the Pinned.",
        size=8,
        width=3,
        trips=lambda state, sewer, fighter: joined(sewer, state.features(sewer.kind)),
        hooks=(ENTERED.watch(_wade), ACTIVATED.watch(_start_in)),
    ),
)
