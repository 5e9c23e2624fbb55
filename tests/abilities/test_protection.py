"""Armour, shields, fields, and what else comes between a hit and an injury."""

from fractions import Fraction

import pytest

from simulator.odds.harm import FighterCard, Strike, injuries_from
from simulator.odds.preview import preview_step
from tests.making import R, act, area, duel, gun, needs, ours, rolls, shoot, spot, status, table_of, theirs, who

WOUNDS = {"hit": 5, "wound": 5, "save": 1, "injury": "flesh"}


def target(weapon=None, *others, **foe):
    """`foe` is 5" east of `me`, and faces them."""
    foe = {"stats": {"w": 9}} | foe
    return duel(weapon or gun(), (12, 6), (17, 6), *others, foe=foe, setting="zone-mortalis", size=[36, 36], tile=[])


def brawl(weapon, **foe):
    pair = ours("me", (3, 6), weapon), theirs("foe", (3 + 2 * R, 6), **{"stats": {"w": 9}} | foe)
    game = table_of(*pair)
    act(game, "fight", "me", WOUNDS | {"hit": [5, 1, 1, 1], "knockback": 1}, target="foe")
    return game


@pytest.mark.parametrize(
    ("wargear", "weapon", "need"),
    [
        (["hardened flak armour"], gun(ap=-1), None),
        (["hardened layered flak armour"], gun(ap=-2), "6+"),
        (["hardened layered flak armour"], gun(ap=-1), "6+"),
        (["layered flak armour"], gun(), "5+"),
        (["layered flak armour"], gun("Template"), "4+"),
        (["armourweave"], gun(ap=-4), "6+"),
        (["reflec shroud"], gun(ap=-3, type="plasma"), "5+"),
        (["reflec shroud"], gun(ap=-1, type="kinetic"), "6+"),
        (["gutterforged cloak"], gun(), "6+"),
        (["Enforcer hardcase"], gun(), "4+"),
        (["armoured bodyglove"], gun(), "6+"),
        (["plate mail", "Skinner's mask"], gun(), "4+"),
        (["Initiate's mask"], gun(), "6+"),
        (["mesh armour", "armoured bodyglove", "armoured undersuit"], gun(), "4+"),
        (["mesh armour", "ceramite shield"], gun(), "3+"),
        (["light carapace", "refractor field"], gun("Phase"), None),
    ],
)
def test_the_save_against_a_shot(wargear, weapon, need):
    game = target(weapon, wargear=wargear)
    shoot(game, WOUNDS)
    assert needs(game, "save") == ([need] if need else [])


@pytest.mark.parametrize(("trait", "need"), [("Blast", "5+"), ("Template", "6+")])
def test_plate_mail_is_better_against_a_blast_from_behind(trait, need):
    game = target(gun(trait), wargear=["plate mail"], facing=90)
    shoot(game, WOUNDS | {"bearing": 0})
    assert needs(game, "save") == [need]


@pytest.mark.parametrize(("wound", "need"), [(5, "5+"), (6, "6+")])
def test_shred_doubles_ap_on_a_six(wound, need):
    game = target(gun("Shred", ap=-1), wargear=["light carapace"])
    shoot(game, WOUNDS | {"wound": wound})
    assert needs(game, "save") == [need]


def test_an_ablative_overlay_wears_away_within_an_attack_and_between_them():
    game = target(gun("Rapid Fire (1)"), wargear=["ablative overlay"])
    shoot(game, WOUNDS | {"firepower": 3})
    assert needs(game, "save") == ["5+", "6+"]
    shoot(game, WOUNDS)
    assert needs(game, "save") == []


@pytest.mark.parametrize(
    ("traits", "facing", "need"), [((), 270, "4+"), ((), 90, "5+"), (["Shield Breaker"], 270, "5+")]
)
def test_an_assault_shield_guards_the_front(traits, facing, need):
    game = target(gun(*traits), weapons=["riot shield"], wargear=["mesh armour"], facing=facing)
    shoot(game, WOUNDS)
    assert needs(game, "save") == [need]


