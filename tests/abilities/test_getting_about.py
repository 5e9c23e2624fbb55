"""The skills and wargear that move a fighter, or keep one from being moved."""

import pytest

from simulator.rulebook import RULEBOOK
from simulator.rules.offers import fighter_offers
from tests.making import (
    R,
    act,
    area,
    duel,
    gun,
    needs,
    obstacle,
    ours,
    refused,
    rolls,
    shoot,
    spot,
    status,
    table_of,
    theirs,
    who,
)


def alone(at=(4, 6), *others, feature=(), **me):
    game = table_of(ours("me", at, **me), *others, feature=list(feature), setting="sector-mechanicus")
    act(game, "activate", "me", {"initiative": 1})
    return game


def deck(left, right, height=3):
    return area("platform", left, 0, right, 12, height=height)


def test_only_the_second_move_is_a_sprint():
    game = alone(skills=["Sprint"])
    refused(game, 'has 5"', "move", "me", to=[10, 6])
    act(game, "move", "me", to=[9, 6])
    refused(game, 'has 10"', "move", "me", to=[19.5, 6])
    assert "With Sprint" in act(game, "move", "me", to=[19, 6])


def test_clamber_climbs_at_the_cost_of_the_height():
    refused(alone((9, 6), feature=[deck(10, 20)]), "takes", "move", "me", to=[10.9, 6, 3])
    game = alone((9, 6), feature=[deck(10, 20)], skills=["Clamber"])
    assert "uses Clamber" in act(game, "move", "me", to=[10.9, 6, 3])
    assert "Clamber" not in act(game, "move", "me", to=[13, 6, 3])
    assert who(game, "me").z == 3


@pytest.mark.parametrize("do", ["leap", "move"])
def test_mighty_leap_takes_two_inches_off_a_gap(do):
    floors = [deck(0, 10), deck(15, 25)]
    refused(alone((9.5, 6, 3), feature=floors), "", do, "me", to=[16, 6, 3])
    game = alone((9.5, 6, 3), feature=floors, skills=["Mighty Leap"])
    refused(game, "", do, "me", to=[16.7, 6, 3])
    act(game, do, "me", {"initiative": 6}, to=[16, 6, 3])
    assert (spot(game, "me"), needs(game, "initiative")) == ((16, 6), ["4+"])


def test_mighty_leap_strides_a_two_inch_gap():
    game = alone((9.5, 6, 3), feature=[deck(0, 10), deck(12, 25)], skills=["Mighty Leap"])
    act(game, "leap", "me", to=[13, 6, 3])
    assert not rolls(game, "initiative")


@pytest.mark.parametrize(("second", "left"), [(6, "active"), (1, "pinned")])
def test_catfall_halves_a_drop_and_may_land_standing(second, left):
    game = alone((9.5, 6, 8), feature=[deck(0, 10, 8)], skills=["Catfall"])
    act(game, "leap", "me", {"initiative": [1, second], "wound": 1}, to=[11, 6, 0])
    assert (needs(game, "initiative"), needs(game, "wound")) == (["5+", "4+"], ["4+"])  # as for 4": -1, and S3
    assert status(game, "me") == left


def test_a_grav_chute_needs_no_roll_and_takes_no_harm():
    for do, keys in (("leap", {"to": [11, 6, 0]}), ("push", {"bearing": 90, "distance": 2})):
        game = alone((9.5, 6, 10), feature=[deck(0, 10, 10)], wargear=["grav-chute"])
        act(game, do, "me", {"initiative": 1}, **keys)
        assert (who(game, "me").z, status(game, "me"), rolls(game, "wound")) == (0, "active", [])


@pytest.mark.parametrize(("roll", "left"), [(4, "active"), (3, "pinned")])
def test_spring_up(roll, left):
    game = table_of(ours("me", (4, 6), skills=["Spring Up"], status="pinned"))
    act(game, "activate", "me", {"initiative": roll})
    assert (status(game, "me"), game.state.activation.actions) == (left, 2)


def test_an_acrobat_passes_enemies_and_obstacles_but_keeps_an_inch_at_the_end():
    game = alone((4, 6), theirs("foe", (6.5, 6)), feature=[obstacle(11, 0, 11.5, 12, 2)], skills=["Acrobatic"])
    refused(game, 'within 1"', "move", "me", to=[8, 6])
    act(game, "move", "me", to=[9, 6])
    act(game, "move", "me", to=[14, 6])
    assert spot(game, "me") == (14, 6)


def test_a_grapnel_goes_twelve_inches_in_a_clear_line():
    game = alone((2, 6), feature=[deck(10, 20, 6), obstacle(0, 9, 5, 10, 4)], wargear=["grapnel launcher"])
    refused(game, 'reaches 12"', "grapnel", "me", to=[13, 6, 6])
    refused(game, "terrain between", "grapnel", "me", to=[2, 12])
    act(game, "grapnel", "me", to=[10.6, 6, 6])
    assert who(game, "me").z == 6


