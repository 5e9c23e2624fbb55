"""Odds: run a rule once for each way that its questions can be answered, or for an even sample of those ways."""

import math
import random
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import truediv
from typing import Any, NamedTuple, cast

from simulator.dice.questions import BEARING, Dice, Die, Face, Need, T, Why

NEVER, SURE = Fraction(0), Fraction(1)
GOLDEN = (math.sqrt(5) - 1) / 2  # each set of directions is turned this share of a step, so no two sets coincide
UNSORTED = ("anything",) * len(BEARING.faces)
LIKELY = 0.1  # a path with this chance tries all of a survey's bearings
SORTING_SAVES = 3  # sorted directions give odds as good as so many times more that are not
FAIR_TRIAL = 0.05  # the share of a budget that is spent before a survey may give up early
HOPELESS = 2  # it then gives up if it seems to need this many budgets
_fraction = lru_cache(maxsize=4096)(Fraction)  # the same few come up again and again


class Branch(NamedTuple):
    answer: Any
    ways: int  # the chance is kept as two whole numbers, which multiply far faster than fractions
    out_of: int


class Asked(NamedTuple):
    name: str
    why: Why
    need: Need
    chance: float  # of the likeliest path that asks it


class OverBudget(Exception):
    """The survey has done all the work that it was allowed."""


