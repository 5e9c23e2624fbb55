"""Frames at 1080p while the pointer moves, in every tool and overlay, without the display's own flip."""

import gc
import math
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, zip_longest
from pathlib import Path

import numpy as np

from simulator import load
from simulator.files.mustering import muster
from simulator.files.rosters import bundled_gangs
from simulator.game import Game
from simulator.model.events import Moment
from simulator.rules.core.sight import sees
from simulator.ui.shell.window import has_screen
from tests.benchmarks.bench import SEED, SIZES, heading, row, tables_of, timed
from tests.geometry.stations import crew
from tests.making import game_of
from tests.ui.player import Player

FRAMES = 300
SHOOTERS = 48
OVERLAYS = ("Firing positions", "Hull exposure", "Threat", "Scatter", "Choke points")


def summary(times):
    return " / ".join(f"{time:.1f}" for time in np.percentile(times, (50, 99)))


def frames(player, places, to_pixel=None):
    def frame(place):
        player.move((to_pixel or player.pixel)(place))
        player.wait(1 / 60)

    return summary([timed(frame, place)[0] for place in places])


def circling(centre, radius):
    """A spiral, so that no frame is answered from the one before."""
    turns = [(radius * t / FRAMES, t / 9) for t in range(FRAMES)]
    return [(centre[0] + out * math.sin(angle), centre[1] + out * math.cos(angle)) for out, angle in turns]


def input_delays(player, places):
    """For each place, the longest time between two looks for input while its slow answers are worked out."""
    gaps = []
    for place in places:
        player.move(player.pixel(place))
        player.wait(1 / 60)
        looks = []
        player.input_waits = lambda looks=looks: looks.append(time.process_time())
        player.wait(0.2)
        gaps.append(1000 * max(np.diff(looks), default=0))
    player.input_waits = bool
    return summary(gaps)


def dragging(player, fighter):
    player.drag(fighter.id, circling(fighter.at, 2)[-1], drop=False)
    times = frames(player, circling(fighter.at, 2))
    player.key("Esc")
    player.up()
    return times


