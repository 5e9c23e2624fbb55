"""Markers on a board: zones, objectives, bombs on their way, and damage to doors."""

from functools import lru_cache

import pygame
import shapely

from simulator.geometry.measure import along, between
from simulator.model.state import State
from simulator.rules.battle.deployment import zone_of, zones_in_force
from simulator.scenarios.objectives import holder
from simulator.ui.art.stakes import draw_stakes, objectives_matter
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, Theme


def gang_colour(theme: Theme, state: State, gang: str) -> Colour:
    gangs = state.gangs
    return theme.gang(gangs.index(gang)) if gang in gangs else theme.dim


def draw_zones(canvas: Canvas, state: State) -> None:
    for gang in dict.fromkeys(zone.gang for zone in zones_in_force(state)):
        colour, area = gang_colour(canvas.theme, state, gang), zone_of(state, gang)
        canvas.wash(area, colour, 0.16)
        for ring in shapely.get_rings(shapely.get_parts(area)):
            canvas.line(list(ring.coords), colour, 2, dash=8)


@lru_cache(maxsize=16)
def _diamond(colour: Colour, radius: int, theme: Theme) -> pygame.Surface:
    """`radius` is in pixels."""
    large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    middle = large.get_rect().center
    for share, paint in ((1, theme.space), (0.86, colour), (0.66, theme.space)):
        pygame.draw.polygon(large, paint, [along(middle, turn, 4 * radius * share) for turn in (0, 90, 180, 270)])
    pygame.draw.circle(large, colour, middle, radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _draw_objectives(canvas: Canvas, state: State) -> None:
    theme, unit = canvas.theme, canvas.unit
    for objective in state.objectives:
        gang = holder(state, objective)
        colour = theme.text if gang is None else gang_colour(theme, state, gang)
        picture = _diamond(colour, round(min(max(0.5 * canvas.camera.scale, 13 * unit), 40 * unit)), theme)
        place = picture.get_rect(center=canvas.camera.to_screen(objective))
        canvas.surface.blit(picture, place)
        canvas.labels.avoid_box(place.topleft, place.bottomright)
        if state.battle:
            canvas.name(objective, "Objective", theme.dim, 0.5)


def draw_markers(canvas: Canvas, state: State) -> None:
    theme = canvas.theme
    if state.battle and state.battle.phase == "deployment":
        draw_zones(canvas, state)
    if state.objectives and (not state.battle or objectives_matter(state)):
        _draw_objectives(canvas, state)
    draw_stakes(canvas, state)
    for door, span in state.deck.door_spans.items() if state.damage else ():
        if lost := state.damage.get(door):
            canvas.name(between(*span), f"−{lost} W", theme.danger, 0.5)
    for bomb in state.bombs:
        spot = shapely.Point(bomb.at).buffer(0.4)
        canvas.wash(spot, theme.accent, 0.6)
        canvas.edge(spot.buffer(1.1 if bomb.kind == "burrowing shell" else 0), theme.accent)
        canvas.name(bomb.at, bomb.kind.capitalize(), theme.accent, 0.5)
