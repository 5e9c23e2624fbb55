import time

from simulator.analysis.balance import balance
from simulator.analysis.rehearsal import rehearse
from simulator.ui.panels.rehearsal.report import ReportPage
from tests.analysis.lopsided import race
from tests.analysis.stand_ins import stand_in
from tests.making import game_of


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
    while not rehearsals.running.workers.played and time.monotonic() < deadline:
        time.sleep(0.1)
        player.wait(0.1)
    player.press("Cancel")
    assert not rehearsals.running and not player.app.dialogs.open and not player.session.game.cursor
