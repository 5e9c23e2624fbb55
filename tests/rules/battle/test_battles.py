"""Deployment, Priority, activations, target priority, the winner, and the Arbitrator."""

import pytest

from simulator.rulebook import RULEBOOK
from simulator.rules.offers import board_offers
from tests.making import (
    R,
    act,
    corridor,
    duel,
    game_of,
    markers,
    needs,
    obstacle,
    ours,
    refused,
    rolls,
    room,
    row_of_rooms,
    shoot,
    spot,
    status,
    theirs,
    who,
)

ZONES = [{"gang": "Red", "tiles": ["a"]}, {"gang": "Blue", "tiles": ["b"]}]


def battle(*others, weapon="lasgun", **tables):
    return duel(weapon, (2, 6), (10, 6), *others, mode="battle", **tables)


def finish_round(game, **dice):
    while game.state.battle.phase != "end":
        turn = game.state.battle.turn
        act(game, "activate", next(f.id for f in game.state.on_board if f.ready and turn in (None, f.gang)))
        act(game, "end-activation")
    return act(game, "end-phase", dice={"cool": 12, "bottle": 1, "injury": "serious"} | dice)


def test_starting_a_battle_puts_each_gang_in_its_zone():
    game = duel("lasgun", (2, 6), (7, 6), tile=row_of_rooms(2), zone=ZONES)
    act(game, "start-battle")
    assert (game.state.battle.phase, spot(game, "me")) == ("deployment", (2, 6))
    assert game.state.tile_of(who(game, "foe").at).id == "b"


def test_a_battle_needs_two_gangs():
    refused(game_of(ours("me", (2, 6))), "two gangs", "start-battle")


def test_a_fighter_deploys_wholly_inside_the_zone_and_only_before_priority():
    game = duel("lasgun", (2, 6), (20, 6), tile=row_of_rooms(2), zone=ZONES, mode="battle")
    refused(game, "wholly in the deployment zone", "deploy", "me", to=(12.02 - R, 6))
    act(game, "deploy", "me", to=(12 - R, 6))
    refused(game, 'within 1" of me', "deploy", "foe", to=(13, 6))
    act(game, "priority")
    refused(game, "cannot be done now", "deploy", "me", to=(3, 3))


@pytest.mark.parametrize(("dice", "gang"), [([4, 3], "Red"), ([3, 4], "Blue"), ([5, 5, 1, 2], "Blue")])
def test_the_higher_roll_takes_priority_and_a_tie_in_round_one_is_rolled_again(dice, gang):
    game = battle()
    act(game, "priority", dice={"priority": dice})
    assert (game.state.battle.priority, game.state.battle.turn) == (gang, gang)


@pytest.mark.parametrize(("first", "then"), [([6, 1], "Blue"), ([1, 6], "Red")])
def test_a_later_tie_goes_to_whoever_lacked_priority(first, then):
    game = battle()
    act(game, "priority", dice={"priority": first})
    finish_round(game)
    act(game, "priority", dice={"priority": 3})
    assert (game.state.battle.round, game.state.battle.priority, len(rolls(game, "priority"))) == (2, then, 2)


def test_with_no_roll_priority_goes_to_the_gang_that_activates_first():
    game = battle()
    assert "Ruling: Skipping Priority" in act(game, "activate", "foe")
    assert game.state.battle.priority == "Blue"


def test_gangs_alternate_until_one_runs_out_and_the_end_phase_waits_for_everyone():
    game = battle(ours("two", (2, 2)), ours("three", (2, 10)))
    act(game, "activate", "me")
    refused(game, "turn of Blue", "activate", "two")
    act(game, "activate", "foe")
    refused(game, "not Ready", "activate", "me")
    act(game, "activate", "two")
    refused(game, "three must activate first", "end-phase")
    act(game, "activate", "three")
    act(game, "end-phase")
    assert (game.state.battle.phase, game.state.battle.round) == ("priority", 2)
    assert all(fighter.ready for fighter in game.state.on_board)


