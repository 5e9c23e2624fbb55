"""What Sharp may not know, that it plays alike everywhere, and what it sees that Quick does not."""

import math
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from simulator import IllegalStep
from simulator.analysis.opponent import choosing
from simulator.analysis.opponent.dangers import fatal_gap
from simulator.analysis.opponent.foresight import Foresight
from simulator.analysis.opponent.posts import Presence, prospects
from simulator.analysis.opponent.trials import results
from simulator.analysis.rehearsal import next_step, play_next, rehearse
from simulator.analysis.rehearsal.battles import Setup
from simulator.rules.core.measuring import friends_within
from simulator.rules.movement.routes import route_to_contact
from tests.analysis.rehearsed import check_battle, mirrored
from tests.making import door, feature, game_of, markers, obstacle, ours, room, row_of_rooms, theirs, who


def short_battle():
    return Setup.of(game_of(**mirrored(), rules={"rounds": 3}), opponent="sharp").battle(1)


def test_its_choices_do_not_depend_on_the_dice_to_come():
    game = short_battle()
    check_battle(game)
    assert any(moment.step["do"] == "shoot" for moment in game.history[1:])
    for before, moment in zip(game.history[1:], game.history[2:], strict=False):
        assert next_step(replace(before.state, seed=99), opponent="sharp") == moment.step


def first_steps(*others, **tables):
    game = game_of(ours("me", (2, 6), "lasgun"), theirs("foe", (34, 6)), *others, tile=row_of_rooms(3), **tables)
    game.play(do="start-battle")
    game.play(do="activate", fighter="me")
    return next_step(game.state, opponent="sharp")


def test_it_plays_as_if_a_secret_fighter_were_not_there():
    def lurker(secret):
        return theirs("lurker", (9, 10), "boltgun", secret=secret)

    assert first_steps(lurker(True)) == first_steps() != first_steps(lurker(False))


def test_it_plays_as_if_a_secret_hazard_were_not_there():
    def thorns(secret):
        return [feature("barbed-venomgorse", (11, 7), secret=secret)]

    assert first_steps(feature=thorns(True)) == first_steps() != first_steps(feature=thorns(False))


def test_it_plays_its_own_secret_fighters():
    game = game_of(ours("me", (2, 6), "lasgun", secret=True), theirs("foe", (14, 6)), tile=row_of_rooms(3))
    game.play(do="start-battle")
    game.play(do="priority", dice={"priority": [6, 1]})
    while play_next(game, ["Red"], opponent="sharp"):
        pass
    assert "shoot" in [moment.step["do"] for moment in game.history[1:]]


def test_it_keeps_out_of_the_charge_of_a_brawler_who_is_out_of_sight():
    brute = theirs("foe", (20, 1.5), "flail", stats={"m": 6, "ws": 2, "a": 5, "s": 6, "t": 9, "w": 9})
    game = game_of(ours("me", (9, 2), "stub gun"), brute, tile=row_of_rooms(3), feature=[obstacle(18, 0, 19, 4, 3)])
    game.play(do="start-battle")
    game.play(do="activate", fighter="me")
    while game.state.activation:
        play_next(game, opponent="sharp")
    assert route_to_contact(game.state, who(game, "foe"), who(game, "me")).cost > 6 + 2


def test_it_plays_the_same_battle_whatever_the_order_of_hashes():
    program = "from tests.analysis.test_sharp import short_battle; print([m.step for m in short_battle().history])"
    env = os.environ | {"PYTHONHASHSEED": "4711", "PYTHONPATH": os.pathsep.join(sys.path)}
    elsewhere = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, check=True)
    assert elsewhere.stdout.strip() == str([moment.step for moment in short_battle().history])


def test_it_thinks_in_many_short_pieces():
    game = game_of(**mirrored())
    game.play(do="start-battle")
    game.play(do="priority")
    assert len(list(choosing(game.state, None, "sharp"))) > 20


def test_an_opponent_is_named_in_any_case_and_an_unknown_one_is_refused():
    game = game_of(**mirrored(), rules={"rounds": 1})
    assert rehearse(game, 1, cores=1, opponent="Sharp").setup.opponent == "sharp"
    for attempt in (play_next, rehearse):
        with pytest.raises(IllegalStep, match="sharp"):
            attempt(game, opponent="shrap")


