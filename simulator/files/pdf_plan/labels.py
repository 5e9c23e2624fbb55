"""The short tags that tie a plan to its lists, and finding a clear place on the drawing for each."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.files.pdf_plan.board import Drawing, footprint, gang_ink, zone_outlines
from simulator.files.pdf_plan.paper import BLACK, GREY, Ink, width_of
from simulator.files.pdf_plan.symbols import RED, look_of
from simulator.geometry.measure import Floats, Point
from simulator.model.state import State
from simulator.model.words import gang_title

LETTERS = "abcdefghijkmnpqrstuvwxyz"  # l and o would pass for numbers
# What it costs a label to lie beside its piece, on another piece, across a line, and on a base or another label.
BESIDE, ON_A_PIECE, ON_A_LINE, HIDDEN = 1.5, 1.0, 3.0, 10.0
SHARES = np.array([(x, y) for y in np.linspace(0, 1, 7) for x in np.linspace(0, 1, 7)])
WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


class Tags(NamedTuple):
    """Each by the id of what it stands for."""

    tiles: dict[str, str]
    doors: dict[str, str]
    features: dict[str, str]
    fighters: dict[str, str]

    @classmethod
    def of(cls, state: State) -> "Tags":
        by_gang = sorted(state.on_board, key=lambda fighter: state.gangs.index(fighter.gang))
        return cls(
            {tile.id: f"T{n}" for n, tile in enumerate(state.layout.tiles, 1) if not tile.extent},
            {door: f"D{n}" for n, door in enumerate(state.deck.door_spans, 1)},
            {feature.id: _lettered(n) for n, feature in enumerate(state.layout.features)},
            {fighter.id: str(n) for n, fighter in enumerate(by_gang, 1)},
        )


def _lettered(number: int) -> str:
    rounds, letter = divmod(number, len(LETTERS))
    return (_lettered(rounds - 1) if rounds else "") + LETTERS[letter]


def draw_labels(drawing: Drawing, tags: Tags, size: float) -> None:
    """Those with the least choice of place go first. Only fighters with a tag are kept clear."""
    state, labeller = drawing.state, _Labeller(drawing, tags.fighters, size)
    for door, tag in tags.doors.items():
        labeller.on_or_beside(labeller.doors[door], tag, RED, only_beside=True)
    for feature in sorted(state.layout.features, key=lambda feature: feature.geometry.area):
        is_striped = len(feature.shape) == 2 or look_of(feature) == "way up"
        labeller.on_or_beside(labeller.features[feature.id], tags.features[feature.id], BLACK, is_striped)
    for id, tag in tags.tiles.items():
        tile = state.deck.tiles[id]
        floor = tile.polygon.buffer(-state.deck.thickness - 0.45, join_style="mitre")
        labeller.within(floor, f"{tag} {tile.name}".strip(), GREY, (0, 0))
    for gang, zone in zone_outlines(state).items():
        for part in shapely.get_parts(zone):  # a crowded zone may have its label just outside
            around = part.buffer(1.2, join_style="mitre") & state.deck.floor.buffer(-0.3, join_style="mitre")
            labeller.within(around, f"Zone of {gang_title(gang)}", gang_ink(state, gang), (0.5, 0.7))


class _Labeller:
    """It works in the board's inches. A label takes the cheapest of some dozens of places."""

    def __init__(self, drawing: Drawing, fighters: Mapping[str, str], size: float) -> None:
        state, scale = drawing.state, drawing.scale
        self.drawing, self.size, self.taken = drawing, size, np.empty((0, 4))
        self.features = {feature.id: footprint(feature) for feature in state.layout.features}
        self.doors = {
            door: shapely.LineString(span).buffer(
                drawing.weight / scale * (3.2 if state.doors[door] == "locked" else 1)
            )
            for door, span in state.deck.door_spans.items()
        }
        markers = [*state.objectives, *(breach.at for breach in state.breaches)]
        markers += [feature.console for feature in state.layout.features if feature.console]
        discs = [(at, drawing.marker_radius / scale) for at in markers]
        discs += [(one.at, 1.3 * one.radius) for one in state.on_board if one.id in fighters]
        outlines = [shape.boundary for shape in (*self.features.values(), *zone_outlines(state).values())]
        groups = (
            (ON_A_PIECE, [*self.features.values()]),
            (ON_A_LINE, [*outlines, *self.doors.values(), *(shapely.LineString(w.ends) for w in state.deck.walls)]),
            (HIDDEN, [shapely.Point(at).buffer(radius, quad_segs=2) for at, radius in discs]),
        )
        self.drawn = shapely.STRtree([shape for _, shapes in groups for shape in shapes])
        self.costs = np.array([cost for cost, shapes in groups for _ in shapes])

    def on_or_beside(self, piece: BaseGeometry, words: str, ink: Ink, only_beside: bool) -> None:
        """One that lies beside its piece is tied to it by a short line."""
        half, (low, high) = self._half(words), np.reshape(piece.bounds, (2, 2))
        middle, on = (low + high) / 2, low + (high - low) * SHARES
        on = on[:0] if only_beside else on[shapely.contains(piece, shapely.box(*(on - half).T, *(on + half).T))]
        beside = np.vstack([middle + WAYS * ((high - low) / 2 + half + half[1] * gap) for gap in (0.8, 2.5)])
        places = np.vstack((on, beside))
        # A label on its own piece is charged as if it were on another's, which is given back here.
        costs = np.repeat((-ON_A_PIECE, BESIDE), (len(on), len(beside)))
        box = self._write(places, costs + 0.8 * np.hypot(*(places - middle).T) / max(high - low), words, half, ink)
        if not piece.intersects(box):
            tie = shapely.shortest_line(piece, box.centroid).difference(box)
            self.drawing.paper.shape([*map(self.drawing.at, tie.coords)], None, ink, self.size / 18)

    def within(self, area: BaseGeometry, words: str, ink: Ink, best: Point) -> None:
        """`best` is the place to prefer, from (0, 0) at the area's top left to (1, 1)."""
        if area.is_empty:
            return
        low, high = np.reshape(area.bounds, (2, 2))
        half = np.minimum(self._half(words), (high - low) / 2)
        places = low + half + (high - low - 2 * half) * SHARES
        costs = 0.6 * np.hypot(*(SHARES - best).T) + HIDDEN * ~shapely.intersects_xy(area, places)
        self._write(places, costs, words, half, ink)

    def _half(self, words: str) -> Floats:
        """Half the label's width and height."""
        em = self.size / self.drawing.scale
        return np.array(((width_of(words, 1, bold=True) / 2 + 0.1) * em, 0.52 * em))

    def _write(self, places: Floats, costs: Floats, words: str, half: Floats, ink: Ink) -> BaseGeometry:
        """At the cheapest of the places, once what is there already is counted. Returns the label's box."""
        bounds = np.hstack((places - half, places + half))
        boxes = shapely.box(*bounds.T)
        place, thing = self.drawn.query(boxes, "intersects")
        low, high = bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0)
        near = self.taken[((self.taken[:, :2] < high) & (self.taken[:, 2:] > low)).all(axis=1)]
        labels = ((bounds[:, None, :2] < near[:, 2:]) & (bounds[:, None, 2:] > near[:, :2])).all(axis=2).sum(axis=1)
        best = np.argmin(costs + np.bincount(place, self.costs[thing], len(places)) + HIDDEN * labels)
        self.taken = np.vstack((self.taken, bounds[best]))
        at, most = self.drawing.at(tuple(places[best])), 2 * half[0] * self.drawing.scale
        self.drawing.paper.write(at, words, self.size, ink, bold=True, align=0.5, most=most)
        return boxes[best]
