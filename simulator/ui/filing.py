"""Opening, saving and quitting, none of which may lose work."""

import os
import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from simulator.files.board import read_board
from simulator.files.saves import SUFFIX
from simulator.files.text import read_text
from simulator.game import Game
from simulator.hazards import RULEBOOK
from simulator.model.bundled import board_names
from simulator.model.errors import BadFile
from simulator.model.events import Moment
from simulator.model.fields import one_line
from simulator.ui.dialogs import Dialogs
from simulator.ui.exchange import Exchange
from simulator.ui.panels.boards import autosave_rows, board_cards, recovery_page
from simulator.ui.panels.file_chooser import FileChooser, choose_name, usual_folders
from simulator.ui.preferences import Preferences
from simulator.ui.session import Session
from simulator.ui.widgets import Button, Column

BOARD, MOST_RECENT = ".toml", 5
A_BOARD = r"(?im)^\W*(tiles?|pieces?|size)\W*(\]\]|=)"  # other programs keep their settings in TOML too
ONE_TILE = '[[tile]]\nkind = "compartment"\nat = [0, 0]'
NEW_BOARDS = {
    "station": ONE_TILE,
    "Zone Mortalis": f'setting = "zone-mortalis"\n{ONE_TILE}',
    "Sector Mechanicus": 'setting = "sector-mechanicus"\nsize = [48, 48]',
}


def _is_play(moment: Moment) -> bool:
    """Even the Arbitrator's opening of a door can throw a fighter."""
    is_edit = RULEBOOK.read(moment.step or {}).action.do in RULEBOOK.edits
    return not is_edit or any(event.rolls for event in moment.events)


class Filing:
    def __init__(self, session: Session, dialogs: Dialogs, preferences: Preferences) -> None:
        self.session, self.dialogs, self.preferences = session, dialogs, preferences
        self.exchange = Exchange(session, dialogs, lambda: self.folder)
        self.has_quit = False
        self._note(session.own_file)
        if crashed := session.autosaves.take_crashed():
            dialogs.show(partial(recovery_page, autosaves=crashed, open_board=self.open), close="Not now")

    @property
    def folder(self) -> Path:
        file = self.session.path or self.session.own_file
        return file.resolve().parent if file else FileChooser.last_folder or usual_folders()[0]

    def _note(self, path: Path | None) -> None:
        if path:
            recent = dict.fromkeys([str(path.resolve()), *self.preferences.settings.recent])
            self.preferences.change(recent=list(recent)[:MOST_RECENT])

    def show_boards(self) -> None:
        self.session.autosave(now=True)
        autosaves = self.session.autosaves.all()
        earlier = [one for one in autosaves if one.path.parent != self.session.autosaves.folder]
        recent = {name: Path(name).stat().st_mtime for name in self.preferences.settings.recent if os.path.isfile(name)}

        def page(column: Column) -> None:
            column.title("Boards")
            autosave_rows(column, earlier[:1], self.open, "Carry on:  ")
            column.buttons(*(Button(f"New {setting}", partial(self.new, setting)) for setting in NEW_BOARDS))
            self.exchange.section(column)
            board_cards(column, "Recent", recent, self.open)
            board_cards(column, "Bundled", dict.fromkeys(board_names(), 0), self.open)
            if autosaves and column.fold("Autosaves"):
                autosave_rows(column, autosaves, self.open)

        self.dialogs.show(
            page, Button("Open a file…", self.choose_file), Button("Save as…", self.choose_save), width=1300
        )

    def new(self, setting: str) -> None:
        if self.session.adopt(Game([Moment(read_board(NEW_BOARDS[setting], f"My {setting}").state)])):
            self.dialogs.close()

    def choose(self, title: str, suffixes: Collection[str], chosen: Callable[[Path], object]) -> None:
        self.dialogs.show(FileChooser(title, self.folder, suffixes, chosen), close="Cancel")

    def choose_file(self) -> None:
        self.choose("Open a board or a save", (SUFFIX, BOARD), self.open)

    def open(self, board: str | Path) -> None:
        if not self.exchange.imports(Path(board)) and self.session.open(board):
            self.dialogs.close()
            self._note(self.session.own_file)

    def _choose_name(self, title: str, suffix: str, own: Path | None, write: Callable[[Path], object]) -> None:
        choose_name(self.dialogs, title, self.folder, self.session.main.state.name, suffix, write, own)

    def save(self) -> None:
        self._write_save(self.session.path) if self.session.path else self.choose_save()

    def choose_save(self) -> None:
        self._choose_name("Save the game", SUFFIX, self.session.path, self._write_save)

    def _write_save(self, path: Path) -> None:
        if self.session.save(path):
            self.dialogs.close()
            self._note(path)

    @property
    def _board_file(self) -> Path | None:
        return None if self.session.main.from_save else self.session.own_file

    def save_board(self) -> None:
        game, file = self.session.main, self._board_file
        played = any(map(_is_play, game.history[1 : game.cursor + 1]))
        if file and played:
            words = f"Steps have been played. {file.name} would now start from where they have left things."
            self.dialogs.ask(
                "Change the board file?", words, Button("Change it", partial(self._write_board, file)), close="Keep it"
            )
        else:
            self._write_board(file) if file else self.choose_board()

    def choose_board(self) -> None:
        self._choose_name("Save the board", BOARD, self._board_file, self._write_board)

    def _write_board(self, path: Path) -> None:
        """The board as it now stands, in the words of the file that it came from."""
        from simulator.files.board_writing import write_board  # tomlkit is slow to import

        session, source = self.session, self._board_file
        if (
            session.game is session.main
            and session.state.name in [f"My {setting}" for setting in NEW_BOARDS]
            and path.stem != session.state.name
        ):
            session.play_unasked(do="set", name=one_line(path.stem))

        def write() -> None:
            if os.path.isfile(path) and os.path.getsize(path) and not re.search(A_BOARD, read_text(path)):
                raise BadFile(f"{path.name} is not a board, and is left alone: save under another name")
            write_board(session.main.state, path, read_text(source) if source else "")

        if session.guarded(write):
            session.main.source, session.main.from_save = str(path), False
            session.tell(f"Saved the board to {path}", bad=False)
            self.dialogs.close()
            self._note(path)

    def quit(self) -> None:
        self.has_quit = self.session.close()
        if not self.has_quit:
            words = "The autosave could not be written. Save the game somewhere else, or it will be lost."
            lose = Button("Quit anyway", partial(setattr, self, "has_quit", True))
            self.dialogs.ask(
                "Your game is not saved", words, Button("Save as…", self.choose_save, True), lose, close="Go back"
            )
