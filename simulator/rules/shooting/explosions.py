"""Markers and templates against terrain, and the explosions that terrain makes itself."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray

from simulator.dice.questions import Player
from simulator.geometry.measure import EPSILON, TOUCH, Disc, Floats
from simulator.model.events import Cue
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Thing
from simulator.model.state import State
from simulator.model.weapons import Weapon
from simulator.model.words import listed
from simulator.rules.core import checks
from simulator.rules.core.catalogue import KINDS, traits_of
from simulator.rules.core.handling import handling
from simulator.rules.core.hooks import Effect, Trigger
from simulator.rules.core.levels import floors_at
from simulator.rules.core.names import whereabouts
from simulator.rules.core.sight import COVER_STEPS, cover_from
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Blow, Hit
from simulator.rules.harm.injury import suffer
from simulator.rules.harm.shelter import is_solid, open_to, stands_at, with_walls
from simulator.rules.movement.knockback import knockback_distance
from simulator.rules.shooting.blasts import resting_heights, under_blast
from simulator.rules.shooting.dangerous import BLASTED, SCORCHED, hit_terrain, open_to_blasts, skin
from simulator.rules.shooting.impacts import Victim, after_attack, strike
from simulator.rules.shooting.line_of_fire import needs_air
from simulator.rules.station.air import in_vacuum

MARKERS = Effect[tuple[Disc, ...], []]()  # the Blast markers of one burst, which the surroundings may add to
BLAST_OVER = Trigger[[Disc]]()  # a marker, once its hits are resolved


def place_markers(table: Table, marker: Disc) -> tuple[Disc, ...]:
    markers = MARKERS.ask(table, (marker,))
    return tuple(m._replace(z=float(resting_heights(table.state, np.array([m.at]), m.z)[0])) for m in markers)


def from_source(table: Table, hit: Hit, fighter: Fighter, source: Disc, behind: Fighter | None = None) -> Hit:
    """The hit of a blast or a template, with the cover that the fighter has from its source."""
    cover = table.recall(cover_from, (*source.at, source.z), fighter, behind)
    return replace(hit, source=source.at, cover=COVER_STEPS[cover])


def caught_by(
    state: State, fighters: Iterable[Fighter], markers: Sequence[Disc], without: Collection[Thing] = ()
) -> list[tuple[Fighter, Disc]]:
    """Each with the first marker that touches them. The outermost is first, so as to be thrown clear."""
    found = []
    for fighter in fighters:
        for m in markers:
            near = math.dist(m.at, fighter.at) <= m.radius + fighter.radius + TOUCH
            if near and under_blast(state, fighter, np.array([m.at]), m.radius, m.z, without)[0]:
                found.append((fighter, m))
                break
    return sorted(found, key=lambda pair: -round(math.dist(pair[0].at, pair[1].at), 7))


def markers_on(
    state: State, feature: Feature, centres: Floats, radius: float, heights: Floats | float
) -> NDArray[np.bool_]:
    """For each centre, whether a marker there reaches the feature's nearest part, with nothing solid in between."""
    near: NDArray[np.bool_] = np.hypot(*(centres - feature.at).T) <= radius + feature.spread + EPSILON
    if not len(starts := centres[near]):
        return near
    if feature.radius:
        offsets = feature.at - starts
        apart = np.maximum(np.hypot(*offsets.T), 1e-300)
        across, offsets = np.maximum(apart - feature.radius, 0), offsets * (1 - feature.radius / apart)[:, None]
    else:
        points = shapely.points(starts)
        outline = feature.geometry.boundary if len(feature.shape) > 2 else feature.geometry
        across = shapely.distance(feature.geometry, points)
        offsets = shapely.get_coordinates(shapely.shortest_line(outline, points))[::2] - starts
    lengths, z = np.hypot(*offsets.T), np.broadcast_to(heights, len(centres))[near]
    directions = offsets / np.maximum(lengths, 1e-300)[:, None]
    reached = np.hypot(across, np.maximum(np.maximum(feature.bottom - z, z - feature.top), 0.0)) <= radius + EPSILON
    # A floor is in between if it roofs the lower of the two.
    lower = np.where((z < feature.bottom)[:, None], starts, starts + offsets)
    reached &= floors_at(state, lower, np.maximum(z, feature.bottom)) <= np.minimum(z, feature.bottom) + EPSILON
    others = [f for f in state.layout.features if f.id != feature.id and is_solid(f)]
    for level in np.unique(z[reached]).tolist():
        solids = with_walls(state, [f for f in others if stands_at(f, max(level, feature.bottom))])
        runs = solids.near(feature.at, radius + feature.spread).cut_short(starts, directions, lengths, 0, 0)
        reached &= (z != level) | (runs >= lengths - EPSILON)
    near[near] = reached
    return near


