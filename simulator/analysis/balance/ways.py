"""Edits to doors and vents: the weak side's ways are eased, and the strong side's are hindered."""

import math
from collections.abc import Iterator

import shapely

from simulator.analysis.balance.clues import Clues
from simulator.analysis.balance.edits import APART, Edit, is_legal, on_the_half_inch
from simulator.analysis.rehearsal.battles import after
from simulator.analysis.rehearsal.intervals import share
from simulator.geometry.measure import Point, between
from simulator.hazards.vents import VENT
from simulator.model.errors import IllegalStep
from simulator.model.words import capital
from simulator.rules.core.names import door_title, feature_title, own_door
from simulator.rules.station.door_rolls import setting_of

MOST_DOORS = 4
AT_THE_DOOR = 2.0  # inches
WALLS_TRIED = 24
SHORTCUT = 6.0  # inches: the least walk that a new vent must save
# How much of a hindrance each setting is. A rolled door is each of the others one time in three.
HINDRANCE = {"open": 0.0, "destroyed": 0.0, "closed": 0.4, "rolled": 0.47, "locked": 1.0}


def door_edits(clues: Clues) -> Iterator[Edit]:
    state, edits = clues.state, []
    for door, span in state.deck.door_spans.items():
        if door in map(own_door, state.secrets):
            continue
        line, now = shapely.LineString(span), setting_of(state, door)
        strong, weak = (clues.traffic(side, line, AT_THE_DOOR) for side in (clues.strong, clues.weak))
        # A door that both sides come to is in the way of whoever starts nearer.
        to_strong, to_weak = (math.dist(between(*span), clues.home(side)) for side in (clues.strong, clues.weak))
        lean = strong - weak + (to_weak - to_strong) / (to_weak + to_strong + 1) * min(strong, weak)
        side, traffic = (clues.strong, strong) if lean > 0 else (clues.weak, weak)
        why = f"{capital(clues.titles[side])} came to it in {share(traffic)} of battles."
        for setting in ("closed", "locked") if lean > 0 else ("open",):
            if (promise := 0.4 * lean * (HINDRANCE[setting] - HINDRANCE[now])) > 0.02:
                words = f"Start with {door_title(state, door)} {setting}, not {now}"
                step = {"do": "door", "door": door, "state": setting}
                edits.append(Edit("door", door, words, why, (step,), promise, span))
    yield from sorted(edits, key=lambda edit: -edit.promise)[:MOST_DOORS]


def vent_edits(clues: Clues) -> Iterator[Edit]:
    state = clues.state
    for vent in (vent for vent in state.features(VENT) if vent.id not in state.secrets):
        strong, weak = (clues.traffic(side, shapely.Point(vent.at), 0.8) for side in (clues.strong, clues.weak))
        if strong - weak > 0.1:
            why = f"{capital(clues.titles[clues.strong])} crawled through it in {share(strong)} of battles."
            step, words = {"do": "remove-feature", "feature": vent.id}, f"Take away {feature_title(state, vent)}"
            yield Edit("vent", vent.id, words, why, (step,), 0.3 * (strong - weak), goes=vent.shape)
    if state.layout.is_station and (shortcut := _best_shortcut(clues)):
        yield shortcut


def _best_shortcut(clues: Clues) -> Edit | None:
    """From a wall that the weak side passes, to where it would otherwise have the longest walk round."""
    state = clues.state
    walls = [on_the_half_inch(between(*wall.ends)) for wall in state.deck.walls if wall.kind == "hull"]
    passes = {at: clues.traffic(clues.weak, shapely.Point(at), APART) for at in walls}
    found = []
    for at in sorted(filter(passes.get, passes), key=lambda at: -passes[at])[:WALLS_TRIED]:
        try:
            ends = after(state, {"do": "add-feature", "kind": VENT, "at": list(at)}).layout.features[-1].shape
        except IllegalStep:
            continue
        if shapely.dwithin(shapely.LineString(ends), clues.fixtures, 1.5) or (saved := _saved(clues, ends)) < SHORTCUT:
            continue
        start, end = map(clues.where, _mouths(ends))
        step = {"do": "add-feature", "kind": VENT, "shape": list(map(list, ends))}
        why = f'It saves {clues.titles[clues.weak]} a walk of {saved:.0f}".'
        promise = 0.2 * passes[at] * min(saved / 18, 1)
        found.append(
            Edit("vent", "new", f"Add a vent, with one end {start} and one {end}", why, (step,), promise, ends)
        )
    return next((one for one in sorted(found, key=lambda one: -one.promise) if is_legal(state, (), [one])), None)


def _mouths(ends: tuple[Point, ...]) -> list[Point]:
    """A base's width inside each end."""
    return [between(far, near, 1 + 1.25 / max(math.dist(near, far), 0.1)) for near, far in (ends, ends[::-1])]


def _saved(clues: Clues, ends: tuple[Point, ...]) -> float:
    near, far = (clues.way_to(clues.weak, mouth) for mouth in _mouths(ends))
    return far.cost - near.cost if near and far else 0.0
