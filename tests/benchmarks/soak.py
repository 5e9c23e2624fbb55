"""Many battles of the sample gangs, across the scenarios and hazard boards, checked after every step.

BATTLES says how many, and CORES on how many cores. A fault names its match, and MATCH=N plays only that one again.
"""

import os
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

from simulator import Game, IllegalStep, load
from simulator.analysis.generator import generate
from simulator.analysis.rehearsal.battles import Setup
from simulator.files.mustering import muster
from simulator.files.rosters import bundled_gangs
from simulator.model.events import Moment
from simulator.rules.core.catalogue import SCENARIOS
from tests.analysis.rehearsed import check_battle
from tests.benchmarks.bench import SEED, heading, row

BATTLES = int(os.environ.get("BATTLES", "1000"))
IN_A_MATCH = 4  # battles: two pairs
MOST_STEPS = 10_000  # thirty rounds of twenty fighters take a quarter of this
HAZARD_BOARDS = "badzones", "delta-run", "derelict-ring", "greenfall", "the-gantries"


def match(number):
    """Its name and its game. One in three is on a bundled board, and the rest are on generated stations."""
    luck, scenario = Random(number), list(SCENARIOS)[number % len(SCENARIOS)]
    if luck.random() < 1 / 3:
        game = Game([Moment(load(board := luck.choice(HAZARD_BOARDS), number).state)])
        game.play(do="set", scenario=scenario)
    else:
        board = {"seed": number, "compartments": luck.randint(3, 5), "hazards": luck.randint(3, 8)}
        game = generate(**board, environment="random", scenario=scenario)
    houses = luck.sample(sorted(bundled_gangs()), 2)
    for old, house in zip(game.state.gangs, houses, strict=True):
        game.play(**muster(game.state, bundled_gangs()[house], f"House {house}", old).step)
    return f"{scenario}, {' against '.join(houses)}, on {board}", game


def played(setup, number):
    """A battle that goes round in circles is cut short, and so fails its check as a stall."""
    steps = iter(range(MOST_STEPS))
    return setup.battle(number, lambda: next(steps, None) is None)


def faults_in(number):
    """The match's scenario, its counts, and what went wrong."""
    name, counts, faults = "", Counter(), []
    scenario = list(SCENARIOS)[number % len(SCENARIOS)]
    try:
        name, game = match(number)
        setup = Setup.of(game)
        if setup.unpaired:
            raise IllegalStep(setup.unpaired)
    except Exception:
        return scenario, Counter(Faults=1), [f"MATCH={number} ({name}) cannot start:\n{traceback.format_exc()}"]
    for battle in range(1, IN_A_MATCH + 1):
        try:
            game = played(setup, battle)
            counts.update(Steps=game.cursor, Draws=game.state.battle.winner is None)
            check_battle(game)
        except Exception:
            faults.append(f"MATCH={number} ({name}), battle {battle}:\n{traceback.format_exc()}")
    return scenario, counts + Counter(Battles=IN_A_MATCH, Faults=len(faults)), faults


def main():
    numbers = range(1000 * SEED, 1000 * SEED + BATTLES // IN_A_MATCH)
    numbers = [int(os.environ["MATCH"])] if "MATCH" in os.environ else numbers
    totals, start = {scenario: Counter() for scenario in SCENARIOS}, time.perf_counter()
    with ProcessPoolExecutor(int(os.environ.get("CORES", "0")) or None) as pool:
        for scenario, counts, faults in pool.map(faults_in, numbers):
            totals[scenario] += counts
            for fault in faults:
                print(fault, flush=True)
    columns, whole = ("Battles", "Steps", "Draws", "Faults"), sum(totals.values(), Counter())
    heading(f"Checked battles of the sample gangs, in {time.perf_counter() - start:.0f} s", "Scenario", *columns)
    for scenario, counts in (totals | {"All": whole}).items():
        row(scenario, *(counts[column] for column in columns))
    assert not whole["Faults"]
