"""Choosing what to export, and where an imported map's board goes. No file is replaced without asking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from simulator.files import vtt
from simulator.files.replacing import write_marked
from simulator.files.rosters import TEMPLATE, write_roster
from simulator.files.text import at
from simulator.files.writing import write_whole
from simulator.model.state import State
from simulator.model.words import counted, gang_title
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Button, Column, TextField, choices, tick_box, toggle
from simulator.ui.map_picture import map_picture
from simulator.ui.panels.file_chooser import FileChooser, asking_first, choose_name
from simulator.ui.panels.long_job import LongJob, one_job
from simulator.ui.session.session import Session


class ExportPage:
    def __init__(self, session: Session, dialogs: Dialogs, long_job: LongJob, folder: Callable[[], Path]) -> None:
        self.session, self.dialogs, self.long_job, self.folder = session, dialogs, long_job, folder
        self.paper, self.square, self.true_size, self.secrets = "A4", "1", False, False

    def show(self) -> None:
        self.secrets = False
        self.dialogs.show(self)

    @property
    def state(self) -> State:
        return self.session.main.with_secrets

    def _exporter(self, write: Callable[..., None], **options: object) -> Callable[[Path], None]:
        """The chooser asks before it replaces a file."""
        return partial(write, self.state, secrets=self.secrets, force=True, **options)

    def _choose(self, title: str, name: str, suffix: str, export: Callable[[Path], object]) -> None:
        choose_name(self.dialogs, title, self.folder(), name, suffix, partial(self._write, export))

    def _write(self, export: Callable[[Path], object], path: Path) -> None:
        def named() -> None:
            with at(path.name):
                export(path)

        if self.session.notices.guarded(named):
            self.dialogs.close()
            self.session.notices.tell(f"Wrote {path}", bad=False)

    def plan(self) -> None:
        from simulator.files.pdf_plan import write_plan  # reportlab is slow to import

        export = self._exporter(write_plan, paper=self.paper, true_size=self.true_size)
        self._choose("Save the plan", self.state.name, ".pdf", export)

    def roster(self, gang: str | None) -> None:
        self._choose("Save the roster", gang or self.state.name, ".csv", self._exporter(write_roster, gang=gang))

    def template(self) -> None:
        self._choose(
            "Save a roster to fill in", "My gang", ".csv", lambda path: write_whole(path, TEMPLATE.read_bytes())
        )

    def map(self) -> None:
        if self.session.notices.guarded(lambda: vtt.square_size(self.square)):
            choose_name(self.dialogs, "Save the map", self.folder(), self.state.name, vtt.SUFFIXES[0], self._paint_map)

    def _paint_map(self, path: Path) -> None:
        def progress(column: Column) -> None:
            column.title(f"Painting {path.name}")
            column.note("This takes a few seconds.", size=19)

        def write(data: bytes) -> None:
            self._write(partial(write_marked, data=data, maker="export", force=True), path)  # the chooser has asked

        paint = partial(vtt.map_file, self.state, map_picture, self.square, self.secrets)
        self.long_job.start(one_job(paint), 1, progress, write)

    def __call__(self, column: Column) -> None:
        state = self.session.main.state
        column.title("Print or export")
        column.heading("A plan for the table")
        column.note("Measurements, the pieces to bring and an Oxygen tracker, and a handout for the players.")
        papers = choices(self, "paper", {"A4": "A4", "Letter": "Letter"})
        column.chips([*papers, tick_box("Add the tiles at true size", toggle(self, "true_size"), self.true_size)])
        column.buttons(Button("Save the plan as PDF…", self.plan))
        column.heading("A map for Foundry, MapTool or Owlbear")
        column.field(TextField("Inches to a square", self.square, partial(setattr, self, "square")), 0.2)
        column.buttons(Button("Save as Universal VTT…", self.map))
        column.heading("A roster for a spreadsheet")
        gangs = [Button(f"{gang_title(gang)}…", partial(self.roster, gang)) for gang in state.gangs]
        if len(gangs) > 1:
            gangs.append(Button("Every gang…", partial(self.roster, None)))
        column.chips([*gangs, Button("A template to fill in…", self.template)])
        if secrets := self.session.main.with_secrets.secrets:
            column.heading("Secrets")
            column.chips(
                [tick_box(f"Include {counted(len(secrets), 'secret')}", toggle(self, "secrets"), self.secrets)]
            )


class MapImportPage:
    def __init__(self, session: Session, dialogs: Dialogs, source: Path) -> None:
        self.session, self.dialogs, self.source, self.square = session, dialogs, source, "1"
        chosen = partial(asking_first, dialogs, self._import, None)
        self.chooser = FileChooser(f"Make a board of {source.name}", source.parent, (".toml",), chosen, source.stem)

    def show(self) -> None:
        self.dialogs.show(self, Button("Make it here", self.chooser.finish, True), close="Cancel")

    def _import(self, board: Path) -> None:
        from simulator.files.vtt_import import import_map

        lines: list[str] = []
        make = partial(import_map, self.source, board, self.square, force=True)  # the chooser has asked
        imported = self.session.notices.guarded(lambda: lines.extend(make()))
        if imported and self.session.open(board):
            self.dialogs.close()
            self.session.notices.tell(" ".join(lines), bad=False)

    def __call__(self, column: Column) -> None:
        self.chooser(column)
        column.heading("Scale")
        column.field(TextField("Inches to a square", self.square, partial(setattr, self, "square")), 0.2)
