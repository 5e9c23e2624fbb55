"""Each tool, used as a player uses it. The figures are worked from the rules."""

import math

import pytest

from tests.geometry.stations import grid
from tests.making import R, corridor, door, fighter, game_of, obstacle, ours, rolls, room, theirs

SIZE = {"size": (1280, 720)}


def duel(*others, gun="lasgun", target=(9, 6), **tables):
    return game_of(
        fighter("ash", (2, 6), gun, gang="A"), fighter("bole", target, "lasgun", gang="B"), *others, **tables
    )


def near(point):
    return pytest.approx(point, abs=0.02)


def test_a_board_opens_on_a_shot_with_its_line_order_and_odds(sit, written):
    player = sit(duel(fighter("cob", (5, 7.4), gang="A")))
    # Hit on 3+; a miss strays into Cob on 1-3, or else wounds the hull on 5+.
    assert {'6.02"', "17%", "Breach 6%", '+3.49"'} <= set(player.labels)
    assert {"A miss can hit cob, or carry on and breach the hull.", "67%", "3+", "1-3", "5+"} <= set(written)
    player.press("More detail")
    assert {"66.7%", "16.7%", "5.6%", "THE WORKING"} <= set(written)
    assert player.session.game.cursor == 0


def test_pointing_changes_the_target_until_a_click_pins_it(sit):
    player = sit(duel(fighter("cob", (2, 2), gang="B")), **SIZE)
    player.point("bole")
    assert '6.02"' in player.labels
    player.point("cob")
    player.point((6, 10))
    assert '3.02"' in player.labels
    player.click("bole")
    player.point("cob")
    assert '6.02"' in player.labels
    player.key("Enter")
    assert player.session.game.history[1].step["target"] == "bole"


def test_knockback_and_recoil_show_before_the_roll_and_after_it(sit):
    player = sit(duel(gun="boltgun", target=(10.5, 6)), **SIZE)
    assert {'Knockback 1.01", +1 Damage', 'Recoil 1"'} <= set(player.labels)
    player.press("My dice", "6", "1")
    while player.session.prompt:
        player.press("6" if player.session.prompt.question.name == "strength" else "1")
    assert (player.state.fighters["bole"].at, player.state.fighters["ash"].at) == (near((12 - R, 6)), near((1, 6)))
    assert 'Recoil 1"' in player.labels


def test_my_dice_go_back_one_die_and_roll_the_rest(sit):
    player = sit(duel(), **SIZE)
    player.press("My dice")
    assert player.session.prompt.question.why.endswith("3+")
    player.key("6")
    player.press("Back one die")
    assert (player.session.prompt.question.name, player.session.game.cursor) == ("hit", 0)
    player.key("1")
    player.press("Roll the rest")
    assert player.session.prompt is None and rolls(player.session.game, "hit")[0].face == 1


def test_a_dragged_arrow_answers_the_scatter_die(sit):
    player = sit(duel(target=(2, 2)), **SIZE)
    player.key("L")
    player.click((6, 6))
    player.press("My dice", "1")
    player.drag((5, 9), (8, 9))
    player.press("3")
    assert player.state.fighters["ash"].at == near((9, 6))


def test_the_hull_is_shot_by_pointing_at_it_and_says_whom_a_breach_would_kill(sit, written):
    player = sit(duel(target=(10.6, 2.5)), **SIZE)
    player.point((12, 3))
    assert "If it breaches: Out of Action" in player.labels
    player.click((12, 3))
    player.press("More detail")
    assert "A breach there would take bole Out of Action." in written


def test_cover_and_who_is_at_risk_can_be_overruled(sit):
    player = sit(duel(fighter("cob", (5, 7.6), gang="A")))
    assert "Breach 11%" in player.labels
    player.press("More detail", "cob")
    assert "Breach 6%" in player.labels
    player.press("cob", "Full")
    assert "Breach 22%" in player.labels  # a hit on 5+


def test_a_blast_shows_its_spread_and_where_it_meets_the_hull(sit):
    player = sit(duel(gun="grenade launcher", target=(2, 2)), **SIZE)
    player.key("B")
    player.point((10, 6))
    assert 'Scatters up to 6"' in player.labels and any(label.startswith("Breach") for label in player.labels)


def test_dragging_has_a_live_ruler_waypoints_and_a_way_out(sit):
    player = sit(duel(), **SIZE)
    player.drag("ash", (2, 2), drop=False)
    player.key("Space")
    player.point((5, 2))
    assert '7.00"' in player.labels
    player.key("Esc")
    player.up()
    assert player.session.state.fighters["ash"].at == (2, 6)
    player.drag("ash", (5, 2))
    assert player.state.fighters["ash"].at == near((5, 2))


