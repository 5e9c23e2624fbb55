"""Boards and gangs, in and out of the window: generating, importing, pasting and exporting."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from simulator.files import rosters, vtt
from simulator.ui.art import photo
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.exporting import ExportPage, MapImportPage
from simulator.ui.panels.file_chooser import FileChooser
from simulator.ui.panels.library import LibraryPage
from simulator.ui.panels.long_job import LongJob
from simulator.ui.panels.roster import RosterPage
from simulator.ui.session.session import Session


class Exchange:
    def __init__(self, session: Session, dialogs: Dialogs, long_job: LongJob, folder: Callable[[], Path]) -> None:
        self.session, self.dialogs, self.folder = session, dialogs, folder
        self.exporter = ExportPage(session, dialogs, long_job, folder)
        # The editor's, once there is one.
        self.trace: Callable[[Path], object] = lambda path: session.notices.tell(
            f"to trace {path.name}, choose Build, Board, Lay a photo under it"
        )

    @cached_property
    def _show_generator(self) -> Callable[[], None]:
        from simulator.ui.panels.generator import GeneratorPage  # networkx and reportlab would hold up the first frame

        return GeneratorPage(self.session, self.dialogs).show

    def generate(self) -> None:
        self._show_generator()

    def section(self, column: Column) -> None:
        """Part of the Boards dialog."""
        column.buttons(
            Button("Generate…", self.generate, tip="A new station, for the table and the tiles that you own"),
            self.library_button(),
            *self.roster_buttons(),
            Button("Print or export…", self.exporter.show, tip="A plan as PDF, a roster, or a Universal VTT map"),
        )

    def roster_buttons(self) -> list[Button]:
        return [
            Button("Import…", self.choose_import, tip="A spreadsheet, a YakTribe gang, or a Universal VTT map"),
            Button(
                "Paste fighters…",
                RosterPage(self.session, self.dialogs).show,
                tip="Stat lines, cards, or spreadsheet rows",
            ),
        ]

    @property
    def _library(self) -> LibraryPage:
        """It is read afresh after each step, and whenever a dialog opens or closes."""
        make = partial(LibraryPage, self.session, self.dialogs, self.roster_buttons())
        return self.session.answers.remember("library", self.dialogs.open, make, self.session.game.state)

    def library_button(self) -> Button:
        return Button("Gangs…", lambda: self._library.show(), tip="Your library's gangs, and a sample of each House")

    def ready_made(self, column: Column) -> None:
        library = self._library
        column.chips(library.offers(library.gangs), "Yours")
        column.chips([*library.offers(rosters.bundled_gangs()), self.library_button()._replace(label="Library…")])

    def choose_import(self) -> None:
        def chosen(path: Path) -> None:
            if not self.imports(path):
                self.session.notices.tell(f"{path.name} is neither a roster nor a Universal VTT map")

        chooser = FileChooser("Import a roster or a map", self.folder(), (*rosters.SUFFIXES, *vtt.SUFFIXES), chosen)
        self.dialogs.show(chooser, Button("Get a template", self.exporter.template), close="Cancel")

    def imports(self, path: Path) -> bool:
        """Returns whether a file that was dropped or chosen is one of these kinds, and has been dealt with."""
        if path.suffix.lower() in vtt.SUFFIXES:
            MapImportPage(self.session, self.dialogs, path).show()
        elif path.suffix.lower() in (*rosters.SUFFIXES, rosters.NUMBERS):
            self.session.notices.guarded(
                lambda: RosterPage(self.session, self.dialogs, rosters.read_roster(path)).show()
            )
        elif path.suffix.lower() in photo.SUFFIXES:
            self.trace(path)
        else:
            return False
        return True
