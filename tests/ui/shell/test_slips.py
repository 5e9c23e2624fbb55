"""A slip of the hand loses neither the board nor the game, and does nothing that was not meant."""

import numpy as np
import pygame
import pytest
import shapely

from simulator.ui.kit.camera import Camera
from simulator.ui.shell.app import App
from tests.making import duel


@pytest.mark.parametrize("tilted", [False, True])
@pytest.mark.parametrize("way", [(0, -1), (0, 1), (1, 0), (-1, -1)])
def test_the_board_cannot_be_scrolled_out_of_sight(sit, way, tilted):
    player = sit("the-wheel")
    player.app.board_input.tilt(tilted)
    player.point(player.state.deck.middle)
    for _ in range(60):
        player.wheel(way[1], way[0])
    assert shapely.Polygon(player.app.board_input.camera.outline).intersects(player.state.deck.floor)


@pytest.fixture
def display(monkeypatch):
    """pygame_gui sets no text without one."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    yield
    pygame.display.quit()


def test_one_esc_closes_a_list_whose_search_took_the_keyboard(sit, display):
    player = sit(duel("lasgun"))
    player.press("Weapon", "Other…")
    assert player.typing_in == "Any gun"
    App.type_into(player.app, player.control("Any gun"))
    player.key("Esc")
    assert not player.app.typing and not player.controls_named("Any gun")


def test_a_click_that_ends_typing_which_is_refused_presses_nothing(sit, display):
    player = sit(duel("lasgun"), displays=[(1920, 1080), (1280, 720)])
    player.press("Show", "Calibrate…")
    App.type_into(player.app, player.control("Across"))
    player.app.typing.entry.set_text("wide")
    player.press("Lock at true scale")
    assert "not a number" in player.notice
    assert player.app.projector.draft and not player.app.projector.calibration


def test_a_button_that_a_key_has_made_out_of_date_is_not_pressed(sit):
    player = sit(duel("lasgun"))
    player.session.play(do="move", fighter="ash", to=(3, 6))
    player.settle()
    undo = player.control("Undo")
    player.send(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL, unicode="z", scancode=0)
    assert player.session.game.cursor == 0
    assert player.app.gui.control_at(undo.rect.center) is None


def test_boards_does_not_offer_to_carry_on_the_game_that_was_carried_on(sit):
    player = sit("airlock-nine")
    player.session.play(do="end-phase")
    player.app.file_menu.open("the-wheel")
    player.app.file_menu.open(player.session.files.autosaves.all()[0].path)
    assert not player.notice  # nothing was done on the wheel
    player.session.play(do="end-phase")
    player.press("Boards")
    assert player.controls_named("Autosaves")
    assert not [one for one in player.app.gui.controls if one.widget.label.startswith("Carry on")]


@pytest.mark.parametrize("do", ["start-battle", "end-phase"])
def test_opening_another_board_says_where_the_game_has_gone(sit, do):
    player = sit("airlock-nine")
    player.session.play(do=do)
    player.app.file_menu.open("the-wheel")
    assert "Airlock Nine is kept under Boards" in player.notice
    assert [one.name for one in player.session.files.autosaves.all()] == ["Airlock Nine"]


def test_a_camera_that_is_fitted_to_an_array_has_a_scale_that_pillow_takes():
    assert type(Camera((0, 0, 640, 480)).fitted(np.array([0.0, 0.0, 12.0, 12.0])).scale) is float
