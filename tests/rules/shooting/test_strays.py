"""The line of fire, who a miss can hit, and what it does to the wall."""

import math

import pytest

from tests.making import (
    R,
    act,
    corridor,
    door,
    duel,
    feature,
    game_of,
    gun,
    needs,
    obstacle,
    ours,
    refused,
    rolls,
    room,
    row_of_rooms,
    shoot,
    spot,
    status,
    theirs,
    two_rooms,
    who,
)

MISS = {"hit": 1}


def cargo_spur(**tables):
    return game_of(
        ours("vex", (2, 6), "boltgun"),
        theirs("krag", (11, 6), base=32),
        tile=[room("hold"), corridor("spur", (12, 3), open="EW")],
        door=[door("hold", "spur", "open", id="hatch")],
        feature=[obstacle(4, 8, 6, 10, 2), feature("oxygen-scrubber", (1, 1))],
        **tables,
    )


def test_a_miss_carries_through_an_open_door_to_the_hull():
    check = cargo_spur().shot("vex", "krag")
    assert (check.distance, check.cover) == (pytest.approx(7.878, abs=5e-4), "open")
    assert check.end == {"at": [18, 6], "on": "hull"}
    assert (check.odds["hit"], check.odds["breach"], check.odds["method"]) == ("2/3", "1/9", "exact")
    assert cargo_spur(rules={"every_stray_hits_hull": True}).shot("vex", "krag").odds["breach"] == "38/243"


def test_the_log_of_a_breach_gives_each_die():
    game = cargo_spur()
    act(game, "shoot", "vex", {"hit": 1, "firepower": 1, "wound": 5, "strength": 1}, target="krag")
    assert game.log == [
        'vex fires the boltgun at krag, 7.88" away, and misses (to hit on 3+: rolled 1, failed; Firepower: 1 shot).',
        'The shot carries on 7.63" to the hull.',
        "The hull of the corridor east of hold is breached at its east side (to wound on 5+: rolled 5, passed).",
        "The alarm locks the east door of hold.",
        "vex holds against the recoil (Strength test on 1-3: rolled 1, passed).",
    ]


def test_a_miss_carries_on_for_the_rest_of_its_range():
    check = duel("boltgun", (2, 6), (10.984, 6), tile=row_of_rooms(3)).shot("me", "foe")
    assert (check.end["at"], check.end["on"]) == (pytest.approx([26.492, 6], abs=5e-4), "range")
    assert check.odds["breach"] == "0"
    assert duel("boltgun", (2, 6), (10.984, 6), tile=row_of_rooms(2)).shot("me", "foe").end == {
        "at": [24, 6],
        "on": "hull",
    }


@pytest.mark.parametrize(("to_wall", "on"), [(24, "hull"), (24.001, "range")])
def test_a_wall_at_exactly_long_range_is_hit(to_wall, on):
    assert duel("lasgun", (36 - to_wall - R, 6), (20, 6), tile=row_of_rooms(3)).shot("me", "foe").end["on"] == on


def test_a_thick_wall_is_hit_on_its_inner_face():
    game = duel("lasgun", (3, 6), (8, 6), wall_thickness=1)
    check = game.shot("me", "foe")
    assert (check.end, check.odds["breach"]) == ({"at": [11, 6], "on": "hull"}, "1/9")
    shoot(game, MISS | {"wound": 5})
    assert game.report()["breaches"] == [[11, 6]]


def test_a_square_pillar_fills_the_corner_where_two_thick_walls_meet():
    game = duel("lasgun", (5, 5), (8, 8), tile=[*row_of_rooms(2), room("south", (0, 12))], wall_thickness=1)
    assert game.shot("me", "foe").end == {"at": [11, 11], "on": "hull"}


def test_a_friend_within_an_inch_of_the_line_is_at_risk():
    near, far = (duel("lasgun", (2, 6), (9, 6), ours("mate", (5, y))).shot("me", "foe") for y in (7.4, 7.6))
    assert (near.at_risk, near.odds["strays"], near.odds["breach"]) == (["mate"], {"mate": "1/6"}, "1/18")
    assert (far.at_risk, far.odds["breach"]) == ([], "1/9")


