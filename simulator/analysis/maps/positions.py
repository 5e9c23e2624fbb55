"""Safe firing positions: where one Move reaches, and what a shot at one target is like from there."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import shapely

from simulator.analysis.maps.chart import Layer, Line, Map, MapRequest, Scale, Tag
from simulator.analysis.maps.field import Gun, has_hull
from simulator.analysis.maps.floor import cells_of, level_of, on_level, point_of
from simulator.analysis.maps.strays import BREACH, HIT
from simulator.dice.outcomes import NEVER
from simulator.geometry.measure import Point
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import percent, short_inches
from simulator.odds.like_shots import LikeShots
from simulator.rules.core.actions import wrong_status
from simulator.rules.core.names import whereabouts
from simulator.rules.movement.reaches import reaching

CELL = 0.5
FRIENDS = Scale.of_chances("Risk to a friend", 0, 5, 10, 20, 30, 50)


class Position(NamedTuple):
    at: Point
    hit: Fraction
    breach: Fraction
    friend: Fraction  # the chance for the friend who is most at risk

    @property
    def risk(self) -> Fraction:
        return self.breach + self.friend

    @property
    def odds(self) -> str:
        risks = [f"{name} {percent(c)}" for name, c in (("breach", self.breach), ("friend", self.friend)) if c]
        return f"hits {percent(self.hit)}, {', '.join(risks) or 'no risk'}"


def firing_positions(state: State, request: MapRequest) -> Work[Map]:
    gun = Gun.of(state, request)
    if not request.target:
        raise IllegalStep("the positions overlay needs a target")
    shooter, target = gun.shooter, state.fighter(request.target)
    gun.at(state, target)  # refuses a target that is off the board, or is the shooter
    cell, z = request.cell or CELL, level_of(state, request, shooter) if request.level is not None else shooter.z
    found = Map("positions", state, f"{shooter.name} → {target.name}", "", cell, level=z, about=(shooter.id,))
    if problem := wrong_status(state, shooter, ("active",)):
        return replace(found, verdict=f"No Move and shot: {problem}.", applies=False)

    region, cells = (yield from reaching(state, shooter, shooter.stats.m, z)), cells_of(state, cell)
    box = np.reshape(region.union(shapely.Point(shooter.at)).bounds, (2, 1, 2))
    points = cells.centres(cells.in_boxes(*box)[1])
    found.points = points = points[shapely.contains_xy(region, points)]
    moved = replace(state, activation=None)  # a Move ends with a free turn, and leaves no time to Aim
    shots, like = [], LikeShots(gun.aim_at(target))
    for pair in points:
        yield
        shots.append((yield from _position(moved, gun, target, point_of(pair), z, like)))
    hit, breach, friend = np.array([[*shot[1:]] if shot else [np.nan] * 3 for shot in shots], float).reshape(-1, 3).T
    found.layers = {
        "hit": Layer("To hit", HIT, hit),
        "breach": Layer("Breach", BREACH, breach),
        "friends": Layer("Friends", FRIENDS, friend),
    }
    if not has_hull(state):
        del found.layers["breach"]
    found.hatched = "Risks hull or friend" if has_hull(state) else "Risks a friend", breach + friend > 0
    found.note = f"{gun.title}, after a Move of up to {short_inches(shooter.stats.m)}{on_level(state, z)}."
    found.note += " Bare floor has no shot."
    if gun.handling.unwieldy:
        found.note += " It is Unwieldy, so the shot must wait for the next round."
    here = yield from _position(state, gun, target, shooter.at, shooter.z, like)
    _choose(found, shooter, target, here, [shot for shot in shots if shot])
    return found


def _position(state: State, gun: Gun, target: Fighter, at: Point, z: float, like: LikeShots) -> Work[Position | None]:
    """None where there is no shot that could hit."""
    state = state.with_fighter(gun.shooter, at=at, z=z)
    shooter = state.fighters[gun.shooter.id]
    odds, _ = yield from like.odds(state, replace(gun, shooter=shooter).at(state, target))
    friends = [c for id, c in odds.others.items() if id != target.id and state.fighters[id].gang == shooter.gang]
    return Position(at, odds.hit, odds.breach, max(friends, default=NEVER)) if odds.hit else None


def _choose(found: Map, shooter: Fighter, target: Fighter, here: Position | None, shots: list[Position]) -> None:
    """Of equally good places, the nearest."""
    shots = sorted([*shots, *filter(None, [here])], key=lambda shot: math.dist(shot.at, shooter.at))
    found.facts = {"safest": None, "surest": None}
    if not shots:
        found.verdict = f"{shooter.name} cannot hit {target.name} from anywhere within one Move."
        return
    safest = min(shots, key=lambda shot: (shot.risk, -shot.hit))
    surest = min(shots, key=lambda shot: (-shot.hit, shot.risk))
    where = f"where {shooter.name} stands" if safest is here else f"at {whereabouts(found.state, safest.at)}"
    found.verdict = f"The safest shot is {where}: it {safest.odds}."
    found.lines = [Line("shot", (safest.at, target.at))]
    found.tags = [Tag(safest.at, f"Safest: hits {percent(safest.hit)}")]
    if surest is not safest:
        found.tags.append(Tag(surest.at, f"Surest: hits {percent(surest.hit)}"))
    for label, shot in (("From here", here), ("Safest", safest), ("Surest", surest)):
        if not shot:
            found.rows.append((label, "no shot"))
        elif label != "Surest" or surest is not safest:
            found.rows += [(f"{label}: to hit", percent(shot.hit))]
            if has_hull(found.state):
                found.rows += [("    Breaches the hull", percent(shot.breach))]
            found.rows += [("    Hits a friend", percent(shot.friend))]
    for name, shot in (("safest", safest), ("surest", surest)):
        chances = {"hit": float(shot.hit), "breach": float(shot.breach), "friends": float(shot.friend)}
        found.facts[name] = {"at": list(shot.at), **chances}
