"""A fighter's head and shoulders."""

from functools import lru_cache

import pygame

from simulator.model.fighters import Fighter
from simulator.model.layout import SMALLEST_BASE
from simulator.model.scenery import BODY
from simulator.ui.art.models.figures import Likeness, body_of, likeness_of
from simulator.ui.art.models.lenses import tilted_lens
from simulator.ui.art.models.rendering import STUDIO, render
from simulator.ui.kit.theme import Colour

FRAMED = 0.58  # inches across its shorter side
LIGHTING = STUDIO._replace(sun=(0.8, 0.75, 0.7), ambient=(0.5, 0.54, 0.66), shadows=False)


def portrait(fighter: Fighter, colour: Colour, gang: int, size: tuple[int, int]) -> pygame.Surface:
    """On a clear ground, and the same whatever befalls them. It is kept, so copy it before changing it."""
    likeness = likeness_of(fighter, colour, gang)
    return _portrait(
        likeness._replace(pose="standing", radius=SMALLEST_BASE, height=BODY, burning=False, webbed=False), size
    )


@lru_cache(maxsize=320)
def _portrait(likeness: Likeness, size: tuple[int, int]) -> pygame.Surface:
    scale = min(size) / FRAMED
    lens = tilted_lens((0.03, 0, BODY + 0.04 - size[1] / scale / 2), size, scale, 296 + likeness.seed % 5 * 4, 6)
    return render(body_of(likeness), lens, LIGHTING).surface()
