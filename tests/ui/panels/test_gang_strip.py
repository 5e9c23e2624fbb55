"""The strip that shows each gang."""

from fractions import Fraction

import pygame
import pytest

from simulator.odds.bottling import bottle_risk
from simulator.ui.panels import gang_strip
from tests.making import fighter, game_of

SMALL = (1280, 720)


def crews(*sizes, **keys):
    fighters = [
        fighter(f"{gang}{n}", (0.7 + 1.4 * (n % 8), 0.7 + 2.8 * row + 1.2 * (n // 8)), "lasgun", gang=gang.upper())
        for row, (gang, size) in enumerate(zip("abcd", sizes, strict=False))
        for n in range(size)
    ]
    return game_of(*fighters, **keys)


def tip(player, name):
    return player.control(f"Select {name}").widget.tip


def picture(strip):
    return pygame.image.tobytes(strip.picture, "RGB")


@pytest.mark.parametrize(("size", "lost"), [(10, 0), (10, 4), (10, 5), (10, 8), (4, 0), (4, 1), (15, 3)])
def test_a_gang_bottles_if_a_d6_and_its_losses_pass_its_size(size, lost):
    game = crews(size, 3)
    for n in range(lost):
        game.play(do="set", fighter=f"a{n}", status="out" if n % 2 else "injured")
    chance = Fraction(sum(bool(lost) and roll + lost > size for roll in range(1, 7)), 6)
    assert bottle_risk(game.state, "A") == (chance, max(max(size - 5, 1) - lost, 0))


@pytest.mark.parametrize("gangs", [2, 3, 4])
def test_gangs_of_fifteen_fit_a_small_window_and_a_click_selects(sit, gangs):
    player = sit(crews(*[15] * gangs), size=SMALL)
    cards = [player.control(f"Select {f.name}").rect for f in player.state.fighters.values()]
    assert all(player.app.operator.gang_strip.area.contains(card) and card.w >= 44 for card in cards)
    assert all(len(card.collidelistall(cards)) == 1 for card in cards)
    assert not player.app.frame.board.colliderect(player.app.operator.gang_strip.area)
    player.press("Select b14")
    assert player.session.selection.ids == ["b14"]


def test_a_card_tells_of_wounds_conditions_and_empty_guns(sit):
    game = crews(6, 2)
    game.play(do="set", fighter="a0", stats={"w": 2})
    game.play(do="set", fighter="a0", wounds=1, flesh_wounds=2, conditions=["broken"], empty=["lasgun"], ready=False)
    game.play(do="set", fighter="a1", status="out")
    player = sit(game)
    assert tip(player, "a0").endswith(
        "Not Ready · Active · 1 of 2 Wounds · 2 Flesh Wounds · Broken · lasgun Out of Ammo"
    )
    assert tip(player, "A") == "A: 4 Ready. A Bottle check would fail now 16.7% of the time."


def test_it_is_painted_once_for_each_state(sit, monkeypatch):
    player, painted = sit(crews(3, 3)), []
    monkeypatch.setattr(gang_strip, "draw_fighter_card", lambda *given: painted.append(given))
    player.key("M")
    player.click("a0")
    player.point((5, 9))
    assert not painted
    player.session.play(do="set", fighter="a0", status="pinned")
    player.settle()
    player.point((6, 9))
    assert len(painted) == 6


@pytest.mark.parametrize("displays", [[SMALL], [SMALL, SMALL]])
def test_the_projector_shows_the_same_strip_as_if_a_secret_fighter_were_not_there(sit, displays):
    hidden, absent = crews(7, 3, 1, mode="battle"), crews(6, 3, mode="battle")
    hidden.play(do="secret", things=["a6", "c0"])
    strips = []
    for game in (hidden, absent):
        player = sit(game, size=SMALL, displays=displays)
        player.key("F5")
        strips.append(player.app.audience_gangs.strip)
    assert strips[0].area.h and picture(strips[0]) == picture(strips[1])


def test_a_frozen_projector_keeps_its_strip(sit):
    player = sit(crews(3, 3, mode="battle"), displays=[SMALL, SMALL])
    player.key("F5", "F6")
    before = picture(player.app.audience_gangs.strip)
    player.session.play(do="set", fighter="a0", status="out")
    player.settle()
    assert picture(player.app.audience_gangs.strip) == before
    player.key("F6")
    assert picture(player.app.audience_gangs.strip) != before
