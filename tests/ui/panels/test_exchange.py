import json
from dataclasses import replace

import openpyxl
import pillow_heif
import pygame
import pytest
from PIL import Image

from simulator import load
from simulator.analysis.generator import generate
from simulator.files.rosters import TEMPLATE
from simulator.model.bundled import BOARDS
from simulator.rules.core.catalogue import traits_called, traits_of
from tests.making import fighter, game_of

LINE = '5" 4+ 2+ 3 3 1 4+ 1 7+ 7+ 7+ 7+'


def drop(player, path):
    player.send(pygame.DROPFILE, file=str(path))
    player.settle()


def test_a_generated_board_does_not_mix_with_the_file_that_was_open(sit, tmp_path):
    game = load("airlock-nine")
    game.play(do="end-phase")
    game.save(mine := tmp_path / "mine.selene")
    before, player = mine.read_bytes(), sit(load(mine))
    player.press("Boards", "Generate…")
    player.fill("Compartments", "3")
    player.press("Use this station")
    station = player.state
    assert sum(tile.kind == "compartment" for tile in station.layout.tiles) == 3
    player.key("Ctrl+S")
    assert player.can("Save here")
    player.key("Esc", "Ctrl+Z")
    assert player.state is station
    assert mine.read_bytes() == before


def test_an_impossible_station_says_why_and_cannot_be_used(sit, written):
    player = sit("airlock-nine")
    player.press("Boards", "Generate…")
    player.fill("Table", "24x24")
    player.fill("Compartments", "9")
    assert any("cannot fit a table" in words for words in written)
    assert not player.can("Use this station")
    player.key("Enter")
    assert player.state.name == "Airlock Nine"
    player.fill("Table", "any")
    assert player.can("Use this station")


def test_a_dropped_roster_replaces_a_gang_in_one_step(sit, tmp_path, written):
    player = sit("airlock-nine")
    before = player.state
    (roster := tmp_path / "gang.csv").write_text(TEMPLATE.read_text().replace("autogun", "zapper"))
    drop(player, roster)
    assert "Kept, but not simulated: zapper." in written
    player.press("Replace Escher", "Add to the board")
    assert player.state.gangs == ["My Gang", "Van Saar"]
    assert player.session.files.save(tmp_path / "game.selene")
    assert load(tmp_path / "game.selene").state == player.state
    player.key("Ctrl+Z")
    assert player.state is before


def test_a_rosters_preview_shows_rank_and_skills(sit, tmp_path, written):
    (roster := tmp_path / "gang.csv").write_text("Name,Rank,M,Weapons,Skills\nZed,champion,5,lasgun,Nerves of Steel")
    drop(sit(game_of()), roster)
    assert {"Champion", "Lasgun", "Nerves of Steel"} <= set(written)


def test_a_workbook_is_chosen_and_its_dead_leave_until_undone(sit, tmp_path, written):
    (board := tmp_path / "mine.toml").write_bytes((BOARDS / "airlock-nine.toml").read_bytes())
    book = openpyxl.Workbook()
    for row in (["Name", "Gang", "Status"], ["Nyx", "Escher", "KIA"]):
        book.active.append(row)
    book.save(tmp_path / "gang.xlsx")
    player = sit(load(board))
    before = player.state
    player.press("Boards", "Import…", "gang.xlsx")
    assert "Nyx is dead, and leaves the board." in written
    player.press("Add to the board")
    assert set(before.fighters) - set(player.state.fighters) == {"nyx"}
    player.key("Ctrl+Z")
    assert player.state is before


def test_a_roster_with_nobody_fit_is_shown_but_cannot_be_added(sit, tmp_path, written):
    (roster := tmp_path / "gang.csv").write_text("Name,Status\nZed,Retired")
    drop(player := sit("airlock-nine"), roster)
    assert "Zed has retired, and is left out." in written and not player.can("Add to the board")


@pytest.mark.parametrize("name", ["table.JPG", "table.png", "table.webp", "IMG_0001.HEIC"])
def test_a_dropped_picture_goes_to_tracing(sit, tmp_path, name):
    pillow_heif.register_heif_opener()
    Image.new("RGB", (128, 64), "teal").save(tmp_path / name)
    drop(player := sit("airlock-nine"), tmp_path / name)
    player.press("Square it up")
    assert player.state.layout.picture.file.endswith(name)


def test_a_bad_roster_is_a_notice(sit, tmp_path):
    player = sit("airlock-nine")
    (roster := tmp_path / "gang.csv").write_text("Name,M,Sv\nVex,5,6")
    drop(player, roster)
    assert "2026 edition" in player.notice
    assert not player.app.dialogs.open


def test_a_pasted_stat_line_joins_a_gang(sit, written):
    player, name = sit("airlock-nine"), "Liǎng 影 “Longshot” <b>&"
    player.press("Boards", "Paste fighters…")
    player.fill("Stat line", f"{name} {LINE} Long-Las")
    player.fill("Gang", "escher")
    assert name in written
    player.press("Add to the board")
    added = player.state.fighter(name)
    assert (added.gang, added.stats.bs, added.weapons[0].name) == ("Escher", 2, "long las")
    assert player.state.tile_of(added.at).id == "lock"


