"""Frames at 1080p in the full style, in plan and tilted, in every tool and overlay, without the display's own flip."""

import gc
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, product, zip_longest
from pathlib import Path
from unittest.mock import patch

import numpy as np

from simulator.analysis.generator import generate
from simulator.files.mustering import muster
from simulator.files.rosters import bundled_gangs
from simulator.game import Game, load
from simulator.model.events import Moment
from simulator.rules.core.sight import sees
from simulator.ui.shell.window import has_screen, put_off_collecting
from tests.benchmarks.bench import SEED, heading, row, tables_of, timed
from tests.geometry.stations import crew
from tests.making import game_of
from tests.ui.board.happenings import HAPPENINGS
from tests.ui.player import Player

FRAMES, NOTCHES = 200, 8  # of each job; and of the wheel in one zoom
LONGEST_BAKE = 6  # seconds
MOST_BAKING = 300  # frames that are timed; the rest of the art is then made at once
TWO_GANGS, SHOOTERS = 20, 48
THRESHOLDS = gc.get_threshold()
OVERLAYS = ("Firing positions", "Hull exposure", "Threat", "Scatter", "Choke points")


def summary(times):
    return " / ".join(f"{time:.1f}" for time in np.percentile(times, (50, 99)))


@contextmanager
def seated(game, size=(1920, 1080), displays=None):
    """Work is rationed by processor time, as it would be on a machine with nothing else to do."""
    with tempfile.TemporaryDirectory() as folder, patch("time.perf_counter", time.thread_time):
        player = Player(game, Path(folder), size, displays)
        player.app.preferences.settings.style = "full"
        for view in views_of(player):
            view.clock = time.thread_time  # the player's own stands still, and so would ration nothing
        gc.collect()
        put_off_collecting()  # as the real window does
        yield player
    gc.unfreeze()
    gc.set_threshold(*THRESHOLDS)


def views_of(player):
    return player.app.operator.view, player.app.projector.audience.view


def bake(player):
    """A huge tilted board is left to finish while its frames are timed."""
    player.settle()
    deadline = time.thread_time() + LONGEST_BAKE
    while (baking := [view for view in views_of(player) if view.baking]) and time.thread_time() < deadline:
        for view in baking:
            view.bake(0.5)
        player.wait(1 / 60)
    player.app.bake_while_idle()


def while_baking(player):
    yield "First frame", f"{timed(player.settle)[0]:.0f}"
    times = []
    while player.app.operator.view.baking and len(times) < MOST_BAKING:
        times.append(timed(player.wait, 1 / 60)[0])
    yield "While the art is baked", summary(times)
    yield "Seconds of those frames", f"{'over ' if len(times) == MOST_BAKING else ''}{len(times) / 60:.1f}"
    bake(player)


def moving_the_camera(player):
    player.point(player.state.deck.middle)
    player.down(3)
    yield "Panning", frames(player, circling(player.at, 300), lambda pixel: pixel)
    player.up(3)
    yield "Zooming", zooming(player)
    yield "Zooming by notches", notching(player)


def frames(player, places, to_pixel=None):
    def frame(place):
        player.move((to_pixel or player.pixel)(place))
        player.wait(1 / 60)

    return summary([timed(frame, place)[0] for place in places])


def circling(centre, radius):
    """A spiral, so that no frame is answered from the one before."""
    turns = [(radius * t / FRAMES, t / 3) for t in range(FRAMES)]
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
    player.draw()
    return times


def turn_the_wheel(player, way):
    if way:
        player.zoom(way)
    player.wait(1 / 60)


