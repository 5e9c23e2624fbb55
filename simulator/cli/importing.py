"""`selene import`: a roster onto a board, or a Universal VTT map into one."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simulator.cli.app import Force, Json, Seed, Square, app, may_write, print_json, refuse_options
from simulator.files.saves import SUFFIX
from simulator.files.text import at
from simulator.game import load
from simulator.model.errors import IllegalStep, match
from simulator.model.fields import one_line

if TYPE_CHECKING:
    from simulator.files.mustering import Muster

NOT_IMPORTED = (".toml", SUFFIX, ".pdf", ".png", ".jpg", ".jpeg", ".webp", ".heic", ".doc", ".docx")
Matches = Annotated[
    list[str] | None,
    typer.Option(
        metavar="THEIRS=OURS", help="Say what a name on a roster means, now and from now on. Repeat for more."
    ),
]


def choices_in(matches: list[str] | None) -> dict[str, str]:
    choices = {}
    for text in matches or ():
        written, equals, meant = map(one_line, text.rpartition("="))
        if not (written and equals):
            raise IllegalStep(f'--match: "{text[:60]}" needs two names, as in "Zapper=lasgun"')
        choices[written] = meant
    return choices


@app.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            help="A roster (.xlsx, .ods, .csv, .json or .txt), a gang of the library, a House, or a Universal VTT map."
        ),
    ],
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
    match: Matches = None,
    square: Square = None,
    seed: Seed = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Bring in a roster or a Universal VTT map.

    A roster is put on a board, and a map becomes one.
    """
    from simulator.files import vtt

    if file.suffix.lower() in NOT_IMPORTED:
        raise IllegalStep(
            f"{file}: only a roster (.xlsx, .ods, .csv, .json or .txt) or a map (.dd2vtt or .uvtt) can be imported"
        )
    if file.suffix.lower() in vtt.SUFFIXES:
        from simulator.files.vtt_import import import_map

        refuse_options("is only for a roster", onto=onto, gang=gang, instead_of=instead_of, seed=seed, match=match)
        may_write(output, force, ".toml")
        lines = import_map(file, output, square or 1, force=force)
        report: dict[str, Any] = {"notes": lines}
    else:
        refuse_options("is only for a map", square=square)
        may_write(output, force or onto is None, ".toml")
        board = onto or (str(output) if output.exists() else None)
        mustered = _import_roster(file, output, board, gang, instead_of, seed, choices_in(match))
        lines = [f"{mustered.summary}{'' if board else ', on a new station'}.", *mustered.remarks]
        if doubt := next((one for one in mustered.matches if one.taken or one.alternatives), None):
            example = f"{doubt.written}={doubt.taken or doubt.alternatives[0]}"
            lines.append(f'To settle a name for good, import again with, say, --match "{example}".')
        report = {
            "joined": [fighter.name for fighter in mustered.fighters],
            "left_out": mustered.left_out,
            "removed": mustered.removed,
            "not_simulated": mustered.not_simulated,
            "uncertain": [one._asdict() for one in mustered.matches],
            "notes": [*mustered.notes, *(one.remark for one in mustered.wearers)],
        }
    if as_json:
        print_json(report)
    else:
        print("\n".join([*lines, f"Wrote {output}."]))


def _import_roster(
    file: Path,
    output: Path,
    board: str | None,
    gang: str | None,
    instead_of: str | None,
    seed: int | None,
    choices: dict[str, str],
) -> "Muster":
    from simulator.files.board_writing import write_board
    from simulator.files.library import Library
    from simulator.files.mustering import muster
    from simulator.files.rosters import bundled_gangs, read_roster

    library, like = Library(), ""
    gangs = {} if os.path.isfile(file) else bundled_gangs() | library.gangs()
    roster = gangs[name] if (name := match(str(file), gangs)) else read_roster(file)
    if board:
        game = load(board, seed)
        state, like = game.state, game.board_text
        if game.from_save and Path(board) == output:
            raise IllegalStep(f"{output}: it is a saved game. Add the roster in the window, or to a copy with --onto")
    else:
        from simulator.analysis.generator import generate

        refuse_options(f"needs a board, and {output} is not there yet. Name one with --onto", instead_of=instead_of)
        state = generate(seed=seed or 0).state
        instead_of = state.gangs[0] if roster.fighters else None
        ours = {id: fighter for id, fighter in state.fighters.items() if fighter.gang == instead_of}
        state = replace(state, fighters=ours, zones=tuple(zone for zone in state.zones if zone.gang == instead_of))
    with at(str(board or file)):
        mustered = muster(state, roster, gang, instead_of, library, choices)
    library.remember(choices)
    return mustered._replace(notes=[*mustered.notes, *write_board(mustered.state, output, like, force=True)])
