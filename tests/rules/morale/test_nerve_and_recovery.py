"""Nerve, bottling out, rallying and Recovery."""

import math
from fractions import Fraction

import pytest

from simulator.analysis.opponent import next_step
from simulator.odds.preview import panic_can_harm, preview_rule
from simulator.rulebook import RULEBOOK
from simulator.rules.rulebook import play_on
from tests.making import (
    R,
    act,
    duel,
    game_of,
    ledger,
    needs,
    obstacle,
    ours,
    refused,
    rolls,
    row_of_rooms,
    shoot,
    spot,
    status,
    theirs,
    who,
)

FELLED = {"hit": 6, "wound": 6, "injury": "serious"}


@pytest.mark.parametrize(
    ("gap", "injury", "tests"), [(3, "serious", 1), (3, "out", 1), (3.001, "out", 0), (3, "flesh", 0)]
)
def test_a_friend_within_three_inches_of_a_casualty_tests_their_nerve(gap, injury, tests):
    game = duel("lasgun", (2, 6), (7, 6), theirs("mate", (7, 6 + gap + 2 * R)), ours("enemy", (7, 3)))
    shoot(game, FELLED | {"injury": injury})
    assert needs(game, "cool") == ["7+"] * tests


@pytest.mark.parametrize(
    ("keys", "need"), [({}, "6+"), ({"conditions": ["broken"]}, "7+"), ({"status": "injured"}, "7+")]
)
def test_each_steady_friend_near_by_adds_one_to_a_nerve_test(keys, need):
    game = duel("lasgun", (2, 6), (7, 6), theirs("mate", (7, 8)), theirs("beyond", (7, 11), **keys))
    shoot(game, FELLED)
    assert needs(game, "cool") == [need]


def test_a_failed_nerve_test_breaks_a_fighter_who_runs_at_once_and_can_do_nothing_else():
    game = duel("lasgun", (2, 6), (6, 6), theirs("mate", (6, 8), "lasgun"))
    shoot(game, FELLED | {"cool": 6, "distance": 4})
    mate = who(game, "mate")
    assert (mate.conditions, mate.ready) == (("broken",), False)
    assert math.dist(mate.at, (6, 8)) <= 4 and math.dist(mate.at, (2, 6)) > math.dist((6, 8), (2, 6)) + 3
    refused(game, "Broken", "shoot", "mate", target="me")


def test_a_broken_fighter_would_sooner_be_unseen_than_far_away():
    game = duel("lasgun", (1, 1), (7, 4), foe={"conditions": ["broken"]}, feature=[obstacle(6, 0, 6.5, 2.5, 2)])
    act(game, "run-for-cover", "foe", {"distance": 4})
    assert not game.shot("me", "foe").visible


def test_a_prone_broken_fighter_goes_half_a_move():
    game = duel("lasgun", foe={"conditions": ["broken"], "status": "pinned"})
    act(game, "run-for-cover", "foe", {"distance": 12}, to=(11, 6))
    assert spot(game, "foe") == (9.5, 6)


def test_a_broken_fighter_cannot_end_an_activation_without_running():
    game = duel("lasgun", foe={"conditions": ["broken"]}, mode="battle")
    act(game, "activate", "foe")
    assert "runs for cover" in act(game, "end-activation", dice={"distance": 3})


@pytest.mark.parametrize(("roll", "conditions"), [(7, ()), (6, ("broken",))])
def test_a_broken_fighter_rallies_in_the_end_phase_on_a_cool_test(roll, conditions):
    game = duel("lasgun", foe={"conditions": ["broken"]})
    act(game, "end-phase", dice={"cool": roll})
    assert who(game, "foe").conditions == conditions


def gang_of_five(*lost, **first):
    crew = [theirs(f"b{n}", (2 * n + 1, 1), **({"status": lost[4 - n]} if 4 - n < len(lost) else {})) for n in range(5)]
    crew[0] |= first
    return game_of(ours("me", (6, 11)), *crew)


