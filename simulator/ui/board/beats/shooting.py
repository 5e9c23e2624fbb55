"""The beats of a shot: its flight, strays, blasts and flame."""

import math
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.measure import Point, along, bearing_to, between, headings
from simulator.geometry.sight.lines import first_solids
from simulator.geometry.sight.scene import Point3
from simulator.geometry.sight.silhouettes import LIFT
from simulator.model.armoury import weapon_named
from simulator.model.events import Cue, Event
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.scenery import scenery_of
from simulator.model.state import State
from simulator.rules.core.levels import floor_at
from simulator.rules.core.names import whereabouts
from simulator.rules.shooting.template import LENGTH, teardrop
from simulator.ui.art.effects import billows, projectiles, sprays
from simulator.ui.art.effects.billows import Billow, draw_billow, draw_scorch
from simulator.ui.art.effects.projectiles import Projectile, draw_afterglow, draw_grenade, draw_projectile
from simulator.ui.art.effects.sprays import draw_spray
from simulator.ui.art.effects.strokes import draw_shift
from simulator.ui.board.beats.beat import CHEST, Beat, Script, over, under
from simulator.ui.board.beats.misses import coming_down, end_of_miss, passing_place
from simulator.ui.board.beats.moving import flinch
from simulator.ui.board.beats.rolls import CARD_SECONDS, TUMBLING, card_of, place_of, roll_out, throws_of
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK

# The first that is among a weapon's words wins.
PROJECTILES = {
    "grenade": projectiles.THROWN,
    "plasma": projectiles.PLASMA_BALL,
    "melta": projectiles.MELTA,
    "las": projectiles.LAS,
    "bolt": projectiles.BOLT,
    "missile": projectiles.BOLT,
    "scattershot": projectiles.SHOTGUN,
    "shotgun": projectiles.SHOTGUN,
}
BILLOWS = {
    "smoke": billows.SMOKE,
    "gas": billows.GAS,
    "web": billows.WEB,
    "graviton": billows.GRAVITY,
    "flash": billows.DAZZLE,
    "plasma": billows.PLASMA,
    "scattershot": billows.SMOKE,
}
Flight = tuple[Point3, Point3]
RAYS = 240  # that find a blast's edge
VEERS = 2.0  # inches before its victim, at which a stray leaves the line
KICK, JOLT, DUCK = 0.12, 0.25, 0.4  # inches that a shooter gives; and a target, when hit and when missed


def _words_of(state: State, cue: Cue) -> str:
    """A weapon's name, type and traits, from which its look is picked."""
    holder = state.fighters.get(cue.by)
    for weapon in holder.weapons if holder else filter(None, [weapon_named(cue.title, state.weapons)]):
        for profile in weapon.profiles:
            if cue.title in (weapon.title(profile), weapon.name):
                return " ".join((cue.title, weapon.type_of(profile), *profile.traits)).lower().replace("blast", "")
    return cue.title.lower()


def _projectile(state: State, cue: Cue) -> Projectile:
    if cue.by in state.layout.feature_by_id and not cue.title:
        return projectiles.SPINES
    words = _words_of(state, cue).replace("flash", "")
    projectile = next((look for word, look in PROJECTILES.items() if word in words), projectiles.SOLID)
    if not projectile.lobbed:
        return projectile
    filling = _billow(state, cue)
    paint = projectile.colour if filling is billows.FIRE else filling.colours[1]
    return projectile._replace(colour=paint, has_handle="launcher" not in words)


def _billow(state: State, cue: Cue) -> Billow:
    words = _words_of(state, cue)
    return next((look for word, look in BILLOWS.items() if word in words), billows.FIRE)


def open_ground(state: State, source: Point3, reach: float) -> BaseGeometry:
    """What is open to a place, by the solids that shelter a fighter from a blast there."""
    x, y, z = source
    ends = np.column_stack((headings(np.linspace(0, 360, RAYS, endpoint=False)) * reach + (x, y), [z + LIFT] * RAYS))
    burst = [Thing("obstacle", feature.id) for feature in state.layout.features if feature.at == (x, y)]
    stops = first_solids(scenery_of(state).shields(state.shut), (x, y, z + LIFT), ends, without=burst)
    return shapely.Polygon(stops.points[:, :2]).buffer(0)


def _draw_line(canvas: Canvas, share: float, start: Point3, end: Point3, is_stray: bool) -> None:
    """The line that a shot leaves behind."""
    colour = canvas.theme.stray if is_stray else canvas.theme.accent
    line = [start[:2], between(start[:2], end[:2], share)]
    with canvas.sloping(start[:2], start[2], end[:2], end[2]):
        canvas.line(line, colour, 2.5, dash=9 if is_stray else 0, keep_clear=True)


def _draw_measure(canvas: Canvas, share: float, at: Point, words: str, meaning: str) -> None:
    canvas.tag(at, words, getattr(canvas.theme, meaning), canvas.inches(8))


