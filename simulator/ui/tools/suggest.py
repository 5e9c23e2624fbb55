"""Suggest: what Sharp would do with your fighter, drawn on the board, and one tap to play it."""

from functools import partial
from typing import TYPE_CHECKING, Any

from simulator.geometry.measure import Point, between
from simulator.model.state import State
from simulator.model.words import sentence
from simulator.rules.movement.routes import route
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_active, draw_ghost
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.battle import gang_to_act
from simulator.ui.panels.figures import chance_rows
from simulator.ui.session.autoplay import StepsInTurn
from simulator.ui.session.session import Session
from simulator.ui.tools.tool import Tool

if TYPE_CHECKING:
    from simulator.analysis.opponent.suggestions import Suggestion

Stroke = tuple[str, tuple[Point, ...], bool]  # its label, its line, and whether it is an attack


def may_suggest(session: Session) -> bool:
    """On a player's own turn."""
    state, activation = session.game.state, session.game.state.activation
    if not (session.by_the_rules and state.battle and state.battle.phase == "action"):
        return False
    is_spent = activation and not (activation.actions or activation.free)
    return gang_to_act(state) not in session.game.opponent and not is_spent


class Suggest(Tool):
    name, tip = "Suggest", "What the Sharp opponent would do in your place"
    for_one_action, drags_fighters = True, False

    @property
    def hint(self) -> str:
        return "Enter plays it. Click another Ready fighter for theirs. Esc cancels."

    @property
    def answer(self) -> "Suggestion | str | None":
        """None while it thinks, and words if there can be no suggestion."""
        from simulator.analysis.opponent.suggestions import suggesting, why_no_suggestion  # the window opens without it

        session, chosen = self.session, self.actor.id if self.actor else None
        if problem := session.answers.remember("no suggestion", None, lambda: why_no_suggestion(session.state)):
            return problem
        return session.answers.gradually("suggestion", chosen, lambda: suggesting(session.state, chosen))

    def draw(self, scene: Scene, dragged_from: object) -> None:
        if (found := self.answer) and not isinstance(found, str):
            strokes = self.session.answers.remember("suggested", found, partial(_strokes, scene.state, found))
            scene.over.append(partial(_draw, scene.state, found.fighter, strokes))

    def panel(self, column: Column) -> None:
        if not (found := self.answer) or isinstance(found, str):
            column.title(self.name)
            column.note(sentence(found) if found else "Thinking…")
            return
        column.title(f"Suggested for {self.session.state.fighters[found.fighter].name}")
        column.note(found.why, column.theme.text, 22)
        chance_rows(column, "The odds", found.odds)
        column.take(8)
        column.note("It is what the Sharp opponent would do, with no sight of the dice to come or of any secret.")

    def buttons(self) -> list[Button]:
        if not (found := self.answer) or isinstance(found, str):
            return []
        return [Button("Play it", StepsInTurn(self.session, found.steps).begin, True, "Enter")]


def _mark(state: State, step: dict[str, Any]) -> Point | None:
    target = step.get("target") or step.get("feature") or step.get("vent")
    if point := step.get("point"):
        return point[0], point[1]
    if target in state.fighters:
        return state.fighters[target].at
    if door := state.deck.door_spans.get(step.get("door", "")):
        return between(*door)
    return state.feature(target).at if target in state.layout.feature_by_id else None


def _strokes(state: State, found: "Suggestion") -> list[Stroke]:
    strokes: list[Stroke] = []
    for step in found.steps:
        me, label = state.fighters[found.fighter], step["do"].replace("-", " ").capitalize()
        if to := step.get("to"):
            way = route(state, me, (to[0], to[1]), z=(*to, None)[2]) if step["do"] != "leap" else None
            strokes.append((label, way.points if way else (me.at, (to[0], to[1])), False))
            state = state.with_fighter(me, at=(to[0], to[1]))
        elif mark := _mark(state, step):
            strokes.append((label, (me.at, mark), True))
    return strokes


def _draw(state: State, fighter: str, strokes: list[Stroke], canvas: Canvas) -> None:
    me, theme = state.fighters[fighter], canvas.theme
    draw_active(canvas, me.at, me.radius)
    for label, line, is_attack in strokes:
        if is_attack:
            canvas.arrow(line, theme.accent, me.radius, me.radius + canvas.inches(8))
            canvas.ring(line[-1], me.radius + canvas.inches(8), theme.accent, 2.5)
            canvas.tag(line[-1], label, theme.accent, me.radius + canvas.inches(8))
        else:
            draw_ghost(canvas, me, line, theme.good, label)
