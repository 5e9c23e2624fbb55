from pathlib import Path

import pygame

from simulator import load
from simulator.analysis.rehearsal import rehearse
from simulator.ui.panels.rehearsal.report import ReportPage
from tests.analysis.rehearsed import mirrored
from tests.making import board_text, game_of, ours, table_of, theirs


def let_run(player, frames=12):
    for _ in range(frames):
        player.wait(10)


def movers(player):
    return {moment.step.get("fighter", "")[:3] for moment in player.session.game.history[1:]} - {""}


def test_a_table_that_is_too_large_for_the_opponent_is_refused_with_the_limit(sit):
    player = sit(table_of(ours("me", (2, 2)), theirs("foe", (9, 2)), size=(500, 500)), size=(1280, 720))
    game = player.session.game
    player.press("Battle", "Both")
    assert "at most 20,736 square inches" in player.notice and not game.opponent and not game.state.battle
    player.press("Rehearse")
    assert "at most 20,736 square inches" in player.notice and not player.app.dialogs.open
    player.press("Battle")
    game.play(do="start-battle")
    game.opponent = ("Blue",)  # as a save may have it
    let_run(player, 2)
    assert not game.opponent


def test_in_solo_practice_it_plays_its_gang_with_its_own_dice_and_waits_after_an_undo(sit):
    player = sit(game_of(**mirrored()), size=(1280, 720))
    game = player.session.game
    player.press("Always my dice", "Battle", "Blue")
    let_run(player, 3)
    assert player.state.battle.phase == "deployment"
    game.play(do="priority", dice={"priority": [1, 6]})
    game.play(do="set", tile="b", oxygen=5)  # so that activating takes a die
    let_run(player)
    assert movers(player) == {"blu"} and player.state.battle.turn == "Red"
    assert player.session.main.my_dice and not player.session.prompt
    assert any(roll.name == "asphyxiation" for step in game.history for event in step.events for roll in event.rolls)

    history = list(game.history)
    player.key("Ctrl+Z", "Ctrl+Z")
    let_run(player, 3)
    assert game.history == history and game.cursor == len(history) - 3
    player.press("Battle", "Play on")
    let_run(player, 5)
    assert game.cursor == len(game.history) - 1 and player.state.battle.turn == "Red"


def test_a_save_and_an_autosave_remember_the_opponent_and_my_dice(sit, tmp_path):
    player = sit(game_of(**mirrored()), size=(1280, 720))
    player.press("Battle", "Blue")
    player.session.main.play(do="priority", dice={"priority": [1, 6]})
    player.session.files.save(tmp_path / "plain.selene")
    player.press("Always my dice")
    player.session.files.autosave(now=True)
    for path, my_dice in ((tmp_path / "plain.selene", False), (player.session.files.autosaves.all()[0].path, True)):
        again = sit(load(path), size=(1280, 720))
        assert "opponent plays Blue" in again.notice
        again.key("Esc")  # the first window is still open, so its autosaves are offered
        let_run(again)
        assert movers(again) == {"blu"} and again.control("Always my dice").widget.on == my_dice
    again.app.file_menu.open("airlock-nine")
    again.settle()
    assert again.control("Always my dice").widget.on and not again.session.main.opponent


def test_with_both_gangs_it_plays_one_step_at_a_time_to_the_end_and_pauses_for_the_battle_page(sit):
    player = sit(game_of(**mirrored(), rules={"rounds": 1}), size=(1280, 720))
    game = player.session.game
    player.press("Battle", "Both")
    let_run(player, 2)
    reached = game.cursor
    player.wait(0.01)
    assert game.cursor == reached
    player.press("Battle")
    reached = game.cursor
    let_run(player, 2)
    assert game.cursor == reached
    player.press("Done")
    let_run(player, 22)
    assert player.state.battle.phase == "over" and movers(player) == {"red", "blu"}


def test_a_replay_waits_in_build_and_leads_back_to_the_board_and_its_file(sit, tmp_path):
    (board := tmp_path / "mine.toml").write_text(board_text(**mirrored()), encoding="utf-8")
    player = sit(load(board), size=(1280, 720))
    player.session.play(do="add-objective", at=(3, 6))
    own, homes, rehearsals = player.session.main, player.session.files.homes, player.app.commands.rehearsals
    rehearsals.page = ReportPage(rehearse(own, 2, cores=1), rehearsals.watch)
    for number in (1, 2):
        rehearsals.watch(number)
        player.settle()
    player.press("Build")
    step = player.session.game.cursor
    let_run(player, 3)
    assert player.session.game.cursor == step
    player.press("Back to my board")
    assert player.session.main is own and player.session.files.homes == homes and homes.board.path == board
    assert player.app.dialogs.open and not player.controls_named("Back to my board")


def test_a_rehearsal_can_be_cancelled_or_run_then_saved_and_one_battle_watched(sit, written, tmp_path):
    player = sit(game_of(**mirrored()), size=(1280, 720))
    rehearsals = player.app.commands.rehearsals
    rehearsals.battles = 4
    player.press("Battle", "Rehearse", "Cancel")
    assert not player.app.file_menu.long_job.workers and not rehearsals.page
    player.press("Rehearse")
    player.sit_out_the_long_job()
    assert "test: 4 battles" in written and any("not people's" in words for words in written)

    player.press("Save as a page…")
    player.fill("Folder", str(tmp_path))
    player.press("Save here")
    assert "4 battles" in (tmp_path / "test rehearsal.html").read_text(encoding="utf-8")

    field = "Or any, by its number, from 1 to 4"
    player.fill(field, "9")
    assert "from 1 to 4" in player.notice
    player.fill(field, "3")
    game = player.session.game
    assert game.history[-1].state.battle.winner == rehearsals.page.report.outcomes[2].winner
    let_run(player, 4)
    player.key("Ctrl+Z")
    stopped = game.cursor
    let_run(player, 2)
    assert game.cursor == stopped >= 3
    player.press("Battle", "Last report")
    assert player.controls_named(field)


def test_opening_another_board_stops_a_rehearsal(sit):
    player = sit(game_of(**mirrored()), size=(1280, 720))
    player.press("Battle", "Rehearse")
    assert player.app.file_menu.long_job.workers
    player.send(pygame.DROPFILE, file="airlock-nine")
    player.settle()
    assert player.state.name == "Airlock Nine" and not player.app.file_menu.long_job.workers


def test_the_report_of_an_autosave_is_not_offered_the_autosaves_folder(sit):
    player = sit(game_of(**mirrored()), size=(1280, 720))
    player.app.file_menu.open(player.session.files.autosaves.write(player.session.main.snapshot()))
    player.settle()
    rehearsals = player.app.commands.rehearsals
    rehearsals.page = ReportPage(rehearse(player.session.main, 1, cores=1), rehearsals.watch)
    rehearsals.choose_page()
    player.settle()
    assert "autosaves" not in Path(player.control("Folder").widget.value).parts
