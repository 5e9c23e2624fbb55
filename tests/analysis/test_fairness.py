"""The board apart from the gangs: pairs of battles, their statistics, mirror matches, footsteps and earlier runs."""

import json
from random import Random

import pytest

from simulator import BadFile, IllegalStep, load
from simulator.analysis.rehearsal import rehearse, runs
from simulator.analysis.rehearsal.battles import Setup, deployed
from simulator.analysis.rehearsal.fairness import Fairness, judged
from simulator.analysis.rehearsal.intervals import Proportion, differ, paired_share
from simulator.rules.battle.set_up import attacker_of
from tests.analysis.lopsided import race
from tests.analysis.stand_ins import GANGS, chance, outcome, tossed
from tests.making import board_text, game_of, markers, ours, room, theirs

SIDES = "the west side", "the east side"


@pytest.mark.parametrize(("side", "gang", "draws"), [(0, 0, 0), (0, 2, 0.2), (1, 0, 0.3), (1, -1.5, 0.1), (3, 0, 0)])
def test_the_intervals_hold_the_true_edges_19_times_in_20(side, gang, draws):
    luck, held = Random(1), [0, 0]
    red_at_home, red_away = chance(gang + side), chance(gang - side)
    truths = (red_at_home + 1 - red_away) / 2, (red_at_home + red_away) / 2
    for _ in range(300):
        found = Fairness.of([tossed(n, luck, side, gang, draws) for n in range(1, 61)], GANGS, SIDES, "compass")
        for place, edge in enumerate((found.side, found.gang)):
            held[place] += edge.low <= truths[place] <= edge.high
    assert min(held) >= 276  # 95%, less two and a half standard errors


def test_a_pair_that_shares_its_luck_counts_as_one_battle_and_not_two():
    """A rolled door might give a side both battles. The usual interval for 50 in 100 is 9.8% either way."""
    found = paired_share([(True, True), (False, False)] * 50)
    assert found.high - 0.5 == pytest.approx(0.098, abs=0.002)


def test_the_figures_are_of_decided_battles():
    winners = ["Red", "Blue", "Red", "Red", None, "Blue", None, None]
    found = Fairness.of([outcome(n, winner) for n, winner in enumerate(winners, 1)], GANGS, SIDES, "compass").as_json()
    assert (found["side"]["share"], found["gang"]["share"]) == (4 / 5, 3 / 5)
    nobody = {"share": None, "interval": [0, 1]}
    assert Fairness.of([outcome(1, None)], GANGS, SIDES, "compass").as_json() == {"side": nobody, "gang": nobody}


@pytest.mark.parametrize(
    ("side", "judgement"),
    [
        ((0.51, 0.47, 0.55), "fair"),
        ((0.52, 0.45, 0.59), "looks fair"),
        ((0.5, 0.2, 0.8), "unsure"),
        ((0.57, 0.49, 0.65), "unsure"),
        ((0.42, 0.35, 0.49), "unfair"),
    ],
)
def test_a_verdict_claims_no_more_than_its_interval(side, judgement):
    assert judged(Proportion(*side)) == judgement


def test_two_shares_differ_as_newcombe_says():
    """56 of 70 against 48 of 80, in Statistics in Medicine 17 (1998), differ by 0.05 to 0.33."""
    assert differ(Proportion(0.8, 0.692, 0.877), Proportion(0.6, 0.490, 0.700))
    assert not differ(Proportion(0.8, 0.692, 0.877), Proportion(0.66, 0.550, 0.760))


@pytest.fixture(scope="module")
def lopsided():
    return rehearse(game_of(**race((6, 6))), 16, cores=1)


def test_equal_gangs_on_a_lopsided_board_show_the_sides_edge(lopsided):
    found = lopsided.as_json()["fairness"]
    assert (found["side"]["share"], found["gang"]["share"]) == (1, 0.5)
    assert lopsided.verdict.startswith("The board favours the west side") and "stronger" not in lopsided.verdict
    assert lopsided.story(lopsided.outcomes[1]).startswith("Blue won from the west side")


def uneven():
    """Only Red is quick enough to reach the middle."""
    return game_of(**race((18, 6), fighter=[ours("me", (2, 6), stats={"m": 9}), theirs("foe", (34, 6))]))


def test_a_stronger_gang_on_a_symmetric_board_shows_the_gangs_edge():
    report = rehearse(uneven(), 16, cores=1)
    found = report.as_json()["fairness"]
    assert (found["side"]["share"], found["gang"]["share"]) == (0.5, 1)
    assert "The stronger gang is Red" in report.verdict and "try a mirror match" in report.verdict


def test_a_mirror_match_has_the_first_gang_on_both_sides():
    game = load("cargo-spur")
    game.play(do="secret", things=["vex"])
    setup = Setup.of(game, mirror=True)
    state = deployed(setup.opening(2).state)
    own, twins = ([f for f in state.fighters.values() if f.gang == gang] for gang in ("Orlock", "Orlock's twins"))
    assert len(state.fighters) == 20 and [(f.card, f.weapons, f.status) for f in own] == [
        (f.card, f.weapons, f.status) for f in twins
    ]
    assert all(f.at[0] > 36 for f in own if f.on_board) and all(f.at[0] < 12 for f in twins if f.on_board)
    assert [state.fighters[id].name for id in state.secrets] == ["Vex", "Vex's twin"]


def test_both_battles_of_a_pair_have_the_same_doors_and_change_roles():
    game = load("cargo-spur")
    game.play(do="set", scenario="ambush")
    setup = Setup.of(game)
    states = [setup.opening(number).state for number in range(1, 13)]
    assert [one.doors for one in states[::2]] == [one.doors for one in states[1::2]]
    assert [attacker_of(one) for one in states[:2]] == ["Orlock", "Goliath"]


