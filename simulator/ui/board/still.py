"""Keeps the backdrop and the doors from one frame to the next, and repaints only what has changed."""

import math
import time
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from simulator.files.settings import Style
from simulator.geometry.measure import Box, Floats
from simulator.model.layout import Layout
from simulator.model.state import State
from simulator.model.tiles import DoorState
from simulator.ui.art.backdrop import backdrop_key, draw_board, draw_void, feature_box, is_shown, stands_at
from simulator.ui.art.doors import HALF_DEPTH, door_box, doors_in_view, draw_door
from simulator.ui.art.station.bakery import Bakery
from simulator.ui.art.station.elements import box_round
from simulator.ui.board.carrying import Carried
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import pixels_over
from simulator.ui.kit.spares import filled

FEW = 6  # features, which are quicker to repaint than the whole
A_SLICE = 0.0005  # seconds, which allow one step of any work
SQUARE = 288  # pixels that are repainted at a time
FLAT, OUTBOARD = 800, 4  # pixels across a flat picture of the whole board; and inches round its decks
HUGE = 150  # about as many crates as can be drawn in a frame


class Subject(NamedTuple):
    state: State
    level: float
    # These are drawn frame by frame, and so are left out of the kept picture.
    sliding: frozenset[str]  # doors
    changing: frozenset[str]  # tiles whose light is changing

    @property
    def doors(self) -> dict[str, DoorState]:
        return {door: now for door, now in self.state.doors.items() if door not in self.sliding}


