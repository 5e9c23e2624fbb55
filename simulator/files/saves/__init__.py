"""Saved games: every moment of a history, each as what changed since the one before. Loading runs no rule."""

import hashlib
import json
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from simulator.files.saves.changes import adapter_for, changes_between, with_changes
from simulator.files.saves.events import read_events, written_events
from simulator.files.saves.migrations import FORMAT, migrated
from simulator.files.writing import write_whole
from simulator.model.collecting import no_collecting
from simulator.model.errors import BadFile
from simulator.model.events import Moment
from simulator.model.state import State

SUFFIX = ".selene"
KIND = "selene-save"
MOST_BYTES = 16 * 2**20
TOO_LONG = f"a save is limited to {MOST_BYTES // 2**20} MB"

# Autosaves write the same moments again and again. A record holds only after the state that it was made from.
_written: WeakKeyDictionary[Moment, tuple[State | None, dict[str, Any]]] = WeakKeyDictionary()


class SavedGame(NamedTuple):
    history: list[Moment]
    cursor: int
    script: list[dict[str, Any]]  # the board's steps that are yet to be played
    opponent: tuple[str, ...] = ()  # the gangs that the automatic opponent plays
    my_dice: bool = False


def _record(before: Moment | None, moment: Moment) -> dict[str, Any]:
    earlier = before.state if before else None
    if moment not in _written or _written[moment][0] is not earlier:
        events = written_events(earlier or State(), moment)
        changes = changes_between(earlier or State(), moment.state, whole=not before)
        _written[moment] = earlier, {"step": moment.step, "events": events, "changes": changes}
    return _written[moment][1]


def _digest(game: Any) -> str:
    return hashlib.sha256(json.dumps(game, separators=(",", ":")).encode()).hexdigest()


def write_save(path: Path, save: SavedGame, **more: Any) -> str:
    """Over whatever is there, with `more` as further keys of the file. Returns the text that it wrote."""
    moments = [_record(*pair) for pair in pairwise([None, *save.history])]  # type: ignore[arg-type]
    game = {name: getattr(save, name) for name in SavedGame._fields[1:]} | {"moments": moments}
    file = {"kind": KIND, "format": FORMAT, "sha256": _digest(game), "game": game, **more}
    text = json.dumps(file, separators=(",", ":"))
    if len(text) > MOST_BYTES:
        raise BadFile(f"{path}: the game is too long to save: {TOO_LONG}")
    write_whole(path, text.encode())
    return text


@no_collecting()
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
            return migrated(dict(file["game"]), file["format"])
    except BadFile:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise BadFile("it is not a saved game, or it is damaged")


@no_collecting()
def read_save(text: str) -> SavedGame:
    game = _contents(text)
    history: list[Moment] = []
    state = State()
    try:
        for record in game["moments"]:
            earlier, state = state if history else None, with_changes(state, record["changes"])
            events = read_events(earlier or State(), state, record["events"])
            history.append(Moment(state, record["step"], events))
            _written[history[-1]] = earlier, record
        opponent, my_dice = (
            adapter_for(SavedGame, name).validate_python(game[name]) for name in ("opponent", "my_dice")
        )
        return SavedGame(history, range(len(history))[game["cursor"]], list(game["script"]), opponent, my_dice)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BadFile(f"the save is damaged at step {len(history)}") from None
