"""Scrubbers, cogitators, vents and docking bays, and the rules for building a station."""

import pytest

from simulator import BadFile
from tests.making import (
    R,
    act,
    corridor,
    door,
    duel,
    feature,
    game_of,
    gun,
    markers,
    needs,
    ours,
    refused,
    room,
    row_of_rooms,
    shoot,
    spot,
    status,
    theirs,
    two_rooms,
    who,
)

SCRUBBER = feature("oxygen-scrubber", (3, 3), id="air")
COGITATOR = feature("master-cogitator", (3, 3))
PASS = {"intelligence": 12}


def beside(gap=1, **keys):
    """A fighter that far from a console at (3, 3)."""
    return ours("me", (3.5 + gap + R, 3), **keys)


def oxygen_after_end_phase(game):
    act(game, "end-phase")
    return list(game.state.oxygen.values())


@pytest.mark.parametrize(
    ("before", "scrubbers", "after"), [((5, 4), 1, [5, 5]), ((4, 4), 2, [5, 5]), ((6, 5), 2, [6, 6])]
)
def test_each_scrubber_adds_one_to_the_emptiest_tile_of_its_section_up_to_capacity(before, scrubbers, after):
    tiles = [room("a", oxygen=before[0]), room("b", (12, 0), oxygen=before[1])]
    game = game_of(tile=tiles, feature=[SCRUBBER, feature("oxygen-scrubber", (9, 9))][:scrubbers])
    assert oxygen_after_end_phase(game) == after


def test_a_scrubber_serves_and_is_cut_off_by_only_its_own_section():
    game = game_of(feature=[SCRUBBER], breach=markers((24, 6)), **two_rooms("closed", 4, 3))
    assert oxygen_after_end_phase(game) == [5, 2]


def test_a_scrubber_is_cut_off_until_the_last_breach_in_its_section_is_sealed():
    game = game_of(feature=[SCRUBBER], breach=markers((12, 6), (12, 9)))
    assert oxygen_after_end_phase(game) == [4]
    act(game, "remove-breach", at=(12, 6))
    assert oxygen_after_end_phase(game) == [3]
    act(game, "remove-breach", at=(12, 9))
    assert oxygen_after_end_phase(game) == [4]


def test_an_override_runs_a_scrubber_through_a_breach_until_the_next_one():
    game = game_of(beside(), feature=[SCRUBBER], breach=markers((12, 11)))
    assert "switches the scrubber on" in act(game, "override", "me", PASS)
    assert oxygen_after_end_phase(game) == [6]
    assert "Ruling: Scrubbers and breaches" in act(game, "breach", at=(11, 12))
    assert oxygen_after_end_phase(game) == [4]


def test_an_override_switches_a_scrubber_off_and_on():
    game = game_of(beside(), feature=[SCRUBBER], tile=[room(oxygen=3)])
    for roll, oxygen in ((6, 4), (7, 4), (6, 4), (7, 5)):
        act(game, "override", "me", {"intelligence": roll})
        assert oxygen_after_end_phase(game) == [oxygen]


@pytest.mark.parametrize(("console", "keys"), [(SCRUBBER, {}), (COGITATOR, {"lights": "off"})])
def test_an_override_is_made_within_an_inch_with_one_for_each_friend_as_near(console, keys):
    refused(game_of(beside(1.001), feature=[console]), 'not within 1"', "override", "me", **keys)
    others = ours("north", (3, 1.5 - R)), ours("west", (1.5 - R, 3)), ours("too far", (3, 4.501 + R))
    game = game_of(beside(), *others, feature=[console])
    act(game, "override", "me", **keys)
    assert needs(game, "intelligence") == ["5+"]


def test_a_total_of_two_always_fails():
    game = game_of(beside(stats={"int": 3}), ours("mate", (3, 4.5)), feature=[SCRUBBER])
    assert "fails the Override" in act(game, "override", "me", {"intelligence": 2})


def test_a_scrubber_has_toughness_five_and_two_wounds_and_takes_a_d3_of_oxygen_with_it():
    tiles = [room("a", oxygen=4), room("b", (12, 0))]
    game = duel(gun(strength=5), (8, 3), (8, 9), feature=[SCRUBBER], tile=tiles)
    for hit, wound in ((3, 6), (4, 3), (4, 4), (4, 4)):
        assert game.state.features("oxygen-scrubber")
        shoot(game, {"hit": hit, "wound": wound if hit == 4 else 1, "oxygen": 3}, target="air")
    assert (game.state.layout.features, game.state.oxygen) == ((), {"a": 3, "b": 4})
    assert oxygen_after_end_phase(game) == [3, 4]


