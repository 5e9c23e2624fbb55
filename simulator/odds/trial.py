"""Playing a rule with every answer to its questions: the table on which previews are made."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from functools import partial
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, Concatenate, NamedTuple, cast

from simulator.dice.outcomes import Asked, OverBudget, Survey, Walker, add
from simulator.dice.questions import T
from simulator.geometry.work import Work
from simulator.model.collecting import collecting_afterwards
from simulator.model.events import EventKind, Ruling
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Layout
from simulator.model.state import State, Token
from simulator.odds.interruption import give_way
from simulator.rules.core.facts import Fact
from simulator.rules.core.table import Given, Item, Result, Table, Then

# Effort is counted in runs of one stage of a rule, and not in seconds, so that every machine gives the same odds.
IN_FULL = 30_000  # for going through every answer
APPROXIMATELY = 12_000  # the same, once it has had to roll for a direction
MOST_BEARINGS = 24  # the most directions that are tried for one roll
EACH_END = 12  # the effort that an end of a stage is likely to take, with the stages that follow
SAMPLING = 20_000  # for a sample, if that does not fit
FIRST_SAMPLES, GROWTH, MOST_SAMPLES = 6, 16, 1_536
RECALLING, NEW_LAYOUT = 3, 30  # the effort of slow geometry, and of a change to the terrain
IDLING, MERGING = 0.25, 0.125  # for a stage that changes nothing, and for each end of one that is remembered
PIECES = [piece.name for piece in fields(State)]
_pieces = attrgetter(*PIECES)
Changes = int  # states that differ from the start in the same way share a number, which is quick to hash and compare


class _Same(NamedTuple):
    """Equal only to the very same layout, since comparing two is slow."""

    layout: Layout

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.layout is self.layout

    def __hash__(self) -> int:
        return id(self.layout)


def _changes(start: State, pieces: tuple[object, ...], state: State) -> Hashable:
    """All that differs from the start. Whatever a rule can read of the state is either the start's, or is in here.

    `pieces` are the start's.
    """
    found: list[object] = []
    values = _pieces(state)
    for name, new in compress(zip(PIECES, values, strict=True), map(is_not, values, pieces)):
        if name == "fighters":
            same_cast = len(new) == len(start.fighters)
            differ = compress(new.values(), map(is_not, new.values(), start.fighters.values()))
            new = (same_cast, *(differ if same_cast else new.values()))
        elif isinstance(new, dict):
            new = tuple(new.items())
        found.append((name, _Same(new) if isinstance(new, Layout) else new))
    return tuple(found)


class Traces(NamedTuple):
    """What a table holds besides its state."""

    facts: frozenset[Fact]
    casualties: tuple[Fighter, ...]
    floored: tuple[str, ...]
    done: frozenset[Token]
    chain: tuple[Callable[[], None], ...]


_traces = attrgetter(*Traces._fields)


class Checkpoint:
    """A table part of the way through a step."""

    __slots__ = ("_hash", "changes", "state", "traces")

    def __init__(self, state: State, changes: Changes, traces: Traces) -> None:
        self.state, self.changes, self.traces = state, changes, traces
        self._hash = hash((changes, traces.facts, traces.floored, traces.done))

    @property
    def facts(self) -> frozenset[Fact]:
        return self.traces.facts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Checkpoint) and self.changes == other.changes and self.traces == other.traces

    def __hash__(self) -> int:
        return self._hash


Ends = dict[Checkpoint, Fraction]


def _as_called(stage: Callable[[], object]) -> Hashable:
    """A key for a function with its arguments; None for any other stage."""
    if not isinstance(stage, partial):
        return None
    call = stage.func, *(tuple(one) if isinstance(one, list) else one for one in stage.args), *stage.keywords.items()
    try:
        hash(call)
    except TypeError:
        return None
    return call


class _Interruptible(Survey):
    def spend(self, effort: float) -> None:
        give_way()
        if not (self.exact or self.grain):
            self.budget = APPROXIMATELY
        super().spend(effort)


class Trial(Table):
    dice: Walker

    def __init__(self, start: State, minds_nerve: bool) -> None:
        super().__init__(start, Walker(Survey()))
        self.minds_nerve, self._changes = minds_nerve, partial(_changes, start, _pieces(start))
        self._numbers: dict[Hashable, Changes] = {(): 0}
        self._last: tuple[State, Changes] = (start, 0)
        self._at = Checkpoint(start, 0, Traces._make(_traces(self)))
        self._known: dict[Hashable, Any] = {}
        self._played: dict[Hashable, dict[Checkpoint, tuple[float, Ends]]] = {}  # each with the chance of its path

    def say(self, text: str, kind: EventKind = "note", ruling: Ruling = "", **details: Any) -> None:
        """Nobody reads the log of a preview."""

    @property
    def changes(self) -> Changes:
        if self._last[0] is not self.state:
            self._last = self.state, self._numbers.setdefault(self._changes(self.state), len(self._numbers))
        return self._last[1]

    @property
    def position(self) -> Checkpoint:
        traces = _traces(self)
        if self.state is not self._at.state or traces != self._at.traces:
            self._at = Checkpoint(self.state, self.changes, Traces._make(traces))
        return self._at

    def restore(self, at: Checkpoint) -> None:
        self.facts, self.casualties, self.floored, self.done, self.chain = at.traces
        self.state, self._at, self._last = at.state, at, (at.state, at.changes)

    def _play(self, stage: Callable[[], object], at: Checkpoint, walker: Walker) -> tuple[Checkpoint, Then | None]:
        self.restore(at)
        outer, self.dice = self.dice, walker
        more = stage()
        self.dice = outer
        return self.position, more if isinstance(more, Then) else None

    def ends(self, stage: Callable[[], object], at: Checkpoint, walker: Walker) -> Ends:
        found: Ends = {}
        outcomes, survey = walker.walk(partial(self._play, stage, at)), walker.survey
        spent = survey.spent
        for done, ((end, more), chance) in enumerate(outcomes.items()):
            if not more:
                add(found, end, chance)
                continue
            if not survey.exact:  # the costliest may come first, which is no reason to give up exact odds
                survey.foresee(spent, done, len(outcomes))
            for last, share in walker.spread(map(self._remembered, more.stages), end, chance).items():
                add(found, last, share)
            if len(found) * EACH_END > survey.budget:
                raise OverBudget
        if len(found) == 1 and at in found:
            survey.spend(IDLING - 1)
        return found

    def _remembered(self, stage: Callable[[], object]) -> Callable[[Checkpoint, Walker], Ends]:
        """As `ends`. Different rolls often lead to the same call on the same table, which is then played once."""
        if self.dice.survey.grain or not (call := _as_called(stage)):
            return partial(self.ends, stage)
        known = self._played.setdefault((call, self.doing), {})

        def ends(at: Checkpoint, walker: Walker) -> Ends:
            # A likelier path is played again, since the working shows what the likeliest one asks.
            if (before := known.get(at)) and before[0] >= walker.chance:
                walker.survey.spend(MERGING * len(before[1]))
                return before[1]
            chance, arrows = walker.chance, walker.survey.arrows_tried
            found = self.ends(stage, at, walker)
            if walker.survey.arrows_tried == arrows:  # each path tries directions of its own
                known[at] = chance, found
            return found

        return ends

    def in_turn(self, *stages: Callable[[], object]) -> None:
        if self.dice.is_one_sample:
            super().in_turn(*stages)
        else:
            self.restore(self.dice.through(map(self._remembered, stages), self.position))

    def fold(self, rule: Callable[[Table, Item, T], T], items: Iterable[Item], value: T) -> T:
        if self.dice.is_one_sample:
            return super().fold(rule, items, value)
        stages = [partial(self._folded, rule, item) for item in items]
        return self.dice.through(stages, value) if stages else value

    def _folded(
        self, rule: Callable[[Table, Item, T], T], item: Item, value: T, walker: Walker
    ) -> Mapping[T, Fraction]:
        def once(walker: Walker) -> T:
            outer, self.dice, state = self.dice, walker, self.state
            result = rule(self, item, value)
            assert self.state is state, f"{rule.__name__} changed the state inside a fold"
            self.dice = outer
            return result

        if walker.is_one_sample:
            return walker.walk(once)
        key = self.key_of(rule, item, value)
        if key not in self._known:
            self._known[key] = walker.in_full().walk(once)
        return cast(Mapping[T, Fraction], self._known[key])

    def key_of(self, work: object, *given: Hashable) -> Hashable:
        return work, given, self.changes, self.done

    def recall(
        self, work: Callable[Concatenate[State, Given], Result], /, *given: Given.args, **named: Given.kwargs
    ) -> Result:
        key = self.key_of(work, *given, *named.items())
        if key not in self._known:
            self.expect_effort(RECALLING)
            self._known[key] = work(self.state, *given, **named)
        return cast(Result, self._known[key])

    def expect_effort(self, runs: int) -> None:
        self.dice.survey.spend(runs)

    def swap(self, feature: Feature) -> None:
        self.expect_effort(NEW_LAYOUT)
        super().swap(feature)

    def clear_away(self, feature: Feature) -> None:
        self.expect_effort(NEW_LAYOUT)
        super().clear_away(feature)


def outcomes_on(state: State, rule: Callable[[Table], T]) -> dict[T, Fraction]:
    """Each result that a small rule can give, with its exact chance."""
    trial = Trial(state, minds_nerve=False)
    start = trial.position

    def once(walker: Walker) -> T:
        trial.restore(start)
        trial.dice = walker
        return rule(trial)

    return Walker(Survey()).walk(once)


class Findings(NamedTuple):
    ends: Ends
    asked: list[Asked]
    exact: bool
    samples: int  # how many lots were drawn; 0 if every roll but a direction was gone through


def try_out(state: State, rule: Callable[[Table], object], minds_nerve: bool = True) -> Work[Findings]:
    """Every way that a rule can end, if that fits the budget, and otherwise as fine a sample as does."""
    trial = Trial(state, minds_nerve)
    play = partial(trial.ends, partial(rule, trial), trial.position)
    asked: dict[Hashable, Asked] = {}

    @collecting_afterwards()
    def surveyed(budget: float, samples: int) -> tuple[Findings, float]:
        survey = _Interruptible(budget, samples, MOST_BEARINGS, asked)
        ends = play(Walker(survey))
        return Findings(ends, list(asked.values()), survey.exact, 0 if survey.exact else samples), survey.spent

    with suppress(OverBudget):
        return surveyed(IN_FULL, 0)[0]
    yield
    found, spent = surveyed(math.inf, FIRST_SAMPLES)
    # Each sample shows how many the budget allows. Effort grows more slowly than they do, since paths merge.
    while 0 < 2 * found.samples <= (samples := min(MOST_SAMPLES, int(found.samples * min(SAMPLING / spent, GROWTH)))):
        yield
        found, spent = surveyed(math.inf, samples)
    return found