@pytest.mark.parametrize(
    ("lost", "roll", "bottled"),
    [((), 6, False), (("out",), 4, False), (("out",), 5, True), (("out", "injured"), 4, True), (("pinned",), 6, False)],
)
def test_a_gang_bottles_out_when_a_d6_and_its_casualties_pass_its_starting_size(lost, roll, bottled):
    game = gang_of_five(*lost)
    act(game, "end-phase", dice={"bottle": roll, "cool": 12, "injury": "serious"})
    assert game.state.bottled == (("Blue",) if bottled else ())


def test_each_fighter_of_a_gang_that_has_bottled_out_tests_cool_or_flees_from_that_end_phase_on():
    game = gang_of_five("out")
    assert "Blue bottled out" in act(game, "end-phase", dice={"bottle": 6, "cool": [7, 6, 7, 7]})
    assert [fighter.id for fighter in game.state.on_board] == ["me", "b0", "b2", "b3"]
    act(game, "end-phase", dice={"bottle": 1, "cool": 6})
    assert (rolls(game, "bottle"), len(game.state.on_board)) == ([], 1)


@pytest.mark.parametrize(("rank", "reach"), [("leader", 12), ("champion", 6)])
def test_a_leader_or_a_champion_who_stays_keeps_friends_near_by_from_fleeing(rank, reach):
    def away(gap, bearing):
        return [1 + (gap + 2 * R) * f(math.radians(bearing)) for f in (math.cos, math.sin)]

    crew = theirs("boss", (1, 1), rank=rank), theirs("near", away(reach, 40)), theirs("far", away(reach + 0.01, 51))
    game = game_of(ours("me", (11, 1)), *crew, theirs("lost", (0, 0), status="out"))
    act(game, "end-phase", dice={"bottle": 6, "cool": [12, 2]})
    assert [fighter.id for fighter in game.state.on_board] == ["me", "boss", "near"]


@pytest.mark.parametrize(
    ("face", "expected"), [("flesh", ("pinned", 1)), ("serious", ("injured", 1)), ("out", ("out", 0))]
)
def test_recovery_rolls_one_injury_die(face, expected):
    game = game_of(ours("me", (6, 6), status="injured"))
    act(game, "end-phase", dice={"injury": face})
    assert (status(game, "me"), who(game, "me").flesh_wounds) == expected


@pytest.mark.parametrize(("gap", "expected"), [(1, "pinned"), (1.001, "out")])
def test_an_active_friend_within_an_inch_lets_recovery_keep_the_better_of_two_dice_with_no_flesh_wound(gap, expected):
    game = game_of(ours("me", (6, 6), status="injured"), ours("mate", (6 + gap + 2 * R, 6)))
    act(game, "end-phase", dice={"injury": ["out", "flesh"], "cool": 12})
    assert (status(game, "me"), who(game, "me").flesh_wounds) == (expected, 0)


def test_a_friend_assists_one_recovery_a_phase():
    game = game_of(ours("one", (5, 6), status="injured"), ours("mate", (6, 6)), ours("two", (7, 6), status="injured"))
    act(game, "end-phase", dice={"injury": "serious"})
    assert len(rolls(game, "injury")) == 3


def test_each_broken_fighter_has_one_test_to_rally():
    game = duel("lasgun", me={"conditions": ["broken"]}, foe={"conditions": ["broken"]})
    act(game, "end-phase", dice={"cool": 2})
    assert len(rolls(game, "cool")) == 2


def test_a_broken_fighter_with_nowhere_better_to_go_stays_put():
    game = game_of(ours("me", (6, 6), conditions=["broken"]))
    assert "cowers" in act(game, "run-for-cover", "me")


@pytest.mark.parametrize("keys", [{"status": "pinned"}, {"status": "injured"}, {"conditions": ["broken"]}])
def test_everyone_tests_their_nerve_whatever_their_status(keys):
    game = duel("lasgun", (2, 6), (7, 6), theirs("mate", (7, 8), **keys))
    shoot(game, FELLED | {"cool": 2, "distance": 2})
    assert "broken" in who(game, "mate").conditions and 0 < math.dist(who(game, "mate").at, (7, 8)) <= 2.5


