import numpy as np
import pygame
import pytest
from PIL import Image

from simulator import load
from simulator.ui.kit.theme import BRIGHT, DARK
from simulator.ui.projector.recording import Recording


@pytest.mark.parametrize("theme", [DARK, BRIGHT], ids=lambda theme: theme.name)
@pytest.mark.parametrize("chapter", ["A failed leap", "Knockback and recoil"])
def test_the_deck_has_its_own_colour_in_every_chapter(chapter, theme, tmp_path):
    game = load("tour")
    game.run()
    recording = Recording(game.history, chapter, (480, 270), theme, "plain")
    recording.write(tmp_path / "tour.gif", lambda seconds: None)
    with Image.open(tmp_path / "tour.gif") as film:
        film.seek(film.n_frames - 1)
        shown = np.asarray(film.convert("RGB"))
    drawn = pygame.surfarray.array3d(recording.surface).swapaxes(0, 1)
    deck = (drawn == theme.room).all(axis=2)
    assert deck.mean() > 0.05 and (shown[deck] == theme.room).all()
