"""The gangs' skills with guns, wargear that hides or finds a fighter, and shots that go on."""

import pytest

from simulator.rulebook import RULEBOOK
from simulator.rules.offers import board_offers, fighter_offers
from tests.abilities.test_gunnery import EMPTIES, FAR, MISS, in_battle, need, range_of
from tests.making import act, area, needs, ours, refused, rolls, shoot, status, theirs, who

DARK = {"feature": [area("unlit-area", 0, 0, 36, 12)]}  # nobody in it is seen beyond 3"
WOUNDS = {"hit": 5, "wound": 6, "injury": "flesh"}


def can_shoot(game, shooter="me", target="foe"):
    return not game.shot(shooter, target=target).reason


def offered(game):
    return [offer.label for offer in fighter_offers(RULEBOOK, game.state, who(game, "me")) if not offer.refusal]


@pytest.mark.parametrize(
    ("weapon", "kit", "seen"), [("lasgun", [], True), ("lasgun", ["gunshroud"], False), ("needle rifle", [], False)]
)
def test_a_silent_shot_does_not_reveal(weapon, kit, seen):
    game = range_of(weapon, wargear=kit, foe={"weapons": ["lasgun"], "wargear": ["photo-lumen"]}, at=FAR, tables=DARK)
    assert not can_shoot(game, "foe", "me")
    shoot(game, MISS)
    assert can_shoot(game, "foe", "me") == seen


@pytest.mark.parametrize(
    ("kit", "reach"),
    [
        ({}, 3),
        ({"wargear": ["photo-lumen"]}, 12),
        ({"wargear": ["photo-lumen", "photo-goggles"]}, 12),
        ({"skills": ["Eyes of the Wasteland"]}, 9),
        ({"skills": ["Eyes of the Wasteland"], "wargear": ["photo-goggles"]}, 18),
    ],
)
def test_how_far_a_fighter_sees_into_the_dark(kit, reach):
    seen = [can_shoot(range_of("lasgun", at=(2.98 + reach + more, 6), tables=DARK, **kit)) for more in (0, 0.1)]
    assert seen == [True, False]


def test_a_flare_lights_whoever_is_under_it_until_it_goes_out():
    game = range_of("lasgun", at=(10, 6), others=[ours("mate", (10, 9.5), "flares", facing=0)], tables=DARK)
    act(game, "shoot", "mate", {"hit": 6, "ammo": 6, "knockback": 1}, target="foe")
    act(game, "end-phase", dice={"smoke": 3})
    assert can_shoot(game)
    act(game, "end-phase", dice={"smoke": 4})
    assert not can_shoot(game)


def test_an_auspex_reveals_for_the_round():
    game = range_of("lasgun", at=FAR, wargear=["proximity auspex"], tables=DARK)
    assert f"Scan: {who(game, 'foe').name}" in offered(game)
    act(game, "scan", "me", target="foe")
    assert can_shoot(game)
    act(game, "end-phase")
    assert not can_shoot(game)


@pytest.mark.parametrize("kit", [{"wargear": ["sky mantle"]}, {"skills": ["Born of the Wastes"]}])
def test_one_who_blends_in_is_hidden_until_they_move(kit):
    refused(range_of("lasgun", **kit), '12"', "blend-in", "me")
    game = range_of("lasgun", at=FAR, foe={"weapons": ["lasgun"]}, **kit)
    act(game, "blend-in", "me")
    act(game, "end-phase")
    assert not can_shoot(game, "foe", "me")
    act(game, "move", "me", to=[3, 6])
    assert can_shoot(game, "foe", "me")


@pytest.mark.parametrize(("moves", "wanted"), [(False, "5+"), (True, "3+")])
def test_a_cameleoline_cloak_serves_one_who_kept_still(moves, wanted):
    game = range_of("lasgun", foe={"wargear": ["cameleoline cloak"]})
    act(game, "activate", "foe")
    if moves:
        act(game, "move", "foe", to=[9, 6])
    act(game, "end-activation")
    assert need(game) == [wanted]
    act(game, "activate", "foe")
    assert need(game) == ["3+"]


def test_a_falsehood_lasts_until_an_attack_or_the_end_of_round_two():
    waiting, shooting = (range_of("lasgun", foe={"wargear": ["falsehood"], "weapons": ["lasgun"]}) for _ in "ab")
    act(waiting, "end-phase")
    refused(waiting, "falsehood", "shoot", "me", target="foe")
    refused(waiting, "falsehood", "charge", "me", target="foe")
    act(waiting, "end-phase")
    act(shooting, "shoot", "foe", MISS | {"firepower": 1}, target="me")
    assert can_shoot(waiting) and can_shoot(shooting)


