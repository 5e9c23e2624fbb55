import pygame
import pytest

from simulator.ui.kit.icons import ICONS, icon


@pytest.mark.parametrize("name", ICONS)
def test_an_icon_is_a_smooth_shape_in_its_own_colour_on_a_clear_ground(name):
    picture = icon(name, 32, (200, 100, 50))
    alpha = pygame.surfarray.array_alpha(picture)
    assert 0.04 < (alpha > 127).mean() < 0.7
    assert abs(pygame.surfarray.array3d(picture).astype(int) - (200, 100, 50)).max() <= 4