def after_its_activation(*fighters, **tables):
    game = game_of(*fighters, **tables)
    game.play(do="start-battle")
    game.play(do="activate", fighter="me")
    while game.state.activation:
        play_next(game, opponent="sharp")
    return game


def test_it_ends_beside_a_fallen_friend_to_help_them_recover():
    fighters = ours("me", (6, 6), "lasgun"), ours("pal", (3, 8), "lasgun", status="injured"), theirs("foe", (46, 2))
    game = after_its_activation(*fighters, tile=row_of_rooms(4))
    assert who(game, "me") in friends_within(game.state, who(game, "pal"), 1)


def test_it_steps_off_the_hull_with_an_enemy_near():
    game = after_its_activation(ours("me", (14, 0.8), "lasgun"), theirs("foe", (21, 6), "lasgun"), tile=row_of_rooms(3))
    me = who(game, "me")
    assert game.state.deck.hull_solids.clearance(me.at) - me.radius > fatal_gap(game.state)


def test_it_acts_first_with_whoever_can_strike_an_enemy_who_has_yet_to_act():
    rooms = [room("west"), room("east", (24, 0))]
    west = ours("west-gun", (3, 6), "lasgun"), theirs("spent", (8, 6))
    east = ours("east-gun", (27, 6), "lasgun"), theirs("fresh", (33, 6))
    game = game_of(*west, *east, tile=rooms)
    game.play(do="start-battle")
    game.play(do="priority", dice={"priority": [6, 1]})
    state = game.state.with_fighter(who(game, "spent"), ready=False)
    assert next_step(state, opponent="sharp") == {"do": "activate", "fighter": "east-gun"}


def test_two_who_start_by_one_objective_end_on_one_each():
    crew, objectives = (ours("one", (4, 5), "lasgun"), ours("two", (4, 7), "lasgun")), ((3, 6), (20, 6))
    tiles = [*row_of_rooms(2), room("far", (40, 0))]
    game = game_of(
        *crew, theirs("foe", (46, 6)), tile=tiles, objective=markers(*objectives, (46, 7)), rules={"rounds": 3}
    )
    end = Setup.of(game, opponent="sharp").battle(1)
    nearest = {min(objectives, key=lambda at: math.dist(at, who(end, id).at)) for id in ("one", "two")}
    assert nearest == set(objectives)
    assert end.state.battle.winner == "Red"


def test_its_prospects_are_the_chance_of_holding_more_less_that_of_holding_fewer():
    nobody, sure, even = Presence(0, 0, 0), Presence(1, 1, 1), Presence(0.5, 0.5, 0.5)
    assert prospects([sure, nobody], [nobody, sure], 0.0) == 0
    # Half the time it is one all, and half the time one down: a defeat, by a margin that counts 0.08 more.
    assert prospects([even, nobody], [nobody, sure], 0.0) == pytest.approx(-0.5 * 1.08)


def test_it_fears_the_line_of_a_gunner_who_has_only_to_open_a_door():
    def is_feared(state_of_door):
        gunner = theirs("foe", (13, 6), "plasma gun", stats={"m": 0, "bs": 2, "t": 9, "w": 9})
        tables = {"tile": [room("west"), room("east", (12, 0))], "door": [door("west", "east", state_of_door)]}
        game = game_of(ours("me", (5, 6), stats={"ws": 6}), gunner, **tables)
        game.play(do="start-battle")
        game.play(do="activate", fighter="me")
        return Foresight(game.state, who(game, "me")).standing_fear[0] > 0

    assert is_feared("closed")
    assert not is_feared("locked")


def test_it_still_has_a_step_for_one_whom_standing_up_may_kill():
    watcher = theirs("foe", (9, 6), "meltagun", skills=["Overwatch"], stats={"bs": 2}, facing=270)
    me = ours("me", (5, 6), "lasgun", stats={"t": 1}, status="pinned")
    game = game_of(me, ours("pal", (2, 2)), watcher, objective=[{"at": [6, 10]}], mode="battle")
    game.play(do="activate", fighter="me")
    assert results(game.state, {"do": "stand-up", "fighter": "me"}, 1)[0][0].fighters["me"].status == "out"
    assert next_step(game.state, opponent="sharp")["do"] in ("stand-up", "end-activation")
