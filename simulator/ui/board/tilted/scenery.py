"""All that stands still on a board, as pieces: values that are equal just when they look the same."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely

from simulator.geometry.measure import Box, Floats, corners_of
from simulator.model.layout import Feature, Layout
from simulator.model.state import Breach, State
from simulator.model.tiles import Segment
from simulator.rules.core.catalogue import KINDS
from simulator.ui.art.backdrop import backdrop_key, feature_box, is_shown
from simulator.ui.art.models import cutaway, patterns
from simulator.ui.art.models import materials as m
from simulator.ui.art.models.parts import Model, prism
from simulator.ui.art.models.shell import doorway, laid_along
from simulator.ui.art.models.terrain import art_of, consoles_of, model_at, stand_of
from simulator.ui.art.station.elements import box_round
from simulator.ui.art.station.materials import Look, look_of
from simulator.ui.art.station.walls import facing_out
from simulator.ui.board.tilted.viewpoint import Viewpoint

LAMPLIGHT = 2.5  # how far past its own box a piece with a lamp may light the floor
LAMPS = {"platform", "walkway", "furnace", "plasma-generator", "plasma-pipe", "generatorium", "force-barrier"}
BREACH_GAP = 0.75  # to each side of it


@dataclass(frozen=True)
class Piece:
    build: Callable[..., Model]
    details: tuple[Any, ...]  # what it is built from
    box: Box = field(compare=False)
    bottom: float = field(compare=False)
    top: float = field(compare=False)
    feature: Feature | None = field(default=None, compare=False)
    deck: float | None = field(default=None, compare=False)  # the height of the floor that is painted on it

    @cached_property
    def model(self) -> Model:
        return self.build(*self.details)

    @cached_property
    def _hash(self) -> int:
        return hash(self.details)

    def __hash__(self) -> int:
        return self._hash


def is_decking(material: m.Material) -> bool:
    return material.pattern in (patterns.plates, patterns.grating)


def _ground(bounds: Box, pits: tuple[Feature, ...]) -> Model:
    return prism(shapely.box(*bounds) - shapely.union_all([pit.geometry for pit in pits]), -0.05, 0, m.GROUND)


def _laid(ends: Segment, build: Callable[..., Model], *details: object) -> Model:
    return laid_along(ends, build(round(math.dist(*ends) / 2, 3), *details))


def _along(ends: Segment, bottom: float, build: Callable[..., Model], *details: object) -> Piece:
    return Piece(_laid, (ends, build, *details), box_round(ends, cutaway.ARMOUR + 0.6), bottom, cutaway.CUT + 0.3)


def _unbroken(ends: Segment, breaches: tuple[Breach, ...]) -> list[Segment]:
    line = shapely.LineString(ends)
    for breach in breaches:
        line -= shapely.Point(breach.at).buffer(BREACH_GAP)
    return [(part.coords[0], part.coords[-1]) for part in shapely.get_parts(line) if part.length > 0.1]


class _Shell:
    """The ground and the walls, which few steps change."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.pieces = lru_cache(maxsize=2)(lambda look, breaches: [*self._tiles(), *self._walls(look, breaches)])

    def _tiles(self) -> Iterator[Piece]:
        pits = [pit for pit in self._layout.having("pit", "maw") if pit.rim == 0]
        for tile in self._layout.tiles:
            holes = tuple(pit for pit in pits if pit.geometry.intersects(tile.polygon))
            yield Piece(_ground, (tile.bounds, holes), tile.bounds, -0.05, 0.0, deck=0.0)

    def _walls(self, look: Look, breaches: tuple[Breach, ...]) -> Iterator[Piece]:
        layout = self._layout
        details = layout.deck.thickness, look.wall, look.wall_face
        for wall in {wall.ends: wall for wall in layout.deck.walls}.values():
            if wall.kind == "bulkhead":
                yield _along(wall.ends, 0, cutaway.bulkhead, *details)
                continue
            ends = facing_out(layout.deck, wall)[::-1]  # a cutaway model has the outside on its left
            if wall.kind == "edge":
                yield from () if layout.groundless else [_along(ends, -2.6, cutaway.table_edge)]
                continue
            holes = tuple(breach for breach in breaches if breach.tile == wall.tile)
            if holes:
                yield _along(ends, -cutaway.KEEL, cutaway.hull_beneath, look.wall)
            for stretch in _unbroken(ends, holes) if holes else [ends]:
                yield _along(stretch, -cutaway.KEEL - 0.1, cutaway.hull, *details)


