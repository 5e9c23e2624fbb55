"""The log and the dice prompts, as a player reads them."""

import random
import re
from dataclasses import replace

import pytest

import simulator
from simulator.dice.questions import Need, Roll, up_to
from simulator.dice.rolling import Roller, Waiting
from simulator.dice.telling import told
from simulator.model.bundled import board_names
from simulator.rules.core.names import door_title, feature_title, tile_title
from tests.making import (
    act,
    corridor,
    door,
    duel,
    feature,
    fighter,
    game_of,
    markers,
    ours,
    room,
    shoot,
    table_of,
    theirs,
)
from tests.rules.random_play import free_step


def hab_block(**tables):
    tiles = [room("hab-1", name="Hab Block"), room("hab-2", (12, 0)), corridor("spur", (24, 3))]
    return game_of(tile=tiles, door=[door("hab-2", "spur", "open")], **tables)


def test_a_breach_is_in_the_section_and_locks_its_door():
    log = act(hab_block(), "breach", at=[18, 0])
    assert "The hull of Hab Block is breached" in log
    assert "The alarm locks the east door of Hab Block" in log


def test_oxygen_says_which_tile_of_a_section():
    assert "1 Oxygen from Hab Block (east), leaving 5" in act(hab_block(breach=markers((18, 0))), "end-phase")


def test_a_section_with_no_name_goes_by_where_it_lies():
    assert hab_block().state.deck.title(("spur",)) == "the corridor east of Hab Block"


def hub_and_bay(*corridors, bay_at=18):
    return game_of(tile=[room("a", name="Hub"), *corridors, room("b", (bay_at, 0), name="Cargo Bay")])


def test_a_corridor_goes_by_the_rooms_that_it_joins():
    log = act(hub_and_bay(corridor("spur-1", (12, 3))), "breach", at=[15, 3])
    assert "The hull of the corridor between Hub and Cargo Bay is breached" in log
    assert "spur" not in log


def test_a_named_corridor_such_as_a_shuttle_is_no_landmark():
    game = hub_and_bay(corridor("spur-1", (12, 3)), corridor("boat", (12, 9), open="N", name="Shuttle"))
    act(game, "add-door", between=["spur-1", "boat"])
    assert game.state.deck.title(("spur-1",)) == "the corridor between Hub and Cargo Bay"


def test_equalising_gives_each_sections_tiles_together():
    game = game_of(tile=[room("a", name="Hab Block", oxygen=3), room("b", (12, 0))])
    assert "The air evens out, leaving 4 + 5 in Hab Block" in act(game, "end-phase")


def test_two_corridors_between_the_same_rooms_are_told_apart():
    deck = hub_and_bay(corridor("up", (12, -3)), corridor("down", (12, 9))).state.deck
    assert deck.title(("up",)) == "the corridor north-east of Hub"
    assert deck.title(("down",)) == "the corridor south-east of Hub"


def test_with_no_names_at_all_a_section_goes_by_its_side_of_the_board():
    game = game_of(tile=[{"kind": "compartment", "at": [0, 0]}, {"kind": "corridor", "at": [12, 3]}])
    assert "There should be an oxygen scrubber in the west compartment." in game.check()["warnings"]
    assert door_title(game.state, "compartment-1:corridor-1") == "the east door of the west compartment"


def test_one_of_several_features_goes_by_its_place():
    game = game_of(feature=[feature("smokestack", (3, 3)), feature("smokestack", (9, 9), id="flue")])
    log = act(game, "end-phase", dice={"hazard": 2})
    assert "The smokestack at the north-west corner of room is quiet (danger on 6+: rolled 2)" in log
    assert "The smokestack at the south-east corner of room is quiet" in log


def test_features_in_one_place_are_counted_and_a_secret_one_is_not():
    stacks = [feature("smokestack", (x, 1.5), id=id) for x, id in ((7.5, "b"), (4.5, "a"))]
    state = game_of(feature=stacks).state
    assert feature_title(state, state.feature("b")) == "the smokestack at the north side of room (2nd from the west)"
    hidden = replace(state, secrets=("a",))
    assert [feature_title(hidden, state.feature(id)) for id in "ab"] == ["the smokestack a", "the smokestack"]


@pytest.mark.parametrize("name", board_names())
def test_every_door_tile_and_feature_has_a_name_of_its_own_with_no_coordinates(name):
    state = simulator.load(name).state
    titles = [door_title(state, id) for id in state.doors] + [tile_title(state, id) for id in state.deck.tiles]
    titles += [feature_title(state, one) for one in state.layout.features]
    assert len(set(titles)) == len(titles)
    assert not [title for title in titles if re.search(r"\d, -?\d", title)]


