"""Edits to objectives: one that the strong side holds is moved towards the other, or goes, or is matched."""

import math
from collections.abc import Iterator

import shapely

from simulator.analysis.balance.clues import Clues
from simulator.analysis.balance.edits import APART, Edit, spots_near
from simulator.analysis.rehearsal.intervals import share
from simulator.geometry.measure import Point
from simulator.geometry.paths.shortest import Route
from simulator.model.places import compass
from simulator.model.words import capital

MOST_MOVED = 3
STRIDE = 3.0  # inches: the least that is worth moving one


def objective_edits(clues: Clues) -> Iterator[Edit]:
    state, long = clues.state, len(clues.figures.went_the_distance)
    if not long or not clues.figures.objectives:
        return
    held = dict(zip(state.objectives, clues.figures.held_by_side, strict=True))
    leads = {at: lead for at in held if (lead := held[at][clues.strong] - held[at][clues.weak]) > 0}
    whole_lead = max(sum(counts[clues.strong] - counts[clues.weak] for counts in held.values()), *leads.values(), 1)
    for place, at in enumerate(sorted(leads, key=lambda at: -leads[at])[:MOST_MOVED]):
        promise = max(clues.on_time, 0.2) * leads[at] / whole_lead
        name = f"the objective {clues.where(at)}"
        why = (
            f"{capital(clues.titles[clues.strong])} held it in {share(held[at][clues.strong] / long)} of the battles "
            f"that reached the last round, and {clues.titles[clues.weak]} in {share(held[at][clues.weak] / long)}."
        )
        if len(held) > 1:
            step = {"do": "remove-objective", "at": list(at)}
            yield Edit("objective", str(at), f"Take away {name}", why, (step,), 0.7 * promise, goes=(at,))
        far, near = clues.way_to(clues.weak, at), clues.way_to(clues.strong, at)
        if not (far and near):
            continue
        even = max((far.cost - near.cost) / 2, STRIDE)  # how far it must go to be as long a walk for both
        for length in dict.fromkeys((max(even - STRIDE, STRIDE), even, even + STRIDE)):
            if length < far.length and (to := _spot_on(clues, far, far.length - length)):
                words = f'Move {name} by {math.dist(at, to):.0f}" to the {compass(at, to)}'
                if clues.where(to) != clues.where(at):
                    words += f", so that it is {clues.where(to)}"
                step = {"do": "move-objective", "at": list(at), "to": list(to)}
                yield Edit("objective", str(at), words, why, (step,), promise * length / even, (to,), (at,))
        if not place and (to := _spot_on(clues, far, min(near.cost, far.length / 2))):
            step = {"do": "add-objective", "at": list(to)}
            why = f"{capital(clues.titles[clues.strong])} is the nearer to {name}, and mostly held it."
            yield Edit("objective", "new", f"Add an objective {clues.where(to)}", why, (step,), promise, (to,))


def _spot_on(clues: Clues, way: Route, length: float) -> Point | None:
    """Clear floor, about so far along a way."""
    point = shapely.LineString(way.points).interpolate(length)
    for spot in spots_near((point.x, point.y), 2):
        is_apart = all(math.dist(spot, other) >= APART - 1 for other in clues.state.objectives)
        is_in_sight = clues.state.deck.floor.covers(shapely.LineString([point, spot]))
        if is_apart and is_in_sight and clues.has_room(shapely.Point(spot), 1, 1):
            return spot
    return None
