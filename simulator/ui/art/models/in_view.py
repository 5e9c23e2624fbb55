"""All that is before an eye, as models."""

from collections.abc import Collection

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.work import Work
from simulator.model.layout import Thing
from simulator.model.state import State
from simulator.ui.art.models.figures import figure_of
from simulator.ui.art.models.lenses import Lens
from simulator.ui.art.models.parts import Part
from simulator.ui.art.models.shell import door_of, ground_of, walls_of
from simulator.ui.art.models.terrain import model_of
from simulator.ui.kit.theme import Theme

OVERHANG = 1.2  # how far a model or its shadow may reach into the picture from outside it


def ground_before(lens: Lens, depth: float) -> BaseGeometry:
    """What lies under the lens's view, as far as a depth."""
    across, down = (offsets[[0, -1]] for offsets in lens.offsets())
    corners = lens.points(np.repeat(across, 2), np.tile(down, 2), np.full(4, depth))[:2].T
    area = shapely.MultiPoint([lens.origin[:2], *corners]).convex_hull.buffer(OVERHANG, quad_segs=2)
    shapely.prepare(area)
    return area


def thing_of(state: State, thing: Thing, theme: Theme) -> list[Part]:
    """A fighter or a feature."""
    if thing.kind != "fighter":
        return model_of(state, state.feature(thing.id))
    fighter = state.fighters[thing.id]
    gang = state.gangs.index(fighter.gang)
    return figure_of(fighter, theme.gang(gang), gang)


def things_within(state: State, area: BaseGeometry, theme: Theme, but: Collection[Thing] = ()) -> Work[list[Part]]:
    features = [Thing("obstacle", one.id) for one in state.layout.features if area.intersects(one.geometry)]
    fighters = [Thing("fighter", one.id) for one in state.in_the_open if shapely.intersects_xy(area, *one.at)]
    model = []
    for thing in (*features, *fighters):
        yield
        model += [] if thing in but else thing_of(state, thing, theme)
    return model


def shell_within(state: State, area: BaseGeometry, height: float) -> list[Part]:
    """The ground, and walls and doors of this height."""
    doors = [door for door, span in state.deck.door_spans.items() if area.intersects(shapely.LineString(span))]
    leaves = [part for door in doors for part in door_of(state, door, height)]
    return [*ground_of(state, within=area), *walls_of(state, height, area), *leaves]
