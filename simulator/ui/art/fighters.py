"""Fighters, with their names and badges."""

import math
from functools import partial

import pygame

from simulator.geometry.measure import Point, along
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.layout import FREE_STEP, Layout
from simulator.model.scenery import body_height
from simulator.model.state import State
from simulator.rules.core.levels import floor_at
from simulator.rules.core.moments import notes_on
from simulator.ui.art.badges import badge, badges_of
from simulator.ui.art.models.figures import Likeness, base_of, body_of, likeness_of
from simulator.ui.art.models.parts import placed
from simulator.ui.art.models.rendering import STUDIO, rendering
from simulator.ui.art.models.sprites import SPRITES, Sprite, edged, lens_over
from simulator.ui.art.models.upright import draw_upright
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.camera import SQUASH
from simulator.ui.kit.canvas import Canvas

CROWD, TOO_SMALL = 60, 6  # in a crowd, a base whose radius is fewer pixels than this is a dot with no name
MARKS = {"pinned": "Pinned", "injured": "Injured", "blaze": "On fire"}
LONGEST_NAME = 24  # letters
FACING_STEP = 45.0  # a figure is lit afresh at each, and its picture is turned between them
ON_ITS_BASE = 0.9  # from above it is a little small, so that the rim of its base shows all round
HALO = 0.32  # inches of glow round a base
FROM_ABOVE = STUDIO._replace(sunlight=(0.8, 0.76, 0.68), shadows=False)


def height_at(state: State, fighter: Fighter, at: Point) -> float:
    """They may be part of the way somewhere."""
    return fighter.z if at == fighter.at else floor_at(state, at, fighter.z + FREE_STEP)


def likeness_in(canvas: Canvas, state: State, fighter: Fighter) -> Likeness:
    return likeness_of(fighter, gang_colour(canvas.theme, state, fighter.gang), state.gangs.index(fighter.gang))


def draw_fighter(canvas: Canvas, state: State, fighter: Fighter, at: Point, as_ring: bool) -> None:
    """At true size, with their name and badges."""
    if not canvas.shows(at, 2):
        return
    gang, radius = state.gangs.index(fighter.gang), fighter.radius
    colour = canvas.theme.gang(gang)
    canvas.keep_clear(at, radius + canvas.inches(2))
    if radius < canvas.inches(TOO_SMALL) and len(state.fighters) > CROWD:
        (canvas.ring if gang % 2 or as_ring else canvas.disc)(at, max(radius, canvas.inches(3)), colour)
        return
    _name(canvas, state, fighter, at)
    if as_ring:
        canvas.ring(at, radius + canvas.inches(5), colour, 3)
        return
    draw_figure(canvas, likeness_of(fighter, colour, gang), at, fighter.facing)
    _badges(canvas, fighter, at)


def draw_figure(canvas: Canvas, likeness: Likeness, at: Point, facing: float, opacity: float = 1.0) -> None:
    """Anywhere, and faded if need be. In the pose "tumbling" it has no base."""
    glows = canvas.style == "full"
    make, turn = partial(_sprite, likeness, glows), round(facing - 90) % 360
    if canvas.camera.tilted:
        is_drawn = draw_upright(canvas, likeness, at, facing, opacity)
    else:
        is_drawn = SPRITES.draw(canvas, (likeness, glows), make, at, turn, FACING_STEP, opacity)
    if not is_drawn:
        canvas.ring(at, likeness.radius, likeness.colour, 3)


def _sprite(likeness: Likeness, glows: bool, scale: float, turn: float) -> Work[Sprite]:
    has_base = likeness.pose != "tumbling"
    body = placed(body_of(likeness), (0, 0, 0), turn, ON_ITS_BASE if has_base else 1.0)
    base = placed(base_of(likeness), (0, 0, 0), turn) if has_base else []
    lens = lens_over([*body, *base], scale, HALO)
    picture = pygame.Surface(lens.size, pygame.SRCALPHA)
    if base:
        _halo(picture, likeness, lens.scale, glows)
        picture.blit((yield from rendering(base, lens, FROM_ABOVE, 1)).surface())
    picture.blit(edged((yield from rendering(body, lens, FROM_ABOVE, 1)).surface(), lens.scale))
    return Sprite(picture, lens.scale, turn)


