"""The plate with two corners cut off, on which buttons, cards and labels are set."""

import pygame

from simulator.ui.kit.theme import Colour


def draw_cut_plate(
    surface: pygame.Surface, rect: pygame.Rect, cut: int, fill: Colour, edge: Colour | None, border: int
) -> None:
    """`cut` and `border` are in pixels. With no `edge` there is no border."""
    for colour, inset in ((edge, 0), (fill, border)) if edge else ((fill, 0),):
        left, top, right, bottom = rect.x + inset, rect.y + inset, rect.right - 1 - inset, rect.bottom - 1 - inset
        corner = cut - inset // 2
        upper = [(left, top + corner), (left + corner, top), (right, top)]
        lower = [(right, bottom - corner), (right - corner, bottom), (left, bottom)]
        pygame.draw.polygon(surface, colour, upper + lower)
