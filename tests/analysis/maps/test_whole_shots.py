"""Maps of shots that go further than their first dice, against the whole step and against play."""

import math

import numpy as np
import pytest

from simulator.analysis.maps import make_map
from simulator.dice.rolling import Roller
from simulator.rulebook import RULEBOOK
from tests.analysis.maps.checks import assert_cells_agree, game_in, with_target
from tests.making import R, game_of, gun, ours, table_of, theirs


def plays(game, count, **step):
    read = RULEBOOK.read({"do": "shoot", "fighter": "me", **step})
    return [RULEBOOK.play(game.state, read, Roller(str(n), {"cool": 12})).state for n in range(count)]


def moved(game, at):
    return game_in(game.state.with_fighter(game.state.fighters["me"], at=tuple(at)))


def test_a_firing_position_counts_the_second_blast_of_an_unstable_dome():
    fighters = ours("me", (6, 18), "gun", stats={"bs": 2}), theirs("foe", (18, 18)), ours("pal", (18, 21))
    boards = (table_of(*fighters, weapon=[gun('Blast (3")')], environment=name) for name in ("", "unstable-dome"))
    plain, dome = (make_map(game, "me", "positions", target="foe", cell=2).at((5, 17), "friends") for game in boards)
    # The second centre is on a circle of 3" that runs through the friend, and must be within 1.5" of the base.
    after_a_hit = 5 / 6 * 1 / 3 * 4 * math.asin((1.5 + R) / 6) / math.tau
    assert after_a_hit - 0.015 < dome - plain < after_a_hit + 1 / 6 * 1 / 3


def test_under_the_dome_a_thrower_who_stands_close_is_at_risk_as_in_play():
    fighters = ours("me", (14, 18), "gun"), theirs("foe", (18, 18))
    game = table_of(*fighters, weapon=[gun('Blast (3")', strength=1)], environment="unstable-dome")
    shown = make_map(game, "me", "positions", target="foe", cell=2).at((15, 19), "friends")
    struck = [not end.fighters["me"].standing for end in plays(moved(game, (15, 19)), 2000, target="foe")]
    assert shown == pytest.approx(np.mean(struck), abs=0.025)


def test_a_firing_position_counts_a_shot_that_impales_its_target():
    fighters = ours("me", (6, 18), "gun"), theirs("foe", (16, 18)), ours("pal", (19, 18))
    game = table_of(*fighters, weapon=[gun("Impale")])
    found = make_map(game, "me", "positions", target="foe", cell=2)
    shown = [found.at(at, "friends") for at in found.points.tolist()]
    checked = [moved(game, at).shot("me", "foe").chances.others.get("pal", 0) for at in found.points.tolist()]
    assert shown == pytest.approx(checked)
    assert max(shown) == pytest.approx(1 / 2 * 1 / 2 * 2 / 3)  # it hits, wounds, and goes on with a 3+


def test_every_marker_of_a_rapid_fire_blast_can_breach():
    game = game_of(ours("me", (2, 6), "gun"), weapon=[gun('Blast (3")', "Rapid Fire (1)", strength=6)])
    assert_cells_agree(game, "me", 12, 2)
    ends = plays(with_target(game, (9, 9)), 2500, target="mark")
    shown = make_map(game, "me", cell=2).at((9, 9))
    assert shown == pytest.approx(np.mean([bool(end.breaches) for end in ends]), abs=0.025)


@pytest.mark.parametrize("environment", ["", "unstable-dome"])
@pytest.mark.parametrize("traits", [('Blast (5")',), ('Blast (3")', "Rapid Fire (1)")])
def test_a_blast_that_scatters_can_still_take_its_target_down(environment, traits):
    game = table_of(ours("me", (5, 17), "gun", stats={"bs": 5}), weapon=[gun(*traits)], environment=environment)
    shown = make_map(game, "me", cell=2).at((17, 17), "down")
    ends = plays(with_target(game, (17, 17)), 2500, target="mark")
    assert shown == pytest.approx(
        np.mean([end.fighters["mark"].status in ("out", "injured") for end in ends]), abs=0.025
    )
