"""The tilted view: what the pointer picks, each tool, and the picture."""

import math
import random

import numpy as np
import pygame
import pytest

from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.board.tilted.curtain import stretches_of
from simulator.ui.board.tilted.picking import pick
from simulator.ui.kit.camera import PITCH, Camera
from simulator.ui.kit.theme import DARK
from simulator.ui.picture import save_picture
from simulator.ui.projector.calibration import first_guess
from tests.making import (
    area,
    board_text,
    duel,
    feature,
    game_of,
    obstacle,
    ours,
    row_of_rooms,
    table_of,
    theirs,
    two_rooms,
)
from tests.running import selene

SIZE = {"size": (1280, 720)}
PLATFORM = area("platform", 8, 6, 16, 14, height=3, id="deck")


def gantry(*fighters, features=()):
    return table_of(*fighters, size=(24, 24), setting="sector-mechanicus", feature=[PLATFORM, *features])


def camera_for(game, bearing=20, size=(480, 320)):
    return Camera((0, 0, *size), bearing=bearing).fitted(game.state.deck.bounds)


def drawn(game, camera, view=None, **scene):
    surface = pygame.Surface(camera.viewport[2:])
    (view or BoardView()).draw(surface, Scene(game.state, **scene), camera, DARK, 0.5)
    return pygame.surfarray.array3d(surface).astype(int)


def colour_at(pixels, camera, x, y, z):
    return pixels[tuple(round(part) for part in camera.at_height(z).to_screen((x, y)))]


@pytest.fixture
def tilted(sit):
    def sit_down(game, *keys, **settings):
        player = sit(game, **SIZE | settings)
        player.press("Tilted")
        player.key(*keys)
        return player

    return sit_down


def test_an_inch_up_and_an_inch_away_are_shortened_by_the_pitch():
    camera = Camera((0, 0, 200, 200), scale=10, bearing=0)
    assert camera.to_screen((1, -1)) == pytest.approx((110, 100 - 10 * math.sin(math.radians(PITCH))))
    assert camera.at_height(2).to_screen((0, 0)) == pytest.approx((100, 100 - 20 * math.cos(math.radians(PITCH))))


@pytest.mark.parametrize("bearing", [20, 65, 200, 335])
def test_a_pixel_of_a_platform_picks_that_place_at_that_height(bearing):
    game, dice = gantry(), random.Random(bearing)
    camera = camera_for(game, bearing)
    for _ in range(8):
        at = dice.uniform(8.5, 15.5), dice.uniform(6.5, 13.5)
        pixel = camera.at_height(3).to_screen(at)
        assert pick(game.state, math.inf, camera, pixel, 0) == (pytest.approx(at, abs=0.01), 3, None)
        assert pick(game.state, 0, camera, pixel, 0) == (pytest.approx(camera.to_board(pixel)), 0, None)


def test_the_pointer_reaches_in_under_a_platform_and_finds_what_is_there(tilted, written):
    player = tilted(gantry(ours("me", (12, 17)), features=[feature("loot-casket", (14, 13.2))]), "M")
    player.point((14, 13.2, 0.3))
    assert any(words.lower().startswith("loot casket") for words in written)
    player.click("me")
    player.click((11, 13.3))
    assert (player.state.fighters["me"].at, player.state.fighters["me"].z) == (pytest.approx((11, 13.3), abs=0.02), 0)


def test_the_side_of_a_tall_thing_picks_the_thing_and_not_the_floor_behind_it():
    game = table_of(feature=[obstacle(10, 10, 14, 14, height=4)])
    camera = camera_for(game)
    (x, y), z, _ = pick(game.state, math.inf, camera, camera.at_height(2).to_screen((12, 14)), 0)
    assert (x, y, z) == (pytest.approx(12, abs=0.2), pytest.approx(14, abs=0.2), 4)


def test_a_fighter_is_picked_by_the_head_and_one_in_the_open_before_one_who_shows_through(tilted):
    game = gantry(ours("under", (12, 9)), ours("plain", (3, 20)))
    player = tilted(game, "M")
    assert "under, below" in player.labels
    player.click((3, 20, 1.2))
    assert player.session.selection.ids == ["plain"]
    player.click("under")
    assert player.session.selection.ids == ["under"]
    camera = camera_for(game)
    pixel = camera.to_screen((12, 9))
    state = gantry(ours("under", (12, 9)), ours("over", (*camera.at_height(3).to_board(pixel), 3))).state
    assert [pick(state, level, camera, pixel, 0).fighter.id for level in (math.inf, 0)] == ["over", "under"]


