"""From a measured rectangle on the table to a camera that is true to it."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from simulator.files.settings import Calibration
from simulator.geometry.measure import Point, corners_of
from simulator.ui.kit import text
from simulator.ui.kit.camera import SQUARE, Camera, projective
from simulator.ui.kit.canvas import Canvas

CORNER_NAMES = ("Top left", "Top right", "Bottom right", "Bottom left")
FIRST_WIDTH, FIRST_DEPTH = 36.0, 24


def first_guess(size: tuple[int, int]) -> Calibration:
    """Three tiles by two, in the middle of the picture."""
    scale = 0.8 * min(size[0] / FIRST_WIDTH, size[1] / FIRST_DEPTH)
    a, b, c, d = (
        (size[0] / 2 + (x - 0.5) * FIRST_WIDTH * scale, size[1] / 2 + (y - 0.5) * FIRST_DEPTH * scale)
        for x, y in SQUARE
    )
    return Calibration((a, b, c, d), FIRST_WIDTH, FIRST_DEPTH)


def is_square_on(calibration: Calibration) -> bool:
    """Whether the frame is an upright rectangle whose inches are as many pixels across as down."""
    (left, top), _, (right, bottom), _ = calibration.corners
    upright = np.allclose(calibration.corners, corners_of(left, top, right, bottom))
    return upright and math.isclose((right - left) / calibration.across, (bottom - top) / calibration.down)


def measured(calibration: Calibration, across: float) -> Calibration:
    """A projector that is square on needs only the one measurement."""
    down = calibration.down * across / calibration.across if is_square_on(calibration) else calibration.down
    return replace(calibration, across=across, down=min(max(down, 1), 500))


def with_corner(calibration: Calibration, corner: int, pixel: Point, size: tuple[int, int]) -> Calibration:
    """A corner that would fold the picture over, or tilt it past any real projector, stays where it was."""
    pixel = min(max(pixel[0], 0), size[0]), min(max(pixel[1], 0), size[1])
    a, b, c, d = (pixel if place == corner else at for place, at in enumerate(calibration.corners))
    moved, frame = replace(calibration, corners=(a, b, c, d)), shapely.Polygon((a, b, c, d))
    if not frame.is_valid or frame.minimum_clearance < 40 or frame.convex_hull.area > frame.area + 1:
        return calibration
    back = np.linalg.inv(np.reshape(table_camera(moved, size).keystone or np.eye(3), (3, 3)))
    depths = np.array([(x * size[0], y * size[1], 1) for x, y in SQUARE]) @ back[2]
    return moved if frame.exterior.is_ccw and depths.min() > depths.max() / 5 else calibration


@lru_cache(maxsize=2)  # every frame asks
def table_camera(calibration: Calibration, size: tuple[int, int]) -> Camera:
    """Its centre is the middle of the frame, and its inches are the table's."""
    across, down = calibration.across, calibration.down
    scale = math.sqrt(shapely.Polygon(calibration.corners).area / (across * down))
    flat = Camera((0, 0, *size), scale=scale)
    wanted = [flat.to_screen(((x - 0.5) * across, (y - 0.5) * down)) for x, y in SQUARE]
    if np.allclose(wanted, calibration.corners):
        return flat
    keystone = projective(wanted, calibration.corners).ravel()
    return replace(flat, keystone=tuple((keystone / (keystone[6:] @ (size[0] / 2, size[1] / 2, 1))).tolist()))


def draw_calibration(canvas: Canvas, calibration: Calibration, chosen: int, explained: bool) -> None:
    """An inch grid from the frame's top left corner, with each foot marked, to lay a tape against."""
    theme, across, down = canvas.theme, calibration.across, calibration.down
    left, top = -across / 2, -down / 2
    canvas.surface.fill(theme.space)
    for every, colour, width in ((1, theme.raised, 1), (12, theme.air, 2)):
        for inch in range(every, math.ceil(across), every):
            canvas.line([(left + inch, top), (left + inch, -top)], colour, width)
        for inch in range(every, math.ceil(down), every):
            canvas.line([(left, top + inch), (-left, top + inch)], colour, width)
    canvas.outline([(left, top), (-left, top), (-left, -top), (left, -top)], theme.accent, 3)
    for place, corner in enumerate(calibration.corners):
        canvas.ring(
            canvas.camera.to_board(corner),
            canvas.inches(18),
            theme.text if place == chosen else theme.accent,
            6 if place == chosen else 2,
        )
    # Inside the frame, to leave its edges clear for the tape.
    canvas.tag((0, top + canvas.inches(70)), f'{across:.4g}" across', theme.accent)
    canvas.tag((left + canvas.inches(130), 0), f'{down:.4g}" down', theme.accent)
    words = 'Drag the corners onto a rectangle on the table.\nMeasure it, and type its size. Each blue square is 12".'
    picture = text.paragraph(words, round(22 * canvas.unit), theme.text, True, canvas.surface.get_width(), True)
    if not explained:
        canvas.surface.blit(picture, picture.get_rect(center=canvas.camera.to_screen((0, down / 4))))
    canvas.labels.draw(canvas.surface)
