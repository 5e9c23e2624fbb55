"""A gang whose every fighter is secret is a secret too, in all that is made for others."""

import json

import pytest

from simulator import load
from simulator.analysis.rehearsal import rehearse
from simulator.analysis.rehearsal.page import write_page
from simulator.files.secrets import public_state, public_words, without_secrets
from tests.making import fighter, game_of, markers, ours, room, theirs

STRONG = {"bs": 2, "t": 8, "w": 6}
ZONE = {"gang": "Xenos Cult", "shape": [[4, 0], [8, 0], [8, 3], [4, 3]]}


def lurker(at=(6, 1.5), **keys):
    return fighter("zorblax", at, "plasma gun", **{"gang": "Xenos Cult", "secret": True, **keys})


def ambush(*fighters, **tables):
    return game_of(ours("me", (2, 6), "boltgun"), *fighters, **{"rules": {"rounds": 2}, **tables})


@pytest.mark.parametrize("others", [[], [theirs("foe", (10, 6), "boltgun")]])
def test_the_page_and_the_figures_for_others_name_no_secret_gang_even_when_it_wins(others, tmp_path):
    report = rehearse(ambush(lurker((6, 4), stats=STRONG), *others, objective=markers((6, 4.5))), 30, cores=1)
    assert "Xenos Cult" in report.verdict and report.objectives_held[0]["Xenos Cult"]
    write_page(tmp_path / "page.html", report, {})
    page, figures = (tmp_path / "page.html").read_text(encoding="utf-8"), report.for_others().as_json()
    for secret in ("xenos", "cult", "zorblax", "plasma"):
        assert secret not in page.lower() + json.dumps(figures).lower()
    assert figures["draws"] == report.draws + report.wins["Xenos Cult"]
    assert "Other results" in page and "a draw" not in page and "Nobody ever held" not in page


def test_a_page_can_be_made_when_every_fighter_is_secret(tmp_path):
    report = rehearse(game_of(lurker(), theirs("foe", (10, 6), secret=True)), 2, cores=1)
    write_page(tmp_path / "page.html", report, {})
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Xenos" not in page and "Blue" not in page


def test_a_gang_with_one_known_fighter_is_named():
    game = ambush(lurker(), fighter("acolyte", (10, 6), gang="Xenos Cult"), zone=[ZONE])
    assert list(rehearse(game, 1).for_others().wins) == ["Red", "Xenos Cult"]
    assert len(without_secrets(game.state).zones) == 1


def test_others_are_not_told_that_a_secret_fighter_sat_out():
    report = rehearse(ambush(theirs("foe", (10, 6)), lurker((30, 6)), tile=[room(), room("far", (24, 0))]), 2, cores=1)
    assert report.as_json()["cut_off"] == ["zorblax"]
    assert report.for_others().findings["idle"].words.startswith("Everyone could reach the enemy")


def test_others_are_not_shown_where_a_secret_fighter_fell():
    unarmed = fighter("zorblax", (6, 6), gang="Xenos Cult", secret=True, stats={"t": 1, "ws": 6, "s": 1})
    report = rehearse(game_of(ours("me", (2, 6), "boltgun", stats=STRONG), unarmed), 6, cores=1)
    assert report.loss_places and not report.for_others().loss_places


def test_the_room_and_exports_get_neither_the_name_nor_the_zone_of_a_secret_gang():
    game = ambush(theirs("foe", (10, 6)), lurker(), zone=[ZONE])
    assert public_state(game.state).zones == without_secrets(game.state).zones == ()
    assert public_words(game.state, "Red, then Xenos Cult") == "Red, then something"
    game.play(do="start-battle")
    game.play(do="priority")
    assert "Xenos Cult" in " ".join(game.log) and "Xenos" not in " ".join(game.in_public().log)


def test_what_is_not_simulated_is_named_but_a_secret_fighters_is_not_shared():
    game = load("airlock-nine")
    game.play(do="set", fighter="nyx", skills=["Tap Dance", "Fixer"])
    game.play(do="set", fighter="orrin", wargear=["lucky coin"])
    game.play(do="secret", things=["orrin"])
    report = rehearse(game, 1, cores=1)
    assert sorted(report.as_json()["not_simulated"]) == ["Tap Dance", "lucky coin"]
    assert report.for_others().caveat.startswith("Not simulated: Tap Dance. ")
