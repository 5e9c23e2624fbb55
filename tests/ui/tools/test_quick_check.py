"""Checking a shot for a game on a real table."""

import pytest

from tests.making import R, corridor, door, game_of, room

SIZE = {"size": (1366, 768)}


def checking(sit, *places, **tables):
    player = sit(game_of(**tables), **SIZE)
    player.press("Table")
    for place in places:
        player.click(place)
    return player


def test_the_range_shows_before_the_target_is_put_down_and_can_be_typed(sit):
    player = checking(sit, (1, 6))
    player.point((7 + 2 * R, 6))
    assert any(words.startswith("6") and words.endswith('"') and len(words) < 7 for words in player.labels)
    player.click((7, 6))
    player.fill("Range", "9")
    shooter, target = player.state.on_board
    assert target.at == pytest.approx((shooter.at[0] + 9 + 2 * R, shooter.at[1]), abs=0.05)


def test_a_click_opens_a_door_for_the_check_alone(sit):
    layout = {"tile": [room(), corridor("spur", (12, 3))], "door": [door("room", "spur", "closed")]}
    player = checking(sit, (9, 6), (15, 6), **layout)
    assert player.app.toolbox.tool.check.reason
    player.click((12, 4))
    assert not player.app.toolbox.tool.check.reason and player.session.main.state.shut


def test_the_bases_outlast_a_change_to_the_board_unless_it_covers_them(sit):
    player = checking(sit, (2, 6), (9, 6), (6, 2))
    player.key("M")
    player.session.play(do="add-feature", kind="obstacle", at=(6, 2), height=3)
    player.key("C")
    assert list(player.state.fighters) == ["shooter", "target"] and player.state.layout.features


def test_esc_shuts_the_list_of_guns_and_takes_no_base_away(sit):
    player = checking(sit, (2, 6), (9, 6))
    player.press("Other…", "Heavy stubber", "Other…", "Frag grenade", "Other…")
    player.key("Esc", "Esc", "Esc")
    assert player.can("Heavy stubber") and not player.controls_named("Lascannon") and len(player.state.fighters) == 2


def test_a_bare_compartment_stands_in_for_a_table_that_is_not_the_open_board(sit, written):
    player = sit("cargo-spur", **SIZE)
    player.press("Table", '12" × 12"')
    player.click((2, 6))
    player.click((9, 6))
    assert "If it missed, roll for the hull on 5+." in written and len(player.state.layout.tiles) == 1
    player.press("Start again", '12" × 12"')
    assert player.state.layout is player.session.main.state.layout


def test_a_grenade_that_is_out_of_range_lands_short_unless_the_thrower_is_stronger(sit, written):
    player = checking(sit, (1, 1), (9, 9))
    player.press("Other…", "Frag grenade")
    assert 'short, at 9"' in written
    player.click("shooter")
    player.fill("S", "4")
    assert player.app.toolbox.tool.check.in_range


def test_the_bare_compartment_keeps_the_house_rules(sit):
    player = checking(sit, rules={"every_stray_hits_hull": True})
    player.press('12" × 12"')
    assert player.state.rules.every_stray_hits_hull
