"""Playing a battle by pointing."""

import math

import pytest

from tests.making import R, corridor, door, fighter, game_of, ours, room, theirs

SIZE = {"size": (1366, 768)}


def acting(sit, at, *others, state="closed", weapons=("lasgun",)):
    """Ash has two actions, in a compartment with a door in its east wall."""
    game = game_of(
        fighter("ash", at, *weapons, gang="A"),
        fighter("bole", (10, 10.5), "lasgun", gang="B"),
        *others,
        tile=[room(), corridor("spur", (12, 3))],
        door=[door("room", "spur", state)],
        mode="battle",
    )
    game.play(do="set", phase="action", turn="A")
    game.play(do="activate", fighter="ash")
    player = sit(game, **SIZE)
    player.key("M")
    player.click("ash")
    return player


@pytest.mark.parametrize("tool", ["M", "D"])
def test_a_click_on_a_door_beside_the_acting_fighter_costs_an_action(sit, tool):
    player = acting(sit, (11, 4))
    player.key(tool)
    player.click((12, 7))
    assert not player.state.shut and player.state.activation.actions == 1


def test_a_locked_door_does_not_open_for_the_acting_fighter(sit):
    player = acting(sit, (11, 4), state="locked")
    player.key("D")
    player.click((12, 7))
    assert player.state.shut and "locked" in player.notice


def test_a_click_beyond_one_move_takes_two(sit):
    player = acting(sit, (1, 1))
    player.point((9, 1))
    assert any(words.endswith("two Moves") for words in player.labels)
    player.click((9, 1))
    assert player.state.fighters["ash"].at == pytest.approx((9, 1), abs=0.05)
    assert [moment.step["do"] for moment in player.session.game.history[-2:]] == ["move", "move"]


def test_a_click_beyond_two_moves_goes_one_move_of_the_way(sit):
    player = acting(sit, (1, 1))
    player.click((11.4, 3))
    assert player.state.activation.actions == 1
    assert math.dist(player.state.fighters["ash"].at, (1, 1)) == pytest.approx(5, abs=0.05)


def test_a_question_comes_with_what_has_happened_so_far(sit, written):
    player = acting(sit, (10, 4 - 2 * R))
    player.session.play_with_my_dice(do="shoot", fighter="ash", target="bole", dice={"hit": 6, "firepower": 1})
    player.settle()
    assert player.session.prompt.question.name == "wound"
    assert any(line.startswith("ash fires the lasgun at bole") for line in written)


def test_a_cool_test_is_named_beside_the_verdict_and_its_total_can_be_typed(sit, written):
    player = acting(sit, (2, 2), fighter("cole", (2, 6), gang="B"))
    player.key("S")
    player.click("bole")
    assert "A Cool test first, or it goes to cole" in written
    assert any(
        label.startswith("ash: Cool") and need == "7+" for label, need in player.app.toolbox.tool.check.working()
    )
    player.press("My dice")
    player.key("9")
    assert player.session.prompt.typed == [9]


def test_overruling_shows_until_it_is_turned_off(sit):
    player = acting(sit, (2, 2))
    player.press("Battle", "Drag anyone anywhere", "Done", "Drag anyone anywhere")
    assert not player.session.overruling and not player.controls_named("Drag anyone anywhere")


def test_a_fighter_with_no_gun_is_not_offered_a_shot(sit):
    player = acting(sit, (2, 2), weapons=("flail",))
    assert not any(
        c.widget.label == "Shoot" and player.app.frame.side.contains(c.rect) for c in player.app.gui.controls
    )


def test_the_end_phase_can_be_taken_up_from_another_tool(sit):
    game = game_of(fighter("ash", (2, 6), gang="A"), fighter("bole", (9, 6), gang="B"))
    game.play(do="start-battle")
    game.play(do="set", phase="end")
    player = sit(game)
    player.key("M")
    player.press("Go on with the End phase")
    assert player.app.toolbox.tool.key == "N"


def red_to_act(sit, *fighters):
    game = game_of(*fighters, mode="battle")
    game.play(do="set", phase="action", turn="Red")
    return sit(game, **SIZE)


def test_a_group_is_named_and_its_last_fighter_needs_no_picking(sit, written):
    friends = ours("ash", (2, 2), rank="champion"), ours("cur", (2, 4)), ours("dun", (2, 10))
    player = red_to_act(sit, *friends, theirs("bole", (10, 10)))
    player.session.play(do="group", fighter="ash", group=["cur"])
    player.settle()
    assert "Activate ash or cur, as part of the group." in written
    player.press("Select ash", "Activate ash", "End activation")
    player.key("Enter")
    assert player.state.activation.fighter == "cur"


@pytest.mark.parametrize(
    ("skills", "facing", "warned"), [(["overwatch"], 270, 1), (["overwatch"], 90, 0), ([], 270, 0)]
)
def test_a_shot_says_who_may_fire_first(sit, written, skills, facing, warned):
    foe = theirs("bole", (8, 6), "lasgun", skills=skills) | {"facing": facing}
    player = red_to_act(sit, ours("ash", (2, 6), "lasgun"), foe)
    player.press("Activate ash", "Shoot")
    player.click("bole")
    for _ in range(20):
        player.wait(1)
    assert ("bole may fire first: the odds count it" in written) == warned


def test_a_fighters_card_keeps_a_wound_until_its_beat(sit, written):
    player = sit(game_of(ours("ash", (2, 6), "lasgun"), theirs("bole", (8, 6))), **SIZE)
    player.key("M")
    player.click("bole")
    player.session.play(do="shoot", fighter="ash", target="bole", dice={"hit": 6, "wound": 6, "injury": "serious"})
    written.clear()
    player.wait(0.1)
    assert "Active" in written and not any("Injured" in words for words in written)
    player.settle()
    assert "Seriously Injured · 0 of 1 Wound" in written