def _halo(picture: pygame.Surface, likeness: Likeness, scale: float, glows: bool) -> None:
    middle, rim = picture.get_rect().center, likeness.radius * scale
    for out in range(math.floor(HALO * scale) if glows else 0, 0, -1):
        pygame.draw.circle(picture, (*likeness.colour, round(130 * (1 - out / HALO / scale) ** 2)), middle, rim + out)
    pygame.draw.circle(picture, (0, 0, 0, 210), middle, rim + max(min(scale * 0.04, 4), 1))


def _words(state: State, fighter: Fighter, is_moving: bool, tilted: bool) -> tuple[str, bool]:
    """Their name with all that is noted beside it, and whether they have acted."""
    marks = [MARKS.get(mark, mark.title()) for mark in (fighter.status, *fighter.conditions) if mark != "active"]
    marks += [f'{fighter.z:g}" up'] if fighter.z and not tilted else []
    marks += notes_on(state, fighter)
    name = fighter.name[:LONGEST_NAME]
    if not is_moving and floor_at(state, fighter.at) > fighter.z:
        name, marks = (f"{name}, below", marks) if tilted else (name, [*marks, "below"])
    acting = state.activation and state.activation.fighter == fighter.id
    spent = bool(state.battle and state.battle.phase == "action" and not fighter.ready and not acting)
    return " · ".join([name, *marks]) + (" ✓" if spent else ""), spent


class NameCache:
    """For the state that was last drawn on a layout."""

    def __init__(self, layout: Layout) -> None:
        self._state: State | None = None
        self._words: dict[tuple[str, bool, bool], tuple[str, bool]] = {}

    def words(self, state: State, fighter: Fighter, is_moving: bool, tilted: bool) -> tuple[str, bool]:
        if state is not self._state:
            self._state, self._words = state, {}
        if (key := (fighter.id, is_moving, tilted)) not in self._words:
            self._words[key] = _words(state, fighter, is_moving, tilted)
        return self._words[key]


def _name(canvas: Canvas, state: State, fighter: Fighter, at: Point) -> None:
    words, spent = state.layout.cache(NameCache).words(state, fighter, at != fighter.at, canvas.camera.tilted)
    camera, colour = canvas.camera, canvas.theme.dim if spent else canvas.theme.text
    if not camera.tilted:
        canvas.labels.add(camera.to_screen(at), words, colour, fighter.radius * 1.3 * camera.scale, "name", fighter.id)
        return
    # It goes by the head. The base is replaced by the whole figure, as what no label may cover.
    (x, y), tall, wide = camera.to_screen(at), camera.rise(body_height(fighter) + 0.1), fighter.radius * camera.scale
    tall = max(tall, wide)
    canvas.labels.taken[-1] = pygame.Rect(x - wide, y - tall, 2 * wide, tall + wide * SQUASH)
    canvas.labels.bases[-1] = pygame.Rect(x - wide, y - tall, 2 * wide, 2 * wide)
    canvas.labels.add((x, y - tall + wide), words, colour, wide, "name", fighter.id)


def draw_news(canvas: Canvas, fighter: Fighter, news: str) -> None:
    """In place of their name, which must have been drawn."""
    canvas.labels.replace_name(fighter.id, f"{fighter.name[:LONGEST_NAME]} · {news}")


def _badges(canvas: Canvas, fighter: Fighter, at: Point) -> None:
    """Beside the base, and clear of the way that they face."""
    names, rim = badges_of(fighter)[:2], fighter.radius * canvas.camera.scale
    if not names or rim < TOO_SMALL * canvas.unit:
        return
    size, middle = round(min(max(rim * 1.3, 13 * canvas.unit), 24 * canvas.unit)), canvas.camera.to_screen(at)
    side = -1 if (fighter.facing - canvas.camera.facing) % 360 < 180 else 1
    for name, bearing in zip(names, (48, 108), strict=False):
        picture = badge(name, size, canvas.theme)
        place = picture.get_rect(center=along(middle, side * bearing, rim + size / 2))
        canvas.surface.blit(picture, place)
        canvas.labels.taken.append(place)
