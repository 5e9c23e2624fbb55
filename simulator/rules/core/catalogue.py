"""The records of abilities and scenarios, and everything that has been registered, by name."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, get_args

from simulator.dice.questions import CHOICES, D6, ROLLS
from simulator.model.errors import IllegalStep, plain
from simulator.model.fighters import Fighter, Influence
from simulator.model.kit_names import matters_in_battle
from simulator.model.layout import Feature
from simulator.model.loadouts import accessory_named, simulated_as
from simulator.model.scenario_terms import OwnScenario
from simulator.model.state import HouseRules, State
from simulator.model.weapons import Profile, read_trait
from simulator.rules.core.kinds import EVERYWHERE, Kind, working
from simulator.rules.core.sockets import Answer, Socket, Watch
from simulator.rules.core.steps import Action

Sort = Literal["trait", "wargear", "skill"]


@dataclass(frozen=True, eq=False)
class Ability:
    """A weapon trait, an item or a skill. The rules know one only by what it does at their hooks."""

    sort: Sort
    name: str
    description: str
    hooks: tuple[Answer | Watch[Fighter], ...] = ()
    actions: tuple[Action, ...] = ()
    spellings: tuple[str, ...] = ()  # other names that it goes by
    rolls: tuple[str, ...] = ()  # the names of D6 rolls of its own, by which a step can fix them
    choices: tuple[str, ...] = ()  # and of its choices
    includes: tuple["Ability", ...] = ()  # which come with it, and count once for one who has them anyway
    confers: tuple["Ability", ...] = ()  # each on anyone who is under an influence of its name
    aftermath: tuple[Answer, ...] = ()  # for what it leaves on the board, whatever becomes of its owner
    lingers: Callable[[State], bool] = lambda state: False  # whether there is any of that

    @property
    def order(self) -> tuple[int, str]:
        return get_args(Sort).index(self.sort), self.name

    def __repr__(self) -> str:
        return f"<{self.sort} {self.name}>"


Abilities = frozenset[Ability]
NO_ABILITIES: Abilities = frozenset()


class Ending(NamedTuple):
    winner: str | None  # None for a draw
    why: str  # what follows the winner's name, which may be a plural: so "drew first blood", in the past tense


@dataclass(frozen=True, eq=False)
class Scenario:
    """A way to win. Each test gives None while the battle goes on."""

    name: str
    description: str  # how to win, in plain words
    after_a_step: Callable[[State], Ending | None]
    after_a_round: Callable[[State], Ending | None]
    hooks: tuple[Answer, ...] = ()
    actions: tuple[Action, ...] = ()
    called: str = ""  # its title, where its name does not spell that
    briefing: tuple[tuple[str, str], ...] = ()  # its other rules in plain words, each under a heading
    has_roles: bool = False  # one gang attacks
    pieces: tuple[tuple[str, int], ...] = ()  # the kinds of terrain that it sets up, and how many of each
    rounds: int = HouseRules.rounds  # unless a house rule sets them

    @property
    def title(self) -> str:
        return self.called or self.name.replace("-", " ").capitalize()

    @cached_property
    def answers(self) -> dict[Socket, tuple[Callable[..., Any], ...]]:
        return {
            one.socket: tuple(hook.answer for hook in self.hooks if hook.socket is one.socket) for one in self.hooks
        }


class ScenarioKit(NamedTuple):
    """What makes a scenario of an Arbitrator's own."""

    assemble: Callable[[OwnScenario], Scenario]
    actions: tuple[Action, ...] = ()


KINDS: dict[str, Kind] = {}
ENVIRONMENTS: dict[str, Kind] = {}  # in the order of the D6 that picks one
SCENARIOS: dict[str, Scenario] = {}
ABILITIES: dict[Sort, dict[str, Ability]] = {sort: {} for sort in get_args(Sort)}
_BY_SPELLING: dict[tuple[Sort, str], Ability] = {}
_CONFERRED: dict[str, Ability] = {}
_KITS: list[ScenarioKit] = []

Record = Kind | Ability | Scenario | ScenarioKit


def register(record: Record) -> None:
    if isinstance(record, ScenarioKit):
        _KITS.append(record)
        return
    if isinstance(record, Scenario):
        SCENARIOS[record.name] = record
        return
    ROLLS.update({name: (D6,) for name in record.rolls if name not in ROLLS})
    CHOICES.extend(name for name in record.choices if name not in CHOICES)
    if isinstance(record, Ability):
        ABILITIES[record.sort][record.name] = record
        _BY_SPELLING.update({(record.sort, plain(name)): record for name in (record.name, *record.spellings)})
        _CONFERRED.update({ability.name: ability for ability in record.confers})
        for ability in (record, *record.confers):
            for watch in (hook for hook in ability.hooks if isinstance(hook, Watch)):
                watch.socket.abilities[ability] = watch.answer
    elif record.family == "Environment":
        ENVIRONMENTS[record.name] = record
    else:
        KINDS[record.name] = record
        for socket in record.answers:
            socket.kinds += (record.name,)
    for hook in record.aftermath:
        hook.socket.aftermaths[record] = hook.answer


