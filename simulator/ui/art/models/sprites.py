"""Pictures of models from above, made when they are first wanted and kept for as long as there is room."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeVar, cast

import numpy as np
import pygame
from cachetools import LRUCache
from PIL import Image

from simulator.geometry.measure import Point, along, corners_of
from simulator.geometry.work import Work, finished
from simulator.ui.art.models.lenses import Lens, plan_lens
from simulator.ui.art.models.parts import Model
from simulator.ui.art.models.rays import Packed
from simulator.ui.kit.camera import Camera, projective
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.spares import stretched

T = TypeVar("T")
KEPT_BYTES, STANDBY_BYTES = 18_000_000, 6_000_000
STANDBY_SCALE = 30.0  # pixels to the inch. What is made for so wide a view is small, and is kept apart to stand in.
MOST_PIXELS = 500_000  # of one sprite; a larger one is stretched
FINENESS = 1.5  # a sprite is made at least so much larger than it is shown, for smooth edges
UNFINISHED_KEPT = 4  # a figure and a piece of terrain for each window


class Sprite(NamedTuple):
    """The model's origin is in its middle."""

    picture: pygame.Surface
    scale: float
    turn: float  # degrees clockwise


Maker = Callable[[float, float], Work[Sprite]]  # given the scale and the turn


def lens_over(model: Model, scale: float, margin: float = 0.05) -> Lens:
    wide, deep = (np.abs(Packed(model).corners[..., :2]).max(axis=(0, 1), initial=0.0) + margin).tolist()
    scale = min(scale, math.sqrt(MOST_PIXELS / (4 * wide * deep)))
    return plan_lens((0, 0), (2 * math.ceil(wide * scale), 2 * math.ceil(deep * scale)), scale)


def edged(figure: pygame.Surface, scale: float) -> pygame.Surface:
    """With a dark line that parts it from what is behind it."""
    shadow, width = figure.copy(), max(min(scale * 0.035, 4), 1)
    shadow.fill((0, 0, 0, 200), special_flags=pygame.BLEND_RGBA_MULT)
    picture = pygame.Surface(figure.size, pygame.SRCALPHA)
    picture.blits([(shadow, (round(x), round(y))) for x, y in (along((0, 0), way, width) for way in range(0, 360, 60))])
    picture.blit(figure)
    return picture


def _scale_for(shown: float) -> float:
    """Sprites are made at a few sizes, so that a zoom reuses them."""
    return float(2 ** (math.ceil(2 * math.log2(shown * FINENESS)) / 2))


