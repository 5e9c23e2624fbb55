"""Ductways: the short ways through a wall, for a fighter or a shot."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simulator.geometry.measure import Disc, Point, along, bearing_to, gap, nearest_on, within
from simulator.hazards.effects import come_out
from simulator.model.errors import IllegalStep
from simulator.model.fields import Bearing, Name, Place
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.model.words import capital, inches, listed
from simulator.rules.core.handling import handling
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.levels import bears
from simulator.rules.core.measuring import fighters_within, is_within, nearest_room, need_space, opposed
from simulator.rules.core.moments import FIRED
from simulator.rules.core.names import feature_title, whereabouts
from simulator.rules.core.sight import reveal
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.movement.knockback import recoil
from simulator.rules.shooting.ammo import check_ammo
from simulator.rules.shooting.declaring import ready
from simulator.rules.shooting.firing import let_fly, pay_if_unwieldy
from simulator.rules.shooting.impacts import Victim, after_attack, strike
from simulator.rules.shooting.line_of_fire import Aim, Shot, gun_of
from simulator.rules.shooting.volleys import roll_firepower
from simulator.rules.station.air import in_vacuum

DUCTWAY = "ductway"
LONGEST_DUCT, THROUGH_A_DUCT = 2.0, 5


def _through_a_wall(layout: Layout, shape: Sequence[Point]) -> tuple[Point, ...]:
    """From one point, a ductway runs square through the nearest wall."""
    if len(shape) > 2:
        raise IllegalStep("a ductway's shape is its two ends")
    if len(shape) == 2:
        return tuple(shape)
    walls = [wall.ends for wall in layout.deck.walls if wall.kind == "bulkhead"]
    wall = min(walls, key=lambda ends: math.dist(shape[0], nearest_on(shape[0], *ends)), default=None)
    if not wall or math.dist(shape[0], nearest_on(shape[0], *wall)) > 1 + layout.wall_thickness:
        return along(shape[0], 270, 1), along(shape[0], 90, 1)
    middle, across = nearest_on(shape[0], *wall), bearing_to(*wall) + 90
    return along(middle, across, -1), along(middle, across, 1)


def _ducts(state: State, fighter: Fighter) -> Iterator[tuple[Feature, Disc]]:
    """Each ductway with an end in reach, and its other end."""
    for duct in state.features(DUCTWAY):
        ends = sorted((Disc(*end, 0.0, duct.bottom) for end in duct.shape), key=lambda end: gap(end, fighter.disc))
        for near, far in (ends, ends[::-1]):
            if is_within(state, fighter, near, 1):
                yield duct, far
                break


def _far_end(state: State, fighter: Fighter, name: str | None) -> tuple[Feature, Disc]:
    for duct, far in _ducts(state, fighter):
        if not name or state.feature(name) == duct:
            return duct, far
    raise IllegalStep(f'{fighter.name} is not within 1" of the end of a ductway')


@action(
    "crawl-through-ductway",
    "Crawl through ductway",
    "double",
    situational=True,
    offers=lambda state, fighter: [("", {"feature": duct.id}) for duct, _ in _ducts(state, fighter)],
)
def crawl_through_ductway(
    table: Table, fighter: Fighter, to: Place | None = None, facing: Bearing | None = None, feature: Name | None = None
) -> None:
    """To anywhere within 1" of the far end; left to itself, as near the end as there is room."""
    state = table.state
    duct, far = _far_end(state, fighter, feature)
    onward = bearing_to(duct.at, far.at)
    there = replace(fighter, at=to[:2] if to else along(far.at, onward, 0.01), z=duct.bottom)
    if to:
        need_space(state, there, there.at)
    end = there.at if to else nearest_room(state, there, polite=True)
    if not end or not bears(state, end, there.z) or not is_within(state, replace(there, at=end), far, 1):
        raise IllegalStep(
            'that is not a place to stand within 1" of the far end'
            if to
            else 'there is no room at the far end that is 1" from the enemy'
        )
    table.change(fighter, at=end, z=there.z, facing=onward if facing is None else facing % 360)
    path = (fighter.at, duct.at, end)
    table.say(
        f"{fighter.name} crawls through to {whereabouts(table.state, end)}",
        "move",
        fighter=fighter.id,
        path=path,
        label="Ductway",
    )
    come_out(table, fighter)


