"""The Delta-7 hazards, each effect at and just past its range."""

import pytest
import shapely

from tests.hazards.scenes import at_and_past, beside, west
from tests.making import R, act, area, feature, game_of, ledger, needs, ours, refused, shoot, spot, status, theirs, who


@pytest.mark.parametrize(("gap", "near"), at_and_past(6))
def test_a_ritual_circle_drives_fighters_insane(gap, near):
    game = beside("ritual-circle", gap)
    act(game, "activate", "me")
    act(game, "end-activation", "me", {"willpower": 6})
    assert who(game, "me").conditions == ("insane",) * near


@pytest.mark.parametrize(("gap", "near"), at_and_past(0.5))
@pytest.mark.parametrize(("kind", "owed"), [("pitfall", "Lasting Injury roll"), ("furnace", "Critical Injury")])
def test_going_prone_beside_a_pit_risks_falling_in(gap, near, kind, owed):
    game = beside(kind, gap)
    act(game, "take-cover", "me", {"initiative": 3})
    assert (status(game, "me"), ledger(game)) == (("out", [("Red", "me", owed, 1)]) if near else ("pinned", []))


@pytest.mark.parametrize(("distance", "result"), [(1 + R - 0.01, "active"), (1 + R + 0.01, "out")])
def test_a_fighter_falls_when_the_centre_is_over_a_pit(distance, result):
    game = beside("pitfall", 1)
    act(game, "push", "me", {"initiative": 1}, bearing=90, distance=distance)
    assert status(game, "me") == result


@pytest.mark.parametrize(("roll", "result"), [(4, "active"), (3, "out")])
def test_a_pitfall_is_gone_round_or_leapt(roll, result):
    game = beside("pitfall", 0.2)
    assert not game.reach("me").intersects(shapely.box(16.51, 16.51, 19.49, 19.49))
    for do in ("move", "leap"):
        act(game, do, "me", {"initiative": roll}, to=(20.5, 18))
        assert status(game, "me") == result
        game.undo()


@pytest.mark.parametrize(("x", "shifts"), [(12, True), (11.98, False)])
def test_a_blast_on_a_collapsed_section_slides_fighters_to_the_pit(x, shifts):
    pit = area("pitfall", 20, 16, 22, 20)
    game = beside("collapsed-section", 5, theirs("foe", (16, 18)), weapon=["frag grenade"], more=[pit])
    shoot(game, {"hit": 6, "initiative": 3, "distance": 2}, point=(x, 18))
    assert spot(game, "foe") == (18 if shifts else 16, 18)


@pytest.mark.parametrize(("gap", "on"), at_and_past(0))
def test_the_device_charges_or_shocks_those_on_its_platform(gap, on):
    game = beside("archaeotech-device", gap, ours("tech", (18, 24)), weapon=["lasgun"], it={"console": [18, 25]})
    refused(game, "not within 1", "activate-device", "me")
    act(game, "activate-device", "tech", {"intelligence": 7})
    assert ("Shock" in who(game, "me").weapons[0].profiles[0].traits) == on
    act(game, "activate-device", "tech", {"intelligence": 6, "hits": 4, "wound": 1})
    assert (needs(game, "wound"), status(game, "me")) == ((["5+"] * 4, "pinned") if on else ([], "active"))
    assert "Shock" not in who(game, "me").sober().weapons[0].profiles[0].traits  # it lasts only the battle


@pytest.mark.parametrize(("y", "need"), [(18, 4), (26, 3)])
def test_heat_haze_spoils_a_shot_across_a_furnace(y, need):
    assert beside("furnace", 2, theirs("foe", (22, y)), weapon=["lasgun"]).shot("me", "foe").shot.need == need


@pytest.mark.parametrize(("gap", "near"), at_and_past(6))
@pytest.mark.parametrize(("roll", "pulled"), [(4, 0), (3, 2)])
def test_a_turbine_pulls_those_who_fail_to_brace(gap, near, roll, pulled):
    game = beside("turbine", gap)
    act(game, "end-activation", "me", {"brace": roll, "distance": 2})
    assert spot(game, "me") == west("turbine", gap - pulled * near)


