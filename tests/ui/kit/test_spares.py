import pygame

from simulator.ui.kit.spares import borrowed, filled, stretched


def test_a_surface_is_lent_again_only_once_no_part_of_it_is_in_use():
    first = filled((700, 500), (1, 2, 3))
    whole, part = first.get_parent(), first.subsurface(10, 10, 50, 50)
    del first
    others = [filled((690, 510), (9, 9, 9)) for _ in range(20)]
    assert part.get_at((0, 0)) == (1, 2, 3) and whole not in [one.get_parent() for one in others]
    del part
    assert borrowed((680, 490)).get_parent() is whole


def test_a_much_larger_spare_is_lent_only_briefly(monkeypatch):
    monkeypatch.setattr("simulator.ui.kit.spares._spares", [])
    large = borrowed((1900, 1000)).get_parent()
    kept = borrowed((300, 300))
    assert kept.get_parent() is not large and borrowed((300, 300), briefly=True).get_parent() is large


def test_a_picture_is_stretched_as_pygame_would_over_whatever_was_there():
    picture = pygame.Surface((30, 20), pygame.SRCALPHA)
    pygame.draw.circle(picture, (200, 100, 50, 128), (12, 9), 8)
    for smooth, scale in ((False, pygame.transform.scale), (True, pygame.transform.smoothscale)):
        filled((601, 403), (255, 255, 255, 255))
        made, expected = stretched(picture, (601, 403), smooth), scale(picture, (601, 403))
        assert pygame.image.tobytes(made, "RGBA") == pygame.image.tobytes(expected, "RGBA")
