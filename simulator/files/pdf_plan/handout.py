"""The players' page: a briefing in two columns, at the largest size that fits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulator.files.pdf_plan.briefing import Topic, briefing
from simulator.files.pdf_plan.paper import BLACK, GREY, MARGIN, Paper, width_of
from simulator.model.state import State

SIZES = (12, 11, 10, 9, 8, 7)
HEAD, GUTTER, LEADING = 58.0, 24.0, 1.36


class Paragraph(NamedTuple):
    """It is never split between columns."""

    heading: str  # of the topic that it begins, if any
    term: str
    lines: list[str]

    def height(self, size: float) -> float:
        return (len(self.lines) + 1.5 + (2.3 if self.heading else 0)) * LEADING * size


def draw_handout(paper: Paper, state: State) -> None:
    """A board with more hazards than one page holds goes on to another."""
    topics, width = briefing(state), (paper.width - 2 * MARGIN - GUTTER) / 2
    for size in SIZES:
        columns = _columns(_paragraphs(topics, size, width), size, paper.height - 2 * MARGIN - HEAD)
        if len(columns) <= 2:
            break
    for first in range(0, len(columns), 2):
        paper.write((MARGIN, MARGIN + 6), state.name, 20, bold=True, most=paper.width - 2 * MARGIN)
        paper.write(
            (MARGIN, MARGIN + 29), "For the players: how to win, and what this board asks you to roll", 11, GREY
        )
        for place, column in enumerate(columns[first : first + 2]):
            _draw_column(paper, column, MARGIN + place * (width + GUTTER), width, size)
        paper.end_page()


def _paragraphs(topics: Sequence[Topic], size: float, width: float) -> Iterator[Paragraph]:
    for heading, items in topics:
        for place, (term, words) in enumerate(items):
            yield Paragraph("" if place else heading, term, _wrapped(words, size, width))


def _wrapped(words: str, size: float, width: float) -> list[str]:
    lines = [""]
    for word in words.split():
        if lines[-1] and width_of(f"{lines[-1]} {word}", size) > width:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def _columns(paragraphs: Iterator[Paragraph], size: float, height: float) -> list[list[Paragraph]]:
    columns: list[list[Paragraph]] = [[]]
    for paragraph in paragraphs:
        if sum(one.height(size) for one in (*columns[-1], paragraph)) > height:
            columns.append([])
        columns[-1].append(paragraph)
    return columns


def _draw_column(paper: Paper, column: Sequence[Paragraph], left: float, width: float, size: float) -> None:
    top, pitch = MARGIN + HEAD, LEADING * size
    for paragraph in column:
        y = top + pitch / 2
        if paragraph.heading:
            paper.write((left, y + 0.6 * pitch), paragraph.heading.upper(), size * 1.1, bold=True, most=width)
            paper.line((left, y + 1.3 * pitch), (left + width, y + 1.3 * pitch), BLACK, 1)
            y += 2.3 * pitch
        paper.write((left, y), paragraph.term, size, bold=True, most=width)
        for row, line in enumerate(paragraph.lines, 1):
            paper.write((left, y + row * pitch), line, size, most=width + 1)
        top += paragraph.height(size)
