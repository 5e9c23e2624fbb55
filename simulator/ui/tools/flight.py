"""Pointing an action that goes straight to a place, such as Grapnel."""

import math
from functools import partial

from simulator.model.fighters import Fighter
from simulator.model.words import inches, sentence
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Column
from simulator.ui.tools.actions import Place
from simulator.ui.tools.tool import Pointer


class Flight(Place):
    tip = "Point at the landing, and click. Esc cancels."

    def problem(self, pointer: Pointer) -> str | None:
        return self.refusal(self.step | {"to": pointer.place()})

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if (pointer := self.pointer) and (fighter := self.session.state.fighters.get(self.step["fighter"])):
            scene.over.append(partial(_draw, fighter, pointer, not self.problem(pointer)))

    def panel(self, column: Column) -> None:
        column.title(self.name)
        problem = self.pointer and self.problem(self.pointer)
        column.note(sentence(problem) if problem else self.tip)


def _draw(fighter: Fighter, pointer: Pointer, is_legal: bool, canvas: Canvas) -> None:
    length = math.hypot(math.dist(fighter.at, pointer.at), 0.0 if pointer.z is None else pointer.z - fighter.z)
    colour = canvas.theme.text if is_legal else canvas.theme.dim
    draw_ghost(canvas, fighter, (fighter.at, pointer.at), colour, inches(length))
