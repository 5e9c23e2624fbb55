"""Changing a person's TOML in place, table by table."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import tomlkit

from simulator.files.board.toml import read_toml
from simulator.files.board_writing.toml_writing import table_text, value_text
from simulator.model.fields import lower_keys

HEADING = re.compile(r"[ \t]*(\[\[?)[ \t]*[\"']?([A-Za-z][\w -]*?)[\"']?[ \t]*(\..*?)?\]\]?[ \t]*(#.*)?\s*")


class Changes(dict[str, Any]):
    """New values for some keys of a table, or None to take one out. The other keys stay."""


def difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> Changes:
    changed = {key: new.get(key) for key in {**new, **old} if old.get(key) != new.get(key)}
    return Changes(
        {
            key: difference(old.get(key, {}), value) if isinstance(value, dict) else value
            for key, value in changed.items()
        }
    )


@dataclass(eq=False)
class TomlBlock:
    """One top-level table, and the comments around it. The keys before any heading have no name."""

    name: str
    body: str
    above: str = ""
    below: str = ""  # blank lines, and comments that stand apart from the next table
    is_new: bool = False

    @classmethod
    def of(cls, name: str, table: Mapping[str, Any], many: bool = True) -> "TomlBlock":
        return cls(name, table_text(f"[[{name}]]" if many else f"[{name}]", table), is_new=True)

    @property
    def values(self) -> dict[str, Any]:
        """Under clean keys."""
        values = read_toml(self.body)
        table = next(iter(values.values())) if self.name else values
        return dict(lower_keys(table[0] if isinstance(table, list) else table))

    def change(self, changes: Mapping[str, Any]) -> None:
        """Keys keep their spelling, their place and their comment."""
        # `[Fighter.stats]` belongs to `[[fighter]]`, which TOML itself would not allow.
        name = re.compile(rf"(?im)^([ \t]*\[+ *)({self.name or '$^'})(?=[ .\]])")
        spellings = [found[2] for found in name.finditer(self.body)]
        document = tomlkit.parse(name.sub(lambda found: found[1] + self.name, self.body))
        table: Any = next(iter(document.values())) if self.name else document
        _apply(table[0] if isinstance(table, list) else table, changes)
        self.is_new |= not self.body
        body = name.sub(lambda found: found[1] + (spellings.pop(0) if spellings else found[2]), document.as_string())
        self.body = body.rstrip("\n") + "\n" if body else ""

    def rewrite(self, table: Mapping[str, Any]) -> None:
        self.body = table_text(f"[[{self.name}]]", table)

    def make_one_of_many(self) -> None:
        self.body = re.sub(r"\A([ \t]*)(\[[^][]+\])", r"\1[\2]", self.body)

    def remains(self) -> "TomlBlock":
        """What is left when the table is taken out: the comments that were not about it."""
        return TomlBlock("#", "", below=self.below.lstrip("\n"))


def _apply(table: Any, changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        spelt = next((one for one in table if _clean(one) == key), key)
        if value is None:
            table.pop(spelt, None)
        elif isinstance(value, Changes) and isinstance(table.get(spelt), dict):
            _apply(table[spelt], value)
            if isinstance(table[spelt], tomlkit.items.InlineTable):  # which is left with no spaces around a new key
                table[spelt] = tomlkit.value(value_text(table[spelt].unwrap()))
        else:
            kept = {k: v for k, v in value.items() if v is not None} if isinstance(value, Changes) else value
            table[spelt] = tomlkit.value(value_text(kept))


def blocks_of(text: str) -> list[TomlBlock]:
    """tomlkit would gather each kind of table together, and tie a comment to the table above it."""
    blocks, lines = [TomlBlock("", "")], list[str]()

    def taken_off_the_end(pattern: str) -> str:
        taken: list[str] = []
        while lines and re.fullmatch(pattern, lines[-1]):
            taken.insert(0, lines.pop())
        return "".join(taken)

    def finish() -> None:
        blocks[-1].below = taken_off_the_end(r"\s*(#.*\n)?" if blocks[-1].name else r"\s*")
        blocks[-1].body = "".join(lines)
        lines.clear()

    for line in re.findall(r".*\n", text.removesuffix("\n") + "\n"):
        heading = HEADING.fullmatch(line)
        if heading and not heading[3] and not _is_inside_a_value("".join(lines), line):
            # A comment at the very top is about the whole file.
            opening = len(blocks) == 1 and all(one.lstrip().startswith("#") for one in lines)
            above = "" if opening else taken_off_the_end(r"\s*#.*\n")
            finish()
            blocks.append(TomlBlock(_clean(heading[2]), "", above))
        lines.append(line)
    finish()
    return blocks


def text_of(blocks: list[TomlBlock]) -> str:
    """A new block has a blank line on either side."""
    parts: list[str] = []
    apart = False
    for block in blocks:
        if text := block.above + block.body + block.below:
            gap = (apart or block.is_new) and parts and not re.search(r"(\n|^)[ \t]*\n\Z", parts[-1][-200:])
            parts.append(f"\n{text}" if gap else text)
            apart = block.is_new
    return "".join(parts).rstrip("\n") + "\n"


def _is_inside_a_value(before: str, line: str) -> bool:
    """What looks like a heading may be a line of a long string, or `["a word"]` in a list."""
    if '"""' not in before and "'''" not in before and not re.search("[\"']", line):
        return False
    try:
        tomllib.loads(before.lower())
    except tomllib.TOMLDecodeError as error:
        return "end of document" in str(error)
    return False


def _clean(key: str) -> str:
    return str(next(iter(lower_keys({key: 0}))))
