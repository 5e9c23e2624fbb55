"""The ruler, and what can be seen from a place."""

import math
from functools import partial

import shapely

from simulator.geometry.measure import HALF_ARC, Disc, Point, along, gap, in_arc
from simulator.model.fighters import Fighter
from simulator.model.scenery import body_height
from simulator.model.words import inches
from simulator.rules.core.sight import sight_from, view_of
from simulator.ui.board.moves import draw_gap
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_sight
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards
from simulator.ui.panels.figures import named
from simulator.ui.session.session import Session
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths

End = str | Point  # a fighter, whom the ruler follows, or a place


class Ruler(Tool):
    key, name = "R", "Ruler"
    on_audience_strip = True
    tip = "Measure between any two points. At a fighter it measures from the edge of the base."
    hint = "Drag, or click both ends."
    shift_means = 'Snap to ½"'
    drags_fighters = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rulers: list[tuple[End, End]] = []
        self.start: End | None = None

    @staticmethod
    def end_at(pointer: Pointer) -> End:
        snapped = round(pointer.at[0] * 2) / 2, round(pointer.at[1] * 2) / 2
        return snapped if pointer.shift else pointer.fighter.id if pointer.fighter else to_hundredths(pointer.at)

    def click(self, pointer: Pointer) -> None:
        if self.start is None:
            self.start = self.end_at(pointer)
        else:
            self.rulers, self.start = [*self.rulers[-7:], (self.start, self.end_at(pointer))], None

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.start = self.end_at(start)
        self.click(end)

    @property
    def is_holding(self) -> bool:
        return bool(self.rulers or self.start)

    def cancel(self) -> bool:
        had, self.rulers, self.start = self.is_holding, [], None
        return had

    def measured(self, dragged_from: Pointer | None = None) -> list[tuple[Disc, Disc]]:
        fighters, start = self.session.state.fighters, self.end_at(dragged_from) if dragged_from else self.start
        live = [(start, self.end_at(self.pointer))] if start and self.pointer else []
        found = []
        for ends in self.rulers + live:
            if all(end in fighters for end in ends if isinstance(end, str)):
                a, b = (fighters[end].disc if isinstance(end, str) else Disc(*end) for end in ends)
                found.append((a, b))
        return found

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        for first, second in self.measured(dragged_from):
            scene.over.append(partial(draw_gap, first=first, second=second))
            scene.headline = inches(length := gap(first, second), round(length))

    def panel(self, column: Column) -> None:
        cards.invite(column, self.name, "Drag, or click both ends.", self.tip)
        for number, ends in enumerate(self.measured(), 1):
            column.row(f"Ruler {number}", inches(length := gap(*ends), round(length)))

    def buttons(self) -> list[Button]:
        return [Button("Clear", self.cancel)] if self.rulers else []


class SightTool(Tool):
    key, name = "V", "Sight"
    tip = "See what is in sight from any place, and a fighter's vision arc."
    hint = "Point anywhere, or at a fighter. Click a fighter to keep their view, and the floor to let go."
    kept = True

    @property
    def viewer(self) -> Fighter | None:
        return (self.pointer and self.pointer.fighter) or (self.actor if self.kept else None)

    def enter(self) -> None:
        self.kept = self.actor is not None

    def click(self, pointer: Pointer) -> None:
        """The floor lets go of the view, and leaves the fighter selected."""
        self.kept = pointer.fighter is not None
        super().click(pointer)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if viewer := self.viewer:
            scene.under.append(
                partial(draw_sight, state=scene.state, eye=viewer.at, z=viewer.z, height=body_height(viewer))
            )
            scene.over.append(partial(self._draw_arc, viewer))
        elif self.pointer:
            scene.over.append(partial(draw_sight, state=scene.state, eye=self.pointer.at, z=self.pointer.z or 0))

    def _draw_arc(self, viewer: Fighter, canvas: Canvas) -> None:
        state = self.session.state
        far = 2 * math.dist(state.deck.bounds[:2], state.deck.bounds[2:])
        wedge = shapely.Polygon(
            [viewer.at, *(along(viewer.at, viewer.facing + turn, far) for turn in (-HALF_ARC, HALF_ARC))]
        )
        seen = sight_from(state, viewer.at, viewer.z, body_height(viewer))
        seen = seen.intersection(wedge) if viewer.arc < 360 else seen
        canvas.wash(seen, canvas.theme.text, 0.13)
        canvas.edge(seen, canvas.theme.text)

    def panel(self, column: Column) -> None:
        state, viewer = self.session.state, self.viewer
        if not viewer:
            cards.invite(column, self.name, "Point anywhere, or at a fighter.", self.tip)
            return

        def rows() -> list[tuple[str, str]]:
            found = []
            for other in sorted(state.on_board, key=lambda other: gap(viewer.disc, other.disc)):
                if other.id != viewer.id and not (seen := view_of(state, viewer, other)).unseen:
                    behind = "" if in_arc(viewer.at, viewer.facing, other.disc, viewer.arc) else ", out of arc"
                    found.append((other.name, f"{inches(gap(viewer.disc, other.disc))}, {seen.cover}{behind}"))
            return found

        cards.heading(column, (f"{viewer.name} sees", named(column, state, viewer)[1]))
        seen = self.session.answers.later("seen", viewer.id, rows)
        for row in seen or ():
            column.row(*row)
        column.note("Nobody." if seen == [] else "")