@pytest.mark.parametrize(("before", "after"), [("locked", "open"), ("locked", "closed"), ("open", "locked")])
def test_a_cogitator_sets_any_door_of_its_section(before, after):
    game = game_of(beside(), feature=[COGITATOR], **two_rooms(before))
    act(game, "override", "me", {"intelligence": 6}, door="hatch", state=after)
    assert game.state.doors["hatch"] == before
    act(game, "override", "me", {"intelligence": 7}, door="hatch", state=after)
    assert game.state.doors["hatch"] == after


def test_a_cogitator_works_no_door_of_another_section():
    game = game_of(beside(), feature=[COGITATOR], tile=[room("a"), corridor("c", (12, 3)), room("b", (18, 0))])
    refused(game, "its own section", "override", "me", door="b:c", state="open")


def test_a_cogitator_darkens_its_section_and_lights_it_again():
    game = game_of(beside(), feature=[COGITATOR], tile=[*row_of_rooms(2), corridor("c", (24, 3))])
    act(game, "override", "me", PASS, lights="off")
    assert game.state.visibility == {"a": 3, "b": 3}
    act(game, "override", "me", PASS, lights="on")
    assert game.state.visibility == {}


def test_a_fighter_at_a_cogitator_is_offered_each_thing_that_it_can_change():
    game = game_of(beside(), feature=[COGITATOR], **two_rooms("closed"))
    offered = [offer.label for offer in game.actions("me") if offer.action.do == "override" and not offer.refusal]
    assert offered == ["Override: lights off", "Override: open door hatch", "Override: lock door hatch"]


def test_a_cogitator_does_one_thing_at_a_time():
    game = game_of(beside(), feature=[COGITATOR], **two_rooms("open"))
    refused(game, "either", "override", "me", lights="off", door="hatch", state="closed")


def test_at_set_up_each_section_without_a_cogitator_gets_one_on_four_or_more():
    game = game_of(feature=[COGITATOR], tile=[room("a"), room("b", (15, 0)), room("c", (30, 0))])
    act(game, "roll-cogitators", dice={"cogitator": [3, 4]})
    assert [game.state.tile_of(console.at).id for console in game.state.features("master-cogitator")] == ["a", "c"]
    refused(game, "rolled once", "roll-cogitators")


def test_a_section_may_have_one_cogitator_at_most():
    game = game_of(feature=[COGITATOR, feature("master-cogitator", (20, 3))], tile=row_of_rooms(2))
    assert any("2 master cogitators" in line for line in game.check()["errors"])


def vented(*others, gap=1, void=6, **tables):
    """Rooms `a` and `b`, with a vent between them at y = 6."""
    tables = {
        "tile": [room("a"), room("b", (12 + void, 0))],
        "feature": [feature("maintenance-vent", (12, 6))],
        **tables,
    }
    return game_of(ours("me", (12 - R - gap, 6), "lasgun", wargear=["breach patch"]), *others, **tables)


def test_a_vent_leads_from_within_an_inch_of_one_end_to_base_contact_with_the_other():
    game = vented()
    act(game, "crawl-through-vent", "me", facing=45)
    assert (spot(game, "me"), who(game, "me").facing) == ((18 + R, 6), 45)
    act(game, "crawl-through-vent", "me")
    assert spot(game, "me") == (12 - R, 6)
    refused(vented(gap=1.001), 'not within 1" of a vent', "crawl-through-vent", "me")


def test_crawling_through_a_vent_is_a_double_action():
    game = vented(theirs("foe", (28, 6)), mode="battle")
    act(game, "activate", "me")
    act(game, "crawl-through-vent", "me")
    refused(game, "no actions left", "aim", "me")


def test_a_vent_is_barred_by_a_base_at_its_far_end_or_an_enemy_near_it():
    refused(vented(ours("mate", (18.6, 6))), "overlaps mate", "crawl-through-vent", "me")
    refused(vented(theirs("foe", (20, 6))), 'within 1" of foe', "crawl-through-vent", "me")


def test_nothing_is_shot_through_a_vent():
    refused(vented(theirs("foe", (18 + R, 6)), gap=0), "no line of sight", "shoot", "me", target="foe")


@pytest.mark.parametrize("at", [(0, 6), (30, 6)])
def test_a_breach_at_either_end_shuts_a_vent_for_the_battle(at):
    game = vented()
    act(game, "breach", at=at)
    act(game, "remove-breach", at=at)
    refused(game, "locked down", "crawl-through-vent", "me")


