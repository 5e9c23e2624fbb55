"""Maps of shots that the dice or an enemy may turn aside, against the single check and against sums by hand."""

import random

import pytest

from simulator.analysis.maps import make_map
from tests.analysis.maps.checks import assert_cells_agree, game_in, with_target
from tests.making import act, game_of, gun, obstacle, ours, row_of_rooms, table_of, theirs

COOL = 21 / 36  # 7+ on two dice


def crowd(seed, *traits, me=None, foes=None, **tables):
    """Three enemies and two friends, among crates."""
    rng = random.Random(seed)
    places = rng.sample([(x + rng.random(), y + rng.random()) for x in range(5, 22, 3) for y in (1, 5, 9)], 5)
    others = [theirs(f"foe{n}", at, **foes or {}) for n, at in enumerate(places[:3])]
    others += [ours(f"pal{n}", at) for n, at in enumerate(places[3:])]
    shooter = ours("me", (2, 6), "gun", facing=rng.choice((0, 60, 90)), **me or {})
    crates = [obstacle(6.7, 3, 7.3, 4, 0.75), obstacle(12.7, 7, 13.3, 8, 0.75)]
    return game_of(shooter, *others, tile=row_of_rooms(2), feature=crates, weapon=[gun(*traits, strength=5)], **tables)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("traits", [(), ("Rapid Fire (1)",), ('Blast (3")',)])
def test_cells_agree_under_target_priority(seed, traits):
    assert len(assert_cells_agree(crowd(seed, *traits, mode="battle"), "me", 40)) > 1


@pytest.mark.parametrize("mode", ["battle", "free"])
@pytest.mark.parametrize("traits", [(), ("Template",)])
def test_cells_agree_for_a_reckless_gun(mode, traits):
    assert assert_cells_agree(crowd(3, "Reckless", *traits, mode=mode), "me", 30)


@pytest.mark.parametrize("skill", ["Iron Stare", "Faceless"])
@pytest.mark.parametrize("traits", [(), ('Blast (3")',)])
def test_cells_agree_beside_enemies_who_daunt(skill, traits):
    assert len(assert_cells_agree(crowd(4, *traits, foes={"skills": [skill]}, mode="battle"), "me", 16, 1)) > 1


def test_an_enemy_on_overwatch_may_stop_the_shot_or_breach_the_hull_first():
    watcher = theirs("eye", (21, 9), "lasgun", skills=["Overwatch"])
    game = game_of(ours("me", (3, 5), "gun"), watcher, tile=row_of_rooms(2), weapon=[gun()], mode="battle")
    found = make_map(game, "me", cell=2)
    assert found.at((9, 1), "hit") == pytest.approx(1 / 2 * 1 / 3)  # the lasgun hits on 3+
    assert found.facts["method"] == "approximate"
    for at in found.points[::4].tolist():
        shown = with_target(game, at).shot("me", "mark").chances
        assert (found.at(at, "hit"), found.at(at)) == pytest.approx((shown.hit, shown.breach), abs=0.002), at


def test_a_nearer_enemy_takes_the_shot_when_cool_fails():
    game = table_of(ours("me", (5, 17), "gun"), theirs("near", (11, 21)), weapon=[gun()], mode="battle")
    found = make_map(game, "me", cell=2)
    assert found.at((9, 17), "hit") == pytest.approx(1 / 2)
    assert found.at((17, 17), "hit") == pytest.approx(COOL / 2)
    assert found.at((17, 17), "down") == pytest.approx(COOL * found.at((9, 17), "down"))
    assert found.at((5, 5), "hit") == pytest.approx(1 / 2)  # turning north puts the nearer one out of the arc


def test_a_shot_that_cannot_breach_may_be_turned_onto_one_that_can():
    # The line to (9, 5) ends at the bulkhead's tall crate, and the one to the nearer enemy at the hull.
    tables = {"weapon": [gun(strength=6)], "feature": [obstacle(10, 4, 11, 6, 3)]}
    fighters = ours("me", (1, 5), "gun"), theirs("near", (5, 8))
    free, bound = (make_map(game_of(*fighters, **tables, mode=mode), "me", cell=2) for mode in ("free", "battle"))
    at_the_nearer = game_of(*fighters, **tables).shot("me", "near").chances.breach
    assert free.at((9, 5)) == 0 < at_the_nearer
    assert bound.at((9, 5)) == pytest.approx((1 - COOL) * at_the_nearer)


def test_a_gun_skull_counts_on_the_map():
    game = table_of(ours("me", (5, 17), "gun", wargear=["gun skull"]), weapon=[gun()])
    assert make_map(game, "me", cell=2).at((15, 17), "hit") == pytest.approx(3 / 4)
    assert_cells_agree(game, "me", 8, 2)


def test_wild_snake_counts_on_the_map():
    game = table_of(
        ours("me", (5, 7), "gun", wargear=["wild snake"]), ours("pal", (11, 9)), weapon=[gun()], size=(24, 12)
    )
    for _ in range(2):
        act(game, "swig", "me", {"swig": 6})
    found = make_map(game, "me", cell=2)
    assert found.at((11, 5), "hit") == pytest.approx(found.at((21, 5), "hit") / 2)


def test_a_firing_position_in_an_enemys_overwatch_is_the_worse_for_it():
    watcher = theirs("eye", (30, 26), "lasgun", skills=["Overwatch"])
    fighters = ours("me", (9, 17), "gun"), theirs("foe", (17, 13)), watcher
    game = table_of(*fighters, weapon=[gun()], feature=[obstacle(18, 12, 19, 21, 3)], mode="battle")
    found = make_map(game, "me", "positions", target="foe", cell=2)
    assert found.at((9, 13), "hit") == pytest.approx(1 / 2)
    assert found.at((9, 21), "hit") == pytest.approx(1 / 2 * 1 / 2)  # a hit at Long range Pins them first
    for at in found.points.tolist():
        there = game_in(game.state.with_fighter(game.state.fighters["me"], at=tuple(at)))
        assert found.at(at, "hit") == pytest.approx(there.shot("me", "foe").chances.hit), at
