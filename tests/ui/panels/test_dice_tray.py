"""Typing and clicking your own dice."""

import pytest

from tests.making import fighter, game_of, ours, theirs


def shooting(sit, gun, *others, **keys):
    game = game_of(fighter("ash", (2, 6), gun, gang="A", facing=90), fighter("bole", (8, 6), gang="B", **keys), *others)
    player = sit(game, size=(1280, 720))
    player.session.play_with_my_dice(do="shoot", fighter="ash", target="bole")
    player.settle()
    return player


def type_in(player, keys):
    player.key(*("Space" if key == " " else key for key in keys))


def rolled(player, name):
    moment = player.session.prompt.so_far if player.session.prompt else player.session.game.moment
    return [roll.face for event in moment.events for roll in event.rolls if roll.name == name]


def until(player, name):
    while player.session.prompt.question.name != name:
        player.press("Roll this one")


@pytest.mark.parametrize("keys", ["6 1 5 O", "615O", "6,1,5,6", "6, 1, 5, o"])
def test_dice_are_taken_in_order_however_they_are_spaced(sit, keys):
    player = shooting(sit, "lasgun")
    type_in(player, keys)
    assert [rolled(player, name) for name in ("hit", "firepower", "wound", "injury")] == [[6], [1], [5], ["out"]]
    assert player.state.fighters["bole"].status == "out"


@pytest.mark.parametrize(
    ("key", "face"), [*zip("FS1235", ["flesh", "serious", "flesh", "flesh", "serious", "serious"], strict=True)]
)
def test_the_injury_die_by_key(sit, key, face):
    player = shooting(sit, "lasgun")
    type_in(player, f"615{key}")
    assert rolled(player, "injury") == [face]


def test_a_face_that_the_die_lacks_is_refused(sit):
    player = shooting(sit, "lasgun")
    type_in(player, "65")
    assert player.session.prompt.typed == [6] and "takes A, 1, 2 or 3" in player.notice
    type_in(player, "A")
    assert player.session.prompt.typed == [6, "ammo"]


@pytest.mark.parametrize("by_key", [True, False])
def test_a_handful_of_wound_dice_waits_while_the_saves_are_rolled(sit, by_key):
    player = shooting(sit, "autogun", wargear=["mesh armour"], stats={"w": 3})
    type_in(player, "63")
    until(player, "wound")
    if by_key:
        type_in(player, "M6 1,4")
        player.key("Enter")
    else:
        player.press("Several dice at once", "6", "1", "4", "Use these dice")
    type_in(player, "25")
    assert (rolled(player, "wound"), rolled(player, "save")) == ([6, 1, 4], [2, 5])
    assert player.state.fighters["bole"].wounds == 2


def test_rolling_the_rest_keeps_a_handful_and_names_what_is_spare(sit):
    player = shooting(sit, "autogun", wargear=["mesh armour"], stats={"w": 3})
    type_in(player, "62")
    until(player, "wound")
    type_in(player, "M654")
    player.key("Enter")
    player.press("Roll the rest")
    assert rolled(player, "wound") == [6, 5] and "not needed: wound 4" in player.notice


@pytest.mark.parametrize(("keys", "total"), [("43", 7), ("6 5", 11), ("1 1", 2), ("10", 10), ("9", 9), ("11", None)])
def test_two_dice_are_typed_as_they_lie(sit, keys, total):
    player = shooting(sit, "lasgun", fighter("cur", (8, 8.5), gang="B"))
    type_in(player, f"615O{keys}")
    prompt = player.session.prompt
    assert (prompt.typed[4:] if prompt else rolled(player, "cool")) == ([total] if total else [])


def test_the_scatter_die_and_its_arrow_by_key(sit):
    player = sit(game_of(fighter("ash", (2, 6), "frag grenade", facing=90)))
    player.session.play_with_my_dice(do="shoot", fighter="ash", point=(8, 6))
    player.settle()
    type_in(player, "1")
    until(player, "scatter")
    type_in(player, "A")
    until(player, "bearing")
    type_in(player, "135")
    player.key("Enter")
    player.press("Roll the rest")
    assert (rolled(player, "scatter"), rolled(player, "bearing")) == (["arrow"], [135])


def test_the_wound_roll_is_shown_before_its_save_is_asked_for(sit, written):
    player = shooting(sit, "lasgun", wargear=["mesh armour"])
    player.press("6")
    until(player, "wound")
    player.press("5")
    assert player.session.prompt.question.name == "save"
    assert "To wound on 4+: rolled 5, passed." in written


def test_enter_after_a_die_rolls_nothing_for_the_player(sit):
    player = shooting(sit, "lasgun")
    player.key("6", "Enter")
    assert player.session.prompt.typed == [6]


def test_enter_at_a_choice_takes_the_first_and_leaves_the_dice_to_the_player(sit):
    game = game_of(ours("ash", (2, 6), "lasgun"), theirs("bole", (8, 6), "lasgun", skills=["overwatch"]), mode="battle")
    game.play(do="set", phase="action", turn="Red")
    game.play(do="activate", fighter="ash")
    player = sit(game)
    player.session.play_with_my_dice(do="shoot", fighter="ash", target="bole")
    assert player.session.prompt.question.name == "overwatch"
    player.key("Enter")
    assert player.session.prompt.question.why.startswith("bole rolls to hit")


def test_what_the_last_die_did_stays_in_view_through_a_long_step(sit, written):
    player = shooting(sit, "autogun", wargear=["mesh armour"], stats={"w": 1, "t": 9})
    type_in(player, "63" + "61F" * 2 + "6")
    written.clear()
    player.settle()
    assert "To wound on 6+: rolled 6, passed." in written and not player.app.sidebar.scroller.overflows
    assert any(words.startswith("Entered: hit 6, firepower 3, wound 6, save 1, injury Flesh") for words in written)
