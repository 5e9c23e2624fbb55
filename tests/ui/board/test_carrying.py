"""While the camera moves, a board that is slow to paint is carried along with it."""

from dataclasses import replace
from functools import partial

import pygame
import pytest
import shapely

from simulator.game import load
from simulator.ui.art.unseen import _mask_for, draw_unseen
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import polygons_in
from simulator.ui.kit.theme import DARK
from tests.geometry.stations import grid
from tests.making import game_of

SIZE = 400, 240
KEYSTONE = 1, 0.05, 0, 0, 1, 0, 0, 0.0003, 1
HUGE = game_of(**grid(1, 6, 6, 5)).state


def drawn(view, camera):
    view.draw(surface := pygame.Surface(SIZE), Scene(HUGE, gauges=False), camera, DARK, 0.4)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("keystone", [(), KEYSTONE])
@pytest.mark.parametrize("move", [lambda one: one.panned(60, -35), lambda one: one.zoomed(0.8, (200, 120))])
def test_no_edge_is_blank(keystone, move):
    view, camera = BoardView(live=True), replace(Camera((0, 0, *SIZE), HUGE.deck.middle, 4), keystone=keystone)
    drawn(view, camera)
    view.hurried = True
    for _ in range(3):
        carried, fresh = drawn(view, camera := move(camera)), drawn(BoardView(), camera)
        is_blank, is_void = ((pixels == DARK.space).all(axis=2) for pixels in (carried, fresh))
        assert view.rough and (is_blank & ~is_void).mean() < 0.05 and abs(carried - fresh).mean() < 14


def finished(view, scene, camera):
    view.draw(surface := pygame.Surface(SIZE), scene, camera, DARK, 0.4)
    while view.baking and not view.hurried:
        view.bake(0.05)
        view.draw(surface, scene, camera, DARK, 0.4)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("keystone", [(), KEYSTONE])
def test_the_art_has_no_holes_while_it_zooms_out(keystone):
    scene = Scene(game_of(**grid(1, 2, 1, 2)).state, gauges=False)
    camera = Camera((0, 0, *SIZE), (6, 6), 24, keystone=keystone)
    finished(view := BoardView("full", live=True), scene, camera)
    view.prepare()
    view.hurried = True
    rough = finished(view, scene, camera := camera.zoomed(0.45, (100, 100)))
    blocks = abs((rough - finished(BoardView("full"), scene, camera)).reshape(20, 20, 12, 20, 3).mean(axis=(1, 3, 4)))
    assert view.rough and blocks.max() < 14


@pytest.mark.parametrize("view_as", [{"keystone": KEYSTONE}, {"bearing": 20}])
def test_a_zoom_shows_what_has_changed_since_it_was_prepared_for(view_as):
    tables = grid(1, 1, 1, 4)
    before, after = (Scene(game_of(**tables | change).state, gauges=False) for change in ({}, {"feature": []}))
    camera = Camera((0, 0, *SIZE), (6, 6), 14, **view_as)

    def zoomed(*scenes):
        finished(view := BoardView(live=True), scenes[0], camera)
        view.prepare()
        finished(view, scenes[-1], camera)
        view.hurried = True
        return finished(view, scenes[-1], camera.zoomed(1.2, (200, 120)))

    assert abs(zoomed(before, after) - zoomed(after)).mean() < 0.01 < abs(zoomed(before) - zoomed(after)).mean()


def test_a_sliver_may_cross_the_edge_of_the_view():
    shape = shapely.MultiPolygon([shapely.Polygon([(8.8, 9.9), (-6, 23), (-6 + 1e-15, 23)]), shapely.box(1, 1, 3, 3)])
    assert sum(part.area for part in polygons_in(shape, (0, 0, 20.3, 20.3))) == pytest.approx(4)


@pytest.mark.parametrize("keystone", [(), KEYSTONE])
def test_the_art_ends_after_a_zoom_as_a_command_would_paint_it(keystone):
    scene, camera = Scene(game_of(**grid(1, 1, 1, 2)).state), Camera((0, 0, *SIZE), (6, 6), 9, keystone=keystone)
    finished(view := BoardView("full", live=True), scene, camera)
    view.hurried = True
    rough = finished(view, scene, camera := camera.zoomed(1.7, (150, 100)))
    view.hurried = False
    whole = finished(BoardView("full"), scene, camera)
    assert abs(finished(view, scene, camera) - whole).mean() < 0.05 < abs(rough - whole).mean()


@pytest.mark.parametrize("bearing", [None, 20])
def test_the_unseen_floor_keeps_nothing_of_the_last_sight(bearing):
    state = load("the-gantries").state
    camera, view = Camera((0, 0, *SIZE), bearing=bearing).fitted(state.deck.bounds), BoardView()

    def picture(*places):
        _mask_for.cache_clear()
        for at in places:
            under = [partial(draw_unseen, state=state, seen=shapely.Point(at).buffer(4))]
            view.draw(surface := pygame.Surface(SIZE), Scene(state, under=under), camera, DARK, 0.4)
        return pygame.image.tobytes(surface, "RGB")

    first, *_, last = (floor.at for floor in state.layout.having("floor"))
    assert picture(first, last) == picture(last) != picture(first)


def test_a_keystoned_picture_ends_as_a_command_would_paint_it():
    view, camera = BoardView(live=True), Camera((0, 0, *SIZE), HUGE.deck.middle, 4, keystone=KEYSTONE)
    drawn(view, camera)
    view.hurried = True
    drawn(view, camera := camera.zoomed(1.3, (100, 100)))
    view.hurried = False
    drawn(view, camera)
    while view.baking:
        view.bake(0.05)
        drawn(view, camera)
    assert abs(drawn(view, camera) - drawn(BoardView(), camera)).mean() < 0.5