def test_a_move_ends_in_a_part_of_a_room():
    game = game_of(ours("me", (14, 6)), tile=[room("hab-1", name="Hab Block"), room("hab-2", (12, 0))])
    assert "to the north-east corner of Hab Block" in act(game, "move", "me", to=(17, 3))


def test_a_roll_says_what_it_was_for_what_it_needed_and_what_came_of_it():
    game = duel("lasgun", foe={"wargear": ["mesh armour"]})
    log = shoot(game, {"hit": 3, "firepower": 2, "wound": 4, "save": 4, "injury": "serious"})
    assert "(to hit on 3+: rolled 3, passed; Firepower: no Ammo symbol)" in log
    assert "(to wound on 4+: rolled 4, passed; save on 5+: rolled 4, failed)" in log
    assert "(Injury die: Serious Injury)" in log


def test_like_rolls_are_told_together():
    assert (
        told([Roll("hit", face, Need(least=4)) for face in (4, 1, 6)])
        == "to hit on 4+: rolled 4, 1 and 6, of which 2 passed"
    )
    assert (
        told([Roll("strength", face, Need(1, 3)) for face in (4, 5)])
        == "Strength test on 1-3: rolled 4 and 5, of which none passed"
    )


@pytest.mark.parametrize("board", ["the-wheel", "cargo-spur", "derelict-ring"])
def test_no_two_tiles_or_doors_share_a_title(board):
    state = simulator.load(board).state
    assert len({tile_title(state, tile) for tile in state.deck.tiles}) == len(state.deck.tiles)
    assert len({door_title(state, door) for door in state.doors}) == len(state.doors)


def test_priority_says_whose_die_is_whose():
    game = game_of(ours("me", (2, 6)), theirs("foe", (9, 6)), mode="battle")
    log = act(game, "priority", dice={"priority": [4, 4, 2, 5]})
    assert "Red rolled 4 and Blue rolled 4, so they roll again" in log
    assert "Red rolled 2 and Blue rolled 5. Round 1: Priority goes to Blue" in log


def test_a_gang_with_a_plural_name_reads_as_well_as_any():
    vipers = [ours(id, (2, y), gang="Void Vipers") for id, y in (("me", 3), ("mate", 9))]
    game = game_of(*vipers, theirs("foe", (9, 6), gang="Goliath"), mode="battle")
    with pytest.raises(Waiting, match="The player of Void Vipers rolls for Priority"):
        game.play_asking({"do": "priority"}, (), ("rolls",))
    assert "Void Vipers rolled 2 and Goliath rolled 5" in act(game, "priority", dice={"priority": [2, 5]})
    act(game, "set", "mate", status="out")
    act(game, "set", phase="end")
    log = act(game, "end-phase", dice={"bottle": 6, "cool": 2})
    assert "Void Vipers bottled out" in log and "Goliath outlasted the enemy, and won" in log


@pytest.mark.parametrize("board", ["cargo-spur", "derelict-ring", "the-wheel"])
def test_every_roll_names_who_rolls_it(board, monkeypatch):
    whys, roll = set(), Roller.roll
    game, rng = simulator.load(board), random.Random(1)
    monkeypatch.setattr(Roller, "roll", lambda self, *asked: whys.add(asked[2]) or roll(self, *asked))
    for _ in range(150):
        try:
            game.play(**free_step(rng, game)[0])
        except simulator.IllegalStep:
            continue
    assert len(whys) > 20
    assert [why for why in whys if not (why.who.name and re.match(r"(rolls|tests|reads) \w", why.words))] == []


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        (Roll("leadership", 6, Need(least=7)), "Leadership test on 7+: rolled 6, failed"),
        (Roll("toughness", 2, Need(1, 3)), "Toughness test on 1-3: rolled 2, passed"),
        (Roll("strength", 1, up_to(1)), "Strength test on 1: rolled 1, passed"),
        (Roll("strength", 1, up_to(0)), "Strength test on 0 or less: rolled 1, failed"),
        (Roll("strength", 6, up_to(8)), "Strength test on 1-6: rolled 6, passed"),
    ],
)
def test_every_test_of_a_characteristic_says_how_it_went(roll, words):
    assert told([roll]) == words


def test_a_plain_table_is_the_table_wherever_it_is_named():
    state = table_of().state
    assert state.deck.title(("table",)) == tile_title(state, "table") == "the table"


def test_taking_cover_on_the_spot_says_why_they_are_pinned():
    assert act(game_of(fighter("ash", (3, 3))), "take-cover", "ash").startswith("ash takes cover. ash is Pinned")
