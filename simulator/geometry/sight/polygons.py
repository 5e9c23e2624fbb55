"""Sight polygons, by spreading a fan of view through a triangulated floor.

The work follows what is seen, not the size of the board, and opening a door needs no new triangles.
"""

from collections.abc import Collection

import numpy as np
import shapely
from shapely import Polygon

from simulator.geometry.measure import Floats, Point, between
from simulator.geometry.sight.mesh import Mesh

THINNEST = 1e-7  # a fan narrower than this sees nothing, so no sight passes through a joint


def corners_in(ring: list[float]) -> Floats:
    # Unrounded, two walls put their shared corner in two places, and shapely calls that invalid.
    return np.fromiter(ring, float, len(ring)).round(9).reshape(-1, 2)


class Sight:
    """A mesh with some of its doors shut."""

    def __init__(self, mesh: Mesh, shut: Collection[str]) -> None:
        self.mesh, self.edges = mesh, mesh.edges
        self.beyond = list(mesh.beyond)
        for door in shut:
            for edge in mesh.door_edges.get(door, ()):
                self.beyond[edge] = None

    def polygon(self, eye: Point) -> Polygon:
        """All that is seen from `eye`; empty if that is off the floor."""
        ring = self.ring(eye)
        return shapely.polygons(corners_in(ring)) if ring else Polygon()

    def ring(self, eye: Point) -> list[float]:
        """The x and y of each of the polygon's corners, anticlockwise, with the first again at the end."""
        found = self._locate(eye)
        if found is None:
            return []
        first, (x, y) = found
        edges, beyond = self.edges, self.beyond
        fans = []
        for edge in (first + 2, first + 1, first):
            ax, ay, ex, ey = edges[edge]
            fans.append((edge, ax - x, ay - y, ax + ex - x, ay + ey - y))

        ring: list[float] = []
        last = -1
        while fans:
            edge, rx, ry, lx, ly = fans.pop()
            while across := beyond[edge]:
                cx, cy, right, left = across
                cx -= x
                cy -= y
                if rx * cy - ry * cx <= THINNEST:
                    edge = left
                elif cx * ly - cy * lx <= THINNEST:
                    edge = right
                else:
                    fans.append((left, cx, cy, lx, ly))
                    edge, lx, ly = right, cx, cy
            ax, ay, ex, ey = edges[edge]
            depth = (ax - x) * ey - (ay - y) * ex
            to_left = depth / (lx * ey - ly * ex or 1e-300)
            if edge == last:
                ring[-2:] = x + lx * to_left, y + ly * to_left
            else:
                to_right = depth / (rx * ey - ry * ex or 1e-300)
                ring += (x + rx * to_right, y + ry * to_right, x + lx * to_left, y + ly * to_left)
                last = edge
        return ring + ring[:2]

    def _locate(self, eye: Point) -> tuple[int, Point] | None:
        """The first edge of the triangle that holds the eye, and the eye moved off any wall or corner."""
        x, y = eye
        for first in self.mesh.triangles_near(x, y):
            on = []
            for edge in (first, first + 1, first + 2):
                ax, ay, ex, ey = self.edges[edge]
                side = ex * (y - ay) - ey * (x - ax)
                if side < -1e-12:
                    break
                if side < 100 * THINNEST:
                    on.append(edge)
            else:
                if on and (len(on) > 1 or not self.beyond[on[0]]):
                    corners = self.edges[first : first + 3]
                    middle = (sum(c[0] for c in corners) / 3, sum(c[1] for c in corners) / 3)
                    eye = between(eye, middle, 1e-5)
                return first, eye
        return None
