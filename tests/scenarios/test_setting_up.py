"""Roles, crews, deployment and pieces, measured with plain shapely."""

import math
from itertools import combinations, product

import pytest
import shapely

from simulator import Game, load
from simulator.analysis.generator import generate
from simulator.model.events import Moment
from simulator.rules.battle.deployment import is_out_of_zone
from simulator.scenarios.book import RECIPES
from simulator.scenarios.sides import side_of, side_title, swap_sides, with_roles
from tests.invariants import check_bases
from tests.making import R, act, feature, game_of, needs, obstacle, ours, refused, room, theirs, who
from tests.scenarios.staged import board, crew, end_round, gangs, started, take_out

BOOK = [recipe.name for recipe in RECIPES]
RIM, CENTRE = shapely.box(0, 0, 48, 48).boundary, (24, 24)


def from_rim(thing):
    return RIM.distance(shapely.Point(thing.at)) - thing.radius


def apart(first, second):
    return math.dist(first.at, second.at) - first.radius - second.radius


@pytest.mark.parametrize(
    ("scenario", "roll", "red", "blue"),
    [
        ("stand-off", 1, 10, 10),
        ("smash-and-grab", 6, 8, 3 + 6),
        ("the-trap", 1, 6, 6),
        ("border-dispute", 2, 2 + 3, 2 + 3),
        ("looters", 3, 10, 3 + 4),
        ("ambush", 1, 12, 1 + 5),
        ("sabotage", 1, 12, 5),
    ],
)
def test_crews_are_of_the_books_sizes(scenario, roll, red, blue):
    game = started(scenario, 12, {"crew": roll})
    assert (len(crew(game, "Red")), len(crew(game, "Blue"))) == (red, blue)


def test_a_hybrid_crew_is_picked_and_then_drawn_from_the_rest():
    game = board("smash-and-grab", 9)
    act(game, "start-battle", crew=["b8", "b7", "b6", "r4"], dice={"crew": 2, "draw": [1, 3]})
    assert [fighter.id for fighter in game.state.on_board] == ["r4", "b0", "b3", "b6", "b7", "b8"]
    refused(game, r"Hybrid \(3\+D6\), so 3 can be picked", "start-battle", crew=["b1", "b2", "b3", "b4"])
    refused(board("looters"), "none can be picked", "start-battle", crew=["b1"])
    refused(board("last gang standing"), "everyone takes part", "start-battle", crew=["b1"])


@pytest.mark.parametrize(("roll", "size"), [(6, 7), (7, 6)])
def test_doppelganger_adds_one_if_the_enemy_leader_fails_intelligence(roll, size):
    fighters = gangs(8)
    fighters[0]["skills"] = ["Doppelganger"]
    game = started("the-trap", fighters=fighters, dice={"intelligence": roll})
    assert (len(crew(game, "Red")), len(crew(game, "Blue"))) == (size, 6)


@pytest.mark.parametrize(("role", "attacker"), [("attack", "Blue"), ("defend", "Red")])
def test_the_winner_of_a_roll_off_chooses_the_roles(role, attacker):
    game = started("looters", attacker="rolled", dice={"roles": [3, 3, 2, 5]}, choices={"role": role})
    assert game.report()["battle"]["attacker"] == attacker
    assert game.state.attacker is None


def test_standard_deployment_keeps_twelve_inches_from_the_halfway_line():
    game = board("stand-off", 10)
    act(game, "start-battle", redeploy=True)
    assert all(fighter.at[0] + R <= 12 for fighter in crew(game, "Red"))
    assert all(fighter.at[0] - R >= 36 for fighter in crew(game, "Blue"))
    refused(game, "deployment zone", "deploy", "r0", to=[11.6, 46])
    act(game, "deploy", "r0", to=[11.5, 47.4])


def test_those_who_stand_where_they_may_stay_unless_redeployed_and_each_seed_has_its_own_places():
    assert who(started("stand-off"), "r1").at == (3, 6)
    places = []
    for seed in (1, 1, 2):
        game = board("stand-off", seed=seed)
        act(game, "start-battle", redeploy=True)
        places.append([fighter.at for fighter in game.state.on_board])
    assert places[0] == places[1] != places[2]


def test_five_caskets_go_in_the_defenders_zone_four_inches_from_the_edge_and_there_are_no_others():
    game = started("smash-and-grab", feature=[feature("loot-casket", (24, 24))])
    caskets = game.state.features("loot-casket")
    assert len(caskets) == 5
    assert all(casket.at[0] >= 36 and from_rim(casket) >= 4 for casket in caskets)


def test_a_rolled_defender_takes_the_half_with_the_boards_own_caskets():
    caskets = [feature("loot-casket", (8, 20 + 3 * n)) for n in range(5)]
    game = started("smash-and-grab", feature=caskets, attacker="rolled", dice={"roles": [6, 1]})
    assert [casket.at for casket in game.state.features("loot-casket")] == [(8, 20 + 3 * n) for n in range(5)]
    assert all(fighter.at[0] < 12 for fighter in crew(game, "Blue"))


