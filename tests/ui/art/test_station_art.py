import os
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pygame
import pytest

from simulator import load
from simulator.geometry.work import finished
from simulator.model.errors import IllegalStep
from simulator.model.layout import Layout
from simulator.model.state import Breach, Cloud
from simulator.rules.core.catalogue import ENVIRONMENTS
from simulator.ui.art.lighting import locked_down
from simulator.ui.art.station.baking import bake, elements_for
from simulator.ui.art.station.brush import Brush
from simulator.ui.art.station.floors import finishes
from simulator.ui.art.station.materials import CARGO, PUMPS, look_of
from simulator.ui.art.station.storeys import storeys_of
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.board.shots import draw_sight
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.labels import Labels
from simulator.ui.kit.theme import BRIGHT, DARK
from simulator.ui.picture import save_picture
from tests.making import area, fighter, game_of, obstacle, room, two_rooms

SIZE = 480, 280
CAMERA = Camera((0, 0, *SIZE), (12, 6), 16)


def floor_texture(state, box, resolution, top=None):
    """The lit ground over a box, or the platforms at a height."""
    storeys = storeys_of(state, bare=True)
    storey = storeys[0] if top is None else next(storey for storey in storeys if storey.height == top)
    left, upper, right, lower = (round(edge * resolution) for edge in box)
    patch = pygame.Rect(left, upper, right - left, lower - upper)
    return finished(bake(storey, elements_for(storey, patch, resolution), patch, resolution))


def rooms(door="closed", *fighters, **tables):
    return game_of(*fighters, **two_rooms(door), **tables).state


def drawn(scene, style="full", camera=CAMERA, theme=DARK, view=None):
    """Rows of pixels, with no gauges."""
    scene, surface = scene if isinstance(scene, Scene) else Scene(scene), pygame.Surface(SIZE)
    view = view or BoardView(style)
    view.draw(surface, replace(scene, gauges=False), camera, theme, 1)
    while view.baking:
        view.bake(0.05)
        view.draw(surface, replace(scene, gauges=False), camera, theme, 1)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def over(pixels, box, camera=CAMERA):
    xs, ys = np.round(camera.all_to_screen(box)).astype(int).T
    return pixels[ys.min() : ys.max(), xs.min() : xs.max()].reshape(-1, 3)


def test_a_command_draws_the_same_picture_in_every_run(tmp_path):
    for run in "12":
        words = ["render", "airlock-nine", "-o", str(tmp_path / f"{run}.png"), "--size", "480x270"]
        subprocess.run(
            [sys.executable, "-m", "simulator", *words], check=True, env=os.environ | {"PYTHONHASHSEED": run}
        )
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "2.png").read_bytes()


def test_a_style_is_taken_in_any_case_and_a_wrong_one_is_named(tmp_path):
    game, path = game_of(), tmp_path / "board.png"
    with pytest.raises(IllegalStep, match="style"):
        save_picture(game, path, SIZE, style="fancy")
    assert not path.exists()
    save_picture(game, path, SIZE, style="Overlay")
    assert (pygame.surfarray.array3d(pygame.image.load(path)) == 0).all(axis=2).mean() > 0.85


def test_another_seed_gives_another_picture():
    state = rooms()
    assert (drawn(state) != drawn(replace(state, seed=state.seed + 1))).mean() > 0.5


def test_art_is_darker_than_any_colour_of_information():
    def luminance(colours):
        return (np.asarray(colours) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)

    dimmest = min(luminance([DARK.accent, DARK.stray, DARK.danger, DARK.drift, DARK.air, DARK.good, *DARK.gangs]))
    for name in ("cargo-spur", "delta-run", "greenfall"):
        state = load(name).state
        floor = floor_texture(state, state.deck.bounds, 6)
        pixels = pygame.surfarray.array3d(floor)[pygame.surfarray.array_alpha(floor) > 0]
        assert np.percentile(luminance(pixels), 99) < dimmest
        assert pixels.max() < min(DARK.text)


def test_each_setting_and_environment_has_its_own_ground():
    yard = game_of(setting="sector-mechanicus").state
    states = [yard, game_of(setting="zone-mortalis").state, *(replace(yard, environment=e) for e in ENVIRONMENTS)]
    grounds = [pygame.surfarray.array3d(floor_texture(state, (0, 0, 12, 12), 5)).astype(int) for state in states]
    assert all(abs(first - second).mean() > 4 for first, second in combinations(grounds, 2))


def test_rooms_differ_and_go_by_their_names():
    names = ["", "Cargo Hold", "", "pump room", ""]
    state = game_of(tile=[room(f"r{n}", (24 * n, 0), name=name) for n, name in enumerate(names)]).state
    chosen = finishes(state.deck, look_of("station", ""), 3, station=True)
    assert (chosen["r1"], chosen["r3"], len(set(chosen.values()))) == (CARGO, PUMPS, 5)


