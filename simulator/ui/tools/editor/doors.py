"""How a door starts and how wide it is, in the editor."""

import math
from functools import partial
from typing import get_args

from simulator.geometry.measure import between
from simulator.model.state import State
from simulator.model.tiles import DoorSetting
from simulator.model.words import capital, short_inches
from simulator.rules.core.names import door_title
from simulator.rules.station.door_rolls import setting_of
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.session.session import Session

SETTINGS: dict[str, DoorSetting] = {setting.title(): setting for setting in get_args(DoorSetting)}


def door_controls(column: Column, session: Session, door: str) -> None:
    state, change = session.state, partial(session.play, do="door", door=door)
    now = setting_of(state, door)
    column.note(f"{capital(door_title(state, door))}.")
    width = short_inches(math.dist(*state.deck.door_spans[door]))
    column.field(TextField("Width", width, lambda typed: change(width=typed)), 0.3)
    column.heading("It starts")
    column.chips([Button(label, partial(change, state=to), to == now) for label, to in SETTINGS.items()])
    if now == "rolled":
        column.note(
            f"A D6 for each battle: open on 1-2, closed on 3-4, locked on 5-6. This time it is {state.doors[door]}."
        )


def mark_rolled_doors(canvas: Canvas, state: State) -> None:
    for door, span in state.deck.door_spans.items():
        if setting_of(state, door) == "rolled" and canvas.shows(span[0], 13):
            canvas.name(between(*span), "set by dice", canvas.theme.dim, 0.4)
