"""The renderer, against plain geometry, and the cache of its sprites."""

import itertools
import math

import numpy as np
import pygame
import pytest
import shapely

from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.ui.art import features
from simulator.ui.art.badges import badges_of
from simulator.ui.art.fighters import draw_figure
from simulator.ui.art.models import sprites
from simulator.ui.art.models.figures import likeness_of
from simulator.ui.art.models.lenses import eye_lens, plan_lens, tilted_lens
from simulator.ui.art.models.materials import FloorPicture, Material, matt
from simulator.ui.art.models.parts import box, drum, ellipsoid, prism, rod
from simulator.ui.art.models.portraits import portrait
from simulator.ui.art.models.rendering import Lighting, render
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK

GREY, BLUE = matt((120, 120, 120)), (84, 160, 255)
PLAN, SIDE = plan_lens((0, 0), (200, 200), 40), tilted_lens((0, 0, 1), (200, 200), 40, 0, 0)
BENT = shapely.Polygon([(-2, -2), (2, -2), (2, 0), (0, 0), (0, 2), (-2, 2)], [[(-1.5, -1.5), (-0.5, -1.5), (-1, -0.5)]])
BLOCK = Feature("block", "obstacle", ((1, 1), (5, 1), (5, 2), (2, 2), (2, 4), (1, 4)), height=1)


@pytest.mark.parametrize(
    ("model", "from_above", "from_the_side", "top"),
    [
        ([box((-1, -0.5, 0), (1, 0.5, 1.5), GREY)], 2, 3, 1.5),
        ([ellipsoid((0, 0, 1), (2, 1, 0.5), GREY)], 2 * math.pi, math.pi, 1.5),
        ([drum((0, 0), 1, 0, 2, GREY, taper=0.5)], math.pi, 3, 2),
        ([drum((0, 0), 1, 0, 2, GREY, bore=0.5)], 0.75 * math.pi, 4, 2),
        ([rod((0, -2, 1), (0, 2, 1), 0.5, GREY)], 4, math.pi / 4, 1.5),
        (prism(BENT, 0, 1, GREY), 11.5, 4, 1),
    ],
)
def test_a_solid_covers_its_own_area_at_its_own_depth(model, from_above, from_the_side, top):
    plan, side = render(model, PLAN), render(model, SIDE)
    areas = [view.pixels[..., 3].sum() / 255 / 40**2 for view in (plan, side)]
    assert areas == pytest.approx([from_above, from_the_side], rel=0.02)
    assert -plan.depths.min() == pytest.approx(top, abs=0.01)


def test_in_perspective_a_floor_that_runs_behind_the_eye_meets_the_horizon_and_a_far_ball_is_smaller():
    lens = eye_lens((0, 0, 1), (5, 0, 1), (100, 100), 20)
    model = [box((-900, -900, -1), (900, 900, 0), GREY), ellipsoid((10, 0, 1), 0.5, GREY)]
    parts = render(model, lens, samples=1).parts
    assert (parts[:50, 0] == -1).all() and (parts[51:, 0] == 0).all()
    assert (parts[50] == 1).sum() == 10  # an inch, at half of 20 pixels to the inch


def test_a_shadow_falls_away_from_the_sun_and_not_with_materials_off():
    model, sun = [box((-3, -3, -1), (3, 3, 0), GREY), box((-0.5, -0.5, 0), (0, 0.5, 1.5), GREY)], (-1, 0, 1)
    row = render(model, PLAN, Lighting(sun)).pixels[100, 110:, 0]
    assert 10 + (row < row[-1] * 0.8).sum() == pytest.approx(1.5 * 40, abs=3)
    assert np.ptp(render(model, PLAN, Lighting(sun, plain=True)).pixels[100, 110:, 0]) == 0


