"""The first round of a gang that is caught off guard."""

from dataclasses import replace

from simulator.dice.questions import D3, Why
from simulator.model.fighters import Fighter
from simulator.model.words import capital, counted, gang_title, player_of
from simulator.rules.battle.activations import KEEPS_THE_TURN
from simulator.rules.battle.rounds import SEIZES_PRIORITY
from simulator.rules.battle.set_up import attacker_of, battle_token, defenders_of
from simulator.rules.core import checks
from simulator.rules.core.actions import activation_of
from simulator.rules.core.moments import ACTIVATED, PRIORITY_SETTLED
from simulator.rules.core.table import Table
from simulator.scenarios.parts.deployments import roams
from simulator.scenarios.parts.part import ScenarioPart

head_start = battle_token("head start")  # the attacker's activations after this one, before the defender's first


def _hesitate(table: Table, fighter: Fighter) -> None:
    if not table.state.battle or table.state.round != 1 or checks.cool(table, fighter, "to act at once"):
        return
    if activation := activation_of(table.state, fighter):
        table.set(activation=replace(activation, actions=min(activation.actions, 1)))
        table.say(f"{fighter.name} is caught off guard, and has one action")


def _sense_the_trap(table: Table, gang: str | None) -> str | None:
    state = table.state
    if state.round != 1 or not (defenders := defenders_of(state)):
        return gang
    away = sum(roams(fighter=id) in state.tokens for id in state.fighters)
    why = Why(player_of(defenders[0]), "rolls for Priority")
    alert = away > 0 and table.dice.at_least("priority", max(7 - away, 1), why)
    table.say(
        f"With {counted(away, 'fighter')} away from the centre, {gang_title(defenders[0])} "
        + ("saw the trap in time" if alert else "walked into the trap")
    )
    return defenders[0] if alert else attacker_of(state)


def _strike_first(table: Table) -> None:
    gang, battle = attacker_of(table.state), table.state.battle
    if gang is not None and battle and battle.round == 1 and battle.priority == gang:
        number = table.dice.face("activations", D3, Why(player_of(gang), "rolls for the head start"))
        table.count(head_start(), number - 1)
        table.say(f"{capital(gang_title(gang))} will have {counted(number, 'activation')} before the enemy's first")


def _press_on(table: Table, keeps: bool) -> bool:
    left = table.state.tokens.get(head_start(), 0) if table.state.round == 1 else 0
    table.count(head_start(), max(left - 1, 0))
    return keeps or left > 0


OFF_GUARD = "Anyone who fails a Cool test on activating has only one action."
TRAPPED = ScenarioPart(
    "Round 1",
    f"The defender has Priority only if a D6 and its fighters away from the centre come to 7. {OFF_GUARD}",
    (SEIZES_PRIORITY(_sense_the_trap), ACTIVATED(_hesitate)),
    has_roles=True,
)
AMBUSHED = ScenarioPart(
    "Round 1",
    f"The attacker has Priority, and D3 activations before the defender's first. {OFF_GUARD}",
    (
        SEIZES_PRIORITY(lambda table, gang: attacker_of(table.state) if table.state.round == 1 else gang),
        PRIORITY_SETTLED(_strike_first),
        KEEPS_THE_TURN(_press_on),
        ACTIVATED(_hesitate),
    ),
    has_roles=True,
)
