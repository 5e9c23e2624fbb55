"""Line of sight, cover and Visibility. All that is seen of anything is found by one function, `look`."""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import EPSILON, Disc, Floats, Numbers, Point, between, gap, within
from simulator.geometry.sight.scene import Point3
from simulator.geometry.sight.silhouettes import BASE, Obstruction, Sightings, Target, look, obstructions
from simulator.model.deck import Group
from simulator.model.fighters import Fighter
from simulator.model.horizons import Horizons
from simulator.model.layout import Feature, Thing, climb_cost
from simulator.model.scenery import BODY, FLIGHT, FUMES, PRONE_BODY, body_height, eye_of, scenery_of, target_of
from simulator.model.state import State, Token
from simulator.model.words import short_inches
from simulator.rules.core.catalogue import Abilities, abilities_of
from simulator.rules.core.handling import Handling
from simulator.rules.core.hooks import Modifier, Quality
from simulator.rules.core.kinds import working
from simulator.rules.core.levels import floor_at, levels
from simulator.rules.core.measuring import feature_gap
from simulator.rules.core.table import Table

Cover = Literal["open", "partial", "full"]
COVER_STEPS: dict[Cover, int] = {"open": 0, "partial": 1, "full": 2}
COVERS = tuple(COVER_STEPS)
SHARES = (1e-9, 0.5 - 1e-9)  # the most that is hidden in the open, and in partial cover
NIGHT_SIGHT = 9.0  # what photo-goggles and infra-sights add to Visibility
PITCH_BLACK = 3.0  # at its darkest
UNLIT = Token("unlit")  # it counts the inches of Visibility in unlit areas, once they are rolled for
GLARE = 3.0  # this near a light, optics are of no use
NO_LINE = "there is no line of sight"


class View(NamedTuple):
    bearing: float  # of the line of fire
    cover: Cover
    hidden: float  # the share of the target's silhouette
    unseen: str | None  # why the target cannot be seen, if it cannot


class Optics(NamedTuple):
    night_sight: bool = False  # through smoke, though not fumes, and farther into the dark
    ignores_cover: int = 0  # this many steps of it
    lamp: bool = False  # as far into the dark as night sight, and not as well as it
    farther: float = 0.0  # into the dark, on top of either


OPTICS = Quality[Optics, [Fighter, Handling | None]](
    lambda fighter, gun: abilities_of(fighter) | gun.accessories if gun else abilities_of(fighter)
)
# An answer may depend on who the target is. One that depended on their place alone would not show on the maps.
VIEW = Modifier[View, [Fighter, Fighter]]()  # the shooter, and the target
ALWAYS_REVEALED = Quality[bool, [Fighter]]()
UNTARGETABLE = Modifier[str | None, [Fighter]]()  # why a fighter can be neither shot nor charged
# Whether an attack gives its maker away in the dark. It is given the weapon's traits.
REVEALS = Quality[bool, [Fighter, Abilities]](lambda fighter, traits: abilities_of(fighter) | traits)


def sight_from(state: State, eye: Point, z: float = 0.0, height: float = BODY) -> BaseGeometry:
    """Where a viewer of that height would see an ordinary Standing fighter on their own level, at any range."""
    return state.layout.cache(Horizons).polygon(state, eye, z, height)


def visibility_at(state: State, point: Point) -> float:
    if not state.visibility or not state.deck.tile_at(point):
        return math.inf
    return min(state.visibility.get(tile, math.inf) for tile in state.section_at(point))


def set_visibility(table: Table, section: Group, visibility: float | None) -> None:
    for tile in section:
        table.put("visibility", tile, visibility)


def _lit(state: State, target: Disc, reach: float | None = None) -> bool:
    lights = (light for light in state.layout.having("light") if working(state, light))
    return any(within(feature_gap(light, target), reach or light.reach) for light in lights)


def flares(state: State) -> list[Disc]:
    return [Disc(*cloud.at, cloud.radius, cloud.z) for cloud in state.clouds if cloud.kind == "flare"]


def dazzled(state: State, target: Disc) -> bool:
    return _lit(state, target, GLARE)


def dark_areas(state: State, z: float) -> list[Feature]:
    """Those that reach a level. One with no height goes all the way up."""
    return [area for area in state.layout.having("dark") if area.bottom <= z and (not area.height or z < area.top)]


