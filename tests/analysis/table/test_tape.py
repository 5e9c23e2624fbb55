"""Lengths and places in the terms of a tape measure."""

import random

import pytest

from simulator.analysis.table.tape import at_least, eighths, on_the_floor, on_the_wall
from simulator.geometry.measure import Disc
from simulator.model.fields import Length, checked
from tests.making import R, corridor, game_of, room, table_of


@pytest.mark.parametrize(
    ("length", "words"),
    [(0, "0″"), (0.06, "0″"), (0.0625, "⅛″"), (0.5, "½″"), (2.625, "2⅝″"), (2.94, "3″"), (12, "12″"), (10.26, "10¼″")],
)
def test_a_length_is_read_to_the_nearest_eighth(length, words):
    assert eighths(length) == words


def test_what_is_just_over_a_limit_never_reads_as_the_limit():
    assert (at_least(1.001), at_least(1), at_least(0.004)) == ("1⅛″", "1″", "⅛″")


def test_a_board_reads_back_any_length_to_a_sixteenth():
    chance = random.Random(1)
    for length in (chance.uniform(0, 40) for _ in range(200)):
        assert abs(checked(Length, eighths(length)) - length) <= 1 / 16 + 1e-6


@pytest.mark.parametrize(
    ("point", "words"),
    [
        ((21.375, 0), "north wall of Hold, 2⅝″ from the east corner"),
        ((11, 0), "north wall of Hold, 11″ from the west corner"),
        ((3, 12), "south wall of Hold, 3″ from the west corner"),
        ((0, 10.5), "west wall of Hold, 1½″ from the south corner"),
        ((24, 0.5), "east wall of Hold, ½″ from the north corner"),
        ((24, 2.25), "east wall of Hold, ¾″ from the door to the south"),
    ],
)
def test_a_place_on_the_hull_is_measured_along_the_whole_room(point, words):
    state = game_of(tile=[room("a", name="Hold"), room("b", (12, 0)), corridor("c", (24, 3))]).state
    assert on_the_wall(state, point, (12, 6)).words == f"on the {words}"


def test_thick_walls_are_measured_from_their_inner_faces():
    state = game_of(tile=[room(name="Hold")], wall_thickness=0.5).state
    assert on_the_wall(state, (3, 0.5), (6, 6)).measures[0].words == "2½″ from the west corner"
    assert on_the_floor(state, Disc(3, 10)).words == "in Hold, 1½″ from the south wall and 2½″ from the west wall"


def test_a_base_is_measured_from_its_edge_and_a_doorway_is_a_landmark():
    state = game_of(tile=[room(name="Hold"), corridor("c", (12, 3))]).state
    place = on_the_floor(state, Disc(10 - R, 4 + R, R))
    assert place.words == "in Hold, 4″ from the north wall and 2″ from the east door"


def test_an_open_table_has_edges():
    place = on_the_floor(table_of(setting="sector-mechanicus").state, Disc(30, 5))
    assert [measure.words for measure in place.measures] == ["5″ from the north edge", "6″ from the east edge"]
