"""Buttons with pictures, of every kind of terrain and every ready tile."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame

from simulator.files.board import read_board
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.rules.core.catalogue import KINDS
from simulator.ui.art.backdrop import draw_backdrop
from simulator.ui.art.features import draw_model
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit import text
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Theme
from simulator.ui.kit.widgets import Button, Column

Size = tuple[int, int]
ACROSS = 4


def board_picture(state: State, size: Size, theme: Theme, margin: float = 2.5) -> pygame.Surface:
    picture = pygame.Surface(size)
    canvas = Canvas(picture, Camera((0, 0, *size)).fitted(state.deck.bounds, margin), theme, max(size[0] / 900, 0.3))
    draw_backdrop(canvas, state)
    for fighter in state.on_board:
        canvas.disc(fighter.at, max(fighter.radius, canvas.inches(7)), gang_colour(theme, state, fighter.gang))
    return picture


@lru_cache(maxsize=64)
def piece_picture(name: str, turns: int, size: Size, theme: Theme) -> pygame.Surface:
    board = f'setting = "zone-mortalis"\n[[piece]]\nname = "{name}"\nat = [0, 0]\nturn = {90 * turns}'
    return board_picture(read_board(board, "").state, size, theme, 0.3)


@lru_cache(maxsize=128)
def kind_picture(name: str, size: Size, theme: Theme) -> pygame.Surface:
    kind, picture = KINDS[name], pygame.Surface(size)
    feature = Feature(name, name, ((-2.0, 0.0), (2.0, 0.0))) if kind.fit else kind.feature(Layout(), name, [(0.0, 0.0)])
    picture.fill(theme.room)
    camera = Camera((0, 0, *size)).fitted(feature.geometry.bounds, 0.2 + feature.spread * 0.15)
    draw_model(Canvas(picture, camera, theme, size[0] / 110, "full" if theme.dark else "plain"), feature)
    return picture


def palette(column: Column, entries: Sequence[tuple[Button, Callable[[Size, Theme], pygame.Surface]]]) -> None:
    gui = column.gui
    for cell, (button, picture) in zip(column.grid(len(entries), ACROSS, 108, 6), entries, strict=True):
        colour, pad = gui.face(cell, button), gui.px(9)  # clear of the cut corner
        if cell.colliderect(gui.surface.get_clip()):
            gui.surface.blit(picture((cell.w - 2 * pad, gui.px(59)), gui.theme), (cell.left + pad, cell.top + pad))
            words = text.paragraph(button.label, gui.px(14), colour, False, cell.w, True)
            gui.surface.blit(words, words.get_rect(center=(cell.centerx, cell.bottom - gui.px(20))))
