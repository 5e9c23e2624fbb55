"""Rehearsals: their rate on one core and on all, and a mirrored board."""

import os
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import simulator
from simulator.analysis.generator import generate
from simulator.analysis.opponent import OPPONENTS, Quick
from simulator.analysis.rehearsal import rehearse
from simulator.analysis.rehearsal.battles import Setup
from simulator.analysis.rehearsal.workers import all_cores
from tests.analysis.rehearsed import mirrored
from tests.benchmarks.bench import SEED, heading, row
from tests.making import game_of

BATTLES = int(os.environ.get("BATTLES", "1000"))
COMPARED = min(BATTLES, 100)
TIMED = """
import os, sys, time, simulator
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {0})
from simulator.analysis.rehearsal import rehearse
game, start = simulator.load(sys.argv[1]), time.process_time()
rehearse(game, int(sys.argv[2]), int(sys.argv[3]), 1)
print(time.process_time() - start)
"""


class TimedQuick(Quick):
    seconds = 0.0

    def activations(self, state):
        return self._timed(super().activations(state))

    def actions(self, state):
        return self._timed(super().actions(state))

    def _timed(self, steps):
        while True:
            start = time.process_time()
            step = next(steps, None)
            TimedQuick.seconds += time.process_time() - start
            if step is None:
                return
            yield step


def rates():
    heading("200 battles on cargo-spur", "Cores", "Seconds", "Processor ms an activation", "Rate against one core")
    first = None
    for cores in dict.fromkeys((1, all_cores())):
        start, used = time.perf_counter(), sum(os.times()[:4])
        outcomes = rehearse(simulator.load("cargo-spur"), 200, SEED, cores).outcomes
        seconds, used = time.perf_counter() - start, sum(os.times()[:4]) - used
        first = first or (seconds, outcomes)
        assert outcomes == first[1]
        row(cores, seconds, 1000 * used / sum(outcome.activations for outcome in outcomes), first[0] / seconds)


def beside_the_release():
    """`RELEASE` is a checkout of release 0.1.0. Both play the same board file, in a process of their own.

    They share one core, so that a machine whose speed drifts slows both alike.
    """
    if not (release := os.environ.get("RELEASE")):
        return
    heading(f"{COMPARED} battles on cargo-spur, on one core", "Version", "Processor s a battle", "Rate against 0.1.0")
    board, first = Path(release, "boards", "cargo-spur.toml").resolve(), None
    roots = {"0.1.0": Path(release), "This one": Path(simulator.__file__).parents[1]}
    command = [sys.executable, "-B", "-c", TIMED, str(board), str(COMPARED), str(SEED)]
    runs = {name: subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) for name, root in roots.items()}
    for name, run in runs.items():
        seconds = float(run.communicate()[0])
        row(name, seconds / COMPARED, (first := first or seconds) / seconds)


def thinking():
    """Each board starts with nothing known of it, as in a worker."""
    heading(f"{COMPARED} battles on one core", "Board", "Processor ms a battle", "Of which Quick's choosing")
    boards = {name: simulator.load(name) for name in ("cargo-spur", "the-wheel")}
    for name, board in (boards | {"Generated": generate(seed=SEED, compartments=4, hazards=3)}).items():
        setup, start, TimedQuick.seconds = Setup.of(board), time.process_time(), 0.0
        with patch.dict(OPPONENTS, quick=TimedQuick):
            for number in range(1, COMPARED + 1):
                setup.battle(number)
        row(name, 1000 * (time.process_time() - start) / COMPARED, 1000 * TimedQuick.seconds / COMPARED)


def balance():
    report = rehearse(game_of(**mirrored()), BATTLES, SEED)
    heading(f"{BATTLES} battles on a mirrored board", *report.wins, "Draws")
    row(*report.wins.values(), report.draws)


def main():
    rates()
    beside_the_release()
    thinking()
    balance()
