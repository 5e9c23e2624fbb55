"""The Move tool's shading, and the clicks that climb, leap or take two Moves."""

import pytest
import shapely

from simulator.ui.tools import reach
from tests.making import area, feature, obstacle, ours, table_of, theirs


def moving(sit, *pieces, at=(10, 10), m=4):
    game = table_of(
        ours("me", at, stats={"m": m}), theirs("foe", (33, 33)), setting="sector-mechanicus", feature=pieces
    )
    player = sit(game)
    player.key("M")
    player.click("me")
    return player


def test_each_band_ends_where_its_inches_run_out(sit):
    player = moving(sit)
    session, me = player.session, player.state.fighters["me"]
    bands = reach.one_move(session, me, 4), reach.two_moves(session, me), reach.charge(session, me, reach.GREATEST_ROLL)
    assert [band.from_above.bounds[2] for band in bands] == pytest.approx([14, 18, 17], abs=0.05)


def test_sprint_doubles_the_second_move(sit):
    game = table_of(ours("me", (14, 14), stats={"m": 4}, skills=["Sprint"]), theirs("foe", (33, 33)), mode="battle")
    game.play(do="activate", fighter="me")
    player = sit(game)
    player.key("M")
    player.click("me")
    assert reach.two_moves(player.session, player.state.fighters["me"]).from_above.bounds[2] == pytest.approx(
        26, abs=0.05
    )
    player.click((25.5, 14))
    assert player.state.fighters["me"].at == pytest.approx((25.5, 14), abs=0.05)


def test_a_click_beyond_one_move_plays_two_and_beyond_two_plays_none(sit):
    player = moving(sit)
    player.click((17, 10))
    assert player.session.game.cursor == 2 and player.state.fighters["me"].at == pytest.approx((17, 10), abs=0.05)
    player.click((27, 10))
    assert player.session.game.cursor == 2


def test_two_moves_of_four_inches_climb_a_five_inch_ladder(sit):
    player = moving(sit, area("platform", 11, 6, 17, 14, height=5), feature("ladder", (11, 10), height=5))
    assert reach.two_moves(player.session, player.state.fighters["me"]).from_above.contains(shapely.Point(12, 10))
    player.point((12, 10))
    assert any('5" up' in words and "two Moves" in words for words in player.labels)
    player.click((12, 10))
    assert player.state.fighters["me"].z == 5 and player.session.game.cursor == 2


def test_a_click_on_a_structure_stands_on_it_and_one_beside_it_comes_down(sit):
    player = moving(sit, obstacle(11, 8, 15, 12, height=1), m=6)
    player.click((12.5, 10))
    assert player.state.fighters["me"].z == 1
    player.click((10, 10))
    assert player.state.fighters["me"].z == 0


def test_a_move_over_a_gap_says_that_it_leaps(sit):
    floors = area("platform", 4, 6, 11, 14, height=6), area("platform", 12.5, 6, 20, 14, height=6)
    player = moving(sit, *floors, at=(10, 10, 6), m=5)
    player.point((14, 10))
    assert any("with a leap" in words for words in player.labels)
    player.click((14, 10))
    assert any("the landing" in event.line or "leaps" in event.line for event in player.session.game.moment.events)
