"""A lit picture of a model, through any lens."""

import math
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from simulator.files.settings import Style
from simulator.geometry.sight.scene import Point3
from simulator.geometry.work import Work, finished
from simulator.ui.art.models.lenses import Lens
from simulator.ui.art.models.parts import Model
from simulator.ui.art.models.patterns import Samples
from simulator.ui.art.models.rays import FAR, Hits, Packed, cast
from simulator.ui.art.models.surfaces import SurfacePoints, Surfaces
from simulator.ui.kit.theme import Colour, Theme

SHADED_AT_ONCE, CREASED_AT_ONCE = 8000, 100_000
LARGEST_SHADOW_MAP = 2400  # pixels along a side
CREASE = 0.22  # inches over which a corner darkens
INK_STEP = 0.05  # with materials off, a step in depth that gets a line


class Lighting(NamedTuple):
    sun: Point3 = (-0.42, -0.5, 0.9)  # the way to it
    sunlight: Point3 = (0.7, 0.65, 0.56)  # red, green and blue
    ambient: Point3 = (0.42, 0.45, 0.54)
    shadows: bool = True
    casters: Model | None = None  # what casts them, if not all that is drawn
    plain: bool = False  # materials off: clean colours, with a line round each shape
    paper: float = 0.0  # how far all but black is lightened, for the bright theme
    haze: tuple[Colour, float, float] | None = None  # its colour, the depth where it begins, and inches to half fade
    focus: tuple[Point3, float] | None = None  # shadows are cast only so near this point

    def styled(self, style: Style, theme: Theme) -> "Lighting":
        return self if style == "full" else self._replace(plain=True, paper=0.0 if theme.dark else 0.5)


DAYLIGHT = Lighting()
STUDIO = Lighting(sunlight=(0.95, 0.9, 0.8), ambient=(0.62, 0.65, 0.74))  # fighters are brighter than the scenery


class Rendering(NamedTuple):
    """Rows of pixels."""

    pixels: NDArray[np.uint8]  # red, green, blue and alpha
    depths: Samples  # `FAR` where there is nothing
    parts: NDArray[np.int32]  # the place in the model of what shows, or -1

    def surface(self) -> pygame.Surface:
        """In the screen's own order of channels, which is many times quicker to blit."""
        return pygame.image.frombytes(self.pixels[..., (2, 1, 0, 3)].tobytes(), self.depths.shape[::-1], "BGRA")


def render(model: Model, lens: Lens, lighting: Lighting = DAYLIGHT, samples: int = 2) -> Rendering:
    return finished(rendering(model, lens, lighting, samples))