def test_the_blades_give_no_test_and_d3_injuries():
    game = beside("turbine", 1)
    act(game, "end-activation", "me", {"brace": 1, "distance": 2, "initiative": 6, "hits": 3})
    assert (status(game, "me"), ledger(game)) == ("out", [("Red", "me", "Lasting Injury roll", 3)])


@pytest.mark.parametrize(("gap", "near"), at_and_past(6))
def test_a_turbine_draws_a_scattering_blast(gap, near):
    game = beside("turbine", 12, weapon=["frag grenade"])
    shoot(game, {"hit": 1, "scatter": "arrow", "bearing": 0, "distance": 3}, point=(16.5 - gap, 18))
    burst = next(event.path[0] for event in game.moment.events if event.kind == "blast")
    assert burst == pytest.approx((13.5, 18) if near else (10.48, 15), abs=0.005)


def generators(gap):
    console = {"console": [5, 5]}
    return beside(
        "generatorium", gap, ours("tech", (5, 6)), it=console, more=[feature("generatorium", (18, 26), **console)]
    )


@pytest.mark.parametrize(("gap", "near"), at_and_past(1))
def test_ending_an_action_beside_a_generator_shocks(gap, near):
    game = generators(gap)
    act(game, "aim", "me", {"hits": 2, "wound": 1})
    assert (needs(game, "wound"), status(game, "me")) == ((["3+"] * 2, "pinned") if near else ([], "active"))


def test_passing_between_generators_stops_a_fighter_unless_they_are_off():
    game = generators(3)
    act(game, "place", "me", to=(16, 22))
    act(game, "deactivate-generators", "tech", {"intelligence": 7})
    act(game, "move", "me", to=(20, 22))
    act(game, "end-phase")
    act(game, "move", "me", {"hits": 1, "wound": 1}, to=(16, 22))
    assert (status(game, "me"), spot(game, "me"), needs(game, "wound")) == ("pinned", (18, 22), ["3+"])


def test_a_sludge_vat_costs_an_activation_and_pays_in_credits():
    game = beside("sludge-vat", 1)
    act(game, "push", "me", {"initiative": 1}, bearing=90, distance=2)
    refused(game, "come out first", "stand-up", "me")
    assert ledger(game) == []
    act(game, "activate", "me", {"reward": [2, 3]})
    assert (status(game, "me"), ledger(game)) == ("pinned", [("Red", "", "credits", 6)])
    assert 0 < shapely.Point(who(game, "me").at).distance(game.state.feature("it").geometry) < 0.11


def test_a_compactor_crushes_whoever_is_in_it():
    game = beside("waste-compactor", 1, theirs("foe", (18, 24)), it={"console": [18, 25]})
    act(game, "push", "me", {"initiative": 1}, bearing=90, distance=2)
    act(game, "cycle-compactor", "foe", {"intelligence": 6})
    assert status(game, "me") == "pinned"
    act(game, "cycle-compactor", "foe", {"intelligence": 7})
    assert ledger(game) == [("Red", "me", "Critical Injury", 1)]


@pytest.mark.parametrize(("gap", "roll", "result"), [(-R, 1, "out"), (-R, 2, "injured"), (0.02 - R, 1, "injured")])
def test_the_seriously_injured_drown_on_a_one(gap, roll, result):
    game = beside("flood-water", gap, me={"status": "injured"})
    act(game, "end-phase", dice={"injury": "serious", "hazard": roll})
    assert status(game, "me") == result


def test_a_sewer_knocks_down_and_then_sweeps_away():
    game = beside("open-sewer", 1)
    act(game, "move", "me", {"brace": 4}, to=(17, 18))
    assert (status(game, "me"), spot(game, "me")) == ("active", (17, 18))
    game.undo()
    act(game, "move", "me", {"brace": 3}, to=(17, 18))
    assert (status(game, "me"), spot(game, "me")) == ("pinned", (14.01, 18))
    act(game, "activate", "me", {"brace": 3})
    assert status(game, "me") == "out"


