"""Table, at 1280 x 720 and with taps alone."""

import math

import numpy as np
import pygame
import pytest
import shapely
from PIL import Image

from simulator.files.settings import Calibration
from simulator.game import load
from simulator.ui.board.fittings import tracker_of
from simulator.ui.kit.camera import Camera
from simulator.ui.tools.table.photo import SquaredPhoto
from tests.making import R, corridor, door, feature, game_of, markers, obstacle, ours, room, theirs
from tests.ui.covering import watching

SIZE = {"size": (1280, 720)}


def station(**tables):
    """Hold runs from x = 0 to 24, and has an open door to a corridor at its east end."""
    tiles = [room("a", name="Hold"), room("b", (12, 0)), corridor("c", (24, 3))]
    return game_of(**{"tile": tiles, "door": [door("b", "c", "open")], **tables})


@pytest.fixture
def table(sit):
    def sit_down(game=None, **keys):
        player = sit(game or station(), **SIZE | keys)
        player.press("Table")
        return player

    return sit_down


def tap(player, *targets):
    """Each is a label or a place, and takes exactly one tap of a finger. Returns how many that was."""
    for target in targets:
        player.tap_pixel(
            player.controls_named(target)[0].rect.center if isinstance(target, str) else player.pixel(target)
        )
        assert_fit_for_fingers(player)
    return len(targets)


def assert_fit_for_fingers(player):
    small = [c.widget.label for c in player.app.gui.controls if min(c.rect.size) < 44]
    assert not small and not player.controls_named("Scroll down")


def answer(player):
    return player.app.toolbox.tool.job.answer


def bases(player):
    return {base.name: pytest.approx(base.at, abs=0.02) for base in player.state.loose_bases}


def fittings(state, pixel):
    return tracker_of(state, Camera(), pixel).fittings


def fitting(player, kind):
    pixel = player.app.gui.unit / player.app.board_input.camera.scale
    return next(one for one in fittings(player.state, pixel) if one.kind == kind).at


def test_a_miss_with_one_bystander_is_answered_in_five_taps_and_applied_in_one(table, written):
    player = table()
    assert tap(player, "Missed", "Lasgun", (2, 8), (8, 4), (5, 7)) == 5
    assert {"It ends on the north wall\nof Hold,", "10″", "from the\neast corner", "First, C", "1-3", "5+"} <= set(
        written
    )
    tap(player, "Breached")
    assert player.state.doors == {"b:c": "locked"} and player.state.breaches[0].at == pytest.approx((14, 0), abs=0.05)
    assert list(bases(player)) == ["A", "B", "C"]


def test_a_scatter_is_answered_in_five_taps(table):
    player = table()
    assert tap(player, "Scattered", "Blasting charge", (5, 4), (5, 1), "5") == 5
    assert answer(player).headline == "It bursts on the north wall of Hold, 5″ from the west corner."
    player.drag((5, 4), (7, 8))
    assert answer(player).headline == "Its middle lands in Hold, 3″ from the north wall and 7″ from the west wall."


def test_a_round_is_listed_first_and_ended_in_one_tap(table, written):
    player = table(station(breach=markers((3, 0))))
    tap(player, (3, 3))
    assert {"Round 1", "Hold (west)", "the breach leaks", "A is pulled 1″"} <= set(written)
    assert tap(player, "End round") == 1
    assert player.state.round == 2 and player.state.oxygen["a"] == 5 and bases(player) == {"A": (3, 2)}
    assert "gasps on a 6" in written


def test_ending_the_round_asks_before_it_drops_an_answer(table):
    player = table()
    tap(player, "Missed", "Lasgun", (2, 8), (8, 4), "End round", "Back to the check", "Breached")
    assert (player.state.round, len(player.state.breaches)) == (1, 1)
    tap(player, "Missed", (14, 8), (20, 4), "End round", "End it anyway")
    assert (player.state.round, len(player.state.breaches)) == (2, 1)


def test_a_long_tile_name_is_listed_to_its_end(table, written):
    name = "The corridor south-west of the Pump Room"
    table(station(tile=[room("a", name=name), room("b", (12, 0)), corridor("c", (24, 3))], breach=markers((3, 0))))
    assert any(words.replace("\n", " ") == f"{name} (west)" for words in written)


