"""A Blast's whole step tries few directions, and must still agree with the count of all 360."""

import math
from fractions import Fraction

import pytest

from simulator.game import check_shot
from simulator.model.layout import Thing
from simulator.odds import trial
from simulator.rules.core.facts import Struck
from tests.making import duel, ours


def breach_in(whole):
    return whole.chance(lambda state: state.breaches)


@pytest.mark.parametrize("at", [(9.3, 6), (8.1, 2.2), (10.6, 9.9)])
def test_the_whole_step_gives_the_very_figures_of_the_quick_odds(at):
    check = duel("frag grenade", (3, 6), at, ours("mate", (5.1, 10.7))).shot("me", "foe")
    assert not check.whole.samples
    assert breach_in(check.whole) == check.chances.breach > 0
    for id, chance in check.chances.others.items():
        assert check.whole.facts[Struck("me", Thing("fighter", id))] == chance


def test_the_figure_does_not_change_when_the_pointer_rests():
    game = duel("frag grenade", (3, 6), (8.1, 2.2))
    aiming = check_shot(game.state, {"do": "shoot", "fighter": "me", "target": "foe"}, hurried=True)
    assert aiming.chances.breach == breach_in(aiming.whole)


def test_a_fighter_whom_one_scatter_in_hundreds_can_touch_is_not_missed():
    """Only a roll of 6, on the few bearings within the angle that the cosine rule gives."""
    apart, reach = 7.98, 1.5 + 25 / 25.4 / 2
    half = math.degrees(math.acos((36 + apart**2 - reach**2) / (12 * apart)))
    game = duel("frag grenade", (7, 9), (2, 3), ours("mate", (2 + apart, 3)))
    whole = game.shot("me", "foe").whole
    expected = Fraction(1, 2) * Fraction(1, 6) * Fraction(2 * int(half) + 1, 360)
    assert whole.facts[Struck("me", Thing("fighter", "mate"))] == expected


def test_a_sample_is_close_to_the_exact_odds_and_says_that_it_is_one(monkeypatch):
    game = duel("boltgun", (4, 6), (9.3, 6), ours("a", (5.2, 7.2)), ours("b", (6.5, 7.2)))
    exact = game.shot("me", "foe").whole
    monkeypatch.setattr(trial, "IN_FULL", 10)
    sampled = game.shot("me", "foe").whole
    assert (exact.exact, sampled.exact, sampled.samples) == (True, False, 1536)
    for id in exact.hurt:
        assert sampled.injuries(id) == pytest.approx(exact.injuries(id), abs=0.015)
