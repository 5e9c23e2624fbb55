"""How terrain, abilities and scenarios plug into the rules.

A rule declares a hook, whose type says what it is given, and asks it. A record lists what it does at which hooks:

    TO_HIT(answer)          for the one whose ability it is, for a scenario, or for a kind's `aftermath`
    TO_HIT.watch(answer)    for anyone: the answer is also given the feature, or the fighter who has the ability

There are four sorts of hook. A `Quality` follows from the abilities alone, a `Modifier` may read the state, an
`Effect` may also roll dice and change the game, and a `Trigger` is an effect with no value to give back.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import compress
from operator import is_not
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.rules.core.catalogue import (
    ENVIRONMENTS,
    KINDS,
    NO_ABILITIES,
    Abilities,
    abilities_of,
    scenario_of,
)
from simulator.rules.core.kinds import EVERYWHERE, working
from simulator.rules.core.sockets import Answer, Socket, Watch
from simulator.rules.core.table import Table

Details = ParamSpec("Details")
Value = TypeVar("Value")
Owner = TypeVar("Owner")
Game = TypeVar("Game", State, Table)


def first_fighter(*details: Any) -> Abilities:
    """Whose abilities count, unless a hook says otherwise."""
    return abilities_of(details[0]) if details and isinstance(details[0], Fighter) else NO_ABILITIES


@lru_cache(maxsize=4096)
def watches_of(abilities: Abilities) -> tuple[Watch[Fighter], ...]:
    in_order = sorted(abilities, key=lambda ability: ability.order)
    return tuple(hook for ability in in_order for hook in ability.hooks if isinstance(hook, Watch))


class Watchers:
    """Which fighters watch each hook. The last answer is kept, until a fighter who watches any has changed."""

    def __init__(self, layout: Layout) -> None:
        self._fighters: Mapping[str, Fighter] = {}
        self._found: dict[Socket, list[tuple[Fighter, Callable[..., Any]]]] = {}

    def among(self, fighters: Mapping[str, Fighter]) -> Mapping[Socket, list[tuple[Fighter, Callable[..., Any]]]]:
        if fighters is not self._fighters:
            if self._is_outdated_by(fighters):
                self._found = {}
                for fighter in fighters.values():
                    for watch in watches_of(abilities_of(fighter)) if fighter.on_board else ():
                        self._found.setdefault(watch.socket, []).append((fighter, watch.answer))
            self._fighters = fighters
        return self._found

    def _is_outdated_by(self, fighters: Mapping[str, Fighter]) -> bool:
        before, now = self._fighters.values(), fighters.values()
        if len(before) != len(now):
            return True
        for old, new in compress(zip(before, now, strict=True), map(is_not, before, now)):
            if watches_of(abilities_of(old)) or watches_of(abilities_of(new)):
                return True
        return False


class Hook(Socket):
    def __init__(self, whose: Callable[..., Abilities] = first_fighter) -> None:
        super().__init__()
        self.whose = whose
        self._own: dict[Abilities, tuple[Callable[..., Any], ...]] = {}

    def own_answers(self, *details: Any) -> tuple[Callable[..., Any], ...]:
        """Traits first, then wargear, then skills."""
        abilities = self.whose(*details)
        if (answers := self._own.get(abilities)) is None:
            answers = self._own[abilities] = tuple(
                hook.answer
                for ability in sorted(abilities, key=lambda ability: ability.order)
                for hook in ability.hooks
                if isinstance(hook, Answer) and hook.socket is self
            )
        return answers

    def own_abilities(self, *details: Any) -> Iterator[tuple[str, Callable[..., Any]]]:
        """As `own_answers`, each with the name of its ability."""
        for answer in self.own_answers(*details):
            yield next(a.name for a in self.whose(*details) if Answer(self, answer) in a.hooks), answer

    def general_answers(self, state: State) -> tuple[Callable[..., Any], ...]:
        """The scenario's, and those of effects that have outlasted their terrain."""
        answers = scenario_of(state).answers.get(self, ())
        for kind, answer in self.aftermaths.items():
            if kind.lingers(state):
                answers += (answer,)
        return answers

    def watchers(self, state: State) -> Iterable[tuple[Any, Callable[..., Any]]]:
        """Each feature that watches, then the environment, then each fighter; with their answers."""
        found: list[tuple[Any, Callable[..., Any]]] = []
        if self.kinds:
            for feature in state.layout.of_kinds(self.kinds):
                if working(state, feature):
                    found.append((feature, KINDS[feature.kind].answers[self]))
        if state.environment and (answer := ENVIRONMENTS[state.environment].answers.get(self)):
            found.append((EVERYWHERE, answer))
        if self.abilities:
            found += state.layout.cache(Watchers).among(state.fighters).get(self, ())
        return found

    def is_watched(self, state: State) -> bool:
        return bool(self.watchers(state) or self.general_answers(state))

    def is_answered(self, state: State, *details: Any) -> bool:
        return bool(self.own_answers(*details)) or self.is_watched(state)


