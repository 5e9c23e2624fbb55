"""A battle's rounds: Priority, activations and the winner."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from simulator.dice.questions import D6, Why
from simulator.model.errors import IllegalStep
from simulator.model.events import Ruling
from simulator.model.fields import Bearing, Names
from simulator.model.fighters import Fighter
from simulator.model.state import Activation, Battle, State, Token
from simulator.model.words import capital, counted, gang_title, listed, player_of, short_inches
from simulator.rules.core.actions import ANY_STATUS, setting_up, turn_order
from simulator.rules.core.catalogue import Ending, scenario_of
from simulator.rules.core.hooks import Effect, Modifier, Quality, Trigger
from simulator.rules.core.influences import lift_all
from simulator.rules.core.kinds import working
from simulator.rules.core.measuring import engaged_with, friends_within, near_feature
from simulator.rules.core.moments import (
    ACTIVATED,
    ACTIVATION_ENDED,
    ACTIVATION_ENDING,
    BATTLE_ENDED,
    BRAVES_FIRE,
    COMPELLED,
    PRIORITY_SETTLED,
    ROUND_ENDED,
)
from simulator.rules.core.sight import hide_again
from simulator.rules.core.steps import Offered, action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import suffer
from simulator.rules.morale.bottling import crew_of, has_quit
from simulator.rules.morale.insanity import come_round, rave
from simulator.rules.morale.nerve import flee
from simulator.rules.movement.climbing import give_up_climb
from simulator.rules.shooting.blaze import FLAMES, burn
from simulator.rules.station.air import breathe, smother

GROUP_SIZE = {"leader": 2, "champion": 1, "ganger": 0, "juve": 0}
GROUP_RANGE = 3.0
UNTIL_THE_ROUND_ENDS = {"alert", "concussion", "disarmed"}
MOST_TIES = 20  # fixed dice could tie for ever
PHASE_NAMES = {
    "deployment": "Deployment",
    "priority": "Priority",
    "action": "Action phase",
    "end": "End phase",
    "over": "Battle over",
}


class Leading(NamedTuple):
    """What a fighter can take along in a Group Activation."""

    size: int
    reach: float


BEFORE_PRIORITY = Trigger[[]]()
SEIZES_PRIORITY = Effect[str | None, []]()  # the gang that has it with no roll-off
KEEPS_THE_TURN = Effect[bool, []]()  # asked when the turn would pass
BATTLE_ENDING = Trigger[[]]()  # the last chance to score
GROUP_ACTIVATION = Modifier[Leading, [Fighter]]()
ANSWERS_FROM_AFAR = Quality[bool, [Fighter, Fighter]]()  # whether the second can take the first along at any distance


def leading(state: State, fighter: Fighter) -> Leading:
    return GROUP_ACTIVATION.ask(state, Leading(GROUP_SIZE[fighter.rank], GROUP_RANGE), fighter)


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


def _before_priority(state: State) -> Offered:
    if state.battle and state.battle.phase in ("deployment", "priority"):
        yield "", {}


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
    _begin_actions(table, order[0], order)


def roll_off(
    table: Table, gangs: list[str], name: str, words: str, loses_ties: str | None = None, tries: int = MOST_TIES
) -> list[str]:
    """Highest first. Those who tie roll again between themselves, unless one of them loses ties."""
    if len(gangs) == 1 or not tries:
        return gangs
    rolls = {gang: table.dice.face(name, D6, Why(player_of(gang), words)) for gang in gangs}
    result = capital(listed(f"{gang_title(gang)} rolls {roll}" for gang, roll in rolls.items()))
    ranks = [[gang for gang in gangs if rolls[gang] == roll] for roll in sorted(set(rolls.values()), reverse=True)]
    if len(ranks) == 1 and loses_ties in gangs:
        table.say(f"{result}, and a tie goes against {gang_title(loses_ties or '')}, who had Priority last")
        return sorted(gangs, key=lambda gang: gang == loses_ties)
    again = f"{result}, so {'they' if len(ranks) == 1 else 'those who tie'} roll again"
    table.say(result if len(ranks) == len(gangs) else again)
    return [gang for tied in ranks for gang in roll_off(table, tied, name, words, None, tries - 1)]


def _begin_actions(table: Table, gang: str, order: Sequence[str] = (), ruling: Ruling = "") -> None:
    assert table.state.battle
    battle = replace(table.state.battle, phase="action", priority=gang, turn=gang, order=tuple(order), under_way=False)
    table.set(battle=battle)
    then = f", and then come {listed(map(gang_title, order[1:]))}" if len(order) > 2 else ""
    table.say(f"Round {battle.round}: Priority goes to {gang_title(gang)}{then}", ruling=ruling)
    PRIORITY_SETTLED.fire(table)
    settle_turn(table)


def _make_way(table: Table, fighter: Fighter) -> None:
    if table.state.battle and table.state.battle.phase in ("deployment", "priority"):
        BEFORE_PRIORITY.fire(table)
        _begin_actions(table, fighter.gang, ruling="Skipping Priority")  # the players have settled it between them
    if table.state.activation:
        finish_activation(table)


@action("activate", when=ANY_STATUS)
def activate(table: Table, fighter: Fighter, group: Names = (), facing: Bearing | None = None) -> None:
    _make_way(table, fighter)
    fighter = table[fighter]
    if not fighter.on_board:  # lost as the last activation ended
        return
    if table.state.battle:
        _take_turn(table, fighter, group)
    activation = Activation(fighter.id, faced=fighter.facing if engaged_with(table.state, fighter) else None)
    table.set(activation=activation)
    table.condition(fighter, "blind", on=False)
    fighter = table.change(fighter, ready=False, facing=fighter.facing if facing is None else facing % 360)
    table.say(
        f"{fighter.name} activates" + (f", with {listed(table.state.fighter(n).name for n in group)}" if group else "")
    )
    if not breathe(table, fighter):
        table.set(activation=replace(activation, actions=1, held=True))
    ACTIVATED.fire(table, fighter)
    smother(table, [table[fighter]] if table[fighter].on_board else [])
    if "blaze" in table[fighter].conditions and not _acts_on_fire(table, table[fighter]):
        table.set(activation=replace(activation, actions=0))
        burn(table, table[fighter])
    elif "insane" in table[fighter].conditions:
        rave(table, table[fighter])
    else:
        COMPELLED.fire(table, fighter)


def _acts_on_fire(table: Table, fighter: Fighter) -> bool:
    """One who does still takes the fire's hit."""
    why = Why(fighter, f"Does {fighter.name} act as usual, and let the fire burn?")
    if not (BRAVES_FIRE.ask(table.state, False, fighter) and table.dice.agrees("burn", why)):
        return False
    table.say(f"{fighter.name} burns, and fights on")
    suffer(table, fighter, FLAMES)
    return True


