"""Chance that depends only on the place, so that any piece of a picture can be painted without the rest."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Thing = TypeVar("Thing")
Field = NDArray[np.float32]  # rows of pixels
SIDE = 512
SOFT, GRITTY = 1.35, 0.5  # the lower the number, the finer the grain


def chance(*place: float) -> float:
    """From 0 up to 1. Python hashes numbers, unlike text, the same way in every run."""
    stirred = hash(place) % 2**64
    return (stirred ^ stirred >> 31) * 0x9E3779B97F4A7C15 % 2**64 // 2**11 / 2**53


def pick(things: Sequence[Thing], *place: float) -> Thing:
    return things[int(chance(*place) * len(things))]


def clouds(roughness: float = SOFT) -> Field:
    """A square that joins up with itself, of mean 0 and deviation 1."""
    return _clouds()[roughness]


@cache
def _clouds() -> dict[float, Field]:
    """Both at once, so that the second does not hold up a later frame."""
    white = np.fft.rfft2(np.random.default_rng(1).standard_normal((SIDE, SIDE), np.float32))
    frequency = np.hypot(np.fft.fftfreq(SIDE)[:, None], np.fft.rfftfreq(SIDE)) + 4 / SIDE
    fields = {roughness: np.fft.irfft2(white / frequency**roughness) for roughness in (SOFT, GRITTY)}
    return {key: np.asarray((field - field.mean()) / field.std(), np.float32) for key, field in fields.items()}


def _neighbours(places: NDArray[np.floating]) -> tuple[NDArray[np.intp], NDArray[np.intp], Field]:
    below = np.floor(places)
    first = below.astype(np.intp) % SIDE
    return first, (first + 1) % SIDE, (places - below).astype(np.float32)


def on_grid(xs: NDArray[np.floating], ys: NDArray[np.floating], roughness: float = SOFT) -> Field:
    """The clouds at every crossing of these columns and rows."""
    field, (top, bottom, down), (left, right, across) = clouds(roughness), _neighbours(ys), _neighbours(xs)
    rows = field[top] + (field[bottom] - field[top]) * down[:, None]
    return np.asarray(rows.take(left, 1) * (1 - across) + rows.take(right, 1) * across)


def at_points(xs: NDArray[np.floating], ys: NDArray[np.floating]) -> Field:
    field, (top, bottom, down), (left, right, across) = clouds(), _neighbours(ys), _neighbours(xs)
    upper, lower = (field[row, left] * (1 - across) + field[row, right] * across for row in (top, bottom))
    return np.asarray(upper + (lower - upper) * down)


def ramp(values: NDArray[np.floating], start: float, end: float) -> Field:
    """0 at `start`, 1 at `end`, and level beyond them."""
    return np.asarray(np.clip((values - start) * (1 / (end - start)), 0, 1), np.float32)
