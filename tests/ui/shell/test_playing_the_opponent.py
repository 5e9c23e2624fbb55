"""An evening against the opponent on a small laptop, with the left button alone."""

from fractions import Fraction

import pytest

from simulator.ui.panels import cards
from tests.abilities.test_infiltrate import rivals
from tests.making import game_of, ours, theirs, two_rooms

LAPTOP = (1280, 720)


def in_battle(turn):
    game = game_of(ours("me", (3, 6), "lasgun", stats={"w": 9}), theirs("foe", (9, 6), "lasgun", stats={"w": 9}))
    for step in ({"do": "start-battle"}, {"do": "priority"}, {"do": "set", "turn": turn}):
        game.play(**step)
    game.opponent = ("Blue",)
    return game


def test_the_battle_page_needs_no_scrolling_to_start_anything(sit):
    player = sit("cargo-spur", size=LAPTOP)
    player.press("Battle")
    for label in ("Start a battle", "Goliath", "Sharp", "Always my dice", "Rehearse", "Balance"):
        assert player.controls_named(label)[0].rect.h >= 24, label


def test_the_opponents_turn_offers_no_steps_and_leaves_nobody_selected(sit, written):
    player = sit(in_battle("Blue"), size=LAPTOP)
    assert "The opponent is playing Blue." in written and not player.controls_named("Foe")
    for _ in range(40):
        assert not player.controls_named("End activation")
        player.wait(10)
        if player.state.battle.turn == "Red" and not player.state.activation:
            break
    assert not player.state.fighters["foe"].ready and not player.session.selection.ids
    assert player.controls_named("Me")


@pytest.mark.parametrize(("turn", "insane", "is_mine"), [("Red", "me", False), ("Blue", "foe", True)])
def test_an_insane_fighter_is_offered_to_whoever_controls_them(sit, turn, insane, is_mine):
    game = in_battle(turn)
    game.play(do="set", fighter=insane, conditions=["insane"])
    game.play(do="activate", fighter=insane, dice={"insanity": 3})
    player = sit(game, size=LAPTOP)
    assert bool(player.controls_named("Suggest")) == bool(player.controls_named("End activation")) == is_mine


def test_a_shot_is_on_the_board_while_its_dice_are_asked_for(sit):
    player = sit(in_battle("Red"), size=LAPTOP)
    player.session.play(do="activate", fighter="me")
    player.session.play_with_my_dice(do="shoot", fighter="me", target="foe")
    player.settle()
    assert player.session.prompt.question.name == "hit" and "67%" in player.labels  # BS 4+, +1 at short range
    player.press("Push")
    assert player.notice == "Finish the roll first."


def test_the_opponent_rolls_its_own_die_for_the_roles(sit):
    player = sit(game_of(ours("me", (3, 6)), theirs("foe", (9, 6)), scenario="smash-and-grab"))
    player.press("Battle", "Always my dice")
    player.click_pixel(player.controls_named("Blue")[-1].rect.center)  # the first would make Blue the attacker
    assert player.session.prompt.question.gang == "Red"
    player.press("6")
    assert not player.session.prompt or player.session.prompt.question.gang != "Blue"


def at_a_locked_door(sit, at):
    game = game_of(ours("me", at), theirs("foe", (22, 6)), **two_rooms("locked"))
    for step in ({"do": "start-battle"}, {"do": "priority"}, {"do": "set", "turn": "Red"}):
        game.play(**step)
    game.play(do="activate", fighter="me")
    player = sit(game)
    player.click("me")
    return player


def test_in_a_battle_a_click_on_a_door_is_no_overrule(sit):
    player = at_a_locked_door(sit, (3, 6))
    player.press("Door")
    player.click((12, 6))
    assert 'not within 1"' in player.notice and set(player.state.doors.values()) == {"locked"}