@pytest.mark.parametrize(
    ("at", "keys", "at_risk"),
    [
        ((5, 7 + R), {}, True),
        ((5, 7.001 + R), {}, False),
        ((5, 7), {"status": "injured"}, True),
        ((1 - R / 2, 6), {}, False),
        ((2 - 2 * R, 6), {}, True),
        ((10, 6 + R), {}, True),
        ((10, 6.001 + R), {}, False),
        ((10, 6), {"status": "pinned"}, False),
    ],
)
def test_the_inch_runs_to_the_target_and_past_it_only_standing_bases_on_the_line_count(at, keys, at_risk):
    assert duel("lasgun", (2, 6), (7, 6), ours("mate", at, **keys)).shot("me", "foe").at_risk == ["mate"] * at_risk


def test_whoever_is_engaged_with_the_target_is_at_risk_and_makes_it_harder_to_hit():
    game = duel("lasgun", (2, 6), (7, 6), ours("mate", (7, 6 + 60 / 50.8 + R)), foe={"base": 60})
    check = game.shot("me", "foe")
    assert (check.at_risk, check.shot.need) == (["mate"], 4)
    shoot(game, {"hit": 6})
    assert status(game, "foe") == "engaged"


def test_nobody_behind_a_wall_is_at_risk():
    tiles = [room("a", open="N"), room("b", (0, 12)), room("c", (12, 0))]
    others = ours("beside", (5, 12 + R)), ours("behind", (12 + R, 11.4))
    assert duel("lasgun", (2, 11.4), (9, 11.4), *others, tile=tiles).shot("me", "foe").at_risk == []


def bystanders(weapon, **tables):
    return duel(weapon, (2, 6), (8, 6), theirs("far", (10.5, 6)), ours("near", (5, 7.2)), **tables)


@pytest.mark.parametrize(("strays", "pinned", "breaches"), [([3], ["near"], 0), ([4, 3], ["far"], 0), ([4, 4], [], 1)])
def test_the_first_fighter_hit_on_one_to_three_stops_the_shot(strays, pinned, breaches):
    game = bystanders("lasgun")
    assert game.shot("me", "foe").at_risk == ["near", "far"]
    shoot(game, MISS | {"stray": strays, "wound": 5 if breaches else 1})
    assert [id for id in ("near", "far", "foe") if status(game, id) == "pinned"] == pinned
    assert (len(rolls(game, "stray")), len(game.state.breaches)) == (len(strays), breaches)


def test_the_log_names_the_ruling_that_puts_a_fighter_past_the_target_at_risk():
    log = shoot(bystanders("lasgun"), MISS | {"stray": [4, 3]})
    assert "A stray passes near, and hits far (a stray hits on 1-3: rolled 4 and 3). Ruling: Who is at risk." in log


def test_the_players_can_tick_a_fighter_in_or_out():
    game = duel("lasgun", (2, 6), (9, 6), ours("near", (5, 7)), ours("off", (3, 10)))
    assert game.shot("me", "foe", include=["off"], exclude=["near"]).at_risk == ["off"]


def test_rapid_fire_strays_once_for_each_hit_from_where_everyone_stood():
    game = bystanders("boltgun")
    shoot(game, MISS | {"firepower": 3, "stray": [1, 1, 6, 6], "knockback": 6, "wound": [1, 1, 5]})
    assert len(rolls(game, "knockback")) == 1
    assert needs(game, "wound") == ["3+", "3+", "5+"]
    assert math.dist(who(game, "near").at, (5, 7.2)) == pytest.approx(2)
    assert len(game.state.breaches) == 1


@pytest.mark.parametrize(("each", "wound_rolls", "breaches"), [(False, 1, 0), (True, 2, 1)])
def test_the_wall_takes_one_wound_roll_unless_a_house_rule_rolls_for_each(each, wound_rolls, breaches):
    game = duel("boltgun", rules={"every_stray_hits_hull": each})
    log = shoot(game, MISS | {"firepower": 3, "wound": [1, 6, 6]})
    assert (len(rolls(game, "wound")), len(game.state.breaches)) == (wound_rolls, breaches)
    assert ("Ruling: One roll for the wall" in log) != each


@pytest.mark.parametrize(("each", "wound_rolls"), [(False, 1), (True, 4)])
def test_scattershot_is_one_roll_for_the_wall_too(each, wound_rolls):
    game = duel("shotgun", (6, 6), (9, 6), rules={"every_stray_hits_hull": each})
    shoot(game, MISS | {"scattershot": 4}, profile="scatter")
    assert len(rolls(game, "wound")) == wound_rolls


