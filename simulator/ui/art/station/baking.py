"""From elements to pixels: paint them, then light the relief. A patch is just as it would be in the whole."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from simulator.geometry.measure import Box
from simulator.geometry.work import Work
from simulator.ui.art.pixels import pixels_of, surface_of
from simulator.ui.art.station import noise
from simulator.ui.art.station.brush import FITTING, INCH, Brush
from simulator.ui.art.station.elements import Element
from simulator.ui.art.station.lamps import LightMap, Shadow, lamps_and_shadows
from simulator.ui.art.station.noise import Field, chance, ramp
from simulator.ui.art.station.storeys import Storey

FINER = 2  # elements are painted this much too large, to smooth their edges
MARGIN = 4  # pixels round a patch that bear on it
TOP_LIGHT = np.array((0.84, 0.86, 0.9), np.float32)  # on what stands above the lamps
GLARE = 0.66  # how much strong lamplight is held back
BRIGHTEST = 205  # of any channel, so that lines and labels are always brighter than art


def opaque_if_so(picture: pygame.Surface) -> pygame.Surface:
    """One with nothing clear in it is copied, which is quicker than blending."""
    if pygame.surfarray.pixels_alpha(picture).min() < 255:
        return picture
    opaque = pygame.Surface(picture.size)
    opaque.blit(picture)
    return opaque


def relief(heights: Field, resolution: float) -> Field:
    """How much of a light at the top left falls on each pixel, where a level one has 1. It loses the margin."""

    def shifted(across: int, down: int) -> Field:
        return heights[
            MARGIN + down : len(heights) - MARGIN + down, MARGIN + across : heights.shape[1] - MARGIN + across
        ]

    steepness = np.float32(resolution / INCH / 2)
    east, south = (shifted(1, 0) - shifted(-1, 0)) * steepness, (shifted(0, 1) - shifted(0, -1)) * steepness
    facing = (1 + 0.75 * east + 0.9 * south) / np.sqrt(1 + east * east + south * south)
    fall = min(max(round(resolution / 10), 1), MARGIN)
    overshadowed = ramp(shifted(-fall, -fall) - shifted(0, 0), 4, 30)
    return np.asarray(np.clip(facing, 0.3, 1.55) * (1 - 0.4 * overshadowed))


def box_of(patch: pygame.Rect, resolution: float) -> Box:
    return patch.left / resolution, patch.top / resolution, patch.right / resolution, patch.bottom / resolution


def elements_for(storey: Storey, patch: pygame.Rect, resolution: float) -> tuple[Element, ...]:
    return storey.elements_in(box_of(patch.inflate(4 * MARGIN, 4 * MARGIN), resolution))


def bake(storey: Storey, elements: Sequence[Element], patch: pygame.Rect, resolution: float) -> Work[pygame.Surface]:
    """`patch` is in pixels from the board's origin, at `resolution` to the inch."""
    wider = patch.inflate(2 * MARGIN, 2 * MARGIN)
    paint = pygame.Surface((wider.w * FINER, wider.h * FINER), pygame.SRCALPHA)
    brush = Brush(paint, (wider.x * FINER, wider.y * FINER), resolution * FINER)
    for element in elements:
        element.paint(brush)
        yield
    painted = pixels_of(pygame.transform.smoothscale(paint, wider.size))
    shape = relief(painted[..., 3].astype(np.float32), resolution)
    inner = painted[MARGIN:-MARGIN, MARGIN:-MARGIN]
    colours, heights = inner[..., :3].astype(np.float32), inner[..., 3].astype(np.float32)
    yield
    light_map, raised = LightMap(box_of(patch, resolution), resolution), ramp(heights, FITTING - 34, FITTING - 18)
    lamps, shadows = lamps_and_shadows(elements)
    for lamp in lamps:
        light_map.add(lamp, shadows)
        yield
    light = light_map.enlarged(_light_on(storey, light_map, shadows), patch.size)
    light += (TOP_LIGHT - light) * raised[..., None]
    yield
    mottling = _stain(colours, storey, patch, resolution, raised)
    yield
    colours *= light
    colours *= (shape * mottling)[..., None]
    opacity = ramp(heights, 0, 22)
    if storey.floats:
        opacity = np.maximum(opacity, light_map.enlarged(light_map.shade(shadows), patch.size) * 0.85)
    return surface_of(np.minimum(colours, BRIGHTEST), opacity)


def _light_on(storey: Storey, light_map: LightMap, shadows: Sequence[Shadow]) -> Field:
    """A platform is pale already, and takes less from the lamps."""
    lamplight = light_map.lamplight / (1 + GLARE * light_map.lamplight.max(axis=2, keepdims=True))
    ambient = np.array(storey.look.ambient, np.float32)
    light = lamplight * np.float32(0.5) + ambient + np.float32(0.1) if storey.height >= 0 else lamplight + ambient
    return np.asarray(light * (1 - light_map.shade([shadow for shadow in shadows if not shadow.beneath]))[..., None])


def _stain(colours: Field, storey: Storey, patch: pygame.Rect, resolution: float, raised: Field) -> Field:
    """Changes the colours. Returns how much lighter or darker the same blotches leave each pixel."""
    xs, ys = ((np.arange(*span) + 0.5) / resolution for span in ((patch.left, patch.right), (patch.top, patch.bottom)))
    drift = noise.SIDE * chance(storey.seed, storey.height if 0 <= storey.height < math.inf else 0)
    blotches, grit = noise.on_grid(xs * 13 + drift, ys * 13 - drift), noise.on_grid(xs * 26, ys * 26, noise.GRITTY)
    threshold = 1 - 3.2 * storey.look.stained * (0.5 if storey.height >= 0 else 1)
    stained = ramp(blotches + 0.25 * grit, threshold, threshold + 2) * (0.72 - 0.45 * raised)
    tone = np.minimum(colours[..., 1:2] * np.float32(1 / 90), 1.2)  # so that seams and bars show through a stain
    colours += (np.array(storey.look.stain, np.float32) * tone - colours) * stained[..., None]
    return np.asarray(1 - 0.05 * blotches + 0.03 * grit)