class Still:
    def __init__(self) -> None:
        self.bakery = Bakery()
        self._canvas = Canvas.blank()
        self._key: tuple[object, ...] = ()
        self._doors: dict[str, DoorState] = {}
        self._unready: list[Box] = []  # where models have stand-ins
        self._outdated: list[Box] = []  # where a patch has been baked since
        self._subject: Subject  # as it was last drawn
        self._carried: Carried | None = None
        self._to_carry: Carried | None = None  # the picture as it is now, cut out ahead of any move
        self._flat: tuple[object, Canvas] | None = None  # with what it shows
        self._zooming = False
        self._patched = False  # after an edit, which leaves its labels as they were until the pointer rests

    @property
    def rough(self) -> bool:
        return bool(self._carried) or self._zooming or self._patched

    @property
    def unfinished(self) -> bool:
        return bool(self._unready or self._outdated or (self._canvas.style == "full" and self.bakery.unfinished))

    @property
    def is_blank(self) -> bool:
        return self._canvas.style == "full" and self.bakery.is_blank and bool(self.bakery.orders)

    def draw(self, canvas: Canvas, subject: Subject, live: bool, hurried: bool) -> None:
        """While `hurried`, a board that is slow to paint is only carried along with the camera."""
        state, camera, old = subject.state, canvas.camera, self._canvas
        if subject.level < math.inf and subject.level >= state.layout.cache(_top_level):  # which looks no different
            subject = subject._replace(level=math.inf)
        view = canvas.surface.size, camera.viewport, camera.turns, camera.keystone, canvas.theme, canvas.unit
        key = state.layout, view, canvas.style, subject.level, subject.changing, backdrop_key(state)
        moved, zoomed = key == self._key and camera != old.camera, camera.scale != old.camera.scale
        if hurried and moved and _is_slow(state, camera) and subject.doors == self._doors:
            self._carry(canvas, subject)
            return
        carried, self._carried, was_zooming = self._carried, None, self._zooming
        in_motion = (hurried if carried else zoomed and key == self._key) or (hurried and was_zooming)
        self._zooming = live and canvas.style == "full" and in_motion and key[:3] == self._key[:3]
        # The least work that will do: patch an edit, sharpen after a zoom, paint it all, or only repaint the doors.
        if hurried and camera == old.camera and (edited := self._edited(key, subject)):
            self._edit(edited, subject)
        elif was_zooming and not (self._zooming or moved or self._patched or carried) and key == self._key:
            self._sharpen(subject)
        elif key != self._key or moved or was_zooming != self._zooming or (self._patched and not hurried):
            is_gradual = live and camera.keystone and key == self._key
            self._paint(canvas, subject, live, carried if is_gradual else None)
        else:
            self._repaint_doors(subject)
        self._key, self._subject = key, subject
        canvas.surface.blit(self._canvas.surface, camera.viewport, camera.viewport)
        canvas.labels.include(self._canvas.labels)

    def put_away(self) -> None:
        """Gives up its picture, which is quick to paint again from the patches."""
        if self._key:
            self._canvas, self._key, self._carried = Canvas.blank(), (), None
            self._unready, self._outdated, self._to_carry, self._flat = [], [], None, None

    def prepare(self) -> None:
        """At rest, does what would hold up the first frame of a move."""
        if self._key and not self.rough and _is_slow(self._subject.state, self._canvas.camera):
            self._to_carry = self._cut_out()
            if _is_warped(self._canvas):
                self._flat_picture(self._subject)

    def _cut_out(self) -> Carried:
        return self._to_carry or Carried(self._canvas, partial(draw_void, state=self._subject.state))

    def _carry(self, canvas: Canvas, subject: Subject) -> None:
        self._carried, self._to_carry = self._carried or self._cut_out(), None
        self._draw_carried(self._carried, canvas, subject)

    def _draw_carried(self, carried: Carried, canvas: Canvas, subject: Subject) -> None:
        paint = self._draw_from_flat if _is_warped(canvas) else self._draw_roughly
        carried.draw(canvas, partial(paint, subject=subject), keeps_edges=not _is_warped(canvas))

    def _draw_from_flat(self, canvas: Canvas, subject: Subject) -> None:
        flat = self._flat_picture(subject)
        canvas.picture(flat.surface, flat.box, smooth=False)

    def _flat_picture(self, subject: Subject) -> Canvas:
        """Of the whole board, with no keystone: one picture is far quicker to warp than all that goes into it."""
        shows, like = (self._key, subject.doors, self.bakery.is_blank), self._canvas
        if not self._flat or self._flat[0] != shows:
            camera = Camera((0, 0, FLAT, FLAT)).fitted(subject.state.deck.bounds, OUTBOARD)
            self._flat = shows, Canvas(filled((FLAT, FLAT)), camera, like.theme, like.unit / 2, like.style)
            self._draw_roughly(self._flat[1], subject)
        return self._flat[1]

    def _draw_roughly(self, canvas: Canvas, subject: Subject) -> None:
        """From the patches that there are."""
        was_holding, self.bakery.holding = self.bakery.holding, True
        self._draw_board(canvas, subject)
        self.bakery.holding = was_holding

    def _edited(self, key: tuple[object, ...], subject: Subject) -> list[Box]:
        """Where features have come or gone, if only a few have and nothing else has changed."""
        if key[1:] != self._key[1:] or key[0] is self._key[0] or subject.doors != self._doors:
            return []
        layout, before = subject.state.layout, self._subject.state.layout
        changed = set(layout.features) ^ set(before.features)
        only_they = len(changed) <= FEW and replace(layout, features=()) == replace(before, features=())
        return [feature_box(feature) for feature in changed] if only_they else []

    def _edit(self, boxes: list[Box], subject: Subject) -> None:
        if self._canvas.style == "full":
            self.bakery.want(subject.state, self._canvas.camera, self.bakery.resolution, self.bakery.is_blank)
        for box in boxes:
            self._unready += self._repaint(box, subject)
        self._patched = True

    def _sharpen(self, subject: Subject) -> None:
        """After a zoom, its last picture stays until `bake` has repainted each part of it."""
        camera = self._canvas.camera
        self.bakery.want(subject.state, camera, camera.scale, overview=True)
        self._outdated = _squares_over(camera)
        self._repaint_doors(subject)

    def _paint(self, like: Canvas, subject: Subject, live: bool, carried: Carried | None) -> None:
        """With a `carried` picture, that stays until `bake` has repainted each part of it."""
        self._canvas = canvas = like.reusing(self._canvas)
        surface, camera = canvas.surface, canvas.camera
        if like.style == "full":
            self.bakery.want(subject.state, camera, camera.scale, live, hold=self._zooming)
            if not live:
                self.bakery.work(math.inf)
        canvas.shun(subject.state.layout.cache(_Obstacles).shown(subject.level, like.style))
        self._patched, self._outdated, self._to_carry = False, [], None
        if carried:
            self._draw_carried(carried, canvas, subject)
            self._outdated = _squares_over(camera)
            surface.set_clip((0, 0, 0, 0))  # only the labels are wanted
        self._doors, self._unready = subject.doors, self._draw_on(canvas, subject)
        surface.set_clip(camera.viewport)

    def _draw_on(self, canvas: Canvas, subject: Subject) -> list[Box]:
        draw_void(canvas, subject.state)
        return self._draw_board(canvas, subject)

    def _draw_board(self, canvas: Canvas, subject: Subject) -> list[Box]:
        bakery = self.bakery if canvas.style == "full" else None
        unready = draw_board(canvas, subject.state, bakery, subject.level, subject.changing)
        for door in doors_in_view(canvas, subject.state.layout) if canvas.surface.get_clip() else ():
            if door not in subject.sliding:
                draw_door(canvas, subject.state, door, roughly=self.bakery.holding)
        return unready

    def _repaint_doors(self, subject: Subject) -> None:
        doors, spans = subject.doors, subject.state.deck.door_spans
        for door in spans if doors != self._doors else ():
            if doors.get(door) != self._doors.get(door):
                self._repaint(door_box(spans[door], self._canvas), subject)
        self._doors = doors

    def bake(self, deadline: float) -> None:
        """A new board's overview first, then models, and then patches. Each is painted in as it becomes ready."""
        while self.unfinished and not (self._zooming or self._carried) and time.perf_counter() < deadline:
            if self._outdated:
                self._repaint(self._outdated.pop(), self._subject)
            elif self.is_blank or not self._unready:
                self._outdated = self.bakery.work(A_SLICE)
            elif self._repaint(self._unready[-1], self._subject):
                return  # the ration for models is spent
            else:
                self._unready.pop()

    def _repaint(self, box: Box, subject: Subject) -> list[Box]:
        """On a canvas of its own, so that no label is added twice."""
        canvas, self._to_carry = self._canvas.afresh(), None
        with canvas.only(box):
            return self._draw_on(canvas, subject)


