"""Tools that are taken up for one action, which must be pointed at something."""

import math
from functools import partial
from typing import Any

from simulator.geometry.measure import along, bearing_to
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.session.session import Session
from simulator.ui.tools.tool import Pointer, Tool, attempt, to_hundredths


class OneAction(Tool):
    drags_fighters = False
    for_one_action = confirms_taps = True

    def __init__(self, session: Session, name: str, step: dict[str, Any]) -> None:
        super().__init__(session)
        self.name, self.step = name, dict(step)


class Direction(OneAction):
    """Turning a fighter, or hurling one."""

    tip = "Point the way, and click."

    @property
    def subject(self) -> Fighter | None:
        return self.session.state.fighters.get(self.step.get("target") or self.step["fighter"])

    def click(self, pointer: Pointer) -> None:
        if subject := self.subject:
            key = "bearing" if "target" in self.step else "facing"
            self.session.play(**self.step, **{key: round(bearing_to(subject.at, pointer.at))})

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if self.pointer and (subject := self.subject):
            scene.over.append(partial(self._draw, subject, self.pointer))

    def _draw(self, subject: Fighter, pointer: Pointer, canvas: Canvas) -> None:
        bearing = bearing_to(subject.at, pointer.at)
        canvas.arrow([along(subject.at, bearing, subject.radius), pointer.at], canvas.theme.accent)
        if "target" not in self.step:
            reach = max(math.dist(subject.at, pointer.at), 2)
            canvas.line(
                [along(subject.at, bearing - 45, reach), subject.at, along(subject.at, bearing + 45, reach)],
                canvas.theme.dim,
                2,
                dash=6,
            )


class Place(OneAction):
    tip = "Click where they stand."

    def click(self, pointer: Pointer) -> None:
        self.session.play(**self.step, to=pointer.place())


class SendTo(Place):
    tip = "Click where it should go."


class OnWall(OneAction):
    """Placing something, such as a vent, that is set into a wall."""

    tip = "Point at the hull where it starts, and click."

    def click(self, pointer: Pointer) -> None:
        self.session.play(**self.step, at=to_hundredths(pointer.at))

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if not self.pointer:
            return
        step = self.step | {"at": to_hundredths(self.pointer.at)}
        after = self.session.answers.remember("on wall", step, lambda: attempt(lambda: self.session.preview(step)))
        if not isinstance(after, str):
            added = set(after.layout.features) - set(scene.state.layout.features)
            scene.over += [partial(self._draw, feature) for feature in added]

    def _draw(self, feature: Feature, canvas: Canvas) -> None:
        canvas.line(feature.shape, canvas.theme.good, 10)