def test_the_end_phase_takes_the_gang_with_priority_first():
    game = battle(ours("red", (2, 2), status="injured"), theirs("blue", (10, 10), status="injured"))
    act(game, "priority", dice={"priority": [1, 6]})
    log = finish_round(game)
    assert log.index("blue stays down") < log.index("red stays down")


def test_an_activation_is_two_actions_and_a_simple_one_can_be_repeated():
    game = battle()
    refused(game, "not been activated", "move", "me", to=(2, 2))
    act(game, "activate", "me")
    act(game, "move", "me", to=(2, 2))
    act(game, "move", "me", to=(6, 2))
    refused(game, "no actions left", "move", "me", to=(7, 2))


def test_a_basic_action_is_taken_once_and_a_double_needs_both():
    game = battle()
    act(game, "activate", "me")
    shoot(game, {"hit": 1})
    reasons = {offer.action.do: offer.refusal for offer in game.actions("me")}
    assert "Basic action" in reasons["shoot"] and "Double action" in reasons["charge"] and reasons["move"] is None


def test_shooting_an_unwieldy_weapon_is_a_double_action():
    game = battle(weapon="lascannon")
    act(game, "activate", "me")
    shoot(game, {"hit": 1})
    assert game.state.activation.actions == 0
    game.undo()
    act(game, "aim", "me")
    refused(game, "Double action", "shoot", "me", target="foe")


def test_a_fighter_turns_for_free_on_activating_and_after_moving():
    game = battle(me={"facing": 270})
    act(game, "activate", "me")
    act(game, "aim", "me")
    shoot(game, {"hit": 1})
    assert needs(game, "hit") == ["2+"]
    refused(game, "may turn only", "turn", "me", facing=0)
    game.go_to(1)
    shoot(game, {"hit": 1})
    act(game, "move", "me", to=(2, 4))
    assert "turns to 10°" in act(game, "turn", "me", facing=10)


def squad(rank, gap=3):
    friends = ours("two", (2, 6 - gap - 2 * R), rank="champion"), ours("three", (2, 8)), ours("four", (4, 6))
    return battle(*friends, me={"rank": rank})


@pytest.mark.parametrize(("rank", "most"), [("leader", 2), ("champion", 1), ("ganger", 0)])
def test_a_group_activation_takes_two_friends_with_a_leader_and_one_with_a_champion(rank, most):
    game, friends = squad(rank), ["two", "three", "four"]
    refused(game, "can take", "activate", "me", group=friends[: most + 1])
    act(game, "activate", "me", group=friends[:most])
    for id in friends[:most]:
        refused(game, "must act first", "activate", "foe")
        act(game, "activate", id)
    act(game, "end-activation")
    assert game.state.battle.turn == "Blue"


def test_a_group_is_named_from_within_three_inches_acts_in_any_order_and_does_not_chain():
    refused(squad("leader", 3.001), 'within 3"', "activate", "me", group=["two"])
    game = squad("leader")
    act(game, "group", "me", group=["two"])
    refused(game, "can take nobody", "activate", "two", group=["four"])
    act(game, "activate", "two")
    assert "me activates" in act(game, "activate", "me")


def shoots_past(nearer, dice=None, **tables):
    """Who is hit, and how many Cool tests it takes, when `me` shoots at `foe`."""
    game = battle(nearer, **tables)
    act(game, "activate", "me")
    log = shoot(game, {"hit": 6, "cool": 6} | (dice or {}))
    return "foe" if "at foe" in log else "near", len(rolls(game, "cool"))


def test_a_shooter_must_pass_cool_to_ignore_a_nearer_enemy():
    assert shoots_past(theirs("near", (6, 8))) == ("near", 1)
    assert shoots_past(theirs("near", (6, 8)), {"cool": 7}) == ("foe", 1)


