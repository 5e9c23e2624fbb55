"""One picture of a board, and the view that draws it. The laptop, the projector and a PNG all draw the same scene."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import pygame

from simulator.dice.questions import Roll
from simulator.files.settings import Style
from simulator.geometry.measure import Box, Point
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.ui.art import pieces
from simulator.ui.art.backdrop import backdrop_key, draw_backdrop
from simulator.ui.art.dice import draw_dice
from simulator.ui.art.fighters import draw_fighter
from simulator.ui.art.models.sprites import SPRITES
from simulator.ui.board.inset import Inset, ShooterView
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK, Theme

HUGE = 150  # about as many crates as can be drawn in a frame
SPRITE_SECONDS = 0.005  # of each frame of a live view, for making pictures of models
Overlay = Callable[[Canvas], None]


@dataclass
class Scene:
    state: State
    selected: Collection[str] = ()
    under: list[Overlay] = field(default_factory=list)  # drawn beneath the fighters
    over: list[Overlay] = field(default_factory=list)
    moving: dict[str, Point] = field(default_factory=dict)  # fighters who are part of the way somewhere
    sliding: dict[str, float] = field(default_factory=dict)  # doors that are part of the way shut
    rolls: Sequence[Roll] = ()
    level: float = math.inf  # what is higher is only outlined
    shaded: bool = False  # by a map, which takes as long to redraw at a new scale as the backdrop does
    shooter_view: ShooterView | None = None
    gauges: bool = True  # of Oxygen, with the names of the rooms
    clock: float = 0.0
    headline: str = ""  # the verdict or the caption, for an audience


class BoardView:
    """Keeps the backdrop from one frame to the next."""

    def __init__(self, style: Style = "plain", live: bool = False) -> None:
        """A `live` view never waits for its art: it shows what is ready, and is `baking` until the rest is."""
        self.style, self.live, self.baking = style, live, False
        self.hurried = False  # while set, a huge board's backdrop is only stretched to follow the camera
        self.rough = False  # whether the last one was
        self.inset, self.clock = Inset(), time.perf_counter
        self._unfinished = False  # whether the backdrop has stand-ins for some of its models
        self._still = Canvas(pygame.Surface((1, 1)), Camera(), DARK, 1)
        self._key: tuple[object, ...] = ()

    def _backdrop(self, surface: pygame.Surface, scene: Scene, camera: Camera, theme: Theme, unit: float) -> None:
        state, area, old = scene.state, pygame.Rect(camera.viewport), self._still
        key = (
            surface.get_size(),
            camera.viewport,
            camera.turns,
            camera.keystone,
            theme,
            unit,
            self.style,
            scene.level,
            tuple(scene.sliding),
            *backdrop_key(state),
        )
        moved = self.hurried and key == self._key and camera != old.camera
        zoomed_map = scene.shaded and (self.rough or camera.scale != old.camera.scale)
        self.rough = moved and (zoomed_map or bool(state.layout.picture) or _effort(state) > HUGE)
        if self.rough:
            _stretch(old, surface, camera)
            return
        if key != self._key or camera != old.camera or self._unfinished:
            same_size = old.surface.get_size() == surface.get_size()
            self._still = Canvas(
                old.surface if same_size else pygame.Surface(surface.get_size(), 0, surface),
                camera,
                theme,
                unit,
                self.style,
            )
            self._still.surface.set_clip(area)
            stand_ins = SPRITES.stand_ins
            draw_backdrop(self._still, state, scene.level)
            for door in state.doors.keys() - scene.sliding:
                pieces.draw_door(self._still, state, door)
            _name_sections(self._still, state)
            self._key, self._unfinished = key, SPRITES.stand_ins > stand_ins
        surface.blit(self._still.surface, area, area)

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
        stand_ins = SPRITES.stand_ins
        with SPRITES.rationed(SPRITE_SECONDS if self.live and self.style == "full" else math.inf, self.clock):
            canvas = self._draw(surface, scene, camera, theme, unit, rings, clear)
        self.baking = SPRITES.stand_ins > stand_ins
        return canvas

    def _draw(
        self,
        surface: pygame.Surface,
        scene: Scene,
        camera: Camera,
        theme: Theme,
        unit: float,
        rings: bool,
        clear: pygame.Rect | None,
    ) -> Canvas:
        state, area = scene.state, pygame.Rect(camera.viewport)
        surface.set_clip(area)
        self._backdrop(surface, scene, camera, theme, unit)
        canvas = Canvas(surface, camera, theme, unit, self.style)
        canvas.labels.area = clear or area
        if not self.rough:
            canvas.labels.include(self._still.labels)
        pieces.draw_markers(canvas, state)
        for door, shut in scene.sliding.items():
            pieces.draw_door(canvas, state, door, shut)
        for overlay in scene.under:
            overlay(canvas)
        for breach in state.breaches:
            pieces.draw_breach(canvas, state, breach, scene.clock)
        gangs = state.gangs
        for fighter in sorted(state.on_board, key=lambda fighter: fighter.z):
            at = scene.moving.get(fighter.id, fighter.at)
            if fighter.id in scene.selected:
                canvas.ring(at, fighter.radius + canvas.inches(10), theme.text, 2.5)
                canvas.keep_clear(at, fighter.radius + canvas.inches(8))
            draw_fighter(canvas, state, fighter, at, gangs.index(fighter.gang), rings or fighter.z > scene.level)
        for overlay in scene.over:
            overlay(canvas)
        self.inset.draw(canvas, scene.shooter_view)
        canvas.labels.taken.append(draw_dice(surface, scene.rolls, clear or area, theme, unit))
        canvas.labels.draw(surface)
        surface.set_clip(None)
        return canvas


def _effort(state: State) -> float:
    return len(state.layout.tiles) + len(state.layout.features) + len(state.deck.free_walls) / 3


def _stretch(old: Canvas, surface: pygame.Surface, camera: Camera) -> None:
    def seen_by(seer: Camera, box: Box) -> pygame.Rect:
        (x0, y0), (x1, y1) = seer.to_screen(box[:2]), seer.to_screen(box[2:])
        return pygame.Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0)).clip(seer.viewport)

    source, target = seen_by(old.camera, camera.box), seen_by(camera, old.camera.box)
    surface.fill(old.theme.space, camera.viewport)
    if source and target:
        surface.blit(pygame.transform.scale(old.surface.subsurface(source), target.size), target)


def _name_sections(canvas: Canvas, state: State) -> None:
    inset = state.layout.wall_thickness + 0.45
    named = [(tile.id,) for tile in state.layout.tiles if tile.name]
    for section in state.deck.sections if state.layout.is_station else named:
        tile = next((state.deck.tiles[id] for id in section if state.deck.tiles[id].name), state.deck.tiles[section[0]])
        seen = min(state.visibility.get(id, math.inf) for id in section)
        words = " · ".join(filter(None, (tile.name.upper(), f"Visibility {short_inches(seen)}" if seen < 1000 else "")))
        if words:
            left, top, right, bottom = tile.bounds
            corners = canvas.camera.all_to_screen([(left + inset, top + inset), (right - inset, bottom - inset)])
            (left, right), (top, _) = (sorted(axis) for axis in zip(*corners, strict=True))
            canvas.labels.add((left, top), words, canvas.theme.dim, right - left, "title")