def unlit_visibility(state: State) -> float:
    return state.tokens.get(UNLIT, PITCH_BLACK)


def revealed_token(fighter: str) -> Token:
    return Token("revealed", fighter=fighter)


def hiding_token(fighter: str) -> Token:
    """For one who is Hidden as if in Pitch Black, wherever they are."""
    return Token("hiding", fighter=fighter)


def darkness_hides(state: State, fighter: Fighter) -> bool:
    """Whether being Revealed could make any difference to them."""
    dark = state.layout.having("dark") or (state.visibility and not state.layout.is_station)
    return bool(dark) or hiding_token(fighter.id) in state.tokens


def show_up(table: Table, fighter: Fighter, cause: str) -> None:
    """They are Revealed. It is noted only where there is darkness that it undoes."""
    if darkness_hides(table.state, fighter) and revealed_token(fighter.id) not in table.state.tokens:
        table.count(revealed_token(fighter.id))
        table.say(f"{cause} reveals {fighter.name} until the End phase")
    table.count(hiding_token(fighter.id), 0)


def reveal(table: Table, fighter: Fighter, traits: Abilities) -> None:
    """After an attack with a weapon that has these traits."""
    if REVEALS.ask(True, fighter, traits):
        show_up(table, fighter, "The shot")


def hide_again(table: Table) -> None:
    for fighter in table.state.fighters:
        table.count(revealed_token(fighter), 0)


def seen_within(state: State, viewer: Fighter, target: Disc, itself: Thing | None, optics: bool) -> float:
    """How near the dark makes the viewer come. A station's dark section hides even the Revealed and the burning."""
    fighter = state.fighters.get(itself.id) if itself and itself.kind == "fighter" else None
    shows = fighter and ("blaze" in fighter.conditions or revealed_token(fighter.id) in state.tokens)
    shows = shows or (fighter and ALWAYS_REVEALED.ask(False, fighter))
    shows = shows or _lit(state, target) or any(within(gap(flare, target), 0) for flare in flares(state))
    if shows and not state.layout.is_station:
        return math.inf
    # A point on a door or a wall is in the section from which it is seen.
    limit = visibility_at(state, between(target.at, viewer.at, 1e-6))
    hiding = fighter and hiding_token(fighter.id) in state.tokens
    if not shows and (hiding or any(area.covers(target.at) for area in dark_areas(state, target.z))):
        limit = min(limit, PITCH_BLACK if hiding else unlit_visibility(state))
    return limit + into_the_dark(viewer, optics)


def into_the_dark(viewer: Fighter, night_sight: bool) -> float:
    """What they add to Visibility."""
    own = optics_of(viewer)
    return own.farther + (NIGHT_SIGHT if night_sight or own.lamp else 0.0)


def cover_of(hidden: float) -> Cover:
    return COVERS[bisect_left(SHARES, hidden)]


def cover_steps(hidden: Floats) -> Numbers:
    """As `cover_of`, for many targets: 0 is open, 1 partial and 2 full."""
    return np.add(hidden > SHARES[0], hidden > SHARES[1], dtype=np.intp)


def ignored_by(state: State, viewer: Fighter) -> set[Thing]:
    """The viewer's own body, and the friends who touch them."""
    near = state.around(viewer.at, viewer.radius)
    friends = [f for f in near if f.gang == viewer.gang and not climb_cost(f.z - viewer.z)]
    return {Thing("fighter", fighter.id) for fighter in (viewer, *friends)}


def sightings(
    state: State,
    viewer: Fighter,
    targets: Sequence[Target] | Floats,
    optics: bool,
    without: Collection[Thing] = (),
    rough: bool = False,
) -> Sightings:
    """What a fighter sees of any number of targets, darkness aside. A `rough` share is true to the step of cover."""
    scene = scenery_of(state).scene(state, smoke=not optics)
    return look(scene, eye_of(viewer), targets, ignored_by(state, viewer).union(without), SHARES if rough else ())


