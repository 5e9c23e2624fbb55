"""Two fingers on a touch screen, which pan and pinch. One finger arrives as the mouse."""

import math
import sys

import pygame

from simulator.geometry.measure import Point, between
from simulator.ui.tools.board_input import BoardInput

TOUCHES = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
ON_A_TRACKPAD = sys.platform == "darwin"  # no Mac has a touch screen, and its trackpad pans by scrolling


class Fingers:
    def __init__(self) -> None:
        self.down: dict[int, Point] = {}
        self.gesturing = False  # from the second finger's touch until the last has lifted

    def handle(self, event: pygame.Event, size: tuple[int, int], board_input: BoardInput | None) -> None:
        """`board_input` is None while the board is not to be moved."""
        before = list(self.down.values())
        if event.type == pygame.FINGERUP:
            self.down.pop(event.finger_id, None)
        else:
            self.down[event.finger_id] = event.x * size[0], event.y * size[1]
        after = list(self.down.values())
        self.gesturing = not ON_A_TRACKPAD and (len(after) > 1 or (self.gesturing and bool(after)))
        if board_input and len(before) == len(after) == 2:
            (x0, y0), (x, y) = between(before[0], before[1], 0.5), between(after[0], after[1], 0.5)
            if not ON_A_TRACKPAD:
                board_input.pan(x - x0, y - y0)
            spread = max(math.dist(*after), 1) / max(math.dist(*before), 1)
            board_input.zoom(spread, board_input.pixel if ON_A_TRACKPAD else (x, y))

    def lift(self) -> None:
        self.down, self.gesturing = {}, False
