"""The shadow that a solid casts from an eye on a silhouette, as trapezia with upright sides.

Here each target has a frame of its own: the real part of a point is how far ahead of the eye it is, towards the
target's centre, and the imaginary part is how far to the right. Heights are from the eye. What stands a share t of the
way to the silhouette is magnified on it by 1/t, and along a straight side 1/t changes evenly from column to column.
"""

import math
from typing import NamedTuple

import numpy as np

from simulator.geometry.measure import EPSILON, TOUCH, Flags, Floats, Numbers
from simulator.geometry.sight.scene import BALL, CYLINDER, ENDLESS, HAIR, PRISM, Edges, Vectors

IN_FRONT = 1 + EPSILON  # the least magnification of a side that is not in the silhouette's own plane
CHORDS = 72  # across a curved shadow. They are shortest at its sides, where it turns fastest.
NODES = (1 - np.cos(np.linspace(0, math.pi, CHORDS + 1)))[:, None] / 2
STRIDES = np.array([1, 2, 3, 4, 6, 9, 12, 18, 36])  # a flatter one has longer chords, which are still symmetrical
CUT_OFF = 2e-4  # the share of a silhouette that those may cost
SIDES = np.array([[-1.0], [1.0]])


class Patches(NamedTuple):
    """Places are shares of a silhouette's width from its left, and of its height from its foot."""

    pairs: Numbers  # which pair of a row and a target each comes from
    weights: Floats  # a point is hidden where those of the patches over it add up to more than 0
    corners: Floats  # six rows: left and right; the lower edge at each of them; the upper edge at each

    def take(self, kept: Numbers) -> "Patches":
        return Patches(self.pairs[kept], self.weights[kept], self.corners.take(kept, axis=1))


def patches_of(near: Edges, ends: Vectors, frames: Floats) -> Patches:
    """For pairs of a row and a target. `frames` has four rows: the target's distance, radius, foot and head."""
    is_round = near.form >= CYLINDER
    found = []
    if (rows := (~is_round).nonzero()[0]).size:
        found.append(_of_sides(near, ends, frames, rows))
    if (rows := is_round.nonzero()[0]).size:
        found += _of_rounds(near, ends[0], frames, rows)
    pairs, weights, corners = found[0] if len(found) == 1 else map(np.hstack, zip(*found, strict=True))
    foot, head = frames[2:].take(pairs, axis=1)
    corners[2:] = (corners[2:] - foot) / (head - foot)
    left, right, low, low_right, high, high_right = corners
    kept = ((left < right) & (np.minimum(low, low_right) < 1) & (np.maximum(high, high_right) > 0)).nonzero()[0]
    return Patches(pairs, weights, corners).take(kept)


def poking(near: Edges, ends: Vectors, frames: Floats) -> tuple[Numbers, Floats]:
    """The pairs whose solid cuts the very edge of the silhouette, as a base may overlap by rounding; and where."""
    before, after = ends.real - frames[0]
    rows = (before * after <= near.radius**2).nonzero()[0]
    if not rows.size:
        return rows, np.empty(0)
    near, (distance, radius, foot, head) = near.take(rows), frames[:, rows]
    a, b = ends[:, rows] - distance
    with np.errstate(divide="ignore", invalid="ignore"):
        straight = np.abs(a + (b - a) * a.real / (a - b).real)
        curved = np.abs(a.imag) - np.sqrt(near.radius**2 - a.real**2)
        gaps = np.abs(a + (b - a) * np.nan_to_num((a / (a - b)).real).clip(0, 1)) - near.radius
    cuts = np.where(near.form == CYLINDER, curved, straight)
    pokes = (cuts < radius) & (gaps >= np.maximum(radius - TOUCH, TOUCH)) & (near.top > foot) & (near.bottom < head)
    pokes &= near.form != BALL
    return rows[pokes], cuts[pokes]


def _span(values: Floats) -> tuple[Floats, Floats]:
    """Where some linear functions are all at least 0, from each one's values at the silhouette's left and right."""
    left, right = values[:, 0], values[:, 1]
    roots = left / np.where(left == right, 1e-100, left - right)
    return np.where(left < 0, roots, 0).max(axis=0), np.where(right < 0, roots, 1).min(axis=0)


