"""Whatever differs between two states is seen to change, whichever rule changed it."""

import math
from functools import partial

from simulator.geometry.measure import Point, along, between
from simulator.model.fighters import Fighter, Stats
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.tiles import SHUT
from simulator.rules.core.moments import notes_on
from simulator.rules.morale.bottling import absence_of
from simulator.rules.station.air import in_vacuum
from simulator.ui.art.breaches import outwards
from simulator.ui.art.effects import sprays
from simulator.ui.art.effects.light import ease
from simulator.ui.art.effects.sprays import draw_spray
from simulator.ui.art.effects.strokes import draw_rays, draw_ripple, draw_shift
from simulator.ui.art.fighters import MARKS, draw_figure, draw_news, likeness_in
from simulator.ui.board.beats.beat import Beat, Script, chest_of, over, under
from simulator.ui.board.beats.moving import tumble
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK

CHANGE_SECONDS, PLATE_SECONDS, DOOR_SECONDS = 0.3, 0.9, 0.3
STATUSES = {"pinned": "Pinned", "injured": "Seriously Injured"}
STAT_NAMES = {"ws": "WS", "bs": "BS"}
MOST_CHANGES = 12  # of one sort in a beat. More is a new board, and not something that happened on this one.


def draw_plate(canvas: Canvas, share: float, at: Point, words: str, meaning: str = "text") -> None:
    canvas.figure(at, words, getattr(canvas.theme, meaning), 0.9)


def _announce(beat: Beat, at: Point, words: str = "", meaning: str = "text", seconds: float = CHANGE_SECONDS) -> None:
    beat.seconds = max(beat.seconds, beat.lands + seconds)
    beat.places.append(at)
    if words:
        beat.show(over(draw_plate, at, words, meaning), max(PLATE_SECONDS, seconds))


def _draw_sinking(canvas: Canvas, share: float, state: State, fighter: Fighter) -> None:
    likeness = likeness_in(canvas, state, fighter)._replace(pose="injured")
    draw_figure(canvas, likeness, fighter.at, fighter.facing, 1 - share**3)


def _draw_gone(canvas: Canvas, share: float, fighter: Fighter, words: str) -> None:
    canvas.ring(fighter.at, fighter.radius, canvas.theme.text, 2, dash=4)
    canvas.keep_clear(fighter.at, fighter.radius)
    canvas.name(fighter.at, f"{fighter.name} {words}", canvas.theme.text, fighter.radius * 1.3)


def _draw_fallen(canvas: Canvas, share: float, fighter: Fighter) -> None:
    (x, y), radius = fighter.at, fighter.radius * 0.8
    for flip in (radius, -radius):
        canvas.line([(x - radius, y - flip), (x + radius, y + flip)], canvas.theme.text, 3)
    canvas.keep_clear(fighter.at, radius)
    canvas.name(fighter.at, f"{fighter.name} is out", canvas.theme.text, radius * 1.6)


def _taken_out(script: Script, beat: Beat, before: State, was: Fighter, now: Fighter) -> None:
    seconds = 0.6
    if (absence := absence_of(beat.state, now)) != "Out":  # they leave on their own feet
        _announce(beat, was.at, absence, seconds=seconds)
        beat.show(under(_draw_gone, was, absence.lower()), stays=True)
        return
    if now.fate == "suction" and before.breaches:
        breach = min(before.breaches, key=lambda breach: math.dist(breach.at, was.at))
        out, seconds = outwards(before.deck.tiles[breach.tile], breach.at), 1.2
        void = along(breach.at, out, 5)
        tumble(beat, before, was, [chest_of(was), (*breach.at, breach.z), (*void, breach.z)], seconds, True)
        beat.show(over(draw_spray, sprays.HULL_SHARDS._replace(many=12), (*breach.at, breach.z), out), seconds)
        beat.sound = "rush"
        beat.places.append(void)
        beat.paths.append((was.at, breach.at, void))
    elif was.id not in script.gone:
        beat.show(under(_draw_sinking, before, was), seconds)
        beat.show(over(draw_spray, sprays.BLOOD, chest_of(was), script.bearing), seconds)
    _announce(beat, was.at, "Out of Action", seconds=seconds)
    beat.show(under(_draw_fallen, was), late=beat.lands + seconds, stays=True)


