"""The guided tour, a player's own, and recording one."""

import pytest
from PIL import Image, ImageSequence

from simulator import load
from simulator.ui.art.models.sprites import SPRITES
from simulator.ui.kit.theme import DARK
from simulator.ui.projector.recording import Recording
from simulator.ui.projector.tour import Tour
from tests.making import fighter, game_of


@pytest.fixture(scope="module")
def played():
    game = load("tour")
    game.run()
    return game


def touring(sit, **keys):
    player = sit("airlock-nine", size=(1280, 720), **keys)
    player.press("Show", "Play the guided tour")
    return player, player.app.presenter.tour


def test_the_tour_shows_what_its_captions_say(played):
    log = " ".join(played.log)
    for happens in ("The hull holds", "is breached", "alarm locks", "dragged into the breach", "Juno is Pinned"):
        assert happens in log
    for happens in ("knocked back", "Sil recoils", "stops at the hull", "Rue is thrown", "Brak gasps for air"):
        assert happens in log
    assert round(1 / load("tour").shot("vex", "krag").chances.breach) == 14


@pytest.mark.parametrize(("is_sketchy", "seconds"), [(False, 3), (True, 13)])
def test_its_title_waits_for_the_art_but_not_for_ever(sit, monkeypatch, is_sketchy, seconds):
    monkeypatch.setattr("simulator.ui.board.scene.BoardView.is_sketchy", is_sketchy)
    player, tour = touring(sit)
    began = player.now - tour.time
    while not tour.heading:
        player.wait(0.25)
    assert player.now - began == pytest.approx(seconds, abs=0.4)


def test_once_its_title_has_gone_no_model_is_flat_though_there_is_no_time_to_make_one(sit, monkeypatch):
    for name, empty in vars(type(SPRITES)()).items():
        monkeypatch.setattr(SPRITES, name, empty)
    player, tour = touring(sit)
    while not tour.heading:
        player.wait(0.5)
    stand_ins, stand_in = [], SPRITES._stand_in
    monkeypatch.setattr(SPRITES, "_kept", type(SPRITES._kept)())  # as many zooms would leave it
    monkeypatch.setattr(SPRITES, "advance", lambda work: None)
    monkeypatch.setattr(SPRITES, "_stand_in", lambda subject: stand_ins.append(stand_in(subject)) or stand_ins[-1])
    while not tour.over:
        player.wait(0.7)
    assert len(stand_ins) > 100 and all(stand_ins)


def test_it_runs_itself_to_the_end_with_the_action_in_view(sit):
    player, tour = touring(sit)
    seen = []
    while not tour.over:
        stop, playback = tour.stop, tour.stop.playback
        for start, beat in zip(playback.starts, playback.beats, strict=False) if stop.seconds > stop.lead else ():
            left, top, right, bottom = stop.box_at(stop.lead + start + 0.3)
            assert all(left < x < right and top < y < bottom for x, y in beat.places) or not beat.seconds
        player.wait(stop.seconds - tour.time - 0.01)
        camera, box = player.app.projector.audience.camera, stop.box_at(stop.seconds)
        assert all(
            player.surface.get_rect().inflate(8, 8).collidepoint(camera.to_screen(at)) for at in (box[:2], box[2:])
        )
        assert stop.lead >= len(stop.caption.split()) / 3 or stop.asked or stop.follows
        seen.append(tour.place)
        player.wait(0.02)
    assert seen == list(range(len(tour.stops))) and len(tour.chapters) == 9


def test_a_clicker_steps_it_a_menu_jumps_and_it_loops(sit):
    player, tour = touring(sit)
    player.key("Page Down", "Space", "Right", "Page Up")
    player.wait(60)
    assert tour.place == 2
    player.key("M")
    player.press("Decompression", "Loop")
    assert tour.stop.chapter == "Decompression"
    player.key("Home", "Left")
    assert tour.place == len(tour.stops) - 1


def test_the_presenter_takes_over_and_goes_back_with_nothing_changed(sit):
    player, tour = touring(sit)
    player.key("2", "T")
    player.drag("vex", (20, 4))
    assert player.state.fighters["vex"].at != (21, 9.5)
    player.press("Back to the tour")
    assert player.state.fighters["vex"].at == (21, 9.5) and tour.stop.chapter == "A miss carries on"
    player.key("Esc")
    assert player.state.name == "Airlock Nine" and len(player.session.game.history) == 1


