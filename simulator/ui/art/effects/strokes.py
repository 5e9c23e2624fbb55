"""Strokes that show a force: a ripple, a slash, lightning, a lash, a slam, a tumble."""

import math
from itertools import pairwise

import numpy as np
import shapely

from simulator.geometry.measure import Point, along, bearing_to, between
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.effects.light import WHITE_HOT, beam, ease, flare, glow, part_way, taper, trace
from simulator.ui.art.fighters import draw_figure
from simulator.ui.art.models.figures import Likeness
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour

SPREAD = 1.45  # a tumbling figure is drawn large, since it has no base to catch the eye


def _arc(at: Point3, radius: float, first: float = 0, last: float = 360, steps: int = 32) -> list[Point3]:
    return [(*along(at[:2], turn, radius), at[2]) for turn in np.linspace(first, last, steps + 1).tolist()]


def draw_ripple(canvas: Canvas, share: float, at: Point3, radius: float, colour: Colour, inwards: bool = False) -> None:
    for late in (0.0, 0.25):
        if 0 < (age := (share - late) / 0.75) < 1:
            grown = 1 - ease(age) * 0.8 if inwards else 0.35 + 0.65 * (1 - (1 - age) ** 2)
            trace(canvas, _arc(at, radius * grown), colour, 1 + 4 * (1 - age))


def draw_slash(canvas: Canvas, share: float, at: Point3, bearing: float, radius: float, way: int = 1) -> None:
    """A blade's sweep across the `bearing`, from whoever stands `at`."""
    head, tail = (bearing + way * (150 * ease(gone) - 75) for gone in (share * 2.2, share * 2 - 1))
    sweep = _arc(at, radius, tail, head, 14)
    glow(canvas, sweep, 0.5, (150, 170, 210), 0.5 * flare(share, 0.4))
    for step, pair in enumerate(pairwise(sweep)):
        trace(canvas, pair, WHITE_HOT, 1 + step / 14 * 0.3 / canvas.inches(1) * (1 - share**2))


def draw_lightning(canvas: Canvas, share: float, start: Point3, end: Point3, colour: Colour) -> None:
    """It writhes at a steady brightness, and does not flicker."""
    bearing = bearing_to(start[:2], end[:2])
    for strand in range(3):
        kinks = []
        for step in range(11):
            x, y, z = part_way(start, end, step / 10 * min(share * 5, 1))
            aside = math.sin(step * 2.4 * (strand + 1) + share * 14) * math.sin(step * math.pi / 10) * 0.4
            kinks.append((*along((x, y), bearing + 90, aside), z))
        glow(canvas, kinks, 0.7, colour, 0.4 * flare(share))
        trace(canvas, kinks, colour if strand else WHITE_HOT, 1 + 3 * (1 - share))


def draw_lash(canvas: Canvas, share: float, start: Point3, end: Point3, colour: Colour) -> None:
    """Tendrils whip out, and draw back."""
    bearing, out = bearing_to(start[:2], end[:2]), min(share * 3.5, 1, (1 - share) * 3)
    for way in (-1, 0.4, 1):
        curve = []
        for step in range(15):
            x, y, z = part_way(start, end, step / 14 * out)
            aside = way * math.sin(step * 0.5 - share * 6) * math.sin(step * math.pi / 14) * 0.55
            curve.append((*along((x, y), bearing + 90, aside), z))
        for paint, more in ((canvas.theme.ink, 3), (colour, 0)):
            for step, pair in enumerate(pairwise(curve)):
                trace(canvas, pair, paint, (0.2 - step * 0.011) / canvas.inches(1) + more)


def draw_rays(canvas: Canvas, share: float, at: Point3, radius: float) -> None:
    """Something slams."""
    inner, outer = (
        _arc(at, radius * (0.8 + 0.5 * share), steps=10),
        _arc(at, radius * (1.3 + 0.4 * share), steps=10),
    )
    for tail, head in zip(inner, outer, strict=True):
        taper(canvas, tail, head, 0.16 * (1 - share**3), canvas.theme.text)


def draw_jaws(canvas: Canvas, share: float, at: Point3, radius: float) -> None:
    for side in (-1, 1):
        x = at[0] + side * radius * (1 - ease(share * 2))
        teeth = [(x + side * 0.4 * (step % 2), at[1] + radius * (step / 5 - 1), at[2]) for step in range(11)]
        trace(canvas, teeth, (200, 206, 216), 7)


def draw_shift(canvas: Canvas, share: float, start: Point, end: Point, meaning: str, short: float = 0.0) -> None:
    """An arrow that grows, in the theme's colour of that name."""
    canvas.arrow([start, between(start, end, share)], getattr(canvas.theme, meaning), short=short)


def draw_haste(canvas: Canvas, share: float, at: Point3, bearing: float, radius: float, colour: Colour) -> None:
    """Streaks behind someone who is moved against their will."""
    for aside in (-0.8, 0, 0.8):
        head = along(along(at[:2], bearing + 90, aside * radius), bearing, -radius * (1.2 - abs(aside) * 0.5))
        tail = along(head, bearing, -1.8 * math.sin(share * math.pi))
        beam(canvas, (*tail, at[2]), (*head, at[2]), 0.09, colour, 0.8)


def tumbling(likeness: Likeness) -> Likeness:
    return likeness._replace(pose="tumbling", height=likeness.height * SPREAD)


def draw_tumble(
    canvas: Canvas, share: float, likeness: Likeness, path: list[Point3], facing: float, fades: bool
) -> None:
    """Head over heels along a path, with an arrow that shows the spin."""
    tip = shapely.LineString(path).interpolate(share, normalized=True)
    at: Point = (tip.x, tip.y) if path[0][:2] != path[-1][:2] else path[0][:2]
    turn = facing + 15 * round(20 * share)  # each angle is a picture to be made
    opacity = min((1 - share) * 3, 1) if fades else 1
    with canvas.at_height(z := path[0][2] + (path[-1][2] - path[0][2]) * share**2):
        glow(canvas, (*at, z), likeness.radius * 4, likeness.colour, 0.6 * opacity)
        draw_figure(canvas, tumbling(likeness), at, turn, opacity)
        if opacity > 0.5:
            canvas.arrow(canvas.arc(at, likeness.radius * 2.2, turn, turn + 100), canvas.theme.drift)
