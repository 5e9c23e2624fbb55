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
   bearing and are nearer than it. For a few targets it is quicker to try every side.
2. `patches` casts each side's shadow, as a trapezium. Only what is in front of the silhouette casts one. Straight
   sides are exact, and the curved rim of a round solid's shadow is followed by chords, to within 1e-3 of the share.
3. `slices` measures the union: once for all patches, which gives the cover, and once for those that block sight. A map
   needs only the step of cover, which the patches' own areas settle for most targets.

All is worked out along the line to each target, so turning, mirroring or shifting a scene changes nothing.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import EPSILON, Flags, Floats, Numbers
from simulator.geometry.sight.culling import bearings_of, behind_walls, beside, in_reach, pairs, short_of, telling_sides
from simulator.geometry.sight.lines import meetings
from simulator.geometry.sight.patches import Patches, patches_of, poking
from simulator.geometry.sight.scene import PANEL, Edges, Point3, Scene3D, Vectors
from simulator.geometry.sight.slices import SLIVER, Slices, in_doubt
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
    hidden, blocked, angles = np.zeros(count), np.zeros(count, dtype=bool), bearings_of(view.offsets)
    left = np.arange(count)
    if count > BATCH:
        blocked = behind_walls(view.edges, view.offsets, view.frames[1], view.lowest, view.highest)
        hidden[blocked], left = 1, left[~blocked]
        left = left[angles[left].argsort()]  # neighbours share their solids, and later sorts find them in order
    for first in range(0, len(left) if len(view.edges) else 0, BATCH):
        batch = left[first : first + BATCH]
        is_point = view.is_point[batch]
        if is_point.any():
            owners, _, blocks = view.across_lines(batch[is_point])
            hidden[owners], blocked[owners[blocks]], batch = 1, True, batch[~is_point]
        if not (shadows := view.shadows(batch)):
            continue
        places, _, blocks, patches = shadows
        if steps:
            doubts, least = in_doubt(places, patches, blocks, steps)
            hidden[batch[: len(least)]], kept = least, doubts[places].nonzero()[0]
            if not len(kept):
                continue
            kept = kept[places[kept].argsort()]  # later searches are quicker in order
            places, blocks, patches = places[kept], blocks[kept], patches.take(kept)
        slices = Slices(places, patches.corners)
        shares = slices.hidden(patches.weights)
        widths = np.bincount(slices.owners, slices.widths, len(batch))
        sliced = widths.nonzero()[0]
        hidden[batch[sliced]] = np.bincount(slices.owners, slices.widths * shares)[sliced] / widths[sliced]
        if not blocks.any():
            continue
        showing = (shares if blocks.all() else slices.hidden(np.where(blocks, patches.weights, 0))) < 1
        if not showing.all():
            places, aims = slices.aims(showing)
            seen, blocked[batch] = batch[places], widths > 0
            blocked[seen] = False
            angles[seen] += np.arctan2((2 * aims - 1) * view.frames[1, seen], view.frames[0, seen])
    return Sightings(hidden, blocked, np.degrees(angles) % 360)