class Quality(Hook, Generic[Value, Details]):
    def __call__(self, answer: Callable[Concatenate[Value, Details], Value]) -> Answer:
        return Answer(self, answer)

    def ask(self, value: Value, /, *details: Details.args, **named: Details.kwargs) -> Value:
        for answer in self.own_answers(*details):
            value = answer(value, *details)
        return value

    def traced(self, value: Value, /, *details: Details.args, **named: Details.kwargs) -> tuple[Value, list[str]]:
        """As `ask`, with the names of the abilities that changed the value."""
        sources = []
        for name, answer in self.own_abilities(*details):
            before, value = value, answer(value, *details)
            if value != before:
                sources.append(name)
        return value, sources


class _Valued(Hook, Generic[Game, Value, Details]):
    def __call__(self, answer: Callable[Concatenate[Game, Value, Details], Value]) -> Answer:
        return Answer(self, answer)

    def watch(self, answer: Callable[Concatenate[Game, Owner, Value, Details], Value]) -> Watch[Owner]:
        return Watch(self, answer)

    def ask(self, game: Game, value: Value, /, *details: Details.args, **named: Details.kwargs) -> Value:
        state: State = game.state if isinstance(game, Table) else game
        for answer in self.own_answers(*details) + self.general_answers(state):
            value = answer(game, value, *details)
        for owner, answer in self.watchers(state):
            value = answer(game, owner, value, *details)
        return value


class Modifier(_Valued[State, Value, Details]):
    def traced(
        self, state: State, value: Value, /, *details: Details.args, **named: Details.kwargs
    ) -> tuple[Value, list[str]]:
        """As `ask`, with the names of the abilities that changed the value."""
        if not self.is_answered(state, *details):
            return value, []
        watching = {answer: ability.name for ability, answer in self.abilities.items()}
        asked: list[tuple[str | None, Callable[..., Any]]]
        asked = [(name, partial(answer, state)) for name, answer in self.own_abilities(*details)]
        asked += [(None, partial(answer, state)) for answer in self.general_answers(state)]
        asked += [(watching.get(answer), partial(answer, state, owner)) for owner, answer in self.watchers(state)]
        sources = []
        for name, answer in asked:
            before, value = value, answer(value, *details)
            if name and value != before:
                sources.append(name)
        return value, sources


class Effect(_Valued[Table, Value, Details]):
    pass


class Trigger(Hook, Generic[Details]):
    def __call__(self, answer: Callable[Concatenate[Table, Details], object]) -> Answer:
        return Answer(self, answer)

    def watch(self, answer: Callable[Concatenate[Table, Owner, Details], object]) -> Watch[Owner]:
        return Watch(self, answer)

    def fire(self, table: Table, /, *details: Details.args, **named: Details.kwargs) -> None:
        """If it is about a fighter, each answer is given them as they then are, until they leave the board."""
        own, watchers = self.own_answers(*details) + self.general_answers(table.state), self.watchers(table.state)
        if not (own or watchers):
            return
        given: tuple[Any, ...] = details
        for owner, answer in (*((None, answer) for answer in own), *watchers):
            if given and isinstance(given[0], Fighter):
                given = (table[given[0]], *given[1:])
                if not given[0].on_board:
                    return
            if owner is None:
                answer(table, *given)
            elif isinstance(owner, Fighter):
                answer(table, table[owner], *given)
            elif owner is EVERYWHERE or table.state.layout.feature_by_id.get(owner.id) == owner:
                answer(table, owner, *given)

    def fire_at(self, table: Table, feature: Feature, /, *details: Details.args, **named: Details.kwargs) -> None:
        """For what befalls one feature, or the environment, and is no concern of the others."""
        kind = ENVIRONMENTS[table.state.environment] if feature is EVERYWHERE else KINDS[feature.kind]
        if answer := kind.answers.get(self):
            answer(table, feature, *details)