class Survey:
    """How thoroughly the answers are gone through, and what is learnt on the way."""

    def __init__(
        self, budget: float = math.inf, samples: int = 0, bearings: int = 0, asked: dict[Hashable, Asked] | None = None
    ) -> None:
        """With `samples`, paths less likely than one in so many are drawn by lot. With `bearings`, at most so many
        directions are tried for a roll.
        """
        self.budget, self.bearings = budget, bearings
        self.grain = 1 / samples if samples else 0.0  # the chance that one sample stands for
        self.spent, self.exact = 0.0, True
        self.asked = {} if asked is None else asked  # the rolls that have a number to make, in the order first met
        self._lots = random.Random(0) if samples else None
        self.arrows_tried = 0

    def spend(self, effort: float) -> None:
        """A unit is one run of one stage of a rule."""
        self.spent += effort
        if self.spent > self.budget:
            raise OverBudget

    def foresee(self, spent_before: float, done: int, jobs: int) -> None:
        """Give up early on like jobs, if those that are done show that the rest would be far over the budget."""
        effort = self.spent - spent_before
        if effort > FAIR_TRIAL * self.budget and effort * jobs > HOPELESS * self.budget * done:
            raise OverBudget

    def note(self, name: str, why: Why, need: Need, chance: float) -> None:
        key = name, why.weapon, why.who.name, (why.about or why.who).name
        if key not in self.asked or self.asked[key].chance < chance:
            self.asked[key] = Asked(name, why, need, chance)

    def arrows(self, sorts: Sequence[Hashable], wanted: float) -> list[Branch]:
        """About so many directions, evenly spaced. Each sort has at least one, and keeps its whole chance."""
        self.exact, self.arrows_tried = False, self.arrows_tried + 1
        start, branches = self.arrows_tried * GOLDEN % 1, []
        alike: dict[Hashable, list[Face]] = {}
        for face, sort in zip(BEARING.faces, sorts, strict=True):
            alike.setdefault(sort, []).append(face)
        for sort, faces in alike.items():
            count = 1 if sort is None else max(round(wanted * len(faces) / len(sorts)), 1)
            chosen = (faces[int((start + n) * len(faces) / count)] for n in range(count))
            branches += [Branch(face, len(faces), len(sorts) * count) for face in chosen]
        return branches

    def thinned(self, branches: list[Branch], chance: float) -> list[Branch]:
        """The likely branches whole, and evenly spaced lots among the rest, which keep their total chance."""
        if not self._lots or len(branches) < 2:
            return branches
        rare = [branch for branch in branches if chance * branch.ways / branch.out_of < self.grain]
        common = math.lcm(*(branch.out_of for branch in rare))
        total = Fraction(sum(branch.ways * (common // branch.out_of) for branch in rare), common)
        lots = max(round(chance * total / self.grain), 1)
        if lots >= len(rare):
            return branches
        self.exact = False
        kept = [branch for branch in branches if chance * branch.ways / branch.out_of >= self.grain]
        passed, scale = self._lots.random(), lots / float(total)
        for answer, ways, out_of in rare:
            before, passed = int(passed), passed + ways / out_of * scale
            if drawn := int(passed) - before:
                kept.append(Branch(answer, total.numerator * drawn, total.denominator * lots))
        return kept


class Walker(Dice):
    """Follows one path through the tree of answers, and takes the first branch wherever the path is new."""

    def __init__(self, survey: Survey, chance: float = 1.0, may_sample: bool = True) -> None:
        """`chance` is that of getting to this tree's root, if it is part of a larger one."""
        self.survey, self._root, self._may_sample = survey, chance, may_sample and bool(survey.grain)
        self._path: list[tuple[list[Branch], int]] = []
        self._depth, self._ways, self._out_of = 0, 1, 1

    @property
    def chance(self) -> float:
        """Of the path so far."""
        return self._root * (self._ways / self._out_of)

    @property
    def is_one_sample(self) -> bool:
        """Whether the path is so unlikely that it will branch no more."""
        return self._may_sample and self.chance < 1.5 * self.survey.grain

    def in_full(self) -> "Walker":
        """One for the same tree that draws no lots."""
        return Walker(self.survey, self._root, may_sample=False)

    def roll(self, name: str, die: Die, why: Why, read: Callable[[Any], T], need: Need | None = None) -> T:
        def branches() -> list[Branch]:
            if need:
                self.survey.note(name, why, need, self.chance)
            faces, counts = die.faces, dict[T, int]()
            if die is BEARING and self.survey.bearings:
                faces = tuple(arrow.answer for arrow in self.survey.arrows(UNSORTED, self._bearings))
            for answer in map(read, faces):
                counts[answer] = counts.get(answer, 0) + 1
            return [Branch(answer, ways, len(faces)) for answer, ways in counts.items()]

        return cast(T, self._take(branches))

    @property
    def _bearings(self) -> float:
        """An unlikely path gets fewer, since there are many such paths and each tries its own."""
        return self.survey.bearings * min(max(self.chance / LIKELY, 0.25), 1)

    def bearing(self, why: Why, sorts: Callable[[], Sequence[Hashable]]) -> Any:
        if not self.survey.bearings:
            return super().bearing(why, sorts)
        return self._take(lambda: self.survey.arrows(sorts(), self._bearings / SORTING_SAVES))

    def repeat(self, times: int, stage: Callable[[Dice, T], T], value: T) -> T:
        if times < 2 or self.is_one_sample:
            return super().repeat(times, stage, value)
        known: dict[T, Mapping[T, Fraction]] = {}

        def spread(value: T, walker: Walker) -> Mapping[T, Fraction]:
            if value not in known or self._may_sample:
                known[value] = walker.walk(lambda walker: stage(walker, value))
            return known[value]

        return self.through([spread] * times, value)

    def through(self, stages: Iterable[Callable[[T, "Walker"], Mapping[T, Fraction]]], start: T) -> T:
        """Branch on what comes of the stages, which are gone through only when the path first comes this way."""

        def ends() -> list[Branch]:
            return [Branch(end, c.numerator, c.denominator) for end, c in self.spread(stages, start).items()]

        return cast(T, self._take(ends))

    def spread(
        self, stages: Iterable[Callable[[T, "Walker"], Mapping[T, Fraction]]], start: T, part: Fraction = SURE
    ) -> Mapping[T, Fraction]:
        """Apply each stage in turn. Equal values merge in between, so the work adds up and does not multiply.

        A stage gives what may come of a value, and is handed a new walker to find that with. The chances that come
        back add up to `part`, which is how much of this path they are for.
        """
        spread: Mapping[T, Fraction] = {start: part}
        so_far = self.chance
        for stage in stages:
            merged: dict[T, Fraction] = {}
            spent = self.survey.spent
            for done, (value, share) in enumerate(spread.items()):
                self.survey.foresee(spent, done, len(spread))
                chance = so_far * truediv(*share.as_integer_ratio())
                for result, onward in stage(value, Walker(self.survey, chance, self._may_sample)).items():
                    add(merged, result, share if onward is SURE else onward if share is SURE else share * onward)
            spread = merged
        return spread

    def walk(self, rule: Callable[["Walker"], T]) -> dict[T, Fraction]:
        found: dict[T, Fraction] = {}
        while True:
            self.survey.spend(1)
            result = rule(self)
            if not self._path:
                return {result: SURE}
            add(found, result, _fraction(self._ways, self._out_of))
            if not self._advance():
                return found

    def _take(self, branches: Callable[[], list[Branch]]) -> Any:
        if self._depth == len(self._path):
            found = branches()
            self._path.append((self.survey.thinned(found, self.chance) if self._may_sample else found, 0))
        options, taken = self._path[self._depth]
        answer, ways, out_of = options[taken]
        self._depth, self._ways, self._out_of = self._depth + 1, self._ways * ways, self._out_of * out_of
        return answer

    def _advance(self) -> bool:
        self._depth, self._ways, self._out_of = 0, 1, 1
        while self._path:
            options, taken = self._path.pop()
            if taken + 1 < len(options):
                self._path.append((options, taken + 1))
                return True
        return False


def add(spread: dict[T, Fraction], result: T, chance: Fraction) -> None:
    known = spread.get(result)
    spread[result] = chance if known is None else known + chance


def outcomes(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """Each result that the rule can give, with its exact chance."""
    return Walker(Survey()).walk(rule)


def chance_of(spread: Mapping[T, Fraction], wanted: Callable[[T], object]) -> Fraction:
    return sum((chance for result, chance in spread.items() if wanted(result)), NEVER)
