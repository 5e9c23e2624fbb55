"""An overlay on the board: shaded cells, marked walls and lanes, and a legend."""

from functools import lru_cache, partial
from itertools import accumulate

import numpy as np
import pygame

from simulator.analysis.maps.chart import Flags, Line, Map, Scale
from simulator.geometry.measure import Floats, Numbers, between
from simulator.ui import text
from simulator.ui.board.canvas import Canvas
from simulator.ui.board.pieces import draw_door
from simulator.ui.board.scene import Scene
from simulator.ui.camera import Camera
from simulator.ui.theme import Colour, Theme, mix

# Each runs one way in lightness, away from the deck's, so its order needs no sense of hue.
ON_DARK = ((38, 70, 138), (108, 84, 184), (186, 100, 164), (238, 142, 112), (252, 194, 80), (250, 248, 160))
ON_BRIGHT = ((176, 214, 246), (232, 154, 62), (212, 98, 80), (160, 50, 116), (92, 26, 124), (24, 12, 70))
OPACITY = {"threat": 140, "chokes": 135, "hull": 255, "scatter": 255}  # less for those that cover the whole deck
USUAL_OPACITY = 216
RULER = 0.34  # of the width, at the bottom left, is kept for it
CLEAR = (255, 0, 255)


def colours_of(scale: Scale, theme: Theme) -> list[Colour]:
    ramp = ON_DARK if theme.dark else ON_BRIGHT
    last = min(len(ramp) - 1, len(scale.labels) + 1) - 1e-9
    places = scale.shades or np.linspace(0, last, len(scale.labels)).tolist()
    return [mix(ramp[int(place)], ramp[int(place) + 1], place % 1) for place in places]


def add_map(scene: Scene, found: Map, layer: str | None = None) -> None:
    scene.under.append(partial(_draw_cells, found, layer))
    scene.over += [partial(_draw_marks, found), partial(_draw_legend, found, layer)]
    scene.level = min(scene.level, found.level)
    scene.headline = f"{found.title}. {found.verdict}"


def _draw_cells(found: Map, layer: str | None, canvas: Canvas) -> None:
    if shading := _shading(found, layer, canvas.camera, canvas.theme, canvas.unit):
        canvas.surface.blit(*shading)
        covered = shading[1].inflate(20 * canvas.unit, 20 * canvas.unit)
        for door, span in found.state.deck.door_spans.items():
            if covered.clipline(*map(canvas.camera.to_screen, span)):
                draw_door(canvas, found.state, door)
    if scale := found.line_scale:
        colours = colours_of(scale, canvas.theme)
        for line in sorted((line for line in found.lines if line.value is not None), key=lambda line: line.value or 0):
            if line.kind == "ring":
                canvas.line(line.points, colours[int(scale.bands(line.value))], 7 if line.value else 3)
            elif canvas.shows(line.points[0], 2):
                canvas.line(line.points, colours[int(scale.bands(line.value))], max(10, 0.6 / canvas.inches(1)))


def _strips(found: Map, bands: Numbers, shown: Flags, camera: Camera) -> tuple[Floats, list[int]]:
    """Each run of like cells along a row, as its corners on the screen, and its band."""
    (x, y), (left, top, right, bottom), half = found.points.T, camera.box, found.cell / 2
    kept = np.flatnonzero(shown & (x > left - half) & (x < right + half) & (y > top - half) & (y < bottom + half))
    x, y, bands = x[kept], y[kept], bands[kept]
    joined = (np.abs(np.diff(x) - found.cell) < half) & (np.diff(y) == 0) & (np.diff(bands) == 0)
    first, last = (np.flatnonzero(np.concatenate(ends))[: len(x)] for ends in (([True], ~joined), (~joined, [True])))
    west, east, north, south = x[first] - half, x[last] + half, y[first] - half, y[first] + half
    corners = np.column_stack((west, north, east, north, east, south, west, south))
    return np.reshape(camera.all_to_screen(corners.round(6)), (-1, 4, 2)).round(), bands[first].tolist()


@lru_cache(maxsize=3)
def _shading(
    found: Map, layer: str | None, camera: Camera, theme: Theme, unit: float
) -> tuple[pygame.Surface, pygame.Rect] | None:
    if not (shown := found.drawn(layer)):
        return None
    shaded = ~np.isnan(shown.values)
    hatched = found.hatched[1] if found.hatched else np.zeros_like(shaded)
    colours = [*colours_of(shown.scale, theme), CLEAR]
    bands = np.where(shaded, shown.scale.bands(shown.values), len(colours) - 1)
    corners, kinds = _strips(found, bands * 2 + hatched, shaded | hatched, camera)
    if not kinds:
        return None
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    area = pygame.Rect(low.tolist(), (high - low + 1).tolist()).clip(camera.viewport)
    corners -= area.topleft
    picture = pygame.Surface(area.size)
    picture.fill(CLEAR)
    boxes = np.hstack((corners.min(axis=1), corners.max(axis=1))).clip(0, area.size * 2)
    boxes[:, 2:] -= boxes[:, :2]
    for outline, box, kind in zip(corners.tolist(), boxes.tolist(), kinds, strict=True):
        colour = colours[kind // 2]
        if camera.keystone:
            pygame.draw.polygon(picture, colour, outline)
        else:
            picture.fill(colour, box)
        if kind % 2:
            _hatch(picture, pygame.Rect(box), _ink(colour, theme), unit)
    picture.set_colorkey(CLEAR)
    picture.set_alpha(OPACITY.get(found.overlay, USUAL_OPACITY))
    return picture, area


def _ink(colour: Colour, theme: Theme) -> Colour:
    if colour == CLEAR:
        return theme.dim
    return (10, 10, 20) if 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2] > 120 else (240, 240, 250)


def _hatch(picture: pygame.Surface, box: pygame.Rect, ink: Colour, unit: float) -> None:
    """The stripes line up from one box to the next."""
    pitch = max(round(12 * unit), 7)
    picture.set_clip(box)
    for across in range((box.left + box.top) // pitch * pitch, box.right + box.bottom + 1, pitch):
        pygame.draw.line(picture, ink, (across - box.top, box.top), (across - box.bottom, box.bottom), pitch // 6)
    picture.set_clip(None)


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
    hatching, opacity = found.hatched[0] if found.hatched else "", OPACITY.get(found.overlay, USUAL_OPACITY)
    legend = partial(_legend, scale, hatching, opacity, canvas.theme, round(canvas.unit, 2))
    board = max(x for x, _ in canvas.camera.all_to_screen(found.state.deck.bounds))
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
            _hatch(entry, swatch, theme.text, unit)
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
        whole, places = (starts[-1], height), [(x, (height - title.get_height()) // 2 * (x == gap)) for x in starts]
    picture = pygame.Surface(whole, pygame.SRCALPHA)
    pygame.draw.rect(picture, theme.panel, picture.get_rect(), border_radius=gap)
    picture.fblits(zip(parts, places, strict=False))
    return picture
