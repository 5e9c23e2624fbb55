"""What the chems that take over a fighter's mind do to them: frenzon, kalma and obscura."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from simulator.abilities.answers import item, shown
from simulator.abilities.charge_skills import can_charge
from simulator.abilities.combat_skills import BERSERKER
from simulator.abilities.ranged_traits import RECKLESS
from simulator.abilities.recovery_aids import UNSTOPPABLE
from simulator.abilities.resilience import NERVES_OF_STEEL, TRUE_GRIT
from simulator.dice.questions import D6, TWO_D6, Why
from simulator.geometry.measure import along, gap, within
from simulator.geometry.paths.shortest import Route
from simulator.model.errors import IllegalStep
from simulator.model.fields import Bearing
from simulator.model.fighters import Fighter, Influence
from simulator.model.places import compass
from simulator.model.state import State
from simulator.rules.battle.performing import perform
from simulator.rules.close_combat.charging import charge_range, charge_route, falling_short
from simulator.rules.close_combat.fighting import charge
from simulator.rules.core.actions import MOVES, REFUSAL, activation_of, barred, pay_for
from simulator.rules.core.catalogue import Ability
from simulator.rules.core.influences import exert, lift
from simulator.rules.core.measuring import enemies
from simulator.rules.core.moments import ACTIVATED, COMPELLED, DECLARED, END_PHASE_OPENS, wasted
from simulator.rules.core.sockets import Answer, Watch
from simulator.rules.core.steps import Action, Offered, action
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import toughness_of
from simulator.rules.movement.moving import move, stand_up, walk, walk_straight

KALMA, OBSCURA = "kalma", "obscura"
WANDERING = "obscura's Movement"


def on_chem(name: str, *hooks: Answer | Watch[Fighter], includes: tuple[Ability, ...] = ()) -> Ability:
    return item(name, "", (*hooks, shown(f"On {name}")), includes=includes)


def _ways_to_enemies(state: State, fighter: Fighter) -> Iterator[tuple[Fighter, Route]]:
    """The nearest first."""
    for enemy in sorted(enemies(state, fighter), key=lambda enemy: gap(fighter.disc, enemy.disc)):
        with suppress(IllegalStep):
            yield enemy, charge_route(state, fighter, enemy)


def _quarry(state: State, fighter: Fighter) -> list[Fighter]:
    """Those whom a Charge could reach."""
    farthest, found = charge_range(fighter, 3), []
    for enemy, way in _ways_to_enemies(state, fighter):
        if not within(gap(fighter.disc, enemy.disc), farthest):
            break
        if within(way.cost, farthest) and can_charge(state, fighter, enemy):
            found.append(enemy)
    return found


def _closing(state: State, fighter: Fighter) -> Route | None:
    for enemy, way in _ways_to_enemies(state, fighter):
        return falling_short(state, fighter, enemy, way, fighter.stats.m)
    return None


def _close_in(way: Route, table: Table, fighter: Fighter) -> None:
    walk(table, fighter, way, "moves")


def _made_to(table: Table, fighter: Fighter, action: Action, **keys: str) -> None:
    pay_for(table, fighter, action)
    perform(table, action, table[fighter], keys)


def _rampage(table: Table, fighter: Fighter) -> None:
    def get_up() -> None:
        if not barred(table.state, fighter, stand_up):
            _made_to(table, fighter, stand_up)

    def go() -> None:
        state, now = table.state, table[fighter]
        if not activation_of(state, now):
            return
        if fighter.standing and not barred(state, now, charge) and (quarry := table.recall(_quarry, now)):
            names = {enemy.name: enemy.id for enemy in reversed(quarry)}
            why = Why(now, f"Whom does frenzon drive {now.name} to charge?")
            table.say(f"Frenzon drives {now.name} to charge")
            _made_to(
                table,
                now,
                charge,
                target=names[table.dice.choose("quarry", why, tuple(dict.fromkeys(e.name for e in quarry)))],
            )
        elif not barred(state, now, move) and (way := table.recall(_closing, now)):
            table.say(f"Frenzon drives {now.name} towards the nearest enemy")
            _made_to(table, now, replace(move, play=partial(_close_in, way)))

    table.in_turn(get_up, go)


def _shakes_off(table: Table, fighter: Fighter, chem: str) -> bool:
    if over := table.dice.at_least(
        "chem", 12 - toughness_of(fighter), Why(fighter, f"rolls to shake off {chem}"), TWO_D6
    ):
        lift(table, fighter, chem)
        table.say(f"{fighter.name} shakes off the {chem}")
    return over


def _doze(table: Table, fighter: Fighter, action: Action) -> None:
    if not _shakes_off(table, fighter, KALMA):
        table.done |= {wasted(fighter)}
        table.say(f"{fighter.name} is lost in kalma, and wastes the action")


def _dream(table: Table, fighter: Fighter) -> None:
    inches = table.dice.face("distance", D6, Why(fighter, "rolls for their Movement, on obscura"))
    exert(table, lift(table, fighter, WANDERING), Influence(WANDERING, sets=(("m", inches),)))
    table.say(f'On obscura, {fighter.name} has Movement {inches}"')


def _come_down(table: Table, fighter: Fighter) -> None:
    if _shakes_off(table, fighter, OBSCURA):
        exert(table, lift(table, fighter, WANDERING), Influence(COMING_DOWN.name))
    else:
        table.say(f"{fighter.name} is still on obscura")


def _listless(table: Table, fighter: Fighter) -> None:
    if (activation := activation_of(table.state, fighter)) and activation.actions > 1:
        table.set(activation=replace(activation, actions=1))
        table.say(f"{fighter.name} is coming down from obscura, and has one action")


def _no_steering(state: State, refusal: str | None, fighter: Fighter, action: Action) -> str | None:
    return (
        f"{fighter.name} is on obscura, and can only Wander" if action.do in MOVES and action is not wander else refusal
    )


def _bearings(state: State, fighter: Fighter) -> Offered:
    bearings = range(0, 360, 45) if fighter.is_under(OBSCURA) else ()
    return [(compass(fighter.at, along(fighter.at, bearing, 1)), {"bearing": bearing}) for bearing in bearings]


@action("wander", "Wander", "simple", offers=_bearings, situational=True)
def wander(table: Table, fighter: Fighter, bearing: Bearing) -> None:
    if not fighter.is_under(OBSCURA) or "shackled" in fighter.conditions:
        raise IllegalStep(f"{fighter.name} must be free, and on obscura")
    if not fighter.is_under(WANDERING):
        _dream(table, fighter)
    inches = table[fighter].stats.m
    walk_straight(table, fighter, bearing, inches, inches, "wanders")


ON_FRENZON = on_chem(
    "frenzon", COMPELLED(_rampage), includes=(BERSERKER, NERVES_OF_STEEL, TRUE_GRIT, UNSTOPPABLE, RECKLESS)
)
ON_KALMA = on_chem(KALMA, DECLARED(_doze))
ON_OBSCURA = on_chem(
    OBSCURA, ACTIVATED(_dream), REFUSAL(_no_steering), END_PHASE_OPENS.watch(_come_down), includes=(RECKLESS,)
)
COMING_DOWN = item("coming down", "", (ACTIVATED(_listless), shown("Coming down")))
