"""Hull exposure: which stretches of wall catch the strays, over all places to shoot from and at."""

import math
from dataclasses import replace
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
import shapely

from simulator.analysis.maps.advances import closed_doors
from simulator.analysis.maps.catchments import catchments
from simulator.analysis.maps.chart import Line, Map, MapRequest, Scale, Tag
from simulator.analysis.maps.field import Gun, field_of, fighter_in, has_hull
from simulator.analysis.maps.floor import TARGET, Floor, empty_floor, on_level, point_of
from simulator.analysis.maps.glimpses import outlines
from simulator.analysis.maps.hindrances import gaps_to
from simulator.analysis.maps.targets import Lines, lines_of_fire
from simulator.geometry.measure import EPSILON, TOUCH, Floats, between
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.scenery import body_height
from simulator.model.state import State
from simulator.model.words import capital, percent
from simulator.rules.core.handling import shoots
from simulator.rules.core.names import part_of
from simulator.rules.shooting.line_of_fire import gun_of

EXPOSURE = Scale(
    "Breaches an inch, in 10,000 shots", (0, 1, 2, 4, 6, 10), ("0", "0–1", "1–2", "2–4", "4–6", "6–10", "over 10")
)
SHOTS = 10_000
STRETCH = 1.0
TARGETS_APART, LANES_FROM = 1.0, 2.0
FINE = 0.5  # the cells among which shooters and targets are scattered
SHOOTERS, MOST_SHOOTERS, CELLS_A_SHOOTER = 40, 1500, 150  # a large board has more, so that each room has some
TARGET_SHARE = 1 / 8
EVEN_STEPS = (0.7548776662, 0.5698402910)  # Roberts' pair: like the golden ratio's, their multiples never bunch up
NEARBY = 8.0
PRIOR = 1.0  # lines that are added to those nearby, with the whole board's chance, in case there are none
STANDS_AT_ONCE = 128
LANES, LANES_APART = 4, 6.0


class Tally(NamedTuple):
    """What ends on each stretch: a row for the lines to a target's centre, and one for those that graze something."""

    lines: Floats
    breaches: Floats  # as a sum of chances
    shots: int  # in all, wherever they end


def hull_exposure(state: State, request: MapRequest) -> Work[Map]:
    shooter = Fighter("\0shooter", "a ganger")
    if request.fighter:
        shooter = replace(fighter_in(state, request), status="active", z=0.0, empty=(), jammed=(), conditions=())
    weapon = gun_of(state, shooter, request.weapon or (None if any(shoots(w) for w in shooter.weapons) else "boltgun"))
    gun = Gun(shooter, weapon, weapon.profile(request.profile))
    empty = replace(state, fighters={}, clouds=(), activation=None).with_doors(closed_doors(state), "open")
    inches, lattice = (yield from empty_floor(empty, TARGETS_APART)), (yield from empty_floor(empty, LANES_FROM))
    floor, stretches = (yield from empty_floor(empty, request.cell or FINE)), _stretches(state)
    stands, targets = (floor, inches) if request.cell else _scattered(empty, floor)
    caught, shots = np.zeros(len(stretches)), 0
    if gun.strays and has_hull(state):
        tally = yield from _shoot(empty, gun, stands.points, targets, stretches)
        caught, shots = tally.breaches.sum(axis=0), tally.shots
        if caught.any() and not request.cell:
            lines = yield from catchments(empty, stretches, floor, shooter.radius + gun.long_range)
            caught = _shared_out(tally, stretches, lines)

    found = Map("hull", state, "Hull exposure", "", TARGETS_APART, applies=bool(has_hull(state) and shots))
    places = f"{len(stands.points)} places" if request.cell else "anywhere"
    found.note = (
        f"{capital(gun.title)}, from {places} at every target in sight and"
        f" in range{on_level(state, 0)}, with no fighters in the way and every door open but the locked."
    )
    found.facts = {"breach": None, "stretches": []}
    if found.applies:
        _add_stretches(found, stretches, caught / shots)
    elif not has_hull(state):
        found.verdict = "This board has no hull, so only its fire lanes are shown."
    else:
        found.verdict = f"A {weapon.name} makes no stray shots here, so only the fire lanes are shown."
    _add_lanes(found, (yield from _lanes(empty, gun, lattice.points, inches)), shooter.radius)
    return found


