"""Dice, showing their faces."""

from collections.abc import Sequence

import pygame

from simulator.dice.questions import Roll
from simulator.geometry.measure import along
from simulator.ui.kit import text
from simulator.ui.kit.theme import Theme

PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 x 3 grid
WORDS = {"flesh": "FW", "serious": "SI", "out": "OUT", "ammo": "1 !", "arrow": "→", "hit": "HIT"}
SETTING_UP = ("roles", "crew", "draw", "deployment")  # the log has these, and a tray would hide the zones
TOTALS = ("cool", "willpower", "intelligence")


def draw_dice(
    surface: pygame.Surface, rolls: Sequence[Roll], area: pygame.Rect, theme: Theme, unit: float
) -> pygame.Rect:
    """The latest rolls that fit, in a row at the bottom right of an area. Returns what they cover."""
    side, pitch = round(44 * unit), round(86 * unit)
    rolls = [roll for roll in rolls if roll.name not in SETTING_UP]
    rolls = rolls[-max(min(int(area.w * 0.68) // pitch, 10), 1) :]
    if not rolls:
        return pygame.Rect(area.bottomright, (0, 0))
    tray = pygame.Rect(0, 0, pitch * len(rolls) + 8 * unit, 82 * unit)
    tray.bottomright = round(area.right - 10 * unit), round(area.bottom - 8 * unit)
    pygame.draw.rect(surface, theme.panel, tray, border_radius=round(10 * unit))
    for place, roll in enumerate(rolls):
        die = pygame.Rect(0, tray.top + 9 * unit, side, side)
        die.centerx = round(tray.left + 4 * unit + pitch * (place + 0.5))
        pygame.draw.rect(surface, theme.text, die, border_radius=round(8 * unit))
        if roll.name == "bearing":
            arrow = [
                along(die.center, float(roll.face) + turn, side * size)
                for turn, size in ((0, 0.4), (145, 0.36), (180, 0.12), (215, 0.36))
            ]
            pygame.draw.polygon(surface, theme.panel, arrow)
        elif isinstance(roll.face, int) and roll.face in PIPS and roll.name not in TOTALS:
            for cell in map(int, PIPS[roll.face]):
                pip = die.centerx + (cell % 3 - 1) * side * 0.26, die.centery + (cell // 3 - 1) * side * 0.26
                pygame.draw.aacircle(surface, theme.panel, pip, side * 0.095)
        else:
            face = text.line(WORDS.get(str(roll.face), str(roll.face)), round(18 * unit), theme.panel, True)
            surface.blit(face, face.get_rect(center=die.center))
        name = text.line(roll.name, round(14 * unit), theme.dim, False, pitch)
        surface.blit(name, name.get_rect(midtop=(die.centerx, die.bottom + 4 * unit)))
    return tray
