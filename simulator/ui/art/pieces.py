"""The parts of a board that move or change: doors, breaches, clouds and markers."""

import math
import random

import shapely

from simulator.geometry.measure import Point, along, bearing_to, between
from simulator.model.horizons import Horizons
from simulator.model.state import Breach, State
from simulator.model.tiles import SHUT
from simulator.rules.battle.deployment import zone_of
from simulator.scenarios.objectives import holder
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, Theme, mix


def gang_colour(theme: Theme, state: State, gang: str) -> Colour:
    gangs = state.gangs
    return theme.gangs[gangs.index(gang) % len(theme.gangs)] if gang in gangs else theme.dim


def padlock(canvas: Canvas, at: Point) -> None:
    theme, size = canvas.theme, canvas.inches(13)
    x, y = at
    canvas.disc(at, size, theme.space)
    canvas.ring((x, y - 0.2 * size), 0.42 * size, theme.danger, 2)
    canvas.polygon(
        [(x + dx * size, y + dy * size) for dx, dy in ((-0.5, -0.1), (0.5, -0.1), (0.5, 0.55), (-0.5, 0.55))],
        theme.danger,
    )


def draw_door(canvas: Canvas, state: State, door: str, shut: float | None = None) -> None:
    """Open is dotted, closed a bar, locked a broken bar with a padlock. `shut` is how far a moving one has slid."""
    theme, now = canvas.theme, state.doors[door]
    start, end = state.deck.door_spans[door]
    if not canvas.shows(start, 13):
        return
    width, middle = max(8, 0.26 / canvas.inches(1)), between(start, end)
    shut = float(now in SHUT) if shut is None else shut
    if now == "destroyed":
        for jamb in (start, end):
            canvas.line([jamb, along(jamb, bearing_to(jamb, middle) + 25, 0.6)], theme.dim, width / 2)
    elif shut < 1:
        colour = {"open": theme.good, "closed": theme.accent, "locked": theme.danger}[now]
        canvas.line([start, end], colour, 2, dash=4)
        for jamb in (start, end):
            canvas.line([jamb, between(jamb, middle, max(shut, 0.18))], colour, width)
    elif now == "closed":
        canvas.line([start, end], theme.accent, width)
    else:
        canvas.line([start, end], theme.space, width)
        canvas.line([start, end], theme.danger, width, dash=13)
        padlock(canvas, middle)
    if lost := state.damage.get(door):
        canvas.name(middle, f"−{lost} W", theme.danger, 0.5)


def draw_breach(canvas: Canvas, state: State, breach: Breach, clock: float = 0.0) -> None:
    """Air streams in while there is any."""
    theme, tile = canvas.theme, state.deck.tiles[breach.tile]
    if not canvas.shows(breach.at, 5):
        return
    if state.oxygen[tile.id]:
        streaks = random.Random(str(breach.at))
        for _ in range(44):
            bearing, phase = streaks.uniform(0, 360), (streaks.random() - clock * 0.9) % 1
            far = along(breach.at, bearing, 1 + 3.2 * phase)
            if tile.holds(far):
                canvas.line(
                    [far, along(breach.at, bearing, 0.65 + 3 * phase)],
                    mix(theme.air, theme.room, 0.25 + 0.65 * phase),
                    2,
                )
    radius = max(state.rules.breach_marker / 2, canvas.inches(9))
    star = [along(breach.at, turn * 22.5, radius * (0.8 if turn % 2 else 1.4)) for turn in range(16)]
    canvas.polygon(star, theme.space)
    canvas.outline(star, theme.danger, 2.5)
    canvas.keep_clear(breach.at, radius * 1.3)


def draw_zones(canvas: Canvas, state: State) -> None:
    for gang in dict.fromkeys(zone.gang for zone in state.zones):
        colour, area = gang_colour(canvas.theme, state, gang), zone_of(state, gang)
        canvas.wash(area, colour, 0.16)
        for ring in shapely.get_rings(shapely.get_parts(area)):
            canvas.line(list(ring.coords), colour, 2, dash=8)


def _draw_objectives(canvas: Canvas, state: State) -> None:
    theme = canvas.theme
    for objective in state.objectives:
        gang = holder(state, objective)
        colour = theme.text if gang is None else gang_colour(theme, state, gang)
        diamond = [along(objective, turn, max(0.5, canvas.inches(10))) for turn in (0, 90, 180, 270)]
        canvas.outline(diamond, colour, 2.5)
        canvas.disc(objective, canvas.inches(3), colour)
        if state.battle:
            canvas.name(objective, "Objective", theme.dim, 0.5)


def draw_markers(canvas: Canvas, state: State) -> None:
    theme = canvas.theme
    if state.battle and state.battle.phase == "deployment":
        draw_zones(canvas, state)
    _draw_objectives(canvas, state)
    for cloud in state.clouds:
        colour = {"graviton": theme.drift, "flare": theme.accent, "vortex": theme.danger}.get(cloud.kind, theme.dim)
        spread = (
            shapely.Point(cloud.at)
            .buffer(cloud.radius)
            .intersection(state.layout.cache(Horizons).within_walls(state.shut, cloud.at))
        )
        canvas.wash(spread, colour, 0.25)
        canvas.edge(spread, colour)
        canvas.name(cloud.at, cloud.kind.title(), colour, 0)
    for bomb in state.bombs:
        spot = shapely.Point(bomb.at).buffer(0.4)
        canvas.wash(spot, theme.accent, 0.6)
        canvas.edge(spot.buffer(1.1 if bomb.kind == "burrowing shell" else 0), theme.accent)
        canvas.name(bomb.at, bomb.kind.capitalize(), theme.accent, 0.5)


def draw_scale(canvas: Canvas) -> None:
    """A ruler in the corner: a foot where that fits, and less where it does not."""
    left, top, width, height = canvas.camera.viewport
    scale, unit = canvas.camera.scale, canvas.unit
    length = next(
        (inches for inches in (48, 12, 6, 3, 1) if inches * scale < width * (0.1 if inches > 12 else 0.27)), 1
    )
    x, y = left + 24 * unit, top + height - 12 * unit
    canvas.stroke((x, y), (x + length * scale, y), canvas.theme.dim, 2)
    for inch in range(0, length + 1, math.ceil(length / 12)):
        tall = (12 if inch % 6 == 0 or inch == length else 6) * unit
        canvas.stroke((x + inch * scale, y), (x + inch * scale, y - tall), canvas.theme.dim, 1)
    canvas.labels.add((x + length * scale + 8 * unit, y - 17 * unit), f'{length}"', canvas.theme.dim, 0, "title")
