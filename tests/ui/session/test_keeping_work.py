"""The window loses nothing: not what changed on disk, another window's settings, or the later steps."""

from pathlib import Path

import pytest

from simulator import load
from simulator.files import writing
from simulator.files.settings import Calibration, read_settings
from tests.making import board_text, fighter, game_of

TYPED = '\n# Typed meanwhile\n[[fighter]]\nid = "cy"\nat = [9, 9]\n'


@pytest.fixture
def at(sit):
    return lambda game: sit(str(game) if isinstance(game, Path) else game, size=(1280, 720))


def walked(steps):
    game = game_of(fighter("ash", (2, 6), gang="A", weapons=["lasgun"]), fighter("bo", (10, 10), gang="B"))
    for step in range(steps):
        game.play(do="place", fighter="ash", to=(3 + step % 2, 6))
    return game


@pytest.fixture
def save(tmp_path):
    walked(20).save(tmp_path / "friday.selene")
    return tmp_path / "friday.selene"


@pytest.fixture
def board(tmp_path):
    (path := tmp_path / "mine.toml").write_text("# My notes\n" + board_text(fighter("ash", (2, 6))))
    return path


def ash(path):
    return load(path).state.fighters["ash"].at


def move(player, to):
    player.session.play(do="place", fighter="ash", to=to)
    player.settle()


def carry_on(player):
    player.press("Boards")
    player.press(next(c.widget.label for c in player.app.gui.controls if c.widget.label.startswith("Carry on")))


@pytest.mark.parametrize(
    ("answer", "there", "beside"),
    [("Keep both", (5, 5), (7, 3)), ("Replace it", (7, 3), None), ("Cancel", (5, 5), None)],
)
def test_saving_notices_another_windows_steps(at, save, answer, there, beside):
    first, second, copy = at(save), at(save), save.with_stem("friday 2")
    for player, to in ((first, (5, 5)), (second, (7, 3))):
        move(player, to)
        player.key("Ctrl+S")
    assert ash(save) == (5, 5)
    second.press(answer)
    assert (ash(save), ash(copy) if copy.exists() else None) == (there, beside)


def test_after_keeping_both_each_window_saves_to_its_own(at, save):
    first, second = at(save), at(save)
    for player, to in ((first, (5, 5)), (second, (7, 3))):
        move(player, to)
        player.key("Ctrl+S")
    second.key("Enter")
    for player, to in ((first, (5, 8)), (second, (8, 3))):
        move(player, to)
        player.key("Ctrl+S")
    assert (ash(save), ash(save.with_stem("friday 2"))) == ((5, 8), (8, 3))


@pytest.mark.parametrize("typed", [TYPED, "\n[[weapon]]\nname = "], ids=["whole", "half typed"])
def test_saving_a_board_notices_what_was_typed(at, board, typed):
    player = at(board)
    move(player, (5, 5))
    board.write_text(theirs := board.read_text() + typed)
    player.key("T", "Ctrl+S")
    player.press("Keep both")
    copy = board.with_stem("mine 2")
    assert board.read_text() == theirs and ash(copy) == (5, 5) and copy.read_text().startswith("# My notes")


def test_saving_a_board_says_which_of_its_steps_no_longer_play(at, board, written):
    board.write_text(board.read_text() + '\n[[step]]\ndo = "place"\nfighter = "ash"\nto = [3, 3]\n')
    player = at(board)
    player.session.play(do="remove-fighter", fighters="ash")
    player.key("T", "Ctrl+S")
    assert "The board's steps have changed" in written and not load(board).script


def test_a_board_that_has_not_changed_is_saved_again_and_again_unasked(at, board):
    player = at(board)
    board.write_text(board.read_text(), newline="\r\n")
    for to in ((5, 5), (7, 3)):
        move(player, to)
        player.key("T", "Ctrl+S")
        assert ash(board) == to and not player.app.dialogs.open


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize(("file", "tool"), [("save", "M"), ("board", "T")])
def test_carrying_on_remembers_the_file_and_still_notices_a_change(at, request, file, tool, changed):
    path = request.getfixturevalue(file)
    player = at(path)
    move(player, (5, 5))
    player.key("Ctrl+Q")
    if changed:
        path.write_text(path.read_text() + TYPED) if file == "board" else walked(25).save(path)
    before, player = path.read_text(), at("airlock-nine")
    carry_on(player)
    player.key(tool, "Ctrl+S")
    assert (player.can("Keep both"), path.read_text() == before, ash(path) == (5, 5)) == (changed, changed, not changed)


def test_a_copy_that_is_kept_after_carrying_on_has_the_boards_comments(at, board):
    player = at(board)
    move(player, (5, 5))
    player.key("Ctrl+Q")
    board.write_text("half typed [")
    carry_on(player := at("airlock-nine"))
    player.key("T", "Ctrl+S", "Enter")
    assert board.with_stem("mine 2").read_text().startswith("# My notes") and board.read_text() == "half typed ["