def ability_named(sort: Sort, name: str) -> Ability | None:
    return _BY_SPELLING.get((sort, plain(name)))


def our_name(sort: Sort, name: str) -> str:
    """What is not simulated keeps the name that it came with."""
    ability = ability_named(sort, name)
    return ability.name if ability else name


def _with_included(abilities: Iterable[Ability | None]) -> Abilities:
    return NO_ABILITIES.union(*({ability, *_with_included(ability.includes)} for ability in abilities if ability))


@lru_cache(maxsize=4096)
def _named(sort: Sort, names: tuple[str, ...]) -> Abilities:
    found = (ability_named(sort, read_trait(name)[0] if sort == "trait" else name) for name in names)
    return _with_included(found)


@lru_cache(maxsize=4096)
def _own(wargear: tuple[str, ...], skills: tuple[str, ...], under: tuple[Influence, ...]) -> Abilities:
    """An accessory is its weapon's, and not the fighter's."""
    worn = _named("wargear", tuple(item for item in wargear if not accessory_named(item)))
    return worn | _named("skill", skills) | _with_included(_CONFERRED.get(influence.name) for influence in under)


def abilities_of(fighter: Fighter) -> Abilities:
    return _own(fighter.wargear, fighter.skills, fighter.under)


def accessories_of(profile: Profile) -> Abilities:
    """Master-crafted is bought as one, but is a trait."""
    return _named("wargear", profile.accessories) | _named("trait", profile.accessories)


def all_carried_by(fighter: Fighter) -> Abilities:
    """Their own abilities, and those of their weapons' accessories."""
    own = abilities_of(fighter)
    return own.union(*(accessories_of(weapon.profiles[0]) for weapon in fighter.weapons)) if fighter.wargear else own


def traits_of(profile: Profile) -> Abilities:
    """With the abilities of its weapon's accessories."""
    traits = _named("trait", profile.traits)
    return traits | accessories_of(profile) if profile.accessories else traits


def traits_called(*names: str) -> Abilities:
    return _named("trait", names)


def rating(profile: Profile, trait: Ability) -> float | None:
    """The number of a trait such as Rapid Fire (2), if it has one."""
    return next((read_trait(text)[1] for text in profile.traits if trait in traits_called(text)), None)


def _is_simulated(item: str, fighter: Fighter) -> bool:
    if ability_named("wargear", item):
        return True
    name = simulated_as(item, fighter.weapons)
    return name is None or bool(ability_named("wargear", name) or (accessory_named(name) and traits_called(name)))


def _is_ignored(trait: str) -> bool:
    return not traits_called(trait) and matters_in_battle(trait)


def not_simulated(fighter: Fighter) -> list[str]:
    """Wargear, skills and traits, but not those with no effect in a battle."""
    kit = [item for item in fighter.wargear if not _is_simulated(item, fighter)]
    skills = [skill for skill in fighter.skills if not ability_named("skill", skill)]
    traits = [
        f"{text} ({weapon.name})"
        for weapon in fighter.weapons
        for profile in weapon.profiles
        for text in profile.traits
        if _is_ignored(text)
    ]
    return list(dict.fromkeys([*filter(matters_in_battle, [*kit, *skills]), *traits]))


def summary_of(profile: Profile) -> list[str]:
    traits = (f"{text} (not simulated)" if _is_ignored(text) else text for text in profile.traits)
    return [*profile.figures(), *traits, *profile.accessories]


def scenario_of(state: State) -> Scenario:
    return _KITS[-1].assemble(state.own_scenario) if state.own_scenario else SCENARIOS[state.scenario]


def in_play(state: State, wanted: Callable[[Kind], object]) -> Iterator[tuple[Kind, Feature]]:
    """Each feature whose rules apply, and then the environment; of the kinds that pass a test."""
    for feature in state.layout.of_kinds(tuple([name for name in state.layout.kinds if wanted(KINDS[name])])):
        if working(state, feature):
            yield KINDS[feature.kind], feature
    if state.environment and wanted(kind := ENVIRONMENTS[state.environment]):
        yield kind, EVERYWHERE


def need_ability(fighter: Fighter, ability: Ability) -> None:
    if ability not in abilities_of(fighter):
        raise IllegalStep(f"{fighter.name} does not have {'the ' if ability.sort == 'wargear' else ''}{ability.name}")
