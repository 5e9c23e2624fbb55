"""Carrying out an action: the reactions that it draws, the action itself, and all that follows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from simulator.dice.questions import Dice
from simulator.dice.rolling import Roller, Waiting
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.rules.battle import rounds
from simulator.rules.battle.activations import finish_activation
from simulator.rules.battle.victory import check_for_winner
from simulator.rules.close_combat.fighting import stand_if_engaged
from simulator.rules.core.actions import end_actions, remember
from simulator.rules.core.moments import ACTED, DECLARED, wasted
from simulator.rules.core.steps import Action
from simulator.rules.core.table import Table
from simulator.rules.morale import nerve
from simulator.rules.movement.falling import teeter
from simulator.rules.station import air


def perform(table: Table, action: Action, fighter: Fighter | None, arguments: dict[str, Any]) -> None:
    """An action that has been allowed and paid for: any reactions to it, the action, and all that follows."""
    table.doing = action.do

    def act() -> None:
        action.play(table, **arguments, **({"fighter": table[fighter]} if fighter else {}))

    def finish() -> None:
        if fighter and action.cost:
            remember(table, fighter, action.do)
            ACTED.fire(table, fighter)
        settle(table)

    def act_if_able() -> None:
        assert fighter
        now = table[fighter]
        if now.status != fighter.status or _refusal_of(table.state, action, now, arguments):
            end_actions(table, fighter)
            table.say(f"{fighter.name} cannot go through with it")
        elif wasted(fighter) not in table.done:
            act()

    if not (fighter and action.cost and draws_a_reaction(table, fighter, action)):
        table.in_turn(act, finish)
    elif problem := _refusal_of(table.state, action, fighter, arguments):  # nobody reacts to what cannot be done
        raise IllegalStep(problem)
    else:
        table.in_turn(partial(DECLARED.fire, table, fighter, action), act_if_able, finish)


def draws_a_reaction(table: Table, fighter: Fighter, action: Action) -> bool:
    """Found by trying it as far as the first die or choice. Most who could react cannot see the fighter."""
    if not DECLARED.is_answered(table.state, fighter):
        return False
    trial = Table(table.state, _asking_everything())
    trial.done, trial.doing = table.done, table.doing
    try:
        DECLARED.fire(trial, fighter, action)
    except Waiting:
        return True
    return bool(trial.state is not table.state or trial.events or trial.facts or trial.done != table.done)


def _asking_everything() -> Dice:
    return Roller("", asking=("rolls", "choices"))


def _refusal_of(state: State, action: Action, fighter: Fighter, arguments: dict[str, Any]) -> str | None:
    return refusal_in(lambda dice: action.play(Table(state, dice), fighter=fighter, **arguments))


def refusal_in(rule: Callable[[Dice], object]) -> str | None:
    """Why a rule is illegal, if it is, found by trying it as far as its first die."""
    try:
        rule(_asking_everything())
    except IllegalStep as error:
        return str(error)
    except Waiting:
        pass
    return None


def settle(table: Table) -> None:
    """What follows every action and every stage of the End phase: falls, Nerve tests, victory and the turn."""
    while table.floored or table.casualties:
        while table.floored:
            id, table.floored = table.floored[0], table.floored[1:]
            if table.first_time(Token("teetered", fighter=id)):  # once each, so that a chain of falls and panics ends
                teeter(table, table.state.fighters[id])
        nerve.take_nerve_tests(table)
    table.done = frozenset()
    stand_if_engaged(table)
    air.smother(table, table.state.on_board)
    check_for_winner(table)
    activation = table.state.activation
    if activation and not table.state.fighters[activation.fighter].on_board:
        finish_activation(table)
    rounds.settle_turn(table)