def test_exports_ask_before_replacing_and_a_map_comes_back(sit, tmp_path):
    (board := tmp_path / "mine.toml").write_bytes((BOARDS / "airlock-nine.toml").read_bytes())
    (plan := tmp_path / "Airlock Nine.pdf").write_text("mine")
    player = sit(load(board))
    player.press("Boards", "Print or export…", "Save the plan as PDF…", "Save here")
    assert plan.read_text() == "mine"
    player.press("Replace it")
    assert plan.read_bytes().startswith(b"%PDF")
    player.press("Boards", "Print or export…", "Escher…", "Save here")
    assert len((tmp_path / "Escher.csv").read_text(encoding="utf-8").splitlines()) == 1 + 4
    player.press("Boards", "Print or export…", "Save as Universal VTT…", "Save here")
    player.sit_out_the_long_job()
    assert len(json.loads((tmp_path / "Airlock Nine.dd2vtt").read_text())["portals"]) == 5
    player.press("Boards", "Import…", "Airlock Nine.dd2vtt", "Make it here")
    assert (player.state.layout.setting, len(player.state.doors)) == ("zone-mortalis", 5)
    assert (tmp_path / player.state.layout.picture.file).is_file()


def test_a_map_is_painted_while_the_window_goes_on_and_cancelling_writes_nothing(sit, tmp_path, written):
    player = sit("airlock-nine")
    player.press("Build", "Print")
    player.fill("Inches to a square", "wide")
    player.press("Save as Universal VTT…")
    assert "wide" in player.notice and not player.can("Save here")
    player.fill("Inches to a square", "3")
    player.press("Save as Universal VTT…")
    player.fill("Folder", str(tmp_path))
    player.press("Save here")
    assert "Painting Airlock Nine.dd2vtt" in written
    player.press("Cancel")
    assert not player.app.file_menu.long_job.workers and not list(tmp_path.glob("*.dd2vtt"))


def test_a_ready_made_gang_joins_from_the_add_tool(sit):
    player = sit(game_of())
    player.key("A")
    player.press("Goliath…", "Add to the board")
    assert player.state.gangs == ["Goliath"] and len(player.state.on_board) > 3


def test_unknown_kit_is_given_a_profile_under_edit(sit):
    player = sit(game_of(fighter("ash", (2, 6), wargear=["shock whip"])))
    player.key("M")
    player.click("ash")
    player.press("Edit", "Shock whip is a weapon…")
    player.fill("Strength", "S+1")
    player.fill("Traits", "Shock, Versatile")
    player.press("Keep the weapon")
    (whip,) = player.state.fighters["ash"].weapons
    assert traits_of(whip.profiles[0]) >= traits_called("Melee", "Shock") and whip.profiles[0].strength_for(3) == 4
    player.press("A weapon of your own…", "Gun")
    player.fill("Name", "needle rifle")
    player.press("Keep the weapon")
    assert player.state.fighters["ash"].weapons[1].profiles[0].long == 24
    player.press("Change shock whip…")
    player.fill("AP", "-1")
    player.press("Keep the weapon")
    assert player.state.fighters["ash"].weapons[0].profiles[0] == replace(whip.profiles[0], ap=-1)


def test_the_last_game_is_offered_at_the_top_of_boards(sit):
    player = sit(game_of(fighter("ash", (2, 6))))
    player.session.play(do="place", fighter="ash", to=(5, 5))
    player.session.play(do="place", fighter="ash", to=(7, 7))
    player.session.files.autosave(now=True)
    player.key("Ctrl+Z")
    player.app.file_menu.quit()
    player = sit("cargo-spur")
    player.press("Boards")
    player.press(next(c.widget.label for c in player.app.gui.controls if c.widget.label.startswith("Carry on")))
    assert player.state.fighters["ash"].at == (5, 5)


@pytest.mark.parametrize(("answer", "strength"), [((), 5), (("Add it on top",), 7)])
def test_the_preview_asks_whether_a_card_counts_its_harness(sit, answer, strength):
    player = sit(load("airlock-nine"))
    player.press("Boards", "Paste fighters…")
    player.fill("Stat line", 'Brakk 5" 4+ 4+ 5 4 1 4+ 1 7+ 7+ 7+ 7+ lasgun, Servo harness - Full')
    player.press(*answer, "Add to the board")
    assert player.state.fighter("Brakk").stats.s == strength


def test_a_clubs_gangs_take_the_places_of_a_generated_stations_samples(sit, tmp_path, written):
    player = sit(generate(seed=1))
    samples = player.state.gangs
    for gang in ("Vipers", "Kings", "Rats"):
        (roster := tmp_path / f"{gang}.csv").write_text(f"Name,Gang,M\n{gang} boss,{gang},5")
        drop(player, roster)
        player.press("Add to the board")
    assert player.state.gangs == ["Vipers", "Kings", "Rats"]
    assert {zone.gang for zone in player.state.zones} == {"Vipers", "Kings"}
    assert {f"Everyone in {gang} leaves the board." for gang in samples} <= set(written)
    assert any(words.startswith("That makes 3 gangs") for words in written)


@pytest.mark.parametrize("workspace", ["Table", "Build", "Rehearse"])
@pytest.mark.parametrize("way", [("Cargo Spur",), ("Generate…", "Use this station")])
def test_a_board_opens_in_the_workspace_that_asked_for_it(sit, workspace, way):
    player = sit("airlock-nine")
    player.press(workspace, "Boards", *way)
    assert player.state.name != "Airlock Nine" and player.app.operator.workspace.name == workspace


@pytest.mark.parametrize(
    ("name", "file"), [("Widow's Reach", "Widow's Reach"), ("Smash & Grab: A/7-b?", "Smash & Grab A 7-b")]
)
def test_a_file_and_an_autosave_keep_what_they_can_of_the_boards_name(sit, name, file):
    player = sit("airlock-nine")
    player.session.play(do="set", name=name)
    player.session.files.autosave(now=True)
    player.key("Ctrl+S")
    assert player.control("Name").widget.value == player.session.files.autosaves.all()[0].name == file
