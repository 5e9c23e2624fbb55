"""The board as a whole: its name, its environment, and a photo of the real table to trace."""

import math
from functools import partial
from pathlib import Path

import numpy as np
import shapely

from simulator.geometry.measure import Point
from simulator.model.fields import Length
from simulator.model.layout import Picture
from simulator.model.words import short_inches
from simulator.rules.core.catalogue import ENVIRONMENTS
from simulator.ui.art.photo import SUFFIXES, draw_photo, forget_photos, read_photo
from simulator.ui.board.scene import Scene
from simulator.ui.kit.camera import projective
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.panels.file_menu import NEW_BOARDS
from simulator.ui.panels.tile import visibility_chips
from simulator.ui.tools.editor.mode import Mode, rectangle
from simulator.ui.tools.terrain import title_of
from simulator.ui.tools.tool import Pointer, to_hundredths


def squared_up(photo: Picture, table: list[Point], true: list[Point]) -> list[Point] | None:
    """Where the photo's corners go, if the table's corners in it are to go to the true ones."""
    outline = shapely.Polygon(table)
    if not outline.is_valid or outline.convex_hull.area > outline.area + 1e-6 or outline.minimum_clearance < 0.5:
        return None
    mapped = np.array([(*corner, 1.0) for corner in photo.corners]) @ projective(table, true).T
    depths = mapped[:, 2] * np.sign(mapped[0, 2])
    beyond_the_horizon = depths.min() < depths.max() / 50
    return None if beyond_the_horizon else [to_hundredths((x / depth, y / depth)) for x, y, depth in mapped.tolist()]


class BoardMode(Mode):
    label, icon, shift_means = "Board", "board", ""
    tip = "The board's name and environment, a photo to trace, or a new board."
    takes_photos = True
    photo: Picture | None = None  # while it is being squared up
    drags_fighters = False

    @property
    def hint(self) -> str:
        return (
            "Drag the four rings onto the corners of the table in the photo."
            if self.photo
            else "Name the board, choose its environment, or lay a photo under it."
        )

    def take_photo(self, path: Path) -> None:
        """At first it lies flat over the board."""
        forget_photos()  # a phone may give the next photo the same name
        if not self.session.notices.guarded(lambda: read_photo(str(path))):
            return
        self.file_menu.dialogs.close()
        (left, top, right, bottom), (width, height) = self.session.state.deck.bounds, read_photo(str(path)).size
        scale = min((right - left) / width, (bottom - top) / height)
        (x, y), across, down = self.session.state.deck.middle, width * scale / 2, height * scale / 2
        self.photo = Picture(str(path.resolve()), tuple(rectangle((x - across, y - down), (x + across, y + down))))
        self.table = rectangle((x - across * 0.8, y - down * 0.8), (x + across * 0.8, y + down * 0.8))
        self.size = [right - left, bottom - top]

    def _with_corner(self, start: Pointer, end: Pointer) -> list[Point]:
        nearest = min(self.table, key=partial(math.dist, start.at))
        return [end.at if corner == nearest else corner for corner in self.table]

    def click(self, pointer: Pointer) -> None:
        self.drop(pointer, pointer)

    def drop(self, start: Pointer, end: Pointer) -> None:
        if self.photo:
            self.table = self._with_corner(start, end)

    def finish(self) -> None:
        left, top = self.session.state.deck.bounds[:2]
        corners = self.photo and squared_up(
            self.photo, self.table, rectangle((left, top), (left + self.size[0], top + self.size[1]))
        )
        if not self.photo or not corners:
            self.session.notices.tell(
                "those corners cross, or the photo is too slanted: take it from higher up, or crop it"
            )
        elif self.session.play(do="set", picture={"file": self.photo.file, "corners": corners}):
            self.photo = None

    @property
    def is_holding(self) -> bool:
        return bool(self.photo)

    def cancel(self) -> bool:
        had, self.photo = self.is_holding, None
        return had

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if self.photo:
            table = self._with_corner(dragged_from, self.pointer) if dragged_from and self.pointer else self.table
            scene.gauges = False
            scene.over.append(partial(_draw_squaring, self.photo, table))
        else:
            super().draw(scene, dragged_from)

    def _type_size(self, axis: int, typed: str) -> None:
        self.size[axis] = self.session.notices.read(Length, typed) or self.size[axis]

    def controls(self, column: Column) -> None:
        state, change = self.session.state, partial(self.session.play, do="set")
        if self.photo:
            column.heading("Square up the photo")
            column.note("Drag each ring onto a corner of the table, and give the table's size.")
            column.fields(
                [
                    TextField(side, short_inches(self.size[axis]), partial(self._type_size, axis))
                    for axis, side in enumerate(("Across", "Down"))
                ]
            )
            return
        column.field(TextField("Name", state.name, lambda typed: change(name=typed)))
        column.field(
            TextField(
                "Wall thickness", short_inches(state.layout.wall_thickness), lambda typed: change(wall_thickness=typed)
            ),
            0.3,
        )
        column.heading("Photo of your table")
        choose = partial(self.file_menu.choose, "Choose a photo", SUFFIXES, self.take_photo)
        none = None if state.layout.picture else "There is none"
        column.chips(
            [
                Button("Lay a photo under it…", choose),
                Button("Take it away", partial(change, picture="none"), refusal=none),
            ]
        )
        if not state.layout.is_station:  # whose lights go out by sections, under Select
            column.heading("Pitch Black")
            seen = {state.visibility.get(tile.id) for tile in state.layout.tiles}
            visibility_chips(column, change, seen.pop() if len(seen) == 1 else math.nan, "For the whole board")
        column.heading("Environment")
        chips = [
            Button(title_of(name), partial(change, environment=name), name == state.environment, one.description)
            for name, one in ENVIRONMENTS.items()
        ]
        column.chips(
            [
                Button("None", partial(change, environment="none"), not state.environment),
                *chips,
                Button("Roll for it", partial(change, environment="roll")),
            ]
        )
        column.note(ENVIRONMENTS[state.environment].description if state.environment in ENVIRONMENTS else "")
        column.heading("Start afresh")
        column.chips([Button(f"New {setting}", partial(self.file_menu.new, setting)) for setting in NEW_BOARDS])

    def buttons(self) -> list[Button]:
        return (
            [Button("Cancel", self.cancel), Button("Square it up", self.finish, True)]
            if self.photo
            else super().buttons()
        )


def _draw_squaring(photo: Picture, table: list[Point], canvas: Canvas) -> None:
    canvas.surface.fill(canvas.theme.space)
    canvas.labels.clear()
    draw_photo(canvas, photo, 1)
    canvas.outline(table, canvas.theme.accent, 2)
    for corner in table:
        canvas.ring(corner, canvas.inches(16), canvas.theme.accent, 3)