def test_higher_decks_are_lighter():
    decks = [area("platform", 1, 1, 11, 11, height=top) for top in (3, 6)]
    state = game_of(setting="sector-mechanicus", feature=decks).state
    tones = [pygame.surfarray.array3d(floor_texture(state, (2, 2, 10, 10), 8, top)).mean() for top in (None, 3, 6)]
    assert tones[0] + 10 < tones[1] < tones[2] - 10


@pytest.mark.parametrize("name", ["cargo-spur", "delta-run", "the-gantries"])
def test_no_element_paints_outside_its_box(name):
    scale, margin = 12, 30
    for element in {element for storey in storeys_of(load(name).state) for element in storey.elements}:
        left, top, right, bottom = (round(edge * scale) for edge in element.box)
        surface = pygame.Surface((right - left + 2 * margin, bottom - top + 2 * margin), pygame.SRCALPHA)
        element.paint(Brush(surface, (left - margin, top - margin), scale))
        painted = surface.get_bounding_rect()
        assert not painted or surface.get_rect().inflate(4 - 2 * margin, 4 - 2 * margin).contains(painted), element


def test_patches_join_without_a_seam():
    state = rooms()
    whole, east = (pygame.surfarray.array3d(floor_texture(state, (x, 0, 24, 12), 16)).astype(int) for x in (0, 7))
    assert abs(whole[7 * 16 :] - east).max() <= 3


def test_a_lamp_lights_nothing_beyond_a_wall():
    both = [room("a", open=""), room("b", (12, 0), open="")]
    cold, hot = (game_of(tile=both, feature=fire).state for fire in ([], [area("furnace", 13, 4, 15, 6)]))
    cold, hot = (pygame.surfarray.array3d(floor_texture(s, (0, 0, 24, 12), 8)).astype(int) for s in (cold, hot))
    assert (hot[: 11 * 8] == cold[: 11 * 8]).all()
    assert (hot - cold)[13 * 8 : 16 * 8, 3 * 8 : 7 * 8].mean() > 3


@pytest.mark.parametrize("style", ["full", "plain"])
def test_a_live_view_ends_with_the_picture_of_a_fresh_one(style):
    view, state = BoardView(style, live=True), rooms(feature=[obstacle(3, 3, 5, 5, 3)])
    changes = [
        state,
        replace(state, doors={"hatch": "open"}),
        rooms("locked", feature=[obstacle(16, 3, 18, 5, 3)]),
        game_of(tile=[room("a"), room("b", (12, 0)), room("c", (24, 0))]).state,
    ]
    for changed in changes:
        assert abs(drawn(changed, view=view) - drawn(changed, style)).max() <= 1


def test_an_edit_bakes_only_its_part_and_a_door_nothing():
    view, state, surface = BoardView("full", live=True), rooms(feature=[obstacle(1, 1, 2, 2)]), pygame.Surface(SIZE)
    drawn(state, view=view)
    view.draw(surface, Scene(replace(state, doors={"hatch": "open"})), CAMERA, DARK, 1)
    assert not view.still.bakery.orders
    edited = rooms(feature=[obstacle(2, 1, 3, 2)])
    view.draw(surface, Scene(edited), CAMERA, DARK, 1)
    fine = [cell.box for cell in view.still.bakery.orders if cell.resolution == CAMERA.scale]
    assert fine and all(left < 12 for left, *_ in fine)


def test_a_dragged_crate_leaves_nothing_behind():
    view = BoardView("full", live=True)
    drawn(rooms(feature=[obstacle(1, 1, 3, 3)]), view=view)
    view.hurried, moved = True, rooms(feature=[obstacle(17, 6, 19, 8)])
    assert abs(drawn(moved, view=view) - drawn(moved)).max() <= 1


def test_a_zoom_bakes_nothing_until_it_stops():
    view, state, closer = BoardView("full", live=True), rooms(), replace(CAMERA, scale=21)
    drawn(state, view=view)
    view.hurried = True
    stretched = drawn(state, camera=closer, view=view)
    assert view.rough and abs(stretched - drawn(state, camera=closer)).mean() < 8
    view.hurried = False
    assert abs(drawn(state, camera=closer, view=view) - drawn(state, camera=closer)).max() <= 1


def test_a_camera_that_draws_back_uses_the_art_of_the_last_wide_view():
    def drawing_back(*stops):
        view = BoardView("full", live=True)
        for camera in (CAMERA, *stops):
            drawn(state, camera=camera, view=view)
        view.hurried = True
        return drawn(state, camera=replace(CAMERA, scale=CAMERA.scale + 1), view=view)

    state = rooms()
    by_way_of_close_views = drawing_back(replace(CAMERA, scale=70), replace(CAMERA, scale=100))
    assert abs(by_way_of_close_views - drawing_back()).mean() < 0.2


