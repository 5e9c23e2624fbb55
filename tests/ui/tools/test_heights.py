"""Setting heights, and seeing what they do to a shot."""

import pygame
import pytest

from simulator.ui.board import eye_view
from tests.making import duel, game_of, needs, obstacle, ours, table_of, theirs


def aiming(sit, game, **keys):
    player = sit(game, **keys)
    player.session.selection.select(["me"])
    player.key("S")
    player.point("foe")
    return player


def test_the_panel_shows_what_hides_the_target_and_i_puts_it_away(sit, written):
    player = aiming(sit, duel("lasgun", feature=[obstacle(5, 4, 6, 8, height=1)]))
    assert any("the obstacle" in words for words in written) and not player.app.operator.view.inset.rect
    before = pygame.image.tobytes(player.surface.subsurface(player.app.frame.side), "RGB")
    player.key("I")
    assert before != pygame.image.tobytes(player.surface.subsurface(player.app.frame.side), "RGB")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("at", [(2, 2), (70, 2), (2, 46), (70, 46)])
def test_the_audiences_inset_covers_neither_fighter(sit, size, at):
    game = table_of(ours("me", (36, 24), "long rifle"), theirs("foe", at), size=(72, 48))
    player = aiming(sit, game, size=(1280, 720), displays=[(1280, 720), size])
    player.key("F5")
    audience = player.app.projector.audience
    assert player.projected.get_rect().contains(rect := audience.view.inset.rect)
    assert not rect.clipline(*map(audience.camera.to_screen, ((36, 24), at)))


def test_the_scenery_is_drawn_once_and_only_when_the_pointer_rests(sit, monkeypatch):
    player, drawn, real = (
        aiming(sit, duel("lasgun", (2, 6), (7, 6), theirs("other", (7, 9)))),
        [],
        eye_view.things_within,
    )
    monkeypatch.setattr(eye_view, "things_within", lambda *given: (drawn.append(1), real(*given))[1])
    player.move(player.pixel("other"))
    player.wait(0.01)
    assert not drawn and player.app.wait <= 0.1
    player.settle()
    player.point("other")
    assert len(drawn) == 1


def test_the_projector_shows_the_inset(sit):
    player = aiming(sit, duel("lasgun"), displays=[(1920, 1080), (1280, 720)])
    player.key("F5")
    assert player.app.projector.audience.view.inset.rect


def test_a_run_of_quarter_inches_is_one_step(sit):
    player = sit(game_of(feature=[obstacle(5, 5, 7, 7, height=1.1)]))
    player.key("T")
    player.press("Select")
    player.click((6, 6))
    player.key("U", "U")
    player.hold("Alt")
    player.wheel(1)
    player.key("J")
    assert player.state.layout.features[0].height == 1.5 and player.session.game.cursor == 1
    assert '1.5" high' in player.labels
    player.press("Impassable")
    assert player.state.layout.features[0].impassable


def test_terrain_is_placed_with_the_height_that_shows(sit):
    player = sit(game_of())
    player.key("T")
    player.press("Terrain", "Impassable")
    player.fill("Height of the next one", "2")
    player.point((6, 6))
    player.key("J")
    assert '1.75" high' in player.labels
    player.click((6, 6))
    assert [(piece.height, piece.impassable) for piece in player.state.layout.features] == [(1.75, True)]


def test_a_fighters_height_is_typed_or_stepped(sit):
    player = sit(duel("lasgun"))
    player.key("M")
    player.click("me")
    player.key("U")
    assert player.state.fighters["me"].height == 1.5
    player.press("Edit")
    player.fill("Height", '1.8"')
    player.fill("Height", "tall")
    assert player.state.fighters["me"].height == 1.8 and player.notice


def test_a_typed_modifier_and_fewer_firepower_dice_are_played(sit):
    player = aiming(sit, duel("heavy stubber", me={"stats": {"bs": 3}}))
    before = player.app.toolbox.tool.check.shot.need
    player.click("foe")
    player.press("Weapon", "1", "Weapon", "More detail")
    player.fill("Other modifier to hit", "-1")
    player.press("Roll it")
    assert needs(player.session.game, "hit") == [f"{before + 1}+"]
    assert player.session.game.moment.step["firepower"] == 1


def test_pitch_black_is_rolled_for_a_whole_table(sit):
    player = sit(table_of(ours("me", (2, 2))))
    player.key("T")
    player.press("Board", "Roll")
    assert set(player.state.visibility.values()) in ({3}, {6}, {12}, {24})


def test_the_tables_word_on_sight_is_given_and_taken_back(sit):
    player = aiming(sit, duel("lasgun"))
    player.press("More detail", "Hidden")
    assert not player.app.toolbox.tool.check.visible
    player.press("Hidden")
    assert player.app.toolbox.tool.check.visible


def test_a_juve_and_home_turf_are_chosen_in_the_window(sit):
    player = sit(duel("lasgun"))
    player.key("M")
    player.click("me")
    player.press("Edit", "Juve", "Rules", "Red")
    assert player.state.fighters["me"].rank == "juve" and player.control("Red").widget.on
