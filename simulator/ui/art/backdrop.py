"""All of a board that stays put between steps, in the order in which it is drawn."""

import math
from collections.abc import Collection, Iterable
from itertools import pairwise

import numpy as np
import shapely

from simulator.geometry.measure import Box, along, bearing_to
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.ui.art import diagram
from simulator.ui.art.clouds import draw_cloud
from simulator.ui.art.features import OVER_WALLS, draw_feature, footprint
from simulator.ui.art.lighting import draw_room_light, locked_down
from simulator.ui.art.models.sprites import SPRITES
from simulator.ui.art.models.terrain import art_of
from simulator.ui.art.photo import draw_photo
from simulator.ui.art.station.bakery import Bakery
from simulator.ui.art.station.elements import box_round
from simulator.ui.art.station.materials import look_of
from simulator.ui.art.station.surroundings import surroundings_picture
from simulator.ui.kit.canvas import Canvas

LEVEL_SLACK = 0.01
OVERHANG = 1.5  # the most that a feature's model reaches beyond its footprint


def backdrop_key(state: State) -> tuple[object, ...]:
    """All of a state that the backdrop shows, besides its layout."""
    features = state.marks, state.tokens, state.damage, state.bombs
    light = state.oxygen, state.visibility, locked_down(state)
    return state.seed, state.environment, state.clouds, state.clouds and state.shut, light, features


def feature_box(feature: Feature) -> Box:
    return box_round([*feature.shape, feature.console or feature.at], feature.radius + OVERHANG)


def stands_at(feature: Feature) -> float:
    return feature.top if feature.role == "floor" else feature.bottom


def is_shown(feature: Feature, level: float) -> bool:
    """If not, it is above the level, and only outlined."""
    return stands_at(feature) <= level + LEVEL_SLACK or art_of(feature) in OVER_WALLS


class _Stack:
    """Features from the ground up, with each floor beneath what stands on it, and wide things beneath small ones."""

    def __init__(self, layout: Layout) -> None:
        self.features = sorted(layout.features, key=lambda f: (stands_at(f), f.role != "floor", f.height, -f.spread))
        self.circles = np.array([(*f.at, math.inf if f.console else f.spread) for f in self.features]).reshape(-1, 3)


def draw_void(canvas: Canvas, state: State) -> None:
    """What lies behind the board, and stays put as the camera moves."""
    if canvas.style == "full":
        area, look = canvas.camera.viewport, look_of(state.layout.setting, state.environment)
        canvas.surface.blit(surroundings_picture(look.surroundings, state.seed, area[2:]), area)
    else:
        diagram.draw_void(canvas, state)


def draw_backdrop(canvas: Canvas, state: State, bakery: Bakery | None = None) -> None:
    draw_void(canvas, state)
    draw_board(canvas, state, bakery)


def draw_board(
    canvas: Canvas, state: State, bakery: Bakery | None, level: float = math.inf, changing: Collection[str] = ()
) -> list[Box]:
    """What is above `level` is only outlined. The `changing` tiles have no alarm or frost.

    The full style needs a bakery. Returns where a model was not ready, and had a stand-in.
    """
    layout = state.layout
    stack = layout.cache(_Stack)
    features = [stack.features[place] for place in canvas.showing(stack.circles, OVERHANG)]
    above = [f for f in features if not is_shown(f, level)]
    features = [f for f in features if is_shown(f, level)]
    on_decks = [feature for feature in features if art_of(feature) not in OVER_WALLS]
    if bakery:
        if bakery.is_blank:  # the diagram stands in
            diagram.draw_decks(canvas, state)
            for floor in (feature for feature in on_decks if feature.role == "floor" and feature.geometry.area):
                canvas.polygon(floor.geometry.exterior.coords, canvas.theme.bulkhead)
            diagram.draw_walls(canvas, state)
        unready = _draw_storeys(canvas, state, on_decks, level, bakery)
    else:
        if canvas.style == "plain":
            diagram.draw_decks(canvas, state)
        if layout.picture and canvas.style == "plain":
            draw_photo(canvas, layout.picture)
        unready = _draw_features(canvas, state, on_decks)
        diagram.draw_walls(canvas, state)
    unready += _draw_features(canvas, state, (feature for feature in features if art_of(feature) in OVER_WALLS))
    for feature in above:
        canvas.edge(footprint(feature), canvas.theme.bulkhead)
    draw_room_light(canvas, state, changing)
    if canvas.style != "overlay" and not canvas.far_out:
        _draw_heights(canvas, state, features, level)
    for cloud in state.clouds:
        draw_cloud(canvas, state, cloud)
    return unready


def _draw_storeys(canvas: Canvas, state: State, features: list[Feature], level: float, bakery: Bakery) -> list[Box]:
    *storeys, walls = bakery.storeys
    storeys = [storey for storey in storeys if storey.height <= level + LEVEL_SLACK]
    unready = []
    for storey, next_up in pairwise([*storeys, walls]):
        bakery.draw(canvas, storey)
        if state.layout.picture and storey is storeys[0]:
            draw_photo(canvas, state.layout.picture)
        here = (f for f in features if storey.height <= stands_at(f) < next_up.height and f.role != "floor")
        unready += _draw_features(canvas, state, here)
    bakery.draw(canvas, walls)
    return unready


def _draw_heights(canvas: Canvas, state: State, features: list[Feature], level: float) -> None:
    """Each platform's, in a corner where nothing stands on it or over it."""
    for floor in features:
        if floor.role != "floor" or not floor.top or floor.kind == "walkway":
            continue
        over = [f.geometry for f in state.layout.features if f is not floor and floor.top <= stands_at(f) <= level]
        reach = canvas.inches(26)
        spots = [along(corner, bearing_to(corner, floor.at), reach) for corner in sorted(floor.shape, key=sum)]
        clear = (spot for spot in spots if not shapely.dwithin(shapely.Point(spot), over or None, reach / 2).any())
        canvas.caption(next(clear, spots[0]), short_inches(floor.top), canvas.theme.text)


def _draw_features(canvas: Canvas, state: State, features: Iterable[Feature]) -> list[Box]:
    unready = []
    for feature in features:
        if canvas.style == "overlay":  # the real thing stands there
            canvas.edge(footprint(feature), canvas.theme.dim)
            continue
        stand_ins = SPRITES.stand_ins
        draw_feature(canvas, state, feature)
        if SPRITES.stand_ins > stand_ins:
            unready.append(feature_box(feature))
    return unready
