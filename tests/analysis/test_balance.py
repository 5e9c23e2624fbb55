"""The search for a cure, on battles with a known edge, and the edits that real battles suggest."""

import math
from dataclasses import replace
from random import Random

import pytest

from simulator import BadFile, Game, IllegalStep, load
from simulator.analysis.balance import Edit, Proposal, balance, search
from simulator.analysis.balance.edits import is_legal
from simulator.analysis.rehearsal import Report, rehearse
from simulator.analysis.rehearsal.battles import Setup
from simulator.analysis.rehearsal.outcomes import Lane, Trail
from simulator.analysis.rehearsal.squares import Squares
from simulator.model.events import Moment
from tests.analysis.lopsided import race
from tests.analysis.stand_ins import chance, stand_in, tossed
from tests.making import board_text, corridor, door, game_of, markers, obstacle, ours, refused, room, theirs


def cure(seed=0, battles=2000):
    return balance(game_of(**race()), battles, seed, cores=1)


def made(proposal):
    return [int(edit.subject) for edit in proposal.edits]


def test_one_edit_is_preferred_to_two_that_do_as_much_and_is_confirmed_on_fresh_seeds(monkeypatch):
    played = stand_in(monkeypatch, 1.5, [0, 0.75, -0.5, 1.5, 0.75, 0])
    found = cure()
    assert found.result == "cured" and made(found) == [3] and found.battles == len(played) <= 2000
    fresh = [number for _, number in played if number >= search.FIRST_FRESH]
    assert len(set(fresh)) == len(fresh) >= found.after.decided > 400
    searched = [edits for edits, number in played if number < search.FIRST_FRESH]
    assert searched.count((2,)) < searched.count((3,)) / 2  # the harmful one was dropped early
    assert all((edits, 1) in played for edits in searched)  # on the same seeds


def test_what_is_called_a_cure_is_nearly_always_one(monkeypatch):
    misses = []
    for seed in range(12):
        effects = [Random(f"{seed}/{n}").uniform(-0.2, 1) for n in range(6)]
        stand_in(monkeypatch, 1.2, effects)
        if (found := cure(seed, 1200)).result == "cured":
            misses.append(abs(chance(1.2 - sum(effects[n] for n in made(found))) - 0.5))
    assert len(misses) >= 8 and sum(miss > 0.08 for miss in misses) <= 1


def test_a_fair_board_is_left_alone(monkeypatch):
    stand_in(monkeypatch, 0, [1, 1])
    found = cure()
    assert (found.result, found.edits) == ("fair already", ()) and found.verdict.endswith("It needs no edit.")


def test_a_board_that_a_far_stronger_gang_hides_is_cured_in_a_mirror_match(monkeypatch):
    played = stand_in(monkeypatch, 1.0, [0, 1.0], gang=6)
    found = cure()
    assert found.result == "cured" and made(found) == [1] and len(played) <= 2000
    assert found.as_json()["mirror"] and "mirror match of Red" in found.verdict


def test_when_nothing_helps_it_says_so(monkeypatch):
    stand_in(monkeypatch, -2, [0, 0, 0])
    found = cure()
    assert (found.result, found.edits) == ("no cure", ())
    assert found.verdict.startswith("No cure was found") and "favours the east side" in found.verdict


def test_half_a_cure_is_not_called_one(monkeypatch):
    stand_in(monkeypatch, 2.5, [1.5, 0])
    found = cure()
    assert found.result == "improved" and 0 in made(found) and found.verdict.startswith("No cure was confirmed")


def test_an_edit_that_only_makes_draws_is_no_cure(monkeypatch):
    stand_in(monkeypatch, 2, [2, 0], stalemates=[0])
    assert cure().result == "no cure"


def test_real_battles_on_a_lopsided_board_suggest_moving_its_objective_to_the_middle():
    game = game_of(**race((5, 6), fighter=[ours("me", (8, 6)), theirs("foe", (28, 6))]))
    clues = rehearse(game, 8, cores=1)
    edits, _ = search.ideas_for(clues.setup, clues.outcomes, ())
    moves = [edit.comes[0] for edit in edits if edit.steps[0]["do"] == "move-objective"]
    assert min(math.dist(to, (18, 6)) for to in moves) < 2.1
    assert game.cursor == 0


