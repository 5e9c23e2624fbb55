"""What the benchmarks share: boards, a clock and tables."""

import os
import time
import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from simulator.model.bundled import BOARDS
from tests.geometry.stations import crew, grid
from tests.making import board_text, game_of

SEED = int(os.environ.get("SEED", "1"))
# Compartments across and down, crates in each, and fighters. Tenfold has ten times the usual board's of all three.
GRIDS = {"small": (2, 2, 4, 10), "usual": (3, 3, 6, 30), "tenfold": (9, 10, 6, 300), "packed": (9, 9, 8, 300)}
SIZES = ("small", "usual", "tenfold")


@cache
def tables_of(board):
    """Every door is open, which leaves the most to see and to search."""
    if board in GRIDS:
        *sides, crates, fighters = GRIDS[board]
        tables = grid(SEED, *sides, crates)
        return tables | {"fighter": crew(tables, SEED, fighters)}
    tables = tomllib.loads((BOARDS / "the-wheel.toml").read_text(encoding="utf-8"))
    tables["door"] = [{"between": list(d.between), "state": "open"} for d in game_of(**tables).state.layout.doors]
    return tables | {"feature": []} if board == "bare wheel" else tables


def write_board(board, folder):
    path = Path(folder, f"{board}.toml")
    path.write_text(board_text(**tables_of(board)), encoding="utf-8")
    return path


def duellists(game):
    """The first fighter with an enemy to hit, and that enemy."""
    shot = game.opening_shot().shot
    return shot.shooter.id, shot.target.id


def timed(job, *arguments, repeats=1):
    """The least processor time of the repeats in milliseconds, and the answer."""
    times = []
    for _ in range(repeats):
        start = time.thread_time()
        answer = job(*arguments)
        times.append((time.thread_time() - start) * 1000)
    return min(times), answer


def spread(times):
    return " / ".join(f"{time:.1f}" for time in np.percentile(times, (50, 95, 100)))


def growth(usual, tenfold):
    """A job ten times the size should cost no more than ten times as much."""
    return f"{tenfold / usual:.1f}x"


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(_figure, cells)), "|", flush=True)


def _figure(cell):
    return str(cell) if not isinstance(cell, float) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"
