"""Opening, saving and quitting, none of which may lose work."""

import os
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from simulator.files.board import read_board
from simulator.files.replacing import WouldReplace, holds_something
from simulator.files.saves import SUFFIX
from simulator.files.saves.homes import BoardHome
from simulator.files.text import read_text
from simulator.files.writing import free_name
from simulator.game import Game
from simulator.model.bundled import board_names
from simulator.model.errors import BadFile
from simulator.model.events import Moment
from simulator.model.fields import one_line
from simulator.model.words import counted, sentence
from simulator.rulebook import RULEBOOK
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.boards import autosave_rows, board_cards, recovery_page
from simulator.ui.panels.exchange import Exchange
from simulator.ui.panels.file_chooser import FileChooser, choose_name, usual_folders
from simulator.ui.panels.long_job import LongJob
from simulator.ui.session.preferences import Preferences
from simulator.ui.session.session import Session

BOARD = ".toml"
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


def _text_now(path: Path) -> str | None:
    """None if it can no longer be read."""
    try:
        return read_text(path)
    except BadFile:
        return None


class FileMenu:
    def __init__(self, session: Session, dialogs: Dialogs, preferences: Preferences) -> None:
        self.session, self.dialogs, self.preferences = session, dialogs, preferences
        self.long_job = LongJob(session, dialogs)
        self.exchange = Exchange(session, dialogs, self.long_job, lambda: self.folder)
        self.has_quit = False
        session.before_dropping_steps(self._ask_to_drop)
        self._note(session.files.own_file)
        if crashed := session.files.autosaves.take_crashed():
            dialogs.show(partial(recovery_page, autosaves=crashed, open_board=self.open), close="Not now")

    @property
    def folder(self) -> Path:
        file = self._save_file or self._board_file
        return file.parent if file and os.path.exists(file.parent) else FileChooser.last_folder or usual_folders()[0]

    def _note(self, path: Path | None) -> None:
        if path:
            self.preferences.note_recent(path)

    def show_boards(self) -> None:
        self.session.files.autosave(now=True)
        autosaves = self.session.files.autosaves.all()
        game, folder = self.session.main, self.session.files.autosaves.folder
        # A game that has been carried on leaves older copies of itself behind.
        earlier = [
            one
            for one in autosaves
            if one.path.parent != folder and not (game.from_save and one.name == game.state.name)
        ]
        recent = {name: Path(name).stat().st_mtime for name in self.preferences.settings.recent if os.path.isfile(name)}

        def page(column: Column) -> None:
            column.title("Boards")
            autosave_rows(column, earlier[:1], self.open, "Carry on:  ")
            column.buttons(*(Button(f"New {setting}", partial(self.new, setting)) for setting in NEW_BOARDS))
            self.exchange.section(column)
            if autosaves and column.fold("Autosaves"):
                autosave_rows(column, autosaves, self.open)
            board_cards(column, "Recent", recent, self.open)
            board_cards(column, "Bundled", dict.fromkeys(board_names(), 0), self.open)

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
            self._note(self.session.files.own_file)

    def _choose_name(self, title: str, suffix: str, own: Path | None, write: Callable[[Path], object]) -> None:
        choose_name(self.dialogs, title, self.folder, self.session.main.state.name, suffix, write, own)

    @property
    def _save_file(self) -> Path | None:
        return self.session.files.homes.save.path if self.session.files.homes.save else None

    @property
    def _board_file(self) -> Path | None:
        return self.session.files.homes.board.path if self.session.files.homes.board else None

    def save(self) -> None:
        file = self._save_file
        if file and os.path.exists(file.parent):
            self._write_save(file)
        else:
            self.choose_save()

    def choose_save(self) -> None:
        own = self._save_file  # the chooser asks before it replaces any other
        self._choose_name("Save the game", SUFFIX, own, lambda path: self._write_save(path, force=path != own))

    def _write_save(self, path: Path, force: bool = False) -> None:
        def refused(refusal: WouldReplace) -> None:
            self._offer_both(path, sentence(refusal.reason), self._write_save)

        if self.session.files.save(path, force, refused):
            self.dialogs.close()
            self._note(path)

    def _offer_both(self, path: Path, change: str, write: Callable[[Path, bool], object]) -> None:
        beside = free_name(path)
        self.dialogs.ask(
            "The file has changed",
            f"{path.name} has changed since this window opened or last saved it. {change}\n\n"
            f"Keep both leaves it as it is, and saves yours beside it as {beside.name}.",
            Button("Keep both", lambda: write(free_name(path), False), True, "Enter"),
            Button("Replace it", partial(write, path, True), tip="What has changed in the file is lost"),
            close="Cancel",
        )

    def _ask_to_drop(self, play: Callable[[], object]) -> None:
        """No button answers to Enter, since that key may be what played the step."""
        session, game = self.session, self.session.main
        steps = counted(session.later_steps, "later step")

        def drop(kept_in: str = "An autosave under Boards") -> None:
            self.dialogs.close()
            if session.files.drop_later_steps():
                session.notices.clear()
                play()
                if not session.notices.current:
                    session.notices.tell(f"{kept_in} still has the {steps}", bad=False)

        def keep_in(path: Path) -> None:
            save = partial(game.save, path, force=True)  # the chooser has asked about any file there
            if session.notices.guarded(save):
                if self._save_file == path.resolve():  # or the next Ctrl+S would drop them from it
                    session.files.set_homes(replace(session.files.homes, save=None))
                self._note(path)
                drop(path.name)

        name = f"{game.state.name} to step {len(game.history) - 1}"
        copy = partial(choose_name, self.dialogs, "Save a copy with every step", self.folder, name, SUFFIX, keep_in)
        self.dialogs.ask(
            f"Drop the {steps}?",
            f"You are at step {game.cursor} of {len(game.history) - 1}. Playing from here starts afresh, in place "
            "of the steps that follow. To have both, save a copy first.",
            Button("Save a copy first…", copy),
            Button("Drop them and play", drop),
            close="Keep them",
        )

    def save_board(self) -> None:
        game, file = self.session.main, self._board_file
        if not file or not os.path.exists(file.parent):
            self.choose_board()
        elif any(map(_is_play, game.history[1 : game.cursor + 1])):
            words = f"Steps have been played. {file.name} would now start from where they have left things."
            self.dialogs.ask(
                "Change the board file?", words, Button("Change it", partial(self._write_board, file)), close="Keep it"
            )
        else:
            self._write_board(file)

    def choose_board(self) -> None:
        own = self._board_file  # the chooser asks before it replaces any other
        self._choose_name("Save the board", BOARD, own, lambda path: self._write_board(path, force=path != own))

    def _write_board(self, path: Path, force: bool = False) -> None:
        """The board as it now stands, in the words of the file that it came from."""
        from simulator.files.board_writing import write_board  # tomlkit is slow to import

        session, game, home = self.session, self.session.main, self.session.files.homes.board
        like = home.text if home else ""
        if not force and holds_something(path) and _text_now(path) != like:
            self._offer_both(path, "A gang may have been imported, or something typed.", self._write_board)
            return
        state = game.state
        if state.name in [f"My {setting}" for setting in NEW_BOARDS] and path.stem != state.name:
            state = replace(state, name=one_line(path.stem))
            if session.game is game and not game.can_redo:  # a step would drop those that were undone
                session.play_unasked(do="set", name=state.name)

        notes: list[str] = []

        def write() -> None:
            if path != self._board_file and holds_something(path) and not re.search(A_BOARD, read_text(path)):
                raise BadFile(f"{path.name} is not a board, and is left alone: save under another name")
            notes.extend(write_board(state, path, like, force=True))
            session.files.set_homes(replace(session.files.homes, board=BoardHome(path.resolve(), read_text(path))))

        if session.notices.guarded(write):
            game.source, game.from_save = str(path), False
            session.notices.tell(f"Saved the board to {path}", bad=False)
            self.dialogs.close()
            self._note(path)
            if notes:  # a notice would be gone before they were read
                self.dialogs.ask("The board's steps have changed", "\n".join(notes), close="Close")

    def quit(self) -> None:
        self.has_quit = self.session.files.close()
        if not self.has_quit:
            words = "The autosave could not be written. Save the game somewhere else, or it will be lost."
            lose = Button("Quit anyway", partial(setattr, self, "has_quit", True))
            self.dialogs.ask(
                "Your game is not saved", words, Button("Save as…", self.choose_save, True), lose, close="Go back"
            )
