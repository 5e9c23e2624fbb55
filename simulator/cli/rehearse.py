"""`selene rehearse`: many automatic battles and their report, or any one of them."""

import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simulator.cli import printing
from simulator.cli.app import Board, Force, Json, Seed, app, may_draw, print_json
from simulator.files.saves.replacing import need_a_save
from simulator.files.text import at
from simulator.game import Game, load
from simulator.model.errors import IllegalStep
from simulator.model.words import counted

if TYPE_CHECKING:
    from simulator.analysis.rehearsal import Report


@app.command()
def rehearse(
    board: Board,
    battles: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 200,
    seed: Seed = None,
    opponent: Annotated[
        str, typer.Option(metavar="quick|sharp", help="Who plays. Sharp looks ahead, and takes far longer.")
    ] = "quick",
    as_json: Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report to this HTML page.")
    ] = None,
    cores: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many to use. Left out: all. The result is the same on any number."),
    ] = None,
    battle: Annotated[
        int | None, typer.Option(metavar="N", help="Play only the battle of this number, and print its log.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --battle: save it here, to watch in the window.")
    ] = None,
    force: Force = False,
) -> None:
    """Have a board played many times, and report on it.

    The automatic opponent plays both gangs.
    """
    if save and battle is None:
        raise IllegalStep("--save needs --battle, the number of the battle to save")
    if output and battle is not None:
        raise IllegalStep("-o is for a whole rehearsal. To keep one battle, use --save")
    game = load(board, seed)
    if save:
        need_a_save(save, force)
    else:
        may_draw(output, "rehearse", force, game, ".html", ".htm")
    if battle is not None:
        _one_battle(game, battle, opponent, save, force, as_json)
        return
    with at(board):
        found = _with_progress(game, battles, cores, opponent)
    if output:
        from simulator.analysis.rehearsal.page import write_page
        from simulator.ui.panels.rehearsal.pictures import page_pictures

        write_page(output, found, page_pictures(found), shlex.quote(Path(board).name), force)
    if as_json:
        print_json(found.as_json())
    else:
        _print(found, board, output)


def _one_battle(game: Game, number: int, opponent: str, save: Path | None, force: bool, as_json: bool) -> None:
    from simulator.analysis.rehearsal.battles import Setup

    with at(game.source):
        played = Setup.of(game, opponent=opponent).battle(number)
    if save:
        Game(played.history).save(save, force)  # wound back, ready to watch
    if as_json:
        print_json(played.report())
    elif save:
        print(f"Saved battle {number} to {save}. Open it, and press Battle, then Watch the rest.")
    else:
        printing.run(played)


def _with_progress(game: Game, battles: int, cores: int | None, opponent: str) -> "Report":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from simulator.analysis import rehearsal

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Rehearsing (Ctrl+C cancels)", total=battles)
        return rehearsal.rehearse(
            game, battles, cores=cores, progress=lambda done: progress.update(bar, completed=done), opponent=opponent
        )


def _print(found: "Report", board: str, output: Path | None) -> None:
    state, say = found.setup.state, partial(printing.say, wrap=True)
    say(f"{state.name}, {counted(found.battles, 'battle')}. {found.verdict}", "bold")
    say(found.caveat)
    for finding in found.findings.values():
        say(f"\n{finding.title}", "bold")
        say(finding.words)
        if finding.bars:
            printing.table(("", ""), [(f"  {bar.label}", bar.value) for bar in finding.bars], gap=False)
    say("\nBattles to watch", "bold")
    for label, one in found.notable.items():
        say(f"  {label}: battle {one.number}, {found.story(one)}.")
    who = "" if found.setup.opponent == "quick" else f" --opponent {found.setup.opponent}"
    command = f"selene rehearse {shlex.quote(board)} --seed {state.seed}{who} --battle 1 --save battle.selene"
    printing.say(f"To save one: {command}" + (f"\nWrote the report to {output}." if output else ""))
