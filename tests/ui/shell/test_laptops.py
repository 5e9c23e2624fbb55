"""Held keys, trackpads, Cmd, and displays that are scaled or plugged in late."""

import pygame
import pytest

from simulator.ui.shell.keys import HeldKeys
from simulator.ui.shell.layout import unit_for
from tests.making import fighter, game_of


def down(key, mod=0, typed=""):
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=key, mod=mod, unicode=typed)


def up(key):
    return pygame.Event(pygame.KEYUP, key=key, scancode=key, mod=0)


def presses(*batches, typing=False):
    held = HeldKeys()
    return sum(e.type == pygame.KEYDOWN for batch in batches for e in held.without_stray_repeats(batch, typing))


@pytest.mark.parametrize(
    ("press", "typing", "repeats"),
    [
        (down(pygame.K_RETURN), False, False),
        (down(pygame.K_6, typed="6"), False, False),
        (down(pygame.K_BACKSPACE), False, False),
        (down(pygame.K_SPACE), False, False),
        (down(pygame.K_F5), False, False),
        (down(pygame.K_s, pygame.KMOD_LCTRL), False, False),
        (down(pygame.K_RETURN), True, False),
        (down(pygame.K_LEFT), False, True),
        (down(pygame.K_UP, pygame.KMOD_LSHIFT), False, True),
        (down(pygame.K_MINUS, typed="-"), False, True),
        (down(pygame.K_z, pygame.KMOD_LGUI), False, True),
        (down(pygame.K_BACKSPACE), True, True),
    ],
)
def test_only_arrows_zoom_undo_and_typing_repeat(press, typing, repeats):
    assert presses([press], [press], [press], typing=typing) == (3 if repeats else 1)


def test_repeats_that_pile_up_behind_a_slow_undo_are_dropped_but_quick_taps_all_count():
    def undo():
        return down(pygame.K_z, pygame.KMOD_LCTRL)

    assert presses([undo()], [undo(), undo(), up(pygame.K_z)]) == 1
    assert presses([undo(), up(pygame.K_z), undo(), up(pygame.K_z)]) == 2


def test_cmd_undoes_redoes_and_saves(sit):
    player = sit(game_of(fighter("ash", (2, 6))))
    player.drag("ash", (4, 6))
    player.key("Cmd+Z")
    assert player.session.game.cursor == 0
    player.key("Cmd+Shift+Z", "Cmd+S")
    assert player.session.game.cursor == 1 and player.app.dialogs.open and player.app.toolbox.tool.key == "M"


def test_text_is_as_large_to_the_eye_on_a_scaled_desktop_and_never_outgrows_the_window():
    assert unit_for((1920, 1008), desktop_scale=1.5) == pytest.approx(1.5 * unit_for((1280, 672)))
    assert unit_for((1024, 640), desktop_scale=2) == unit_for((1024, 640))


def test_calibration_starts_in_the_middle_of_a_retina_display(sit):
    player = sit("airlock-nine", size=(2880, 1800), displays=[(1440, 900)], ratio=2.0)
    player.press("Show", "Calibrate…")
    (left, top), _, (right, bottom), _ = player.app.projector.draft.corners
    assert ((left + right) / 2, (top + bottom) / 2, bottom - top) == pytest.approx((1440, 900, 0.8 * 1800))


def test_f5_finds_a_projector_that_the_system_has_not_announced(sit):
    player = sit("airlock-nine")
    player.app.projector.look_for_displays = lambda: player.displays.append((1280, 720))
    player.key("F5")
    assert player.projected.get_size() == (1280, 720)
    player.key("F5")
    assert len(player.displays) == 2  # switching off does not look