@pytest.mark.parametrize(("skill", "test"), [("Faceless", "willpower"), ("Iron Stare", "cool")])
def test_a_shooter_who_fails_to_face_a_target_picks_another(skill, test):
    game = range_of("lasgun", foe={"skills": [skill]}, others=[theirs("other", (9, 9))])
    assert game.shot("me", target="foe").odds["hit"] == "7/18"  # 7+ on 2D6, and then 3+
    assert "does not fire" in shoot(game, {test: 6}, choices={"victim": "nobody"})
    shoot(game, {test: 6, "hit": 6})
    assert (status(game, "foe"), status(game, "other")) == ("active", "pinned")


def test_faceless_ends_on_activating():
    game = range_of("lasgun", foe={"skills": ["Faceless"]})
    act(game, "activate", "foe")
    shoot(game, MISS)
    assert not rolls(game, "willpower")


def test_an_iron_stare_is_never_the_nearest():
    game = in_battle("lasgun", at=FAR, others=[theirs("other", (7, 9), skills=["Iron Stare"])])
    shoot(game, MISS)
    assert not rolls(game, "cool")


def test_a_sensor_skull_adds_to_a_sight():
    game = range_of("boltgun", at=FAR, wargear=["sensor skull", "mono-sight"])
    act(game, "aim", "me")
    assert need(game, cover="full") == ["3+"]


def test_a_shotgun_savant():
    assert need(range_of("shotgun", at=FAR, skills=["Shotgun Savant"]), profile="solid") == ["3+"]
    game = range_of("shotgun", skills=["Shotgun Savant"])
    shoot(game, {"hit": 6, "scattershot": [2, 5]}, profile="scatter")
    assert len(rolls(game, "wound")) == 5


def test_steady_hands_reload_for_free():
    game = range_of("boltgun", skills=["Steady Hands"])
    shoot(game, EMPTIES)
    act(game, "activate", "me", {"ammo": 6})
    assert (who(game, "me").empty, game.state.activation.actions) == ((), 2)


@pytest.mark.parametrize(("weapon", "tests"), [("plasma gun", 1), ("boltgun", 0)])
def test_a_weaponsmith_reloads_more_easily(weapon, tests):
    game = range_of(weapon, skills=["Weaponsmith"])
    shoot(game, EMPTIES)
    act(game, "reload", "me", {"ammo": 6})
    assert (who(game, "me").empty, len(rolls(game, "ammo"))) == ((), tests)


def test_a_photonic_engineer_overcharges_or_re_rolls():
    game = range_of("lasgun", skills=["Photonic Engineer"])
    shoot(game, EMPTIES | {"ammo": [1, 2]})
    assert not who(game, "me").empty
    shoot(game, EMPTIES | {"hit": 6, "unstable": 3}, choices={"overcharge": "yes"})
    assert (needs(game, "wound"), len(rolls(game, "ammo")), status(game, "me")) == (["3+"], 1, "out")


def test_dependable_like_kin():
    game = range_of("storm-welder", skills=["Dependable Like Kin"])
    shoot(game, EMPTIES | {"ammo": [1, 6], "unstable": 1}, firepower=1)
    assert (who(game, "me").empty, status(game, "me")) == ((), "active")


def test_a_gadgeteer_trades_plentiful_once_before_the_battle():
    game = range_of("las carbine", "laspistol", skills=["Gadgeteer"], tables={"mode": "battle"})
    assert sum(offer.action.do == "tinker" for offer in board_offers(RULEBOOK, game.state)) == 5 + 4
    act(game, "tinker", "me", weapon="las carbine", trait="rapid fire")
    assert who(game, "me").weapons[0].profiles[0].traits == ("Rapid Fire (2)",)
    refused(game, "one weapon", "tinker", "me", weapon="laspistol", trait="Shock")
    act(game, "set", mode="free")
    assert set(who(game, "me").weapons[0].profiles[0].traits) == {"Plentiful", "Rapid Fire (1)"}


def test_got_your_six_fires_on_one_charge_a_round_and_keeps_ready():
    game = in_battle("fighting knife", foe={"skills": ["Got Your Six"], "weapons": ["lasgun"]})
    assert "cannot go through" in act(game, "charge", "me", {"hit": 6, "wound": 1, "firepower": 1}, target="foe")
    assert (status(game, "me"), who(game, "foe").ready) == ("pinned", True)
    game = in_battle("lasgun", foe={"skills": ["Got Your Six"], "weapons": ["lasgun"]})
    assert "fires first" not in shoot(game, MISS)


def test_bring_it_down_lifts_priority_and_re_rolls():
    game = in_battle("lasgun", at=FAR, others=[theirs("other", (7, 9))], skills=["Bring It Down"])
    act(game, "bring-it-down", "me", target="foe")
    assert (need(game), rolls(game, "cool")) == (["3+", "3+"], [])


