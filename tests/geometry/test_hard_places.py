"""Places where tabletops often go wrong: joints, unclosed outlines, and lines along walls."""

import pytest
import shapely

from tests.making import R, corridor, door, fighter, game_of, obstacle, room

SPUR = [room("hold"), corridor("spur", (12, 3), open="EW")]


def test_nothing_passes_where_two_compartments_meet_at_a_corner():
    game = game_of(fighter("a", (6, 6), "lasgun"), fighter("b", (18, 18)), tile=[room(), room("far", (12, 12))])
    assert game.sight((6, 6)).equals(shapely.box(0, 0, 12, 12))
    assert game.path("a", (16, 16)) is None
    assert game.check()["pockets"] == [["room"], ["far"]]
    shot = game.shot("a", "b")
    assert not shot["visible"]
    assert (shot["end"]["at"], shot["end"]["on"]) == (pytest.approx([12, 12]), "hull")


@pytest.mark.parametrize("last", [(3, 5.004), (3.004, 5), (2.996, 5), (3, 4.996)])
def test_an_outline_that_stops_just_short_of_closing_blocks_sight_as_a_closed_one(last):
    shape = [[3, 5], [4, 5], [4, 6], [3, 6], list(last)]
    nearly = game_of(feature=[{"kind": "obstacle", "shape": shape, "height": 3}])
    seen = nearly.sight((1, 5.5))
    assert seen.is_valid
    assert seen.area == pytest.approx(144 - (1 + 5.5) / 2 * 9)  # the shadow is 1" wide at x = 3, and 5.5" at x = 12
    assert nearly.sight((1, 1)).equals(game_of(feature=[obstacle(3, 5, 4, 6, 3)]).sight((1, 1)))


@pytest.mark.parametrize("overlap", [0, 0.002, 0.005])
def test_a_closed_door_hides_bases_that_touch_it_and_a_wall_beside_a_base_hides_none_of_it(overlap):
    off = R - overlap
    across = fighter("a", (12 - off, 6), "lasgun"), fighter("b", (12 + off, 6), "lasgun")
    beside = fighter("c", (2, off), "lasgun"), fighter("d", (9, off))
    game = game_of(*across, *beside, tile=SPUR, door=[door("hold", "spur", "closed")])
    assert not game.shot("a", "b")["visible"] and not game.shot("b", "a")["visible"]
    assert game.shot("c", "d")["cover"] == "open"


def test_a_viewer_in_line_with_a_wall_sees_the_same_from_whichever_side_they_came():
    answers = []
    for start in ((6, 1), (6, 5)):
        fighters = fighter("a", start, "lasgun"), fighter("b", (16, 3.5))
        game = game_of(*fighters, tile=SPUR, door=[door("hold", "spur", "open")])
        game.play(do="move", fighter="a", to=(6, 3))
        shot = game.shot("a", "b")
        answers.append((game.sight(game.state.fighter("a").at).wkt, shot["cover"], shot["end"]))
    assert answers[0] == answers[1]
    assert shapely.from_wkt(answers[0][0]).area == pytest.approx(144 + 36)
    assert (shot["cover"], shot["end"]["at"]) == ("open", pytest.approx([18, 3.6]))
