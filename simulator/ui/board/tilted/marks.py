"""What is drawn over the baked board in lines: height posts, moving doors, and things that are only outlined."""

import math

import pygame

from simulator.geometry.measure import Point, along, between, corners_of
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.rules.core.levels import floor_at
from simulator.ui.art.backdrop import is_shown, stands_at
from simulator.ui.art.doors import draw_padlock
from simulator.ui.art.features import draw_status, footprint
from simulator.ui.art.models.cutaway import CUT
from simulator.ui.board.tilted.scenery import Diorama
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Theme, mix

POST_GAP = 12  # pixels at 1080p, from the corner that it measures


def draw_signs(canvas: Canvas, state: State, scenery: Diorama) -> None:
    """What the models cannot say for themselves."""
    for feature in scenery.outlined:
        if canvas.shows(feature.at, feature.spread):
            with canvas.at_height(stands_at(feature)):
                canvas.edge(footprint(feature), canvas.theme.text)
    for floor in state.layout.having("floor") if not canvas.far_out else ():
        if floor.kind != "walkway" and floor.geometry.area and floor.top and is_shown(floor, scenery.level):
            _draw_post(canvas, state, floor)
    for feature, status in scenery.statuses:
        with canvas.at_height(feature.top):
            draw_status(canvas, feature, status)
    for door, span in state.deck.door_spans.items():
        if state.doors[door] == "locked":
            with canvas.at_height(CUT):
                draw_padlock(canvas, between(*span), min(canvas.inches(13), max(0.5, canvas.inches(6))))


def _draw_post(canvas: Canvas, state: State, platform: Feature) -> None:
    """A ruler from its nearest corner down to the floor beneath, with a tick at each inch."""
    theme, camera, unit = canvas.theme, canvas.camera.at_height(platform.top), canvas.unit
    corner = max(platform.geometry.exterior.coords, key=lambda corner: camera.to_screen(corner)[1])
    (x, y), foot = camera.to_screen(corner), floor_at(state, between(corner, platform.at, -0.02), platform.top - 0.01)
    x, drop = x + POST_GAP * unit, platform.top - foot
    ticks = [y + camera.rise(down) for down in (*range(math.ceil(drop)), drop)]
    for colour, width in ((theme.space, 4.5), (theme.text, 2)):
        canvas.stroke((x, y), (x, ticks[-1]), colour, width)
        for tick in ticks:
            arm = (7 if tick in (y, ticks[-1]) else 4) * unit
            canvas.stroke((x - arm, tick), (x + arm, tick), colour, width)
    canvas.labels.avoid_box((x - 8 * unit, y), (x + 8 * unit, ticks[-1]))
    canvas.labels.add((x, (y + ticks[-1]) / 2), short_inches(platform.top), theme.text, 4 * unit, "tag")


def draw_sliding(canvas: Canvas, state: State, door: str, shut: float) -> None:
    theme, span = canvas.theme, state.deck.door_spans[door]
    colour = theme.danger if state.doors[door] == "locked" else theme.text
    for jamb in span:
        ends = jamb, between(jamb, between(*span), shut)
        low, high = (canvas.camera.at_height(z).all_to_screen(ends) for z in (0, CUT))
        canvas.shape([*low, *high[::-1]], mix(theme.space, colour, 0.45))
        canvas.stroke(high[0], high[1], colour, 3)
        canvas.stroke(low[1], high[1], colour, 2)


def draw_wireframes(canvas: Canvas, state: State, level: float) -> None:
    """For the overlay style, which has no models."""
    for feature in state.layout.features:
        if canvas.shows(feature.at, feature.spread) and is_shown(feature, level):
            for z in {stands_at(feature), feature.top}:
                with canvas.at_height(z):
                    canvas.edge(footprint(feature), canvas.theme.dim)
            foot = 0 if feature.role == "floor" else feature.bottom
            for corner in feature.shape if len(feature.shape) > 1 else _sides(canvas.camera, feature):
                ends = (canvas.camera.at_height(z).to_screen(corner) for z in (foot, feature.top))
                canvas.stroke(next(ends), next(ends), canvas.theme.dim, 1)


def _sides(camera: Camera, feature: Feature) -> list[Point]:
    return [along(feature.at, camera.facing + side, feature.radius) for side in (-90, 90)]


def draw_sketch(surface: pygame.Surface, camera: Camera, scenery: Diorama, theme: Theme) -> None:
    """Flat shapes at their heights, which stand in until there has been time to render anything."""
    layout = scenery.layout
    for tile in layout.tiles:
        pygame.draw.polygon(surface, theme.room, camera.all_to_screen(corners_of(*tile.bounds)))
    for wall in layout.deck.walls:
        if wall.kind != "edge":
            pygame.draw.line(surface, theme.bulkhead, camera.to_screen(wall.ends[0]), camera.to_screen(wall.ends[1]), 2)
    for feature in sorted((piece.feature for piece in scenery.pieces if piece.feature), key=lambda one: one.top):
        if len(feature.shape) > 2:
            feet = [(x, y - camera.rise(stands_at(feature))) for x, y in map(camera.to_screen, feature.shape)]
            corners = [(x, y - camera.rise(feature.top - stands_at(feature))) for x, y in feet]
            for place in range(len(feet)):
                side = feet[place - 1], feet[place], corners[place], corners[place - 1]
                pygame.draw.polygon(surface, mix(theme.crate, theme.space, 0.35), side)
            pygame.draw.polygon(surface, theme.bulkhead if feature.role == "floor" else theme.crate, corners)