def zooming(player):
    """In and out by turns. It rests after every fifth, so that some begin from a close view and some from a wide."""

    times = []
    for turn in range(FRAMES // NOTCHES // 2 * 2):
        times += [timed(turn_the_wheel, player, -1 if turn % 2 else 1)[0] for _ in range(NOTCHES)]
        if turn % 5 == 4:
            bake(player)
    return summary(times)


def notching(player):
    """As a mouse's wheel does it, with a few frames between notches. The frames in which it comes to rest count too."""

    player.move(player.app.frame.board.center)
    ways = [way for turn in (1, -1) * 5 for way in (turn, 0, 0, 0) * 6 + (0,) * 16]
    return summary([timed(turn_the_wheel, player, way)[0] for way in ways])


def jobs(player):
    yield from while_baking(player)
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
    yield "Shoot, at rest: delay to input", input_delays(player, [enemy.id for enemy in enemies[:4]])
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
            yield from ((f"Threat, {job.lower()}", times) for job, times in moving_the_camera(player))
            player.key("F")
            bake(player)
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
    yield from moving_the_camera(player)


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
    """Each fighter in turn is picked, aims for long enough to sketch the view, and is dragged with the line held."""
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
        places = [shooter.id, *(enemy.id for enemy in enemies[:3] for _ in range(2))]
        aiming[shooter.id] = [timed(frame, place)[0] for place in places]
        frame(enemies[0].id)
        player.down()
        player.up()
        places = circling(shooter.at, 2)[:: FRAMES // 4]
        frame(shooter.id)
        player.down()
        frame(places[-1])
        dragged[shooter.id] = [timed(frame, place)[0] for place in places]
        player.app.toolbox.tool.let_go()
        player.key("Esc")
        player.up()
    return aiming, dragged


def house_gangs():
    heading("Each House fighter as the shooter, ms: median / 99th percentile", "Fighters", "View", "Aiming", "Dragging")
    usual = tables_of("usual")
    for count, name in product((TWO_GANGS, SHOOTERS), ("Plan", "Tilted")):
        with seated(with_house_gangs(game_of(**usual | {"fighter": crew(usual, SEED, count)}))) as player:
            player.app.board_input.tilt(name == "Tilted")
            bake(player)
            row(count, name, *(summary(np.concatenate(list(times.values()))) for times in with_every_shooter(player)))


def beats():
    heading("Each kind of step, as it plays out, ms: median / 99th percentile", "Plan", "Tilted")
    times = {False: [], True: []}
    for play in HAPPENINGS.values():
        with seated(play()) as player:
            for tilted, taken in times.items():
                player.app.board_input.tilt(tilted)
                player.settle()
                player.app.operator.view.bake(0.3)  # the rest is baked meanwhile
                player.settle()
                player.session.animation.start()
                while player.session.animation.running:
                    taken.append(timed(player.wait, 1 / 15)[0])
    row(*map(summary, times.values()))


def tilted_jobs(player):
    state, shooter = player.state, player.state.on_board[0]
    player.session.selection.select([shooter.id])
    player.settle()
    player.app.board_input.tilt(True)
    yield from while_baking(player)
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
    yield from moving_the_camera(player)


def compare(title, boards, jobs_of):
    results = {}
    for name, game in boards.items():
        with seated(game()) as player:
            results[name] = dict(jobs_of(player))
    heading(f"{title} at 1080p, ms: median / 99th percentile", "Tool", *results)
    for job in next(iter(results.values())):
        row(job, *(times[job] for times in results.values()))


FIRST_FRAME = """
import resource, time
import simulator.cli
from simulator.model.collecting import no_collecting
with no_collecting():
    import simulator.ui.shell.window as window
assert window.has_screen()
screen = window.Screen(simulator.load("the-wheel"))
screen.draw()
first = time.process_time()
while screen.app.wait < 1:
    screen.app.bake_while_idle()
    screen.handle(screen.next_events())
    screen.draw()
began, used = time.time(), time.process_time()
window.pygame.time.set_timer(window.pygame.USEREVENT, 2000, 1)
while time.time() < began + 1.9:
    screen.handle(screen.next_events())
    screen.draw()
busy = (time.process_time() - used) / (time.time() - began)
print(first, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, 100 * busy)
"""


def real_window():
    heading("A real window on the wheel", "Processor seconds to its first frame", "Peak MB", "% of a core, idle")
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        settings |= {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        for script in ("import simulator.cli, simulator.ui.shell.window", FIRST_FRAME):  # compiled, as once installed
            figures = subprocess.check_output([sys.executable, "-c", script], env=settings).split()
        row(*map(float, figures))


def main():
    if has_screen():
        real_window()
    boards = {
        "generated": lambda: generate(seed=SEED),
        "the-gantries": lambda: load("the-gantries"),
        "tenfold": lambda: game_of(**tables_of("tenfold")),
    }
    compare("A frame", boards, jobs)
    compare("A tilted frame", boards, tilted_jobs)
    house_gangs()
    beats()
