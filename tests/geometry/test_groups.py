import random

import networkx as nx

from simulator.geometry.groups import joined_up


def test_groups_are_the_connected_components_in_order():
    luck = random.Random(1)
    for count in range(30):
        joins = [(luck.randrange(20), luck.randrange(20)) for _ in range(count)]
        graph = nx.empty_graph(20)
        graph.add_edges_from(joins)
        assert joined_up(range(20), joins) == sorted(tuple(sorted(part)) for part in nx.connected_components(graph))
