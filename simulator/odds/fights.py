"""A checked charge or fight, as the window, the command line and Python all report it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from simulator.dice.outcomes import NEVER, SURE
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.state import State
from simulator.model.words import listed
from simulator.odds.figures import (
    Chance,
    as_json,
    harm_rows,
    hazards_json,
    injury_rows,
    left_out_of,
    others_hurt,
    rolls_asked,
)
from simulator.odds.preview import Preview, previewing
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.performing import perform
from simulator.rules.close_combat.arms import in_hand, name_in_hand
from simulator.rules.core.actions import wrong_status
from simulator.rules.core.facts import Achieved, Counted, Struck
from simulator.rules.core.reach import opponents_of
from simulator.rules.rulebook import arguments_of


class FightCheck:
    """For one choice of weapons. A charge's odds include its failing, and every fight's the Reaction attacks."""

    def __init__(
        self, preview: Preview, fighter: Fighter, target: Fighter, weapons: Sequence[str], charging: bool
    ) -> None:
        self.preview, self.fighter, self.target, self.weapons = preview, fighter, target, list(weapons)
        arrives = Achieved(fighter.id, "charge", target.id)
        self.arrives = preview.facts.get(arrives, NEVER) if charging else SURE
        self.hits = preview.facts.get(Struck(fighter.id, Thing("fighter", target.id)), NEVER)
        self.charging, self.not_simulated = charging, left_out_of(fighter, target)

    @property
    def title(self) -> str:
        verb = "charges" if self.charging else "fights"
        return f"{self.fighter.name} {verb} {self.target.name} with the {listed(self.weapons)}"

    def falls(self, fighter: Fighter) -> Fraction:
        """The chance that they end Seriously Injured or Out of Action."""
        found = self.preview.injuries(fighter.id)
        return found["out"] + found["serious"]

    def chances(self) -> list[Chance]:
        rows = [Chance("Gets there", self.arrives, "hit")] if self.charging else []
        rows += [Chance(f"Hits {self.target.name}", self.hits, "hit"), *injury_rows(self.preview, self.target.id)]
        return rows + harm_rows(self.preview, self.target.id)

    def working(self) -> list[tuple[str, str]]:
        """The attack and what it does to the target, and then the same for the Reaction attack."""
        rows = []
        for one, other in ((self.fighter, self.target), (self.target, self.fighter)):
            counted = (fact for fact in self.preview.facts if isinstance(fact, Counted) and fact.fighter == one.id)
            rows += sorted((f"{one.name}: {fact.ability}", "counts") for fact in counted)
            rows += rolls_asked(self.preview, one.name, only=("hit",))
            rows += rolls_asked(self.preview, other.name, skip=("hit",))
        return rows

    def as_json(self) -> dict[str, Any]:
        preview, target = self.preview, self.target.id
        odds = {
            "arrives": str(self.arrives),
            "hit": str(self.hits),
            "knockback": str(preview.chance_of_push("Knockback", target)),
            "injury": as_json(preview.injuries(target)),
            "others": {id: as_json(found) for id, found in others_hurt(preview, target).items()},
            "method": "exact" if preview.exact else "approximate",
            "samples": preview.samples,
        }
        return {
            "weapons": self.weapons,
            "odds": odds,
            "hazards": hazards_json(preview),
            "not_simulated": self.not_simulated,
        }


def checking_fight(state: State, step: Mapping[str, Any]) -> Work[FightCheck]:
    """Of a `charge` or a `fight` step, whoever's turn it is."""
    read = RULEBOOK.read(step)
    arguments = arguments_of(read)
    fighter, named = state.fighter(arguments.pop("fighter")), arguments["target"]
    if problem := wrong_status(state, fighter, read.action.when):
        raise IllegalStep(problem)
    first = named if isinstance(named, str) else next(iter(named), None)
    target = state.fighter(first) if first else opponents_of(state, fighter)[0]
    weapons = [name_in_hand(fighter, weapon) for weapon in in_hand(fighter, arguments["weapons"])]
    preview = yield from previewing(state, lambda table: perform(table, read.action, fighter, arguments))
    return FightCheck(preview, fighter, target, weapons, read.action.do == "charge")
