"""Small round signs of how a fighter is, for the board and for their portrait."""

from functools import lru_cache

import pygame

from simulator.model.fighters import Fighter
from simulator.ui.kit.icons import icon
from simulator.ui.kit.theme import Theme

CONDITION_ICONS = {"blaze": "flame", "broken": "flag", "blind": "blind", "webbed": "web", "alert": "eye"}


def badges_of(fighter: Fighter) -> list[str]:
    """The names of their icons, the most pressing first."""
    names: list[str] = [fighter.status] if fighter.prone else []
    names += [CONDITION_ICONS.get(condition, "risk") for condition in fighter.conditions]
    if fighter.flesh_wounds or fighter.wounds_lost:
        names.append("wound")
    if fighter.empty or fighter.jammed:
        names.append("no ammo")
    if fighter.rank == "leader":
        names.append("star")
    return list(dict.fromkeys(names))


@lru_cache(maxsize=128)
def badge(name: str, size: int, theme: Theme) -> pygame.Surface:
    """`size` pixels across."""
    large = pygame.Surface((4 * size, 4 * size), pygame.SRCALPHA)
    middle = large.get_rect().center
    pygame.draw.circle(large, theme.ink, middle, 2 * size)
    pygame.draw.circle(large, theme.text, middle, 1.76 * size)
    sign = icon(name, round(2.6 * size), theme.ink)
    large.blit(sign, sign.get_rect(center=middle))
    return pygame.transform.smoothscale(large, (size, size))
