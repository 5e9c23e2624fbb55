"""The Arbitrator's steps that edit the terrain."""

import math
from dataclasses import replace

import shapely

from simulator.geometry.measure import Point, tidy, turned
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import Bearing, Length, Name, Place, Text
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import gang_title, place, short_inches
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.names import door_title, own_door, tile_title, whereabouts
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.setup import fittings
from simulator.rules.setup.enclosures import guards, unwalled, walled_in
from simulator.rules.setup.entries import TileEntry, edited, refit, with_tile
from simulator.rules.setup.fittings import DoorEntry, FeatureEntry, WallEntry, ZoneEntry
from simulator.rules.station.door_rolls import setting_of, standing_in, usual_setting


def shifted(feature: Feature, by: Point, turn: float = 0.0) -> Feature:
    def moved(point: Point) -> Point:
        x, y = turned(point, feature.at, turn)
        return tidy((x + by[0], y + by[1]))

    return replace(feature, shape=tuple(map(moved, feature.shape)), console=feature.console and moved(feature.console))


def set_down(feature: Feature, at: Point, bottom: float) -> Feature:
    """With its middle at a point."""
    return replace(shifted(feature, (at[0] - feature.at[0], at[1] - feature.at[1])), bottom=bottom)


@action("add-feature")
def add_feature(table: Table, entry: FeatureEntry) -> None:
    state = fittings.with_feature(table.state, entry)
    feature = state.layout.features[-1]
    if KINDS[feature.kind].walled and not any(guards(state, feature, door) for door in state.doors):
        state = walled_in(state, feature)
    table.state = edited(state)
    at = feature.at if state.deck.tile_at(feature.at) else feature.shape[0]  # the middle of a vent is in the void
    table.say(f"Arbitrator: {feature.title} is placed at {whereabouts(table.state, at)}")


@action("remove-feature")
def remove_feature(table: Table, feature: Name) -> None:
    gone = table.state.feature(feature)
    table.clear_away(gone)
    if KINDS[gone.kind].walled:
        table.state = unwalled(table.state, gone)
    table.state = edited(table.state)
    table.say(f"Arbitrator: {gone.title} at {whereabouts(table.state, gone.at)} is taken away")


@action("move-feature")
def move_feature(
    table: Table,
    feature: Name,
    by: Place = (0.0, 0.0, 0.0),
    turn: Bearing = 0.0,
    height: Length | None = None,
    bottom: Length | None = None,
    impassable: bool | None = None,
) -> None:
    before = table.state.feature(feature)
    kind, after = KINDS[before.kind], shifted(before, by[:2], turn)
    after = replace(
        after,
        height=after.height if height is None else height,
        bottom=after.bottom if bottom is None else bottom,
        impassable=after.impassable if impassable is None else impassable,
    )
    if kind.fit:
        after = replace(after, shape=kind.fit(table.state.layout, after.shape))
    fittings.need_ground(table.state, kind, after)
    table.swap(after)
    if kind.walled and (door := own_door(before.id)) in table.state.doors:
        table.state = walled_in(unwalled(table.state, before), after, setting_of(table.state, door))
    table.set_down_from(before)
    table.state = edited(table.state)
    table.say(
        f"Arbitrator: {before.title} now stands at {whereabouts(table.state, after.at)}, {short_inches(after.top)} high"
    )


@action("add-tile")
def add_tile(table: Table, entry: TileEntry) -> None:
    table.state = refit(with_tile(table.state, entry))
    table.say(f"Arbitrator: a {entry.kind or 'tile'} is laid")


@action("remove-tile")
def remove_tile(table: Table, tile: Name) -> None:
    state = table.state
    tile = find("tile", tile, state.deck.tiles)
    table.set(layout=replace(state.layout, tiles=tuple(t for t in state.layout.tiles if t.id != tile)))
    # A console belongs to the section under its centre, so it cannot be left hanging over the edge.
    for feature in state.layout.features:
        if feature.radius and not table.state.deck.tile_at(feature.at):
            table.clear_away(feature)
    table.put("oxygen", tile, None)
    table.put("visibility", tile, None)
    table.state = refit(table.state)
    table.say(f"Arbitrator: {tile_title(state, tile)} is taken away")


