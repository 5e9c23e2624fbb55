"""What comes of the reactions that a Shoot draws, such as Overwatch, before its own dice are rolled."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from simulator.abilities.covering_fire import aims_at, can_land
from simulator.dice.outcomes import add
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter, Status
from simulator.model.state import State
from simulator.odds.preview import previewing
from simulator.rules.battle.performing import perform
from simulator.rules.core.facts import Achieved
from simulator.rules.core.measuring import opposed
from simulator.rules.core.moments import DECLARED
from simulator.rules.core.table import Table
from simulator.rules.shooting.firing import shoot
from simulator.rules.shooting.line_of_fire import Shot, line_up


class AfterReactions(NamedTuple):
    """How a shot that goes ahead finds the board. Who has been pushed where is left out."""

    felled: tuple[tuple[str, Status], ...]
    breached: bool

    def on(self, state: State) -> State:
        for id, status in self.felled:
            state = state.with_fighter(state.fighters[id], status=status)
        return state


class Reactions(NamedTuple):
    breach: Fraction  # the chance that they breach the hull
    outcomes: dict[AfterReactions, Fraction]  # of those in which the shot still goes ahead


def reacting(state: State, shooter: Fighter) -> Work[Reactions]:
    fired = Achieved(shooter.id, "shot")

    def fire(table: Table, fighter: Fighter) -> None:
        table.note(fired)

    def is_breached(after: State) -> bool:
        return len(after.breaches) > len(state.breaches)

    declare = partial(perform, action=replace(shoot, play=fire), fighter=shooter, arguments={})
    found, outcomes = (yield from previewing(state, declare)), dict[AfterReactions, Fraction]()
    for end, chance in found.ends.items():
        if fired in end.facts:
            now = end.state.fighters
            felled = tuple((f.id, now[f.id].status) for f in state.on_board if now[f.id].status != f.status)
            add(outcomes, AfterReactions(felled, is_breached(end.state)), chance)
    return Reactions(found.chance(is_breached), outcomes)


def shots_in_answer(state: State, shooter: Fighter) -> list[Shot]:
    """Those that the enemies who can react have at the shooter."""
    watchers = (owner for owner, _ in DECLARED.watchers(state) if isinstance(owner, Fighter))
    aims = [(enemy, aim) for enemy in watchers if opposed(state, enemy, shooter) for _, aim in aims_at(enemy, shooter)]
    return list(filter(can_land, (line_up(state, enemy, aim) for enemy, aim in aims)))
