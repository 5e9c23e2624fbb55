"""Drawing walls and doors, and marking out deployment zones and objectives."""

import math
from functools import partial
from typing import Any

import shapely

from simulator.geometry.measure import Disc, Point, nearest_on
from simulator.model.fighters import Fighter
from simulator.model.tiles import Segment
from simulator.rules.battle.deployment import free_spot
from simulator.rules.station.door_rolls import usual_setting
from simulator.ui.board.moves import draw_gap
from simulator.ui.board.scene import Scene
from simulator.ui.kit.widgets import Column, choices
from simulator.ui.tools.adding import gangs_offered, newcomer
from simulator.ui.tools.editor.mode import Mode, objective_at, on_grid, rectangle
from simulator.ui.tools.tool import Pointer


class WallsMode(Mode):
    label, icon = "Walls", "walls"
    tip = "Draw walls, and put doors in them."
    drags_fighters = False
    makes = "wall"
    start: Point | None = None

    @property
    def hint(self) -> str:
        if self.makes == "door":
            return "Drag along a wall to set a door into it, or click where two tiles join."
        return "Drag a wall, or click from corner to corner. To stop, click the last corner again."

    def snap(self, pointer: Pointer) -> Point:
        """To the end of a wall, so that no gap is left; a door also to any part of one."""
        walls = self.session.state.deck.free_walls
        ends = [end for wall in walls for end in wall.ends]
        along = [nearest_on(on_grid(pointer), *wall.ends) for wall in walls] if self.makes == "door" else []
        distance = partial(math.dist, pointer.at)
        for spots, slack in ((ends, pointer.slack), (along, pointer.slack + 0.25)):
            if spots and distance(nearest := min(spots, key=distance)) < slack:
                return nearest
        return on_grid(pointer)

    def join_at(self, pointer: Pointer) -> tuple[tuple[str, str], Segment] | None:
        for first, second, join in self.session.state.deck.graph.edges(data=True) if self.makes == "door" else ():
            if not join["door"] and math.dist(pointer.at, nearest_on(pointer.at, *join["ends"])) < pointer.slack + 0.3:
                return (first, second), join["ends"]
        return None

    def build(self, start: Point, end: Point) -> bool:
        key = "points" if self.makes == "wall" else "ends"
        return start != end and self.session.play(do=f"add-{self.makes}", **{key: [start, end]})

    def click(self, pointer: Pointer) -> None:
        if not self.start and (join := self.join_at(pointer)):
            self.session.play(do="add-door", between=join[0])
        elif not self.start:
            self.start = self.snap(pointer)
        else:
            end = self.snap(pointer)
            self.start = end if self.build(self.start, end) and self.makes == "wall" else None

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.start = None
        self.build(self.snap(start), self.snap(end))

    @property
    def is_holding(self) -> bool:
        return bool(self.start)

    def cancel(self) -> bool:
        had, self.start = self.is_holding, None
        return had

    def leave(self) -> None:
        self.cancel()

    def preview(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if not (pointer := self.pointer):
            return
        start, end = self.snap(dragged_from) if dragged_from else self.start, self.snap(pointer)
        if not start and (join := self.join_at(pointer)):
            start, end = join[1]
        if start and start != end:
            scene.over.append(partial(draw_gap, first=Disc(*start), second=Disc(*end)))
        scene.over.append(lambda canvas: canvas.disc(end, canvas.inches(6), canvas.theme.good))

    def controls(self, column: Column) -> None:
        column.chips(choices(self, "makes", {"Wall": "wall", "Door": "door"}), "Draw a")
        if self.makes == "door":
            column.note(f"A new door is {usual_setting(self.session.state)}. Change that, or its width, under Select.")
        column.note("These walls stop fighters, sight and shots. On a station, air goes by tiles and passes them.")


class ZonesMode(Mode):
    label, icon = "Zones", "battle"
    tip = "Mark deployment zones and objectives."
    gang: str | None = None  # None for objectives

    @property
    def hint(self) -> str:
        return (
            "Click to place an objective, or drag one to move it."
            if self.gang is None
            else "Click a tile, or drag a rectangle, for the gang to deploy in."
        )

    def enter(self) -> None:
        super().enter()
        self.gang = gangs_offered(self.session.state)[0]

    def click(self, pointer: Pointer) -> None:
        if self.gang is None:
            self.session.play(do="add-objective", at=on_grid(pointer))
        elif tile := self.session.state.deck.tile_at(pointer.at):
            self._add_zone(tile.polygon, tiles=[tile.id])

    def drop(self, start: Pointer, end: Pointer) -> None:
        if self.gang is None and (held := objective_at(self.session.state, start)):
            self.session.play(do="move-objective", at=held, to=on_grid(end))
        elif self.gang is None:
            self.click(end)
        else:
            shape = rectangle(on_grid(start), on_grid(end))
            self._add_zone(shapely.Polygon(shape), shape=shape)

    def _add_zone(self, area: shapely.Polygon, **keys: Any) -> None:
        """A gang is its fighters, so a new one gets its first with its first zone."""
        session, gang = self.session, self.gang or ""
        if gang not in (state := session.state).gangs:
            if not (area.area and (at := free_spot(state, Fighter("", ""), area))):
                session.notices.tell("there is no room for a fighter in that zone")
                return
            if not session.play(**newcomer(state, gang, at)):
                return
        session.play(do="add-zone", gang=gang, **keys)

    def preview(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if dragged_from and self.pointer and self.gang is not None:
            corners = rectangle(on_grid(dragged_from), on_grid(self.pointer))
            scene.over.append(lambda canvas: canvas.outline(corners, canvas.theme.good, 3, dash=8))

    def controls(self, column: Column) -> None:
        state = self.session.state
        zones = {f"Zone of {gang or 'the gang'}": gang for gang in gangs_offered(state)}
        if self.gang not in (None, *zones.values()):  # another gang has taken its place
            self.gang = next(iter(zones.values()))
        column.chips(choices(self, "gang", {**zones, "Objective": None}))
        if self.gang is not None and self.gang not in state.gangs:
            column.note(
                f"{self.gang} is a new gang, so its zone comes with one fighter. A roster can replace it later."
            )
        column.note("To remove a zone or an objective, click it under Select.")
