"""Picking up a part of the board to move, turn, change, copy or remove it."""

from functools import partial
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Point
from simulator.model.layout import Feature
from simulator.model.tiles import Tile
from simulator.rules.core.catalogue import KINDS
from simulator.rules.setup.editing import shifted
from simulator.ui.art.features import footprint
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, switch
from simulator.ui.panels.fighter_editor import secret_button
from simulator.ui.panels.tile import tile_panel
from simulator.ui.tools.editor.doors import door_controls
from simulator.ui.tools.editor.mode import Mode, objective_at, on_grid, turn_buttons
from simulator.ui.tools.editor.terrain import IMPASSABLE, draw_planned
from simulator.ui.tools.editor.tiles import draw_tile, snapped, turned_sides
from simulator.ui.tools.heights import feature_field, heighten_feature, label_heights, notch_buttons, tag_height
from simulator.ui.tools.terrain import describe, door_at, feature_at, show_zones, title_of
from simulator.ui.tools.tool import Pointer

RING = 0.8  # round an objective that is picked


class BoardPart(NamedTuple):
    kind: str  # feature, door, wall, objective, zone or tile
    name: Any  # its id, or a point on it

    @property
    def removal(self) -> dict[str, Any]:
        return {"do": f"remove-{self.kind}", "at" if self.kind in ("objective", "zone") else self.kind: self.name}