@pytest.mark.parametrize(("strength", "need"), [(2, 6), (3, 5), (4, 5), (5, 4), (6, 3), (9, 3), (10, 2)])
def test_the_hull_is_toughness_five_with_no_save(strength, need):
    for roll in (need - 1, need):
        game = duel(gun(strength=strength))
        shoot(game, MISS | {"wound": roll, "save": 6})
        assert game.report()["breaches"] == [[12, 6]] * (roll == need)


@pytest.mark.parametrize(
    ("tables", "on"),
    [
        (two_rooms("closed"), "door"),
        ({"tile": [room("a", open=""), room("b", (12, 0))]}, "bulkhead"),
        ({"feature": [feature("oxygen-scrubber", (10, 6))]}, "obstacle"),
    ],
)
def test_a_stray_harms_nothing_but_fighters_and_hull(tables, on):
    game = duel("meltagun", **tables)
    assert game.shot("me", "foe").end["on"] == on
    shoot(game, MISS | {"wound": 6})
    assert (rolls(game, "wound"), game.state.damage, game.state.breaches) == ([], {}, ())


def test_a_stray_flies_over_a_low_obstacle():
    assert duel("lasgun", feature=[obstacle(9, 4, 10, 8)]).shot("me", "foe").end["on"] == "hull"


def test_a_shot_past_long_range_misses_and_strays_as_far_as_it_goes():
    others = ours("short", (13, 6.8)), ours("past", (17, 6))
    game = duel("autopistol", (2, 6), (20, 6), *others, tile=row_of_rooms(2))
    assert game.shot("me", "foe").at_risk == ["short"]
    shoot(game, {"hit": 6, "firepower": "ammo", "ammo": 1, "stray": 1})
    assert (status(game, "foe"), status(game, "short"), who(game, "me").empty) == ("active", "pinned", ("autopistol",))


def test_a_blocked_centre_line_runs_through_the_middle_of_what_shows():
    screen = {"kind": "obstacle", "shape": [[6, 1], [6.5, 1], [6, 6.1]], "height": 2}
    middle = math.atan2((0.2 + R) / 2, 8)  # its shadow reaches 0.2" past the centre
    end = duel("lasgun", (2, 6), (10, 6), feature=[screen]).shot("me", "foe").end
    assert end["at"] == pytest.approx([12, 6 + 10 * math.tan(middle)])


def test_a_line_into_a_joint_of_hull_and_bulkhead_hits_the_hull():
    game = duel("lasgun", (3, 9), (6, 6), tile=[room("a", open=""), room("b", (12, 0))])
    assert "Ruling: Hull wins at a joint" in shoot(game, MISS | {"wound": 5})
    assert [(breach.at, breach.tile) for breach in game.state.breaches] == [((12, 0), "a")]


def test_the_hull_can_be_shot_on_purpose_and_is_always_hit():
    game = duel("lasgun")
    assert game.shot("me", (2, 0)).odds["breach"] == "1/3"
    assert "Ruling: Hull is always hit" in shoot(game, MISS | {"wound": 5}, point=(2, 0))
    assert game.report()["breaches"] == [[2, 0]]


def test_a_point_on_the_floor_means_the_wall_behind_it_which_must_be_hull_or_a_door():
    game = duel("lasgun", tile=row_of_rooms(2, open=""))
    assert game.shot("me", (5, 3)).end == {"at": [8, 0], "on": "hull"}
    refused(game, "no hull, door or fighter", "shoot", "me", point=(10, 4))


def test_a_weapon_with_no_strength_cannot_breach():
    game = duel(gun("Flash", strength=0))
    shoot(game, MISS | {"wound": 6})
    assert (game.state.breaches, game.shot("me", "foe").odds["breach"]) == ((), "0")


def test_a_fighter_hit_by_a_stray_rolls_for_knockback():
    game = duel("boltgun", (2, 6), (5, 6), theirs("far", (8, 6)))
    assert "Ruling: Knockback without a hit roll" in shoot(game, MISS | {"stray": 1, "knockback": 3})
    assert spot(game, "far") == (10, 6)
