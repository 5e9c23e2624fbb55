"""`selene demo`: a tour in the window, or as a film."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simulator.cli.app import Board, Force, Seed, app, may_draw, picture_size, refuse_options
from simulator.files.text import at
from simulator.game import load
from simulator.model.bundled import TOUR
from simulator.model.errors import IllegalStep, find

if TYPE_CHECKING:
    from simulator.files.settings import Style

STYLES: dict[str, "Style"] = {"full": "full", "plain": "plain"}


@app.command()
def demo(
    board: Board = TOUR,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Record it to this WebP or GIF, with no screen."),
    ] = None,
    chapter: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start at this chapter, or record only it. A title or a number.")
    ] = None,
    loop: Annotated[bool, typer.Option("--loop", help="Start again at the end.")] = False,
    size: Annotated[
        str | None, typer.Option(metavar="WIDTHxHEIGHT", help="Of the recording. Left out: 960x540.")
    ] = None,
    theme: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of the recording: dark, as usual, or bright.")
    ] = None,
    style: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of the recording: full, as usual, or plain.")
    ] = None,
    seed: Seed = None,
    force: Force = False,
) -> None:
    """Play a board's captioned steps as a guided tour."""
    from simulator.ui.projector.tour import Tour

    if not output:
        refuse_options("is only for a recording: add -o tour.gif", size=size, theme=theme, style=style)
    game = load(board, seed)
    may_draw(output, "demo", force, game, ".webp", ".gif")
    game.run()
    game.go_to(0)
    with at(board):
        titles = list(Tour(game.history, lambda: 0).chapters)
        if chapter is not None:
            numbered = {str(number): title for number, title in enumerate(titles, 1)}
            chapter = numbered.get(chapter) or find("chapter", chapter, titles)
    if not output:
        from simulator.ui.shell.window import has_screen, open_window

        if not has_screen():
            raise IllegalStep("there is no screen for the tour. `selene demo -o tour.gif` records it")
        open_window(game, touring=True, loops=loop, chapter=chapter)
        return
    from rich.console import Console
    from rich.progress import Progress

    from simulator.ui.kit.theme import THEMES
    from simulator.ui.projector.recording import Recording

    pixels, colours = picture_size(size or "960x540"), THEMES[find("theme", theme or "dark", THEMES)]
    recording = Recording(game.history, chapter, pixels, colours, STYLES[find("style", style or "full", STYLES)])
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Recording", total=recording.seconds)
        recording.write(output, lambda seconds: progress.update(bar, completed=seconds), force)
    print(f"Recorded {recording.seconds:.0f} seconds to {output}.")
