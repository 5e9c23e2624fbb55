"""The ground and the walls with materials off: a clean diagram, or walls alone on black."""

import math
from collections import defaultdict
from functools import lru_cache

import numpy as np
import pygame

from simulator.geometry.measure import Point, corners_of
from simulator.model.deck import Deck
from simulator.model.state import State
from simulator.model.tiles import Tile
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, mix

PLATE = 3.0


@lru_cache(maxsize=3)
def _hatching(size: tuple[int, int], paper: Colour, ink: Colour, gap: int) -> pygame.Surface:
    picture, (width, height) = pygame.Surface(size), size
    picture.fill(paper)
    for x in range(0, width + height, gap):
        pygame.draw.line(picture, ink, (x, 0), (x - height, height))
    return picture


def draw_void(canvas: Canvas, state: State) -> None:
    """On white, a station's void is hatched, since a pale deck alone would hardly stand out from it."""
    theme, area = canvas.theme, pygame.Rect(canvas.camera.viewport)
    if state.layout.is_station and not theme.dark:
        ink, gap = mix(theme.space, theme.bulkhead, 0.42), max(round(11 * canvas.unit), 5)
        canvas.surface.blit(_hatching(area.size, theme.space, ink, gap), area)
    else:
        canvas.surface.fill(theme.space, area)


def draw_ground(canvas: Canvas, state: State) -> None:
    draw_void(canvas, state)
    if canvas.style == "plain":
        draw_decks(canvas, state)


def draw_decks(canvas: Canvas, state: State) -> None:
    for tile in state.layout.tiles:
        if canvas.shows(tile.centre, tile.size):
            _draw_deck(canvas, state, tile)


def _draw_deck(canvas: Canvas, state: State, tile: Tile) -> None:
    theme, camera = canvas.theme, canvas.camera
    left, top, right, bottom = tile.bounds
    fill = theme.room if tile.kind == "compartment" else theme.corridor
    fill = mix(fill, theme.vacuum, (1 - state.oxygen[tile.id] / tile.capacity) ** 0.6)
    if state.layout.groundless:
        fill = mix(theme.space, theme.good, 0.07)
    if state.visibility.get(tile.id, math.inf) < math.inf:
        fill = mix(fill, (0, 0, 8), 0.6 if theme.dark else 0.15)
    seam, rivet = mix(fill, (0, 0, 0), 0.25 if theme.dark else 0.1), mix(fill, theme.text, 0.1)
    pygame.draw.polygon(canvas.surface, fill, camera.all_to_screen(corners_of(left, top, right, bottom)))
    if state.layout.groundless:
        return
    xs, ys = (np.arange(start, end - 1, PLATE).tolist() for start, end in ((left, right), (top, bottom)))
    ends = camera.all_to_screen([[(x, top), (x, bottom)] for x in xs] + [[(left, y), (right, y)] for y in ys])
    for start, end in zip(ends[::2], ends[1::2], strict=True):
        pygame.draw.line(canvas.surface, seam, start, end, max(round(canvas.unit), 1))
    if camera.scale > 12 and len(xs) * len(ys) < 1000:
        size = max(round(camera.scale / 16), 1)
        for x, y in camera.all_to_screen(
            [(x + d, y + 0.3) for x in xs for y in ys for d in (0.3, 2.65) if x + d < right]
        ):
            canvas.surface.fill(rivet, (x, y, size, size))


def draw_walls(canvas: Canvas, state: State) -> None:
    """Hull grows outwards and thick walls inwards, so that a line is seen to stop on the face that stops it."""
    theme, deck = canvas.theme, state.deck
    hull, bulkhead = max(canvas.inches(5.5), 0.16), max(canvas.inches(1.5), 0.04)
    free, indoors = set(deck.free_walls), not state.layout.is_station
    for wall in deck.walls:
        if wall.kind == "edge":
            canvas.line(wall.ends, theme.bulkhead, 2)
        elif wall in free and canvas.shows_line(wall.ends, 3):
            width = max(2 * deck.thickness / canvas.inches(1), 6)
            canvas.line(wall.ends, theme.hull, width, keep_clear=True)
            for end in wall.ends if not deck.thickness else ():
                canvas.disc(end, canvas.inches(width / 2), theme.hull)
    if indoors:  # there is no hull to tell them from
        bulkhead = canvas.inches(3)
    boxes = []
    for kind, colour, outer in (
        ("bulkhead", theme.hull if indoors else theme.bulkhead, bulkhead),
        ("hull", theme.hull, hull),
    ):
        inner = deck.thickness or bulkhead
        for wall in deck.walls:
            (left, top), (right, bottom) = wall.ends
            if wall.kind != kind or wall in free or not canvas.shows_line(wall.ends, max(inner, outer) + 1):
                continue
            x, y = deck.tiles[wall.tile].centre
            if top == bottom:
                top, bottom = (top - outer, top + inner) if y > top else (top - inner, top + outer)
            else:
                left, right = (left - outer, left + inner) if x > left else (left - inner, left + outer)
            canvas.polygon(corners_of(left, top, right, bottom), colour)
            boxes.append((left, top, right, bottom))
    canvas.shun(boxes)
    for (x, y), (dx, dy) in _corners(deck) if canvas.camera.scale > 3 else ():
        size = deck.thickness if deck.tile_at((x + dx / 100, y + dy / 100)) else bulkhead if indoors else hull
        canvas.polygon([(x, y), (x + dx * size, y), (x + dx * size, y + dy * size), (x, y + dy * size)], theme.hull)


@lru_cache(maxsize=4)
def _corners(deck: Deck) -> list[tuple[Point, Point]]:
    """Each point where two walls meet at a right angle, and the diagonal on which they leave a notch."""
    leaving: dict[Point, set[Point]] = defaultdict(set)
    for wall in {wall for wall in deck.walls if wall.kind != "edge"} - set(deck.free_walls):
        start, end = wall.ends
        way = (1, 0) if start[1] == end[1] else (0, 1)
        leaving[start].add(way)
        leaving[end].add((-way[0], -way[1]))
    bends = {point: (-sum(x for x, _ in ways), -sum(y for _, y in ways)) for point, ways in leaving.items()}
    return [(point, away) for point, away in bends.items() if all(away)]
