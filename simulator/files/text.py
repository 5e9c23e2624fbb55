"""Reading and writing whole files safely, and saying where in one a mistake is."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from simulator.model.errors import BadFile, IllegalStep

MOST_BYTES = 64 * 2**20
LONG_QUOTE, LONGEST_MESSAGE = re.compile(r'(?<!\S)"([^"]{60})[^"]{2,}"'), 800  # an inch mark opens no quote


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
    except UnicodeDecodeError:
        raise BadFile(f"{path}: it is not UTF-8 text. Save it again with UTF-8 as the encoding") from None
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from None
    if len(text) > MOST_BYTES:
        raise BadFile(f"{path}: it is larger than the limit of {MOST_BYTES // 2**20} MB")
    return text


def read_json(text: str) -> Any:
    if not text.strip():
        raise BadFile("it is empty")
    try:
        return from_json(text)
    except ValueError as error:
        raise BadFile(f"it is not valid JSON: {error}") from None


def need_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {path.parent}", str(path))


def write_whole(path: Path, data: bytes) -> None:
    """The file is either as it was or wholly new, whatever happens on the way."""
    need_folder(path)
    real = Path(os.path.realpath(path))
    try:
        if real.exists() and not real.is_file():
            raise OSError(errno.EINVAL, "It is a folder or a device, not a file")
        if real.exists() and not os.access(real, os.W_OK):  # which would not stop another from taking its place
            raise OSError(errno.EACCES, "It is read-only")
        with tempfile.TemporaryDirectory(dir=real.parent, prefix=".selene-") as folder:
            draft = Path(folder, real.name)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in any refusal that comes from inside, and cut short what it quotes from the file."""
    try:
        yield
    except (IllegalStep, BadFile) as error:
        cause = LONG_QUOTE.sub(r'"\1…"', str(error))
        raise BadFile(f"{place}: {cause[:LONGEST_MESSAGE]}") from None
