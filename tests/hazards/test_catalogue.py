"""What holds for every kind, and for kinds together."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from simulator import BadFile, IllegalStep, load
from simulator.dice.outcomes import outcomes
from simulator.odds.moves import leap_risks, move_risks, push_risks
from simulator.rulebook import RULEBOOK
from simulator.rules.core.catalogue import ENVIRONMENTS, KINDS
from simulator.rules.core.levels import bears
from simulator.rules.core.measuring import in_the_way
from tests.hazards.random_play import BADZONE, crowded, random_step
from tests.hazards.scenes import beside, west
from tests.making import act, area, feature, game_of, ours, shoot, status, table_of, theirs, who


def test_the_four_families_hold_every_kind():
    counts = Counter(kind.family for kind in KINDS.values())
    assert [counts[family] for family in ("Industrial", "Ruins", "Plants", "Delta-7")] == [9, 15, 3, 16]


@pytest.mark.parametrize("kind", BADZONE)
@pytest.mark.parametrize("setting", ["station", "sector-mechanicus"])
def test_every_kind_loads_plays_saves_and_undoes(kind, setting, tmp_path):
    if kind.endswith("-trap") and setting == "station":
        with pytest.raises(BadFile, match="station allows no"):
            game_of(feature=[feature(kind, (6, 6))])
        return
    fighters = ours("me", (1, 1), "lasgun"), theirs("foe", (11, 11))
    game = game_of(*fighters, setting=setting, feature=[feature(kind, (6, 6), id="it")])
    start, record = game.state, KINDS[kind]
    assert all(label and inches >= 0 for label, inches in record.zones(start, start.feature("it")))
    assert all(0 < risk.chance <= 1 for risk in game.shot("me", "foe").whole.risks)
    act(game, "activate", "me")
    act(game, "push", "me", bearing=135, distance=6)
    for offer in game.actions("me"):
        if offer.action.situational and not offer.refusal and not offer.action.aim:
            game.play(**offer.step)
            break
    act(game, "end-phase")
    game.save(tmp_path / "game.selene")
    assert [moment.state for moment in load(tmp_path / "game.selene").history] == [m.state for m in game.history]
    game.go_to(0)
    assert game.state is start


@pytest.mark.parametrize("kind", BADZONE)
def test_the_ways_that_a_push_can_turn_out_sum_to_one_and_match_its_preview(kind):
    game = beside(kind, 0.4, me={"stats": {"t": 1}})
    state, step = game.state, RULEBOOK.read({"do": "push", "fighter": "me", "bearing": 90, "distance": 1.5})
    spread = outcomes(lambda dice: len(RULEBOOK.play(state, step, dice).events) > 2)
    risks = push_risks(state, who(game, "me"), 90, 1.5)
    assert sum(spread.values()) == 1
    assert sum(risk.chance for risk in risks) == spread.get(True, 0)


def test_a_planned_move_and_leap_list_their_hazards():
    more = [feature("shardwrack-spines", (13, 22), id="spines"), feature("pitfall", (8.5, 18), id="pit")]
    game = beside("turbine", 5, more=more)
    state, me = game.state, who(game, "me")
    risks = move_risks(state, me, game.path("me", west("turbine", 3)))
    assert {risk.label: risk.chance for risk in risks if "alls" not in risk.label} == {
        "Caught by the shardwrack spines": Fraction(1, 2),
        "Ending here: pulled towards the turbine": Fraction(1, 2),
        "Ending here: caught by the shardwrack spines": Fraction(1, 4),  # on the way to the turbine
    }
    assert {risk.feature: risk.chance for risk in leap_risks(state, me, (6.2, 18))} == {
        # One who lands and is cut (1/4), wounded (1/3) and laid low (1/2) beside the pit may yet roll in (1/2).
        "pit": Fraction(1, 2) + Fraction(1, 48),
        "spines": Fraction(1, 4),
    }


def test_low_gravity_knockback_carries_a_fighter_into_a_pitfall():
    game = game_of(ours("me", (1, 6), "bolt pistol"), theirs("foe", (6, 6)), feature=[area("pitfall", 7.5, 4, 10, 8)])
    # Any hit, on 3+, is knockback; and the edge is missed on 1-3. One who catches it is then Pinned beside it, and
    # tests again, unless a wound (2/3) with two Injury dice (11/36) has taken them out.
    pinned_at_the_edge = Fraction(1, 3) * (1 - Fraction(2, 3) * Fraction(11, 36))
    assert [risk.chance for risk in game.shot("me", "foe").whole.risks] == [Fraction(1, 3) + pinned_at_the_edge / 2]
    shoot(game, {"hit": 6, "initiative": 3})
    assert (status(game, "foe"), who(game, "foe").fate) == ("out", "a pitfall")


def test_a_stray_sets_off_a_drum_whose_blast_throws_someone_into_a_turbines_pull():
    features = [feature("fuel-drum", (12, 6)), feature("turbine", (12, 15.5))]
    game = table_of(ours("me", (2, 6), "lasgun"), theirs("foe", (16, 6)), theirs("other", (12, 7.2)), feature=features)
    assert "brace" not in act(game, "end-activation", "other")
    shoot(game, {"hit": 1, "stray": 1, "hazard": 4, "knockback": 6}, exclude=["other"])
    act(game, "end-activation", "other", {"brace": 1, "distance": 3})
    assert who(game, "other").at == pytest.approx((12, 11.2))


def test_chain_reactions_end():
    drums = [feature("fuel-drum", (10 + 1.2 * n, 6)) for n in range(12)]
    pipes = [feature("plasma-pipe", (14, y)) for y in (7.2, 8.4)]
    game = table_of(ours("me", (2, 6), "lasgun"), feature=drums + pipes, environment="unstable-dome")
    text = shoot(game, {"hit": 6, "hazard": 6}, target="fuel-drum-1")
    assert (text.count("explodes"), text.count("sprays plasma")) == (12, 2)


@pytest.mark.parametrize(("seed", "environment"), list(enumerate(["none", *ENVIRONMENTS])))
def test_random_play_leaves_everyone_on_a_floor_with_room(seed, environment):
    rng = random.Random(seed)
    game = crowded(rng, environment)
    for _ in range(60):
        if not game.state.on_board:
            break
        step = random_step(rng, game)
        with suppress(IllegalStep):
            game.play(**step)
        for fighter in (fighter for fighter in game.state.on_board if not fighter.held_by):
            assert bears(game.state, fighter.at, fighter.z), (step, game.log[-6:])
            assert not in_the_way(game.state, fighter, fighter.at), (step, game.log[-6:])
