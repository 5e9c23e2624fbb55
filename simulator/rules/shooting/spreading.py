"""Where the further hits of Rapid Fire go: for a line of fire, a template and a blast."""

import math
from collections import Counter
from itertools import cycle, islice

from simulator.dice.questions import Why
from simulator.geometry.measure import gap, half_angle, turn_between
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.measuring import fighters_within, opposed
from simulator.rules.core.table import Table
from simulator.rules.shooting.area_attacks import burst, land_blast, lay_template
from simulator.rules.shooting.blasts import placed
from simulator.rules.shooting.impacts import Impacts
from simulator.rules.shooting.line_of_fire import Aim, Shot
from simulator.rules.shooting.target_priority import shot_at

SPREAD = 3.0


def share_hits(table: Table, shot: Shot, aim: Aim, hits: int) -> list[tuple[Fighter, int]]:
    """The first hit is the target's. Each other may go to an enemy near it who is no harder to hit."""
    assert shot.target
    options = (shot.target.id, *(table.recall(_beside_the_target, shot, aim) if hits > 1 else ()))
    shooter = shot.shooter
    if shot.gun.reckless:  # they go to as many as they can
        extra = list(islice(cycle(options), 1, hits))
    else:
        extra = [
            table.dice.choose("hits", Why(shooter, f"Who takes {shooter.name}'s hit {n + 1} of {hits}?"), options)
            for n in range(1, hits)
        ]
    return [(table.state.fighters[name], times) for name, times in Counter([shot.target.id, *extra]).items()]


def _beside_the_target(state: State, shot: Shot, aim: Aim) -> list[str]:
    assert shot.target
    found = []
    for other in fighters_within(state, shot.target.disc, SPREAD):
        if other.id not in (shot.target.id, shot.shooter.id) and (
            shot.gun.reckless or opposed(state, shot.shooter, other)
        ):
            line = shot_at(state, shot, aim, other, strays=False)
            if not line.reason and line.band != "out" and line.need <= shot.need and _in_one_arc(shot, line):
                found.append(other.id)
    return found


def _in_one_arc(first: Shot, second: Shot) -> bool:
    shooter = first.shooter
    widths = sum(half_angle(shooter.at, shot.mark) for shot in (first, second))
    return first.blind or turn_between(first.bearing, second.bearing) - widths <= shooter.arc


def lay_templates(table: Table, shot: Shot, hits: int) -> Impacts:
    """Whoever is nearest the weapon takes all the hits, and the others one each."""
    impacts = lay_template(table, shot)
    if hits == 1 or not impacts.victims:
        return impacts
    nearest = min(impacts.victims, key=lambda victim: gap(shot.shooter.disc, victim.blow.victim.disc))
    table.say(f"{nearest.blow.victim.name} is nearest, and takes {hits} hits")
    return impacts._replace(victims=tuple(v._replace(times=hits) if v is nearest else v for v in impacts.victims))


def land_blasts(table: Table, shot: Shot, on_target: bool, markers: int) -> Impacts:
    """After a hit the further markers go within 3" of the first. After a miss each scatters on its own."""
    each = [land_blast(table, shot, on_target)]
    for number in range(2, markers + 1):
        each.append(_further_marker(table, shot, number) if on_target else land_blast(table, shot, False))
    victims = tuple(victim for one in each for victim in one.victims)
    hull = next((one.hull for one in each if one.hull), None)
    return Impacts(victims, hull, markers=tuple(marker for one in each for marker in one.markers))


def _further_marker(table: Table, shot: Shot, number: int) -> Impacts:
    state, shooter, first = table.state, shot.shooter, table.recall(placed, shot)
    near = fighters_within(state, first._replace(radius=0.0), SPREAD)
    others = [f.id for f in near if 0 < math.dist(f.at, first.at) <= SPREAD and opposed(state, shooter, f)]
    why = Why(shooter, f"Where does {shooter.name}'s marker {number} go?")
    if (id := table.dice.choose("hits", why, ("the same place", *others))) in others:
        return burst(table, shot, state.fighters[id].at, state.fighters[id].z)
    return burst(table, shot, first.at, first.z)
