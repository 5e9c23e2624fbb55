"""Building a board with the pointer."""

import pytest
from PIL import Image, ImageDraw

from simulator import load
from simulator.files.pdf_plan.pieces import pieces_of
from simulator.hazards.pieces import PIECES
from simulator.model.layout import Feature
from simulator.rules.core.catalogue import KINDS
from simulator.rules.station.door_rolls import setting_of
from simulator.ui.tools.terrain import title_of
from tests.making import board_text, corridor, fighter, game_of, obstacle, room, two_rooms


@pytest.fixture
def building(sit):
    def begin(game, *buttons):
        player = sit(game, size=(1280, 720))
        player.key("T")
        player.press(*buttons)
        return player

    return begin


def test_a_tile_snaps_to_its_neighbour_turns_and_gets_a_door(building):
    player = building(game_of(), "Straight")
    player.click((15.7, 6.6))
    player.key("E")
    player.click((5.5, 15.4))
    assert [(tile.at, tile.open) for tile in player.state.layout.tiles[1:]] == [((12, 3), "EW"), ((3, 12), "NS")]
    assert len(player.state.doors) == 2


def test_a_tile_is_named_moved_with_what_is_on_it_copied_and_removed(building):
    player = building(game_of(fighter("ash", (15, 6)), tile=[room(), corridor("spur", (12, 3))]), "Select")
    player.drag((16.5, 8), (16.5, 5.2))
    assert (player.state.deck.tiles["spur"].at, player.state.fighters["ash"].at) == ((12, 0), (15, 3))
    player.fill("Name", "Gantry")
    player.press("0", "Copy")
    player.click((15, 9))
    assert [(t.name, t.at, player.state.oxygen[t.id]) for t in player.state.layout.tiles[1:2]] == [
        ("Gantry", (12, 0), 0)
    ]
    assert player.state.layout.tiles[2].at == (12, 6)
    player.key("Esc", "Delete")
    assert "ash" in player.notice.lower()
    player.click((15, 9))
    player.key("Delete")
    assert list(player.state.deck.tiles) == ["room", "spur"]
    player.key(*["Ctrl+Z"] * 5)
    assert player.state is player.session.game.history[0].state


def test_terrain_is_drawn_moved_turned_raised_and_copied(building):
    player = building(game_of(), "Terrain")
    player.drag((2.1, 2.1), (5.9, 3.1))
    player.press("Select")
    player.drag((4, 2.5), (5, 6.5))
    player.key(*["E"] * 6)
    player.fill("Height", '3"')
    player.press("Copy")
    player.click((9, 6))
    first, second = player.state.layout.features
    assert (first.geometry.bounds, first.height) == (pytest.approx((4.5, 4.5, 5.5, 8.5)), 3)
    assert (second.geometry.bounds, second.height) == (pytest.approx((8.5, 4, 9.5, 8)), 3)


def test_every_kind_is_in_the_palette_and_can_be_placed(sit):
    player = sit(game_of(tile=[room(), room("far", (16, 0))]))
    player.key("T")
    player.press("Terrain")
    for name, kind in KINDS.items():
        player.press(kind.family)
        if name.endswith("-trap"):  # which a station allows none of
            assert not player.can(title_of(name))
            continue
        player.press(title_of(name))
        player.click((11.9, 6) if kind.fit else (6, 6))
        assert [feature.kind for feature in player.state.layout.features] == [name], player.notice
        player.key("Ctrl+Z")


def test_a_delta_7_tile_comes_with_its_hazard(building):
    player = building(game_of(setting="zone-mortalis"), PIECES["turbine"].title)
    player.click((18, 6))
    assert [(feature.kind, feature.at) for feature in player.state.layout.features] == [("turbine", (18, 6))]


def test_a_wall_blocks_a_shot_until_a_door_in_it_opens(building):
    game = game_of(fighter("ash", (2, 6), "lasgun"), fighter("bole", (10, 6)), setting="zone-mortalis")
    player = building(game, "Walls")
    for corner in ((6, 0), (6.1, 12)):
        player.click(corner)
    player.key("Esc")
    assert not game.shot("ash", "bole").visible
    player.press("Door")
    player.drag((6.1, 5), (5.9, 7))
    player.key("D")
    player.click((6, 6))
    assert game.shot("ash", "bole").visible


def test_zones_and_objectives_are_marked_out(building):
    player = building(game_of(fighter("ash", (2, 6), gang="Orlock")), "Zones")
    player.drag((0.1, 0.1), (4, 11.9))
    player.press("Objective")
    player.click((9.1, 3.1))
    player.drag((9, 3), (8.1, 7.9))
    assert set(player.state.zones[0].shape) == {(0, 0), (4, 0), (4, 12), (0, 12)}
    assert player.state.objectives == ((8, 8),)


def test_every_kind_has_a_status_while_it_is_dragged_over_the_void():
    state = game_of().state
    assert {type(kind.status(state, Feature("lost", name, ((-9.0, -9.0),)))) for name, kind in KINDS.items()} == {str}


def test_an_objective_is_dragged_in_one_step(building):
    player = building(game_of(objective=[{"at": [3, 3]}, {"at": [9, 9]}]), "Select")
    player.drag((3.1, 3), (6.1, 4.9))
    assert player.state.objectives == ((6, 5), (9, 9))
    player.drag((6, 5), (6, 13))  # into the void
    player.press("Undo")
    assert player.state.objectives == ((3, 3), (9, 9))


def test_a_broken_rule_shows_on_the_board_until_it_is_mended(building):
    player = building(game_of(), "Compartment")
    player.click((6, 18))
    player.press("Corridor")
    assert "Broken rule 1" in player.labels
    player.click((15, 6))
    assert "Broken rule 1" not in player.labels


