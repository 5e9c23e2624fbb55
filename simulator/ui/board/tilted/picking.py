"""What is really under a pixel of the tilted view. It casts its own ray, and so never waits for the picture."""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely

from simulator.geometry.measure import Point, between, nearest_on
from simulator.geometry.work import finished
from simulator.model.fighters import Fighter
from simulator.model.scenery import body_height
from simulator.model.state import State
from simulator.rules.core.levels import all_levels, floor_at
from simulator.ui.art.features import footprint
from simulator.ui.art.models.lenses import tilted_lens
from simulator.ui.art.models.rays import Packed, cast
from simulator.ui.board.tilted.scenery import Piece, scenery_for
from simulator.ui.board.tilted.viewpoint import NOTHING, heights_of, viewpoint_of
from simulator.ui.kit.camera import PITCH, SQUASH, Camera

GIRTH = 0.7  # of a figure, as a share of its base
EDGE = 0.45  # inches of a platform's side that count as the platform
INSIDE = 0.02


class Picked(NamedTuple):
    at: Point
    z: float  # of the floor there, or of the fighter
    fighter: Fighter | None = None


@lru_cache(maxsize=48)
def _packed(piece: Piece) -> Packed:
    return Packed(piece.model)


def _first_met(state: State, level: float, camera: Camera, pixel: Point) -> tuple[float, Piece | None]:
    """The height at which a ray meets the scenery, and what it meets."""
    lens = tilted_lens((*camera.at_height(0).to_board(pixel), 0), (1, 1), camera.scale, camera.facing, PITCH)
    (x, y), (left, top) = pixel, camera.at_height(0).to_screen((0, 0))
    across, down = (x - left) / camera.scale, (y - top) / camera.scale
    highest, met = NOTHING, None
    for piece in scenery_for(state, level).within((across, down, across, down), viewpoint_of(camera)):
        if (
            piece.top > highest
            and (z := heights_of(finished(cast(_packed(piece), lens)).depths, lens).item()) > highest
        ):
            highest, met = z, piece
    return highest, met


def floor_under(state: State, level: float, camera: Camera, pixel: Point) -> Picked:
    """Through all that stands on the floors, for something that is dragged over them."""
    for z in reversed(all_levels(state)):
        at = camera.at_height(z).to_board(pixel)
        if z <= level and floor_at(state, at, z) == z:
            return Picked(at, z)
    return Picked(camera.at_height(0).to_board(pixel), 0.0)


def _place_on(state: State, level: float, camera: Camera, pixel: Point, z: float, piece: Piece | None) -> Picked:
    feature = piece and piece.feature
    if not piece or (z < 0 and not feature) or piece.deck == 0:
        return Picked(camera.at_height(0).to_board(pixel), 0.0)
    if feature and feature.role == "floor" and z < feature.top - EDGE:  # a leg, through which the rules see
        return floor_under(state, min(level, z), camera, pixel)
    if feature and (feature.role == "floor" or feature.height < EDGE):
        z = feature.top
    at = camera.at_height(z).to_board(pixel)
    if not feature:
        return Picked(at, floor_at(state, at, z))
    if feature.console and math.dist(at, feature.console) < 0.6:
        return Picked(at, feature.bottom)
    if not shapely.contains_xy(footprint(feature).buffer(-INSIDE), *at):
        at = between(shapely.shortest_line(footprint(feature), shapely.Point(at)).coords[0], feature.at, INSIDE)
    return Picked(at, floor_at(state, at, min(level, feature.top)))


def _gap(fighter: Fighter, camera: Camera, pixel: Point) -> float:
    """In pixels, from their figure or their base."""
    x, y = camera.to_screen(fighter.at)
    y -= camera.rise(fighter.z)
    girth = fighter.radius * camera.scale * GIRTH
    spine = (x, y - girth / 2), (x, y - max(camera.rise(body_height(fighter)) - girth / 2, girth / 2 + 1))
    from_base = math.hypot(pixel[0] - x, (pixel[1] - y) / SQUASH) - fighter.radius * camera.scale
    return min(math.dist(pixel, nearest_on(pixel, *spine)) - girth, from_base)


def pick(state: State, level: float, camera: Camera, pixel: Point, slack: float) -> Picked:
    """A fighter may be missed by `slack` pixels. One who only shows through gives way to one who is in the open."""
    camera = camera.at_height(0)
    gaps = ((fighter, _gap(fighter, camera, pixel)) for fighter in state.on_board if fighter.z <= level)
    near = [(fighter, max(gap, 0)) for fighter, gap in gaps if gap <= slack]
    z, piece = (NOTHING, None) if len(near) == 1 else _first_met(state, level, camera, pixel)  # one needs no ray

    def rank(fighter: Fighter, gap: float) -> tuple[float, bool, float]:
        foot = camera.to_screen(fighter.at)[1]
        is_hidden = z > max((foot - pixel[1]) / camera.rise(1), fighter.z) + EDGE
        return gap, is_hidden, -foot

    if near:
        fighter, _ = min(near, key=lambda one: rank(*one))
        return Picked(fighter.at, fighter.z, fighter)
    return _place_on(state, level, camera, pixel, z, piece)