class SelectMode(Mode):
    label, icon = "Select", "select"
    tip = "Move, turn, change, copy or remove any part of the board."
    part: BoardPart | None = None
    copying = False
    _clicked: Point = (0.0, 0.0)  # a zone is removed by a point in it

    @property
    def hint(self) -> str:
        if self.copying:
            return "Click where each copy goes."
        if feature := feature_at(self.session, self.pointer):
            return describe(self.session.state, feature)
        return "Click anything to change it in the panel, or drag it."

    def part_at(self, pointer: Pointer) -> BoardPart | None:
        state, spot = self.session.state, shapely.Point(pointer.at)
        walls = (wall for wall in state.layout.walls if shapely.LineString(wall.points).distance(spot) < pointer.slack)
        if door := door_at(state, pointer):
            return BoardPart("door", door)
        if wall := next(walls, None):
            return BoardPart("wall", wall.id)
        if objective := objective_at(state, pointer):
            return BoardPart("objective", objective)
        if feature := feature_at(self.session, pointer):
            return BoardPart("feature", feature.id)
        return BoardPart("tile", tile.id) if (tile := state.deck.tile_at(pointer.at)) else None

    def thing(self, part: BoardPart | None) -> Feature | Tile | None:
        state = self.session.state
        if part and part.kind == "feature":
            return state.layout.feature_by_id.get(part.name)
        return state.deck.tiles.get(part.name) if part and part.kind == "tile" else None

    def shape_of(self, part: BoardPart) -> BaseGeometry | None:
        state, thing = self.session.state, self.thing(part)
        if thing:
            return footprint(thing).buffer(0.15) if isinstance(thing, Feature) else thing.polygon.buffer(-0.3)
        if part.kind == "objective":
            return shapely.Point(part.name).buffer(RING) if part.name in state.objectives else None
        lines = state.deck.door_spans if part.kind == "door" else {wall.id: wall.points for wall in state.layout.walls}
        return (
            shapely.LineString(lines[part.name]).buffer(0.35)
            if part.kind in ("door", "wall") and part.name in lines
            else None
        )

    def moved(self, thing: Feature | Tile, start: Point, pointer: Pointer) -> Feature | Tile | None:
        (x, y), (x0, y0) = on_grid(pointer), start
        if isinstance(thing, Feature):
            return shifted(thing, (x - x0, y - y0))
        centre = thing.centre[0] + x - x0, thing.centre[1] + y - y0
        return (
            None if thing.extent else snapped(self.session.state, thing.kind, centre, None if self.copying else thing)
        )

    def _copy(self, pointer: Pointer) -> Feature | Tile | None:
        thing = self.thing(self.part)
        return thing and self.moved(thing, thing.at if isinstance(thing, Feature) else thing.centre, pointer)

    def click(self, pointer: Pointer) -> None:
        original = self.thing(self.part)
        if not (self.copying and original):
            self.part, self.copying, self._clicked = self.part_at(pointer), False, pointer.at
        elif isinstance(copy := self._copy(pointer), Feature):
            keys = {key: value for key in ("console", "impassable") if (value := getattr(copy, key))}
            self.session.play(
                do="add-feature", kind=copy.kind, shape=copy.shape, height=copy.height, bottom=copy.bottom, **keys
            )
        elif copy and isinstance(original, Tile):
            self.session.play(do="add-tile", kind=original.kind, at=copy.at, open=original.open)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.part, self.copying = self.part_at(start), False
        if self.part and self.part.kind == "objective":
            if (to := on_grid(end)) != self.part.name and self.session.play(
                do="move-objective", at=self.part.name, to=to
            ):
                self.part = BoardPart("objective", to)
            return
        if (
            not (thing := self.thing(self.part))
            or not (after := self.moved(thing, on_grid(start), end))
            or after.at == thing.at
        ):
            return
        if isinstance(thing, Feature):
            self.session.play(
                do="move-feature",
                feature=thing.id,
                by=[round(b - a, 6) for a, b in zip(thing.at, after.at, strict=True)],
            )
        else:
            self.session.play(do="move-tile", tile=thing.id, to=after.at)

    def turn(self, way: int) -> bool:
        if isinstance(thing := self.thing(self.part), Feature):
            self.session.play(do="move-feature", feature=thing.id, turn=15 * way)
        elif thing:
            self.session.play(do="set", tile=thing.id, open=turned_sides(thing.open, way))
        return bool(thing)

    def heighten(self, way: int) -> bool:
        if isinstance(thing := self.thing(self.part), Feature):
            heighten_feature(self.session, thing, way)
        return isinstance(thing, Feature)

    def remove(self) -> bool:
        part = self.part
        if part and self.shape_of(part) and self.session.play(**part.removal):
            self.part = None
        return bool(part)

    @property
    def is_holding(self) -> bool:
        return bool(self.part)

    def cancel(self) -> bool:
        had, self.part, self.copying = self.is_holding, self.part if self.copying else None, False
        return had

    def preview(self, scene: Scene, dragged_from: Pointer | None) -> None:
        part = self.part_at(dragged_from) if dragged_from else self.part
        thing, after = self.thing(part), None
        picked = thing.id if isinstance(thing, Feature) else ""
        scene.under.append(partial(label_heights, scene.state, self.session.selection.level, picked))
        if part and (shape := self.shape_of(part)):
            if part.kind == "objective" and dragged_from and self.pointer:
                shape = shapely.Point(on_grid(self.pointer)).buffer(RING)
            scene.over.append(partial(_draw_picked, shape))
        if thing and self.pointer and (dragged_from or self.copying):
            after = self.moved(thing, on_grid(dragged_from), self.pointer) if dragged_from else self._copy(self.pointer)
        if isinstance(shown := after or thing, Feature):
            show_zones(scene, shown)
        if isinstance(after, Feature):
            scene.over.append(partial(draw_planned, scene, after))
        elif isinstance(thing, Feature) and thing.height:
            scene.over.append(partial(tag_height, thing))
        elif after and isinstance(thing, Tile):
            scene.over.append(partial(draw_tile, after, thing.open))

    def controls(self, column: Column) -> None:
        part, thing, session = self.part, self.thing(self.part), self.session
        if not part or not self.shape_of(part):
            column.note("Click a tile, a piece of terrain, a wall, a door or an objective.")
            return
        column.note(title_of(thing.kind if thing else part.kind), column.theme.text, 22, True)
        actions = [
            *turn_buttons(self.turn),
            switch("Copy", self, "copying"),
        ]
        column.chips([*(actions if thing else ()), Button("Remove", self.remove, tip="Delete")])
        if isinstance(thing, Tile):
            tile_panel(column, session, thing)
            if any(shapely.intersects_xy(shapely.Polygon(zone.shape), *self._clicked) for zone in session.state.zones):
                column.chips(
                    [Button("Remove the zone here", partial(session.play, **BoardPart("zone", self._clicked).removal))]
                )
        elif thing:
            self._feature_controls(column, thing)
        elif part.kind == "door":
            door_controls(column, session, part.name)

    def _feature_controls(self, column: Column, feature: Feature) -> None:
        session = self.session
        field = partial(feature_field, session, feature)
        bar = partial(session.play, do="move-feature", feature=feature.id, impassable=not feature.impassable)
        column.note(KINDS[feature.kind].description)
        column.fields([field("Height", "height"), field("Off the floor", "bottom")])
        impassable = Button("Impassable", bar, feature.impassable, IMPASSABLE)
        column.chips([*notch_buttons(self.heighten), impassable, secret_button(session, feature.id)])


def _draw_picked(shape: BaseGeometry, canvas: Canvas) -> None:
    canvas.line(list(shape.exterior.coords), canvas.theme.accent, 3, dash=9)