def obstructions(
    scene: Scene3D[Tag], eye: Point3, target: Target, without: Collection[Tag] = ()
) -> list[Obstruction[Tag]]:
    """All that hides some of a target, the greatest share first. The union of the shapes is what `look` measures."""
    view, only = Silhouettes(scene, eye, [target], without), np.arange(1)
    if view.is_point[0]:
        _, solids, blocks = view.across_lines(only)
        met = {scene.solids[solid].tag: bool(block) for solid, block in zip(solids, blocks, strict=True)}
        return [Obstruction(tag, 1.0, block, shapely.Point(0, target.height)) for tag, block in met.items()]
    if not (shadows := view.shadows(only)):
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
        self.offsets: Vectors = x + 1j * y - complex(*eye[:2])
        distance, z = np.abs(self.offsets), z - eye[2]
        # One that is straight over or under the eye has no side to show it.
        self.is_point = (np.minimum(radius, distance) < EPSILON) | (self.heights < BASE + EPSILON)
        head = z + np.maximum(self.heights, LIFT)
        self.frames = np.array((distance, radius, np.minimum(z + BASE, head), head))
        reach = np.array((x - radius, y - radius, self.frames[2], -x - radius, -y - radius, -head))
        left, top, lowest, right, bottom, highest = reach.min(axis=1, initial=math.inf).tolist()
        self.lowest, self.highest = min(lowest, 0.0), max(-highest, 0.0)
        self.edges = scene.edges(eye, (left, top, eye[2] + lowest), (-right, -bottom, eye[2] - highest), without)

    def across_lines(self, batch: Numbers) -> tuple[Numbers, Numbers, Flags]:
        """Each point target, beside each solid that is in front of it, and whether that blocks sight."""
        offsets, rises = self.offsets[batch], self.frames[3, batch]
        # A point may be on a wall, so the line stops just short of it.
        short = 1 - EPSILON / np.maximum(np.hypot(np.abs(offsets), rises), EPSILON)
        lines, solids, _ = meetings(self.scene, self.eye, self.edges, offsets * short, rises * short, 0 * short)
        targets = batch[lines]
        blocks_under = np.zeros(len(self.scene.solids))
        blocks_under[self.edges.solid] = self.edges.blocks_under
        return targets, solids, blocks_under[solids] > self.heights[targets] + EPSILON

    def shadows(self, batch: Numbers) -> tuple[Numbers, Numbers, Flags, Patches] | None:
        """For each patch: its target's place in the batch, its solid, and whether that blocks sight."""
        near, ends, places = self._in_the_way(batch)
        if not len(places):
            return None
        targets = batch[places]
        frames = self.frames.take(targets, axis=1)
        poked, radii = poking(near, ends, frames)
        if poked.size:
            np.minimum.at(self.frames[1], targets[poked], radii)
            frames = self.frames.take(targets, axis=1)
        patches = patches_of(near, ends, frames)
        if not len(found := patches.pairs):
            return None
        blocks = near.blocks_under[found] > self.heights[targets[found]] + EPSILON
        return places[found], near.solid[found], blocks, patches

    def _in_the_way(self, batch: Numbers) -> tuple[Edges, Vectors, Numbers]:
        """Pairs of a row and a target, with the row's ends in the target's frame."""
        offsets, (distance, radius) = self.offsets[batch], self.frames[:2].take(batch, axis=1)
        rows, places = pairs(self.edges, offsets, radius)
        like_panels, lengths = telling_sides(self.edges, self.lowest)
        # A panel hides nothing that is in front of it, and most targets have a wall behind them.
        in_front = short_of(self.edges, rows, offsets[places], radius[places])
        kept = (~(in_front & (self.edges.form == PANEL)[rows])).nonzero()[0]
        rows, places, in_front = rows[kept], places[kept], in_front[kept]
        close = beside(self.edges, rows, offsets[places], radius[places])
        in_shade = (distance[places] < lengths[rows]) & ~(in_front & like_panels[rows])
        kept = (close | in_shade).nonzero()[0]
        rows, places, close = rows[kept], places[kept], close[kept]
        ends = self.edges.ends.take(rows, axis=1) * (offsets.conj() / distance)[places]
        # Both ends of most are to one side of the wedge that the target fills.
        spread = (radius / distance)[places]
        reach = ends.real * spread + self.edges.radius[rows] * (1 + spread)
        left, right = ends.imag < reach, ends.imag > -reach
        kept = ((left[0] | left[1]) & (right[0] | right[1])).nonzero()[0]
        if self.scene.confined:
            solids, among = self.edges.solid[rows[kept]], places[kept]
            rises = self.frames[2:].take(batch[among], axis=1)
            kept = kept[in_reach(self.scene, self.eye, solids, offsets[among], radius[among], rises)]
        near = self.edges.take(rows[kept])
        near.form = np.where((like_panels[rows] & ~close)[kept], PANEL, near.form)
        return near, ends.take(kept, axis=1), places[kept]