@pytest.mark.parametrize(
    ("tables", "rolled"),
    [({"tile": [room(visibility="roll")]}, "visibility"), ({"environment": "roll"}, "environment")],
)
def test_each_pair_rolls_what_the_board_leaves_to_the_dice(tmp_path, tables, rolled):
    (path := tmp_path / "board.toml").write_text(board_text(ours("me", (2, 6)), theirs("foe", (10, 6)), **tables))
    setup = Setup.of(load(path))
    found = [str(getattr(setup.opening(number).state, rolled)) for number in range(1, 17)]
    assert found[::2] == found[1::2] and len(set(found)) > 1


def test_a_board_with_a_picture_is_rolled_for_each_pair_too_and_keeps_its_picture(tmp_path):
    picture = {"file": "table.png", "corners": [[0, 0], [12, 0], [12, 12], [0, 12]]}
    text = board_text(ours("me", (2, 6)), theirs("foe", (10, 6)), environment="roll", picture=picture)
    (path := tmp_path / "board.toml").write_text(text)
    setup = Setup.of(load(path))
    states = [setup.opening(number).state for number in range(1, 17, 2)]
    assert len({state.environment for state in states}) > 1
    assert {state.layout.picture.file for state in states} == {str(tmp_path / "table.png")}


def test_a_board_that_is_read_again_for_each_pair_keeps_the_secrets_of_later_steps(tmp_path):
    text = board_text(ours("me", (2, 6)), theirs("foe", (10, 6)), environment="roll")
    (path := tmp_path / "board.toml").write_text(text)
    game = load(path)
    game.play(do="secret", things=["foe"])
    game.undo()
    assert Setup.of(game).opening(1).state.secrets == ("foe",)


def test_a_battle_under_way_is_played_on_with_no_swap():
    game = game_of(**race((6, 6)))
    game.play(do="start-battle")
    assert rehearse(game, 2, cores=1).wins == {"Red": 1, "Blue": 1}
    game.play(do="priority")
    report = rehearse(game, 2, cores=1)
    assert report.wins == {"Red": 2, "Blue": 0} and report.as_json()["fairness"] is None
    with pytest.raises(IllegalStep, match="no mirror match, since the battle is under way"):
        rehearse(game, 2, mirror=True)


def test_a_gang_that_does_not_fit_the_other_zone_is_still_rehearsed_and_the_report_says_why():
    zones = [{"gang": "Red", "shape": [[1, 5], [2.2, 5], [2.2, 6.2], [1, 6.2]]}, {"gang": "Blue", "tiles": ["c"]}]
    game = game_of(**race(zone=zones, fighter=[ours("me", (1.6, 5.6)), theirs("foe", (34, 6), base=60)]))
    assert "cannot be judged apart from them, since with the sides swapped" in rehearse(game, 2, cores=1).verdict


def test_footsteps_belong_to_the_side_and_a_room_that_nobody_can_enter_is_unused():
    rooms = [room("a"), room("b", (24, 0)), room("c", (48, 0), name="Vault")]
    game = game_of(ours("me", (2.5, 6.5)), theirs("foe", (26.5, 6.5)), tile=rooms, objective=markers((9.5, 6.5)))
    game.play(do="set", rules={"rounds": 1})
    report = rehearse(game, 2, cores=1)
    west, east = report.walked
    assert west[2, 6] == east[26, 6] == 1 <= west[5].sum() and not west[12:].any() and not east[:24].any()
    assert report.unused[48:].all() and not report.unused[2:5, 6].any() and not report.unused[12:24].any()
    assert report.findings["ground"].bars[0][:2] == ("Vault", 1)


def test_others_are_not_shown_a_secret_fighters_footsteps():
    hidden = theirs("hidden", (30.5, 6.5), secret=True)
    game = game_of(ours("me", (2, 6)), theirs("foe", (9, 6)), hidden, tile=[room(), room("far", (24, 0))])
    report = rehearse(game, 1, cores=1)
    assert report.walked[:, 24:].any() and not report.for_others().walked[:, 24:].any()


def test_a_run_is_compared_with_the_last_that_differed(lopsided):
    second = rehearse(game_of(**race((30, 6))), 16, cores=1)
    assert runs.run_before(lopsided.run) is None
    for report in (lopsided, second, second):
        runs.keep(report.run)
    assert runs.run_before(second.run) == lopsided.run
    assert [bar.share for bar in second.compared_with(lopsided).findings["previous"].bars] == [1, 0]
    assert "as uneven as it was, the other way" in second.compared_with(lopsided).findings["previous"].words
    assert "no more than chance" in second.compared_with(second).findings["previous"].words
    assert "now fairer" in rehearse(uneven(), 16, cores=1).compared_with(second).findings["previous"].words


def test_a_damaged_record_of_runs_is_no_obstacle(lopsided):
    runs.keep(lopsided.run)
    (file,) = runs.runs_folder().iterdir()
    file.write_text("[{")
    assert runs.run_before(lopsided.run) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_printed_json_is_read_back_however_the_shell_saved_it(encoding, lopsided, tmp_path):
    (file := tmp_path / "old.json").write_text(json.dumps(lopsided.as_json()), encoding=encoding)
    assert runs.read_run(file) == lopsided.run


@pytest.mark.parametrize("text", ["", "Cargo Spur: 200 battles", '{"round": 1}', '{"wins": {}, "battles": 0}'])
def test_another_file_is_refused_by_name(text, tmp_path):
    (file := tmp_path / "old.json").write_text(text)
    with pytest.raises(BadFile, match=r"old\.json"):
        runs.read_run(file)
