r"""How much of each target is hidden from an eye, for one target or a hundred thousand, on any levels.

A target's silhouette is the upright rectangle through its centre, square to the line from the eye. Think of the eye as
a lamp: what is hidden is what lies in shadow.

        from the side                                  the silhouette, from the eye

    eye o-.._                    |                     +-----+----+-------+
             ``--.._             | shows               |#####|    :       |    # a wall's patch
                +---`+-.._       |                     |#####|    :  __..-|    / a crate's patch
                |    |    ``--.._|                     |#####|__..:-'/////|    : a cut between slices
                |    |           # hidden              |##XXX|////:///////|    X hidden twice, counted once
    ------------+----+-----------+--                   +-----+----+-------+

1. `culling` drops the targets that are behind walls, and pairs each of the rest with the few sides that span its
   bearing and are nearer than it. `sides` says which of those cast a shadow, and how far.
2. `patches` casts each side's shadow, as a trapezium. Only what is in front of the silhouette casts one. Straight
   sides are exact, and the curved rim of a round solid's shadow is followed by chords, to within 1e-3 of the share.
3. `showing` finds the cover, and where to aim. A map needs only the step of cover, which the patches' own areas settle
   for most targets. For the rest, `slices` measures their union.

All is worked out along the line to each target, so turning, mirroring or shifting a scene changes nothing.
"""

import math
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import EPSILON, Flags, Floats, Numbers, Vectors, joined
from simulator.geometry.sight.culling import bearings_of, behind_walls, in_reach, pairs
from simulator.geometry.sight.lines import meetings
from simulator.geometry.sight.patches import Patches, clear_of, patches_of, poking
from simulator.geometry.sight.scene import PANEL, Point3, Scene3D
from simulator.geometry.sight.showing import showing
from simulator.geometry.sight.sides import Sides
from simulator.geometry.sight.slices import SLIVER, Slices
from simulator.geometry.solids import Tag

BASE = 0.15  # the height of a miniature's base, which is no part of its silhouette
LIFT = 1e-4  # a point on a floor is just above it, and so is not seen from below
BATCH = 8192  # targets at a time, which bounds the memory. With more, it pays to find first those behind walls.


class Target(NamedTuple):
    """A body that stands at level `z`. With no radius, or no more height than a base, it is the point at its top."""

    x: float
    y: float
    z: float = 0.0
    radius: float = 0.0
    height: float = 0.0


class Sightings(NamedTuple):
    """For each target."""

    hidden: Floats  # the share of the silhouette, by all solids
    blocked: Flags  # whether all of it is hidden by those that block sight
    bearings: Floats  # of the line of fire, in degrees. Only what blocks sight turns it from the centre.


@dataclass(frozen=True)
class Obstruction(Generic[Tag]):
    """What the solids with one tag hide of a target, whether or not others hide it too."""

    tag: Tag
    share: float
    blocks: bool  # sight, and does not only give cover
    shape: BaseGeometry  # in inches: x to the viewer's right from the target's centre, and y up from its level


def targets_at(points: ArrayLike, z: ArrayLike, radius: ArrayLike, height: ArrayLike) -> Floats:
    """A row like a `Target` for each point. Each of the rest is one number for all, or one for each."""
    x, y = np.asarray(points, dtype=float).reshape(-1, 2).T
    columns = np.empty((5, len(x)))  # stored column by column, which is how they are read
    columns[0], columns[1], columns[2], columns[3], columns[4] = x, y, z, radius, height
    return columns.T


