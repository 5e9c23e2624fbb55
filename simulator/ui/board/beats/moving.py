"""The beats in which a fighter moves, is moved, falls or strikes."""

import math
from functools import partial

import shapely

from simulator.geometry.measure import Point, along, bearing_to, between, length_of
from simulator.geometry.sight.scene import Point3
from simulator.model.events import Event
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.levels import floor_at
from simulator.rules.core.names import whereabouts
from simulator.ui.art.dice import DiceCard
from simulator.ui.art.effects import sprays
from simulator.ui.art.effects.light import ease
from simulator.ui.art.effects.sprays import draw_spray
from simulator.ui.art.effects.strokes import draw_haste, draw_ripple, draw_slash, draw_tumble
from simulator.ui.art.fighters import likeness_in
from simulator.ui.board.beats.beat import CHEST, Beat, Script, Staging, chest_of, over, under
from simulator.ui.board.beats.climbs import part_of, with_heights
from simulator.ui.board.beats.rolls import CARD_SECONDS, TUMBLING, card_of, roll_out, throws_of
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK

PIT_DEPTH, PAST_THE_RIM = 3.0, 1.2  # inches that one who falls in is seen to go, down and along
ARRIVED = 0.9  # the share of a move after which its length is shown, and need not shift
HOP = 0.9  # inches that a leap is bowed by, since from above a straight one is only a walk


def _so_far(path: tuple[Point, ...], share: float) -> list[Point]:
    return [point[:2] for point in part_of([(*point, 0.0) for point in path], share)] if share < 1 else list(path)


def _is_leap(event: Event) -> bool:
    return event.label.startswith("Leap")


def flinch(fighter: Fighter, bearing: float, inches: float) -> Staging:
    """There and back."""

    def stage(scene: Scene, share: float) -> None:
        if (now := scene.state.fighters.get(fighter.id)) and fighter.id not in scene.moving:
            scene.moving[fighter.id] = along(now.at, bearing, inches * math.sin(math.pi * share**0.6))

    return stage


def _hide(fighter: Fighter, scene: Scene, share: float) -> None:
    if (now := scene.state.fighters.get(fighter.id)) and now.on_board:
        scene.state = scene.state.with_fighter(now, status="reserve")


def _draw_tumbling(
    canvas: Canvas, share: float, state: State, fighter: Fighter, path: list[Point3], fades: bool
) -> None:
    draw_tumble(canvas, share, likeness_in(canvas, state, fighter), path, fighter.facing, fades)


def tumble(beat: Beat, state: State, fighter: Fighter, path: list[Point3], seconds: float, fades: bool) -> None:
    """Off their base. One who `fades` does not come back."""
    beat.show(partial(_hide, fighter), seconds, 0.0, stays=fades)
    beat.show(over(_draw_tumbling, state, fighter, path, fades), seconds, 0.0)


def _draw_trail(canvas: Canvas, share: float, event: Event, fighter: Fighter) -> None:
    if len(path := _so_far(event.path, ease(share))) > 1:
        colour = canvas.theme.text if event.kind == "move" else canvas.theme.drift
        draw_ghost(canvas, fighter, path, colour, event.label if share > ARRIVED else "", done=True)


def _travel(event: Event, fighter: Fighter, rise: float, scene: Scene, share: float) -> None:
    x, y = _so_far(event.path, ease(share))[-1]
    scene.moving[fighter.id] = x, y
    if _is_leap(event):
        scene.moving[fighter.id] = x, y - HOP * math.sin(math.pi * ease(share))
        scene.heights[fighter.id] = fighter.z + rise * ease(share)
        scene.under.append(lambda canvas: canvas.shade(shapely.Point(x, y).buffer(fighter.radius), 0.8))
    elif event.kind != "move" and length_of(event.path):
        at, bearing = (x, y, fighter.z + CHEST), bearing_to(event.path[0], event.path[-1])
        under(draw_haste, at, bearing, fighter.radius, DARK.drift)(scene, share)


def _climb(way: list[Point3], fighter: Fighter, label: str, scene: Scene, share: float) -> None:
    """In place of the travel and its trail."""
    gone = part_of(way, ease(share))
    path, heights = [point[:2] for point in gone], [point[2] for point in gone]
    if share < 1:
        scene.moving[fighter.id], scene.heights[fighter.id] = path[-1], heights[-1]
    words = label if share > ARRIVED else ""
    scene.under.append(lambda canvas: draw_ghost(canvas, fighter, path, canvas.theme.text, words, True, heights))


def move(script: Script, event: Event, after: State) -> Beat:
    """The dice come first, unless they are for the landing of a leap."""
    throws, caption = throws_of(event.rolls), event.text.replace(f" to {whereabouts(after, event.path[-1])}", "")
    if not (throws and _is_leap(event)):
        roll_out(script, throws)
        return _go(script, event, after, caption)
    leaps, _, lands = caption.rpartition(", and ")
    _go(script, event, after, leaps).state = after
    landing, leaper = roll_out(script, throws) or script.beats[-1], after.fighters.get(event.fighter or "")
    landing.caption = f"{leaper.name} {lands}" if leaper else caption
    return landing


