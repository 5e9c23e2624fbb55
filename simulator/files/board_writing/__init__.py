"""Writing a board file, afresh or as the least change to one that a person wrote."""

from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

from simulator.files.board import FORMAT, BoardFile, read_board
from simulator.files.board.toml import with_plain_paths
from simulator.files.board_writing.blocks import blocks_for
from simulator.files.board_writing.steps import notes_on, steps_to_set_aside, with_steps_set_aside
from simulator.files.board_writing.tables import board_tables, table_of
from simulator.files.board_writing.toml_editing import TomlBlock, blocks_of, difference, text_of
from simulator.files.board_writing.toml_writing import toml_of
from simulator.files.replacing import holds_something, need_nothing_lost
from simulator.files.text import at, read_text
from simulator.files.writing import write_whole
from simulator.model.errors import BadFile, match
from simulator.model.fields import TomlTable, checked, one_line
from simulator.model.state import State
from simulator.rules.setup.fittings import ZoneEntry

LISTS = [key.name for key in fields(BoardFile) if key.default_factory is list]
PARTS = ("tile", "wall", "door", "feature")  # of a `[[piece]]`
MOST_PASSES = 5


def write_board(state: State, path: str | PathLike[str], like: str = "", *, force: bool = False) -> list[str]:
    """`like` is the text of the file that the board came from. Its comments, order, spellings and steps are kept.
    Left out, it is the text that is replaced. Only `force` replaces any but a board of the same name, and keeps none.

    Returns what to tell the user of any steps that have become comments.
    Raises `BadFile`, and writes nothing, if no board file could hold the state.
    """
    file, file_name = Path(path), one_line(Path(path).stem)

    def is_this_board(text: str) -> bool:
        return text == _as_read(like) or read_board(text, file_name).state.name == (state.name or file_name)

    need_nothing_lost(file, force, is_this_board, "it holds something other than this board")
    if not (like or force) and holds_something(file):
        like = read_text(file)
    picture, folder = state.layout.picture, file.absolute().parent
    if picture and Path(picture.file).is_relative_to(folder):  # so that the two can be moved together
        beside = replace(picture, file=Path(picture.file).relative_to(folder).as_posix())
        state = replace(state, layout=replace(state.layout, picture=beside))
    with at(f"{path} was not written"):
        text, notes = _text_and_notes(state, like, file_name)
    write_whole(file, text.encode())
    return notes


