"""What scores, what ends a battle, and who wins it."""

import math

import pytest

from simulator import load
from simulator.files.board import read_board
from simulator.files.board_writing import board_text
from simulator.rules.battle.goals import goals_of, lead_of
from tests.making import R, act, feature, game_of, ledger, needs, ours, refused, status, theirs, two_rooms, who
from tests.scenarios.staged import board, crew, end_round, put, result, score, started, take_out, turn_of

CASKETS = [feature("loot-casket", (40, 20 + 6 * n), id=f"c{n}") for n in range(5)]
RELICS = [feature("relic", (10, 30), id="red"), feature("relic", (38, 30), id="blue")]
TARGET = [feature("sabotage-target", (24, 30), id="core")]


def test_stand_off_scores_three_two_and_one_and_ends_with_the_round():
    game = started("stand-off")
    take_out(game, "b0", "r2")
    assert score(game) == {"Red": 3, "Blue": 1}
    take_out(game, "b1", "b2")
    assert (score(game), result(game)) == ({"Red": 6, "Blue": 1}, None)
    end_round(game)
    assert result(game) == "Red"


@pytest.mark.parametrize(("scenario", "points"), [("stand-off", 1 + 3 + 2), ("the-trap", 1 + 2)])
def test_those_who_flee_score_in_a_stand_off_and_the_field_scores_d3_in_the_trap(scenario, points):
    game = started(scenario)
    take_out(game, "b2")
    end_round(game, {"bottle": 6, "cool": 2, "points": 2})
    assert (score(game), result(game)) == ({"Red": points, "Blue": 0}, "Red")


def test_the_book_has_no_tenth_round_but_a_house_rule_may_set_one_and_a_tie_is_a_draw():
    for rules, outcome in (({}, None), ({"rounds": 10}, "draw")):
        game = started("stand-off", rules=rules)
        for _ in range(10):
            end_round(game)
        assert result(game) == outcome


def test_those_left_out_keep_nobody_in_the_battle_and_score_nothing():
    game = started("the-trap", 7)
    take_out(game, *(fighter.id for fighter in crew(game, "Blue")))
    end_round(game, {"points": 1})
    assert (score(game)["Red"], result(game)) == (3 + 2 + 4 + 1, "Red")


def open_casket(game, number, **dice):
    put(game, "r0", (38.6, 20 + 6 * number))
    turn_of(game, "r0")
    act(game, "bypass-lock", "r0", {"intelligence": 12, "loot": 3} | dice)
    act(game, "end-activation")


@pytest.mark.parametrize(("opened", "winner"), [(2, "Blue"), (3, "Red")])
def test_smash_and_grab_is_won_with_three_caskets(opened, winner):
    game = started("smash-and-grab", feature=CASKETS)
    for number in range(opened):
        open_casket(game, number)
    assert (score(game)["Red"], len(game.state.features("loot-casket")), result(game)) == (opened, 5 - opened, None)
    take_out(game, "b0", "b1", "b2")
    end_round(game)
    assert result(game) == winner


def test_a_manufactorum_rolls_a_caskets_credits_twice_and_keeps_the_higher():
    game = started("smash-and-grab", feature=CASKETS, environment="ancient-manufactorum")
    open_casket(game, 0, loot=5, reward=[2, 5])
    assert ledger(game) == [("Red", "", "credits", 50)]


def test_a_casket_holds_a_blast_or_credits_and_is_not_the_defenders_to_open():
    game = started("smash-and-grab", feature=CASKETS)
    open_casket(game, 0, loot=5, reward=4)
    open_casket(game, 1, loot=6, reward=[1, 2, 6])
    assert ledger(game) == [("Red", "", "credits", 40), ("Red", "", "credits", 90)]
    open_casket(game, 2, loot=1, wound=3, injury="serious", cool=12)  # Strength 4 against Toughness 3
    assert (status(game, "r0"), score(game)["Red"]) == ("injured", 3)
    put(game, "b0", (41.4, 44))
    turn_of(game, "b0")
    refused(game, "defender may not open", "smash-open", "b0")


