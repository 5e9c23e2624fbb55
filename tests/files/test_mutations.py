"""Files and steps spoiled at random must work, or be refused in plain words. Whatever works must save."""

import json
import random
import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
import tomlkit

from simulator import BadFile, IllegalStep, load
from simulator.files.mustering import muster
from simulator.files.rosters import TEMPLATE, read_roster
from simulator.files.saves import _digest
from simulator.files.vtt_import import import_map
from simulator.model.bundled import BOARDS as BUNDLED
from simulator.rulebook import RULEBOOK
from simulator.rules.rulebook import _form
from tests.files.samples import CROP, ganger, picture, yaktribe
from tests.files.spoiling import ODD, assert_plain, mistyped, seeds, spoiled
from tests.making import game_of

FORMATS = Path(__file__).parent / "formats"
SOURCE = FORMATS / "board-1.toml"
BOARDS = (SOURCE, FORMATS / "badzones-1.toml", BUNDLED / "delta-run.toml")  # one of each setting
IN_JSON = [None, *(value for value in ODD if "date" not in repr(value))]
STAT_LINES = """M WS BS S T W I A Ld Cl Wil Int
Vex (leader) 5" 3+ 4+ 3 4 2 4+ 1 6+ 7+ 8+ 9+
Weapons: 2x stub gun, Grenade Launcher w/Frag+Krak. Skills: Hurl
Krag 4 4 4 4 4 1 4 1 8 5 8 9 shotgun, mesh armour"""
SENSIBLE = {
    **dict.fromkeys(("fighter", "target", "fighters", "group", "include", "exclude"), ("ash", "bole", "cinder")),
    **dict.fromkeys(("to", "at", "point", "by"), ([3, 3], [5, 4], [8.4, 3], [12, 3], [12, 10], [0, 6], [0, 12])),
    **dict.fromkeys(("door", "bay", "feature", "vent"), ("west-door", "tanks:link", "bay", "duct")),
    **dict.fromkeys(("tile", "section"), ("pumps", "link", "tanks")),
    **dict.fromkeys(("weapon", "weapons", "second", "empty"), ("rivet gun", "smoke grenade", "stub gun")),
    **dict.fromkeys(("bearing", "distance", "facing", "oxygen", "wounds", "actions"), (0, 2, 90)),
    "state": ("open", "closed", "destroyed"),
    "kind": ("corridor", "compartment"),
    "status": ("active", "pinned", "injured", "out", "reserve"),
    "gang": ("Cawdor", "Delaque"),
}


def random_step(chance):
    action = chance.choice(list(RULEBOOK.actions.values()))
    keys = [field.name for field in fields(_form(action.play))]
    step = {key: chance.choice(SENSIBLE[key]) for key in keys if key in SENSIBLE and chance.random() < 0.8}
    if chance.random() < 0.5:
        step[chance.choice(keys)] = chance.choice(ODD)
    return {"do": action.do, **step}


def assert_reopens_equal(game, path):
    game.save(path)
    assert [(m.state, m.events) for m in load(path).history] == [(m.state, m.events) for m in game.history]
    json.dumps(game.report(), allow_nan=False)


def opened(read, path, text):
    """None if it is refused, which must be in plain words that name the file."""
    path.write_text(text, encoding="utf-8")
    try:
        return read(path)
    except BadFile as error:
        assert str(error).startswith(f"{path}: ")
        assert_plain(error)
        return None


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
