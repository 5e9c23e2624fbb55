"""Bomb delivery rats: sending one off, how it runs, and attacks on it."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from simulator.abilities.answers import item
from simulator.abilities.bombs import bombs_of, set_off, take_away
from simulator.abilities.granting import own_action
from simulator.dice.questions import BEARING, EITHER_PLAYER, Someone, Why
from simulator.geometry.measure import MM_PER_INCH, Disc, Point, bearing_to, gap, within
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import Count, Name, Place
from simulator.model.fighters import Fighter
from simulator.model.state import Bomb, State
from simulator.model.weapons import Weapon
from simulator.rules.close_combat.arms import in_hand
from simulator.rules.close_combat.melee import attack_dice, to_hit
from simulator.rules.core import checks
from simulator.rules.core.actions import remember
from simulator.rules.core.facts import Achieved
from simulator.rules.core.handling import handling, shoots
from simulator.rules.core.hooks import Quality
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import enemies, fighters_within, is_within, nearest_first
from simulator.rules.core.moments import PRIORITY_SETTLED
from simulator.rules.core.names import whereabouts
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.harm.shelter import open_to
from simulator.rules.movement.pushes import slides
from simulator.rules.shooting.ammo import check_ammo
from simulator.rules.shooting.blasts import stoppers
from simulator.rules.shooting.explosions import BLAST_OVER
from simulator.rules.shooting.firing import SHOOTING_OVER, let_fly, need_shoot_left, pay_if_unwieldy
from simulator.rules.shooting.line_of_fire import Aim, Shot, line_up
from simulator.rules.shooting.template import teardrop

RUN, LEASH = 6.0, 9.0
RADIUS, HEIGHT = 0.4, 0.5
TO_HIT_A_RAT = -1
STAYS = "nobody"
RATS_KEEP_OFF = Quality[float, [Fighter]]()  # inches


def _rats(state: State) -> list[Bomb]:
    return bombs_of(state, "bomb rat")


def _base(rat: Bomb) -> Disc:
    return Disc(*rat.at, RADIUS, rat.z)


def _roller(state: State, rat: Bomb) -> Someone:
    return state.fighters.get(rat.owner) or EITHER_PLAYER


def _grenades(fighter: Fighter) -> dict[str, Weapon]:
    thrown = (weapon for weapon in fighter.weapons if handling(weapon.profiles[0]).reloading == "thrown")
    return {weapon.name: weapon for weapon in thrown if fighter.loaded(weapon) > 0}


def _loads(state: State, fighter: Fighter) -> Offered:
    return [(name, {"weapon": name}) for name in _grenades(fighter)]


@own_action("wargear", "bomb delivery rats", "send-rat", "Send a bomb rat", "basic", _loads, aim="mark")
def send_rat(table: Table, fighter: Fighter, to: Place, weapon: Name | None = None) -> None:
    if not (grenades := _grenades(fighter)):
        raise IllegalStep(f"{fighter.name} has no grenade for a rat to carry")
    grenade = grenades[find("grenade", weapon, grenades)] if weapon else next(iter(grenades.values()))
    rat = Bomb("bomb rat", fighter.at, fighter.z, grenade, fighter.id)
    table.set(bombs=(*table.state.bombs, rat))
    table.say(f"{fighter.name} lets a rat go, with a {grenade.name}")
    check_ammo(table, fighter, grenade, grenade.profiles[0], 1)
    steered = checks.intelligence(table, fighter, "to steer the rat")
    _run(table, rat, to[:2] if steered else None, RUN + fighter.radius + RADIUS)


def _run(table: Table, rat: Bomb, goal: Point | None, most: float = RUN) -> None:
    """In a straight line. With no goal, it goes as far as it can by the Scatter die."""
    state, roller = table.state, _roller(table.state, rat)
    if goal:
        bearing, most = bearing_to(rat.at, goal), min(most, math.dist(rat.at, goal))
    else:
        bearing = table.dice.face("bearing", BEARING, Why(roller, "reads the arrow, for the way that the rat runs"))
    end = _as_far_as(state, rat, bearing, most)
    take_away(table, rat)
    table.say(f"The rat runs to {whereabouts(table.state, end)}", "scatter", path=(rat.at, end))
    rat = _shy_away(table, replace(rat, at=end, z=floor_at(state, end, rat.z)))
    meets_a_rat = any(within(gap(_base(other), _base(rat)), 1) for other in _rats(table.state))
    if meets_a_rat or fighters_within(state, _base(rat), 1):
        _may_go_off(table, rat, 2)
    else:
        table.set(bombs=(*table.state.bombs, rat))


def _as_far_as(state: State, rat: Bomb, bearing: float, most: float) -> Point:
    return slides(stoppers(state, rat.at, most + 1, rat.z), _base(rat), np.array([float(bearing)]), most)[0].end


def _shy_away(table: Table, rat: Bomb) -> Bomb:
    for lord in table.state.on_board:
        keep_off = RATS_KEEP_OFF.ask(0.0, lord)
        if keep_off and is_within(table.state, lord, _base(rat), keep_off):
            end = _as_far_as(table.state, rat, bearing_to(lord.at, rat.at), keep_off - gap(lord.disc, _base(rat)))
            table.say(f"The rat shies away from {lord.name}", "scatter", path=(rat.at, end))
            rat = replace(rat, at=end, z=floor_at(table.state, end, rat.z))
    return rat


def _may_go_off(table: Table, rat: Bomb, need: int) -> None:
    if table.dice.at_least("rat", need, Why(_roller(table.state, rat), "rolls to see if the rat's bomb goes off")):
        set_off(table, rat)
    else:
        table.say("The rat's bomb does not go off")


def _scurry(table: Table, rat: Bomb) -> None:
    state, owner = table.state, table.state.fighters.get(rat.owner)
    if rat not in state.bombs:  # another has blown it up
        return
    in_call = owner and owner.status in ("active", "pinned") and within(gap(owner.disc, _base(rat)), LEASH)
    if not (owner and in_call and checks.intelligence(table, owner, "to steer the rat")):
        _run(table, rat, None)
        return
    foes = [enemy.id for enemy in nearest_first(enemies(state, owner), _base(rat))]
    id = table.dice.choose("rat", Why(owner, f"At whom does {owner.name}'s rat run?"), (*foes, STAYS))
    _run(table, rat, state.fighters[id].at if id in foes else rat.at)


def _all_scurry(table: Table) -> None:
    table.in_turn(*(partial(_scurry, table, rat) for rat in _rats(table.state)))


def _hit(table: Table, rat: Bomb) -> None:
    if rat in table.state.bombs:
        take_away(table, rat)
        table.say("The rat is killed")
        _may_go_off(table, rat, 4)


def _blasted(table: Table, marker: Disc) -> None:
    state = table.state
    if any(cloud.at == marker.at and cloud.kind == "smoke" for cloud in state.clouds):
        return
    for rat in _rats(state):
        near = within(gap(marker, _base(rat)), 0) and abs(marker.z - rat.z) <= marker.radius
        if near and state.terrain(rat.z).walls.clear(marker.at, rat.at):
            _hit(table, rat)


def _scorched(table: Table, shooter: Fighter, shots: tuple[Shot, ...]) -> None:
    for shot in (shot for shot in shots if shot.form == "template"):
        for rat in _rats(table.state):
            under = teardrop(shot.start, shot.bearing).dwithin(shapely.Point(rat.at), RADIUS)
            if under and open_to(table.state, shot.shooter, np.array([(*rat.at, rat.z)]), [])[0]:
                _hit(table, rat)


def _rat_numbered(state: State, number: int) -> Bomb:
    if not 1 <= number <= len(rats := _rats(state)):
        raise IllegalStep(f"there is no bomb rat {number}")
    return rats[number - 1]


def _to_shoot(state: State, fighter: Fighter) -> Offered:
    for number, rat in enumerate(_rats(state), 1):
        for weapon in filter(shoots, dict.fromkeys(fighter.weapons)):
            if handling(weapon.profile(None)).form == "line":
                yield f"at {whereabouts(state, rat.at)}, {weapon.name}", {"rat": number, "weapon": weapon.name}


@action("shoot-rat", "Shoot a bomb rat", "basic", offers=_to_shoot, situational=True)
def shoot_rat(table: Table, fighter: Fighter, rat: Count = 1, weapon: Name | None = None) -> None:
    state, quarry = table.state, _rat_numbered(table.state, rat)
    need_shoot_left(state, fighter)
    # A fighter of its size stands in for it, so that sight, cover and strays are judged as for any shot.
    small = Fighter("bomb rat", "the rat", "", quarry.at, z=quarry.z, base=2 * RADIUS * MM_PER_INCH, height=HEIGHT)
    aim = Aim(small.id, weapon=weapon)
    shot = line_up(replace(state, fighters={**state.fighters, small.id: small}), fighter, aim)
    if shot.weapon not in fighter.weapons:
        raise IllegalStep(f"{fighter.name} carries no {shot.weapon.name}")
    if problem := shot.reason or (shot.form != "line" and "a blast or a template is aimed at the spot, with Shoot"):
        raise IllegalStep(f"{fighter.name} cannot shoot the rat: {problem}")
    pay_if_unwieldy(table, fighter, shot.weapon, shot.gun)
    remember(table, fighter, "shoot")
    table.in_turn(
        partial(let_fly, table, [replace(shot, target=None, thing=None).modified("A rat", TO_HIT_A_RAT)], aim),
        lambda: _hit(table, quarry) if Achieved(fighter.id, "hit", "") in table.facts else None,
    )


def _to_strike(state: State, fighter: Fighter) -> Offered:
    rats = enumerate(_rats(state), 1)
    return [
        (f"at {whereabouts(state, rat.at)}", {"rat": n}) for n, rat in rats if is_within(state, fighter, _base(rat), 1)
    ]


@action("strike-rat", "Strike a bomb rat", "basic", offers=_to_strike, situational=True)
def strike_rat(table: Table, fighter: Fighter, rat: Count = 1) -> None:
    quarry = _rat_numbered(table.state, rat)
    if not is_within(table.state, fighter, _base(quarry), 1):
        raise IllegalStep(f'that rat is not within 1" of {fighter.name}')
    weapons, why = attack_dice(fighter, in_hand(fighter, ()), charged=False), Why(fighter, "rolls to hit the rat")
    if any(table.dice.at_least("hit", to_hit(fighter, weapon, TO_HIT_A_RAT), why) for weapon in weapons):
        _hit(table, quarry)
    else:
        table.say(f"{fighter.name} misses the rat")


RATS = item(
    "bomb delivery rats",
    'Sends a grenade off on a rat, which runs 6" now and after each Priority roll, steered on an Intelligence test. '
    'If it stops within 1" of anyone it goes off on a 2+. Attacks on it are at -1, and a hit sets it off on a 4+.',
    actions=(send_rat, shoot_rat, strike_rat),
    rolls=("rat",),
    choices=("rat",),
    aftermath=(PRIORITY_SETTLED(_all_scurry), BLAST_OVER(_blasted), SHOOTING_OVER(_scorched)),
    lingers=lambda state: bool(state.bombs),
)
RECORDS = (RATS,)
