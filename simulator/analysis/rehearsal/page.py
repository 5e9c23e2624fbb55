"""A rehearsal's report as one HTML page, which needs no other file and no network."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from simulator.analysis.rehearsal.intervals import share
from simulator.analysis.rehearsal.report import Report
from simulator.files.replacing import write_marked
from simulator.model.bundled import ASSETS

PAGE_PICTURE = (1200, 800)
MOST_LISTED = 1000  # battles
Pictures = Mapping[str, bytes]  # PNG files, by subject


def write_page(path: Path, report: Report, pictures: Pictures, board: str | None = None, force: bool = False) -> None:
    """With `board`, as it is typed in a terminal, the page gives the command that saves one of its battles."""
    import jinja2  # the workers never need it

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    pages.filters |= {"share": share, "base64": lambda data: b64encode(data).decode()}
    report = report.for_others()  # a page gets passed round
    listed, template = report.outcomes[:MOST_LISTED], pages.get_template("rehearsal.html")
    page = template.render(
        report=report, state=report.state, pictures=pictures, size=PAGE_PICTURE, board=board, listed=listed
    )
    write_marked(path, page.encode(), "rehearse", force)
