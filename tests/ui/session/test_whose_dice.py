"""Against the opponent, a player is asked for what is theirs, and for nothing else."""

import pytest

from tests.making import game_of, ours, theirs


def attacked(sit, my_dice, **me):
    """The opponent's fighter is about to act, with ours in the open."""
    foe = theirs("foe", (9, 6), "boltgun", stats={"bs": 2})
    game = game_of(ours("me", (3, 6), "lasgun", wargear=["heavy carapace"], stats={"w": 9}, **me), foe)
    for step in ({"do": "start-battle"}, {"do": "priority"}, {"do": "set", "turn": "Blue"}):
        game.play(**step)
    game.my_dice, game.opponent = my_dice, ("Blue",)
    return sit(game)


def questions(player, frames=60):
    """All that is asked while the player takes every default, and only passes."""
    asked = []
    for _ in range(frames):
        player.wait(10)
        state = player.state
        if prompt := player.session.prompt:
            asked.append(prompt.question)
            player.session.answer(None)
        elif state.battle.phase != "action":
            player.session.play_unasked(do="end-phase" if state.battle.phase == "end" else "priority")
        elif state.battle.turn == "Red":
            player.session.play_unasked(do="end-activation") or player.session.play_unasked(do="activate", fighter="me")
    return asked


def test_with_my_dice_i_roll_my_own_saves_and_none_of_the_opponents_dice(sit, written):
    asked = questions(attacked(sit, my_dice=True))
    assert "save" in {question.name for question in asked} and {question.gang for question in asked} == {"Red"}
    assert "Red to roll" in written


def test_without_my_dice_i_am_still_asked_my_choices(sit):
    asked = questions(attacked(sit, my_dice=False, skills=["overwatch"]), 8)
    assert "overwatch" in {question.name for question in asked} and not any(question.die for question in asked)


def test_the_opponent_rolls_its_own_save_in_my_step(sit):
    player = attacked(sit, my_dice=True)
    for step in (
        {"do": "set", "turn": "Red"},
        {"do": "set", "fighter": "foe", "wargear": ["mesh armour"]},
        {"do": "activate", "fighter": "me"},
    ):
        assert player.session.play_unasked(**step)
    player.session.play(do="shoot", fighter="me", target="foe", dice={"hit": 6, "wound": 6})
    while prompt := player.session.prompt:
        assert prompt.question.gang == "Red"
        player.session.answer(None)
    assert "save" in {roll.name for event in player.session.game.moment.events for roll in event.rolls}


def test_undo_gets_out_of_the_opponents_step(sit):
    player = attacked(sit, my_dice=False, skills=["overwatch"])
    for _ in range(3):
        player.wait(10)
    assert player.session.prompt.question.name == "overwatch"
    cursor = player.session.game.cursor
    player.key("Ctrl+Z")
    player.wait(10)
    assert not player.session.prompt and player.session.game.cursor == cursor - 1


@pytest.mark.parametrize(("cool", "distance"), [(12, '9.02"'), (2, '4.02"')])
def test_the_line_and_its_odds_follow_the_cool_test_while_the_other_dice_are_rolled(sit, cool, distance):
    game = game_of(ours("me", (1, 6), "lasgun"), theirs("far", (11, 6)), theirs("near", (5, 9)), mode="battle")
    game.play(do="activate", fighter="me")
    game.my_dice = True
    player = sit(game)
    player.session.play(do="shoot", fighter="me", target="far")
    player.settle()
    assert "39%" in player.labels  # Cool on 7+, and then 3+
    player.session.answer(cool)
    player.settle()
    assert {distance, "67%"} <= set(player.labels) and "39%" not in player.labels


def test_the_opponents_actions_are_not_offered_to_the_player(sit):
    player = attacked(sit, my_dice=False)
    for _ in range(100):
        if player.state.activation:
            break
        player.wait(0.1)
    assert player.session.selection.ids == ["foe"] and not player.controls_named("Aim")
