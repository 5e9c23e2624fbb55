"""Building a plan from the pieces that a player owns."""

import math
from collections import Counter
from collections.abc import Mapping

from simulator.analysis.generator.plan import WAYS, Cell, StationPlan, beside
from simulator.files.pdf_plan.pieces import corridor_shape

# Any side of a larger junction can be capped, so it stands in for a smaller one.
STAND_INS = {"T-junction": ("cross",), "straight": ("T-junction", "cross"), "corner": ("T-junction", "cross")}
OPEN_SIDES = {"cross": 4, "T-junction": 3, "straight": 2, "corner": 2}


def doors_needed(plan: StationPlan) -> int:
    return len(plan.doors) + sum(cell not in plan.open for cells in plan.open.values() for cell in cells)


def fitted(plan: StationPlan, owned: Mapping[str, int] | None) -> dict[Cell, str] | None:
    """The open sides of the piece that goes in each corridor's cell, or None if the pieces do not stretch to it."""
    sides = {cell: plan.sides(cell) for cell in plan.open}
    if owned is None:
        return sides
    if doors_needed(plan) > owned.get("door", math.inf):
        return None
    left, short = Counter(owned), []
    for cell in sorted(sides, key=lambda cell: -len(sides[cell])):
        if left[shape := corridor_shape(sides[cell])] > 0:
            left[shape] -= 1
        else:
            short.append(cell)
    for cell in short:
        # A spare side must face void, or it would make a way that the plan does not have.
        spare = [side for side, near in zip(WAYS, beside(cell), strict=True) if near not in plan.places]
        for shape in STAND_INS.get(corridor_shape(sides[cell]), ()):
            if left[shape] > 0 and len(spare) >= (more := OPEN_SIDES[shape] - len(sides[cell])):
                sides[cell] = "".join(side for side in WAYS if side in sides[cell] or side in spare[:more])
                break
        else:
            shape = "corridor"
        left[shape] -= 1
    return sides if min(left.values(), default=0) >= 0 else None
