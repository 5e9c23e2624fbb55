"""All the models that a tour will show, so that each can be made before the camera comes to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from simulator.model.events import Moment
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.rules.core.catalogue import KINDS
from simulator.ui.art.effects.strokes import tumbling
from simulator.ui.art.features import draw_feature
from simulator.ui.art.fighters import draw_figure, likeness_in
from simulator.ui.board.scene import Overlay
from simulator.ui.kit.canvas import Canvas


def _draw_figures(state: State, fighter: Fighter, canvas: Canvas) -> None:
    likeness = likeness_in(canvas, state, fighter)
    for posed in (likeness, tumbling(likeness)):
        draw_figure(canvas, posed, canvas.camera.centre, fighter.facing)


def _draw_terrain(state: State, feature: Feature, canvas: Canvas) -> None:
    if not canvas.camera.tilted:  # where it is part of the board's own picture
        draw_feature(canvas, state, feature)


def cast_of(history: Sequence[Moment]) -> Iterator[Overlay]:
    """A drawing of each, in the order in which they appear."""
    seen: set[object] = set()
    for moment in history:
        for state in (*filter(None, (event.state for event in moment.events)), moment.state):
            for fighter in state.on_board:
                if (look := (fighter.id, fighter.status, *fighter.conditions)) not in seen:
                    seen.add(look)
                    yield partial(_draw_figures, state, fighter)
            for feature in state.layout.features:
                if (look := (feature.id, KINDS[feature.kind].status(state, feature))) not in seen:
                    seen.add(look)
                    yield partial(_draw_terrain, state, feature)
