"""Setting heights a quarter inch at a time, and showing them on the board."""

import math
from collections.abc import Callable
from functools import partial

from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.scenery import standing_height
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, TextField
from simulator.ui.session.session import Session

NOTCH = 0.25
MOST_LABELLED = 80  # pieces in view; more would hide the board


def notched(height: float, way: int) -> float:
    """The next whole quarter inch up or down, and never below the floor."""
    notches = round(height / NOTCH, 6)
    return max((math.floor(notches) + 1 if way > 0 else math.ceil(notches) - 1) * NOTCH, 0.0)


def heighten_feature(session: Session, feature: Feature, way: int) -> None:
    session.adjust(
        f"height of {feature.id}", do="move-feature", feature=feature.id, height=notched(feature.height, way)
    )


def heighten_fighter(session: Session, fighter: Fighter, way: int) -> None:
    height = notched(standing_height(fighter), way)
    session.adjust(f"stature of {fighter.id}", do="set", fighter=fighter.id, height=height)


def feature_field(session: Session, feature: Feature, label: str, key: str) -> TextField:
    def change(typed: str) -> None:
        session.play(do="move-feature", feature=feature.id, **{key: typed})

    return TextField(label, short_inches(getattr(feature, key)), change)


def notch_buttons(heighten: Callable[[int], object]) -> list[Button]:
    return [
        Button("Lower", partial(heighten, -1), tip="By a quarter inch (J, or Alt-wheel)"),
        Button("Higher", partial(heighten, 1), tip="By a quarter inch (U, or Alt-wheel)"),
    ]


def height_words(feature: Feature) -> str:
    return f"{short_inches(feature.top)} up" if feature.role == "floor" else f"{short_inches(feature.height)} high"


def tag_height(feature: Feature, canvas: Canvas) -> None:
    canvas.tag(feature.at, height_words(feature), canvas.theme.accent, min(feature.spread, 1.5))


def label_heights(state: State, level: float, but: str, canvas: Canvas) -> None:
    """Of all that can give cover. Floors carry their own."""
    pieces = [f for f in state.layout.features if f.height and f.role != "floor" and f.bottom <= level]
    shown = [piece for piece in pieces if piece.id != but and canvas.shows(piece.at, 0)]
    for piece in shown if len(shown) <= MOST_LABELLED else ():
        at = piece.at if piece.kind == "obstacle" else (piece.at[0], piece.geometry.bounds[3])  # clear of its emblem
        canvas.caption(at, short_inches(piece.height), canvas.theme.text)
