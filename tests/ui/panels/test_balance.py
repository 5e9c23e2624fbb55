import time
from dataclasses import replace

import pygame
import pytest

from simulator.analysis.balance import Edit, balance
from simulator.analysis.rehearsal import rehearse
from simulator.analysis.rehearsal.findings import Bar, Finding
from simulator.ui.kit.theme import DARK
from simulator.ui.kit.widgets import Column, Gui
from simulator.ui.panels.rehearsal import pictures
from simulator.ui.panels.rehearsal.parts import show_edge
from simulator.ui.panels.rehearsal.report import ReportPage
from tests.analysis.lopsided import race
from tests.analysis.stand_ins import stand_in
from tests.making import door, game_of


def test_edits_are_declined_or_accepted_one_by_one_and_undone_together(sit, monkeypatch, written):
    player = sit(game_of(**race()), size=(1280, 720))
    stand_in(monkeypatch, 2, [1, 1])
    proposal, rehearsals = balance(player.session.game, cores=1), player.app.commands.rehearsals

    def answer(*labels):
        rehearsals.propose(proposal)
        player.settle()
        player.press(*labels)
        return player.state.objectives

    assert answer("Decline") == () and {"1. Edit 0", "2. Objective"} <= set(written)
    assert answer("Edit 1", "Edit 2", "Accept") == () and player.app.dialogs.open
    assert answer("Accept") == ((1, 1), (4, 1))
    player.key("Ctrl+Z")
    assert player.state.objectives == ()
    assert answer("Edit 1", "Accept") == ((4, 1),)


def test_a_report_has_its_pictures_and_offers_a_balance_which_can_be_cancelled(sit, written):
    player = sit(game_of(**race((6, 6))), size=(1280, 720))
    rehearsals = player.app.commands.rehearsals
    rehearsals.page = ReportPage(rehearse(player.session.game, 12, cores=1), rehearsals.watch)
    rehearsals.show_report()
    player.settle()
    assert {"The side's edge", "The gang's edge", "The west side"} <= set(written)
    player.press("Fell", "Never went", "Breaches", "Balance")
    assert "Measuring the board" in written
    deadline = time.monotonic() + 60
    while not player.app.file_menu.long_job.workers.played and time.monotonic() < deadline:
        time.sleep(0.1)
        player.wait(0.1)
    player.press("Cancel")
    assert not player.app.file_menu.long_job.workers and not player.app.dialogs.open and not player.session.game.cursor


def test_a_balance_that_was_closed_comes_back_while_the_board_is_unchanged(sit, monkeypatch):
    player = sit(game_of(**race()), size=(1280, 720))
    stand_in(monkeypatch, 2, [1, 1])
    player.press("Battle")
    player.app.commands.rehearsals.propose(balance(player.session.game, cores=1))
    player.key("Esc")
    player.press("Last balance", "Accept")
    assert player.state.objectives == ((1, 1), (4, 1)) and not player.can("Last balance")


def test_a_door_is_pictured_as_its_edit_would_leave_it(monkeypatch):
    game = game_of(**race(door=[door("a", "b", "open", id="hatch")]))
    stand_in(monkeypatch, 2, [1, 1])
    found = balance(game, cores=1)
    lock = Edit("door", "hatch", "", "", ({"do": "door", "door": "hatch", "state": "locked"},), 1, ((1, 1),))
    shown = []
    monkeypatch.setattr(pictures, "_drawn", lambda state, *rest: shown.append(state.doors["hatch"]))
    for chosen in ([lock], []):
        pictures.draw_edits(replace(found, edits=(lock,)), chosen, (400, 300), DARK, 1)
    assert shown == ["locked", "open"]


@pytest.mark.parametrize("shares", [(0.2, 0.8), (0.8, 0.2)])
def test_an_edges_card_marks_the_range_of_the_figure_that_it_gives(shares):
    gui, width = Gui(), 1000
    gui.surface = pygame.Surface((width, 300))
    bars = [Bar(str(share), share, f"{share:.0%}", None, (share - 0.1, share + 0.1)) for share in shares]
    show_edge(Column(gui, gui.surface.get_rect()), Finding("Edge", "", bars, "dim"), "board", game_of().state)
    marked = [x / width for x in range(width) if gui.surface.get_at((x, 89))[:3] == DARK.text]
    assert (marked[0], marked[-1]) == pytest.approx((0.7, 0.9), abs=0.02)
