"""Real windows on a virtual screen, worked by a real pointer and keyboard."""

import gc
import math
import os
import shutil
import subprocess
import sys
import time

import pygame
import pytest

from simulator import load
from simulator.files.saves.autosaves import Autosaves
from simulator.ui.shell.window import Screen, has_screen, open_window
from tests.making import R, fighter, game_of
from tests.ui.player import Gestures

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="real-window tests need Xvfb and xdotool"
)
PATIENCE = 20  # seconds; only a broken run waits this long


def xdotool(*words):
    return subprocess.run(
        ["xdotool", *map(str, words)], check=True, capture_output=True, text=True, timeout=PATIENCE
    ).stdout


@pytest.fixture
def desktop(request, monkeypatch, tmp_path):
    sizes = getattr(request, "param", ["1280x720"])
    screens = [word for index, size in enumerate(sizes) for word in ("-screen", str(index), f"{size}x24")]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screens]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        for folder in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(folder, str(tmp_path))
        yield
        pygame.display.quit()
        server.terminate()


class RealPlayer(Gestures):
    def __init__(self, game):
        assert has_screen()
        self.screen = Screen(game)
        self.app, self.window, self.at = self.screen.app, self.screen.window, None
        self.settle()
        self.window.focus()

    def do(self, *words, until):
        """Runs xdotool, and lets the window work until the event that it must cause has come."""
        xdotool(*words)
        deadline, events = time.monotonic() + PATIENCE, []
        while not any(event.type == until for event in events):
            assert time.monotonic() < deadline, f"nothing came of {words}"
            events += [pygame.event.wait(50), *pygame.event.get()]
        self.screen.handle(events)

    def settle(self):
        self.screen.handle(pygame.event.get())
        self.session.animation.skip()
        self.app.last_input = -math.inf
        self.screen.draw()

    def move(self, pixel):
        at = [round(corner + along) for corner, along in zip(self.window.position, pixel, strict=True)]
        if at != self.at:
            self.do("mousemove", *at, until=pygame.MOUSEMOTION)
        self.at = at

    def down(self):
        self.do("mousedown", 1, until=pygame.MOUSEBUTTONDOWN)

    def up(self):
        self.do("mouseup", 1, until=pygame.MOUSEBUTTONUP)

    def wheel(self, notches):
        self.do("click", "--repeat", abs(notches), "--delay", 1, 4 if notches > 0 else 5, until=pygame.MOUSEWHEEL)

    def key(self, *keys):
        for key in keys:
            self.do("key", key, until=pygame.KEYUP)
            self.settle()


