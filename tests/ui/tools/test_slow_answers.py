"""The figures that come of playing a whole step: when they arrive, what they say, and who may see them."""

from itertools import count

import pytest

from simulator.analysis.maps import make_map
from simulator.model.weapons import BARE_HANDS
from simulator.odds import preview, trial
from simulator.ui import picture
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Gui
from tests.making import area, duel, game_of, markers, ours, theirs, two_rooms

PIT = area("pitfall", 8.3, 1, 11.5, 11)


@pytest.fixture
def placed(monkeypatch):
    """Where each single line of text was last drawn."""
    places, real = {}, Gui.write

    def write(gui, words, *rest, **anchor):
        places[words] = real(gui, words, *rest, **anchor)
        return places[words]

    monkeypatch.setattr(Gui, "write", write)
    return places


@pytest.fixture
def tried(monkeypatch):
    """One entry for each preview that is begun."""
    begun = []
    monkeypatch.setattr(preview, "try_out", lambda *given: (begun.append(given), trial.try_out(*given))[1])
    return begun


def hover(player, place):
    """One frame, with the pointer still on the move."""
    player.move(player.pixel(place))
    player.wait(1 / 60)


def aiming_a_grenade(sit, **keys):
    player = sit(duel("frag grenade", (1.5, 6), (7, 6), feature=[PIT]), **keys)
    hover(player, (7, 6.8))
    return player, player.app.toolbox.tool


def test_input_breaks_off_a_slow_answer_and_the_odds_are_the_same_afterwards(sit):
    player, tool = aiming_a_grenade(sit)
    asked = count()
    player.input_waits = lambda: next(asked) >= 50
    player.settle()
    assert next(asked) < 70 and not tool.check.played and player.app.wait == 0
    player.input_waits = bool
    player.draw()
    assert tool.check.played.hurt == player.session.game.shot("me", tool.step["point"]).whole.hurt != {}


@pytest.mark.parametrize("key", "SBDHNCKM")
def test_no_step_is_played_through_while_the_pointer_moves_or_twice_at_rest(sit, tried, key):
    fighters = ours("me", (10, 6), "boltgun", "frag grenade"), theirs("foe", (5, 3))
    player = sit(game_of(*fighters, breach=markers((4, 0)), **two_rooms("closed", 6, 0)))
    player.key(key)
    if key == "C":
        player.click((10, 6))
        player.click((5, 3))
    tried.clear()
    for place in [(5, 3), (8, 0.1), (9, 0.1), (12, 6)]:
        hover(player, place)
    assert not tried
    player.settle()
    tried.clear()
    player.settle()
    assert not tried


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_nothing_in_the_panel_moves_when_the_figures_arrive(sit, placed, size):
    others = theirs("far", (7.5, 4)), ours("mate", (7.6, 5.1))
    player = sit(duel("boltgun", (1.5, 6), (6, 9), *others, feature=[PIT]), size=size)
    hover(player, "far")
    placed.clear()
    player.draw()
    before = {words: placed[words] for words in ("Hit", "More", "Roll it")}
    assert "far: …" in placed
    placed.clear()
    player.settle()
    assert "far: …" not in placed and before == {words: placed[words] for words in before}


def test_the_panel_shows_the_danger_to_the_shooter(sit, written):
    player = sit(duel("plasma pistol"))
    player.press("Weapon", "Plasma pistol (max)")
    assert "me hurt 8%" in written
    player.press("More detail")
    # The Ammo symbol, 1 in 6, and then 1-3 on a D6.
    assert {"Takes me Out of Action", "8.3%"} <= set(written)


def test_the_panel_says_when_its_figures_are_not_exact(sit, written):
    player, tool = aiming_a_grenade(sit)
    player.click(tool.step["point"])
    player.press("More detail")
    assert not tool.check.whole.exact and tool.check.caveat in written
    assert any(words.startswith("≈") for words in written)


def test_a_picture_shows_what_the_shoot_tool_does(sit, written, tmp_path, monkeypatch):
    monkeypatch.setattr(Canvas, "tag", lambda canvas, at, words, *rest: written.append(words))

    def shown(target):
        ghosts = {words.split()[0] for words in written if words.startswith(("Knockback ", "Recoil "))}
        found = {f"HOW IT LEAVES {target.upper()}", "Seriously Injured"} <= set(written) and ghosts == {
            "Knockback",
            "Recoil",
        }
        written.clear()
        return found

    player = sit(duel("boltgun", (4, 6), (8, 6)))
    player.press("More detail")
    assert shown("foe")
    picture.save_picture(player.session.game, tmp_path / "shot.png", (1600, 900))
    assert shown("foe")


def test_the_room_sees_no_danger_to_a_secret_fighter(sit, written):
    game = duel("flamer", (1.5, 6), (4, 5.6), ours("lurker", (7.6, 6)), ours("mate", (7.6, 5)), feature=[PIT])
    game.play(do="secret", things=["lurker"])
    player = sit(game, displays=[(1920, 1080), (1280, 720)])
    player.click("me")
    player.key("S", "F5", "Esc")
    player.click("me")
    player.click("foe")
    player.press("More detail")
    assert any("lurker" in words for words in written)
    room = [words for words, _ in player.app.projector.labels]
    assert any("pit" in words for words in room) and not any("lurker" in words for words in room)


def test_each_choice_of_weapons_shows_its_chance(sit, placed):
    game = duel("fighting knife", (5, 6), (5.99, 6))
    player = sit(game)
    player.key("M")
    player.click("me")
    player.press(next(c.widget.label for c in player.app.gui.controls if c.widget.label.startswith("Fight")))
    player.press("Weapon")
    assert "if foe strikes back" in placed
    # One attack with bare hands: a hit on 4+, a wound on 4+, and 4 faces of the Injury die.
    bare, drawn, write = player.control(BARE_HANDS.name).rect, [], player.app.gui.write
    player.app.gui.write = lambda words, *rest, **keys: (
        drawn.append((words, write(words, *rest, **keys))) or drawn[-1][1]
    )
    player.draw()
    assert any(words == "17%" and bare.contains(rect) for words, rect in drawn)


def test_the_scatter_map_follows_the_pointer_and_its_hazards_wait_for_a_rest(sit, tried, written):
    player, _ = aiming_a_grenade(sit)
    player.key("K")
    player.press("Scatter")
    tried.clear()
    for step in range(30):
        hover(player, (6.5, 5 + step / 50))
    while player.app.toolbox.tool.worker.work:
        player.session.tasks.running["map"]()
    assert player.app.toolbox.tool.worker.answer.facts["scatters"] and not tried
    for _ in range(20):
        player.wait(0.2)
    expected = make_map(player.session.game, "me", "scatter", point=player.app.toolbox.tool.aim)
    slow = expected.rows[len(player.app.toolbox.tool.worker.answer.rows) :]
    assert slow and all(label in written for label, _ in slow)
