from simulator.analysis.opponent import next_step
from tests.making import game_of, ours, row_of_rooms, theirs


def in_battle(sit, *fighters):
    game = game_of(*fighters, tile=row_of_rooms(3))
    game.play(do="start-battle")
    game.play(do="priority", dice={"priority": [6, 1]})
    player = sit(game, size=(1280, 720))
    player.session.go_to(len(game.history) - 1)
    player.settle()
    return player


def played(player):
    return [moment.step["do"] for moment in player.session.game.history[3:]]


def test_suggest_gives_the_reason_and_one_tap_plays_the_whole_activation(sit, written):
    player = in_battle(sit, ours("me", (15, 6), "lasgun"), theirs("foe", (21, 6), stats={"m": 0}))
    player.press("Suggest")
    assert "Suggested for me" in written and "Aim and shoot foe with the lasgun" in " ".join(written)
    assert {"Shoot"} <= set(player.labels) and not played(player)
    player.press("Play it")
    for _ in range(3):
        player.wait(10)
    assert played(player) == ["activate", "aim", "shoot"]


def test_it_is_for_the_chosen_fighter_and_an_undo_stops_the_rest(sit, written):
    player = in_battle(sit, ours("me", (2, 6), "lasgun"), ours("pal", (2, 2), "flail"), theirs("foe", (30, 6)))
    player.click("pal")
    player.press("Suggest")
    assert "Suggested for pal" in written and "Move" in player.labels
    player.control("Play it").widget.press()
    player.key("Ctrl+Z")
    for _ in range(3):
        player.wait(10)
    assert played(player) == ["activate"] and player.session.game.cursor == 2


def test_there_is_no_suggestion_on_the_opponents_turn_and_it_is_sharp_unless_quick_is_chosen(sit):
    player = in_battle(sit, ours("me", (2, 6), "lasgun"), theirs("foe", (20, 6)))
    game, autoplay = player.session.game, player.app.commands.autoplay
    expected = next_step(game.state, ["Red"], "sharp")
    player.press("Battle")
    assert player.control("Sharp").widget.on
    autoplay.take(["Red"])
    player.wait(10)
    assert game.history[3].step == expected and not player.controls_named("Suggest")
    player.press("Battle", "Quick")
    assert autoplay.opponent == "quick"


def test_its_odds_are_those_of_the_whole_aimed_shot(sit, written):
    me = ours("me", (15, 6), "lasgun", wargear=["gun skull"])
    player = in_battle(sit, me, theirs("foe", (21, 6), stats={"m": 0, "t": 10, "w": 5}))
    player.press("Suggest")
    assert "Aim and shoot foe with the lasgun." in " ".join(written)
    assert written[written.index("Hits foe") - 1] == "91.7%"  # 2+, or else the skull's 4+
