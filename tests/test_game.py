"""The Python interface."""

import math

import numpy as np
import pytest

from simulator import IllegalStep, load
from tests.making import R, corridor, door, fighter, game_of, room


@pytest.fixture
def game():
    return game_of(fighter("ash", (2, 6), "boltgun"), fighter("bole", (9, 6), gang="Cawdor"))


def test_sight_and_reach_are_shapely_geometries(game):
    assert game.sight((2, 6)).area == pytest.approx(144)
    assert game.sight(np.array([2, 6])).equals(game.sight("2, 6"))
    assert game.reach("ash").bounds[1] == pytest.approx(1, abs=0.02)
    assert game.path("ash", (5, 2)).length == pytest.approx(5)


def test_a_shot_check_reads_by_key_or_attribute_and_rolls_nothing(game):
    check = game.shot("ash", "bole", weapon="lasgun")
    assert check["distance"] == check.distance == pytest.approx(7 - 2 * R)
    assert (check["odds"]["hit"], check.end) == ("2/3", {"at": [12, 6], "on": "hull"})  # 4+, with +1 at Short range
    assert game.shot("ash", (2, 0)).end == {"at": [2, 0], "on": "hull"}
    assert len(game.history) == 1


@pytest.mark.parametrize("point", [(1,), None, "north", (math.nan, 1), {1, 2}])
def test_a_bad_point_is_an_illegal_step(game, point):
    with pytest.raises(IllegalStep, match="point: "):
        game.sight(point)


def test_a_step_that_is_refused_keeps_even_the_undone_steps(game):
    events = game.play(do="leap", fighter="ash", to=(5, 2), dice={"initiative": 6})
    assert [(event.fighter, event.path) for event in events] == [("ash", ((2, 6), (5, 2)))]
    assert game.undo() and not game.undo()
    with pytest.raises(IllegalStep):
        game.play(do="leap", fighter="ash", to=(11, 11))
    assert game.redo() and not game.redo()
    assert game.state.fighters["ash"].at == (5, 2)


def test_one_undo_of_a_decompression_restores_the_very_same_state_each_time():
    tiles = [room(oxygen=6), corridor("link", (12, 3), oxygen=0)]
    game = game_of(fighter("ash", (9, 6)), tile=tiles, door=[door("room", "link", "closed")])
    before, outcomes = game.state, []
    for _ in range(2):
        game.play(do="door", door="room:link", state="open", dice={"strength": 6})
        outcomes.append(game.state)
        assert game.undo() and game.state is before
    assert outcomes[0] == outcomes[1]
    assert outcomes[0].fighters["ash"].at[0] >= 11  # thrown D3 x 2 inches at the door
    assert (before.doors, before.fighters["ash"].at) == ({"room:link": "closed"}, (9, 6))


def test_numpy_values_are_played_and_saved(game, tmp_path):
    dice = {"initiative": np.int64(1), "bearing": "-90", "distance": [np.float64(1)]}
    game.play(do="leap", fighter="ash", to=np.array([5.0, 2.0]), dice=dice)
    game.save(tmp_path / "game.selene")
    assert load(tmp_path / "game.selene").state.fighters["ash"].at == (4, 2)


def test_a_choice_may_be_true_or_false(game):
    game.play(do="set", fighter="ash", conditions="Blaze")
    for drop, status in ((True, "pinned"), (False, "active")):
        game.play(do="activate", fighter="ash", choices={"drop": drop}, dice={"wound": 1, "extinguish": 1})
        assert game.state.fighters["ash"].status == status
        game.undo()


def test_a_caption_cannot_act_on_a_terminal(game):
    game.play(do="end-phase", caption="red\x1b[31m")
    assert game.history[1].caption == "red [31m"