def test_a_slanted_photo_is_squared_up_by_its_four_corners(building, tmp_path):
    photo, table = Image.new("RGB", (400, 400), "black"), [(120, 80), (290, 80), (370, 340), (30, 340)]
    ImageDraw.Draw(photo).polygon(table, fill="red")
    photo.save(tmp_path / "table.png")
    player = building(game_of(), "Board", "Lay a photo under it…")
    player.fill("Folder", str(tmp_path))
    player.press("table.png")
    for ring, (x, y) in zip(list(player.app.toolbox.tool.table), table, strict=True):
        player.drag(ring, (x * 12 / 400, y * 12 / 400))
    player.press("Square it up")

    def is_red(at):
        red, green, _, _ = player.surface.get_at(tuple(map(round, player.pixel(at))))
        return red > 150 and green < 60

    assert all(is_red((x, y)) for x in (0.4, 11.6) for y in (0.4, 11.6))
    assert not any(map(is_red, ((-0.6, 6), (12.6, 6), (6, -0.6), (6, 12.6))))


def test_saving_keeps_a_persons_comments_and_asks_before_using_another_name(building, tmp_path):
    path, other = tmp_path / "mine.toml", tmp_path / "theirs.toml"
    path.write_text("# Built on a wet Sunday.\n" + board_text(feature=[obstacle(2, 2, 4, 4)]))
    other.write_text("# Not yours.")
    player = building(str(path), "Select")
    player.drag((3, 3), (6, 3))
    player.key("Ctrl+S")
    assert path.read_text().startswith("# Built on a wet Sunday.") and load(path).state.layout.features[0].at == (6, 3)
    player.press("Save it as…", "theirs.toml", "Save here", "Cancel")
    player.press("Save it as…", "theirs.toml", "Save here", "Replace it")
    assert other.read_text() == "# Not yours." and "not a board" in player.notice


def test_terrain_that_only_touches_the_outside_of_the_hull_is_refused(building):
    player = building(game_of(), "Terrain")
    player.click((13, 6))
    assert not player.state.layout.features and "void" in player.notice


def test_the_plan_lists_a_plain_corridor_by_the_shape_that_it_took():
    game = game_of(tile=[room(), corridor("spur", (12, 3)), room("far", (18, 0))])
    assert pieces_of(game.state)['corridor 6", straight'] == 1


def test_zones_are_not_marked_for_a_gang_that_has_been_replaced(building):
    player = building(game_of(tile=[room()]), "Zones")
    player.click((6, 6))
    player.session.play(do="add-gang", fighters=[{"name": "Wick"}], gang="Orlock", instead_of="Blue")
    player.session.play(do="add-gang", fighters=[{"name": "Nyx"}], gang="Escher")
    player.settle()
    player.drag((1, 1), (4, 4))
    assert sorted(player.state.gangs) == ["Escher", "Orlock"]


def test_zones_are_marked_on_a_board_that_has_no_gangs_yet(building):
    player = building(game_of(tile=[room(), room("far", (12, 0))]), "Zones")
    player.click((6, 6))
    player.press("Zone of Orange")
    player.drag((20, 1), (23, 1))
    assert "no room" in player.notice
    player.drag((20, 1), (23, 5))
    player.drag((20, 7), (23, 11))
    assert [zone.gang for zone in player.state.zones] == ["Blue", "Orange", "Orange"]
    assert [(f.gang, player.state.tile_of(f.at).id) for f in player.state.on_board] == [
        ("Blue", "room"),
        ("Orange", "far"),
    ]


def test_the_picture_holds_still_while_there_is_room_for_another_tile(building):
    player = building(game_of(), "Corridor")
    before = player.app.board_input.camera
    player.click((15, 6))
    assert player.app.board_input.camera == before and len(player.state.layout.tiles) == 2
    player.press("Compartment")
    player.click((24, 6))
    assert player.app.board_input.camera.box[2] > 36


@pytest.mark.parametrize(("oxygen", "asks"), [(6, False), (0, True)])
def test_saving_the_board_asks_first_if_a_door_has_thrown_someone(sit, tmp_path, oxygen, asks):
    path = tmp_path / "mine.toml"
    path.write_text(board_text(fighter("ash", (11, 6)), **two_rooms("closed", 6, oxygen)))
    player = sit(str(path))
    player.session.play(do="door", door="hatch", state="open", dice={"strength": 6})
    player.app.file_menu.save_board()
    assert bool(player.app.dialogs.open) == asks == bool(load(path).state.shut)


def test_a_gang_replaces_the_fighter_who_came_with_a_zone_and_the_board_takes_its_files_name(sit, tmp_path):
    player = sit("airlock-nine")
    player.press("Boards", "New station", "Zones")
    player.click((6, 6))
    player.key("A")
    player.press("Goliath…", "Add to the board")
    assert player.state.gangs == ["Goliath"] == [zone.gang for zone in player.state.zones]
    player.key("T", "Ctrl+S")
    player.fill("Folder", str(tmp_path))
    player.fill("Name", "Rose Dock")
    player.press("Save here")
    assert load(tmp_path / "Rose Dock.toml").state.name == "Rose Dock"


def test_a_door_is_fixed_rolled_again_and_narrowed(building):
    player = building(game_of(tile=[room(), corridor("spur", (12, 3))]), "Select")
    player.click((12, 6))
    player.press("Locked")
    assert setting_of(player.state, "room:spur") == "locked"
    player.press("Rolled")
    player.fill("Width", '2"')
    assert setting_of(player.state, "room:spur") == "rolled"
    assert player.state.deck.door_spans["room:spur"] == ((12, 5), (12, 7))