def _shoot(state: State, gun: Gun, stands: Floats, targets: Floor, stretches: Floats) -> Work[Tally]:
    """From each place at every target, by the rules."""
    tree, shots = shapely.STRtree(shapely.linestrings(stretches)), 0
    ended, breaches = np.zeros((2, 2, len(stretches)))
    for stand in stands:
        here = gun.fired_from(point_of(stand))
        alone, lines = yield from _lines_from(state, here, targets, gun.long_range)
        flights = lines.flights(alone, here.shooter, 0.0, gun.long_range)
        field = yield from field_of(alone, here, lines, flights=flights)
        shots += int(field.in_range.sum())
        chances = np.zeros(len(lines.places))
        chances[lines.places.searchsorted(field.lines.places)] = field.breach * field.in_range
        grazing = (np.abs(flights.ahead_and_aside(lines.points - stand)[1]) > EPSILON).astype(np.intp)
        (at_hull,) = flights.end_on(alone, "hull").nonzero()
        ends = stand + flights.directions[at_hull] * flights.runs[at_hull, None]
        # A line that ends where two stretches meet counts half for each.
        line, stretch = tree.query(shapely.box(*(ends - 1e-6).T, *(ends + 1e-6).T))
        where, shares = (grazing[at_hull[line]], stretch), 1 / np.bincount(line)[line]
        np.add.at(ended, where, shares)
        np.add.at(breaches, where, shares * chances[at_hull[line]])
    return Tally(ended, breaches, shots)


def _shared_out(tally: Tally, stretches: Floats, lines: Floats) -> Floats:
    """The same breaches in all, less the luck of where the few shooters stood.

    That luck is in how many lines end on a stretch, which `lines` gives for shooters everywhere. The chance that one
    line breaches changes only slowly along the hull, so it is taken from all the shots that end nearby.
    """
    middles = stretches.mean(axis=1)
    own, other = shapely.STRtree(shapely.points(middles)).query(
        shapely.box(*(middles - NEARBY).T, *(middles + NEARBY).T)
    )
    weights = np.maximum(1 - np.hypot(*(middles[own] - middles[other]).T) / NEARBY, 0)
    shares = np.zeros(len(stretches))
    for all_lines, ended, breaches in zip(lines, tally.lines, tally.breaches, strict=True):
        usual = breaches.sum() / max(ended.sum(), 1)
        near, near_breaches = (np.bincount(own, weights * sums[other]) for sums in (ended, breaches))
        shares += all_lines * (near_breaches + PRIOR * usual) / (near + PRIOR)
    shares *= np.hypot(*(stretches[:, 1] - stretches[:, 0]).T)
    caught: Floats = tally.breaches.sum(axis=0)
    return shares * caught.sum() / shares.sum() if shares.any() else caught


