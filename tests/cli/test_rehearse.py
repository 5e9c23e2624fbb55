"""`selene rehearse`, and the page that it writes."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from simulator import load
from simulator.analysis.rehearsal.report import CAVEAT
from tests.making import board_text, game_of, ours, room, theirs
from tests.running import selene

ODD_NAME = '<script>alert("&")</script>'


@pytest.fixture(autouse=True)
def odd_board(in_an_empty_folder):
    fighters = ours("me", (2, 6), "boltgun", gang=ODD_NAME), theirs("foe", (10, 6), "boltgun")
    Path("odd.toml").write_text(board_text(*fighters, name=ODD_NAME, tile=[room(name=ODD_NAME)]))


def rehearsed(*options, code=0):
    return selene("rehearse", "odd.toml", "--cores", "1", *options, code=code)


def test_the_command_reports_and_saves_any_one_battle():
    found = rehearsed("--battles", "6", "--seed", "3", "--json")
    assert found["battles"] == 6 == sum(found["wins"].values()) + found["draws"] and found["note"] == CAVEAT
    assert "not people's" in rehearsed("--battles", "2")
    rehearsed("--seed", "3", "--battle", "5", "--save", "five.selene")
    game = load("five.selene")
    assert game.cursor == 0
    end = game.history[-1].state
    assert found["results"][4] == {
        "winner": end.battle.winner,
        "rounds": end.battle.round,
        "breaches": len(end.breaches),
    }


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--battles", "0"], "from 1 to 100,000"),
        (["--battle", "0"], "numbered from 1"),
        (["--cores", "0"], "at least one core"),
        (["--save", "a.selene"], "needs --battle"),
        (["-o", "odd.toml"], "must end in .html"),
        (["-o", "nowhere/a.html"], "no folder"),
    ],
)
def test_bad_options_are_refused_before_any_battle(arguments, why):
    assert why in rehearsed(*arguments, code=2)


def test_the_page_needs_nothing_else_and_keeps_names_as_text():
    rehearsed("--battles", "4", "-o", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page
    assert page.count("src=") == page.count('src="data:image/png;base64,') == 4
    assert "href=" not in page and "url(" not in page
    assert "automatic opponent, not people" in page


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_shows_the_page_with_its_pictures(tmp_path):
    rehearsed("--battles", "4", "-o", "report.html")
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--window-size=1200,1600", f"--screenshot={tmp_path / 'seen.png'}"]
    subprocess.run(
        ["chromium", *flags, (tmp_path / "report.html").as_uri()], check=True, capture_output=True, timeout=60
    )
    colours = {colour: count for count, colour in Image.open("seen.png").convert("RGB").getcolors(2**24)}
    assert colours[128, 141, 166] > 5000  # the hull, which only the pictures have
    assert colours[255, 209, 102] > 1000  # bars


def test_the_page_names_no_weapon_that_only_a_secret_fighter_has():
    fighters = (
        ours("me", (1, 6), stats={"m": 1}),  # too far off for either to charge
        theirs("foe", (30, 6)),
        theirs("hidden", (11, 6), "plasma gun", secret=True, stats={"bs": 2}),
    )
    Path("b.toml").write_text(board_text(*fighters, tile=[room(), room("far", (24, 0))]))
    assert "Plasma gun" in selene("rehearse", "b.toml", "--battles", "24", "--cores", "1", "-o", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Other causes" in page and "plasma" not in page.lower()


def test_the_page_of_a_save_that_is_wound_back_keeps_its_later_secrets():
    fighters = ours("me", (2, 6), "boltgun"), theirs("foe", (10, 6), "boltgun"), theirs("Zorblax", (30, 6))
    game = game_of(*fighters, tile=[room(), room("far", (24, 0))])
    game.play(do="secret", things=["Zorblax"])
    game.undo()
    game.save("b.selene")
    assert "Zorblax" in selene("rehearse", "b.selene", "--battles", "2", "--cores", "1", "-o", "page.html")
    assert "Zorblax" not in Path("page.html").read_text(encoding="utf-8")


def test_the_page_names_no_secret_fighter():
    fighters = ours("me", (2, 6), "boltgun"), theirs("foe", (10, 6), "boltgun"), theirs("Zorblax", (30, 6), secret=True)
    Path("b.toml").write_text(board_text(*fighters, tile=[room(), room("far", (24, 0))]))
    assert "Zorblax" in selene("rehearse", "b.toml", "--battles", "2", "--cores", "1", "-o", "page.html")
    assert "Zorblax" not in Path("page.html").read_text(encoding="utf-8")
