"""Table's checks and Build's tools leave the same game whichever way the board is seen."""

import pytest

from tests.making import corridor, door, game_of, obstacle, ours, room
from tests.ui.covering import watching

# Each is a button, a place to click, or a list of two places to drag between.
JOBS = {
    "scattered": ["Table", "Scattered", "Blasting charge", (5, 4), (5, 1), "5", "Breached"],
    "drifted": ["Table", "Drifted", (10, 6), (10, 2), "3", "Move A"],
    "knocked back": ["Table", "Knocked back", (2, 6), (8, 6), "Move A"],
    "opened a door": ["Table", "Opened a door", (24, 6), "Open it"],
    "a dragged base": ["Table", (16, 9), [(16, 9), (6, 9)]],
    "laying out": ["Table", "Lay out", [(31, 1), (41, 11)]],
    "a wall with a door": ["Build", "Walls", [(2, 4), (10, 4)], "Door", [(4, 4), (7, 4)]],
    "a zone": ["Build", "Zones", [(2, 2), (8, 6)]],
    "an objective": ["Build", "Zones", "Objective", (6, 6), [(6, 6), (9, 4)]],
    "a fighter": ["Build", "Fighter", (6, 6)],
}


def station():
    tiles = [room("a", name="Hold"), room("b", (12, 0)), corridor("c", (24, 3))]
    return game_of(ours("me", (21, 2)), tile=tiles, door=[door("b", "c", "closed")], feature=[obstacle(14, 1, 15, 2)])


def steps_of(player, job, tilted):
    player.press(job[0])
    if tilted:
        player.press("Tilted")
    for one in job[1:]:
        if isinstance(one, str):
            player.press(one)
        elif isinstance(one, list):
            player.drag(*one)
        else:
            player.click(one)
    return [moment.step for moment in player.session.game.history[1:]]


@pytest.mark.parametrize("job", JOBS)
def test_it_plays_the_same_steps_as_in_the_plan(sit, job):
    plan, tilted = (steps_of(sit(station(), size=(1280, 720)), JOBS[job], tilted) for tilted in (False, True))
    assert plan and tilted == plan


@pytest.mark.parametrize("walks", range(4))
def test_no_gauge_covers_a_doors_plate(sit, walks):
    player = sit("cargo-spur", size=(1280, 720))
    player.press("Table", "Clear gangs", "Tilted", *(["Walk left"] * walks))
    with watching(player) as look:
        seen = look()
    assert len(seen.rects("gauge")) == 7 and len(seen.rects("plate")) >= len(player.state.doors) and not seen.faults()
