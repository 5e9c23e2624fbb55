"""A tilted camera, as the renderer needs it.

Patches are laid out in the picture's own inches, across and down from the board's origin, which no pan changes.
"""

import math
from typing import NamedTuple

import numpy as np
import pygame

from simulator.geometry.measure import Floats, along
from simulator.geometry.sight.scene import Point3
from simulator.ui.art.models.lenses import Lens, tilted_lens
from simulator.ui.art.models.patterns import Samples
from simulator.ui.art.models.rays import FAR
from simulator.ui.kit.camera import PITCH, Camera

NOTHING = -99.0  # the height of the void
SUN_SLANT = 0.8  # inches of shadow to an inch of height


class Viewpoint(NamedTuple):
    facing: float
    scale: float

    @property
    def sun(self) -> Point3:
        """The way to it: always over the viewer's left shoulder, so that the faces that show are lit."""
        return *along((0, 0), self.facing - 112, SUN_SLANT), 1.0

    def lens(self, area: pygame.Rect) -> Lens:
        """Onto so many pixels from the board's origin."""
        right, down, _ = np.array(tilted_lens((0, 0, 0), (1, 1), 1, self.facing, PITCH).axes)
        x, y, z = ((right * (area.x + area.w / 2) + down * (area.y + area.h / 2)) / self.scale).tolist()
        return tilted_lens((x, y, z), area.size, self.scale, self.facing, PITCH)

    def with_shadows(self, points: Floats) -> Floats:
        """Rows of points, and then of their shadows on the ground, in the picture's own inches."""
        shadows = points - np.maximum(points[..., 2:], 0) * self.sun
        return tilted_lens((0, 0, 0), (1, 1), 1, self.facing, PITCH).own(np.hstack((points, shadows)))[..., :2]


def viewpoint_of(camera: Camera) -> Viewpoint:
    return Viewpoint(camera.facing, camera.scale)


def origin_of(camera: Camera) -> tuple[int, int]:
    """The pixel of the board's origin."""
    x, y = camera.at_height(0).to_screen((0, 0))
    return math.floor(x + 0.5), math.floor(y + 0.5)


def heights_of(depths: Samples, lens: Lens) -> Samples:
    """Of what each pixel shows. The higher of two things on one pixel is the nearer, so these say what hides what."""
    (_, _, _), (_, _, down), (_, _, into) = lens.axes
    heights = depths * np.float32(into) + (lens.offsets()[1][:, None] * np.float32(down) + np.float32(lens.origin[2]))
    return np.where(depths < FAR, heights, np.float32(NOTHING))