def test_impale_goes_on_weaker_and_drags_only_the_last():
    behind = [theirs("second", (11, 6.8)), theirs("third", (14, 6)), theirs("aside", (9.5, 8))]
    game = range_of("harpoon launcher", others=behind)
    shoot(game, WOUNDS | {"impale": [3, 2], "drag": 6, "distance": 1})
    assert needs(game, "wound") == ["3+", "3+"]
    assert [who(game, id).flesh_wounds for id in ("foe", "second", "third", "aside")] == [1, 1, 0, 0]
    assert who(game, "foe").at == (8, 6) and who(game, "second").at[0] < 11
    game = range_of("harpoon launcher", others=behind)
    shoot(game, WOUNDS | {"impale": 3, "drag": 1})
    assert needs(game, "wound") == ["3+", "3+", "4+"]


def test_a_reckless_gun_draws_its_target_and_spreads_its_hits():
    others = [ours("mate", (8, 8.5)), theirs("far", (30, 6)), theirs("behind", (1, 12))]
    game = range_of("storm-welder", others=others)
    odds = game.shot("me", target="foe", firepower=1).odds
    assert (odds["hit"], odds["strays"]) == ("1/2", {"mate": "1/2"})  # 2/3 x (1/2 + 1/2 x two hits or more)
    shoot(game, {"draw": 2, "hit": 5, "firepower": 2}, firepower=1)
    assert (status(game, "foe"), status(game, "mate")) == ("pinned", "pinned")


def test_a_reckless_blade_may_fall_on_a_friend():
    game = range_of("goredrinker axe", at=(2.99, 6), others=[ours("mate", (2, 6.99))])
    act(game, "fight", "me", WOUNDS | {"draw": 2, "hit": [6, 1]})
    assert (status(game, "mate"), who(game, "foe").flesh_wounds) == ("out", 0)  # Rending makes it three Flesh Wounds


def test_a_third_arm_steadies_a_heavy_gun_or_else_rends():
    game = in_battle("heavy stubber", wargear=["third arm"])
    shoot(game, MISS)
    assert game.state.activation.actions == 1
    game = range_of(at=(2.99, 6), wargear=["third arm"], foe={"stats": {"w": 5}})
    act(game, "fight", "me", {"hit": [6, 6, 1], "wound": 6})
    assert who(game, "foe").wounds_lost == 3


def test_two_guns_tests_the_nerve_of_enemies_nearby():
    game = range_of("stub gun", "stub gun", skills=["Two-guns"], others=[theirs("far", (12, 12))])
    shoot(game, MISS | {"cool": 2, "distance": 2}, second="stub gun")
    assert (who(game, "foe").conditions, who(game, "far").conditions) == (("broken",), ())


def test_a_challenge_draws_an_enemys_attacks_until_the_gang_attacks_them():
    game = range_of("lasgun", skills=["Bring It On!"], foe={"weapons": ["lasgun"]}, others=[ours("mate", (4, 9))])
    act(game, "challenge", "me", target="foe")
    failing = {"willpower": 2, "hit": 1, "firepower": 1, "stray": 6}
    assert f"at {who(game, 'me').name}," in act(game, "shoot", "foe", failing, target="mate")
    act(game, "charge", "foe", failing, target="mate")
    assert who(game, "foe").at == (8, 6)
    shoot(game, MISS)
    assert f"at {who(game, 'mate').name}," in act(game, "shoot", "foe", failing, target="mate")


def test_a_holochromatic_field_spoils_aim_until_it_drains():
    worn = {"wargear": ["holochromatic field"]}
    game = range_of("lasgun", foe=worn, tables=DARK)
    shoot(game, MISS | {"field": 1})
    assert (needs(game, "hit"), can_shoot(game)) == (["5+"], False)
    game = range_of(at=(2.99, 6), foe=worn)
    act(game, "fight", "me", MISS | {"field": 2})
    assert (needs(game, "hit"), who(game, "foe").wargear) == (["5+", "4+"], ("holochromatic field",))


def test_a_bullet_dodger_has_one_hit_rolled_again_and_then_only_moves():
    game = range_of("lasgun", foe={"skills": ["Bullet Dodger"]})
    assert game.shot("me", target="foe").odds["hit"] == "4/9"
    shoot(game, {"hit": [6, 1]})
    assert (status(game, "foe"), game.shot("me", target="foe").odds["hit"]) == ("active", "2/3")
    act(game, "activate", "foe")
    refused(game, "only Move", "aim", "foe")
    act(game, "activate", "foe")
    act(game, "aim", "foe")
