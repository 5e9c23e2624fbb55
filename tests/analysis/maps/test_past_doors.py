"""Threat and hull exposure count the doors that can be opened, and leaps. Each answer is checked by playing it."""

import random

import numpy as np
import pytest

from simulator import IllegalStep
from simulator.analysis.maps import make_map
from simulator.analysis.maps.threat import AFTER_A_MOVE, SEEN, SHOT
from tests.analysis.maps.checks import game_in, with_target
from tests.geometry.stations import awkward, crew
from tests.making import door, game_of, gun, obstacle, ours, row_of_rooms, theirs

BEYOND = (14.25, 6.25)  # just past the door, in the second room


def two_rooms(state, *foes):
    tiles = row_of_rooms(2)
    doors = [door(tiles[0]["id"], tiles[1]["id"], state=state)]
    return game_of(ours("me", (22, 2)), *foes, weapon=[gun()], tile=tiles, door=doors)


def threat_beyond(state, *foes):
    found = make_map(two_rooms(state, *foes), "me", "threat")
    return tuple(found.at(BEYOND, layer) for layer in ("danger", "guns", "charge"))


def test_one_at_a_closed_door_can_open_it_and_shoot_but_not_charge():
    foe = theirs("foe", (11, 6), "gun")
    assert threat_beyond("open", foe) == (SHOT, 1, 1)
    assert threat_beyond("closed", foe) == (AFTER_A_MOVE, 1, None)
    assert threat_beyond("locked", foe) == (None, None, None)
    game = with_target(two_rooms("closed", foe), BEYOND)
    game.play(do="operate-door", fighter="foe")
    assert game.shot("foe", "mark").chances.hit


@pytest.mark.parametrize(("x", "danger"), [(5.6, SEEN), (5.4, None)])
def test_one_who_must_walk_to_the_door_has_no_action_left(x, danger):
    """A Move of 5", the inch of reach and half a base come to 6.49"."""
    assert threat_beyond("closed", theirs("foe", (x, 6), "gun")) == (danger, None, None)


def test_a_friend_can_open_the_door_for_a_shot_or_a_charge():
    porter = theirs("porter", (8, 3))
    assert threat_beyond("closed", porter, theirs("foe", (2, 6), "gun")) == (AFTER_A_MOVE, 1, None)
    assert threat_beyond("closed", porter, theirs("foe", (8, 6.25)))[2] == 1


@pytest.mark.parametrize("low_gravity", [True, False])
def test_a_leap_clears_what_a_move_or_a_charge_must_climb(low_gravity):
    """Three walls of 2" cost 6" on foot. Initiative 4+ lands half of all leaps."""
    hurdles = [obstacle(x, 0, x + 0.2, 12, 2) | {"id": f"low-{x}"} for x in (3, 3.6, 4.2)]
    fighters = ours("me", (11, 1)), theirs("foe", (2, 6.25), "gun")
    game = game_of(*fighters, weapon=[gun(short=1, long=3)], feature=hurdles, rules={"low_gravity": low_gravity})
    found = make_map(game, "me", "threat")
    assert found.at((7.25, 6.25), "charge") == (0.5 if low_gravity else None)
    assert (found.at((9.75, 6.25)) == AFTER_A_MOVE) == low_gravity


def test_few_shots_after_a_real_move_are_missing_from_the_map():
    board = awkward(1)
    game, luck = game_of(**board, fighter=crew(board, 1, 2)), random.Random(0)
    found, foe = make_map(game, "f0", "threat"), game.state.fighters["f1"]
    alone, shown = game_in(game.state, fighters={"f1": foe}), []
    while len(shown) < 60:
        moved = game_in(alone.state)
        try:
            moved.play(do="move", fighter="f1", to=[axis + luck.uniform(-5, 5) for axis in foe.at])
        except IllegalStep:
            continue
        at = luck.choice(found.points.tolist())
        if (
            np.hypot(*np.subtract(at, moved.state.fighters["f1"].at)) > 2
            and with_target(moved, at).shot("f1", "mark").chances.hit
        ):
            shown.append((found.at(at) or 0) >= AFTER_A_MOVE)
    assert sum(shown) >= 58


def test_a_fire_lane_runs_through_a_closed_door_but_not_a_locked_one():
    facts = {state: make_map(two_rooms(state), overlay="hull").facts for state in ("open", "closed", "locked")}
    assert facts["closed"] == facts["open"]
    assert facts["locked"]["lanes"][0]["length"] < 12 * 2**0.5 < 22 < facts["closed"]["lanes"][0]["length"]


def test_scattered_shooters_give_nearly_the_exposure_of_a_whole_lattice():
    game = game_of(tile=row_of_rooms(4))
    few, all_of_them = (make_map(game, overlay="hull", cell=cell).facts["stretches"] for cell in (None, 2))
    rates, expected = np.array(few)[:, 4], np.array(all_of_them)[:, 4]
    assert np.abs(rates - expected).mean() < 0.15 * expected.mean()
