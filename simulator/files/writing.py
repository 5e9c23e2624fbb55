"""Writing a whole file safely, and saying why when it cannot be done."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from simulator.model.words import listed

WINDOWS = sys.platform == "win32"
RESERVED_CHARACTERS = '<>:"\\|?*'
RESERVED_NAME = re.compile(r"(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9]) *(\.|$)", re.IGNORECASE)
HELD_OPEN = "Another program has it open. Close it there, and try again"


def write_whole(path: Path, data: bytes) -> None:
    """The file is either as it was or wholly new, whatever happens on the way."""
    with _explained(path):
        real = _replaceable(path)
        with _draft_beside(real) as (draft, file):
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            file.close()  # Windows moves no open file
            with suppress(OSError):  # a new file has no permissions to keep, and nor has a USB stick
                shutil.copymode(real, draft)
            draft.replace(real)


def need_writable(path: Path) -> None:
    """Raises the `OSError` that writing would, so that it comes before any long work."""
    with _explained(path):
        real = _replaceable(path)
        with _draft_beside(real):
            if WINDOWS and real.exists():
                real.open("r+b").close()


def as_file_name(title: str) -> str:
    """What every system takes in a file's name. It may be empty."""
    return re.sub(r"[^\w'’&-]+", " ", title).strip(" -")[:60].strip()


def free_name(path: Path) -> Path:
    """The first of "friday 2.selene", "friday 3.selene" and so on that is not taken."""
    names = (path.with_stem(f"{path.stem} {number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def _replaceable(path: Path) -> Path:
    """The file itself, where the path is a link."""
    # Windows would take these for a device, or for a hidden part of another file, and report no error.
    if WINDOWS and (problem := _name_problem(path.name)):
        raise OSError(errno.EINVAL, problem)
    if not path.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {path.parent}")
    real = Path(os.path.realpath(path))
    if real.exists() and not real.is_file():
        raise OSError(errno.EISDIR, "It is a folder or a device, not a file")
    if real.exists() and not os.access(real, os.W_OK):  # which would not stop another from taking its place
        raise _Protected(errno.EACCES, "It is read-only")
    return real


def _name_problem(name: str) -> str:
    """Why Windows, or a USB stick on any system, would refuse the name."""
    if reserved := [character for character in RESERVED_CHARACTERS if character in name]:
        return f"A file's name cannot have {listed(reserved, 'or')} in it. Choose another name"
    if device := RESERVED_NAME.match(name):
        return f"Windows keeps the name {device[1].upper()} for a device. Choose another name"
    return "A file's name cannot end in a dot or a space" if name.endswith((".", " ")) else ""


class _Protected(PermissionError):
    """Writing is forbidden, and not just held up by another program."""


@contextmanager
def _draft_beside(path: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """Not from `tempfile`, which on Windows tries a protected folder again without end, and makes private files."""
    draft = path.with_name(f".selene-{os.urandom(8).hex()}.tmp")
    try:
        file = draft.open("xb")
    except PermissionError:
        raise _Protected(errno.EACCES, "Its folder is protected. Choose another folder") from None
    try:
        with file:
            yield draft, file
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror
        if error.errno == errno.EINVAL:
            cause = _name_problem(path.name) or cause
        elif WINDOWS and type(error) is PermissionError:
            cause = HELD_OPEN
        raise OSError(error.errno, cause, str(path)) from None
