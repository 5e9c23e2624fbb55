"""The audience's view, true scale and the keystone."""

import math
import random
from dataclasses import replace

import pygame
import pytest

from simulator.files.settings import Calibration
from simulator.ui.kit.theme import THEMES, mix
from simulator.ui.projector.calibration import first_guess, table_camera, with_corner
from tests.making import fighter, game_of, obstacle, room

TWO = {"size": (1280, 720), "displays": [(1280, 720), (1920, 1080)]}
TILTED = Calibration(((300, 120), (1650, 160), (1800, 980), (150, 940)), 36, 24, True)


def duel(*others, **tables):
    return game_of(fighter("ash", (2, 6), "lasgun", gang="A"), fighter("bole", (9, 6), gang="B"), *others, **tables)


def shown(player):
    return [words for words, _ in player.app.projector.labels]


def picture(player):
    return pygame.image.tobytes(player.projected, "RGB")


def on_projector(player, kind, pixel):
    player.controls.handle_projected(pygame.Event(kind, pos=pixel, button=1), 1.0)
    player.draw()


def calibrate(player, across):
    player.press("Show", "Calibrate…")
    player.fill("Across", across)
    player.press("Lock at true scale")


def test_show_gives_the_room_the_line_and_the_verdict(sit, written):
    player = sit(duel(), **TWO)
    player.press("Show", "Projector")
    assert "Breach 11%" in shown(player) and "PROJECTOR: LIVE" in player.labels
    assert "ash → bole, lasgun, 66.7% to hit. A miss carries on to the hull, and can breach it." in written


def test_with_one_display_the_view_takes_over_and_the_pointer_still_works(sit):
    player = sit(duel(), size=(1280, 720))
    player.key("F5", "F7")
    player.wait(5)
    assert not player.app.gui.controls
    player.drag("bole", (9, 3))
    assert player.state.fighters["bole"].at == pytest.approx((9, 3), abs=0.02)
    player.key("Esc")
    assert player.can("Boards")


def test_the_view_follows_holds_freezes_and_blacks_out(sit):
    player = sit(duel(), **TWO)
    player.press("Show", "Projector")
    audience, whole = player.app.projector.audience, player.app.projector.audience.camera.scale
    player.key("+", "+")
    assert audience.camera.scale > 1.2 * whole
    player.press("Holds still")
    held = audience.camera
    player.key("F")
    assert audience.camera == held
    player.press("Freeze")
    frozen = picture(player)
    player.press("Rehearse")
    player.drag("bole", (9, 3))
    assert picture(player) == frozen
    player.press("Show", "Freeze")
    assert picture(player) != frozen
    player.press("Black out")
    assert not any(picture(player))


def test_real_models_get_rings_in_place_of_bases(sit):
    player = sit(duel(), **TWO)
    player.key("F5", "M")
    spot = tuple(map(round, player.app.projector.audience.camera.to_screen((1.57, 6))))  # on the base's rim
    blue = pytest.approx(THEMES["dark"].gangs[0], abs=30)
    assert player.projected.get_at(spot)[:3] == blue
    player.key("F8")
    assert player.projected.get_at(spot)[:3] != blue and "ash" in shown(player)


def test_a_secret_leaves_no_trace_on_the_projector(sit):
    plain = sit(duel(), **TWO)
    game = duel(fighter("spy", (5, 7.2), "boltgun", gang="B"), feature=[obstacle(4, 2, 5, 4, height=3, id="cache")])
    game.play(do="secret", things=["spy", "cache"])
    player = sit(game, **TWO)
    for one in (plain, player):
        one.key("F5", "S")
        one.click("ash")
        one.point("bole")
    assert {"spy", "Secret", "Breach 6%"} <= set(player.labels) and picture(player) == picture(plain)
    for one in (plain, player):
        one.key("Esc", "Esc", "Esc", "M")
        one.click((11, 11))
    player.drag("spy", (5, 9), drop=False)
    assert picture(player) == picture(plain)
    player.up()
    player.wait(0.1)
    assert player.state.fighters["spy"].at != (5, 7.2) and picture(player) == picture(plain)


