"""Moves and air on the board: routes, reach, leaps, suction, decompression and pockets."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Disc, Point, along, bearing_to, between, gap, length_of
from simulator.model.fighters import Fighter
from simulator.model.horizons import Horizons
from simulator.model.state import State
from simulator.model.tiles import SHUT
from simulator.model.words import inches, short_inches, whole_percent
from simulator.odds.moves import LeapOdds, Pull, Throw
from simulator.rules.movement.pushes import crashes
from simulator.rules.station.breaches import SUCTION_RANGE
from simulator.ui.board.shots import draw_ghost, draw_spread
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, mix


class ShadedReach(NamedTuple):
    from_above: BaseGeometry
    covered: dict[float, BaseGeometry]  # by height, what a higher floor hides from all but the tilted view

    def beyond(self, nearer: "ShadedReach") -> "ShadedReach":
        covered = {z: region - nearer.covered.get(z, shapely.Polygon()) for z, region in self.covered.items()}
        return ShadedReach(self.from_above - nearer.from_above, covered)


def _shade(canvas: Canvas, reach: ShadedReach, strength: float, edge: Colour) -> None:
    floors = [(canvas.uppermost(), reach.from_above)]
    if canvas.relief:
        floors += [(canvas.on_floors_at(z), region) for z, region in reach.covered.items()]
    for lying_on, region in floors:
        with lying_on:
            canvas.wash(region, canvas.theme.text, strength)
            canvas.edge(region, edge)


def draw_reach(canvas: Canvas, reach: ShadedReach) -> None:
    _shade(canvas, reach, 0.15, canvas.theme.text)


def draw_second_move(canvas: Canvas, reach: ShadedReach) -> None:
    _shade(canvas, reach, 0.06, mix(canvas.theme.room, canvas.theme.text, 0.5))


def draw_charge_reach(canvas: Canvas, line: BaseGeometry) -> None:
    with canvas.uppermost():
        canvas.edge(line, canvas.theme.accent)


def draw_gap(canvas: Canvas, first: Disc, second: Disc) -> None:
    """A ruler from edge to edge."""
    bearing, length = bearing_to(first.at, second.at), gap(first, second)
    start, end = along(first.at, bearing, first.radius), along(second.at, bearing, -second.radius)
    colour = canvas.theme.text
    with canvas.sloping(start, first.z, end, second.z):
        canvas.line([start, end], colour, 3, keep_clear=True)
        for point in (start, end):
            canvas.disc(point, canvas.inches(5), colour)
        canvas.tag(between(start, end), inches(length, round(length)), colour, canvas.inches(6))


def draw_leap(canvas: Canvas, fighter: Fighter, to: Point, odds: LeapOdds) -> None:
    theme = canvas.theme
    if odds.drifts:
        rings = [[move.end for move in ring[::3]] for ring in odds.drifts]
        canvas.wash(shapely.Polygon(rings[-1]).buffer(0), theme.drift, 0.12)
        pinned = [move.end for move in odds.drifts[-1] if crashes(move)]
        draw_spread(canvas, rings, pinned, theme.drift, theme.stray)
        if pinned:
            nearest = min(pinned, key=lambda point: math.dist(point, to))
            canvas.figure(nearest, f"Pinned {whole_percent(odds.pinned)}", theme.stray, canvas.inches(8))
        farthest = max(odds.drifts[-1], key=lambda move: round(move.length, 3))
        canvas.tag(farthest.end, f"Drift up to {short_inches(farthest.length)}", theme.drift)
    length = inches(math.dist(fighter.at, to), fighter.stats.m)
    draw_ghost(canvas, fighter, (fighter.at, to), theme.text, f"Leap {length}")


def draw_suction(canvas: Canvas, state: State, pulls: Sequence[Pull]) -> None:
    theme = canvas.theme
    for breach in state.breaches:
        eye = between(breach.at, state.deck.tiles[breach.tile].centre, 1e-3)
        reach = (
            shapely.Point(breach.at)
            .buffer(SUCTION_RANGE)
            .intersection(state.layout.cache(Horizons).within_walls(state.shut, eye))
        )
        canvas.wash(reach, theme.air, 0.12)
        canvas.edge(reach, theme.air)
    draw_pulls(canvas, pulls)


def draw_pulls(canvas: Canvas, pulls: Sequence[Pull], lead: str = "") -> None:
    for fighter, path, _, lost in pulls:
        label = lead or f"Suction {short_inches(length_of(path))}"
        if lost:
            label += ": Out of Action" if lost == 1 else f": Out of Action {whole_percent(lost)}"
        draw_ghost(canvas, fighter, path, canvas.theme.danger if lost else canvas.theme.drift, label)


def draw_throws(canvas: Canvas, state: State, door: str, reach: float, throws: Sequence[Throw]) -> None:
    theme, span = canvas.theme, state.deck.door_spans[door]
    canvas.outline(
        list(shapely.LineString(span).buffer(canvas.inches(12), cap_style="square").exterior.coords), theme.text, 2
    )
    if not reach:
        return
    area = shapely.LineString(span).buffer(reach).intersection(state.deck.outline)
    canvas.wash(area, theme.air, 0.12)
    canvas.tag(between(*span), f"Decompression {short_inches(reach)}", theme.air, canvas.inches(14))
    for fighter, chance, slides in (throw for throw in throws if throw.chance):
        for end in {push.path[-1] for push in slides[:-1]}:
            canvas.ring(end, fighter.radius, theme.drift, 1)
        crash = any(map(crashes, slides))
        lengths = dict.fromkeys(short_inches(length_of(slides[roll].path)) for roll in (0, -1))
        label = f"{whole_percent(chance)} thrown {' to '.join(lengths)}" + (", may crash" if crash else "")
        draw_ghost(canvas, fighter, slides[-1].path, theme.drift, label)


def draw_air(canvas: Canvas, state: State, forecast: Sequence[dict[str, int]]) -> None:
    """Each pocket has a tint and a letter. The graph's links are solid where air can cross."""
    theme, deck = canvas.theme, state.deck
    for first, second, join in deck.graph.edges(data=True):
        shut = join["door"] and state.doors[join["door"]] in SHUT
        way = [deck.tiles[first].centre, between(*join["ends"]), deck.tiles[second].centre]
        canvas.line(way, theme.dim if shut else theme.air, 2 if shut else 4, dash=5 if shut else 0)
    for number, pocket in enumerate(state.pockets):
        colour = theme.gang(number + 2)
        canvas.wash(shapely.MultiPolygon([deck.tiles[tile].polygon for tile in pocket]).buffer(0), colour, 0.1)
        for tile in pocket:
            levels = [state.oxygen[tile], *(oxygen[tile] for oxygen in forecast)]
            centre, falling = deck.tiles[tile].centre, levels[-1] < levels[0]
            canvas.disc(centre, canvas.inches(6), theme.air)
            if canvas.far_out and len(set(levels)) == 1:
                continue
            air = "→".join(map(str, levels)) if len(set(levels)) > 1 else f"O₂ {levels[0]}"
            canvas.tag(
                centre,
                f"{chr(ord('A') + number % 26)} · {air}",
                theme.danger if falling else theme.air,
                canvas.inches(4),
            )
