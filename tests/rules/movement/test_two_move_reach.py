"""Two Moves reach no farther than the first lets them."""

import pytest
import shapely

from simulator.rules.movement.moving import next_two_moves
from simulator.rules.movement.ranges import reach_in_two
from simulator.rules.movement.reaches import halfway
from tests.making import R, act, area, feature, obstacle, ours, table_of, theirs


def yard(at, *pieces, **keys):
    me = ours("me", at, stats={"m": 4}, **keys)
    return table_of(me, theirs("foe", (33, 33)), setting="sector-mechanicus", feature=pieces)


def farthest_east(game, z):
    reach = reach_in_two(game.state, game.state.fighters["me"], z)
    return reach.intersection(shapely.LineString([(0, 10), (36, 10)])).bounds[2]


def test_an_obstacle_on_another_level_cuts_the_first_move_short():
    """The first Move ends against it. The second pays 0.6" to cross it."""
    game = yard((10, 10, 1), area("platform", 4, 4, 11, 16, height=1), obstacle(12.5, 0, 14.3, 30, height=0.6))
    assert farthest_east(game, 0) == pytest.approx(12.5 - R + 4 - 0.6, abs=0.1)


def test_a_first_move_that_just_finishes_a_climb_leaves_a_whole_second():
    game = yard((10, 10), area("platform", 11, 4, 24, 16, height=3), feature("ladder", (11, 10), height=3))
    assert farthest_east(game, 3) == pytest.approx(15, abs=0.1)
    assert halfway(game.state, game.state.fighters["me"], game.path("me", (14.5, 10, 3)), 4, 4)


def test_a_jump_booster_adds_to_one_move_only():
    game = yard((10, 10), wargear=["jump booster"])
    act(game, "boost", "me")
    assert next_two_moves(game.state, game.state.fighters["me"]) == (7, 4)
    assert farthest_east(game, 0) == pytest.approx(10 + 7 + 4, abs=0.1)