def test_carrying_on_knows_a_name_that_was_chosen_last_thing(at, tmp_path):
    player = at(walked(0))
    move(player, (5, 5))
    player.session.files.autosave(now=True)
    player.session.files.save(tmp_path / "new.selene")
    player.key("Ctrl+Q")
    player = at("airlock-nine")
    carry_on(player)
    player.key("Ctrl+Z")
    move(player, (7, 3))
    player.key("Ctrl+S")
    assert ash(tmp_path / "new.selene") == (7, 3)


def test_two_windows_keep_each_others_settings(at, save, board, tmp_path):
    first, second = at("airlock-nine"), at("airlock-nine")
    calibration = Calibration(((0, 0), (9, 0), (9, 9), (0, 9)), 36, 24, True)
    first.app.preferences.change(calibrations={"hall": calibration, "old": calibration}, last_display="hall")
    first.app.preferences.change(theme="bright")
    first.app.file_menu.open(save)
    second.app.preferences.change(calibrations={"den": calibration}, last_display="")
    first.app.preferences.change(calibrations={"hall": calibration})
    second.app.file_menu.open(board)
    second.app.preferences.change(text_size=1.5)
    stored = read_settings(tmp_path / "settings.json")
    assert (set(stored.calibrations), stored.last_display) == ({"hall", "den"}, "hall")
    assert (stored.recent, stored.theme, stored.text_size) == ([str(board), str(save)], "bright", 1.5)
    assert second.app.preferences.settings.theme == "dark"


def test_a_step_during_a_replay_drops_nothing_however_often_enter_is_pressed(at, save):
    player = at(save)
    player.key("Home")
    player.app.commands.autoplay.watch()
    player.wait(5)
    player.press("End")
    player.key("Enter", "Enter", "Enter")
    assert player.can("Drop them and play") and len(player.session.main.history) == 21
    player.key("Esc")
    for _ in range(25):
        player.wait(5)
    assert player.session.main.cursor == 20


@pytest.mark.parametrize(("undone", "asks"), [(1, False), (2, False), (3, False), (4, True), (20, True)])
def test_it_asks_only_before_dropping_many(at, save, undone, asks):
    player = at(save)
    player.key(*["Ctrl+Z"] * undone)
    move(player, (7, 3))
    assert (player.can("Keep them"), player.state.fighters["ash"].at == (7, 3)) == (asks, not asks)


def test_an_illegal_step_raises_no_question(at, save):
    player = at(save)
    player.key("Home")
    assert not player.session.play(do="place", fighter="ash", to=(10, 10))
    assert player.notice and not player.app.dialogs.open


@pytest.mark.parametrize("name", ["whole", "friday"])
def test_the_later_steps_can_be_kept_in_a_copy_that_saving_then_spares(at, save, name):
    player = at(save)
    player.key("Home")
    move(player, (7, 3))
    player.press("Save a copy first…")
    player.fill("Name", name)
    player.press("Save here", *(["Replace it"] if name == "friday" else []))
    player.key("Ctrl+S")
    assert len(load(save.with_stem(name)).history) == 21
    assert len(player.session.main.history) == 2 and player.state.fighters["ash"].at == (7, 3)


def test_dropped_steps_are_in_an_autosave_and_the_question_comes_before_my_dice(at, save):
    player = at(save)
    player.key("Home")
    player.session.play_with_my_dice(do="shoot", fighter="ash", target="bo")
    player.settle()
    assert not player.session.prompt
    player.press("Drop them and play")
    assert player.session.prompt and player.session.files.autosaves.all()[0].steps == 20


@pytest.mark.parametrize(("answer", "kept"), [("Keep them", True), ("Drop them and play", False)])
def test_the_opponent_asks_too(at, answer, kept):
    game = walked(0)
    game.play(do="start-battle")
    for step in range(10):
        game.play(do="set", name=f"Take {step}")
    game.go_to(1)
    player, end = at(game), game.history[-1]
    player.app.commands.autoplay.take(["A", "B"])
    player.wait(10)
    player.press(answer)
    player.wait(10)
    assert (end in game.history, game.cursor == 1, game.opponent) == (kept, kept, ("A", "B"))
    assert not player.app.dialogs.open


@pytest.mark.parametrize("watched", [0, 1])
def test_a_bundled_boards_steps_are_no_loss_until_they_are_being_watched(at, watched):
    player = at("tour")
    player.key(*["Page Down"] * watched)
    assert player.session.play(do="set", name="Mine") == (not watched)


def test_the_chooser_says_what_is_wrong_and_lists_drives(at, tmp_path, monkeypatch, written):
    (stick := tmp_path / "sticks" / "KINGSTON").mkdir(parents=True)
    plugged_in = []
    monkeypatch.setattr("simulator.ui.panels.file_chooser.drives", lambda: list(plugged_in))
    monkeypatch.setattr(writing, "WINDOWS", True)
    player = at(walked(1))
    player.key("Ctrl+S")
    plugged_in.append(stick)
    player.press("Look again", "KINGSTON")
    player.fill("Name", '48" board')
    player.press("Save here")
    assert any('cannot have " in it' in words for words in written)
    player.fill("Name", "48 inch board")
    player.press("Save here")
    assert [path.name for path in stick.iterdir()] == ["48 inch board.selene"]
