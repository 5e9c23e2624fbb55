"""What the colours and shapes on the board mean. The shapes are cut from a small board, drawn as any other is."""

from functools import lru_cache

import pygame

from simulator.files.board import read_board
from simulator.geometry.measure import Point
from simulator.model.state import State
from simulator.ui.art.gauges import gauge_picture
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Column

SAMPLE = """
tile = [{ kind = "compartment", at = [0, 0] }, { kind = "compartment", at = [12, 0] }]
door = [
  { ends = [[2, 3], [5, 3]], state = "open" },
  { ends = [[7, 3], [10, 3]], state = "closed" },
  { ends = [[2, 8], [5, 8]], state = "locked" },
  { ends = [[7, 8], [10, 8]], state = "destroyed" },
]
fighter = [{ name = "A", gang = "A", at = [15, 6] }, { name = "B", gang = "B", at = [17, 6], facing = 180 }]
"""
BREACH = (18, 0)
SHAPES: dict[Point, tuple[str, str]] = {
    (3.5, 3): ("Open door", "Air and shots pass"),
    (8.5, 3): ("Shut door", "Anyone may open it"),
    (3.5, 8): ("Locked door", "It must be forced, or opened at a terminal"),
    (8.5, 8): ("Destroyed door", "It cannot be shut again"),
    BREACH: ("Breach", "A hole in the hull, which leaks and pulls"),
    (16, 6): ("Fighters", "In their gang's colour, facing the way they point"),
}
PICTURE, ROW, INCHES_ACROSS = 96, 54, 4.4


@lru_cache(maxsize=2)
def _sample(breached: bool) -> State:
    """A breach reddens the whole room, so only its own picture has one."""
    return read_board(f"{SAMPLE}breach = [{{ at = {list(BREACH)} }}]" if breached else SAMPLE, "").state


@lru_cache(maxsize=2 * len(SHAPES))
def _cut_out(centre: Point, size: tuple[int, int], theme: Theme, unit: float) -> pygame.Surface:
    picture, camera = pygame.Surface(size), Camera((0, 0, *size), centre, size[0] / INCHES_ACROSS)
    scene = Scene(_sample(centre == BREACH), over=[lambda canvas: canvas.labels.clear()], gauges=False)
    BoardView().draw(picture, scene, camera, theme, unit)
    return picture


def _row(column: Column, name: str, meaning: str, colour: Colour) -> pygame.Rect:
    """Returns the place for its picture."""
    gui, rect = column.gui, column.take(ROW - 6, 6)
    left = rect.left + gui.px(PICTURE + 14)
    gui.write(name, 18, colour, True, rect.right - left, bottomleft=(left, rect.centery))
    gui.write(meaning, 16, gui.theme.dim, False, rect.right - left, topleft=(left, rect.centery))
    return pygame.Rect(rect.topleft, (gui.px(PICTURE), rect.h))


def colours(column: Column) -> None:
    gui, theme = column.gui, column.theme
    column.heading("Colours")
    for colour, icon, name, meaning in (
        (theme.accent, "shoot", "The shot", "Its line, its target and its chance to hit"),
        (theme.stray, "stray", "Stray risk", 'Whoever is within 1" of a miss'),
        (theme.danger, "hull", "Emergency", "A breach, or a lock-down"),
        (theme.drift, "push", "Forced movement", "Knockback, recoil, drift and suction"),
        (theme.air, "air", "Oxygen", "What is left, and what to roll for it"),
        (theme.good, "opened", "The way is clear", "An open door, or a base that fits"),
        (theme.text, "select", "Neutral", "The selection, a move, measures and shut doors"),
    ):
        gui.card(rect := _row(column, name, meaning, colour), colour)
        gui.icon(icon, 30, theme.ink, center=rect.center)


def shapes(column: Column) -> None:
    gui, theme = column.gui, column.theme
    column.heading("Shapes")
    for centre, (name, meaning) in SHAPES.items():
        rect = _row(column, name, meaning, theme.text)
        gui.surface.blit(_cut_out(centre, rect.size, theme, gui.unit), rect)
    rect = _row(column, "Oxygen gauge", "A lit segment for each token that is left", theme.text)
    gauge = gauge_picture(4, 6, rect.h // 2, theme)
    gui.surface.blit(gauge, gauge.get_rect(center=rect.center))
