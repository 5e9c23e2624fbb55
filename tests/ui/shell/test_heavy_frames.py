"""What a frame puts off when it is short of time, and that it is soon made good."""

from itertools import count, pairwise

import pygame
import pytest

from simulator.ui.tools.risk import WHILE_DRAGGING, RiskTool


def side_of(player):
    return pygame.image.tobytes(player.surface.subsurface(player.app.frame.side), "RGB")


@pytest.fixture
def slow(sit):
    """Someone who is aiming on a machine where every frame is late."""
    player = sit("airlock-nine", size=(1280, 720))
    player.app.operator.view.clock = count().__next__
    player.session.selection.select(["nyx"])
    player.key("S")
    return player


def aim_at(player, place):
    enemies = [f for f in player.state.on_board if f.gang != player.state.fighters["nyx"].gang]
    player.move(player.pixel(enemies[place].id))
    player.wait(1 / 60)


def test_the_panel_follows_a_late_board_within_three_frames(slow):
    before, controls = side_of(slow), len(slow.app.gui.controls)
    aim_at(slow, -1)
    assert (side_of(slow), len(slow.app.gui.controls), slow.app.wait) == (before, controls, 0)
    for _ in range(3):
        aim_at(slow, -1)
    assert side_of(slow) != before


def test_a_panel_that_was_covered_does_not_wait(slow):
    slow.app.dialogs.ask("Over the panel", "Which it dims.", close="Carry on")
    slow.settle()
    dimmed = side_of(slow)
    slow.app.dialogs.close()
    aim_at(slow, -1)
    assert side_of(slow) != dimmed


def test_nor_does_one_for_another_tool(slow):
    before = side_of(slow)
    slow.app.toolbox.use(RiskTool)
    aim_at(slow, -1)
    assert side_of(slow) != before


@pytest.fixture
def projecting(sit):
    player = sit("airlock-nine", size=(1280, 720), displays=[(1280, 720), (800, 600)])
    player.session.selection.select(["nyx"])
    player.key("F5", "S")
    player.point("nyx")
    return player


def room_of(player):
    return pygame.image.tobytes(player.projected, "RGB")


def test_the_room_sits_out_a_zoom_and_then_cuts_to_it(projecting):
    before, audience = room_of(projecting), projecting.app.projector.audience
    scale = audience.camera.scale
    for notches in (3, 0, 0, 3):
        projecting.zoom(notches)
        projecting.wait(1 / 60)
        assert (room_of(projecting), projecting.app.wait) == (before, 0)
    projecting.settle()
    assert audience.camera.scale > 1.5 * scale


def test_a_black_out_does_not_wait_for_a_zoom(projecting):
    projecting.zoom(3)
    projecting.send(pygame.KEYDOWN, key=pygame.K_PERIOD, mod=0, unicode=".", scancode=0)
    projecting.wait(1 / 60)
    assert not any(room_of(projecting))


@pytest.mark.parametrize(("clock", "drawn"), [(float, 6), (count().__next__, 3)], ids=["in time", "late"])
def test_the_room_misses_at_most_every_other_frame_of_a_drag(projecting, clock, drawn):
    projecting.app.operator.view.clock = clock
    (x, y), pictures = projecting.state.fighters["nyx"].at, []
    projecting.drag("nyx", (x + 0.5, y), drop=False)
    for frame in range(7):
        projecting.move(projecting.pixel((x + 0.7 + frame / 5, y)))
        projecting.wait(1 / 60)
        pictures.append(room_of(projecting))
    assert sum(first != second for first, second in pairwise(pictures)) == drawn


@pytest.mark.parametrize(("label", "overlay"), [("Threat", "threat"), ("Firing positions", "positions")])
def test_a_slow_map_follows_a_drag_that_never_rests(sit, monkeypatch, label, overlay):
    monkeypatch.setattr("simulator.ui.tools.risk.PATIENCE", 0)
    player = sit("airlock-nine", size=(1280, 720))
    player.session.selection.select(["nyx"])
    player.key("K")
    player.press(label)
    (x, y), tool = player.state.fighters["nyx"].at, player.app.toolbox.tool
    player.move(player.pixel("nyx"))
    player.down()
    for frame in range(600):
        player.move(player.pixel((x + 0.5 + frame / 2000, y)))
        player.wait(1 / 60)
        if (found := tool.worker.answer) and found.state.fighters["nyx"].at != (x, y):
            break
    assert (found.overlay, found.cell) == (overlay, WHILE_DRAGGING[overlay]) and frame < 599


def test_art_is_baked_between_still_frames_until_there_is_input(sit):
    player = sit("airlock-nine", size=(1280, 720))
    player.app.preferences.settings.style = "full"
    player.settle()
    orders, looks = player.app.operator.view.still.bakery.orders, count()
    wanted = len(orders)
    player.input_waits = lambda: True
    player.app.bake_while_idle()
    assert len(orders) == wanted
    player.input_waits = lambda: len(orders) < wanted or next(looks) > 5000
    player.app.bake_while_idle()
    assert 0 < len(orders) < wanted


@pytest.mark.parametrize("tilted", [False, True])
def test_the_audience_is_not_sharpened_between_two_notches_of_a_wheel(sit, tilted):
    player = sit("airlock-nine", size=(640, 360))
    player.key("F5")
    player.app.board_input.tilt(tilted)
    player.settle()
    player.settle()
    view = player.app.projector.audience.view
    for notches in (1, 0, 0, 0) * 2:
        player.zoom(notches)
        player.wait(1 / 60)
        assert view.hurried and view.rough and player.app.wait < 1 / 60
    player.settle()
    player.draw()
    player.draw()
    assert not (view.hurried or view.rough)