def _fighter(script: Script, beat: Beat, before: State, was: Fighter, now: Fighter) -> None:
    if now.status == "out":
        _taken_out(script, beat, before, was, now)
        return
    news = [MARKS.get(condition, condition.title()) for condition in now.conditions if condition not in was.conditions]
    news += [note for note in notes_on(beat.state, now) if note not in notes_on(before, was)]
    if now.status != was.status and now.status in STATUSES:
        news.append(STATUSES[now.status])
        beat.show(under(draw_spray, sprays.SCUFF, (*now.at, now.z)), 0.5)
    if now.under != was.under:
        news += _altered(was.stats, now.stats)
    if now.flesh_wounds > was.flesh_wounds:
        news.append("Flesh Wound")
    elif now.wounds_lost > was.wounds_lost and now.status != "injured":
        news.append(f"−{now.wounds_lost - was.wounds_lost} W")
    if now.flesh_wounds + now.wounds_lost > was.flesh_wounds + was.wounds_lost:
        is_airless = before.layout.is_station and in_vacuum(before, was.at)
        beat.show(over(draw_spray, sprays.BREATH if is_airless else sprays.BLOOD, chest_of(now), script.bearing), 0.6)
    if "blaze" in set(now.conditions) - set(was.conditions):
        beat.show(over(draw_spray, sprays.FLAMES, chest_of(now)), 0.9)
    if news and now.on_board:
        _announce(beat, now.at)
        beat.show(partial(_tell_news, now, " · ".join(news)), PLATE_SECONDS)


def _altered(was: Stats, now: Stats) -> list[str]:
    changes = {STAT_NAMES.get(stat, stat.title()): getattr(now, stat) - before for stat, before in vars(was).items()}
    return [f"{by:+g} {stat}".replace("-", "−") for stat, by in changes.items() if by]


def _tell_news(fighter: Fighter, words: str, scene: Scene, share: float) -> None:
    """Until something worse befalls them."""
    if (now := scene.state.fighters.get(fighter.id)) and now.status == fighter.status:
        scene.over.append(partial(draw_news, fighter=now, news=words))


def _slide(door: str, shuts: bool, scene: Scene, share: float) -> None:
    scene.sliding[door] = share**2 if shuts else 1 - ease(share)


def _doors(beat: Beat, before: State, after: State) -> None:
    for door, now in after.doors.items():
        if (was := before.doors.get(door, now)) == now:
            continue
        middle = between(*after.deck.door_spans[door])
        _announce(beat, middle, seconds=DOOR_SECONDS + 0.1)
        beat.sound = beat.sound or "clang"
        if (was in SHUT) != (now in SHUT):
            beat.show(partial(_slide, door, now in SHUT), DOOR_SECONDS)
        if now in SHUT:
            beat.show(over(draw_rays, (*middle, 1.0), 1.1), 0.6, beat.lands + DOOR_SECONDS)


def _frost(tile: str, scene: Scene, share: float) -> None:
    scene.frosting[tile] = share


def _air(beat: Beat, before: State, after: State) -> None:
    changed = [tile for tile, level in after.oxygen.items() if before.oxygen.get(tile, level) != level]
    for tile in changed if len(changed) <= MOST_CHANGES else ():
        middle, level = after.deck.tiles[tile].centre, after.oxygen[tile]
        change = level - before.oxygen[tile]
        _announce(beat, middle, f"Oxygen {change:+}".replace("-", "−") if level else "Vacuum", "air", 0.5)
        beat.show(
            under(draw_ripple, (*middle, 0.0), after.deck.tiles[tile].size / 3, DARK.air, inwards=change < 0), 0.7
        )
        if not level:
            beat.show(partial(_frost, tile), 0.7)


def _terrain(beat: Beat, before: State, after: State) -> None:
    if before.layout is after.layout and (before.marks, before.damage) == (after.marks, after.damage):
        return

    def look(state: State, feature: Feature) -> object:
        return feature, state.marks.get(feature.id), state.damage.get(feature.id)

    now = after.layout.feature_by_id
    changed = [f for f in before.layout.features if f.id not in now or look(before, f) != look(after, now[f.id])]
    for was in changed if len(changed) <= MOST_CHANGES else ():
        if feature := now.get(was.id):
            beat.show(under(draw_ripple, (*feature.at, feature.top), feature.spread + 1, DARK.text), 0.6)
            if feature.at != was.at:
                beat.show(under(draw_shift, was.at, feature.at, "text", 0.8), stays=True)
        else:
            beat.show(over(draw_spray, sprays.WRECKAGE, (*was.at, was.top)), 0.8)
        _announce(beat, (feature or was).at)


def show_changes(script: Script, beat: Beat, after: State) -> None:
    """The beat, which is the script's last, leaves the board as `after`."""
    before, beat.state = beat.state, after
    has_new_tokens = before.tokens is not after.tokens  # which may be noted on a fighter
    for was in before.on_board if has_new_tokens or before.fighters is not after.fighters else ():
        if (now := after.fighters.get(was.id, was)) is not was or has_new_tokens:
            _fighter(script, beat, before, was, now)
    _doors(beat, before, after)
    _air(beat, before, after)
    _terrain(beat, before, after)
