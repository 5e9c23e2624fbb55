"""`selene shot`, `run`, `check`, `catalogue` and `render`, and how any command ends."""

import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from simulator import load
from simulator.rules.rulebook import Rulebook
from tests.making import R, board_text, corridor, door, fighter, room
from tests.running import selene

ODD_NAMES = ["Liǎng 影 “Longshot” <b>&", "[bold]x", "=1+1", ":smile:", "[/]"]
MISS = {"do": "shoot", "fighter": "ash", "target": "bole", "dice": {"hit": 1, "wound": 6}}


def write_board(name="ash", **tables):
    fighters = fighter("ash", (6, 10), "lasgun", name=name, gang=name), fighter("bole", (6, 4), gang="Cawdor")
    layout = {"tile": [room(name=name), corridor("link", (12, 3))], "door": [door("room", "link", "open")]}
    Path("mine.toml").write_text(board_text(*fighters, **(layout | {"step": [MISS]} | tables)), encoding="utf-8")


@pytest.fixture(autouse=True)
def mine(in_an_empty_folder):
    write_board()


def in_a_process(*arguments, **environment):
    kept = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith("SDL_")}
    command = [sys.executable, "-m", "simulator", *arguments]
    return subprocess.run(command, env=kept | environment, capture_output=True, text=True, timeout=120)


def test_shot_reports_the_line_and_its_odds():
    found = selene("shot", "mine.toml", "ash", "bole", "--json")
    assert found["distance"] == pytest.approx(6 - 2 * R)
    assert (found["visible"], found["cover"], found["at_risk"]) == (True, "open", [])
    assert found["end"] == {"at": [6, 0], "on": "hull"}
    # It hits on 3+, and Strength 3 wounds the hull on 5+.
    assert found["odds"].items() >= {"hit": "2/3", "breach": "1/9", "method": "exact"}.items()
    assert "11.1% (1/9)" in selene("shot", "mine.toml", "ASH", "Bole")


def test_shot_takes_a_point_a_weapon_and_a_profile():
    options = "--point", "0,10", "--weapon", "Plasma-Gun", "--profile", "MAX", "--json"
    found = selene("shot", "mine.toml", "ash", *options)
    assert (found["end"], found["odds"]["breach"]) == ({"at": [0, 10], "on": "hull"}, "2/3")  # Strength 7: 3+


def test_a_target_that_cannot_be_shot_has_no_odds_and_a_reason():
    write_board(feature=[{"kind": "obstacle", "at": [6, 7], "height": 3}])
    found = selene("shot", "mine.toml", "ash", "bole", "--json")
    assert (found["visible"], found["odds"]["hit"], found["odds"]["breach"]) == (False, "0", "0")
    assert found["reason"]


def test_run_plays_the_steps():
    found = selene("run", "mine.toml", "--json")
    assert found["fighters"]["bole"].items() >= {"at": [6, 4], "status": "active"}.items()
    assert (found["breaches"], found["doors"]) == ([[6, 0]], {"room:link": "locked"})
    assert found["oxygen"] == {"room": 6, "link": 2}
    assert found["log"] and all(line in selene("run", "mine.toml") for line in found["log"])


def test_run_tells_people_where_air_is_short_and_which_doors_are_locked():
    write_board(step=[MISS, {"do": "end-phase"}])
    page = selene("run", "mine.toml")
    assert "Short of Oxygen: ash 5 of 6." in page and "Locked doors: the east door of ash." in page


def test_a_shot_that_cannot_miss_the_hull_speaks_of_no_miss():
    assert "\nRoll: the hull on 5+." in selene("shot", "mine.toml", "ash", "--point", "0,10")


def test_run_reports_a_save_without_running_a_rule(monkeypatch):
    played = selene("run", "mine.toml", "--json", "--save", "played.selene")
    load("mine.toml").save("unplayed.selene")
    monkeypatch.delattr(Rulebook, "play")
    assert selene("run", "played.selene", "--json") == played
    assert selene("run", "unplayed.selene", "--json")["breaches"] == []


@pytest.mark.parametrize("arguments", [("--seed", "41", "run", "mine.toml"), ("run", "mine.toml", "--seed", "41")])
def test_the_seed_counts_before_or_after_the_command(arguments):
    selene(*arguments, "--save", "game.selene")
    assert load("game.selene").state.seed == 41