def test_bases_stay_for_the_next_check_and_in_other_workspaces(table):
    player = table()
    tap(player, "Missed", (2, 6), (8, 6), "Knocked back", (2, 6), (8, 6), "Move B")
    assert bases(player) == {"A": (2, 6), "B": (10, 6)}
    tap(player, "Drifted", (10, 6), (10, 1), "3", "Move B")
    player.press("Rehearse")
    assert player.surface.get_at(np.add(player.pixel((10, 3)), (10, 0)).astype(int))[:3] == player.app.gui.theme.text
    player.press("Undo")
    assert bases(player) == {"A": (2, 6), "B": (10, 6)}


def test_a_door_with_air_behind_it_asks_for_each_base_in_turn(table):
    player = table(station(door=[door("b", "c", "closed")]))
    player.session.play(do="set", tile="c", oxygen=0)
    tap(player, (24, 6), (26, 6), (20, 6), "1", "Holds", "Open it")
    assert bases(player) == {"A": (28, 6), "B": (20, 6)} and player.state.doors["b:c"] == "open"
    assert [base.prone for base in player.state.loose_bases] == [True, False]


def on_the_seam():
    """The corridor runs south from the middle of Hold."""
    tiles = [room("a", name="Hold"), room("b", (12, 0)), corridor("c", (9, 12))]
    return game_of(tile=tiles, door=[door("a", "c", "closed"), door("b", "c", "closed")])


def test_the_two_halves_of_a_door_are_one_plate_and_one_tap(table):
    player = table(on_the_seam())
    assert [one.at for one in fittings(player.state, 0.04) if one.kind == "door"] == [(12, 12)]
    tap(player, (12, 12))
    assert set(player.state.doors.values()) == {"open"}
    tap(player, "Locked")
    assert set(player.state.doors.values()) == {"locked"}


def test_the_air_rushes_once_through_both_halves_of_a_door(table):
    player = table(on_the_seam())
    player.session.play(do="set", tile="c", oxygen=0)
    tap(player, (12, 12))
    reach = player.app.toolbox.tool.job.rush.reach
    for x in (9 - reach / 2**0.5, 15 + reach / 2**0.5):  # each is in reach of one half only
        player.session.play(do="base", name=f"At {x:.0f}", at=(x, 12 - reach / 2**0.5))
    player.settle()
    assert len(player.app.toolbox.tool.job.caught) == 2
    tap(player, "Open it")
    assert set(player.state.doors.values()) == {"open"}
    assert sum("Decompression:" in event.text for event in player.session.game.moment.events) == 1


def test_doors_hull_scrubbers_and_lights_are_worked_by_a_tap(table):
    player = table(station(feature=[feature("oxygen-scrubber", (2, 10))]))
    tap(player, (24, 6))
    assert player.state.doors["b:c"] == "closed"
    tap(player, (2, 10), fitting(player, "lights"), (16, 12.5))
    assert list(player.state.marks.values()) == ["off"] and player.state.visibility == {"a": 3, "b": 3}
    assert player.state.breaches[0].at == pytest.approx((16, 12)) and player.state.doors["b:c"] == "locked"
    tap(player, (16, 12), fitting(player, "gauge"), "Less")
    assert not player.state.breaches and player.state.oxygen["a"] == 5


@pytest.mark.parametrize("turn", range(0, 360, 90))
def test_a_door_and_a_base_are_44_pixels_across_on_a_large_board(table, turn):
    player = table("cargo-spur")
    tap(player, "Clear gangs", (2.5, 22))
    off = pygame.Vector2(21.9, 0).rotate(turn)
    player.tap_pixel(off + player.pixel((2.5, 22)))
    assert player.can("Take it away") and len(bases(player)) == 1
    player.tap_pixel(off + player.pixel((24, 6)))
    assert player.state.doors["spur-2:hab"] == "closed"


def test_a_crowded_answer_and_a_long_list_need_no_scrolling(table, written):
    player = table(station(breach=markers((3, 0), (27, 3), (20, 12))))
    for x in (4, 5.5, 7, 8.5, 10):
        for y in (4.9, 8):
            player.session.play(do="base", at=(x, y))
    tap(player, "Missed", (1, 6), (14, 6.1))
    assert "First, A, then C, then E, then G, then I" in written and player.can("Done")
    tap(player, "Close")
    assert "Anyone else within 6″" in written


