"""Four workspaces over one game, the menu that they share, and Show's ways of showing."""

import pygame
import pytest

from simulator.ui.kit.keeping import PICTURES
from simulator.ui.kit.theme import DARK
from tests.making import fighter, game_of

SMALL = {"size": (1280, 720)}


def duel(**keys):
    return game_of(fighter("ash", (2, 6), gang="A"), fighter("bole", (9, 6), gang="B"), **keys)


def tools(player):
    return [c.widget.label for c in player.app.gui.controls if player.app.frame.tools.contains(c.rect)]


def workspace(player):
    return player.app.operator.workspace.name


def test_each_workspace_has_only_its_own_tools(sit):
    player = sit(duel(), **SMALL)
    player.press("Rehearse")
    assert tools(player) == ["Move", "Shoot", "Push", "Door", "Hull", "Ruler", "Sight", "More tools", "Battle", "End"]
    player.press("Build")
    assert tools(player) == [
        "Select",
        "Tiles",
        "Terrain",
        "Walls",
        "Zones",
        "Board",
        "Scenario",
        "Fighter",
        "Gangs",
        "Generate",
        "Print",
    ]
    for name in ("Table", "Show"):
        player.press(name)
        assert workspace(player) == name and tools(player) and not {"Move", "Tiles"} & set(tools(player))


def test_the_first_launch_lands_on_a_checked_shot_which_outlasts_a_look_at_show(sit):
    player = sit("cargo-spur", **SMALL)
    assert workspace(player) == "Rehearse" and player.can("Roll it")
    player.press("Show", "Rehearse", "Roll it")
    assert player.session.game.log[0].startswith("Vex fires the boltgun at Krag")


def test_what_is_built_is_played_on_and_undone_from_another_workspace(sit):
    player = sit(duel(), **SMALL)
    player.press("Build", "Terrain")
    player.click((6, 3))
    player.press("Rehearse")
    assert len(player.state.layout.features) == 1
    player.press("Show", "Undo", "Build")
    assert not player.state.layout.features and player.control("Terrain").widget.on


@pytest.mark.parametrize(("key", "name"), [("C", "Table"), ("T", "Build"), ("A", "Build"), ("K", "Rehearse")])
def test_a_hotkey_brings_its_workspace_with_it(sit, key, name):
    player = sit(duel(), **SMALL)
    player.press("Show")
    player.key(key)
    assert workspace(player) == name


def test_a_click_beside_the_menu_only_closes_it(sit):
    player = sit(duel(), **SMALL)
    player.press("Build", "Terrain", "Menu")
    player.click((3, 3))
    assert not player.controls_named("Settings") and not player.session.game.cursor


@pytest.mark.parametrize("text", ["Usual", "Huge"])
@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1920, 1080)])
def test_the_bars_fit_the_window_and_nothing_on_them_overlaps(sit, size, text):
    player = sit(duel(), size=size)
    player.press("Settings", text)
    for name in ("Table", "Rehearse", "Build", "Show"):
        player.press(name)
        frame = player.app.frame
        rects = [c.rect for c in player.app.gui.controls if c.rect.h and not frame.side.contains(c.rect)]
        assert all(player.surface.get_rect().contains(rect) for rect in rects)
        assert all(len(rect.collidelistall(rects)) == 1 for rect in rects), name


def test_settings_change_the_window_and_are_remembered(sit):
    player = sit(duel(), **SMALL)
    usual = player.app.gui.unit
    player.press("Settings", "Bright", "Large", "Zooms")
    again = sit(duel(), **SMALL)
    assert again.app.gui.unit == pytest.approx(1.25 * usual) and not again.app.gui.theme.dark
    again.point((6, 3))
    before = again.app.board_input.camera.scale
    again.wheel(1)
    assert again.app.board_input.camera.scale > before


def test_help_names_every_colour_and_every_state_of_a_door(sit, written):
    sit(duel(), **SMALL).press("Help")
    assert {"The shot", "Stray risk", "Emergency", "Forced movement", "Oxygen"} <= set(written)
    assert {f"{state} door" for state in ("Open", "Shut", "Locked", "Destroyed")} <= set(written)