def test_a_calibrated_tile_is_twelve_table_inches_of_pixels(sit):
    player = sit(game_of(tile=[room(), room("far", (24, 12))]), **TWO)
    calibrate(player, '43.2"')
    # The first frame is 36 pixels to its nominal inch, so 1,296 pixels measured 43.2", which is 30 to the inch.
    hull = pygame.mask.from_threshold(player.projected, THEMES["dark"].hull, (2, 2, 2))
    x, y = map(round, player.app.projector.audience.camera.to_screen((6, 6)))
    left, right = (next(i for i in range(400) if hull.get_at((x + way * i, y))) for way in (-1, 1))
    up, down = (next(i for i in range(400) if hull.get_at((x, y + way * i))) for way in (-1, 1))
    assert (left + right, up + down) == pytest.approx((360, 360), abs=5)  # the hull's stroke laps 2 pixels inwards


def test_true_scale_ignores_zooming_and_pans_by_whole_tiles(sit):
    player = sit(duel(), **TWO)
    calibrate(player, "36")
    audience = player.app.projector.audience
    before = audience.camera
    player.point("ash")
    player.wheel(4)
    player.session.play(do="add-tile", kind="corridor", at=(-6, 3))
    player.key("Shift+Left", "T")
    assert audience.camera == before
    player.press("Show", "→", "↓")
    assert audience.camera == replace(before, centre=(before.centre[0] + 12, before.centre[1] + 12))


def test_dragged_corners_put_the_tables_rectangle_on_whole_board_inches(sit):
    player = sit(duel(), **TWO)
    player.press("Show", "Calibrate…")
    for start, end in zip(first_guess((1920, 1080)).corners, TILTED.corners, strict=True):
        on_projector(player, pygame.MOUSEBUTTONDOWN, start)
        on_projector(player, pygame.MOUSEMOTION, end)
        on_projector(player, pygame.MOUSEBUTTONUP, end)
    player.press("Lock at true scale")
    camera = player.app.projector.audience.camera
    (x, y), *others = map(camera.to_board, TILTED.corners)
    assert others == [pytest.approx(at) for at in ((x + 36, y), (x + 36, y + 24), (x, y + 24))]
    assert (round(x, 6) % 12, round(y, 6) % 12) == (0, 0)
    on_projector(player, pygame.MOUSEBUTTONDOWN, camera.to_screen((4, 5)))
    assert player.app.projector.ping.at == pytest.approx((4, 5))

    player.key("R")
    player.drag((1, 1), (4, 5))
    assert '5.00"' in shown(player)
    middle = tuple(map(round, camera.to_screen((2.5, 3))))
    assert player.projected.get_at(middle)[:3] == THEMES["dark"].text


def test_the_keystone_maps_there_and_back_however_the_corners_are_dragged():
    dice, size = random.Random(4), (1920, 1080)
    calibration = first_guess(size)
    for _ in range(150):
        calibration = with_corner(calibration, dice.randrange(4), (dice.uniform(0, 1920), dice.uniform(0, 1080)), size)
        camera = replace(table_camera(calibration, size), centre=(7, 9), turns=dice.randrange(4))
        pixel = dice.uniform(0, 1920), dice.uniform(0, 1080)
        assert math.dist(camera.to_screen(camera.to_board(pixel)), pixel) < 1e-6
    assert calibration != first_guess(size)


@pytest.mark.parametrize("displays", [[(1280, 720)], [(1280, 720), (1024, 768)]], ids=["gone", "another resolution"])
def test_a_calibration_is_kept_for_its_display_and_missed_aloud(sit, displays):
    calibrate(sit(duel(), **TWO), "40")
    other = sit(duel(), size=(1280, 720), displays=displays)
    assert other.notice.startswith("True scale is off") and not other.app.projector.on
    other.key("F5")
    assert not other.app.projector.locked
    again = sit(duel(), **TWO)
    again.key("F5")
    assert not again.notice and again.app.projector.audience.camera.scale == pytest.approx(1296 / 40)
    again.displays = displays
    again.settle()
    assert again.notice and not again.app.projector.locked


