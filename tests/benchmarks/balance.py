"""How long a balance of the medium station takes on two cores, with its own gangs and as a mirror match."""

import time

import simulator
from simulator.analysis.balance import balance
from tests.benchmarks.bench import SEED, heading, row


def main():
    heading("A balance of cargo-spur, on two cores", "Match", "Battles", "Edits", "Result", "Seconds")
    for name, mirror in (("Its own gangs", False), ("Mirror", True)):
        start = time.perf_counter()
        found = balance(simulator.load("cargo-spur"), seed=SEED, cores=2, mirror=mirror)
        row(name, found.battles, len(found.edits), found.result, round(time.perf_counter() - start))