def test_every_throw_of_a_crowd_can_be_read(table, written):
    player = table(station(door=[door("b", "c", "closed")]))
    player.session.play(do="set", tile="c", oxygen=0)
    for y in (1, 3, 5, 7, 9, 11):
        for x in (15, 21):
            player.session.play(do="base", at=(x, y))
    tap(player, (24, 6), *["1"] * 12)
    shown, pages = set(), 0
    while not player.can("The first notes"):
        more = next(c.widget.label for c in player.app.gui.controls if "more note" in c.widget.label)
        shown.add(more)
        pages += tap(player, more)
    assert len(answer(player).shoves) == 12 and 1 < len(shown) == pages


def test_a_base_is_dragged_measured_and_taken_away(table, written):
    player = table()
    tap(player, "Missed", (2, 3.25), (9, 3.25), (5, 4.6))
    assert any(words.startswith("Too close to call without a tape: whether C is at risk") for words in written)
    player.drag((5, 4.6), (5, 5.9), drop=False)
    assert answer(player).at_stake == () and bases(player)["C"] == (5, 4.6)
    player.up()
    tap(player, (5, 5.9))
    player.fill("North wall", "3½")
    assert bases(player)["C"] == (5, 3.5 + R) and player.state.loose_bases[2].error == 1 / 16
    player.drag((5, 4), (5, -1.8))
    assert list(bases(player)) == ["A", "B"]


def test_a_door_that_the_tracker_has_wrong_is_opened_within_the_check(table):
    player = table(station(door=[door("b", "c", "closed")]))
    tap(player, "Missed", (20, 6), (28, 6))
    assert "a shut door is in the way" in answer(player).headline
    tap(player, (24, 6))
    assert answer(player).breach


def test_any_weapon_is_found_by_tapping_or_typing_and_is_remembered(table, sit):
    player = table()
    tap(player, "Missed", "Other…", "G–L")
    while not player.can("Lascannon"):
        tap(player, "More")
    tap(player, "Lascannon", "Other…")
    player.fill("Search", "melta")
    tap(player, "Meltagun")
    player = table()
    tap(player, "Missed")
    assert player.control("Meltagun").widget.on and player.can("Lascannon")
    player.press("Other…")
    player.key("Esc")
    assert player.can("Other…")


def test_the_weapons_at_hand_include_the_gangs_own(sit):
    player = sit(game_of(ours("me", (3, 6), "lascannon"), theirs("spy", (9, 6), "meltagun", secret=True)))
    player.press("Table", "Missed")
    assert player.can("Lascannon") and not player.controls_named("Meltagun")


def test_the_list_of_weapons_takes_the_keyboard(table):
    player = table()
    tap(player, "Missed", "Other…")
    assert player.typing_in == "Search"


def test_a_brushed_key_takes_up_no_tool_and_shows_no_air(table):
    player = table()
    labels = player.labels
    player.key("N", "S", "O")
    assert player.app.toolbox.workspace == "Table" and player.labels == labels


@pytest.mark.parametrize("style", ["plain", "full"])
def test_an_empty_table_can_be_tilted_in_every_workspace(table, style):
    player = table(station())
    player.app.preferences.settings.style = style
    tap(player, "Lay out", "New, empty table", "Done", "Tilted")
    for workspace in ("Rehearse", "Build", "Show", "Table"):
        player.press(workspace)
        assert player.app.board_input.camera.tilted and not player.state.layout.tiles


def test_room_corridor_room_in_three_drags_from_an_empty_table(table, tmp_path):
    player = table(station(rules={"every_stray_hits_hull": True}))
    tap(player, "Lay out", "New, empty table")
    player.session.game.save(tmp_path / "empty.selene")
    for start, end in (((-9, 0), (2, 11)), ((1, 6), (9, 6.5)), ((9.5, 0.5), (20, 12))):
        player.drag(start, end)
    tap(player, "Done")
    assert [tile.at for tile in player.state.layout.tiles] == [(-9, 0), (3, 3), (9, 0)]
    assert len(player.state.doors) == 2 and player.state.rules.every_stray_hits_hull
    assert not load(tmp_path / "empty.selene").state.layout.tiles