@pytest.fixture(scope="module")
def ring():
    """A U of corridors. The west side shoots from beside a crate, and wins. The east side has a long walk."""
    tiles = [room("a"), corridor("w", (3, 12), open="NE"), corridor("s", (9, 12), open="EW")]
    tiles += [corridor("t", (15, 12), open="EW"), corridor("e", (21, 12), open="NW"), room("b", (18, 0))]
    game = game_of(
        ours("me", (2, 2)),
        theirs("foe", (28, 2)),
        tile=tiles,
        door=[door("a", "w", "open"), door("b", "e", "locked")],
        feature=[obstacle(5, 7, 7, 8, id="crate")],
        zone=[{"gang": "Red", "tiles": ["a"]}, {"gang": "Blue", "tiles": ["b"]}],
        objective=markers((6, 15)),
    )
    squares, luck = Squares(game.state.deck.bounds), Random(0)
    ways = [(2, 2), (6, 6), (6, 15)], [(28, 2), (19, 6), (24, 11), (24, 15)]
    trails = tuple(Trail(side, False, squares.crossed([way])) for side, way in enumerate(ways))
    outcomes = [tossed(number, luck, side=3) for number in range(1, 21)]
    lanes = (Lane(0, (6, 6.3), (17, 15)),)
    outcomes = [replace(one, rounds=10, holders=one.sides[:1], lanes=lanes, trails=trails) for one in outcomes]
    return Report(Setup.of(game), outcomes)


def test_each_kind_of_edit_follows_from_what_the_battles_showed(ring):
    edits, choices = search.ideas_for(ring.setup, ring.outcomes, ())
    steps = [step for edit in edits for step in edit.steps]
    assert {edit.kind for edit in edits} == {"cover", "objective", "door", "zone", "vent"}
    assert {"do": "remove-feature", "feature": "crate"} in steps
    assert {(s["door"], s["state"]) for s in steps if s["do"] == "door"} == {
        ("a:w", "closed"),
        ("a:w", "locked"),
        ("b:e", "open"),
    }
    assert all(step["to"][0] > 6 for step in steps if step["do"] == "move-objective")
    (vent,) = (edit for edit in edits if edit.kind == "vent")
    assert sorted(vent.comes) == [(12, 6), (18, 6)]
    barricade = next(edit for edit in edits if "barricade" in edit.words)
    assert 13 < barricade.at[0] < 17
    assert all(len({(edits[n].kind, edits[n].subject) for n in choice}) == len(choice) <= 4 for choice in choices)
    for edit in edits:
        game = Game([Moment(ring.state)])
        before = game.check()
        game.play(do="edits", steps=edit.steps)
        assert game.check()["errors"] == [] and game.check()["warnings"] == before["warnings"]


def edit_of(*steps):
    return Edit("cover", "", "", "", steps, 1, ((0, 0),))


def test_an_edit_may_not_part_the_gangs_nor_spoil_the_boards_own_steps():
    state, script = game_of(**race()).state, [{"do": "move", "fighter": "me", "to": [6, 6]}]
    wall, crate = (
        {"do": "add-feature", **obstacle(*box, height=3, impassable=True)} for box in ((17, 0, 19, 12), (5, 5, 7, 7))
    )
    assert not is_legal(state, (), [edit_of(wall)])
    assert is_legal(state, (), [edit_of(crate)]) and not is_legal(state, script, [edit_of(crate)])


def test_several_edits_are_one_step_and_either_all_happen_or_none():
    game = game_of(**race((6, 6)))
    steps = [{"do": "move-objective", "at": [6, 6], "to": [18, 6]}, {"do": "add-objective", "at": [18, 2]}]
    refused(game, "void", "edits", steps=[*steps, {"do": "add-objective", "at": [99, 99]}])
    refused(game, "step of its own", "edits", steps=[{"do": "start-battle"}])
    game.play(do="edits", steps=steps)
    assert game.state.objectives == ((18, 6), (18, 2)) and game.undo() and game.state.objectives == ((6, 6),)


def test_the_written_board_keeps_its_comments_and_replaces_nothing(ring, tmp_path):
    (file := tmp_path / "mine.toml").write_text("# My own board\n" + board_text(**race((6, 6))) + "# The end\n")
    game, moved = load(file), edit_of({"do": "move-objective", "at": [6, 6], "to": [18, 6]})
    proposal, before = Proposal(ring, 0, (moved,)), file.read_text()
    with pytest.raises(BadFile, match="there already"):
        proposal.write(game, file)
    assert file.read_text() == before
    proposal.write(game, file, force=True)
    assert file.read_text() == before.replace("at = [6, 6]", "at = [18, 6]")


def test_what_cannot_be_balanced_is_refused():
    game = game_of(**race())
    with pytest.raises(IllegalStep, match="from 100 to 50,000"):
        balance(game, 10)
    game.play(do="start-battle")
    game.play(do="priority")
    with pytest.raises(IllegalStep, match="under way"):
        balance(game)