def _facing(ends: Vectors, distance: Floats, radius: Floats, areas: Floats) -> Floats:
    """Three functions for `_span`: a column is past a side's one end, short of its other, and behind it.

    `areas` is the cross product of the two ends. The third function is the magnification, less the least.
    """
    ways, values = -SIDES * np.sign(areas), np.empty((3, 2, len(areas)))
    middles, halves = ends.imag * ways * -distance, ends.real * ways * radius
    values[:2, 0], values[:2, 1] = middles - halves, middles + halves
    values[2] = (values[0] + values[1]) / np.abs(areas) - IN_FRONT
    return values


def _of_sides(near: Edges, ends: Vectors, frames: Floats, rows: Numbers) -> Patches:
    """Each side that faces the eye hides its own face. A prism's lid hides more, if the eye is over or under it.

    A line through a lid has one more side ahead of it by which it would leave the outline than by which it would
    enter. So each side adds, or takes away, all that is seen through the lid's level before that side is reached.
    """
    a, b = ends
    areas = (a.conj() * b).imag  # above 0 where a line leaves a prism
    rows = rows[(np.abs(areas) > HAIR * np.abs(b - a))[rows]]
    areas, bottom, top, is_prism = areas[rows], near.bottom[rows], near.top[rows], near.form[rows] == PRISM
    values = _facing(ends.take(rows, axis=1), frames[0, rows], frames[1, rows], areas)
    weights, in_front = np.ones(len(rows)), len(rows)
    if is_prism.any():
        over, under = top <= HAIR, (bottom >= -HAIR) & (top > HAIR)
        # From inside a prism, it is as if a lid were all round the eye.
        lids = (is_prism & (over | under | near.boxes_the_eye[rows])).nonzero()[0]
        faces = ((~is_prism | (areas < 0)) & (bottom < top)).nonzero()[0]
        sheets, in_front = np.concatenate((faces, lids, lids)), len(faces) + len(lids)
        lows, highs = np.where(under, bottom, -ENDLESS)[lids], np.where(over, top, ENDLESS)[lids]
        bottom, top = np.concatenate((bottom[faces], lows, lows)), np.concatenate((top[faces], highs, highs))
        rows, values, weights = rows[sheets], values.take(sheets, axis=2), np.sign(areas[sheets])
        weights[: len(faces)] = 1
        values[2, :, in_front:] *= -1  # each lid is there twice: the second is for where its side is behind
    span = np.array(_span(values)).clip(0, 1)
    at_left, at_right = values[2]
    magnified = at_left + span * (at_right - at_left) + IN_FRONT
    magnified[:, in_front:] = 1
    return Patches(rows, weights, np.concatenate((span, bottom * magnified, top * magnified)))


def _of_rounds(near: Edges, centres: Vectors, frames: Floats, rows: Numbers) -> list[Patches]:
    """The shadow is convex, so it is one patch if both its sides are of full height. Any other is cut into chords."""
    centres, size, (distance, radius, foot, head) = centres[rows], near.radius[rows], frames.take(rows, axis=1)
    apart = np.abs(centres)
    outside = apart > size - HAIR
    size = np.where(outside, np.minimum(size, apart - HAIR), size)
    # From above, it is as wide as the line between its two tangents, and as the part that stands in the silhouette.
    sine = np.where(outside, size / np.maximum(apart, HAIR), 0.5)
    cosine = np.sqrt(1 - sine**2)
    tangents = centres * cosine * (cosine + 1j * (SIDES * sine))
    left, right = _span(_facing(tangents, distance, radius, np.maximum(2 * apart**2 * cosine**3 * sine, 1e-30)))
    half = np.sqrt(np.maximum((size - EPSILON) ** 2 - (centres.real - distance) ** 2, 0))
    first, last = ((centres.imag + SIDES * half) / (2 * radius) + 0.5).clip(0, 1)
    missed, uncut = left >= right, first >= last
    left = np.minimum(np.where(missed, 1, left), np.where(uncut, 1, first))
    right = np.maximum(np.where(missed, 0, right), np.where(uncut, 0, last))
    span = np.where(outside, (left, right), SIDES / 2 + 0.5)

    about = np.array((centres.real, centres.imag, size, near.bottom[rows], near.top[rows], distance, radius))
    is_ball = near.form[rows] == BALL
    lows, highs = _columns(span, about, is_ball)
    whole = ((lows <= foot) & (highs >= head)).all(axis=0)
    corners = np.concatenate((span, lows, highs)).compress(whole, axis=1)
    found = [Patches(rows[whole], np.ones(corners.shape[1]), corners)]
    if (cut := (~whole & (span[0] < span[1])).nonzero()[0]).size:
        # Most low things cast their shadow short of the silhouette's foot.
        top, farthest = about[4, cut], (apart + size)[cut]
        cut = cut[(top > 0) | (top * distance[cut] > foot[cut] * farthest)]
        nodes = span[0, cut] + NODES * (span[1, cut] - span[0, cut])
        lows, highs = _columns(nodes, about.take(cut, axis=1), is_ball[cut])
        found.append(_chords(rows[cut], np.array((nodes, lows, highs)), foot[cut], head[cut]))
    return found


