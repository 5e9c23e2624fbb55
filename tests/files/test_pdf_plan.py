import re
import zlib
from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from simulator import load
from simulator.analysis.generator import generate
from simulator.files.pdf_plan import write_plan
from simulator.files.pdf_plan.board import Drawing, zone_outlines
from simulator.files.pdf_plan.labels import Tags, draw_labels
from simulator.files.pdf_plan.paper import Paper, width_of
from simulator.model.bundled import board_names
from simulator.model.errors import IllegalStep
from tests.making import (
    act,
    corridor,
    door,
    feature,
    fighter,
    game_of,
    obstacle,
    ours,
    room,
    table_of,
    theirs,
    two_rooms,
)


@pytest.fixture
def printed(tmp_path):
    """The size of each page, each piece of text, and all the drawing commands."""

    def run(state, **keys):
        write_plan(state, tmp_path / "plan.pdf", **keys)
        data = (tmp_path / "plan.pdf").read_bytes()
        streams = re.findall(rb"/FlateDecode.*?stream\r?\n(.*?)endstream", data, re.S)
        drawing = b"".join(zlib.decompress(stream) for stream in streams)
        words = [bytes.fromhex(text.decode()).decode("utf-16") for text in re.findall(rb"ActualText <(\w+)>", drawing)]
        pages = [tuple(round(float(n)) for n in box) for box in re.findall(rb"MediaBox \[ 0 0 (\S+) (\S+)", data)]
        return pages, words, drawing.decode("latin-1")

    return run


def test_the_plan_lists_what_to_bring_and_where_it_goes(printed):
    pages, words, _ = printed(load("airlock-nine").state)
    assert pages == [(595, 842)] * 2
    text = "|".join(words)
    for line in (
        '2×|compartment 12"',
        '5×|corridor 6", straight',
        '2×|corridor 6", corner',
        '4×|door 6"',
        '1×|door 4"',
    ):
        assert line in text
    assert "26×|Oxygen token" in text
    assert "9, 5.5|1|Nyx" in text
    assert {'3"', '12"', '18"', '30"', "OXYGEN: CROSS OFF WHAT IS LOST"} <= set(words)


@pytest.mark.parametrize("name", board_names())
def test_every_bundled_board_fits_one_page_and_its_handout_another(printed, name):
    state = load(name).state
    pages, words, _ = printed(state, paper="letter")
    assert pages == [(612, 792)] * 2
    assert {one.name for one in state.fighters.values()} <= set(words)


def test_an_empty_table_has_a_plan_with_nothing_to_bring(printed):
    state = game_of().state
    assert "BRING" not in printed(replace(state, layout=replace(state.layout, tiles=()), oxygen={}))[1]


def test_a_list_that_cannot_fit_says_so(printed):
    pages, words, _ = printed(generate(compartments=40).state)
    assert len(pages) == 2
    assert any(re.fullmatch(r"No room for \d+ more lines", line) for line in words)


def test_true_size_is_a_sheet_for_each_six_inches_square(printed):
    pages, words, drawing = printed(load("airlock-nine").state, true_size=True)
    assert len(pages) == 2 + 2 * 4 + 7
    assert drawing.count(" 432 432 re") == 15  # 6" at 72 points to the inch
    assert words.count("15 cm") == 15
    table = game_of(tile=[], setting="zone-mortalis", size=[18, 10]).state
    assert len(printed(table, true_size=True)[0]) == 2 + 3 * 2
    with pytest.raises(IllegalStep, match="404 sheets"):
        printed(game_of(tile=[room(f"r{n}", (12 * n, 0)) for n in range(101)]).state, true_size=True)


@pytest.mark.parametrize("name", ["Liǎng 影 “Longshot” <b>&", "=1+1", ") Tj \\(", "Жора 한 ね مرحبا 🙂"])
def test_a_name_stays_plain_text(printed, name):
    _, words, _ = printed(game_of(fighter("a", (3, 3), name=name), name=name).state)
    assert words.count(name) == 3


