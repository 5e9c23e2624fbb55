"""The odds in the opponent's tables, against the rules worked by hand."""

import pytest

from simulator.analysis.opponent import next_step
from simulator.analysis.opponent.foresight import Foresight
from simulator.analysis.opponent.quick import Glance
from simulator.analysis.opponent.views import RANGES
from simulator.analysis.opponent.weighing import weigh
from simulator.analysis.opponent.worth import SNAP, STEADY, make_of, stray_share, usual
from simulator.model.state import HouseRules
from simulator.rules.close_combat.fighting import roll_to_retreat
from simulator.rules.morale.nerve import roll_to_run
from simulator.rules.shooting.line_of_fire import Aim
from tests.making import game_of, gun, ours, theirs, two_rooms, who


def arms_of(*weapons, tables=None, **keys):
    return make_of(who(game_of(ours("me", (2, 6), *weapons, **keys), **tables or {}), "me")).arms


@pytest.mark.parametrize(
    ("inches", "cover", "prone", "snap", "aimed"),
    [
        (10, 0, 0, 4 / 6, 5 / 6),  # BS 4+, and +1 within 18"
        (20, 0, 0, 3 / 6, 4 / 6),
        (20, 0, 1, 2 / 6, 3 / 6),
        (10, 0, 1, 4 / 6, 5 / 6),
        (20, 2, 0, 1 / 6, 2 / 6),
        (10, 1, 1, 0, 0),  # Prone in cover cannot be shot
        (25, 0, 0, 0, 0),
    ],
)
def test_a_lasguns_table_has_the_books_modifiers(inches, cover, prone, snap, aimed):
    chances = arms_of("lasgun").guns[0].chances[prone, :, cover * RANGES + inches]
    assert (chances[SNAP], chances[STEADY]) == pytest.approx((snap, aimed))


def weighed(outlook_of, *fighters, **aim):
    game = game_of(*fighters, mode="battle")
    game.play(do="activate", fighter="me")
    return weigh(outlook_of(game.state, who(game, "me")), game.state, Aim(**aim))


@pytest.mark.parametrize("outlook_of", [Glance, Foresight])
@pytest.mark.parametrize(("skills", "each"), [([], 2 / 6), (["Gunfighter"], 3 / 6)])
def test_two_sidearms_are_weighed_with_the_fighters_own_penalty(outlook_of, skills, each):
    me = ours("me", (1, 6), "stub gun", "stub gun", skills=skills)
    both = weighed(outlook_of, me, theirs("foe", (10, 6)), target="foe", second="stub gun")
    assert both.hit == pytest.approx(1 - (1 - each) ** 2)


@pytest.mark.parametrize("outlook_of", [Glance, Foresight])
def test_a_shot_past_the_nearest_is_weighed_with_its_cool_test(outlook_of):
    """Cool 7+ passes 21 times in 36, and a lasgun then hits on 3+."""
    me = ours("me", (1, 6), "lasgun", facing=90, stats={"cl": 7})
    far = weighed(outlook_of, me, theirs("near", (6, 9)), theirs("far", (10, 4)), target="far")
    assert far.hit == pytest.approx(21 / 36 * 4 / 6)


@pytest.mark.parametrize("outlook_of", [Glance, Foresight])
def test_a_friend_behind_the_target_is_weighed_as_at_risk(outlook_of):
    """On a station a miss carries on, into anyone whom it crosses."""
    me, foe = ours("me", (1, 6), "lasgun"), theirs("foe", (6, 6))
    risks = [weighed(outlook_of, me, foe, ours("pal", at), target="foe").risk for at in ((10, 6), (10, 8))]
    assert risks[0] > risks[1]


def test_a_bystander_takes_half_of_the_misses():
    assert stray_share() == pytest.approx((1 / 2 * 1 / 2) / (1 / 2))


@pytest.mark.parametrize(("strength", "chance"), [(2, 1 / 6), (3, 2 / 6), (5, 3 / 6), (10, 5 / 6)])
def test_a_shot_at_the_hull_wounds_toughness_five(strength, chance):
    arms = arms_of("gun", tables={"weapon": [gun(strength=strength)]})
    assert arms.guns[0].breach_chance(HouseRules()) == pytest.approx(chance)


@pytest.mark.parametrize(("cool", "chance"), [(7, 21 / 36), (10, 6 / 36)])
def test_shooting_past_the_nearest_takes_the_fighters_own_cool(cool, chance):
    assert arms_of("lasgun", stats={"cl": cool}).picks_targets == pytest.approx(chance)


def test_the_usual_flight_and_retreat_are_the_means_of_their_dice():
    me = arms_of().fighter
    assert (usual(roll_to_run, me), usual(roll_to_retreat, me)) == (7, 3.5)


@pytest.mark.parametrize(("strength", "wits", "do"), [(4, 4, "access-terminal"), (3, 10, "force-door")])
def test_it_tries_a_lock_in_the_likelier_way(strength, wits, do):
    """Forcing is 2 in 6 and 1 in 6. The terminal, at -2, is 26 in 36 and 1 in 36."""
    me = ours("me", (11, 6), stats={"s": strength, "int": wits})
    game = game_of(me, theirs("foe", (22, 6)), **two_rooms("locked"), mode="battle")
    game.play(do="activate", fighter="me")
    assert next_step(game.state)["do"] == do
