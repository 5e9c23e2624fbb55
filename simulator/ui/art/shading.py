"""A map's cells as a picture: drawn once at a pixel to a cell, and then stretched to follow the camera."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
import pygame

from simulator.analysis.maps.chart import Map, Scale
from simulator.geometry.measure import Floats, Numbers, Point, corners_of
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.pictures import warped_to
from simulator.ui.kit.spares import stretched
from simulator.ui.kit.theme import Colour, Theme, mix

# Each runs one way in lightness, away from the deck's, so its order needs no sense of hue.
ON_DARK = ((38, 70, 138), (108, 84, 184), (186, 100, 164), (238, 142, 112), (252, 194, 80), (250, 248, 160))
ON_BRIGHT = ((176, 214, 246), (232, 154, 62), (212, 98, 80), (160, 50, 116), (92, 26, 124), (24, 12, 70))
OPACITY = {"threat": 140, "chokes": 135, "hull": 255, "scatter": 255}  # less for those that cover the whole deck
USUAL_OPACITY = 216
BLOCK = 8  # cells; the part that is stretched grows by this many, so that most of a pan reuses one picture


@dataclass(eq=False)
class ShadedCells:
    corner: Floats  # top left, in inches
    colours: pygame.Surface
    inks: pygame.Surface | None  # of the hatching


def opacity_of(found: Map) -> int:
    return OPACITY.get(found.overlay, USUAL_OPACITY)


def colours_of(scale: Scale, theme: Theme) -> list[Colour]:
    ramp = ON_DARK if theme.dark else ON_BRIGHT
    last = min(len(ramp) - 1, len(scale.labels) + 1) - 1e-9
    places = scale.shades or np.linspace(0, last, len(scale.labels)).tolist()
    return [mix(ramp[int(place)], ramp[int(place) + 1], place % 1) for place in places]


def shading_of(
    found: Map, layer: str | None, camera: Camera, theme: Theme, unit: float
) -> tuple[pygame.Surface, pygame.Rect] | None:
    if not (cells := _cells(found, layer, theme)):
        return None
    block = BLOCK if found.cell * camera.scale < 16 else 1
    seen = ((np.reshape(camera.box, (2, 2)) - cells.corner) // (found.cell * block) + [[0], [1]]) * block
    first, last = seen.clip(0, cells.colours.get_size())
    corners = np.array(camera.all_to_screen(cells.corner + np.array(corners_of(*first, *last)) * found.cell))
    area = pygame.Rect(corners.min(axis=0).round().tolist(), np.ptp(corners, axis=0).round().tolist())
    if (first == last).any() or not (area := area.clip(camera.viewport) if camera.skewed else area):
        return None
    warp = [(x, y) for x, y in (corners - area.topleft).tolist()] if camera.skewed else []
    part = (*first.tolist(), *(last - first).tolist())
    key = cells, part, area.size, camera.turns, tuple(warp), unit
    kept = {} if camera.tilted else _kept_for(camera.viewport)  # tilted, it is cut to the floors and kept as that
    if key not in kept:
        kept.clear()  # first, so that the new picture can have the old one's memory
        kept[key] = _stretched(*key)
    return kept[key], area


@lru_cache(maxsize=2)  # one for each window
def _kept_for(viewport: tuple[int, int, int, int]) -> dict[object, pygame.Surface]:
    return {}


@lru_cache(maxsize=3)
def _cells(found: Map, layer: str | None, theme: Theme) -> ShadedCells | None:
    if not (shown := found.drawn(layer)):
        return None
    shaded = ~np.isnan(shown.values)
    hatched = found.hatched[1] if found.hatched else np.zeros_like(shaded)
    if not len(kept := np.flatnonzero(shaded | hatched)):
        return None
    points, colours = found.points.take(kept, axis=0), colours_of(shown.scale, theme)
    bands = np.where(shaded[kept], shown.scale.bands(shown.values[kept]), len(colours))
    least = np.array([axis.min() for axis in points.T])
    x, y = ((points - least) / found.cell).round().astype(np.intp).T

    def picture(palette: list[Colour], shades: Numbers) -> pygame.Surface:
        """A shade past the palette's end is clear."""
        pixels = np.zeros((y.max() + 1, x.max() + 1, 4), dtype=np.uint8)
        pixels[y, x] = np.array([*((b, g, r, opacity_of(found)) for r, g, b in palette), (0, 0, 0, 0)])[shades]
        return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "BGRA")

    inks = [*map(_ink, colours), theme.dim]
    hatching = picture(inks, np.where(hatched[kept], bands, len(inks))) if hatched.any() else None
    return ShadedCells(least - found.cell / 2, picture(colours, bands), hatching)


def _stretched(
    cells: ShadedCells, part: tuple[float, ...], size: tuple[int, int], turns: int, warp: tuple[Point, ...], unit: float
) -> pygame.Surface:
    """`warp` is where a skewed camera puts the part's corners."""

    def stretch(whole: pygame.Surface) -> pygame.Surface:
        small = whole.subsurface(part)
        if not warp:
            return stretched(pygame.transform.rotate(small, -90 * turns), size, briefly=True)
        return warped_to(small, warp, size, smooth=False)

    picture = stretch(cells.colours)
    if cells.inks:
        inks = stretch(cells.inks)
        tile = _stripes(unit)
        places = product(*(range(0, length, tile.get_width()) for length in size))
        inks.fblits([(tile, place) for place in places], pygame.BLEND_RGBA_MULT)
        picture.blit(inks)
    return picture


@lru_cache(maxsize=2)
def _stripes(unit: float) -> pygame.Surface:
    """A square of them, which joins up with its neighbours."""
    mask = pygame.Surface([20 * _pitch(unit)] * 2, pygame.SRCALPHA)
    hatch(mask, mask.get_rect(), (255, 255, 255), unit)
    return mask


def _ink(colour: Colour) -> Colour:
    return (10, 10, 20) if 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2] > 120 else (240, 240, 250)


def _pitch(unit: float) -> int:
    return max(round(12 * unit), 7)


def hatch(picture: pygame.Surface, box: pygame.Rect, ink: Colour, unit: float) -> None:
    pitch = _pitch(unit)
    picture.set_clip(box)
    for across in range((box.left + box.top) // pitch * pitch, box.right + box.bottom + 1, pitch):
        pygame.draw.line(picture, ink, (across - box.top, box.top), (across - box.bottom, box.bottom), pitch // 6)
    picture.set_clip(None)
