"""A board as storeys of elements: the ground, and then the platforms at each height."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from simulator.geometry.measure import Box, Point
from simulator.model.deck import Deck
from simulator.model.layout import Feature, Layout
from simulator.model.state import State
from simulator.ui.art.station.elements import Element
from simulator.ui.art.station.floors import Platform, bays, finishes
from simulator.ui.art.station.lamps import Lamp, Shadow, overhead_lamp, wall_lamps, with_near_walls
from simulator.ui.art.station.materials import AQUA, EMBER, STRIP, SUNLAMP, WITCHLIGHT, Look, look_of
from simulator.ui.art.station.outboard import outriggers
from simulator.ui.art.station.walls import THIN, Bulkhead, Post, beside, wall_elements, wall_lines

WALL_SHADOW = 1.8  # the height that a wall's shadow suggests
GLOWS = {
    "furnace": EMBER,
    "plasma-generator": STRIP,
    "plasma-pipe": STRIP,
    "generatorium": STRIP,
    "force-barrier": STRIP,
    "archaeotech-device": AQUA,
    "sludge-vat": SUNLAMP,
    "ritual-circle": WITCHLIGHT,
}


class Storey:
    def __init__(self, height: float, look: Look, seed: int, elements: Iterable[Element], floats: bool = False) -> None:
        """One that `floats` casts its shadows on whatever is drawn beneath it."""
        self.height, self.look, self.seed, self.floats = height, look, seed, floats
        self.elements = sorted(elements, key=lambda element: element.layer)
        self._edges = np.reshape([element.box for element in self.elements], (-1, 4)).T.copy()
        self.elements_in = lru_cache(maxsize=1024)(self._elements_in)

    def _elements_in(self, box: Box) -> tuple[Element, ...]:
        """Nothing, if there is only light there, with nothing for it to fall on."""
        left, top, right, bottom = self._edges
        meets = (left < box[2]) & (top < box[3]) & (right > box[0]) & (bottom > box[1])
        elements = tuple(map(self.elements.__getitem__, meets.nonzero()[0].tolist()))
        return () if all(isinstance(element, Lamp) for element in elements) else elements


class Structure(NamedTuple):
    """The elements that no feature changes."""

    decks: list[Element]
    lamps: list[Element]
    walls: list[Element]
    indoors: list[Element]  # those of the walls that terrain may overlap
    tree: shapely.STRtree  # of their boxes


@lru_cache(maxsize=4)
def _structure(deck: Deck, look: Look, seed: int, station: bool, groundless: bool) -> Structure:
    finish = dict.fromkeys(deck.tiles, look.no_ground) if groundless else finishes(deck, look, seed, station)
    decks = [bay for id, tile in deck.tiles.items() for bay in bays(deck, tile, finish[id], seed)]
    lamps = list(wall_lamps(deck, finish, look, seed))
    power = 0.16 if lamps else 0.6
    lamps += [overhead_lamp(bay, look, power) for bay in decks if not bay.trench]
    half, corners = deck.thickness or THIN, ((0, 1), (1, 1), (1, -1), (0, -1))
    shadows = [
        Shadow(tuple(beside(ends, share, side * half) for share, side in corners), 0, WALL_SHADOW, stops_lamps=False)
        for ends in wall_lines(deck)
    ]
    walls = [*wall_elements(deck, look, seed), *outriggers(deck, seed), *shadows]
    indoors: list[Element] = [wall for wall in walls if isinstance(wall, Bulkhead | Post)]
    tree = shapely.STRtree(shapely.box(*np.reshape([wall.box for wall in indoors], (-1, 4)).T))
    return Structure([*decks], [*with_near_walls(lamps, deck)], walls, indoors, tree)


def _outline(feature: Feature) -> tuple[Point, ...]:
    if len(feature.shape) > 2:
        return feature.shape
    shape = feature.geometry if feature.radius else feature.geometry.buffer(0.2, cap_style="flat")
    return tuple(shape.exterior.coords[:-1]) if shape.area else (feature.at,) * 3


@lru_cache(maxsize=2048)
def _shadow(feature: Feature) -> Shadow:
    return Shadow(_outline(feature), 0, feature.height)


def _shadows(features: Iterable[Feature], height: float) -> Iterator[Shadow]:
    """Of what stands on a floor at this height."""
    for feature in features:
        if feature.bottom == height and feature.height and feature.role in ("", "light", "relay"):
            yield _shadow(feature)


def _glows(layout: Layout, height: float) -> list[Lamp]:
    glowing = [feature for feature in layout.of_kinds(tuple(GLOWS)) if feature.bottom == height]
    lamps = [Lamp(feature.at, GLOWS[feature.kind], min(feature.spread, 6) + 3.5, 1.0) for feature in glowing]
    return with_near_walls(lamps, layout.deck) if lamps else []


@lru_cache(maxsize=4)
def _storeys(layout: Layout, environment: str, seed: int, bare: bool) -> list[Storey]:
    look = look_of(layout.setting, environment)
    structure = _structure(layout.deck, look, seed, layout.is_station, layout.groundless)
    walls, standing = ([], ()) if bare else (structure.walls, layout.features)
    floors = [floor for floor in layout.having("floor") if floor.geometry.area]
    ground = [*structure.decks, *structure.lamps, *_glows(layout, 0)]
    upon = [*walls, *_shadows(standing, 0)]
    if layout.picture:  # it lies between the two
        storeys = [Storey(-2, look, seed, ground), Storey(-1, look, seed, upon, floats=True)]
    else:
        storeys = [Storey(-1, look, seed, ground + upon)]
    for height in sorted({floor.top for floor in floors}):
        here = [floor for floor in floors if floor.top == height]
        elements: list[Element] = [Platform(_outline(floor), height, floor.kind == "walkway") for floor in here]
        elements += [*structure.lamps, *_glows(layout, height), *_shadows(standing, height)]
        if not bare:
            elements += [Shadow(_outline(floor), height, height, False, beneath=True) for floor in here]
        storeys.append(Storey(height, look, seed, elements, floats=not bare))
    return [*storeys, Storey(math.inf, look, seed, _overlapped(structure, standing))]


def _overlapped(structure: Structure, features: Sequence[Feature]) -> list[Element]:
    """The walls that terrain would hide. They are painted again, above it."""
    tree = structure.tree
    hidden = tree.query(np.array([feature.geometry for feature in features], dtype=object), "intersects")[1]
    return [structure.indoors[index] for index in sorted(set(tree.query(tree.geometries[hidden])[1].tolist()))]


def storeys_of(state: State, bare: bool = False) -> list[Storey]:
    """From the lowest. The ground's height is below 0, and the last is only walls. `bare` has no walls or shadows."""
    return _storeys(state.layout, state.environment, state.seed, bare)