def group_candidates(state: State, fighter: Fighter) -> list[Fighter]:
    size, reach = leading(state, fighter)
    if size < 1 or not state.battle or state.battle.group:
        return []
    friends = friends_within(state, fighter, reach)
    for relay in (feature for feature in state.layout.having("relay") if working(state, feature)):
        others = [f for f in state.on_board if f.gang == fighter.gang and f.id != fighter.id and f not in friends]
        friends += [friend for friend in others if near_feature(state, friend, relay, relay.reach)]
    afar = (f for f in state.on_board if ANSWERS_FROM_AFAR.ask(False, f, fighter) and f not in (fighter, *friends))
    return [friend for friend in (*friends, *afar) if friend.ready]


def _take_turn(table: Table, fighter: Fighter, group: tuple[str, ...]) -> None:
    state = table.state
    battle = need_phase(state, "action")
    if not fighter.ready:
        raise IllegalStep(f"{fighter.name} is not Ready")
    if battle.group and fighter.id not in battle.group:
        raise IllegalStep(f"{listed(state.fighters[name].name for name in battle.group)} must act first, in the group")
    if fighter.gang != battle.turn:
        raise IllegalStep(f"it is the turn of {gang_title(battle.turn or '')}")
    named, (size, reach) = list(dict.fromkeys(map(state.fighter, group))), leading(state, fighter)
    most = 0 if battle.group else max(size, 0)
    if len(named) > most:
        raise IllegalStep(f"{fighter.name} can take {counted(most, 'other') if most else 'nobody'} along")
    for friend in named:
        if friend not in group_candidates(state, fighter):
            raise IllegalStep(f"{friend.name} is not a Ready friend within {short_inches(reach)} of {fighter.name}")
    waiting = (*(name for name in battle.group if name != fighter.id), *(friend.id for friend in named))
    table.set(battle=replace(battle, group=waiting, under_way=True))


