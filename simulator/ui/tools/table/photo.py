"""A photo of the real table, squared up by four known corners, on which bases are tapped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from PIL import Image

from simulator.geometry.measure import Box, Floats, Point, corners_of
from simulator.model.state import State
from simulator.ui.kit.camera import Camera, projective
from simulator.ui.kit.canvas import Canvas

SLIP = 0.003  # how far out a tap on a photo may be, as a share of its longer side
BEYOND = 1.5  # inches of the photo that are shown round the board


def _mapped(matrix: NDArray[np.floating], point: Point) -> Point:
    x, y, depth = (matrix @ (*point, 1.0)).tolist()
    return x / depth, y / depth


def known_corners(state: State) -> dict[str, list[Point]]:
    """Four for the whole table and four for each room, clockwise from the north-west."""
    deck = state.deck
    groups = {"the whole table": tuple(deck.tiles)} if len(deck.sections) > 1 else {}
    groups |= {deck.title(s): s for s in deck.sections if deck.tiles[s[0]].kind == "compartment" or not groups}
    found = {}
    for title, group in groups.items():
        corners = [corner for id in group for corner in corners_of(*deck.tiles[id].bounds)]
        ways = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        found[title] = [max(corners, key=lambda at: (at[0] * dx + at[1] * dy, at[0] * dx)) for dx, dy in ways]
    return {title: corners for title, corners in found.items() if is_clockwise(corners)}


def is_clockwise(marks: Sequence[Point]) -> bool:
    """Whether four marks could be the corners of something flat, in the right order, seen from above it."""
    outline = shapely.Polygon(marks)
    thinnest = min(shapely.Polygon(three).area for three in combinations(marks, 3))
    is_convex = outline.is_valid and outline.convex_hull.area <= outline.area + 1e-9
    return bool(is_convex and thinnest > 1e-3 and outline.exterior.is_ccw)  # y runs down


@dataclass(frozen=True, eq=False)
class SquaredPhoto:
    image: Image.Image
    marks: tuple[Point, ...]  # as shares of its width and height
    corners: tuple[Point, ...]  # where those are on the board

    @cached_property
    def _pixels(self) -> list[Point]:
        return [(x * self.image.width, y * self.image.height) for x, y in self.marks]

    @cached_property
    def to_photo(self) -> Floats:
        # Measured from a corner, which is in view, so that the map's last term cannot be 0.
        x, y = self.corners[0]
        from_corner = projective([(cx - x, cy - y) for cx, cy in self.corners], self._pixels)
        return np.array(from_corner @ [[1, 0, -x], [0, 1, -y], [0, 0, 1]], dtype=float)

    def error_at(self, point: Point) -> float:
        """How far a slip in tapping the base, and one in marking each corner, would together move it."""
        slip, (x, y) = SLIP * max(self.image.size), _mapped(self.to_photo, point)
        slips, to_board = ((slip, 0.0), (0.0, slip)), np.linalg.inv(self.to_photo)
        errors = [max(math.dist(point, _mapped(to_board, (x + dx, y + dy))) for dx, dy in slips)]
        for place, (mx, my) in enumerate(self._pixels):
            slipped = ([*self._pixels[:place], (mx + dx, my + dy), *self._pixels[place + 1 :]] for dx, dy in slips)
            maps = (np.linalg.inv(projective(self.corners, marks)) for marks in slipped)
            errors.append(max(math.dist(point, _mapped(matrix, (x, y))) for matrix in maps))
        return math.hypot(*errors)


@lru_cache(maxsize=2)
def _from_above(photo: SquaredPhoto, camera: Camera, area: tuple[int, int, int, int]) -> pygame.Surface:
    left, top, width, height = area
    corners = corners_of(0, 0, width, height)
    seen = [camera.to_board((left + x, top + y)) for x, y in corners]
    back = photo.to_photo @ projective(corners, seen)
    terms = (back / back[2, 2]).ravel()[:8].tolist()
    warped = photo.image.transform(area[2:], Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)
    return pygame.image.frombytes(warped.tobytes(), area[2:], "RGBA")


def draw_squared(photo: SquaredPhoto, box: Box, canvas: Canvas) -> None:
    """The part of it that lies in a box of the board."""
    xs, ys = zip(*canvas.camera.all_to_screen(corners_of(*box)), strict=True)
    area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).clip(canvas.camera.viewport)
    if area:
        picture = _from_above(photo, canvas.camera, (area.x, area.y, area.w, area.h))
        canvas.surface.blit(picture, area)
