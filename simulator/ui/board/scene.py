"""One picture of a board, and the view that draws it. The laptop, the projector and a PNG all draw the same scene."""

import math
import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import pygame

from simulator.dice.questions import Roll
from simulator.files.settings import Style
from simulator.geometry.measure import Point
from simulator.model.state import Breach, State
from simulator.model.tiles import Group
from simulator.ui.art import pieces
from simulator.ui.art.breaches import draw_breach
from simulator.ui.art.dice import draw_tray
from simulator.ui.art.doors import draw_door
from simulator.ui.art.fighters import draw_fighter, height_at
from simulator.ui.art.lighting import FLAME, draw_alarm, draw_frost, draw_glow
from simulator.ui.art.models.sprites import SPRITES, STANDBY_SCALE
from simulator.ui.art.signs import Signs
from simulator.ui.board.inset import Inset, ShooterView
from simulator.ui.board.still import A_SLICE, Still, Subject
from simulator.ui.board.tilted import marks
from simulator.ui.board.tilted.backdrop import TiltedStill
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.labels import Naming
from simulator.ui.kit.theme import ON_A_TABLE, Theme

Overlay = Callable[[Canvas], None]


@dataclass
class Scene:
    state: State
    selected: Collection[str] = ()
    under: list[Overlay] = field(default_factory=list)  # drawn beneath the fighters
    over: list[Overlay] = field(default_factory=list)
    # These find room among all else. They are told where the labels were in the last frame.
    cards: list[Callable[[Canvas, Sequence[pygame.Rect]], None]] = field(default_factory=list)
    moving: dict[str, Point] = field(default_factory=dict)  # fighters who are part of the way somewhere
    heights: dict[str, float] = field(default_factory=dict)  # of those who are climbing
    sliding: dict[str, float] = field(default_factory=dict)  # doors that are part of the way shut
    # Each of these is part of the way from 0 to 1.
    tearing: dict[Breach, float] = field(default_factory=dict)
    alarms: dict[Group, float] = field(default_factory=dict)  # by section; their beacons turn with the clock
    frosting: dict[str, float] = field(default_factory=dict)  # by tile
    rolls: Sequence[Roll] = ()
    level: float = math.inf  # what is higher is only outlined
    shooter_view: ShooterView | None = None
    gauges: bool = True  # of Oxygen, with the names of the rooms
    action: Sequence[tuple[Point, Point]] = ()  # lines along which a step is playing out
    clock: float = 0.0
    sound: tuple[str, int] = ("", 0)  # its name, and a number that is new each time that it should play
    headline: str = ""  # the verdict or the caption, for an audience


