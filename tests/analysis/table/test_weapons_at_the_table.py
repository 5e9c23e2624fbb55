"""The thrower of a grenade, the Strength behind a weapon, smoke, and the odds before a roll."""

from fractions import Fraction

import pytest

from simulator.analysis.table import ask, doubts_about, odds_of, round_end
from simulator.analysis.table.painting import painted
from simulator.model.errors import IllegalStep
from tests.analysis.table.test_checks import MISS, table
from tests.making import R, door, game_of, room

FRAG = {"weapon": "frag grenade", "shooter": "A", "bearing": 0, "distance": 2}
SMOKE = {"do": "scattered", "weapon": "smoke grenade", "at": (6, 6)}


def test_a_grenade_thrown_too_far_is_pulled_back_before_it_scatters():
    state = table((2, 6)).state
    answer = ask(state, "scattered", at=(13, 6), **FRAG)  # Strength 3 throws 9" from the edge of the base
    assert answer.headline.startswith("Out of range, by 1⅝″.") and answer.blast.at == pytest.approx((11 + R, 4))
    strong = ask(state, "scattered", at=(13, 6), strength=4, **FRAG)
    assert "range" not in strong.headline and strong.blast.at == pytest.approx((13, 4))


def test_the_range_to_a_base_is_to_its_edge_and_a_close_one_is_flagged():
    game = table((2, 6), (11.9, 6), error=0.5)
    assert "range" not in ask(game.state, "scattered", at=(11.9, 6), **FRAG).headline
    assert "whether it is in range" in doubts_about(game.state, "scattered", at=(11.9, 6), **FRAG).calls


def test_a_misfire_bursts_on_the_thrower():
    state = table((2, 6), (3.5, 6), (9, 6)).state
    assert set(ask(state, "scattered", at=(9, 6), **FRAG | {"distance": 1}, misfire=True).at_stake) == {"A", "B"}
    with pytest.raises(IllegalStep, match='"shooter" is missing'):
        ask(state, "scattered", at=(9, 6), weapon="frag grenade", misfire=True)


def test_nothing_is_thrown_through_a_shut_door_and_half_a_scatter_is_refused():
    state = table((21, 6), door=[door("b", "c", "closed")]).state
    with pytest.raises(IllegalStep, match="a shut door is in the way"):
        ask(state, "scattered", at=(27, 6), **FRAG)
    with pytest.raises(IllegalStep, match="both"):
        ask(state, **SMOKE, bearing=90)


def test_strength_sets_the_reach_of_a_krak_grenade_and_the_knockback_of_a_knife():
    state, krak = table((2, 6), (13, 6)).state, MISS | {"weapon": "krak grenade"}
    assert [ask(state, "missed", **krak, strength=s).shot.band for s in (3, 4)] == ["out", "long"]
    stab = {"base": "B", "source": (12, 6), "weapon": "fighting knife"}
    assert not ask(state, "knocked-back", **stab).shoves
    assert ask(state, "knocked-back", **stab, strength=4).shoves[0].path[-1] == pytest.approx((15, 6))


def test_smoke_stays_until_the_players_roll_it_away():
    game = table()
    game.play(**SMOKE, bearing=90, distance=3)
    assert [(cloud.at, cloud.radius) for cloud in game.state.clouds] == [((9, 6), 2.5)]
    assert round_end(game.state).left == ["The smoke in Hold clears on 1-4. If so, tap it."]
    game.play(do="end-round")
    with pytest.raises(IllegalStep, match="no smoke"):
        game.play(do="remove-cloud", at=(3, 6))
    game.play(do="remove-cloud", at=(8, 6))
    assert not game.state.clouds


def test_smoke_goes_by_itself_in_the_round_that_empties_its_room():
    game = game_of(tile=[room("a", name="Hold", oxygen=1)])
    game.play(**SMOKE)
    game.play(do="breached", at=(6, 0))
    assert round_end(game.state).left == ["The smoke in Hold clears, with no roll."]
    game.play(do="end-round")
    assert not game.state.clouds


def test_the_odds_of_a_lasgun_past_a_bystander():
    """BS 4+, +1 at Short range and -1 for cover. Half the misses hit C, and Strength 3 wounds the hull on 5+."""
    odds = odds_of(table((2, 8), (8, 4), (5, 7)).state, 4, "partial", **MISS | {"weapon": "lasgun"})
    assert odds == ("6¼″ is Short range. It hits on 4+.", Fraction(1, 2), {"C": Fraction(1, 4)}, Fraction(1, 12))


def test_a_corridor_that_starts_just_short_of_a_room_runs_from_it_to_the_finger():
    tiles = painted(game_of(tile=[room("a")]).state, "corridor", (16, 6), (23.9, 6))
    assert [tile.at for tile in tiles] == [(12, 3), (18, 3)]


@pytest.mark.parametrize(("x", "left"), [(13.2, 12), (10.8, 6), (12.1, 9)])
def test_a_corridor_straddles_two_tiles_of_a_room_only_if_it_is_drawn_on_their_seam(x, left):
    assert painted(table().state, "corridor", (x, 12), (x, 18))[0].at == (left, 12)
