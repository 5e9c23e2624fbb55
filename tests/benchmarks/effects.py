"""Frames at 1080p while steps play out, in the audience's view with the full art."""

import gc

import numpy as np
import pygame

from simulator.ui.board.beats.playback import Playback
from simulator.ui.kit.theme import DARK
from simulator.ui.projector.audience import Audience, audience_unit
from tests.benchmarks.bench import heading, row, timed
from tests.ui.board.happenings import HAPPENINGS

HD, FRAME = (1920, 1080), 1 / 60


class Room:
    def __init__(self):
        self.audience, self.surface, self.times = Audience(), pygame.Surface(HD), []
        self.audience.view.style, self.audience.view.live = "full", True

    def draw(self, scene, box):
        self.audience.frame(HD, box, unit := audience_unit(HD, 1))
        self.audience.draw(self.surface, scene(), DARK, unit)
        self.audience.view.bake(0)

    def settle(self, scene, box):
        self.draw(scene, box)
        while self.audience.view.baking:
            self.audience.view.bake(1)
            self.draw(scene, box)

    def time(self, scene, box):
        self.times.append(timed(self.draw, scene, box)[0])

    def report(self, name):
        row(name, len(self.times), *map(float, np.percentile(self.times, (50, 99, 100))))


def together(playbacks, time):
    scene = playbacks[0].scene(time)
    for other in (playback.scene(time) for playback in playbacks[1:]):
        scene.under += other.under
        scene.over += other.over
        scene.cards += other.cards
    return scene


def steps(name, groups):
    room, box = Room(), (-6, -3, 30, 15)
    for playbacks in groups:
        room.settle(lambda playbacks=playbacks: together(playbacks, 0), box)
        for time in np.arange(0, playbacks[0].seconds, FRAME).tolist():
            room.time(lambda playbacks=playbacks, time=time: together(playbacks, time), box)
    room.report(name)


def main():
    playbacks = {name: Playback.of((game := play()).history, game.cursor) for name, play in HAPPENINGS.items()}
    gc.freeze()
    heading("A frame, ms", "Playing", "Frames", "Median", "99th percentile", "Worst")
    steps("Each kind of step in turn", [[playback] for playback in playbacks.values()])
    steps(
        "A breach, a blast, flame and a fight at once",
        [[playbacks[n] for n in ("breach", "blast", "flame", "close combat")]],
    )
