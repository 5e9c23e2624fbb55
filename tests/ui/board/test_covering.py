"""Nothing covers a label, a gauge or a base, and what stands far off has a leader."""

import math
from functools import cache
from random import Random

import pygame
import pytest

from simulator import load
from simulator.analysis.generator import generate
from simulator.analysis.opponent import play_next
from simulator.ui.art.signs import Signs
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.clutter import ACTION, VITAL, Clutter
from simulator.ui.kit.labels import Labels
from simulator.ui.kit.theme import DARK
from tests.ui.covering import frames_of_a_tour, frames_of_steps, tally, watching

VIEWS = {
    "plan": ((1920, 1080), False, False),
    "small and tilted": ((1280, 720), True, False),
    "small, for the room": ((1280, 720), False, True),
    "tilted, for the room": ((1920, 1080), True, True),
}


@cache
def skirmish():
    game = load("cargo-spur")
    while sum(any(event.kind == "shot" for event in moment.events) for moment in game.history) < 5:
        play_next(game)
    return game


def seated(sit, game, view):
    size, is_tilted, is_for_the_room = VIEWS[view]
    player = sit(game, size=size)
    player.app.board_input.tilt(is_tilted)
    if is_for_the_room:
        player.key("F5")
    return player


@pytest.mark.parametrize("view", VIEWS)
def test_nothing_is_covered_in_a_battle(sit, view):
    history = skirmish().history
    shots = [step for step, moment in enumerate(history) if any(event.kind == "shot" for event in moment.events)]
    found = tally(frames_of_steps(seated(sit, "cargo-spur", view), history, shots, 0.45))
    assert found.keys() == {"frames", "frames with cards"}


def test_nothing_is_covered_while_a_tours_camera_moves(sit):
    player = seated(sit, "tour", "small, for the room")
    player.app.presenter.start_bundled()
    assert tally(frames_of_a_tour(player, 0.9)).keys() == {"frames", "frames with cards"}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("view", ["plan", "small and tilted"])
def test_nothing_is_covered_at_a_table(sit, view, seed):
    player, dice = seated(sit, generate(seed=seed), view), Random(seed)
    player.press("Table", "Clear gangs")
    rooms = [tile for tile in player.state.layout.tiles if tile.kind == "compartment"]
    with watching(player) as look:
        for tile in dice.sample(rooms, 2):
            player.session.play(do="set", tile=tile.id, oxygen=3)
            player.press("Missed")
            for _ in range(3):
                player.click([side + dice.uniform(-4, 4) for side in tile.centre])
                assert not look().faults()


def test_the_watcher_sees_what_is_covered(sit):
    player = sit("cargo-spur")
    with watching(player) as look:
        seen = look()
    card = pygame.Rect(0, 0, 200, 200).move_to(center=player.pixel(player.state.on_board[0].id))
    assert not seen.faults()
    assert {"card on base", "card on label"} <= seen._replace(drawn=[*seen.drawn, ("card", card)]).faults()


@pytest.mark.parametrize("seed", range(5))
def test_room_is_found_wherever_there_is_some(seed):
    dice, area = Random(seed), pygame.Rect(40, 30, 800, 500)
    gap = pygame.Rect(dice.randrange(40, 600), dice.randrange(30, 400), 220, 100)
    bases = [pygame.Rect(x, y, 20, 20) for x in range(40, 840, 45) for y in range(30, 530, 45)]
    clutter, bases = Clutter(area, 10), [base for base in bases if not base.colliderect(gap)]
    clutter.add_path([(0, gap.top - 30), (900, gap.top - 30)], 10, ACTION)
    clutter.add(bases, VITAL)
    _, room = clutter.room_for((190, 70), area.center)
    assert room.size == (190, 70) and area.contains(room) and room.collidelist(bases) < 0


@pytest.mark.parametrize("seed", range(12))
def test_a_plate_is_by_its_point_or_has_a_leader_that_shows(seed):
    dice, surface, pink = Random(seed), pygame.Surface((700, 500)), DARK.stray
    labels = Labels(surface.get_rect(), DARK, 1)
    for _ in range(14):
        labels.bases.append(base := pygame.Rect(dice.gauss(340, 50), dice.gauss(240, 35), 22, 22))
        labels.taken.append(base)
    labels.add((350, 250), "Knockback", pink, 0, "tag")
    labels.draw(surface)
    ((_, plate),) = labels.placed
    surface.fill((0, 0, 0), plate)
    gap = math.dist((350, 250), pygame.Rect(350, 250, 0, 0).clamp(plate).topleft)
    assert gap <= 12 or pygame.mask.from_threshold(surface, pink, (90, 90, 90)).count() > 3


def test_the_last_boards_gauges_are_forgotten_when_another_opens_on_a_step():
    signs, surface = Signs(), pygame.Surface((1280, 720))
    for board in ("cargo-spur", "airlock-nine"):
        state = load(board).state
        camera = Camera((0, 0, *surface.size)).fitted(state.deck.bounds, 2)
        signs.draw(Canvas(surface, camera, DARK, 1), state, False, [((1, 1), (5, 5))])
    assert {id for sign in signs.placed for id in sign.room.group} == set(state.deck.tiles)
