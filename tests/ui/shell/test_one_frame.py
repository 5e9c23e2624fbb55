"""Inputs that come so close together that no frame is drawn between them."""

import pygame

from simulator.model.bundled import BOARDS


def test_a_key_just_after_a_drop_meets_the_new_game_and_not_the_tour(sit):
    player = sit("cargo-spur", size=(1280, 720))
    player.app.presenter.start_bundled()
    player.settle()
    player.send(pygame.DROPFILE, file=str(BOARDS / "airlock-nine.toml"))
    assert not player.app.presenter.tour
    player.key("T")
    assert "nyx" in player.state.fighters
