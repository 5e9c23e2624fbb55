"""A checked shot on the board: its line, band and end; a blast's spread; a template; knockback and recoil."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

import numpy as np
import shapely

from simulator.geometry.measure import Point, along, between
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.scenery import BODY, FLIGHT
from simulator.model.state import State
from simulator.model.words import inches, short_inches, whole_percent
from simulator.odds.check import ShotCheck
from simulator.odds.figures import push_words, risk_label
from simulator.odds.preview import Risk
from simulator.odds.shots import DISTANCES
from simulator.rules.core.facts import Pushed
from simulator.rules.core.levels import floor_at
from simulator.rules.core.sight import sight_from
from simulator.rules.shooting import blasts
from simulator.rules.shooting.flights import STRAY_BAND
from simulator.rules.shooting.line_of_fire import Shot
from simulator.rules.shooting.template import teardrop
from simulator.ui.art.backdrop import stands_at
from simulator.ui.art.features import footprint
from simulator.ui.art.unseen import draw_unseen
from simulator.ui.board.tilted.curtain import draw_curtain, stretches_of
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, mix


def draw_sight(canvas: Canvas, state: State, eye: Point, z: float = 0.0, height: float = BODY) -> None:
    draw_unseen(canvas, state, sight_from(state, eye, z, height))


def draw_ghost(
    canvas: Canvas,
    fighter: Fighter,
    path: Sequence[Point],
    colour: Colour,
    label: str = "",
    done: bool = False,
    heights: Sequence[float] = (),
) -> None:
    """A move as an arrow. The ghost is where the base would end, or where it was once the move is `done`.

    `heights` are those of its points, if it climbs. Otherwise it keeps to the fighter's level, while that has a floor.
    """
    if relief := canvas.relief:
        heights = heights or [fighter.z, *(min(relief.height_at(point), fighter.z) for point in path[1:])]
        path = [canvas.lifted(point, z) for point, z in zip(path, heights, strict=True)]
    ghost = path[0] if done else path[-1]
    with canvas.at_height(0):
        canvas.ring(ghost, fighter.radius, colour, 2, dash=4)
        canvas.keep_clear(ghost, fighter.radius * 0.8)
        canvas.arrow(path, colour, *((0.0, fighter.radius) if done else (fighter.radius, 0.0)))
        if label:
            middle = shapely.LineString(path).interpolate(0.5, normalized=True)
            short = math.dist(path[0], path[-1]) < 3.5
            canvas.tag(ghost if short else (middle.x, middle.y), label, colour, fighter.radius)


def draw_active(canvas: Canvas, at: Point, radius: float) -> None:
    """Four corners round whoever is taking their actions, which shows even while another is selected."""
    out, arm = radius + canvas.inches(11), canvas.inches(9)
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        across, down = at[0] + x * out, at[1] + y * out
        with canvas.level_with(at):
            canvas.line([(across - x * arm, down), (across, down), (across, down - y * arm)], canvas.theme.text, 3)


def draw_impact(canvas: Canvas, at: Point) -> None:
    red = canvas.theme.danger
    with canvas.level_with(at):
        for size, strength in ((32, 0.12), (23, 0.2)):
            canvas.wash(shapely.Polygon(canvas.arc(at, canvas.inches(size))), red, strength)
    canvas.disc(at, canvas.inches(14), canvas.theme.space)
    canvas.ring(at, canvas.inches(15), red, 4)
    canvas.disc(at, canvas.inches(6), red)
    canvas.keep_clear(at, canvas.inches(14))


def outline_feature(canvas: Canvas, feature: Feature, colour: Colour) -> None:
    """Round its footprint; or, in the tilted view, round all the space that it fills."""
    corners = list(footprint(feature).exterior.coords)
    if canvas.camera.tilted:
        solid = [canvas.lifted(corner, z) for corner in corners for z in (stands_at(feature), feature.top)]
        corners = list(shapely.MultiPoint(solid).convex_hull.exterior.coords)
    with canvas.at_height(0):
        canvas.outline(corners, colour, 3)


def _height_of(shot: Shot, point: Point) -> float:
    """Of the line of fire, as it passes over a point."""
    muzzle, run = shot.shooter.z + FLIGHT, max(math.dist(shot.shooter.at, shot.mark.at), 1e-6)
    return muzzle + (shot.mark.z - shot.shooter.z) * math.dist(shot.shooter.at, point) / run


def in_flight(canvas: Canvas, shot: Shot) -> AbstractContextManager[None]:
    """Meanwhile all is drawn at the height of the line of fire."""
    return canvas.sloping(shot.shooter.at, shot.shooter.z + FLIGHT, shot.mark.at, shot.mark.z + FLIGHT)


def draw_shot(canvas: Canvas, check: ShotCheck) -> None:
    shot, theme, state, chances = check.shot, canvas.theme, check.state, check.chances
    distance = inches(shot.distance, shot.short_range, shot.long_range)
    if shot.reason:
        with in_flight(canvas, shot):
            canvas.line([shot.start, shot.near], theme.dim, 3, dash=7, keep_clear=True)
            canvas.tag(shot.near, f"No shot · {distance}", theme.dim, 0.4)
        return
    if shot.form == "template":
        shape = teardrop(shot.start, shot.bearing)
        with canvas.sloping(shot.shooter.at, shot.shooter.z, shot.mark.at, shot.mark.z):
            canvas.wash(shape, theme.accent, 0.25)
            canvas.outline(list(shape.simplify(0.01).exterior.coords), theme.accent, 3)
    elif shot.form == "blast":
        _draw_blast(canvas, check, distance)
    else:
        draw_curtain(canvas, (*shot.start, _height_of(shot, shot.start)), (*shot.near, _height_of(shot, shot.near)))
        with in_flight(canvas, shot):
            _draw_line(canvas, check, distance)
    for second in (one for one in check.shots[1:] if one.mark != shot.mark):
        with in_flight(canvas, second):
            canvas.line([second.start, second.near], theme.accent, 3.5, keep_clear=True)
            canvas.line([second.near, second.end], theme.danger if second.reaches_hull else theme.dim, 3.5, dash=11)
    if target := shot.target:
        ring = target.radius + canvas.inches(10)
        for start in range(15, 360, 90):
            with canvas.at_height(target.z):
                canvas.line(canvas.arc(target.at, ring, start, start + 60), theme.accent, 3)
        if shot.form == "line" and shot.attack.can_hit:
            canvas.figure(target.at, whole_percent(chances.hit), theme.accent, ring)
    for place, id in enumerate(id for id in chances.others if not target or id != target.id):
        other = state.fighters[id]
        ring = other.radius + canvas.inches(6)
        canvas.ring(other.at, ring, theme.stray, 3)
        order = f"{place + 1}: " if shot.form == "line" and len(shot.at_risk) > 1 else ""
        canvas.figure(other.at, order + whole_percent(chances.others[id]), theme.stray, ring)
    for feature in (state.feature(id) for id in chances.terrain if shot.thing != ("obstacle", id)):
        outline_feature(canvas, feature, theme.stray)
        canvas.figure(feature.at, whole_percent(chances.terrain[feature.id]), theme.stray, 0.6)


def draw_consequences(canvas: Canvas, check: ShotCheck) -> None:
    """What only playing the whole step shows: the hazards that go off, the Knockback and the recoil."""
    draw_risks(check.state, check.whole.risks, canvas)
    _draw_pushes(canvas, check.state, check.likeliest_pushes())


def draw_risks(state: State, risks: Sequence[Risk], canvas: Canvas) -> None:
    for risk in risks[:6]:
        if feature := state.layout.feature_by_id.get(risk.feature):
            outline_feature(canvas, feature, canvas.theme.stray)
        if thing := feature or state.fighters.get(risk.fighter):
            shared = sum(other.feature == risk.feature for other in risks) > 1
            label = risk_label(state, risk) if shared else risk.label
            canvas.tag(thing.at, f"{label} {whole_percent(risk.chance)}", canvas.theme.stray, 0.6)


def _draw_pushes(canvas: Canvas, state: State, pushes: Sequence[Pushed]) -> None:
    for push in pushes:
        draw_ghost(
            canvas, state.fighters[push.fighter], push.path, canvas.theme.drift, f"{push.cause} {push_words(push)}"
        )


def _draw_band(canvas: Canvas, shot: Shot) -> None:
    pink = canvas.theme.stray
    band = shapely.LineString([shot.start, along(shot.near, shot.bearing, 1e-6)]).buffer(STRAY_BAND, quad_segs=6)
    if not canvas.camera.tilted:  # where it would cloud the curtain
        canvas.wash(band, pink, 0.1)
    canvas.edge(band, pink)
    if shot.distance > 3 and canvas.inches(20) < STRAY_BAND:
        foot = between(shot.start, shot.near, 0.25)
        edge = along(foot, shot.bearing + 90, STRAY_BAND)
        canvas.line([foot, edge], pink, 2)
        canvas.name(edge, short_inches(STRAY_BAND), pink, 0)


def _draw_ticks(canvas: Canvas, shot: Shot) -> None:
    """One at each inch from the edge of the base, where they would not run together."""
    edge, length = along(shot.shooter.at, shot.bearing, shot.shooter.radius), math.dist(shot.start, shot.near)
    if canvas.inches(8) > 1 or length < 1:
        return
    x, y = along((0, 0), shot.bearing + 90, canvas.inches(7))
    for inch in range(1, math.ceil(math.dist(edge, shot.near))):
        at = along(edge, shot.bearing, inch)
        canvas.line([(at[0] - x, at[1] - y), (at[0] + x, at[1] + y)], canvas.theme.accent, 1)


def _draw_line(canvas: Canvas, check: ShotCheck, distance: str) -> None:
    shot, theme = check.shot, canvas.theme
    if not shot.automatic:
        _draw_band(canvas, shot)
    for ends, is_hidden in stretches_of(canvas, shot.start, shot.near):
        canvas.line(ends, theme.space, 7, dash=4 if is_hidden else 0)
        canvas.line(ends, theme.accent, 4, dash=4 if is_hidden else 0, keep_clear=True)
    if not canvas.camera.tilted:  # where the curtain has them
        _draw_ticks(canvas, shot)
    words = distance + ("" if check.in_range else " · out of range")
    if rise := shot.mark.z - shot.shooter.z if shot.target else 0:
        words += f" · {short_inches(abs(rise))} {'up' if rise > 0 else 'down'}"
    canvas.tag(between(shot.start, shot.near), words, theme.accent, canvas.inches(14))
    onward = math.dist(shot.near, shot.end)
    at_hull = next((one.end for one in check.shots if one.reaches_hull), None) if check.chances.breach else None
    colour = theme.danger if at_hull else theme.dim
    if onward > 0.01:
        beyond = along(shot.near, shot.bearing, min(2 * shot.target.radius, onward)) if shot.target else shot.near
        canvas.line([beyond, shot.end], colour, 3.5, dash=11, keep_clear=True)
        canvas.tag(between(shot.near, shot.end, 0.62), f"+{inches(onward)}", colour, canvas.inches(8))
    if at_hull:
        draw_impact(canvas, at_hull)
    else:
        canvas.line([along(shot.end, shot.bearing + turn, canvas.inches(10)) for turn in (90, -90)], colour, 3.5)
    _draw_breach_chance(canvas, check, at_hull, canvas.inches(18))


def _draw_breach_chance(canvas: Canvas, check: ShotCheck, at_hull: Point | None, clear: float) -> None:
    """It goes by the shooter if this shot meets no hull, as when only a forced change of target can breach."""
    if chance := check.chances.breach:
        at = at_hull or check.shot.shooter.at
        canvas.figure(at, f"Breach {whole_percent(chance)}", canvas.theme.danger, clear)


def draw_spread(
    canvas: Canvas, rings: Sequence[Sequence[Point]], stopped: Sequence[Point], colour: Colour, dots: Colour
) -> None:
    """Where something may end for each roll of the distance, with dots where a wall would stop it."""
    faint = mix(canvas.theme.room, colour, 0.6)
    canvas.edge(shapely.polygons(np.asarray(rings)), faint)
    pitch = canvas.inches(8)  # one dot for each stretch that it would cover
    for point in {(round(x / pitch), round(y / pitch)): (x, y) for x, y in stopped}.values():
        canvas.disc(point, canvas.inches(3.5), dots)


def _draw_blast(canvas: Canvas, check: ShotCheck, distance: str) -> None:
    shot, theme, spread = check.shot, canvas.theme, check.chances.spread
    centre, radius = blasts.aim_point(shot), shot.gun.radius
    if spread:
        bearings = len(spread.ends) // len(DISTANCES)
        outer = slice(-bearings, None)
        rings = spread.ends.reshape(-1, bearings, 2)[:, :: max(bearings // 60, 1)]
        canvas.wash(shapely.Polygon(rings[-1]), theme.drift, 0.1)
        stops = spread.ends[outer][spread.stop_at("hull")[outer]].tolist() if check.chances.breach else []
        at_hull = [(x, y) for x, y in stops]
        draw_spread(canvas, list(rings), at_hull, theme.drift, theme.danger)
        _draw_breach_chance(canvas, check, min(at_hull, key=partial(math.dist, centre), default=None), canvas.inches(8))
        x, y = rings[-1][np.hypot(*(rings[-1] - centre).T).round(3).argmax()].tolist()
        canvas.tag((x, y), f"Scatters up to {short_inches(round(math.dist(centre, (x, y)), 1))}", theme.drift)
    canvas.wash(shapely.Point(centre).buffer(radius), theme.accent, 0.25)
    canvas.ring(centre, radius, theme.accent, 3)
    muzzle, words = shot.shooter.z + FLIGHT, distance + ("" if check.in_range else " · falls short")
    lands_at = shot.mark.z if check.in_range else floor_at(check.state, centre, _height_of(shot, centre))
    draw_curtain(canvas, (*shot.start, muzzle), (*centre, lands_at))
    with canvas.sloping(shot.start, muzzle, centre, lands_at):
        canvas.line([shot.start, centre], theme.accent, 3.5, keep_clear=True)
        canvas.tag(between(shot.start, centre), words, theme.accent, canvas.inches(8))