def test_a_floor_wears_a_picture_north_up():
    picture = FloorPicture(np.array([[(200, 0, 0), (0, 200, 0)], [(0, 0, 200), (0, 0, 0)]], np.uint8), (-2, -2, 2, 2))
    pixels = render([box((-2, -2, -1), (2, 2, 0), Material((0, 0, 0), grime=0, picture=picture))], PLAN).pixels
    assert [pixels[row, column, :3].argmax() for row, column in ((60, 60), (60, 140), (140, 60))] == [0, 1, 2]


def test_nothing_is_a_clear_picture():
    assert not render([], PLAN).pixels.any()


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr(features, "SPRITES", cache := sprites.SpriteCache())
    return cache


def canvas_of(**keys):
    camera = Camera((0, 0, 300, 300), **{"centre": (3, 3), "scale": 37} | keys)
    return Canvas(pygame.Surface((300, 300), pygame.SRCALPHA), camera, DARK, 1, "full")


def overlap(canvas):
    """Of what is drawn and the block's place on the screen, as a share of both together."""
    outline = shapely.Polygon(canvas.camera.all_to_screen(BLOCK.shape))
    inside = shapely.contains_xy(outline, *(np.indices((300, 300)) + 0.5))
    drawn = pygame.surfarray.array_alpha(canvas.surface) > 127
    return (inside & drawn).sum() / (inside | drawn).sum()


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"turns": 1},
        {"turns": 3, "keystone": (1, 0.1, 0, 0, 1.1, 0, 0, 0.001, 1)},
        {"scale": 400, "centre": (2, 2), "turns": 1},
    ],
)
def test_a_sprite_lies_on_its_footprint_through_any_camera(cache, keys):
    features.draw_model(canvas := canvas_of(**keys), BLOCK)
    assert overlap(canvas) > 0.93


def test_a_sprite_is_made_over_several_frames_with_a_stand_in_and_then_kept(cache):
    clock, waits = itertools.count().__next__, []
    for scale in [37] * 60 + [60]:
        before = cache.stand_ins
        with cache.rationed(2, clock):
            features.draw_model(canvas := canvas_of(scale=scale), BLOCK)
        waits.append(cache.stand_ins - before)
        if len(waits) in (1, 60, 61):
            assert overlap(canvas) > 0.9
    assert waits[:2] == [1, 1] and waits[-3:] == [0, 0, 1]


def test_sprites_that_no_longer_fit_are_dropped(cache, monkeypatch):
    monkeypatch.setattr(sprites, "KEPT_BYTES", 1_400_000)  # room for the largest as made and as shown, and little else
    for scale in (10, 20, 30, 40):
        features.draw_model(canvas_of(scale=scale), BLOCK)
    with cache.rationed(0, float):
        features.draw_model(canvas_of(scale=40), BLOCK)
        assert cache.stand_ins == 0
        features.draw_model(canvas_of(scale=10), BLOCK)
        assert cache.stand_ins == 1


def test_a_figure_can_fade_or_tumble_without_its_base():
    likeness, weights = likeness_of(Fighter("me", "Me"), BLUE, 0), []
    for pose, opacity in (("standing", 1), ("standing", 0.5), ("standing", 1), ("tumbling", 1)):
        draw_figure(canvas := canvas_of(), likeness._replace(pose=pose), (3, 3), 100, opacity)
        weights.append(pygame.surfarray.array_alpha(canvas.surface).sum())
    assert weights[1] == pytest.approx(weights[0] / 2, rel=0.03) and weights[2] == weights[0] > weights[3] > 0


def test_a_portrait_is_the_same_whatever_befalls_a_fighter_and_badges_say_what_has():
    well = Fighter("me", "Me", rank="leader")
    hurt = Fighter("me", "Me", rank="leader", status="pinned", flesh_wounds=1, conditions=("blaze",))
    assert portrait(well, BLUE, 0, (60, 50)) is portrait(hurt, BLUE, 0, (60, 50))
    assert portrait(well, BLUE, 0, (60, 50)).get_at((30, 25)).a == 255
    assert (badges_of(well), badges_of(hurt)) == (["star"], ["pinned", "flame", "wound", "star"])
