"""A battle's rounds: their phases, Priority, whose turn it is, and the end of each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from simulator.dice.questions import D6, Why
from simulator.model.errors import IllegalStep
from simulator.model.events import Ruling
from simulator.model.fighters import Fighter
from simulator.model.records import changed
from simulator.model.state import Battle, State, Token
from simulator.model.words import capital, gang_title, listed, player_of
from simulator.rules.battle.victory import ends_if, still_in
from simulator.rules.core.actions import setting_up, turn_order
from simulator.rules.core.catalogue import scenario_of
from simulator.rules.core.hooks import Effect, Trigger
from simulator.rules.core.moments import (
    PRIORITY_SETTLED,
    ROUND_ENDED,
)
from simulator.rules.core.sight import hide_again
from simulator.rules.core.steps import Offered, action, offered_if
from simulator.rules.core.table import Table

UNTIL_THE_ROUND_ENDS = {"alert", "concussion", "disarmed"}
MOST_TIES = 20  # fixed dice could tie for ever
PHASE_NAMES = {
    "deployment": "Deployment",
    "priority": "Priority",
    "action": "Action phase",
    "end": "End phase",
    "over": "Battle over",
}
BEFORE_PRIORITY = Trigger[[]]()
SEIZES_PRIORITY = Effect[str | None, []]()  # the gang that has it with no roll-off


def need_phase(state: State, *phases: str) -> Battle:
    if not state.battle:
        raise IllegalStep("that is for a battle, and this is free play")
    if state.battle.phase not in phases:
        now = state.battle.phase
        raise IllegalStep("the battle is over" if now == "over" else f"that cannot be done now, in {PHASE_NAMES[now]}")
    return state.battle


def once_at_set_up(token: Token) -> Callable[[State], Offered]:
    """Offers a roll during a station's deployment, until its token is set."""
    return lambda state: offered_if(
        state.battle and state.layout.is_station and setting_up(state) and token not in state.tokens
    )


def ready_fighters(state: State, gang: str | None = None) -> list[Fighter]:
    return [fighter for fighter in state.on_board if fighter.ready and gang in (None, fighter.gang)]


def may_activate(state: State) -> list[Fighter]:
    """Those who could be the next to act. Nobody is while an activation is under way."""
    if not (battle := state.battle) or battle.phase != "action" or state.activation:
        return []
    return [f for f in ready_fighters(state, battle.turn) if f.id in battle.group or not battle.group]


def _before_priority(state: State) -> Offered:
    return offered_if(state.battle and state.battle.phase in ("deployment", "priority"))


@action("priority", "Roll for Priority", board_offers=_before_priority)
def priority(table: Table) -> None:
    battle = need_phase(table.state, "deployment", "priority")
    if not (gangs := still_in(table.state)):
        raise IllegalStep("there is nobody to fight the battle")
    BEFORE_PRIORITY.fire(table)
    if (first := SEIZES_PRIORITY.ask(table, None)) in gangs:
        order = sorted(gangs, key=lambda gang: gang != first)
    else:
        order = roll_off(table, gangs, "priority", "rolls for Priority", battle.priority if len(gangs) == 2 else None)
    begin_actions(table, order[0], order)


def roll_off(
    table: Table, gangs: list[str], name: str, words: str, loses_ties: str | None = None, tries: int = MOST_TIES
) -> list[str]:
    """Highest first. Those who tie roll again between themselves, unless one of them loses ties."""
    if len(gangs) == 1 or not tries:
        return gangs
    rolls = {gang: table.dice.face(name, D6, Why(player_of(gang), words)) for gang in gangs}
    result = capital(listed(f"{gang_title(gang)} rolled {roll}" for gang, roll in rolls.items()))
    ranks = [[gang for gang in gangs if rolls[gang] == roll] for roll in sorted(set(rolls.values()), reverse=True)]
    if len(ranks) == 1 and loses_ties in gangs:
        table.say(f"{result}, and a tie goes against {gang_title(loses_ties or '')}, who had Priority last")
        return sorted(gangs, key=lambda gang: gang == loses_ties)
    again = f"{result}, so {'they' if len(ranks) == 1 else 'those who tie'} roll again"
    table.say(result if len(ranks) == len(gangs) else again)
    return [gang for tied in ranks for gang in roll_off(table, tied, name, words, None, tries - 1)]


def begin_actions(table: Table, gang: str, order: Sequence[str] = (), ruling: Ruling = "") -> None:
    assert table.state.battle
    battle = replace(table.state.battle, phase="action", priority=gang, turn=gang, order=tuple(order), under_way=False)
    table.set(battle=battle)
    then = f", and then come {listed(map(gang_title, order[1:]))}" if len(order) > 2 else ""
    table.say(f"Round {battle.round}: Priority goes to {gang_title(gang)}{then}", ruling=ruling)
    PRIORITY_SETTLED.fire(table)
    settle_turn(table)


def settle_turn(table: Table, passing: bool = False) -> None:
    """Give the turn to a gang that can take it, or go on to the End phase."""
    state, battle = table.state, table.state.battle
    if not battle or battle.phase != "action" or state.activation:
        return
    ready = {fighter.id: fighter.gang for fighter in ready_fighters(state)}
    group = tuple(name for name in battle.group if name in ready and battle.turn in (None, ready[name]))
    order = turn_order(state)
    first = (order.index(battle.turn) if battle.turn in order else 0) + (1 if passing and not group else 0)
    turn = next((gang for gang in order[first:] + order[:first] if gang in ready.values()), None)
    if turn is None or (group, turn) != (battle.group, battle.turn):
        table.set(battle=changed(battle, group=group, turn=turn, phase="end" if turn is None else "action"))
    if turn is None:
        table.say(f"Everyone has acted: the End phase of round {battle.round} begins")


def end_round(table: Table) -> None:
    ROUND_ENDED.fire(table)
    hide_again(table)
    for fighter in table.state.on_board:
        if not fighter.ready or fighter.sits_out or UNTIL_THE_ROUND_ENDS & {*fighter.conditions}:
            lasting = tuple(condition for condition in fighter.conditions if condition not in UNTIL_THE_ROUND_ENDS)
            table.change(fighter, ready=not fighter.sits_out, sits_out=False, conditions=lasting)
    battle = table.state.battle
    if not battle:
        for fighter in table.state.on_board:  # in free play there may be no next activation
            table.condition(fighter, "blind", on=False)
        table.set(free_round=table.state.free_round + 1)
        table.say("The End phase is over")
    elif not ends_if(table, scenario_of(table.state).after_a_round):
        table.set(
            battle=replace(battle, phase="priority", round=battle.round + 1, turn=None, group=(), under_way=False)
        )
        table.say(f"Round {battle.round} is over")
