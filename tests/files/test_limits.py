"""A board at each limit opens, and one just past it is refused. The figures are those of docs/limits.md."""

import re

import pytest

from simulator import BadFile, load
from simulator.files.board import read_board
from simulator.files.board_writing.toml_writing import toml_of
from simulator.files.rosters import roster_in
from simulator.files.text import at, read_text
from tests.files.samples import lattice, outlines, ring, spots
from tests.making import fighter, game_of, room


def straight(y, points):
    return {"points": [[1 + n / 50, y] for n in range(points)]}


BOARDS = {
    "tiles": (600, lambda n: {"size": None, "tile": [{"at": spot, "size": [4, 4]} for spot in spots(n)]}),
    "fighters": (400, lambda n: {"fighter": [{"at": spot} for spot in spots(n)]}),
    "doors": (2000, lambda n: {"door": [{"ends": [[x, y], [x + 1, y]]} for x, y in spots(n)]}),
    "features": (2000, lambda n: {"feature": [{"kind": "obstacle", "at": spot} for spot in spots(n)]}),
    "walls": (4000, lambda n: {"wall": [{"points": [[x, y], [x + 1, y]]} for x, y in spots(n)]}),
    "wall points": (20_000, lambda n: {"wall": [straight(1, n - 9), straight(2, 9)]}),
    "corners": (20_000, outlines),
    "corners of one": (500, lambda n: {"feature": [{"kind": "obstacle", "shape": ring(9, 9, n)}]}),
    "crossings": (20_000, lattice),
    "steps": (10_000, lambda n: {"step": [{"do": "end-phase"}] * n}),
    "table": (500, lambda n: {"size": [n, 12]}),
}


def read(tables):
    tables = {"setting": "zone-mortalis", "size": [500, 500]} | tables
    with at("big.toml"):
        return read_board(toml_of({key: value for key, value in tables.items() if value}), "big")


@pytest.mark.parametrize("what", BOARDS)
def test_a_board_opens_at_its_limit_and_is_refused_past_it(what):
    most, tables = BOARDS[what]
    assert read(tables(most)).state.layout.tiles
    with pytest.raises(BadFile, match=f"{most}|{most:,}"):
        read(tables(most + 1))


def test_walls_that_never_cross_can_still_be_too_tangled():
    with pytest.raises(BadFile, match="too tangled"):
        read({"wall": [{"points": [[n / 100 + n % 2 * 250, n % 2 * 250] for n in range(2000)]}]})


def test_keys_that_go_thousands_deep_are_refused():
    with pytest.raises(BadFile, match="too deep"):
        read_board("a." * 2000 + "a = 1", "deep")


def test_a_roster_has_2000_rows_at_most():
    rows = "Name,M,Status\nVex,5,\n" + "Late,5,Dead\n" * 1999
    assert len(roster_in(rows).fighters) == 1
    with pytest.raises(BadFile, match="2,000 rows"):
        roster_in(rows + "Krag,4,\n")


def test_no_more_than_64_mb_of_a_file_is_read(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(BadFile, match="64 MB"):
        read_text(tmp_path / "huge")


@pytest.mark.parametrize(
    "line", ['open = "{}"', 'kind = "{}"', "{} = 1", "{0} = 1\n{0}- = 2\n{0}_ = 3", "{0} = []\n{0}.a = 1"]
)
def test_a_message_quotes_only_a_short_piece_of_the_file(line, tmp_path):
    path = tmp_path / "long.toml"
    path.write_text("[[tile]]\nat = [0, 0]\n" + line.format("z" * 3000))
    with pytest.raises(BadFile) as refusal:
        load(path)
    assert 20 < max(map(len, re.findall("z+", str(refusal.value)))) <= 80


def test_a_board_with_the_most_tiles_and_fighters_loads():
    tiles = [room(f"c-{x}-{y}", (12 * x, 12 * y)) for x in range(30) for y in range(20)]
    fighters = [fighter(f"f{n}", (tile["at"][0] + 6, tile["at"][1] + 6)) for n, tile in enumerate(tiles[:400])]
    state = game_of(*fighters, tile=tiles).state
    assert (sum(state.oxygen.values()), len(state.on_board)) == (3600, 400)