def test_an_assault_shield_gives_two_in_close_combat():
    assert needs(brawl("axe", weapons=["riot shield"], wargear=["mesh armour"]), "save") == ["3+"]


def test_shield_breaker_makes_a_field_pass_twice():
    game = target(gun("Shield Breaker"), wargear=["refractor field"])
    odds = preview_step(game.state, {"do": "shoot", "fighter": "me", "target": "foe"}).injuries("foe")
    assert odds["wounded"] == Fraction(1, 2) * Fraction(1, 2) * (1 - Fraction(1, 9))


@pytest.mark.parametrize(("trait", "wargear", "left"), [("Sever", [], "out"), ("Melta", ["ceramite shield"], "pinned")])
def test_injury_dice_that_are_all_out_of_action(trait, wargear, left):
    game = target(gun(trait), stats={}, wargear=wargear)
    shoot(game, WOUNDS)
    assert status(game, "foe") == left


@pytest.mark.parametrize(
    ("wargear", "roll", "flesh"), [([], 4, 1), ([], 3, 0), (["hazard suit"], 6, 0), (["armoured bodyglove"], 6, 0)]
)
def test_rad_phage(wargear, roll, flesh):
    game = target(gun("Rad-phage"), wargear=wargear)
    shoot(game, {"hit": 5, "rad-phage": roll})
    assert who(game, "foe").flesh_wounds == flesh


@pytest.mark.parametrize(("roll", "burns"), [(4, True), (5, False)])
def test_an_incombustible_hauberk(roll, burns):
    game = target(gun("Blaze"), wargear=["incombustible hauberk"])
    shoot(game, {"hit": 5, "blaze": 6, "hauberk": roll})
    assert ("blaze" in who(game, "foe").conditions) == burns


def test_a_mantle_malifica_maddens_its_wearer():
    game = target(wargear=["mantle malifica"])
    act(game, "end-phase", dice={"willpower": 6})
    assert "insane" in who(game, "foe").conditions


def test_a_conversion_field_is_rolled_on_the_hit_and_dazzles_those_near():
    game = target(None, theirs("near", (17, 9)), theirs("far", (17, 11)), wargear=["conversion field"])
    shoot(game, WOUNDS | {"save": 5, "initiative": 1})
    assert not rolls(game, "wound")
    assert [id for id in ("me", "foe", "near", "far") if "blind" in who(game, id).conditions] == ["near"]


def test_a_failed_field_leaves_no_armour_save():
    game = target(wargear=["conversion field", "flak armour"])
    shoot(game, WOUNDS)
    assert (needs(game, "save"), who(game, "foe").wounds) == (["5+"], 8)


def test_a_displacer_field_jumps_once_for_an_attack():
    game = target(gun("Rapid Fire (1)", strength=4), wargear=["displacer field"])
    shoot(game, WOUNDS | {"save": 4, "firepower": 3, "bearing": 90})
    assert (spot(game, "foe"), who(game, "foe").wounds) == ((21, 6), 9)


def test_a_displacer_field_can_jump_off_the_board():
    game = target(gun(strength=7), wargear=["displacer field"])
    shoot(game, WOUNDS | {"save": 4, "bearing": 0})
    assert status(game, "foe") == "out"


@pytest.mark.parametrize(("damage", "dice", "left"), [(1, 2, "pinned"), (2, 1, "out")])
def test_true_grit(damage, dice, left):
    game = target(gun(damage=damage), stats={}, skills=["True Grit"])
    shoot(game, WOUNDS | {"injury": ["out", "flesh"]})
    assert (len(rolls(game, "injury")), status(game, "foe")) == (dice, left)


def test_a_bio_booster_works_once():
    game = target(stats={"t": 4}, wargear=["bio-booster"])
    for dice in (2, 1):
        shoot(game, WOUNDS)
        assert len(rolls(game, "injury")) == dice