def _go(script: Script, event: Event, after: State, caption: str) -> Beat:
    fighter, length = script.state.fighters.get(event.fighter or ""), length_of(event.path)
    beat = script.add(caption, 0.3 + min(length, 8) * 0.04, *event.path)
    if not fighter or len(event.path) < 2:
        return beat
    start, end, z = event.path[0], event.path[-1], fighter.z
    rise = after.fighters.get(fighter.id, fighter).z - z
    if rise and event.kind == "move" and not _is_leap(event):
        beat.seconds += min(abs(rise), 8) * 0.08
        beat.show(partial(_climb, with_heights(after, event.path, z, z + rise), fighter, event.label), stays=True)
        return beat
    beat.show(under(_draw_trail, event, fighter), stays=True)
    goes_over_an_edge = event.kind != "move" and floor_at(script.state, end, z) < z
    if event.kind == "drift" or event.label.startswith("Thrown") or goes_over_an_edge:
        beat.seconds += 0.15
        tumble(beat, script.state, fighter, [(*point, z) for point in event.path], beat.seconds, False)
    else:
        beat.show(partial(_travel, event, fighter, rise))
    if event.kind == "suction" and length:
        beat.sound, bearing = "rush", bearing_to(start, end)
        wind = sprays.DRAUGHT._replace(many=40, fan=36, reach=length + 3)
        beat.show(over(draw_spray, wind, (*along(end, bearing, 1.2), z + CHEST), bearing + 180), beat.seconds + 0.2)
    if event.kind != "move" or _is_leap(event):
        beat.show(under(draw_spray, sprays.SCUFF, (*end, z)), 0.4, beat.seconds)
    return beat


def fall(script: Script, event: Event, after: State) -> Beat:
    """To the floor below, or into a pit."""
    roll_out(script, throws_of(event.rolls))
    fighter, pit = script.state.fighters[event.cue.on], script.state.layout.feature_by_id.get(event.cue.by)
    to_a_floor = event.ruling == "Falling"
    is_lost = not script.moment.state.fighters.get(fighter.id, fighter).on_board and event.ruling == "Pits"
    foot, end = after.fighters[fighter.id].z if to_a_floor else fighter.z - PIT_DEPTH, fighter.at
    if pit and is_lost:
        end = along(fighter.at, bearing_to(fighter.at, pit.at), min(math.dist(fighter.at, pit.at), PAST_THE_RIM))
    beat = script.add(event.text, 0.75, fighter.at, sound="rush")
    beat.hold_up(DiceCard(event.cue.title.upper() if to_a_floor else "FALLS IN", meaning="drift"), end)
    beat.show(under(draw_ripple, (*end, foot), 2.4, DARK.drift, inwards=True))
    tumble(beat, script.state, fighter, [(*fighter.at, fighter.z), (*end, foot)], beat.seconds, is_lost)
    if is_lost:
        script.gone.add(fighter.id)
    else:
        beat.show(under(draw_spray, sprays.DUST, (*end, foot)), 0.5, beat.seconds)
    return beat


def _struck(state: State, fighter: Fighter, id: str) -> Point:
    if id in state.deck.door_spans:
        return between(*state.deck.door_spans[id])
    thing = state.fighters.get(id) or state.layout.feature_by_id.get(id)
    return thing.at if thing else along(fighter.at, fighter.facing, 1)


def swing(script: Script, caption: str, fighter: Fighter, at: Point) -> Beat:
    """A lunge and a sweep of the blade."""
    script.bearing, reach = bearing_to(fighter.at, at), min(math.dist(fighter.at, at), 2)
    beat = script.add(caption, 0.4, fighter.at, at, sound="rush")
    if fighter.id in script.state.fighters:
        beat.state = script.state.with_fighter(script.state.fighters[fighter.id], facing=fighter.facing)
    beat.show(flinch(fighter, script.bearing, 0.35))
    for late, way in ((0.0, 1), (0.15, -1)):
        beat.show(over(draw_slash, chest_of(fighter), script.bearing, reach + 0.6 + 0.25 * way, way), 0.45, late)
    return beat


def blow(script: Script, event: Event, after: State) -> Beat:
    """A swing, and then its dice."""
    fighter = after.fighters[event.cue.by]
    at = _struck(after, fighter, event.cue.on)
    swing(script, event.text.partition(", and ")[0], fighter, at)
    beat = script.add(
        event.text, CARD_SECONDS, fighter.at, at, sound="clang" if event.cue.hits else "dice", lands=TUMBLING
    )
    for throw in throws_of(event.rolls):
        beat.hold_up(card_of(throw), at)
    if event.cue.hits:
        where = between(fighter.at, at, 0.7) if math.dist(fighter.at, at) < 2 else along(at, script.bearing, -0.6)
        beat.show(over(draw_spray, sprays.CLASH, (*where, fighter.z + CHEST), script.bearing), 0.5)
    return beat


def rush(script: Script, event: Event, after: State) -> Beat:
    """Air pours through a door."""
    first, last = after.deck.door_spans[event.cue.on]
    door, reach = between(first, last), event.cue.hits
    bearing = max(
        (bearing_to(first, last) + turn for turn in (90, -90)),
        key=lambda way: math.dist(along(door, way, 1), after.deck.tiles[event.cue.by].centre),
    )
    beat = script.add(event.text, 0.7, along(door, bearing, reach), along(door, bearing, -reach), door, sound="rush")
    beat.paths.append((beat.places[0], first, beat.places[1], last, beat.places[0]))
    beat.places += [first, last]
    beat.hold_up(DiceCard("DECOMPRESSION", meaning="air"), door)
    for spray, way in ((sprays.GUST_MIST, bearing), (sprays.GUST, bearing), (sprays.DRAUGHT, bearing + 180)):
        for late in (0.0, 0.5):
            beat.show(over(draw_spray, spray._replace(reach=reach + 1), (*door, CHEST), way), 1.1, late)
    return beat
