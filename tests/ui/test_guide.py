"""A player follows each page of the guide, and meets every name that it has in bold."""

import re
from pathlib import Path

import pytest
from PIL import Image

from simulator.analysis.balance import balance
from simulator.analysis.rehearsal import rehearse
from simulator.ui.panels.rehearsal.report import ReportPage
from tests.analysis.lopsided import race
from tests.analysis.stand_ins import stand_in
from tests.making import game_of

GUIDE = Path(__file__).parents[2] / "docs" / "guide"


@pytest.fixture
def read(sit, written, request):
    """Sits down at a board. The test's name is the page's, which is checked against all that the window then shows."""
    labels = set()

    def sit_down(game="cargo-spur"):
        player = sit(game, size=(1280, 720))
        draw = player.draw

        def draw_and_look():
            draw()
            labels.update(control.widget.label for control in player.app.gui.controls)

        player.draw = draw_and_look
        player.settle()
        return player

    yield sit_down
    page = GUIDE / f"{request.node.name.removeprefix('test_').replace('_', '-')}.md"
    named = {" ".join(name.split()) for name in re.findall(r"\*\*(.+?)\*\*", page.read_text(encoding="utf-8"), re.S)}
    seen = {words.casefold() for words in (*labels, *written)}
    assert {name for name in named if name.casefold() not in seen} == set()


def wait_for(player, label):
    for _ in range(2000):
        if player.can(label):
            return
        player.wait(1)
    raise AssertionError(f"{label} never came")


def test_every_page_is_followed():
    assert {f"test_{page.stem.replace('-', '_')}" for page in GUIDE.glob("*.md")} <= set(globals())


def test_first_look(read):
    player = read()
    player.press("Roll it")
    assert player.session.game.cursor == 1
    player.press("Undo", "Shoot", "Help")
    player.key("Esc")
    player.press("Boards", "The Gantries", "Tilted", "Plan")
    assert player.state.name == "The Gantries"


def test_game_night(read):
    player = read()
    player.press("Table", "Clear gangs", "Missed")
    for place in ((27.5, 9.5), (35, 5.5)):
        player.click(place)
    player.press("Breached", "End round")
    assert len(player.state.breaches) == 1 and player.state.round == 2
    player.press("Lay out")


def test_building(read, tmp_path):
    player = read()
    player.press("Build", "Generate")
    player.fill("Seed", "12")
    player.fill("Table", "4x3 ft")
    player.fill("Tiles", "4 compartments, 6 straights, 4 corners, 2 T")
    player.press("Use this station")
    assert len(player.state.gangs) == 2 and player.state.name != "Cargo Spur"

    player.press("Boards", "New station", "Tiles", "Terrain", "Higher", "Walls", "Zones", "Scenario", "Board")
    Image.new("RGB", (40, 40)).save(tmp_path / "table.png")
    player.press("Lay a photo under it…")
    player.fill("Folder", str(tmp_path))
    player.press("table.png")


def test_gangs(read):
    player = read()
    player.press("Build", "Gangs", "Import…", "Cancel")
    player.press("Gangs", "Escher…", "Replace Orlock", "Keep in my library", "Add to the board")
    assert set(player.state.gangs) == {"Escher", "Goliath"}
    player.press("Rehearse", "Move")
    player.click("krag")
    player.press("Edit")


def test_battle(read):
    player = read()
    player.press("Menu", "Close the menu", "Battle", "Stand-off", "Hold the objectives", "Quick", "Goliath")
    player.press("Roll for Priority")
    wait_for(player, "Suggest")
    player.press("Select Vex", "Activate Vex", "Suggest")
    wait_for(player, "Play it")
    player.press("Cancel", "Battle", "Nobody", "Done", "End activation", "End", "History")
    player.session.play(do="set", phase="over")
    player.press("Move")


def test_fair(read, monkeypatch):
    player = read(game_of(**race((6, 6))))
    rehearsals, game = player.app.commands.rehearsals, player.session.game
    player.press("Battle", "200")
    rehearsals.page = ReportPage(rehearse(game, 12, cores=1), rehearsals.watch)
    rehearsals.show_report()
    player.settle()
    player.press("Bloodiest", "Back to my board")
    assert player.session.game is game
    stand_in(monkeypatch, 2, [1, 1])
    rehearsals.propose(balance(game, cores=1))
    player.settle()
    player.press("Accept")
    assert len(player.state.objectives) == 3
    player.press("Undo", "Risk", "Build", "Print")


def test_showing(read):
    player = read()
    player.press("Menu", "Close the menu", "Show", "Marks", "Tracker", "Mute", "Play the guided tour")
    assert player.app.presenter.showing
