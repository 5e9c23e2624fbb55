"""What each kind of weapon fires."""

import math
from typing import Literal, NamedTuple

import numpy as np

from simulator.geometry.measure import along, bearing_to
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.effects.light import EMBER, SPARK, beam, glow, ink, on_screen, part_way
from simulator.ui.art.effects.sprays import IMPACT, MUZZLE, Spray
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK, Colour, mix

SHOT = DARK.accent


class Projectile(NamedTuple):
    colour: Colour
    width: float  # inches
    tail: float  # a beam's reaches back to the muzzle
    sound: Literal["crack", "zap", "thump", "roar"] = "crack"
    head: float = 0.6  # the radius of its glow
    pellets: int = 1
    smokes: bool = False
    lobbed: bool = False
    has_handle: bool = False

    @property
    def muzzle(self) -> Spray:
        return MUZZLE._replace(spent=self.colour, fan=MUZZLE.fan + 6 * self.pellets)

    @property
    def impact(self) -> Spray:
        return IMPACT._replace(spent=mix(self.colour, EMBER, 0.2), flash=1 + self.head)


SOLID = Projectile(SHOT, 0.11, 2.6)
BOLT = Projectile(SHOT, 0.24, 4.5, "thump", head=1.2, smokes=True)
SHOTGUN = Projectile(SPARK, 0.07, 1.1, "thump", head=0.3, pellets=7)
LAS = Projectile((255, 84, 60), 0.13, math.inf, "zap")
PLASMA_BALL = Projectile((90, 170, 255), 0.55, 1.9, "zap", head=1.9)
MELTA = Projectile((255, 140, 40), 0.5, math.inf, "roar", head=1.6)
SPINES = Projectile((170, 210, 90), 0.08, 1.0, head=0.0, pellets=5)
THROWN = Projectile((104, 124, 72), 0.4, 0.0, "thump", head=0.35, smokes=True, lobbed=True, has_handle=True)
ROUND = THROWN._replace(has_handle=False)


def _on_its_way(projectile: Projectile, start: Point3, end: Point3, share: float) -> Point3:
    x, y, z = part_way(start, end, share)
    rise = math.dist(start, end) * share * (1 - share) if projectile.lobbed else 0.0
    return x, y - rise * 0.6, z + rise  # from above, only a bowed path reads as a lob


def draw_grenade(canvas: Canvas, share: float, projectile: Projectile, at: Point3) -> None:
    """End over end, and largest at the top of its flight."""
    size = max(projectile.width * (0.6 + share * (1 - share)) * canvas.camera.scale, 5 * canvas.unit)
    (head,), spin, dark = on_screen(canvas, at), 600 * share, canvas.theme.ink
    for grown, handle, body in ((1.3, dark, dark), (1, canvas.theme.dim, ink(canvas, projectile.colour))):
        if projectile.has_handle:
            canvas.stroke(
                head, along(head, spin, size * (1.9 + grown / 2)), handle, size * grown**3 * 0.45 / canvas.unit
            )
        canvas.shape([along(head, spin + corner, size * grown) for corner in (40, 140, 220, 320)], body)
    glow(canvas, at, projectile.head, EMBER, 0.4)


def draw_projectile(
    canvas: Canvas, share: float, projectile: Projectile, start: Point3, end: Point3, shots: int = 1
) -> None:
    """The head arrives as `share` reaches 1. Later shots of a burst follow it."""
    length, bearing = max(math.dist(start, end), 0.01), bearing_to(start[:2], end[:2])
    if projectile.smokes:
        puffs = [_on_its_way(projectile, start, end, gone) for gone in np.arange(0, share, 0.3 / length).tolist()]
        glow(canvas, puffs[-24:], 0.38, (120, 116, 110), 0.5)
    if projectile.lobbed:
        draw_grenade(canvas, share, projectile, _on_its_way(projectile, start, end, share))
        return
    for shot in range(min(shots, 4)):
        for pellet in range(projectile.pellets):
            aside = (pellet - (projectile.pellets - 1) / 2) * 0.17 + (0, 0.16, -0.16, 0.08)[shot]
            mark, gone = (*along(end[:2], bearing + 90, aside), end[2]), share * (1 - pellet % 3 * 0.06) - shot * 0.22
            if gone > 0:
                head, tail = part_way(start, mark, gone), part_way(start, mark, max(gone - projectile.tail / length, 0))
                beam(canvas, tail, head, projectile.width, projectile.colour)
                glow(canvas, head, projectile.head, projectile.colour, 0.9)


def draw_afterglow(canvas: Canvas, share: float, projectile: Projectile, start: Point3, end: Point3) -> None:
    """What is left of it once it has arrived."""
    if not projectile.lobbed:
        tail = part_way(start, end, max(1 - projectile.tail * (1 - share) / max(math.dist(start, end), 0.01), 0))
        beam(canvas, tail, end, projectile.width, projectile.colour, 1 - share)
