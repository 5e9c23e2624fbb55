"""Pointing at terrain: what it is, how far its dangers reach, and which of them a plan would set off."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import shapely

from simulator.geometry.measure import Point, nearest_on
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import capital, short_inches
from simulator.odds.preview import Risk
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.names import door_title
from simulator.ui.art.backdrop import stands_at
from simulator.ui.art.features import footprint
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_risks
from simulator.ui.kit.canvas import Canvas
from simulator.ui.session.session import Session
from simulator.ui.tools.heights import height_words
from simulator.ui.tools.tool import Pointer


def feature_at(session: Session, pointer: Pointer | None) -> Feature | None:
    """The smallest that no floor hides."""
    if not pointer or pointer.fighter:
        return None
    spot = shapely.Point(pointer.at)
    found = [
        feature
        for feature in session.state.layout.features
        if abs(feature.at[0] - pointer.at[0]) < feature.spread + 1
        and stands_at(feature) <= session.selection.ceiling
        and footprint(feature).distance(spot) <= pointer.slack / 2
    ]
    highest = max((floor.top for floor in found if floor.role == "floor"), default=0.0)
    on_top = [feature for feature in found if stands_at(feature) >= highest or feature.role == "ladder"]
    return min(on_top, key=lambda feature: feature.spread, default=None)


def door_at(state: State, pointer: Pointer | None, slack: float = 0.0) -> str | None:
    if not pointer or pointer.fighter:
        return None
    gaps = {door: math.dist(pointer.at, nearest_on(pointer.at, *span)) for door, span in state.deck.door_spans.items()}
    door = min(gaps, key=gaps.__getitem__, default=None)
    return door if door and gaps[door] <= pointer.slack + slack else None


def title_of(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def describe(state: State, feature: Feature) -> str:
    kind = KINDS[feature.kind]
    height = height_words(feature) if feature.height or feature.role == "floor" else ""
    barred = "impassable" if feature.impassable else ""
    return (
        ", ".join(filter(None, (title_of(kind.name), height, barred, kind.status(state, feature))))
        + f". {kind.description}"
    )


def show_name(session: Session, scene: Scene, pointer: Pointer | None, briefly: bool = False) -> None:
    """What is under the pointer, or was last tapped. It waits for the pointer to rest, so that it does not flicker."""
    if not session.answers.resting:
        session.answers.redraw_at_rest()
    elif pointer and (door := door_at(scene.state, pointer)):
        words = f"{capital(door_title(scene.state, door))}. It is {scene.state.doors[door]}."
        scene.under.append(partial(_draw_note, pointer.at, words))
    elif pointer and (feature := feature_at(session, pointer)):
        words = describe(scene.state, feature)
        is_underfoot = briefly and feature.role == "floor"
        scene.under.append(partial(_draw_note, pointer.at, words.partition(". ")[0] if is_underfoot else words))


def _draw_note(at: Point, words: str, canvas: Canvas) -> None:
    canvas.labels.add(canvas.camera.to_screen(at), words, canvas.theme.text, 16 * canvas.unit, "note")


def show_zones(scene: Scene, feature: Feature) -> None:
    zones = KINDS[feature.kind].zones(scene.state, feature)
    scene.under.append(partial(_draw_zones, feature, zones))
    scene.headline = describe(scene.state, feature) if zones else scene.headline


def _draw_zones(feature: Feature, zones: Sequence[tuple[str, float]], canvas: Canvas) -> None:
    for label, inches in zones:
        area = footprint(feature) if not inches else feature.geometry.buffer(inches)
        canvas.wash(area, canvas.theme.stray, 0.1)
        canvas.edge(area, canvas.theme.stray)
        rim = [point for point in area.exterior.coords if canvas.shows(point, -1.5)] or [feature.at]
        top = min(rim, key=lambda point: (round(point[1], 3), abs(point[0] - feature.at[0])))
        canvas.tag(top, f"{label} {short_inches(inches)}" if inches else label, canvas.theme.stray)


def show_risks(session: Session, scene: Scene, plan: object, work: Callable[[], Sequence[Risk]]) -> None:
    """They wait for the pointer to rest."""
    if risks := session.answers.later("risks", plan, work):
        scene.over.append(partial(draw_risks, scene.state, risks))
