"""A plain fighter has M5, WS and BS 4+, S3, T3, Initiative 4+ and one Attack."""

import random
from fractions import Fraction

import pytest

from simulator.abilities import chems, harnesses, last_stands, relics
from simulator.analysis.rehearsal import play_next
from tests.making import (
    act,
    duel,
    feature,
    game_of,
    gun,
    needs,
    obstacle,
    ours,
    refused,
    rolls,
    row_of_rooms,
    shoot,
    spot,
    status,
    table_of,
    theirs,
    who,
)

HIT = {"hit": 6, "firepower": 1}
FELLED = HIT | {"wound": 6, "injury": "out"}


def battle(*fighters):
    return table_of(*fighters, mode="battle")


def actions_left(game):
    return game.state.activation.actions


@pytest.mark.parametrize("harness", ["full servo harness", "partial servo harness"])
def test_a_servo_harness_suspends(harness):
    game = duel(gun("Unwieldy"), me={"wargear": [harness]}, mode="battle")
    act(game, "activate", "me")
    shoot(game, {"hit": 1, "firepower": 1})
    assert actions_left(game) == 1


def test_gunk_slows_for_the_round():
    game = duel(gun("Gunk"), (2, 6), (7.5, 6))
    for _ in range(2):
        shoot(game, HIT | {"wound": 1})
    act(game, "stand-up", "foe")
    act(game, "charge", "foe", {"distance": 3}, target="me")
    assert spot(game, "foe") == (2 + 25 / 25.4 + 1, 6)  # 4" leaves it short, so it halts 1" off
    assert not rolls(game, "distance")
    act(game, "end-phase")
    assert who(game, "foe").stats.m == 5


def test_gunk_burns_on_a_two_and_is_gone():
    game = duel(gun("Gunk", "Blaze"))
    shoot(game, HIT | {"wound": 1, "blaze": 2})
    assert (who(game, "foe").conditions, who(game, "foe").stats.m) == (("blaze",), 5)


def test_haemophagic_is_easier_the_second_time():
    game = duel(gun("Toxin", "Haemophagic"))
    for need in ("3+", "2+"):
        shoot(game, HIT | {"toxin": 1})
        assert needs(game, "toxin") == [need]


@pytest.mark.parametrize(
    ("traits", "aim"),
    [((), {"target": "gorse"}), ((), {"point": (8, 6)}), (('Blast 3"',), {"point": (6, 6)})],
)
def test_defoliate_harms_a_plant(traits, aim):
    game = duel(gun("Defoliate", *traits), (2, 6), (2, 10), feature=[feature("barbed-venomgorse", (8, 6), id="gorse")])
    act(game, "shoot", "me", HIT | {"hazard": 2}, **aim)
    assert game.state.damage == {"gorse": 2}


@pytest.mark.parametrize(("roll", "doses"), [(2, False), (3, True)])
def test_chem_delivery_doses_on_their_toughness(roll, doses):
    game = duel(gun("Chem Delivery"), me={"wargear": ["spur"]})
    shoot(game, HIT | {"chem": roll})
    assert (who(game, "foe").stats.m, rolls(game, "wound")) == (7 if doses else 5, [])
    act(game, "end-phase", dice={"chem": 12})
    assert who(game, "foe").stats.m == 5


def test_kalma_wastes_actions_until_twelve():
    game = battle(ours("me", (5, 5), wargear=["kalma"]), theirs("foe", (30, 30)))
    act(game, "dose", "me")
    act(game, "activate", "me")
    act(game, "move", "me", {"chem": 8}, to=(5, 8))
    assert (spot(game, "me"), actions_left(game)) == ((5, 5), 1)
    act(game, "move", "me", {"chem": 9}, to=(5, 8))
    assert (spot(game, "me"), who(game, "me").under) == ((5, 8), ())


