"""What is checked at a real table: a miss, a scatter, a drift, a knockback and a door. Each is also a step."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from simulator.dice.questions import Face
from simulator.geometry.measure import Disc, Point
from simulator.model.errors import IllegalStep
from simulator.model.fields import Bearing, Count, Name, Place
from simulator.model.fighters import Fighter, Stats
from simulator.model.layout import Thing
from simulator.model.loadouts import with_extra
from simulator.model.state import Breach, State
from simulator.model.tiles import SHUT, DoorState
from simulator.model.weapons import Profile, Weapon
from simulator.model.words import listed
from simulator.rules.core.handling import handling
from simulator.rules.core.measuring import fighters_within, in_contact, met_from
from simulator.rules.core.names import whereabouts
from simulator.rules.core.sight import NO_LINE
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit
from simulator.rules.movement.knockback import knock_back, knockback_distance
from simulator.rules.movement.moving import drift
from simulator.rules.shooting import blasts
from simulator.rules.shooting.explosions import caught_by
from simulator.rules.shooting.line_of_fire import Aim, Shot, line_up, needs_air
from simulator.rules.station.air import in_vacuum
from simulator.rules.station.breaches import on_hull, open_breach
from simulator.rules.station.decompression import Rush, rush_at
from simulator.rules.station.doors import set_door
from simulator.rules.tabletop.bases import standing, with_stand_ins
from simulator.rules.tabletop.playing import Played, keep, play_out

OneToThree = Annotated[Count, Field(ge=1, le=3)]
OneToSix = Annotated[Count, Field(ge=1, le=6)]
# Selene does not know a real model's Strength, so these rolls are below and above any.
LOWEST, HIGHEST = 0, 99


@dataclass(frozen=True, kw_only=True)
class Missed:
    shooter: Name
    target: Name
    weapon: Name
    profile: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Scattered:
    at: Place  # where the marker was placed
    weapon: Name
    profile: Name | None = None
    bearing: Bearing
    distance: OneToSix


@dataclass(frozen=True, kw_only=True)
class Drifted:
    base: Name  # standing where it meant to land
    bearing: Bearing
    distance: OneToThree


@dataclass(frozen=True, kw_only=True)
class KnockedBack:
    base: Name
    source: Place  # the attacker's place, or the middle of the blast
    weapon: Name
    profile: Name | None = None


@dataclass(frozen=True, kw_only=True)
class OpenedDoor:
    door: Name
    thrown: dict[str, OneToThree] = field(default_factory=dict)  # the D3 of each who failed the Strength test
    destroyed: bool = False


class Burst(NamedTuple):
    marker: Disc
    stopped_by: Thing | None
    breach: Breach | None  # that it could make
    caught: list[Fighter]
    harmless: bool


def armed_with(state: State, weapon: str, profile: str | None) -> tuple[Weapon, Profile]:
    found = with_extra(state.weapon(weapon), profile) if profile else state.weapon(weapon)
    return found, found.profile(profile)


def strength_of(profile: Profile) -> int:
    """In the hands of an ordinary fighter."""
    return profile.strength_for(Stats().s)


def missed_shot(state: State, missed: Missed) -> Shot:
    """The shot was fired, so only a wall or a shut door can make it impossible."""
    crowd = with_stand_ins(state)
    shooter, target = standing(crowd, missed.shooter), standing(crowd, missed.target)
    crowd = crowd.with_fighter(shooter, status="active", conditions=(), empty=(), jammed=())
    shooter = crowd.fighters[shooter.id]
    touching = [f for f in fighters_within(crowd, target.disc, 1) if in_contact(crowd, target, f)]
    engaged = tuple(f.id for f in touching) if state.loose_bases else ()
    aim = Aim(target.id, weapon=missed.weapon, profile=missed.profile, cover="open")
    shot = line_up(crowd, shooter, aim)
    unseen = shot.sight.unseen
    overlooked = unseen and (unseen != NO_LINE or crowd.terrain(shooter.z).walls.clear(shooter.at, target.at))
    if overlooked or (set(engaged) - {target.id} and shot.band != "out"):
        include = engaged if shot.band != "out" else ()
        shot = line_up(crowd, shooter, replace(aim, visible=True if overlooked else None, include=include))
    if shot.form != "line":
        does = "scatters" if shot.form == "blast" else "never misses"
        raise IllegalStep(f"a {shot.weapon.title(shot.profile)} {does}, and makes no stray shot")
    return shot


def scattered_blast(state: State, scattered: Scattered) -> Burst:
    weapon, profile = armed_with(state, scattered.weapon, scattered.profile)
    gun, crowd = handling(profile), with_stand_ins(state)
    if gun.form != "blast":
        raise IllegalStep(f"a {weapon.title(profile)} has no Blast, and does not scatter")
    x, y, z = scattered.at
    state.tile_of((x, y))
    bearings, distances = np.array([scattered.bearing]), np.array([float(scattered.distance)])
    goal = blasts.DRAWN_TO.ask(crowd, None, Disc(x, y, 0.0, z))
    landed = blasts.scatter_from(crowd, Disc(x, y, gun.radius, z), bearings, distances, goal)
    end: Point = tuple(landed.ends[0].tolist())
    inside: Point = tuple(landed.inside[0].tolist())
    marker, met = Disc(*inside, gun.radius, float(landed.heights[0])), met_from(crowd, landed.stopped_by[0], inside)
    breach = Breach(end, met.id, marker.z) if met and met.kind == "hull" and strength_of(profile) else None
    burns = needs_air(weapon.type_of(profile), gun)
    exposed = [f for f in crowd.in_the_open if not (gun.harmless or (burns and in_vacuum(crowd, f.at)))]
    caught = [fighter for fighter, _ in caught_by(crowd, exposed, [marker])] if landed.on_board[0] else []
    return Burst(marker, met, breach, caught, gun.harmless)


def drifted_base(state: State, drifted: Drifted) -> Played:
    if not state.rules.low_gravity:
        raise IllegalStep("nobody drifts in ordinary gravity")
    fighter = standing(with_stand_ins(state), drifted.base)

    def rule(table: Table) -> None:
        drift(table, table.change(fighter, status="active"))  # they have just leapt

    rolled: dict[tuple[str, str], Face] = {
        ("bearing", fighter.name): drifted.bearing,
        ("distance", fighter.name): drifted.distance,
    }
    return play_out(state, rule, rolled)


def knockback_of(state: State, knocked: KnockedBack) -> float:
    weapon, profile = armed_with(state, knocked.weapon, knocked.profile)
    return knockback_distance(state, weapon, handling(profile), strength_of(profile))


def knocked_base(state: State, knocked: KnockedBack) -> Played:
    fighter = standing(with_stand_ins(state), knocked.base)
    if fighter.at == knocked.source[:2]:
        raise IllegalStep(f"the hit comes from right under {fighter.name}: roll the Scatter die for the way")
    hits, distance = [Hit(knocked.weapon, 0, source=knocked.source[:2])], knockback_of(state, knocked)
    return play_out(state, lambda table: knock_back(table, fighter, hits, distance, HIGHEST))


def rush_through(state: State, door: str) -> Rush:
    door = state.door(door).id
    opened = replace(with_stand_ins(state), doors=state.doors | {door: "open"})
    return rush_at(opened, door) if state.doors[door] in SHUT else Rush(0, "", [])


def opened_door(state: State, opened: OpenedDoor) -> Played:
    """All whom the air catches hold on, but for those who are named as thrown."""
    caught = [fighter for fighter, _ in rush_through(state, opened.door).caught]
    rolled: dict[tuple[str, str], Face] = {("strength", fighter.name): LOWEST for fighter in caught}
    for name, distance in opened.thrown.items():
        fighter = standing(with_stand_ins(state), name)
        if fighter not in caught:
            raise IllegalStep(f"no rush of air reaches {fighter.name}")
        rolled |= {("strength", fighter.name): HIGHEST, ("distance", fighter.name): distance}
    to: DoorState = "destroyed" if opened.destroyed else "open"
    return play_out(state, partial(set_door, door=state.door(opened.door).id, to=to), rolled)


def _breach(table: Table, breach: Breach | None) -> None:
    if not breach:
        raise IllegalStep("it cannot breach the hull from there")
    keep(table, play_out(table.state, partial(open_breach, breach=breach)))


@action("missed")
def missed_step(table: Table, missed: Missed, breached: bool = False) -> None:
    shot = missed_shot(table.state, missed)
    if shot.reason:
        raise IllegalStep(shot.reason)
    table.say(f"{shot.shooter.name} misses {shot.title} with the {shot.weapon.title(shot.profile)}")
    if breached:
        _breach(table, shot.breach if shot.hit.strength else None)


@action("scattered")
def scattered_step(table: Table, scattered: Scattered, breached: bool = False) -> None:
    burst = scattered_blast(table.state, scattered)
    touched = listed(fighter.name for fighter in burst.caught) or "nobody"
    table.say(f"The blast scatters to {whereabouts(table.state, burst.marker.at)}, and touches {touched}")
    if breached:
        _breach(table, burst.breach)


@action("drifted")
def drifted_step(table: Table, drifted: Drifted) -> None:
    keep(table, drifted_base(table.state, drifted))


@action("knocked-back")
def knocked_back_step(table: Table, knocked: KnockedBack) -> None:
    if not knockback_of(table.state, knocked):
        raise IllegalStep(f"a {table.state.weapon(knocked.weapon).name} knocks nobody back here")
    keep(table, knocked_base(table.state, knocked))


@action("opened-door")
def opened_door_step(table: Table, opened: OpenedDoor) -> None:
    keep(table, opened_door(table.state, opened))


@action("shut-door")
def shut_door_step(table: Table, door: Name, locked: bool = False) -> None:
    to: DoorState = "locked" if locked else "closed"
    keep(table, play_out(table.state, partial(set_door, door=table.state.door(door).id, to=to)))


@action("breached")
def breached_step(table: Table, at: Place) -> None:
    _breach(table, on_hull(table.state.layout, at))
