"""What can be opened, carried or claimed: caskets, Munitorum Containers, Plasma Canisters and High Value Targets."""

from dataclasses import replace
from functools import partial

import shapely

from simulator.dice.questions import D6, TWO_D6, Why
from simulator.geometry.measure import TOUCH, Point, bearing_to, between, gap, within
from simulator.hazards.effects import reward, roll_to_work, tally
from simulator.hazards.nearness import Use, stand_in, touching, without, zones
from simulator.hazards.traps import uncover_trap
from simulator.model.fields import Name, Place, Spot
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.model.words import capital, gang_title
from simulator.rules.battle.deployment import zone_of
from simulator.rules.core import checks
from simulator.rules.core.actions import remember
from simulator.rules.core.handling import Reloading
from simulator.rules.core.kinds import Kind
from simulator.rules.core.measuring import enemies, near_feature, nearest_room
from simulator.rules.core.moments import CASKET_OPENED, ROUND_ENDED, SET_DOWN, TERRAIN_STIRS
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import Offered
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import injury_roll
from simulator.rules.movement.moving import go_to, whole_move
from simulator.rules.setup.editing import set_down
from simulator.rules.shooting.ammo import AMMO_BONUS, RELOADING, SUPPLY_USED
from simulator.rules.shooting.dangerous import skin
from simulator.rules.shooting.declaring import after_priority, ready
from simulator.rules.shooting.firing import let_fly, need_shoot_left
from simulator.rules.shooting.line_of_fire import Aim

TO_SMASH = 6  # what Strength and a D6 must reach
CASKET, TREASURE, CONTAINER = "loot-casket", "treasure-casket", "munitorum-container"
CANISTER, PRIZE, AMMO_CACHE = "plasma-canister", "high-value-target", "ammo-cache"
PORTABLE = (CASKET, TREASURE, CANISTER, PRIZE)
OPEN, CACHE = "open", "ammo cache"
AT_LOCK = Use((CASKET, TREASURE, CONTAINER), ready=lambda state, box: box.id not in state.marks)
AT_CONTAINER = Use((CONTAINER,), ready=lambda state, box: box.id in state.marks and tally(box) not in state.tokens)
AT_LOAD, AT_CANISTER = Use(PORTABLE), Use((CANISTER,), TOUCH)


def _rummage(table: Table, fighter: Fighter, box: Feature, penalty: int = 0) -> None:
    found = max(table.dice.face("loot", D6, Why(fighter, f"rolls for what {box.title} holds")) - penalty, 1)
    if box.kind == CASKET and CASKET_OPENED.ask(table, False, fighter, box, found):
        return
    table.put("marks", box.id, table.state.marks.get(box.id, OPEN))
    table.count(tally(box), 1 if box.kind == CONTAINER else 0)
    if box.kind == TREASURE and found == 1:
        table.say(f"A needle springs from the lock into {fighter.name}")
        injury_roll(table, fighter, "a needle trap")
    elif box.kind == TREASURE:
        item = "Uphive Raiments" if found <= 3 else "item of Personal Equipment"
        table.add_to_ledger(item, 1, fighter.gang, fighter.id)
        table.say(f"{fighter.name} finds {'an ' if found > 3 else ''}{item}")
    elif found >= 4:
        table.put("marks", box.id, CACHE)
        table.say(f"{fighter.name} finds an ammo cache")
    elif found >= 2:
        reward(table, fighter.gang, "credits")
    elif table.state.layout.is_station:
        table.say(f"{fighter.name} finds nothing of use", ruling="Loot")
    else:
        table.say(f"{fighter.name} finds a booby trap", ruling="Loot")
        if box.kind == CASKET:
            table.clear_away(box)
        uncover_trap(table, fighter, box.at if box.kind == CASKET else _at_its_door(box, fighter), box.bottom)


def _at_its_door(container: Feature, fighter: Fighter) -> Point:
    """Just outside, so that the container does not shield the one who opened it."""
    return between(skin(container, fighter.at), fighter.at, 0.01)


