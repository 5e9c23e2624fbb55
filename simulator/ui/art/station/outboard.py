"""What a station carries outside its hull: trusses and pipes across its gaps, and tanks, dishes and panels."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar

import shapely

from simulator.geometry.measure import Box, along
from simulator.model.deck import Deck
from simulator.model.tiles import Segment
from simulator.ui.art.station.brush import Brush, shaded
from simulator.ui.art.station.elements import OUTBOARD, box_round
from simulator.ui.art.station.noise import chance, pick
from simulator.ui.art.station.walls import COPPER, beside, facing_out

Rig = Callable[[Brush, float], None]  # its x runs out from the hull, for a length
STEEL, ENAMEL, SILICON = (84, 90, 100), (118, 120, 118), (32, 40, 62)
LOW = 104  # its height: under the hull's, and out of the lamps' light
WIDEST_GAP, STANDS_OUT = 12.5, 3.4


def truss(brush: Brush, length: float, half: float = 0.42) -> None:
    braces = max(round(length / half / 2), 1)
    for brace in range(braces):
        side = half if brace % 2 else -half
        brush.bar(
            (length * brace / braces, side), (length * (brace + 1) / braces, -side), 0.09, shaded(STEEL, 0.8), LOW
        )
    for side in (half, -half):
        brush.pipe((0, side), (length, side), 0.09, STEEL, LOW + 2)


def mains(brush: Brush, length: float) -> None:
    """Too thin to be taken for a ductway."""
    for y, radius, metal in ((0.35, 0.17, STEEL), (-0.1, 0.11, COPPER), (-0.42, 0.11, COPPER)):
        brush.pipe((0, y), (length, y), radius, shaded(metal, 0.7), LOW, 1.4)


def solar_wing(brush: Brush, length: float) -> None:
    truss(brush, length, 0.2)
    for panel, y in product(range(int((length - 1.1) / 2.2)), (-1.55, 0.35)):
        x = 1.2 + panel * 2.2
        brush.box(x, y, 2, 1.2, STEEL, LOW)
        for column, row in product(range(5), range(3)):
            cell = shaded(SILICON, 0.8 + 0.5 * chance(x, y, column, row))
            brush.box(x + 0.05 + column * 0.39, y + 0.04 + row * 0.385, 0.34, 0.34, cell, LOW)


def tanks(brush: Brush, length: float) -> None:
    for y in (-0.65, 0.65):
        brush.pipe((0, y), (1.6, y), 0.12, STEEL, LOW)
        for x in (1.6, length - 0.6):
            brush.dome((x, y), 0.55, shaded(ENAMEL, 0.85), LOW)
        brush.pipe((1.6, y), (length - 0.6, y), 0.55, shaded(ENAMEL, 0.85), LOW, 0.8)


def dish(brush: Brush, length: float) -> None:
    at = length - 1.1, 0.0
    brush.bar((0, 0), at, 0.22, STEEL, LOW)
    for ring in range(9):
        brush.disc(at, 1.05 - ring * 0.11, shaded(ENAMEL, 0.9), LOW + 30 * (1 - ring / 9) ** 2)
    for turn in (30, 150, 270):
        brush.bar(at, along(at, turn, 1), 0.06, shaded(STEEL, 0.6), LOW + 34)
    brush.dome(at, 0.16, ENAMEL, LOW + 36)


def fins(brush: Brush, length: float) -> None:
    for fin in range(-4, 5):
        brush.block(0, fin * 0.34 - 0.08, length - 1.1, 0.16, (88, 82, 80), LOW)


SPANNING: tuple[Rig, ...] = (truss, truss, mains, solar_wing)
STANDING: tuple[Rig, ...] = (tanks, dish, fins, solar_wing)


@dataclass(frozen=True)
class Outrigger:
    layer: ClassVar[int] = OUTBOARD
    ends: Segment
    rig: Rig

    @cached_property
    def box(self) -> Box:
        return box_round(self.ends, 1.6)

    def paint(self, brush: Brush) -> None:
        self.rig(brush.along(*self.ends), math.dist(*self.ends))


def outriggers(deck: Deck, seed: int) -> Iterator[Outrigger]:
    """Each keeps clear of the decks, and of those before it."""
    taken: list[shapely.Polygon] = []
    for wall in deck.tile_walls:
        if wall.kind != "hull" or math.dist(*wall.ends) < 3:
            continue
        ends, luck = facing_out(deck, wall), chance(seed, *wall.ends[0], *wall.ends[1])
        share = 0.35 + 0.3 * chance(luck)
        foot = beside(ends, share, 0)
        ahead = shapely.LineString([beside(ends, share, 0.01), beside(ends, share, WIDEST_GAP)]) & deck.outline
        if ahead.is_empty and luck > 0.4:
            continue
        length = STANDS_OUT if ahead.is_empty else ahead.distance(shapely.Point(foot))
        tip = beside(ends, share, length)
        room = shapely.LineString([foot, tip]).buffer(1.5, cap_style="flat").buffer(-0.05)
        if length > 2 and not shapely.intersects(room, [deck.outline, *taken]).any():
            taken.append(room)
            yield Outrigger((foot, tip), pick(STANDING if ahead.is_empty else SPANNING, luck, 1))
