"""Laying tiles, which snap to each other."""

import math
from functools import partial
from itertools import product
from typing import Any

from simulator.geometry.measure import Point
from simulator.hazards.pieces import PIECES
from simulator.model.state import State
from simulator.model.tiles import COMPASS, SIDES, SIZE, Tile, TileKind
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, choices
from simulator.ui.panels.palette import palette, piece_picture
from simulator.ui.tools.editor.mode import Mode
from simulator.ui.tools.tool import Pointer

SHAPES: dict[str, tuple[TileKind, str]] = {
    "Compartment": ("compartment", SIDES),
    "Corridor": ("corridor", SIDES),  # it takes its shape from what it meets
    "Straight": ("corridor", "EW"),
    "Corner": ("corridor", "NE"),
    "T": ("corridor", "ESW"),
}
STEP = 3.0


def turned_sides(sides: str, turns: int) -> str:
    return "".join(side for place, side in enumerate(SIDES) if SIDES[(place - turns) % 4] in sides)


def snapped(state: State, kind: TileKind, near: Point, moving: Tile | None = None) -> Tile | None:
    """Flush against a neighbour, in steps of 3" along it; or, far from any, on a 3" grid."""
    size = SIZE[kind]
    tiles = [tile for tile in state.layout.tiles if tile != moving and math.dist(tile.centre, near) < 18 + tile.size]
    wanted, spots = (near[0] - size / 2, near[1] - size / 2), []
    for tile in tiles:
        left, top, right, bottom = tile.bounds
        shifts = [STEP * step - size for step in range(1, int((size + tile.size) / STEP))]
        spots += [
            *product((left - size, right), (top + s for s in shifts)),
            *product((left + s for s in shifts), (top - size, bottom)),
        ]
    spots = sorted(
        (spot for spot in spots if math.dist(spot, wanted) < size * 0.75), key=lambda spot: math.dist(spot, wanted)
    )
    spots.append((round(wanted[0] / STEP) * STEP, round(wanted[1] / STEP) * STEP))
    return next((new for spot in spots if not any(map((new := Tile("", kind, spot)).overlaps, tiles))), None)


def draw_tile(tile: Tile, sides: str, canvas: Canvas) -> None:
    canvas.wash(tile.polygon, canvas.theme.good, 0.16)
    for side in SIDES:
        canvas.line(tile.side(side), canvas.theme.good, 2 if side in sides else 7, 6 if side in sides else 0)


class TilesMode(Mode):
    label, icon, shift_means = "Tiles", "tiles", ""
    tip = "Lay compartments and corridors."
    hint = "Click beside the board to lay a tile. Walls and doors follow by themselves."
    margin, drags_fighters = 13.0, False
    shape, turns = "Compartment", 0

    def planned(self, pointer: Pointer | None) -> Tile | None:
        """A Delta-7 tile may also furnish a compartment, or part of a table, that is there already."""
        state = self.session.state
        if not pointer:
            return None
        if not (under := state.deck.tile_at(pointer.at)):
            return snapped(state, SHAPES[self.shape][0] if self.shape in SHAPES else "compartment", pointer.at)
        x, y = (under.at[axis] + (pointer.at[axis] - under.at[axis]) // 12 * 12 for axis in (0, 1))
        return Tile("", "compartment", (x, y)) if self.shape in PIECES and under.holds((x + 12, y + 12)) else None

    @property
    def sides(self) -> str:
        return turned_sides(SHAPES[self.shape][1], self.turns) if self.shape in SHAPES else SIDES

    def turn(self, way: int) -> bool:
        self.turns = (self.turns + way) % 4
        return True

    def click(self, pointer: Pointer) -> None:
        if tile := self.planned(pointer):
            step: dict[str, Any] = {"do": "add-tile", "kind": tile.kind, "open": self.sides}
            self.session.play(
                **(step if self.shape in SHAPES else {"do": "add-piece", "name": self.shape, "turn": 90 * self.turns}),
                at=tile.at,
            )
        else:
            self.switch("Select").click(pointer)

    def preview(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if tile := self.planned(self.pointer):
            scene.over.append(partial(draw_tile, tile, self.sides))

    def controls(self, column: Column) -> None:
        shapes = SHAPES if self.session.state.layout.is_station else {'Plain 12" tile': SHAPES["Compartment"]}
        column.chips(choices(self, "shape", {label: label if label in SHAPES else "Compartment" for label in shapes}))
        opening = (
            "Open " + ", ".join(COMPASS[side] for side in self.sides) if len(self.sides) < 4 else f"{90 * self.turns}°"
        )
        if len(self.sides) < 4 or self.shape in PIECES:
            column.chips([Button("Turn it", partial(self.turn, 1), tip="Q or E")], opening)
        column.heading("Delta-7 tiles")
        buttons = choices(self, "shape", {piece.title: name for name, piece in PIECES.items()})
        palette(
            column,
            [(button, partial(piece_picture, name, self.turns)) for button, name in zip(buttons, PIECES, strict=True)],
        )