@pytest.mark.parametrize(("choice", "winner"), [("yes", "Red"), ("no", "Blue")])
def test_bottling_out_by_choice_and_quitting_forfeits(choice, winner):
    game = started("smash-and-grab")
    take_out(game, "b2")
    end_round(game, {"bottle": 6}, choices={"bottle": choice})
    act(game, "quit", gang="Blue")
    assert result(game) == winner


def test_a_defender_simply_operates_a_locked_door():
    fighters = ours("r", (11, 2)), theirs("b", (13, 9))
    game = game_of(*fighters, scenario="smash-and-grab", attacker="Red", mode="battle", **two_rooms("locked"))
    turn_of(game, "r")
    refused(game, "locked", "operate-door", "r")
    turn_of(game, "b")
    act(game, "operate-door", "b")
    assert game.state.doors["hatch"] == "open"


def test_a_relic_adds_two_to_cool_within_six_inches_until_it_is_defiled():
    game = started("border-dispute", feature=RELICS)
    put(game, "b0", (38, 30 + 0.6 + 6 + R))
    put(game, "r0", (36, 30))
    take_out(game, "b1", "b2")
    end_round(game, {"bottle": 6})
    assert needs(game, "cool") == ["5+"]
    turn_of(game, "r0")
    assert "Defile" in [offer.label for offer in game.actions("r0") if not offer.refusal]
    act(game, "defile", "r0")
    assert (game.state.activation.actions, score(game)) == (0, {"Red": 1, "Blue": 0})
    end_round(game)
    assert needs(game, "cool") == ["7+"]


@pytest.mark.parametrize(("defiled", "hurt", "winner"), [(0, 0, "Red"), (1, 0, "draw"), (0, 1, "draw")])
def test_the_border_goes_to_a_gang_with_its_relic_and_a_fighter_on_their_feet(defiled, hurt, winner):
    game = started("border-dispute", 1, feature=RELICS)
    put(game, "b0", (12, 30))
    turn_of(game, "b0")
    if defiled:
        act(game, "defile", "b0")
    take_out(game, "b0")
    act(game, "set", "r0", status="injured" if hurt else "active")
    end_round(game, {"injury": "serious"})
    assert result(game) == winner


def test_nobody_defiles_their_own_relic():
    game = started("border-dispute", feature=RELICS)
    put(game, "r0", (12, 30))
    turn_of(game, "r0")
    refused(game, "enemy's relic", "defile", "r0")


def test_reinforcements_come_at_the_books_rates_on_an_edge_and_away_from_enemies():
    game = started("border-dispute", 12, {"crew": 1})
    before = {fighter.id for fighter in game.state.on_board}
    act(game, "priority", dice={"priority": [1, 6]})
    end_round(game, {"arrivals": [3, 1]})
    assert (len(crew(game, "Red")), len(crew(game, "Blue"))) == (4 + 1, 4 + 3)
    for new in (fighter for fighter in game.state.on_board if fighter.id not in before):
        assert min(*new.at, 48 - new.at[0], 48 - new.at[1]) - R <= 1
        assert all(math.dist(new.at, foe.at) - 2 * R > 6 for foe in game.state.on_board if foe.gang != new.gang)
    act(game, "deploy", new.id, to=[24, 0.6])

    game = started("looters", 12, {"crew": 1})
    for size in (5 + 1, 6 + 2, 8 + 3):
        end_round(game)
        assert (len(crew(game, "Red")), len(crew(game, "Blue"))) == (10, size)


def test_on_a_station_reinforcements_share_a_shuttle():
    game = load("cargo-spur")
    act(game, "set", scenario="sabotage", attacker="Goliath")
    act(game, "start-battle", crew=["brak"])
    bay = game.state.features("docking-bay")[0].id
    for aboard in (2, 4):
        end_round(game, {"arrivals": 2}, choices={"bay": bay})
        assert sum(game.state.tile_of(f.at).id == f"{bay}-shuttle" for f in game.state.on_board) == aboard
    assert read_board(board_text(game.state), "").state.feature(bay) == game.state.feature(bay)