def test_a_drop_rig():
    refused(alone((5, 6, 9), feature=[deck(0, 10, 9)], wargear=["drop rig"]), "edge", "descend", "me", to=[6, 6])
    game = alone((9, 6, 9), feature=[deck(0, 10, 9)], wargear=["drop rig"])
    refused(game, 'swings 3"', "descend", "me", to=[12.5, 6])
    act(game, "descend", "me", to=[12, 6])
    assert (who(game, "me").z, status(game, "me")) == (0, "active")


def test_a_somersault_clears_an_enemy():
    game = alone((4, 6), theirs("foe", (7, 6.6)), skills=["Somersault"])
    refused(game, 'goes 6"', "somersault", "me", to=[10.5, 6])
    act(game, "somersault", "me", to=[10, 6])
    assert spot(game, "me") == (10, 6)


def test_an_action_of_an_ability_is_for_those_who_have_it():
    for wargear in ([], ["grapnel launcher"]):
        game = alone(wargear=wargear)
        offers = fighter_offers(RULEBOOK, game.state, who(game, "me"))
        assert ("Grapnel" in [offer.label for offer in offers]) == bool(wargear)
    refused(alone(), "does not have the grapnel launcher", "grapnel", "me", to=[8, 6])


def test_a_jump_booster_lifts_one_move():
    game = alone((8, 6), feature=[deck(10, 20, 4)], wargear=["jump booster"])
    act(game, "boost", "me")
    refused(game, "must Move or Charge", "aim", "me")
    act(game, "move", "me", to=[11.9, 6, 4])
    assert (who(game, "me").z, who(game, "me").stats.m) == (4, 5)
    refused(game, "has used", "boost", "me")


@pytest.mark.parametrize(("roll", "left", "move"), [(1, "pinned", 5), (3, "active", 11)])
def test_an_overcharged_jump_booster(roll, left, move):
    game = alone(wargear=["jump booster"])
    act(game, "boost", "me", {"distance": roll}, overcharge=True)
    assert (status(game, "me"), who(game, "me").stats.m) == (left, move)


def test_a_boosted_charge_hits_harder():
    game = alone((4, 6), theirs("foe", (13 + 2 * R, 6)), wargear=["jump booster"])
    act(game, "boost", "me")
    act(game, "charge", "me", {"distance": 1, "hit": [3, 1, 1], "wound": 1}, target="foe")
    assert (needs(game, "hit")[0], needs(game, "wound")) == ("3+", ["3+"])


def test_a_grenade_is_unstable_after_a_boost():
    game = alone((4, 6), theirs("foe", (14, 6)), weapons=["frag grenade"], wargear=["jump booster"])
    act(game, "boost", "me")
    act(game, "move", "me", to=[7, 6])
    shoot(game, {"hit": 6, "unstable": 3, "bearing": 90})
    assert status(game, "me") == "out"


@pytest.mark.parametrize(
    ("foe", "need"),
    [
        ({"skills": ["Dodge"]}, "6+"),
        ({"wargear": ["blind snake pouch"]}, "6+"),
        ({"skills": ["Dodge"], "wargear": ["blind snake pouch"]}, "5+"),
    ],
)
def test_dodge_cancels_a_wound(foe, need):
    game = duel(gun(), foe=foe)
    shoot(game, {"hit": 5, "wound": 6, "dodge": 6})
    assert (needs(game, "dodge"), who(game, "foe").wounds) == ([need], 1)


@pytest.mark.parametrize("trait", ["Blast", "Template"])
@pytest.mark.parametrize(("roll", "wound_rolls"), [(6, 0), (5, 1)])
def test_dodge_dives_from_under_a_marker(trait, roll, wound_rolls):
    game = duel(gun(trait), foe={"skills": ["Dodge"]})
    shoot(
        game,
        {"hit": 6, "wound": 6, "dodge": roll, "injury": "flesh"},
        **{"point": [6.5, 6]} if trait == "Blast" else {},
    )
    assert (len(rolls(game, "dodge")), len(rolls(game, "wound"))) == (1, wound_rolls)


def test_an_immovable_stance_lasts_until_the_next_activation():
    game = duel(gun("Knockback"), foe={"skills": ["Immovable Stance"]})
    act(game, "tank", "foe")
    shoot(game, {"hit": 6, "wound": 6, "save": 5})
    assert (needs(game, "save"), spot(game, "foe"), status(game, "foe")) == (["5+"], (7, 6), "active")
    act(game, "activate", "foe")
    shoot(game, {"hit": 6})
    assert status(game, "foe") == "pinned"


def test_nobody_pushes_kin_around_or_off_an_edge():
    kin = theirs("foe", (9.4, 6, 3), skills=["Nobody Pushes Kin Around"])
    game = table_of(ours("me", (3, 6, 3), "gun"), kin, feature=[deck(0, 10)], weapon=[gun("Knockback")])
    shoot(game, {"hit": 6, "initiative": 1})
    assert (spot(game, "foe"), status(game, "foe")) == ((9.4, 6), "pinned")
