"""Naming a scenario, and putting one together."""

import pytest

from simulator import BadFile, load
from simulator.analysis.generator import generate
from simulator.analysis.opponent import play_next
from simulator.files.board import read_board
from simulator.files.board_writing import board_text
from simulator.scenarios.book import RECIPES
from tests import making
from tests.invariants import check_bases
from tests.making import act, refused
from tests.running import selene
from tests.scenarios.staged import board, crew, end_round, gangs, result, score, started, take_out

RAID = {
    "name": "Dock raid",
    "deployment": "Guarded",
    "scores": "Loot, casualties",
    "rounds": 6,
    "defender_crew": "random(d3 + 1)",
    "defender_reinforcements": 2,
}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Smash & Grab", "smash-and-grab"),
        ("SMASH AND GRAB", "smash-and-grab"),
        ("Standoff", "stand-off"),
        ("trap", "the-trap"),
    ],
)
def test_a_scenario_goes_by_its_name_or_title(typed, name):
    game = board(typed, attacker="red")
    assert (game.state.scenario, game.state.attacker) == (name, "Red")


@pytest.mark.parametrize(
    ("tables", "why"),
    [
        ({"scenario": "ambsh"}, 'did you mean "ambush"'),
        ({"attacker": "Green"}, 'attacker: there is no gang "Green"'),
        ({"own_scenario": {}}, '"scores" is missing'),
        ({"own_scenario": {"scores": []}}, "something must score"),
        ({"own_scenario": {"scores": ["kills"]}}, 'no way to score "kills"; the choice is'),
        ({"own_scenario": {"scores": ["loot", "caskets"]}}, "not both"),
        ({"own_scenario": {"scores": "casualties", "ends": "nothing left"}}, "must score caskets"),
        ({"own_scenario": RAID | {"attacker_crew": "Random"}}, 'attacker_crew: "Random" is not a crew'),
        ({"own_scenario": RAID | {"attacker_crew": "Custom (0)"}}, "at least one fighter"),
        ({"own_scenario": RAID | {"defender_reinforcements": "D20"}}, "is not a number such as"),
        ({"own_scenario": RAID | {"rounds": 0}}, "own_scenario: rounds"),
        ({"own_scenario": RAID | {"deploymnt": "trap"}}, 'did you mean "deployment"'),
        ({"own_scenario": RAID, "scenario": "ambush"}, "cannot name another"),
    ],
)
def test_a_bad_value_is_named(tables, why):
    with pytest.raises((BadFile, ValueError), match=why):
        making.table_of(*gangs(), size=(48, 48), **tables)


def test_an_own_scenario_plays_by_its_parts():
    game = started(RAID, 9, {"crew": 2})
    assert (len(crew(game, "Red")), len(crew(game, "Blue")), len(game.state.features("loot-casket"))) == (9, 3, 4)
    take_out(game, "r0")
    end_round(game)
    assert (len(crew(game, "Blue")), score(game)) == (5, {"Red": 0, "Blue": 3})
    for _ in range(5):
        assert result(game) is None
        end_round(game)
    assert result(game) == "Blue"


@pytest.mark.parametrize(
    ("keys", "dice", "outcome"),
    [
        ({"points": 3}, {}, None),
        ({"points": 2}, {}, "Red"),
        ({"ends": ["bottled"]}, {}, None),
        ({"ends": ["bottled"]}, {"bottle": 6}, "Red"),
        ({"scores": "relics", "rounds": 1, "ties": "defender"}, {}, "Blue"),
    ],
)
def test_what_ends_an_own_scenario(keys, dice, outcome):
    game = started({"scores": "casualties"} | keys)
    take_out(game, "b1")
    end_round(game, dice)
    assert result(game) == outcome


def test_it_survives_edits_undo_saves_and_board_writing(tmp_path):
    text = "# Friday's game\n" + making.board_text(*gangs(), setting="zone-mortalis", size=[48, 48], tile=[])
    game = board("hold the objectives", attacker="rolled")
    steps = (
        {"scenario": "ambush", "attacker": "Blue"},
        {"rules": {"rounds": 10}},
        {"own_scenario": RAID},
        {"own_scenario": {"rounds": 4, "scores": ["target"], "home_turf": True}},
        {"scenario": "looters", "attacker": "rolled"},
    )
    for keys in steps:
        act(game, "set", **keys)
        text = board_text(game.state, text)
        for written in (text, board_text(game.state)):
            read = read_board(written, "test").state
            assert all(
                getattr(read, key) == getattr(game.state, key)
                for key in ("scenario", "own_scenario", "attacker", "rules")
            )
    assert text.startswith("# Friday's game")
    game.undo()
    assert (game.state.own_scenario.name, game.state.rules.rounds) == ("Dock raid", 4)
    refused(game, "not both", "set", scenario="ambush", own_scenario={})
    act(game, "set", own_scenario={"deployment": "ambush"})
    act(game, "start-battle")
    game.save(tmp_path / "raid.selene")
    assert [moment.state for moment in load(tmp_path / "raid.selene").history] == [m.state for m in game.history]


@pytest.mark.parametrize("scenario", [recipe.name for recipe in RECIPES])
def test_a_generated_station_is_laid_out_for_a_scenario_and_an_automatic_battle_on_it_ends(scenario):
    game = generate(seed=5, table=(36, 24), scenario=scenario.upper())
    pieces = [len(game.state.features(kind)) for kind in ("loot-casket", "relic", "sabotage-target")]
    wanted = {"smash-and-grab": [5, 0, 0], "looters": [4, 0, 0], "border-dispute": [0, 2, 0], "sabotage": [0, 0, 1]}
    assert (game.state.scenario, pieces) == (scenario, wanted.get(scenario, [0, 0, 0]))
    assert (game.check()["errors"], game.check()["warnings"]) == ([], [])
    act(game, "set", rules={"rounds": 3})
    while play_next(game) is not None:
        pass
    check_bases(game.state)
    assert game.state.battle.phase == "over"


def test_the_commands_know_the_scenarios(tmp_path):
    assert {recipe.name for recipe in RECIPES} < set(selene("catalogue", "--json")["scenarios"])
    assert "to play Smash & Grab" in selene(
        "generate", "--seed", "1", "--scenario", "Smash & Grab", "-o", str(tmp_path / "a.toml")
    )
    assert list(selene("run", str(tmp_path / "a.toml"), "--json")["score"].values()) == [0, 0]