def _squares_over(camera: Camera) -> list[Box]:
    (left, top, right, bottom), side = camera.box, SQUARE / camera.scale
    corners = product(np.arange(left, right, side).tolist(), np.arange(top, bottom, side).tolist())
    squares = [(x, y, x + side, y + side) for x, y in corners]
    return [square for square in squares if pixels_over(camera, square).colliderect(camera.viewport)]


def _top_level(layout: Layout) -> float:
    return max(map(stands_at, layout.features), default=0.0)


class _Obstacles:
    """The boxes that labels keep off."""

    def __init__(self, layout: Layout) -> None:
        self._deck, self._features = layout.deck, [f for f in layout.features if f.height and f.role != "floor"]
        self._shown: dict[tuple[float, Style], Floats] = {}

    def shown(self, level: float, style: Style) -> Floats:
        if (level, style) not in self._shown:
            deck, walls = self._deck, self._deck.walls if style == "full" else ()
            boxes = [box_round(wall.ends, deck.thickness + 0.1) for wall in walls if wall.kind != "edge"]
            boxes += [box_round(span, HALF_DEPTH) for span in deck.door_spans.values()]
            boxes += [box_round(f.shape, f.radius) for f in self._features if style != "overlay" and is_shown(f, level)]
            self._shown[level, style] = np.array(boxes)
        return self._shown[level, style]


def _is_slow(state: State, camera: Camera) -> bool:
    effort = len(state.layout.tiles) + len(state.layout.features) + len(state.deck.free_walls) / 3
    return bool(camera.keystone or state.layout.picture) or effort > HUGE


def _is_warped(canvas: Canvas) -> bool:
    return canvas.style == "full" and bool(canvas.camera.keystone)
