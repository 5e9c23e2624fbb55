"""Terrain, seen from above."""

from functools import partial

import pygame
from shapely.geometry.base import BaseGeometry

from simulator.geometry.work import Work
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.model.words import capital
from simulator.rules.core.catalogue import KINDS
from simulator.ui.art.models.parts import placed
from simulator.ui.art.models.rendering import DAYLIGHT, Lighting, rendering
from simulator.ui.art.models.sites import Site
from simulator.ui.art.models.sprites import SPRITES, Sprite, lens_over
from simulator.ui.art.models.terrain import Stand, built, consoles_of, stand_of
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import mix

OVER_WALLS = ("bay", "ductway", "ladder")
TOO_SMALL = 4  # pixels from its middle to its edge, below which a thing is only a patch


def footprint(feature: Feature) -> BaseGeometry:
    return feature.geometry if feature.geometry.area else feature.geometry.buffer(0.35, cap_style="flat")


def draw_feature(canvas: Canvas, state: State, feature: Feature) -> None:
    status = KINDS[feature.kind].status(state, feature)
    draw_model(canvas, feature, status, state.layout)
    if canvas.style != "full" and feature.bars(feature.bottom):  # there is no shadow to tell its height by
        canvas.outline(footprint(feature).exterior.coords[:-1], canvas.theme.hull, 2.5)
    for console in consoles_of(feature):
        canvas.line([feature.at, console.at[:2]], canvas.theme.bulkhead, 1, dash=3)
        _draw_stand(canvas, console)
    draw_status(canvas, feature, status)


def draw_status(canvas: Canvas, feature: Feature, status: str) -> None:
    if status and KINDS[feature.kind].family != "Station":
        canvas.name(feature.at, capital(status), canvas.theme.text, min(feature.spread, 1.5))


def draw_model(canvas: Canvas, feature: Feature, status: str = "", layout: Layout | None = None) -> None:
    """Until there has been time to make its picture, it is a patch of its own shape."""
    theme = canvas.theme
    if feature.spread * canvas.camera.scale > TOO_SMALL and _draw_stand(canvas, stand_of(feature, status, layout)):
        return
    colour = mix(theme.room, theme.hull if feature.role == "floor" else theme.crate, 0.8 if feature.height else 0.3)
    pygame.draw.polygon(canvas.surface, colour, canvas.camera.all_to_screen(footprint(feature).exterior.coords))


def _draw_stand(canvas: Canvas, stand: Stand) -> bool:
    lighting = DAYLIGHT.styled(canvas.style, canvas.theme)
    return SPRITES.draw(
        canvas, (stand.site, lighting), partial(_sprite, stand.site, lighting), stand.at[:2], stand.turn
    )


def _sprite(site: Site, lighting: Lighting, scale: float, turn: float) -> Work[Sprite]:
    model = placed(built(site), (0, 0, 0), turn)
    lens = lens_over(model, scale)
    return Sprite((yield from rendering(model, lens, lighting, 1)).surface(), lens.scale, turn)
