"""The audience's view: its frames, and its memory over many loops of the tour."""

import resource
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

from simulator.files.settings import Calibration
from tests.benchmarks.bench import heading, row, tables_of, timed
from tests.benchmarks.window import bake, dragging, notching, seated, summary, zooming
from tests.making import game_of

HD = 1920, 1080
KEYSTONE = Calibration(((300, 120), (1650, 160), (1800, 980), (150, 940)), 48, 30, False)
LOOPS = 12


@contextmanager
def projecting(displays, keystone=False, tilted=False):
    with seated(game_of(**tables_of("wheel")), displays[0], displays) as player:
        player.key("F5")
        player.app.board_input.tilt(tilted)
        if keystone:
            player.app.projector.keep(KEYSTONE)
        bake(player)
        yield player


def touring(player):
    """Every frame that the window would draw. It sleeps through the rest."""
    player.app.presenter.start_bundled()
    tour, times = player.app.presenter.tour, []
    bake(player)
    while not tour.over:
        times.append(timed(player.wait, max(player.app.wait, 1 / 60))[0])
    return summary(times)


def drawn_on_each(player, job):
    """Its times, and on two displays the share of its frames that each of them drew, since either may give way."""
    app = player.app
    with counting(app) as frames, counting(app.operator) as operator, counting(app.projector) as room:
        times = job(player)
    if not player.projected:
        return times
    return f"{times} (operator {next(operator) / (all_told := next(frames)):.0%}, room {next(room) / all_told:.0%})"


@contextmanager
def counting(thing):
    calls, draw = count(), thing.draw
    with patch.object(thing, "draw", lambda *given: (next(calls), draw(*given))[1]):
        yield calls


def frames():
    jobs = "Dragging the shooter", "Zooming", "Zooming by notches", "The tour"
    heading("A frame at 1080p, ms: median / 99th percentile", "Display", *jobs)
    for name, settings in {
        "One": ([HD],),
        "One, with keystone": ([HD], True),
        "One, tilted": ([HD], False, True),
        "Two, one with keystone": ([HD, HD], True),
    }.items():
        with projecting(*settings) as player:
            drag = partial(dragging, fighter=player.session.selection.fighter)
            row(name, drawn_on_each(player, drag), zooming(player), notching(player), drawn_on_each(player, touring))


def memory():
    with projecting([HD]) as player:
        player.app.presenter.start_bundled()
        tour, sizes = player.app.presenter.tour, []
        tour.loops = True
        for _ in range(LOOPS):
            for _ in tour.stops:
                player.wait(tour.stop.seconds * 0.8)
                player.wait(tour.stop.seconds)
            sizes.append(int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20)
    heading("Memory after each loop of the tour, MB", *range(1, LOOPS + 1))
    row(*sizes)


def main():
    memory()  # first, while this is the only window that the process has had
    frames()
