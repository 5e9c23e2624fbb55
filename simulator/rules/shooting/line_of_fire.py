"""A shot before any die is rolled: its line to the wall, who is at risk, and what it needs to hit."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from simulator.dice.questions import Player
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import (
    HALF_ARC,
    Disc,
    Point,
    along,
    bearing_to,
    between,
    gap,
    in_arc,
    turn_between,
    within,
)
from simulator.geometry.sight.silhouettes import Obstruction
from simulator.model.errors import IllegalStep, match
from simulator.model.fields import Count, Name, Names, Place, one_of
from simulator.model.fields import Modifier as Bonus
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.loadouts import with_extra
from simulator.model.records import changed
from simulator.model.scenery import FLIGHT
from simulator.model.state import Breach, State
from simulator.model.weapons import Profile, Weapon, WeaponType
from simulator.rules.core.actions import has_aimed, may_turn, wrong_status
from simulator.rules.core.catalogue import Abilities, abilities_of
from simulator.rules.core.checks import ReRoll, Test, re_roll_for
from simulator.rules.core.handling import Form, Handling, handling, loaded, magazine_of, shoots
from simulator.rules.core.hooks import Modifier, Quality
from simulator.rules.core.measuring import called, engaged_with, feature_gap, met_from, nearest_first
from simulator.rules.core.sight import (
    COVER_STEPS,
    NO_LINE,
    UNTARGETABLE,
    VIEW,
    Cover,
    Optics,
    View,
    dazzled,
    optics_of,
    shapes_of,
    view,
    what_hides,
)
from simulator.rules.harm.hits import Blow, Hit
from simulator.rules.movement.knockback import knockback_distance, recoil_distance
from simulator.rules.shooting import flights
from simulator.rules.shooting.dangerous import Stray, in_the_line, skin
from simulator.rules.shooting.marks import find_mark
from simulator.rules.shooting.template import LENGTH as TEMPLATE_LENGTH
from simulator.rules.shooting.template import half_width
from simulator.rules.shooting.volleys import Attack
from simulator.rules.station.air import in_vacuum

Modifiers = tuple[tuple[str, int], ...]  # each with its label
# The maps take it that a feature's answer turns only on the range, and on whether the line crosses the feature.
TO_HIT = Modifier[Modifiers, [Fighter, Disc, bool]]()  # the shooter, the mark, and whether it is at Long range


@dataclass(frozen=True)
class Aim:
    """The keys of a shot. The last four overrule what the geometry says."""

    target: Name | None = None  # a fighter, a door or a feature
    point: Place | None = None
    weapon: Name | None = None
    profile: Name | None = None
    second: Name | None = None  # a second Sidearm
    second_target: Name | None = None  # its own, for a fighter who may split their fire
    firepower: Annotated[Count, Field(ge=1)] | None = None  # fewer dice than Rapid Fire allows
    modifier: Bonus = 0  # to hit, for a rule that Selene does not know
    cover: Annotated[Cover, one_of("cover", Cover, none="open")] | None = None
    visible: bool | None = None
    include: Names = ()
    exclude: Names = ()


@dataclass(frozen=True)
class Shot:
    shooter: Fighter
    weapon: Weapon
    profile: Profile
    gun: Handling
    target: Fighter | None
    thing: Thing | None  # what is shot at, if it is anything
    title: str
    mark: Disc  # the target's base, or the point aimed at
    distance: float
    long_range: float
    band: Literal["short", "long", "out"]
    sight: View
    start: Point
    near: Point  # where the line reaches the target, or falls short of it
    end: Point
    end_z: float  # the height of the line there
    end_on: Thing | None  # None where the range runs out
    modifiers: tuple[tuple[str, int], ...]
    blind: bool
    automatic: bool
    at_risk: tuple[Fighter, ...]
    hit: Hit
    knockback: float
    recoil: float
    reason: str | None  # why it cannot be fired
    hazards: tuple[Stray, ...] = ()  # the terrain that is at risk too
    re_roll: ReRoll | None = None  # of a miss
    optics: bool = False  # it is aimed through smoke
    past_the_target: tuple[str, ...] = ()  # those who are at risk only because the line carries on
    notes: tuple[tuple[str, str], ...] = ()  # each ability that counts and is not a modifier, and what it does
    ignores_priority: bool = False
    dodge: ReRoll | None = None  # of a hit, which the target may demand
    always_strays: bool = False

    def __hash__(self) -> int:
        return hash((self.shooter.id, self.mark, self.weapon.name))

    @cached_property
    def attack(self) -> Attack:
        return Attack(
            need=self.need,
            skill=self.shooter.stats.bs,
            gun=self.gun,
            automatic=self.automatic,
            can_hit=self.band != "out" or self.form != "line",
            re_roll=self.re_roll,
            takers=tuple(taker.name for taker in self.takers),
            shooter=self.hit.roller,
            target=self.title,
            dodger=Player(self.target.name, self.target.gang) if self.dodge and self.target else None,
            always_strays=self.always_strays,
        )

    @cached_property
    def takers(self) -> list[Fighter | Stray]:
        """All that a stray may hit, in turn."""
        everything: list[Fighter | Stray] = [*self.at_risk, *self.hazards]
        return sorted(
            everything, key=lambda t: t.gap if isinstance(t, Stray) else round(gap(self.shooter.disc, t.disc), 7)
        )

    def modified(self, label: str, value: int) -> "Shot":
        return changed(self, modifiers=(*self.modifiers, (label, value))) if value else self

    def noted(self, ability: str, effect: str) -> "Shot":
        return changed(self, notes=(*self.notes, (ability, effect)))

    def without(self, *labels: str) -> "Shot":
        return changed(self, modifiers=tuple(one for one in self.modifiers if one[0] not in labels))

    def modifier(self, label: str) -> int:
        return dict(self.modifiers).get(label, 0)

    @property
    def bearing(self) -> float:
        return self.sight.bearing

    @property
    def total_modifier(self) -> int:
        return sum(value for _, value in self.modifiers)

    @property
    def need(self) -> int:
        """The natural roll that hits. Above 6 the shot is improbable."""
        return max(self.shooter.stats.bs - self.total_modifier, 2)

    @property
    def form(self) -> Form:
        return self.gun.form

    @property
    def short_range(self) -> float:
        return self.profile.short_range(self.shooter.stats.s)

    @property
    def needs_air(self) -> bool:
        return needs_air(self.weapon.type_of(self.profile), self.gun)

    @property
    def in_arc(self) -> bool:
        """As the shooter now faces. A template must be wholly inside the arc."""
        shooter = self.shooter
        if self.form == "template":
            return (
                within(turn_between(shooter.facing, self.bearing) + half_width(shooter), HALF_ARC) or shooter.arc == 360
            )
        return in_arc(shooter.at, shooter.facing, self.mark, shooter.arc)

    def blow_on(self, fighter: Fighter, natural: int | None = None) -> Blow:
        """They may be nearer or farther than the target."""
        short = bool(self.short_range) and within(gap(self.shooter.disc, fighter.disc), self.short_range)
        return Blow(fighter, self.shooter, natural, ranged=True, short_range=short)

    @property
    def reaches_hull(self) -> bool:
        return bool(self.end_on and self.end_on.kind == "hull")

    @property
    def breach(self) -> Breach | None:
        """The hole that it would make where it ends."""
        return Breach(self.end, self.end_on.id, self.end_z) if self.end_on and self.reaches_hull else None


def in_use(shooter: Fighter, shot: Shot) -> Abilities:
    return abilities_of(shooter) | shot.hit.traits


# What the shooter's abilities and the weapon's make of a shot, and then the target's. Either may give it a `reason`.
LINED_UP = Modifier[Shot, [Fighter, Abilities]](lambda shooter, traits: abilities_of(shooter) | traits)
SHOT_AT = Modifier[Shot, [Fighter]]()
NO_SHOT = Modifier[str | None, [Fighter, Shot]](in_use)  # why not
SPLITS_FIRE = Quality[bool, [Fighter]]()  # whether two Sidearms may have a target each


def needs_air(weapon: WeaponType, gun: Handling) -> bool:
    return gun.needs_air or weapon == "flame"


def gun_of(state: State, shooter: Fighter, name: str | None) -> Weapon:
    carried = {weapon.name: weapon for weapon in reversed(shooter.weapons)}
    if name:
        return carried.get(match(name, carried) or "") or state.weapon(name)
    if not carried:
        raise IllegalStep(f"{shooter.name} has no weapon")
    return next((weapon for weapon in shooter.weapons if shoots(weapon)), shooter.weapons[0])


def range_of(shooter: Fighter, profile: Profile) -> float:
    return TEMPLATE_LENGTH if handling(profile).form == "template" else profile.long_range(shooter.stats.s)


def line_up(
    state: State, shooter: Fighter, aim: Aim, blind: bool = False, weapon: Weapon | None = None, strays: bool = True
) -> Shot:
    """A `weapon` that is given stands in for the one that the aim names. Without `strays`, nobody is put at risk."""
    if not shooter.on_board:
        raise IllegalStep(f"{shooter.name} is not on the board")
    weapon = weapon or gun_of(state, shooter, aim.weapon)
    if aim.profile and weapon not in shooter.weapons:  # one that is tried out comes with any ammunition
        weapon = with_extra(weapon, aim.profile)
    profile = weapon.profile(aim.profile)
    gun = handling(profile, shooter)
    if aim.firepower and gun.firepower_dice:
        gun = gun._replace(firepower_dice=min(aim.firepower, gun.firepower_dice))
    area, template = gun.form != "line", gun.form == "template"
    thing, mark = find_mark(state, shooter, aim.target, aim.point, area, template, gun.defoliates)
    target = state.fighters[thing.id] if thing and thing.kind == "fighter" else None

    optics = Optics() if dazzled(state, mark) else optics_of(shooter, gun)
    sight = view(state, shooter, mark, thing, optics.night_sight)
    clear = sight.unseen != NO_LINE or bool(aim.visible and mark.radius)
    if target:
        sight = VIEW.ask(state, sight, shooter, target)
    if aim.visible is not None:
        sight = sight._replace(unseen=None if aim.visible else "the Arbitrator rules it out of sight")
    sight = sight._replace(cover=aim.cover or sight.cover)

    distance = gap(shooter.disc, mark)
    long_range = range_of(shooter, profile)
    short = profile.short and within(distance, profile.short_range(shooter.stats.s))
    band: Literal["short", "long", "out"] = "short" if short else "long" if within(distance, long_range) else "out"
    known = state.layout.cache(flights.KnownFlights)
    flight = known.at(state.shut, shooter.disc, mark, sight.bearing, long_range, clear, thing)
    run = float(flight.runs[0])
    start, near, end = (along(shooter.at, sight.bearing, way) for way in (shooter.radius, flight.nears[0], run))
    end_on = met_from(state, flight.first_end(state), along(shooter.at, sight.bearing, run - 1e-4))

    modifiers = [
        ("Short range" if short else "Long range", profile.accuracy[0 if short else 1]),
        (f"{sight.cover.title()} cover", -max(COVER_STEPS[sight.cover] - optics.ignores_cover, 0)),
        ("Target Engaged", -1 if target and engaged_with(state, target) else 0),
        ("Prone at Long range", -1 if target and target.prone and not short else 0),
        ("Aimed at a point", 0 if thing or gun.harmless else -2),
        ("Aim", 1 if has_aimed(state, shooter) and not blind else 0),
        ("Blind Fire", -2 if blind else 0),
        ("Two Sidearms", -1 if aim.second else 0),
        ("Your modifier", aim.modifier),
        *dict.fromkeys(TO_HIT.ask(state, (), shooter, mark, not short)),
    ]
    hit = changed(Hit.of(weapon.name, profile, shooter), weapon_type=weapon.type_of(profile))
    shot = Shot(
        shooter=shooter,
        weapon=weapon,
        profile=profile,
        gun=gun,
        target=target,
        thing=thing,
        title=called(state, thing) if thing else "that point",
        mark=mark,
        distance=distance,
        long_range=long_range,
        band=band,
        sight=sight,
        start=start,
        near=near,
        end=end,
        end_z=round(shooter.z + FLIGHT + float(flight.slopes[0]) * run, 8),
        end_on=end_on,
        modifiers=tuple((label, value) for label, value in modifiers if value),
        blind=blind,
        automatic=template or bool(thing and thing.kind in ("hull", "door") and band != "out"),
        at_risk=(),
        hit=hit,
        knockback=knockback_distance(state, weapon, gun, hit.strength),
        recoil=recoil_distance(state, weapon.type_of(profile), hit.strength),
        reason=None,
        re_roll=re_roll_for(state, shooter, Test("hit", hit.traits, weapon=weapon)),
        optics=optics.night_sight,
    )
    shot = LINED_UP.ask(state, shot, shooter, hit.traits)
    if target:
        shot = SHOT_AT.ask(state, shot, target)
    reason = _reason(state, shot, aim) or shot.reason
    if not strays or reason or area or shot.automatic:
        return changed(shot, reason=reason)
    at_risk, past = _at_risk(state, shot, aim, flight)
    hazards = [
        Stray(feature.id, feature.title, skin(feature, mark.at), round(feature_gap(feature, shooter.disc), 7))
        for feature, lines in in_the_line(state, shooter, flight, np.array(shapes_of(state, mark, thing)[:1]))
        if lines[0] and thing != Thing("obstacle", feature.id)
    ]
    return changed(shot, at_risk=at_risk, past_the_target=past, hazards=tuple(hazards))


def cover_of_shot(state: State, shot: Shot) -> list[Obstruction[Thing]]:
    """All that hides some of its target, with the share and the shape; the greatest first."""
    return what_hides(state, shot.shooter, shot.mark, shot.thing, shot.optics)


def other_sidearms(shot: Shot) -> list[str]:
    """Those that could be fired together with this one."""
    spare = list(shot.shooter.weapons)
    if not (shot.gun.sidearm and shot.weapon in spare):
        return []
    spare.remove(shot.weapon)
    return list(dict.fromkeys(weapon.name for weapon in spare if handling(weapon.profiles[0], shot.shooter).sidearm))


def second_shot(state: State, first: Shot, aim: Aim) -> Shot | None:
    """That of the other Sidearm, when two are fired together."""
    if not aim.second:
        return None
    shooter, spare = first.shooter, list(first.shooter.weapons)
    if first.weapon in spare:
        spare.remove(first.weapon)
    weapon = gun_of(state, replace(shooter, weapons=(*spare, *shooter.weapons)), aim.second)
    if aim.second_target:
        aim = Aim(aim.second_target, second=aim.second, firepower=aim.firepower, modifier=aim.modifier)
    shot = line_up(state, shooter, replace(aim, profile=None, second_target=None), first.blind, weapon)
    facings = shooter.facing, first.bearing, shot.bearing, bearing_to(shooter.at, between(first.start, shot.start))
    if (
        shot.reason
        or shot.blind
        or any(all(in_arc(shooter.at, f, s.mark, shooter.arc) for s in (first, shot)) for f in facings)
    ):
        return shot
    return changed(shot, reason=f"{first.title} and {shot.title} are not in one vision arc", at_risk=())


def _reason(state: State, shot: Shot, aim: Aim) -> str | None:
    shooter, weapon, target = shot.shooter, shot.weapon, shot.target
    if problem := wrong_status(state, shooter, ("pinned",) if shot.blind else ("active",)):
        return problem
    if shot.gun.melee:
        return f"a {weapon.name} is for close combat"
    if aim.second and not shot.gun.sidearm:
        return f"only two Sidearms can be fired together, and a {weapon.name} is not one"
    if aim.second_target and not (aim.second and SPLITS_FIRE.ask(False, shooter)):
        return "a second target takes a second Sidearm, and a skill that allows it"
    if not shooter.stats.bs and not shot.automatic:
        return f"{shooter.name} has no Ballistic Skill"
    if loaded(shooter, weapon, shot.profile) < 1:
        name = magazine_of(weapon, shot.profile)
        return f"{shooter.name}'s {name} is {'jammed' if name in shooter.jammed else 'Out of Ammo'}"
    if target and (refusal := UNTARGETABLE.ask(state, None, target)):
        return refusal
    if refusal := NO_SHOT.ask(state, None, shooter, shot):
        return refusal
    if shot.thing and shot.thing.kind == "door" and shot.thing.id not in state.shut:
        return "that door is not closed"
    if shot.sight.unseen and (target or shot.form != "template"):
        met = state.terrain(shooter.z).walls.first(shooter.at, shot.bearing, math.dist(shooter.at, shot.mark.at))[1]
        return shot.sight.unseen + (", and a shut door is in the way" if met and met.kind == "door" else "")
    if not shot.thing and shot.form == "line":
        return "there is no hull, door or fighter there to shoot"
    if target and target.prone and shot.sight.cover != "open" and shot.form != "template":
        return f"{target.name} is Prone and in cover"
    if not shot.blind and not may_turn(state, shooter) and not shot.in_arc:
        return f"that is outside {shooter.name}'s vision arc"
    inside = between(shot.near, shooter.at, 1e-4) if shot.form == "template" and not target else shot.mark.at
    if shot.needs_air and (in_vacuum(state, shooter.at) or in_vacuum(state, between(inside, shooter.at, 1e-4))):
        return "gas and flame cannot be fired within or into a vacuum"
    return None


def _at_risk(
    state: State, shot: Shot, aim: Aim, flight: flights.Flights
) -> tuple[tuple[Fighter, ...], tuple[str, ...]]:
    """Nearest the shooter first; and those of them whom the core rule would not endanger."""
    shooter, target = shot.shooter, shot.target
    engaged = {fighter.id for fighter in engaged_with(state, target)} if target and shot.band != "out" else set()
    spared = {shooter.id, target and target.id, *(state.fighter(name).id for name in aim.exclude)}
    others = [fighter for fighter in state.along(shot.start, shot.end, flights.STRAY_BAND) if fighter.id not in spared]
    by_core_rule, found = engaged, {state.fighter(name).id for name in aim.include}
    if others:
        _, places, beside = flights.endangered(state, shooter, flight, others)
        by_core_rule |= {others[place].id for place in places[beside].tolist()}
        found |= {others[place].id for place in places.tolist()}
    found |= by_core_rule
    at_risk = nearest_first((f for f in state.in_the_open if f.id in found and f.id not in spared), shooter.disc)
    return tuple(at_risk), tuple(fighter.id for fighter in at_risk if fighter.id not in by_core_rule)