@pytest.mark.parametrize(("taken", "winner"), [(2, "Blue"), (3, "Red")])
def test_looters_must_take_more_than_they_leave(taken, winner):
    caskets = [feature("loot-casket", (1.5 if n < taken else 1.6, 20 + 6 * n)) for n in range(4)]
    game = board("looters", feature=caskets, mode="battle")
    end_round(game)
    assert (score(game)["Red"], result(game)) == (taken, None)
    take_out(game, "b0", "b1", "b2")
    end_round(game)
    assert result(game) == winner


def test_a_casket_carried_to_where_its_goal_says_is_taken_unless_the_looters_have_bottled_out():
    game = board("looters", feature=[feature("loot-casket", (5, 20), id="near"), *CASKETS[:3]], mode="battle")
    put(game, "r0", (3.9, 20))
    turn_of(game, "r0")
    goal, lead = next(g for g in goals_of(game.state, "Red") if g.feature == "near"), lead_of(game.state, "Red")
    game.play(**goal.steps[0], fighter="r0", to=goal.bring_to)
    assert lead_of(game.state, "Red") > lead
    end_round(game)
    assert score(game)["Red"] == 1

    game = board("looters", feature=[feature("loot-casket", (5, 20), id="near"), *CASKETS[:3]], mode="battle")
    take_out(game, "r2")
    end_round(game, {"bottle": 6})
    act(game, "move-feature", feature="near", by=[-4, 0])
    end_round(game)
    assert score(game)["Red"] == 0


@pytest.mark.parametrize(("choice", "points", "winner"), [("yes", 1, "Blue"), ("no", 0, "Red")])
def test_an_ambush_is_won_if_more_fall_than_escape(choice, points, winner):
    game = started("ambush", rules={"rounds": 1})
    put(game, "b0", (24, 1 + R))
    put(game, "b1", (30, 1.1 + R))
    put(game, "r0", (1, 40))
    take_out(game, "b2")
    end_round(game, choices={"escape": choice})
    assert (score(game), result(game)) == ({"Red": 1, "Blue": points}, winner)
    assert [who(game, id).on_board for id in ("b0", "b1", "r0")] == [not points, True, True]


def test_the_target_is_easy_to_hit_and_has_toughness_six_four_wounds_and_a_save():
    game = started("sabotage", fighters=[ours("r", (1, 30), "boltgun"), theirs("b", (30, 10))], feature=TARGET)
    put(game, "r", (6, 30))
    dice = {"hit": 2, "firepower": 1, "wound": 5}
    for save, lost in ((6, 0), (5, 2)):
        turn_of(game, "r")
        act(game, "shoot", "r", dice | {"save": save}, target="core")
        assert [needs(game, roll) for roll in ("hit", "wound", "save")] == [["2+"], ["5+"], ["6+"]]
        assert game.state.damage.get("core", 0) == lost
    turn_of(game, "r")
    act(game, "shoot", "r", dice | {"save": 1}, target="core")
    assert (game.state.features("sabotage-target"), score(game)["Red"]) == ([], 1)


def test_a_blast_hits_the_target_once():
    game = started("sabotage", fighters=[ours("r", (1, 30), "frag grenade"), theirs("b", (30, 10))], feature=TARGET)
    put(game, "r", (17, 30))
    for aim in ({"target": "core"}, {"point": [22, 30]}):
        act(game, "set", "r", empty=[])
        turn_of(game, "r")
        act(game, "shoot", "r", {"hit": 6, "wound": 6, "save": 1, "ammo": 6}, **aim)
    assert game.state.damage["core"] == 2


@pytest.mark.parametrize(("blows", "fallen", "winner"), [(4, 1, "Red"), (4, 2, "draw"), (3, 0, "Blue")])
def test_sabotage_needs_the_target_down_and_under_half_the_crew_lost(blows, fallen, winner):
    game = started("sabotage", 4, feature=TARGET, rules={"rounds": 1})
    put(game, "r0", (23 - R, 30))
    for _ in range(blows):
        turn_of(game, "r0")
        act(game, "smash", "r0", {"wound": 6, "save": 4})
        assert not needs(game, "hit")
    take_out(game, *["r1", "r2"][:fallen])
    put(game, "r3", (1, 46))
    end_round(game, choices={"escape": "yes"})
    assert (result(game), who(game, "r3").on_board) == (winner, blows < 4)