@pytest.mark.parametrize("view", [{}, {"turns": 1, "scale": 10}, {"keystone": (1, 0.05, 0, 0, 1, 0, 0, 0.0003, 1)}])
def test_light_carries_the_state_however_the_camera_looks(view):
    camera, west, east = replace(CAMERA, **view), [(3, 3), (9, 9)], [(15, 3), (21, 9)]
    state, breach = rooms("locked", fighter("vex", (2, 2))), Breach((18, 0), "b")

    def tones(scene):
        pixels = drawn(scene, camera=camera)
        return over(pixels, west, camera).mean(axis=0), over(pixels, east, camera).mean(axis=0)

    usual_west, usual = tones(state)
    scenes = {
        "alarm": replace(state, breaches=(breach,)),
        "frost": replace(state, breaches=(breach,), oxygen={"a": 6, "b": 0}),
        "dark": replace(state, visibility={"b": 3}),
        "unseen": Scene(state, under=[partial(draw_sight, state=state, eye=(2, 2))]),
    }
    changes = {}
    for name, scene in scenes.items():
        other_room, lit = tones(scene)
        assert other_room == pytest.approx(usual_west, abs=0.5)
        changes[name] = lit / usual
    assert changes["alarm"][0] > 2 * max(changes["alarm"][1:])
    assert changes["frost"][2] > 1.3 * changes["frost"][0]
    assert max(changes["dark"]) < 0.65 and max(changes["unseen"]) < 0.7


def test_the_alarm_stops_with_the_air_or_the_lock():
    state = replace(rooms("locked"), breaches=(Breach((18, 0), "b"),))
    assert locked_down(state) == [("b",)]
    assert not locked_down(replace(state, oxygen={"a": 6, "b": 0}))
    assert not locked_down(replace(state, doors={"hatch": "open"}))


def test_progress_runs_from_before_to_after():
    before, breach = rooms("locked"), Breach((18, 0), "b")
    leaking = replace(before, breaches=(breach,))
    empty = replace(before, oxygen={"a": 6, "b": 0})
    floor = [(14.5, 0), (24, 12)]
    for after, part_way in (
        (leaking, lambda share: Scene(leaking, tearing={breach: share}, alarms={("b",): share})),
        (empty, lambda share: Scene(empty, frosting={"b": share})),
    ):
        start, middle, end = (over(drawn(part_way(share)), floor) for share in (0, 0.5, 1))
        assert (start == over(drawn(before), floor)).all() and (end == over(drawn(after), floor)).all()
        assert 0 < abs(middle - start).mean() < abs(end - start).mean()


def test_smoke_stops_at_a_shut_door():
    state = rooms()
    change = abs(drawn(replace(state, clouds=(Cloud("smoke", (10, 6), 4),))) - drawn(state))
    assert over(change, [(8, 7), (11, 8)]).mean() > 15 and not over(change, [(12.5, 1), (16, 4)]).any()


@pytest.mark.parametrize(("style", "theme"), [("full", DARK), ("plain", DARK), ("overlay", DARK), ("full", BRIGHT)])
def test_doors_differ_from_each_other_with_no_colour(style, theme):
    doors = [
        over(drawn(rooms(state), style, theme=theme), [(11.6, 2), (12.4, 10)]).mean(axis=1)
        for state in ("open", "closed", "locked")
    ]
    assert all((abs(first - second) > 25).mean() > 0.25 for first, second in combinations(doors, 2))


def test_in_the_bright_theme_the_void_is_hatched_and_the_hull_is_black():
    pixels = drawn(rooms(), theme=BRIGHT)
    void, hull, deck = (over(pixels, [(3.2, y), (5.8, y + deep)]) for y, deep in ((-2, 1), (-0.25, 0.2), (0.5, 2)))
    assert void.std(axis=0).min() > 15 and deck.std(axis=0).max() < 2
    assert hull.max() < 50 < 200 < deck.min()


def signs_of(state, size=(960, 540)):
    view, camera = BoardView(), Camera((0, 0, *size)).fitted(state.deck.bounds)
    canvas = view.draw(pygame.Surface(size), Scene(state), camera, DARK, size[0] / 1456)
    return view.signs.placed, canvas


def test_a_room_has_one_gauge_until_its_tiles_differ():
    state = game_of(tile=[room("a", name="Hold"), room("b", (12, 0))]).state
    assert [(sign.room.group, sign.words) for sign in signs_of(state)[0]] == [(("a", "b"), "HOLD")]
    assert [sign.room.group for sign in signs_of(replace(state, oxygen={"a": 6, "b": 5}))[0]] == [("a",), ("b",)]


