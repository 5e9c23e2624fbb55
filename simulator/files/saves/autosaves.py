"""Rotating autosaves, a few for each game, and whether the last run ended well."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_data_path
from pydantic import TypeAdapter

from simulator.files.saves import SUFFIX, SavedGame, write_save
from simulator.files.saves.homes import Homes
from simulator.files.text import read_text
from simulator.files.writing import as_file_name

if TYPE_CHECKING:
    from filelock import BaseFileLock

KEPT_PER_GAME = 3
KEPT_BRANCHES = 10  # of each game: saves with steps that were then undone and played over
KEPT_GAMES = 60
KEPT_FOR = timedelta(days=30)  # however many games there are
STAMP = "%Y%m%d-%H%M%S-%f"


class Autosave(NamedTuple):
    path: Path
    name: str
    steps: int
    written: datetime


@dataclass
class _Written:
    path: Path
    only_here: int = 0  # how many of its steps the next save no longer had


class Autosaves:
    """Each game has a folder. One that still holds its `open` marker was not closed properly,
    unless a window has its `lock`, which the system frees however a program ends.
    """

    def __init__(self, root: Path | None = None) -> None:
        self.root = root or user_data_path("selene", appauthor=False) / "autosaves"
        self.folder: Path | None = None
        self.homes = Homes()  # of the game that is being saved
        self._lock: BaseFileLock | None = None
        self._last: SavedGame | None = None
        self._written: list[_Written] = []  # oldest first, whatever the clock has done

    def write(self, save: SavedGame) -> Path:
        """Older autosaves go only once this one is safely written."""
        if self._last and self._last.history[0] is not save.history[0]:
            self.close()
        now = f"{datetime.now():{STAMP}}"
        self.folder = self.folder or self.root / now
        self.folder.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or _locked(self.folder)
        (self.folder / "open").touch()
        name = as_file_name(save.history[save.cursor].state.name[:40])
        path = self.folder / f"{now}_{len(save.history) - 1}_{name}{SUFFIX}"
        write_save(path, save, homes=TypeAdapter(Homes).dump_python(self.homes, mode="json"))
        if self._last:
            pairs = zip(self._last.history, save.history, strict=False)
            shared = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], pairs))
            self._written[-1].only_here = len(self._last.history) - shared
        else:
            self._drop_old_games()
        self._last = save
        self._written.append(_Written(path))
        self._rotate()
        return path

    def _rotate(self) -> None:
        branches = [one for one in self._written[:-KEPT_PER_GAME] if one.only_here]
        kept = sorted(branches, key=lambda one: one.only_here)[-KEPT_BRANCHES:] + self._written[-KEPT_PER_GAME:]
        for path in {one.path for one in self._written} - {one.path for one in kept}:
            _remove(path)
        self._written = kept

    def _drop_old_games(self) -> None:
        saves = self.all()
        newest = {one.path.parent: one.written for one in reversed(saves)}
        for folder in sorted(newest, key=newest.__getitem__)[:-KEPT_GAMES]:
            if datetime.now() - newest[folder] > KEPT_FOR and not (folder / "open").exists():
                for one in saves:
                    if one.path.parent == folder:
                        _remove(one.path)
                with suppress(OSError):
                    folder.rmdir()

    def close(self) -> None:
        """The game is over with. The next autosave starts another's."""
        if self.folder:
            _close(self.folder, self._lock)
        self.folder, self._lock, self._last, self._written = None, None, None, []

    def all(self) -> list[Autosave]:
        """Newest first."""
        found = filter(None, map(_described, self.root.glob(f"*/*{SUFFIX}")))
        return sorted(found, key=lambda one: one.written, reverse=True)

    def holds(self, path: Path) -> bool:
        return self.root.resolve() in path.resolve().parents

    def take_crashed(self) -> list[Autosave]:
        """The autosaves of games that were never closed. They are reported once, and kept like the rest."""
        crashed = []
        for folder in {marker.parent for marker in self.root.glob("*/open")} - {self.folder}:
            with suppress(TimeoutError):  # another window is playing it
                _close(folder, _locked(folder))
                crashed.append(folder)
        return [one for one in self.all() if one.path.parent in crashed]


def _locked(folder: Path) -> "BaseFileLock | None":
    """Raises `TimeoutError` if another program has the lock. None on a disk that cannot lock."""
    from filelock import FileLock  # the window opens without it

    lock = FileLock(folder / "lock", blocking=False, is_singleton=True)
    try:
        lock.acquire()
    except TimeoutError:
        raise
    except (OSError, NotImplementedError):
        return None
    return lock


def _close(folder: Path, lock: "BaseFileLock | None") -> None:
    _remove(folder / "open")
    if lock:
        lock.release()
        _remove(folder / "lock")


def homes_in(autosave: Path) -> Homes:
    """None are known of an autosave that does not name them."""
    try:
        return TypeAdapter(Homes).validate_python(json.loads(read_text(autosave)).get("homes", {}))
    except ValueError:
        return Homes()


def _remove(path: Path) -> None:
    """Failing to tidy up is no reason to stop a game."""
    with suppress(OSError):
        path.unlink()


def _described(path: Path) -> Autosave | None:
    """None for a file that someone else put there."""
    try:
        stamp, steps, name = path.stem.split("_", 2)
        return Autosave(path, name, int(steps), datetime.strptime(stamp, STAMP))
    except ValueError:
        return None
