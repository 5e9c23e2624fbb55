"""What a player would have seen before rolling a step, for the tour to show first."""

from functools import partial
from typing import Any, NamedTuple

from simulator.game import check_shot
from simulator.geometry.measure import Point, along
from simulator.geometry.work import finished
from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.odds.moves import air_forecast, leap_odds, opening, pulls, throws
from simulator.rulebook import RULEBOOK
from simulator.rules.core.levels import level_for
from simulator.rules.station.decompression import rush_on_opening
from simulator.ui.board.inset import ShooterView
from simulator.ui.board.moves import draw_air, draw_leap, draw_suction, draw_throws
from simulator.ui.board.scene import Overlay
from simulator.ui.board.shots import draw_consequences, draw_shot

ASKS_FIRST = ("shoot", "blind-fire", "leap", "door", "operate-door", "access-terminal", "force-door", "end-phase")


class TourPreview(NamedTuple):
    overlays: list[Overlay]
    points: list[Point]  # that the camera must show
    shooter_view: ShooterView | None = None


def preview_of(state: State, step: dict[str, Any]) -> TourPreview:
    """A step from an older save may no longer be legal. Then there is nothing to show first."""
    try:
        return _preview(state, step)
    except IllegalStep:
        return TourPreview([], [])


def _preview(state: State, step: dict[str, Any]) -> TourPreview:
    read = RULEBOOK.read(step)
    do, keys = read.action.do, read.keys
    if read.action.aim == "shot":
        shot = (check := check_shot(state, step)).shot
        spread = [along(shot.near, turn, 5) for turn in range(0, 360, 90)] if shot.form == "blast" else [shot.end]
        overlays: list[Overlay] = [partial(draw_shot, check=check), partial(draw_consequences, check=check)]
        finished(check.playing())  # now, and not in the frame that first draws it
        return TourPreview(
            overlays, [shot.start, shot.near, *spread], ShooterView(state, shot) if shot.target else None
        )
    if do == "leap":
        fighter, to = state.fighter(keys["fighter"]), keys["to"][:2]
        leap = partial(
            draw_leap, fighter=fighter, to=to, odds=leap_odds(state, fighter, to, level_for(state, fighter, keys["to"]))
        )
        return TourPreview([leap], [fighter.at, *(along(to, turn, 2) for turn in range(0, 360, 90))])
    if do == "end-phase" and (pulled := pulls(state)):
        points = [breach.at for breach in state.breaches] + [pull.fighter.at for pull in pulled]
        return TourPreview([partial(draw_suction, state=state, pulls=pulled)], points)
    if keys.get("door") and (door := state.door(keys["door"]).id) in state.shut:
        reach, thrown = rush_on_opening(state, door).reach, throws(finished(opening(state, door)))
        points = [*state.deck.door_spans[door], *(at for throw in thrown for at in throw.slides[-1].path)]
        return TourPreview(
            [partial(draw_throws, state=state, door=door, reach=reach, throws=thrown)] if reach else [], points
        )
    if do == "show":
        air = [partial(draw_air, state=state, forecast=air_forecast(state, 3))] if keys["air"] else []
        return TourPreview([*air], [at[:2] for at in keys["look"] or ()])
    return TourPreview([], [])
