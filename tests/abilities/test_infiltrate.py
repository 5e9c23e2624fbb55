import pytest

from simulator.analysis.opponent import play_next
from tests.making import act, markers, obstacle, ours, refused, rolls, spot, table_of, theirs, who


def test_an_infiltrator_deploys_last_unseen_and_over_six_inches_away():
    game = table_of(
        ours("me", (3, 3), skills=["Infiltrate"]),
        ours("mate", (3, 9)),
        theirs("foe", (30, 18)),
        feature=[obstacle(27, 12, 28, 24, height=6)],
        zone=[{"gang": "Red", "shape": [[0, 0], [6, 0], [6, 36], [0, 36]]}],
        mode="battle",
    )
    refused(game, "deployment zone", "deploy", "mate", to=(20, 18))
    refused(game, 'within 6"', "deploy", "me", to=(25, 18))
    refused(game, "would see", "deploy", "me", to=(30, 3))
    act(game, "deploy", "me", to=(20, 18))
    assert spot(game, "me") == (20, 18)
    refused(game, "comes last", "deploy", "foe", to=(20, 30))


def rivals(blue=("Infiltrate",), **tables):
    """A wall hides the whole middle of the table from both zones."""
    return table_of(
        ours("a", (3, 3), "autogun", skills=["Infiltrate"]),
        ours("b", (3, 9), skills=["Infiltrate"]),
        ours("mate", (3, 15)),
        theirs("x", (33, 3), skills=list(blue)),
        theirs("foe", (33, 15)),
        feature=[obstacle(7, 0, 8, 30, height=6), obstacle(28, 0, 29, 30, height=6)],
        zone=[
            {"gang": gang, "shape": [[x, 0], [x + 6, 0], [x + 6, 36], [x, 36]]}
            for x, gang in ((0, "Red"), (30, "Blue"))
        ],
        mode="battle",
        **tables,
    )


def test_two_gangs_roll_off_and_take_turns():
    game = rivals()
    act(game, "deploy", "a", to=(3, 5))
    refused(game, "roll off", "deploy", "a", to=(12, 5))
    refused(game, "not a's turn", "stay-put", "a")
    assert "Red will set up the first" in act(game, "infiltrate", dice={"deployment": [3, 3, 5, 2]})
    refused(game, "begun already", "infiltrate")
    refused(game, "comes last", "deploy", "mate", to=(3, 20))
    refused(game, "turn of Red", "deploy", "x", to=(22, 5))
    act(game, "deploy", "a", to=(12, 5))
    act(game, "deploy", "a", to=(12, 6))
    refused(game, "turn of Blue", "deploy", "b", to=(12, 9))
    refused(game, "would see", "deploy", "x", to=(22, 5))
    act(game, "stay-put", "x")
    refused(game, "has been set up", "deploy", "a", to=(12, 5))
    act(game, "deploy", "b", to=(12, 9))
    assert [spot(game, id) for id in "abx"] == [(12, 6), (12, 9), (33, 3)]
    assert not {"infiltrate", "stay-put"} & {step["do"] for step in game.legal_steps()}


def test_a_gang_with_no_rival_rolls_nothing_and_sets_up_all_of_its_own():
    game = rivals(blue=())
    act(game, "infiltrate")
    assert not rolls(game, "deployment")
    act(game, "deploy", "a", to=(12, 5))
    act(game, "deploy", "b", to=(12, 9))
    act(game, "deploy", "a", to=(12, 6))


@pytest.mark.parametrize("opponent", ["quick", "sharp"])
def test_the_opponent_waits_for_its_turn_and_then_infiltrates(opponent):
    game = rivals()
    assert play_next(game, ["Blue"], opponent) is None
    act(game, "infiltrate", dice={"deployment": [5, 2]})
    assert play_next(game, ["Blue"], opponent) is None
    act(game, "stay-put", "a")
    play_next(game, ["Blue"], opponent)
    # With no gun, x comes as near as is allowed, which is just behind Red's wall.
    assert 8 < who(game, "x").at[0] < 11
    assert play_next(game, ["Blue"], opponent) is None


def test_playing_both_gangs_it_sets_up_every_infiltrator_before_priority():
    game = rivals()
    while game.state.battle.phase == "deployment":
        play_next(game)
    first, *placings, last = (moment.step for moment in game.history[1:])
    assert (first["do"], last["do"]) == ("infiltrate", "priority")
    assert "".join(step["fighter"] for step in placings) in ("axb", "xab")


def test_it_infiltrates_beside_an_objective():
    game = rivals(blue=(), scenario="hold-the-objectives", objective=markers((18, 20)))
    for _ in range(2):
        play_next(game)
    assert spot(game, "a") == (18, 20)