def test_a_tap_in_show_points_and_plays_nothing(sit):
    player = sit(duel(), **SMALL)
    player.key("P")
    player.click("ash")
    player.press("Show", "Window")
    player.click((5, 6))
    assert player.app.projector.ping and not player.session.game.cursor


def test_choosing_a_display_that_has_just_been_unplugged_says_so(sit):
    player = sit("airlock-nine", displays=[(1920, 1080), (1280, 720)])
    player.displays = player.displays[:1]
    player.app.projector.show_on(1)
    assert not player.app.projector.on and player.notice == "The projector has gone."


def test_a_tour_keeps_its_art_though_marks_were_left_on(sit):
    player = sit("airlock-nine", displays=[(1920, 1080), (1280, 720)])
    player.press("Show", "Projector", "Marks")
    view = player.app.projector.audience.view
    assert view.style == "overlay"
    player.press("Play the guided tour")
    assert view.style == "plain"
    player.press("End the tour")
    assert view.style == "overlay"


@pytest.mark.parametrize("presses", [(), ("Marks",), ("Models",), ("Tracker",)])
def test_a_shared_window_looks_the_same_wherever_a_secret_stands(sit, presses):
    pictures = []
    for at in ((5, 6.6), (10, 1.5)):
        game = game_of(
            fighter("ash", (2, 6), gang="A"), fighter("bole", (9, 6), gang="B"), fighter("spy", at, gang="B")
        )
        game.play(do="secret", things=["spy"])
        player = sit(game, **SMALL)
        player.app.preferences.settings.marks_only = False
        player.key("S")
        player.click("ash")
        player.click("bole")
        player.press("Show", "Window", *presses)
        pictures.append(pygame.image.tobytes(player.projected, "RGB"))
    assert pictures[0] == pictures[1]


def test_the_tracker_is_the_rooms_display_whatever_is_pointed_at(sit, written):
    player = sit(duel(), **SMALL)
    PICTURES.clear()  # so that the headline is set afresh
    player.press("Show", "Window", "Tracker", "Rehearse")
    pictures = []
    for place in ("bole", (6, 0)):
        player.point(place)
        pictures.append(pygame.image.tobytes(player.projected, "RGB"))
    assert pictures[0] == pictures[1] and "Round 1" in written


def test_in_table_a_click_in_the_rooms_picture_is_a_click_on_that_place(sit, monkeypatch):
    player, clicked = sit(duel(), **SMALL), []
    player.press("Show", "Window", "Turn 90°", "Table")
    monkeypatch.setattr(player.app.toolbox.tool, "click", clicked.append)
    pixel = player.app.projector.audience.camera.to_screen((3, 9))
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.controls.handle_projected(pygame.Event(kind, pos=pixel, button=1), 1.0)
    assert [pointer.at for pointer in clicked] == [pytest.approx((3, 9))] and not clicked[0].true_scale


def test_marks_alone_leave_the_real_terrain_unlit_whatever_the_theme(sit):
    player = sit(duel(), **SMALL)
    player.press("Settings", "Bright", "Show", "Window", "Marks")
    lit = pygame.surfarray.array3d(player.projected).max(axis=2) > max(DARK.panel)
    x, y = player.app.projector.audience.camera.to_screen((4.3, 9.3))
    assert player.projected.get_at((round(x), round(y)))[:3] == (0, 0, 0) and 0 < lit.mean() < 0.15
    assert not player.app.gui.theme.dark


@pytest.mark.parametrize("tracker", [(), ("Tracker",)])
def test_a_check_in_table_tells_the_room_nothing_of_a_secret_beside_its_line(sit, tracker):
    pictures = []
    for at in ((5, 3.6), (10, 10.5)):
        game = game_of(fighter("ash", (2, 9), gang="A"), fighter("spy", at, gang="B"))
        game.play(do="secret", things=["spy"])
        player = sit(game, **SMALL)
        player.press("Show", "Window", *tracker, "Table", "Missed")
        for place in ((2, 3), (9, 3)):
            player.click(place)
        player.move((0, 0))
        player.wait(10)
        pictures.append(pygame.image.tobytes(player.projected, "RGB"))
    assert pictures[0] == pictures[1]
