"""A board on paper, at any scale, and the key to what it shows."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.files.pdf_plan import symbols
from simulator.files.pdf_plan.paper import BLACK, FAINT, GREY, INCH, Ink, Paper
from simulator.files.pdf_plan.symbols import FILLS, look_of
from simulator.geometry.measure import Point, corners_of
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.tiles import DoorState, Tile
from simulator.rules.battle.deployment import zone_of, zones_in_force
from simulator.rules.core.catalogue import KINDS

GANGS = ((0.1, 0.36, 0.75), (0.8, 0.36, 0.05), (0.1, 0.5, 0.25), (0.55, 0.2, 0.65))
FLOORS = {"compartment": (0.975, 0.98, 0.985), "corridor": (0.935, 0.94, 0.955)}
STRIPES = (0.9, 0.65, 0.05)
STRIP_WIDTH = 0.9  # inches, for a feature that is only a line
Sample = Callable[[Paper, Point], None]  # draws a symbol round a point


def gang_ink(state: State, gang: str) -> Ink:
    return GANGS[state.gangs.index(gang) % len(GANGS)] if gang in state.gangs else GREY


def footprint(feature: Feature) -> BaseGeometry:
    if len(feature.shape) == 1:
        return shapely.Point(feature.at).buffer(feature.radius)
    return feature.geometry if len(feature.shape) > 2 else feature.geometry.buffer(STRIP_WIDTH / 2, cap_style="flat")


def zone_outlines(state: State) -> dict[str, BaseGeometry]:
    return {gang: zone_of(state, gang) for gang in dict.fromkeys(zone.gang for zone in zones_in_force(state))}


@dataclass(frozen=True)
class Drawing:
    paper: Paper
    state: State
    corner: Point  # where the board's top-left corner goes
    scale: float  # points to the inch

    def at(self, point: Point) -> Point:
        left, top, _, _ = self.state.deck.bounds
        return self.corner[0] + (point[0] - left) * self.scale, self.corner[1] + (point[1] - top) * self.scale

    @property
    def weight(self) -> float:
        """Of the hull's line."""
        return 5 if self.scale >= INCH else min(max(self.scale / 5, 0.7), 2.2)

    @property
    def marker_radius(self) -> float:
        return max(0.7 * self.scale, 3.2)

    def terrain(self) -> None:
        paper, state, deck = self.paper, self.state, self.state.deck
        features = sorted(state.layout.features, key=lambda feature: (feature.top, -feature.geometry.area))
        areas = [feature for feature in features if look_of(feature) in ("flat", "raised floor")]
        zones = zone_outlines(state)
        for tile in deck.tiles.values():
            paper.shape([*map(self.at, corners_of(*tile.bounds))], FLOORS[tile.kind])
        for gang, zone in zones.items():  # the tint shows where a wall hides the outline
            red, green, blue = (0.9 + 0.1 * part for part in gang_ink(state, gang))
            for part in shapely.get_parts(shapely.constrained_delaunay_triangles(zone)):
                paper.shape([*map(self.at, part.exterior.coords)], (red, green, blue), (red, green, blue), 0.3)
        # Areas go down first, so that the grid and whatever is under a floor still show.
        for feature in (feature for feature in areas if len(feature.shape) != 2):
            paper.shape(self._outline(feature), FILLS[look_of(feature)])
        for tile in deck.tiles.values():
            self._grid(tile)
        for gang, zone in zones.items():
            for ring in shapely.get_rings(shapely.get_parts(zone)):
                paper.shape(
                    [*map(self.at, ring.coords)], None, gang_ink(state, gang), self.weight / 2.5, 2 * self.weight
                )
        for feature in features:
            self._feature(feature)
        for wall in deck.walls:
            weight = {"edge": 0.2, "bulkhead": 0.55 if state.layout.is_station else 1}.get(wall.kind, 1)
            paper.line(self.at(wall.ends[0]), self.at(wall.ends[1]), BLACK, self.weight * weight, square_ends=True)
        for face in deck.faces if deck.thickness else ():
            paper.line(self.at(face.ends[0]), self.at(face.ends[1]), BLACK, self.weight / 3, square_ends=True)
        for door, (start, end) in deck.door_spans.items():
            symbols.door(paper, (self.at(start), self.at(end)), state.doors[door], self.weight)

    def _grid(self, tile: Tile) -> None:
        """A line at each inch if there is room, and a darker one at every sixth."""
        left, top, right, bottom = tile.bounds
        lines = [(n, (left + n, top), (left + n, bottom)) for n in range(1, math.ceil(right - left))]
        lines += [(n, (left, top + n), (right, top + n)) for n in range(1, math.ceil(bottom - top))]
        for inches, start, end in lines:
            sixth = inches % 6 == 0
            if self.scale > (1 if sixth else 6):
                ink = symbols.HATCHING if sixth and tile.extent else FAINT
                self.paper.line(self.at(start), self.at(end), ink, 0.2)
        self.paper.shape([*map(self.at, corners_of(*tile.bounds))], None, GREY, 0.4)

    def _outline(self, feature: Feature) -> list[Point]:
        return [*map(self.at, feature.shape if len(feature.shape) > 2 else footprint(feature).exterior.coords)]

    def _feature(self, feature: Feature) -> None:
        if len(feature.shape) == 2:
            ink, dash = (STRIPES, 0.5) if KINDS[feature.kind].art == "bay" else (GREY, 0.22)
            start, end = map(self.at, feature.shape)
            self.paper.line(start, end, ink, STRIP_WIDTH * self.scale, dash * self.scale)
        else:
            look = look_of(feature)
            symbols.terrain(self.paper, self._outline(feature), look, self.weight, look not in ("flat", "raised floor"))
        if feature.console:
            self.paper.line(self.at(feature.console), self.at(feature.at), GREY, 0.4, 1)
            symbols.console(self.paper, self.at(feature.console), self.marker_radius)

    def markers(self) -> None:
        for at in self.state.objectives:
            symbols.objective(self.paper, self.at(at), self.marker_radius)
        for breach in self.state.breaches:
            symbols.breach(self.paper, self.at(breach.at), self.marker_radius)

    def fighters(self, tags: Mapping[str, str]) -> None:
        """Every other gang is hollow, to tell them apart without colour."""
        for one in self.state.on_board:
            ink, hollow = gang_ink(self.state, one.gang), self.state.gangs.index(one.gang) % 2 == 1
            symbols.fighter(self.paper, self.at(one.at), one.radius * self.scale, one.facing, tags[one.id], ink, hollow)


def key_to(state: State) -> dict[str, Sample]:
    """The symbols that this board uses, by name."""
    features, key = state.layout.features, dict[str, Sample]()
    for setting in sorted(set(state.doors.values())):
        key[f"{setting} door"] = partial(_door_sample, setting=setting)
    for look in sorted({look_of(one) for one in features if len(one.shape) != 2}, key=list(FILLS).index):
        key[look] = partial(_terrain_sample, look=look)
    for name, symbol, is_used in (
        ("console", symbols.console, any(feature.console for feature in features)),
        ("objective", symbols.objective, state.objectives),
        ("breach", symbols.breach, state.breaches),
    ):
        if is_used:
            key[name] = partial(symbol, radius=4.5)
    return key


def _door_sample(paper: Paper, at: Point, setting: DoorState) -> None:
    symbols.door(paper, ((at[0] - 9, at[1]), (at[0] + 9, at[1])), setting, 1.4)


def _terrain_sample(paper: Paper, at: Point, look: symbols.Look) -> None:
    symbols.terrain(paper, corners_of(at[0] - 6, at[1] - 4, at[0] + 6, at[1] + 4), look, 1.6)
