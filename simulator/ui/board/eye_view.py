"""What the shooter sees. The target is outlined, and hatched wherever the rule finds it hidden."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from simulator.files.settings import Style
from simulator.geometry.measure import EPSILON, Floats
from simulator.geometry.sight.silhouettes import BASE, Obstruction, Target
from simulator.geometry.work import Work, finished
from simulator.model.layout import Thing
from simulator.model.scenery import eye_of
from simulator.model.state import State
from simulator.model.words import capital, short_inches
from simulator.odds.at_the_table import hidden_by
from simulator.rules.core.sight import ignored_by, shapes_of
from simulator.rules.shooting.line_of_fire import Shot, cover_of_shot
from simulator.ui.art.models.in_view import ground_before, shell_within, thing_of, things_within
from simulator.ui.art.models.lenses import Lens, eye_lens
from simulator.ui.art.models.rendering import DAYLIGHT, STUDIO, Rendering, rendering
from simulator.ui.art.models.shell import billows_of
from simulator.ui.kit import text
from simulator.ui.kit.icons import icon
from simulator.ui.kit.png import png_of
from simulator.ui.kit.theme import DARK, Colour, Theme, mix

HEIGHTS_SHOWN, WIDTHS_SHOWN, LEAST_SHOWN = 1.6, 2.2, 1.9  # of the target, and inches, across the shorter side
BEYOND, HALF_FADED = 40.0, 14.0  # inches past the target
SMOKE_OPACITY = 190
FOOT = 42
PICTURE_SIZE = (1280, 960)


class Sighting(NamedTuple):
    """The rule's silhouette is an upright rectangle through the target, square to the line from the eye."""

    lens: Lens
    target: Target
    cover: list[Obstruction[Thing]]
    hidden: BaseGeometry  # inches to the right of the target's middle, and up from its level
    all_hidden: bool  # which no shape can say of a target that is straight overhead

    @property
    def distance(self) -> float:
        return math.dist(self.lens.origin, (self.target.x, self.target.y, self.target.z))

    def pixels(self, places: Sequence[Sequence[float]] | Floats) -> list[list[float]]:
        """Of places on the silhouette."""
        points = np.asarray(places) @ np.array([self.lens.axes[0], (0, 0, 1)]) + self.target[:3]
        return list(self.lens.project(points)[:, :2].tolist())

    def hides(self, columns: NDArray[np.intp], rows: NDArray[np.intp]) -> NDArray[np.bool_]:
        """For each pixel. What sticks out of the silhouette, such as a gun, goes by the nearest part of it."""
        if self.all_hidden:
            return np.ones(len(rows), bool)
        lens, target, (across, down) = self.lens, self.target, self.lens.offsets()
        eye, right = np.subtract(lens.origin, target[:3]), np.array(lens.axes[0])
        ways = lens.points(across[columns], down[rows], np.ones(len(rows))) - np.array(lens.origin)[:, None]
        ahead = np.array([right[1], -right[0], 0])
        spots = eye[:, None] + ways * (-(ahead @ eye) / np.maximum(ahead @ ways, 1e-6))
        x, z = right @ spots, np.clip(spots[2], BASE + 0.01, target.height - 0.01)
        return np.asarray(shapely.intersects_xy(self.hidden, np.clip(x, 0.01 - target.radius, target.radius - 0.01), z))


def sighting_of(state: State, shot: Shot, size: tuple[int, int]) -> Sighting:
    target = shapes_of(state, shot.mark, shot.thing)[0]
    shown = max(HEIGHTS_SHOWN * target.height, WIDTHS_SHOWN * 2 * target.radius, LEAST_SHOWN) if target.radius else 5
    middle = target.x, target.y, target.z + target.height * (0.55 if target.radius else 1)
    cover = cover_of_shot(state, shot) if target.radius and shot.sight.hidden else []
    hidden = shapely.union_all([hider.shape for hider in cover])
    shapely.prepare(hidden)
    lens = eye_lens(eye_of(shot.shooter), middle, size, min(size) / shown)
    return Sighting(lens, target, cover, hidden, shot.sight.hidden > 1 - EPSILON)


def draw_eye_sketch(surface: pygame.Surface, state: State, shot: Shot, theme: Theme, unit: float) -> None:
    """Only the rule's silhouette, which is quick enough to follow the pointer. It fills the surface."""
    picture = _picture_in(surface, theme, unit)
    sighting = sighting_of(state, shot, picture.size)
    _silhouette(picture, sighting, theme, unit)
    _words(surface, state, shot, sighting, theme, unit)