@pytest.mark.parametrize(
    ("fallen", "witness", "tests"),
    [("juve", "ganger", 0), ("juve", "leader", 0), ("juve", "juve", 1), ("ganger", "juve", 1)],
)
def test_only_juves_test_for_a_juve(fallen, witness, tests):
    game = duel("lasgun", (2, 6), (7, 6), theirs("mate", (7, 8), rank=witness), foe={"rank": fallen})
    shoot(game, FELLED)
    assert len(rolls(game, "cool")) == tests


def test_a_serious_injury_and_the_free_coup_de_grace_are_one_test_but_a_later_coup_is_another():
    game = game_of(ours("me", (3, 6)), theirs("foe", (3 + 2 * R, 6)), theirs("mate", (7, 6)))
    act(game, "fight", "me", FELLED | {"cool": 12})
    assert (status(game, "foe"), len(rolls(game, "cool"))) == ("out", 1)
    game.undo()
    act(game, "fight", "me", FELLED | {"cool": 12}, choices={"finish": "consolidate"})
    act(game, "coup-de-grace", "me", {"cool": 12})
    assert len(rolls(game, "cool")) == 1


def cornered(**tables):
    return game_of(ours("me", (8, 6), conditions=["broken"]), theirs("foe", (8 + 2 * R, 6)), **tables)


@pytest.mark.parametrize(("initiative", "x", "blows"), [([4, 3], 3, 0), ([4, 4], 3, 1), ([3, 6], 8, 0)])
def test_a_broken_fighter_breaks_away_on_initiative_and_only_then_can_be_struck(initiative, x, blows):
    game = cornered()
    act(game, "run-for-cover", "me", {"initiative": initiative, "distance": 5, "hit": 1}, to=(1, 6))
    assert (spot(game, "me"), len(rolls(game, "hit"))) == ((x, 6), blows)


def test_one_who_is_cut_down_in_breaking_away_does_not_run():
    game = cornered()
    act(game, "run-for-cover", "me", FELLED | {"initiative": 6})
    assert (spot(game, "me"), status(game, "me")) == ((8, 6), "injured")


def test_running_for_cover_is_a_broken_fighters_only_action_and_is_not_skipped():
    game = cornered(mode="battle")
    act(game, "activate", "me")
    assert [offer.action.do for offer in game.actions("me") if not offer.refusal] == ["run-for-cover"]
    act(game, "end-activation", dice={"initiative": [6, 1], "distance": 6})
    assert math.dist(who(game, "me").at, who(game, "foe").at) > 3 + 2 * R


def test_a_preview_counts_the_blows_on_a_witness_who_breaks_from_a_fight():
    melee = theirs("mate", (7, 8), stats={"w": 2}), ours("bruiser", (7, 8 + 2 * R), facing=0)
    game = duel("lasgun", (2, 6), (7, 6), *melee, foe={"stats": {"t": 1}})
    falls = Fraction(2, 3) * Fraction(5, 6)  # 3+ to hit and 2+ to wound; any Injury die then does it
    struck = Fraction(15, 36) * Fraction(1, 2) ** 4  # fails Cool 7+; both pass Initiative; 4+ to hit and to wound
    shot = RULEBOOK.read({"do": "shoot", "fighter": "me", "target": "foe"})
    assert not panic_can_harm(game.state)
    assert preview_rule(game.state, lambda table: play_on(table, shot)).injuries("mate")["wounded"] == falls * struck


@pytest.mark.parametrize(("roll", "bottled"), [(5, ()), (6, ("Blue",))])
def test_a_bottle_check_counts_reinforcements_who_have_not_arrived(roll, bottled):
    game = gang_of_five("out", "reserve", "reserve", "reserve")
    act(game, "add-fighter", id="sixth", gang="Blue", status="reserve")
    act(game, "end-phase", dice={"bottle": roll, "cool": 12})
    assert game.state.bottled == bottled


def test_only_a_gang_that_must_check_may_choose_to_fail():
    game = gang_of_five("out")
    act(game, "end-phase", dice={"bottle": 1, "cool": 12}, choices={"bottle": "yes"})
    assert (game.state.bottled, rolls(game, "bottle")) == (("Blue",), [])


