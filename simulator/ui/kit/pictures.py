"""Pictures that lie on the board, as a camera shows them."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import cast

import numpy as np
import pygame
from numpy.typing import ArrayLike
from PIL import Image

from simulator.geometry.measure import Box, Point, corners_of
from simulator.ui.kit.camera import Camera, projective
from simulator.ui.kit.keeping import kept
from simulator.ui.kit.spares import CLEAR, filled, stretched

Shown = tuple[pygame.Surface, tuple[int, int]]  # and the pixel of its top left
KEPT = 420 * 420  # pixels. A picture up to this size is made whole, and kept for the next frame.
ROUGH = 60_000  # pixels, at most, that are warped for a picture that need not be smooth
TILTED_AT = 1.5  # a picture is tilted once, at so many times its size, and then only stretched to follow the camera


def pixels_over(camera: Camera, box: Box) -> pygame.Rect:
    """Boxes that share a side get rectangles that do, unless the camera is skewed."""
    corners = corners_of(*box) if camera.skewed else (box[:2], box[2:])
    xs, ys = zip(*map(camera.to_screen, corners), strict=True)
    slack = 1 if camera.skewed else 0
    left, top = math.floor(min(xs) + 0.5001) - slack, math.floor(min(ys) + 0.5001) - slack
    right, bottom = math.floor(max(xs) + 0.5001) + slack, math.floor(max(ys) + 0.5001) + slack
    return pygame.Rect(left, top, right - left, bottom - top)


def pixels_over_all(camera: Camera, boxes: ArrayLike, bottoms: ArrayLike = 0, tops: ArrayLike = 0) -> list[pygame.Rect]:
    """Likewise for many at once, which may stand up between two heights. It takes no notice of a relief."""
    corners = camera.pixels_of(np.reshape(boxes, (-1, 4))[:, ((0, 1), (2, 1), (2, 3), (0, 3))])
    low, high = corners.min(axis=1) - camera.skewed, corners.max(axis=1) + camera.skewed
    low[:, 1] -= np.multiply(tops, camera.rise(1))
    high[:, 1] -= np.multiply(bottoms, camera.rise(1))
    low, high = np.floor(low + 0.5001), np.floor(high + 0.5001)
    return list(map(pygame.Rect, np.hstack((low, high - low)).tolist()))


def pixels_within(camera: Camera, box: Box) -> pygame.Rect:
    """Those that a box surely covers, on the ground."""
    if not camera.tilted:
        return pixels_over(camera, box)
    (_, left, right, _), (_, top, bottom, _) = map(
        sorted, zip(*camera.at_height(0).all_to_screen(corners_of(*box)), strict=True)
    )
    return pygame.Rect(left, top, right - left, bottom - top)


def strips_round(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """The strips of the outer that the inner leaves."""
    if not inner:
        return [outer]
    strips = (
        pygame.Rect(outer.x, outer.y, outer.w, inner.top - outer.top),
        pygame.Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.x, inner.y, inner.left - outer.left, inner.h),
        pygame.Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    )
    return [strip for strip in strips if strip]


_cropped = lru_cache(maxsize=32)(Camera.cropped)  # so that each camera's matrix is worked out once


def draped(camera: Camera, picture_for: Callable[[Camera], Shown | None]) -> Shown | None:
    """A flat picture of the whole board, with each part of it on its own floor. It is clear black between them.

    Each picture must be a new one, since it is cut to the shape of its floors.
    """
    if not camera.relief:
        return picture_for(camera)
    layers = []
    for stencil in camera.relief.stencils():
        if shown := picture_for(_cropped(camera.at_height(stencil.height), tuple(stencil.area))):
            picture, (x, y) = shown
            if area := stencil.area.clip((x, y), picture.size):
                layer = picture.subsurface(area.move(-x, -y))
                layer.blit(stencil.elsewhere, stencil.area.move(-area.x, -area.y), None, pygame.BLEND_RGBA_SUB)
                layers.append((layer, area))
    if len(layers) < 2:
        return (layers[0][0], layers[0][1].topleft) if layers else None
    whole = layers[0][1].unionall([area for _, area in layers])
    picture = filled(whole.size)
    picture.fblits([(layer, area.move(-whole.x, -whole.y)) for layer, area in layers], pygame.BLEND_RGBA_MAX)
    return picture, whole.topleft


def carried(shown: Shown, before: Camera, now: Camera) -> Shown | None:
    """A picture for one tilted camera, moved and stretched for another that faces the same way."""
    picture, corner = shown
    before, now, zoom = before.at_height(0), now.at_height(0), now.scale / before.scale
    x, y = now.to_screen(before.to_board(corner))
    left, top, width, height = now.viewport
    part = pygame.Rect((left - x) / zoom, (top - y) / zoom, width / zoom, height / zoom).inflate(4, 4)
    if not (part := part.clip(picture.get_rect())):
        return None
    picture = picture.subsurface(part)
    if zoom != 1:
        picture = stretched(picture, (round(part.w * zoom), round(part.h * zoom)), briefly=True)
    return picture, (round(x + part.x * zoom), round(y + part.y * zoom))


def seen_through(camera: Camera, picture: pygame.Surface, box: Box, clip: pygame.Rect, smooth: bool) -> Shown | None:
    whole = pixels_over(camera, box)
    if not (area := whole.clip(clip)):
        return None
    enlarged, turns = (box[2] - box[0]) * camera.scale / picture.width, camera.turns
    if camera.tilted and smooth and enlarged > TILTED_AT and picture.width * picture.height <= KEPT:
        corners = np.array(camera.all_to_screen(corners_of(*box)))
        shape = ((corners - corners.min(axis=0)) * (TILTED_AT / enlarged)).round(1)
        picture, turns, whole = _tilted(picture, tuple(map(tuple, shape.tolist()))), 0, whole.inflate(-2, -2)
    elif camera.skewed:
        if smooth and whole.w * whole.h <= KEPT:
            return _kept_warp(picture, box, camera, tuple(whole), smooth), whole.topleft
        return warp(picture, box, camera, tuple(area), smooth), area.topleft
    return _filling(picture, whole, clip, smooth, turns)


def stretch_onto(surface: pygame.Surface, picture: pygame.Surface, whole: pygame.Rect) -> None:
    """Roughly. An opaque one needs no picture in between, which is twice as quick but takes whole pixels of it."""
    if not (area := whole.clip(clip := surface.get_clip())):
        return
    across, down, masks = picture.width / whole.w, picture.height / whole.h, picture.get_masks()
    left, top = round((area.x - whole.x) * across), round((area.y - whole.y) * down)
    size = round((area.right - whole.x) * across) - left, round((area.bottom - whole.y) * down) - top
    if masks == surface.get_masks() and not masks[3] and 0.25 < across != 1 and all(size):
        pygame.transform.scale(picture.subsurface((left, top), size), area.size, surface.subsurface(area))
    elif area == whole and across != 1:
        surface.blit(stretched(picture, whole.size, briefly=True), whole)
    elif shown := _filling(picture, whole, clip, False, 0):
        surface.blit(*shown)


def pool_through(camera: Camera, picture: pygame.Surface, at: Point, radius: float, clip: pygame.Rect) -> Shown | None:
    """A soft, round picture looks the same stretched as warped, which would take ten times as long."""
    (x, y), (east, south) = camera.to_screen(at), at
    reaches = camera.to_screen((east + radius, south)), camera.to_screen((east, south + radius))
    wide, deep = math.hypot(*(end[0] - x for end in reaches)), math.hypot(*(end[1] - y for end in reaches))
    return _filling(picture, pygame.Rect(x - wide, y - deep, 2 * wide, 2 * deep), clip, True, camera.turns)


def _filling(picture: pygame.Surface, whole: pygame.Rect, clip: pygame.Rect, smooth: bool, turns: int) -> Shown | None:
    if not (area := whole.clip(clip)):
        return None
    if whole.size == picture.size and not turns:
        return picture, whole.topleft
    if smooth and whole.w * whole.h <= KEPT:
        return _kept_scale(picture, whole.size, turns), whole.topleft
    # Only the part that shows is enlarged.
    picture = pygame.transform.rotate(picture, -90 * turns) if turns else picture
    # A smooth enlargement runs from its first pixel to its last. Allowing for that, parts made apart join up.
    less_x, less_y = (smooth and 1 < own < shown for own, shown in zip(picture.size, whole.size, strict=True))
    across, down = whole.w / (picture.width - less_x), whole.h / (picture.height - less_y)
    part = pygame.Rect((area.x - whole.x) / across, (area.y - whole.y) / down, area.w / across, area.h / down)
    part = part.inflate(6, 6).clip(picture.get_rect())
    left, top = round(part.x * across), round(part.y * down)
    size = round((part.right - less_x) * across) - left, round((part.bottom - less_y) * down) - top
    return stretched(picture.subsurface(part), size, smooth, briefly=True), (whole.x + left, whole.y + top)


@kept
def _kept_scale(picture: pygame.Surface, size: tuple[int, int], turns: int) -> pygame.Surface:
    return pygame.transform.smoothscale(pygame.transform.rotate(picture, -90 * turns), size)


def warp(picture: pygame.Surface, box: Box, camera: Camera, area: tuple[int, ...], smooth: bool) -> pygame.Surface:
    """So many pixels of a picture that lies over a box, through a skewed camera."""
    left, top, width, height = area
    # A picture that is much enlarged, such as a cloud, is warped small and then stretched, which is far quicker.
    enlarged = (box[2] - box[0]) * camera.scale / picture.width
    coarse = min(max(int(enlarged / 1.3), 1) if smooth else max(enlarged, math.sqrt(width * height / ROUGH), 1), 8)
    size = math.ceil(width / coarse), math.ceil(height / coarse)
    across, down = size[0] / width, size[1] / height
    corners = [((x - left) * across, (y - top) * down) for x, y in map(camera.to_screen, corners_of(*box))]
    small = warped_to(picture, corners, size, smooth)
    return stretched(small, (width, height), smooth, briefly=not smooth) if coarse > 1 else small


@kept
def _tilted(picture: pygame.Surface, corners: tuple[Point, ...]) -> pygame.Surface:
    width, height = (max(round(max(edges)), 1) for edges in zip(*corners, strict=True))
    return warped_to(picture, corners, (width, height), smooth=True)


def warped_to(picture: pygame.Surface, corners: Sequence[Point], size: tuple[int, int], smooth: bool) -> pygame.Surface:
    """A new picture of some `size`, with this one's corners on those pixels."""
    back = projective(corners, corners_of(0, 0, *picture.size)).ravel()[:8].tolist()
    if picture.get_masks() == CLEAR.get_masks():  # so that its pixels need not be copied
        pixels, pitch = cast(bytes, picture.get_buffer()), picture.get_pitch()
    else:
        pixels, pitch = pygame.image.tobytes(picture, "BGRA"), 0
    # As CMYK, Pillow takes four channels as they are, with no costly trip through premultiplied alpha.
    flat = Image.frombuffer("CMYK", picture.size, pixels, "raw", "CMYK", pitch, 1)
    resample = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
    warped = flat.transform(size, Image.Transform.PERSPECTIVE, back, resample)
    return pygame.image.frombytes(warped.tobytes(), size, "BGRA")


_kept_warp = kept(warp)
