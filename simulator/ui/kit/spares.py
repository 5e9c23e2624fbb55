"""Large surfaces that are used again, since new memory for one takes the system ten times as long as filling it."""

import math
import weakref

import pygame

OPAQUE, CLEAR = pygame.Surface((1, 1)), pygame.Surface((1, 1), pygame.SRCALPHA)
SMALL = 200 * 200  # pixels, below which a new one is as quick
STEP, SLACK = 192, 0.25  # a side is rounded up to a multiple of STEP pixels, with at least SLACK of a step to spare
MOST_WASTE = 2  # times the pixels that are asked for
MOST_SPARE = 8_500_000  # pixels, of 4 bytes

_spares: list[pygame.Surface] = []  # the longest unused first


def _pixels(surface: pygame.Surface) -> int:
    return surface.width * surface.height


def _format(surface: pygame.Surface) -> tuple[object, int]:
    return surface.get_masks(), surface.get_flags() & pygame.SRCALPHA


def borrowed(size: tuple[int, int], like: pygame.Surface = OPAQUE, briefly: bool = False) -> pygame.Surface:
    """A surface with old pixels in it, which goes back among the spares once nothing refers to it.

    One that is wanted only `briefly` may be cut from a spare that is far too large.
    """
    (width, height), kind = size, _format(like)
    if width * height < SMALL:
        return pygame.Surface(size, kind[1], like)
    across, down = (math.ceil(side / STEP + SLACK) * STEP for side in size)
    fitting = [one for one in _spares if one.width >= width and one.height >= height and _format(one) == kind]
    whole = min(reversed(fitting), key=_pixels, default=None)
    if whole and (briefly or _pixels(whole) <= MOST_WASTE * across * down):
        _spares.remove(whole)
    else:
        whole = pygame.Surface((across, down), kind[1], like)
    while sum(map(_pixels, _spares)) > MOST_SPARE:
        del _spares[0]
    part = whole.subsurface((0, 0), size)
    weakref.finalize(part, _spares.append, whole)
    return part


def preallocate(size: tuple[int, int]) -> None:
    """Makes ahead as many spares as a moving camera takes, so that its first frame is as quick as the rest."""
    [borrowed(size, like) for like in (OPAQUE, CLEAR, CLEAR)]


def filled(size: tuple[int, int], colour: tuple[int, ...] = (0, 0, 0, 0), briefly: bool = False) -> pygame.Surface:
    """It is opaque, unless the colour has an alpha."""
    surface = borrowed(size, CLEAR if len(colour) == 4 else OPAQUE, briefly)
    surface.fill(colour)
    return surface


def stretched(
    picture: pygame.Surface, size: tuple[int, int], smooth: bool = False, briefly: bool = False
) -> pygame.Surface:
    scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
    if size[0] * size[1] < SMALL:
        return scale(picture, size)
    return scale(picture, size, borrowed(size, picture, briefly))