def test_obscura_wanders_and_then_leaves_one_action():
    game = table_of(ours("me", (5, 5), wargear=["obscura"]), theirs("foe", (30, 30)))
    act(game, "dose", "me")
    act(game, "activate", "me", {"distance": 2})
    refused(game, "can only Wander", "move", "me", to=(5, 6))
    act(game, "wander", "me", bearing=90)
    assert spot(game, "me") == (7, 5)
    act(game, "end-phase", dice={"chem": 9})
    act(game, "activate", "me")
    assert (actions_left(game), who(game, "me").stats.m) == (1, 5)


@pytest.mark.parametrize("skills", [[], ["Berserker"]])
def test_frenzon_charges_with_one_berserker_die(skills):
    game = battle(ours("me", (5, 5), wargear=["frenzon collar"], skills=skills), theirs("foe", (11, 5)))
    act(game, "activate", "me", {"distance": 1, "hit": 1})
    assert len(rolls(game, "hit")) == 3 + 1  # an Attack, the Charge and Berserker; and the Reaction attack


def test_frenzon_closes_on_one_who_is_too_far():
    game = battle(ours("me", (5, 5), wargear=["frenzon"]), theirs("foe", (25, 5)))
    act(game, "dose", "me")
    act(game, "activate", "me")
    assert (spot(game, "me"), actions_left(game)) == ((10, 5), 1)


def test_a_collar_answers_the_leader_from_afar():
    friends = ours("me", (5, 25), wargear=["frenzon collar"]), ours("other", (9, 25))
    game = battle(ours("boss", (5, 5), rank="leader"), *friends, theirs("foe", (30, 5)))
    refused(game, "not a Ready friend", "activate", "boss", group=["other"])
    act(game, "activate", "boss", group=["me"])
    assert game.state.battle.group == ("me",)


def test_iron_hard_spares_once_and_then_breaks_the_gang():
    crowd = [theirs(f"foe-{y}", (11, y)) for y in (1, 2.2, 3.4, 8.6, 9.8, 11)]
    game = duel(gun(), (2, 6), (7, 6), *crowd, foe={"skills": ["Iron Hard"]})
    shoot(game, FELLED)
    assert (status(game, "foe"), who(game, "foe").flesh_wounds) == ("pinned", 1)
    shoot(game, FELLED | {"cool": 12})
    act(game, "end-phase", dice={"bottle": 1, "cool": 12})
    assert game.state.bottled == (who(game, "foe").gang,)


def test_two_who_are_stubborn_each_fire_once_more():
    stubborn = {"skills": ["Stubborn to the Last"]}
    game = table_of(
        ours("me", (5, 5), "lasgun", facing=90, **stubborn), theirs("foe", (10, 5), "lasgun", facing=270, **stubborn)
    )
    act(game, "shoot", "me", FELLED, target="foe")
    assert (status(game, "me"), status(game, "foe"), len(rolls(game, "hit"))) == ("out", "out", 3)


def test_the_icon_enrages_those_wholly_within_six_inches():
    bearer = ours("me", (5, 5), wargear=["Corpse Grinder cult icon"])
    game = table_of(bearer, ours("near", (10.9, 5)), ours("partly", (5, 11.2)), theirs("foe", (30, 30)))
    act(game, "enrage", "me", {"distance": 2})
    assert (who(game, "near").stats.m, who(game, "partly").stats.m) == (7, 5)
    act(game, "end-phase")
    assert who(game, "near").stats.m == 5


def inspired(*weapons):
    reader = ours("priest", (5, 9), wargear=["Book of the Redemption"])
    game = table_of(reader, ours("me", (5, 5), *weapons or ["lasgun"], facing=90), theirs("foe", (13, 5)))
    act(game, "preach", "priest")
    act(game, "activate", "me")
    return game


def test_the_book_re_rolls_one_natural_one():
    game = inspired()
    for first, dice in ((2, 1), (1, 2), (1, 1)):
        act(game, "shoot", "me", {"hit": first, "firepower": 1}, target="foe")
        assert len(rolls(game, "hit")) == dice