def test_check_exits_with_1_only_for_a_broken_must_rule():
    found = selene("check", "mine.toml", "--json")
    assert (found["sections"], found["pockets"], found["errors"]) == ([["room"], ["link"]], [["room", "link"]], [])
    assert "scrubber" in found["warnings"][0]
    write_board(tile=[room()], door=[])
    assert "corridor" in selene("check", "mine.toml", "--json", code=1)["errors"][0]
    assert "Must: " in selene("check", "mine.toml", code=1)


def test_catalogue_lists_what_a_board_can_name():
    found, page = selene("catalogue", "--json"), selene("catalogue")
    assert list(found) == ["features", "environments", "weapons", "wargear", "skills", "traits", "scenarios", "boards"]
    for key, name in {
        "features": "docking-bay",
        "weapons": "lasgun",
        "wargear": "respirator",
        "boards": "the-wheel",
    }.items():
        assert name in found[key] and name in page


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_printed_as_plain_text(name):
    write_board(name)
    for command in (("shot", "mine.toml", name, "bole"), ("run", "mine.toml"), ("check", "mine.toml")):
        assert name in selene(*command)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run mien.toml --json", 'mien.toml: there is no such file or bundled board: did you mean "mine.toml"?'),
        ("check .", "directory" if os.name == "posix" else "selene: "),
        ("shot mine.toml ash boll", 'mine.toml: there is no fighter "boll": did you mean "bole"?'),
        ("shot mine.toml ash bole --weapon lasgnu", 'did you mean "lasgun"?'),
        ("shot mine.toml ash", "target"),
        ("shot mine.toml ash bole --point 1,1", "point"),
        ("shot mine.toml ash --point 1", "a point is two numbers"),
        ("run mine.toml --seed x", "--seed"),
        ("run mine.toml --save nowhere/game.selene", "game.selene: there is no folder nowhere"),
        ("run mine.toml --save mine.toml", "left alone"),
        ("render mine.toml -o a.png --size big", '--size: "big"'),
        ("render mine.toml -o a.png --size 99999x99999", "--size"),
        ("render mine.toml -o a.jpg", "must end in .png"),
        ("render mine.toml -o a.png --step 2", "--step: it has only 1 step"),
        ("render mine.toml -o nowhere/a.png", "a.png: there is no folder nowhere"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, message):
    assert message in selene(*arguments.split(), code=2)


def test_an_illegal_step_stops_the_run_with_its_number():
    write_board(step=[MISS, {"do": "move", "fighter": "ash", "to": [1, 1]}])
    assert "mine.toml: step 2 (move): " in selene("run", "mine.toml", "--save", "game.selene", code=2)
    assert not Path("game.selene").exists()


def test_render_draws_the_size_and_the_step_that_are_asked_for():
    selene("run", "mine.toml", "--save", "game.selene")
    pictures = []
    for board, step in (("mine.toml", "0"), ("mine.toml", "1"), ("game.selene", "0")):
        selene("render", board, "-o", "board.png", "--size", "900x640", "--step", step)
        pictures.append(Path("board.png").read_bytes())
    assert {(png[1:4], struct.unpack(">II", png[16:24])) for png in pictures} == {(b"PNG", (900, 640))}
    assert pictures[1] not in (pictures[0], pictures[2])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_with_no_screen_it_says_so_checks_a_shot_and_names_render():
    done = in_a_process()
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("There is no screen")
    assert "Breaches the hull" in done.stdout and "selene render cargo-spur" in done.stdout


def test_a_terminal_that_lacks_a_letter_still_gets_the_report():
    write_board(ODD_NAMES[0])
    done = in_a_process("run", "mine.toml", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Longshot" in done.stdout


def test_a_point_may_stand_for_the_target():
    shot = ("shot", "mine.toml", "ash")
    assert selene(*shot, "3,2.5", "--json") == selene(*shot, "--point", "3,2.5", "--json")
    assert "say what ash shoots at" in selene(*shot, code=2)


def test_no_summary_in_the_help_is_cut_short():
    assert "..." not in selene("--help").partition("Commands:")[2]


def test_run_names_a_winner_whose_gang_has_no_name():
    fighters = fighter("ash", (6, 10)), fighter("bole", (6, 4), gang="Cawdor")
    steps = [{"do": "set", "fighter": "bole", "status": "out"}]
    Path("mine.toml").write_text(board_text(*fighters, mode="battle", step=steps), encoding="utf-8")
    assert "The gang won." in selene("run", "mine.toml")
