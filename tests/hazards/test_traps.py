"""The booby traps that fighters bring."""

from simulator.rulebook import RULEBOOK
from simulator.rules.core.catalogue import not_simulated
from simulator.rules.offers import board_offers
from tests.making import act, game_of, needs, ours, refused, status, table_of, theirs, who


def carrying(*traps):
    return table_of(ours("me", (2, 2), wargear=list(traps)), theirs("foe", (14, 18)))


def traps_offered(game):
    return [offer.step["trap"] for offer in board_offers(RULEBOOK, game.state) if offer.action.do == "set-trap"]


def test_each_trap_is_set_once():
    game = carrying("Gas Trap", "web trap")
    assert (traps_offered(game), not_simulated(who(game, "me"))) == (["gas trap", "web trap"], [])
    act(game, "set-trap", "me", trap="web trap", to=[18, 18])
    act(game, "set-trap", "me", to=[8, 8])
    assert [(f.kind, f.at) for f in game.state.layout.features] == [("web-trap", (18, 18)), ("gas-trap", (8, 8))]
    assert traps_offered(game) == []
    refused(game, "no trap left", "set-trap", "me", to=[9, 20])


def test_a_trap_bursts_with_its_own_profile():
    game = carrying("melta trap")
    act(game, "set-trap", "me", to=[18, 18])
    act(game, "move", "foe", {"hazard": 4, "wound": 2, "injury": "flesh"}, to=[17, 18])
    assert (needs(game, "wound"), status(game, "foe")) == (["2+"], "out")  # S8 against T3, and Melta


def test_where_and_when_a_trap_cannot_be_set():
    refused(game_of(ours("me", (2, 2), wargear=["gas trap"])), "a station allows no", "set-trap", "me", to=[6, 6])
    game = carrying("gas trap")
    refused(game, "no clear floor", "set-trap", "me", to=[60, 6])
    act(game, "start-battle")
    act(game, "priority")
    refused(game, "before the first round", "set-trap", "me", to=[6, 6])