class SpriteCache:
    def __init__(self) -> None:
        self.stand_ins = 0  # how many times a sprite has been wanted before there was time to make it
        self._kept: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._bytes = 0
        self._standbys: LRUCache[Hashable, Sprite] = LRUCache(STANDBY_BYTES, _weight)  # which no zoom pushes out
        self._unfinished: dict[Hashable, Work[Sprite]] = {}
        self._wanted: dict[Hashable, Callable[[], Sprite | None]] = {}  # by frames that had no time to make them
        self._seconds_left = self._until = math.inf
        self._clock: Callable[[], float] = float

    @contextmanager
    def rationed(self, seconds: float, clock: Callable[[], float], within: float = math.inf) -> Iterator[None]:
        """For a frame of the window. Otherwise every sprite is made at once.

        After one step of work, it also stops once other work has filled the seconds that it must be done `within`.
        """
        self._seconds_left, self._clock, self._until = seconds, clock, clock() + within
        try:
            yield
        finally:
            self._seconds_left, self._clock, self._until = math.inf, float, math.inf

    def draw(
        self,
        canvas: Canvas,
        subject: Hashable,
        make: Maker,
        at: Point,
        turn: float,
        turn_step: float = 0,
        opacity: float = 1,
    ) -> bool:
        """Whether there was anything to draw. Until its sprite is made, the last one of the same subject stands in.

        With a `turn_step`, it is made only at such steps and turned the rest of the way.
        """
        camera = canvas.camera
        made = self._made(subject, make, _scale_for(camera.scale), turn, turn_step)
        if not (sprite := made or self._stand_in(subject)):
            return False
        zoom, (x, y) = camera.scale / sprite.scale, camera.to_screen(at)
        reach = max(sprite.picture.size) * zoom * (2 if camera.keystone else 1)
        if not canvas.surface.get_clip().colliderect(x - reach, y - reach, 2 * reach, 2 * reach):
            return True
        if sprite.picture.width * sprite.picture.height * zoom**2 > MOST_PIXELS and not camera.skewed:
            picture = _turned(sprite, turn).picture
            _draw_what_shows(canvas, pygame.transform.rotate(picture, -90 * camera.turns), zoom, at)
            return True
        picture = self._shown(canvas, camera, sprite, at, turn).picture
        picture.set_alpha(round(255 * opacity))
        canvas.surface.blit(picture, (round(x - picture.width / 2), round(y - picture.height / 2)))
        return True

    def _shown(self, canvas: Canvas, camera: Camera, sprite: Sprite, at: Point, turn: float) -> Sprite:
        """Under a keystone it is only stretched, until there is time to warp it."""
        shape = _corners(camera, sprite, at) if camera.skewed else _size_at(sprite, camera.scale)
        key = sprite.picture, turn, camera.turns, shape  # in whole pixels, so that a slow zoom reuses it
        if shown := self._recall(key):
            return shown
        work = _fitting(canvas, camera, sprite, at, turn)
        if shown := self.advance(work) if camera.keystone else finished(work):
            return self._keep(key, shown)
        scale = math.dist(camera.to_screen(at), camera.to_screen((at[0] + 1, at[1])))
        return self._shown(canvas, Camera(scale=scale, turns=camera.turns), sprite, at, turn)

    def at_scale(self, subject: Hashable, make: Maker, scale: float, turn: float) -> pygame.Surface | None:
        """For a picture that cannot be turned once it is made. The last one of the same subject stands in."""
        if not (sprite := self._made(subject, make, _scale_for(scale), turn, 0) or self._stand_in(subject)):
            return None
        size = _size_at(sprite, scale)
        if shown := self._recall(key := (sprite.picture, size)):
            return shown.picture
        return self._keep(key, Sprite(pygame.transform.smoothscale(sprite.picture, size), scale, turn)).picture

    def catch_up(self) -> None:
        """Makes those that the last frame went without, as far as the ration goes."""
        wanted, self._wanted = self._wanted, {}
        for make in wanted.values():
            if not make():
                break
        self._wanted = {}

    def _stand_in(self, subject: Hashable) -> Sprite | None:
        return self._recall(subject) or self._standbys.get(subject)

    def _made(self, subject: Hashable, make: Maker, scale: float, turn: float, turn_step: float) -> Sprite | None:
        key = subject, scale, turn
        if sprite := self._recall(key):
            return sprite if self._recall(subject) else self._keep(subject, sprite)  # or a zoom has no stand-in
        if turn_step and turn % turn_step:
            nearest = self._made(subject, make, scale, round(turn / turn_step) * turn_step % 360, 0)
            sprite = nearest and _turned(nearest, turn)
        else:
            sprite = self._work_on(key, partial(make, scale, turn))
        if not sprite:
            self._wanted[key] = partial(self._made, subject, make, scale, turn, turn_step)
        elif scale <= _scale_for(STANDBY_SCALE):
            self._standbys[subject] = sprite
        return sprite and self._keep(key, self._keep(subject, sprite))

    def _work_on(self, key: Hashable, begin: Callable[[], Work[Sprite]]) -> Sprite | None:
        has_time = self._seconds_left > 0
        work = (self._unfinished.pop(key, None) if has_time else None) or begin()
        if not (sprite := self.advance(work)) and has_time:
            self._unfinished = dict([*self._unfinished.items(), (key, work)][-UNFINISHED_KEPT:])
        return sprite

    def advance(self, work: Work[T]) -> T | None:
        """Its result, if that comes within what is left of the frame's ration."""
        while self._seconds_left > 0:
            began = self._clock()
            try:
                next(work)
            except StopIteration as stop:
                return cast(T, stop.value)
            finally:
                now = self._clock()
                self._seconds_left = min(self._seconds_left - (now - began), self._until - now)
        self.stand_ins += 1
        return None

    def _recall(self, key: Hashable) -> Sprite | None:
        if sprite := self._kept.get(key):
            self._kept.move_to_end(key)
        return sprite

    def _keep(self, key: Hashable, sprite: Sprite) -> Sprite:
        self._bytes += _weight(sprite) - _weight(self._kept.pop(key, None))
        self._kept[key] = sprite
        while self._bytes > KEPT_BYTES:
            self._bytes -= _weight(self._kept.popitem(last=False)[1])
        return sprite