@AT_LOCK.action("smash-open", "Smash open", "basic")
def smash_open(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    box = AT_LOCK.pick(table.state, fighter, feature)
    if checks.brace(table, fighter, f"to smash {box.title}", TO_SMASH):
        _rummage(table, fighter, box, 1)
    else:
        table.say(f"{capital(box.title)} holds against {fighter.name}")


@AT_LOCK.action("bypass-lock", "Bypass lock", "basic")
def bypass_lock(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    box = AT_LOCK.pick(table.state, fighter, feature)
    if roll_to_work(table, fighter, box, occasion="lock"):
        _rummage(table, fighter, box)


@AT_CONTAINER.action("loot", "Loot", "basic")
def loot(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    _rummage(table, fighter, AT_CONTAINER.pick(table.state, fighter, feature))


@AT_LOAD.action("carry", "Carry", "simple", aim="place", allowance=whole_move)
def carry(
    table: Table,
    fighter: Fighter,
    to: Spot,
    via: list[Place] | None = None,
    feature: Name | None = None,
    partway: bool = False,
) -> None:
    load = AT_LOAD.pick(table.state, fighter, feature)
    order, table.state = [feature.id for feature in table.state.layout.features], without(table.state, load)
    go_to(table, fighter, to, via, whole_move(fighter), "carries it", partway=partway)
    carrier = table[fighter]
    base = replace(stand_in(load), at=carrier.at, z=carrier.z)
    # It is set down in base contact, on the side where it was if there is room.
    side = SET_DOWN.ask(table.state, bearing_to(fighter.at, load.at), carrier)
    if spot := touching(table.state, carrier, base, side) or nearest_room(table.state, base):
        load = set_down(load, spot, carrier.z)
    table.set_features(sorted((*table.state.layout.features, load), key=lambda feature: order.index(feature.id)))
    table.say(f"{capital(load.title)} is set down at {whereabouts(table.state, load.at)}")


def _supplies(state: State, box: Feature, fighter: Fighter, gun: Weapon) -> bool:
    if box.kind == CANISTER:  # a combi-weapon's parts are its profiles
        stocked = gun.type == "plasma" or any("plasma" in profile.name.casefold() for profile in gun.profiles)
    else:
        stocked = box.kind == AMMO_CACHE or state.marks.get(box.id) == CACHE
    return stocked and near_feature(state, fighter, box, 1)


def _ammo(state: State, box: Feature, bonus: int, fighter: Fighter, gun: Weapon) -> int:
    return 2 if _supplies(state, box, fighter, gun) else bonus


def _plenty(
    state: State, box: Feature, reloading: Reloading, fighter: Fighter, gun: Weapon, profile: Profile
) -> Reloading:
    return "tested" if reloading == "scarce" and _supplies(state, box, fighter, gun) else reloading


def _restock(table: Table, box: Feature) -> None:
    table.count(tally(box), 0)


def _use_up(table: Table, box: Feature, used: bool, fighter: Fighter, gun: Weapon) -> bool:
    if used or not _supplies(table.state, box, fighter, gun):
        return used
    if box.kind in (CANISTER, AMMO_CACHE):
        table.clear_away(box)
    else:
        table.put("marks", box.id, OPEN)
    table.say(f"{fighter.name} uses up the ammo in {box.title}")
    return True


def _as_grenade(state: State) -> Weapon:
    profile = state.weapon("plasma grenade").profiles[0]
    accuracy = profile.accuracy[0] - 2, profile.accuracy[1] - 2
    return Weapon("plasma canister", "grenade", (replace(profile, accuracy=accuracy, ammo=0),))


def _throws(state: State, fighter: Fighter) -> Offered:
    for canister in AT_CANISTER.at_hand(state, fighter)[:1]:
        reach = _as_grenade(state).profiles[0].long_range(fighter.stats.s)
        in_range = (enemy for enemy in enemies(state, fighter) if within(gap(fighter.disc, enemy.disc), reach))
        yield from ((enemy.name, {"feature": canister.id, "target": enemy.id}) for enemy in in_range)


@AT_CANISTER.action("throw-canister", "Throw canister", "basic", offers=_throws)
def throw_canister(
    table: Table, fighter: Fighter, target: Name | None = None, point: Place | None = None, feature: Name | None = None
) -> None:
    """It is a Shoot action with a grenade."""
    need_shoot_left(table.state, fighter)
    table.clear_away(AT_CANISTER.pick(table.state, fighter, feature))
    grenade = _as_grenade(table.state)
    aim = Aim(target=target, point=point, weapon=grenade.name)
    armed = table.change(fighter, weapons=(*fighter.weapons, grenade))
    let_fly(table, after_priority(table, ready(table.state, armed, aim, blind=False), aim), aim)
    remember(table, fighter, "shoot")
    table.change(fighter, weapons=fighter.weapons)


def _claim(table: Table, prize: Feature) -> None:
    state = table.state
    homes = [gang for gang in state.gangs if (zone := zone_of(state, gang)) and shapely.intersects_xy(zone, *prize.at)]
    if len(homes) == 1:
        table.clear_away(prize)
        table.say(f"The High Value Target is claimed for {gang_title(homes[0])}")
        reward(table, homes[0], "Reputation")
        reward(table, homes[0], "credits", TWO_D6, 10)


_kind = partial(Kind, family="Ruins")
_in_reach = zones(("In reach", 1.0))
_cache = (AMMO_BONUS.watch(_ammo), RELOADING.watch(_plenty), SUPPLY_USED.watch(_use_up))
_small = partial(_kind, size=1, is_round=True, height=0.5, zones=_in_reach)
RECORDS = (
    _small(
        CANISTER,
        "An ammo cache for plasma weapons. It can be carried, or thrown as a plasma grenade at -2.",
        family="Industrial",
        hooks=_cache,
        actions=(throw_canister,),
    ),
    _kind(
        CONTAINER,
        "Opens as a loot casket does, and can then be looted once a round.",
        size=5,
        width=2.5,
        height=2.5,
        hooks=(*_cache, ROUND_ENDED.watch(_restock)),
        actions=(loot,),
        zones=_in_reach,
    ),
    _small(
        CASKET,
        "Smash it or pick its lock, to find a trap, D6 credits or an ammo cache. It can be carried.",
        hooks=_cache,
        actions=(smash_open, bypass_lock, carry),
    ),
    _small(TREASURE, "A casket that holds finery, equipment or a poisoned needle."),
    _kind(
        PRIZE,
        "Carry it to your deployment zone, for D6 Reputation and 2D6x10 credits.",
        size=1.5,
        is_round=True,
        height=1,
        hooks=(TERRAIN_STIRS.watch(_claim),),
        zones=_in_reach,
    ),
    _small(
        AMMO_CACHE,
        'Within 1", Ammo tests gain 2 and Scarce is ignored, until a natural 6 uses it up.',
        family="Structure",
        hooks=_cache,
    ),
)
