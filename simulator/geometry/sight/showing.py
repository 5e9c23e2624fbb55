"""What shows of each silhouette, from the patches on it. Only those that need it are cut into slices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.geometry.measure import Flags, Floats, Numbers, within_unit
from simulator.geometry.sight.fans import WIDTH, bare
from simulator.geometry.sight.patches import Patches
from simulator.geometry.sight.slices import SLIVER, Runs, Slices

MARGIN = 1e-3  # more than all the slivers on one silhouette


class Showing(NamedTuple):
    hidden: Floats
    blocked: Flags
    aims: Floats  # as a share of the width


def showing(count: int, owners: Numbers, patches: Patches, blocks: Flags, steps: Sequence[float]) -> Showing:
    """Takes the silhouette that each patch is on, and whether it blocks sight.

    A share is at least the largest patch, and at most the sum of them all, which often settles it, or its step.
    The line of fire is turned only by what blocks sight up to the head. That is mostly curtains, which are patches of
    full height, and the gaps between those need no slices.
    """
    left, right = patches.corners[:2]
    low, low_right, high, high_right = within_unit(patches.corners[2:])
    widths, tops = right - left, np.maximum(high, high_right)
    heights = np.minimum(high, high_right) - np.maximum(low, low_right)
    found = Showing(np.zeros(count), np.zeros(count, dtype=bool), np.full(count, 0.5))
    np.maximum.at(found.hidden, owners, widths * heights)

    has_lids, aim_by_slices = np.zeros((2, count), dtype=bool)
    has_lids[owners[patches.weights < 0]] = True
    if (heads := (blocks & (tops > 1 - MARGIN)).nonzero()[0]).size:
        among, left, right, turned = owners[heads], left[heads], right[heads], np.zeros(count, dtype=bool)
        turned[among[(left < 0.5 + MARGIN) & (right > 0.5 - MARGIN)]] = True
        aim_by_slices[among[(heights[heads] < 1) | (right - left < 2 * SLIVER)]] = True
        aim_by_slices = (aim_by_slices | has_lids) & turned
        turned &= ~aim_by_slices
        if (curtains := turned[among].nonzero()[0]).size:
            names = turned.nonzero()[0]
            gaps = _gaps(names, among[curtains], left[curtains], right[curtains])
            found.hidden[names] = np.maximum(
                found.hidden[names], 1 - np.bincount(gaps.owners, gaps.rights - gaps.lefts, count)[names]
            )
            _aim(found, names, gaps)

    least, most = found.hidden, np.bincount(owners, widths * (tops - np.minimum(low, low_right)), count)
    doubts = np.zeros(count, dtype=bool) if steps else (least < 1) & (most > least + 1e-12)
    for step in steps or (0, 1):
        doubts |= (least <= step + MARGIN) & (most > step - MARGIN) & (least < 1)
    if (kept := ((doubts & ~found.blocked) | has_lids | aim_by_slices)[owners].nonzero()[0]).size:
        slices, weights = Slices(owners[kept], patches.corners.take(kept, axis=1)), patches.weights[kept]
        widths = np.bincount(slices.owners, slices.widths)
        sliced = widths.nonzero()[0]
        found.hidden[sliced] = (
            np.bincount(slices.owners, slices.widths * slices.hidden(weights))[sliced] / widths[sliced]
        )
        if np.count_nonzero(aim_by_slices):
            shows = (slices.hidden(np.where(blocks[kept], weights, 0)) < 1) & aim_by_slices[slices.owners]
            _aim(found, aim_by_slices.nonzero()[0], slices.runs(shows))
    return found


def _gaps(names: Numbers, owners: Numbers, lefts: Floats, rights: Floats) -> Runs:
    """What the curtains leave bare of the silhouettes with these names."""
    owners, starts, ends = bare(names, WIDTH, owners, (lefts * WIDTH).astype(np.intp), (rights * WIDTH).astype(np.intp))
    kept = (ends - starts > SLIVER * WIDTH).nonzero()[0]
    return Runs(owners[kept], starts[kept] / WIDTH, ends[kept] / WIDTH)


def _aim(found: Showing, names: Numbers, runs: Runs) -> None:
    """At the middle, or if it is hidden at the middle of the widest run that shows. At a tie it is the left one."""
    owners, lefts, rights = runs
    found.blocked[names] = True
    found.blocked[owners] = False
    if not len(owners):
        return
    central = (lefts < 0.5 - SLIVER) & (rights > 0.5 + SLIVER)
    widths, widest = np.where(central, 2, rights - lefts), np.zeros(len(found.aims))
    np.maximum.at(widest, owners, widths)
    best = (widths > widest[owners] - SLIVER).nonzero()[0]
    found.aims[owners[best]] = 1
    np.minimum.at(found.aims, owners[best], np.where(central, 0.5, (lefts + rights) / 2)[best])
