"""Maintenance vents: crawling through them, their lock-down, and placing them."""

import pytest

from tests.making import R, act, corridor, feature, game_of, markers, ours, refused, room, spot, theirs, who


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
    refused(game, "no vent to place for Blue", "place-vent", gang="Blue", at=(12, 3))
    act(game, "place-vent", gang="Red", at=(12, 3))
    assert [vent.shape for vent in game.state.layout.features] == [((12, 3), (18, 3))]
    refused(game, "no vent to place for Red", "place-vent", gang="Red", at=(12, 9))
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
