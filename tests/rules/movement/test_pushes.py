"""The one routine that slides a base, and Hurl and Drag, which use it."""

import math

import pytest

from tests.making import (
    R,
    act,
    duel,
    game_of,
    gun,
    needs,
    ours,
    refused,
    rolls,
    row_of_rooms,
    shoot,
    spot,
    status,
    theirs,
    who,
)

NORMAL = {"low_gravity": False}


def test_a_push_stops_at_first_contact_and_does_not_slide_along_a_wall():
    game = game_of(ours("me", (10, 6)))
    act(game, "push", "me", bearing=135, distance=5)
    assert spot(game, "me") == (12 - R, 8 - R)


def test_a_push_runs_on_along_a_wall_that_the_base_already_touches():
    game = game_of(ours("me", (10, R)), tile=row_of_rooms(2))
    act(game, "push", "me", bearing=90, distance=5)
    assert spot(game, "me") == (15, R)


def test_the_one_inch_rule_is_applied_after_a_forced_move():
    game = duel("lasgun", (2, 6), (6, 7.2))
    act(game, "push", "me", bearing=90, distance=4)
    assert spot(game, "me") == (6, 7.2 - 1 - 2 * R)
    game.undo()
    act(game, "push", "me", bearing=90, distance=8)
    assert spot(game, "me") == (10, 6)


def test_the_one_inch_rule_does_not_reach_through_a_bulkhead():
    game = duel("lasgun", (9, 6), (12 + R, 6), tile=row_of_rooms(2, open=""))
    act(game, "push", "me", bearing=90, distance=5)
    assert spot(game, "me") == (12 - R, 6)


def wrestlers(*others, **tables):
    return duel("lasgun", (3, 6), (3 + 2 * R, 6), *others, me={"skills": ["hurl"]}, **tables)


@pytest.mark.parametrize(("rules", "distance"), [({}, 4), (NORMAL, 2)])
def test_hurl_throws_an_enemy_who_fails_initiative_and_pins_them(rules, distance):
    game = wrestlers(rules=rules)
    act(game, "hurl", "me", {"initiative": 3, "distance": 2}, bearing=180)
    assert (spot(game, "foe"), status(game, "foe")) == ((3 + 2 * R, 6 + distance), "pinned")
    assert rolls(game, "wound") == []
    game.undo()
    act(game, "hurl", "me", {"initiative": 4})
    assert status(game, "foe") == "engaged"


def test_being_hurled_into_a_wall_is_a_strength_three_hit():
    game = wrestlers()
    act(game, "hurl", "me", {"initiative": 1, "distance": 3, "wound": 1}, bearing=0)
    assert (spot(game, "foe"), needs(game, "wound")) == ((3 + 2 * R, R), ["4+"])


@pytest.mark.parametrize(("was", "wound_rolls"), [("active", 2), ("pinned", 0)])
def test_a_standing_fighter_struck_by_a_hurled_one_is_hit_too(was, wound_rolls):
    game = wrestlers(theirs("other", (8, 6), status=was))
    act(game, "hurl", "me", {"initiative": 1, "distance": 3, "wound": 1})
    assert (spot(game, "foe"), status(game, "other")) == ((8 - 2 * R, 6), "pinned")
    assert len(rolls(game, "wound")) == wound_rolls


def test_hurl_needs_the_skill_and_someone_to_hold():
    refused(duel("lasgun", (3, 6), (3 + 2 * R, 6)), "does not have Hurl", "hurl", "me")
    down = {"me": {"skills": ["hurl"]}, "foe": {"status": "injured"}}
    other = theirs("other", (3, 6 + 2 * R))  # who keeps the thrower Engaged
    refused(duel("lasgun", (3, 6), (4.01 + 2 * R, 6), other, **down), "needs an enemy", "hurl", "me", target="foe")
    game = duel("lasgun", (3, 6), (4 + 2 * R, 6), other, **down)
    assert "foe is hurled" in act(game, "hurl", "me", {"initiative": 1}, target="foe")


@pytest.mark.parametrize(
    ("roll", "choice", "rules", "x"), [(3, "yes", {}, 6), (3, "yes", NORMAL, 8), (2, "yes", {}, 10), (6, "no", {}, 10)]
)
def test_drag_pulls_the_target_in_on_a_roll_of_its_strength(roll, choice, rules, x):
    game = duel(gun("Drag"), target=(10, 6), rules=rules)
    shoot(game, {"hit": 6, "drag": roll, "distance": 2}, choices={"drag": choice})
    assert spot(game, "foe") == (x, 6)


def test_drag_carries_along_whoever_is_in_the_way():
    game = duel(gun("Drag"), (1, 6), (10, 6), theirs("other", (8, 6)))
    shoot(game, {"hit": 6, "drag": 6, "distance": 2})
    assert (spot(game, "foe"), spot(game, "other")) == ((6, 6), (6 - 2 * R, 6))


def test_drag_ends_an_inch_from_the_attacker():
    game = duel(gun("Drag"), target=(5, 6))
    shoot(game, {"hit": 6, "drag": 6, "distance": 3})
    assert math.dist(who(game, "foe").at, (2, 6)) == pytest.approx(1 + 2 * R)