class _Features:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._pieces: dict[tuple[str, str], Piece] = {}

    def piece(self, feature: Feature, status: str) -> Piece:
        if (key := (feature.id, status)) not in self._pieces:
            stands = stand_of(feature, status, self._layout), *consoles_of(feature)
            box, is_floor = feature_box(feature), feature.role == "floor"
            bottom = -2.6 if feature.role in ("pit", "maw") else 0.0
            self._pieces[key] = Piece(
                model_at,
                stands,
                box_round((box[:2], box[2:]), LAMPLIGHT) if art_of(feature) in LAMPS else box,
                bottom,
                feature.bottom + stands[0].site.height + 0.6,
                feature,
                feature.top if is_floor and feature.geometry.area else None,
            )
        return self._pieces[key]


class Appearance(NamedTuple):
    """All of a state that its scenery shows, besides its layout."""

    level: float
    look: Look
    breaches: tuple[Breach, ...]
    doors: tuple[tuple[str, str], ...]
    statuses: tuple[str, ...]


class Diorama:
    def __init__(self, layout: Layout, appearance: Appearance) -> None:
        level, look, breaches, doors, statuses = appearance
        self.layout, self.level, self.look = layout, level, look
        features, spans = layout.cache(_Features), layout.deck.door_spans
        self.pieces: list[Piece] = [
            *layout.cache(_Shell).pieces(look, breaches),
            *(_along(spans[door], 0, doorway, layout.deck.thickness, now, cutaway.CUT + 0.1) for door, now in doors),
            *(features.piece(*one) for one in zip(layout.features, statuses, strict=True) if is_shown(one[0], level)),
        ]
        self.statuses = [
            one for one in zip(layout.features, statuses, strict=True) if one[1] and is_shown(one[0], level)
        ]
        self.outlined = [feature for feature in layout.features if not is_shown(feature, level)]
        self._outlines: dict[float, Floats] = {}

    def within(self, area: Box, viewpoint: Viewpoint) -> tuple[Piece, ...]:
        """Those that bear on an area of the picture, in its own inches, by themselves or by their shadows."""
        if (facing := viewpoint.facing) not in self._outlines:
            corners = np.reshape([corners_of(*piece.box) for piece in self.pieces], (-1, 4, 2))
            heights = np.reshape([(piece.bottom, piece.top) for piece in self.pieces], (-1, 2, 1))
            seen = viewpoint.with_shadows(np.dstack((np.tile(corners, (1, 2, 1)), np.repeat(heights, 4, axis=1))))
            self._outlines[facing] = np.hstack((seen.min(axis=1), seen.max(axis=1))).T.copy()
        left, top, right, bottom = self._outlines[facing]
        meets = (left < area[2]) & (top < area[3]) & (right > area[0]) & (bottom > area[1])
        return tuple(map(self.pieces.__getitem__, np.flatnonzero(meets).tolist()))


class _Sceneries:
    """The last few of a layout."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._made = lru_cache(maxsize=4)(lambda appearance: Diorama(layout, appearance))
        self._last: tuple[tuple[object, ...], tuple[str, ...]] = ((), ())

    def of(self, state: State, level: float, sliding: frozenset[str]) -> Diorama:
        if (key := backdrop_key(state)) != self._last[0]:
            self._last = key, tuple(KINDS[one.kind].status(state, one) for one in self._layout.features)
        doors = tuple((door, "open" if door in sliding else state.doors[door]) for door in state.deck.door_spans)
        look = look_of(self._layout.setting, state.environment)
        return self._made(Appearance(level, look, tuple(state.breaches), doors, self._last[1]))


def scenery_for(state: State, level: float = math.inf, sliding: frozenset[str] = frozenset()) -> Diorama:
    """Up to a level. Doors that are `sliding` have no leaves."""
    return state.layout.cache(_Sceneries).of(state, level, sliding)