@pytest.mark.parametrize(
    ("nearer", "features"),
    [
        (theirs("near", (6, 8), status="injured"), []),
        (theirs("near", (6, 8)), [obstacle(4.8, 7, 5.2, 9)]),
        (theirs("near", (6, 8)), [obstacle(4.8, 6.8, 5.2, 9, 2)]),
        (theirs("near", (2, 10)), []),
        (ours("near", (6, 8)), []),
    ],
    ids=["seriously injured", "harder to hit", "unseen", "outside the arc", "a friend"],
)
def test_some_nearer_fighters_can_be_ignored_freely(nearer, features):
    assert shoots_past(nearer, feature=features) == ("foe", 0)


def test_templates_and_free_play_know_no_target_priority():
    assert shoots_past(theirs("near", (6, 8)), weapon="flamer") == ("foe", 0)
    game = duel("lasgun", (2, 6), (10, 6), theirs("near", (6, 8)))
    assert "at foe" in shoot(game, {"cool": 2})


def test_the_last_gang_left_wins_at_once():
    game = battle()
    act(game, "activate", "me")
    assert "Red outlasted the enemy, and won" in shoot(game, {"hit": 6, "wound": 6, "injury": "out"})
    assert (game.state.battle.phase, game.state.battle.winner) == ("over", "Red")
    refused(game, "the battle is over", "priority")


def test_a_gang_with_only_reserves_has_until_the_round_ends_to_land_them():
    game = battle(theirs("late", (0, 0), status="reserve"))
    act(game, "set", "foe", status="out")
    assert game.state.battle.winner is None
    finish_round(game)
    assert game.state.battle.winner == "Red"


def test_a_battle_lasts_ten_rounds_and_with_no_objectives_is_a_draw():
    game = battle()
    for _ in range(10):
        assert game.state.battle.phase != "over"
        finish_round(game)
    assert (game.state.battle.phase, game.state.battle.winner) == ("over", None)


@pytest.mark.parametrize(
    ("objectives", "others", "winner"),
    [
        ([(2, 7 + R)], [], "Red"),
        ([(2, 7.001 + R)], [], None),
        ([(2, 7), (10, 7)], [], None),
        ([(2, 7), (10, 7), (10, 5)], [], "Blue"),
        ([(6, 2)], [ours("down", (6, 2), status="pinned")], None),
        ([(2, 7)], [theirs("rival", (2, 8.2))], None),
        ([(2, 7)], [theirs("rival", (2, 8.2), status="pinned")], None),
    ],
)
def test_after_the_last_round_the_gang_that_holds_more_objectives_wins(objectives, others, winner):
    game = battle(*others, objective=markers(*objectives), rules={"rounds": 1})
    assert "Ruling: The end of a battle" in finish_round(game)
    assert game.state.battle.winner == winner


def test_the_set_up_rolls_are_offered_until_priority_is_rolled():
    game = battle()
    assert {offer.action.do for offer in board_offers(RULEBOOK, game.state)} == {
        "priority",
        "roll-cogitators",
        "roll-vents",
    }
    act(game, "priority")
    assert board_offers(RULEBOOK, game.state) == []


@pytest.mark.parametrize(
    ("step", "outcome"),
    [
        ({"do": "place", "fighter": "foe", "to": (5, 1)}, lambda game: spot(game, "foe") == (5, 1)),
        ({"do": "set", "fighter": "foe", "status": "pinned"}, lambda game: status(game, "foe") == "pinned"),
        ({"do": "set", "tile": "room", "oxygen": 1}, lambda game: game.state.oxygen == {"room": 1}),
        ({"do": "set", "turn": "Blue"}, lambda game: game.state.battle.turn == "Blue"),
        ({"do": "set", "actions": 0}, lambda game: game.state.activation.actions == 0),
        ({"do": "set", "mode": "free"}, lambda game: game.state.battle is None),
        ({"do": "breach", "at": (0, 1)}, lambda game: game.report()["breaches"] == [[0, 1]]),
        ({"do": "remove-fighter", "fighters": "me"}, lambda game: game.state.battle.turn == "Blue"),
    ],
)
def test_the_arbitrator_can_overrule_in_a_battle_and_it_is_logged_and_can_be_undone(step, outcome):
    game = battle()
    act(game, "activate", "me")
    before = game.state
    assert act(game, **step).startswith("Arbitrator: ")
    assert outcome(game)
    assert game.undo() and game.state is before