def test_a_breach_that_the_board_starts_with_shuts_a_vent_even_once_patched():
    game = vented(gap=0, breach=markers((12, 7)))
    act(game, "patch", "me")
    refused(game, "locked down", "crawl-through-vent", "me")


def test_a_breach_in_a_third_section_leaves_a_vent_open():
    game = vented(tile=[room("a"), room("b", (18, 0)), corridor("c", (3, 12))])
    act(game, "breach", at=(6, 18))
    assert "crawls through the vent" in act(game, "crawl-through-vent", "me")


def with_vents_won(*tiles, **tables):
    game = game_of(ours("me", (2, 2)), theirs("foe", (8, 2)), tile=[room("a"), *tiles], mode="battle", **tables)
    act(game, "roll-vents", dice={"vent": 5})
    return game


def test_each_gang_wins_a_vent_from_each_section_on_five_or_more():
    game = vented(theirs("foe", (28, 6)), feature=[], mode="battle")
    act(game, "roll-vents", dice={"vent": [4, 5, 4, 4]})
    refused(game, "Blue has no vent", "place-vent", gang="Blue", at=(12, 3))
    act(game, "place-vent", gang="Red", at=(12, 3))
    assert [vent.shape for vent in game.state.layout.features] == [((12, 3), (18, 3))]
    refused(game, "Red has no vent", "place-vent", gang="Red", at=(12, 9))
    refused(game, "rolled once", "roll-vents")


def test_vents_are_rolled_and_placed_before_the_first_priority():
    game = with_vents_won(room("b", (18, 0)))
    act(game, "priority")
    refused(game, "no vent to place", "place-vent", gang="Red", at=(12, 3))


@pytest.mark.parametrize(
    ("tiles", "ends", "why"),
    [
        ([room("b", (18.01, 0))], {"at": (12, 6)}, '6" is the most'),
        ([room("b", (0, 12)), room("c", (12, 12))], {"at": (12, 10), "to": (14, 12)}, "two different sections"),
        ([room("b", (15, 0)), corridor("c", (10.5, 12))], {"at": (10, 12), "to": (15.5, 12)}, "crosses a tile|door"),
        ([corridor("c", (12, 3)), room("b", (18, 0))], {"at": (12, 3), "to": (14, 3)}, "crosses a tile|door"),
    ],
)
def test_a_vent_spans_six_inches_of_void_at_most_between_two_sections(tiles, ends, why):
    refused(with_vents_won(*tiles), why, "place-vent", gang="Red", **ends)


def with_a_bay(oxygen=6, reserves=2, **tables):
    waiting = [ours(f"late-{n}", (0, 0), status="reserve") for n in range(reserves)]
    bay = feature("docking-bay", (12, 6), id="bay")
    return duel("lasgun", (2, 6), (10, 6), *waiting, tile=[room(oxygen=oxygen)], feature=[bay], **tables)


def test_a_docking_bay_is_plain_hull_until_a_shuttle_comes():
    game = with_a_bay()
    assert game.shot("me", "foe").end == {"at": [12, 6], "on": "hull"}
    refused(game, "void", "move", "foe", to=(13, 6))


@pytest.mark.parametrize(("hatch", "pockets"), [("closed", 2), ("open", 1)])
def test_a_shuttle_adds_a_corridor_full_of_oxygen_with_the_reserves_in_it(hatch, pockets):
    game = with_a_bay()
    act(game, "shuttle", bay="bay", door=hatch)
    shuttle = game.state.deck.tiles["bay-shuttle"]
    assert (shuttle.bounds, game.state.oxygen["bay-shuttle"]) == ((12, 3, 18, 9), 2)
    assert (list(game.state.doors.values()), len(game.check()["pockets"])) == ([hatch], pockets)
    assert [(status(game, id), shuttle.holds(who(game, id).at)) for id in ("late-0", "late-1")] == [
        ("active", True)
    ] * 2


def test_opening_a_shuttle_onto_a_vacuum_decompresses_it():
    game = with_a_bay(oxygen=0)
    act(game, "shuttle", dice={"strength": 6, "distance": 1}, bay="bay", door="open", fighters=["late-0"])
    assert (spot(game, "foe"), status(game, "late-1")) == ((8, 6), "reserve")


