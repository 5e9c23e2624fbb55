"""Answers for a step in play: fixed by name, typed in by the players, or drawn from the seed."""

import random
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal

from simulator.dice.questions import BEARING, PLAIN_NUMBER, Cast, Dice, Die, Face, Need, Question, Roll, Someone, T, Why

Asking = Collection[Literal["rolls", "choices"]]
PLACE = re.compile(r"(-?\d{1,4}(?:\.\d+)?)[ ,]+(-?\d{1,4}(?:\.\d+)?)")


class Waiting(Exception):
    """The step needs an answer from the players. Run it again with that answer added."""

    def __init__(self, question: Question, rolls: Sequence[Roll]) -> None:
        super().__init__(question.why)
        self.question = question
        self.rolls = tuple(rolls)
        self.so_far: Any = None  # the step up to here, for those who must answer


class BadAnswer(ValueError):
    """A fixed roll that the die cannot show, or a choice that was not on offer."""


def fits(face: Face, die: Die) -> bool:
    return not isinstance(face, str) and abs(face) <= 3600 if die is BEARING else face in die.faces


def _option(question: Question, answer: Face | None) -> str:
    if answer is None:
        return question.options[0]
    for option in question.options:
        if option.casefold() == str(answer).casefold():
            return option
    allowed = ", ".join(question.options) + (', or a place such as "12.5, 7"' if question.takes_a_place else "")
    raise BadAnswer(f'the choice "{question.name}" is one of {allowed}, not "{answer}"')


class Roller(Dice):
    def __init__(
        self,
        seed: str,
        fixed: Mapping[str, Any] | None = None,
        choices: Mapping[str, Any] | None = None,
        typed: Sequence[Face | None] = (),
        asking: Asking = (),
        unasked: Collection[str | None] = (),
    ) -> None:
        """`typed` answers the questions that were put to the players, in order; None leaves one to the seed.

        The gangs that are `unasked` have no player at the table: they get the seed's dice and the default choices.
        """
        self.seed = seed
        self.fixed = {"rolls": fixed or {}, "choices": choices or {}}
        self.typed = list(typed)
        self.asking, self.unasked = asking, unasked
        self.rolls: list[Roll] = []
        self._asked: dict[tuple[str, str], int] = {}
        self._taken = 0
        self._player_of: Callable[[Someone], str | None] = lambda who: who.gang
        self._change: Callable[[Face, Cast], Face] = lambda face, cast: face

    def hand_over(self, player_of: Callable[[Someone], str | None]) -> None:
        self._player_of = player_of

    def allow_changes(self, change: Callable[[Face, Cast], Face]) -> None:
        self._change = change

    def roll(self, name: str, die: Die, why: Why, read: Callable[[Any], T], need: Need | None = None) -> T:
        face = None
        if self.asking or self.fixed["rolls"]:  # or there is nobody to word the question for
            words, gang = why.call_to_roll, self._player_of(why.who)
            face = self._given(
                "rolls", Question(name, words if need in (None, PLAIN_NUMBER) else f"{words}: {need}", die, gang=gang)
            )
        if face is None:
            # Only random() is promised to give the same numbers in every version of Python.
            face = die.faces[int(random.Random(f"{self.seed}/{len(self.rolls)}").random() * len(die.faces))]
        elif not fits(face, die):
            raise BadAnswer(f"the {name} roll here is a {die.name}, which cannot show {face}")
        self.rolls.append(Roll(name, face, need, (why.about or why.who).name, why.label))
        return read(self._change(face, Cast(die, why, read)))

    def choose(self, name: str, why: Why, options: tuple[str, ...]) -> str:
        if len(options) == 1:
            return options[0]
        question = Question(name, why.words, options=options, gang=self._player_of(why.who))
        return _option(question, self._given("choices", question))

    def choose_place(self, name: str, why: Why, options: tuple[str, ...]) -> str | tuple[float, float]:
        question = Question(name, why.words, options=options, gang=self._player_of(why.who), takes_a_place=True)
        answer = self._given("choices", question)
        place = PLACE.fullmatch(str(answer))
        return (float(place[1]), float(place[2])) if place else _option(question, answer)

    def take_rolls(self) -> tuple[Roll, ...]:
        taken, self._taken = self._taken, len(self.rolls)
        return tuple(self.rolls[taken:])

    def _given(self, kind: Literal["rolls", "choices"], question: Question) -> Any:
        fixed = self.fixed[kind].get(question.name)
        if isinstance(fixed, list | tuple):
            place = self._asked.get((kind, question.name), 0)
            self._asked[kind, question.name] = place + 1
            fixed = fixed[place] if place < len(fixed) else None
        if fixed is not None or kind not in self.asking or question.gang in self.unasked:
            return fixed
        if not self.typed:
            raise Waiting(question, self.rolls)
        return self.typed.pop(0)
