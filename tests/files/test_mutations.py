"""Files and steps spoiled at random must work, or be refused in plain words. Whatever works must save."""

import json
import random
import re
import tomllib
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest
import tomlkit

from simulator import BadFile, IllegalStep, load
from simulator.files.board_writing import write_board
from simulator.files.mustering import muster
from simulator.files.rosters import TEMPLATE, read_roster
from simulator.files.saves import _digest
from simulator.files.vtt_import import import_map
from simulator.model.bundled import BOARDS as BUNDLED
from simulator.model.scenario_terms import DeploymentName, ScoreName
from simulator.rulebook import RULEBOOK
from simulator.rules.core.catalogue import SCENARIOS
from simulator.rules.rulebook import _form
from tests.files.samples import CROP, ganger, picture, yaktribe
from tests.files.spoiling import IN_JSON, ODD, assert_plain, mistyped, opened, seeds, spoiled
from tests.making import game_of

FORMATS = Path(__file__).parent / "formats"
SOURCE = FORMATS / "board-1.toml"
BOARDS = (SOURCE, FORMATS / "badzones-1.toml", BUNDLED / "delta-run.toml")  # one of each setting
STAT_LINES = """M WS BS S T W I A Ld Cl Wil Int
Vex (leader) 5" 3+ 4+ 3 4 2 4+ 1 6+ 7+ 8+ 9+
Weapons: 2x stub gun, Grenade Launcher w/Frag+Krak. Skills: Hurl
Krag 4 4 4 4 4 1 4 1 8 5 8 9 shotgun, mesh armour"""
OWN_SCENARIO = {
    "name": "Dock raid",
    "deployment": "guarded",
    "scores": ["loot", "casualties"],
    "ends": ["nothing-left"],
    "rounds": 8,
    "points": 3,
    "ties": "defender",
    "attacker_crew": "Hybrid (1+D3)",
    "defender_crew": "Random (D3+4)",
    "attacker_reinforcements": 2,
    "defender_reinforcements": "D3",
    "home_turf": True,
}
SCENARIO_WORDS = [*get_args(DeploymentName), *get_args(ScoreName), "Custom (0)", "Custom (99)", "Random (1)", "D6+99"]
TABLE_STEPS = [do for do, action in RULEBOOK.actions.items() if ".tabletop." in action.play.__module__]
SENSIBLE = {
    **dict.fromkeys(("fighter", "target", "fighters", "group", "include", "exclude"), ("ash", "bole", "cinder")),
    **dict.fromkeys(("shooter", "base", "bases", "name", "crew", "things"), ("A", "B", "ash", "bole")),
    **dict.fromkeys(
        ("to", "at", "point", "by", "source"), ([3, 3], [5, 4], [8.4, 3], [12, 3], [12, 10], [0, 6], [0, 12])
    ),
    **dict.fromkeys(("door", "bay", "feature", "vent"), ("west-door", "tanks:link", "bay", "duct")),
    **dict.fromkeys(("tile", "section"), ("pumps", "link", "tanks")),
    **dict.fromkeys(("weapon", "weapons", "second", "empty"), ("rivet gun", "smoke grenade", "stub gun")),
    **dict.fromkeys(("bearing", "distance", "facing", "oxygen", "wounds", "actions"), (0, 2, 90)),
    "scenario": tuple(SCENARIOS),
    "own_scenario": (OWN_SCENARIO,),
    "thrown": ({}, {"A": 2}, {"ash": 3}),
    "breached": (True, False),
    "state": ("open", "closed", "destroyed"),
    "kind": ("corridor", "compartment"),
    "status": ("active", "pinned", "injured", "out", "reserve"),
    "gang": ("Cawdor", "Delaque"),
}


def random_step(chance, among=RULEBOOK.actions):
    action = RULEBOOK.actions[chance.choice(list(among))]
    keys = [field.name for field in fields(_form(action.play))]
    step = {key: chance.choice(SENSIBLE[key]) for key in keys if key in SENSIBLE and chance.random() < 0.8}
    if chance.random() < 0.5:
        step[chance.choice(keys)] = chance.choice(ODD)
    return {"do": action.do, **step}


def assert_reopens_equal(game, path):
    game.save(path)
    assert [(m.state, m.events) for m in load(path).history] == [(m.state, m.events) for m in game.history]
    json.dumps(game.report(), allow_nan=False)


@pytest.mark.parametrize("seed", seeds(90))
def test_a_spoiled_board_works_or_gets_a_plain_message(seed, tmp_path):
    chance, path, text = random.Random(seed), tmp_path / "spoiled.toml", BOARDS[seed % 3].read_text(encoding="utf-8")
    text = tomlkit.dumps(spoiled(tomllib.loads(text), chance)) if seed % 4 else mistyped(text, chance)
    if not (game := opened(load, path, text)):
        return
    for fighter in game.state.on_board[:2]:
        assert game.sight((*fighter.at, fighter.z)).area > 0 and game.reach(fighter.id).is_valid
    game.check()
    json.dumps(dict(game.opening_shot() or {}), allow_nan=False)
    try:
        game.run()
    except IllegalStep as error:
        assert re.match(rf"{re.escape(str(path))}: step \d", str(error))
    assert_reopens_equal(game, tmp_path / "game.selene")


