"""Warheads that go off late or at arm's length: Burrowing and Lance-bomb."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from simulator.abilities.answers import trait
from simulator.dice.questions import BEARING, SCATTER, TWO_D6, Why
from simulator.geometry.measure import Disc, Point, along
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import Name, Place
from simulator.model.fighters import Fighter
from simulator.model.state import Bomb, Cloud, State, Token
from simulator.model.weapons import Weapon
from simulator.rules.close_combat.melee import ABOUT_TO_LAND, Bout, Swing, Swings
from simulator.rules.core.actions import remember
from simulator.rules.core.catalogue import Ability, traits_of
from simulator.rules.core.handling import handling, loaded
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import nearest_first
from simulator.rules.core.moments import END_PHASE_OPENS, FIRED
from simulator.rules.core.names import whereabouts
from simulator.rules.core.sight import reveal
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.shooting.ammo import check_ammo
from simulator.rules.shooting.explosions import explode
from simulator.rules.shooting.firing import need_shoot_left, pay_if_unwieldy
from simulator.rules.shooting.volleys import roll_firepower

BESIDE = 1.4  # from a rat's centre to 1" beyond its base


def bombs_of(state: State, kind: str) -> list[Bomb]:
    return [bomb for bomb in state.bombs if bomb.kind == kind]


def take_away(table: Table, bomb: Bomb) -> None:
    left = list(table.state.bombs)
    left.remove(bomb)
    table.set(bombs=tuple(left))


def set_off(table: Table, bomb: Bomb) -> None:
    """One with no Blast hits whoever is nearest, if they are beside it."""
    gun = handling(bomb.weapon.profiles[0])
    marker = Disc(*bomb.at, gun.radius or BESIDE, bomb.z)
    if gun.cloud:
        table.set(clouds=(*table.state.clouds, Cloud(gun.cloud, marker.at, marker.radius, marker.z)))
    if gun.harmless:
        table.say(
            f"It bursts at {whereabouts(table.state, marker.at)}", "blast", path=(marker.at,), radius=marker.radius
        )
    else:
        others = () if gun.radius else nearest_first(table.state.on_board, marker)[1:]
        owner = table.state.fighters.get(bomb.owner)
        explode(table, marker, bomb.weapon, spared=[fighter.id for fighter in others], by=owner)


def _burrowers(fighter: Fighter) -> Iterator[Weapon]:
    """Each with only its profile that burrows."""
    for weapon in fighter.weapons:
        for profile in weapon.profiles:
            if BURROWING in traits_of(profile) and loaded(fighter, weapon, profile) > 0:
                yield replace(weapon, profiles=(profile,))


def _if_it_burrows(state: State, fighter: Fighter) -> Offered:
    return [(weapon.name, {"weapon": weapon.name}) for weapon in _burrowers(fighter)]


@action("burrow", "Burrowing shot", "basic", aim="mark", offers=_if_it_burrows, situational=True)
def burrow(table: Table, fighter: Fighter, to: Place, weapon: Name | None = None) -> None:
    guns = {gun.name: gun for gun in _burrowers(fighter)}
    if not guns:
        raise IllegalStep(f"{fighter.name} has no loaded weapon with Burrowing")
    gun = guns[find("weapon with Burrowing", weapon, guns)] if weapon else next(iter(guns.values()))
    if not table.state.deck.tile_at(to[:2]):
        raise IllegalStep("that is off the board")
    need_shoot_left(table.state, fighter)
    profile = gun.profiles[0]
    pay_if_unwieldy(table, fighter, gun, handling(profile, fighter))
    tests = roll_firepower(table.dice, handling(profile, fighter), fighter).ammo_tests
    table.say(f"{fighter.name} fires the {gun.name} into the floor, towards {whereabouts(table.state, to[:2])}")
    at = _scattered(table, fighter, to[:2])
    if table.state.deck.tile_at(at):
        shell = Bomb("burrowing shell", at, floor_at(table.state, at, to[2]), gun, fighter.id)
        table.set(bombs=(*table.state.bombs, shell))
        table.say(f"The shell will come up at {whereabouts(table.state, at)}", "scatter", path=(to[:2], at))
    else:
        table.say("The shell burrows off the board, and is lost")
    remember(table, fighter, "shoot")
    reveal(table, fighter, traits_of(profile))
    FIRED.fire(table, fighter)
    check_ammo(table, fighter, gun, profile, tests)


def _scattered(table: Table, fighter: Fighter, at: Point) -> Point:
    if table.dice.face("scatter", SCATTER, Why(fighter, "rolls to scatter the shell")) == "hit":
        return at
    distance = table.dice.face("distance", TWO_D6, Why(fighter, "rolls for how far the shell scatters"))
    return along(at, table.dice.face("bearing", BEARING, Why(fighter, "reads the arrow, for the shell")), distance)


def _come_up(table: Table) -> None:
    def strike(shell: Bomb) -> None:
        take_away(table, shell)
        table.say(f"The {shell.weapon.name}'s shell comes up")
        set_off(table, shell)

    table.in_turn(*(partial(strike, shell) for shell in bombs_of(table.state, "burrowing shell")))


def _lance_bomb(table: Table, hits: Swings, fighter: Fighter, bout: Bout) -> Swings:
    def landing(hit: Swing) -> Swing:
        lance, primed = hit.weapon, hit.weapon.profiles[0]
        if LANCE_BOMB not in traits_of(primed):
            return hit
        token = Token("lance spent", fighter=fighter.id, about=lance.name)
        if (spent := table.state.tokens.get(token, 0)) >= max(fighter.copies_of(lance), 1):
            return hit._replace(weapon=replace(lance, profiles=lance.profiles[-1:]))
        table.count(token, spent + 1)
        table.say(f"{fighter.name}'s {lance.name} goes off")
        if radius := handling(primed).radius:
            explode(
                table, hit.target.disc._replace(radius=radius), lance, spared=(fighter.id, hit.target.id), by=fighter
            )
        return hit

    return tuple(map(landing, hits))


BURROWING: Ability = trait(
    "Burrowing",
    'It may be fired at any spot with no hit roll. The shell scatters 2D6" through walls, and strikes as the End phase '
    "opens.",
    actions=(burrow,),
    aftermath=(END_PHASE_OPENS(_come_up),),
    lingers=lambda state: bool(state.bombs),
)
LANCE_BOMB: Ability = trait(
    "Lance-bomb",
    "Its first hit of the battle uses the primed profile, and the rest use the spent one.",
    (ABOUT_TO_LAND(_lance_bomb),),
)
RECORDS = (BURROWING, LANCE_BOMB)
