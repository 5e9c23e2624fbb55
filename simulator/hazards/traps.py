"""Booby traps, which a board may place, a fighter may set and a loot casket may turn out to be."""

from collections import Counter
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.dice.questions import D6, Why
from simulator.geometry.measure import Disc, Point
from simulator.hazards.nearness import in_range, passes, zones
from simulator.model.errors import IllegalStep, find
from simulator.model.events import Cue
from simulator.model.fields import Name, Spot
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State, Token
from simulator.rules.core.actions import ANY_STATUS, setting_up
from simulator.rules.core.catalogue import Ability, our_name
from simulator.rules.core.kinds import Kind
from simulator.rules.core.levels import bears, floor_at
from simulator.rules.core.moments import ENTERED, MOVED, Movement
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.setup.fittings import new_feature
from simulator.rules.shooting.explosions import explode

TRIPWIRE, BURST = 2.0, 2.5
# Each kind of feature, and the armoury's name for what it holds.
CHARGES = {"booby-trap": "frag trap"} | {
    f"{name}-trap": f"{name} trap" for name in ("gas", "incendiary", "melta", "sightblind", "web")
}


def _disturb(table: Table, trap: Feature, fighter: Fighter) -> None:
    if not table.first_time(Token("disturbed", trap.id, fighter.id)):
        return
    why = Why(fighter, "rolls for the booby trap: a dud on 1, and it bursts on 4+")
    result = table.dice.roll("hazard", D6, why, lambda face: "dud" if face == 1 else "burst" if face >= 4 else "quiet")
    if result == "quiet":
        table.say("The booby trap does not go off yet", cue=Cue(by=trap.id))
        return
    table.clear_away(trap)
    if result == "dud":
        table.say("The booby trap is a dud", cue=Cue(by=trap.id))
        return
    table.spring(trap, fighter, "Sets off the booby trap", f"{fighter.name} sets off the booby trap")
    charge = CHARGES[trap.kind]
    explode(table, Disc(*trap.at, BURST, trap.bottom), replace(table.state.weapon(charge), name=f"the {charge}"))


def _tripwire(state: State, trap: Feature, fighter: Fighter) -> BaseGeometry:
    return shapely.Point(trap.at).buffer(trap.spread + TRIPWIRE + fighter.radius, quad_segs=32)


def _step_near(table: Table, trap: Feature, fighter: Fighter) -> None:
    if in_range(table.state, fighter, trap, TRIPWIRE):
        _disturb(table, trap, fighter)


def _pass_near(table: Table, trap: Feature, fighter: Fighter, move: Movement) -> None:
    """For those who come within range by a leap, a push or a climb, or from behind a wall."""
    was_near = in_range(table.state, replace(fighter, at=move.path[0], z=move.z), trap, TRIPWIRE)
    set_down = len(set(move.path)) == 1 and not move.onward
    if (set_down or not was_near) and passes(table.state, trap, fighter, move, TRIPWIRE):
        _disturb(table, trap, fighter)


def _kind(name: str) -> Kind:
    return Kind(
        name,
        f'Coming within 2" sets it off on a 4+, for the 5" blast of the {CHARGES[name]}. On a 1 it is a dud.',
        art="booby-trap",
        family="Structure",
        size=1,
        is_round=True,
        trips=_tripwire,
        hooks=(ENTERED.watch(_step_near), MOVED.watch(_pass_near)),
        zones=zones(("Goes off", TRIPWIRE)),
    )


TRAPS = {charge: _kind(name) for name, charge in CHARGES.items()}


def _lay(table: Table, kind: Kind, at: Point, z: float) -> Feature:
    trap = replace(new_feature(table.state, kind, [at]), bottom=z)
    table.set_features((*table.state.layout.features, trap))
    return trap


def uncover_trap(table: Table, fighter: Fighter, at: Point, z: float) -> None:
    """A new trap, which the fighter beside it rolls for at once."""
    _disturb(table, _lay(table, TRAPS["frag trap"], at, z), fighter)


def _still_carried(state: State, fighter: Fighter) -> list[str]:
    carried = Counter(name for item in fighter.wargear if (name := our_name("wargear", item)) in TRAPS)
    return [name for name, count in carried.items() if count > state.tokens.get(Token(name, fighter=fighter.id), 0)]


def _traps_to_set(state: State) -> Offered:
    if state.layout.is_station or not setting_up(state):
        return ()
    return [
        (f"{fighter.name}'s {name}", {"fighter": fighter.id, "trap": name})
        for fighter in state.fighters.values()
        for name in _still_carried(state, fighter)
    ]


@action("set-trap", "Set a trap", when=(*ANY_STATUS, "reserve"), aim="spot", board_offers=_traps_to_set)
def set_trap(table: Table, fighter: Fighter, to: Spot, trap: Name | None = None) -> None:
    state, at = table.state, to[:2]
    if state.layout.is_station:
        raise IllegalStep("a station allows no booby traps")
    if not setting_up(state):
        raise IllegalStep("traps are set before the first round")
    carried = _still_carried(state, fighter)
    if not carried:
        raise IllegalStep(f"{fighter.name} has no trap left to set")
    name, z = find("trap", trap, carried) if trap else carried[0], floor_at(state, at, to[2] or 0.0)
    if not state.deck.tile_at(at) or not bears(state, at, z) or not state.terrain(z).solids.clearance(at) > 0:
        raise IllegalStep(f"there is no clear floor at {whereabouts(table.state, at)}")
    used = Token(name, fighter=fighter.id)
    table.count_up(used)
    _lay(table, TRAPS[name], at, z)
    table.say(f"{fighter.name} sets the {name} at {whereabouts(table.state, at)}")


RECORDS = (
    *TRAPS.values(),
    *(
        Ability("wargear", name, "Is set anywhere before the first round, except on a station.", actions=(set_trap,))
        for name in TRAPS
    ),
)