def test_in_a_battle_a_shuttle_comes_in_the_end_phase_and_its_fighters_act_next_round():
    game = with_a_bay(mode="battle")
    act(game, "activate", "me")
    refused(game, "cannot be done now", "shuttle", bay="bay")
    act(game, "activate", "foe")
    act(game, "end-activation")
    act(game, "shuttle", bay="bay")
    act(game, "end-phase")
    assert "late-0 activates" in act(game, "activate", "late-0")


def test_reserves_who_do_not_fit_in_the_shuttle_stay_behind():
    game = with_a_bay(reserves=30)
    act(game, "shuttle", bay="bay")
    assert 4 <= len(game.state.on_board) - 2 < 30
    assert {status(game, f"late-{n}") for n in range(30)} == {"active", "reserve"}


def test_a_shuttle_needs_reserves_and_a_sound_empty_bay():
    refused(with_a_bay(reserves=0), "in reserve", "shuttle", bay="bay")
    refused(with_a_bay(breach=markers((12, 4))), "breached", "shuttle", bay="bay")
    game = with_a_bay()
    act(game, "shuttle", bay="bay", fighters=["late-0"])
    refused(game, "no room for a shuttle", "shuttle", bay="bay")


def test_a_shuttle_docks_at_a_closed_side_and_leaves_its_bulkhead_standing():
    tiles = [room("a", open=""), corridor("c", (12, 6))]
    game = game_of(
        ours("late", (0, 0), status="reserve"), tile=tiles, feature=[feature("docking-bay", (12, 3), id="bay")]
    )
    act(game, "shuttle", bay="bay", door="open")
    assert game.check()["pockets"] == [["a", "bay-shuttle"], ["c"]]
    assert list(game.state.doors) == ["a:bay-shuttle"]


def test_each_section_of_compartments_needs_a_corridor_and_should_have_a_scrubber():
    alone = game_of(tile=row_of_rooms(2)).check()
    assert alone["errors"] == ["There is no connecting corridor for a."]
    assert alone["warnings"] == ["There should be an oxygen scrubber in a."]
    whole = game_of(tile=[*row_of_rooms(2), corridor("c", (24, 3))], feature=[SCRUBBER]).check()
    assert whole["errors"] == whole["warnings"] == []


@pytest.mark.parametrize(("tiles", "doors", "warnings"), [(4, [], 0), (5, [], 1), (8, [door("3", "4", "open")], 0)])
def test_corridors_alone_make_a_board_and_should_have_a_door_every_four_tiles(tiles, doors, warnings):
    check = game_of(tile=[corridor(str(n), (6 * n, 0)) for n in range(tiles)], door=doors).check()
    assert (check["errors"], len(check["warnings"])) == ([], warnings)


@pytest.mark.parametrize("item", ["dirt bike", "Mount", "frag trap", "melta mine", "ridgehauler vehicle"])
def test_a_station_allows_no_vehicles_mounts_mines_or_traps(item):
    errors = game_of(ours("me", (2, 2), wargear=[item]), tile=[corridor("c", (0, 0))]).check()["errors"]
    assert errors == [f"me has {item}: a station allows no vehicles, mounts, mines or booby traps."]
    with pytest.raises(BadFile, match="no vehicles, mounts, mines or booby traps"):
        game_of(feature=[feature(item, (6, 6))])


def test_a_breach_leaves_a_scrubber_that_is_off_switched_off():
    game = game_of(beside(), feature=[SCRUBBER], tile=[room(oxygen=3)])
    assert "cuts off the section's scrubber" in act(game, "breach", at=(12, 11))
    game.undo()
    act(game, "override", "me", PASS)
    act(game, "breach", at=(12, 11))
    act(game, "remove-breach", at=(12, 11))
    assert oxygen_after_end_phase(game) == [3]


def test_a_scrubber_can_be_broken_by_hand_and_a_cogitator_cannot():
    game = game_of(beside(0, stats={"a": 2}), feature=[SCRUBBER])
    act(game, "smash", "me", {"wound": 5})
    assert game.state.layout.features == ()
    refused(game_of(beside(0), feature=[COGITATOR]), "not touching", "smash", "me")


def test_a_shuttle_needs_void_to_dock_in_and_brings_only_reserves():
    refused(with_a_bay(), "in reserve", "shuttle", bay="bay", fighters=["me"])
    game = with_a_bay()
    act(game, "add-tile", kind="corridor", at=(17, 3))
    refused(game, "no room for a shuttle", "shuttle", bay="bay")
    assert any("of void outside it" in line for line in game.check()["errors"])
