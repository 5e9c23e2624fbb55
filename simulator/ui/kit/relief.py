"""The floors of a tilted board, on which a flat drawing is laid at the height of each."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pygame
from cachetools import LRUCache
from numpy.typing import NDArray

from simulator.geometry.measure import Point

Made = TypeVar("Made")
MOST_BYTES, KEY_BYTES = 20_000_000, 20_000


def _weight(made: object) -> int:
    parts = made if isinstance(made, tuple) else (made,)
    return KEY_BYTES + sum(4 * part.width * part.height for part in parts if isinstance(part, pygame.Surface))


def drawings() -> LRUCache[Hashable, Any]:
    return LRUCache(MOST_BYTES, _weight)


@dataclass(frozen=True)
class Stencil:
    """Where the floors at one height show. Its picture is clear black there, and opaque white `elsewhere`."""

    height: float
    elsewhere: pygame.Surface
    area: pygame.Rect


@dataclass(frozen=True, eq=False)
class Relief:
    """It is made for a camera at rest. What is drawn through it is only stretched while the camera moves on."""

    centre: Point
    scale: float
    height_at: Callable[[Point], float]
    stencils: Callable[[], Sequence[Stencil]]
    heights_in: Callable[[pygame.Rect], NDArray[np.float32]]  # of what each pixel shows, row by row
    height_on: Callable[[Point], float]  # the same, for one pixel
    drawings: LRUCache[Hashable, Any]  # they are of no use once the camera rests elsewhere, so they go with it
    uppermost: "Relief | None" = None  # only the floors that the plan shows
    only: "Callable[[float], Relief] | None" = None  # and only those at one height

    def keeping(self, draw: Callable[..., Made]) -> Callable[..., Made]:
        return partial(_recall, self.drawings, draw)


def _recall(kept: LRUCache[Hashable, Any], draw: Callable[..., Made], *given: Hashable) -> Made:
    key = draw, *given
    try:
        made: Made = kept[key]
    except KeyError:
        made = draw(*given)
        if _weight(made) <= MOST_BYTES:
            kept[key] = made
    return made
