"""Reading a step and playing it: the one door through which the window, the commands and Python change a game."""

import inspect
import re
import weakref
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, make_dataclass
from functools import cache, lru_cache, partial
from types import ModuleType
from typing import Any, NamedTuple, cast, get_args, get_type_hints

from pydantic_core import to_jsonable_python

from simulator.dice.questions import CHOICES, ROLLS, Dice, Face
from simulator.dice.rolling import BadAnswer, Waiting, fits
from simulator.model.errors import IllegalStep, find, match
from simulator.model.events import Moment
from simulator.model.fields import STRICT_KEYS, Name, Text, checked, lower_keys, one_line, shown
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.battle import activations, deployment, end_phase, reinforcements, rounds
from simulator.rules.battle.performing import perform
from simulator.rules.close_combat import fighting, smashing
from simulator.rules.core.actions import barred, pay_for
from simulator.rules.core.catalogue import Record, register
from simulator.rules.core.moments import DIE_CAST
from simulator.rules.core.steps import Action
from simulator.rules.core.table import Table
from simulator.rules.morale import bottling, nerve
from simulator.rules.morale.insanity import gang_playing
from simulator.rules.movement import moving, pushes
from simulator.rules.setup import arbitrator, armoury, editing, mustering, overrules
from simulator.rules.shooting import ammo, firing
from simulator.rules.station import breaches, doors
from simulator.rules.tabletop import bases, end_of_round, laying, mishaps

EDITS = (arbitrator, overrules, editing, mustering, armoury, laying)  # they set the board up, and are no part of play
OTHER_EDITS = (doors.door_step, breaches.breach_step, breaches.remove_breach)
CORE = (
    moving,
    firing,
    ammo,
    fighting,
    smashing,
    nerve,
    bottling,
    doors,
    breaches,
    pushes,
    deployment,
    rounds,
    activations,
    end_phase,
    reinforcements,
    bases,
    mishaps,
    end_of_round,
    *EDITS,
)
SYNONYMS = {
    "flesh wound": "flesh",
    "serious injury": "serious",
    "out of action": "out",
    "coup-de-grâce": "coup de grace",
    "coup-de-grace": "coup de grace",
}
Answers = dict[str, Face | list[Face]]


@dataclass(frozen=True)
class Extras:
    """The keys that every step takes."""

    __pydantic_config__ = STRICT_KEYS

    dice: dict[str, Any] = field(default_factory=dict)
    choices: dict[str, Any] = field(default_factory=dict)
    caption: Text = ""
    chapter: Text = ""


class Step(NamedTuple):
    action: Action
    keys: dict[str, Any]
    dice: dict[str, Any]
    choices: dict[str, Any]
    caption: str


class Rulebook:
    """The core rules, and the records that they are handed."""

    def __init__(self, records: Sequence[Record], edits: Collection[Action] = ()) -> None:
        for record in records:
            register(record)
        own = [action for record in records for action in record.actions]
        self.actions = {action.do: action for action in (*_actions_in(CORE), *own, *edits)}
        self.edits = {action.do for action in (*_actions_in(EDITS), *OTHER_EDITS, *edits)}
        self._read_words = lru_cache(maxsize=2048)(lambda words: self._read(dict(words)))

    def read(self, written: Mapping[str, Any]) -> Step:
        """A step that is all words, such as who activates, comes again and again, and is read only once."""
        return self._read_words(tuple(written.items())) if _is_all_words(written) else self._read(written)

    def _read(self, written: Mapping[str, Any]) -> Step:
        keys = lower_keys(dict(written))
        if "do" not in keys:
            raise IllegalStep('"do" is missing: it says what the step is, such as do = "shoot"')
        action = self.actions[find("step", str(keys.pop("do")), self.actions)]
        values = dict(vars(checked(_form(action.play), keys)))
        dice = _answers("roll", ROLLS, values.pop("dice"), _face)
        chosen = dict(values.pop("choices"))
        if "firepower" in chosen and "firepower" in values:  # a key of the step, which is easily taken for a choice
            return self.read({**keys, "do": action.do, "firepower": chosen.pop("firepower"), "choices": chosen})
        choices = _answers("choice", CHOICES, chosen, _choice)
        caption, _ = values.pop("caption"), values.pop("chapter")
        return Step(action, values, dice, choices, caption)

    def play(self, state: State, step: Step, dice: Dice) -> Table:
        table = Table(state, dice)
        lent = weakref.proxy(table)  # a cycle with the dice would leave every step to the garbage collector
        dice.hand_over(lambda who: gang_playing(lent.state, who))
        dice.allow_changes(partial(DIE_CAST.ask, lent))
        try:
            play_on(table, step)
        except BadAnswer as error:
            raise IllegalStep(str(error)) from None
        except Waiting as waiting:
            waiting.so_far = Moment(table.state, None, tuple(table.events))
            raise
        return table


