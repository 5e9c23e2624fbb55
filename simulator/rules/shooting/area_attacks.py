"""Firing a Blast or a Template weapon: where it comes down, and whom it touches."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from simulator.dice.questions import BEARING, D6, Why
from simulator.geometry.measure import Disc, Flags, Floats, Point, bearing_to, run_to_edge
from simulator.model.events import Cue
from simulator.model.fighters import Fighter
from simulator.model.layout import climb_cost
from simulator.model.state import Cloud, State
from simulator.model.words import listed, short_inches
from simulator.rules.core.hooks import Trigger
from simulator.rules.core.measuring import called
from simulator.rules.core.names import whereabouts
from simulator.rules.core.table import Table
from simulator.rules.harm.shelter import open_to
from simulator.rules.shooting import blasts
from simulator.rules.shooting.dangerous import open_to_blasts
from simulator.rules.shooting.explosions import BLAST_OVER, MARKERS, caught_by, from_source, markers_on, place_markers
from simulator.rules.shooting.impacts import Impacts, Victim
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.shooting.template import under_template

Caught = list[tuple[Fighter, Disc]]  # each with where the hit comes from
# Before it is settled who is hit. It is given a test of whether the fighter would be, in any state.
UNDER_THE_MARKER = Trigger[[Fighter, Callable[[State], bool]]]()


def _after_dives(table: Table, caught: Caught, find: Callable[[State], Caught]) -> Caught:
    def is_caught(fighter: Fighter, state: State) -> bool:
        return any(other.id == fighter.id for other, _ in find(state))

    before = table.state
    for fighter, _ in caught:
        UNDER_THE_MARKER.fire(table, fighter, partial(is_caught, fighter))
    return caught if table.state is before else find(table.state)


def caught_by_template(state: State, shot: Shot) -> list[Fighter]:
    return under_template(state, shot.shooter, shot.start, shot.bearing, shot.needs_air, shot.mark)


def template_reaches(state: State, shot: Shot) -> bool:
    """Whether it gets to the door or the feature that it is aimed at, which takes no sight of it."""
    spot = np.array([(*shot.mark.at, shot.mark.z)])
    return shot.band != "out" and bool(open_to(state, shot.shooter, spot, [shot.thing] if shot.thing else [])[0])


def _in_the_flame(state: State, shot: Shot) -> Caught:
    return [(fighter, shot.shooter.disc) for fighter in caught_by_template(state, shot)]


def lay_template(table: Table, shot: Shot) -> Impacts:
    caught = _after_dives(table, table.recall(_in_the_flame, shot), lambda state: _in_the_flame(state, shot))
    return Impacts(_victims(table, shot, caught))


def land_blast(table: Table, shot: Shot, on_target: bool) -> Impacts:
    shooter, aimed = shot.shooter, table.recall(blasts.placed, shot)
    if on_target:
        return burst(table, shot, aimed.at, aimed.z)
    drawn = bool(blasts.drawn_to(table.state, shot))
    distance = blasts.roll_scatter(table.dice, drawn, shooter)
    if distance == blasts.DUD:
        table.say("A misfire: the round is a dud")
        return Impacts()
    if distance == blasts.ON_SHOOTER:
        table.say(f"A misfire: it goes off on {shooter.name}")
        return burst(table, shot, shooter.at, shooter.z)
    why = Why(shooter, "reads the arrow, for the way that the blast scatters")
    bearing = 0.0 if drawn else table.dice.bearing(why, lambda: table.recall(_sorts_of_landing, shot)[distance - 1])
    return _scatter(table, shot, bearing, distance)


class Scatters(NamedTuple):
    """For every landing of a missed marker, and then for its bursting where it is placed, and on the shooter."""

    landings: blasts.Landings
    fighters: dict[str, Flags]  # whether it touches each
    terrain: dict[str, Flags]


def every_scatter(state: State, shot: Shot, bearings: Floats, distances: Floats) -> Scatters:
    """The rule's own tests of where a marker stops and what it touches, for all its landings at once."""
    spread, aimed = blasts.landings(state, shot, bearings, distances), blasts.placed(state, shot)
    centres, stays = np.vstack((spread.inside, aimed.at, shot.shooter.at)), np.append(spread.on_board, (True, True))
    z = np.append(spread.heights, (*blasts.resting_heights(state, np.array([aimed.at]), aimed.z), shot.shooter.z))
    radius = shot.gun.radius
    near = {f.id for f in (*state.around(aimed.at, distances.max() + radius), *state.around(shot.shooter.at, radius))}
    exposed = [fighter for fighter in blasts.exposed(state, shot) if fighter.id in near]
    return Scatters(
        spread,
        {f.id: blasts.under_blast(state, f, centres, radius, z) & stays for f in exposed},
        {
            f.id: markers_on(state, f, centres, radius, z) & stays
            for f in open_to_blasts(state, shot.hit, shot.gun.harmless)
        },
    )