def test_two_sidearms_share_the_books_one_re_roll():
    game = inspired("laspistol", "laspistol")
    # Each hits on 4+, with +1 at Short range and -1 for two. The first misses on a 2 or 3, or on a 1 and then a 1-3,
    # which leaves the second no re-roll.
    half, sixth = Fraction(1, 2), Fraction(1, 6)
    both_miss = 2 * sixth * (2 * sixth + sixth * half) + sixth * half * half
    assert game.shot("me", "foe", second="laspistol").chances.hit == 1 - both_miss
    act(game, "shoot", "me", {"hit": 1, "firepower": 1}, target="foe", second="laspistol")
    assert len(rolls(game, "hit")) == 2 + 1


def test_two_master_crafted_sidearms_re_roll_once_each():
    game = duel("laspistol", me={"weapons": ["laspistol"] * 2, "wargear": ["master-crafted"] * 2})
    for dice in (2 + 2, 2):
        act(game, "shoot", "me", {"hit": 1, "firepower": 1}, target="foe", second="laspistol")
        assert len(rolls(game, "hit")) == dice


@pytest.mark.parametrize(("distance", "dice"), [([1, 3], 2 + 1), ([3], 2 + 1 + 1)])
def test_the_book_re_rolls_the_charge_or_a_blow_and_not_both(distance, dice):
    game = inspired()
    act(game, "charge", "me", {"distance": distance, "hit": 1}, target="foe")
    assert len(rolls(game, "hit")) == dice  # with the Reaction attack


def vortex(initiative):
    pieces = [obstacle(9, 10.5, 11, 11, id="crate"), obstacle(20, 20, 21, 21, id="far")]
    crews = ours("me", (5, 10), "vortex grenade", facing=90), theirs("foe", (10, 9)), theirs("other", (16, 10))
    game = table_of(*crews, feature=pieces)
    act(game, "shoot", "me", HIT | {"initiative": initiative, "cool": 12}, point=(10, 9.5))
    assert list(game.state.layout.feature_by_id) == ["far"]
    return game


def test_a_vortex_swallows_one_who_fails_initiative():
    assert status(vortex(3), "foe") == "out"
    game = vortex(4)
    assert status(game, "foe") == "active"
    assert who(game, "foe").at == pytest.approx((10, 9.5 - 1.5 - 12.5 / 25.4), abs=0.1)
    act(game, "move", "other", {"initiative": 3, "cool": 12}, to=(11.5, 10))
    assert status(game, "other") == "out"


@pytest.mark.parametrize(("roll", "places", "other"), [(2, [], "active"), (4, [10], "active"), (5, [18], "out")])
def test_a_vortex_closes_stays_or_roams(roll, places, other):
    game = vortex(4)
    act(game, "end-phase", dice={"vortex": roll, "bearing": 90, "distance": 6, "initiative": 1, "cool": 12})
    assert ([cloud.at[0] for cloud in game.state.clouds], status(game, "other")) == (pytest.approx(places), other)


DEALT = [r for module in (chems, harnesses, last_stands, relics) for r in module.RECORDS if r.sort != "trait"]
GUNS = (
    "boltgun with gunk",
    "needle rifle with chem darts",
    "gunk bomb",
    "Desire's needle",
    "haemophagic blade",
    "vortex grenade",
)


@pytest.mark.parametrize("seed", range(3))
def test_the_opponent_plays_them_to_the_end(seed):
    rng = random.Random(seed)

    def kit():
        records = rng.sample(DEALT, 5)
        skills, wargear = ([r.name for r in records if r.sort == sort] for sort in ("skill", "wargear"))
        return {"weapons": [*rng.sample(GUNS, 2), "stub gun"], "skills": skills, "wargear": wargear}

    fighters = [side(f"{x}-{y}", (x, y), **kit()) for side, x in ((ours, 3), (theirs, 20)) for y in (2, 5, 8, 10)]
    game = game_of(*fighters, tile=row_of_rooms(2), seed=seed, rules={"rounds": 4}, mode="battle")
    for one in game.state.on_board:
        if "frenzon collar" not in one.wargear and {*one.wargear} & {*chems.EFFECTS}:
            act(game, "dose", one.id)
    for _ in range(500):
        if not play_next(game):
            break
    assert game.state.battle.phase == "over"
