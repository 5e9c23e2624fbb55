"""What a balance proposes, as a page of the window: each edit on the board, to keep or to leave out."""

from functools import partial

from simulator.analysis.balance import Edit, Proposal
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.rehearsal.parts import KeptPicture, show_finding, verdict_colour
from simulator.ui.panels.rehearsal.pictures import draw_edits

BOX = 30  # pixels across a tick box


class CurePage:
    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self._left_out: set[int] = set()
        self._picture = KeptPicture(partial(draw_edits, proposal))

    @property
    def chosen(self) -> list[Edit]:
        return [edit for number, edit in enumerate(self.proposal.edits, 1) if number not in self._left_out]

    def __call__(self, column: Column) -> None:
        proposal, state = self.proposal, self.proposal.report.state
        column.title(f"Balancing {state.name}")
        column.box(proposal.verdict, verdict_colour(column.theme, proposal.after or proposal.before))
        column.note(proposal.report.caveat)
        if not proposal.edits:
            show_finding(column, proposal.finding, state)
            return
        left, right = column.split(0.6)
        self._picture.show(left, self.chosen, 0.64)
        right.heading("The edits")
        for number, edit in enumerate(proposal.edits, 1):
            self._edit(right, number, edit)
        show_finding(right, proposal.finding, state)
        if self._left_out and self.chosen:
            right.note(
                "These figures are for all the edits together. Rehearse again to judge fewer.", column.theme.accent
            )
        column.y = max(left.y, right.y)

    def _edit(self, column: Column, number: int, edit: Edit) -> None:
        gui, theme, is_kept = column.gui, column.theme, number not in self._left_out
        _, words = column.split(gui.px(BOX + 14) / column.width, 0)
        words.note(f"{number}. {edit.words}", theme.text if is_kept else theme.dim, 20, True)
        words.note(edit.why)
        row = column.take((words.y - column.y) / gui.unit, 10)
        button = Button(f"Edit {number}", partial(self._left_out.symmetric_difference_update, [number]))
        box = row.move_to(size=(gui.px(BOX), gui.px(BOX)))
        gui.card(box, theme.good if is_kept else theme.raised, theme.text if gui.add(row, button) else theme.line)
        if is_kept:
            gui.icon("tick", 22, theme.ink, center=box.center)
