"""The grav-cutter."""

from tests.making import act, area, needs, obstacle, ours, refused, shoot, spot, status, table_of, theirs, who

CUTTER = {"wargear": ["grav-cutter"]}


def riding(*others, feature=(), **me):
    return table_of(ours("me", (4, 6), **CUTTER | me), *others, feature=list(feature), setting="sector-mechanicus")


def test_it_flies_over_obstacles_and_bad_ground_at_no_cost():
    terrain = [obstacle(5, 0, 6, 36, 1.5), area("dangerous-ground", 6.5, 0, 8, 36)]
    game = riding(feature=terrain)
    act(game, "move", "me", {"initiative": 1}, to=[9, 6])
    assert (spot(game, "me"), status(game, "me")) == ((9, 6), "active")
    refused(riding(feature=terrain, wargear=[]), 'has 5"', "move", "me", to=[9, 6])


def test_it_stops_at_what_is_impassable():
    refused(riding(feature=[obstacle(5, 0, 6, 36, 1, impassable=True)]), "no way", "move", "me", to=[8, 6])


def test_a_shot_neither_pins_the_rider_nor_knocks_them_down_a_pit():
    pit = area("pitfall", 7.6, 4, 10, 8)
    game = table_of(ours("me", (2, 6), "long rifle"), theirs("foe", (7, 6), **CUTTER), feature=[pit])
    shoot(game, {"hit": 6, "initiative": 1})
    assert status(game, "foe") == "active" and who(game, "foe").at[0] <= 7.6


def test_partial_cover_counts_for_nothing():
    for wargear, need in (([], 4), (["grav-cutter"], 3)):  # BS 4+, and +1 at Short range
        wall = obstacle(6, 4, 6.2, 8, 0.6)
        game = table_of(ours("me", (2, 6), "lasgun"), theirs("foe", (7, 6), wargear=wargear), feature=[wall])
        shoot(game, {"hit": 6})
        assert needs(game, "hit") == [f"{need}+"]


def test_the_rider_cannot_take_cover_and_stands_up_as_a_double():
    refused(riding(), "cannot go Prone", "take-cover", "me")
    game = riding(theirs("foe", (30, 30)), status="pinned")
    for do in ("start-battle", "priority"):
        act(game, do, dice={"priority": [6, 1]} if do == "priority" else None)
    act(game, "activate", "me")
    act(game, "stand-up", "me")
    assert not game.state.activation or not game.state.activation.actions


def test_riding_an_enemy_down():
    game = riding(theirs("foe", (6, 6), stats={"w": 3}))
    refused(game, 'within 1" of foe', "ride-down", "me", target="foe", to=[7.2, 6])
    act(game, "ride-down", "me", {"hit": 4, "wound": 3}, target="foe", to=[6, 9])
    foe = who(game, "foe")
    assert (needs(game, "hit"), needs(game, "wound")) == (["4+"], ["3+"])  # WS 4+; S4 against T3
    assert (spot(game, "me"), spot(game, "foe")) == ((6, 9), (7, 6))
    assert (foe.status, foe.wounds_lost, foe.conditions) == ("active", 1, ("concussion",))
