"""Saving a tour as a film, from the window. It is drawn between frames, so the game can go on meanwhile."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from simulator.game import load
from simulator.model.bundled import TOUR
from simulator.ui.kit.widgets import Button, Column, choices
from simulator.ui.panels.file_chooser import choose_name
from simulator.ui.panels.file_menu import FileMenu

SIZES = {"960×540": (960, 540), "1280×720": (1280, 720), "1920×1080": (1920, 1080)}
TASK = "film"


class Filming:
    def __init__(self, file_menu: FileMenu) -> None:
        self.file_menu, self.session, self.dialogs = file_menu, file_menu.session, file_menu.dialogs
        self.board, self.suffix, self.size = "", ".webp", SIZES["960×540"]
        self.done = 0.0  # the share of the film

    def show(self) -> None:
        self.dialogs.show(self)

    def __call__(self, column: Column) -> None:
        column.title("Save a film")
        if TASK in self.session.tasks.running:
            column.note(f"Recording: {self.done:.0%}. You can close this and play on, but opening a board stops it.")
            column.buttons(Button("Stop recording", partial(self.session.tasks.stop, TASK)))
            return
        column.note("A tour as the room sees it, with no secrets and no sound. WebP has full colour, and is smaller.")
        column.chips(choices(self, "board", {"My steps": "", "The guided tour": TOUR, "Badzones": "badzones"}), "Of")
        column.chips(choices(self, "suffix", {"WebP": ".webp", "GIF": ".gif"}), "As")
        column.chips(choices(self, "size", SIZES), "Size")
        column.buttons(Button("Record…", self._choose, True))

    def _choose(self) -> None:
        name = self.board or self.session.main.state.name
        choose_name(self.dialogs, "Save the film", self.file_menu.folder, name, self.suffix, self._start)

    def _start(self, path: Path) -> None:
        self.done = 0.0
        self.session.tasks.start(TASK, partial(self._carry_on, self._work(path)))
        self.show()

    def _work(self, path: Path) -> Iterator[None]:
        from simulator.ui.projector.recording import Recording  # the window opens without it

        game, preferences = load(self.board) if self.board else self.session.main, self.file_menu.preferences
        if self.board:
            game.run()
        recording = Recording(game.history, None, self.size, preferences.theme, preferences.settings.style)
        for seconds in recording.writing(path, force=True):  # the chooser has asked
            self.done = seconds / recording.seconds
            yield
        self.session.tasks.stop(TASK)
        self.session.notices.tell(f"Wrote {path}", bad=False)

    def _carry_on(self, work: Iterator[None]) -> float:
        if not self.session.notices.guarded(lambda: next(work, None)):
            self.session.tasks.stop(TASK)
        return 0.0 if TASK in self.session.tasks.running else math.inf