def rendering(model: Model, lens: Lens, lighting: Lighting = DAYLIGHT, samples: int = 2) -> Work[Rendering]:
    """It pauses every millisecond or two. Each pixel is the mean of `samples` by `samples` rays."""
    packed, fine = Packed(model), lens.finer(samples)
    yield
    hits = yield from cast(packed, fine)
    yield
    pixels = np.zeros((hits.parts.size, 4), np.uint8)
    if (shown := np.flatnonzero(hits.parts >= 0)).size:
        yield from _shade(pixels, shown, packed, hits, fine, lighting)
    yield
    image = Image.fromarray(pixels.reshape(*hits.parts.shape, 4)).reduce(samples)
    middles = np.s_[samples // 2 :: samples, samples // 2 :: samples]
    return Rendering(np.array(image), hits.depths[middles].copy(), hits.parts[middles].copy())


def _shade(
    pixels: NDArray[np.uint8], shown: NDArray[np.intp], packed: Packed, hits: Hits, lens: Lens, lighting: Lighting
) -> Work[None]:
    surfaces, (across, down) = Surfaces(packed, lighting.plain), lens.offsets()

    def points_at(some: NDArray[np.intp]) -> Samples:
        rows, columns = np.divmod(some, lens.size[0])
        return lens.points(across.take(columns), down.take(rows), hits.depths.take(some))

    scale = lens.scale / float(np.median(hits.depths.take(shown[::7]))) if lens.perspective else lens.scale
    sun = None
    if lighting.shadows and not lighting.plain:
        sun = _Sun(lighting, points_at(shown[:: shown.size // 4000 + 1]), scale)
        yield
        casters = packed if lighting.casters is None else Packed(lighting.casters)
        yield
        yield from sun.cast(casters)
    yield
    creases = _ink(hits, scale) if lighting.plain else (yield from _creases(hits, scale))
    lamps = [part for part in packed.parts if part.material.shines and not lighting.plain]
    yield
    for first in range(0, shown.size, SHADED_AT_ONCE):
        some = shown[first : first + SHADED_AT_ONCE]
        points = points_at(some)
        spots = surfaces.at(hits.parts.take(some).astype(np.intp), points)
        yield
        sunlit = sun.reaches(points, spots.normals) if sun else np.float32(1)
        light, shine = _daylight(spots, sunlit, lens, lighting)
        for lamp in lamps:
            _add_lamp(light, points, spots.normals, lamp.centre, lamp.material.colour, lamp.material.shines)
            yield
        colours = (
            255 * (np.maximum(spots.colours, 0) / 255) ** (1 - lighting.paper) if lighting.paper else spots.colours
        )
        colours *= (light + (1 - light) * spots.glow) * (1 - creases.take(some) * (1 - 0.7 * spots.glow))
        colours += shine
        if lighting.haze:
            far, begins, half = lighting.haze
            clear = half / (half + np.maximum(hits.depths.take(some) - begins, 0))
            colours = colours * clear + _column(far) * (1 - clear)
        pixels[some, :3], pixels[some, 3] = colours.clip(0, 255).T, 255
        yield


def _column(values: Point3) -> Samples:
    return np.array(values, np.float32)[:, None]


def _unit(vector: Point3 | Samples) -> Samples:
    return np.array(vector, np.float32) / np.float32(math.hypot(*vector) or 1)


def _daylight(
    spots: SurfacePoints, sunlit: Samples | np.float32, lens: Lens, lighting: Lighting
) -> tuple[Samples, Samples]:
    """The light that falls on each spot, and the highlight that it throws back."""
    sun = _unit(lighting.sun)
    direct = np.maximum(sun @ spots.normals, 0) * sunlit
    light = _column(lighting.ambient) * (0.78 + 0.22 * spots.normals[2]) + _column(lighting.sunlight) * direct
    glint = np.maximum(_unit(sun - _unit(lens.axes[2])) @ spots.normals, 0)
    for _ in range(5):
        glint *= glint
    return light, glint * spots.gloss * direct * (0 if lighting.plain else 90)


def _add_lamp(light: Samples, points: Samples, normals: Samples, at: Point3, colour: Colour, reach: float) -> None:
    near = np.flatnonzero((np.abs(points[0] - at[0]) < reach) & (np.abs(points[1] - at[1]) < reach))
    ways = _column((at[0], at[1], at[2] + reach / 4)) - points[:, near]
    distances = np.sqrt(np.einsum("in,in->n", ways, ways)) + 1e-6
    facing = np.clip(np.einsum("in,in->n", ways, normals[:, near]) / distances + 0.3, 0, 1)
    light[:, near] += _column(colour) / 110 * (np.maximum(1 - distances / reach, 0) ** 2 * facing)


class _Sun:
    """What it sees is lit. Its picture is laid on the ground, and covers only the points that are asked about."""

    def __init__(self, lighting: Lighting, points: Samples, scale: float) -> None:
        self._way = -lighting.sun[0] / lighting.sun[2], -lighting.sun[1] / lighting.sun[2], -1.0
        spots = self._on_the_ground(points)
        low, high = spots.min(axis=1) - 0.3, spots.max(axis=1) + 0.3
        if lighting.focus:
            middle, reach = self._on_the_ground(_column(lighting.focus[0]))[:, 0], lighting.focus[1]
            low, high = (np.clip(ends, middle - reach, middle + reach) for ends in (low, high))
        spans = np.maximum(high - low, 0.1)
        scale = min(scale * 0.75, LARGEST_SHADOW_MAP / float(spans.max()), math.sqrt(points.size * 400 / spans.prod()))
        (x, y), (wide, deep) = ((low + high) / 2).tolist(), (spans * scale + 3).astype(int).tolist()
        self._lens = Lens((x, y, 0.0), ((1, 0, 0), (0, 1, 0), self._way), (wide, deep), scale)

    def _on_the_ground(self, points: Samples) -> Samples:
        return np.asarray(points[:2] + _column(self._way)[:2] * points[2])

    def cast(self, packed: Packed) -> Work[None]:
        self._depths = (yield from cast(packed, self._lens)).depths
        self._depths[:2] = self._depths[-2:] = self._depths[:, :2] = self._depths[:, -2:] = FAR

    def reaches(self, points: Samples, normals: Samples) -> Samples:
        lens, (wide, deep) = self._lens, self._lens.size
        points = points + normals * (1.8 / lens.scale)  # so that a face does not shade itself
        x, y = (self._on_the_ground(points) - _column(lens.origin)[:2]) * lens.scale
        column, row = (x + (wide - 1) / 2).clip(0, wide - 2), (y + (deep - 1) / 2).clip(0, deep - 2)
        places, depths = row.astype(np.intp) * wide + column.astype(np.intp), -points[2] - 0.02
        a, b, c, d = (self._depths.take(places + step) > depths for step in (0, 1, wide, wide + 1))
        right, down = column - np.floor(column), row - np.floor(row)
        lit: Samples = (a * (1 - right) + b * right) * (1 - down) + (c * (1 - right) + d * right) * down
        return lit


def _creases(hits: Hits, scale: float) -> Work[Samples]:
    """How much darker each pixel is, for lying deeper than those round it."""
    shown = hits.parts >= 0
    farthest = np.where(shown, hits.depths, -FAR).max()
    yield
    depths = np.where(shown, hits.depths, farthest)
    image = Image.fromarray(depths)
    yield
    step = min(max(round(CREASE * scale), 2), 16)
    coarse = image.resize((max(image.width // step, 1), max(image.height // step, 1)), Image.Resampling.BILINEAR)
    yield
    blurred = coarse.resize(image.size, Image.Resampling.BILINEAR)
    yield
    depths -= np.asarray(blurred)
    for deeper in np.array_split(depths, depths.size // CREASED_AT_ONCE + 1):
        yield
        # What is far behind a thing is not in its corner.
        np.clip(np.minimum(deeper * 1.3 - 0.03, 0.6 - deeper * 0.5), 0, 0.4, out=deeper)
    return depths


def _ink(hits: Hits, scale: float) -> Samples:
    """A line wherever one part stands clear of another, or of nothing."""
    lines = np.zeros(hits.parts.shape, bool)
    for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        steps = np.abs(hits.depths[first] - hits.depths[second]) > max(INK_STEP, 1.5 / scale)
        edges = steps & (hits.parts[first] != hits.parts[second])
        lines[first] |= edges
        lines[second] |= edges
    return lines * np.float32(0.7)