@action("move-tile")
def move_tile(table: Table, tile: Name, to: Place) -> None:
    """What stands on the tile goes with it."""
    state, layout = table.state, table.state.layout
    before = state.deck.tiles[find("tile", tile, state.deck.tiles)]
    after, by = replace(before, at=to[:2]), (to[0] - before.at[0], to[1] - before.at[1])
    if other := next((other for other in layout.tiles if other != before and after.overlaps(other)), None):
        raise IllegalStep(f'it overlaps the tile "{other.id}"')

    def moved(point: Point) -> Point:
        return tidy((point[0] + by[0], point[1] + by[1]))

    def carried(point: Point) -> Point:
        return moved(point) if state.deck.tile_at(point) == before else point

    def whole(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(map(moved, points)) if all(map(before.holds, points)) else points

    table.set(
        layout=replace(
            layout,
            tiles=tuple(after if other == before else other for other in layout.tiles),
            features=tuple(shifted(f, by) if carried(f.at) != f.at else f for f in layout.features),
            walls=tuple(replace(wall, points=whole(wall.points)) for wall in layout.walls),
            doors=tuple(replace(d, ends=(whole(d.ends)[0], whole(d.ends)[1])) if d.ends else d for d in layout.doors),
        ),
        fighters={id: replace(f, at=carried(f.at)) if f.on_board else f for id, f in state.fighters.items()},
        breaches=tuple(replace(b, at=moved(b.at)) if b.tile == before.id else b for b in state.breaches),
        clouds=tuple(replace(cloud, at=carried(cloud.at)) for cloud in state.clouds),
        bombs=tuple(replace(bomb, at=carried(bomb.at)) for bomb in state.bombs),
        zones=tuple(replace(zone, shape=whole(zone.shape)) for zone in state.zones),
        objectives=tuple(map(carried, state.objectives)),
        loose_bases=tuple(replace(base, at=carried(base.at)) for base in state.loose_bases),
    )
    table.state = refit(table.state)
    table.say(f"Arbitrator: {tile_title(state, before.id)} is moved")


@action("add-wall")
def add_wall(table: Table, entry: WallEntry) -> None:
    table.state = edited(fittings.with_wall(table.state, entry))
    table.say(f"Arbitrator: a wall is built at {whereabouts(table.state, entry.points[0][:2])}")


@action("remove-wall")
def remove_wall(table: Table, wall: Name) -> None:
    layout = table.state.layout
    walls = {one.id: one for one in layout.walls}
    gone = walls.pop(find("wall", wall, walls))
    table.set(layout=replace(layout, walls=tuple(walls.values())))
    table.say(f"Arbitrator: the wall at {whereabouts(table.state, gone.points[0])} is taken away")


@action("add-door")
def add_door(table: Table, entry: DoorEntry) -> None:
    table.state = fittings.with_door(table.state, entry, entry.state or usual_setting(table.state))
    door = list(table.state.doors)[-1]
    if not entry.state and standing_in(table.state, door):
        table.put("doors", door, "open")
    table.state = edited(table.state)
    table.say(f"Arbitrator: {door_title(table.state, door)} is fitted")


@action("remove-door")
def remove_door(table: Table, door: Name) -> None:
    gone = table.state.door(door)
    title = door_title(table.state, gone.id)
    table.state = fittings.with_doors(table.state, (other for other in table.state.layout.doors if other != gone))
    if any({*other.between} == {*gone.between} and not other.ends for other in table.state.layout.doors):
        raise IllegalStep("a compartment and a corridor always have a pressure door between them")
    table.put("doors", gone.id, None)
    table.put("damage", gone.id, None)
    table.state = edited(table.state)
    table.say(f"Arbitrator: {title} is taken away")


@action("add-zone")
def add_zone(table: Table, entry: ZoneEntry) -> None:
    table.state = fittings.with_zone(table.state, entry)
    table.say(f"Arbitrator: gives {gang_title(table.state.zones[-1].gang)} a deployment zone")


@action("remove-zone")
def remove_zone(table: Table, gang: Text | None = None, at: Place | None = None) -> None:
    """Those of a gang, those under a point, or those that are both."""
    zones = table.state.zones
    gang = gang and find("gang", gang, [zone.gang for zone in zones])
    gone = [
        z
        for z in zones
        if gang in (None, z.gang) and (not at or shapely.intersects_xy(shapely.Polygon(z.shape), *at[:2]))
    ]
    if not gone or (gang is None and not at):
        raise IllegalStep('give the "gang" of a zone, or a point "at" which there is one')
    table.set(zones=tuple(zone for zone in zones if zone not in gone))
    table.say(f"Arbitrator: a deployment zone of {gang_title(gone[0].gang)} is taken away")


@action("add-objective")
def add_objective(table: Table, at: Place) -> None:
    table.state = fittings.with_objective(table.state, at[:2])
    table.say(f"Arbitrator: an objective is placed at {whereabouts(table.state, at[:2])}")


def _objective_at(state: State, at: Place) -> Point:
    nearest = min(state.objectives, key=lambda point: math.dist(point, at[:2]), default=None)
    if nearest is None or math.dist(nearest, at[:2]) > 1:
        raise IllegalStep(f'there is no objective within 1" of {place(at[:2])}')
    return nearest


@action("move-objective")
def move_objective(table: Table, at: Place, to: Place) -> None:
    objectives, moved = list(table.state.objectives), _objective_at(table.state, at)
    table.state.tile_of(to[:2])
    objectives[objectives.index(moved)] = to[:2]
    table.set(objectives=tuple(objectives))
    table.say(
        f"Arbitrator: the objective at {whereabouts(table.state, moved)} is moved to {whereabouts(table.state, to[:2])}"
    )


@action("remove-objective")
def remove_objective(table: Table, at: Place) -> None:
    gone = _objective_at(table.state, at)
    table.set(objectives=tuple(point for point in table.state.objectives if point != gone))
    table.say(f"Arbitrator: the objective at {whereabouts(table.state, gone)} is taken away")
