"""An overlay on the board: shaded cells, marked walls and lanes, and a legend."""

from functools import lru_cache, partial
from itertools import accumulate

import numpy as np
import pygame

from simulator.analysis.maps.chart import Line, Map, Scale
from simulator.geometry.measure import between, corners_of
from simulator.ui.art.doors import doors_in_view, draw_door
from simulator.ui.art.shading import colours_of, hatch, opacity_of, shading_of
from simulator.ui.board.scene import Scene
from simulator.ui.kit import text
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import Shown, draped
from simulator.ui.kit.theme import Colour, Theme, mix

RULER = 0.34  # of the width, at the bottom left, is kept for it


def add_map(scene: Scene, found: Map, layer: str | None = None) -> None:
    scene.under.append(partial(_draw_cells, found, layer))
    scene.over += [partial(_draw_marks, found), partial(_draw_legend, found, layer)]
    scene.level = min(scene.level, found.level)
    scene.headline = f"{found.title}. {found.verdict}"


def _draw_cells(found: Map, layer: str | None, canvas: Canvas) -> None:
    canvas.labels.floor_is_mapped = bool(found.drawn(layer))
    if canvas.camera.tilted:
        with canvas.uppermost():
            canvas.show(partial(_tilted_shading, found, layer, canvas.theme, canvas.unit))
    elif shading := shading_of(found, layer, canvas.camera, canvas.theme, canvas.unit):
        canvas.surface.blit(*shading)
        covered = shading[1].inflate(20 * canvas.unit, 20 * canvas.unit)
        for door in doors_in_view(canvas, found.state.layout):
            if covered.clipline(*map(canvas.camera.to_screen, found.state.deck.door_spans[door])):
                draw_door(canvas, found.state, door)
    width = max(10, 0.6 / canvas.inches(1))
    for line, colour in _coloured_lines(found, canvas.theme):
        if line.kind == "ring":
            canvas.line(line.points, colour, 7 if line.value else 3)
        elif canvas.shows_line((line.points[0], line.points[-1]), canvas.inches(width)):
            canvas.line(line.points, colour, width)


@lru_cache(maxsize=2)
def _tilted_shading(found: Map, layer: str | None, theme: Theme, unit: float, camera: Camera) -> Shown | None:
    def shade(level: Camera) -> Shown | None:
        shading = shading_of(found, layer, level, theme, unit)
        return shading and (shading[0], shading[1].topleft)

    return draped(camera, shade)


@lru_cache(maxsize=3)
def _coloured_lines(found: Map, theme: Theme) -> list[tuple[Line, Colour]]:
    """The mildest first. Stretches of hull that run on in one colour are joined, since there can be thousands."""
    if not (scale := found.line_scale):
        return []
    lines = [line for line in found.lines if line.value is not None]
    joined: list[tuple[Line, int]] = []
    for line, band in zip(lines, scale.bands(np.array([line.value for line in lines])).tolist(), strict=True):
        if joined and joined[-1][1] == band and _runs_on(joined[-1][0], line):
            before, _ = joined.pop()
            line = before._replace(points=(before.points[0], line.points[1]))
        joined.append((line, band))
    colours = colours_of(scale, theme)
    return [(line, colours[band]) for line, band in sorted(joined, key=lambda pair: pair[1])]


def _runs_on(before: Line, line: Line) -> bool:
    """Whether two stretches of hull make one straight one, no longer than a tile."""
    (x, y), (to_x, to_y) = before.points[0], line.points[1]
    straight = (x == to_x or y == to_y) and abs(to_x - x + to_y - y) <= 12
    return line.kind == "hull" and before.points[1] == line.points[0] and straight