def test_not_even_the_arbitrator_puts_a_base_where_it_cannot_be():
    game = battle()
    for to, why in (((13, 6), "in the void"), ((11.6, 1), "overlaps the hull"), ((2.9, 6), "overlaps me")):
        refused(game, why, "place", "foe", to=to)


def test_a_fighter_deploys_only_where_the_base_fits_and_may_turn_freely_meanwhile():
    game = battle(ours("mate", (2, 2)))
    refused(game, "overlaps mate", "deploy", "me", to=(2.5, 2))
    assert "turns to 10°" in act(game, "turn", "me", facing=10)


def test_in_a_battle_a_shooter_turns_only_if_the_target_is_outside_the_arc():
    game = battle(me={"facing": 60})
    act(game, "activate", "me")
    shoot(game, {"hit": 1})
    assert who(game, "me").facing == 60


def test_a_crawl_takes_both_actions_from_a_fighter_who_has_them():
    game = battle(me={"status": "pinned"})
    act(game, "set", "me", empty=["lasgun"])
    act(game, "activate", "me")
    act(game, "reload", "me")
    refused(game, "Double action", "crawl", "me", to=(2, 5))


def turns_taken(game):
    gangs = []
    while turn := game.state.battle.turn:
        gangs.append(turn)
        act(game, "activate", next(f.id for f in game.state.on_board if f.ready and f.gang == turn))
        act(game, "end-activation")
    return gangs


@pytest.mark.parametrize(
    ("dice", "order"),
    [([6, 1, 4], "Red Green Blue"), ([6, 3, 3, 1, 2], "Red Green Blue"), ([5, 5, 2, 2, 2, 1, 4], "Blue Red Green")],
)
def test_three_gangs_go_in_the_order_of_their_rolls_and_any_tie_is_rolled_again(dice, order):
    game = battle(ours("third", (6, 1), gang="Green"))
    for _ in range(2):  # who had Priority last makes no difference
        act(game, "priority", dice={"priority": dice})
        assert turns_taken(game) == order.split()
        finish_round(game)


def test_the_report_gives_the_round_the_gasps_and_the_score():
    tiles = [room("a", oxygen=3), room("b", (24, 0)), corridor("c", (48, 0), oxygen=0)]
    game = duel("lasgun", tile=tiles, objective=markers((2, 6.5), (2, 5.5), (10, 10)))
    for number in (1, 2):
        report = game.report()
        assert (report["round"], report["gasps"], report["score"]) == (number, {"a": 4, "c": 1}, {"Red": 2, "Blue": 0})
        act(game, "end-phase")
    act(game, "start-battle")
    assert game.report()["round"] == 1


@pytest.mark.parametrize(("roll", "inches"), list(enumerate((3, 6, 6, 12, 12, 24), 1)))
def test_pitch_black_is_one_roll_for_the_whole_board(roll, inches):
    game = duel("lasgun", setting="zone-mortalis", tile=row_of_rooms(2))
    act(game, "set", visibility="roll", dice={"visibility": roll})
    assert game.state.visibility == {"a": inches, "b": inches}


def test_a_board_can_leave_visibility_to_its_seed():
    boards = [game_of(setting="zone-mortalis", tile=row_of_rooms(2, visibility="roll"), seed=n) for n in range(40)]
    assert {tuple(game.state.visibility.values()) for game in boards} == {(3, 3), (6, 6), (12, 12), (24, 24)}
