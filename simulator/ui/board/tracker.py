"""The tracker: each tile's Oxygen and what to roll there, the doors, scrubbers and lights, and the loose bases."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from simulator.geometry.measure import Point, between
from simulator.hazards.consoles import scrubber_status
from simulator.model.state import State
from simulator.model.tiles import DoorState, Segment
from simulator.model.words import capital
from simulator.rules.tabletop.bases import stand_in
from simulator.ui.art.doors import door_colour
from simulator.ui.art.gauges import dial_in, lettered_gauge, word_plate
from simulator.ui.art.sign_placing import point_to_room
from simulator.ui.art.station.elements import box_round
from simulator.ui.board.fittings import (
    FINGER,
    LEAST_BASE_PIXELS,
    Gauge,
    as_one,
    badge_size,
    doorways_of,
    frame_of,
    tracker_of,
)
from simulator.ui.board.scene import Scene
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.icons import icon
from simulator.ui.kit.pictures import pixels_over
from simulator.ui.kit.theme import Colour, mix

MARGIN = 6  # inches outside the view, from which a thing may still reach into it
DOOR_WORDS: dict[DoorState, str] = {"open": "OPEN", "closed": "SHUT", "locked": "LOCKED", "destroyed": "GONE"}


def badge(canvas: Canvas, at: Point, name: str, size: float, ink: Colour, fill: Colour, edge: Colour) -> None:
    """An icon on a disc, of a radius of `size` pixels at 1080p."""
    canvas.disc(at, canvas.inches(size), fill)
    canvas.ring(at, canvas.inches(size), edge, 2)
    picture = icon(name, round(1.25 * size * canvas.unit), ink)
    canvas.surface.blit(picture, picture.get_rect(center=canvas.camera.to_screen(at)))
    canvas.keep_clear(at, canvas.inches(size))


def _draw_gauge(canvas: Canvas, state: State, gauge: Gauge, lens: Camera) -> None:
    at, unit = lens.to_board(gauge.dial), round(canvas.unit, 2)
    if not canvas.shows(at, MARGIN):
        return
    picture, (x, y) = lettered_gauge(gauge.legend, gauge.radius, unit, canvas.theme), canvas.camera.to_screen(at)
    across, down = dial_in(picture, gauge.legend, gauge.radius, unit)
    canvas.labels.taken.append(canvas.surface.blit(picture, (round(x - across), round(y - down))))
    point_to_room(canvas, state, gauge.room, pygame.Rect(0, 0, *[2 * gauge.radius * unit] * 2).move_to(center=(x, y)))


def _draw_doors(state: State, canvas: Canvas) -> None:
    """A word slides along its door, out of the way of a base. A padlock cannot, since it covers the door's own."""
    theme, bases, pixel = canvas.theme, canvas.labels.bases, canvas.inches(1)
    for doors in doorways_of(state):
        span, setting = state.deck.span_of(doors), state.doors[doors[0]]
        if not canvas.shows_line(span, MARGIN):
            continue
        colour, half = door_colour(theme, setting), min(FINGER, 1.2 / pixel)
        word = word_plate(DOOR_WORDS[setting], round(max(min(20, 0.7 * half), 12) * canvas.unit), theme.ink, colour)
        room = pygame.Rect(0, 0, *[2 * min(26, half) * canvas.unit] * 2) if setting == "locked" else word.get_rect()
        for at in (between(*span, share) for share in ((0.5,) if setting == "locked" else (0.5, 0.2, 0.8))):
            if (rect := room.move_to(center=canvas.camera.to_screen(at))).collidelist(bases) < 0:
                if setting == "locked":
                    badge(canvas, at, "padlock", min(26, half), theme.ink, colour, theme.ink)
                else:
                    canvas.labels.taken.append(canvas.surface.blit(word, rect))
                break


def _draw_frame(canvas: Canvas, state: State, door: str) -> None:
    span = state.deck.span_of(as_one(state, door))
    if not canvas.shows_line(span, MARGIN):
        return
    frame = frame_of(span, canvas.inches(1))
    if not canvas.far_out:  # where there may be hundreds
        canvas.outline(frame, door_colour(canvas.theme, state.doors[door]), 2.5)
    canvas.labels.shunned.append(pixels_over(canvas.camera, box_round(frame, 0)))


def _draw_fittings(state: State, lines: Sequence[Segment], gauges: bool, hurried: bool, canvas: Canvas) -> None:
    theme, size = canvas.theme, badge_size(canvas.inches(1))
    tracker = tracker_of(state, canvas.camera, canvas.inches(1), lines, hurried)
    for one in tracker.fittings:
        if one.kind == "door":
            _draw_frame(canvas, state, one.id)
        elif not canvas.shows(one.at, MARGIN):
            continue
        elif one.kind == "scrubber" and gauges:
            status = scrubber_status(state, state.layout.feature_by_id[one.id])
            colour = theme.danger if status == "cut off" else theme.dim if status else theme.air
            badge(canvas, one.at, "air", size, colour, theme.space, colour)
            if status:
                canvas.name(one.at, status, colour, canvas.inches(size))
        elif one.kind == "cloud":
            badge(canvas, one.at, "close", 16, theme.text, theme.space, theme.dim)
            canvas.name(one.at, capital(one.id), theme.text, canvas.inches(18))
        elif one.kind == "breach":
            canvas.name(one.at, "Breach", theme.danger, canvas.inches(FINGER))
        elif one.kind == "lights" and gauges:
            colour = mix(theme.dim, theme.space, 0.4) if one.id in state.visibility else theme.text
            badge(canvas, one.at, "light", size, colour, theme.space, mix(colour, theme.space, 0.5))
    with canvas.at_height(0):
        for gauge in tracker.gauges if gauges else ():
            _draw_gauge(canvas, state, gauge, tracker.lens)


def _draw_bases(state: State, colours: Mapping[str, Colour], canvas: Canvas) -> None:
    """A Prone one is hollow."""
    theme = canvas.theme
    for base in state.loose_bases:
        colour = colours.get(base.name, theme.text)
        radius = max(stand_in(base).radius, canvas.inches(LEAST_BASE_PIXELS))
        canvas.disc(base.at, radius + canvas.inches(3), theme.space)
        if base.prone:
            canvas.ring(base.at, radius, colour, 3)
        else:
            canvas.disc(base.at, radius, colour)
        canvas.glyph(base.at, base.name, radius * 1.25, colour if base.prone else theme.ink)
        canvas.keep_clear(base.at, radius)


def add_loose_bases(scene: Scene, colours: Mapping[str, Colour] | None = None) -> None:
    if scene.state.loose_bases:
        scene.over.append(partial(_draw_bases, scene.state, colours or {}))


def add_fittings(scene: Scene, state: State, hurried: bool, lines: Sequence[Segment] = (), gauges: bool = True) -> None:
    """Beneath all else, as they are in `state`. Add the loose bases first, so that the doors' words keep off them."""
    scene.gauges = not state.layout.is_station
    scene.under.insert(0, partial(_draw_fittings, state, lines, gauges, hurried))
    scene.over.append(partial(_draw_doors, state))
