"""Rosters in Excel and OpenDocument workbooks."""

import io
import random
import struct
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from simulator import BadFile
from simulator.files.mustering import muster
from simulator.files.rosters import read_roster
from tests.files.samples import HEADER, LINE, VEX
from tests.files.spoiling import assert_plain, garbled, mistyped, seeds
from tests.making import game_of

HEADINGS = HEADER.strip().split(",")


def row(name):
    return [name, *map(float, vars(VEX).values()), 32.0, "bolt pistol\nmesh armour"]


def xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    book.save(path)


def ods(path, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for cells in rows:
            sheet.addElement(line := table.TableRow())
            for value in cells or [""]:
                kind = {"valuetype": "float", "value": value} if isinstance(value, float) else {"valuetype": "string"}
                line.addElement(cell := table.TableCell(**kind))
                for paragraph in str(value).split("\n"):
                    cell.addElement(text.P(text=paragraph))
    book.save(path)


def xls(path, sheets):
    """The fewest BIFF8 records that make a workbook, as the one stream of a compound file."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def cell(y, x, value):
        if isinstance(value, float):
            return record(0x203, struct.pack("<3Hd", y, x, 0, value))
        return record(0x204, struct.pack("<4HB", y, x, 0, len(value), 1) + value.encode("utf-16-le"))

    def part(kind, records):
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + b"".join(records) + record(0x0A)

    def index(starts):
        titles = zip(sheets, starts, strict=True)
        return part(5, (record(0x85, struct.pack("<IHBB", at, 0, len(n), 0) + n.encode()) for n, at in titles))

    def entry(name, kind, child, start, size):
        title = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiQ", title, len(title), kind, 1, -1, -1, child, start, size)

    bodies = [
        part(16, (cell(y, x, value) for y, cells in enumerate(rows) for x, value in enumerate(cells)))
        for rows in sheets.values()
    ]
    first = len(index([0] * len(bodies)))
    stream = index([first + sum(map(len, bodies[:n])) for n in range(len(bodies))]) + b"".join(bodies)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0
    )
    chain = struct.pack("<18i", -3, -2, *range(3, 18), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 8192)
    sectors = (header + bytes(4)).ljust(512, b"\xff"), chain.ljust(512, b"\xff"), directory.ljust(512, b"\0")
    path.write_bytes(b"".join(sectors) + stream.ljust(8192, b"\0"))


@pytest.fixture(params=[xlsx, ods, xls])
def imported(request, tmp_path):
    def imported(sheets):
        request.param(path := tmp_path / f"Mine.{request.param.__name__.upper()}", sheets)
        return muster(game_of().state, read_roster(path))

    return imported


def test_the_roster_is_found_among_other_sheets_and_under_a_title(imported):
    guns = [["Name", "S", "L", "Str", "AP", "D", "Type"], ["Lasgun", 18.0, 24.0, 3.0, "-", 1.0, "Basic"]]
    gang = [["My gang, 2027"], [], ["", *HEADINGS], ["", *row("Zoë")], [], ["", *row(13.0)]]
    mustered = imported({"Guns": guns, "Stash": [["Name", "Type"], ["Rope", "Gear"]], "Gang": gang, "Blank": []})
    assert [(one.name, one.gang) for one in mustered.fighters] == [("Zoë", "Mine"), ("13", "Mine")]
    for one in mustered.fighters:
        assert (one.stats, one.base, one.weapons[0].name, one.wargear) == (VEX, 32, "bolt pistol", ("mesh armour",))
    assert mustered.notes == [f'The sheet "{name}" is not read as a roster.' for name in ("Guns", "Stash")]


def test_each_sheet_of_fighters_is_a_gang_unless_it_is_of_the_dead_or_a_copy(imported):
    sheets = {"Rats": "Vex", "Graveyard": "Late", "Dogs": "Ash", "Rats, last week": "Vex"}
    mustered = imported({title: [HEADINGS, row(name)] for title, name in sheets.items()})
    assert [(one.name, one.gang) for one in mustered.fighters] == [("Vex", "Rats"), ("Ash", "Dogs")]
    assert mustered.left_out == ["Late"] and "repeats the fighters" in mustered.notes[-1]


def test_a_sheet_may_be_laid_out_as_cards(imported):
    (vex,) = imported({"Cards": [["Vex"], HEADINGS[1:13], LINE.split(), ["Weapons", "lasgun"]]}).fighters
    assert (vex.name, vex.stats, vex.weapons[0].name) == ("Vex", VEX, "lasgun")


def test_a_fault_names_the_sheet_and_its_own_row(imported):
    with pytest.raises(BadFile, match='sheet "Gang": row 4: stats: m: "fast" is not a number'):
        imported({"Gang": [[], [], ["Name", "M"], ["Vex", "fast"]]})


def test_a_formula_that_failed_is_not_an_empty_cell_and_a_hidden_sheet_is_not_read(tmp_path):
    xlsx(path := tmp_path / "a.xlsx", {"Old": [HEADINGS, row("Old")], "New": [HEADINGS, row("Vex"), ["Ash", "#REF!"]]})
    book = openpyxl.load_workbook(path)
    book["Old"].sheet_state = "hidden"
    book.save(path)
    roster = read_roster(path)
    assert ([one.name for one in roster.fighters], [one.name for one in roster.left_out]) == (["Vex"], ["Ash"])


@pytest.mark.parametrize("corner", ["XFD1048576", "CA1000000"])
def test_one_far_cell_is_refused(corner, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[corner] = "Name", 1
    book.save(path := tmp_path / "a.xlsx")
    with pytest.raises(BadFile, match="limited to 1,000,000 cells"):
        read_roster(path)


@pytest.mark.parametrize("is_filled", [True, False])
def test_a_million_repeated_rows_are_refused_only_if_they_are_filled(is_filled, tmp_path):
    ods(path := tmp_path / "a.ods", {"Gang": [HEADINGS, row("Vex")]})
    book = opendocument.load(path)
    book.spreadsheet.lastChild.addElement(rows := table.TableRow(numberrowsrepeated=1_000_000))
    rows.addElement(cells := table.TableCell(numbercolumnsrepeated=90))
    if is_filled:
        cells.setAttribute("valuetype", "float")
        cells.setAttribute("value", 1)
    book.save(path)
    if is_filled:
        with pytest.raises(BadFile, match="limited to 1,000,000 cells"):
            read_roster(path)
    else:
        assert read_roster(path).fighters[0].name == "Vex"


@pytest.mark.parametrize("suffix", [".xlsx", ".ods", ".xls"])
@pytest.mark.parametrize("data", [b"", b"Name,M\nVex,5", b"PK\x03\x04 cut short"])
def test_what_is_no_workbook_says_so(suffix, data, tmp_path):
    (path := tmp_path / f"a{suffix}").write_bytes(data)
    with pytest.raises(BadFile, match="damaged, or is not a workbook"):
        read_roster(path)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("write", [xlsx, ods, xls])
def test_mutations_of_a_workbook_are_read_or_get_a_plain_message(write, seed, tmp_path):
    chance, path = random.Random(seed), tmp_path / f"gang.{write.__name__}"
    write(path, {"Gang": [HEADINGS, row("Vex"), row("Krag")]})
    whole = path.read_bytes()
    for turn in range(20):
        path.write_bytes(garbled(whole, chance))
        if write is not xls and turn % 4:  # a zip's checksums would catch those
            with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(path, "w") as new:
                for name in old.namelist():
                    text = old.read(name).decode()
                    new.writestr(name, mistyped(text, chance) if "Vex" in text or chance.random() < 0.1 else text)
        try:
            read_roster(path)
        except BadFile as error:
            assert_plain(error)
