"""Looking for a plan that meets a request, and saying why if there is none."""

import math
from dataclasses import replace
from random import Random

from simulator.analysis.generator.plan import CELL, Cell, StationPlan, draft
from simulator.analysis.generator.request import Request
from simulator.analysis.generator.stock import fitted
from simulator.model.errors import IllegalStep
from simulator.model.words import counted

USUAL_TABLE = 48.0
SMALLEST_LOOP = 4  # corridors
Planned = tuple[StationPlan, dict[Cell, str]]  # with the open sides of the piece in each corridor's cell


def planned(request: Request, luck: Random) -> Planned:
    (columns, rows), counts = _grid(request), _counts(request, luck)
    table = '{:g}" × {:g}"'.format(*(round(side, 1) for side in request.table or (columns * CELL, rows * CELL)))
    if min(columns, rows) < 2 or columns * rows < 9:
        raise IllegalStep(f'a table of {table} has no room for a loop: 18" × 18" is the least')
    if 4 * counts[-1] + 2 > columns * rows or counts[-1] > (columns // 2) * (rows // 2):
        raise IllegalStep(f'{counted(counts[-1], "compartment")} of 12", and corridors, cannot fit a table of {table}')
    if request.corridors is not None and request.corridors < (least := 2 if counts[0] > 1 else SMALLEST_LOOP):
        raise IllegalStep(
            f"two routes between the gangs take {least} corridors, and your tiles have {request.corridors}"
        )
    for count in counts:
        if found := _search(request, luck, count, 1 / min(len(counts), 4)):
            return found
    what = f"of {counted(counts[-1], 'compartment')}" if counts[-1] else "of corridors"
    if request.tiles and _search(replace(request, tiles=None), luck, counts[-1], 0.3):
        raise IllegalStep(
            f"no station {what} with two routes was found for your tiles: add corridors, corners or doors"
        )
    raise IllegalStep(
        f"no station {what} with two routes was found for a table of {table}: ask for fewer, or a larger table"
    )


def _grid(request: Request) -> tuple[int, int]:
    """With no table given, there is one large enough."""
    side = max(USUAL_TABLE, CELL * math.ceil(math.sqrt(13 * (request.compartments or 0))))
    width, depth = request.table or (side, side)
    return int(width / CELL + 1e-9), int(depth / CELL + 1e-9)


def _counts(request: Request, luck: Random) -> list[int]:
    """The numbers of compartments to try, in order."""
    columns, rows = _grid(request)
    owned = None if request.tiles is None else request.tiles.get("compartment", 0)
    wanted = request.compartments
    if request.void_zone and wanted:
        raise IllegalStep("a Void Zone is corridors only, so it has no compartments")
    if wanted and owned is not None and wanted > owned:
        raise IllegalStep(f"{counted(wanted, 'compartment')} cannot be built from the {owned} among your tiles")
    if request.void_zone or wanted is not None:
        return [wanted or 0]
    usual = min(max(round(columns * rows / luck.uniform(9, 12.5)), 2), 24)
    most = usual if owned is None else min(owned, columns * rows // 6, 24)
    return [*range(most, 0, -max(most // 6, 1)), 0]


def _search(request: Request, luck: Random, compartments: int, patience: float) -> Planned | None:
    """The best of the first few that work. Each try is more compact than the one before."""
    columns, rows = _grid(request)
    tries = round(patience * 2400 / (compartments + 4))
    corridors = columns * rows if request.corridors is None else request.corridors
    found: list[Planned] = []
    for attempt in range(tries):
        squeeze = min(2.5 * attempt / tries, 1.0) * luck.uniform(0.6, 1)
        if compartments > 2:
            junctions = int(luck.random() < (0.3 if compartments > 4 else 0.9) - squeeze)
        else:
            sprawl = min(columns * rows / 8, corridors / 3, 24) / (1 + compartments)
            junctions = max(round(sprawl * (1 - squeeze)), 2 - compartments)
        plan = draft(luck, columns, rows, compartments, junctions, squeeze)
        if plan and (sides := fitted(plan, request.tiles)):
            found.append((plan, sides))
            if len(found) * len(plan.places) > 150 or len(found) == 6:
                break
    return max(found, key=lambda one: one[0].merit, default=None)
