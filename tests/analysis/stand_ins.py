"""Battles that are only a weighted coin, so that a test knows the true edge and can play thousands."""

import math
from functools import partial
from itertools import combinations
from random import Random

from simulator.analysis.balance import Edit, search
from simulator.analysis.rehearsal.outcomes import Outcome

GANGS = "Red", "Blue"


def chance(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def outcome(number, winner, gangs=GANGS):
    sides = tuple(gangs if number % 2 else gangs[::-1])
    return Outcome(number, winner, sides, 1, None, (), {1: {}}, (), frozenset(), 0, (), (), ())


def tossed(number, luck, side=0.0, gang=0.0, draws=0.0, gangs=GANGS):
    """The edges of the first side and of the first gang are in log odds."""
    red_wins = luck.random() < chance(gang + (side if number % 2 else -side))
    return outcome(number, None if luck.random() < draws else gangs[0 if red_wins else 1], gangs)


def idea(number, promise):
    at = 3.0 * number + 1, 1.0
    step = {"do": "add-objective", "at": list(at)}
    return Edit("objective", str(number), f"Edit {number}", "", (step,), promise, (at,))


def stand_in(monkeypatch, edge, effects, promises=None, stalemates=(), draws=0.1, gang=0):
    """A board with that edge, where each edit takes its effect off it. Returns each (edits, number) that is played."""
    edits = [idea(number, promise) for number, promise in enumerate(promises or [0.25] * len(effects))]
    choices = [choice for size in range(1, 5) for choice in combinations(range(len(edits)), size)]
    played = []

    def battle_jobs(setup, numbers):
        made = tuple(place for place, edit in enumerate(edits) if edit.steps[0] in setup.edits)
        side, drawn = edge - sum(effects[place] for place in made), 0.9 if {*made} & {*stalemates} else draws
        played.extend((made, number) for number in numbers)
        gangs = (0, setup.start.gangs) if setup.mirror else (gang, GANGS)
        luck = {n: Random(f"{setup.state.seed}/{made}/{n}") for n in numbers}
        return [partial(tossed, n, luck[n], side, gangs[0], drawn, gangs[1]) for n in numbers]

    monkeypatch.setattr(search, "battle_jobs", battle_jobs)
    monkeypatch.setattr(search, "ideas_for", lambda *_: (edits, choices))
    monkeypatch.setattr(search, "is_legal", lambda *_: True)
    return played
