"""The floors of a tilted board, on which a flat drawing is laid at the height of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Point


class Stencil(NamedTuple):
    """Where the floors at one height show. `mask` is opaque white there, and clear black elsewhere."""

    height: float
    mask: pygame.Surface
    area: pygame.Rect


@dataclass(frozen=True, eq=False)
class Relief:
    height_at: Callable[[Point], float]
    stencils: Callable[[], Sequence[Stencil]]
