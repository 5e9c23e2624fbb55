"""A plan to take to the table: a page to set up from, a handout and, on request, the tiles at true size."""

import math
from os import PathLike
from pathlib import Path

from simulator.files.pdf_plan.board import Drawing, key_to
from simulator.files.pdf_plan.columns import Band, draw_bands, height_for
from simulator.files.pdf_plan.handout import draw_handout
from simulator.files.pdf_plan.labels import Tags, draw_labels
from simulator.files.pdf_plan.lists import door_list, lists_of
from simulator.files.pdf_plan.paper import FAINT, GREY, INCH, MARGIN, PAPERS, Paper, width_of
from simulator.files.pdf_plan.true_size import draw_sheets
from simulator.files.replacing import write_marked
from simulator.files.secrets import without_secrets
from simulator.geometry.measure import Point
from simulator.model.errors import find
from simulator.model.state import State
from simulator.model.words import short_inches
from simulator.rules.core.actions import setting_up

HEAD, RULERS, KEY = 40.0, 30.0, 30.0  # the room that each takes
CRAMPED = 8.0  # points to the inch, below which the lists give up room to the drawing


def write_plan(
    state: State,
    path: str | PathLike[str],
    paper: str = "A4",
    true_size: bool = False,
    *,
    secrets: bool = False,
    force: bool = False,
) -> None:
    state = state if secrets else without_secrets(state)
    sheet, tags = Paper(find("paper", paper, PAPERS), state.name), Tags.of(state)
    _draw_plan(sheet, state, tags)
    draw_handout(sheet, state)
    if true_size:
        draw_sheets(sheet, state, tags)
    write_marked(Path(path), sheet.finished(), "export", force)


def _draw_plan(paper: Paper, state: State, tags: Tags) -> None:
    left, top, right, bottom = state.deck.bounds
    bands = [Band.as_wide_as(door_list(state, tags)), Band(lists_of(state, tags))]
    width, depth = right - left, bottom - top
    across, down = paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - HEAD
    paper.write((MARGIN, MARGIN + 6), state.name, 20, bold=True, most=across)
    about = f"{state.environment.replace('-', ' ').title()}. " if state.environment else ""
    if state.battle and not setting_up(state):
        about += f"As it stands in round {state.battle.round}. "
    about += f"{short_inches(width)} × {short_inches(depth)}. A place is the inches across, then down, "
    about += "from the top-left corner to the centre of a piece."
    paper.write((MARGIN, MARGIN + 27), about, 8.5, GREY, most=across)
    for type_size in (7, 6):
        room = max(down - sum(height_for(band, across, type_size) for band in bands), 0.5 * down) - RULERS - KEY
        if room / depth >= CRAMPED:
            break
    scale = min((across - RULERS) / width, room / depth, INCH / 2)
    corner = MARGIN + RULERS + (across - RULERS - scale * width) / 2, MARGIN + HEAD + RULERS
    drawing, foot = Drawing(paper, state, corner, scale), corner[1] + scale * depth
    for axis in (0, 1):
        _draw_ruler(drawing, axis)
    drawing.terrain()
    draw_labels(drawing, tags, min(max(scale * 0.66, 3.2), 8))
    drawing.markers()
    drawing.fighters(tags.fighters)
    _draw_key(paper, state, foot + 0.55 * KEY)
    draw_bands(paper, bands, MARGIN, foot + KEY, across, paper.height - MARGIN - foot - KEY)
    paper.end_page()


def _draw_ruler(drawing: Drawing, axis: int) -> None:
    """Along the top (0) or down the left side (1): each tile's edges, or every 6" of a plain table."""
    paper, deck, (left, top) = drawing.paper, drawing.state.deck, drawing.corner
    (low, high), (near, far) = deck.bounds[axis::2], deck.bounds[1 - axis :: 2]
    edges = {edge for tile in deck.tiles.values() if not tile.extent for edge in tile.bounds[axis::2]}
    marks = sorted({low, high, *(edges or (low + n for n in range(0, math.ceil(high - low), 6)))})

    def at(mark: float, out: float) -> Point:
        along = (mark - low) * drawing.scale
        return (left - out, top + along) if axis else (left + along, top - out)

    paper.line(at(low, 10), at(high, 10), GREY)
    numbered = -math.inf
    for mark in marks:
        paper.line(at(mark, 13), at(mark, 7), GREY)
        paper.line(at(mark, 7), at(mark, (near - far) * drawing.scale), FAINT, 0.3, 2)
        words = short_inches(mark - low)
        if (mark - numbered) * drawing.scale > (9 if axis else width_of(words, 7.5) + 4):
            paper.write(at(mark, 15 if axis else 20), words, 7.5, align=1 if axis else 0.5)
            numbered = mark


def _draw_key(paper: Paper, state: State, y: float) -> None:
    """On one line, in the middle of the page."""
    key, symbol, space = key_to(state), 21, 9
    free = paper.width - 2 * MARGIN - len(key) * symbol
    size = min(7, free / (sum(width_of(name, 1) + space / 7 for name in key) or 1))
    widths = [symbol + width_of(name, size) + space * size / 7 for name in key]
    x = (paper.width - sum(widths)) / 2
    for (name, draw), width in zip(key.items(), widths, strict=True):
        draw(paper, (x + 9, y))
        paper.write((x + symbol, y), name, size, GREY)
        x += width
