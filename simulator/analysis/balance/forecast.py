"""What each set of edits is expected to do, given the battles played so far with any of them.

A few battles say little of one set, so all that have been tried are pooled, by Bayesian linear regression. The measure
is the log of the strong side's odds, where 0 is even. Each edit lowers it by an amount of its own, first guessed from
its promise, and each set adds a little that its edits do not explain.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from simulator.analysis.balance.edits import Edit
from simulator.geometry.measure import Floats

Choice = tuple[int, ...]  # some of the edits, by their places
DOUBT = 0.15  # of any edit's effect, on top of what it promises
RIVALS_AGREE = 0.6  # the correlation between two ways of changing one thing
UNEXPLAINED = 0.1  # of the board's whole edge, for each edit after the first
FOR_EACH_EDIT = 0.1  # how much nearer to even one more edit must bring the board: 2.5 in 100
NEARLY = 0.6  # odds of 65 to 35


def _log_odds(wins: int, losses: int) -> tuple[float, float]:
    """With its variance. The halves keep a clean sweep finite."""
    return math.log((wins + 0.5) / (losses + 0.5)), 1 / (wins + 0.5) + 1 / (losses + 0.5)


class Forecast:
    def __init__(self, edits: Sequence[Edit], choices: Sequence[Choice], wins: int, losses: int) -> None:
        """The wins and losses are the strong side's, on the board as it is."""
        self.choices: list[Choice] = [(), *choices]
        self._rows = {choice: row for row, choice in enumerate(self.choices)}
        self.wins: Counter[Choice] = Counter({(): wins})
        self.losses: Counter[Choice] = Counter({(): losses})
        self._edge = edge = _log_odds(wins, losses)[0]
        self._uses = np.array([[place in choice for place in range(len(edits))] for choice in self.choices], float)
        effects = edge * np.array([edit.promise for edit in edits])
        self._guesses, doubts = edge - self._uses @ effects, DOUBT + 0.7 * effects
        agree = [[1 if one is other else RIVALS_AGREE if one.rivals(other) else 0 for one in edits] for other in edits]
        self._covariance = np.outer(doubts, doubts) * agree
        self._own = np.maximum(self._uses.sum(axis=1) - 1, 0) * (UNEXPLAINED * edge) ** 2

    def note(self, choice: Choice, wins: int, losses: int) -> None:
        self.wins[choice] += wins
        self.losses[choice] += losses

    def expected(self) -> tuple[Floats, Floats]:
        """For each choice, the log of the odds and its standard error."""
        tried = [self._rows[choice] for choice in self.wins]
        seen, noise = np.array([_log_odds(self.wins[choice], self.losses[choice]) for choice in self.wins]).T
        shared, spread = 1 + self._edge**2, self._uses @ self._covariance  # the board's own edge is in doubt too
        between = shared + spread @ self._uses[tried].T
        between[tried, range(len(tried))] += self._own[tried]
        weights = np.linalg.solve(between[tried] + np.diag(noise), between.T).T
        variance = shared + (spread * self._uses).sum(axis=1) + self._own - (weights * between).sum(axis=1)
        return self._guesses + weights @ (seen - self._guesses[tried]), np.sqrt(np.maximum(variance, 0))

    def _ranked(self, misses: Floats) -> list[Choice]:
        order = np.argsort(misses + FOR_EACH_EDIT * self._uses.sum(axis=1), kind="stable")
        return [self.choices[row] for row in order.tolist() if row]

    def worth_trying(self) -> list[Choice]:
        """Those that may well be even, with the benefit of the doubt. The first asks if the best can lose an edit."""
        mean, error = self.expected()
        ranked = self._ranked(np.maximum(np.abs(mean) - error, 0) + 0.25 * np.abs(mean))
        best = set(next(iter(self.best()), ()))
        fewer = next((one for one in ranked if best > set(one) and abs(mean[self._rows[one]]) < NEARLY), None)
        return list(dict.fromkeys([fewer, *ranked])) if fewer else ranked

    def best(self) -> list[Choice]:
        """The best first, of those that have been played. Here doubt counts against them."""
        return [choice for choice in self._ranked(np.hypot(*self.expected())) if choice in self.wins]

    def share(self, choice: Choice) -> float:
        """The strong side's expected share of wins."""
        return 1 / (1 + math.exp(-float(self.expected()[0][self._rows[choice]])))
