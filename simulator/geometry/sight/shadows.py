"""What lies behind a disc, as seen from above."""

import math

import numpy as np

from simulator.geometry.measure import Disc, Point, bearing_to, headings


def shadow(eye: Point, disc: Disc, depth: float) -> list[Point]:
    """The outline of all that lies behind a disc's widest part, out to `depth`."""
    distance = math.dist(eye, disc.at)
    half = math.degrees(math.asin(disc.radius / distance))
    rays = headings(bearing_to(eye, disc.at) + np.linspace(-half, half, 5))
    near = math.sqrt(distance**2 - disc.radius**2)
    corners = np.vstack((rays[0] * near, rays * 2 * depth, rays[-1] * near)) + eye
    return [(x, y) for x, y in corners.tolist()]