def test_steps_are_captioned_in_the_window_and_toured_from_the_save(sit, tmp_path):
    player = sit(game_of(fighter("ash", (2, 6), "lasgun", gang="A"), fighter("bole", (9, 6), gang="B")))
    player.key("Enter")
    player.press("Show")
    player.fill("Caption", "Ash opens fire.")
    player.fill("Chapter", "First blood")
    player.press("Add a stop that only looks here")
    player.session.files.save(tmp_path / "mine.selene")
    stops = Tour(load(tmp_path / "mine.selene").history, lambda: 0).stops
    assert [(stop.caption, stop.asking) for stop in stops] == [
        ("Ash opens fire.", True),
        ("Ash opens fire.", False),
        ("Look here.", False),
    ]
    assert {stop.chapter for stop in stops} == {"First blood"}


def test_undo_takes_back_a_caption_before_its_step_and_page_up_does_not(sit):
    player = sit(game_of(fighter("ash", (2, 6), "lasgun", gang="A"), fighter("bole", (9, 6), gang="B")))
    game = player.session.game
    player.press("Battle", "Start a battle", "Show")
    player.fill("Caption", "First.")
    player.fill("Caption", "Second.")
    seen = []
    for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Page Up", "Page Down", "Ctrl+Z"):
        player.key(key)
        seen.append((game.cursor, game.history[1].caption))
    assert seen == [(1, "First."), (1, ""), (1, "First."), (0, "First."), (1, "First."), (0, "First.")]


def test_a_check_at_the_table_is_as_it_was_left_after_a_tour_and_a_check_made_during_it(sit):
    player = sit("cargo-spur", size=(1280, 720))
    player.press("Table", "Clear gangs", "Missed", "Other…")
    player.fill("Search", "lasgun")
    player.press("Lasgun")
    for place in ((26.5, 9.5), (35, 6)):
        player.click(place)
    before = player.state
    player.press("Show", "Play the guided tour")
    player.key("T", "C", "F9", "Esc")
    assert player.state is before and [base.name for base in before.loose_bases] == ["A", "B"]
    player.press("Table")
    assert player.can("Lasgun") and player.can("Breached")
    player.key("M")
    assert player.session.game is player.session.main


def test_a_recording_lasts_as_long_as_its_chapter_and_ends_on_its_last_picture(played, tmp_path):
    recording = Recording(played.history, "A failed leap", (480, 270), DARK, "plain")
    recording.write(tmp_path / "leap.gif", lambda seconds: None)
    with Image.open(tmp_path / "leap.gif") as film:
        lasts = sum(frame.info["duration"] for frame in ImageSequence.Iterator(film)) / 1000
        assert film.n_frames > 20 and lasts == pytest.approx(recording.seconds, abs=0.4)
        last = film.convert("RGB")
    errors = [
        max(abs(a - b) for a, b in zip(last.getpixel((x, y)), recording.surface.get_at((x, y)), strict=False))
        for x in range(0, 480, 7)
        for y in range(0, 270, 7)
    ]
    assert max(errors) < 40


def test_it_pauses_from_the_strip(sit):
    player, tour = touring(sit)
    player.move((600, 20))
    player.draw()
    player.press("Pause")
    player.wait(60)
    player.move((600, 21))
    player.draw()
    assert tour.place == 0 and player.can("Play")


def test_at_true_scale_it_follows_the_action_unless_there_are_real_models(sit):
    player = sit("airlock-nine", size=(1280, 720))
    player.press("Show", "Calibrate…")
    player.fill("Across", "20")
    player.press("Lock at true scale", "Play the guided tour")
    player.key("4")
    player.wait(2)
    audience, box = player.app.projector.audience, player.app.presenter.tour.stop.box
    assert all(player.surface.get_rect().collidepoint(audience.camera.to_screen(at)) for at in (box[:2], box[2:]))
    player.key("F8")
    assert audience.at_true_scale


def test_taking_over_at_a_question_keeps_its_shot_on_show(sit):
    player, tour = touring(sit)
    place = next(place for place, stop in enumerate(tour.stops) if stop.asking)
    player.app.presenter.back_to_the_tour(place)
    player.key("T")
    assert player.app.toolbox.tool.check.title == "Vex → Krag"


def test_on_a_slow_machine_the_operators_picture_waits_for_the_rooms_but_not_for_long(sit, monkeypatch):
    player = sit("airlock-nine", displays=[(1920, 1080), (1280, 720)], size=(1280, 720))
    player.press("Show", "Play the guided tour")
    operator, drawn, ticks = player.app.operator, [], iter(range(10**9))
    monkeypatch.setattr(operator.view, "clock", lambda: next(ticks))  # a second each time that it is read
    monkeypatch.setattr(operator, "draw", lambda *given, draw=operator.draw: drawn.append(player.now) or draw(*given))
    for _ in range(75):
        player.wait(1 / 60)
        assert player.can("Pause")
    assert len(drawn) == 2  # one for each 0.5 s
    player.move((600, 300))
    player.wait(1 / 60)
    assert drawn[-1] == player.now
