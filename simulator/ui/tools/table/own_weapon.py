"""A weapon that is not in the armoury, by the few figures that a check needs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from simulator.rules.tabletop.mishaps import MOST_STRENGTH
from simulator.ui.kit.widgets import choices, switch
from simulator.ui.tools.table.card import AnswerCard

RANGES = (*range(3, 13), 14, 15, 16, 18, 20, 24, 30, 36, 40, 48, 60, 72)
STRENGTHS = range(1, MOST_STRENGTH + 1)


@dataclass
class OwnWeapon:
    blast: int = 0  # across its marker, if it has one
    long: int = 24
    strength: int = 4
    kicks: bool = True
    knockback: bool = False

    @property
    def table(self) -> dict[str, Any]:
        """As an `add-weapon` step takes it. Each set of figures has its own name, so none replaces another."""
        traits = [*([f'Blast {self.blast}"'] if self.blast else []), *(["Knockback"] if self.knockback else [])]
        name = " ".join([f'S{self.strength} {self.long}"', *traits, "gun" if self.kicks else "beam"])
        kind = "kinetic" if self.kicks else "las"
        return {
            "name": name,
            "type": kind,
            "profile": [{"long": self.long, "strength": self.strength, "traits": traits}],
        }

    def fill(self, card: AnswerCard) -> None:
        card.stepper("Long range", self.long, RANGES, partial(setattr, self, "long"), "″")
        card.stepper("Strength", self.strength, STRENGTHS, partial(setattr, self, "strength"))
        if self.blast:
            card.buttons(choices(self, "blast", {"3″ Blast": 3, "5″ Blast": 5}))
        kicks = switch("It kicks", self, "kicks", "Kinetic, plasma and melta weapons do, and las weapons do not")
        card.buttons([kicks, switch("Knockback", self, "knockback")])
