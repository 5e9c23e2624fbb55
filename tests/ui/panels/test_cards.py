"""The answer in Rehearse's panel, and the names on its board."""

from fractions import Fraction
from itertools import combinations

import pytest

from simulator.model.words import whole_percent
from simulator.ui.kit.theme import DARK
from simulator.ui.kit.widgets import Gui
from simulator.ui.panels import cards
from simulator.ui.shell import staging
from tests.making import duel, feature, game_of, ours, table_of, theirs, two_rooms

SMALL = (1280, 720)


@pytest.fixture
def dealt(monkeypatch):
    """The last card drawn under each title and subject."""
    found, real = {}, cards.card

    def card(column, card):
        found[card.title, card.subject] = card
        real(column, card)

    monkeypatch.setattr(cards, "card", card)
    return found


def past_a_friend(**keys):
    return duel("lasgun", (2, 6), (9, 6), ours("mate", (5, 7.4)), **keys)


def test_each_card_has_the_faces_to_roll_and_the_chance(sit, dealt):
    """BS 4+ at Short range, a stray on 1-3, and S3 against the hull's T5."""
    sit(past_a_friend(), size=SMALL)
    shown = {title: (list(card.faces), card.chance) for (title, _), card in dealt.items()}
    assert shown == {
        "Hit": ([3, 4, 5, 6], Fraction(2, 3)),
        "Stray": ([1, 2, 3], Fraction(1, 6)),
        "Hull": ([5, 6], Fraction(1, 18)),
    }


def test_the_verdict_colours_whom_and_what_a_miss_can_hit(sit, monkeypatch):
    inks, write = set(), Gui.write

    def spy(gui, words, size, colour, *rest, **anchor):
        inks.add((words, colour))
        return write(gui, words, size, colour, *rest, **anchor)

    monkeypatch.setattr(Gui, "write", spy)
    sit(past_a_friend())
    assert {("miss", DARK.text), ("mate", DARK.stray), ("hull", DARK.danger)} <= inks


@pytest.mark.parametrize("in_battle", [False, True])
def test_a_usual_shot_needs_no_scrolling_in_a_small_window(sit, written, in_battle):
    game = duel("boltgun", (2, 6), (9, 6), ours("mate", (5, 7.4)), **({"mode": "battle"} if in_battle else {}))
    game.play(do="activate", fighter="me")
    player = sit(game, size=SMALL)
    player.session.selection.select(["me"])
    player.key("S")
    player.click("foe")
    assert {"Hit", "Stray", "Hull"} <= set(written) and any(words.startswith("me sees") for words in written)
    assert player.can("More detail") and not player.controls_named("Scroll down")


def test_a_fight_with_mixed_weapons_shows_each_save(sit, dealt):
    me, foe = ours("me", (5, 6), "fighting knife", "axe"), theirs("foe", (5.99, 6), wargear=["mesh armour"])
    player = sit(game_of(me, foe), size=SMALL)
    player.key("M")
    player.click("me")
    player.press("Fight: foe")
    card = dealt["Wound", "foe"]
    assert card.need == "3+ or 4+, by weapon"
    assert set(card.rows[0][1].split(" · ")) == {"fighting knife 6+", "axe 5+"}


def test_a_sidearms_profile_can_be_picked_for_a_fight(sit, dealt):
    player = sit(game_of(ours("me", (5, 6), "plasma pistol"), theirs("foe", (5.99, 6))))
    player.key("M")
    player.click("me")
    player.press("Fight: foe")
    player.press("Weapon")
    player.press("Plasma pistol (max)")
    assert set(dealt["Wound", "foe"].faces) == {2, 3, 4, 5, 6}  # S7 against T3


def test_those_at_a_door_are_thrown_on_a_failed_strength_test(sit, dealt):
    player = sit(game_of(ours("me", (10, 6)), **two_rooms("closed", 6, 1)), size=SMALL)
    player.key("D")
    player.point((12, 6))
    assert (list(dealt["Thrown", "me"].faces), dealt["Thrown", "me"].chance) == ([4, 5, 6], Fraction(1, 2))
    assert "The door between a and b. It is closed." in player.labels


def test_a_choice_is_answered_by_its_number(sit):
    player = sit(table_of(ours("me", (4, 4)), ours("mate", (6, 4)), ours("third", (8, 4)), theirs("foe", (30, 30))))
    for step in ({"do": "start-battle"}, {"do": "priority"}, {"do": "set", "fighter": "mate", "status": "out"}):
        player.session.play_unasked(**step)
    player.session.play(do="set", phase="end")
    player.session.play(do="end-phase")
    player.key(str(player.session.prompt.question.options.index("yes") + 1))
    moment = player.session.prompt.so_far if player.session.prompt else player.session.game.moment
    assert any("bottled out, by choice" in event.line for event in moment.events)


def test_the_active_fighter_stays_marked_and_selected(sit, monkeypatch):
    game, marked = past_a_friend(mode="battle"), []
    game.play(do="activate", fighter="me")
    player = sit(game)
    player.key("M")
    player.click("me")
    player.click((-1.5, 6))
    player.drag((8, 1), (10, 3))
    assert player.session.selection.ids == ["me"]
    monkeypatch.setattr(staging, "draw_active", lambda canvas, at, radius: marked.append(at))
    player.click("mate")
    assert set(marked) == {(2, 6)}


def test_a_tap_describes_terrain_where_it_is(sit):
    player = sit(game_of(ours("me", (2, 2)), feature=[feature("smokestack", (8, 8))]))
    player.key("M")
    player.click((8, 8))
    note = next(rect for words, rect in player.app.operator.labels if words.startswith("Smokestack"))
    assert note.inflate(160, 160).collidepoint(player.pixel((8, 8)))


def test_names_keep_still_by_their_bases_and_cover_nothing(sit):
    player = sit("cargo-spur", size=SMALL)
    bystanders = [one for one in player.state.on_board if one.name not in ("Vex", "Krag", "Vorn", "Brak")]
    places = []
    for target in ("vorn", "brak"):
        player.point(target)
        placed = player.app.operator.labels
        assert not any(a.colliderect(b) for (_, a), (_, b) in combinations(placed, 2))
        assert not any(rect.collidepoint(player.pixel(one.id)) for _, rect in placed for one in player.state.on_board)
        places.append([dict(placed)[one.name] for one in bystanders])
    assert places[0] == places[1]
    assert all(
        rect.inflate(50, 50).collidepoint(player.pixel(one.id)) for one, rect in zip(bystanders, places[0], strict=True)
    )


def test_only_a_certainty_reads_as_one():
    shares = (0, Fraction(1, 1000), Fraction(1, 8), Fraction(999, 1000), 1)
    assert [whole_percent(share) for share in shares] == ["0%", "<1%", "13%", ">99%", "100%"]