def eye_view(
    size: tuple[int, int], state: State, shot: Shot, theme: Theme = DARK, unit: float = 1.0, style: Style = "full"
) -> Work[pygame.Surface]:
    """The detailed picture, as work that can pause. At a `unit` of 1 its words suit a width of 270 pixels or more."""
    surface = pygame.Surface(size)
    picture = _picture_in(surface, theme, unit)
    sighting = sighting_of(state, shot, picture.size)
    lens, target, distance = sighting.lens, sighting.target, sighting.distance
    samples = 2 if style == "full" else 1
    subject = shot.thing if shot.thing and shot.thing.kind in ("fighter", "obstacle") and target.radius else None
    model = thing_of(state, subject, theme) if subject else []

    area = ground_before(lens, distance + BEYOND)
    things = yield from things_within(state, area, theme, {*ignored_by(state, shot.shooter), *filter(None, [subject])})
    (right_x, right_y, _), sky = lens.axes[0], mix(theme.panel, theme.bulkhead, 0.15)
    lighting = DAYLIGHT._replace(
        sun=(-0.65 * right_x - 0.5 * right_y, -0.65 * right_y + 0.5 * right_x, 0.8),  # over the left shoulder
        sunlight=(0.8, 0.73, 0.62),
        casters=[*things, *model],
        haze=(sky, distance, HALF_FADED),
        focus=(target[:3], 7.0),
    ).styled(style, theme)
    shell = shell_within(state, area, max(lens.origin[2], target.z + target.height) + BEYOND / 4)
    scenery = yield from rendering([*things, *shell], lens, lighting, samples)
    _far_hive(picture, sky, theme)
    picture.blit(scenery.surface())

    kinds = ("fumes",) if shot.optics else ("fumes", "smoke")
    if billows := [part for cloud in state.clouds if cloud.kind in kinds for part in billows_of(cloud)]:
        smoke = yield from rendering(billows, lens, lighting._replace(shadows=False), 1)
        smoke.pixels[..., 3] = np.where(smoke.depths < scenery.depths, SMOKE_OPACITY, 0)
        picture.blit(smoke.surface())
    _silhouette(picture, sighting, theme, unit, faint=bool(model))
    if model:
        figure = yield from rendering(model, lens, STUDIO._replace(sun=lighting.sun, shadows=style == "full"), samples)
        yield from _mark_target(picture, figure, sighting, theme, unit)
    _words(surface, state, shot, sighting, theme, unit)
    return surface


def eye_picture(state: State, shot: Shot) -> bytes:
    """As a PNG."""
    return png_of(finished(eye_view(PICTURE_SIZE, state, shot, unit=2.0)))


def _picture_in(surface: pygame.Surface, theme: Theme, unit: float) -> pygame.Surface:
    surface.fill(theme.raised)
    picture = surface.subsurface((0, 0), (surface.width, max(surface.height - round(FOOT * unit), 2)))
    picture.fill(theme.panel)
    return picture


def _far_hive(picture: pygame.Surface, sky: Colour, theme: Theme) -> None:
    """Dim columns and gantries, behind all that is on the board."""
    (width, height), dice = picture.size, random.Random(0)
    picture.fill(sky)
    for nearness in (0.05, 0.1):
        shade = mix(sky, theme.bulkhead, nearness)
        for column in range(6):
            picture.fill(shade, ((column + dice.random()) * width / 6, 0, width * nearness * 0.6, height))
        picture.fill(shade, (0, height * dice.uniform(0.1, 0.45), width, height * nearness * 0.4))


@lru_cache(maxsize=4)
def _hatching(size: tuple[int, int], theme: Theme, unit: float) -> pygame.Surface:
    hatching, (width, height) = pygame.Surface(size, pygame.SRCALPHA), size
    hatching.fill((*theme.ink, 120))
    for x in range(-height, width, max(round(7 * unit), 4)):
        pygame.draw.line(hatching, theme.text, (x, height), (x + height, 0), max(round(2 * unit), 1))
    return hatching