def test_each_state_of_a_door_has_a_shape_of_its_own(printed):
    shapes = set()
    for state in ("open", "closed", "locked", "destroyed"):
        game = game_of(tile=[room(), room("hall", (12, 0))], door=[door("hall", "room", state)])
        _, words, drawing = printed(game.state)
        assert [word for word in words if word.endswith(" door")] == [f"{state} door"]
        # Whatever is drawn on the board comes before the first label.
        shapes.add(re.sub(r"[\d. ]+(rg|RG)", "", drawing.split("FEFF00440031")[0]))
    assert len(shapes) == 4


def test_a_furnace_is_drawn_as_a_pit(printed):
    _, words, _ = printed(game_of(feature=[feature("furnace", (6, 6))]).state)
    assert "pit" in words
    assert "furnace 4×4" in words


def test_a_tile_is_listed_by_its_own_name_and_a_wall_by_its_ends(printed):
    tiles = [room(name="Hold"), room("b", (12, 0), name="Brig", visibility=3), room("c", (24, 0))]
    _, words, _ = printed(game_of(tile=tiles, wall=[{"points": [[1, 2], [5, 2.5]]}]).state)
    for line in ("T1|Hold|T2|Brig|T3|Hold", '3"|T2|visibility', "(1, 2) to (5, 2.5)"):
        assert line in "|".join(words)


def labels_on(state, scale=10, size=6):
    """Each label's words, and its box in inches."""
    boxes = []

    class Noting(Paper):
        def write(self, at, words, size, *_, **__):
            x, y, half = *at, width_of(words, size, bold=True) / 2
            edges = (x - half, y - 0.4 * size, x + half, y + 0.4 * size)
            boxes.append((words, shapely.box(*(edge / scale for edge in edges))))

    draw_labels(Drawing(Noting("A4", ""), state, (0, 0), scale), Tags.of(state), size)
    return boxes


def test_a_tile_label_keeps_clear_of_terrain():
    state = game_of(tile=[room(name="Cargo Hold")], feature=[obstacle(0.5, 0.5, 11, 3)]).state
    labels, crate = dict(labels_on(state)), shapely.box(0.5, 0.5, 11, 3)
    assert crate.contains(labels["a"])
    assert shapely.box(0, 3, 12, 12).contains(labels["T1 Cargo Hold"])


@pytest.mark.parametrize("name", board_names())
def test_no_label_covers_another_or_a_fighter(name):
    state = load(name).state
    boxes = [box for _, box in labels_on(state)]
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
    assert all(shapely.distance(boxes, shapely.Point(one.at)).min() > one.radius for one in state.on_board)


def test_a_zone_is_drawn_and_listed_at_its_true_size(printed):
    corners = [[0.5, 0.5], [8, 0.5], [8, 6], [0.5, 6]]
    state = game_of(fighter("ash", (2, 2), gang="A"), zone=[{"gang": "A", "shape": corners}]).state
    assert zone_outlines(state)["A"].bounds == (0.5, 0.5, 8, 6)
    assert "(0.5, 0.5) to (8, 6)" in printed(state)[1]


def test_the_plan_measures_from_its_corner_and_names_doors_as_the_log_does(printed):
    tiles = [room(name="Hold"), corridor("west", (-6, 3)), corridor("north", (3, -6)), corridor("far", (-12, 3))]
    doors = [door("far", "west", "open"), door("room", "west", "rolled"), door("room", "north", "locked", id="gate")]
    game = game_of(fighter("ash", (3, 3)), tile=tiles, door=doors)
    assert "the corridor west of Hold" in act(game, "place", "ash", to=(-3, 6))
    said = [act(game, "door", door=id, state="open") for id in game.state.doors]
    _, words, _ = printed(game.state, true_size=True)
    assert {"9, 12", "open at 6, 12", '0"', '6"', '12"', '24"'} <= set(words)  # the corner is at -12, -6
    assert not any(re.search(r"(^| |\()-\d", word) for word in words)
    assert any(word.startswith("Its top-left corner goes at 15, 0.") for word in words)
    names = [words[place + 1] for place, word in enumerate(words) if re.fullmatch(r"D\d", word)]
    assert all(any(line == f"Arbitrator: {name} is open." for name in names) for line in said)


def handout(printed, state):
    words = printed(state)[1]
    return " ".join(words[words.index("HOW TO WIN") :])


