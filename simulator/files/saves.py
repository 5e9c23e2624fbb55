"""Saved games: every moment of a history, each as what changed since the one before. Loading runs no rule."""

import gc
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter

from simulator.files.text import write_whole
from simulator.model.errors import BadFile
from simulator.model.events import Event, Moment
from simulator.model.fighters import Fighter
from simulator.model.layout import Layout
from simulator.model.state import State

FORMAT = 1
ORDER = "order"  # of the fighters, written only when a newcomer is not last
SUFFIX = ".selene"
KIND = "selene-save"
MOST_BYTES = 16 * 2**20
TOO_LONG = f"a save is limited to {MOST_BYTES // 2**20} MB"
NOBODY = Fighter("", "")

# Autosaves write the same moments again and again. A record holds only after the state that it was made from.
_written: WeakKeyDictionary[Moment, tuple[State | None, dict[str, Any]]] = WeakKeyDictionary()


class Save(NamedTuple):
    history: list[Moment]
    cursor: int
    script: list[dict[str, Any]]  # the board's steps that are yet to be played
    opponent: tuple[str, ...] = ()  # the gangs that the automatic opponent plays
    my_dice: bool = False


@cache
def _adapter(owner: Any, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(owner)[name])


def _shared(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))


def _splice(name: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> dict[str, Any]:
    """So that moving one crate does not write every crate again."""
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    put = _adapter(Layout, name).dump_python(new[start : len(new) - kept], mode="json")
    return {"from": start, "to": len(old) - kept, "put": put}


def _changes(before: Any, after: Any, whole: bool) -> dict[str, Any]:
    """With `whole`, defaults are written too, so that a later change of default leaves old games as they were."""
    found: dict[str, Any] = {}
    for name in (field.name for field in fields(after)):
        old, new = getattr(before, name), getattr(after, name)
        if not whole and (old is new or old == new):
            continue
        if name == "layout":
            found[name] = _changes(old, new, whole)
        elif name == "fighters":
            changed = {id: _changes(old.get(id, NOBODY), f, id not in old) for id, f in new.items() if old.get(id) != f}
            found[name] = dict.fromkeys(id for id in old if id not in new) | changed
            if list(new) != [id for id in old | new if id in new]:
                found[ORDER] = list(new)
        elif isinstance(after, Layout) and isinstance(new, tuple):
            found[name] = _splice(name, old, new)
        else:
            found[name] = _adapter(after.__class__, name).dump_python(new, mode="json")
    return found


def _changed(before: Any, changes: dict[str, Any]) -> Any:
    found: dict[str, Any] = {}
    for name, value in changes.items():
        old: Any = name != ORDER and getattr(before, name)
        if name == ORDER:
            found["fighters"] = {id: found["fighters"][id] for id in value}
        elif name == "layout":
            found[name] = _changed(old, value)
        elif name == "fighters":
            merged = old | {id: one and _changed(old.get(id, NOBODY), one) for id, one in value.items()}
            found[name] = {id: fighter for id, fighter in merged.items() if fighter}
        elif isinstance(before, Layout) and isinstance(old, tuple):
            put = _adapter(Layout, name).validate_python(value["put"])
            found[name] = old[: value["from"]] + put + old[value["to"] :]
        else:
            found[name] = _adapter(before.__class__, name).validate_python(value)
    return replace(before, **found)


def _record(before: Moment | None, moment: Moment) -> dict[str, Any]:
    earlier = before.state if before else None
    if moment not in _written or _written[moment][0] is not earlier:
        events = _adapter(Moment, "events").dump_python(moment.events, mode="json", exclude_defaults=True)
        changes = _changes(earlier or State(), moment.state, whole=not before)
        _written[moment] = earlier, {"step": moment.step, "events": events, "changes": changes}
    return _written[moment][1]


def _digest(game: Any) -> str:
    return hashlib.sha256(json.dumps(game, separators=(",", ":")).encode()).hexdigest()


def write_save(path: Path, save: Save) -> None:
    """Replaces nothing but a save that this version can read."""
    if path.is_file() and path.stat().st_size:
        try:
            _contents(path.read_bytes())
        except BadFile as error:
            raise BadFile(f"{path}: {error}. It is left alone: save under another name") from None
    moments = [_record(*pair) for pair in pairwise([None, *save.history])]  # type: ignore[arg-type]
    game = {name: getattr(save, name) for name in Save._fields[1:]} | {"moments": moments}
    text = json.dumps({"kind": KIND, "format": FORMAT, "sha256": _digest(game), "game": game}, separators=(",", ":"))
    if len(text) > MOST_BYTES:
        raise BadFile(f"{path}: the game is too long to save: {TOO_LONG}")
    write_whole(path, text.encode())


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Reading leaves no garbage, and searching what is read for some would take longer than reading it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collecting()
def _contents(text: str | bytes) -> dict[str, Any]:
    if len(text) > MOST_BYTES:
        raise BadFile(TOO_LONG)
    try:
        file = json.loads(text)
        if file["kind"] == KIND and file["format"] > FORMAT:
            raise BadFile(f"it is a save of format {file['format']}, and needs a newer Selene")
        if file["kind"] == KIND and file["sha256"] != _digest(file["game"]):
            raise BadFile("the save is damaged, or was changed by another program")
        if file["kind"] == KIND:
            return dict(file["game"])
    except BadFile:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise BadFile("it is not a saved game, or it is damaged")


@_no_collecting()
def read_save(text: str) -> Save:
    game = _contents(text)
    history: list[Moment] = []
    state = State()
    try:
        for record in game["moments"]:
            earlier, state = state if history else None, _changed(state, record["changes"])
            events: tuple[Event, ...] = _adapter(Moment, "events").validate_python(record["events"])
            history.append(Moment(state, record["step"], events))
            _written[history[-1]] = earlier, record
        opponent, my_dice = (_adapter(Save, name).validate_python(game[name]) for name in ("opponent", "my_dice"))
        return Save(history, range(len(history))[game["cursor"]], list(game["script"]), opponent, my_dice)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BadFile(f"the save is damaged at step {len(history)}") from None