def test_a_saved_game_night_opens_in_table(table, sit, tmp_path):
    player = table()
    tap(player, (3, 3), "End round")
    player.session.game.save(tmp_path / "night.selene")
    assert sit(str(tmp_path / "night.selene")).can("End round")


def test_a_click_on_a_real_model_places_its_base_and_the_line_is_projected(table):
    player = table(displays=[(1280, 720), (1280, 720)])
    player.key("F5")
    player.app.projector.keep(Calibration(((200, 80), (1100, 100), (1200, 650), (100, 630)), 36, 24, True))
    player.press("Table", "Missed")
    camera = player.app.projector.audience.camera
    for at in ((3, 9), (10, 9), (10.2, 10.1)):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            player.controls.handle_projected(pygame.Event(kind, pos=camera.to_screen(at), button=1), 1.0)
        player.settle()
    assert bases(player) == {"A": (3, 9), "B": (10, 9), "C": (10.2, 10.1)}
    assert {base.error for base in player.state.loose_bases} == {1 / 8}
    assert player.projected.get_at([round(n) for n in camera.to_screen((6, 9))])[:3] == player.app.gui.theme.accent


def through_a_lens(at):
    """Where a pinhole camera south of the table, and tilted 45°, shows a point: as shares of its picture."""
    x, y, z = at[0] - 12, at[1] - 26, -20
    depth, down = (-y - z) / math.sqrt(2), (y - z) / math.sqrt(2)
    return 0.5 + 0.75 * x / depth, 0.5 + down / depth


def test_bases_are_tapped_on_a_slanted_photo_and_the_next_starts_from_the_same_corners(table, tmp_path):
    photo, spot = Image.new("RGB", (800, 600), "grey"), (7, 3)
    x, y = (round(share * side) for share, side in zip(through_a_lens(spot), photo.size, strict=True))
    photo.paste("blue", (x - 5, y - 4, x + 5, y + 4))
    photo.save(tmp_path / "one.png")
    player = table()
    player.send(pygame.DROPFILE, file=str(tmp_path / "one.png"))
    player.settle()
    tap(player, "Other corners")
    left, top, right, bottom = player.app.toolbox.tool.job.box
    for u, v in map(through_a_lens, ((0, 0), (24, 0), (24, 12), (0, 12))):
        tap(player, (left + u * (right - left), top + v * (bottom - top)))
    for _ in ("this photo", "the next"):
        tap(player, "Use this photo")
        assert player.surface.get_at([round(n) for n in player.pixel(spot)])[:3] == (0, 0, 255)
        player.send(pygame.DROPFILE, file=str(tmp_path / "one.png"))
        player.settle()
    tap(player, "Use this photo", spot, (7, 10))
    far, near = player.state.loose_bases
    assert 0.05 < near.error < far.error < 0.5


def test_a_photo_from_straight_above_is_as_sure_as_its_scale():
    """A slip of 0.3% is 0.12" in a photo 40" wide. At a corner, that corner's slip counts too."""
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    photo = SquaredPhoto(Image.new("RGBA", (400, 400)), square, tuple((40 * x, 40 * y) for x, y in square))
    assert photo.error_at((40, 40)) == pytest.approx(0.12 * math.sqrt(2), rel=0.02)


def test_crossed_corners_and_a_file_that_is_no_picture_are_refused(table, tmp_path):
    player = table()
    (tmp_path / "bad.jpg").write_text("no picture")
    player.send(pygame.DROPFILE, file=str(tmp_path / "bad.jpg"))
    assert "not a PNG" in player.notice
    Image.new("RGB", (80, 60)).save(tmp_path / "one.png")
    player.send(pygame.DROPFILE, file=str(tmp_path / "one.png"))
    player.settle()
    tap(player, (8, 2), (20, 10), (20, 2), (8, 10), "Use this photo")
    assert "corners cross" in player.notice


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (1440, 900)])
def test_no_length_of_list_makes_the_panel_scroll(table, size):
    player = table(station(breach=markers((12, 0))), size=size)
    tap(player, "Scattered")
    for x, y in ((x, y) for y in (2, 4) for x in (8, 9.5, 11, 13, 14.5, 16)):
        player.session.play(do="base", at=(x, y))
        player.settle()
        assert_fit_for_fingers(player)


