"""What is checked at a real table: a miss, a scatter, a drift, a knockback and a door. Each is also a step."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from simulator.dice.questions import Face
from simulator.geometry.measure import Disc
from simulator.model.errors import IllegalStep
from simulator.model.fields import Bearing, Count, Name, Place
from simulator.model.fighters import Fighter, Stats
from simulator.model.layout import Thing
from simulator.model.loadouts import with_extra
from simulator.model.state import Breach, Cloud, State
from simulator.model.tiles import SHUT, DoorState
from simulator.model.weapons import Profile, Weapon
from simulator.model.words import listed
from simulator.rules.core.handling import Handling, handling
from simulator.rules.core.measuring import fighters_within, in_contact
from simulator.rules.core.names import whereabouts
from simulator.rules.core.sight import NO_LINE, Cover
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
from simulator.rules.station.decompression import Rush, rush_on_opening
from simulator.rules.station.doors import set_door
from simulator.rules.tabletop.bases import standing, with_stand_ins
from simulator.rules.tabletop.end_of_round import thrown_clouds
from simulator.rules.tabletop.playing import Played, keep, play_out

OneToThree = Annotated[Count, Field(ge=1, le=3)]
OneToSix = Annotated[Count, Field(ge=1, le=6)]
# Selene does not know a real model's Strength, so these rolls are below and above any.
LOWEST, HIGHEST = 0, 99
MOST_STRENGTH = 10


@dataclass(frozen=True, kw_only=True)
class Armed:
    weapon: Name
    profile: Name | None = None
    strength: Annotated[Count, Field(ge=1, le=MOST_STRENGTH)] | None = None  # of whoever throws or swings it


@dataclass(frozen=True, kw_only=True)
class Missed(Armed):
    shooter: Name
    target: Name


@dataclass(frozen=True, kw_only=True)
class Scattered(Armed):
    at: Place  # where the marker was placed
    bearing: Bearing | None = None
    distance: OneToSix | None = None  # with neither, it was a hit
    shooter: Name | None = None
    misfire: bool = False  # it bursts on the shooter


@dataclass(frozen=True, kw_only=True)
class Drifted:
    base: Name  # standing where it meant to land
    bearing: Bearing
    distance: OneToThree


@dataclass(frozen=True, kw_only=True)
class KnockedBack(Armed):
    base: Name
    source: Place  # the attacker's place, or the middle of the blast


@dataclass(frozen=True, kw_only=True)
class OpenedDoor:
    door: Name
    thrown: dict[str, OneToThree] = field(default_factory=dict)  # the D3 of each who failed the Strength test
    destroyed: bool = False


class Fired(NamedTuple):
    crowd: State
    shot: Shot
    aim: Aim


class Burst(NamedTuple):
    marker: Disc
    stopped_by: Thing | None
    breach: Breach | None  # that it could make
    caught: list[Fighter]
    gun: Handling
    shot: Shot | None  # if the shooter is known

    @property
    def on_board(self) -> bool:
        return not self.stopped_by or self.stopped_by.kind != "edge"


def armed_with(state: State, armed: Armed) -> tuple[Weapon, Profile]:
    found = with_extra(state.weapon(armed.weapon), armed.profile) if armed.profile else state.weapon(armed.weapon)
    return found, found.profile(armed.profile)


def strength_of(state: State, armed: Armed) -> int:
    """Of its hit. The wielder is an ordinary fighter, unless their Strength is given."""
    return armed_with(state, armed)[1].strength_for(armed.strength or Stats().s)


def _fired(state: State, armed: Armed, name: str, aim: Aim, skill: int | None = None) -> Fired:
    """The shot was fired, so only a wall or a shut door can make it impossible."""
    crowd = with_stand_ins(state)
    shooter = standing(crowd, name)
    stats = replace(shooter.stats, s=armed.strength or shooter.stats.s, bs=skill or shooter.stats.bs)
    crowd = crowd.with_fighter(shooter, stats=stats, status="active", conditions=(), empty=(), jammed=())
    shooter, aim = crowd.fighters[shooter.id], replace(aim, weapon=armed.weapon, profile=armed.profile)
    shot = line_up(crowd, shooter, aim)
    unseen, target = shot.sight.unseen, shot.target
    overlooked = unseen and (unseen != NO_LINE or crowd.terrain(shooter.z).walls.clear(shooter.at, shot.mark.at))
    engaged: tuple[str, ...] = ()
    if target and state.loose_bases and shot.band != "out":
        near = fighters_within(crowd, target.disc, 1)
        engaged = tuple(one.id for one in near if one.id != target.id and in_contact(crowd, target, one))
    if overlooked or engaged:
        aim = replace(aim, visible=True if overlooked else None, include=engaged)
        shot = line_up(crowd, shooter, aim)
    return Fired(crowd, shot, aim)


def missed_shot(state: State, missed: Missed, skill: int | None = None, cover: Cover = "open") -> Fired:
    target = standing(with_stand_ins(state), missed.target)
    fired = _fired(state, missed, missed.shooter, Aim(target.id, cover=cover), skill)
    if (shot := fired.shot).form != "line":
        does = "scatters" if shot.form == "blast" else "never misses"
        raise IllegalStep(f"a {shot.weapon.title(shot.profile)} {does}, and makes no stray shot")
    return fired


def _placed(state: State, scattered: Scattered, radius: float) -> tuple[Disc, Shot | None]:
    """The marker before it scatters. It is pulled back into range, if the shooter is known."""
    x, y, z = scattered.at
    state.tile_of((x, y))
    if not scattered.shooter:
        if scattered.misfire:
            raise IllegalStep('"shooter" is missing: a misfire bursts on them')
        return Disc(x, y, radius, z), None
    crowd = with_stand_ins(state)
    shooter = standing(crowd, scattered.shooter)
    under = (one.id for one in crowd.on_board if one.id != shooter.id and math.dist(one.at, (x, y)) <= one.radius)
    aim = Aim(target, cover="open") if (target := next(under, None)) else Aim(point=scattered.at)
    crowd, shot, _ = _fired(state, scattered, shooter.id, aim)
    if shot.reason:
        raise IllegalStep(f"no shot: {shot.reason}")
    return shooter.disc._replace(radius=radius) if scattered.misfire else blasts.placed(crowd, shot), shot


def scattered_blast(state: State, scattered: Scattered) -> Burst:
    weapon, profile = armed_with(state, scattered)
    gun, crowd = handling(profile), with_stand_ins(state)
    if gun.form != "blast":
        raise IllegalStep(f"a {weapon.title(profile)} has no Blast, and does not scatter")
    if (scattered.bearing is None) != (scattered.distance is None):
        raise IllegalStep('a scatter takes both "bearing" and "distance", and a hit takes neither')
    marker, shot = _placed(state, scattered, gun.radius)
    met = breach = None
    if scattered.distance and not scattered.misfire:
        bearings, distances = np.array([scattered.bearing]), np.array([float(scattered.distance)])
        goal = blasts.DRAWN_TO.ask(crowd, None, marker._replace(radius=0.0))
        landed = blasts.scatter_from(crowd, marker, bearings, distances, goal).first(crowd)
        marker, met = Disc(*landed.inside, gun.radius, landed.z), landed.met
        breach = landed.breach if strength_of(state, scattered) else None
    burns = needs_air(weapon.type_of(profile), gun)
    exposed = [f for f in crowd.in_the_open if not (gun.harmless or (burns and in_vacuum(crowd, f.at)))]
    burst = Burst(marker, met, breach, [fighter for fighter, _ in caught_by(crowd, exposed, [marker])], gun, shot)
    return burst if burst.on_board else burst._replace(caught=[])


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
    weapon, profile = armed_with(state, knocked)
    return knockback_distance(state, weapon, handling(profile), strength_of(state, knocked))


def knocked_base(state: State, knocked: KnockedBack) -> Played:
    fighter = standing(with_stand_ins(state), knocked.base)
    if fighter.at == knocked.source[:2]:
        raise IllegalStep(f"the hit comes from right under {fighter.name}: roll the Scatter die for the way")
    hits, distance = [Hit(knocked.weapon, 0, source=knocked.source[:2])], knockback_of(state, knocked)
    return play_out(state, lambda table: knock_back(table, fighter, hits, distance, HIGHEST))


def rush_through(state: State, door: str) -> Rush:
    door = state.door(door).id
    if state.doors[door] not in SHUT:
        return Rush(0, "", [])
    other_half: dict[str, DoorState] = {half: "open" for half in state.deck.doorways[door] if half != door}
    return rush_on_opening(replace(with_stand_ins(state), doors=state.doors | other_half), door)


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
    return play_out(state, partial(_set_doorway, door=state.door(opened.door).id, to=to), rolled)


def _set_doorway(table: Table, door: str, to: DoorState) -> None:
    """On a real table the two halves of a doorway are one door, and the air rushes through them once."""
    for half in table.state.deck.doorways[door]:
        if half != door and to in SHUT:
            set_door(table, half, to)
        elif half != door:
            table.put("doors", half, to)
    set_door(table, door, to)


def _breach(table: Table, breach: Breach | None) -> None:
    if not breach:
        raise IllegalStep("it cannot breach the hull from there")
    keep(table, play_out(table.state, partial(open_breach, breach=breach)))


@action("missed")
def missed_step(table: Table, missed: Missed, breached: bool = False) -> None:
    shot = missed_shot(table.state, missed).shot
    if shot.reason:
        raise IllegalStep(shot.reason)
    table.say(f"{shot.shooter.name} misses {shot.title} with the {shot.weapon.title(shot.profile)}")
    if breached:
        _breach(table, shot.breach if shot.hit.strength else None)


@action("scattered")
def scattered_step(table: Table, scattered: Scattered, breached: bool = False) -> None:
    burst = scattered_blast(table.state, scattered)
    touched = listed(fighter.name for fighter in burst.caught) or "nobody"
    marker, verb = burst.marker, "scatters to" if scattered.distance and not scattered.misfire else "bursts at"
    table.say(f"The blast {verb} {whereabouts(table.state, marker.at)}, and touches {touched}")
    if burst.gun.cloud and burst.on_board:
        table.set(clouds=(*table.state.clouds, Cloud(burst.gun.cloud, marker.at, marker.radius, marker.z)))
    if breached:
        _breach(table, burst.breach)


@action("remove-cloud")
def remove_cloud(table: Table, at: Place) -> None:
    clouds = list(table.state.clouds)
    over = (cloud for cloud in thrown_clouds(table.state) if math.dist(cloud.at, at[:2]) <= cloud.radius)
    if not (gone := min(over, key=lambda cloud: math.dist(cloud.at, at[:2]), default=None)):
        raise IllegalStep(f"there is no smoke at {whereabouts(table.state, at[:2])}")
    clouds.remove(gone)
    table.set(clouds=tuple(clouds))
    table.say(f"The {gone.kind} at {whereabouts(table.state, gone.at)} is gone")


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
    keep(table, play_out(table.state, partial(_set_doorway, door=table.state.door(door).id, to=to)))


@action("breached")
def breached_step(table: Table, at: Place) -> None:
    _breach(table, on_hull(table.state.layout, at))
