"""Boards that are no station: their edges, free walls and doors, ductways and ready tiles."""

import math
import random

import pytest
import shapely

from simulator import BadFile
from simulator.hazards.pieces import PIECES
from tests.making import R, act, feature, game_of, ours, shoot, spot, status, table_of, theirs, who

SLANT = {"id": "slant", "points": [[10, 4], [16, 10]]}


def test_zone_mortalis_has_no_hull_air_or_low_gravity():
    game = game_of(ours("me", (2, 6), "boltgun"), theirs("foe", (7, 6)), setting="zone-mortalis")
    check = game.shot("me", "foe")
    assert (check.end, check.odds["breach"], check.shot.knockback) == ({"at": [12, 6], "on": "bulkhead"}, "0", 0)
    assert (game.report()["oxygen"], game.check()["errors"], game.check()["warnings"]) == ({}, [], [])


def test_a_plain_table_ends_in_an_edge_over_which_a_blast_is_lost():
    game = table_of(ours("me", (2, 6), "lasgun", "frag grenade"), theirs("foe", (9, 6)), size=(10, 12))
    assert (game.state.deck.bounds, game.shot("me", "foe").end) == ((0, 0, 10, 12), {"at": [10, 6], "on": "edge"})
    shoot(game, {"hit": 1, "scatter": "arrow", "bearing": 90, "distance": 2}, weapon="frag grenade")
    assert status(game, "foe") == "active"


def test_a_slanted_wall_stops_sight_and_is_walked_round():
    game = table_of(ours("me", (14, 6), "lasgun"), theirs("foe", (8, 12)), wall=[SLANT])
    assert not game.shot("me", "foe").visible
    assert not game.sight((14, 6)).covers(shapely.Point(12, 8))
    assert game.path("me", (12, 8)).length > 2 * math.dist((14, 6), (16, 10))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("on_a_grid", [False, True])
def test_sight_among_loose_walls_agrees_with_straight_lines(seed, on_a_grid):
    rng = random.Random(seed)

    def point():
        return [rng.uniform(1, 35), rng.uniform(1, 35)]

    walls = [[point() for _ in range(rng.choice((2, 3)))] for _ in range(6)]
    if on_a_grid:  # where walls meet, line up and close loops
        corners = [(3 * rng.randint(1, 10), 3 * rng.randint(1, 10)) for _ in range(45)]
        shapes = ([(0, 0, 3, 0)], [(0, 0, 0, 3)], [(0, 0, 3, 0), (3, 0, 3, 3), (3, 3, 0, 0)])
        walls = [[[x + a, y + b], [x + c, y + d]] for x, y in corners for a, b, c, d in rng.choice(shapes)]
    game, lines = (table_of(wall=[{"points": wall} for wall in walls]), shapely.MultiLineString(walls))
    for eye in (point() for _ in range(5)):
        seen = game.sight(eye)
        for mark in (point() for _ in range(60)):
            assert seen.covers(shapely.Point(mark)) != lines.intersects(shapely.LineString((eye, mark)))


@pytest.mark.parametrize("thickness", [0, 0.25])
def test_a_door_cuts_the_wall_that_it_lies_in_and_starts_closed(thickness):
    door = {"id": "gate", "ends": [[12, 6], [14, 8]]}
    fighters = ours("me", (14, 6), "lasgun"), theirs("foe", (10, 10))
    game = table_of(*fighters, wall=[SLANT], door=[door], wall_thickness=thickness)
    assert (game.state.doors, game.shot("me", "foe").visible) == ({"gate": "closed"}, False)
    act(game, "operate-door", "me")
    assert game.shot("me", "foe").cover == "open"
    act(game, "move", "me", to=(13, 7))
    act(game, "door", door="gate", state="closed", dice={"initiative": 6})
    assert shapely.LineString(door["ends"]).distance(shapely.Point(who(game, "me").at)) == pytest.approx(R)


def ducted(weapon):
    wall = {"points": [[10, 0], [10, 36]]}
    return table_of(
        ours("me", (8, 6), weapon), theirs("foe", (12, 7)), wall=[wall], feature=[feature("ductway", (10, 6))]
    )


@pytest.mark.parametrize(("roll", "result"), [(4, "active"), (5, "pinned")])
def test_a_shot_through_a_ductway_hits_on_a_five(roll, result):
    game = ducted("lasgun")
    shoot(game, {"hit": roll}, do="fire-through-ductway")
    assert status(game, "foe") == result


def test_a_template_through_a_ductway_hits_all_near_the_far_end():
    game = ducted("flamer")
    act(game, "add-fighter", **theirs("other", (13.3, 5.5)))
    shoot(game, do="fire-through-ductway")
    assert [status(game, id) for id in ("foe", "other")] == ["pinned", "pinned"]


def test_a_ductway_leads_through_its_wall():
    game = ducted("lasgun")
    act(game, "place", "foe", to=(20, 20))
    act(game, "crawl-through-ductway", "me")
    assert spot(game, "me") == (11.01, 6)


@pytest.mark.parametrize("name", PIECES)
def test_a_ready_tile_is_the_same_from_a_file_and_from_a_step(name):
    piece = {"name": name, "at": [12, 0], "turn": 90}
    written, laid = (game_of(setting="zone-mortalis", piece=[piece]), game_of(setting="zone-mortalis"))
    act(laid, "add-piece", **piece)
    assert written.state == laid.state
    assert name in [feature.kind for feature in laid.state.layout.features]
    assert (laid.check()["errors"], laid.check()["warnings"]) == ([], [])


def test_a_station_keeps_its_own_kinds():
    with pytest.raises(BadFile, match="only a station"):
        table_of(feature=[feature("oxygen-scrubber", (5, 5))])