def test_damaged_settings_are_reported_and_left_alone(sit, tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 2}')
    player = sit(duel(), **TWO)
    assert "settings.json" in player.notice
    player.press("Settings", "Bright")
    assert player.app.gui.theme.name == "bright" and (tmp_path / "settings.json").read_text() == '{"format": 2}'


def contrast(first, second):
    """As WCAG defines it."""
    linear = [
        [c / 12.92 if (c := part / 255) <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for part in one]
        for one in (first, second)
    ]
    low, high = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in linear)
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_the_contrast_to_be_read_across_a_room(theme):
    inks = [theme.text, theme.dim, theme.accent, theme.stray, theme.good, theme.air, theme.drift, *theme.gangs]
    for ink in inks:
        assert min(contrast(ink, ground) for ground in (theme.space, theme.panel)) >= 7, ink
        assert contrast(ink, theme.raised) >= 4.5, ink
    assert min(contrast(theme.danger, ground) for ground in (theme.panel, theme.raised, theme.ink)) >= 4.5  # a true red
    assert contrast(theme.text, theme.room) >= 7 and contrast(theme.dim, theme.room) >= 4.5  # names, on their halo
    assert min(contrast(theme.ink, fill) for fill in (theme.accent, *theme.gangs)) >= 7
    assert contrast(mix(theme.dim, theme.panel, 0.14), theme.panel) >= 4.5  # a button that cannot be pressed


@pytest.mark.parametrize("dragging", [False, True])
def test_a_friends_reach_and_path_do_not_bend_round_a_secret(sit, dragging):
    game = duel(fighter("spy", (4, 4), gang="A"), feature=[{"id": "hole", "kind": "pitfall", "at": [3, 9.5]}])
    game.play(do="secret", things=["spy", "hole"])
    moved = duel(fighter("spy", (11, 1), gang="A"), feature=[{"id": "hole", "kind": "pitfall", "at": [10, 10]}])
    moved.play(do="secret", things=["spy", "hole"])
    players = sit(game, **TWO), sit(moved, **TWO)
    for player in players:
        player.key("F5", "M")
        player.click("ash")
        player.drag("ash", (5, 3), drop=False) if dragging else player.point((5, 3))
    assert picture(players[0]) == picture(players[1])


def test_calibrating_shows_the_room_and_esc_keeps_the_corners_for_next_time(sit):
    player = sit(duel(), size=(1280, 720))
    player.press("Show", "Calibrate…", "→")
    projector, moved = player.app.projector, player.app.projector.draft
    assert projector.on and moved != first_guess((1280, 720))
    player.key("Esc")
    assert not projector.draft and not projector.calibration
    player.press("Calibrate…")
    assert projector.draft == moved


def test_with_one_display_the_details_change_the_gun(sit):
    player = sit(duel(), size=(1280, 720))
    player.key("F5")
    player.press("Details", "Weapon", "Other…", "Lascannon")
    assert player.app.toolbox.tool.check.shot.weapon.name == "lascannon"


def test_the_board_makes_room_for_the_details(sit):
    player = sit(duel(tile=[room(), room("far", (24, 0))]), size=(1280, 720))
    player.key("F5")
    player.press("Details")
    x, _ = player.app.projector.audience.camera.to_screen((36, 6))
    assert 640 < x < player.app.sheet.left


def test_after_a_shot_the_room_reads_what_came_of_it(sit, written):
    player = sit(duel(), **TWO)
    player.press("Show")
    player.session.play(do="shoot", fighter="ash", target="bole", dice={"hit": 6, "wound": 6, "injury": "out"})
    player.settle()
    assert any(line.startswith("Ash fires") and line.endswith("Bole is Out of Action.") for line in written)


def test_the_details_are_kept_from_the_room_while_there_is_a_secret(sit):
    player = sit(duel(fighter("spy", (5, 7), gang="B", secret=True)), size=(1280, 720))
    player.key("F5")
    assert not player.can("Details")