def test_a_fighter_who_is_dragged_by_the_head_lands_by_their_base_on_a_platform(tilted):
    player = tilted(gantry(ours("me", (3, 20))), "R")
    player.key("S")
    player.drag((3, 20, 1), (12, 10, 4))
    assert (player.state.fighters["me"].at, player.state.fighters["me"].z) == (pytest.approx((12, 10), abs=0.02), 3)


def play_with(player, key, *places):
    player.key(key)
    for place in places:
        player.point(place)
        player.click(place)
    return player.labels


@pytest.mark.parametrize(
    "key, places",
    [
        ("M", ["me", (4, 8)]),
        ("S", ["me", "foe"]),
        ("B", ["me", (8, 8)]),
        ("L", ["me", (5, 9)]),
        ("P", ["foe", (8, 9)]),
        ("D", [(12, 6)]),
        ("H", [(6, 0)]),
        ("R", ["me", "foe"]),
        ("V", ["me"]),
        ("A", [(5, 3)]),
        ("N", []),
    ],
)
def test_a_tool_does_what_it_does_in_the_plan(sit, tilted, key, places):
    def board():
        return game_of(ours("me", (2, 6), "boltgun", "frag grenade"), theirs("foe", (8, 6)), **two_rooms("closed"))

    plan, tilt = sit(board(), **SIZE), tilted(board())
    labels = play_with(plan, key, *places), play_with(tilt, key, *places)
    assert tilt.state.doors == plan.state.doors and len(tilt.session.game.history) == len(plan.session.game.history)
    for things in (lambda state: state.on_board, lambda state: state.breaches):
        places = [[part for thing in things(player.state) for part in thing.at] for player in (plan, tilt)]
        assert places[1] == pytest.approx(places[0], abs=0.15)
    assert {label for label in labels[0] if "%" in label} == {label for label in labels[1] if "%" in label}


def test_a_map_shades_a_platform_where_it_stands(tilted):
    player = tilted(gantry(ours("me", (12, 12, 3), "boltgun"), theirs("foe", (3, 20), "boltgun")), "K")
    before = pygame.surfarray.array3d(player.surface)
    player.press('3"', "Threat")
    while player.app.toolbox.tool.worker.work:
        player.session.tasks.running["map"]()
    player.settle()
    changed = (pygame.surfarray.array3d(player.surface) != before).any(axis=2)
    assert colour_at(changed, player.app.board_input.camera, 9.5, 12.5, 3)
    assert not colour_at(changed, player.app.board_input.camera, 20, 20, 0)


def test_terrain_is_drawn_on_a_platform_and_moved_by_its_top(tilted):
    player = tilted(gantry(), "T")
    player.press("Terrain")
    player.drag((9, 8, 3), (11, 10, 3))
    crate = player.state.layout.features[-1]
    assert (crate.geometry.bounds, crate.bottom) == (pytest.approx((9, 8, 11, 10)), 3)
    player.press("Select")
    player.drag((10, 9, crate.top), (13, 11, crate.top))
    assert player.state.layout.features[-1].geometry.bounds == pytest.approx((12, 10, 14, 12))


def test_a_tile_is_laid_and_table_follows_a_miss(tilted):
    player = tilted(game_of(), "T")
    player.press("Straight")
    player.click((15.7, 6.6))
    assert player.state.layout.tiles[1].at == (12, 3)
    player.press("Table", "Missed", "Lasgun")
    for place in ((2, 8), (5, 4)):
        player.click(place)
    player.press("Breached")
    assert player.state.breaches[0].at == pytest.approx((8, 0), abs=0.05)


def test_keys_and_taps_tilt_turn_and_pick_a_level(sit):
    player = sit(gantry(), **SIZE)
    seen = []
    for key in ("G", "[", "G", "G", "]"):
        player.key(key)
        seen.append(player.app.board_input.camera.bearing)
    player.press("Walk right")
    assert [*seen, player.app.board_input.camera.bearing] == [20, 65, None, 65, 20, 335]
    for key, level in (("X", 3), ("X", 0), ("X", 0), ("W", 3), ("W", math.inf)):
        player.key(key)
        assert player.session.selection.level == level


