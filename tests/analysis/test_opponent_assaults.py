"""How the opponents go about a scenario's work."""

from dataclasses import replace
from itertools import pairwise

import pytest

from simulator.analysis.generator import generate
from simulator.analysis.opponent import Quick, play_next
from simulator.analysis.opponent.foresight import Foresight
from simulator.analysis.opponent.outlook import Outlook
from simulator.analysis.opponent.weighing import backfire
from simulator.analysis.rehearsal.battles import Setup
from simulator.rules.battle.goals import goals_of
from simulator.rules.movement.routes import route
from tests.making import feature, game_of, ours, row_of_rooms, theirs, who


def raid(*fighters, scenario="smash-and-grab", caskets=5):
    loot = [feature("loot-casket", (57, 2 + 2 * number)) for number in range(caskets)]
    return game_of(*fighters, tile=row_of_rooms(5), feature=loot, scenario=scenario, attacker="Red", mode="battle")


def steps_of(game, fighter):
    game.play(do="activate", fighter=fighter)
    start = game.cursor
    while game.state.activation:
        play_next(game)
    return [moment.step["do"] for moment in game.history[start + 1 :]]


@pytest.mark.parametrize(("scenario", "finishes"), [("smash-and-grab", False), ("stand-off", True)])
def test_the_last_defender_is_spared_while_the_caskets_are_shut(scenario, finishes):
    game = raid(ours("me", (30, 6), "flail"), theirs("foe", (28.5, 6), status="injured"), scenario=scenario)
    assert ("coup-de-grace" in steps_of(game, "me")) == finishes


@pytest.mark.parametrize(("rest", "waits"), [(4, True), (34, False)])
def test_the_first_to_come_waits_for_the_rest(rest, waits):
    guards = [theirs(f"guard-{y}", (59, y), stats={"m": 0}) for y in (1, 11)]
    game = raid(ours("me", (39, 6)), ours("second", (rest, 4)), ours("third", (rest, 8)), *guards)
    steps_of(game, "me")
    assert (who(game, "me").at[0] < 42) == waits


def test_an_unstable_gun_is_charged_for_one_shot_in_twelve():
    """The Ammo symbol is one face in six, and then a 1-3 takes its user out."""
    game = game_of(ours("me", (2, 6), "plasma gun"), theirs("foe", (9, 6)))
    outlook = Outlook(game.state, who(game, "me"))
    assert sorted(backfire(outlook, gun) for gun in outlook.arms.guns) == pytest.approx([0, 1.5 / 12])


@pytest.mark.parametrize(
    ("crew", "lost", "skills", "risk"),
    [(4, 0, [], 0), (7, 1, [], 0), (7, 3, [], 2 / 6), (4, 1, [], 3 / 6), (7, 3, ["Iron Will"], 1 / 6)],
)
def test_the_risk_of_bottling_is_that_of_a_d6_and_the_losses_passing_the_crew(crew, lost, skills, risk):
    fighters = [ours(f"f{n}", (2 + 1.2 * n, 6), status="injured" if n < lost else "active") for n in range(crew - 1)]
    game = game_of(*fighters, ours("me", (2, 9), skills=skills), theirs("foe", (9, 2)))
    assert Foresight(game.state, who(game, "me")).bottling == pytest.approx({"Red": risk, "Blue": 0})


def test_one_who_goes_to_open_a_casket_stops_within_its_reach():
    game = raid(ours("me", (51.6, 2.2)), theirs("foe", (3, 6)))
    steps_of(game, "me")
    assert len(game.state.features("loot-casket")) == 4


def test_a_carrier_takes_a_load_homewards_and_nowhere_else():
    generated = generate(seed=5302, compartments=4, hazards=2, scenario="looters")
    history = Setup.of(generated).battle(1).history
    carries = [pair for pair in pairwise(history) if pair[1].step["do"] == "carry"]
    assert len(carries) > 3
    for before, after in carries:
        state, me = before.state, after.step["fighter"]
        home = goals_of(state, state.fighters[me].gang)[0].bring_to
        empty = state.thrown_open()
        old, new = (route(empty, moment.state.fighters[me], home).cost for moment in (before, after))
        assert new < old + 1


def test_no_more_than_two_guard_a_relic_while_the_enemys_is_whole():
    game = generate(seed=5504, scenario="border-dispute")
    play_next(game)
    for gang in game.state.gangs:
        crew = [fighter for fighter in game.state.on_board if fighter.gang == gang]
        tasks = [Outlook(game.state, fighter).duty.goal.task for fighter in crew]
        assert len(crew) > 3 and tasks.count("guard") <= 2


@pytest.mark.parametrize(("left", "round", "guards"), [(3, 1, 1), (2, 1, 1), (1, 12, 0)])
def test_the_last_few_do_not_all_sit_by_their_own_relic(left, round, guards):
    game = generate(seed=5504, scenario="border-dispute")
    play_next(game)
    state, gang = game.state, game.state.gangs[0]
    crew = [fighter for fighter in state.on_board if fighter.gang == gang]
    for fallen in crew[left:]:
        state = state.with_fighter(fallen, status="out")
    state = replace(state, battle=replace(state.battle, round=round))
    tasks = [Outlook(state, fighter).duty.goal.task for fighter in crew[:left]]
    assert sorted(tasks) == ["guard"] * guards + ["use"] * (left - guards)


def test_one_who_stands_in_the_enemys_sight_acts_before_a_nearer_friend_who_is_pinned():
    game = game_of(ours("far", (2, 3)), ours("near", (7, 9)), theirs("foe", (10, 6)), mode="battle")
    game.play(do="activate", fighter="foe")
    game.play(do="end-activation")
    state = game.state.with_fighter(game.state.fighters["near"], status="pinned")
    assert [next(Quick().activations(one))["fighter"] for one in (game.state, state)] == ["near", "far"]
