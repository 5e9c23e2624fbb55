"""Figures as the tilted view shows them. Whatever of one is hidden shows through as a silhouette."""

import math
from functools import partial

import numpy as np
import pygame

from simulator.geometry.measure import Point
from simulator.geometry.work import Work
from simulator.ui.art.models.figures import Likeness, base_of, body_of
from simulator.ui.art.models.lenses import tilted_lens
from simulator.ui.art.models.parts import placed
from simulator.ui.art.models.rendering import STUDIO, rendering
from simulator.ui.art.models.sprites import SPRITES, Sprite, edged
from simulator.ui.kit.camera import PITCH, RISE, SQUASH
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.relief import Relief
from simulator.ui.kit.theme import Colour

TURN_STEP = 15
REACH, HEADROOM = 0.65, 0.6  # inches past its base, and over its head, that a weapon or a shadow may go
FINEST = 256.0  # pixels to the inch
IN_FRONT = 0.3  # how much higher than a figure a thing on the same pixel must be, to hide it
FROM_THE_LEFT = STUDIO._replace(sun=(-0.6, 0.7, 0.8), ambient=(0.8, 0.82, 0.9), shadows=False)


def _sprite(likeness: Likeness, glows: bool, scale: float, turn: float) -> Work[Sprite]:
    """As from the south."""
    has_base, scale = likeness.pose != "tumbling", min(scale, FINEST)
    model = placed([*(base_of(likeness) if has_base else ()), *body_of(likeness)], (0, 0, 0), turn)
    wide = likeness.radius + REACH
    size = 2 * math.ceil(wide * scale), 2 * math.ceil(max((likeness.height + HEADROOM) * RISE, wide * SQUASH) * scale)
    figure = (yield from rendering(model, tilted_lens((0, 0, 0), size, scale, 0, PITCH), FROM_THE_LEFT, 1)).surface()
    picture = pygame.Surface(size, pygame.SRCALPHA)
    if has_base and glows:
        base = pygame.FRect(0, 0, 2 * likeness.radius * scale, 2 * likeness.radius * scale * SQUASH)
        base.center = picture.get_rect().center
        pygame.draw.ellipse(picture, (0, 0, 0, 90), base.scale_by(1.25, 0.8).move(0.42 * scale, -0.06 * scale))
        for out in np.linspace(1, 0, 6).tolist():
            halo = base.inflate(0.5 * out * scale, 0.5 * out * scale * SQUASH)
            pygame.draw.ellipse(picture, (*likeness.colour, round(30 + 120 * (1 - out) ** 2)), halo)
    picture.blit(edged(figure, scale))
    return Sprite(picture, scale, turn)


def draw_upright(canvas: Canvas, likeness: Likeness, at: Point, facing: float, opacity: float) -> bool:
    """Whether its picture was ready."""
    camera, glows = canvas.camera, canvas.style == "full"
    (x, y), wide = camera.to_screen(at), (likeness.radius + REACH) * camera.scale
    tall = camera.rise(likeness.height + HEADROOM) + wide
    if not canvas.surface.get_clip().colliderect(x - wide, y - tall, 2 * wide, tall + wide):
        return True
    turn = round((facing - camera.facing - 90) / TURN_STEP) * TURN_STEP % 360
    if not (
        picture := SPRITES.at_scale(("upright", likeness, glows), partial(_sprite, likeness, glows), camera.scale, turn)
    ):
        return False
    corner = round(x - picture.width / 2), round(y - picture.height / 2)
    if canvas.relief and canvas.relief.scale == camera.scale:
        left, top = camera.resting(canvas.relief).to_screen(at)
        z = camera.height_of(at)
        before = round(left - picture.width / 2), round(top - picture.height / 2)
        showing_through = canvas.relief.keeping(_showing_through)
        picture = showing_through(picture, before, z, likeness.colour, canvas.relief, camera.rise(1))
    picture.set_alpha(round(255 * opacity))
    canvas.surface.blit(picture, corner)
    return True


def _showing_through(
    picture: pygame.Surface, corner: tuple[int, int], z: float, colour: Colour, relief: Relief, rise: float
) -> pygame.Surface:
    """The figure is taken for a flat card that stands in the middle of its base."""
    own = z + np.maximum(picture.height / 2 - np.arange(picture.height), 0)[:, None] / rise
    hidden = relief.heights_in(picture.get_rect(topleft=corner)) > own + IN_FRONT
    if not hidden.any():
        return picture
    picture = picture.copy()
    solid = np.ascontiguousarray(pygame.surfarray.pixels_alpha(picture).T) > 190
    inner = solid & np.roll(solid, 1, 0) & np.roll(solid, -1, 0) & np.roll(solid, 1, 1) & np.roll(solid, -1, 1)
    shades = np.array([picture.map_rgb((*colour, opacity)) for opacity in (0, 255, 105)]).astype(np.uint32)
    np.copyto(pygame.surfarray.pixels2d(picture).T, shades.take(solid.view(np.uint8) + inner), where=hidden)
    return picture