def test_a_room_has_one_gauge_until_its_tiles_differ():
    game = station()
    game.play(do="base", at=(3, 3))
    assert [one.id for one in fittings(game.state, 0.04) if one.kind == "gauge"] == ["a", "c"]
    game.play(do="set", tile="a", oxygen=5)
    assert [one.id for one in fittings(game.state, 0.04) if one.kind == "gauge"] == ["a", "b", "c"]


def test_a_room_keeps_its_one_gauge_when_the_room_that_is_open_to_it_differs():
    game = game_of(tile=[room("a", name="Hold"), room("b", (12, 0)), room("c", (24, 0), name="Lab")])
    game.play(do="set", tile="c", oxygen=3)
    assert [gauge.room.group for gauge in tracker_of(game.state, Camera(), 0.04).gauges] == [("a", "b"), ("c",)]


def test_a_gauge_keeps_still_during_a_drag_steps_aside_after_it_and_later_goes_home(table):
    player = table()
    tap(player, "Missed", (20, 10), (22, 3))
    with watching(player) as look:
        homes = look().rects("gauge")
        home = player.app.board_input.camera.to_board(homes[0].center)
        player.drag((22, 3), (15, 4), drop=False)
        for at in ((10, 2), (3, 9), home):
            player.move(player.pixel(at))
            assert look().rects("gauge") == homes
        player.up()
        player.settle()
        assert look().rects("gauge")[0] != homes[0] and not look().faults()
        player.drag(home, (22, 3))
        assert look().rects("gauge") == homes


def test_a_gauge_that_has_stepped_aside_is_tapped_where_it_is_drawn(table):
    player = table()
    player.press("Tilted")
    for at in ((6, 6), (4, 5), (8, 7)):
        player.session.play(do="base", at=at)
    with watching(player) as look:
        player.tap_pixel(look().rects("gauge")[0].center)
    assert player.can("Less") and len(bases(player)) == 3


def test_every_gauge_is_tapped_where_the_room_sees_it(table):
    player = table("cargo-spur", size=(1920, 1080))
    player.key("F5")
    with watching(player) as look:
        gauges = look(1).rects("gauge")
    tiles = set()
    for gauge in gauges:
        player.move(gauge.center)
        tiles.add(player.app.toolbox.tool.tracking._fitting_at(player.app.board_input.pointer()).id)
    assert len({player.state.deck.section_of(tile) for tile in tiles}) == len(gauges) == 7


def test_a_zoom_places_the_gauges_once_it_stops_and_the_window_then_sleeps(table):
    player = table()
    player.point((3, 3))
    with watching(player) as look:
        near = look().rects("gauge")[-1].size
        player.zoom(-8)
        assert look().rects("gauge")[-1].size == near > look(0.5).rects("gauge")[-1].size
    player.wait(30)
    assert player.app.wait > 1


def test_the_scatter_card_goes_in_the_order_of_play(table, written):
    player = table()
    tap(player, "Scattered", "Blasting charge", (5, 4))
    assert "Tap the Scatter die's way on the board." in written
    tap(player, (5, 1), "1", (5, 0.8))
    tops = [player.control(label).rect.top for label in ("Blasting charge", "Check range", "1", "On the shooter")]
    assert tops == sorted(set(tops))
    tap(player, "5")
    written.clear()
    player.settle()
    lines = ["It points north. The D6 shows:", "A is under the marker.", "The hull"]
    assert sorted(lines, key=written.index) == lines


def test_a_thrower_is_added_to_a_scatter_and_a_misfire_lands_on_them(table):
    player = table()
    tap(player, "Scattered", "Frag grenade", (13, 6), (13, 1), "2", "Check range", (2, 6))
    assert answer(player).headline.startswith("Out of range")
    tap(player, "More Fighter's Strength")
    assert answer(player).blast.at == pytest.approx((13, 4), abs=0.05)
    tap(player, "1", "On the shooter")
    assert answer(player).at_stake == ("A",)


