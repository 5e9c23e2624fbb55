"""How a fighter gets about, which their abilities can change."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from simulator.model.fighters import Fighter
from simulator.model.layout import climb_cost
from simulator.model.state import State
from simulator.rules.core.catalogue import our_name
from simulator.rules.core.hooks import Modifier
from simulator.rules.core.table import Table


class Gait(NamedTuple):
    clambers: bool = False  # a face costs its height, as a ladder does
    vaults: bool = False  # an obstacle costs nothing to cross
    slips_past: bool = False  # enemies are in the way only where the move ends
    gap_off: float = 0.0  # how much narrower a gap counts
    lands_softly: bool = False  # a drop counts as half its height
    floats: bool = False  # a drop needs no test and does no harm
    lift: float = 0.0  # so far up or down, and over any gap, they fly
    flies: bool = False  # over bad ground, and they never go down a pit

    def climbing(self, rise: float) -> float:
        """What it costs to go up or down a face with no ladder."""
        return climb_cost(rise) / (2 if self.clambers or abs(rise) <= self.lift else 1)

    def dropping(self, height: float) -> float:
        """What a fall or a jump counts as."""
        return math.ceil(height / 2 - 1e-6) if self.lands_softly else height


GAIT = Modifier[Gait, [Fighter]]()
ON_FOOT = Gait()


def gait_of(state: State, fighter: Fighter) -> Gait:
    return GAIT.ask(state, ON_FOOT, fighter) if GAIT.own_answers(fighter) else ON_FOOT


def name_what_helps(table: Table, fighter: Fighter, measure: Callable[[Fighter], object]) -> None:
    """Put in the log each ability without which the measure would come out otherwise."""
    for name in GAIT.traced(table.state, ON_FOOT, fighter)[1] if GAIT.own_answers(fighter) else ():
        skills = tuple(skill for skill in fighter.skills if our_name("skill", skill) != name)
        wargear = tuple(item for item in fighter.wargear if our_name("wargear", item) != name)
        if measure(replace(fighter, skills=skills, wargear=wargear)) != measure(fighter):
            table.say(f"{fighter.name} uses {name if skills != fighter.skills else f'the {name}'}")
