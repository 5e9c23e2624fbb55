"""The maps' quick ways, each against the slow way that it stands for."""

import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

from simulator.analysis.maps import make_map
from simulator.analysis.maps.floor import TARGET, free_floor
from simulator.analysis.maps.glimpses import glimpses, surely_seen
from simulator.geometry.cells import Cells
from simulator.geometry.sight.silhouettes import targets_at
from simulator.geometry.work import finished
from simulator.model.scenery import BODY
from simulator.model.state import Cloud
from simulator.rules.core.sight import sightings
from simulator.rules.movement.reaches import places_within, reach_of
from tests.geometry.stations import awkward, crew, grid
from tests.making import game_of, obstacle


@pytest.mark.parametrize("seed", range(6))
def test_polygons_miss_no_cell_that_is_seen_and_are_sure_of_none_that_is_hidden(seed):
    board, luck = awkward(seed, low=6), random.Random(seed)
    people = [one | luck.choice(({}, {}, {"height": 2.0}, {"status": "pinned"})) for one in crew(board, seed, 6)]
    state = game_of(**board, fighter=people).state
    state = state.with_features(
        [replace(f, height=luck.choice((1.3, f.height, f.height))) for f in state.layout.features]
    )
    state = replace(state, clouds=(Cloud("smoke", state.on_board[0].at, 1.5),) if seed % 2 else ())
    floor, settled = finished(free_floor(state, 0.5)), 0
    for viewer in state.on_board:
        seen = ~sightings(state, viewer, targets_at(floor.points, 0.0, TARGET.radius, BODY), False).blocked
        stands = np.array([viewer.at])
        found = finished(glimpses(state, viewer, stands, floor))
        sure = found.places[surely_seen(state, viewer, stands, floor, found)]
        assert set(sure) <= set(np.flatnonzero(seen)) <= set(found.places)
        settled += len(sure)
    assert settled > 100


@pytest.mark.parametrize("seed", range(4))
def test_the_places_of_one_search_fill_each_reach(seed):
    board = awkward(seed, low=4, rough=2)
    state = game_of(**board, fighter=crew(board, seed, 4)).state
    for walker in state.on_board[:2]:
        places = finished(places_within(state, walker, [4.0, 7.0], 0.0))
        for allowance in (4.0, 7.0):
            region, points = reach_of(state, walker, allowance), places.points[places.budgets <= allowance]
            assert shapely.contains_xy(region.buffer(0.1), points).mean() > 0.99
            cells = Cells.over(region.bounds, 0.25)
            inside = shapely.contains_xy(region, cells.centres(np.arange(cells.total)))
            assert cells.under_discs(points, np.full(len(points), 2 * TARGET.radius))[inside].mean() > 0.995


def test_the_cells_under_discs_are_those_near_enough_to_a_centre():
    luck, cells = np.random.default_rng(0), Cells.over((-3, 2, 9, 11), 0.4)
    centres, radii = luck.uniform(-5, 12, (30, 2)), luck.uniform(0.1, 1.5, 30)
    apart = np.linalg.norm(cells.centres(np.arange(cells.total))[:, None] - centres, axis=2)
    assert (cells.under_discs(centres, radii) == (apart < radii).any(axis=1)).all()


def test_hull_exposure_among_crates_is_near_that_of_a_shooter_on_every_inch():
    game = game_of(**grid(3, 2, 1, crates=5))
    quick, slow = (np.array(make_map(game, overlay="hull", cell=c).facts["stretches"])[:, 4] for c in (None, 0.9))
    assert np.abs(quick / quick.sum() - slow / slow.sum()).sum() < 0.15
    assert slow[quick.argmax()] > 0.85 * slow.max()


def test_hull_behind_what_stops_a_shot_but_not_sight_catches_nothing():
    stretches = make_map(game_of(feature=[obstacle(0, 0.5, 12, 0.7, 1.3)]), overlay="hull").facts["stretches"]
    assert {rate > 0 for _, top, _, bottom, rate in stretches if max(top, bottom) == 0} == {False}
    assert {rate > 0 for _, top, _, bottom, rate in stretches if min(top, bottom) > 3} == {True}