def test_a_room_keeps_its_one_gauge_when_the_room_that_is_open_to_it_differs():
    state = game_of(tile=[room("a", name="Hold"), room("b", (12, 0)), room("c", (24, 0), name="Lab")]).state
    signs, _ = signs_of(replace(state, oxygen={"a": 6, "b": 6, "c": 3}))
    assert [(sign.room.group, sign.room.gauged) for sign in signs] == [(("a", "b"), True), (("c",), True)]


def test_a_gauge_steps_aside_for_a_line_and_then_goes_back():
    state, view, camera = game_of().state, BoardView(), Camera((0, 0, 960, 540)).fitted((0, 0, 12, 12))

    def place(*lines):
        under = [lambda canvas, line=line: canvas.labels.avoid_line(*line) for line in lines]
        view.draw(pygame.Surface((960, 540)), Scene(state, under=under), camera, DARK, 1)
        return view.signs.placed[0].rect

    home = place()
    assert not place((home.topleft, home.bottomright)).colliderect(home)
    assert place() == home


@pytest.mark.parametrize("name", ["cargo-spur", "the-wheel", "derelict-ring"])
def test_no_gauge_covers_a_base_and_no_label_a_gauge(name):
    state = load(name).state
    signs, canvas = signs_of(state, (1400, 900))
    labels = [rect for words, rect in canvas.labels.placed if not words.isupper()]
    assert len(signs) == len(state.deck.sections)
    assert all(sign.rect.collidelist(canvas.labels.bases + labels) < 0 for sign in signs)


@pytest.mark.parametrize("name", ["cargo-spur", "the-wheel", "badzones"])
@pytest.mark.parametrize("bearing", [None, 20, 155])
def test_every_named_room_has_its_sign(name, bearing):
    state, size = load(name).state, (1390, 860)
    camera = Camera((0, 0, *size), bearing=bearing).fitted_round(state.deck.outline, 1.6)
    canvas = BoardView("overlay").draw(pygame.Surface(size), Scene(state), camera, DARK, 1)
    assert {tile.name.upper() for tile in state.layout.tiles if tile.name} <= dict(canvas.labels.placed).keys()


@pytest.mark.parametrize("how", ["covered", "crossed"])
def test_a_sign_steps_aside(how):
    state, view, surface = game_of(tile=[room(name="Hold")]).state, BoardView(), pygame.Surface(SIZE)
    usual = dict(view.draw(surface, Scene(state), CAMERA, DARK, 1).labels.placed)["HOLD"]

    def get_in_the_way(canvas):
        if how == "covered":
            canvas.labels.taken.append(usual)
        else:
            canvas.labels.avoid_line(usual.midleft, usual.midright)

    moved = dict(view.draw(surface, Scene(state, over=[get_in_the_way]), CAMERA, DARK, 1).labels.placed)["HOLD"]
    assert not moved.clipline(usual.midleft, usual.midright)


def test_a_leader_passes_behind_what_is_in_its_way():
    surface, card = pygame.Surface(SIZE), pygame.Rect(150, 100, 180, 80)
    labels = Labels(surface.get_rect(), DARK, 1)
    labels.taken.append(card)
    labels.add(card.center, "Far off", DARK.accent, 0, "tag")
    labels.draw(surface)
    assert labels.placed and not pygame.surfarray.array3d(surface.subsurface(card.inflate(-4, -4))).any()


ODD_BOARDS = {
    "a tile off the grid": {"tile": [room(at=(0.1, -7.3))]},
    "thick walls": {"wall_thickness": 1, **two_rooms("destroyed")},
    "a slanting door": {
        "setting": "zone-mortalis",
        "wall": [{"points": [[1, 1], [11, 11], [11, 4], [10.9, 11]]}],
        "door": [{"ends": [[4, 4], [6, 6]], "state": "locked"}],
    },
    "bent and thin platforms": {
        "setting": "sector-mechanicus",
        "feature": [
            {"kind": "platform", "shape": [[1, 1], [9, 2], [2, 4], [1, 9]], "height": 20},
            area("walkway", 1, 10, 11, 10.2, height=0.5),
        ],
    },
}


@pytest.mark.parametrize("name", ODD_BOARDS)
@pytest.mark.parametrize("scale", [0.5, 15, 400])
def test_an_odd_board_has_a_floor_at_any_zoom(name, scale):
    state = game_of(**ODD_BOARDS[name]).state
    left, top, *_ = state.deck.bounds
    camera = Camera((0, 0, 200, 160), (left + 6, top + 6), scale)
    bare = replace(state, layout=Layout(setting=state.layout.setting), doors={})
    change = abs(drawn(state, camera=camera) - drawn(bare, camera=camera))
    assert change[78:82, 98:102].mean() > 3