def _chords(rows: Numbers, columns: Floats, foot: Floats, head: Floats) -> Patches:
    """Joins up the columns of each curved shadow, less those that it can do without."""
    places, edges = columns[0], columns[1:]
    before, after = places[1:-1] - places[:-2], places[2:] - places[1:-1]
    bends = np.abs((edges[:, 1:-1] - edges[:, :-2]) * after - (edges[:, 2:] - edges[:, 1:-1]) * before)
    # What chords cut off is a twelfth of their bends, and grows with the square of their length.
    matters = np.array((edges[0].max(axis=0) > foot, edges[1].min(axis=0) < head))
    lost = (bends.sum(axis=1) * matters).sum(axis=0) / 12 / (head - foot)
    strides = STRIDES[(STRIDES[1:, None] ** 2 * lost < CUT_OFF).sum(axis=0)]
    kept = np.arange(CHORDS + 1)[:, None] % strides == 0
    whole = (edges[0] <= foot) & (edges[1] >= head)
    kept[1:-1] = (kept[1:-1] | whole[1:-1]) & ~(whole[:-2] & whole[2:])
    shadows, nodes = kept.T.nonzero()
    chosen, starts = columns[:, nodes, shadows], (nodes < CHORDS).nonzero()[0]
    corners = np.stack((chosen.take(starts, axis=1), chosen.take(starts + 1, axis=1)), axis=1).reshape(6, -1)
    return Patches(rows[shadows[starts]], np.ones(len(starts)), corners)


def _columns(places: Floats, about: Floats, is_ball: Flags) -> tuple[Floats, Floats]:
    """The lowest and the highest that a round solid hides, in each of these columns of its shadow."""
    ahead, aside, size, bottom, top, distance, radius = about
    across = (2 * places - 1) * radius
    length = np.hypot(distance, across)
    middle, beside = (ahead * distance + aside * across) / length, (aside * distance - ahead * across) / length
    half = np.sqrt(np.maximum(size**2 - beside**2, 0))
    most, least = (length / np.minimum(np.maximum(middle + way * half, 1e-9), length) for way in (-1, 1))
    lows = bottom * np.where(bottom < 0, most, least)
    highs = top * np.where(top > 0, most, least)
    if is_ball.any():
        # The column's own upright plane cuts a ball in a circle, which may itself reach the silhouette.
        level = (bottom + top) / 2
        apart = np.maximum(np.hypot(middle, level), HAIR)
        spread = np.arcsin(np.minimum(half / apart, 1))
        cut = np.sqrt(np.maximum(half**2 - (length - middle) ** 2, 0))
        for heights, way in ((lows, -1), (highs, 1)):
            angle = np.arctan2(level, middle) + way * spread
            touched = apart * np.cos(spread) * np.cos(angle)
            slope = np.tan(angle.clip(-math.pi / 2, math.pi / 2)).clip(-ENDLESS, ENDLESS)
            outer = np.where(touched > length, level + way * cut, slope * length)
            np.copyto(heights, np.where(half > apart, way * ENDLESS, outer), where=is_ball)
    return lows, highs
