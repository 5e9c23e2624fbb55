"""Placing terrain of any kind from a palette."""

import math
from functools import partial
from typing import Any

from simulator.model.fields import Length, checked
from simulator.model.layout import Feature
from simulator.model.words import short_inches
from simulator.rules.core.catalogue import KINDS
from simulator.rules.setup.building import BANNED
from simulator.rules.setup.fittings import FeatureEntry, with_feature
from simulator.ui.art.features import draw_feature
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, TextField, switch
from simulator.ui.panels.palette import kind_picture, palette
from simulator.ui.tools.editor.mode import Mode, on_grid, rectangle, turn_buttons
from simulator.ui.tools.heights import label_heights, notch_buttons, notched, tag_height
from simulator.ui.tools.terrain import show_zones, title_of
from simulator.ui.tools.tool import Pointer, attempt

IMPASSABLE = "Nobody crosses it, climbs it or stands on it, however low it is"


def draw_planned(scene: Scene, feature: Feature, canvas: Canvas) -> None:
    draw_feature(canvas, scene.state, feature)
    if feature.height:
        canvas.shun([feature.geometry.bounds] if feature.role != "floor" else [])
        tag_height(feature, canvas)
    if len(feature.shape) > 1:
        left, top, right, bottom = feature.geometry.bounds
        canvas.tag((right, bottom), f"{short_inches(right - left)} × {short_inches(bottom - top)}", canvas.theme.good)


class TerrainMode(Mode):
    label, icon = "Terrain", "terrain"
    tip = "Place cover, platforms, consoles and hazards."
    hint = "Click to place it, or drag to give it a size."
    drags_fighters = False
    kind, family, turned = "obstacle", "Structure", 0
    height: float | None = None  # None for the kind's own
    impassable = False

    def entry(self, start: Pointer | None, end: Pointer) -> dict[str, Any]:
        kind, last = KINDS[self.kind], on_grid(end)
        first = on_grid(start) if start else last
        keys: dict[str, Any] = {"kind": kind.name} | ({} if self.height is None else {"height": self.height})
        if self.impassable:
            keys["impassable"] = True
        if (z := (start or end).z) and kind.role not in ("floor", "ladder"):
            keys["bottom"] = z
        if math.dist(first, last) >= 0.5 and (kind.width is not None or kind.fit):
            return keys | {"shape": [first, last]}
        if first[0] != last[0] and first[1] != last[1]:
            return keys | {"shape": rectangle(first, last)}
        return keys | {"at": last} | ({"turn": self.turned} if self.turned else {})

    def turn(self, way: int) -> bool:
        self.turned = (self.turned + 15 * way) % 360
        return True

    @property
    def planned_height(self) -> float:
        return KINDS[self.kind].height if self.height is None else self.height

    def heighten(self, way: int) -> bool:
        self.height = notched(self.planned_height, way)
        self.session.animation.move_on()
        return True

    def type_height(self, typed: str) -> None:
        if (height := self.session.notices.read(Length, typed)) is not None:
            self.height = height

    def click(self, pointer: Pointer) -> None:
        self.session.play(do="add-feature", **self.entry(None, pointer))

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.session.play(do="add-feature", **self.entry(start, end))

    def preview(self, scene: Scene, dragged_from: Pointer | None) -> None:
        scene.under.append(partial(label_heights, scene.state, self.session.selection.level, ""))
        if self.pointer and not self.session.animation.just_played:
            entry = self.entry(dragged_from, self.pointer)
            after = attempt(lambda: with_feature(scene.state, checked(FeatureEntry, entry)))
            if not isinstance(after, str):
                scene.over.append(partial(draw_planned, scene, after.layout.features[-1]))
                show_zones(scene, after.layout.features[-1])

    def pick(self, kind: str) -> None:
        self.kind, self.height, self.turned, self.impassable = kind, None, 0, False

    def _kinds_in(self, family: str) -> list[str]:
        banned = self.session.state.layout.is_station
        return [name for name, kind in KINDS.items() if kind.family == family and not (banned and BANNED.search(name))]

    def _open_family(self, family: str) -> None:
        """Its first kind is taken up, so that a click never places one that is out of sight."""
        if family != self.family:
            self.family = family
            self.pick(self._kinds_in(family)[0])

    def controls(self, column: Column) -> None:
        kind, station = KINDS[self.kind], self.session.state.layout.is_station
        families = dict.fromkeys(["Structure", *(one.family for one in KINDS.values())])
        offered = (family for family in families if station or family != "Station")
        column.chips([Button(family, partial(self._open_family, family), family == self.family) for family in offered])
        shown = {name: KINDS[name] for name in self._kinds_in(self.family)}
        buttons = [
            Button(title_of(name), partial(self.pick, name), name == self.kind, one.description)
            for name, one in shown.items()
        ]
        palette(column, [(button, partial(kind_picture, name)) for button, name in zip(buttons, shown, strict=True)])
        column.field(TextField("Height of the next one", short_inches(self.planned_height), self.type_height), 0.25)
        column.chips(turn_buttons(self.turn), f"{self.turned}°")
        column.chips([*notch_buttons(self.heighten), switch("Impassable", self, "impassable", IMPASSABLE)])
        column.note(kind.description)
