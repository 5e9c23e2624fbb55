"""The pointer on the board: pointing, clicking, dragging, panning and zooming."""

import math
from dataclasses import replace
from functools import partial

import pygame
import shapely

from simulator.dice.questions import BEARING
from simulator.geometry.measure import Box, Point, bearing_to, between
from simulator.rules.core.levels import floor_at, levels
from simulator.ui.board.scene import Scene
from simulator.ui.board.tilted.picking import Picked, floor_under, pick
from simulator.ui.kit.camera import BEARING_STEP, FIRST_BEARING, Camera
from simulator.ui.panels.dice_tray import tray_of
from simulator.ui.tools.dragging import Drag
from simulator.ui.tools.heights import heighten_fighter
from simulator.ui.tools.tool import SLACK_PIXELS, Pointer
from simulator.ui.tools.toolbox import Toolbox

DRAG_PIXELS, MOVED_ON_PIXELS = 6, 24
FINGER_PIXELS = 22  # how far apart two taps on one spot may land
TURN, NUDGE = 15, 0.1

ROOM_FOR_A_TILE = 6.0
STRAYING = 0.4  # the share of the view by which its middle may leave the board


class BoardInput:
    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox, self.session = toolbox, toolbox.session
        self.camera, self.unit = Camera(), 1.0
        self.fitted = True  # until the user pans or zooms, the board keeps filling its area
        self._looking_at: Box | None = None
        self._fitted_for: tuple[Camera, float] | None = None
        self.locked = False  # at true scale nothing may shift the picture
        self.pixel: Point = (-1.0, -1.0)
        self.pressed: Pointer | None = None
        self.dragging = self.panning = False
        self.drag: Drag | None = None
        self.seen_through: Camera | None = None  # the audience's camera, when that has the only display
        self.by_finger = False
        self.at_true_scale = False  # the pointer is in the window of a projector that is locked at true scale
        self.shift_latched = False  # by the button that stands in for the key
        self.previewed: Pointer | None = None  # a finger's first tap, which a second would confirm
        self._tool, self._bearing = toolbox.tool, FIRST_BEARING
        self._grip: Point = (0.0, 0.0)  # pixels from the pointer to the foot of what it has pressed on
        self._pressed_at = self._played_at = self.pixel

    def pointer(self, shift: bool = False) -> Pointer:
        camera = self.seen_through or self.camera
        at, slack = camera.to_board(self.pixel), SLACK_PIXELS * self.unit / camera.scale
        shift = shift or self.shift_latched
        selection, true_scale = self.session.selection, self.locked or self.at_true_scale
        if not camera.tilted:
            selection.beneath = math.inf
            fighter = selection.fighter_at(at, slack / 2)
            return Pointer(at, slack, fighter, shift, selection.level_at(at), true_scale, camera)
        at, z, fighter = self._pick(camera)
        selection.beneath = z if floor_at(self.session.state, at, selection.level) > z else math.inf
        return Pointer(at, slack, fighter, shift, selection.level_at(at), true_scale, camera)

    def _pick(self, camera: Camera) -> Picked:
        """What is dragged keeps its grip, and slides over the floors. In Build it keeps to one height, too."""
        state, level, start = self.session.game.state, self.session.selection.level, self.pressed
        gripped = self.pixel[0] + self._grip[0], self.pixel[1] + self._grip[1]
        if start and self.dragging and self.toolbox.tool.edits_board and not self.drag:
            return Picked(camera.at_height(start.z or 0).to_board(gripped), start.z or 0)
        if start and self.drag:
            at = camera.at_height(z := self.drag.fighter.z).to_board(gripped)
            stays_under = (
                floor_at(state, at, level) > z == floor_at(state, at, z) and floor_at(state, start.at, level) > z
            )
            return Picked(at, z) if stays_under else floor_under(state, level, camera, gripped)
        found = pick(self.session.state, level, camera, self.pixel, SLACK_PIXELS * self.unit / 2)
        if start and self.dragging and found.fighter in (None, start.fighter):
            return floor_under(state, level, camera, gripped)
        return found

    def tilt(self, tilted: bool | None = None) -> None:
        """Left out, it changes to the other view."""
        if not self.locked:
            tilted = not self.camera.tilted if tilted is None else tilted
            self.camera = replace(self.camera, bearing=self._bearing if tilted else None)

    def swing(self, way: int) -> None:
        """Walks a step round the board, which tilts it if need be."""
        if self.camera.tilted:
            self._bearing = (self._bearing + way * BEARING_STEP) % 360
        self.tilt(True)

    def step_level(self, way: int) -> None:
        """Up from the highest is All."""
        selection = self.session.selection
        choices = [*heights, math.inf] if len(heights := levels(self.session.state)) > 1 else [math.inf]
        place = choices.index(selection.level) if selection.level in choices else len(choices) - 1
        selection.choose_level(choices[min(max(place + way, 0), len(choices) - 1)])

    def fit(self) -> None:
        self.fitted, self._looking_at, self._fitted_for = True, None, None

    def look_at(self, box: Box) -> None:
        self.fitted, self._looking_at = True, box

    def pan(self, dx: float, dy: float) -> None:
        if not self.locked:
            self.camera, self.fitted = self._near_the_board(self.camera.panned(dx, dy)), False

    def zoom(self, factor: float, about: Point | None = None) -> None:
        if not self.locked:
            about = about or self.camera.to_screen(self.camera.centre)
            self.camera, self.fitted = self._near_the_board(self.camera.zoomed(factor, about)), False

    def _near_the_board(self, camera: Camera) -> Camera:
        """Some of it always stays in view."""
        tiles = self.session.state.layout.tiles
        if not tiles:
            return camera
        (x, y), reach = camera.centre, STRAYING * min(camera.viewport[2:]) / camera.scale
        boxes = (tile.bounds for tile in tiles)
        places = ((min(max(x, left), right), min(max(y, top), bottom)) for left, top, right, bottom in boxes)
        nearest = min(places, key=partial(math.dist, camera.centre))
        apart = math.dist(nearest, camera.centre)
        return replace(camera, centre=between(nearest, camera.centre, reach / apart)) if apart > reach else camera

    def move(self, pixel: Point, on_board: bool, shift: bool) -> None:
        before, self.pixel = self.pixel, pixel
        session = self.session
        if self.panning:
            self.pan(pixel[0] - before[0], pixel[1] - before[1])
            return
        if not session.animation.just_played:
            self._played_at = pixel
        elif on_board and math.dist(pixel, self._played_at) > MOVED_ON_PIXELS * self.unit:
            session.animation.move_on()
        steady = (FINGER_PIXELS / 2 if self.by_finger else DRAG_PIXELS) * self.unit
        if self.pressed and not self.dragging and math.dist(pixel, self._pressed_at) > steady:
            self._begin_drag(self.pressed)
        pointer = self.pointer(shift)
        if self.drag:
            self.drag.move_to(pointer)
        if not session.prompt:
            self.toolbox.tool.point(pointer if (on_board or self.dragging) and not self.drag else None)

    def _begin_drag(self, start: Pointer) -> None:
        self.dragging, tool = True, self.toolbox.tool
        if start.fighter and tool.drags_fighters and not self.session.prompt:
            if tool.selects_on_drag and start.fighter.id not in self.session.selection.ids:
                self.session.selection.select([start.fighter.id])
            self.drag = Drag(self.session, start.fighter, start, walking=tool.walks_on_drag)

    def press(self, button: int, mods: int) -> None:
        if button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
            self.panning = True
        elif button == pygame.BUTTON_LEFT:
            self.session.animation.skip()
            self.session.animation.move_on()
            self.pressed, self._pressed_at = self.pointer(bool(mods & pygame.KMOD_SHIFT)), self.pixel
            x, y = (self.seen_through or self.camera).at_height(self.pressed.z or 0).to_screen(self.pressed.at)
            self._grip = x - self.pixel[0], y - self.pixel[1]

    def release(self, button: int, shift: bool) -> None:
        if button != pygame.BUTTON_LEFT:
            self.panning = False
            return
        start, drag, dragged, end = self.pressed, self.drag, self.dragging, self.pointer(shift)
        self.pressed, self.drag, self.dragging, self._played_at = None, None, False, self.pixel
        previewed, self.previewed = self.previewed, None
        if not start:
            return
        if self.session.prompt:
            if dragged and self.session.prompt.question.die is BEARING:
                tray_of(self.session).put(round(bearing_to(start.at, end.at)) % 360)
            elif self.session.prompt.question.die is BEARING:
                self.session.notices.tell("drag on the board, the way that the arrow points", bad=False)
            elif self.session.prompt.question.takes_a_place:
                tray_of(self.session).put(f"{end.at[0]:.2f}, {end.at[1]:.2f}")
        elif drag:
            drag.drop()
        elif dragged:
            self.toolbox.tool.drop(start, end)
        elif not (self.by_finger and self.toolbox.tool.confirms_taps) or self._selects(start):
            self.toolbox.tool.click(start)
        elif previewed and math.dist(previewed.at, end.at) <= end.slack * FINGER_PIXELS / SLACK_PIXELS:
            self.toolbox.tool.click(previewed)  # what was shown is what is played
        else:
            self.previewed = end

    def _selects(self, pointer: Pointer) -> bool:
        return bool(pointer.fighter) and not self.toolbox.tool.for_one_action

    @property
    def is_holding(self) -> bool:
        tool = self.toolbox.tool
        return bool(self.previewed or tool.is_holding or tool.for_one_action or self.session.selection.ids)

    def drop_all(self) -> None:
        """Of what the tool holds, or else of the selection."""
        self.previewed = None
        if not self.toolbox.cancel():
            self.session.selection.clear()

    def let_go(self) -> bool:
        """Drop a drag without doing it. Returns whether there was one."""
        had = bool(self.pressed)
        self.session.show_drag(None)
        self.pressed, self.drag, self.dragging, self.panning = None, None, False, False
        return had

    def turn(self, way: int) -> None:
        session, fighter = self.session, self.session.selection.fighter
        if not self.toolbox.tool.turn(way) and fighter:
            facing = (round(fighter.facing / TURN) + way) * TURN % 360
            session.adjust(f"turn {fighter.id}", do=session.turning, fighter=fighter.id, facing=facing)

    def heighten(self, way: int) -> None:
        if not self.toolbox.tool.heighten(way) and (fighter := self.session.selection.fighter):
            heighten_fighter(self.session, fighter, way)

    def nudge(self, dx: int, dy: int) -> None:
        """With nobody to nudge, the arrows pan."""
        session, fighter = self.session, self.session.selection.fighter
        deploying = session.deploying
        if not fighter or not fighter.on_board or (session.by_the_rules and not deploying):
            self.pan(-dx * 80 * self.unit, -dy * 80 * self.unit)
        elif len(session.selection.ids) > 1 and not deploying:
            session.play(do="place-group", fighters=session.selection.ids, by=(dx * NUDGE, dy * NUDGE))
        else:
            to = round(fighter.at[0] + dx * NUDGE, 8), round(fighter.at[1] + dy * NUDGE, 8)
            session.adjust(f"nudge {fighter.id}", do="deploy" if deploying else "place", fighter=fighter.id, to=to)

    def frame(self, viewport: pygame.Rect, unit: float, turns: int = 0) -> None:
        if self._tool is not self.toolbox.tool:
            self._tool, self.shift_latched, self.previewed = self.toolbox.tool, False, None
        camera = replace(self.camera, viewport=(viewport.x, viewport.y, viewport.w, viewport.h), turns=turns)
        if self.fitted:
            box, margin = self._looking_at or self.session.state.deck.bounds, self.toolbox.tool.margin
            # While tiles are laid, the picture moves only when there is no room for another.
            is_laying = margin > ROOM_FOR_A_TILE and self._fitted_for == (camera, margin)
            if not (is_laying and shapely.box(*camera.box).contains(shapely.box(*box).buffer(ROOM_FOR_A_TILE))):
                camera = self._fitted(camera, box, margin)
            self._fitted_for = camera, margin
        self.unit, self.camera = unit, self.camera if camera == self.camera else camera

    def _fitted(self, camera: Camera, box: Box, margin: float) -> Camera:
        if camera.tilted and not self._looking_at and margin <= ROOM_FOR_A_TILE:
            return camera.fitted_round(self.session.state.deck.extent, margin)
        return camera.fitted(box, margin)

    @property
    def box(self) -> Box:
        """What is being looked at."""
        left, top, right, bottom = self.session.state.deck.bounds
        if not self.fitted:
            return self.camera.middle
        return self._looking_at or (left - 2, top - 2, right + 2, bottom + 2)

    def draw(self, scene: Scene) -> None:
        if self.drag:
            self.drag.draw(scene)
        prompt = self.session.prompt
        if prompt and prompt.question.die is BEARING and self.pressed and self.dragging:
            ends = [self.pressed.at, self.pointer().at]
            scene.over.append(lambda canvas: canvas.arrow(ends, canvas.theme.drift))
            scene.over.append(lambda canvas: canvas.tag(ends[1], f"{bearing_to(*ends):.0f}°", canvas.theme.drift))
