import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from simulator import load
from simulator.files.replacing import WouldReplace, need_own
from simulator.ui.kit.theme import BRIGHT, DARK
from simulator.ui.projector.recording import Recording


@pytest.mark.parametrize("theme", [DARK, BRIGHT], ids=lambda theme: theme.name)
@pytest.mark.parametrize("chapter", ["A failed leap", "Knockback and recoil"])
def test_the_deck_has_its_own_colour_in_every_chapter(chapter, theme, tmp_path):
    game = load("tour")
    game.run()
    recording = Recording(game.history, chapter, (320, 180), theme, "plain")
    recording.write(tmp_path / "tour.gif", lambda seconds: None)
    with Image.open(tmp_path / "tour.gif") as film:
        film.seek(film.n_frames - 1)
        shown = np.asarray(film.convert("RGB"))
    drawn = pygame.surfarray.array3d(recording.surface).swapaxes(0, 1)
    deck = (drawn == theme.room).all(axis=2)
    assert deck.mean() > 0.05 and (shown[deck] == theme.room).all()


def test_a_webp_has_full_colour_lasts_as_long_and_may_be_replaced_by_the_next(tmp_path):
    game = load("tour")
    game.run()
    recording, lasts = Recording(game.history, "A failed leap", (320, 240), DARK), 0
    recording.write(path := tmp_path / "tour.webp", lambda seconds: None)
    with Image.open(path) as film:
        for frame in ImageSequence.Iterator(film):
            shown = np.asarray(frame.convert("RGB"), int)
            lasts += frame.info["duration"] / 1000
    drawn = pygame.surfarray.array3d(recording.surface).swapaxes(0, 1)
    assert lasts == pytest.approx(recording.seconds, abs=0.4) and abs(shown - drawn).mean() < 6
    assert len(np.unique(shown.reshape(-1, 3), axis=0)) > 2000
    need_own(path, "demo", False)
    with pytest.raises(WouldReplace):
        need_own(path, "render", False)


@pytest.mark.parametrize("board", ["tour", "badzones"])
def test_a_tour_opens_with_its_title_and_never_stands_still_for_four_seconds(board):
    game = load(board)
    game.run()
    recording = Recording(game.history, None, (160, 120), DARK, "plain")
    assert recording.tour.stop.title == game.state.name
    last, still, longest = None, 0, 0
    for picture, milliseconds in recording.frames(700):
        still = milliseconds + (still if picture.tobytes() == last else 0)
        last, longest = picture.tobytes(), max(longest, still)
    assert longest < 4000 and recording.seconds < 240
