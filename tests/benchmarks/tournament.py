"""The opponents against each other and against two yardsticks, on fresh generated boards, with the sides swapped."""

import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from simulator.analysis.generator import generate
from simulator.analysis.opponent import OPPONENTS, play_on
from simulator.analysis.rehearsal.battles import Setup
from simulator.analysis.rehearsal.intervals import interval
from tests.benchmarks.bench import SEED, heading, row
from tests.benchmarks.policies.release import Release
from tests.benchmarks.policies.standing import Standing

POLICIES = {**OPPONENTS, "release": Release, "standing": Standing}
MATCHES = os.environ.get("MATCHES", "quick:release,sharp:quick,sharp:standing").split(",")
BOARDS = int(os.environ.get("BOARDS", "50"))
PAIRS = int(os.environ.get("PAIRS", "2"))  # of battles on each board


class Match:
    """A policy for each gang, with the processor time that it takes."""

    def __init__(self, policies):
        self.policies, self.seconds, self.activations_of = policies, Counter(), Counter()

    def gang_to_play(self, state):
        if not (activation := state.activation):
            return state.battle and state.battle.turn
        own = state.fighters[activation.fighter].gang
        return next(gang for gang in self.policies if (gang == own) != activation.controlled)

    def play(self, game):
        while True:
            gang, start = self.gang_to_play(game.state), time.process_time()
            if play_on(game, self.policies.get(gang)) is None:
                return game
            self.seconds[gang] += time.process_time() - start
            self.activations_of[gang] += game.moment.step["do"] == "activate"


def board(seed):
    return generate(seed=seed, compartments=3 + seed % 3, hazards=seed % 4)


def play_board(seed, first, second):
    """Counts for the first policy. Both battles of a pair have the same dice."""
    setup, tally = Setup.of(board(seed)), Counter()
    for number in range(1, PAIRS + 1):
        for ours, theirs in (setup.state.gangs, setup.state.gangs[::-1]):
            match = Match({ours: POLICIES[first](), theirs: POLICIES[second]()})
            winner = match.play(setup.opening(number)).state.battle.winner
            tally[{ours: "wins", theirs: "losses", None: "draws"}[winner]] += 1
            tally.update(seconds=match.seconds[ours], activations=match.activations_of[ours])
    return tally


def share(wins, battles):
    low, high = interval(wins, battles)
    return f"{wins / max(battles, 1):.0%} ({low:.0%} to {high:.0%})"


def main():
    columns = "Wins", "Losses", "Draws", "Of decided battles", "Of all", "Processor ms an activation"
    heading(f"{BOARDS} generated boards, {2 * PAIRS} battles on each", "Match", *columns)
    seeds = range(1000 * SEED, 1000 * SEED + BOARDS)
    for first, second in (match.split(":") for match in MATCHES):
        with ProcessPoolExecutor(int(os.environ.get("CORES", "0")) or None) as pool:
            tally = sum(pool.map(play_board, seeds, [first] * BOARDS, [second] * BOARDS), Counter())
        wins, losses, draws = tally["wins"], tally["losses"], tally["draws"]
        shares = share(wins, wins + losses), share(wins, wins + losses + draws)
        row(f"{first} against {second}", wins, losses, draws, *shares, 1000 * tally["seconds"] / tally["activations"])