def test_a_base_cannot_be_dropped_in_the_void_or_on_another(sit):
    player = sit(duel(), **SIZE)
    for place in ((-1, 6), (9, 6.2)):
        player.drag("ash", place)
        assert player.state.fighters["ash"].at == (2, 6) and "base" in player.notice


def test_a_move_goes_round_an_obstacle_and_shows_its_length(sit):
    player = sit(duel(feature=[obstacle(3, 5.5, 4, 9, height=3)]), **SIZE)
    player.key("M")
    player.click("ash")
    player.point((5, 6))
    length = next(float(label.rstrip('"')) for label in player.labels if label[0].isdigit() and "." in label)
    assert 3.5 < length < 4.5
    player.click((5, 6))
    assert player.session.game.history[1].step["do"] == "move"


def test_several_are_boxed_moved_and_removed_together(sit):
    player = sit(duel(fighter("cob", (4, 6), gang="A")), **SIZE)
    player.key("M")
    player.drag((1, 4), (5, 8))
    player.drag("ash", (4, 6))
    assert [player.state.fighters[id].at for id in ("ash", "cob")] == [near((4, 6)), near((6, 6))]
    player.key("Delete")
    assert list(player.state.fighters) == ["bole"]
    player.key("Ctrl+Z", "Cmd+Z")
    assert player.state is player.session.game.history[0].state


def test_a_run_of_turns_or_nudges_is_one_step(sit):
    player = sit(duel(), **SIZE)
    player.key("E", "E", "E", "Q", "Right", "Right")
    ash = player.state.fighters["ash"]
    assert (ash.facing, ash.at, player.session.game.cursor) == (30, (2.2, 6), 2)


def test_a_fighter_is_added_edited_and_rearmed_in_the_panel(sit):
    player = sit(duel(), **SIZE)
    player.key("A")
    player.press("B", "40 mm")
    player.click((6, 2))
    player.press("Edit")
    player.fill("Name", "Liǎng 影 “Longshot” <b>&")
    player.fill("BS", "2+")
    player.press("Autogun ×")
    player.fill("Add by name", "meltag")
    player.press("Meltagun", "Pinned")
    new = list(player.state.fighters.values())[-1]
    assert (new.gang, new.base, new.stats.bs, new.status) == ("B", 40, 2, "pinned")
    assert (new.name, [weapon.name for weapon in new.weapons]) == ("Liǎng 影 “Longshot” <b>&", ["meltagun"])
    player.fill("Add by name", "bolt pistle")
    player.control("Add by name").widget.then()
    assert "bolt pistol" in player.notice


def test_pointing_at_a_door_shows_who_would_be_thrown_before_it_opens(sit):
    tiles = [room(oxygen=5), room("far", (12, 0), oxygen=2)]
    player = sit(duel(target=(10, 6), tile=tiles, door=[door("room", "far", "closed")]), **SIZE)
    player.key("D")
    player.point((12, 4))
    assert {'Decompression 3"', '50% thrown 2" to 6"'} <= set(player.labels)
    player.click((12, 4))
    assert list(player.state.doors.values()) == ["open"]


def test_a_breach_is_tried_placed_and_pulls_in_the_end_phase(sit):
    player = sit(duel(tile=[room(), corridor("spur", (3, 12))], door=[door("room", "spur", "open")]), **SIZE)
    player.key("H")
    player.point((11.9, 6))
    assert 'Suction 1"' in player.labels and not player.state.breaches
    player.click((11.9, 6))
    assert list(player.state.doors.values()) == ["locked"]
    player.key("N")
    player.press("All the rest")
    assert player.state.fighters["bole"].at == near((10, 6))


def test_a_push_stops_at_the_wall(sit):
    player = sit(duel(), **SIZE)
    player.key("P")
    player.click("bole")
    player.press('6"')
    player.point((11, 6))
    assert 'Push 2.51", stopped by the hull' in player.labels
    player.click((11, 6))
    assert player.state.fighters["bole"].at == near((12 - R, 6))


def test_a_ruler_keeps_its_board_points_through_zooming_and_panning(sit):
    player = sit(duel(), **SIZE)
    player.key("R")
    player.drag((1, 1), (3, 3), drop=False)
    player.zoom(2)
    player.down(3)
    player.move((player.at[0] + 40, player.at[1] + 25))
    player.up(3)
    player.settle()
    player.point((4, 5))
    player.up()
    player.settle()
    assert '5.00"' in player.labels and player.app.toolbox.tool.rulers == [((1, 1), (4, 5))]
    player.drag("ash", "bole")
    assert f'{7 - 2 * R:.2f}"' in player.labels