@pytest.mark.parametrize(("gap", "near"), at_and_past(3))
@pytest.mark.parametrize(("weapon", "most"), [("lasgun", 3), ("boltgun", 4)])
def test_a_promethium_cache_detonates_and_then_burns(gap, near, weapon, most):
    game = beside("promethium-cache", 4, theirs("foe", (18, 19.5 + gap + R)), weapon=[weapon])
    assert "glances" in shoot(game, {"hit": 6, "hazard": most + 1}, target="it")
    shoot(game, {"hit": 6, "hazard": most}, target="it")
    assert status(game, "foe") == ("pinned" if near else "active")
    refused(game, "no fighter", "shoot", "me", target="it")
    act(game, "move", "me", {"wound": 1, "blaze": 4}, to=(16.5, 18))
    assert (needs(game, "wound"), who(game, "me").conditions) == (["3+"], ("blaze",))


def test_vacuum_puts_out_a_burning_cache():
    game = game_of(ours("me", (1, 1), "lasgun"), feature=[feature("promethium-cache", (8, 8), id="it")])
    shoot(game, {"hit": 6, "hazard": 1}, target="it")
    assert game.state.marks == {"it": "ablaze"}
    act(game, "set", tile="room", oxygen=0)
    act(game, "end-phase")
    assert game.state.marks == {"it": "burnt out"}


@pytest.mark.parametrize(("gap", "near"), at_and_past(3))
def test_the_dark_hides_a_fighter_until_they_shoot(gap, near):
    game = beside("unlit-area", -1, theirs("foe", west("unlit-area", -1 + 2 * R + gap), "lasgun"), weapon=["lasgun"])
    assert game.shot("foe", "me").visible == near
    shoot(game, {"hit": 1})
    assert game.shot("foe", "me").visible
    act(game, "end-phase")
    assert game.shot("foe", "me").visible == near


@pytest.mark.parametrize(("environment", "wound"), [("", "6+"), ("unstable-dome", "5+")])
def test_a_vault_door_is_harder_in_every_way(environment, wound):
    vault = [{"name": "secure-vault", "at": [0, 0]}]
    game = game_of(ours("me", (6, 9.5), "boltgun"), setting="zone-mortalis", piece=vault, environment=environment)
    act(game, "force-door", "me", {"brace": 6})
    assert needs(game, "brace") == ["8+"]
    act(game, "access-terminal", "me", {"intelligence": 2})
    assert needs(game, "intelligence") == ["11+"]
    shoot(game, target="door-1")
    assert needs(game, "wound") == [wound]
    act(game, "add-feature", kind="ductway", at=(3, 5))
    assert "may not lead into the secure vault" in game.check()["errors"][0]


@pytest.mark.parametrize(("gap", "near"), at_and_past(2))
def test_fungus_gasses_and_lights_up_those_near(gap, near):
    game = beside("fungus-sprawl", gap, me={"wargear": ["respirator"]})
    act(game, "end-activation", "me", {"gas": 1})
    assert (needs(game, "gas"), game.report()["fighters"]["me"]["notes"]) == (
        ["5+"] * near,
        ["+1 to be spotted"] * near,
    )


@pytest.mark.parametrize(("gap", "near"), at_and_past(1))
@pytest.mark.parametrize("roll", [3, 4])
def test_an_egg_sac_hatches_on_one_to_three(gap, near, roll):
    game = beside("egg-sac", gap)
    act(game, "end-activation", "me", {"hazard": roll, "hits": 5, "wound": 1})
    assert (needs(game, "wound"), status(game, "me")) == (
        (["6+"] * 5, "pinned") if near and roll < 4 else ([], "active")
    )


def test_one_who_may_make_only_one_move_stays_in_the_vat():
    game = beside("sludge-vat", 1, more=[feature("smokestack", (18, 23))])
    act(game, "push", "me", {"initiative": 1}, bearing=90, distance=2)
    act(game, "end-phase", dice={"hazard": 6})
    act(game, "activate", "me")
    assert who(game, "me").held_by == "it"
