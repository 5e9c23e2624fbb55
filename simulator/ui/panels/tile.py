"""What the Arbitrator can set about a tile."""

from collections.abc import Callable
from functools import partial

from simulator.model.tiles import COMPASS, SIDES, Tile
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.session.session import Session

LIGHTS: dict[str, float | None] = {"Normal": None, '3"': 3, '6"': 6, '9"': 9, '12"': 12, '24"': 24}


def tile_panel(column: Column, session: Session, tile: Tile) -> None:
    state, change = session.state, partial(session.play, do="set", tile=tile.id)
    column.field(TextField("Name", tile.name, lambda typed: change(name=typed)))
    levels = range(tile.capacity + 1) if state.layout.is_station else ()
    column.chips(
        [Button(str(level), partial(change, oxygen=level), level == state.oxygen[tile.id]) for level in levels],
        "Oxygen",
    )
    flipped = {side: "".join(one for one in SIDES if (one in tile.open) != (one == side)) for side in SIDES}
    tip = "Tiles join where both are open"
    column.chips(
        [
            Button(COMPASS[side].title(), partial(change, open=sides), side in tile.open, tip)
            for side, sides in flipped.items()
        ],
        "Open",
    )
    visibility_chips(column, change, state.visibility.get(tile.id), "For the whole section")


def visibility_chips(column: Column, change: Callable[..., object], now: float | None, tip: str) -> None:
    column.chips(
        [
            Button(label, partial(change, visibility=seen or "normal"), seen == now, tip)
            for label, seen in LIGHTS.items()
        ]
        + [Button("Roll", partial(change, visibility="roll"), tip='Pitch Black: 3", 6", 12" or 24"')],
        "Visibility",
    )
