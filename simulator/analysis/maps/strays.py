"""Stray risk: the chance that one shooter breaches the hull, for a target standing anywhere."""

import numpy as np

from simulator.analysis.maps.chart import Layer, Map, MapRequest, Scale
from simulator.analysis.maps.field import Gun, field_of, has_hull
from simulator.analysis.maps.floor import free_floor, level_of, on_level
from simulator.analysis.maps.targets import lines_of_fire
from simulator.analysis.maps.upsets import as_declared
from simulator.geometry.work import Work
from simulator.model.state import State
from simulator.model.words import percent

BREACH = Scale.of_chances("Chance of a breach", 0, 2.5, 5, 10, 15, 20, 30)
HIT = Scale.of_chances("Chance to hit", 0, 10, 20, 35, 50, 70)
DOWN = Scale.of_chances("Chance to take down", 0, 5, 10, 20, 30, 45)
CELL = 0.25


def stray_risk(state: State, request: MapRequest) -> Work[Map]:
    gun = Gun.of(state, request)
    z = level_of(state, request, gun.shooter)
    cell = request.cell or CELL
    floor = yield from free_floor(state, cell, z)
    lines = yield from lines_of_fire(state, gun.shooter, floor, gun.optics)
    field = yield from as_declared(state, gun, (yield from field_of(state, gun, lines, z)), z)
    layers = {
        "breach": Layer("Breach", BREACH, field.spread(floor, field.breach)),
        "hit": Layer("To hit", HIT, field.spread(floor, field.hit)),
        "down": Layer("Takes down", DOWN, field.spread(floor, field.down)),
    }
    found = Map("strays", state, gun.title, "", cell, floor.points, layers, level=z, about=(gun.shooter.id,))
    found.applies = has_hull(state)
    found.first = "breach" if found.applies else "hit"
    found.note = f"Each cell is the shot at a Standing target on a 25\xa0mm base there{on_level(state, z)}."
    found.note += " Bare floor has no shot, or no room."
    if gun.handling.reckless:
        found.note += " The gun is Reckless, so the dice may pick someone else."
    elif state.battle:
        found.note += " Past a nearer enemy, a failed Cool test turns the shot on them."
    worst, area, risky = float(field.breach.max(initial=0)), cell**2, np.count_nonzero(field.breach)
    found.facts = {"level": z, "worst": worst, "method": "exact" if field.exact else "approximate"}
    if not len(field.hit):
        found.verdict = f"No shot: {field.refusal or 'no target can be seen from there'}."
        return found
    found.rows = [("Floor in sight", f"{len(field.hit) * area:.0f} sq in")]
    if not found.applies:
        found.verdict = "This board has no hull to breach, so it is shaded by the chance to hit."
        return found
    found.verdict = (
        f"A miss can breach the hull on {max(risky / len(field.hit), 0.01):.0%} of the floor in sight."
        if worst
        else f"No shot with {gun.title} can breach the hull from there."
    )
    found.rows += [
        ("With no risk to the hull", f"{(len(field.hit) - risky) * area:.0f} sq in"),
        ("Worst chance of a breach", percent(worst)),
    ]
    return found
