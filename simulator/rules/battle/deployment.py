"""Starting a battle, and putting fighters in their deployment zones."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from simulator.geometry.measure import TOUCH, Floats, Point, bearing_to, between
from simulator.model.errors import IllegalStep
from simulator.model.fields import Bearing, Names, Spot
from simulator.model.fighters import Fighter
from simulator.model.state import Battle, State, Zone
from simulator.model.words import gang_title
from simulator.rules.battle.reinforcements import just_arrived, move_arrival
from simulator.rules.battle.rounds import need_phase
from simulator.rules.battle.set_up import SETS_UP, Wishes, is_set_up_by_scenario, without_set_up
from simulator.rules.core.actions import ANY_STATUS
from simulator.rules.core.catalogue import scenario_of
from simulator.rules.core.hooks import Modifier, Trigger
from simulator.rules.core.influences import lift_all
from simulator.rules.core.levels import bears, level_for, levels
from simulator.rules.core.measuring import may_stop, need_space
from simulator.rules.core.moments import BATTLE_BEGINS
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import has_quit, lost_heart

AT_A_TIME = 128  # places tried together; one of the first few hundred is usually free
NO_DEPLOYING = Modifier[str | None, [Fighter]]()  # why not; given the fighter as they would stand
DEPLOYED = Trigger[[Fighter]]()


def zones_in_force(state: State) -> tuple[Zone, ...]:
    """A scenario's, once its battle is set up; else the board's."""
    return state.scenario_zones if state.battle and state.scenario_zones else state.zones


def zone_of(state: State, gang: str) -> shapely.Geometry | None:
    return _joined(zones_in_force(state), gang)


def board_zone(state: State, gang: str) -> shapely.Geometry | None:
    return _joined(state.zones, gang)


def _joined(zones: tuple[Zone, ...], gang: str) -> shapely.Geometry | None:
    shapes = [shapely.Polygon(zone.shape, zone.holes) for zone in zones if zone.gang == gang]
    return shapely.union_all(shapely.make_valid(shapes)) if shapes else None


def holds(zone: shapely.Geometry, fighter: Fighter) -> bool:
    return (
        bool(shapely.contains_xy(zone, *fighter.at))
        and shapely.distance(shapely.boundary(zone), shapely.Point(fighter.at)) >= fighter.radius - 0.011
    )


def is_out_of_zone(state: State, fighter: Fighter) -> bool:
    zone = zone_of(state, fighter.gang)
    return bool(zone and not holds(zone, fighter))


@lru_cache(maxsize=8)
def _places(area: shapely.Geometry, radius: float) -> Floats:
    """A quarter inch apart, with the whole base inside the area, and nearest its middle first."""
    left, top, right, bottom = shapely.bounds(area)
    grid = np.stack(np.meshgrid(np.arange(left, right, 0.25), np.arange(top, bottom, 0.25)), axis=-1).reshape(-1, 2)
    grid = grid[shapely.contains_xy(shapely.buffer(area, -radius), grid)]
    places: Floats = grid[np.hypot(*(grid - between((left, top), (right, bottom))).T).argsort(kind="stable")]
    return places


def free_spot(state: State, fighter: Fighter, area: shapely.Geometry, elbow_room: float = 0.0) -> Point | None:
    """The place nearest the middle of an area where the whole base fits, at least 1" from enemies."""
    places, reach = _places(area, fighter.radius), fighter.radius + elbow_room
    terrain = state.terrain(fighter.z)
    level, things = terrain.level, terrain.blockers + terrain.level.low_solids  # even those that can be stood on
    solids, bases = (all_of.in_box(area.bounds, reach) for all_of in (things, state.bases))
    for first in range(0, len(places), AT_A_TIME):
        some = places[first : first + AT_A_TIME]
        some = some[bases.gaps(some).min(axis=1, initial=math.inf) >= reach]
        some = some[shapely.intersects_xy(state.deck.floor, some) & ~shapely.contains_xy(level.drops, some)]
        some = some[solids.gaps(some).min(axis=1, initial=math.inf) >= fighter.radius - TOUCH]
        for x, y in some.tolist():
            if may_stop(state, fighter, (x, y)):
                return x, y
    return None


@action("start-battle", "Start a battle", board_offers=lambda state: offered_if(not state.battle))
def start_battle(table: Table, crew: Names = (), redeploy: bool = False) -> None:
    """Anyone outside their gang's zone is put in it, ready to be moved. A scenario may be set up again."""
    by_scenario, battle = is_set_up_by_scenario(table.state), table.state.battle
    if crew and not by_scenario:
        raise IllegalStep("crews are picked for a scenario, and here everyone takes part")
    if battle and not (by_scenario and battle.phase == "deployment"):
        raise IllegalStep("go back to free play before starting another battle")
    if len(table.state.gangs) < 2:
        raise IllegalStep("a battle needs two gangs")
    lift_all(table)
    table.state = without_set_up(table.state)
    table.set(battle=Battle(), activation=None, end_stage=0, bottled=())
    for gang in table.state.gangs:
        table.count(has_quit(gang), 0)
        table.count(lost_heart(gang), 0)
    if by_scenario:
        table.say(f"The scenario is {scenario_of(table.state).title}")
        SETS_UP.fire(table, Wishes(tuple(table.state.fighter(name).id for name in crew), redeploy))
    else:
        _put_in_their_zones(table)
    for fighter in table.state.on_board:
        table.change(fighter, ready=True)
    BATTLE_BEGINS.fire(table)
    table.say("A battle begins: deploy both gangs")


def _put_in_their_zones(table: Table) -> None:
    zones = {gang: zone for gang in table.state.gangs if (zone := zone_of(table.state, gang))}
    strays = [f for f in table.state.on_board if f.gang in zones and not holds(zones[f.gang], f)]
    for fighter in strays:
        table.change(fighter, status="reserve")
    middle = table.state.deck.middle
    for fighter in strays:
        zone = zones[fighter.gang]
        for z in levels(table.state):
            there = replace(fighter, z=z)
            if to := free_spot(table.state, there, zone, 1.2) or free_spot(table.state, there, zone):
                break
        if to is None:
            raise IllegalStep(f"there is no room for {fighter.name} in the deployment zone")
        table.change(fighter, at=to, z=z, status=fighter.status, facing=bearing_to(to, middle))


@action("deploy", when=ANY_STATUS)
def deploy(table: Table, fighter: Fighter, to: Spot, facing: Bearing | None = None) -> None:
    """Also moves a Reinforcement who has just arrived."""
    if just_arrived(table.state, fighter):
        move_arrival(table, fighter, to, facing)
        return
    need_phase(table.state, "deployment")
    fighter = replace(fighter, z=level_for(table.state, fighter, to))
    need_space(table.state, fighter, to[:2])
    if not bears(table.state, to[:2], fighter.z):
        raise IllegalStep("there is nothing to stand on there")
    there = replace(fighter, at=to[:2])
    outside = f"{fighter.name}'s base must be wholly in the deployment zone of {gang_title(fighter.gang)}"
    if problem := NO_DEPLOYING.ask(table.state, outside if is_out_of_zone(table.state, there) else None, there):
        raise IllegalStep(problem)
    table.change(fighter, at=to[:2], z=fighter.z, facing=fighter.facing_after(facing))
    table.say(f"{fighter.name} deploys at {whereabouts(table.state, to[:2])}")
    DEPLOYED.fire(table, fighter)