def _silhouette(picture: pygame.Surface, sighting: Sighting, theme: Theme, unit: float, faint: bool = False) -> None:
    """The corners of the rule's rectangle, with all of it that is hidden. A mere point gets a ring."""
    radius, height, width = sighting.target.radius, sighting.target.height, max(round(2 * unit), 1)
    if not radius:
        pygame.draw.aacircle(picture, theme.accent, picture.get_rect().center, 10 * unit, width)
        return
    corners = sighting.pixels([(-radius, BASE), (radius, BASE), (radius, height), (-radius, height)])
    if not faint:
        pygame.draw.polygon(picture, mix(theme.panel, theme.dim, 0.3), corners)
    if not sighting.hidden.is_empty:
        mask, areas = pygame.Surface(picture.size, pygame.SRCALPHA), []
        for part in sorted(shapely.get_parts(sighting.hidden), key=lambda part: -part.envelope.area):
            for place, ring in enumerate(shapely.get_rings(part)):
                ink = 255, 255, 255, 0 if place else 56 if faint else 255
                areas.append(pygame.draw.polygon(mask, ink, sighting.pixels(shapely.get_coordinates(ring))))
        area = pygame.Rect(areas[0]).unionall(areas) if areas else pygame.Rect()
        mask.blit(_hatching(picture.size, theme, unit), area, area, pygame.BLEND_RGBA_MULT)
        picture.blit(mask, area, area)
    for place, corner in enumerate(map(pygame.Vector2, corners)):
        ends = [corner.move_towards(corners[place - step], 9 * unit) for step in (1, 3)]
        pygame.draw.lines(picture, theme.accent, False, [ends[0], corner, ends[1]], width)


def _mark_target(
    picture: pygame.Surface, figure: Rendering, sighting: Sighting, theme: Theme, unit: float
) -> Work[None]:
    """It is drawn over all else, so that it is the rule that says what shows, and not a leaf or a strut."""
    rows, columns = np.nonzero(figure.pixels[..., 3])
    hidden = sighting.hides(columns, rows)
    yield
    hatched = picture.copy()
    hatched.blit(_hatching(picture.size, theme, unit))
    figure.pixels[rows[hidden], columns[hidden], :3] = pygame.surfarray.pixels3d(hatched)[columns[hidden], rows[hidden]]
    shape = figure.surface()
    area = shape.get_bounding_rect()
    outline = shape.subsurface(area).copy()
    outline.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    outline.fill((*theme.accent, 0), special_flags=pygame.BLEND_RGBA_ADD)
    yield
    for way in range(0, 360, 30):
        picture.blit(outline, area.move(*map(round, pygame.Vector2(max(2 * unit, 1), 0).rotate(way))))
    picture.blit(shape, area, area)


def _words(surface: pygame.Surface, state: State, shot: Shot, sighting: Sighting, theme: Theme, unit: float) -> None:
    (width, height), pad, rise = surface.get_size(), round(10 * unit), shot.shooter.z - shot.mark.z
    where = f", from {short_inches(abs(rise))} {'above' if rise > 0 else 'below'}" if rise else ""
    eye, verb = icon("eye", round(22 * unit), theme.text), "looks for" if shot.sight.unseen else "sees"
    room = max(width - 4 * pad - eye.width, 1)
    title = text.line(f"{shot.shooter.name} {verb} {shot.title}{where}", round(17 * unit), theme.text, True, room)
    plate = pygame.Rect(pad * 0.7, pad * 0.7, eye.width + title.width + pad * 2.2, 30 * unit)
    pygame.draw.rect(surface, theme.panel, plate, border_radius=pad // 2)
    surface.blit(eye, eye.get_rect(midleft=(plate.left + pad * 0.7, plate.centery)))
    surface.blit(title, title.get_rect(midright=(plate.right - pad * 0.8, plate.centery)))

    sight, row = shot.sight, height - round(FOOT * unit / 2)
    cover = "In the open" if sight.cover == "open" else f"{capital(sight.cover)} cover"
    cost = sum(amount for name, amount in shot.modifiers if name.lower() == cover.lower())
    verdict = "No sight" if sight.unseen else f"{cover} −{-cost}" if cost < 0 else cover
    first = text.line(verdict, round(18 * unit), theme.text, True)
    surface.blit(first, first.get_rect(midleft=(pad, row)))
    hidden = hidden_by(state, shot, sighting.cover)
    if why := f"{hidden[1]} {hidden[0].replace('Hidden', 'hidden', 1)}" if hidden else sight.unseen:
        second = text.line(why, round(15 * unit), theme.dim, False, max(width - 3 * pad - first.width, pad))
        surface.blit(second, second.get_rect(midright=(width - pad, row)))
