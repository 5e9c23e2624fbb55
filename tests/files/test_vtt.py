import base64
import io
import json
import random

import pytest
import shapely
from PIL import Image

from simulator import BadFile, load
from simulator.analysis.generator import generate
from simulator.files.vtt import write_map
from simulator.files.vtt_import import import_map
from simulator.model.bundled import board_names
from simulator.ui.map_picture import map_picture
from tests.files.samples import CROP, picture, xy
from tests.making import game_of, obstacle, two_rooms


@pytest.fixture
def imported(tmp_path):
    def run(written, square=1):
        (tmp_path / "crop.uvtt").write_text(written if isinstance(written, str) else json.dumps(written))
        import_map(tmp_path / "crop.uvtt", tmp_path / "crop.toml", square)
        return load(tmp_path / "crop.toml")

    return run


def test_a_crop_keeps_only_its_own_walls_and_doors(imported):
    game = imported(CROP)
    state = game.state
    assert (state.layout.setting, state.deck.bounds) == ("zone-mortalis", (0, 0, 10, 12))
    assert sorted(state.deck.door_spans.values()) == [((2, 4), (2, 5)), ((7, 3), (7, 5))]
    assert game.sight((1, 4.5)).area == pytest.approx(2 * 12)
    assert game.sight((9, 4)).area == pytest.approx(3 * 12)  # nothing gets past the door that missed its walls
    assert game.sight((4.5, 8.5)).area == pytest.approx(1)  # nor out of the outline that did not close
    game.play(do="door", door=next(iter(state.doors)), state="open")
    assert game.sight((1, 4.5)).area > 25
    assert imported(CROP, '2"').state.deck.bounds == (0, 0, 20, 24)


@pytest.mark.parametrize(("format", "suffix"), [("PNG", "png"), ("WEBP", "webp"), ("JPEG", "jpg")])
def test_the_picture_goes_beside_the_board_and_replaces_nothing(imported, tmp_path, format, suffix):
    (mine := tmp_path / f"crop.{suffix}").write_text("mine")
    for _ in range(2):
        laid = imported(CROP | {"image": picture(format)}).state.layout.picture
        assert (laid.file, laid.corners) == (str(tmp_path / f"crop-2.{suffix}"), ((0, 0), (10, 0), (10, 12), (0, 12)))
    assert (tmp_path / laid.file).read_bytes() == base64.b64decode(picture(format))
    assert mine.read_text() == "mine"


def test_a_path_for_a_picture_is_not_followed(imported, tmp_path):
    (path := tmp_path / "private.png").write_bytes(base64.b64decode(picture()))
    assert imported({"resolution": CROP["resolution"], "image": str(path)}).state.layout.picture is None


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("{", "not valid JSON"),
        ([], "a table of keys is needed"),
        ({}, '"resolution" is missing'),
        (CROP | {"portals": [{"bounds": xy((1, 2), ("far", 2))}]}, "portals: bounds: x: a number is needed"),
        ({"resolution": {"map_size": {"x": 9000, "y": 4}}}, "Give a square another size"),
    ],
)
def test_a_bad_map_says_why_and_writes_nothing(imported, tmp_path, written, why):
    with pytest.raises(BadFile, match=f"crop.uvtt: .*{why}"):
        imported(written)
    assert [path.name for path in tmp_path.iterdir()] == ["crop.uvtt"]


def boards():
    yield from ((name, lambda name=name: load(name)) for name in board_names())
    yield "generated", lambda: generate(seed=3)
    thick = {"wall_thickness": 0.5, "feature": [obstacle(4, 4, 6, 7, 3)]}
    yield "thick", lambda: game_of(**two_rooms("open", width=3), **thick)
    yield "thick and shut", lambda: game_of(**two_rooms("locked"), **thick | {"wall_thickness": 0.1})


@pytest.mark.parametrize("make", [pytest.param(make, id=name) for name, make in boards()])
def test_a_board_exported_and_imported_has_the_same_sight(make, tmp_path):
    game, luck = make(), random.Random(1)
    write_map(game.state, tmp_path / "map.dd2vtt", lambda *_: b"", square=2)
    import_map(tmp_path / "map.dd2vtt", tmp_path / "map.toml", square=2)
    again, (left, top, right, bottom) = load(tmp_path / "map.toml"), game.state.deck.bounds
    points = [(luck.uniform(left, right), luck.uniform(top, bottom)) for _ in range(60)]
    points = [point for point in points if shapely.contains_xy(game.state.terrain().level.open_floor, *point)]
    assert len(points) > 10
    for x, y in points:
        seen = shapely.transform(again.sight((x - left, y - top)), lambda points: points + [left, top])  # noqa: RUF005
        seen = shapely.make_valid(seen).intersection(shapely.box(left, top, right, bottom))
        assert seen.symmetric_difference(game.sight((x, y))).area < 1e-2


def test_the_exported_file_is_as_tabletops_expect(tmp_path):
    tables = two_rooms("locked", width=4)
    game = game_of(**tables | {"tile": [tile | {"at": [tile["at"][0] - 5, 3]} for tile in tables["tile"]][::-1]})
    write_map(game.state, tmp_path / "map.dd2vtt", map_picture)
    written = json.loads((tmp_path / "map.dd2vtt").read_text())
    assert written["format"] == 0.3
    assert written["resolution"] == {"map_origin": xy((0, 0))[0], "map_size": xy((24, 12))[0], "pixels_per_grid": 70}
    (door,) = written["portals"]
    assert (door["bounds"], door["position"], door["closed"]) == (xy((12, 4), (12, 8)), xy((12, 6))[0], True)
    assert Image.open(io.BytesIO(base64.b64decode(written["image"]))).size == (24 * 70, 12 * 70)
