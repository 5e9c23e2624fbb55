"""Files of format 1, which every Selene must open: never write them again. The save is a battle on board-1.toml."""

import json
from pathlib import Path

import pytest

from simulator import load
from simulator.model.state import Breach, Cloud, Entry
from simulator.rules.rulebook import Rulebook

SAVE = Path(__file__).parent / "formats" / "save-1.selene"


@pytest.fixture
def game(monkeypatch):
    with monkeypatch.context() as patched:
        for way_in in ("read", "play"):
            patched.delattr(Rulebook, way_in)
        return load(SAVE)


def holds(whole, part):
    """Later versions may add keys, but lose none."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_it_opens_where_it_was_left_without_running_a_rule(game):
    state = game.state
    assert (state.name, state.layout.wall_thickness, state.rules.breach_marker) == ("Pump House", 0.25, 1.5)
    assert (state.battle.round, state.battle.phase) == (3, "end")
    # Ash shot the west wall from (4, 5), and recoiled an inch.
    assert state.breaches == (Breach((0.25, 5), "pumps"),)
    assert (state.fighters["ash"].name, state.fighters["ash"].at) == ("Ash Müller", (5, 5))
    assert state.doors == {"west-door": "locked", "link:tanks": "locked", "tanks:bay-shuttle": "closed"}
    assert state.clouds == (Cloud("smoke", (8, 6), 2.5),)
    # Bole crawled through the vent before the breach shut it, and Cinder came by shuttle.
    assert state.marks["duct"] == "locked"
    assert [state.tile_of(state.fighters[id].at).id for id in ("bole", "cinder")] == ["tanks", "bay-shuttle"]
    assert "The wall gives." in [moment.caption for moment in game.history]


def test_its_undone_end_phase_is_there_to_redo(game):
    assert game.redo()
    assert (game.state.oxygen["pumps"], game.state.fighters["ash"].at) == (5, (4, 5))
    assert not game.redo()


def test_all_that_it_holds_is_read(game, tmp_path):
    # A seed makes new moments, which are written from their states and not copied from the file.
    load(SAVE, seed=game.state.seed).save(tmp_path / "again.selene")
    again, stored = (json.loads(path.read_bytes())["game"] for path in (tmp_path / "again.selene", SAVE))
    assert holds(again, stored)


def test_it_plays_on_into_the_next_round(game):
    game.play(do="end-phase")
    assert (game.state.battle.round, game.state.oxygen["pumps"]) == (4, 5)


def test_a_badzones_save_holds_its_terrain_heights_and_ledger(tmp_path):
    stored = SAVE.with_name("badzones-1.selene")
    state = load(stored).state
    assert (state.layout.setting, state.environment) == ("sector-mechanicus", "ancient-manufactorum")
    assert (state.layout.picture.file, state.door("gate").ends) == ("yard.png", ((4, 21), (6, 22)))
    assert (state.fighters["ash"].z, state.fighters["cinder"].held_by) == (3, "waste-compactor-1")
    assert (state.marks, state.ledger) == ({"stack": "smoking"}, (Entry("Cawdor", "bole", "Lasting Injury roll", 1),))
    load(stored, seed=state.seed).save(tmp_path / "again.selene")
    assert holds(*(json.loads(path.read_bytes())["game"] for path in (tmp_path / "again.selene", stored)))


def test_the_badzones_board_still_plays():
    game = load(SAVE.with_name("badzones-1.toml"))
    game.run()
    assert (game.state.fighters["ash"].z, game.state.fighters["bole"].status) == (3, "out")


def test_a_board_of_format_1_still_reads():
    game = load(SAVE.with_name("board-1.toml"))
    state = game.state
    assert (state.name, state.seed, state.layout.wall_thickness, state.rules.rounds) == ("Pump House", 7, 0.25, 4)
    assert state.oxygen == {"pumps": 5, "link": 2, "tanks": 6}
    assert state.doors == {"west-door": "open", "link:tanks": "locked"}
    assert [breach.at for breach in state.breaches] == [(24, 11.75)]  # on the wall's inner face
    assert [(p.name, p.long, p.strength) for p in state.weapon("rivet gun").profiles] == [
        ("hot", 18, 5),
        ("cold", 18, 3),
    ]
    assert state.battle.phase == "deployment"
    game.run()
    assert (game.cursor, game.state.battle.phase) == (2, "action")