def test_the_trap_holds_groups_at_the_centre_but_for_those_who_roll_a_six():
    game = board("the-trap", 6)
    act(game, "start-battle", crew=[f"b{n}" for n in range(6)], dice={"deployment": [5, 6]}, redeploy=True)
    first, second, third = (crew(game, "Blue")[n : n + 2] for n in (0, 2, 4))
    assert all(math.dist(fighter.at, CENTRE) - R <= 2 for fighter in first)
    assert all(min(apart(fighter, other) for other in first) <= 2 for fighter in second)
    assert all(apart(fighter, foe) > 2 for fighter in third for foe in crew(game, "Red"))
    assert all(from_rim(fighter) <= 6 for fighter in crew(game, "Red"))
    act(game, "deploy", "b4", to=[14, 14])
    refused(game, "deployment zone", "deploy", "b2", to=[14, 34])
    for roll, gang in ((5, "Blue"), (4, "Red")):  # with the two who are away, 7 and 6
        act(game, "priority", dice={"priority": roll})
        assert game.state.battle.priority == gang
        game.undo()


@pytest.mark.parametrize("scenario", ["the-trap", "ambush"])
def test_a_failed_cool_test_leaves_one_action_in_round_one_only(scenario):
    game = started(scenario)
    act(game, "priority")
    for roll, actions in ((6, 1), (7, 2)):
        act(game, "activate", "r0", dice={"cool": roll})
        assert game.state.activation.actions == actions
        game.undo()
    end_round(game)
    act(game, "priority", dice={"priority": [1, 6]})
    act(game, "activate", "b0", dice={"cool": 2})
    assert game.state.activation.actions == 2


def test_an_ambush_closes_on_the_centre_and_has_d3_activations_first():
    game = board("ambush", 6)
    act(game, "start-battle", dice={"crew": 1, "deployment": [1, 2, 3, 4, 5, 6]}, redeploy=True)
    *caught, _ = crew(game, "Blue")
    assert all(math.dist(fighter.at, CENTRE) - R <= 6 for fighter in caught)
    assert all(apart(fighter, foe) >= 12 for fighter in crew(game, "Red") for foe in caught)
    act(game, "deploy", "b5", to=[1, 1])
    act(game, "priority", dice={"activations": 2})
    turns = []
    for id in ("r0", "r1", "b0", "r2"):
        turns.append(game.state.battle.turn)
        act(game, "activate", id)
        act(game, "end-activation")
    assert turns == ["Red", "Red", "Blue", "Red"]


def test_an_unseen_ambusher_may_come_within_six_inches():
    fighters = [ours("r", (2, 2)), theirs("b", CENTRE)]
    game = started("ambush", fighters=fighters, feature=[obstacle(27, 20, 28, 28, 3)])
    refused(game, "out of their sight", "deploy", "r", to=[16, 24])
    act(game, "deploy", "r", to=[31.5, 24])
    refused(game, "deployment zone", "deploy", "r", to=[30.5, 24])


def test_a_border_dispute_has_an_envoy_an_inch_from_the_centre_and_a_relic_in_each_half():
    game = started("border-dispute", dice={"draw": 3})
    assert [math.dist(who(game, id).at, CENTRE) - R for id in ("r2", "b2")] == pytest.approx([1, 1])
    assert who(game, "r2").at[0] < 24 < who(game, "b2").at[0]
    west, east = game.state.features("relic")
    assert west.at[0] < 24 < east.at[0]
    assert min(from_rim(west), from_rim(east)) >= 5


def test_looters_come_from_one_edge_and_find_the_defenders_round_four_caskets():
    game = started("looters", 5, choices={"edge": "north"})
    caskets = game.state.features("loot-casket")
    assert len(caskets) == 4
    assert all(fighter.at[1] - R <= 6 for fighter in crew(game, "Red"))
    assert all(min(apart(fighter, casket) for casket in caskets) <= 3 for fighter in crew(game, "Blue"))


def test_saboteurs_start_within_two_inches_of_an_edge_and_the_target_near_the_centre():
    game = started("sabotage")
    assert math.dist(game.state.features("sabotage-target")[0].at, CENTRE) <= 2
    assert all(from_rim(fighter) <= 2 for fighter in crew(game, "Red"))


def test_on_a_station_attackers_start_by_the_docking_bays():
    game = load("cargo-spur")
    act(game, "set", scenario="The Trap", attacker="Orlock")
    act(game, "start-battle")
    bays = shapely.union_all([bay.geometry for bay in game.state.features("docking-bay")])
    assert all(bays.distance(shapely.Point(fighter.at)) - fighter.radius <= 6 for fighter in crew(game, "Orlock"))