def test_the_handout_gives_the_stations_rolls(printed):
    text = handout(printed, load("airlock-nine").state)
    assert "The last gang left wins." in text
    assert "Everything is played by the book." in text
    assert "S1-2 on 6+, S3-4 on 5+, S5 on 4+, S6-9 on 3+, S10 on 2+" in text
    assert 'within 6" of it 1" nearer' in text
    assert 'thrown 2 x D3"' in text and "unless both are full" in text
    assert "with 2 off the roll" in text and "reaching 9" in text


def test_the_handout_says_how_to_roll_the_doors_that_are_left_to_the_dice(printed):
    rolled, fixed = (game_of(**two_rooms(state)).state for state in ("rolled", "locked"))
    assert "locked on 5-6" in handout(printed, rolled) and "locked on 5-6" not in handout(printed, fixed)


def test_the_handout_follows_the_house_rules(printed):
    text = handout(printed, game_of(rules={"low_gravity": False, "every_stray_hits_hull": True, "rounds": 4}).state)
    assert "Gravity Normal." in text
    assert "A roll each." in text
    assert "At most 4 rounds." in text
    assert 'within 6" of it 0.5" nearer' in text
    assert "LOW GRAVITY" not in text


def test_a_plain_table_has_no_air_to_tell_of(printed):
    text = handout(printed, game_of(tile=[], setting="zone-mortalis", size=[18, 10]).state)
    assert "Everything is played by the book." in text
    assert "Oxygen" not in text
    assert "hull" not in text


def test_the_handout_keeps_secrets_even_where_the_plan_shows_them(printed):
    state = game_of(feature=[feature("furnace", (6, 6), id="trap")]).state
    assert "Furnace" in handout(printed, state)
    assert "Furnace" not in handout(printed, replace(state, secrets=("trap",)))


def test_a_plan_lists_a_secret_fighter_only_if_asked(printed):
    state = game_of(fighter("ash", (2, 2)), fighter("Lurker", (9, 2), secret=True)).state
    assert "Lurker" not in printed(state)[1] and "Lurker" in printed(state, secrets=True)[1]


def test_the_zones_that_a_scenario_has_laid_out_are_drawn_and_listed(printed):
    game = table_of(ours("a", (4, 24)), theirs("b", (44, 24)), size=(48, 48), scenario="stand-off")
    act(game, "start-battle")
    # Each has its half of a 48" table, less 12" from the halfway line.
    bounds = {gang: zone.bounds for gang, zone in zone_outlines(game.state).items()}
    assert bounds == {"Red": (0, 0, 12, 48), "Blue": (36, 0, 48, 48)}
    assert {"(0, 0) to (12, 48)", "(36, 0) to (48, 48)"} <= set(printed(game.state)[1])


@pytest.mark.parametrize(
    ("scenario", "line"),
    [("smash-and-grab", "5×|loot casket"), ("looters", "4×|loot casket"), ("border-dispute", "2×|relic")],
)
def test_it_says_to_bring_what_the_scenario_sets_up(printed, scenario, line):
    game = game_of(ours("me", (2, 2)), theirs("foe", (10, 10)), scenario=scenario)
    assert line in "|".join(printed(game.state)[1])
    game.play(do="start-battle")
    assert line in "|".join(printed(game.state)[1])


@pytest.mark.parametrize(("attacker", "words"), [("rolled", "Who attacks Roll off."), ("Red", "Who attacks Red.")])
def test_the_handout_says_who_attacks(printed, attacker, words):
    game = game_of(ours("me", (2, 2)), theirs("foe", (10, 10)), scenario="looters", attacker=attacker)
    assert words in handout(printed, game.state)


@pytest.mark.parametrize(("scenario", "usual"), [("smash-and-grab", False), ("looters", True)])
def test_the_handout_tells_only_once_what_a_casket_holds(printed, scenario, usual):
    game = game_of(ours("me", (2, 2)), theirs("foe", (10, 10)), scenario=scenario)
    game.play(do="start-battle")
    words = handout(printed, game.state)
    assert ("ammo cache" in words, "D6x10 credits" in words) == (usual, not usual)
