"""A rehearsal's report, as a page of the window."""

from collections.abc import Callable
from functools import partial

from simulator.analysis.rehearsal import Report
from simulator.model.words import sentence
from simulator.ui.kit.widgets import Button, Column, TextField, choices
from simulator.ui.panels.rehearsal.parts import KeptPicture, show_edge, show_finding, verdict_colour
from simulator.ui.panels.rehearsal.pictures import draw_report, subjects_of

COLUMNS = ("objectives",), ("previous", "wins", "contact", "hull", "idle"), ("losses", "ground", "oxygen")
EDGES = {"side": "board", "gang": "gangs"}  # with their icons


class ReportPage:
    def __init__(self, report: Report, watch: Callable[[int | str], object]) -> None:
        self.report, self.watch, self.subject = report, watch, "walks"
        self._picture = KeptPicture(partial(draw_report, report))

    def __call__(self, column: Column) -> None:
        report, found = self.report, self.report.findings
        column.title(report.title)
        column.box(report.verdict, verdict_colour(column.theme, report.fairness))
        column.note(f"{report.caveat} Ranges are 95% intervals.")
        left, rest = column.split(0.43)
        middle, right = rest.split(0.53)
        for part, name in zip((middle, right), filter(found.__contains__, EDGES), strict=False):
            show_edge(part, found[name], EDGES[name], report.state)
        left.chips(choices(self, "subject", {label: key for key, label in subjects_of(report).items()}))
        self._picture.show(left, self.subject, 0.66)
        self._battles(left)
        for part, names in zip((left, middle, right), COLUMNS, strict=True):
            for name in filter(found.__contains__, names):
                show_finding(part, found[name], report.state)
        column.y = max(left.y, middle.y, right.y)

    def _battles(self, column: Column) -> None:
        report = self.report
        column.heading("Watch a battle")
        column.chips(
            [
                Button(
                    label, partial(self.watch, one.number), tip=sentence(f"battle {one.number}: {report.story(one)}")
                )
                for label, one in report.notable.items()
            ]
        )
        column.field(TextField(f"Or any, by its number, from 1 to {report.battles}", "", self.watch), 0.25)
