"""Running a rehearsal or a balance from the window, and what can be done with what they find."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from simulator.analysis.balance import Proposal
from simulator.analysis.balance.search import CureSearch
from simulator.analysis.rehearsal import Report, runs
from simulator.analysis.rehearsal.battles import Setup
from simulator.analysis.rehearsal.page import write_page
from simulator.analysis.rehearsal.report import BATTLES, rehearsing
from simulator.analysis.rehearsal.workers import Study, cores_for
from simulator.files.saves.homes import Homes
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.fields import Whole
from simulator.model.state import State
from simulator.model.words import counted
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.file_chooser import choose_name
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.panels.rehearsal.cure import CurePage
from simulator.ui.panels.rehearsal.pictures import page_pictures
from simulator.ui.panels.rehearsal.report import ReportPage
from simulator.ui.session.autoplay import Autoplay


def roughly(seconds: float) -> str:
    return counted(math.ceil(seconds / 60), "minute") if seconds > 90 else f"{math.ceil(seconds)} s"


class Rehearsals:
    """It outlives the game that was rehearsed, so that one battle after another can be watched."""

    def __init__(self, file_menu: FileMenu, autoplay: Autoplay) -> None:
        self.file_menu, self.autoplay = file_menu, autoplay
        self.session, self.dialogs = file_menu.session, file_menu.dialogs
        self.battles, self.mirror = BATTLES, False
        self.page: ReportPage | None = None
        self._proposed: tuple[State, Proposal] | None = None
        self._replay: Game | None = None
        self._set_aside: tuple[Game, Homes] | None = None  # the player's own game and its files, during a replay

    @property
    def is_replaying(self) -> bool:
        return self.session.main is self._replay

    def way_back(self) -> Button:
        return Button("Back to my board", self._end_replay, True, "Leave this replay, and see the report again")

    def _end_replay(self) -> None:
        assert self._set_aside
        game, homes = self._set_aside
        if self.session.adopt(game):
            self.session.files.set_homes(homes)
            self.session.notices.clear()
            self.show_report()

    def start(self) -> None:
        try:
            setup = Setup.of(self.session.game, mirror=self.mirror)
        except IllegalStep as error:
            self.session.notices.tell(str(error))
            return
        doing = "Playing" if setup.unpaired else "Playing from both sides"
        self._run(rehearsing(setup, self.battles), "Rehearsing", self.battles, lambda: doing, self._report)

    def balance_button(self, refusal: str | None = None) -> Button:
        tip = "Looks for the fewest small edits that make the board fair, for you to accept or decline"
        return Button("Balance", self.balance, tip=tip, refusal=refusal)

    def earlier_findings(self) -> list[Button]:
        """They took minutes to find, so closing one does not lose it. Edits suit only the board that was balanced."""
        buttons = [Button("Last report", self.show_report, tip=self.page.report.state.name)] if self.page else []
        if self._proposed and self._proposed[0] is self.session.game.state:
            buttons.append(Button("Last balance", partial(self.propose, self._proposed[1])))
        return buttons

    def balance(self) -> None:
        try:
            search = CureSearch(self.session.game, mirror=self.mirror)
        except IllegalStep as error:
            self.session.notices.tell(str(error))
            return
        note = "A balance picks its own number of battles, and stops early once it has an answer."
        self._run(search.study(), "Balancing", search.battles, lambda: search.doing, self.propose, note)

    def _run(
        self,
        study: Study[Any],
        title: str,
        battles: int,
        doing: Callable[[], str],
        then: Callable[[Any], object],
        note: str = "",
    ) -> None:
        """`battles` is how many it plays at most."""
        job, state, began = self.file_menu.long_job, self.session.game.state, self.session.clock()
        cores = cores_for(state, None, battles)

        def progress(column: Column) -> None:
            done, seconds = job.workers.played if job.workers else 0, self.session.clock() - began
            left = f" Up to {roughly(seconds * (battles - done) / done)} to go." if done > 3 else ""
            column.title(f"{title} {state.name}")
            column.bar(doing(), f"{done} of {battles}", [(done / battles, column.theme.accent)])
            column.note(f"The opponent is playing both gangs, on {counted(cores, 'core')}.{left}")
            column.note(note)

        job.start(study, cores, progress, then)

    def _report(self, report: Report) -> None:
        run = report.run
        self.page = ReportPage(report.compared_with(runs.run_before(run)), self.watch)
        self.show_report()
        self.session.notices.guarded(lambda: runs.keep(run))

    def show_report(self) -> None:
        if not self.page:
            return
        report, buttons = self.page.report, [Button("Save as a page…", self.choose_page)]
        is_open = (report.setup.source, report.state.name) == (self.session.game.source, self.session.state.name)
        if self.is_replaying:
            buttons.insert(0, self.way_back())
        elif is_open and report.fairness and report.fairness.judgement == "unfair":
            buttons.insert(0, self.balance_button()._replace(on=True))
        elif is_open and report.fairness and report.fairness.is_masked:
            buttons.insert(0, Button("Mirror match", self._start_in_a_mirror, True))
        self.dialogs.show(self.page, *buttons, width=1760)

    def propose(self, proposal: Proposal) -> None:
        page, self._proposed = CurePage(proposal), (self.session.game.state, proposal)

        def accept() -> None:
            self.dialogs.close()
            if self.session.play(**proposal.step(page.chosen)):
                made = counted(len(page.chosen), "edit")
                self.session.notices.tell(f"Made {made}. To keep the change, use Build, Save the board", bad=False)

        def refusal() -> str:
            return "" if page.chosen else "tick at least one edit"

        if proposal.edits:
            self.dialogs.show(page, Button("Accept", accept, True), close="Decline", width=1600, refusal=refusal)
        else:
            self.dialogs.show(page)

    def _start_in_a_mirror(self) -> None:
        self.mirror = True
        self.start()

    def watch(self, typed: int | str) -> None:
        assert self.page
        report = self.page.report
        if not str(typed).strip() or (number := self.session.notices.read(Whole, str(typed))) is None:
            return
        if not 1 <= number <= report.battles:
            self.session.notices.tell(f"the battles are numbered from 1 to {report.battles}")
            return
        own = self._set_aside if self.is_replaying else (self.session.main, self.session.files.homes)
        if self.session.adopt(replay := report.battle(number)):
            self._replay, self._set_aside = replay, own
            self.dialogs.close()
            self.autoplay.watch()
            self.session.notices.tell(f"You are watching battle {number}. Open Battle to pause", bad=False)

    def choose_page(self) -> None:
        assert self.page
        name = f"{self.page.report.state.name} rehearsal"
        choose_name(self.dialogs, "Save the report", self.file_menu.folder, name, ".html", self.save_page)

    def save_page(self, path: Path) -> None:
        assert self.page
        report = self.page.report
        # The chooser has asked about any file that is there.
        if self.session.notices.guarded(lambda: write_page(path, report, page_pictures(report), force=True)):
            self.show_report()
            self.session.notices.tell(f"Saved to {path}", bad=False)
