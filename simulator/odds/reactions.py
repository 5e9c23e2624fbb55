"""What comes of the reactions that a Shoot draws, such as Overwatch, before its own dice are rolled."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from simulator.abilities.covering_fire import aims_at, can_land
from simulator.dice.outcomes import NEVER, SURE
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.odds.preview import previewing
from simulator.odds.shots import ShotOdds
from simulator.rules.core.facts import Achieved
from simulator.rules.core.measuring import opposed
from simulator.rules.core.moments import DECLARED
from simulator.rules.core.table import Table
from simulator.rules.rulebook import perform
from simulator.rules.shooting.firing import shoot
from simulator.rules.shooting.line_of_fire import Shot, line_up


class Reactions(NamedTuple):
    goes_ahead: Fraction = SURE
    breach: Fraction = NEVER
    ahead_with_no_breach: Fraction = SURE

    def before(self, odds: ShotOdds) -> ShotOdds:
        """Not exact, since a shot that goes ahead is taken to find the board as it was."""
        others, terrain = (
            {id: chance * self.goes_ahead for id, chance in found.items()} for found in (odds.others, odds.terrain)
        )
        breach = self.breach + self.ahead_with_no_breach * odds.breach
        return ShotOdds(odds.hit * self.goes_ahead, breach, others, False, odds.spread, terrain)


def reacting(state: State, shooter: Fighter) -> Work[Reactions]:
    fired = Achieved(shooter.id, "shot")

    def fire(table: Table, fighter: Fighter) -> None:
        table.note(fired)

    declare = partial(perform, action=replace(shoot, play=fire), fighter=shooter, arguments={})
    found = yield from previewing(state, declare)
    sound = {end: chance for end, chance in found.ends.items() if len(end.state.breaches) == len(state.breaches)}
    ahead = sum((chance for end, chance in sound.items() if fired in end.facts), NEVER)
    return Reactions(found.facts.get(fired, NEVER), SURE - sum(sound.values()), ahead)


def shots_in_answer(state: State, shooter: Fighter) -> list[Shot]:
    """Those that the enemies who can react have at the shooter."""
    watchers = (owner for owner, _ in DECLARED.watchers(state) if isinstance(owner, Fighter))
    aims = [(enemy, aim) for enemy in watchers if opposed(state, enemy, shooter) for _, aim in aims_at(enemy, shooter)]
    return list(filter(can_land, (line_up(state, enemy, aim) for enemy, aim in aims)))
