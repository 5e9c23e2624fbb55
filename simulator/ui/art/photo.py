"""A photo or a map, laid beneath the board by its four corners."""

import warnings
from functools import lru_cache
from pathlib import Path

import pygame
from PIL import Image, ImageOps

from simulator.model.errors import BadFile
from simulator.model.layout import Picture
from simulator.ui.kit.camera import SQUARE, projective
from simulator.ui.kit.canvas import Canvas

FORMATS = ("PNG", "JPEG", "WEBP", "HEIF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif")
KEPT_PIXELS = 3000  # along the longer side


@lru_cache(maxsize=2)
def read_photo(file: str) -> Image.Image:
    """Upright, as the camera that took it meant. Pillow refuses one of more than about 179 million pixels."""
    import pillow_heif  # the window opens without it

    pillow_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as opened:
            opened.thumbnail((KEPT_PIXELS, KEPT_PIXELS))
            return ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError):
        raise BadFile(f"{Path(file).name} is missing, too large, or not a PNG, JPEG, HEIC or WebP picture") from None


@lru_cache(maxsize=2)
def _warped(file: str, corners: tuple[tuple[float, float], ...], size: tuple[int, int]) -> pygame.Surface:
    photo = read_photo(file)
    back = projective(corners, [(x * photo.width, y * photo.height) for x, y in SQUARE]).ravel()[:8]
    warped = photo.transform(size, Image.Transform.PERSPECTIVE, back.tolist(), Image.Resampling.BILINEAR)
    return pygame.image.frombytes(warped.tobytes(), size, "RGBA")


def forget_photos() -> None:
    read_photo.cache_clear()
    _warped.cache_clear()


def draw_photo(canvas: Canvas, picture: Picture, strength: float = 0.75) -> None:
    """It is dimmed, so that what is traced on it stands out."""
    left, top, width, height = canvas.camera.viewport
    corners = tuple((x - left, y - top) for x, y in canvas.camera.all_to_screen(picture.corners))
    try:
        warped = _warped(picture.file, corners, (width, height))
    except BadFile as error:
        canvas.tag(picture.corners[0], str(error), canvas.theme.danger)
        return
    warped.set_alpha(round(255 * strength))
    canvas.surface.blit(warped, (left, top))