def _duct_targets(state: State, fighter: Fighter) -> Offered:
    for duct, far in _ducts(state, fighter):
        enemies = (other for other in fighters_within(state, far, 1) if opposed(state, fighter, other))
        yield from ((enemy.name, {"feature": duct.id, "target": enemy.id}) for enemy in enemies)
        for weapon in dict.fromkeys(fighter.weapons):
            for profile in (one for one in weapon.profiles if handling(one, fighter).form != "line"):
                keys = {
                    "feature": duct.id,
                    "point": list(far.at),
                    "weapon": weapon.name,
                    "profile": profile.name or None,
                }
                yield f"{weapon.title(profile)} at the far end", keys


@action("fire-through-ductway", "Fire through ductway", "basic", situational=True, offers=_duct_targets)
def fire_through_ductway(
    table: Table,
    fighter: Fighter,
    target: Name | None = None,
    point: Place | None = None,
    feature: Name | None = None,
    weapon: Name | None = None,
    profile: Name | None = None,
) -> None:
    """At an enemy within 1" of the far end. A Blast or a template may be aimed at a point there."""
    state = table.state
    _, far = _far_end(state, fighter, feature)
    victim = state.fighter(target) if target else None
    mark = victim.disc if victim else Disc(*point[:2], 0.0, far.z) if point else far
    if victim and not (victim in fighters_within(state, far, 1) and opposed(state, fighter, victim)):
        raise IllegalStep(f'{victim.name} is not within 1" of the far end, or is no enemy')
    if not victim and not (within(gap(mark, far), 1) and state.terrain(far.z).walls.clear(far.at, mark.at)):
        raise IllegalStep('that is not within 1" of the far end')
    aim = Aim(weapon=weapon, profile=profile, cover="open", visible=True)
    aim = replace(aim, target=victim.id) if victim else replace(aim, point=(*mark.at, mark.z))
    fighter = table.change(fighter, facing=bearing_to(fighter.at, mark.at))
    gun = gun_of(state, fighter, weapon)
    if not victim and handling(gun.profile(profile), fighter).form == "line":
        raise IllegalStep(f'the {gun.name} needs a "target": only a Blast or a template can be aimed at a point')
    shot = ready(table.state, fighter, aim, blind=False)[0]
    pay_if_unwieldy(table, fighter, shot.weapon, shot.gun)
    if shot.form == "template":
        _flood(table, shot, far)
        return
    # The roll is a flat one, so it is neither the shooter's own skill nor modified.
    shooter, end = replace(fighter, stats=replace(fighter.stats, bs=THROUGH_A_DUCT)), shot.near if victim else mark.at
    flat = replace(
        shot, shooter=shooter, mark=mark, modifiers=(), at_risk=(), hazards=(), near=end, end=end, end_on=None
    )
    let_fly(table, [flat], aim)


def _flood(table: Table, shot: Shot, far: Disc) -> None:
    """A template hits all within 2" of the far end."""
    state, fighter = table.state, shot.shooter
    caught = [other for other in fighters_within(state, far, 2) if other.id != fighter.id]
    caught = [other for other in caught if not (shot.needs_air and in_vacuum(state, other.at))]
    names = listed(other.name for other in caught) or "nobody"
    tests = roll_firepower(table.dice, shot.gun, fighter).ammo_tests
    table.say(f"{fighter.name} fires through the ductway, and catches {names}")
    reveal(table, fighter, shot.hit.traits)
    FIRED.fire(table, fighter)
    for hit in (Victim(shot.blow_on(other), replace(shot.hit, source=far.at)) for other in caught):
        strike(table, hit, shot.knockback)
        after_attack(table, hit)
    check_ammo(table, fighter, shot.weapon, shot.profile, tests)
    recoil(table, fighter, shot.bearing, shot.recoil)


def _long_ducts(state: State) -> Iterator[Problem]:
    for duct in state.features(DUCTWAY):
        if not within(length := math.dist(*duct.shape), LONGEST_DUCT):
            yield Problem(
                f'{capital(feature_title(state, duct))} is {inches(length, LONGEST_DUCT)} long, and 2" is the most.',
                duct.at,
            )


RECORDS = (
    Kind(
        DUCTWAY,
        "A crawlway through a wall. Fighters can crawl through it, or shoot through it on a 5+.",
        family="Structure",
        width=0,
        fit=_through_a_wall,
        actions=(crawl_through_ductway, fire_through_ductway),
        errors=_long_ducts,
    ),
)
