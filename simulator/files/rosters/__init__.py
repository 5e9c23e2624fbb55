"""Reading a roster of any kind, and writing one."""

from functools import cache, partial
from os import PathLike
from pathlib import Path

from simulator.files.replacing import need_nothing_lost
from simulator.files.rosters.enrolling import with_gang
from simulator.files.rosters.recruits import Roster
from simulator.files.rosters.spreadsheets import is_earlier_sheet, is_table, read_rows, rows_in, spreadsheet_of
from simulator.files.rosters.stat_lines import EXAMPLE, RUN, read_stat_lines
from simulator.files.rosters.workbooks import read_workbook
from simulator.files.rosters.yaktribe import read_yaktribe
from simulator.files.secrets import without_secrets
from simulator.files.text import at, read_bytes, read_json, read_text
from simulator.files.writing import write_whole
from simulator.model.bundled import ASSETS
from simulator.model.errors import BadFile, IllegalStep, find
from simulator.model.fields import one_line
from simulator.model.limits import MOST_FIGHTERS
from simulator.model.state import State

WORKBOOKS, NUMBERS = (".xlsx", ".xlsm", ".xls", ".ods"), ".numbers"
SUFFIXES = (".csv", ".tsv", ".txt", ".json", *WORKBOOKS)
TEMPLATE = ASSETS / "roster.csv"
MOST_CHARACTERS = 2**20


def roster_in(text: str, gang: str = "") -> Roster:
    """A spreadsheet, YakTribe's JSON, stat lines or cards. `gang` is for fighters who are given none."""
    return _whole(_roster_in(text), gang)


def read_roster(file: str | PathLike[str]) -> Roster:
    """Fighters with no gang take the file's name for one."""
    path = Path(file)
    if path.suffix.lower() == NUMBERS:
        raise BadFile(f"{path}: in Numbers, choose File, Export To, Excel, and import that")
    contents = read_bytes(path) if path.suffix.lower() in WORKBOOKS else read_text(path)
    with at(str(path)):
        roster = _roster_in(contents) if isinstance(contents, str) else read_workbook(contents)
        return _whole(roster, one_line(path.stem))


def _roster_in(text: str) -> Roster:
    if len(text) > MOST_CHARACTERS:
        raise BadFile("a roster is limited to 1 MB")
    if not text.strip():
        raise BadFile("it is empty")
    if text.lstrip().startswith("{") or '"gangers":' in text:
        return read_yaktribe(read_json(text))
    if is_table(rows := rows_in(text)):
        return read_rows(rows)
    if RUN.search(text):
        return read_stat_lines(text)
    raise BadFile(f"it has no row of headings, such as Name, M, WS and Weapons, and no stat line, such as {EXAMPLE}")


def _whole(roster: Roster, gang: str) -> Roster:
    if not roster.fighters and not roster.left_out:
        raise BadFile(" ".join(("it lists no fighter.", *roster.notes[:5])))
    if len(roster.fighters) > MOST_FIGHTERS:
        raise BadFile(f"a roster is limited to {MOST_FIGHTERS} fighters")
    return with_gang(roster, gang)


def write_roster(
    state: State, path: str | PathLike[str], gang: str | None = None, *, secrets: bool = False, force: bool = False
) -> None:
    """Of one gang, or of all."""
    state = state if secrets else without_secrets(state)
    gangs = state.gangs if gang is None else [find("gang", gang, state.gangs)]
    if not gangs:
        raise IllegalStep("there are no fighters on the board")
    sheet = spreadsheet_of(one for one in state.fighters.values() if one.gang in gangs)
    is_outdated = partial(is_earlier_sheet, later=sheet.decode("utf-8-sig"))
    need_nothing_lost(Path(path), force, is_outdated, "it has fighters or columns that this roster does not")
    write_whole(Path(path), sheet)


@cache
def bundled_gangs() -> dict[str, Roster]:
    """A sample gang for each House."""
    return _by_gang(ASSETS / "gangs.csv")


def station_crews() -> dict[str, Roster]:
    """The small gangs of a generated station. Their numbers and bases bear on what a seed gives."""
    return _by_gang(ASSETS / "crews.csv")


def _by_gang(path: Path) -> dict[str, Roster]:
    fighters = read_roster(path).fighters
    return {one.gang: Roster(tuple(f for f in fighters if f.gang == one.gang)) for one in fighters}
