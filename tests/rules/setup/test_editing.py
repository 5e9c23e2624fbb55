"""The Arbitrator's edits to tiles, terrain and fighters."""

from tests.making import (
    act,
    area,
    corridor,
    door,
    feature,
    game_of,
    markers,
    ours,
    refused,
    room,
    row_of_rooms,
    shoot,
    spot,
    table_of,
    who,
)


def test_a_new_tile_gets_its_air_and_a_rolled_door_and_covers_any_breach():
    game = game_of(breach=markers((12, 6), (0, 6)))
    act(game, "add-tile", id="way", kind="corridor", at=(12, 3))
    assert (list(game.state.rolled_doors), game.state.oxygen) == (["room:way"], {"room": 6, "way": 2})
    assert game.report()["breaches"] == [[0, 6]]
    refused(game, "overlaps", "add-tile", kind="corridor", at=(17, 3))


def test_a_tile_is_taken_away_with_its_features_but_not_from_under_a_fighter():
    game = game_of(ours("me", (6, 6)), tile=row_of_rooms(2), feature=[feature("oxygen-scrubber", (18, 6))])
    refused(game, "move the fighter first", "remove-tile", tile="a")
    act(game, "remove-tile", tile="b")
    assert (game.state.oxygen, game.state.layout.features) == ({"a": 6}, ())


def test_a_vent_whose_far_tile_is_taken_away_leads_nowhere():
    game = game_of(
        ours("me", (11, 6)), tile=[room("a"), room("b", (15, 0))], feature=[feature("maintenance-vent", (12, 6))]
    )
    act(game, "remove-tile", tile="b")
    refused(game, "leads nowhere", "crawl-through-vent", "me")


def test_closing_a_side_parts_a_section():
    game = game_of(tile=row_of_rooms(2))
    act(game, "set", tile="a", open="NSW")
    assert game.check()["sections"] == [["a"], ["b"]]


def test_a_group_shifts_as_one_so_that_nobody_is_in_anothers_way():
    game = game_of(ours("me", (2, 6)), ours("mate", (3, 6)))
    act(game, "place-group", fighters=["me", "mate"], by=(1, 0))
    assert (spot(game, "me"), spot(game, "mate")) == ((3, 6), (4, 6))
    refused(game, "void", "place-group", fighters=["me", "mate"], by=(0, 9))


def test_rearming_a_fighter_forgets_the_ammo_of_a_weapon_that_is_gone():
    game = game_of(ours("me", (2, 6), "boltgun", "stub gun"))
    act(game, "set", "me", empty=["boltgun", "stub gun"])
    act(game, "set", "me", weapons=["stub gun", "lasgun"])
    assert who(game, "me").empty == ("stub gun",)


def test_a_new_scrubber_inherits_nothing_from_one_that_was_destroyed():
    game = game_of(ours("me", (5, 6), "boltgun"), feature=[feature("oxygen-scrubber", (6.5, 6), secret=True)])
    act(game, "override", "me", {"intelligence": 12})
    shoot(game, {"hit": 6, "wound": 6, "oxygen": 1}, target="oxygen-scrubber-1")
    act(game, "add-feature", kind="oxygen-scrubber", at=(9, 9))
    act(game, "end-phase")
    assert (game.state.oxygen, game.state.secrets) == ({"room": 6}, ())


def test_a_new_door_inherits_no_damage_from_one_that_went_with_its_tile():
    game = game_of(
        ours("me", (6, 6), "boltgun"), tile=[room(), corridor("way", (12, 3))], door=[door("room", "way", "closed")]
    )
    shoot(game, {"wound": 6}, target="room:way")
    assert game.state.damage == {"room:way": 2}
    act(game, "remove-tile", tile="way")
    act(game, "add-tile", id="way", kind="corridor", at=(12, 3))
    assert game.state.damage == {}


def test_a_smokestacks_fumes_move_with_it_and_still_clear():
    game = game_of(feature=[feature("smokestack", (3, 3), id="flue")])
    act(game, "end-phase", dice={"hazard": 6})
    act(game, "move-feature", feature="flue", by=(5, 5))
    assert [cloud.at for cloud in game.state.clouds] == [(8, 8)]
    act(game, "end-phase", dice={"hazard": 1})
    assert game.state.clouds == ()


def test_a_new_fighter_inherits_no_poison_from_one_who_was_removed():
    game = game_of(ours("me", (2, 6)), feature=[feature("barbed-venomgorse", (7, 6))])
    act(game, "move", "me", {"initiative": 1, "wound": 1}, to=(4, 6))
    assert game.report()["fighters"]["me"]["notes"] == ["Poisoned"]
    act(game, "remove-fighter", fighters=["me"])
    act(game, "add-fighter", id="me", at=(1, 1))
    assert game.report()["fighters"]["me"]["notes"] == []


def test_features_are_added_turned_moved_and_removed():
    game = table_of(ours("me", (2, 2)))
    act(game, "add-feature", **area("obstacle", 10, 10, 14, 12, id="wall"))
    act(game, "move-feature", feature="wall", by=(1, 0), turn=90)
    assert game.state.feature("wall").geometry.bounds == (12, 9, 14, 13)
    refused(game, "move the fighter first", "add-feature", kind="smokestack", at=(2, 2))
    refused(game, "off the board", "move-feature", feature="wall", by=(50, 0))
    act(game, "remove-feature", feature="wall")
    assert not game.state.layout.features


def test_a_tile_carries_what_stands_on_it():
    game = game_of(ours("me", (2, 2)), tile=[room(), room("b", (12, 0))], feature=[feature("fuel-drum", (6, 6))])
    refused(game, "overlaps", "move-tile", tile="room", to=(6, 0))
    act(game, "move-tile", tile="room", to=(12, 12))
    assert (who(game, "me").at, game.state.layout.features[0].at) == ((14, 14), (18, 18))


def test_each_edit_can_be_taken_away_again():
    game = table_of(ours("me", (2, 2)))
    start = game.state
    picture = {"file": "map.png", "corners": [[0, 0], [9, 0], [9, 9], [0, 9]]}
    for step, undo in (
        ({"do": "add-wall", "id": "slant", "points": [[10, 4], [16, 10]]}, {"do": "remove-wall", "wall": "slant"}),
        ({"do": "add-door", "ends": [[5, 5], [7, 6]]}, {"do": "remove-door", "door": "door-1"}),
        ({"do": "add-zone", "gang": "Red", "tiles": ["table"]}, {"do": "remove-zone", "at": [3, 3]}),
        ({"do": "add-objective", "at": [9, 9]}, {"do": "remove-objective", "at": [9.5, 9]}),
        ({"do": "set", "picture": picture}, {"do": "set", "picture": "none"}),
        ({"do": "set", "environment": "Warp Tainted"}, {"do": "set", "environment": "none"}),
        ({"do": "set", "wall_thickness": 1}, {"do": "set", "wall_thickness": 0}),
        ({"do": "set", "name": "Other"}, {"do": "set", "name": "test"}),
    ):
        game.play(**step)
        assert game.state != start
        game.play(**undo)
        assert game.state == start
    act(game, "set", tile="table", name="Hall")
    assert (game.state.deck.tiles["table"].name, game.state.name) == ("Hall", "test")


def test_a_tile_carries_its_loose_bases_and_no_others():
    game = game_of(tile=[room(), room("b", (12, 0))])
    act(game, "base", at=(2, 2))
    act(game, "base", at=(14, 2))
    act(game, "move-tile", tile="room", to=(12, 12))
    assert [base.at for base in game.state.loose_bases] == [(14, 14), (14, 2)]
