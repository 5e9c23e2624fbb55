"""The one tool of Table. It hands each tap to the job in hand, and keeps the round on show below that job's card."""

from functools import partial
from pathlib import Path

from simulator.analysis.table import round_end
from simulator.analysis.table.round_end import RoundEnd
from simulator.game import Game
from simulator.model.tiles import Segment
from simulator.ui.art.photo import SUFFIXES, forget_photos, read_photo
from simulator.ui.board.scene import Scene
from simulator.ui.board.tracker import add_fittings, add_loose_bases
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.session.session import Session
from simulator.ui.tools.table.card import CardSlot
from simulator.ui.tools.table.job import Job
from simulator.ui.tools.table.laying_out import LayingOut
from simulator.ui.tools.table.marks import draw_shoves
from simulator.ui.tools.table.photo import BEYOND, draw_squared
from simulator.ui.tools.table.positions import Positions, pixel_of
from simulator.ui.tools.table.round_list import room_for, round_list
from simulator.ui.tools.table.squaring import Squaring
from simulator.ui.tools.table.tracking import Tracking
from simulator.ui.tools.tool import Pointer, Tool


def is_at_a_table(game: Game) -> bool:
    """Whether it is one that is being played with real models, or is about to be."""
    steps = {(moment.step or {}).get("do") for moment in game.history[: game.cursor + 1]}
    return not game.state.layout.tiles or bool(steps & {"base", "end-round", "lay-tiles"})


class TableTool(Tool):
    name = workspace = "Table"
    takes_photos = opens_files = True
    drags_fighters = False  # it drags them itself, as it does loose bases
    button_height = 92

    def __init__(self, session: Session, file_menu: FileMenu) -> None:
        super().__init__(session)
        self.file_menu, self.positions = file_menu, Positions(session)
        choose_photo = partial(file_menu.choose, "Choose a photo", SUFFIXES, self.take_photo)
        self.tracking = Tracking(self.positions, file_menu, self.begin, choose_photo)
        self.squaring = Squaring(self.positions, file_menu, self.begin)
        self.job: Job = self.tracking
        self.slot, self.first_change = CardSlot(), 0
        self._selected_elsewhere: list[str] = []
        self._lines: list[Segment] = []
        self._pixel = 0.0  # in inches, where the board was last pointed at
        self.begin(None)

    def begin(self, job: Job | None) -> None:
        """With None, the tracker; or on an empty table, laying it out."""
        if not job and not self.session.state.layout.tiles:
            job = LayingOut(self.positions, self.file_menu, self.begin)
        self.job = job or self.tracking
        self.margin, self.slot.first_note = self.job.margin, 0
        self.tracking.cancel()
        self.positions.deselect()

    def start(self, kind: type[Job]) -> None:
        """Afresh, even if it is the one in hand."""
        self.begin(kind(self.positions, self.file_menu, self.begin))

    def enter(self) -> None:
        """The selection of the other workspaces is set aside, so that no key moves a fighter unseen."""
        self._selected_elsewhere = self.session.selection.ids
        self.session.selection.clear()

    def leave(self) -> None:
        self.session.selection.select(self._selected_elsewhere)

    def remove(self) -> bool:
        if base := self.positions.chosen:
            self.positions.remove(base)
        return True

    @property
    def hint(self) -> str:
        return self.job.hint()

    def cancel(self) -> bool:
        if self.positions.chosen:
            self.positions.deselect()
        elif not self.job.cancel():
            self.begin(None)
        return True

    def take_photo(self, path: Path) -> None:
        forget_photos()  # a phone may give the next photo the same name
        if self.session.notices.guarded(lambda: self.squaring.show(read_photo(str(path)))):
            self.file_menu.dialogs.close()
            if self.job is not self.squaring:
                self.squaring.then = self.job
            self.begin(self.squaring)

    def _base_held(self, start: Pointer) -> str:
        base = self.job.drags_bases and not self.job.holds(start) and self.positions.base_at(start, tapped=False)
        return base.id if base else ""

    def _follow(self, start: Pointer | None, end: Pointer | None) -> None:
        self.job.stroke = self.positions.dragged = None
        self._pixel = pixel_of(end) if end else self._pixel
        if start and end and (name := self._base_held(start)):
            self.positions.dragged = name, end
        elif start and end:
            self.job.stroke = start, end

    def click(self, pointer: Pointer) -> None:
        self._follow(None, None)
        self.positions.deselect()
        self.job.tap(pointer)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self._follow(None, None)
        if name := self._base_held(start):
            self.positions.drop(name, end)
        else:
            self.job.drop(start, end)

    @property
    def coming(self) -> RoundEnd:
        """During a drag it is left as it was, so that the drag keeps up."""
        state = self.session.state
        return self.session.answers.remember("round's end", None, lambda: round_end(state))

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        self._follow(dragged_from, self.pointer)
        scene.state = self.positions.state
        self.job.draw(scene)
        if self.job is self.tracking:
            scene.over.append(partial(draw_shoves, shoves=() if self.positions.dragged else self.coming.sucked))

    def mark(self, scene: Scene) -> None:
        scene.selected = ()
        if not self.job.shows_tracker:
            return
        photo, is_dragging = self.positions.photo, self.positions.dragged or self.job.stroke
        marks, scene.over = scene.over, []
        add_loose_bases(scene, self.job.colours(self.file_menu.preferences.theme))
        scene.over += marks
        if not is_dragging:  # the gauges keep still until it is put down
            self._lines = self.job.lines(self._pixel)
        settled, answers = self.session.state if is_dragging else scene.state, self.session.answers
        add_fittings(scene, settled, answers.cuts_corners(), self._lines, gauges=not photo)
        if photo:
            left, top, right, bottom = scene.state.deck.bounds
            box = left - BEYOND, top - BEYOND, right + BEYOND, bottom + BEYOND
            scene.under[:0] = [
                partial(draw_squared, photo, box),
                lambda canvas: canvas.edge(scene.state.deck.floor, canvas.theme.air),
            ]

    def panel(self, column: Column) -> None:
        gui, base = column.gui, self.positions.chosen
        bottom = column.bottom
        fill = partial(self.positions.card, base) if base else self.job.card
        whole, least = map(gui.px, room_for(self.coming))
        self.slot.draw(column, fill, bottom - column.y - whole, bottom - column.y - least)
        if bottom - column.y >= least - gui.px(12):  # the top bar has the round too
            round_list(column, self.session.state, self.coming, bottom, self.first_change, self._show_changes)

    def _show_changes(self, first: int) -> None:
        """A check's card makes way, if that is what leaves no room."""
        if first == self.first_change:
            self.begin(None)
        self.first_change = first

    def end_round(self) -> None:
        if not self.job.is_unfinished:
            self._end_round()
            return
        words = f"The answer on the {self.job.label} card has not been applied, and ending the round would drop it."
        drop = Button("End it anyway", self._end_round)
        self.file_menu.dialogs.ask("A check is unfinished", words, drop, close="Back to the check")

    def _end_round(self) -> None:
        self.file_menu.dialogs.close()
        if self.session.play(do="end-round"):
            self.first_change = 0
            self.begin(None)
            now = self.session.state.round
            self.session.notices.tell(f"round {now - 1} is over. The list is now for round {now}", bad=False)

    def buttons(self) -> list[Button]:
        empty = None if self.session.state.layout.tiles else "Lay out the table first"
        colour = self.file_menu.preferences.theme.text
        return [Button("End round", self.end_round, True, refusal=empty, icon="end", colour=colour)]
