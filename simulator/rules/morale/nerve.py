"""Nerve, running for cover and rallying."""

from dataclasses import replace
from functools import partial

from simulator.dice.questions import TWO_D6, Dice, Why
from simulator.model.errors import IllegalStep
from simulator.model.events import Deed
from simulator.model.fields import Spot
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.rules.close_combat.melee import strike_as_they_go
from simulator.rules.core import checks
from simulator.rules.core.actions import ANY_STATUS, activation_of, turn_order
from simulator.rules.core.checks import Occasion
from simulator.rules.core.hooks import Modifier
from simulator.rules.core.measuring import engaged_with, friends_within
from simulator.rules.core.steps import action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import home_turf
from simulator.rules.morale.refuges import safest
from simulator.rules.movement.moving import half_move, walk
from simulator.rules.movement.passages import Perch
from simulator.rules.movement.routes import as_far_as, heading_for, route

NEARBY = 3.0
GOT_CLEAR = "got clear"  # a token for one whose run from a fight a preview has skipped
# What slow work counts against a preview's budget, in runs of a plain stage. See `Table.expect_effort`.
EFFORT_OF_FINDING_COVER = 200
FRIENDS_FOR_ONE_EFFORT = 2  # measuring to so many counts as one
TESTS_NERVE = Modifier[bool, [Fighter, Fighter]]()  # whether a fighter does, for that casualty


def keeps_nerve(table: Table, fighter: Fighter, why: str, bonus: int = 0, occasion: Occasion = "nerve") -> bool:
    friends = table.recall(friends_within, fighter, NEARBY)
    table.expect_effort(len(friends) // FRIENDS_FOR_ONE_EFFORT)
    steady = sum(friend.status != "injured" and "broken" not in friend.conditions for friend in friends)
    return checks.cool(table, fighter, why, steady + bonus, occasion)


def _witnesses(state: State, casualty: Fighter) -> list[Fighter]:
    """Only other juves mind the loss of one."""
    near = friends_within(state, casualty, NEARBY)
    return [f for f in near if TESTS_NERVE.ask(state, casualty.rank != "juve" or f.rank == "juve", f, casualty)]


def take_nerve_tests(table: Table) -> None:
    """Each friend near a new casualty tests once for it, even if it fell and was then finished off."""
    while table.casualties:
        casualty, state = table.casualties[0], table.state
        # A preview may pass over panic that can hurt nobody, but whoever breaks from a fight can be struck.
        matters = table.minds_nerve or any(
            engaged_with(state, f) for c in table.casualties for f in table.recall(_witnesses, c)
        )
        table.casualties = tuple(other for other in table.casualties if other.id != casualty.id)
        if matters:
            witnesses = table.recall(_witnesses, casualty)
            table.in_turn(*(partial(_test_nerve, table, friend, casualty) for friend in witnesses))


def _test_nerve(table: Table, fighter: Fighter, casualty: Fighter) -> None:
    if Token(GOT_CLEAR, fighter=fighter.id) not in table.done:
        nerve_test(table, fighter, f"on seeing {casualty.name} fall")


def nerve_test(table: Table, fighter: Fighter, why: str, bonus: int = 0) -> None:
    """One who fails is Broken."""
    if not table[fighter].on_board:
        return
    if keeps_nerve(table, table[fighter], why, bonus):
        table.say(f"{fighter.name} keeps their nerve")
    else:
        break_nerve(table, table[fighter])


def break_nerve(table: Table, fighter: Fighter) -> None:
    table.condition(fighter, "broken")
    table.change(fighter, ready=False)
    if activation := activation_of(table.state, fighter):
        table.set(activation=replace(activation, actions=0, won=False, free=""))
    table.say(f"{fighter.name} is Broken")
    if table.minds_nerve or engaged_with(table.state, table[fighter]):
        flee(table, table[fighter])


def flee(table: Table, fighter: Fighter, to: Perch | None = None) -> None:
    """Run for cover: towards `to`, or else to the safest place in reach. One who is Engaged must first break away."""
    if fighter.held_by or not fighter.on_board or "shackled" in fighter.conditions:
        return
    if engaged_with(table.state, fighter):
        if not checks.initiative(table, fighter, "to break away", occasion="retreat"):
            table.say(f"{fighter.name} cannot break away")
            return
        table.say(f"{fighter.name} breaks away")
        table.in_turn(partial(strike_as_they_go, table, fighter), partial(_leave_the_fight, table, fighter, to))
    else:
        _run(table, fighter, to)


def _leave_the_fight(table: Table, fighter: Fighter, to: Perch | None) -> None:
    state, fighter = table.state, table[fighter]
    if not fighter.standing or fighter.held_by:
        return
    # Their going changes the odds of anyone else who would break from the same enemies.
    if table.minds_nerve or any(len(engaged_with(state, enemy)) > 1 for enemy in engaged_with(state, fighter)):
        _run(table, fighter, to)
    else:
        table.done |= {Token(GOT_CLEAR, fighter=fighter.id)}


def roll_to_run(dice: Dice, fighter: Fighter) -> float:
    if fighter.prone:
        return half_move(fighter)
    return int(dice.face("distance", TWO_D6, Why(fighter, "rolls for how far they run")))


def _run(table: Table, fighter: Fighter, to: Perch | None) -> None:
    allowance = roll_to_run(table.dice, fighter)
    table.expect_effort(EFFORT_OF_FINDING_COVER)
    at, z = to or safest(table.state, fighter, allowance)
    way = route(table.state, fighter, at, (), allowance, z) or route(table.state, fighter, at, z=z)
    if way and way.length:
        walk(
            table,
            fighter,
            as_far_as(table.state, fighter, way, allowance),
            "crawls for cover" if fighter.prone else "runs for cover",
        )
    else:
        table.say(f"{fighter.name} cowers where they are")


@action(
    "run-for-cover",
    "Run for cover",
    "double",
    when=ANY_STATUS,
    offers=lambda state, fighter: offered_if("broken" in fighter.conditions),
)
def run_for_cover(table: Table, fighter: Fighter, to: Spot | None = None) -> None:
    if "broken" not in fighter.conditions:
        raise IllegalStep(f"{fighter.name} is not Broken")
    flee(table, fighter, heading_for(table.state, fighter, to) if to else None)


def rally(table: Table) -> None:
    for gang in turn_order(table.state):
        bonus = 1 if home_turf(gang) in table.state.tokens else 0
        for fighter in [f for f in table.state.on_board if f.gang == gang and "broken" in f.conditions]:
            rallied = keeps_nerve(table, table[fighter], "to rally", bonus, "rally")
            table.condition(fighter, "broken", on=not rallied)
            table.say(f"{fighter.name} {'rallies' if rallied else 'stays Broken'}")
            if rallied:
                table.credit(Deed("rallied", fighter.id, fighter.id))
