"""The picture of what the shooter sees."""

import numpy as np
import pygame
import pytest
import shapely

from simulator.geometry.work import finished
from simulator.ui.art.models.rendering import Lighting, render
from simulator.ui.art.models.terrain import model_of
from simulator.ui.board.eye_view import draw_eye_sketch, eye_view, sighting_of
from simulator.ui.kit.theme import DARK
from tests.making import R, area, duel, obstacle, shoot, theirs, two_rooms

SCENES = {
    "open": {},
    "a low crate": {"feature": [obstacle(7, 4, 8, 8, 0.5)]},
    "a high crate": {"feature": [obstacle(7, 4, 8, 8, 1)]},
    "a pillar": {"feature": [obstacle(5, 6.1, 6, 8, 4)]},
    "a fighter": {"others": [theirs("other", (6, 6.7))]},
    "a floor": {"feature": [area("platform", 0, 0, 3.15, 12, height=4)], "shooter": (1, 6, 4)},
    "smoke": {"smoke": (6, 3.55)},
}


def checked(others=(), shooter=(1, 6), smoke=None, **tables):
    game = duel("smoke grenade", shooter, (9, 6), *others, **tables)
    if smoke:
        shoot(game, {"hit": 6}, point=smoke)
    return game.shot("me", "foe", weapon="lasgun")


@pytest.mark.parametrize("scene", SCENES)
def test_as_much_of_the_silhouette_is_marked_hidden_as_the_rule_says(scene):
    check = checked(**SCENES[scene])
    sighting = sighting_of(check.state, check.shot, (300, 300))
    outline = shapely.Polygon(sighting.pixels([(-R, 0.15), (R, 0.15), (R, 1.4), (-R, 1.4)]))
    columns, rows = np.indices((300, 300)).reshape(2, -1)
    inside = shapely.contains_xy(outline, columns + 0.5, rows + 0.5)
    assert sighting.hides(columns[inside], rows[inside]).mean() == pytest.approx(check.shot.sight.hidden, abs=0.03)
    assert (check.shot.sight.hidden > 0) == (scene != "open")


@pytest.mark.parametrize("scene", ["open", "a low crate", "a high crate", "a pillar", "a floor"])
def test_the_models_cover_about_as_much_of_the_silhouette_as_the_rule_says(scene):
    check = checked(**SCENES[scene])
    state, sighting = check.state, sighting_of(check.state, check.shot, (200, 200))
    model = [part for feature in state.layout.features for part in model_of(state, feature)]
    covered = render(model, sighting.lens, Lighting(shadows=False), 1).parts >= 0
    rows, columns = np.indices(covered.shape)
    outline = shapely.Polygon(sighting.pixels([(-R, 0.15), (R, 0.15), (R, 1.4), (-R, 1.4)]))
    inside = shapely.contains_xy(outline, columns + 0.5, rows + 0.5)
    assert covered[inside].mean() == pytest.approx(check.shot.sight.hidden, abs=0.08)


@pytest.mark.parametrize("detailed", [True, False])
@pytest.mark.parametrize(("height", "share"), [(0.25, 0), (0.5, 0.194), (1, 0.651)])
def test_the_hidden_part_is_hatched(height, share, detailed):
    """The eye is 1.25" up, and the crate's far edge is seven eighths of the way to the target."""
    pygame.font.init()
    check, surface = checked(feature=[obstacle(7, 4, 8, 8, height)]), pygame.Surface((224, 266))
    if detailed:
        surface = finished(eye_view(surface.size, check.state, check.shot, style="plain"))
    else:
        draw_eye_sketch(surface, check.state, check.shot, DARK, 1)
    silhouette = pygame.surfarray.array3d(surface)[66:158, 49:174]  # at 100 pixels to an inch
    assert np.all(silhouette == DARK.text, axis=2).any(axis=0).mean() == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize("aim", [{"target": "hatch"}, {"point": (5, 0)}, {"target": "foe"}])
@pytest.mark.parametrize("size", [(40, 30), (900, 200)])
def test_any_mark_is_drawn_at_any_size(aim, size):
    pygame.font.init()
    above = area("platform", 0, 4, 4, 8, height=3)
    check = duel("lasgun", (2, 6), (2, 6, 3), feature=[above], **two_rooms("closed")).shot("me", **aim)
    surface = finished(eye_view(size, check.state, check.shot))
    assert len(np.unique(pygame.surfarray.array2d(surface))) > 3


def test_a_target_on_the_floor_straight_overhead_is_hatched():
    pygame.font.init()
    check = duel("lasgun", (2, 6), (2, 6, 3), feature=[area("platform", 0, 4, 4, 8, height=3)]).shot("me", "foe")
    surface = finished(eye_view((200, 242), check.state, check.shot, style="plain"))
    assert np.all(pygame.surfarray.array3d(surface)[80:120, 80:120] == DARK.text, axis=2).mean() > 0.15
