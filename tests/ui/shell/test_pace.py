"""Hurrying and skipping a step, the mute, and saving a film."""

import numpy as np
import pytest
from PIL import Image

from simulator.ui.panels.file_chooser import FileChooser
from simulator.ui.projector.sounds import RATE, VOICES, Speaker, samples_of
from tests.making import duel


def shooting(sit):
    player = sit(duel("lasgun"), size=(1280, 720))
    fire(player)
    return player, player.session.animation


def fire(player):
    player.session.play(do="shoot", fighter="me", target="foe", dice={"hit": 6, "wound": 1, "firepower": 1})
    player.draw()


def click_at_once(player, label):
    next(control for control in player.app.gui.controls if control.widget.label == label).widget.press()


def test_a_step_can_be_hurried_and_skipped_by_tap(sit):
    player, animation = shooting(sit)
    player.wait(0.2)
    left = animation.playback.seconds - animation.elapsed
    assert animation.shown.fighters["foe"].status == "active"
    click_at_once(player, "Faster")
    assert animation.running and animation.playback.seconds - animation.elapsed < left * 0.6
    click_at_once(player, "Skip")
    assert not animation.running and animation.shown.fighters["foe"].status == "pinned"


def test_the_pace_is_a_setting(sit):
    player, animation = shooting(sit)
    usual = animation.playback.seconds
    player.press("Menu", "Settings", "Slow")
    player.key("Ctrl+Z")
    fire(player)
    assert animation.playback.seconds > 1.5 * usual


def test_the_room_hears_each_beat_unless_it_is_muted(sit, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda self, name, occasion: heard.append(name))
    player, _ = shooting(sit)
    assert not heard
    player.key("F5", "Ctrl+Z")
    fire(player)
    assert "zap" in heard
    player.key("F4", "Ctrl+Z")
    heard.clear()
    fire(player)
    assert not heard


@pytest.mark.parametrize("name", VOICES)
def test_each_sound_is_short_audible_and_ends_in_silence(name):
    wave = np.frombuffer(samples_of(VOICES[name]), np.int16)
    assert len(wave) < 1.5 * RATE and 2000 < abs(wave).max() < 20000 and abs(wave[-20:]).max() < 50


def test_the_window_saves_a_film(sit, tmp_path):
    player, _ = shooting(sit)
    filming = player.app.commands.filming
    player.app.preferences.change(style="plain")
    player.press("Menu", "Save a film…")
    filming.size, FileChooser.last_folder = (320, 240), tmp_path
    player.press("Record…", "Save here")
    while "film" in player.session.tasks.running:
        player.session.tasks.run()
    with Image.open(next(tmp_path.glob("*.webp"))) as film:
        assert film.size == (320, 240) and film.n_frames > 40


def test_a_film_of_no_steps_is_refused_in_a_notice(sit, tmp_path):
    player = sit("airlock-nine")
    player.app.file_menu.exchange.exporter.folder = lambda: tmp_path
    player.press("Menu", "Save a film…", "Record…", "Save here")
    assert "no steps to show" in player.notice and not list(tmp_path.glob("*.webp"))