def _weight(sprite: Sprite | None) -> int:
    return 4 * sprite.picture.width * sprite.picture.height + 1000 if sprite else 0


def _turned(sprite: Sprite, turn: float) -> Sprite:
    if sprite.turn == turn:
        return sprite
    return Sprite(pygame.transform.rotozoom(sprite.picture, sprite.turn - turn, 1), sprite.scale, turn)


def _size_at(sprite: Sprite, scale: float) -> tuple[int, int]:
    width, height = sprite.picture.size
    return round(width * scale / sprite.scale) or 1, round(height * scale / sprite.scale) or 1


def _corners(camera: Camera, sprite: Sprite, at: Point) -> tuple[tuple[int, int], ...]:
    """In whole pixels from its middle."""
    (x, y), (wide, deep) = at, (side / sprite.scale / 2 for side in sprite.picture.size)
    left, top = camera.to_screen(at)
    corners = map(camera.to_screen, corners_of(x - wide, y - deep, x + wide, y + deep))
    return tuple((round(across - left), round(down - top)) for across, down in corners)


def _fitting(canvas: Canvas, camera: Camera, sprite: Sprite, at: Point, turn: float) -> Work[Sprite]:
    """As the camera shows it, with `at` in its middle."""
    yield from ()  # it has no pause, but waits its turn as other work does
    sprite, (x, y) = _turned(sprite, turn), at
    size = _size_at(sprite, min(camera.scale, sprite.scale) if camera.skewed else camera.scale)
    small = pygame.transform.smoothscale(sprite.picture, size)
    if not camera.skewed:
        return sprite._replace(picture=pygame.transform.rotate(small, -90 * camera.turns) if camera.turns else small)
    wide, deep = (side / sprite.scale / 2 for side in sprite.picture.size)
    corners = np.subtract(
        camera.all_to_screen(corners_of(x - wide, y - deep, x + wide, y + deep)), camera.to_screen(at)
    )
    half = np.ceil(np.minimum(np.abs(corners).max(axis=0), canvas.surface.size))
    back = projective((corners + half).tolist(), corners_of(0, 0, *small.size)).ravel()[:8].tolist()
    flat = Image.frombytes("RGBA", small.size, pygame.image.tobytes(small, "BGRA"))
    warped = flat.transform(
        (2 * int(half[0]), 2 * int(half[1])), Image.Transform.PERSPECTIVE, back, Image.Resampling.BILINEAR
    )
    return sprite._replace(picture=pygame.image.frombytes(warped.tobytes(), warped.size, "BGRA"))


def _draw_what_shows(canvas: Canvas, picture: pygame.Surface, zoom: float, at: Point) -> None:
    """For a sprite that would be too large to keep at the camera's scale."""
    corner = pygame.Vector2(canvas.camera.to_screen(at)) - pygame.Vector2(picture.size) * zoom / 2
    view = pygame.Rect(canvas.camera.viewport)
    part = pygame.Rect((view.topleft - corner) / zoom, pygame.Vector2(view.size) / zoom).inflate(4, 4)
    if part := part.clip(picture.get_rect()):
        shown = stretched(picture.subsurface(part), (int(part.w * zoom), int(part.h * zoom)), briefly=True)
        canvas.surface.blit(shown, corner + pygame.Vector2(part.topleft) * zoom)


SPRITES = SpriteCache()