def _scattered(state: State, floor: Floor) -> tuple[Floor, Floor]:
    """Places for the shooters and for the targets. They are spread evenly, and no row or column is missed."""
    if not len(floor.points):
        return floor, floor
    offsets = floor.points - np.reshape(state.deck.bounds, (2, 2)).mean(axis=0)
    # They are counted from the board's fuller side, so that its mirror image has the mirrored places.
    fuller = np.sign(offsets.mean(axis=0).round(6))
    turns = (np.where(fuller, offsets * fuller, np.abs(offsets)) / FINE @ EVEN_STEPS % 1).round(6)
    count = min(max(SHOOTERS, len(turns) // CELLS_A_SHOOTER), MOST_SHOOTERS, len(turns))
    stands, targets = turns <= np.sort(turns)[count - 1], turns >= np.quantile(turns, 1 - TARGET_SHARE)
    return floor.only(np.flatnonzero(stands)), floor.only(np.flatnonzero(targets))


def _lines_from(empty: State, gun: Gun, targets: Floor, reach: float) -> Work[tuple[State, Lines]]:
    """The board with the shooter alone on it, and their lines to the targets within reach. None if they do not fit."""
    shooter, alone = gun.shooter, empty.with_fighter(gun.shooter)
    fits = not empty.terrain().solids.overlapped(shooter.disc)
    gaps = gaps_to(shooter, targets.points, 0.0)
    wanted = (gaps > 2 * TOUCH) & (gaps <= reach + TOUCH) & fits
    return alone, (yield from lines_of_fire(alone, shooter, targets, gun.optics, wanted))


def _stretches(state: State) -> Floats:
    """The hull, in pieces of about an inch."""
    pieces = []
    for face in state.deck.faces:
        count = max(round(math.dist(*face.ends) / STRETCH), 1) if face.kind == "hull" else 0
        pieces += [[between(*face.ends, (n + end) / count) for end in (0, 1)] for n in range(count)]
    return np.array(pieces).reshape(-1, 2, 2)


def _add_stretches(found: Map, stretches: Floats, chances: Floats) -> None:
    rates = chances * SHOTS / np.hypot(*(stretches[:, 1] - stretches[:, 0]).T)
    found.line_scale = EXPOSURE
    found.lines = [
        Line("hull", (point_of(a), point_of(b)), rate) for (a, b), rate in zip(stretches, rates.tolist(), strict=True)
    ]
    total = float(chances.sum())
    found.facts = {
        "breach": total,
        "stretches": [[*line.points[0], *line.points[1], line.value] for line in found.lines],
    }
    found.rows = [("An average shot breaches", percent(total))]
    if not total:
        found.verdict = "No stray from this weapon can breach the hull."
        return
    worst = point_of(stretches[rates.argmax()].mean(axis=0))
    tile = min(found.state.layout.tiles, key=lambda tile: tile.polygon.distance(shapely.Point(worst)))
    title = found.state.deck.title(found.state.deck.section_of(tile.id))
    found.verdict = f"The hull is likeliest to go in {title}, at its {part_of(found.state, tile.id, worst)}."
    found.tags = [Tag(worst, f"Most exposed: {rates.max():.1f}")]


def _lanes(state: State, gun: Gun, stands: Floats, targets: Floor) -> Work[list[shapely.LineString]]:
    """The longest, less any that runs along a longer one. One is traced only if its sight polygon shows promise."""
    waiting: list[tuple[float, int, bool, Floats]] = []
    for first in range(0, len(stands), STANDS_AT_ONCE):
        owners, corners, _, _ = yield from outlines(
            state, stands[first : first + STANDS_AT_ONCE], 0.0, body_height(gun.shooter)
        )
        order = np.lexsort((-np.abs(corners), owners))
        farthest = order[np.diff(owners[order], prepend=-1) > 0]
        for number, corner in zip((first + owners[farthest]).tolist(), corners[farthest].tolist(), strict=True):
            heappush(waiting, (-round(abs(corner), 6), number, False, stands[number] + (corner.real, corner.imag)))
    chosen: list[shapely.LineString] = []
    while waiting and len(chosen) < LANES:
        _, number, traced, end = heappop(waiting)
        stand = stands[number]
        if chosen and (shapely.distance(chosen, shapely.points([[stand], [end]])).max(axis=0) <= LANES_APART).any():
            continue
        if traced:
            chosen.append(shapely.LineString((stand, end)))
            continue
        here = gun.fired_from(point_of(stand))
        alone, lines = yield from _lines_from(state, here, targets, math.inf)
        if len(lines.points):
            farthest = np.hypot(*(lines.points - stand).T).argmax()
            lane = lines.only(np.arange(len(lines.points)) == farthest).flights(alone, here.shooter, 0.0)
            length = round(lane.nears[0] + 2 * TARGET.radius, 6)  # to the target's far side, as a polygon's is
            heappush(waiting, (-length, number, True, stand + lane.directions[0] * lane.nears[0]))
    return sorted(chosen, key=lambda lane: -round(lane.length, 6))


def _add_lanes(found: Map, chosen: list[shapely.LineString], radius: float) -> None:
    found.facts["lanes"] = []
    for number, lane in enumerate(chosen, 1):
        ends, length = [lane.interpolate(radius).coords[0], lane.coords[1]], lane.length - radius
        found.lines.append(Line("lane", ends, None, f'Lane {number}: {length:.0f}"'))
        found.rows.append((f"Fire lane {number}", f'{length:.1f}"'))
        found.facts["lanes"].append({"from": list(ends[0]), "to": list(ends[1]), "length": length})
