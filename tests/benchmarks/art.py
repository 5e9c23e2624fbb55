"""The board's own share of a frame at 1080p, in the full style: as its art arrives, and as things change."""

import gc
import math
from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from simulator.analysis.generator import generate
from simulator.model.state import Breach
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.board.shots import draw_sight
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.theme import DARK
from tests.benchmarks.bench import SEED, heading, row, tables_of, timed
from tests.benchmarks.window import summary
from tests.making import game_of

VIEWPORT = (76, 64, 1404, 916)
FRAMES = 60


def moved(state, step):
    crate = next(feature for feature in state.layout.features if feature.height)
    return state.with_feature(replace(crate, shape=tuple((x + step / 50, y) for x, y in crate.shape)))


def breached(state, step):
    wall = next(wall for wall in state.deck.walls if wall.kind == "hull")
    breach, section = Breach(tuple(np.mean(wall.ends, axis=0).tolist()), wall.tile), state.deck.section_of(wall.tile)
    scene, progress = Scene(replace(state, breaches=(breach,)), clock=step / 60), step / FRAMES
    scene.tearing, scene.alarms, scene.frosting = {breach: progress}, {section: progress}, {wall.tile: progress}
    scene.sliding = dict.fromkeys(state.deck.doors_of(section), progress)
    return scene


def jobs(state):
    surface, view, fitted = pygame.Surface((1920, 1080)), BoardView("full", live=True), Camera(VIEWPORT)
    fitted, viewer = fitted.fitted(state.deck.bounds), state.on_board[0]

    def frame(scene, camera=fitted, hurried=True):
        view.hurried = hurried
        drawing = timed(view.draw, surface, scene, camera, DARK, 1)[0]
        return drawing + timed(view.bake, 0 if hurried else 0.006)[0]

    def settle():
        times = [frame(Scene(state), hurried=False)]
        while view.baking:
            times.append(frame(Scene(state), hurried=False))
        return times

    first, *later = settle()
    yield "First frame", f"{first:.0f}"
    yield "Frames until the art is whole", str(len(later))
    yield "Those frames", summary(later)
    steps = range(1, FRAMES)
    aiming = Scene(state, under=[partial(draw_sight, state=state, eye=viewer.at)])
    yield "Aiming", summary([frame(aiming) for _ in steps][1:])
    yield "Breach, alarm, frost and doors", summary([frame(breached(state, step)) for step in steps])
    settle()
    yield "Panning", summary([frame(Scene(state), fitted.panned(7 * step, 3 * step)) for step in steps])
    settle()
    zooms = (fitted.zoomed(1.5 ** math.sin(step / 9), (700, 500)) for step in steps)
    yield "Zooming", summary([frame(Scene(state), camera) for camera in zooms])
    settle()
    yield "Moving a crate", summary([frame(Scene(moved(state, step))) for step in steps[:20]])


def main():
    boards = {"generated": generate(seed=SEED).state} | {
        size: game_of(**tables_of(size)).state for size in ("usual", "tenfold")
    }
    gc.freeze()  # as the window does
    heading("Art: milliseconds, median / 99th percentile", *boards)
    for results in zip(*[list(jobs(state)) for state in boards.values()], strict=True):
        row(results[0][0], *(figure for _, figure in results))
