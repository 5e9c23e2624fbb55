"""A rehearsal drawn on the board: where fighters walked, fell and never went, where the hull went, and the cure."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import shapely

from simulator.analysis.balance import Edit, Proposal
from simulator.analysis.balance.edits import steps_of
from simulator.analysis.rehearsal import Report
from simulator.analysis.rehearsal.battles import after
from simulator.analysis.rehearsal.figures import Cluster
from simulator.analysis.rehearsal.page import PAGE_PICTURE, Pictures
from simulator.files.replacing import write_marked
from simulator.files.secrets import public_state
from simulator.geometry.measure import Point
from simulator.model.state import State
from simulator.model.words import capital, counted
from simulator.ui.art.pieces import draw_zones, gang_colour
from simulator.ui.board.scene import BoardView, Overlay, Scene
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.png import png_of
from simulator.ui.kit.theme import DARK, Colour, Theme, mix

LARGEST = 1.4  # inches: the radius of the commonest place
LABELLED = 4
Size = tuple[int, int]


def subjects_of(report: Report) -> dict[str, str]:
    """Each with the label of its button."""
    hull = {"breaches": "Breaches"} if report.in_space else {}
    return {"walks": "Walked", "losses": "Fell", "unused": "Never went", **hull}


def _drawn(
    state: State, under: list[Overlay], over: Overlay, also: Iterable[Point], size: Size, theme: Theme, unit: float
) -> pygame.Surface:
    """The bare board, with room for `also`, since shuttles lie outside it."""
    bare = {
        id: replace(fighter, status="reserve") for id, fighter in state.fighters.items()
    }  # gangs keep their colours
    state, surface = replace(public_state(state), fighters=bare, battle=None), pygame.Surface(size)
    left, top, right, bottom = state.deck.bounds
    xs, ys = zip((left, top), (right, bottom), *also, strict=True)
    camera = Camera((0, 0, *size)).fitted((min(xs), min(ys), max(xs), max(ys)), 2.5)
    BoardView().draw(surface, Scene(state, under=under, over=[over]), camera, theme, unit)
    return surface


def draw_report(report: Report, subject: str, size: Size, theme: Theme, unit: float) -> pygame.Surface:
    places = {"breaches": report.breach_places, "losses": report.loss_places}.get(subject, [])
    under: list[Overlay] = [partial(_SHADINGS[subject], report=report)] if subject in _SHADINGS else []

    def over(canvas: Canvas) -> None:
        _draw_places(canvas, places, subject == "breaches")
        for number, at in enumerate(report.objectives, 1):
            canvas.keep_clear(at, 0.5)
            canvas.tag(at, f"Objective {number}", theme.dim, 0.5)
        if subject == "walks" and (fairness := report.fairness):
            for title, colour, walked in zip(fairness.sides, _side_colours(report, theme), report.walked, strict=False):
                if walked.any():
                    lead = 2 * walked - report.walked.sum(axis=0)  # greatest where only this side goes
                    x, y = report.squares.middles[np.unravel_index(lead.argmax(), lead.shape)]
                    canvas.tag((x, y), capital(title), colour)

    bare = replace(report.state, objectives=report.objectives)
    return _drawn(bare, under, over, (place.at for place in places), size, theme, unit)


def _draw_places(canvas: Canvas, places: list[Cluster], breaches: bool) -> None:
    """A disc's area is in proportion to its count."""
    colour = canvas.theme.danger if breaches else canvas.theme.accent
    discs = [(at, times, max(LARGEST * math.sqrt(times / places[0].times), 0.12)) for at, times in places]
    for at, _, radius in discs:
        canvas.disc(at, radius, mix(canvas.theme.room, colour, 0.55))
        canvas.ring(at, radius, colour, 2)
        canvas.keep_clear(at, radius * 0.7)
    for at, times, radius in discs[:LABELLED]:
        canvas.tag(at, counted(times, "breach") if breaches else f"{times} fell", colour, radius)


def _side_colours(report: Report, theme: Theme) -> list[Colour]:
    """The two sides that the gangs take in turn have colours that no gang is wearing."""
    gangs = report.state.gangs
    colours = [gang_colour(theme, report.state, gang) for gang in gangs]
    if report.fairness:
        colours[:2] = (theme.gang(len(gangs) + side) for side in (1, 2))
    return colours


def _draw_walks(canvas: Canvas, report: Report) -> None:
    theme, walked = canvas.theme, report.walked * report.floor
    colours = np.array(_side_colours(report, theme), float)
    strength = 0.8 * (walked / max(walked.max(), 1e-9)) ** 0.75
    tint = np.einsum("sxy,sc->xyc", strength, colours if theme.dark else 255 - colours)
    picture = pygame.surfarray.make_surface(np.minimum(tint, 255).astype(np.uint8))
    canvas.picture(picture, report.squares.box, pygame.BLEND_RGB_ADD if theme.dark else pygame.BLEND_RGB_SUB, False)


def _draw_unused(canvas: Canvas, report: Report) -> None:
    (x, y), half = report.squares.middles[report.unused].T, report.squares.size / 2
    area = shapely.coverage_union_all(shapely.box(x - half, y - half, x + half, y + half)).buffer(0)
    canvas.wash(area, canvas.theme.text, 0.35)
    canvas.edge(area, canvas.theme.text)
    if not area.is_empty:
        inside = max(shapely.get_parts(area), key=shapely.area).point_on_surface()
        canvas.tag((inside.x, inside.y), "Nobody came here", canvas.theme.text)


_SHADINGS = {"walks": _draw_walks, "unused": _draw_unused}


def page_pictures(report: Report) -> Pictures:
    public = report.for_others()
    return {subject: png_of(draw_report(public, subject, PAGE_PICTURE, DARK, 1.25)) for subject in subjects_of(report)}


def _mark(canvas: Canvas, outline: Sequence[Point], colour: Colour, dash: float = 0) -> None:
    if len(outline) == 1:
        canvas.ring(outline[0], max(0.9, canvas.inches(16)), colour, 3, dash)
    elif len(outline) == 2:
        canvas.outline(
            list(shapely.LineString(outline).buffer(0.7, cap_style="square").exterior.coords), colour, 3, dash
        )
    elif outline:
        canvas.wash(shapely.Polygon(outline).buffer(0), colour, 0.25)
        canvas.outline(outline, colour, 3, dash)


def draw_edits(proposal: Proposal, chosen: Sequence[Edit], size: Size, theme: Theme, unit: float) -> pygame.Surface:
    """Doors are drawn as they would be. What comes is green, and what goes is red and dashed."""

    def over(canvas: Canvas) -> None:
        for number, edit in enumerate(proposal.edits, 1):
            if edit in chosen:
                _mark(canvas, edit.goes, theme.danger, 7)
                _mark(canvas, edit.comes, theme.good)
                if len(edit.goes) == len(edit.comes) == 1:
                    canvas.arrow([*edit.goes, *edit.comes], theme.good, 0.9, 0.9)
                canvas.keep_clear(edit.at, 0.9)
                canvas.tag(edit.at, f"{number}. {capital(edit.kind)}", theme.good if edit.comes else theme.danger, 1)

    state = after(proposal.report.state, *steps_of(edit for edit in chosen if edit.kind == "door"))
    zones: Overlay = partial(draw_zones, state=replace(public_state(state), battle=None))
    return _drawn(state, [zones], over, (), size, theme, unit)


def save_edits(proposal: Proposal, path: Path, force: bool) -> None:
    picture = draw_edits(proposal, proposal.edits, PAGE_PICTURE, DARK, 1.25)
    write_marked(path, png_of(picture), "balance", force, [proposal.report.state])
