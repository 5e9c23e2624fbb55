import pygame
import pytest

from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK

SIZE = 640, 600
KEYSTONE = 1, 0.05, 0, 0, 1, 0, 0, 0.0003, 1


def spot():
    picture = pygame.Surface((48, 48), pygame.SRCALPHA)
    for radius in range(22, 0, -1):
        pygame.draw.circle(picture, (250 - 11 * radius, 0, 0), (24, 24), radius)
    return picture


def red_after(draw, **view):
    draw(canvas := Canvas(pygame.Surface(SIZE), Camera((0, 0, *SIZE), (0, 0), 50, **view), DARK, 1))
    return pygame.surfarray.array_red(canvas.surface).astype(int)


@pytest.mark.parametrize("view", [{"keystone": KEYSTONE}, {"bearing": 20}])
def test_a_stretched_light_is_much_as_a_warped_one(view):
    stretched = red_after(lambda canvas: canvas.light(spot(), (1, 1), 2), **view)
    warped = red_after(lambda canvas: canvas.picture(spot(), (-1, -1, 3, 3), pygame.BLEND_RGB_ADD), **view)
    assert abs(stretched - warped).sum() < 0.15 * warped.sum()


def test_a_large_light_drawn_in_parts_has_no_seam():
    def in_parts(canvas):
        for left in range(0, SIZE[0], 80):
            with canvas.within(pygame.Rect(left, 0, 80, SIZE[1])):
                canvas.light(spot(), (0, 0), 5.5)

    assert abs(red_after(in_parts) - red_after(lambda canvas: canvas.light(spot(), (0, 0), 5.5))).max() <= 3
