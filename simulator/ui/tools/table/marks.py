"""An answer, drawn on the board."""

import math
from collections.abc import Iterable

import pygame
import shapely

from simulator.analysis.table.answers import Shove, TableAnswer
from simulator.analysis.table.tape import Measure, TapePlace, eighths
from simulator.geometry.measure import Point, along, bearing_to, between
from simulator.model.state import State
from simulator.rules.shooting.flights import STRAY_BAND
from simulator.rules.shooting.line_of_fire import Shot
from simulator.ui.board.fittings import LEAST_BASE_PIXELS
from simulator.ui.board.tracker import badge
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour

ARROW_PIXELS = 110  # from a base or a marker to the handle that turns its arrow


def draw_tape(canvas: Canvas, measure: Measure, out: float = 0.0) -> None:
    """A rule with a tick for each half inch, `out` inches to the right of what it measures."""
    theme, bearing = canvas.theme, bearing_to(measure.start, measure.end)
    start, end = (along(at, bearing + 90, out) for at in (measure.start, measure.end))
    half = math.copysign(canvas.inches(10 if out else 3), out)
    if measure.touches:
        return
    corners = ((start, half), (end, half), (end, -half), (start, -half))
    canvas.polygon([along(at, bearing + 90, side) for at, side in corners], theme.text)
    for tick in range(1, math.ceil(2 * measure.length) if canvas.inches(8) < 0.5 else 0):
        foot = along(along(start, bearing, tick / 2), bearing + 90, -half)
        canvas.line([foot, along(foot, bearing + 90, half * (0.8 if tick % 2 else 1.5))], theme.ink, 1)
    # The figure lies on the rule if that is long enough, and otherwise just beyond its start; or beside a wall.
    is_long = measure.length > canvas.inches(150)
    at = between(start, end) if is_long else along(start, bearing + 180, canvas.inches(50 if bearing % 180 else 20))
    if out and not bearing % 180:
        at = along(between(start, end), bearing + 90, 5.5 * half)
    pixel = pygame.Rect(canvas.camera.to_screen(at), (0, 0)).clamp(canvas.labels.area).topleft
    canvas.labels.add(pixel, eighths(measure.length), theme.text, 0, "measure")


def draw_place(canvas: Canvas, state: State, place: TapePlace) -> None:
    """The tape for a place on the hull lies outside it."""
    if len(place.measures) > 1:
        for measure in place.measures:
            draw_tape(canvas, measure)
        return
    measure, out = place.measures[0], canvas.inches(24)
    right = along(between(measure.start, measure.end), bearing_to(measure.start, measure.end) + 90, 0.01)
    draw_tape(canvas, measure, -out if shapely.contains_xy(state.deck.floor, *right) else out)


def _draw_shot(canvas: Canvas, shot: Shot) -> None:
    theme = canvas.theme
    if shot.reason:
        canvas.line([shot.start, shot.mark.at], theme.dim, 3, dash=8)
        return
    band = shapely.LineString((shot.start, shot.near)).buffer(STRAY_BAND, quad_segs=6)
    canvas.wash(band, theme.stray, 0.16)
    canvas.edge(band, theme.stray)
    canvas.line([shot.start, shot.near], theme.accent, 6, keep_clear=True)
    canvas.line([shot.near, shot.end], theme.danger if shot.reaches_hull else theme.dim, 5, dash=12, keep_clear=True)
    if not shot.reaches_hull:
        canvas.disc(shot.end, canvas.inches(7), theme.dim)


def draw_shoves(canvas: Canvas, shoves: Iterable[Shove]) -> None:
    for shove in shoves:
        colour = canvas.theme.drift if shove.place else canvas.theme.danger
        if len(shove.path) > 1:
            canvas.arrow(shove.path, colour, canvas.inches(LEAST_BASE_PIXELS))
        radius = max(shove.radius, canvas.inches(LEAST_BASE_PIXELS))
        canvas.wash(shapely.Point(shove.path[-1]).buffer(radius, quad_segs=4), colour, 0.35)
        canvas.ring(shove.path[-1], radius, colour, 3)
        canvas.keep_clear(shove.path[-1], radius)


def draw_answer(state: State, answer: TableAnswer, canvas: Canvas) -> None:
    theme = canvas.theme
    if answer.shot:
        _draw_shot(canvas, answer.shot)
    if blast := answer.blast:
        canvas.wash(shapely.Point(blast.at).buffer(blast.radius), theme.accent, 0.25)
        canvas.ring(blast.at, blast.radius, theme.accent, 4)
        canvas.disc(blast.at, canvas.inches(6), theme.accent)
    if answer.place:
        draw_place(canvas, state, answer.place)
    if answer.breach:
        badge(canvas, answer.breach.at, "hull", 16, theme.danger, theme.space, theme.danger)
    draw_shoves(canvas, answer.shoves)


def draw_direction(start: Point, bearing: float | None, colour: Colour, canvas: Canvas) -> None:
    """A dial round the start, and then an arrow once the way is known."""
    reach = canvas.inches(ARROW_PIXELS)
    if bearing is None:
        canvas.ring(start, reach, colour, 2, dash=5)
    else:
        handle = along(start, bearing, reach)
        canvas.line([along(start, bearing, canvas.inches(28)), handle], colour, 3, dash=6, keep_clear=True)
        corners = ((0, 20), (135, 17), (180, 4), (225, 17))
        canvas.polygon([along(handle, bearing + turn, canvas.inches(size)) for turn, size in corners], colour)
        canvas.keep_clear(handle, canvas.inches(18))
