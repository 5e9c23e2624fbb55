"""Heights and hazards in the window."""

import pygame
import pytest

from simulator.rules.core.catalogue import KINDS
from simulator.ui.kit.theme import THEMES
from simulator.ui.panels.palette import kind_picture
from tests.making import fighter, game_of, obstacle

SIZE = {"size": (1280, 720)}
DECK = obstacle(4, 4, 10, 10, height=3, kind="platform")


def table(*fighters, feature):
    return game_of(*fighters, tile=[], setting="sector-mechanicus", size=[24, 16], feature=feature)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_no_two_kinds_look_alike_even_without_colour(theme):
    pictures = {
        pygame.image.tobytes(pygame.transform.grayscale(kind_picture(name, (96, 64), theme)), "RGB") for name in KINDS
    }
    assert len(pictures) == len(KINDS)


def test_pointing_at_a_hazard_describes_it_and_shows_its_zone(sit, written):
    player = sit(table(feature=[{"kind": "ritual-circle", "at": [12, 8]}]), **SIZE)
    player.key("M")
    player.point((12, 8))
    assert any(label.endswith(' 6"') for label in player.labels)
    assert any(words.endswith(KINDS["ritual-circle"].description) for words in written)


def test_a_planned_move_shows_the_hazard_that_it_would_set_off(sit):
    player = sit(table(fighter("ash", (4, 8)), feature=[{"kind": "shardwrack-spines", "at": [12, 8]}]), **SIZE)
    player.key("M")
    player.click("ash")
    player.point((4, 4))
    assert not any("%" in label for label in player.labels)
    player.point((8.5, 8))
    assert any(label.endswith(" 50%") for label in player.labels)  # Initiative 4+


def test_a_hazards_action_appears_in_reach_and_fills_the_ledger(sit, written):
    game = table(fighter("ash", (4, 8), gang="Orlock"), feature=[{"kind": "ancient-terminal", "at": [12, 8]}])
    player = sit(game, **SIZE)
    player.key("M")
    player.click("ash")
    before = {control.widget.label for control in player.app.gui.controls}
    game.play(do="place", fighter="ash", to=(game.state.layout.features[0].geometry.bounds[0] - 1, 8))
    player.settle()
    (action,) = {offer.label for offer in game.actions("ash") if offer.action.situational} - before
    player.press("Always my dice", action, "11", "Roll the rest", "Battle")
    assert game.state.ledger and player.can("Copy the results")


def test_the_pointer_means_the_top_floor_until_a_level_is_picked(sit):
    player = sit(table(fighter("ash", (2, 7)), feature=[DECK]), **SIZE)
    player.drag("ash", (7, 7))
    assert player.state.fighters["ash"].z == 3 and 'ash · 3" up' in player.labels
    player.key("Ctrl+Z")
    player.press("Ground")
    player.drag("ash", (6, 7))
    assert player.state.fighters["ash"].z == 0 and "ash · below" in player.labels


def test_a_fighter_climbs_a_ladder_and_jumps_down(sit):
    game = table(fighter("ash", (3, 7), stats={"m": 6}), feature=[DECK, {"kind": "ladder", "at": [3.8, 7]}])
    player = sit(game, **SIZE)
    player.key("M")
    player.click("ash")
    player.click((5.2, 7))
    assert (game.history[-1].step["do"], game.state.fighters["ash"].z) == ("move", 3)
    player.key("L")
    player.click((5.2, 2.8))
    player.press("My dice", "6")
    assert (game.state.fighters["ash"].z, game.state.fighters["ash"].status) == (0, "active")


def test_a_held_leap_shows_the_risks_of_the_level_that_is_chosen(sit):
    """The pit is under the platform, so only a leap along the ground ends in it."""
    features = [DECK, obstacle(5.5, 5.5, 8.5, 8.5, kind="pitfall", height=0)]
    tables = {"tile": [], "setting": "sector-mechanicus", "size": [24, 16], "rules": {"low_gravity": True}}
    player = sit(game_of(fighter("ash", (3, 7), stats={"m": 6}), feature=features, **tables), **SIZE)
    player.click("ash")
    player.key("L")
    player.click((7, 7))
    player.settle()
    on_top = set(player.labels)
    player.press("Ground")
    player.settle()
    assert any("pit" in label for label in set(player.labels) - on_top)


def test_a_door_off_a_station_says_nothing_of_oxygen(sit, written):
    tables = {"wall": [{"points": [[6, 0], [6, 12]]}], "door": [{"ends": [[6, 5], [6, 7]], "state": "closed"}]}
    player = sit(game_of(fighter("ash", (2, 6)), setting="zone-mortalis", **tables), **SIZE)
    player.key("D")
    player.point((6, 6))
    assert player.can("Locked") and not any(words.startswith("Oxygen in") for words in written)
