"""`selene balance`, and what `selene rehearse` says of fairness and of earlier runs."""

import json
from pathlib import Path

import pytest
from PIL import Image

from simulator import load
from tests.analysis.lopsided import race
from tests.analysis.stand_ins import stand_in
from tests.making import board_text
from tests.running import selene


@pytest.fixture(autouse=True)
def board(in_an_empty_folder):
    Path("race.toml").write_text("# Mine\n" + board_text(**race((6, 6), name="Race")))


def balanced(*options, code=0):
    return selene("balance", "race.toml", "--cores", "1", *options, code=code)


def rehearsed(*options):
    return selene("rehearse", "race.toml", "--cores", "1", "--battles", "4", *options)


def test_a_cure_is_described_drawn_and_written(monkeypatch):
    stand_in(monkeypatch, 2, [2])
    assert "1. Edit 0." in balanced("-o", "fair.toml", "--picture", "fair.png", "--seed", "1")
    assert load("fair.toml").state.objectives == ((6, 6), (1, 1)) and load("fair.toml").state.seed == 0
    assert Path("fair.toml").read_text().startswith("# Mine\n") and Image.open("fair.png").size == (1200, 800)
    assert "--force" in balanced("-o", "fair.toml", code=2) and "--force" in balanced("-o", "race.toml", code=2)
    found = balanced("-o", "fair.toml", "--force", "--json", "--seed", "1")
    assert found["result"] == "cured" and 0.45 <= found["after"]["side"]["share"] <= 0.55


def test_with_no_cure_nothing_is_written_and_a_fair_board_is_copied(monkeypatch):
    stand_in(monkeypatch, 2, [0])
    assert "No cure was found" in balanced("-o", "fair.toml") and not Path("fair.toml").exists()
    stand_in(monkeypatch, 0, [1])
    assert "needs no edit" in " ".join(balanced("-o", "fair.toml").split())
    assert Path("fair.toml").read_text() == Path("race.toml").read_text()


def test_a_rehearsal_compares_with_the_previous_but_its_json_only_when_asked():
    first = rehearsed("--json")
    assert first["fairness"]["side"]["share"] == 1 and set(first["fairness"]) == {"side", "gang"}
    text = " ".join(rehearsed("--mirror", "-o", "page.html").split())
    assert "Since the previous run That was 4 battles, with no mirror." in text and "--mirror --battle 1" in text
    assert "Since the previous run" in Path("page.html").read_text(encoding="utf-8")
    assert rehearsed("--json") == first
    released = {key: first[key] for key in ("battles", "wins", "draws", "breached", "seed")}
    Path("old.json").write_text(json.dumps(released))
    assert rehearsed("--json", "--compare", "old.json")["previous"]["wins"] == first["wins"]
