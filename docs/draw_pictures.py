"""Redraws the docs' pictures from the window itself: `uv run python -m docs.draw_pictures`."""

import tempfile
import time
from pathlib import Path

import pygame

from simulator import load
from simulator.ui.kit.theme import DARK
from simulator.ui.projector.recording import Recording
from tests.ui.player import Player

PICTURES = Path(__file__).parent / "pictures"


def window(player):
    player.point("krag")


def table(player):
    player.press("Table", "Clear gangs")
    player.click((33, 30.3))
    player.press("End round", "End round", "Missed")
    for place in ((27.5, 9.5), (35, 5.5), (31.5, 8.8)):
        player.click(place)


def battle(player):
    player.press("Battle", "Both")
    while player.state.battle.round < 3 or not player.state.activation:
        player.wait(10)
    player.session.tasks.stop_all()
    player.point((30, 6))


def editor(player):
    player.press("Build", "Terrain", "Delta-7", "Turbine")
    player.point((36, 3.5))


def stray_risk(player):
    player.key("K")
    while player.app.wait < 1:
        player.wait(1)


def rehearsal(player):
    player.press("Battle", "50", "Rehearse")
    while not player.can("Save as a page…"):
        time.sleep(0.5)
        player.wait(0.5)
    player.move((0, 0))
    player.settle()


def main():
    for scene in (window, table, battle, editor, stray_risk, rehearsal):
        with tempfile.TemporaryDirectory() as folder:
            player = Player(load("cargo-spur"), Path(folder))
            scene(player)
            pygame.image.save(player.surface, PICTURES / f"{scene.__name__.replace('_', '-')}.png")
    tour = load("tour")
    tour.run()
    Recording(tour.history, "The breach", (960, 540), DARK).write(
        PICTURES / "tour.gif", lambda seconds: None, force=True
    )


if __name__ == "__main__":
    main()
