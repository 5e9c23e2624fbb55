"""Where each part of the window goes."""

from typing import NamedTuple

import pygame

from simulator.ui.kit.widgets import FINGER
from simulator.ui.workspaces.workspace import Workspace

SMALLEST = (1024, 640)  # the window that the layout needs, on a desktop at 100%
LEAST_UNITS = (1280, 760)  # that the bars need, however large the text is made
TOP, RAIL, BAR = 64, 88, 126
SIDE, WIDE_SIDE = 444, 480


class Frame(NamedTuple):
    board: pygame.Rect
    top: pygame.Rect = pygame.Rect()
    tools: pygame.Rect = pygame.Rect()
    side: pygame.Rect = pygame.Rect()
    hint: pygame.Rect = pygame.Rect()


def unit_for(size: tuple[int, int], text_size: float = 1.0, desktop_scale: float = 1.0) -> float:
    """How many pixels stand for one at 1080p. Small windows keep text that can be read, and none outgrows its bars."""
    width, height = size
    readable = 0.75 * max(min(desktop_scale, width / SMALLEST[0], height / SMALLEST[1]), 1)
    usual = max(min(width / 1920, height / 1080), readable)
    return max(min(usual * text_size, width / LEAST_UNITS[0], height / LEAST_UNITS[1]), readable)


def play_area(size: tuple[int, int], unit: float, workspace: Workspace) -> pygame.Rect:
    """All that is below the top bar and beside the panel."""
    top, side = round(TOP * unit), round((WIDE_SIDE if workspace.bar else SIDE) * unit)
    return pygame.Rect(0, top, max(size[0] - side, 1), max(size[1] - top, 1))


def frame_for(size: tuple[int, int], unit: float, workspace: Workspace, room: pygame.Rect) -> Frame:
    """`room` is what the gang strip leaves of the play area."""
    left, foot = (0, round(BAR * unit)) if workspace.bar else (round(RAIL * unit), 0)
    hint = pygame.Rect(left, 0, room.w - left, round(FINGER * unit))
    hint.bottom = room.bottom - foot
    return Frame(
        board=pygame.Rect(left, room.top, max(hint.w, 1), max(hint.top - room.top, 1)),
        top=pygame.Rect(0, 0, size[0], room.top),
        tools=pygame.Rect(0, hint.bottom, room.w, foot) if workspace.bar else pygame.Rect(0, room.top, left, room.h),
        side=pygame.Rect(room.right, room.top, size[0] - room.right, size[1] - room.top),
        hint=hint,
    )
