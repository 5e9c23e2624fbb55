"""Choosing a scenario, putting one together, and following it in the window."""

from tests.making import act
from tests.scenarios.staged import board, crew, end_round, take_out


def test_the_battle_page_picks_a_scenario_an_attacker_and_a_crew_and_tells_the_result(sit, written):
    player = sit(board("hold the objectives", attacker="rolled"))
    player.press("Battle", "Smash & Grab", "Blue", "Pick the crews", "b1", "Start a battle")
    game = player.session.game
    assert (game.state.scenario, game.state.battle.attacker) == ("smash-and-grab", "Blue")
    assert [fighter.id for fighter in crew(game, "Blue")] == ["b1"]
    player.press("Battle")
    assert {"Crew: b1. Left out: b0 and b2.", "Blue, attacker", "0 points"} <= set(written)
    take_out(game, "b1")
    end_round(game)
    player.wait(5)
    assert "Victory for Red, which kept most of the caskets shut." in written


def test_an_own_scenario_is_put_together_and_a_bad_value_is_refused(sit):
    player = sit(board("stand-off"))
    player.press("Battle", "Your own", "Surrounded", "Target", "Casualties")
    player.fill("Defender's crew", "random (d3)")
    own = player.state.own_scenario
    assert (own.deployment, own.scores, own.defender_crew) == ("surrounded", ("target",), "Random (D3)")
    player.fill("Defender's crew", "lots")
    assert "is not a crew" in player.notice
    assert player.state.own_scenario == own


def test_a_change_during_deployment_sets_the_battle_up_again(sit):
    game = board("looters")
    act(game, "start-battle")
    player = sit(game)
    player.press("Battle", "Scenario: Looters", "Sabotage")
    assert [feature.kind for feature in player.state.layout.features] == ["sabotage-target"]


def test_a_picked_crew_also_starts_the_battle_against_the_opponent(sit):
    player = sit(board("stand-off"))
    player.press("Battle", "Pick the crews", "r1", "Blue")
    assert player.session.game.opponent == ("Blue",)
    assert [fighter.id for fighter in crew(player.session.game, "Red")] == ["r1"]