def test_smoke_that_hits_is_tracked_and_tapped_away(table):
    player = table()
    tap(player, "Scattered", "Smoke grenade", (6, 6), "It hit", "Done", "End round")
    assert [cloud.at for cloud in player.state.clouds] == [pytest.approx((6, 6), abs=0.05)]
    tap(player, (6, 6))
    assert not player.state.clouds and not player.state.loose_bases


@pytest.mark.parametrize("check", ["Missed", "Scattered", "Knocked back"])
def test_a_weapon_that_is_not_listed_is_described_by_taps(table, check):
    player = table()
    tap(player, check, "Other…", "Not listed", "Less Long range", "More Strength", "Knockback", "Use it")
    profile = player.app.toolbox.tool.job.picker.profile
    assert (profile.long, profile.strength) == (20, 5) and profile.lists("Knockback")
    assert profile.lists("Blast") == (check == "Scattered")


def test_the_odds_of_a_shot_are_a_tap_from_its_miss(table, written):
    player = table()
    tap(player, "Missed", "Lasgun", (2, 8), (8, 4), (5, 7), "Odds", "BS 3+", "Partial cover")
    assert {"Hit 67%", "Stray on C 17%", "Breach 6%"} <= set(written)
    tap(player, "Back", "Breached")


def test_a_gauge_that_is_crowded_out_of_a_corridor_goes_into_the_void_and_not_next_door():
    tiles = [room("a"), corridor("c", (12, 6)), room("b", (18, 0))]
    game = game_of(tile=tiles, feature=[feature("obstacle", (9.5, 3.5))])
    for at in ((15, 7.5), (15, 10.5)):
        game.play(do="base", at=at)
    fittings = tracker_of(game.state, Camera((0, 0, 920, 500), (15, 6), 18), 1 / 24).fittings
    (gauge,) = (one for one in fittings if one[:2] == ("gauge", "c"))
    assert 12 < gauge.at[0] < 18


def test_a_gauge_keeps_off_terrain_and_a_light_off_a_base():
    game = game_of(tile=[room("a")], feature=[obstacle(5, 5, 7, 7)])
    before = {one.kind: one for one in fittings(game.state, 0.04)}
    assert shapely.box(5, 5, 7, 7).distance(shapely.Point(before["gauge"].at)) > before["gauge"].radius * 0.04
    game.play(do="base", at=before["lights"].at)
    assert (
        math.dist(next(one.at for one in fittings(game.state, 0.04) if one.kind == "lights"), before["lights"].at) > 2
    )


@pytest.mark.parametrize("workspace", ["Table", "Rehearse"])
def test_only_a_game_that_was_left_at_a_table_opens_by_itself(sit, workspace):
    player = sit(station())
    player.press(workspace)
    player.session.play(**{"do": "end-round"} if workspace == "Table" else {"do": "set", "name": "Mine"})
    player.app.file_menu.quit()
    player.app.close()
    player = sit("cargo-spur")
    player.app.welcome_back()
    player.settle()
    assert (player.state.round == 2 and player.can("End round")) == (workspace == "Table")
    assert ("to carry on with mine" in player.notice.lower()) == (workspace == "Rehearse")


@pytest.mark.parametrize("check", ["Missed", "Scattered"])
def test_an_answer_needs_no_scrolling_with_the_largest_text(table, check):
    player = table(station(breach=markers((20, 0))))
    player.app.preferences.change(text_size=1.6)
    for at in ((3, 3), (4.5, 3), (3, 5), (6, 4), (8, 7)):
        player.session.play(do="base", at=at)
    player.settle()
    taps = {"Missed": ((3, 3), (8, 7)), "Scattered": ("Frag grenade", (6, 4), (1, 4), "1", "On the shooter", (3, 3))}
    tap(player, check, *taps[check])
    assert answer(player).at_stake


def test_a_check_is_played_to_its_end_when_the_projector_has_the_only_display(table, written):
    player = table()
    player.key("F5")
    assert player.app.projector.takes_over
    player.point((5, 4))
    player.press("Scattered")
    player.click((5, 4))
    player.click((5, 1))
    assert "Tap what the D6 shows." in " ".join(written)
    player.press("5", "Breached")
    assert player.state.breaches[0].at == pytest.approx((5, 0), abs=0.1) and player.can("Missed")
