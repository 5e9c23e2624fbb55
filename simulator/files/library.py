"""A club's library: gangs, typed weapons and remembered matches, kept for use on every board.

Each is a small file of its own, and nothing is held in memory, so two windows never undo each other's work.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from platformdirs import user_data_path
from pydantic import Field

from simulator.files.board import Versioned
from simulator.files.board.toml import read_toml
from simulator.files.board_writing.tables import table_of
from simulator.files.board_writing.toml_writing import toml_of
from simulator.files.rosters.headings import LISTS, STATS
from simulator.files.rosters.recruits import Recruit, Roster
from simulator.files.text import at, read_text
from simulator.files.writing import write_whole
from simulator.model.armoury import is_typed
from simulator.model.errors import BadFile, IllegalStep, find, match, plain
from simulator.model.fields import Name, Tables, Text, TomlTable, checked, lower_keys
from simulator.model.limits import MOST_FIGHTERS, MOST_WEAPONS
from simulator.model.state import State
from simulator.model.weapon_cards import weapon_table
from simulator.model.weapons import Weapon
from simulator.rules.setup.armoury import read_weapon
from simulator.rules.setup.entries import FighterEntry

FORMAT, MOST_CHARACTERS = 1, 2**20
CARD = ("name", "base", "height", "stats", "rank", "weapons", "wargear", "skills")  # what outlasts a battle
Shelf = Literal["gangs", "weapons", "matches"]
Thing = TypeVar("Thing")


@dataclass(frozen=True, kw_only=True)
class GangFile(Versioned):
    name: Name
    weapon: Annotated[Tables, Field(max_length=MOST_WEAPONS)] = field(default_factory=list)
    fighter: Annotated[Tables, Field(min_length=1, max_length=MOST_FIGHTERS)]


@dataclass(frozen=True, kw_only=True)
class MatchFile(Versioned):
    name: Name
    means: Text


class Stored(NamedTuple):
    name: str
    path: Path


def library_path() -> Path:
    """SELENE_LIBRARY names another folder, such as one that a club shares."""
    return Path(os.environ.get("SELENE_LIBRARY") or user_data_path("selene", appauthor=False) / "library")


class Library:
    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = library_path() if folder is None else Path(folder)
        self.problems: dict[Path, str] = {}  # of the files that could not be read, which are left as they are

    def gangs(self) -> dict[str, Roster]:
        return self._shelf("gangs", _read_gang)

    def weapons(self) -> dict[str, Weapon]:
        return self._shelf("weapons", _read_weapon)

    def matches(self) -> dict[str, str]:
        """What each name on a roster means. Nothing, for one that is to be kept as written."""
        return self._shelf("matches", _read_match)

    def keep_gang(self, state: State, gang: str, replace: bool = False) -> None:
        """Its fighters' cards and typed weapons, without their places or their hurts."""
        gang = find("gang", gang, state.gangs)
        if not gang:
            raise IllegalStep("a gang needs a name to be kept in the library")
        fighters = [one.sober() for one in state.fighters.values() if one.gang == gang]
        cards = [table_of(FighterEntry, one, weapons=[weapon.name for weapon in one.weapons]) for one in fighters]
        carried = {weapon.name for one in fighters for weapon in one.weapons}
        typed = [weapon for weapon in state.weapons.values() if weapon.name in carried and is_typed(weapon)]
        tables = [
            {key: card[key] for key in CARD if key in card} | {"name": one.name}
            for one, card in zip(fighters, cards, strict=True)
        ]
        self._keep("gangs", {"name": gang, "weapon": list(map(weapon_table, typed)), "fighter": tables}, replace)

    def keep_weapon(self, weapon: Weapon, replace: bool = False) -> None:
        self._keep("weapons", weapon_table(weapon), replace)

    def remember(self, matches: Mapping[str, str]) -> None:
        """A later choice for a name takes the place of an earlier one."""
        files = [checked(MatchFile, {"name": name, "means": means}) for name, means in matches.items()]
        for one in files:
            self._keep("matches", {"name": one.name, "means": one.means}, replace=True)

    def forget(self, shelf: Shelf, name: str) -> None:
        stored = list(self._stored(shelf))
        name = find(f"entry among the library's {shelf} called", name, [one.name for one in stored])
        for one in stored:
            if plain(one.name) == plain(name):
                one.path.unlink(missing_ok=True)

    def _shelf(self, shelf: Shelf, read: Callable[[TomlTable], tuple[str, Thing]]) -> dict[str, Thing]:
        return dict(sorted((found for _, found in self._each(shelf, read)), key=lambda pair: plain(pair[0])))

    def _stored(self, shelf: Shelf) -> Iterable[Stored]:
        return (Stored(found[0], path) for path, found in self._each(shelf, READERS[shelf]))

    def _each(self, shelf: Shelf, read: Callable[[TomlTable], Thing]) -> Iterable[tuple[Path, Thing]]:
        for path in sorted((self.folder / shelf).glob("[!.]*.[tT][oO][mM][lL]")):
            try:
                text = read_text(path)
                with at(str(path)):
                    found = read(_table_in(text))
            except BadFile as error:
                self.problems[path] = str(error)
            else:
                self.problems.pop(path, None)
                yield path, found

    def _keep(self, shelf: Shelf, table: TomlTable, replace: bool) -> None:
        name, stored = table["name"], list(self._stored(shelf))
        there = match(name, [one.name for one in stored])
        path = next((one.path for one in stored if one.name == there), self.folder / shelf / _file_name(name))
        text = toml_of({"format": FORMAT} | table)
        if not there and path.exists():
            raise BadFile(f"{self.problems.get(path, f'{path}: it holds something else')}. Mend or move it first")
        if there and not replace and read_text(path) != text:
            raise AlreadyKept(f'the library already has "{there}"')
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())


class AlreadyKept(IllegalStep):
    """Something else of that name is in the library. Ask, and then keep it with `replace`."""


def _file_name(name: str) -> str:
    """Legal on every system, and different for different names."""
    words = re.findall(r"[a-z0-9]+", name.casefold())
    return "-".join([*words, ""])[:40] + f"{hashlib.sha256(plain(name).encode()).hexdigest()[:8]}.toml"


def _table_in(text: str) -> TomlTable:
    if len(text) > MOST_CHARACTERS:
        raise BadFile("a file of the library is limited to 1 MB")
    try:
        table: TomlTable = lower_keys(read_toml(text))
    except RecursionError:
        raise BadFile("its keys go too deep") from None
    if (format := checked(Versioned, {"format": table.pop("format", FORMAT)}).format) > FORMAT:
        raise BadFile(f"it is of format {format}, and needs a newer Selene")
    return table


def _read_gang(table: TomlTable) -> tuple[str, Roster]:
    file = checked(GangFile, table)
    given = frozenset((*CARD, *STATS, *LISTS))
    entries = (checked(FighterEntry, one | {"gang": file.name}) for one in file.fighter)
    fighters = tuple(Recruit(**vars(entry), given=given) for entry in entries)
    return file.name, Roster(fighters, weapons=tuple(map(read_weapon, file.weapon)), has_our_names=True)


def _read_weapon(table: TomlTable) -> tuple[str, Weapon]:
    weapon = read_weapon(table)
    return weapon.name, weapon


def _read_match(table: TomlTable) -> tuple[str, str]:
    file = checked(MatchFile, table)
    return file.name, file.means


READERS: dict[Shelf, Callable[[TomlTable], tuple[str, object]]] = {
    "gangs": _read_gang,
    "weapons": _read_weapon,
    "matches": _read_match,
}
