"""Oxygen scrubbers and master cogitators."""

import pytest

from simulator import IllegalStep
from tests.making import (
    R,
    act,
    corridor,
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
    two_rooms,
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


def test_a_shot_that_misses_a_scrubber_leaves_it_whole_and_carries_on_to_the_hull():
    game = duel(gun(strength=5), (8, 3), (8, 9), feature=[SCRUBBER])
    shoot(game, {"hit": 3, "wound": 6}, target="air")
    assert (game.state.damage, game.report()["breaches"]) == ({}, [[0, 3]])


def test_a_scrubber_has_toughness_five_and_two_wounds_and_takes_a_d3_of_oxygen_with_it():
    tiles = [room("a", oxygen=4), room("b", (12, 0))]
    game = duel(gun(strength=5), (8, 3), (8, 9), feature=[SCRUBBER], tile=tiles)
    for wound in (3, 4, 4):
        assert game.state.features("oxygen-scrubber")
        shoot(game, {"hit": 4, "wound": wound, "oxygen": 3}, target="air")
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
    assert offered == [
        "Override: lights off",
        "Override: open door between a and b",
        "Override: lock door between a and b",
    ]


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


@pytest.mark.parametrize("kind", ["oxygen-scrubber", "master-cogitator"])
def test_a_console_is_gone_round_and_never_over(kind):
    game = game_of(ours("me", (4.5, 6), stats={"m": 9}), feature=[feature(kind, (6, 6))])
    way = game.path("me", (7.5, 6))
    assert way.cost == pytest.approx(way.length) and way.length > 3.5
    with pytest.raises(IllegalStep):
        act(game, "move", "me", to=(6, 6, 2))