@pytest.mark.parametrize(("weapon", "need"), [("axe", "5+"), ("fighting knife", "4+")])
def test_iron_jaw_counts_only_against_no_ap(weapon, need):
    assert needs(brawl(weapon, skills=["Iron Jaw"]), "wound") == [need]


def test_iron_man_keeps_its_toughness_until_the_last_flesh_wound():
    game = target(stats={}, flesh_wounds=2, skills=["Iron Man"])
    shoot(game, WOUNDS)
    assert (needs(game, "wound"), status(game, "foe")) == (["4+"], "out")


@pytest.mark.parametrize(("injury", "back_as"), [("serious", "injured"), ("flesh", "active"), ("out", "out")])
def test_a_hit_that_knocks_its_victim_into_the_abyss_still_lands(injury, back_as):
    game = table_of(
        ours("me", (8, 12, 3), "gun"),
        theirs("foe", (15.4, 12, 3)),
        setting="sector-mechanicus",
        environment="stygian-depths",
        feature=[area("platform", 0, 0, 16, 36, height=3)],
        weapon=[gun("Knockback")],
    )
    shoot(game, WOUNDS | {"injury": injury, "initiative": [1, 6]})
    assert who(game, "foe").wounds == 0 or back_as == "out"
    if back_as != "out":
        assert who(game, "foe").status == "reserve"
        act(game, "climb-back", "foe", to=[2, 34, 3])
    assert who(game, "foe").status == back_as


@pytest.mark.parametrize(("cool", "stays", "left"), [(7, "yes", "active"), (7, "no", "pinned"), (6, "yes", "pinned")])
def test_nerves_of_steel(cool, stays, left):
    game = target(skills=["Nerves of Steel"])
    shoot(game, {"hit": 5, "cool": cool}, choices={"stay-standing": stays})
    assert status(game, "foe") == left


def test_a_scrap_shield_counts_only_against_reaction_attacks():
    kit = {"wargear": ["scrap shield"], "stats": {"w": 9}}
    game = table_of(ours("me", (3, 6), **kit), theirs("foe", (3 + 2 * R, 6), **kit))
    act(game, "fight", "me", WOUNDS | {"save": 6}, target="foe")
    assert (who(game, "me").wounds, who(game, "foe").wounds) == (9, 8)


@pytest.mark.parametrize(
    ("kit", "need"), [({"skills": ["Badzone Legend"]}, "3+"), ({"wargear": ["gutterforged cloak"]}, "5+")]
)
def test_saves_against_the_environment(kit, need):
    game = table_of(ours("me", (9.5, 6, 4), **kit), feature=[area("platform", 0, 0, 10, 12, height=4)])
    act(game, "push", "me", WOUNDS | {"initiative": 1}, bearing=90, distance=2)
    assert needs(game, "save") == [need]


@pytest.mark.parametrize(("roll", "insane"), [(1, True), (2, False)])
def test_an_archaeo_carapace_strains_a_fighter_with_bionics(roll, insane):
    game = target(wargear=["archaeo-carapace", "bionic arm", "lobo-chip"])
    act(game, "activate", "foe", {"insanity": [roll, 6], "willpower": 2})
    assert ("insane" in who(game, "foe").conditions) == insane


def test_a_promethium_proof_killer_never_burns():
    game = target(gun("Blaze"), skills=["Promethium-proof Killer"])
    shoot(game, {"hit": 5, "blaze": 6})
    assert not who(game, "foe").conditions


@pytest.mark.parametrize(("kit", "through"), [({"wargear": ["displacer field"]}, 3), ({"weapons": ["riot shield"]}, 5)])
def test_the_opponent_weighs_a_field_and_a_shield(kit, through):
    game = target(stats={}, **kit)
    me, foe = who(game, "me"), who(game, "foe")
    odds = injuries_from(FighterCard.of(me), Strike(me.weapons[0].profiles[0], 4), FighterCard.of(foe))
    assert odds["out"] == Fraction(1, 2) * Fraction(through, 6) * Fraction(1, 6)
