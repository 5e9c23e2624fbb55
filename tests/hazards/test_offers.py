"""The terrain's actions as the panel offers them: each is played just as it was offered."""

import pytest

from simulator.rulebook import RULEBOOK
from simulator.rules.offers import board_offers, fighter_offers
from tests.hazards.scenes import at_and_past, beside
from tests.making import R, act, area, feature, ledger, needs, ours, status, table_of, theirs, who

DECK = area("platform", 10, 10, 20, 20, height=3)


def offered(game, do):
    offers = fighter_offers(RULEBOOK, game.state, who(game, "me")) + board_offers(RULEBOOK, game.state)
    return {offer.label: offer.step for offer in offers if offer.action.do == do and not offer.refusal}


def take(game, do, label="", **dice):
    step = next(step for text, step in offered(game, do).items() if label in text)
    return act(game, dice=dice, **step)


@pytest.mark.parametrize(("gap", "in_reach"), at_and_past(3))
def test_a_claw_lifts_a_casket(gap, in_reach):
    casket = feature("loot-casket", (9.5 - gap - 0.5, 15), id="box")
    game = table_of(ours("me", (11, 13, 3)), feature=[DECK, feature("industrial-claw", (10, 15)), casket])
    assert bool(offered(game, "hook-cargo")) == in_reach
    if in_reach:
        take(game, "hook-cargo")
        assert game.state.feature("box").bottom == 3


@pytest.mark.parametrize(("roll", "height"), [(7, 3), (6, 0)])
def test_a_crane_lifts_the_injured(roll, height):
    fighters = ours("me", (6.5 - R, 15)), ours("mate", (9, 12.5), status="injured")
    game = table_of(*fighters, feature=[DECK, feature("crane", (8, 15))])
    take(game, "rig-claw", "mate", intelligence=roll)
    assert who(game, "mate").z == height


@pytest.mark.parametrize(("roll", "dodged"), [(4, True), (3, False)])
def test_a_panel_drops_the_claw_that_it_names(roll, dodged):
    panel = feature("control-panel", (19, 19), bottom=3, controls="claw")
    machines = [DECK, panel, feature("industrial-claw", (10, 11), id="claw"), feature("smokestack", (22, 19))]
    game = table_of(ours("me", (17.5, 19, 3)), theirs("foe", (8, 11)), feature=machines)
    take(game, "access-panel", "drop the claw", intelligence=9, initiative=roll, wound=1)
    assert needs(game, "wound") == ([] if dodged else ["3+"])


def test_one_who_hides_comes_out_again():
    game = beside("service-hatch", 1, theirs("foe", (4, 18), "lasgun"))
    take(game, "hide")
    assert not game.shot("foe", "me").visible
    take(game, "emerge")
    assert game.shot("foe", "me").visible


@pytest.mark.parametrize(("gap", "in_range"), at_and_past(9))
def test_a_canister_is_thrown_as_far_as_a_grenade(gap, in_range):
    game = beside("plasma-canister", 0, theirs("foe", (17.5 - R, 18 + 2 * R + gap)))
    assert bool(offered(game, "throw-canister")) == in_range


@pytest.mark.parametrize(("gap", "in_reach"), at_and_past(1))
def test_a_ductway_is_fired_through_at_those_by_its_far_end(gap, in_reach):
    fighters = ours("me", (16, 18), "lasgun"), theirs("foe", (19 + R + gap, 18))
    game = table_of(*fighters, wall=[{"points": [[18, 10], [18, 26]]}], feature=[feature("ductway", (18, 18))])
    assert bool(offered(game, "fire-through-ductway")) == in_reach
    if in_reach:
        take(game, "fire-through-ductway", hit=4, firepower=1)
        assert needs(game, "hit") == ["5+"]


def test_in_free_play_one_climbs_out_of_a_vat_at_will():
    game = beside("sludge-vat", 0.5)
    act(game, "push", "me", {"initiative": 1}, bearing=90, distance=2)
    take(game, "climb-out", reward=[2, 3])
    assert (status(game, "me"), who(game, "me").held_by, ledger(game)) == ("pinned", "", [("Red", "", "credits", 6)])


@pytest.mark.parametrize(("roll", "hits"), [(4, True), (3, False)])
def test_a_blow_at_dangerous_terrain_rolls_to_hit(roll, hits):
    game = beside("fuel-drum", 0)
    take(game, "smash", hit=roll, hazard=1)
    assert needs(game, "hazard") == ["4+"] * hits


def test_two_features_in_reach_are_told_apart_by_where_they_are():
    caskets = [feature("loot-casket", (x, 18)) for x in (16.8, 19.2)]
    labels = list(offered(table_of(ours("me", (18, 18)), feature=caskets), "smash-open"))
    assert sorted(labels) == [
        f"Smash open: loot casket at the middle of the table ({nth} from the west)" for nth in ("1st", "2nd")
    ]
