"""`selene generate` and `export`. Neither replaces a file unless it is told to."""

import random
from pathlib import Path
from typing import Annotated

import typer

from simulator.cli.app import Board, Force, Secrets, Seed, Square, app, left_out, may_write, refuse_options
from simulator.files.writing import write_whole
from simulator.game import load

BoardOutput = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The board file to write.")]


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
    scenario: Annotated[str, typer.Option(metavar="NAME", help="Lay it out for one, such as ambush.")] = "",
    force: Force = False,
) -> None:
    """Make a legal station, with two gangs on it."""
    from simulator.analysis.generator import described, generated_board

    may_write(output, force, ".toml")
    seed = random.randrange(10_000) if seed is None else seed
    options = {"compartments": compartments, "table": table, "tiles": tiles, "void_zone": void_zone}
    text = generated_board(seed=seed, hazards=hazards, environment=environment, scenario=scenario, **options)
    write_whole(output, text.encode())
    state = load(output).state
    print(f"Wrote {state.name} (seed {seed}) to {output}: {described(state)}.")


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

    may_write(output, force, ".pdf", ".csv", *vtt.SUFFIXES)
    kind = output.suffix.lower()
    if kind != ".pdf":
        refuse_options("is only for a plan (.pdf)", paper=paper, true_size=true_size)
    if kind != ".csv":
        refuse_options("is only for a roster (.csv)", gang=gang)
    if kind not in vtt.SUFFIXES:
        refuse_options("is only for a map (.dd2vtt)", square=square)
    game = load(board, seed)
    state = game.with_secrets
    if kind == ".pdf":
        from simulator.files.pdf_plan import write_plan

        write_plan(state, output, paper or "A4", true_size, secrets=secrets, force=force)
    elif kind == ".csv":
        from simulator.files.rosters import write_roster

        write_roster(state, output, gang, secrets=secrets, force=force)
    else:
        from simulator.ui.map_picture import map_picture

        vtt.write_map(state, output, map_picture, square or 1, secrets=secrets, force=force)
    print(f"Wrote {output}.")
    if state.secrets and not secrets:
        print(left_out(game))
