"""The Risk tool, and how overlays are drawn."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame
import pytest
import shapely

from simulator import load
from simulator.analysis.maps import OVERLAYS, make_map
from simulator.analysis.maps.strays import BREACH
from simulator.ui.art.shading import colours_of
from simulator.ui.board.maps import add_map
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.theme import THEMES
from simulator.ui.shell.staging import stage, stage_in_public
from tests.making import game_of, obstacle, ours, theirs
from tests.ui.player import Player


def answer(player):
    """Draws frames for as long as the window asks for them."""
    for _ in range(5000):
        player.wait(0.2)
        if player.app.wait:
            return player.app.toolbox.tool.worker.answer
    raise AssertionError("the map was never finished")


@pytest.fixture
def player(tmp_path):
    player = Player(load("airlock-nine"), tmp_path)
    player.key("K")
    player.click("nyx")
    return player


def test_the_window_shows_the_map_that_python_makes_and_reads_out_a_cell(player):
    found = answer(player)
    assert found.cells() == make_map(player.session.game, "nyx").cells()
    x, y, chance = max(found.cells(), key=lambda cell: cell[2])
    player.point((x, y))
    assert any(label.startswith(f"Breach: {chance:.1%}") for label in player.labels)


def test_a_gauge_that_gives_way_to_the_legend_keeps_out_of_the_shaded_room(sit):
    player = sit("cargo-spur", size=(1920, 1080))
    signs, camera = player.app.operator.view.signs, player.app.board_input.camera
    player.key("K")
    before = {sign.words: sign.rect for sign in signs.placed}
    while player.app.toolbox.tool.worker.work:
        player.settle()
    player.settle()
    (sign,) = (sign for sign in signs.placed if sign.words == "HAB BLOCK")
    room = shapely.union_all([player.state.deck.tiles[id].polygon for id in sign.room.group])
    assert sign.rect != before["HAB BLOCK"]
    assert not room.buffer(-0.2).contains(shapely.Point(camera.to_board(sign.rect.center)))


def test_the_map_follows_a_drag_coarsely_and_sharpens_when_the_hand_rests(player):
    x, y = player.state.fighters["nyx"].at
    player.move(player.pixel("nyx"))
    player.down()
    player.move(player.pixel((x + 0.5, y)))
    for _ in range(50):
        player.draw()
    coarse = player.app.toolbox.tool.worker.answer
    assert (coarse.cell, coarse.state.fighters["nyx"].at) == (0.5, pytest.approx((x + 0.5, y), abs=0.02))
    assert answer(player).cell == 0.25


@pytest.mark.parametrize("name", OVERLAYS)
def test_each_overlay_has_a_button_and_leaves_the_game_alone(player, name):
    player.press(OVERLAYS[name].label)
    assert answer(player).overlay == name
    assert player.session.game.cursor == 0


def test_long_work_is_spread_over_frames_and_stops_with_the_tool(tmp_path):
    player = Player(load("the-wheel"), tmp_path)
    player.key("K")
    player.press("Hull exposure")
    assert (player.app.toolbox.tool.worker.answer, player.app.wait) == (None, 0)
    player.key("M")
    assert "map" not in player.session.tasks.running


def test_clicks_choose_the_target_and_pin_a_scatter(tmp_path):
    fighters = ours("me", (2, 6), "frag grenade"), theirs("near", (6, 6)), theirs("far", (10, 9))
    player = Player(game_of(*fighters), tmp_path)
    player.key("K")
    player.press("Firing positions")
    assert answer(player).title == "me → near"
    player.click("far")
    assert answer(player).title == "me → far"
    player.press("Scatter")
    player.click((8, 3))
    player.point((4, 10))
    assert answer(player).tags[0].at == pytest.approx((8, 3), abs=0.02)
    player.press("Leap")
    assert math.dist(answer(player).tags[0].at, (2, 6)) == pytest.approx(5)


def test_the_audience_sees_no_threat_from_a_secret_fighter(tmp_path):
    game = game_of(ours("me", (2, 6), "lasgun"), theirs("lurker", (10, 9), "lasgun"))
    game.history[0] = replace(game.history[0], state=replace(game.state, secrets=("lurker",)))
    player = Player(game, tmp_path)
    player.key("K")
    player.press("Threat")
    assert answer(player).applies
    board_input = player.app.board_input
    assert stage_in_public(board_input, stage(board_input)).headline.endswith("me has no enemy on the board.")


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("view", [{}, {"turns": 1}, {"keystone": (1, 0.05, 0, 0, 1, 0, 0, 0.0002, 1)}])
def test_a_cell_is_drawn_in_its_place_in_its_bands_colour(theme, view):
    game = game_of(ours("me", (2, 6), "boltgun"), feature=[obstacle(11.2, 9, 12, 12, 3)])
    found, scene, surface = make_map(game, "me", cell=1), Scene(game.state), pygame.Surface((900, 900))
    camera = Camera((0, 0, 900, 900), **view).fitted(game.state.deck.bounds)
    add_map(scene, found)
    BoardView().draw(surface, scene, camera, theme, 1)
    colours, bands = np.array(colours_of(BREACH, theme)), set()
    for at in ((10.5, 1.5), (10.5, 9.5), (8.5, 1.5), (4.5, 9.5)):
        drawn = np.array(surface.get_at(camera.to_screen(at))[:3])
        under = (drawn - 0.15 * np.array(theme.room)) / 0.85
        assert np.abs(colours - under).sum(axis=1).argmin() == BREACH.bands(found.at(at))
        bands.add(int(BREACH.bands(found.at(at))))
    assert len(bands) > 1


# Machado, Oliveira and Fernandes (2009), at full severity, in linear RGB.
EYES = {
    "all colours": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("eye", EYES)
def test_the_scale_is_ordered_by_lightness_for_every_kind_of_colour_vision(theme, eye):
    linear = (np.array([theme.room, *colours_of(BREACH, theme)]) / 255) ** 2.2
    lightness = 116 * np.cbrt((linear @ np.transpose(EYES[eye])).clip(0, 1) @ (0.2126, 0.7152, 0.0722))
    assert min((b - a) * (1 if theme.dark else -1) for a, b in pairwise(lightness)) > 4