def touches(state: State, feature: Feature, marker: Disc) -> bool:
    if math.dist(feature.at, marker.at) > marker.radius + feature.spread + TOUCH:
        return False
    return bool(markers_on(state, feature, np.array([marker.at]), marker.radius, marker.z)[0])


def blast_terrain(table: Table, markers: Sequence[Disc], hit: Hit, harmless: bool = False) -> None:
    """What a blast does to the terrain, once it has dealt with the fighters.

    What it sets off comes next, before the rest of this. A stack keeps that order, since a chain can be too long to
    recurse through.
    """
    for feature in table.state.layout.of_kinds(BLASTED.kinds):
        if any(touches(table.state, feature, marker) for marker in markers):
            BLASTED.fire_at(table, feature, hit)
    chained = bool(table.chain)
    table.chain += tuple(partial(BLAST_OVER.fire, table, marker) for marker in reversed(markers))
    for feature in reversed(open_to_blasts(table.state, hit, harmless)):
        if marker := next((m for m in markers if touches(table.state, feature, m)), None):
            table.chain += (partial(hit_terrain, table, feature.id, hit, skin(feature, marker.at)),)
    while table.chain and not chained:
        place = len(table.chain) - 1
        table.chain[place]()
        table.chain = table.chain[:place] + table.chain[place + 1 :]


def scorched(state: State, feature: Feature, shape: shapely.Polygon, shooter: Fighter) -> bool:
    if not feature.geometry.intersects(shape) or not feature.bottom - 2 < shooter.z <= feature.top + 2:
        return False
    spot = *skin(feature, shooter.at), min(max(shooter.z, feature.bottom), feature.top)
    return bool(open_to(state, shooter, np.array([spot]), [Thing("obstacle", feature.id)])[0])


def scorch_terrain(table: Table, shooter: Fighter, shape: shapely.Polygon, hit: Hit) -> None:
    for feature in table.state.layout.features:
        kind = KINDS[feature.kind]
        if (kind.dangerous or SCORCHED in kind.answers) and scorched(table.state, feature, shape, shooter):
            if kind.dangerous:
                hit_terrain(table, feature.id, hit, skin(feature, shooter.at))
            else:
                SCORCHED.fire_at(table, feature, hit)


def explode(
    table: Table,
    marker: Disc,
    weapon: Weapon,
    avoidable: bool = False,
    spared: Collection[str] = (),
    by: Fighter | None = None,
) -> None:
    """A weapon's hit on all under a marker. If it is `avoidable`, an Initiative check avoids it.

    It is the environment's doing, unless it is `by` a fighter.
    """
    state, profile = table.state, weapon.profiles[0]
    gun = handling(profile)
    hit = Hit(weapon.name, profile.strength, profile.ap, profile.damage, traits_of(profile), area=True)
    if by:
        hit = replace(hit, roller=Player(by.name, by.gang), attacker=by.id)
    cue = Cue(title=weapon.name, at=(*marker.at, marker.z))
    table.say(
        f"It bursts at {whereabouts(state, marker.at)}", "blast", path=(marker.at,), radius=marker.radius, cue=cue
    )
    markers = place_markers(table, marker)
    exposed = [f for f in state.in_the_open if not (needs_air(weapon.type_of(profile), gun) and in_vacuum(state, f.at))]
    burst = [Thing("obstacle", f.id) for f in state.layout.features if f.volatile and f.at == marker.at]
    caught = caught_by(state, (f for f in exposed if f.id not in spared), markers, burst)
    table.say(f"The blast touches {listed(fighter.name for fighter, _ in caught) or 'nobody'}")
    victims = [Victim(Blow(fighter), from_source(table, hit, fighter, source)) for fighter, source in caught]

    def catch(victim: Victim) -> None:
        fighter = victim.blow.victim
        if avoidable and checks.initiative(table, fighter, "to get clear"):
            table.say(f"{fighter.name} gets clear")
        elif not hit.strength:
            suffer(table, fighter, hit)
        else:
            strike(table, victim, knockback_distance(state, weapon, gun, hit.strength))
            after_attack(table, victim)

    table.in_turn(*(partial(catch, victim) for victim in victims))
    blast_terrain(table, markers, hit)