def test_the_wheel_with_ctrl_zooms_about_the_pointer_and_f_fits(sit):
    player = sit(duel(), **SIZE)
    before, other = player.pixel("bole"), player.pixel("ash")
    player.point("bole")
    player.zoom(3)
    assert player.pixel("bole") == near(before) and math.dist(player.pixel("ash"), before) > 1.4 * math.dist(
        other, before
    )
    player.key("F")
    assert player.pixel("ash") == near(other)


def test_sight_lists_who_is_seen(sit, written):
    player = sit(duel(fighter("cob", (2, 1)), feature=[obstacle(1, 3, 3, 4, height=3)]), **SIZE)
    player.key("V")
    written.clear()
    player.point("ash")
    assert '6.02", open, out of arc' in written and not any(words.startswith('4.02"') for words in written)


def test_a_house_rule_changes_the_odds_at_once(sit):
    player = sit(duel(gun="boltgun"), **SIZE)
    player.press("Rules", "A roll each", "Done")
    assert f"Breach {38 / 243:.0%}" in player.labels


def test_the_air_overlay_forecasts_each_tile(sit):
    player = sit(duel(breach=[{"at": [0, 10]}]), **SIZE)
    player.press("Air")
    assert "A · 6→5→4→3" in player.labels


def test_from_far_out_the_air_overlay_labels_only_the_air_that_changes(sit):
    player = sit(game_of(**grid(1, 8, 8), breach=[{"at": [0, 6]}]), **SIZE)
    player.press("Rehearse", "Air")
    assert any("→" in words for words in player.labels) and not any("O₂" in words for words in player.labels)


def test_a_refused_action_says_why(sit):
    player = sit(duel(), **SIZE)
    player.key("M")
    player.click("ash")
    player.press("Why not the others?", "Stand Up")
    assert player.notice == "Ash is Active, and must be Pinned." and player.session.game.cursor == 0


def test_the_timeline_scrubs_and_play_goes_on_from_there(sit):
    player = sit(duel(), **SIZE)
    for place in ((3, 3), (4, 4), (5, 5), (6, 9)):
        player.drag("ash", place)
    player.press("History")
    player.click_pixel(player.app.operator.track.center)
    assert player.state.fighters["ash"].at == near((4, 4))
    player.drag("ash", (1, 1))
    assert (player.session.game.cursor, len(player.session.game.history)) == (3, 4)


def test_a_fight_is_split_between_two_enemies_with_the_weapon_chosen(sit, written):
    me = ours("ash", (6, 6), "flail", "fighting knife", "lasgun", stats={"a": 2})
    across = 2 * R * math.cos(math.radians(35)), 2 * R * math.sin(math.radians(35))
    foes = (theirs(id, (6 + across[0], 6 + side * across[1])) for id, side in (("bole", 1), ("cinder", -1)))
    player = sit(game_of(me, *foes), **SIZE)
    player.key("M")
    player.click("ash")
    player.press("Fight: bole")
    player.press("Weapon")
    assert "3 attacks: flail ×2, fighting knife" in written and not player.can("Lasgun")
    player.press("Fighting knife")
    player.click("cinder")
    player.press("My dice")
    asked = []
    for _ in range(2):
        asked.append(player.session.prompt.question.why)
        player.key("1")
    assert "bole with the fighting knife" in asked[0] and "cinder with the fighting knife" in asked[1]


def test_a_charge_is_made_with_the_weapon_chosen(sit):
    player = sit(game_of(ours("ash", (3, 6), "flail", "fighting knife"), theirs("bole", (7, 6))), **SIZE)
    player.key("M")
    player.click("ash")
    player.press("Charge")
    player.click("bole")
    player.press("Weapon", "Flail", "Roll it")
    assert player.session.game.moment.step["weapons"] == ["flail"]


def test_a_charge_with_a_long_weapon_stops_in_reach_of_one_who_cannot_be_touched(sit, written):
    barrier = obstacle(6, 0, 8, 12, impassable=True)
    player = sit(game_of(ours("ash", (1, 6), "whip"), theirs("bole", (8.6, 6)), feature=[barrier]), **SIZE)
    player.key("M")
    player.click("ash")
    player.press("Charge")
    player.click("bole")
    player.press("More detail")
    assert any(words.startswith("Into reach") for words in written)
    player.press("Roll it")
    assert "ash attacks bole" in " ".join(player.session.game.log)


def test_leaving_table_in_a_battle_gives_the_tool_or_page_asked_for(sit):
    player = sit(duel(), **SIZE)
    player.press("Battle", "Start a battle")
    player.press("Table", "Rehearse", "Shoot")
    assert player.app.toolbox.tool.name == "Shoot"
    player.press("Table", "Battle")
    assert player.can("Back to free play")