def _is_all_words(written: Mapping[str, Any]) -> bool:
    return set(map(type, written.values())) == {str}


def play_on(table: Table, step: Step) -> None:
    action, arguments = step.action, arguments_of(step)
    name = arguments.pop("fighter", None)
    fighter = table.state.fighter(name) if name else None
    if fighter:
        if problem := barred(table.state, fighter, action):
            raise IllegalStep(problem)
        pay_for(table, fighter, action)
    perform(table, action, fighter, arguments)


def _actions_in(modules: Iterable[ModuleType]) -> list[Action]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, Action)]


def arguments_of(step: Step) -> dict[str, Any]:
    """A step's keys, gathered into the parameters of its action."""
    return {
        name: group(**{f.name: step.keys[f.name] for f in fields(group)}) if group else step.keys[name]
        for name, group in _groups(step.action.play)
    }


def _is_group(hint: Any) -> bool:
    return is_dataclass(hint) and hint is not Fighter


@cache
def _parameters(play: Any) -> list[tuple[str, Any, Any]]:
    hints = get_type_hints(play, include_extras=True)
    return [(name, hints[name], p.default) for name, p in inspect.signature(play).parameters.items() if name != "table"]


@cache
def _groups(play: Any) -> list[tuple[str, Any]]:
    """Each parameter, with its dataclass if it gathers several keys."""
    return [(name, hint if _is_group(hint) else None) for name, hint, _ in _parameters(play)]


@cache
def _form(play: Any) -> type[Any]:
    """A dataclass of the keys that an action takes. A parameter that is a dataclass lends it all its fields."""
    keys: list[Any] = []
    for name, hint, default in _parameters(play):
        if _is_group(hint):
            hints = get_type_hints(hint, include_extras=True)
            keys += [
                (f.name, hints[f.name], field(default=f.default, default_factory=f.default_factory))
                for f in fields(hint)
            ]
        else:
            written = Name if hint is Fighter else Name | None if Fighter in get_args(hint) else hint
            keys.append((name, written, field(default=MISSING if default is inspect.Parameter.empty else default)))
    return make_dataclass("Keys", keys, bases=(Extras,), frozen=True, kw_only=True)


def as_written(step: Mapping[str, Any]) -> dict[str, Any]:
    """A step as a save keeps it: plain JSON values, under clean keys."""
    written = lower_keys(dict(step))
    written = written if _is_all_words(written) else to_jsonable_python(written, fallback=_as_plain)
    return {key: one_line(str(value)) if key in ("caption", "chapter") else value for key, value in written.items()}


def _as_plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _answers(what: str, known: Collection[str], written: dict[str, Any], read: Callable[[str, Any], Face]) -> Answers:
    """Each name has one answer for every time that it is asked, or a list of them in order."""
    if not written:
        return {}
    named = {find(what, name, known): value for name, value in written.items()}
    return {
        name: [read(name, one) for one in value] if isinstance(value, list) else read(name, value)
        for name, value in named.items()
    }


def _synonym(word: str) -> str:
    return SYNONYMS.get(match(word, SYNONYMS) or "", word.strip())


def _choice(name: str, written: Any) -> str:
    if isinstance(written, bool):
        return "yes" if written else "no"
    if not isinstance(written, str | int):
        raise IllegalStep(f"choices: {name} is a word in quotes, not {shown(written)}")
    return _synonym(str(written))


def _face(name: str, written: Any) -> Face:
    """A fixed roll, as a face of a die that the roll can use."""
    face = written.tolist() if hasattr(written, "tolist") else written
    if isinstance(face, str):
        face = _synonym(face).casefold()
        face = float(face) if re.fullmatch(r"[+-]?\d+(\.\d+)?", face) else face
    if isinstance(face, float) and face.is_integer():
        face = int(face)
    if type(face) not in (int, float, str) or not any(fits(face, die) for die in ROLLS[name]):
        faces = dict.fromkeys(str(one) for die in ROLLS[name] for one in die.faces)
        allowed = "a number of degrees" if name == "bearing" else "one of " + ", ".join(faces)
        raise IllegalStep(f"dice: {name} is {allowed}, not {shown(written)}")
    return cast(Face, face)
