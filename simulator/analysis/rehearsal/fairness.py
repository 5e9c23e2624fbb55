"""The board apart from the gangs: who wins from each side, and how each gang does from either."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import shapely

from simulator.analysis.rehearsal.intervals import Proportion, paired_share
from simulator.analysis.rehearsal.outcomes import Outcome
from simulator.geometry.measure import Point
from simulator.model.places import compass
from simulator.model.state import State
from simulator.model.words import capital, gang_title
from simulator.rules.battle.deployment import board_zone
from simulator.rules.core.catalogue import scenario_of
from simulator.scenarios.sides import side_title

LEAST_FAIR, MOST_FAIR = 0.45, 0.55
FAIR = f"{LEAST_FAIR * 100:.0f}–{MOST_FAIR:.0%}"
OVERWHELMING = 0.8  # a gang that wins so many wins from either side, and so hides what the board does
WIDEST_CLUE = 0.3  # an interval wider than this says nothing of a board
Judgement = Literal["fair", "looks fair", "unsure", "unfair"]
Naming = Literal["compass", "role", "gang"]  # what the sides are called after


def judged(side: Proportion | None) -> Judgement:
    """Only the first and the last are what the whole interval supports."""
    if not side:
        return "unsure"
    if side.low >= LEAST_FAIR and side.high <= MOST_FAIR:
        return "fair"
    if LEAST_FAIR <= side.share <= MOST_FAIR:
        return "looks fair" if side.high - side.low <= WIDEST_CLUE else "unsure"
    return "unsure" if side.low <= 0.5 <= side.high else "unfair"


def home_of(state: State, gang: str) -> Point:
    """The middle of a gang's zone, or else of its fighters."""
    area = board_zone(state, gang) or shapely.MultiPoint([f.at for f in state.on_board if f.gang == gang])
    return state.deck.middle if area.is_empty else (area.centroid.x, area.centroid.y)


def side_titles(state: State) -> tuple[tuple[str, str], Naming]:
    """Such as "the west side" or "the attacker". A gang's name would muddle the side with the gang."""
    first, second = (home_of(state, gang) for gang in state.gangs[:2])
    if (has_roles := scenario_of(state).has_roles) or compass(first, second) == "middle":
        return (side_title(state, 0), side_title(state, 1)), "role" if has_roles else "gang"
    return (f"the {compass(second, first)} side", f"the {compass(first, second)} side"), "compass"


@dataclass(frozen=True)
class Fairness:
    """Both shares are of the battles that one of the two gangs won, and are None if there were none."""

    side: Proportion | None  # won from the first gang's side, whoever started there
    gang: Proportion | None  # won by the first gang, from either side
    battles: int
    decided: int
    gangs: Sequence[str]
    sides: tuple[str, str]
    naming: Naming

    @classmethod
    def of(
        cls, outcomes: Sequence[Outcome], gangs: Sequence[str], sides: tuple[str, str], naming: Naming
    ) -> "Fairness":
        pairs = defaultdict(list)
        for outcome in outcomes:
            if outcome.winner in gangs:
                pairs[outcome.pair].append(outcome)
        return cls(
            paired_share([[one.winner == one.sides[0] for one in pair] for pair in pairs.values()]),
            paired_share([[one.winner == gangs[0] for one in pair] for pair in pairs.values()]),
            len(outcomes),
            sum(map(len, pairs.values())),
            gangs,
            sides,
            naming,
        )

    @property
    def judgement(self) -> Judgement:
        return judged(self.side)

    @property
    def ahead(self) -> int:
        """The side that won more."""
        return 1 if self.side and self.side.share < 0.5 else 0

    def share_of(self, side: int) -> Proportion | None:
        return self.side.other if self.side and side else self.side

    def whence(self, side: int) -> str:
        """Such as "from the west side" or "as the attacker"."""
        return f"{'as' if self.naming == 'role' else 'from'} {self.sides[side]}"

    @property
    def stronger(self) -> str | None:
        """The gang that is clearly so."""
        if not self.gang or self.gang.low <= 0.5 <= self.gang.high:
            return None
        return self.gangs[0 if self.gang.share > 0.5 else 1]

    @property
    def is_masked(self) -> bool:
        if not self.gang or self.stronger is None or self.judgement == "unfair":
            return False
        return self.gang.lead.share >= OVERWHELMING

    @property
    def verdict(self) -> str:
        if not self.side:
            return "No battle was won by either side, so the board cannot be judged."
        side, won = self.sides[self.ahead], f"won {self.share_of(self.ahead)} of decided battles"
        if self.is_masked:
            return f"{capital(side)} {won}, but the gangs are too unequal to judge the board: try a mirror match."
        return {
            "fair": f"The board is fair: {side} {won}.",
            "looks fair": f"The board looks fair: {side} {won}.",
            "unsure": f"It takes more battles to judge the board: {side} {won}.",
            "unfair": f"The board favours {side}, which {won}.",
        }[self.judgement]

    @property
    def on_the_gangs(self) -> str:
        """Nothing, unless one is clearly the stronger."""
        if not self.gang or self.stronger is None:
            return ""
        return f"The stronger gang is {gang_title(self.stronger)}, with {self.gang.lead}."

    def as_json(self) -> dict[str, Any]:
        return {
            name: {"share": found and found.share, "interval": [found.low, found.high] if found else [0.0, 1.0]}
            for name, found in (("side", self.side), ("gang", self.gang))
        }