def zoom(player, frame):
    player.zoom(1 if frame // 8 % 2 == 0 else -1)
    player.wait(1 / 60)


def jobs(player):
    state, game = player.state, player.session.game
    shooter = player.session.selection.fighter or state.on_board[0]
    player.session.selection.select([shooter.id])
    enemies = sorted((f for f in state.on_board if f.gang != shooter.gang), key=lambda f: math.dist(f.at, shooter.at))[
        :12
    ]
    enemies.sort(key=lambda f: not game.shot(shooter.id, f.id, weapon="boltgun").visible)
    around = circling(shooter.at, 6)
    player.key("S")
    yield "Shoot, aiming", frames(player, [enemies[t % 4].id for t in range(FRAMES)])
    yield "Shoot, at rest: delay to input", input_delays(player, [enemy.id for enemy in enemies])
    player.click(enemies[0].id)
    yield "Shoot, dragging", dragging(player, shooter)
    player.key("M")
    yield "Move, dragging", dragging(player, shooter)
    for key in "MBLPDHRANK":
        player.key(key)
        yield player.app.toolbox.tool.name, frames(player, around)
    yield "Risk, dragging", dragging(player, shooter)
    for overlay in OVERLAYS:
        player.press(overlay)
        yield overlay, frames(player, around)
        if overlay != "Scatter":  # which starts again whenever the pointer moves
            while player.app.toolbox.tool.worker.work:
                player.session.tasks.running["map"]()
            yield f"{overlay}, finished", frames(player, around)
        if overlay == "Threat":  # which shades the most
            player.down(3)
            yield "Threat, panning", frames(player, circling(player.at, 100), lambda pixel: pixel)
            player.up(3)
            yield "Threat, zooming", summary([timed(zoom, player, t)[0] for t in range(FRAMES)])
            player.key("F")
    player.press("Scatter")
    player.app.toolbox.tool.leaps[shooter.id] = False
    yield "Scatter of a blast", frames(player, around)
    player.key("V", "Esc")
    yield "Sight", frames(player, around)
    player.key("T")
    player.press("Terrain")
    yield "Build", frames(player, around)
    player.press("Table", "Missed")
    for place in (shooter.at, enemies[0].at):
        player.click(place)
    player.move(player.pixel(enemies[0].at))
    player.down()
    yield "Table, dragging the target", frames(player, around)
    player.app.board_input.let_go()
    player.key("M", "O")
    yield "Air", frames(player, around)
    player.key("O")
    player.down(3)
    yield "Panning", frames(player, circling(player.at, 200), lambda pixel: pixel)
    player.up(3)
    yield "Zooming", summary([timed(zoom, player, t)[0] for t in range(FRAMES)])


def with_house_gangs(game):
    """The fighters of the six sample gangs take the places of a board's own, as far as those go."""
    state, empty = game.state, game_of(**tables_of("tenfold") | {"fighter": []}).state
    gangs = [muster(empty, roster).fighters for roster in bundled_gangs().values()]
    cards = cycle(card for rank in zip_longest(*gangs) for card in rank if card)
    for fighter, card in zip(state.on_board, cards, strict=False):
        kit = {name: getattr(card, name) for name in ("stats", "rank", "weapons", "wargear", "skills")}
        state = state.with_fighter(fighter, **kit)
    return Game([Moment(state)])


def with_every_shooter(player):
    """Each fighter in turn aims at the nearest enemies, and is then dragged with the line held."""
    state, aiming, dragged = player.state, {}, {}

    def frame(place):
        player.move(player.pixel(place))
        player.wait(1 / 60)

    player.key("S")
    for shooter in state.on_board[:SHOOTERS]:
        enemies = sorted(
            (f for f in state.on_board if f.gang != shooter.gang), key=lambda f: math.dist(f.at, shooter.at)
        )
        enemies = sorted(enemies[:6], key=lambda f: not sees(state, shooter, f))
        player.session.selection.select([shooter.id])
        aiming[shooter.id] = [timed(frame, enemy.id)[0] for enemy in enemies]
        frame(enemies[0].id)
        player.down()
        player.up()
        places = circling(shooter.at, 2)[::30]
        frame(shooter.id)
        player.down()
        frame(places[-1])
        dragged[shooter.id] = [timed(frame, place)[0] for place in places]
        player.app.toolbox.tool.let_go()
        player.key("Esc")
        player.up()
    return aiming, dragged


def house_gangs():
    heading("A frame at 1080p with each of 48 shooters, ms: median / 99th percentile", "Fighters", "Aiming", "Dragging")
    usual = tables_of("usual")
    tables = usual | {"fighter": crew(usual, SEED, SHOOTERS)}
    for name, game in {"Boltguns alone": game_of(**tables), "House gangs": with_house_gangs(game_of(**tables))}.items():
        with tempfile.TemporaryDirectory() as folder:
            player = Player(game, Path(folder))
            gc.freeze()
            row(name, *(summary(np.concatenate(list(times.values()))) for times in with_every_shooter(player)))


def until_baked(player):
    """The milliseconds of each frame."""
    times = [timed(player.settle)[0]]
    while player.app.operator.view.baking:
        times.append(timed(player.wait, 1 / 60)[0])
    return times


def tilted_jobs(player):
    state = player.state
    shooter, middle = state.on_board[0], state.deck.middle
    player.session.selection.select([shooter.id])
    player.app.preferences.settings.style = "full"
    player.app.operator.view.clock = time.thread_time  # the player's own stands still, and so would ration nothing
    player.app.board_input.tilt(True)
    baking = until_baked(player)
    yield "Baking", summary(baking)
    yield "Seconds to bake it all", f"{sum(baking) / 1000:.1f}"
    enemies = sorted((f for f in state.on_board if f.gang != shooter.gang), key=lambda f: math.dist(f.at, shooter.at))
    enemies = sorted(enemies[:12], key=lambda f: not sees(state, shooter, f))
    player.key("S")
    yield "Shoot, aiming", frames(player, [enemies[t % 4].id for t in range(FRAMES)])
    for key in "MB":
        player.key(key)
        yield player.app.toolbox.tool.name, frames(player, circling(shooter.at, 6))
    player.key("M")
    yield "Move, dragging", dragging(player, shooter)
    player.key("S")
    player.point(middle)
    player.down(3)
    yield "Panning", frames(player, circling(player.at, 200), lambda pixel: pixel)
    player.up(3)
    yield "Zooming", summary([timed(zoom, player, t)[0] for t in range(FRAMES)])


def compare(title, boards, jobs_of):
    results = {}
    for name, game in boards.items():
        with tempfile.TemporaryDirectory() as folder:
            player = Player(game, Path(folder))
            gc.freeze()  # as the real window does
            results[name] = dict(jobs_of(player))
    heading(f"{title} at 1080p, ms: median / 99th percentile", "Tool", *results)
    for job in next(iter(results.values())):
        row(job, *(times[job] for times in results.values()))


def tilted():
    boards = {"the-gantries": load("the-gantries")} | {
        name: game_of(**tables_of(name)) for name in ("usual", "tenfold")
    }
    compare("A tilted frame with its art", boards, tilted_jobs)


FIRST_FRAME = """
import resource, time
import simulator.cli, simulator.ui.shell.window as window
assert window.has_screen()
screen = window.Screen(simulator.load("the-wheel"))
screen.draw()
drawn = time.time()
for seconds in (1, 3):  # the first lets it settle
    began, used = time.time(), time.process_time()
    window.pygame.time.set_timer(window.pygame.USEREVENT, seconds * 1000, 1)
    while time.time() < began + seconds - 0.1:
        screen.handle(screen.next_events())
        screen.draw()
busy = (time.process_time() - used) / (time.time() - began)
print(drawn, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, busy)
"""


def first_frame(folder):
    start, settings = time.time(), os.environ | {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
    drawn, peak, busy = map(float, subprocess.check_output([sys.executable, "-c", FIRST_FRAME], env=settings).split())
    return drawn - start, peak, 100 * busy


def main():
    if has_screen():
        heading("A real window on the wheel, median of 5", "Seconds to its first frame", "Peak MB", "% of a core, idle")
        with tempfile.TemporaryDirectory() as folder:
            row(*np.median([first_frame(folder) for _ in range(5)], axis=0).tolist())
    boards = {name: game_of(**tables_of(name)) for name in ("wheel", *SIZES, "packed")} | {
        "delta-run": load("delta-run")
    }
    compare("A frame", boards, jobs)
    tilted()
    house_gangs()