def test_the_command_opens_a_window_rolls_the_opening_shot_and_keeps_it_on_quitting(desktop, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "simulator"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as selene:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--pid", selene.pid).split()[0]
            xdotool("windowfocus", "--sync", window, "sleep", 0.3, "key", "Return")
            # SDL reads the held keys when it first hears of the focus, and would add Ctrl to a Return that still waits.
            xdotool("sleep", 2, "key", "ctrl+q")
            assert (selene.communicate(timeout=PATIENCE)[0], selene.returncode) == ("", 0)
        finally:
            selene.kill()
    autosaves = Autosaves(tmp_path / "selene" / "autosaves")
    assert load(autosaves.all()[0].path).log[0].startswith("Vex fires the boltgun at Krag")
    assert not autosaves.take_crashed()


def test_a_name_and_a_stat_are_typed_into_the_panel(desktop):
    player = RealPlayer(game_of(fighter("ash", (2, 6))))
    player.click("ash")
    player.press("Edit", "Name")
    player.key("M", "o", "x")
    player.press("BS")  # a click elsewhere keeps what was typed
    player.key("2", "plus", "Return")
    ash = player.state.fighters["ash"]
    assert (ash.name, ash.stats.bs, player.app.toolbox.tool.key) == ("Mox", 2, "M")


def test_letters_that_our_font_lacks_are_typed_and_the_keys_repeat_as_before(desktop):
    player = RealPlayer(game_of(fighter("ash", (2, 6))))
    repeat = pygame.key.get_repeat()
    player.click("ash")
    player.press("Edit", "Name")
    player.screen.handle([pygame.Event(pygame.TEXTINPUT, text="Li 影子x")])
    player.key("BackSpace", "Return")
    assert player.state.fighters["ash"].name == "Li 影子" and pygame.key.get_repeat() == repeat


def test_one_tap_of_a_slow_command_is_one_press(desktop, monkeypatch):
    player, presses = RealPlayer(game_of()), []
    monkeypatch.setattr("simulator.ui.shell.controls.press_key", lambda app, key: presses.append(key))
    for key in ("Return", "Left"):
        player.do("keydown", key, until=pygame.KEYDOWN)
        time.sleep(0.5)  # the window is busy, while the timer repeats the key
        player.do("keyup", key, until=pygame.KEYUP)
    assert presses == ["Enter", "Left"]


def test_a_mac_looks_for_displays_again_and_keeps_its_game(desktop, monkeypatch):
    monkeypatch.setattr("simulator.ui.shell.window.LISTS_DISPLAYS_ONCE", ("x11",))
    player = RealPlayer(game_of(fighter("ash", (2, 6))))
    assert os.environ["SDL_VIDEO_MAC_FULLSCREEN_SPACES"] == "0"
    for label in ("Show", "Look for displays", "Show the room"):
        before = player.screen.window
        player.move(player.control(label).rect.center)
        player.down()
        player.up()
        player.window, player.at = player.screen.window, None
        player.settle()
        assert player.window is not before
    assert player.app.projector.takes_over
    player.window.focus()
    player.key("F5", "m")
    player.drag("ash", (4, 6))
    assert player.state.fighters["ash"].at == pytest.approx((4, 6), abs=0.1)


def test_the_box_that_is_typed_in_follows_its_field(desktop):
    player = RealPlayer(game_of())
    player.press("Table")
    player.click((2, 2))
    player.click((2, 2))
    player.press("West wall")
    before = player.control("West wall").rect.topleft
    player.window.size = 1100, 650
    player.settle()
    player.settle()
    assert player.app.typing.entry.rect.topleft == player.control("West wall").rect.topleft != before


def test_enter_in_the_name_box_saves(desktop, tmp_path):
    player = RealPlayer(game_of())
    player.press("Save")
    player.control("Folder").widget.commit(str(tmp_path))
    player.key("m", "i", "n", "e", "Return")
    assert (tmp_path / "mine.selene").exists()


def test_bases_stay_round_through_resizing_and_full_screen(desktop):
    player = RealPlayer(game_of(fighter("ash", (6, 6), base=60)))
    for change in ("F11", "F11", "F11", "F11", None):
        if change:
            player.key(change)
        else:
            player.window.size = 1100, 650
            player.settle()
        (x, y), surface = map(round, player.pixel("ash")), player.window.get_surface()
        base = pygame.mask.from_threshold(surface, player.app.gui.theme.gangs[0], (9, 9, 9)).get_bounding_rects()
        base = next(rect for rect in base if rect.collidepoint(x, y) and rect.w > 50)
        assert base.size == pytest.approx([60 / 25.4 * player.app.board_input.camera.scale] * 2, abs=4)


def take_a_turn(player):
    """Shoot the first enemy who can be shot, or else close in, using only what the panel offers."""
    state = player.state
    me = next(f for f in state.on_board if f.ready and f.gang == state.battle.turn)
    player.press(me.name, f"Activate {me.name}")
    for _ in range(2):
        if player.can("Stand Up"):
            player.press("Stand Up")
        elif (
            player.can("Operate door")
            and player.state.shut
            and player.session.game.history[-1].step["do"] != "operate-door"
        ):
            player.press("Operate door")
        elif player.can("Aim"):
            attack(player, me)
        while player.session.prompt:
            player.press("Roll the rest")
    if player.can("End activation"):
        player.press("End activation")


def attack(player, me):
    game = player.session.game
    enemies = [f for f in game.state.on_board if f.gang != me.gang]
    if target := next((f for f in enemies if game.shot(me.id, f.id).chances.hit), None):
        player.press("Shoot")
        player.click(target.id)
        player.press("Roll it" if player.can("Roll it") else "Move")
    elif (reach := game.reach(me.id).buffer(-0.3)).area:
        player.click(min(reach.convex_hull.exterior.coords, key=lambda at: math.dist(at, enemies[0].at)))


def test_a_whole_battle_is_played_with_the_mouse_alone(desktop):
    game = load("airlock-nine")
    game.play(do="set", rules={"rounds": 4})
    player = RealPlayer(game)
    player.press("Battle", "Start a battle")
    first = player.state.on_board[0]
    player.drag(first.id, player.state.on_board[-1].at[::-1])
    assert player.state.fighters[first.id].at == first.at and player.notice
    for _ in range(200):
        phase = player.state.battle.phase
        if phase == "over":
            break
        if phase == "action":
            take_a_turn(player)
        else:
            player.press("Next stage" if phase == "end" else "Roll for Priority")
        while player.session.prompt:
            player.press("Roll the rest")
    assert game.log[-1].startswith("The battle is over")
    assert {"priority", "activate", "move", "shoot", "end-stage"} <= {moment.step["do"] for moment in game.history[1:]}


@pytest.mark.parametrize("desktop", [["1280x720", "1024x768"]], indirect=True)
def test_the_audience_has_a_window_of_its_own_whose_clicks_stay_there(desktop):
    player = RealPlayer(load("airlock-nine"))
    player.press("Show", "Projector")
    projected = player.screen.projected
    assert projected and player.app.projector.labels and not pygame.display.get_allow_screensaver()
    # A virtual screen has no second monitor, so the audience's window lies over the operator's.
    projected.focus()
    player.settle()
    player.click_pixel(player.control("Build").rect.center)
    assert player.app.toolbox.tool.key == "S" and player.app.projector.ping and not player.app.ping
    player.key("F5")
    assert player.screen.projected is None and pygame.display.get_allow_screensaver()


def test_the_audience_can_have_an_ordinary_window_of_any_size(desktop):
    player = RealPlayer(load("airlock-nine"))
    player.press("Show", "Window")
    shared = player.screen.projected
    assert shared.resizable and shared.size == (960, 540) and player.can("Build")
    shared.size = 640, 400
    player.settle()
    assert player.app.projector.size == (640, 400) and player.app.projector.labels
    player.screen.handle([pygame.Event(pygame.WINDOWCLOSE, window=shared)])
    player.settle()
    assert player.screen.projected is None and not player.app.file_menu.has_quit


def test_an_unforeseen_error_saves_the_work_and_says_where(desktop, monkeypatch, tmp_path):
    def fail(*arguments):
        raise RuntimeError("a fault")

    game = game_of(fighter("ash", (2, 6)))
    game.play(do="place", fighter="ash", to=(5, 5))
    monkeypatch.setattr(Screen, "draw", fail)
    monkeypatch.setattr(pygame, "quit", pygame.display.quit)  # other tests still use the fonts
    monkeypatch.setattr(gc, "freeze", lambda: None)
    assert has_screen()
    with pytest.raises(SystemExit, match="Your game is saved in") as ended:
        open_window(game)
    assert load(str(ended.value).split("saved in ")[1].split(". The")[0]).state == game.state
    assert "a fault" in (tmp_path / "selene" / "last-error.txt").read_text()


def test_a_station_is_built_saved_reopened_and_shot_across(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    player = RealPlayer(load("airlock-nine"))
    player.press("Boards", "New station", "Corridor")
    player.click((15, 6))
    player.press("Compartment")
    player.click((24, 6))
    player.press("Rehearse", "Door")
    for door in sorted(player.state.shut):
        player.click((player.state.deck.door_spans[door][0][0], 6))
    player.press("Build", "Fighter")
    for gang, place in (("Blue", (8, 6)), ("Orange", (22, 6))):
        player.press(gang)
        player.click(place)
    player.press("Select", "Save the board", "Save here")
    player.press("Rehearse", "Boards", "Cargo Spur", "Boards", "My station")
    assert player.session.game.source == str(tmp_path / "My station.toml") and player.app.toolbox.tool.key == "S"
    # An autogun at Long range hits on 4+, and a miss wounds the far wall on 5+.
    assert "Breach 17%" in player.labels and not load(player.session.game.source).check()["errors"]


def test_a_saves_name_is_typed_at_once_and_esc_cancels(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    player = RealPlayer(load("airlock-nine"))
    player.key("ctrl+shift+s", "x", "Escape")
    assert not player.app.dialogs.open
    player.key("ctrl+shift+s", "f", "r", "i", "Return")
    assert [path.name for path in tmp_path.glob("*.selene")] == ["fri.selene"]


def test_a_base_is_typed_from_the_walls_of_its_own_room(desktop):
    player = RealPlayer(load("cargo-spur"))
    player.press("Table", "Clear gangs")
    for _ in ("put it down", "pick it"):
        player.click((26.8, 4))  # in line with an open door, and a corridor beyond it
    player.press("North wall")
    player.key("4", "Tab", "2", "Return")
    assert [base.at for base in player.state.loose_bases] == [pytest.approx((26 + R, 4 + R))]
