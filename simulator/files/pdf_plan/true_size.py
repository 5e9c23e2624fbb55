"""A board at true size, on a sheet for each 6" square."""

import math

from simulator.files.pdf_plan.board import Drawing
from simulator.files.pdf_plan.labels import Tags, draw_labels
from simulator.files.pdf_plan.lists import place_on
from simulator.files.pdf_plan.paper import BLACK, GREY, INCH, MARGIN, Paper
from simulator.geometry.measure import Point, corners_of
from simulator.model.errors import IllegalStep
from simulator.model.state import State

SQUARE, MOST_SHEETS = 6.0, 400  # a 6" square fits either paper
QUARTERS = {"top left": (0, 0), "top right": (SQUARE, 0), "bottom left": (0, SQUARE), "bottom right": (SQUARE, SQUARE)}


def draw_sheets(paper: Paper, state: State, tags: Tags) -> None:
    if len(squares := _squares(state, tags)) > MOST_SHEETS:
        raise IllegalStep(f"at true size this board takes {len(squares)} sheets, and {MOST_SHEETS} is the limit")
    drawing, side = Drawing(paper, state, (0, 0), INCH), SQUARE * INCH
    # The whole board is drawn once, and each sheet is a window on it.
    with paper.master(drawing.at(state.deck.bounds[2:])):
        drawing.terrain()
        kinds = {feature.id: feature.kind.replace("-", " ") for feature in state.layout.features}
        draw_labels(drawing, tags._replace(features=kinds, fighters={}), 11)
        drawing.markers()
    left, top = (paper.width - side) / 2, MARGIN + 94
    for number, (title, at) in enumerate(squares, 1):
        paper.write((left, MARGIN + 12), title, 16, bold=True, most=side)
        about = f"Its top-left corner goes at {place_on(state, at)}. Sheet {number} of {len(squares)}. {state.name}"
        paper.write((left, MARGIN + 32), about, 8.5, GREY, most=side)
        paper.copy_master(drawing.at(at), (left, top), side)
        for x, y in corners_of(left, top, left + side, top + side):  # crop marks
            across, down = (1 if x > left else -1), (1 if y > top else -1)
            paper.line((x + 5 * across, y), (x + 24 * across, y))
            paper.line((x, y + 5 * down), (x, y + 24 * down))
        _scale_bar(paper, left, top + side + 70)
        paper.write((left, top + side + 108), "Print at 100%, or “actual size”, and check this bar with a ruler.", 9)
        paper.end_page()


def _squares(state: State, tags: Tags) -> list[tuple[str, Point]]:
    """The title and the top-left corner of each. A board with a plain table goes by rows and columns."""
    if any(tile.extent for tile in state.layout.tiles):
        left, top, right, bottom = state.deck.bounds
        return [
            (f"Row {row + 1}, column {column + 1}", (left + SQUARE * column, top + SQUARE * row))
            for row in range(math.ceil((bottom - top) / SQUARE))
            for column in range(math.ceil((right - left) / SQUARE))
        ]
    squares = []
    for tile in state.layout.tiles:
        title, (left, top) = f"{tags.tiles[tile.id]} {tile.name or tile.kind}", tile.at
        quarters = [(f"{title}, {name}", (left + x, top + y)) for name, (x, y) in QUARTERS.items()]
        squares += quarters if tile.size > SQUARE else [(title, tile.at)]
    return squares


def _scale_bar(paper: Paper, x: float, y: float) -> None:
    """Six inches above the line, and fifteen centimetres below it."""
    paper.line((x, y), (x + 6 * INCH, y), BLACK, 0.8)
    for half in range(13):
        tick = x + half * INCH / 2
        paper.line((tick, y), (tick, y - (4 if half % 2 else 8)))
        if not half % 2:
            paper.write((tick, y - 14), f'{half // 2}"', 8, align=0.5)
    for centimetre in range(16):
        tick = x + centimetre * INCH / 2.54
        paper.line((tick, y), (tick, y + (4 if centimetre % 5 else 8)))
        if not centimetre % 5:
            paper.write((tick, y + 14), f"{centimetre} cm", 8, align=0.5)
