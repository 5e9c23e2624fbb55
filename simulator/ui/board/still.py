"""Keeps the backdrop and the doors from one frame to the next, and repaints only what has changed."""

import math
import time
from dataclasses import replace
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Box
from simulator.model.layout import Layout
from simulator.model.state import State
from simulator.model.tiles import DoorState
from simulator.ui.art.backdrop import backdrop_key, draw_backdrop, feature_box
from simulator.ui.art.doors import HALF_DEPTH, door_box, draw_door
from simulator.ui.art.station.bakery import Bakery
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import pixels_over
from simulator.ui.kit.theme import DARK

FEW = 6  # features, which are quicker to repaint than the whole
HUGE = 150  # about as many crates as can be drawn in a frame
EDIT_BAKING = 0.003  # seconds of a frame


class Subject(NamedTuple):
    state: State
    level: float
    sliding: frozenset[str]  # doors, and tiles whose light is changing: these are drawn frame by frame
    changing: frozenset[str]

    @property
    def doors(self) -> dict[str, DoorState]:
        return {door: now for door, now in self.state.doors.items() if door not in self.sliding}


class Still:
    def __init__(self) -> None:
        self.stretched = False  # whether the last frame had only the old picture, stretched to follow the camera
        self.bakery = Bakery()
        self._canvas = Canvas(pygame.Surface((1, 1)), Camera(), DARK, 1)
        self._key: tuple[object, ...] = ()
        self._doors: dict[str, DoorState] = {}
        self._unready: list[Box] = []  # where models have stand-ins
        self._layout = Layout()
        self._zooming = False
        self._patched = False  # after an edit, which leaves its labels as they were until the pointer rests

    @property
    def rough(self) -> bool:
        return self.stretched or self._zooming or self._patched

    @property
    def unfinished(self) -> bool:
        return bool(self._unready or (self._canvas.style == "full" and self.bakery.orders))

    def draw(self, canvas: Canvas, subject: Subject, seconds: float, hurried: bool, shaded: bool) -> None:
        """It bakes for so many `seconds`. While `hurried`, a board that is slow to draw is only stretched."""
        state, camera, old = subject.state, canvas.camera, self._canvas
        view = canvas.surface.size, camera.viewport, camera.turns, camera.keystone, canvas.theme, canvas.unit
        key = state.layout, view, canvas.style, subject.level, subject.changing, backdrop_key(state)
        moved, zoomed = key == self._key and camera != old.camera, camera.scale != old.camera.scale
        is_slow = (shaded and (self.stretched or zoomed)) or bool(state.layout.picture) or _effort(state) > HUGE
        self.stretched = hurried and moved and is_slow and subject.doors == self._doors
        if self.stretched:
            _stretch(old, canvas)
            return
        was_zooming = self._zooming
        in_motion = zoomed or (hurried and was_zooming)
        self._zooming = canvas.style == "full" and key == self._key and in_motion
        if hurried and camera == old.camera and (edited := self._edited(key, subject)):
            self._edit(edited, subject)
        elif key != self._key or moved or was_zooming != self._zooming or (self._patched and not hurried):
            self._paint(canvas, subject, seconds)
        else:
            self._touch_up(subject, seconds)
        self._key, self._layout = key, state.layout
        canvas.surface.blit(self._canvas.surface, camera.viewport, camera.viewport)
        canvas.labels.include(self._canvas.labels)

    def _edited(self, key: tuple[object, ...], subject: Subject) -> list[Box]:
        """Where features have come or gone, if only a few have and nothing else has changed."""
        layout, before = subject.state.layout, self._layout
        if layout is before or key[1:] != self._key[1:] or subject.doors != self._doors:
            return []
        changed = set(layout.features) ^ set(before.features)
        only_they = len(changed) <= FEW and replace(layout, features=()) == replace(before, features=())
        return [feature_box(feature) for feature in changed] if only_they else []

    def _edit(self, boxes: list[Box], subject: Subject) -> None:
        if self._canvas.style == "full":
            self.bakery.want(subject.state, self._canvas.camera, self.bakery.resolution, overview=False)
            boxes += self.bakery.work(EDIT_BAKING)
        for box in boxes:
            self._unready += self._repaint(box, subject)
        self._patched = True

    def _paint(self, like: Canvas, subject: Subject, seconds: float) -> None:
        surface, camera, live = self._canvas.surface, like.camera, seconds < math.inf
        surface = surface if surface.size == like.surface.size else pygame.Surface(like.surface.size, 0, like.surface)
        surface.set_clip(camera.viewport)
        deck = subject.state.deck
        self._canvas = canvas = Canvas(surface, camera, like.theme, like.unit, like.style)
        if like.style == "full":
            # A film's zoom bakes at a few sizes, and not afresh for every frame.
            resolution = 2 ** (math.ceil(2 * math.log2(camera.scale)) / 2) if self._zooming else camera.scale
            self.bakery.want(subject.state, camera, resolution, live, hold=live and self._zooming)
            self.bakery.work(0 if live else seconds)
            for wall in deck.walls:
                if wall.kind != "edge":
                    canvas.shun(box_round(wall.ends, deck.thickness + 0.1))
        for span in deck.door_spans.values():
            canvas.shun(box_round(span, HALF_DEPTH))
        self._patched = False
        self._doors, self._unready = subject.doors, self._draw_on(canvas, subject)

    def _draw_on(self, canvas: Canvas, subject: Subject) -> list[Box]:
        bakery = self.bakery if canvas.style == "full" else None
        unready = draw_backdrop(canvas, subject.state, subject.level, bakery, subject.changing)
        for door in subject.doors:
            draw_door(canvas, subject.state, door)
        return unready

    def _touch_up(self, subject: Subject, seconds: float) -> None:
        """Repaints the doors that have changed, and then art that has become ready."""
        doors, spans, deadline = subject.doors, subject.state.deck.door_spans, time.perf_counter() + seconds
        for door in spans if doors != self._doors else ():
            if doors.get(door) != self._doors.get(door):
                self._repaint(door_box(spans[door], self._canvas), subject)
        self._doors = doors
        if not self.unfinished or self._zooming:
            return
        while self._unready and not self._repaint(self._unready[-1], subject):
            self._unready.pop()
            if time.perf_counter() > deadline:
                return
        if self._canvas.style == "full":
            for box in self.bakery.work(max(deadline - time.perf_counter(), seconds / 4)):
                self._repaint(box, subject)

    def _repaint(self, box: Box, subject: Subject) -> list[Box]:
        """On a canvas of its own, so that no label is added twice."""
        old = self._canvas
        canvas = Canvas(old.surface, old.camera, old.theme, old.unit, old.style)
        with canvas.only(box):
            return self._draw_on(canvas, subject)


def _effort(state: State) -> float:
    return len(state.layout.tiles) + len(state.layout.features) + len(state.deck.free_walls) / 3


def _stretch(old: Canvas, canvas: Canvas) -> None:
    camera = canvas.camera
    source = pixels_over(old.camera, camera.box).clip(old.camera.viewport)
    target = pixels_over(camera, old.camera.box).clip(camera.viewport)
    canvas.surface.fill(old.theme.space, camera.viewport)
    if source and target:
        canvas.surface.blit(pygame.transform.scale(old.surface.subsurface(source), target.size), target)