def _draw_marks(found: Map, canvas: Canvas) -> None:
    for line in found.lines:
        if line.value is None:
            _draw_line(canvas, line)
    for tag in () if found.overlay == "chokes" and canvas.far_out else found.tags:
        if found.overlay != "chokes":
            canvas.disc(tag.at, canvas.inches(8), canvas.theme.space)
            canvas.disc(tag.at, canvas.inches(5), canvas.theme.text)
        canvas.tag(tag.at, tag.label, canvas.theme.text, canvas.inches(8))


def _draw_line(canvas: Canvas, line: Line) -> None:
    theme = canvas.theme
    colour, width, dash = {"lane": (theme.air, 3, 0), "door": (theme.text, 7, 0)}.get(line.kind, (theme.text, 3, 9))
    canvas.line(line.points, theme.space, width + 4)
    canvas.line(line.points, colour, width, dash, keep_clear=True)
    if line.label and not (line.kind == "door" and canvas.far_out):
        canvas.tag(between(line.points[0], line.points[1]), line.label, colour, canvas.inches(8))


def _draw_legend(found: Map, layer: str | None, canvas: Canvas) -> None:
    """A column beside the board where there is room, and else a row in the margin."""
    shown = found.drawn(layer)
    if not (scale := shown.scale if shown else found.line_scale):
        return
    area, margin = canvas.labels.area, round(4 * canvas.unit)
    hatching, opacity = found.hatched[0] if found.hatched else "", opacity_of(found)
    legend = partial(_legend, scale, hatching, opacity, canvas.theme, round(canvas.unit, 2))
    board = max(x for x, _ in canvas.camera.all_to_screen(corners_of(*found.state.deck.bounds)))
    picture = legend(upright=True)
    if picture.get_width() > area.right - board - 4 * margin:
        picture = legend(upright=False)
    if picture.get_width() > area.w - 2 * margin:
        picture = pygame.transform.smoothscale_by(picture, max(area.w - 2 * margin, 1) / picture.get_width())
    rect = picture.get_rect(bottomright=(area.right - margin, area.bottom - margin))
    if rect.left < area.left + area.w * RULER:
        rect.top = area.top + margin
    canvas.surface.blit(picture, rect)
    canvas.labels.taken.append(rect)


@lru_cache(maxsize=16)
def _legend(scale: Scale, hatching: str, opacity: int, theme: Theme, unit: float, upright: bool) -> pygame.Surface:
    size, gap, height = round((17 if upright else 16) * unit), max(round(9 * unit), 1), round(26 * unit)
    colours = [mix(theme.room, colour, opacity / 255) for colour in colours_of(scale, theme)]
    entries = []
    for place, words in enumerate(filter(None, (*scale.labels, hatching))):
        label, swatch = text.line(words, size, theme.text), pygame.Rect(0, 4 * unit, 22 * unit, 19 * unit)
        entry = pygame.Surface((swatch.w + gap + label.get_width(), height))
        entry.fill(theme.panel)
        entry.fill(colours[place] if place < len(colours) else theme.room, swatch)
        if place == len(colours):
            hatch(entry, swatch, theme.text, unit)
        entry.blit(label, label.get_rect(midright=entry.get_rect().midright))
        entries.append(entry)
    title = text.line(scale.title, size, theme.text, True)
    if upright:
        width = max(round(130 * unit), *(entry.get_width() for entry in entries))
        parts = [text.paragraph(scale.title, size, theme.text, True, width), *entries]
        starts = list(accumulate((part.get_height() for part in parts), initial=gap))
        whole, places = (width + 2 * gap, starts[-1] + gap), [(gap, y) for y in starts]
    else:
        parts = [title, *entries]
        starts = list(accumulate((part.get_width() + gap * 3 // 2 for part in parts), initial=gap))
        whole, places = (
            (starts[-1], height),
            [(x, (height - title.get_height()) // 2 if x == gap else 0) for x in starts],
        )
    picture = pygame.Surface(whole, pygame.SRCALPHA)
    pygame.draw.rect(picture, theme.panel, picture.get_rect(), border_radius=gap)
    picture.fblits(zip(parts, places, strict=False))
    return picture