@pytest.mark.parametrize(("dice", "bottled"), [([6, 4], ()), ([4, 6], ()), ([5, 6], ("Blue",))])
def test_home_turf_keeps_the_lower_of_two_bottle_dice_and_adds_one_to_rally(dice, bottled):
    game = gang_of_five("out", conditions=["broken"], at=[11, 5])
    act(game, "set", home_turf="Blue")
    act(game, "end-phase", dice={"bottle": dice, "cool": 12})
    assert (game.state.bottled, needs(game, "cool")[-1]) == (bottled, "6+")


def staying(*crew, cool):
    game = game_of(ours("me", (11, 1)), *crew, theirs("lost", (0, 0), status="out"), tile=row_of_rooms(2))
    act(game, "end-phase", dice={"cool": cool, "injury": "flesh"}, choices={"bottle": "yes"})
    return game, [fighter.id for fighter in game.state.on_board[1:]]


@pytest.mark.parametrize("keys", [{}, {"status": "injured"}, {"conditions": ["broken"]}])
def test_a_champion_in_any_state_steadies_a_leader_who_has_failed(keys):
    crew = theirs("boss", (1, 6), rank="leader"), theirs("second", (4, 6), rank="champion", **keys)
    assert staying(*crew, cool=[2, 12])[1] == ["boss", "second"]


def test_a_champion_who_counts_as_passing_steadies_others_in_turn():
    crew = theirs("boss", (1, 6), rank="leader"), theirs("second", (12, 6), rank="champion"), theirs("far", (18, 6))
    assert staying(*crew, cool=[12, 2, 2])[1] == ["boss", "second", "far"]


def test_those_who_flee_are_unharmed_unless_already_seriously_injured():
    game, left = staying(theirs("well", (1, 6)), theirs("hurt", (6, 6), status="injured"), cool=2)
    assert (left, ledger(game)) == ([], [("Blue", "hurt", "Roll to succumb (on 1-2, a Lasting Injury roll)", 1)])


def bottled_out():
    crew = theirs("free", (2, 2)), theirs("flat", (2, 10), status="pinned"), theirs("held", (8 + 2 * R, 6))
    game = game_of(ours("me", (8, 6)), *crew, theirs("lost", (0, 0), status="out"), mode="battle")
    refused(game, "once it has bottled out", "quit", gang="Blue")
    act(game, "set", phase="end")
    act(game, "end-phase", dice={"cool": 12}, choices={"bottle": "yes"})
    act(game, "priority", dice={"priority": [6, 1]})
    return game


@pytest.mark.parametrize(("initiative", "held"), [(4, "out"), (3, "injured")])
def test_a_gang_that_has_bottled_out_may_quit_and_the_engaged_must_get_away(initiative, held):
    game = bottled_out()
    act(game, "quit", gang="Blue", dice={"initiative": initiative})
    assert [status(game, id) for id in ("free", "flat", "held")] == ["out", "out", held]
    assert (game.state.battle.phase, game.state.battle.winner) == ("over", "Red")


def test_it_is_too_late_to_quit_once_anyone_has_activated():
    game = bottled_out()
    act(game, "activate", "me")
    refused(game, "as an Action phase begins", "quit", gang="Blue")


@pytest.mark.parametrize(("roll", "fate"), [(4, "Out Cold"), (5, "Captured")])
def test_a_webbed_fighter_who_succumbs_rolls_for_capture_in_place_of_a_lasting_injury(roll, fate):
    game = game_of(ours("me", (6, 6), status="injured", conditions=["webbed"]))
    act(game, "end-phase", dice={"injury": "out", "webbed": roll})
    assert ledger(game) == [("Red", "me", fate, 1)]


def test_a_fighter_who_ends_the_battle_webbed_recovers():
    game = duel("lasgun", me={"status": "injured", "conditions": ["webbed"]}, mode="battle")
    act(game, "set", "foe", status="out")
    assert (game.state.battle.phase, status(game, "me"), who(game, "me").conditions) == ("over", "pinned", ())


def test_the_opponent_breaks_a_broken_fighter_away_from_a_fight():
    game = cornered(mode="battle")
    act(game, "activate", "me")
    assert next_step(game.state) == {"do": "run-for-cover", "fighter": "me"}