def test_each_way_to_open_a_locked_door_shows_its_chance(sit, written):
    at_a_locked_door(sit, (11, 6)).settle()
    # Intelligence 7+ at -2 is 10 throws in 36, and Strength 3 needs a 6 to make 9.
    assert {words.rpartition("· ")[2] for words in written if "· opens" in words} == {"opens 28%", "opens 17%"}


def test_a_second_injury_die_is_asked_for_as_another(sit, written):
    player = sit(game_of(ours("me", (3, 6), "boltgun"), theirs("foe", (9, 6), base=60, stats={"s": 9})), size=LAPTOP)
    player.session.play_with_my_dice(do="shoot", fighter="me", target="foe")
    player.session.answer(6, 1, 6)  # the hit, Firepower and the wound. Damage 2 leaves two Injury dice.
    player.settle()
    assert "Roll the Injury die" in written and "Roll another Injury die" not in written
    player.press("Flesh")
    assert "Roll another Injury die" in written


def test_the_odds_stay_through_a_cool_test_and_go_once_the_shot_is_fired(sit):
    game = game_of(ours("me", (1, 6), "lasgun"), theirs("near", (6, 3)), theirs("far", (10, 6)))
    for step in ({"do": "start-battle"}, {"do": "priority"}, {"do": "set", "turn": "Red"}):
        game.play(**step)
    player = sit(game, size=LAPTOP)
    player.press("Me", "Activate me")
    player.session.play_with_my_dice(do="shoot", fighter="me", target="far")
    player.settle()
    player.press("12")
    assert player.session.prompt.question.name == "hit" and "67%" in player.labels
    player.press("6", "1")
    assert player.session.prompt.question.name == "wound" and "67%" not in player.labels
    assert len(player.labels) == len(set(player.labels))


def test_roll_it_comes_first_for_a_charge_as_for_a_shot(sit):
    player = sit(game_of(ours("me", (3, 6), "fighting knife"), theirs("foe", (7, 6))), size=LAPTOP)
    player.press("Move")
    player.click("me")
    player.press("Charge")
    player.click("foe")
    assert (
        player.control("Roll it").rect.left < player.control("My dice").rect.left < player.control("Cancel").rect.left
    )


def charging(sit, foe_at):
    game = game_of(ours("me", (1, 6), "autopistol", "chainsword"), theirs("foe", foe_at, wargear=["mesh armour"]))
    for step in ({"do": "start-battle"}, {"do": "priority"}, {"do": "set", "turn": "Red"}):
        game.play(**step)
    player = sit(game, size=LAPTOP)
    player.press("Me", "Activate me", "Charge")
    player.click("foe")
    player.settle()
    return player


def test_a_charge_in_a_battle_needs_no_scrolling(sit):
    player = charging(sit, (5, 6))
    assert player.controls_named("By a leap") and not player.controls_named("Scroll down")


def test_a_charge_that_cannot_arrive_says_so_and_gives_no_odds_for_the_fight(sit, written):
    charging(sit, (11, 6))
    # 10" less two 12.5 mm radii, against a Move of 5" and a 3 on the D3.
    assert 'Too far: it takes 9.02", and the longest charge is 8".' in written
    assert "foe cannot be put down." not in written


@pytest.mark.parametrize("chance, shown", [("1/500", "<1%"), ("1/4", "≈25%"), ("499/500", ">99%"), ("0", "0%")])
def test_a_bound_is_not_also_marked_as_an_estimate(chance, shown):
    assert cards.figure(Fraction(chance), exact=False) == shown


def test_the_player_and_the_opponent_take_turns_to_infiltrate(sit):
    game = rivals()
    game.opponent = ("Blue",)
    player = sit(game, size=LAPTOP)
    assert not player.controls_named("Roll for Priority")
    player.press("Set up the infiltrators")
    for label in ("a stays put", "b stays put", "Roll for Priority"):
        for _ in range(40):
            if not player.controls_named(label):
                player.wait(10)
        player.press(label)
    assert player.state.battle.phase == "action" and player.state.fighters["x"].at[0] < 28