def _sorts_of_landing(state: State, shot: Shot) -> list[list[Hashable]]:
    """For each distance and bearing, the hull or edge that it meets and all that it touches."""
    spread, fighters, terrain = every_scatter(state, shot, np.array(BEARING.faces, float), np.array(D6.faces, float))
    outer = [thing if thing and thing.kind in ("hull", "edge") else None for thing in spread.things]
    met = [outer[stop] for stop in spread.stops.tolist()]
    touched = (flags[: len(met)].tolist() for flags in (*fighters.values(), *terrain.values()) if flags.any())
    always_counts = shot.gun.cloud or MARKERS.is_watched(state) or BLAST_OVER.is_watched(state)
    sorts: list[Hashable] = [sort if always_counts or any(sort) else None for sort in zip(met, *touched, strict=True)]
    return [sorts[first : first + len(BEARING.faces)] for first in range(0, len(sorts), len(BEARING.faces))]


def _landing(state: State, shot: Shot, bearing: float, distance: float) -> blasts.Landing:
    return blasts.landings(state, shot, np.array([float(bearing)]), np.array([distance])).first(state)


def _scatter(table: Table, shot: Shot, bearing: float, distance: float) -> Impacts:
    state, start = table.state, blasts.aim_point(shot)
    end, inside, z, met = landed = table.recall(_landing, shot, bearing, distance)
    length = short_inches(math.dist(start, end))
    text = f"It scatters {length}" + (f", and stops at {called(state, met)}" if met else "")
    table.say(text, "scatter", "Scatter stops at walls" if met else "", path=(start, end), label=f"Scatter {length}")
    if met and met.kind == "edge":
        table.say("It leaves the board")
        return Impacts()
    impacts = burst(table, shot, inside, z, shown_at=end)
    return impacts._replace(hull=(landed.breach, 1)) if landed.breach else impacts


def burst(table: Table, shot: Shot, centre: Point, z: float, shown_at: Point | None = None) -> Impacts:
    state, radius, at = table.state, shot.gun.radius, shown_at or centre
    cue = Cue(by=shot.shooter.id, title=shot.weapon.title(shot.profile), at=(*centre, z))
    table.say(f"It bursts at {whereabouts(table.state, at)}", "blast", path=(at,), radius=radius, cue=cue)
    markers = place_markers(table, Disc(*centre, radius, z))
    if cloud := shot.gun.cloud:
        table.set(clouds=(*table.state.clouds, *(Cloud(cloud, marker.at, radius, marker.z) for marker in markers)))
        table.take_effect()
    if shot.gun.harmless:
        return Impacts(markers=markers)

    def touched(state: State) -> Caught:
        return caught_by(state, blasts.exposed(state, shot), markers)

    caught = _in_order(table, shot, _after_dives(table, touched(state), touched))
    return Impacts(_victims(table, shot, caught), markers=markers)


def _in_order(table: Table, shot: Shot, caught: Caught) -> Caught:
    """The attacker picks, for as long as it can matter."""
    left = {fighter.id: (fighter, marker) for fighter, marker in caught}
    ordered: Caught = []
    while any(_could_bump(*one, other, shot.knockback) for one, (other, _) in permutations(left.values(), 2)):
        why = Why(shot.shooter, f"Whom does {shot.shooter.name}'s blast strike {'next' if ordered else 'first'}?")
        ordered.append(left.pop(table.dice.choose("order", why, tuple(left))))
    return [*ordered, *left.values()]


def _could_bump(fighter: Fighter, marker: Disc, other: Fighter, knockback: float) -> bool:
    """One on whom the marker is centred may be thrown any way."""
    bearing = bearing_to(marker.at, other.at if marker.at == fighter.at else fighter.at)
    contact = Disc(*other.at, other.radius + fighter.radius)
    return not climb_cost(other.z - fighter.z) and run_to_edge(fighter.at, bearing, contact) < knockback


def _victims(table: Table, shot: Shot, caught: list[tuple[Fighter, Disc]]) -> tuple[Victim, ...]:
    table.say(f"The {shot.form} touches {listed(fighter.name for fighter, _ in caught) or 'nobody'}")
    behind = shot.shooter if shot.form == "template" else None
    return tuple(
        Victim(shot.blow_on(fighter), from_source(table, shot.hit, fighter, source, behind))
        for fighter, source in caught
    )
