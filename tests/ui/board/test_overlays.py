"""What is drawn over a board stays true in the odd cases."""

from functools import partial

import pygame
import pytest

from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.board.shots import draw_shot
from simulator.ui.board.tracker import add_fittings
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.theme import DARK
from tests.making import door, duel, game_of, obstacle, room, theirs

VIEW = 0, 0, 720, 720
NINE_ROOMS = [room(f"r{x}{y}", (12 * x, 12 * y)) for x in range(3) for y in range(3)]


def drawn(scene, camera):
    return BoardView().draw(pygame.Surface(VIEW[2:]), scene, camera, DARK, 0.7)


def words_on(canvas):
    return [words for words, _ in canvas.labels.placed]


@pytest.mark.parametrize("weapon", ["frag grenade", "boltgun"])
def test_a_breach_that_only_a_change_of_target_can_make_is_told_but_not_put_where_this_shot_ends(weapon):
    """The aimed shot cannot reach the hull, but a failed Cool test sends it at the enemy who stands by the hull."""
    tables = {"tile": NINE_ROOMS, "feature": [obstacle(14.5, 7, 15, 13, 5)], "mode": "battle"}
    game = duel(weapon, (3, 3), (13, 9), theirs("near", (8, 2.2)), **tables)
    check = game.shot("me", "foe")
    assert check.chances.breach and not check.shot.reaches_hull
    camera = Camera(VIEW).fitted(game.state.deck.bounds)
    canvas = drawn(Scene(game.state, over=[partial(draw_shot, check=check)]), camera)
    assert any(words.startswith("Breach") for words in words_on(canvas))
    assert canvas.surface.get_at(camera.to_screen(check.shot.end))[:3] != DARK.danger


def two_tables(west_open, **tables):
    """They meet along x = 36."""
    tiles = [room("a", size=[36, 36], open=west_open), room("b", (36, 0), size=[36, 36])]
    return game_of(setting="zone-mortalis", tile=tiles, **tables).state


@pytest.mark.parametrize("y", [2, 18, 34])
def test_a_long_wall_shows_from_close_by_all_along_it(y):
    canvas = drawn(Scene(two_tables("NSW")), Camera(VIEW, (36, y), 120))
    assert canvas.surface.get_at((360, 360))[:3] == DARK.hull


def test_the_tracker_says_how_a_long_door_is_set_from_close_by():
    state, camera = two_tables("NESW", door=[door("a", "b", "closed", width=36)]), Camera(VIEW, (36, 18), 120)
    add_fittings(scene := Scene(state), state, hurried=False)
    assert any(rect.collidepoint(360, 360) for rect in drawn(scene, camera).labels.taken)
