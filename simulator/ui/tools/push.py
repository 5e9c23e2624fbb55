"""Sliding a fighter by hand, as a knockback or a drift would."""

import math
from functools import partial
from typing import Any

from simulator.geometry.measure import bearing_to
from simulator.model.fields import Length
from simulator.model.fighters import Fighter
from simulator.model.words import short_inches
from simulator.odds.moves import push_risks
from simulator.rules.core.measuring import called
from simulator.rules.movement.pushes import Slide, slide
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.panels import cards
from simulator.ui.panels.figures import named
from simulator.ui.tools.terrain import show_risks
from simulator.ui.tools.tool import Pointer, Tool


class Push(Tool):
    key, name = "P", "Push"
    shift_means = "Any length"
    on_audience_strip = confirms_taps = is_an_overrule = True
    tip = "Slide any fighter any distance. The base stops at the first thing that it meets."
    distance: float | None = None  # None for as far as the pointer

    @property
    def hint(self) -> str:
        return "Point the way, and click to push." if self.actor else "Click the fighter to push."

    @property
    def step(self) -> dict[str, Any] | None:
        fighter, pointer = self.actor, self.pointer
        if not fighter or not pointer or pointer.fighter:
            return None
        apart = math.dist(fighter.at, pointer.at)
        distance = self.distance or (round(apart, 2) if pointer.shift else round(apart * 2) / 2)
        return {"fighter": fighter.id, "bearing": round(bearing_to(fighter.at, pointer.at)), "distance": distance}

    def click(self, pointer: Pointer) -> None:
        if step := self.step:
            self.session.play(do="push", **step)
        else:
            super().click(pointer)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if (step := self.step) and (fighter := self.actor) and not self.session.animation.just_played:
            move = slide(scene.state, fighter, step["bearing"], step["distance"])
            stop = f", stopped by {called(scene.state, move.stopped_by)}" if move.stopped_by else ""
            scene.over.append(partial(_draw_push, fighter, move, f"Push {short_inches(move.length)}{stop}"))
            show_risks(
                self.session, scene, step, partial(push_risks, scene.state, fighter, step["bearing"], step["distance"])
            )

    def panel(self, column: Column) -> None:
        state, fighter, step = self.session.state, self.actor, self.step
        if fighter and step:
            move = slide(state, fighter, step["bearing"], step["distance"])
            length, met = short_inches(move.length), called(state, move.stopped_by) if move.stopped_by else ""
            cards.heading(column, (f"Push {fighter.name}", named(column, state, fighter)[1]))
            words = f"{fighter.name} slides {length}, and " + (f"stops at {met}." if met else "meets nothing.")
            cards.verdict(column, words, {f"slides {length}": column.theme.drift, met: column.theme.stray})
        else:
            cards.invite(column, self.name, "Point the way, and click to push." if fighter else self.hint)
        choose = partial(setattr, self, "distance")
        lengths = [Button(f'{length}"', partial(choose, length), self.distance == length) for length in (1, 2, 3, 4, 6)]
        column.chips([Button("To the pointer", partial(choose, None), self.distance is None), *lengths])
        column.field(
            TextField(
                "Or exactly",
                short_inches(self.distance) if self.distance else "",
                lambda typed: choose(self.session.notices.read(Length, typed)),
            ),
            0.4,
        )


def _draw_push(fighter: Fighter, move: Slide, label: str, canvas: Canvas) -> None:
    draw_ghost(canvas, fighter, move.path, canvas.theme.drift, label)
