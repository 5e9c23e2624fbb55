"""Fighters who get away by a docking bay or an edge."""

from collections.abc import Callable

from simulator.dice.questions import Why
from simulator.model.state import State
from simulator.rules.battle.goals import GOALS, PROGRESS, Goal
from simulator.rules.battle.set_up import battle_token, defends
from simulator.rules.core.moments import END_PHASE_OPENS, SCORE
from simulator.rules.core.sockets import Answer
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import ESCAPED, crew_of, got_away, run_away
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.places import beside, edges_of, is_at

escaped = battle_token(ESCAPED)


def escapes_of(state: State, gang: str) -> int:
    return sum(f.status == "out" and got_away(state, f) for f in crew_of(state, gang))


def ways_out(may_leave: Callable[[State, str], bool], worth: float) -> tuple[Answer, ...]:
    """The hooks that let a gang's fighters leave as an End phase opens."""

    def slip_away(table: Table) -> None:
        state = table.state
        for fighter in (f for f in state.on_board if may_leave(state, f.gang) and not f.held_by):
            at_an_edge = any(is_at(state, edge, fighter.disc) for edge in edges_of(state))
            if at_an_edge and table.dice.agrees("escape", Why(fighter, f"Does {fighter.name} leave the board?")):
                table.count(escaped(fighter=fighter.id))
                run_away(table, fighter, "gets away")

    def to_leave(state: State, goals: tuple[Goal, ...], gang: str) -> tuple[Goal, ...]:
        crew = [fighter for fighter in state.on_board if fighter.gang == gang] if may_leave(state, gang) else []
        exits = dict.fromkeys(
            beside(state, edge, fighter.at)
            for edge in edges_of(state)
            for fighter in (crew[:1] if edge.name in state.layout.feature_by_id else crew)  # a bay is one way out
        )
        return *goals, *(Goal("leave", at, 0.0, worth, "get away", reach=0.0) for at in exits)

    return END_PHASE_OPENS(slip_away), GOALS(to_leave)


def _escapes(state: State, gang: str) -> int:
    return escapes_of(state, gang) if defends(state, gang) else 0


ESCAPES = ScenarioPart(
    "Escaping",
    'A defender within 1" of a docking bay or an edge may escape as an End phase opens, for 1 point. They count as '
    "Out of Action for Bottle checks.",
    (
        *ways_out(defends, 2.0),
        SCORE(lambda state, points, gang: points + _escapes(state, gang)),
        PROGRESS(lambda state, worth, gang: worth + 2.0 * _escapes(state, gang)),
    ),
    has_roles=True,
)
