"""What the commands share: their common options, checks on those, and how a command ends."""

import gc
import io
import json
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from simulator.files.replacing import Maker, WouldReplace, need_own
from simulator.files.writing import need_writable
from simulator.game import Game
from simulator.model.errors import BadFile, IllegalStep
from simulator.model.fields import one_line
from simulator.model.words import counted, listed

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Board = Annotated[str, typer.Argument(help="A board file, a saved game or the name of a bundled board.")]
Secrets = Annotated[bool, typer.Option("--secrets", help="Include secret fighters and features.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Roll the dice from this seed instead of the board's.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, for programs.")]
Weapon = Annotated[str | None, typer.Option(metavar="NAME", help="Any known weapon. Left out: the shooter's first.")]
Profile = Annotated[str | None, typer.Option(metavar="NAME", help="The weapon's profile. Left out: its first.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file, whatever it holds.")]
Square = Annotated[str | None, typer.Option(metavar="INCHES", help="Of a map: the size of one square. Left out: 1.")]
SMALLEST, LARGEST = (320, 240), (8192, 8192)


def prepare_process() -> None:
    """What a packaged program, or one that has no terminal, must do first."""
    # Under pythonw and in a windowed package they are None, and the first print or progress bar would crash.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if getattr(sys, "frozen", False):  # a rehearsal's workers are then this same program, started again
        import multiprocessing

        multiprocessing.freeze_support()


def main() -> None:
    prepare_process()
    gc.freeze()  # what has been imported is never garbage, so neither play nor the exit need look through it
    try:
        app(prog_name="selene")
    except WouldReplace as refusal:
        _fail(f"{refusal.path}: {refusal.reason}. Choose another name, or add --force to replace it")
    except (BadFile, IllegalStep) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str) -> None:
    # A name quoted from a bad file must not act on the terminal.
    print(f"selene: {one_line(message)}", file=sys.stderr)
    sys.exit(2)


def print_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(dict(data)))


def _need_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise IllegalStep(f"{path}: its name must end in {listed(suffixes, 'or')}")


def may_write(path: Path, force: bool, *suffixes: str) -> None:
    """For a file that people go on to change, such as a board. Checked before the work, which may be long."""
    _need_suffix(path, *suffixes)
    need_writable(path)
    if os.path.lexists(path) and not force:
        raise IllegalStep(f"{path} is there already. Choose another name, or add --force to replace it")


def may_draw(path: Path | None, maker: Maker, force: bool, game: Game, *suffixes: str) -> None:
    """The same for a picture or a page, if one is asked for. A command may replace what it made itself."""
    if path:
        _need_suffix(path, *suffixes)
        need_own(path, maker, force, (moment.state for moment in game.history))
    else:
        refuse_options("is only for a file: add -o and its name", force=force)


def refuse_options(reason: str, **options: object) -> None:
    """An option that was given must never be passed over in silence."""
    if given := [f"--{name.replace('_', '-')}" for name, value in options.items() if _is_given(value)]:
        raise IllegalStep(f"{given[0]} {reason}")


def _is_given(value: object) -> bool:
    return value is not None and value is not False  # a seed of 0 equals False


def picture_size(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})\s*[xX×]\s*(\d{1,5})", size.strip())
    if not found or not all(SMALLEST[i] <= int(found[i + 1]) <= LARGEST[i] for i in (0, 1)):
        raise IllegalStep(f'--size: "{size}" is not a size from 320x240 to 8192x8192')
    return int(found[1]), int(found[2])


def shareable(game: Game, secrets: bool, as_json: bool = False) -> Game:
    """For a file that others may see. It says what it leaves out."""
    if secrets or not game.with_secrets.secrets:
        return game
    print(left_out(game), file=sys.stderr if as_json else None)
    return game.in_public()


def left_out(game: Game) -> str:
    return f"Left out: {counted(len(game.with_secrets.secrets), 'secret')}, which --secrets includes."