@action("group", when=ANY_STATUS)
def name_group(table: Table, fighter: Fighter, group: Names) -> None:
    """Name a Group Activation without acting yet, so that its members can go in any order."""
    if not group:
        raise IllegalStep("a Group Activation needs at least one other fighter")
    _make_way(table, fighter)
    _take_turn(table, table[fighter], group)
    assert table.state.battle
    table.set(battle=replace(table.state.battle, group=(fighter.id, *table.state.battle.group)))
    table.say(f"{fighter.name} leads {listed(table.state.fighter(name).name for name in group)} in a Group Activation")


@action("end-activation", when=(*ANY_STATUS, "out"))
def end_activation(table: Table, fighter: Fighter | None = None) -> None:
    current = table.state.activation
    if current and (not fighter or fighter.id == current.fighter):
        finish_activation(table)
    elif fighter and (not table.state.battle or not fighter.on_board):
        give_up_climb(table, fighter)
        table.say(f"{fighter.name}'s activation ends")
        ACTIVATION_ENDED.fire(table, fighter)
    else:
        raise IllegalStep(f"{fighter.name} is not activating" if fighter else "nobody is activating")


def finish_activation(table: Table) -> None:
    activation = table.state.activation
    assert activation
    fighter = table.state.fighters[activation.fighter]
    ACTIVATION_ENDING.fire(table, fighter)
    if fighter.on_board and "broken" in fighter.conditions and activation.actions and not activation.taken:
        flee(table, fighter)
    if activation.ordered_by in table.state.fighters:
        table.say(f"{fighter.name} has carried out the order")
        fighter = table.state.fighters[activation.ordered_by]
    if activation.lucid and "insane" in table[fighter].conditions:
        come_round(table, fighter)
    give_up_climb(table, fighter)
    table.set(activation=None)
    table.say(f"{fighter.name}'s activation ends")
    ACTIVATION_ENDED.fire(table, fighter)
    if battle := table.state.battle:
        mid_group = any(friend.id in battle.group for friend in ready_fighters(table.state, battle.turn))
        settle_turn(table, passing=mid_group or not KEEPS_THE_TURN.ask(table, False))


def settle_turn(table: Table, passing: bool = False) -> None:
    """Give the turn to a gang that can take it, or go on to the End phase."""
    state, battle = table.state, table.state.battle
    if not battle or battle.phase != "action" or state.activation:
        return
    ready = {fighter.id for fighter in ready_fighters(state, battle.turn)}
    group = tuple(name for name in battle.group if name in ready)
    order = turn_order(state)
    first = (order.index(battle.turn) if battle.turn in order else 0) + (1 if passing and not group else 0)
    turn = next((gang for gang in order[first:] + order[:first] if ready_fighters(state, gang)), None)
    table.set(battle=replace(battle, group=group, turn=turn, phase="end" if turn is None else "action"))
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
    elif not _ends(table, scenario_of(table.state).after_a_round):
        table.set(
            battle=replace(battle, phase="priority", round=battle.round + 1, turn=None, group=(), under_way=False)
        )
        table.say(f"Round {battle.round} is over")


def still_in(state: State) -> list[str]:
    """A gang that has quit is not kept in by its Seriously Injured."""

    def is_in(gang: str) -> bool:
        gone = ("out", "injured") if has_quit(gang) in state.tokens else ("out",)
        return any(fighter.status not in gone for fighter in crew_of(state, gang))

    return list(filter(is_in, state.gangs))


def check_for_winner(table: Table) -> None:
    state = table.state
    if state.battle and state.battle.phase != "over":
        _ends(table, scenario_of(state).after_a_step)


def _ends(table: Table, test: Callable[[State], Ending | None]) -> bool:
    if ending := test(table.state):
        BATTLE_ENDING.fire(table)
        _declare(table, *(test(table.state) or ending))
    return ending is not None


def _declare(table: Table, winner: str | None, why: str) -> None:
    assert table.state.battle
    table.set(
        battle=replace(
            table.state.battle, phase="over", winner=winner, why="" if winner is None else why, turn=None, group=()
        ),
        activation=None,
        end_stage=0,
    )
    result = "it is a draw" if winner is None else f"{gang_title(winner)} {why}, and wins"
    table.say(f"The battle is over: {result}", ruling="The end of a battle")
    for fighter in [fighter for fighter in table.state.on_board if "webbed" in fighter.conditions]:
        table.change(fighter, status="pinned")
        table.condition(fighter, "webbed", on=False)
        table.say(f"{fighter.name} is cut free of the web")
    BATTLE_ENDED.fire(table)
    lift_all(table)