@pytest.mark.parametrize("seed", seeds(4))
def test_a_spoiled_save_opens_or_gets_a_plain_message(seed, tmp_path):
    chance, path = random.Random(seed), tmp_path / "spoiled.selene"
    text = (FORMATS / ("save-1.selene", "badzones-1.selene")[seed % 2]).read_text(encoding="utf-8")
    path.write_text(text, encoding="utf-8")
    whole, file = load(path), json.loads(text)
    for _ in range(10):
        game = opened(load, path, mistyped(text, chance))
        assert not game or game.state == whole.state
        other = spoiled(file["game"], chance, IN_JSON)  # as another program might write it, checksum and all
        opened(load, path, json.dumps(file | {"game": other, "sha256": _digest(other)}))


@pytest.mark.parametrize("seed", seeds(4))
@pytest.mark.parametrize("kind", ["csv", "json", "txt"])
def test_a_spoiled_roster_joins_or_gets_a_plain_message(kind, seed, tmp_path):
    chance, empty = random.Random(seed), game_of().state
    gang = yaktribe(ganger("Vex", "Bolt Pistol", {"name": "Stub Gun", "qty": "2"}), ganger("Late", status="Dead"))
    text = {"csv": TEMPLATE.read_text(encoding="utf-8-sig"), "json": gang, "txt": STAT_LINES}[kind]
    for turn in range(20):
        bad = (
            json.dumps(spoiled(json.loads(text), chance, IN_JSON))
            if kind == "json" and turn % 2
            else mistyped(text, chance)
        )
        if roster := opened(read_roster, tmp_path / f"gang.{kind}", bad):
            try:
                assert len(muster(empty, roster).fighters) == len(roster.fighters)
            except (BadFile, IllegalStep) as error:
                assert_plain(error)


@pytest.mark.parametrize("seed", seeds(4))
def test_a_spoiled_map_makes_a_board_that_opens_or_gets_a_plain_message(seed, tmp_path):
    chance, board, written = random.Random(seed), tmp_path / "map.toml", CROP | {"image": picture()}
    for turn in range(20):
        text = json.dumps(spoiled(written, chance, IN_JSON)) if turn % 3 else mistyped(json.dumps(written), chance)
        if opened(lambda path: import_map(path, board, force=True), tmp_path / "map.uvtt", text):
            assert load(board).sight((0.123, 0.456)).area > 0


@pytest.mark.parametrize("seed", seeds(12))
def test_an_odd_step_is_played_or_changes_nothing(seed, tmp_path):
    chance, game = random.Random(seed), load(SOURCE)
    if seed % 3:
        game.play(do="set", mode="free")
    for _ in range(80):
        before = list(game.history)
        try:
            game.play(**random_step(chance))
        except IllegalStep as error:
            assert_plain(error)
            assert game.history == before
    assert_reopens_equal(game, tmp_path / "game.selene")


@pytest.mark.parametrize("seed", seeds(4))
def test_an_odd_step_at_a_real_table_is_played_or_changes_nothing(seed, tmp_path):
    chance, game = random.Random(seed), load(SOURCE)
    for at in ([8, 8], [10, 3]):
        game.play(do="base", at=at)
    for _ in range(80):
        step, before = random_step(chance, [*TABLE_STEPS, "set", "remove-tile", "add-fighter"]), list(game.history)
        if step["do"] in TABLE_STEPS and chance.random() < 0.5 and "weapon" in step:
            step["weapon"] = chance.choice(("frag grenade", "boltgun", "heavy bolter"))
        try:
            game.play(**step)
        except IllegalStep as error:
            assert_plain(error)
            assert game.history == before
    assert_reopens_equal(game, tmp_path / "game.selene")


@pytest.mark.parametrize("seed", seeds(20))
def test_a_spoiled_scenario_of_ones_own_is_played_and_kept_or_gets_a_plain_message(seed, tmp_path):
    chance, path = random.Random(seed), tmp_path / "own.toml"
    own = spoiled(OWN_SCENARIO, chance, ODD if seed % 2 else SCENARIO_WORDS)
    own |= {} if seed % 4 else {"deployment": chance.choice(get_args(DeploymentName))}
    tables = tomllib.loads(BOARDS[seed % 3].read_text(encoding="utf-8")) | {"own_scenario": own, "step": []}
    if not (game := opened(load, path, tomlkit.dumps(tables))):
        return
    write_board(game.state, tmp_path / "again.toml")
    assert load(tmp_path / "again.toml").state.own_scenario == game.state.own_scenario
    for do in ("start-battle", "priority", "end-phase", "priority", "end-phase"):
        with suppress(IllegalStep):
            game.play(do=do)
    assert_reopens_equal(game, tmp_path / "game.selene")
