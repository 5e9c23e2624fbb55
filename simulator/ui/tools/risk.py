"""The overlays. Each is worked out a few milliseconds a frame, so none holds up the window."""

import math
import time
from dataclasses import replace
from functools import partial

from simulator.analysis.maps import OVERLAYS, Map
from simulator.analysis.maps.chart import MapRequest
from simulator.analysis.maps.floor import level_of
from simulator.geometry.measure import Point, along
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.weapons import Profile
from simulator.model.words import sentence
from simulator.rules.core.handling import handling
from simulator.rules.core.levels import levels
from simulator.rules.core.measuring import enemies, opposed
from simulator.ui.board.maps import add_map
from simulator.ui.board.scene import Scene
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import maps as map_panel
from simulator.ui.session.session import Session
from simulator.ui.tools.guns import GunTool
from simulator.ui.tools.leap import leap_towards
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths

SLICE = 0.004  # seconds of a frame
PATIENCE = 5  # frames
WHILE_DRAGGING = {"strays": 0.5, "positions": 1.0, "threat": 1.5}  # the cell, which is larger where each costs more
FOR_THE_BOARD = ("hull", "chokes")  # these need no fighter
ANY_STATE = State()
HINTS = {
    "strays": "Click a fighter to change shooter. Drag anyone, and the map follows. Point at the floor to read a cell.",
    "positions": "Click an enemy to change target, and a friend to change shooter.",
    "hull": "Click a fighter to use their weapon, or the floor for a boltgun.",
    "threat": "Click a fighter to see the threat to their gang.",
    "scatter": "Point where it is aimed. Click to hold it. Click a friend to change fighter.",
    "chokes": "Outlined doors and corridors are the only way between two parts of the board.",
}


class MapWorker:
    """Works on the latest question, and meanwhile keeps the last answer."""

    def __init__(self) -> None:
        self.answer: Map | str | None = None  # or why there can be none
        self.work: Work[Map] | None = None
        self.asked: tuple[State, MapRequest] | None = None
        self.slices = 0
        self._in_a_drag = False  # whether the work was begun in one

    def advance(self, state: State, request: MapRequest, dragging: bool) -> bool:
        """Returns whether it had work to do. A quick map, or one in a drag, is finished first, or none would show."""
        goes_on = self.work and (self.slices < PATIENCE or (dragging and self._in_a_drag))
        if not goes_on and self.asked != (state, request):
            self._in_a_drag = dragging
            self.asked, self.work, self.slices = (state, request), OVERLAYS[request.overlay].work(state, request), 0
        if not self.work:
            return False
        until, self.slices = time.perf_counter() + SLICE, self.slices + 1
        try:
            while time.perf_counter() < until:
                next(self.work)
        except StopIteration as stop:
            self.answer, self.work = stop.value, None
        except IllegalStep as error:
            self.answer, self.work = sentence(str(error)), None
        return True


class _Blasts(GunTool):
    wanted = "Blast weapon"

    def suits(self, profile: Profile) -> bool:
        return handling(profile).form == "blast"


