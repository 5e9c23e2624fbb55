"""The table on which one step is played out."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

from simulator.dice.questions import Dice, T
from simulator.model.events import Cue, Deed, Event, EventKind, Ruling
from simulator.model.fighters import Condition, Fighter
from simulator.model.layout import Feature
from simulator.model.records import changed
from simulator.model.state import Entry, State, Token
from simulator.rules.core.facts import Fact, Sprung
from simulator.rules.core.levels import floor_at

Given = ParamSpec("Given")
Result = TypeVar("Result")
Item = TypeVar("Item", bound=Hashable)


class Then:
    """The stages that finish a stage. Returning them saves a preview from playing its start again for each ending."""

    def __init__(self, *stages: Callable[[], object]) -> None:
        self.stages = stages


class Table:
    """A step in progress: the state so far, what has happened, and the dice.

    A preview plays on a subclass that tries every answer. `in_turn`, `fold` and `recall` are plain calls here. There,
    they are where it merges the paths that have come to the same thing.
    """

    minds_nerve = True  # False in a preview that skips any panic which can hurt nobody

    def __init__(self, state: State, dice: Dice) -> None:
        self.state: State = state
        self.dice = dice
        self.events: list[Event] = []
        self.facts: frozenset[Fact] = frozenset()
        self.casualties: tuple[Fighter, ...] = ()  # whose friends have yet to test their nerve
        self.floored: tuple[str, ...] = ()  # who have gone Prone, and may yet go over an edge
        self.done: frozenset[Token] = frozenset()  # what happens only once in a step, and has
        self.chain: tuple[Callable[[], None], ...] = ()  # what explosions have yet to do; the last is next
        self.doing = ""  # the `do` of the action under way

    def __getitem__(self, fighter: Fighter) -> Fighter:
        """The fighter as they are now."""
        return self.state.fighters[fighter.id]

    def say(self, text: str, kind: EventKind = "note", ruling: Ruling = "", **details: Any) -> None:
        """Record an event, with the dice rolled since the last."""
        self.events.append(Event(text, kind, ruling=ruling, rolls=self.dice.take_rolls(), state=self.state, **details))

    def take_effect(self) -> None:
        """For a rule that says what happens before it changes the table: the last event has now come about."""
        if self.events:
            self.events[-1] = changed(self.events[-1], state=self.state)

    def credit(self, deed: Deed) -> None:
        """It goes with the last event. So a preview, which has none, is not split by who did what."""
        if self.events and deed.by:
            self.events[-1] = replace(self.events[-1], deeds=(*self.events[-1].deeds, deed))

    def note(self, fact: Fact) -> None:
        self.facts |= {fact}

    def spring(self, feature: Feature, victim: Fighter | None, label: str, text: str, ruling: Ruling = "") -> None:
        """A hazard goes off. A preview reports the label."""
        self.note(Sprung(feature.id, victim.id if victim else "", label))
        self.say(text, ruling=ruling, cue=Cue("hazard", feature.id, victim.id if victim else "", label))

    def first_time(self, token: Token) -> bool:
        """True only once in a step."""
        first, self.done = token not in self.done, self.done | {token}
        return first

    def set(self, **changes: Any) -> None:
        self.state = changed(self.state, **changes)

    def put(self, piece: str, key: str, value: Any) -> None:
        """Set one entry in one of the state's tables, or remove it with None."""
        entries = {**getattr(self.state, piece), key: value}
        if value is None:
            del entries[key]
        self.set(**{piece: entries})

    def count(self, token: Token, count: int = 1) -> None:
        """With 0, the token is taken away."""
        if self.state.tokens.get(token, 0) != count:
            self.set(tokens={key: n for key, n in {**self.state.tokens, token: count}.items() if n})

    def count_up(self, token: Token) -> None:
        self.count(token, self.state.tokens.get(token, 0) + 1)

    def change(self, fighter: Fighter, **changes: Any) -> Fighter:
        self.state = self.state.with_fighter(self[fighter], **changes)
        return self[fighter]

    def condition(self, fighter: Fighter, condition: Condition, on: bool = True) -> None:
        if (condition in (now := self[fighter].conditions)) != on:
            self.change(fighter, conditions=tuple(sorted(set(now) ^ {condition})))

    def set_features(self, features: Iterable[Feature]) -> None:
        self.state = self.state.with_features(features)

    def swap(self, feature: Feature) -> None:
        self.state = self.state.with_feature(feature)

    def clear_away(self, feature: Feature) -> None:
        self.state = self.state.without_feature(feature)
        self.set_down_from(feature)

    def set_down_from(self, feature: Feature) -> None:
        """It has gone, or been moved. Whoever stood on it is set down on what is now below them."""
        for fighter in self.state.on_board if feature.role == "floor" or feature.has_a_top else ():
            if fighter.z == feature.top:
                self.change(fighter, z=floor_at(self.state, fighter.at, fighter.z))

    def add_to_ledger(self, what: str, amount: int, gang: str, fighter: str = "") -> None:
        self.set(ledger=(*self.state.ledger, Entry(gang, fighter, what, amount)))

    def in_turn(self, *stages: Callable[[], object]) -> None:
        """Play each stage. They pass things on only by way of the table. One that returns `Then` has more to play."""
        for stage in stages:
            if isinstance(more := stage(), Then):
                self.in_turn(*more.stages)

    def fold(self, rule: Callable[["Table", Item, T], T], items: Iterable[Item], value: T) -> T:
        """Apply a rule to a value, once for each item. It may `say` things, but must leave the table as it is.

        It must be a plain function, since a preview remembers its outcomes by the table, the item and the value.
        """
        for item in items:
            value = rule(self, item, value)
        return value

    def recall(
        self, work: Callable[Concatenate[State, Given], Result], /, *given: Given.args, **named: Given.kwargs
    ) -> Result:
        """Slow work that reads only the state and what it is given."""
        return work(self.state, *given, **named)

    def expect_effort(self, runs: int) -> None:
        """Work is coming that takes as long as so many plain stages, which a preview counts against its budget."""