class BoardView:
    def __init__(self, style: Style = "plain", live: bool = False) -> None:
        """A `live` view never waits for its art. It shows what is ready, and is `baking` if there is more to `bake`."""
        self.style, self.live, self.baking = style, live, False
        self.hurried = False  # while set, a huge board's backdrop is only stretched to follow the camera
        self.inset, self.clock, self.still = Inset(), time.perf_counter, Still()
        self.signs, self.tilted = Signs(), TiltedStill()
        self._shown: Still | TiltedStill = self.still
        self.to_come: deque[Overlay] = deque()  # drawings whose models are made ahead, in spare time
        self._offstage: Canvas | None = None  # on which they are drawn
        self._lacks_models = False
        self._naming: Naming | None = None
        self._words: list[pygame.Rect] = []

    @property
    def rough(self) -> bool:
        """Whether the last frame cut corners to keep up, and should be drawn again at rest."""
        return self._shown.rough or self.signs.carried

    @property
    def is_sketchy(self) -> bool:
        """Whether flat shapes stand in for any of the art, or would for what is to come."""
        ground = self.tilted.is_sketchy if self._shown is self.tilted else self.still.unfinished
        return ground or self._lacks_models or bool(self.to_come)

    def draw(
        self,
        surface: pygame.Surface,
        scene: Scene,
        camera: Camera,
        theme: Theme,
        unit: float,
        rings: bool = False,
        clear: pygame.Rect | None = None,
    ) -> Canvas:
        """With `rings`, fighters are only marked, since real models stand there. Words keep to `clear`."""
        if self.style == "overlay":
            theme, rings = ON_A_TABLE, True
        style = self.style if theme.dark else "plain"  # the art is dark, and a bright room would wash it out
        canvas, stand_ins = Canvas(surface, camera, theme, unit, style), SPRITES.stand_ins
        canvas.labels.area = clear or canvas.labels.area
        canvas.labels.fit_to_scale(camera.scale)
        surface.set_clip(camera.viewport)
        # When a camera comes to rest, the board is put right first, and the signs and models a frame later.
        hurried = self.hurried or self._shown.rough or self.tilted.floors_lag
        for_models = math.inf if not self.live else 0 if hurried else A_SLICE
        with SPRITES.rationed(for_models, self.clock):
            self._draw_board(canvas, scene)
            self._draw_pieces(canvas, scene, rings, hurried)
        surface.set_clip(None)
        self._lacks_models = SPRITES.stand_ins > stand_ins
        has_more = self._shown.unfinished or self._lacks_models or bool(self.to_come)
        self.baking = has_more or (self.rough and not self.hurried)
        if self.to_come:
            wide = Camera(scale=STANDBY_SCALE, turns=camera.turns, bearing=camera.bearing)
            self._offstage = Canvas(pygame.Surface((1, 1)), wide, theme, unit, style)
        return canvas

    def bake(self, seconds: float) -> None:
        """Makes art for the next frame, in the time that this one has left. At rest it always makes a little."""
        seconds = seconds if self.hurried or self._lacks_models else max(seconds, A_SLICE)
        deadline = time.perf_counter() + seconds
        with SPRITES.rationed(seconds, self.clock, within=seconds):
            if not (self._shown is self.still and self.still.is_blank):  # the ground matters more than the figures
                SPRITES.catch_up()
                self.inset.catch_up()
                self._make_ahead()
            self._shown.bake(deadline)

    def _make_ahead(self) -> None:
        stand_ins = SPRITES.stand_ins
        while self.to_come and self._offstage:
            self.to_come[0](self._offstage)
            if SPRITES.stand_ins > stand_ins:  # the ration is spent
                return
            self.to_come.popleft()

    def prepare(self) -> None:
        """While nothing is being drawn or baked."""
        with SPRITES.rationed(0, self.clock):
            self.still.prepare()

    def put_away(self) -> None:
        """While it is not on show."""
        self._shown.put_away()

    def _draw_board(self, canvas: Canvas, scene: Scene) -> None:
        state = scene.state
        changing = {*scene.frosting, *(tile for section in scene.alarms for tile in section)}
        subject = Subject(state, scene.level, frozenset(scene.sliding), frozenset(changing))
        if tilted := canvas.camera.tilted:
            canvas.lay_on(self.tilted.draw(canvas, subject, self.live, self.hurried))
        else:
            self.still.draw(canvas, subject, self.live, self.hurried)
        self._shown, hidden = (self.tilted, self.still) if tilted else (self.still, self.tilted)
        hidden.put_away()
        with canvas.at_height(0):
            for tile, progress in scene.frosting.items():
                draw_frost(canvas, state.deck.tiles[tile], progress)
            for section, progress in scene.alarms.items():
                draw_alarm(canvas, state, section, progress, scene.clock)
        for door in (door for section in scene.alarms for door in state.deck.doors_of(section)):
            if door not in scene.sliding and not tilted:  # above the red light
                draw_door(canvas, state, door)
        for door, shut in scene.sliding.items():
            (marks.draw_sliding if tilted else draw_door)(canvas, state, door, shut)
        for overlay in scene.under:
            overlay(canvas)
        pieces.draw_markers(canvas, state)
        for breach in state.breaches:
            draw_breach(canvas, state, breach, scene.clock, scene.tearing.get(breach, 1))

    def _draw_pieces(self, canvas: Canvas, scene: Scene, rings: bool, hurried: bool) -> None:
        state, surface, theme = scene.state, canvas.surface, canvas.theme
        for fighter in sorted(state.on_board, key=lambda fighter: canvas.camera.nearness(fighter.at, fighter.z)):
            at = scene.moving.get(fighter.id, fighter.at)
            z = scene.heights.get(fighter.id, height_at(state, fighter, at))
            if canvas.style == "full" and "blaze" in fighter.conditions:
                draw_glow(canvas, at, 2.5, FLAME, 0.6)
            if fighter.id in scene.selected:
                with canvas.at_height(z):
                    canvas.ring(at, fighter.radius + canvas.inches(10), theme.text, 2.5)
                    canvas.keep_clear(at, fighter.radius + canvas.inches(8))
            with canvas.at_height(z):
                draw_fighter(canvas, state, fighter, at, rings or fighter.z > scene.level)
        for overlay in scene.over:
            overlay(canvas)
        self.inset.draw(canvas, scene.shooter_view)
        draw_tray(canvas, scene.rolls)
        self.signs.carried = False
        if scene.gauges:
            self.signs.draw(canvas, state, hurried, scene.action)
        for draw_cards in scene.cards:
            draw_cards(canvas, self._words)
        action = [(canvas.camera.to_screen(start), canvas.camera.to_screen(end)) for start, end in scene.action]
        self._naming = canvas.labels.draw(surface, self._naming, action)
        self._words = [rect for _, rect in canvas.labels.placed]