class RiskTool(Tool):
    key, name = "K", "Risk"
    shift_means = "Change sides"
    tip = "Map the board's dangers: strays, firing positions, the hull, threats, scatter and choke points."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlay, self.layers = "strays", dict[str, str]()
        self.target: str | None = None
        self.aim: Point | None = None  # of a scatter
        self.held = False
        self.leaps: dict[str, bool] = {}  # where a fighter's scatter has been chosen
        self.guns, self.blasts = GunTool(session), _Blasts(session)
        self.worker = MapWorker()
        self._hurried = self._audience_waits = False

    @property
    def hint(self) -> str:
        return HINTS[self.overlay] if self.actor or self.overlay in FOR_THE_BOARD else "Click a fighter."

    def enter(self) -> None:
        session = self.session
        session.selection.select(session.selection.ids[-1:] or [f.id for f in session.state.on_board if f.weapons][:1])
        session.tasks.start("map", self._work)

    def leave(self) -> None:
        self.session.tasks.stop("map")

    def _work(self) -> float:
        session = self.session
        self._hurried = session.dragged_state is not None and not session.answers.resting
        if self._hurried:
            session.answers.redraw_at_rest()
        self.worker, request = self._worker(), self.request
        busy = bool(request and self.worker.advance(session.state, request, self._hurried)) or self._audience_waits
        self._audience_waits = False
        return 0.0 if busy else math.inf

    def _worker(self) -> MapWorker:
        """The audience, who may not know the secrets, have one of their own."""
        state, fighter = self.session.state, self.actor
        alike = self.overlay, fighter and fighter.id, state.layout, state.secrets
        return self.session.answers.remember("map", alike, MapWorker, ANY_STATE)

    def leaping(self, fighter: Fighter) -> bool:
        return self.leaps.get(fighter.id, not self.blasts.guns(fighter.weapons))

    def _gun_picker(self, fighter: Fighter) -> GunTool | None:
        """Where this overlay's weapon is chosen, if it is about one."""
        if self.overlay == "scatter":
            return None if self.leaping(fighter) else self.blasts
        return self.guns if "weapon" in OVERLAYS[self.overlay].takes else None

    @property
    def request(self) -> MapRequest | None:
        fighter, request = self.actor, MapRequest(self.overlay)
        if not fighter or self.overlay == "chokes":
            return request if self.overlay in FOR_THE_BOARD else None
        picker = self._gun_picker(fighter)
        gun = picker.gun(fighter) if picker else None
        if picker and not gun:
            return None
        request = replace(request, fighter=fighter.id, level=self._level)
        if self.overlay == "scatter":
            request = replace(request, point=self._aimed_at(fighter), leap=not gun)
        elif self.overlay == "positions":
            request = replace(request, target=self._target_of(fighter))
        if self._hurried and (cell := WHILE_DRAGGING.get(self.overlay)):
            slow = gun and handling(gun[1]).form == "blast"
            sloped = level_of(self.session.state, request, fighter) != fighter.z
            request = replace(request, cell=max(cell, 3 if sloped else 1 if slow else 0))
        return replace(request, weapon=gun[0].name, profile=gun[1].name or None) if gun else request

    @property
    def _level(self) -> float | None:
        """With every level on show, the map is of the fighter's own."""
        return self.session.selection.level if self.session.selection.level in levels(self.session.state) else None

    def _aimed_at(self, fighter: Fighter) -> Point:
        aim = self.aim or along(fighter.at, fighter.facing, fighter.stats.m)
        return leap_towards(self.session.state, fighter, aim) if self.leaping(fighter) else aim

    def _target_of(self, fighter: Fighter) -> str | None:
        """The one chosen, or else the nearest enemy."""
        others = [other for other in self.session.state.on_board if other.id == self.target != fighter.id]
        others = others or enemies(self.session.state, fighter)
        return min(others, key=lambda other: math.dist(other.at, fighter.at)).id if others else None

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        if self.overlay == "scatter" and pointer and not self.held and self.session.state.deck.tile_at(pointer.at):
            self.aim = to_hundredths(pointer.at)

    def click(self, pointer: Pointer) -> None:
        actor, other = self.actor, pointer.fighter
        hostile = bool(actor and other and opposed(self.session.state, actor, other) and not pointer.shift)
        if self.overlay == "positions" and other and hostile:
            self.target = other.id
        elif self.overlay == "scatter" and actor and (hostile or not other):
            self.aim, self.held = other.at if other else to_hundredths(pointer.at), True
        elif other:
            self.session.selection.select([other.id])
            self.aim, self.held = None, False
        elif self.overlay == "hull":
            self.session.selection.clear()

    @property
    def is_holding(self) -> bool:
        return self.guns.all_guns or self.blasts.all_guns or self.held

    def cancel(self) -> bool:
        if self.guns.close_list() or self.blasts.close_list():
            return True
        had, self.held = self.held, False
        return had

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if not (request := self.request):
            return
        if (worker := self._worker()) is not self.worker:
            self._audience_waits |= worker.advance(self.session.state, request, self._hurried)
        if isinstance(found := worker.answer, Map):
            add_map(scene, found, self._layer(found))
            pointer = self.pointer
            if pointer and self.overlay != "scatter" and (words := found.reading(pointer.at)):
                scene.over.append(lambda canvas: canvas.tag(pointer.at, words, canvas.theme.text, canvas.inches(12)))

    def _layer(self, found: Map) -> str | None:
        return self.layers.get(self.overlay) if self.layers.get(self.overlay) in found.layers else None

    def panel(self, column: Column) -> None:
        choices = [
            Button(overlay.label, partial(setattr, self, "overlay", name), name == self.overlay, overlay.tip)
            for name, overlay in OVERLAYS.items()
        ]
        column.take(8)
        for rect, choice in zip(column.grid(len(choices), 2, 34, 6), choices, strict=True):
            column.gui.button(rect, choice, 17)
        fighter, found = self.actor, self.worker.answer if self.request else None
        if isinstance(found, Map) and found.hazards and not self.worker.work:
            found = self.session.answers.later("map hazards", found, found.with_hazards) or found
        picker = self._gun_picker(fighter) if fighter else None
        if isinstance(found, Map):
            map_panel.verdict(column, found)
        elif fighter and picker and not picker.gun(fighter):
            column.title(OVERLAYS[self.overlay].label)
            column.box(picker.no_gun(fighter), column.theme.dim)
        else:
            column.title(OVERLAYS[self.overlay].label)
            column.note(OVERLAYS[self.overlay].tip)
            column.note(found or ("" if self.request else "Click a fighter."), column.theme.text)
        if fighter and self.overlay == "scatter":
            choose, leaping = partial(self.leaps.__setitem__, fighter.id), self.leaping(fighter)
            ways = [
                Button(way, partial(choose, way == "Leap"), leaping == (way == "Leap")) for way in ("Leap", "Blast")
            ]
            column.chips(ways, "Of a")
        if fighter and picker:
            picker.gun_chips(column, fighter)
        if isinstance(found, Map):
            shown, show = found.drawn(self._layer(found)), partial(self.layers.__setitem__, self.overlay)
            chips = [
                Button(layer.label, partial(show, name), layer is shown, layer.scale.title)
                for name, layer in found.layers.items()
            ]
            column.chips(chips if len(chips) > 1 else [], "Show")
            map_panel.figures(column, found)
        if self.request and self.worker.work and self.worker.slices > PATIENCE:
            column.note("Working it out" + "." * (1 + self.worker.slices // 15 % 3), column.theme.accent, bold=True)
