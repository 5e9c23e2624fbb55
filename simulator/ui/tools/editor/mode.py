"""What the editor's modes share: snapping, and the rules that the board breaks."""

import math
from collections.abc import Callable
from functools import partial

from simulator.geometry.measure import Point, corners_of
from simulator.model.state import State
from simulator.model.words import counted, listed
from simulator.rules.setup import building
from simulator.ui.art.pieces import draw_zones
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.session.session import Session
from simulator.ui.tools.editor.doors import mark_rolled_doors
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths

GRID = 0.5
Problem = tuple[str, bool, Point | None]  # what is wrong, whether it is a "must" rule, and where


def on_grid(pointer: Pointer) -> Point:
    x, y = pointer.at
    return to_hundredths(pointer.at) if pointer.shift else (round(x / GRID) * GRID, round(y / GRID) * GRID)


def objective_at(state: State, pointer: Pointer) -> Point | None:
    return next((at for at in state.objectives if math.dist(at, pointer.at) < 0.6), None)


def rectangle(start: Point, end: Point) -> list[Point]:
    (left, right), (top, bottom) = (sorted(axis) for axis in zip(start, end, strict=True))
    return corners_of(left, top, right, bottom)


def turn_buttons(turn: Callable[[int], object]) -> list[Button]:
    return [
        Button("Turn left", partial(turn, -1), tip="Q", icon="undo"),
        Button("Turn right", partial(turn, 1), tip="E", icon="redo"),
    ]


def problems(state: State) -> list[Problem]:
    checks = (True, building.errors), (False, building.warnings)
    return [(words, must, at) for must, check in checks for words, at in check(state)]


class Mode(Tool):
    name = workspace = "Build"
    edits_board = True
    shift_means = "No grid"
    label = icon = ""

    def __init__(self, session: Session, file_menu: FileMenu, switch: Callable[[str], Tool]) -> None:
        super().__init__(session)
        self.file_menu, self.switch = file_menu, switch

    def enter(self) -> None:
        self.session.selection.clear()

    @property
    def problems(self) -> list[Problem]:
        state = self.session.settled
        return self.session.answers.remember(
            "problems",
            None,
            lambda: problems(state) if self.session.game.cursor or self.session.game.source else [],
            state,
        )

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        scene.under.append(partial(draw_zones, state=scene.state))
        scene.over.append(self._mark_problems)
        scene.over.append(partial(mark_rolled_doors, state=scene.state))
        self.preview(scene, dragged_from)

    def _mark_problems(self, canvas: Canvas) -> None:
        for number, (_, must, at) in enumerate(self.problems[:30], 1):
            if at:
                canvas.tag(
                    at,
                    f"{'Broken rule' if must else 'Suggestion'} {number}",
                    canvas.theme.danger if must else canvas.theme.accent,
                    0.6,
                )

    def preview(self, scene: Scene, dragged_from: Pointer | None) -> None:
        """What a click, or letting go, would do."""

    def panel(self, column: Column) -> None:
        column.title(self.label)
        self.controls(column)
        found, theme = self.problems, column.theme
        broken = sum(must for _, must, _ in found)
        counts = ((broken, "broken rule"), (len(found) - broken, "suggestion"))
        if found and column.fold(listed(counted(*count) for count in counts if count[0]), "problems", len(found) < 3):
            for number, (line, must, _) in enumerate(found[:30], 1):
                column.note(f"{number}. {line}", theme.danger if must else theme.accent)

    def controls(self, column: Column) -> None:
        """The mode's own part of the panel."""

    def buttons(self) -> list[Button]:
        return [
            Button("Save the board", self.file_menu.save_board, tip="As a board file (Ctrl+S)"),
            Button("Save it as…", self.file_menu.choose_board),
        ]