def _draw_reach(canvas: Canvas, share: float, shape: BaseGeometry) -> None:
    canvas.edge(shape, canvas.theme.accent)


def _fly(
    script: Script, caption: str, line: Flight, is_stray: bool, shots: int = 1, wide: Flight | None = None
) -> Beat:
    """A miss is seen to fly `wide`, but the line that it leaves is the rules' own."""
    start, end = wide or line
    projectile, script.bearing, script.grenade = script.projectile, bearing_to(start[:2], end[:2]), None
    seconds = (0.4 if projectile.lobbed else 0.2) + min(math.dist(start, end), 24) / 70
    beat = script.add(caption, seconds, start[:2], end[:2])
    beat.paths.append((start[:2], end[:2]))
    beat.show(under(_draw_line, *line, is_stray), stays=True)
    beat.show(over(draw_projectile, projectile, start, end, shots))
    beat.show(over(draw_afterglow, projectile, start, end), 0.3, seconds)
    script.in_flight = line[1]
    return beat


def _take_aim(script: Script, event: Event, after: State, verb: str) -> tuple[str, float]:
    """Turns the shooter. Returns a caption that gives nothing away, and their height."""
    shooter, target = after.fighters.get(event.cue.by), after.fighters.get(event.cue.on)
    if not shooter or shooter.id not in script.state.fighters:
        return f"A shot at {target.name}" if target else "A shot is fired", 0.0
    turned = script.state.with_fighter(script.state.fighters[shooter.id], facing=shooter.facing)
    script.add("", 0.0).state = turned
    return f"{shooter.name} {verb} the {event.cue.title}" + (f" at {target.name}" if target else ""), shooter.z


def _go_wide(script: Script, cue: Cue, line: Flight, target: Fighter | None) -> Point3 | None:
    """How far a miss is seen to fly at first, if that is not to its mark."""
    (start, end), shooter = line, script.state.fighters.get(cue.by)
    outcome = next((one for one in script.to_come if one.kind in ("scatter", "blast", "stray") and one.path), None)
    if outcome and outcome.kind == "scatter" and outcome.path[0] == end[:2]:
        script.missed = start, end, target
        return coming_down(script.state, start, end, outcome.path[-1], target)
    if outcome and outcome.kind == "blast" and shooter and outcome.path[0] == shooter.at:  # a misfire
        return *shooter.at, shooter.z
    last = end_of_miss(script.to_come)
    return passing_place(script.state, start, target, end[2], last and (*last, end[2])) if target else None


def shot(script: Script, event: Event, after: State) -> Beat:
    cue, throws = event.cue, throws_of(event.rolls)
    own = next((place for place, throw in enumerate(throws) if throw[0].name in ("hit", "firepower")), len(throws))
    roll_out(script, throws[:own])
    script.projectile = projectile = _projectile(after, cue)
    caption, z = _take_aim(script, event, after, "throws" if cue.title.endswith("grenade") else "fires")
    start, end = (*event.path[0], z + CHEST), (*event.path[-1], (cue.at[2] if cue.at else z) + CHEST)
    shooter, target = after.fighters.get(cue.by), script.state.fighters.get(cue.on)
    script.missed = None
    script.passed = None if cue.hits else _go_wide(script, cue, (start, end), target)
    flight = _fly(script, caption, (start, end), False, max(cue.hits, 1), script.passed and (start, script.passed))
    flight.sound, flight.flashes = projectile.sound, True
    if projectile.lobbed:
        script.grenade = over(draw_grenade, projectile, script.passed or end)
    else:
        flight.show(over(draw_spray, projectile.muzzle, start, script.bearing), 0.3)
        if shooter:
            flight.show(flinch(shooter, script.bearing + 180, KICK), 0.25)
    result = event.text.rpartition(", and ")[2]
    words = f"{shooter.name} {result}" if shooter else event.text
    beat = script.add(words, CARD_SECONDS, start[:2], end[:2], sound="dice", lands=TUMBLING)
    if event.label:
        beat.show(under(_draw_measure, between(start[:2], end[:2]), event.label, "accent"), stays=True)
    for throw in throws[own:]:
        beat.hold_up(card_of(throw), start[:2] if throw[0].name == "firepower" else target.at if target else end[:2])
    if cue.hits and not projectile.lobbed:
        beat.show(over(draw_spray, projectile.impact, end, script.bearing + 180), 0.5)
    if target and not projectile.lobbed:
        away = bearing_to((script.passed or end)[:2], target.at)
        beat.show(flinch(target, script.bearing, JOLT) if cue.hits else flinch(target, away, DUCK), 0.45)
    return beat


