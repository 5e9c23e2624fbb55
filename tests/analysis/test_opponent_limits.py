"""Large games: the opponent plays them, or refuses at once."""

import math
import tracemalloc

import networkx as nx
import numpy as np
import pytest

from simulator import IllegalStep
from simulator.analysis.opponent.routes import routes_of
from simulator.analysis.opponent.spots import spots_of
from simulator.analysis.rehearsal import next_step, play_next, rehearse, workers
from simulator.geometry.paths.spreading import FEW
from tests.making import R, game_of, obstacle, ours, room, table_of, theirs

PAIR = ours("me", (2, 2)), theirs("foe", (9, 2))


def crowd(count, **keys):
    return [(ours, theirs)[n % 2](f"f{n}", (2 + 3 * (n % 11), 2 + 3 * (n // 11)), **keys) for n in range(count)]


def pillars(count):
    """Each has 100 corners."""
    ring = [(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, math.tau, 100, endpoint=False)]
    places = [(3 + 3 * (n % 10), 8 + 3 * (n // 10)) for n in range(count)]
    return [{"kind": "obstacle", "shape": [[x + dx, y + dy] for dx, dy in ring]} for x, y in places]


def on_bases(count, **keys):
    return table_of(*(one | {"base": 20 + n} for n, one in enumerate(crowd(count))), **keys)


@pytest.mark.parametrize(
    ("board", "most", "why"),
    [
        (lambda n: table_of(*PAIR, size=(n, 144)), 144, r"at most 20,736 square inches .* has 20,880"),
        (lambda n: table_of(*crowd(n)), 100, "at most 100 fighters, and this game has 101"),
        (on_bases, 12, "at most 12 sizes of base, and this game has 13"),
        (lambda n: table_of(*PAIR, feature=pillars(n)), 49, "at most 5,000 corners .* has 5,004"),
    ],
)
def test_a_game_at_a_limit_is_played_and_one_past_it_is_refused(board, most, why):
    game = board(most)
    assert play_next(game) and game.state.battle
    game = board(most + 1)
    for attempt in (play_next, rehearse):
        with pytest.raises(IllegalStep, match=why):
            attempt(game)
    assert next_step(game.state) is None and game.cursor == 0


def test_fighters_who_are_out_do_not_count_against_the_limit():
    assert play_next(table_of(*crowd(100), ours("fallen", (34, 34), status="out")))


@pytest.mark.parametrize(("size", "asked", "used"), [((72, 48), None, 8), ((144, 144), None, 2), ((144, 144), 6, 6)])
def test_a_huge_board_is_played_on_fewer_cores_unless_more_are_asked_for(size, asked, used, monkeypatch):
    monkeypatch.setattr(workers, "all_cores", lambda: 8)
    assert workers.cores_for(on_bases(12, size=size).state, asked, 200) == used


def test_the_void_between_tiles_costs_no_memory():
    game = game_of(*PAIR, tile=[room(), room("far", (1920, 1920))])
    tracemalloc.start()
    spots = spots_of(game.state.layout, 0.0, R)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(spots) == 2 * 12 * 12 and most < 10_000_000


def test_ways_across_a_large_table_are_the_shortest():
    features = [obstacle(20, 0, 21, 60, 3), obstacle(40, 10, 41, 70, 3), obstacle(50, 0, 52, 40, 1)]
    spots = spots_of(table_of(size=(70, 70), feature=features).state.layout, 0.0, R)
    assert len(spots) > FEW
    graph = nx.DiGraph()
    rows, ends = np.nonzero(spots.fares < math.inf)
    graph.add_weighted_edges_from(zip(spots.links[rows, ends], ends, spots.fares[rows, ends], strict=True))
    shortest = nx.single_source_dijkstra_path_length(graph, 0)
    found = routes_of(spots).field(np.array([0]), 0.0)[list(shortest)]
    assert found == pytest.approx(list(shortest.values()), abs=1e-3)