def test_with_one_display_no_question_or_refusal_names_a_secret(sit, written):
    player = sit(duel(fighter("spy", (5, 7.3), gang="B", secret=True)), size=(1280, 720))
    player.key("F5")
    written.clear()
    player.session.play_with_my_dice(do="shoot", fighter="ash", target="bole", dice={"hit": 1, "firepower": 1})
    player.settle()
    assert player.session.prompt.question.name == "stray"
    player.key("Esc")
    player.session.play(do="place", fighter="ash", to=(5, 7.3))
    player.draw()
    assert "spy" in player.notice and not any("spy" in words.lower() for words in written)


def test_a_secret_vault_takes_its_wall_and_door_with_it():
    game = game_of(setting="zone-mortalis", size=(36, 36), tile=[])
    game.play(do="add-feature", kind="secure-vault", at=(18, 18), secret=True)
    public = game.in_public().state
    assert game.state.doors and game.state.layout.walls
    assert not (public.doors or public.layout.walls or public.layout.features)


def test_with_one_display_the_strip_covers_no_label(sit):
    player = sit("cargo-spur", size=(1280, 720))
    player.key("F5")
    labels, buttons = dict(player.app.projector.labels), [control.rect for control in player.app.gui.controls]
    assert "Breach 7%" in labels and buttons and all(rect.collidelist(buttons) < 0 for rect in labels.values())


def hidden_after_a_move():
    game = duel(fighter("spy", (5, 9), gang="B"))
    game.play(do="move", fighter="spy", to=(5, 10))
    game.play(do="move", fighter="ash", to=(2, 4))
    game.play(do="secret", things=["spy"])
    return game


def test_steps_from_before_a_secret_do_not_give_it_away(sit, written):
    player = sit(hidden_after_a_move(), size=(1280, 720))
    player.key("End", "F5")
    written.clear()
    for key in ["Page Up"] * 3 + ["Page Down"] * 3:
        player.key(key)
        player.settle()
    player.key("Tab")
    player.press("Play my steps")
    for _ in range(3):
        player.wait(2)
    assert any("ash moves" in words.lower() for words in written)
    assert not any("spy" in words.lower() for words in written)


def test_with_one_display_and_a_secret_a_tour_ends_on_the_rooms_view(sit):
    player = sit(hidden_after_a_move(), size=(1280, 720))
    player.key("F5", "Tab")
    player.press("Play my steps")
    player.key("Esc")
    assert player.app.projector.takes_over and not player.app.presenter.tour
    player.key("Esc")
    assert not player.app.projector.on


def test_with_one_display_a_battle_says_what_comes_next(sit, written):
    game = duel()
    game.play(do="start-battle")
    player = sit(game, size=(1280, 720))
    player.key("M", "F5")
    assert player.can("Roll for Priority") and any("into place" in words for words in written)
    player.key("Enter")
    assert game.state.battle.phase == "action"


def test_at_true_scale_the_details_keep_away_from_the_fighter(sit):
    player = sit(duel(tile=[room(), room("far", (24, 0))]))
    player.key("F5")
    player.app.projector.keep(TILTED)
    player.session.play(do="place", fighter="ash", to=(33, 6))
    player.press("Details")
    assert player.app.sheet.right < player.app.projector.audience.camera.to_screen((33, 6))[0] - 500


@pytest.mark.parametrize(
    ("typed", "inches"),
    [("4 ft", 48), ("4'", 48), ("3 feet 6", 42), ("3'6\"", 42), ("127 cm", 50), ("1,27 m", 50), ('47½"', 47.5)],
)
def test_the_frame_is_typed_as_any_tape_reads(sit, typed, inches):
    player = sit(duel(), **TWO)
    calibrate(player, typed)
    assert player.app.projector.calibration.across == pytest.approx(inches)


def test_a_calibration_is_forgotten_while_the_projector_is_off(sit):
    player = sit(duel(), **TWO)
    player.press("Show")
    assert not player.controls_named("Forget")
    calibrate(player, "36")
    player.press("Off", "Forget")
    settings = player.app.preferences.settings
    assert not settings.calibrations and not settings.last_display and not player.app.projector.on
