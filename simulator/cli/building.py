"""`selene generate`, `import` and `export`. None replaces a file unless it is told to."""

import os
import random
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from simulator.cli.app import Board, Secrets, Seed, app, left_out, need_output, refuse_options
from simulator.files.locating import locate
from simulator.files.saves import SUFFIX
from simulator.files.text import at, read_text, write_whole
from simulator.game import load
from simulator.model.errors import IllegalStep

Force = Annotated[bool, typer.Option("--force", help="Replace the file if it is there already.")]
BoardOutput = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The board file to write.")]
Square = Annotated[str | None, typer.Option(metavar="INCHES", help="Of a map: the size of one square. Left out: 1.")]
NOT_IMPORTED = (".toml", SUFFIX, ".pdf", ".png", ".jpg", ".jpeg", ".doc", ".docx")


def _may_write(path: Path, force: bool, *suffixes: str) -> None:
    need_output(path, *suffixes)
    if os.path.lexists(path) and not force:
        raise IllegalStep(f"{path} is there already. Choose another name, or add --force to replace it")


@app.command()
def generate(
    output: BoardOutput,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same station. Left out: any.")
    ] = None,
    compartments: Annotated[
        int | None, typer.Option(metavar="N", help="How many. Left out: as many as suit the table.")
    ] = None,
    table: Annotated[str | None, typer.Option(metavar="SIZE", help="Such as 48x36, 4x3ft or 120x90cm.")] = None,
    tiles: Annotated[
        str | None,
        typer.Option(metavar="LIST", help='What you own, such as "4 compartments, 6 straights, 4 corners, 2 T".'),
    ] = None,
    void_zone: Annotated[bool, typer.Option("--void-zone", "--corridors-only", help="Corridors only.")] = False,
    hazards: Annotated[int, typer.Option(metavar="N", help="How many pieces of Badzone terrain.")] = 0,
    environment: Annotated[str, typer.Option(metavar="NAME", help='A Badzone environment, or "random".')] = "",
    force: Force = False,
) -> None:
    """Make a legal station, with two gangs on it."""
    from simulator.analysis.generator import described, generated_board

    _may_write(output, force, ".toml")
    seed = random.randrange(10_000) if seed is None else seed
    options = {"compartments": compartments, "table": table, "tiles": tiles, "void_zone": void_zone}
    write_whole(output, generated_board(seed=seed, hazards=hazards, environment=environment, **options).encode())
    state = load(output).state
    print(f"Wrote {state.name} (seed {seed}) to {output}: {described(state)}.")


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A roster (.csv, .json or .txt), or a Universal VTT map.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The board file to write. A roster is added to one that is there."
        ),
    ],
    onto: Annotated[str | None, typer.Option(metavar="BOARD", help="Add the roster to a copy of this board.")] = None,
    gang: Annotated[
        str | None, typer.Option(metavar="NAME", help="The gang's name. Left out: the roster's, or the file's.")
    ] = None,
    instead_of: Annotated[
        str | None, typer.Option(metavar="GANG", help="Take this gang's place, and its deployment zone.")
    ] = None,
    square: Square = None,
    seed: Seed = None,
    force: Force = False,
) -> None:
    """Bring in a roster or a Universal VTT map.

    A roster is put on a board, and a map becomes one.
    """
    from simulator.files import vtt

    if file.suffix.lower() in NOT_IMPORTED:
        raise IllegalStep(f"{file}: only a roster (.csv, .json or .txt) or a map (.dd2vtt or .uvtt) can be imported")
    if file.suffix.lower() in vtt.SUFFIXES:
        from simulator.files.vtt_import import import_map

        refuse_options("is only for a roster", onto=onto, gang=gang, instead_of=instead_of, seed=seed)
        _may_write(output, force, ".toml")
        lines = import_map(file, output, square or 1)
    else:
        refuse_options("is only for a map", square=square)
        _may_write(output, force or onto is None, ".toml")
        lines = _import_roster(file, output, onto or (str(output) if output.exists() else None), gang, instead_of, seed)
    print("\n".join([*lines, f"Wrote {output}."]))


def _import_roster(
    file: Path, output: Path, board: str | None, gang: str | None, instead_of: str | None, seed: int | None
) -> list[str]:
    from simulator.files.board_writing import write_board
    from simulator.files.mustering import muster
    from simulator.files.rosters import read_roster

    roster, like = read_roster(file), ""
    if board:
        game = load(board, seed)
        state, like = game.state, "" if game.from_save else read_text(locate(board))
        if game.from_save and Path(board) == output:
            raise IllegalStep(f"{output}: it is a saved game. Add the roster in the window, or to a copy with --onto")
    else:
        from simulator.analysis.generator import generate

        refuse_options(f"needs a board, and {output} is not there yet. Name one with --onto", instead_of=instead_of)
        state = generate(seed=seed or 0).state
        instead_of = state.gangs[0]
        ours = {id: fighter for id, fighter in state.fighters.items() if fighter.gang == instead_of}
        state = replace(state, fighters=ours, zones=tuple(zone for zone in state.zones if zone.gang == instead_of))
    with at(str(board or file)):
        mustered = muster(state, roster, gang, instead_of)
    write_board(mustered.state, output, like)
    return [f"{mustered.summary}{'' if board else ', on a new station'}.", *mustered.remarks]


@app.command()
def export(
    board: Board,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A plan (.pdf), a roster (.csv) or a map (.dd2vtt or .uvtt)."
        ),
    ],
    paper: Annotated[str | None, typer.Option(metavar="A4|Letter", help="Of a plan. Left out: A4.")] = None,
    true_size: Annotated[bool, typer.Option("--true-size", help="Add the tiles to the plan, at true size.")] = False,
    gang: Annotated[str | None, typer.Option(metavar="NAME", help="Of a roster: only this gang.")] = None,
    square: Square = None,
    secrets: Secrets = False,
    seed: Seed = None,
    force: Force = False,
) -> None:
    """Write a plan to print, a roster or a Universal VTT map."""
    from simulator.files import vtt
    from simulator.files.secrets import without_secrets

    _may_write(output, force, ".pdf", ".csv", *vtt.SUFFIXES)
    kind = output.suffix.lower()
    if kind != ".pdf":
        refuse_options("is only for a plan (.pdf)", paper=paper, true_size=true_size)
    if kind != ".csv":
        refuse_options("is only for a roster (.csv)", gang=gang)
    if kind not in vtt.SUFFIXES:
        refuse_options("is only for a map (.dd2vtt)", square=square)
    game = load(board, seed)
    state = game.state if secrets else without_secrets(game.with_secrets)
    if kind == ".pdf":
        from simulator.files.pdf_plan import write_plan

        write_plan(state, output, paper or "A4", true_size)
    elif kind == ".csv":
        from simulator.files.rosters import write_roster

        write_roster(state, output, gang)
    else:
        from simulator.ui.map_picture import map_picture

        vtt.write_map(state, output, map_picture, square or 1)
    print(f"Wrote {output}.")
    if game.with_secrets.secrets and not secrets:
        print(left_out(game))
