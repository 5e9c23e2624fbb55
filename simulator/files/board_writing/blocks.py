"""Telling which block of a person's board file each table came from, and bringing it up to date."""

from collections import defaultdict
from collections.abc import Callable

from simulator.files.board_writing.toml_editing import TomlBlock, difference
from simulator.model.fields import TomlTable, one_line
from simulator.model.ids import Ids

PLACE = ("at", "shape", "turn", "bottom")  # each of these can stand for another
# Ways to know a table again, surest first: it is unchanged, it has the same name, or only its name has changed.
LIKENESSES: list[Callable[[TomlTable], object]] = [
    lambda table: table,
    lambda table: table.get("id") or table.get("between") or table.get("name") or table.get("gang"),
    lambda table: {key: value for key, value in table.items() if key not in ("id", "name", "gang")},
]
NAMELESS = ("breach", "objective", "zone")  # for these, any block that is left will do


def blocks_for(
    heading: str, blocks: list[TomlBlock], written: list[TomlTable], wanted: list[TomlTable]
) -> list[TomlBlock]:
    """A block for each wanted table: its own if it has one, or else a new one. `written` is what the blocks say."""
    sources = _sources(written, wanted, [*LIKENESSES, bool] if heading in NAMELESS else LIKENESSES)
    order = list(range(len(wanted)))
    if heading in ("door", "weapon"):  # their order means nothing, so the file's is kept
        order.sort(key=lambda number: sources.get(number, len(blocks)))
    made = {}
    for number in order:
        table, place = wanted[number], sources.get(number)
        made[TomlBlock.of(heading, table) if place is None else _updated(blocks[place], written[place], table)] = table
    _pin_ids(heading, {block: table for block, table in made.items() if "id" in table})
    return list(made)


def _sources(
    written: list[TomlTable], wanted: list[TomlTable], likenesses: list[Callable[[TomlTable], object]]
) -> dict[int, int]:
    """For the place of a wanted table, that of the written one that it came from."""
    sources: dict[int, int] = {}
    for likeness in likenesses:
        free = defaultdict(list)
        for place in sorted(set(range(len(written))) - set(sources.values())):
            free[frozen(likeness(written[place]))].append(place)
        for number, table in enumerate(wanted):
            if number not in sources and (mark := likeness(table)) and (places := free[frozen(mark)]):
                sources[number] = places.pop(0)
    return sources


def frozen(value: object) -> object:
    """So that it can be looked up."""
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _updated(block: TomlBlock, old: TomlTable, new: TomlTable) -> TomlBlock:
    changes = difference(old, new)
    if changes and (old.get("kind") != new.get("kind") or "profile" in old | new):
        block.rewrite(new)
    elif changes:
        moved = {key: new.get(key) for key in PLACE} if changes.keys() & PLACE else {}
        block.change(changes | moved | ({"height": new.get("height")} if "bottom" in changes else {}))
    return block


def _pin_ids(heading: str, tables: dict[TomlBlock, TomlTable]) -> None:
    """An id that is left out follows from those before it, so it is written down if it would change."""
    said = {block: block.values for block in tables}
    ids = Ids(table["id"] for block, table in tables.items() if "id" in said[block])
    for block, table in tables.items():
        if "id" not in said[block]:
            name = one_line(str(said[block].get("name", ""))) if heading == "fighter" else ""
            usual = name if name and ids.is_free(name) else ids.unused(table.get("kind", heading))
            if table["id"] != usual:
                block.change({"id": table["id"]})
            ids.take(table["id"], heading)
