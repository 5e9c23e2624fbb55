"""`selene rehearse` and `selene balance`: many automatic battles, their report, and the cure for an unfair board."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simulator.cli import printing
from simulator.cli.app import Board, Force, Json, Seed, app, may_draw, may_write, print_json, refuse_options
from simulator.files.saves.replacing import need_a_save
from simulator.files.text import at
from simulator.game import Game, load
from simulator.model.errors import IllegalStep

if TYPE_CHECKING:
    from simulator.analysis.rehearsal import Report
    from simulator.analysis.rehearsal.findings import Finding

Cores = Annotated[
    int | None, typer.Option(metavar="N", help="How many to use. Left out: all. The result is the same on any number.")
]
Mirror = Annotated[bool, typer.Option("--mirror", help="Play the first gang against a copy of itself.")]
say = partial(printing.say, wrap=True)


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
    cores: Cores = None,
    mirror: Mirror = False,
    compare: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="What --json printed for an earlier run. Left out: this board's last run."),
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

    The automatic opponent plays both gangs, in pairs of battles with the sides swapped.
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
        refuse_options("is for a whole rehearsal", compare=compare)
        _one_battle(game, battle, opponent, mirror, save, force, as_json)
        return
    from simulator.analysis import rehearsal
    from simulator.analysis.rehearsal import runs

    earlier = runs.read_run(compare) if compare else None
    with at(board), _progress() as show:
        found = rehearsal.rehearse(
            game, battles, None, cores, lambda played: show(played, battles, "Rehearsing"), opponent, mirror
        )
    figures = found.compared_with(earlier).as_json()  # only as asked, so that a seed always gives the same JSON
    found = found.compared_with(earlier or runs.run_before(found.run))
    try:
        runs.keep(found.run)
    except OSError as error:
        print(f"This run was not kept to compare with the next: {error.strerror}.", file=sys.stderr)
    if output:
        from simulator.analysis.rehearsal.page import write_page
        from simulator.ui.panels.rehearsal.pictures import page_pictures

        write_page(output, found, page_pictures(found), shlex.quote(Path(board).name), force)
    if as_json:
        print_json(figures)
    else:
        _print(found, board, output)


def _one_battle(
    game: Game, number: int, opponent: str, mirror: bool, save: Path | None, force: bool, as_json: bool
) -> None:
    from simulator.analysis.rehearsal.battles import Setup

    with at(game.source):
        played = Setup.of(game, None, opponent, mirror).battle(number)
    if save:
        Game(played.history).save(save, force)  # wound back, ready to watch
    if as_json:
        print_json(played.report())
    elif save:
        print(f"Saved battle {number} to {save}. Open it, and press Battle, then Watch the rest.")
    else:
        printing.run(played)


@contextmanager
def _progress() -> Iterator[Callable[[int, int, str], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Starting", total=None)
        yield lambda played, battles, doing: progress.update(
            bar, completed=played, total=battles, description=f"{doing} (Ctrl+C cancels)"
        )


def _print_finding(finding: "Finding") -> None:
    say(f"\n{finding.title}", "bold")
    say(finding.words)
    if finding.bars:
        printing.table(("", ""), [(f"  {bar.label}", bar.value) for bar in finding.bars], gap=False)


def _print(found: "Report", board: str, output: Path | None) -> None:
    say(f"{found.title}. {found.verdict}", "bold")
    say(found.caveat)
    for finding in found.findings.values():
        _print_finding(finding)
    say("\nBattles to watch", "bold")
    for label, one in found.notable.items():
        say(f"  {label}: battle {one.number}, {found.story(one)}.")
    command = f"selene rehearse {shlex.quote(board)} {found.options} --battle 1 --save battle.selene"
    printing.say(f"To save one: {command}" + (f"\nWrote the report to {output}." if output else ""))


@app.command()
def balance(
    board: Board,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the fairer board here. Left out: only say how."),
    ] = None,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="Show the edits on the board, as a PNG.")] = None,
    battles: Annotated[
        int | None, typer.Option(metavar="N", help="The most to play. More give narrower intervals.")
    ] = None,
    seed: Seed = None,
    cores: Cores = None,
    mirror: Mirror = False,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Find the fewest small edits that make a board fair.

    It tries cover, objectives, doors, zones and vents, until neither side wins more than 55%.
    """
    from simulator.analysis.balance import search

    game = load(board)  # with its own seed, which the written board keeps
    if output:
        may_write(output, force, ".toml")
    if picture or not output:
        may_draw(picture, "balance", force, game, ".png")
    with at(board), _progress() as show:
        found = search.balance(game, battles, seed, cores, lambda progress: show(*progress), mirror)
    notes, wrote = [], []
    if output and (found.edits or found.result == "fair already"):
        notes = found.write(game, output, force)
        wrote.append(f"Wrote {'the edited board' if found.edits else 'the board as it is'} to {output}.")
    if picture and found.edits:
        from simulator.ui.panels.rehearsal.pictures import save_edits

        save_edits(found, picture, force)
        wrote.append(f"Drew the edits to {picture}.")
    if as_json:
        print_json(found.as_json() | {"notes": notes})
        return
    say(f"{found.report.state.name}. {found.verdict}", "bold")
    say(found.report.caveat)
    for number, edit in enumerate(found.edits, 1):
        say(f"\n{number}. {edit.words}.", "bold")
        say(edit.why)
    _print_finding(found.finding)
    unwritten = "To accept them, run it again with -o and a file's name." if found.edits else "Nothing was written."
    printing.say("\n" + "\n".join([*notes, *wrote] or [unwritten]))
