"""From Python, an export or a board replaces only an earlier version of itself, and shows no secret unasked."""

import json

import pytest

from simulator import BadFile, load
from simulator.files.board_writing import write_board
from simulator.files.pdf_plan import write_plan
from simulator.files.rosters import write_roster
from simulator.files.vtt import write_map
from simulator.files.vtt_import import import_map
from tests.files.samples import CROP
from tests.making import fighter, game_of, obstacle


def write_blank_map(state, path, **keys):
    write_map(state, path, lambda *_: b"", **keys)


def import_the_crop(state, path, **keys):
    (source := path.with_name("crop.uvtt")).write_text(json.dumps(CROP), encoding="utf-8")
    import_map(source, path, **keys)


WRITERS = [write_plan, write_blank_map, write_roster, write_board, import_the_crop]


@pytest.fixture
def game():
    fighters = fighter("ash", (2, 2), gang="Red"), fighter("lurker", (9, 2), gang="Red", secret=True)
    return game_of(*fighters, name="Hold", feature=[obstacle(5, 5, 7, 7, height=4, secret=True)])


@pytest.mark.parametrize("write", WRITERS)
def test_a_strangers_file_takes_force(write, game, tmp_path):
    (path := tmp_path / "file").write_bytes(b"Name,XP\nash,12\n")
    with pytest.raises(BadFile, match="force=True"):
        write(game.state, path)
    assert path.read_bytes() == b"Name,XP\nash,12\n"
    write(game.state, path, force=True)
    assert b"ash,12" not in path.read_bytes()


@pytest.mark.parametrize("write", WRITERS)
def test_a_program_can_be_run_again_until_its_file_is_edited(write, game, tmp_path):
    write(game.state, path := tmp_path / "file")
    game.play(do="set", fighter="ash", stats={"m": 7})
    write(game.state, path)
    path.write_bytes(edited := path.read_bytes() + b"\nMy notes")
    with pytest.raises(BadFile, match="force=True"):
        write(game.state, path)
    assert path.read_bytes() == edited


def test_a_board_keeps_its_own_comments_and_never_takes_anothers_place(game, tmp_path):
    write_board(game.state, path := tmp_path / "hold.toml")
    path.write_text("# Bring dice\n" + path.read_text(encoding="utf-8"), encoding="utf-8")
    game.play(do="place", fighter="ash", to=(3, 3))
    write_board(game.state, path)
    with pytest.raises(BadFile, match="other than this board"):
        write_board(load("airlock-nine").state, path)
    assert "# Bring dice" in path.read_text(encoding="utf-8") and load(path).state.fighters["ash"].at == (3, 3)


@pytest.mark.parametrize("keys", [{}, {"secrets": True}])
def test_an_export_has_secrets_only_if_asked(keys, game, tmp_path):
    for name, write in (("map", write_blank_map), ("roster", write_roster)):
        write(game.state, tmp_path / name, **keys)
    corners = [point for line in json.loads((tmp_path / "map").read_bytes())["line_of_sight"] for point in line]
    shown = [{"x": 5, "y": 7} in corners, b"lurker" in (tmp_path / "roster").read_bytes()]
    assert shown == [bool(keys)] * 2
