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
from tests.making import door, game_of, obstacle, row_of_rooms, two_rooms


@pytest.fixture
def imported(tmp_path):
    def run(written, square=1):
        (tmp_path / "crop.uvtt").write_text(written if isinstance(written, str) else json.dumps(written))
        import_map(tmp_path / "crop.uvtt", tmp_path / "crop.toml", square, force=True)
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
    points = [point for point in points if not any(f.rise(0) and f.covers(point) for f in game.state.layout.features)]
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
    assert written["resolution"] == {"map_origin": xy((0, 0))[0], "map_size": xy((24, 12))[0], "pixels_per_grid": 100}
    (portal,) = written["portals"]
    assert (portal["bounds"], portal["position"]) == (xy((12, 4), (12, 8)), xy((12, 6))[0])
    assert portal["closed"]
    assert Image.open(io.BytesIO(base64.b64decode(written["image"]))).size == (24 * 100, 12 * 100)


@pytest.mark.parametrize("square", [1, 2])
def test_foundry_is_given_doors_that_open_and_terrain_that_blocks(tmp_path, square):
    doors = [door("a", "b", "open"), door("b", "c", "destroyed")]
    game = game_of(tile=row_of_rooms(3), door=doors, feature=[obstacle(4, 4, 6, 8, 3), obstacle(8, 8, 9, 9, 1)])
    write_map(game.state, tmp_path / "map.dd2vtt", lambda *_: b"", square)
    written = json.loads((tmp_path / "map.dd2vtt").read_text())
    assert [(portal["position"]["x"] * square, portal["closed"]) for portal in written["portals"]] == [(12, True)]
    lengths = [shapely.LineString([(p["x"], p["y"]) for p in line]).length for line in written["line_of_sight"]]
    assert sorted(length * square for length in lengths) == [2 * (2 + 4), 2 * (36 + 12)]
    assert written["resolution"]["pixels_per_grid"] == 100


def plain_map(*walls, portals=()):
    return {
        "resolution": {"map_size": {"x": 12, "y": 8}},
        "line_of_sight": [xy(*wall) for wall in walls],
        "portals": [{"bounds": xy(*ends), "closed": closed} for *ends, closed in portals],
    }


@pytest.mark.parametrize("states", [(True, False), (False, True), (False, False)])
@pytest.mark.parametrize("twin", [((6, 3), (6, 5)), ((6, 5), (6, 3)), ((6.03, 3.02), (6.03, 4.95))])
def test_twin_portals_are_one_door_closed_if_either_is(imported, states, twin):
    portals = [((6, 3), (6, 5), states[0]), (*twin, states[1])]
    game = imported(plain_map([(6, 0), (6, 3)], [(6, 5), (6, 8)], portals=portals))
    assert list(game.state.doors.values()) == ["closed" if any(states) else "open"]


CRACKS = {
    "end to end": lambda gap: plain_map([(6, 0), (6, 4)], [(6, 4 + gap), (6, 8)]),
    "side by side": lambda gap: plain_map([(6, 0), (6, 4.5)], [(6 + gap, 4), (6 + gap, 8)]),
    "end to side": lambda gap: plain_map([(6, 0), (6, 4 - gap)], [(5, 4), (7, 4), (7, 8)]),
    "end to edge": lambda gap: plain_map([(6, 0), (6, 8 - gap)]),
    "end to itself": lambda gap: plain_map([(1, 1), (5, 1), (5, 6), (2, 6), (2, 1 + gap)]),
    "double doors": lambda gap: plain_map(portals=[((6, 0), (6, 4), True), ((6, 4 + gap), (6, 8), True)]),
}


@pytest.mark.parametrize("crack", CRACKS)
@pytest.mark.parametrize(("gap", "square"), [(1e-4, 1), (0.002, 1), (0.1, 1), (0.1, 2), (0.2, 1)])
def test_ends_that_miss_by_up_to_a_tenth_of_a_square_are_joined(imported, crack, gap, square):
    deck = imported(CRACKS[crack](gap), square).state.deck
    lines = [shapely.LineString(ends) for ends in (*(wall.ends for wall in deck.walls), *deck.door_spans.values())]
    rooms = shapely.get_parts(shapely.polygonize([shapely.union_all(lines)]))
    assert sum(room.area > 1 for room in rooms) == (2 if gap <= 0.1 else 1)


def test_a_huge_map_is_drawn_plain_and_so_stays_small(monkeypatch):
    drawn = game_of().state, (0, 0, 12, 12), 30
    with_art = map_picture(*drawn)
    monkeypatch.setattr("simulator.ui.map_picture.MOST_WITH_ART", 359**2)
    assert len(map_picture(*drawn)) < len(with_art) / 4
