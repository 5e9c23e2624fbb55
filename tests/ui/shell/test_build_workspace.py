"""What Build keeps within reach, for a mouse and for a finger."""

import pytest


@pytest.fixture
def player(sit):
    player = sit("airlock-nine", size=(1280, 720))
    player.press("Build")
    return player


def test_a_scenario_a_roster_and_the_handout_are_each_two_presses_away(player):
    player.press("Scenario", "Sabotage")
    assert player.state.scenario == "sabotage"
    player.press("Gangs")
    assert player.can("Import…") and player.can("Paste fighters…")
    player.press("Close", "Print")
    assert player.can("Save the plan as PDF…")


def test_a_station_is_offered_no_traps(player):
    player.press("Terrain")
    assert not [control for control in player.app.gui.controls if "trap" in control.widget.label]
    player.press("Board", "New Zone Mortalis", "Terrain")
    assert player.can("Booby trap")


@pytest.mark.parametrize("tool", ["Tiles", "Walls", "Zones", "Board", "Scenario"])
def test_controls_grow_for_a_finger_and_shrink_again_for_a_mouse(player, tool):
    def smallest():
        panel = player.app.sidebar.scroller.area
        return min(
            min(c.rect.size) for c in player.app.gui.controls if panel.inflate(2, -2).contains(c.rect) and c.rect.h
        )

    player.tap_pixel(player.control(tool).rect.center)
    assert smallest() >= 44
    player.press(tool)
    assert smallest() < 30


def test_a_family_of_terrain_opens_with_one_of_its_own_in_hand(player):
    player.press("Terrain", "Station")
    assert player.control("Oxygen scrubber").widget.on
