"""The cost from one spot to all of the opponent's others, beside networkx on a graph that is already built."""

import math

import networkx as nx
import numpy as np

from simulator.analysis.opponent.spots import spots_of
from simulator.geometry.paths.spreading import Spread
from tests.benchmarks.bench import SIZES, heading, row, tables_of, timed
from tests.making import game_of

REPEATS = 3


def beside_networkx(board):
    spots = spots_of(game_of(**tables_of(board)).state.layout, 0.0, 0.49)
    rows, ends = np.nonzero(spots.fares < math.inf)
    graph = nx.DiGraph()
    links = spots.links[rows, ends].tolist(), ends.tolist(), spots.fares[rows, ends].tolist()
    graph.add_weighted_edges_from(zip(*links, strict=True))
    start = np.where(np.arange(len(spots)) == ends[0], 0, math.inf)
    selene, costs = timed(lambda: Spread(spots.links, spots.fares, start).widen(), repeats=REPEATS)
    peer, expected = timed(nx.single_source_dijkstra_path_length, graph, int(ends[0]), repeats=REPEATS)
    assert np.allclose(costs[list(expected)], list(expected.values()))
    row(board, len(spots), selene, peer, peer / selene)


def main():
    heading("The cost to every spot, in ms", "Board", "Spots", "Selene", "networkx", "networkx / Selene")
    for board in SIZES:
        beside_networkx(board)
