"""The window as a whole: its layout, its keys, and keeping work safe."""

from itertools import combinations

import pygame
import pytest

from simulator import load
from simulator.model.bundled import board_names
from simulator.ui.panels.file_chooser import FileChooser
from tests.making import board_text, fighter, game_of, room
from tests.ui.fumbling import WORKSPACES, Fumbler, kept_in


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3840, 2160)])
def test_everything_fits_and_no_label_covers_another_or_a_fighter(sit, size):
    for board in board_names():
        player = sit(board, size=size)
        camera, rects = player.app.board_input.camera, [rect for _, rect in player.app.labels]
        assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
        for one in player.state.on_board:
            x, y = camera.to_screen(one.at)
            base = pygame.Rect(x, y, 0, 0).inflate(2 * one.radius * camera.scale, 2 * one.radius * camera.scale)
            assert player.app.frame.board.contains(base) and base.collidelist(rects) < 0
        shown = [control.rect for control in player.app.gui.controls if control.rect.h]
        assert not any(a.colliderect(b) for a, b in combinations(shown, 2))
        assert all(map(player.surface.get_rect().contains, shown))


def test_clicks_land_when_the_surface_is_larger_than_the_window(sit):
    player = sit("cargo-spur", size=(1920, 1080), ratio=1.5)
    player.press("Move")
    for id in ("tarn", "hask"):
        player.click(id)
        assert player.session.selection.ids == [id] and player.at[0] < 1280


@pytest.mark.parametrize(
    ("key", "scancode"), [(pygame.K_z, pygame.KSCAN_Y), (ord("я"), pygame.KSCAN_Z)], ids=["German", "Russian"]
)
def test_ctrl_z_undoes_on_other_layouts(sit, key, scancode):
    player = sit(game_of(fighter("ash", (2, 6))))
    player.drag("ash", (5, 5))
    player.send(pygame.KEYDOWN, key=key, scancode=scancode, mod=pygame.KMOD_LCTRL, unicode="")
    assert player.state.fighters["ash"].at == (2, 6)


def test_help_opens_and_closes(sit, written):
    player = sit("airlock-nine", size=(1280, 720))
    player.key("?")
    assert "Point first, then roll" in written and not player.can("Boards")
    player.key("Esc")
    assert player.can("Boards")


def test_an_idle_window_has_nothing_to_draw(sit):
    player = sit("airlock-nine", size=(1280, 720))
    player.key("Enter")
    player.wait(10)
    assert player.app.wait == float("inf")


def test_deleted_fighters_are_recovered_after_a_crash(sit):
    player = sit(game_of(), size=(1280, 720))
    player.key("A")
    for place in range(10):
        player.click((1 + 2 * (place % 5), 3 + 3 * (place // 5)))
    player.wait(5)
    player.session.files.autosave()
    player.key("M")
    player.drag((0.1, 0.1), (11, 11))
    player.key("Delete")
    player.wait(5)
    player.session.files.autosave()
    assert not player.state.fighters

    again = sit("airlock-nine", size=(1280, 720))
    again.press(next(c.widget.label for c in again.app.gui.controls if "10 steps" in c.widget.label))
    assert len(again.state.fighters) == 10


def test_opening_another_board_keeps_the_work_and_the_first_file(sit, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(text := board_text(fighter("ash", (2, 6))))
    player = sit(str(path), size=(1280, 720))
    player.drag("ash", (5, 5))
    player.press("Boards", "Airlock Nine")
    player.key("Ctrl+Z", "Ctrl+S", "Esc")
    assert "ash" not in player.state.fighters and path.read_text() == text
    assert load(player.session.files.autosaves.all()[0].path).state.fighters["ash"].at == (5, 5)


def test_saving_asks_before_it_replaces_a_file_and_reopens_the_same(sit, tmp_path):
    (tmp_path / "taken.selene").write_text("mine")
    player = sit(game_of(fighter("ash", (2, 6))), size=(1280, 720))
    player.drag("ash", (5, 5))
    for name, answer in (("taken", ["Cancel"]), ("game", [])):
        player.key("Ctrl+S")
        player.fill("Folder", str(tmp_path))
        player.fill("Name", name)
        player.press("Save here", *answer)
    saved = player.state
    player.key("Ctrl+O")
    player.press("taken.selene")
    assert "taken.selene" in player.notice and (tmp_path / "taken.selene").read_text() == "mine"
    player.press("game.selene")
    assert player.state == saved and player.state is not saved


def test_it_will_not_quit_in_silence_when_the_work_cannot_be_kept(sit, tmp_path):
    (tmp_path / "autosaves").write_text("a file where the folder should be")
    player = sit(game_of(fighter("ash", (2, 6))), size=(1280, 720))
    player.drag("ash", (5, 5))
    player.send(pygame.QUIT)
    player.settle()
    assert not player.app.file_menu.has_quit and player.can("Save as…")


@pytest.mark.parametrize("workspace", WORKSPACES)
def test_random_inputs_never_crash_or_stick(workspace, tmp_path):
    with kept_in(tmp_path):
        player = Fumbler("airlock-nine", tmp_path, workspace, seed=workspace)
        for _ in range(150):
            player.fumble()
        player.send(pygame.WINDOWFOCUSLOST)
        player.key(*["Esc"] * 8, "T", "M")  # by way of Build, since Table has no tool keys
        assert player.app.toolbox.tool.key == "M" and player.session.game is player.session.main
        assert not (player.session.prompt or player.session.dragged_state)
        player.assert_nothing_is_lost(tmp_path / "last.selene")


def test_a_fumbler_can_choose_no_file_outside_their_folder(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    with kept_in(inside):
        chooser = FileChooser("Save", tmp_path, (".selene",), (chosen := []).append, "../out")
        chooser.typed("..")
        chooser.finish()
        chooser.name = "in"
        chooser.finish()
    assert chosen == [inside / "in.selene"]


def test_playing_on_from_the_start_of_a_reopened_save_keeps_its_later_steps(sit, tmp_path):
    game = game_of(fighter("ash", (2, 6)))
    for x in (3, 4, 5):
        game.play(do="place", fighter="ash", to=(x, 6))
    game.save(tmp_path / "game.selene")
    player = sit(str(tmp_path / "game.selene"), size=(1280, 720))
    player.key("Home")
    player.drag("ash", (9, 9))
    assert "autosave" in player.notice
    player.key("Ctrl+S")
    assert load(player.session.files.autosaves.all()[-1].path).history[-1].state == game.state


def test_a_name_keeps_away_from_other_bases(sit):
    """Above is the first choice, and there each would lie against the next one's base."""
    places = {"Alpha": (6, 4), "Bravo": (6, 6.2), "Charlie": (6, 8.4)}
    player = sit(game_of(*(fighter(name, at) for name, at in places.items()), tile=[room(), room("b", (0, 12))]))
    player.key("M")
    for name, rect in (label for label in player.app.labels if label[0] in places):
        gaps = {other: abs(player.pixel(at)[1] - rect.centery) for other, at in places.items()}
        assert all(gaps[name] < gap - 20 for other, gap in gaps.items() if other != name)
    assert places.keys() <= set(player.labels)