def stray(script: Script, event: Event, after: State) -> Beat:
    """It hits someone by the line, or else flies on."""
    script.spot = event.path[-1]
    roll_out(script, throws_of(event.rolls))
    z = script.in_flight[2] if script.in_flight else CHEST
    start, end = (*event.path[0], z), (*event.path[-1], z)
    if not event.label:
        return _veer(script, event.text, start, end)
    beat = _fly(script, event.text, (start, end), True, wide=script.passed and (script.passed, end))
    beat.show(under(_draw_measure, between(start[:2], end[:2]), event.label, "stray"), late=beat.seconds, stays=True)
    return beat


def _veer(script: Script, caption: str, muzzle: Point3, victim: Point3) -> Beat:
    """It leaves the line of the miss just short of them, so that it is not taken for a second shot."""
    aimed_at, projectile = script.in_flight or victim, script.projectile
    line = shapely.LineString([muzzle[:2], aimed_at[:2]])
    bend = line.interpolate(max(line.project(shapely.Point(victim[:2])) - VEERS, 0))
    script.projectile = projectile._replace(colour=DARK.stray)
    beat = _fly(script, caption, ((bend.x, bend.y, muzzle[2]), victim), True)
    beat.show(over(draw_spray, script.projectile.impact, victim, script.bearing + 180), 0.5, beat.seconds)
    script.projectile, script.in_flight = projectile, aimed_at
    return beat


def scatter(script: Script, event: Event, after: State) -> Beat:
    """Its arrow starts where it was aimed. A shot has flown wide of there, and only goes the rest of the way."""
    start, end = event.path[0], event.path[-1]
    roll_out(script, throws_of(event.rolls), start)
    lying: Point3 = (*start, 0.0)
    if script.missed and script.missed[1][:2] == start:
        muzzle, aim, target = script.missed
        lying = script.passed or coming_down(script.state, muzzle, aim, end, target)
        if not script.passed:  # a further marker
            _fly(script, "", (muzzle, aim), False, wide=(muzzle, lying))
        script.passed = None
    projectile, script.grenade = script.projectile if script.projectile.lobbed else projectiles.ROUND, None
    beat, landing = script.add(event.text, 0.4, start, end), (*end, floor_at(script.state, end, lying[2]))
    script.grenade = over(draw_grenade, projectile, landing)
    beat.show(under(draw_shift, start, end, "drift"), stays=True)
    beat.show(over(draw_projectile, projectile, lying, landing))
    if event.label:
        words = f"{event.label}, and stopped" if event.ruling == "Scatter stops at walls" else event.label
        beat.show(under(_draw_measure, between(start, end), words, "drift"), stays=True)
    script.bearing = bearing_to(start, end)
    return beat


def _scorch(shape: BaseGeometry, source: Point3, scene: Scene, share: float) -> None:
    """Beneath every line."""
    scene.under.insert(0, lambda canvas: draw_scorch(canvas, shape, source))


def _fill(beat: Beat, billow: Billow, shape: BaseGeometry, source: Point3) -> None:
    beat.flashes, beat.places = True, list(shape.envelope.exterior.coords) if shape.area else beat.places
    if shape.area:
        beat.paths.append(list(shape.convex_hull.simplify(0.2).exterior.coords))
    if billow.scorches:
        beat.show(partial(_scorch, shape, source), 0.4, 0.2, stays=True)
    beat.show(under(draw_billow, billow, shape, source), 0.95 if billow.burns else 1.7, 0.0)
    beat.show(under(_draw_reach, shape), late=beat.seconds, stays=True)


def blast(script: Script, event: Event, after: State) -> Beat:
    roll_out(script, throws_of(event.rolls))
    source, billow = event.cue.at or (*event.path[0], 0.0), _billow(after, event.cue)
    script.grenade = None
    # A cloud that stays is not seen until the burst has hidden where it will be.
    lands = 0.35 if after.clouds != script.state.clouds else 0.0
    caption = event.text.replace(f" at {whereabouts(after, source)}", "")
    beat = script.add(caption, 0.6, source[:2], sound="boom" if billow.burns else "rush", lands=lands)
    _fill(beat, billow, open_ground(script.state, source, event.radius), source)
    if billow.burns:
        sparks = sprays.BLAST_SPARKS._replace(reach=event.radius, flash=event.radius * 1.3)
        beat.show(over(draw_spray, sparks, source), 0.6, 0.0)
    return beat


def template(script: Script, event: Event, after: State) -> Beat:
    caption, z = _take_aim(script, event, after, "fires")
    tip, script.bearing = event.path[0], bearing_to(event.path[0], event.path[-1])
    billow, source = _billow(after, event.cue), (*tip, z + CHEST)
    beat = script.add(caption, 0.65, tip, along(tip, script.bearing, LENGTH / 2), sound="roar")
    _fill(beat, billow, teardrop(tip, script.bearing) & open_ground(after, source, LENGTH + 1), source)
    beat.show(over(draw_spray, sprays.JET._replace(spent=billow.colours[-2]), source, script.bearing), 0.6)
    for throw in throws_of(event.rolls):
        beat.hold_up(card_of(throw), place_of(script, throw))
    return beat