def shapes_of(state: State, mark: Disc, itself: Thing | None) -> list[Target]:
    """What there is to see at a mark: one body, or else the points of which any will do."""
    if itself and itself.kind == "fighter":
        heights = [body_height(state.fighters[itself.id])]
    elif itself and itself.kind == "obstacle":
        top = max(state.feature(itself.id).height, PRONE_BODY)
        heights = [top] if mark.radius else [min(top, FLIGHT), top]
    elif mark.radius:
        heights = [BODY]
    elif itself or state.terrain(mark.z).walls.clearance(mark.at) <= EPSILON:
        heights = [FLIGHT]
    else:
        on = [f.top - mark.z for f in state.layout.features if f.rise(mark.z) and f.covers(mark.at)]
        heights = [0.0, *(height + EPSILON for height in on)]
    return [Target(*mark.at, mark.z, mark.radius, height) for height in heights]


def _left_out(state: State, viewer: Fighter, mark: Disc, itself: Thing | None) -> frozenset[Thing]:
    """Nothing hides itself, and no fighter hides a mere point."""
    bodies = [] if mark.radius else [Thing("fighter", fighter.id) for fighter in state.on_board]
    own = [itself] if itself and itself.kind in ("fighter", "obstacle") else []
    return frozenset((*ignored_by(state, viewer), *own, *bodies))


def view(state: State, viewer: Fighter, target: Disc, itself: Thing | None = None, optics: bool = False) -> View:
    """What a fighter sees of a base, or of a point. `optics` see through smoke and farther into the dark."""
    optics = optics and not dazzled(state, target)
    shapes, without = shapes_of(state, target, itself), _left_out(state, viewer, target, itself)
    seen = scenery_of(state).look_at(state, not optics, eye_of(viewer), shapes, without)
    bearing, hidden = float(seen.bearings[0]), float(seen.hidden.min())
    if seen.blocked.all():
        return View(bearing, "full", 1.0, NO_LINE)
    limit = seen_within(state, viewer, target, itself, optics)
    too_dark = not within(gap(viewer.disc, target), limit)
    return View(bearing, cover_of(hidden), hidden, f"Visibility there is {short_inches(limit)}" if too_dark else None)


def what_hides(
    state: State, viewer: Fighter, target: Disc, itself: Thing | None = None, optics: bool = False
) -> list[Obstruction[Thing]]:
    """All that goes to make up `view`'s cover, with its share and its shape; the greatest first."""
    scene = scenery_of(state).scene(state, smoke=not optics or dazzled(state, target))
    without = _left_out(state, viewer, target, itself)
    return obstructions(scene, eye_of(viewer), shapes_of(state, target, itself)[0], without)


def optics_of(fighter: Fighter, gun: Handling | None = None) -> Optics:
    """What a fighter sees with, along a gun if one is given."""
    return OPTICS.ask(Optics(), fighter, gun)


def view_of(state: State, viewer: Fighter, other: Fighter) -> View:
    return view(state, viewer, other.disc, Thing("fighter", other.id), optics_of(viewer).night_sight)


def sees(state: State, viewer: Fighter, other: Fighter) -> bool:
    return not view_of(state, viewer, other).unseen


def cover_from(state: State, point: Point | Point3, fighter: Fighter, attacker: Fighter | None = None) -> Cover:
    """Cover against a template, judged from the `attacker`'s eye, or against a blast, from its centre.

    A third number is the level of the burst. Left out, it is the floor there, no higher than the fighter's.
    """
    at, without = point[:2], {Thing("fighter", fighter.id), FUMES}
    if attacker:
        eye = (*at, eye_of(attacker)[2])
        without |= ignored_by(state, attacker)
    else:
        below = floor_at(state, at, fighter.z) if fighter.z in levels(state) else fighter.z
        z, apart = (*point, below)[2], math.dist(at, fighter.at)
        if apart <= fighter.radius:
            return "open"
        eye = (*between(at, fighter.at, 1e-4 / apart), z + BASE)  # off the wall that stopped it
        without |= {Thing("fighter", f.id) for f in state.around(at, 0.0) if math.dist(f.at, at) <= f.radius}
        without |= {Thing("obstacle", f.id) for f in state.layout.features if f.rise(z) and f.covers(eye[:2])}
    return cover_of(scenery_of(state).look_at(state, False, eye, [target_of(fighter)], without).hidden[0])