def look(
    scene: Scene3D[Tag],
    eye: Point3,
    targets: Sequence[Target] | Floats,
    without: Collection[Tag] = (),
    steps: Sequence[float] = (),
) -> Sightings:
    """What is seen of each target. Solids with a tag in `without` hide none.

    With `steps`, a hidden share may be too small, but is on the right side of each of them. That is quicker.

    An eye inside a solid sees nothing. One on a solid's surface sees away from it, and on a panel to both sides.
    A base may overlap a solid by 0.01", since people type rounded numbers. Its silhouette narrows to clear that.
    """
    view = Silhouettes(scene, eye, targets, without)
    count = len(view.offsets)
    if count <= BATCH and not view.has_points:
        return view.of_bodies(steps)
    if count <= BATCH and view.is_point().all():
        return view.of_points()
    found, left = (
        Sightings(np.ones(count), np.ones(count, dtype=bool), _degrees(bearings_of(view.offsets))),
        np.arange(count),
    )
    if count > BATCH:
        left = left[~behind_walls(view.edges, view.offsets, view.frames[1], view.lowest, view.highest)]
    is_point = view.is_point()[left]
    for alike, are_points in ((left[is_point], True), (left[~is_point], False)):
        for first in range(0, len(alike), BATCH):
            part = view.only(batch := alike[first : first + BATCH])
            seen = part.of_points() if are_points else part.of_bodies(steps)
            found.hidden[batch], found.blocked[batch], found.bearings[batch] = seen
    return found


def _degrees(angles: Floats) -> Floats:
    bearings: Floats = np.degrees(angles)
    bearings -= 360 * np.floor(bearings / 360)  # `%` is far slower
    return bearings


def obstructions(
    scene: Scene3D[Tag], eye: Point3, target: Target, without: Collection[Tag] = ()
) -> list[Obstruction[Tag]]:
    """All that hides some of a target, the greatest share first. The union of the shapes is what `look` measures."""
    view = Silhouettes(scene, eye, [target], without)
    if view.has_points:
        _, solids, blocks = view.across_lines()
        met = {scene.solids[solid].tag: bool(block) for solid, block in zip(solids, blocks, strict=True)}
        return [Obstruction(tag, 1.0, block, shapely.Point(0, target.height)) for tag, block in met.items()]
    if not (shadows := view.shadows()):
        return []
    _, solids, blocks, patches = shadows
    tags = [scene.solids[solid].tag for solid in solids.tolist()]
    names = list(dict.fromkeys(tags))
    # Each tag has a copy of the silhouette to itself.
    places = np.array([names.index(tag) for tag in tags])
    slices = Slices(places, patches.corners)
    areas = np.bincount(slices.owners, slices.widths * slices.hidden(patches.weights))
    shares = areas / np.bincount(slices.owners, slices.widths)
    owners, corners = slices.shapes(patches.weights)
    radius = view.frames[1, 0]
    pieces = shapely.polygons(corners * (2 * radius, target.height - BASE) + (-radius, BASE))
    found = []
    for place in np.flatnonzero(shares).tolist():
        # Grown a little and shrunk again, the slices close up over the slivers between them.
        grown = shapely.buffer(shapely.convex_hull(pieces[owners == place]), 10 * SLIVER, join_style="mitre")
        shape = shapely.union_all(grown).buffer(-10 * SLIVER, join_style="mitre").simplify(SLIVER)
        found.append(Obstruction(names[place], float(shares[place]), bool(blocks[places == place].any()), shape))
    return sorted(found, key=lambda one: -round(one.share, 6))


