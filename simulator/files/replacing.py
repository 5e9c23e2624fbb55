"""Which files may be replaced unasked. A picture, page, plan or map carries the name of the command that made it."""

import hashlib
import os
import re
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from simulator.files.text import read_text
from simulator.files.writing import need_writable, write_whole
from simulator.model.errors import BadFile
from simulator.model.state import State

Maker = Literal["render", "shot", "map", "demo", "rehearse", "balance", "export"]
PNG_START, PNG_HEADER_BYTES, GIF_START, WEBP_START = b"\x89PNG", 33, b"GIF8", b"RIFF"
PDF_START, JSON_START = b"%PDF", b"{"
LARGEST_MADE = 2**30  # bytes. A larger file is not read to see whether it is ours.


class WouldReplace(BadFile):
    """Writing would lose what a file holds, so it takes `force`."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}. It is left alone: save under another name, or pass force=True")
        self.path, self.reason = path, reason


def fingerprint(text: str) -> str:
    """For noticing that a file has changed. Its date would not do: a USB stick keeps that to two seconds."""
    return hashlib.sha256(text.encode()).hexdigest()


def holds_something(path: Path) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def need_nothing_lost(path: Path, force: bool, is_outdated: Callable[[str], bool], reason: str) -> None:
    """For a file that people go on to change. `is_outdated` says whether what is to be written supersedes its text."""
    need_writable(path)
    if force or not holds_something(path):
        return
    with suppress(BadFile):
        if is_outdated(read_text(path)):
            return
    raise WouldReplace(path, reason)


def need_own(path: Path, maker: Maker, force: bool, states: Iterable[State] = ()) -> None:
    """Raises unless `write_marked` would write there. `states` are those of the board that is drawn."""
    need_writable(path)
    if force or not holds_something(path):
        return
    if _is_a_boards_picture(path, states):
        raise WouldReplace(path, "it is a board's own picture")
    if os.path.getsize(path) > LARGEST_MADE or not _is_made_by(path.read_bytes(), maker):
        raise WouldReplace(path, f"`selene {maker}` did not make it, or it has been changed since")


def write_marked(path: Path, data: bytes, maker: Maker, force: bool, states: Iterable[State] = ()) -> None:
    """A PNG, GIF, WebP, PDF, JSON object or HTML page. The mark has a checksum, since editors keep metadata."""
    need_own(path, maker, force, states)
    mark = _mark(data, maker, _checksum(data))
    if data.startswith(WEBP_START):
        data, place = WEBP_START + (len(data) + len(mark) - 8).to_bytes(4, "little") + data[8:], len(data)
    elif data.startswith(PNG_START):
        place = PNG_HEADER_BYTES
    elif data.startswith(GIF_START):
        place = len(data) - 1  # before the trailer
    elif data.startswith(PDF_START):
        place = data.rindex(b"startxref")  # after all that is found by its offset
    elif data.startswith(JSON_START):
        place = len(JSON_START)
    else:
        place = data.index(b"<title>")
    write_whole(path, data[:place] + mark + data[place:])


def _checksum(data: bytes) -> bytes:
    """A WebP begins with its own length, which the mark changes."""
    return hashlib.sha256(data[8:] if data.startswith(WEBP_START) else data).hexdigest()[:16].encode()


def _mark(data: bytes, maker: Maker, checksum: bytes) -> bytes:
    """As the data's own format writes it: a text chunk, a comment, a key or a meta tag."""
    words = b"selene %s (%s)" % (maker.encode(), checksum)
    if data.startswith(PNG_START):
        chunk = b"tEXtSoftware\0" + words
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    if data.startswith(GIF_START):
        return b"!\xfe" + bytes([len(words)]) + words + b"\0"
    if data.startswith(WEBP_START):
        return b"MARK" + len(words).to_bytes(4, "little") + words + bytes(len(words) % 2)
    if data.startswith(PDF_START):
        return b"% " + words + b"\n"
    if data.startswith(JSON_START):
        return b'"software": "%s", ' % words
    return b'<meta name="generator" content="%s">\n' % words


def _is_made_by(data: bytes, maker: Maker) -> bool:
    found = re.search(rb"selene %s \(([0-9a-f]{16})\)" % maker.encode(), data)
    return bool(found and _checksum(data.replace(_mark(data, maker, found[1]), b"", 1)) == found[1])


def _is_a_boards_picture(path: Path, states: Iterable[State]) -> bool:
    """Of the board in hand, or of one in the picture's folder."""
    pictures = {state.layout.picture.file for state in states if state.layout.picture}
    if any(os.path.isfile(picture) and path.samefile(picture) for picture in pictures):
        return True
    named = re.compile(rf"""\bfile\s*=\s*["'](\./)?{re.escape(path.name)}["']""", re.IGNORECASE)
    for board in filter(os.path.isfile, path.parent.glob("*.toml")):
        with suppress(BadFile):
            if named.search(read_text(board)):
                return True
    return False
