"""The chances of a shot between two real models, for players who ask before they roll."""

from fractions import Fraction
from typing import Any, NamedTuple

from simulator.analysis.table.asking import question_in
from simulator.analysis.table.tape import at_least
from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.odds.check import ShotCheck
from simulator.rules.core.sight import Cover
from simulator.rules.tabletop.mishaps import missed_shot


class TableOdds(NamedTuple):
    words: str  # the range, and the roll that hits
    hit: Fraction
    strays: dict[str, Fraction]  # by name
    breach: Fraction


def odds_of(state: State, skill: int = 4, cover: Cover = "open", **keys: Any) -> TableOdds:
    """For the keys of a `missed` step, and a shooter of that Ballistic Skill."""
    crowd, shot, aim = missed_shot(state, question_in(keys | {"do": "missed"}), skill, cover)
    if shot.reason:
        raise IllegalStep(f"no shot: {shot.reason}")
    chances = ShotCheck(crowd, shot, aim, hurried=True).chances
    need = f"{shot.need}+" if shot.need <= 6 else f"a 6, and then {skill}+"
    band = "out of range" if shot.band == "out" else f"{shot.band.title()} range. It hits on {need}"
    strays = {fighter.name: chances.others.get(fighter.id, Fraction()) for fighter in shot.at_risk}
    return TableOdds(f"{at_least(shot.distance)} is {band}.", chances.hit, strays, chances.breach)
