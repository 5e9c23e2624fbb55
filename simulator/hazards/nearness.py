"""Who is near a feature, who passes it, and which features a fighter can reach to use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import MM_PER_INCH, TOUCH, Disc, Point, along, tidy, within
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import capital, listed, short_inches
from simulator.rules.core.kinds import working
from simulator.rules.core.levels import bears
from simulator.rules.core.measuring import feature_gap, in_the_way, is_within, near_feature
from simulator.rules.core.moments import Movement
from simulator.rules.core.names import feature_title
from simulator.rules.core.steps import Action, Cost, Offered, action

Zones = Callable[[State, Feature], list[tuple[str, float]]]


def zones(*rings: tuple[str, float]) -> Zones:
    return lambda state, feature: list(rings) if working(state, feature) else []


def in_range(state: State, fighter: Fighter, feature: Feature, distance: float) -> bool:
    return not state.hides(fighter) and near_feature(state, fighter, feature, distance)


def near(state: State, feature: Feature, distance: float) -> list[Fighter]:
    """Nearest first."""
    found = [f for f in state.around(feature.at, feature.spread + distance) if in_range(state, f, feature, distance)]
    return sorted(found, key=lambda fighter: round(feature_gap(feature, fighter.disc), 7))


def joined(feature: Feature, pieces: list[Feature]) -> BaseGeometry | None:
    """Pieces that touch are one area, which the first of them stands for. The others give None."""
    level = [piece for piece in pieces if piece.bottom == feature.bottom]
    if len(level) == 1:
        return feature.geometry
    areas = shapely.get_parts(shapely.union_all([piece.footing for piece in level]))
    area = next(area for area in areas if area.intersects(feature.geometry))
    return area if feature == next(piece for piece in level if area.intersects(piece.geometry)) else None


def inside(feature: Feature, fighter: Fighter) -> bool:
    return feature.bottom <= fighter.z <= feature.top and feature.covers(fighter.at)


def passes(state: State, feature: Feature, fighter: Fighter, move: Movement, distance: float) -> bool:
    """Whether any part of a move is within a distance of a feature."""
    parts = [move, *move.onward]
    for before, after in pairwise((move, *move.onward)):  # a climb comes nearest when it is level with the feature
        low, high = sorted((before.z, after.z))
        parts.append(Movement((before.path[-1], after.path[0]), move.how, z=min(max(feature.bottom, low), high)))
    for part in parts:
        line = shapely.linestrings([*part.path, part.path[-1]])
        middle = shapely.Point(feature.at) if feature.radius else feature.geometry
        if within(line.distance(middle) - feature.radius - fighter.radius, distance):
            nearest = shapely.shortest_line(line, middle).coords[0]
            # The nearest place may be walled off when another is not.
            spots = [nearest, *shapely.get_coordinates(line.segmentize(0.25) if line.length else line).tolist()]
            if any(near_feature(state, replace(fighter, at=(x, y), z=part.z), feature, distance) for x, y in spots):
                return True
    return False


@dataclass(frozen=True)
class Use:
    """The features that an action is taken at."""

    kinds: tuple[str, ...]
    distance: float = 1.0
    ready: Callable[[State, Feature], object] = lambda state, feature: True
    seen_from: Callable[[Feature, Fighter], Feature] = lambda feature, fighter: feature  # the part that is measured to

    def reaches(self, state: State, fighter: Fighter, feature: Feature) -> bool:
        if feature.console:
            return is_within(state, fighter, Disc(*feature.console, 0.0, feature.bottom), self.distance)
        return near_feature(state, fighter, self.seen_from(feature, fighter), self.distance)

    def at_hand(self, state: State, fighter: Fighter) -> list[Feature]:
        features = (f for f in state.features(*self.kinds) if working(state, f))
        found = [f for f in features if self.reaches(state, fighter, f) and self.ready(state, f)]
        return sorted(found, key=lambda feature: feature_gap(feature, fighter.disc))

    def offers(self, state: State, fighter: Fighter) -> Offered:
        found = list({feature.console or feature.id: feature for feature in self.at_hand(state, fighter)}.values())
        for feature in found:
            which = feature_title(state, feature).removeprefix("the ") if len(found) > 1 else ""
            yield which, {"feature": feature.id}

    def pick(self, state: State, fighter: Fighter, name: str | None) -> Feature:
        found = [f for f in self.at_hand(state, fighter) if not name or f.id == state.feature(name).id]
        if not found:
            how = "touching" if self.distance <= TOUCH else f"within {short_inches(self.distance)} of"
            what = listed((kind.replace("-", " ") for kind in self.kinds), "or")
            raise IllegalStep(f"{fighter.name} is not {how} any {what} that can be used so")
        return found[0]

    def action(self, do: str, label: str, cost: Cost, **rest: Any) -> Callable[[Callable[..., None]], Action]:
        return action(do, label, cost, **{"offers": self.offers, "situational": True, **rest})


def touching(state: State, fighter: Fighter, other: Fighter, bearing: float) -> Point | None:
    """Where another base can stand in contact with a fighter's, as near a bearing from it as there is room."""
    for turn in sorted(range(-175, 185, 5), key=abs):
        at = tidy(along(fighter.at, bearing + turn, fighter.radius + other.radius))
        on_this_side = state.terrain(other.z).walls.clear(fighter.at, at)
        if on_this_side and bears(state, at, other.z) and not in_the_way(state, other, at):
            return at
    return None


def stand_in(feature: Feature, gang: str = "") -> Fighter:
    """A base the size of a feature, for finding it a way or a place."""
    radius = feature.radius or feature.geometry.boundary.distance(shapely.Point(feature.at))
    return Fighter(
        "", capital(feature.title), gang, feature.at, feature.bottom, base=2 * max(radius, 0.2) * MM_PER_INCH
    )


def without(state: State, feature: Feature) -> State:
    """With a feature lifted off the board for a moment, so as not to be in its own way."""
    return state.with_features(other for other in state.layout.features if other.id != feature.id)