class Silhouettes(Generic[Tag]):
    """Targets, and the solids that are among them, measured from an eye."""

    def __init__(
        self,
        scene: Scene3D[Tag],
        eye: Point3,
        targets: Sequence[Target] | Floats,
        without: Collection[Tag],
    ) -> None:
        self.scene, self.eye = scene, eye
        x, y, z, radius, self.heights = np.asarray(targets, dtype=float).reshape(-1, 5).T
        x, y, z = x - eye[0], y - eye[1], z - eye[2]
        head = z + np.maximum(self.heights, LIFT)
        columns = np.array((np.sqrt(x * x + y * y), radius, np.minimum(z + BASE, head), head, x, y, self.heights))
        self.offsets: Vectors = joined(x, y)
        self.frames = columns[:4]
        nearest, slimmest, lowest, _, left, top, shortest = columns.min(axis=1, initial=math.inf).tolist()
        _, widest, _, highest, right, bottom, _ = columns.max(axis=1, initial=0.0).tolist()
        self.has_points = _is_point(nearest, slimmest, shortest)
        self.lowest, self.highest = min(lowest, 0.0), highest
        least, most = (left - widest, top - widest, lowest), (right + widest, bottom + widest, highest)
        self.edges = scene.edges(eye, least, most, without)

    def is_point(self) -> Flags:
        points: Flags = _is_point(self.frames[0], self.frames[1], self.heights)
        return points

    def only(self, batch: Numbers) -> Self:
        part = copy(self)
        part.offsets, part.frames, part.heights = self.offsets[batch], self.frames.take(batch, 1), self.heights[batch]
        return part

    def of_points(self) -> Sightings:
        (hidden, blocked), (owners, _, blocks) = np.zeros((2, len(self.offsets)), dtype=bool), self.across_lines()
        hidden[owners], blocked[owners[blocks]] = True, True
        return Sightings(hidden.astype(float), blocked, _degrees(bearings_of(self.offsets)))

    def of_bodies(self, steps: Sequence[float]) -> Sightings:
        count, angles = len(self.offsets), bearings_of(self.offsets)
        if not (shadows := self.shadows()):
            return Sightings(np.zeros(count), np.zeros(count, dtype=bool), _degrees(angles))
        owners, _, blocks, patches = shadows
        hidden, blocked, aims = showing(count, owners, patches, blocks, steps)
        if (off := (aims != 0.5).nonzero()[0]).size:
            distance, radius = self.frames[:2].take(off, axis=1)
            angles[off] += np.arctan2((2 * aims[off] - 1) * radius, distance)
        hidden[blocked] = 1
        return Sightings(hidden, blocked, _degrees(angles))

    @cached_property
    def _sides(self) -> Sides:
        return Sides(self.edges, self.lowest, self.highest)

    def across_lines(self) -> tuple[Numbers, Numbers, Flags]:
        """Each target, as a point, beside each solid that is in front of it, and whether that blocks sight."""
        distances, _, _, rises = self.frames
        # A point may be on a wall, so the line stops just short of it.
        short = 1 - EPSILON / np.maximum(np.sqrt(distances * distances + rises * rises), EPSILON)
        owners, rows, _ = meetings(self.scene, self.eye, self.edges, self.offsets * short, rises * short, 0.0)
        return owners, self.edges.solid[rows], self.edges.blocks_under[rows] > self.heights[owners] + EPSILON

    def shadows(self) -> tuple[Numbers, Numbers, Flags, Patches] | None:
        """For each patch: its target, its solid, and whether that blocks sight."""
        distance, radius, _, _ = self.frames
        rows, owners = pairs(self.edges, self.offsets, distance, radius, lambda: self._sides.farthest())
        if not len(rows):
            return None
        sides, offsets = self._sides, self.offsets[owners]
        close = sides.beside(rows, offsets, radius[owners])
        if (these := close.nonzero()[0]).size:
            among = owners[these]
            close[these] = ~clear_of(sides, rows[these], among, offsets[these], radius[among] / distance[among])
        kept = (close | (distance[owners] < sides.shades[rows])).nonzero()[0]
        if self.scene.confined:
            solids, (_, radii, *rises) = self.edges.solid[rows[kept]], self.frames.take(owners[kept], axis=1)
            kept = kept[in_reach(self.scene, self.eye, solids, offsets[kept], radii, np.array(rises))]
        if not len(kept):
            return None
        rows, owners, offsets, close = rows[kept], owners[kept], offsets[kept], close[kept].nonzero()[0]
        as_panels = sides.like_panels[rows]
        if len(close):
            as_panels[close] = self.edges.form[rows[close]] == PANEL
            poked, radii = poking(self.edges, rows[close], offsets[close], self.frames.take(owners[close], axis=1))
            np.minimum.at(radius, owners[close[poked]], radii)
        patches = patches_of(sides, rows, offsets, self.frames.take(owners, axis=1), as_panels)
        if not len(patches.pairs):
            return None
        rows, owners = rows[patches.pairs], owners[patches.pairs]
        return owners, self.edges.solid[rows], self.edges.blocks_under[rows] > self.heights[owners] + EPSILON, patches


def _is_point(distance: Any, radius: Any, height: Any) -> Any:
    """For one target or many. One that is straight over or under the eye has no side to show it."""
    return (distance < EPSILON) | (radius < EPSILON) | (height < BASE + EPSILON)
