"""Nothing needs a hover, a right button or a key."""

import math

import pygame
import pytest

from simulator.ui.shell import fingers
from tests.making import fighter, game_of

SIZE = (1280, 720)


@pytest.fixture
def player(sit, monkeypatch):
    monkeypatch.setattr(fingers, "ON_A_TRACKPAD", False)
    player = sit(game_of(fighter("ash", (2, 6), gang="A"), fighter("bole", (9, 6), gang="B")), size=SIZE)
    player.press("Move")
    return player


def touch(player, kind, finger, pixel):
    """The first finger is also the mouse."""
    if finger == 0:
        mouse = {pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN, pygame.FINGERUP: pygame.MOUSEBUTTONUP}
        player.send(mouse.get(kind, pygame.MOUSEMOTION), pos=pixel, button=1, touch=True)
    player.send(kind, finger_id=finger, x=pixel[0] / SIZE[0], y=pixel[1] / SIZE[1])


def tap(player, place, seconds=0.0):
    is_control = isinstance(place, str) and place not in player.state.fighters
    player.tap_pixel(player.control(place).rect.center if is_control else player.pixel(place), seconds)


def test_two_fingers_carry_the_places_under_them_and_play_nothing(player):
    places, ends = ((4, 6), (7, 6)), ((300, 300), (700, 300))
    tap(player, "ash")
    for finger, place in enumerate(places):
        touch(player, pygame.FINGERDOWN, finger, player.pixel(place))
    starts = [player.pixel(place) for place in places]
    for step in range(1, 41):
        for finger, (start, end) in enumerate(zip(starts, ends, strict=True)):
            touch(player, pygame.FINGERMOTION, finger, tuple(pygame.Vector2(start).lerp(end, step / 40)))
    for finger, end in enumerate(ends):
        touch(player, pygame.FINGERUP, finger, end)
    player.settle()
    assert all(math.dist(player.pixel(place), end) < 2 for place, end in zip(places, ends, strict=True))
    assert not player.session.game.cursor
    tap(player, "Fit the board")
    assert player.pixel(places[0]) == pytest.approx(starts[0])


def test_a_trackpad_pans_both_ways_by_parts_of_a_notch_and_its_pinch_zooms(player):
    player.point((6, 3))
    (x, y), scale = player.pixel("ash"), player.app.board_input.camera.scale
    player.wheel(0.25, across=0.5)
    moved_x, moved_y = player.pixel("ash")
    assert x - moved_x == pytest.approx(2 * (moved_y - y)) and moved_y > y
    assert player.app.board_input.camera.scale == scale
    for _ in range(4):
        player.zoom(0.25)
    assert player.app.board_input.camera.scale == pytest.approx(1.15 * scale)


def test_the_zoom_buttons_undo_each_other_and_fit_a_finger(player):
    scale = player.app.board_input.camera.scale
    tap(player, "Zoom in")
    assert player.app.board_input.camera.scale > scale
    tap(player, "Zoom out")
    assert player.app.board_input.camera.scale == pytest.approx(scale)
    tap(player, "Table")
    for label in ("Zoom in", "Zoom out", "Fit the board", "Table", "Boards", "Undo", "Save", "Menu"):
        assert min(player.control(label).rect.size) >= 44, label


def test_a_fingers_first_tap_shows_a_move_and_the_second_plays_what_was_shown(player):
    tap(player, "ash")
    tap(player, (4, 3))
    tap(player, (5, 6))
    assert not player.session.game.cursor and player.app.toolbox.tool.pointer.at == pytest.approx((5, 6))
    x, y = player.pixel((5, 6))
    player.tap_pixel((x + 5, y - 4))
    assert player.state.fighters["ash"].at == pytest.approx((5, 6))


def test_another_finger_adds_a_waypoint_to_a_drag(player):
    touch(player, pygame.FINGERDOWN, 0, player.pixel("ash"))
    touch(player, pygame.FINGERMOTION, 0, player.pixel((2, 4)))
    touch(player, pygame.FINGERDOWN, 1, player.pixel((8, 9)))
    touch(player, pygame.FINGERUP, 1, player.pixel((8, 9)))
    touch(player, pygame.FINGERMOTION, 0, player.pixel((4, 4)))
    assert player.app.board_input.drag.length == pytest.approx(4)
    touch(player, pygame.FINGERUP, 0, player.pixel((4, 4)))
    assert player.state.fighters["ash"].at == pytest.approx((4, 4))


def test_buttons_stand_in_for_shift_and_esc(player):
    for place in ("ash", "Select several", "bole"):
        tap(player, place)
    assert player.session.selection.ids == ["ash", "bole"]
    tap(player, "Let go")
    assert not player.session.selection.ids


@pytest.mark.parametrize("tool", ["Move", "Ruler"])
def test_let_go_is_offered_only_while_something_is_held(player, tool):
    player.press(tool)
    player.key("Esc", "Esc")
    assert not player.can("Let go")
    player.click("ash")
    player.press("Let go")
    assert not player.can("Let go")


def test_terrain_is_turned_freed_from_the_grid_and_removed_by_taps(player):
    for place in ("Build", "Terrain", "Turn right", "No grid", (6.2, 3.1)):
        tap(player, place)
    (piece,) = player.state.layout.features
    assert piece.at == pytest.approx((6.2, 3.1)) and player.session.game.moment.step["turn"] == 15
    for place in ("Select", (6.2, 3.1), "Remove"):
        tap(player, place)
    assert not player.state.layout.features


def test_a_drag_scrolls_a_panel_and_presses_nothing(sit):
    player = sit(game_of(fighter("ash", (2, 6))), size=(1024, 640))
    player.press("Rules")
    scroller = player.app.sidebar.scroller
    chip = next(c for c in reversed(player.app.gui.controls) if scroller.area.contains(c.rect) and c.rect.h > 20)
    x, y = chip.rect.center
    touch(player, pygame.FINGERDOWN, 0, (x, y))
    touch(player, pygame.FINGERMOTION, 0, (x, y - 30))
    player.settle()
    touch(player, pygame.FINGERUP, 0, (x, y - 30))
    assert scroller.offset == 30 and not player.session.game.cursor and not player.app.typing


def test_a_long_press_tells_what_a_button_does_and_a_tap_why_it_is_refused(player, written):
    tap(player, "Push", seconds=1)
    assert player.app.toolbox.tool.name == "Move" and any(words.endswith("(P)") for words in written)
    tap(player, "Undo")
    assert "nothing to undo" in player.notice