@pytest.mark.parametrize("name", ["tour", "derelict-ring", "the-gantries", "delta-run", "one room", "three gangs"])
def test_every_scenario_sets_up_legally_on_any_board(name):
    third = [ours("g", (6, 6), gang="Green")] if name == "three gangs" else []
    game = game_of(ours("r", (2, 6)), theirs("b", (10, 6)), *third) if " " in name else load(name)
    for scenario in BOOK:
        game.go_to(0)
        act(game, "set", scenario=scenario)
        act(game, "start-battle", redeploy=True)
        check_bases(game.state)
        assert {fighter.gang for fighter in game.state.on_board} == set(game.state.gangs)
        assert scenario in ("the-trap", "ambush") or not any(is_out_of_zone(game.state, f) for f in game.state.on_board)


def test_a_board_that_opens_in_a_battle_keeps_its_fighters_and_gains_its_pieces():
    game = board("sabotage", 7, mode="battle")
    before = game.state.fighters
    act(game, "priority")
    assert game.state.fighters == before
    assert len(game.state.features("sabotage-target")) == 1


def test_another_scenario_finds_the_board_as_it_was():
    game = started("looters", 12)
    act(game, "set", scenario="hold the objectives")
    assert (game.state.layout.features, game.state.tokens, game.state.rules.rounds) == ((), {}, 10)
    assert len(game.state.on_board) > 20


@pytest.mark.parametrize(("scenario", "need", "dice"), [("stand-off", "1-6", 1), ("looters", "1-4", 2)])
def test_a_bottle_check_counts_the_crew_and_any_reinforcements(scenario, need, dice):
    """Of 12, Stand-off fields 10. Looters fields 5 and has 7 to come, with Home Turf."""
    game = started(scenario, 12, {"crew": 1})
    fallen = crew(game, "Blue") if scenario == "stand-off" else list(game.state.fighters.values())[12:]
    take_out(game, *(fighter.id for fighter in fallen[: 4 if scenario == "stand-off" else 8]))
    end_round(game)
    assert needs(game, "bottle") == [need] * dice
    take_out(game, crew(game, "Blue")[0].id)
    end_round(game)
    assert needs(game, "bottle")[0] == f"1-{int(need[-1]) - 1}"


def test_swapping_sides_changes_zones_places_and_roles_and_twice_is_no_change():
    zones = [{"gang": "Red", "shape": [[0, 0], [9, 0], [9, 48], [0, 48]]}]
    state = with_roles(board("smash-and-grab", attacker="rolled", zone=zones).state)
    swapped = swap_sides(state)
    assert (state.attacker, swapped.attacker, swapped.zones[0].gang) == ("Red", "Blue", "Blue")
    assert swapped.fighters["b1"].at == state.fighters["r1"].at
    assert swap_sides(swapped) == state
    assert side_title(state, 0) == side_title(swapped, 0) == "the attacker"
    for start, side in ((state, 1), (swapped, 0)):
        game = Game([Moment(start)])
        act(game, "start-battle")
        assert game.state.battle.winner is None
        assert side_of(game.state, "Blue") == side


def test_gangs_of_other_sizes_and_bases_still_fit_when_swapped():
    game = load("cargo-spur")
    act(game, "start-battle")
    state = game.state.without_fighter("vex").without_fighter("rue")
    swapped = swap_sides(state)
    check_bases(swapped)
    assert len(swapped.on_board) == len(state.on_board)
    assert not any(is_out_of_zone(swapped, fighter) for fighter in swapped.on_board)


@pytest.mark.parametrize("scenario", ["smash-and-grab", "looters"])
@pytest.mark.parametrize("seed", [1, 2, 5])
def test_nothing_is_set_up_on_a_casket_in_a_cramped_station(scenario, seed):
    state = generate(seed=seed, table="3x2 ft", compartments=3, scenario=scenario).state
    caskets = state.features("loot-casket")
    pairs = [*combinations(caskets, 2), *product(caskets, state.on_board)]
    assert caskets and all(math.dist(a.at, b.at) >= a.radius + b.radius - 0.011 for a, b in pairs)


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_put_back_on_a_casket(seed):
    guards = [theirs(f"b{x}{y}", (x, y)) for x in (27, 30, 33) for y in (3, 6, 9)]
    tiles, zones = [room("a"), room("b", (12, 0)), room("c", (24, 0))], {"Red": "a", "Blue": "c"}
    zone = [{"gang": gang, "tiles": [tile]} for gang, tile in zones.items()]
    game = game_of(
        ours("me", (3, 6)), *guards, tile=tiles, zone=zone, scenario="smash-and-grab", attacker="Red", seed=seed
    )
    game.play(do="start-battle")
    pairs = product(game.state.features("loot-casket"), game.state.on_board)
    assert all(math.dist(a.at, b.at) >= a.radius + b.radius - 0.011 for a, b in pairs)


def test_a_new_gang_is_not_put_on_a_casket():
    game = game_of(tile=[room()], feature=[feature("loot-casket", (6, 6))])
    game.play(do="add-gang", fighters=[{"name": "Wick"}], gang="Orlock")
    assert math.dist(who(game, "Wick").at, (6, 6)) >= 0.5 + R - 0.011