def test_the_audience_is_tilted_too_unless_it_is_calibrated(tilted):
    player = tilted(gantry(), "F5", displays=[(1280, 720), (640, 360)])
    projector = player.app.projector
    assert projector.audience.camera.tilted
    projector.keep(first_guess((640, 360)))
    player.settle()
    assert not projector.audience.camera.tilted and player.app.board_input.camera.tilted


def test_a_hidden_fighter_shows_through_in_their_gangs_colour():
    game = gantry(ours("me", (12, 9)))
    camera = camera_for(game)
    change = colour_at(drawn(game, camera) - drawn(gantry(), camera), camera, 12, 9, 0.8)
    assert change[2] > 25 and change[2] > change[0] + 25


def test_a_shot_runs_at_its_true_height_and_its_curtain_hangs_to_the_floor(tilted):
    player = tilted(gantry(ours("me", (15, 13, 3), "lasgun"), theirs("foe", (23, 21))), "R")
    before = pygame.surfarray.array3d(player.surface).astype(int)
    player.key("S")
    player.click("me")
    player.point("foe")
    pixels, camera = pygame.surfarray.array3d(player.surface).astype(int), player.app.board_input.camera
    assert tuple(colour_at(pixels, camera, 21, 19, 1.25 + 0.75)) == DARK.accent
    red, _, blue = colour_at(pixels - before, camera, 18, 16, 0.8)
    assert red > blue + 15


def baked(view, game, camera):
    drawn(game, camera, view)
    while view.baking:
        view.bake(0.05)
        drawn(game, camera, view)
    return drawn(game, camera, view)


def test_the_window_ends_with_the_picture_that_a_command_makes_and_a_door_renews_only_its_part():
    game = game_of(tile=row_of_rooms(4), door=[{"between": ["a", "b"], "state": "closed", "id": "hatch"}])
    camera, view = camera_for(game, size=(640, 300)), BoardView(live=True)
    assert np.array_equal(baked(view, game, camera), drawn(game, camera))
    before = dict(view.tilted.patches.kept)
    game.play(do="door", door="hatch", state="locked")
    assert np.array_equal(baked(view, game, camera), drawn(game, camera))
    renewed = [block for block, patch in view.tilted.patches.kept.items() if patch.picture is not before[block].picture]
    assert 0 < len(renewed) < len(before) / 2


@pytest.mark.parametrize("style", ["full", "plain", "overlay"])
def test_a_picture_is_tilted_in_each_style(tmp_path, style):
    for view in ("plan", "tilted"):
        save_picture(duel("lasgun"), tmp_path / f"{view}.png", (320, 240), style=style, view=view)
    plan, tilt = (pygame.surfarray.array3d(pygame.image.load(tmp_path / f"{view}.png")) for view in ("plan", "tilted"))
    assert (plan != tilt).any(axis=2).mean() > 0.02


def test_render_leaves_no_trace_of_a_secret(tmp_path):
    secret = {"feature": [obstacle(4, 4, 6, 6, height=3, secret=True)]}
    for name, tables in (("with", secret), ("without", {})):
        (board := tmp_path / f"{name}.toml").write_text(board_text(name="Hold", **tables))
        selene("render", str(board), "-o", str(board.with_suffix(".png")), "--view", "tilted", "--size", "320x240")
    pictures = (pygame.image.load(tmp_path / f"{name}.png") for name in ("with", "without"))
    assert np.array_equal(*map(pygame.surfarray.array3d, pictures))


def test_a_line_is_out_of_view_just_where_a_platform_is_in_front_of_it():
    game = gantry()
    camera = camera_for(game, bearing=0)
    canvas = BoardView().draw(pygame.Surface((480, 320)), Scene(game.state), camera, DARK, 0.5)
    with canvas.at_height(1):
        (_, first), (ends, second), (_, third) = stretches_of(canvas, (2, 8), (22, 8))
    assert (first, second, third) == (False, True, False)
    assert [x for x, _ in ends] == pytest.approx([8, 16], abs=0.5)


def test_reach_shows_under_a_platform_with_no_level_picked(tilted):
    game = table_of(ours("me", (14, 21)), theirs("foe", (33, 33)), feature=[area("platform", 8, 8, 20, 20, height=6)])
    player = tilted(game, "M")
    pixel = tuple(map(round, player.pixel((13, 19, 0))))
    while player.app.operator.view.baking:
        player.settle()
    before = player.surface.get_at(pixel)
    player.session.selection.select(["me"])
    player.settle()
    assert player.surface.get_at(pixel).r >= before.r + 25