def _as_read(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def board_text(state: State, like: str = "", file_name: str = "") -> str:
    return _text_and_notes(state, like, file_name)[0]


def _text_and_notes(state: State, like: str, file_name: str) -> tuple[str, list[str]]:
    wanted, file_name = board_tables(state), file_name if state.name else ""
    text = with_plain_paths(_as_read(like))
    first = _Draft(text or toml_of({"format": FORMAT, **wanted}), file_name)
    last = _redrafted(first, wanted, file_name)
    text, steps = last.text, first.board.steps
    reasons = steps_to_set_aside(first.board, last.state) if steps else {}
    if reasons:
        text = with_steps_set_aside(text, steps, reasons)
    return text.replace("\n", "\r\n") if "\r\n" in like else text, notes_on(steps, reasons)


def _redrafted(draft: "_Draft", wanted: TomlTable, file_name: str) -> "_Draft":
    """The text is read back, and changed again, until it gives the tables: a new tile, say, brings doors."""
    for _ in range(MOST_PASSES):
        if not (differing := draft.differing(wanted)):
            return draft
        draft = _Draft(draft.changed_to(wanted, differing), file_name)
    raise BadFile(f"a board file cannot hold its {differing[0]} as it stands")


class _Draft:
    """A board file's text, and the board that it gives."""

    def __init__(self, text: str, file_name: str) -> None:
        self.text, self.board = text, read_board(text, file_name)
        self.state = self.board.state
        self.found, self.blocks = board_tables(self.state), blocks_of(text)
        self.top = self.blocks[0]  # the keys before any heading
        self.top_keys = self.top.values.keys()
        self.has_pieces = "piece" in self.top_keys or bool(self.under("piece"))

    def under(self, heading: str) -> list[TomlBlock]:
        return [block for block in self.blocks if block.name == heading]

    def differing(self, wanted: TomlTable) -> list[str]:
        """What a file leaves unwritten, or leaves to a piece, comes last whatever its place was."""
        unordered = {"door", "weapon", *(PARTS if self.has_pieces else ())}
        if self.state.layout.is_station:  # where the order of tiles names the doors
            unordered.discard("tile")
        return [key for key in self.found | wanted if not _same(self.found.get(key), wanted.get(key), key in unordered)]

    def changed_to(self, wanted: TomlTable, differing: list[str]) -> str:
        # What the board has with no table of its own: a station's doors, and the parts of pieces.
        implied = {key: self._implied(key) for key in PARTS if self.has_pieces or key in differing}
        if self.has_pieces and self._is_a_piece_altered(implied, wanted, differing):
            self._take_pieces_out()
            implied = {"door": [door for door in implied["door"] if "between" in door]}
            differing = [*PARTS, *differing]
        if "size" in differing:  # a plain table is a tile that has no [[tile]]
            differing = [*differing, "tile"]
        for key in dict.fromkeys(differing):
            if key in LISTS:
                self._set_list(key, [table for table in wanted.get(key, []) if table not in implied.get(key, [])])
            else:
                self._set_key(key, wanted.get(key))
        return text_of(self.blocks)

    def _written(self, key: str) -> list[TomlTable]:
        """What each block under this heading says, in the clean form."""
        blocks, found = self.under(key), self.found.get(key, [])
        if key == "zone":
            return [_clean_zone(self.state, checked(ZoneEntry, block.values)) for block in blocks]
        if key == "door":
            free, joins = (iter([door for door in found if ("ends" in door) == has]) for has in (True, False))
            return [next(free if "ends" in block.values else joins) for block in blocks]
        return list(found[: len(blocks)])

    def _implied(self, key: str) -> list[TomlTable]:
        written = set(map(repr, self._written(key)))
        return [] if key in self.top_keys else [one for one in self.found.get(key, []) if repr(one) not in written]

    def _is_a_piece_altered(self, implied: dict[str, list[TomlTable]], wanted: TomlTable, differing: list[str]) -> bool:
        return (self.state.layout.is_station and "tile" in differing) or any(
            part not in wanted.get(key, []) for key in PARTS for part in implied[key] if "between" not in part
        )

    def _take_pieces_out(self) -> None:
        """Their comments stay, and their parts are then spelt out."""
        self.blocks = [TomlBlock("#", "", one.above, one.below) if one.name == "piece" else one for one in self.blocks]
        self.top.change({"piece": None})

    def _set_list(self, key: str, tables: list[TomlTable]) -> None:
        if key in self.top_keys:  # a list in square brackets, with no headings
            self.top.change({key: None})
        self._put(key, blocks_for(key, self.under(key), self._written(key), tables))

    def _set_key(self, key: str, new: Any) -> None:
        old, own = self.found.get(key), self.under(key)
        if own and new is None and key != "rules":
            self._put(key, [])
        elif own:
            own[0].change(difference(old or {}, new or {}))
        elif isinstance(new, dict) and key not in self.top_keys:
            self.blocks.insert(1, TomlBlock.of(key, new, many=False))
        else:
            self.top.change(difference({} if old is None else {key: old}, {key: new}))

    def _put(self, key: str, new: list[TomlBlock]) -> None:
        """The new blocks fill the places of those that stay. Any more follow the last, or come before the steps."""
        old, steps = self.under(key), self.under("step")
        end = self.blocks.index(old[-1]) + 1 if old else self.blocks.index(steps[0]) if steps else len(self.blocks)
        waiting, staying = iter(new), set(new)
        head = [
            block if block.name != key else next(waiting) if block in staying else block.remains()
            for block in self.blocks[:end]
        ]
        self.blocks[:end] = [*head, *waiting]
        for block in new if len(new) > 1 else ():
            block.make_one_of_many()


def _same(found: Any, wanted: Any, in_any_order: bool) -> bool:
    if in_any_order and found and wanted and found != wanted:
        return len(found) == len(wanted) and all(table in found for table in wanted)
    return bool(found == wanted)


def _clean_zone(state: State, zone: ZoneEntry) -> TomlTable:
    return table_of(
        ZoneEntry,
        gang=match(zone.gang, state.gangs),
        tiles=[match(tile, state.deck.tiles) for tile in zone.tiles],
        shape=zone.shape and [corner[:2] for corner in zone.shape],
    )
