"""What an enemy can do before shooting: open doors, Move or leap; and whom they can charge."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from simulator.analysis.maps.floor import TARGET, Floor, point_of, target_at
from simulator.geometry.cells import Cells
from simulator.geometry.measure import EPSILON, TOUCH, Flags, Floats, Numbers
from simulator.geometry.paths.rays import Places
from simulator.geometry.solids import Solids, segment
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.odds.moves import charge_ranges, lands_well
from simulator.rules.close_combat.charging import landing_by
from simulator.rules.movement.gait import gait_of
from simulator.rules.movement.moving import need_leap
from simulator.rules.movement.reaches import places_within
from simulator.rules.station.doors import REACH, doors_in_reach

STOPS_APART = 2.0
WALKED = 0.6  # a cell this near to a listed place is taken to be reached on foot, and no leap to it is tried


def closed_doors(state: State) -> list[str]:
    """Anyone can open these. A locked door takes a test, or a gun."""
    return [door for door, now in state.doors.items() if now == "closed"]


def doors_opened_by(state: State, foe: Fighter, moving: bool) -> Work[set[str]]:
    """The closed doors that are in reach where they stand, or if they are `moving`, after one Move."""
    closed, places = set(closed_doors(state)), [foe.at]
    near = closed.intersection(state.deck.door_solids.near(foe.at, foe.stats.m + foe.radius + REACH).tags)
    if moving and near:
        points = (yield from places_within(state, foe, [foe.stats.m], foe.z)).points
        spans: Solids[None] = Solids.of((segment(*state.deck.door_spans[door]), None) for door in near)
        places += map(point_of, points[spans.gaps(points).argmin(axis=0)] if len(points) else ())
    return near & {door for at in places for door in doors_in_reach(state, replace(foe, at=at))} if near else set()


def walks_of(state: State, foe: Fighter, z: float) -> Work[Places]:
    """Where a Move can end, and a charge on each roll."""
    return places_within(state, foe, sorted({foe.stats.m, *charge_ranges(foe)}), z)


def stops_of(state: State, foe: Fighter, floor: Floor, walks: Places) -> Work[Floats]:
    """Where a Move can end, and where only a leap can."""
    moves = walks.points.compress(walks.budgets <= foe.stats.m, axis=0)
    stops = _outermost(foe, moves).tolist()
    if state.rules.low_gravity:
        yield
        points = floor.points[_within(foe, floor.points, foe.stats.m)]
        points = points[~_near(floor, points, moves, np.full(len(moves), WALKED))]
        for at in _outermost(foe, points[_clear_for_a_leap(state, foe, points, floor.z, 0.0)]):
            yield
            with suppress(IllegalStep):
                need_leap(state, foe, point_of(at), z=floor.z)
                stops.append(at)
    return np.array(stops).reshape(-1, 2)


def _within(foe: Fighter, points: Floats, reach: float) -> Numbers:
    x, y = points[:, 0] - foe.at[0], points[:, 1] - foe.at[1]
    return np.flatnonzero(x * x + y * y <= (reach + EPSILON) ** 2)


def _near(floor: Floor, cells: Floats, points: Floats, radii: Floats) -> Flags:
    """Whether each of these centres of the floor's cells is so near to any of the points."""
    if not len(cells):
        return np.zeros(0, dtype=bool)
    x, y = cells.T
    around = Cells.over((x.min(), y.min(), x.max(), y.max()), floor.cells.size)
    return around.under_discs(points, radii)[around.holding(cells)]


def _outermost(foe: Fighter, points: Floats) -> Floats:
    """For each square of a lattice, the place in it that is farthest from the start, or at a tie nearest its middle."""
    if not len(points):
        return points
    spots = points.round(6).view(complex)[:, 0]
    spots = spots[(spots.real % STOPS_APART > 0) & (spots.imag % STOPS_APART > 0)]  # on a line, it is in no square
    columns, rows = np.floor(spots.real / STOPS_APART), np.floor(spots.imag / STOPS_APART)
    off_middle = np.abs(spots - (columns + 0.5 + 1j * (rows + 0.5)) * STOPS_APART)
    scores = (np.abs(spots - complex(*foe.at)) - off_middle / 20).round(5)
    columns, rows = columns - columns.min(initial=np.inf), rows - rows.min(initial=np.inf)
    squares = (rows * (columns.max(initial=0) + 1) + columns).astype(np.intp)
    best = np.full(squares.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, squares, scores)
    return np.unique(spots[scores == best[squares]]).view(float).reshape(-1, 2)


def _clear_for_a_leap(state: State, foe: Fighter, points: Floats, z: float, short_by: float) -> Flags:
    """A quick first cut of the cells towards which a low-gravity leap could go, and land so far short of."""
    offsets = points - foe.at
    apart = np.hypot(*offsets.T)
    clear: Flags = (apart > short_by + TOUCH) & (apart - short_by <= foe.stats.m + EPSILON) & state.rules.low_gravity
    if clear.any():
        blockers = state.terrain(max(foe.z, z)).blockers.near(foe.at, foe.stats.m + foe.radius)
        starts, lengths = np.broadcast_to(foe.at, (clear.sum(), 2)), apart[clear] - short_by
        runs = blockers.cut_short(starts, offsets[clear] / apart[clear, None], lengths, foe.radius - TOUCH, 0.0)
        clear[clear] = runs >= lengths - EPSILON
    return clear


def with_charges(state: State, foe: Fighter, floor: Floor, walks: Places, best: Floats) -> Work[Floats]:
    """The `best` chances of a charge so far, with this fighter's. Nothing is worked out that could not better them."""
    # A little short of contact, so that nobody is charged through a wall that both bases touch.
    best, contact = best.copy(), foe.radius + TARGET.radius - TOUCH
    ranges, radii, before = charge_ranges(foe), np.where(walks.blocked, contact - TOUCH, contact), -np.inf
    for run in sorted(ranges):
        yield
        chance = float(sum(share for other, share in ranges.items() if other >= run))
        left = _within(foe, floor.points, run + gait_of(state, foe).gap_off + contact)
        left, added = left[best[left] < chance], np.flatnonzero((walks.budgets > before) & (walks.budgets <= run))
        best[left[_near(floor, floor.points[left], walks.points.take(added, axis=0), radii[added])]] = chance
        before = run
    left = _within(foe, floor.points, foe.stats.m + contact + TOUCH)
    left = left[best[left] < 1]
    for place in left[_clear_for_a_leap(state, foe, floor.points[left], floor.z, contact + TOUCH)].tolist():
        yield
        with suppress(IllegalStep):
            landing = landing_by(state, foe, target_at(floor.points[place], floor.z))
            best[place] = max(best[place], float(lands_well(state, foe, landing, floor.z)))
    return best
