"""Doors. Each state has a shape as well as a colour: a gap, meshed leaves, or stripes and a padlock."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pygame

from simulator.files.settings import Style
from simulator.geometry.measure import Box, Floats, Point, between, corners_of
from simulator.model.layout import Layout
from simulator.model.state import State
from simulator.model.tiles import SHUT, DoorState, Segment
from simulator.ui.art.lighting import draw_glow
from simulator.ui.art.station.elements import box_round
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.icons import icon
from simulator.ui.kit.keeping import kept
from simulator.ui.kit.theme import Colour, Theme, mix

BLACK, STEEL, HOUSING = (0, 0, 0), (150, 156, 168), (66, 73, 86)
HALF_DEPTH, SPILL = 0.36, 2.2  # of a leaf; and how far its lamps light the floor
GLOWS = {"open": 0.3, "closed": 0.12, "locked": 0.3}
LONGEST_KEPT = 500  # pixels
AJAR = 0.3  # the share of each leaf that still shows when it is open


@dataclass(frozen=True)
class Doorway:
    """Its x is in inches from the middle towards a jamb, and its y in half-depths of a leaf."""

    canvas: Canvas
    middle: Point
    jamb: Point
    depth: float

    @property
    def half(self) -> float:
        return math.dist(self.middle, self.jamb)

    def at(self, x: float, y: float) -> Point:
        (from_x, from_y), (to_x, to_y), half = self.middle, self.jamb, self.half
        dx, dy = (to_x - from_x) / half, (to_y - from_y) / half
        return from_x + dx * x - dy * y * self.depth, from_y + dy * x + dx * y * self.depth

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.canvas.polygon([self.at(x, y) for x, y in points], colour)

    def box(self, start: float, end: float, depth: float, colour: Colour) -> None:
        self.polygon(corners_of(start, -depth, end, depth), colour)


def door_box(span: Segment, canvas: Canvas) -> Box:
    """All that its drawing touches."""
    return box_round(span, max(SPILL, canvas.inches(20 + 4 / canvas.unit)))


def _circles(layout: Layout) -> Floats:
    spans = layout.deck.door_spans.values()
    return np.array([(*between(*span), math.dist(*span) / 2) for span in spans]).reshape(-1, 3)


def doors_in_view(canvas: Canvas, layout: Layout) -> list[str]:
    doors = list(layout.deck.door_spans)
    return [doors[place] for place in canvas.showing(layout.cache(_circles), max(SPILL, canvas.inches(20)))]


def draw_door(canvas: Canvas, state: State, door: str, shut: float | None = None, roughly: bool = False) -> None:
    """`shut` is how far a moving one has slid, from 0 to 1. During a zoom it is drawn `roughly`, from a few sizes."""
    camera, now, span = canvas.camera, state.doors[door], state.deck.door_spans[door]
    (x, y), length = between(*span), math.dist(*span)
    if not length or not canvas.shows((x, y), length / 2 + max(SPILL, canvas.inches(20))):
        return
    shut = float(now in SHUT) if shut is None else shut
    if canvas.style == "full" and not canvas.far_out and now != "destroyed":
        for jamb in span:
            draw_glow(canvas, jamb, min(SPILL, length / 2), door_colour(canvas.theme, now), GLOWS[now])
    if camera.skewed or 0 < shut < 1 or length * camera.scale > LONGEST_KEPT:
        _draw_leaves(canvas, span, now, shut)
    else:
        scale = 2 ** (round(2 * math.log2(camera.scale)) / 2) if roughly else camera.scale
        jamb, view = (span[1][0] - x, span[1][1] - y), (scale, camera.turns)
        picture = _picture(jamb, now, shut, view, canvas.theme, canvas.unit, canvas.style)
        _centre(canvas, pygame.transform.scale_by(picture, camera.scale / scale) if roughly else picture, (x, y))
    if now == "locked" and shut == 1:
        draw_padlock(canvas, (x, y), min(canvas.inches(15), max(length / 5, canvas.inches(6))))


def door_colour(theme: Theme, now: DoorState) -> Colour:
    return {"open": theme.good, "closed": theme.text, "locked": theme.danger, "destroyed": theme.dim}[now]


def _centre(canvas: Canvas, picture: pygame.Surface, at: Point) -> None:
    canvas.surface.blit(picture, picture.get_rect(center=[round(pixel) for pixel in canvas.camera.to_screen(at)]))


@kept
def _picture(
    jamb: Point, now: DoorState, shut: float, view: tuple[float, int], theme: Theme, unit: float, style: Style
) -> pygame.Surface:
    """Of a door whose middle is the origin. Most of a board's doors are alike, and share one."""
    (x, y), (scale, turns) = jamb, view
    size = [2 * math.ceil((abs(half) + 2 * HALF_DEPTH) * scale + 12 * unit) for half in jamb[:: -1 if turns % 2 else 1]]
    picture = pygame.Surface(size, pygame.SRCALPHA)
    canvas = Canvas(picture, Camera((0, 0, *picture.size), (0, 0), scale, turns), theme, unit, style)
    _draw_leaves(canvas, ((-x, -y), jamb), now, shut)
    return picture


def _draw_leaves(canvas: Canvas, span: Segment, now: DoorState, shut: float) -> None:
    colour, depth = door_colour(canvas.theme, now), max(min(HALF_DEPTH, math.dist(*span) / 10), canvas.inches(3.5))
    sides = [Doorway(canvas, between(*span), jamb, depth) for jamb in span]
    if now == "destroyed":
        for side in sides:
            _wreck(side)
        return
    if shut < 1:
        canvas.line(span, colour, 2.5, dash=7)
    for side in sides:
        _leaf(side, (1 - shut) * (1 - AJAR) * side.half, colour, now == "locked")
    for side in sides if not canvas.far_out else ():
        _housing(side, colour)


def _leaf(side: Doorway, tip: float, colour: Colour, striped: bool) -> None:
    """Its tooth meshes with the other leaf's."""
    canvas, half, tooth = side.canvas, side.half, min(side.depth * 0.6, side.half * 0.1)
    ground, full = canvas.theme.space, canvas.style == "full"
    edge = [(tip + tooth, -1.0), (tip + tooth, -0.2), (tip - tooth, 0.2), (tip - tooth, 1.0)]
    outline = [(half, -1.0), *edge, (half, 1.0)]
    if canvas.far_out:
        side.polygon(outline, colour)
        return
    metal = mix(STEEL, colour, 0.3) if full else mix(ground, colour, 0.3 if canvas.theme.dark else 0.12)
    side.polygon(outline, mix(ground, colour, 0.15) if striped else metal)
    pitch = side.depth * 1.9
    for place in range(int((half - tip - tooth) / pitch)):
        x = tip + tooth + place * pitch
        if striped:
            side.polygon(
                [(x - 0.2 * pitch, 1), (x + 0.3 * pitch, 1), (x + 0.8 * pitch, -1), (x + 0.3 * pitch, -1)], colour
            )
        elif full:
            side.box(x + pitch * 0.3, x + pitch * 0.95, 0.58, mix(metal, BLACK, 0.25))
    canvas.outline([side.at(x, y) for x, y in outline], mix(metal, colour, 0.6) if full else colour, 1.6)
    if full and not striped:
        canvas.line([side.at(x, y) for x, y in edge], mix(metal, BLACK, 0.8), 2)


def _housing(side: Doorway, colour: Colour) -> None:
    """What a leaf slides into, with a lamp on it."""
    end, width, theme = side.half, min(side.depth * 1.5, side.half * 0.18), side.canvas.theme
    if side.canvas.style == "full":
        side.box(end - width - 0.04, end + width * 0.5 + 0.04, 1.92, mix(HOUSING, BLACK, 0.6))
        side.box(end - width, end + width * 0.5, 1.8, mix(HOUSING, colour, 0.25))
        side.box(end - width * 0.66, end + width * 0.16, 1.3, mix(HOUSING, colour, 0.75))
        side.box(end - width * 0.5, end, 1.1, mix(colour, theme.text, 0.45))
    else:
        side.box(end - width * 0.6, end + width * 0.2, 1.6, colour)


def _wreck(side: Doorway) -> None:
    half, theme = side.half, side.canvas.theme
    stub = [(1, -1), (0.8, -1.3), (0.87, -0.4), (0.68, 0.3), (0.84, 0.5), (0.76, 1.7), (1, 1)]
    side.polygon([(half * x, y) for x, y in stub], mix(theme.space, theme.dim, 0.4))
    side.canvas.outline([side.at(half * x, y) for x, y in stub], theme.dim, 1.2)


def draw_padlock(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.disc(at, radius * 1.15, canvas.theme.space)
    canvas.disc(at, radius, canvas.theme.danger)
    picture = icon("padlock", max(round(radius * canvas.camera.scale * 1.3), 4), canvas.theme.ink)
    _centre(canvas, picture, at)
