"""Many battles: their report, and their workers."""

import multiprocessing
from concurrent.futures.process import BrokenProcessPool

import pytest

from simulator import IllegalStep, load
from simulator.analysis.rehearsal import Report, rehearse
from simulator.analysis.rehearsal.battles import Setup
from simulator.analysis.rehearsal.intervals import interval
from simulator.analysis.rehearsal.report import rehearsing
from simulator.analysis.rehearsal.workers import Workers
from tests.analysis.rehearsed import check_battle, mirrored
from tests.making import board_text, game_of, markers, obstacle, ours, room, row_of_rooms, theirs


@pytest.fixture(scope="module")
def report():
    return rehearse(game_of(**mirrored()), 80, cores=1)


def test_a_mirrored_board_gives_even_wins():
    red, blue = rehearse(game_of(**mirrored()), 600, cores=1).wins.values()
    assert red + blue >= 400
    assert abs(red - blue) <= 3 * (red + blue) ** 0.5  # three standard deviations of a fair coin


def test_the_figures_are_those_of_the_battles_played_again(report):
    ranked = sorted(report.outcomes, key=lambda outcome: len(outcome.breaches))
    few = Report(report.setup, ranked[:5] + ranked[-3:])
    games = [few.battle(outcome.number) for outcome in few.outcomes]
    assert {game.cursor for game in games} == {0}
    for game in games:
        game.go_to(len(game.history) - 1)
        check_battle(game)
    logs, found = ["\n".join(game.log) for game in games], few.as_json()
    assert found["wins"] == {gang: sum(f"over: {gang} " in log for log in logs) for gang in ("Red", "Blue")}
    assert found["draws"] == sum("it is a draw" in log for log in logs)
    assert found["breached"] == sum("is breached" in log for log in logs) / 8 > 0
    assert sum(times for _, _, times in found["breaches"]) == sum(log.count("is breached") for log in logs)
    assert sum(found["taken_out"].values()) == sum(4 - len(game.state.on_board) for game in games)
    assert list(found["oxygen"].values())[-1] == pytest.approx(
        sum(sum(g.state.oxygen.values()) for g in games) / 8 / 14
    )
    rounds = [log.replace(" attacks ", " fires ").split(" fires ")[0].count("Priority goes") for log in logs]
    assert found["first_contact"] == {str(number): rounds.count(number) for number in set(rounds)}


def test_intervals_are_wilsons():
    """The examples in Newcombe, Statistics in Medicine 17 (1998)."""
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_workers_give_the_same_result_as_one_core_and_another_seed_another(report):
    assert rehearse(game_of(**mirrored()), 12, cores=3).outcomes == report.outcomes[:12]
    assert rehearse(game_of(**mirrored()), 4, seed=5, cores=1).outcomes != report.outcomes[:4]


def test_a_cancel_leaves_no_worker_behind():
    before = set(multiprocessing.active_children())
    rehearsal = Workers(rehearsing(Setup.of(load("cargo-spur")), 1000), cores=2)
    assert not rehearsal.poll()
    workers = set(multiprocessing.active_children()) - before
    rehearsal.stop(wait=True)
    assert [worker.exitcode for worker in workers] == [0, 0]


def test_a_worker_that_is_killed_ends_the_rehearsal():
    before = set(multiprocessing.active_children())
    rehearsal = Workers(rehearsing(Setup.of(game_of(**mirrored())), 10_000), cores=2)
    while not rehearsal.played:
        rehearsal.poll(0.2)
    workers = list(set(multiprocessing.active_children()) - before)
    workers[0].kill()
    with pytest.raises(BrokenProcessPool):
        while not rehearsal.poll(0.2):
            pass
    rehearsal.stop(wait=True)
    assert not any(worker.is_alive() for worker in workers)


def test_a_fighter_who_is_walled_in_is_named_and_a_locked_door_is_no_wall():
    big = ours("big", (3, 6), base=60, name="Ogryn")
    tables = {"tile": row_of_rooms(2), "door": [{"between": ["a", "b"], "state": "locked", "width": 2}]}
    found = rehearse(game_of(big, ours("me", (8, 6)), theirs("foe", (20, 6)), **tables, rules={"rounds": 1}), 1)
    assert found.as_json()["cut_off"] == ["big"]
    assert found.findings["idle"].words.startswith("Ogryn could never reach the enemy")


def test_a_board_with_no_room_to_move_still_ends():
    game = game_of(ours("me", (0.6, 6)), theirs("foe", (11.4, 6)), feature=[obstacle(1.2, 0, 10.8, 12, 3)])
    assert rehearse(game, 1).draws == 1


def test_doors_that_the_board_leaves_to_the_seed_are_rolled_for_each_battle_until_a_step_is_played(tmp_path):
    (tmp_path / "loose.toml").write_text(
        board_text(**mirrored() | {"door": [{"between": ["a", "pass"], "state": "open"}]})
    )
    game = load(tmp_path / "loose.toml")

    def doors():
        setup = Setup.of(game)
        return {tuple(setup.opening(number).state.doors.values()) for number in range(1, 25)}

    assert doors() == {("open", "open"), ("open", "closed"), ("open", "locked")}
    game.play(do="door", door="pass:b", state="locked")
    assert doors() == {("open", "locked")}


def test_a_battle_opens_with_the_doors_that_the_board_is_read_with_for_its_seed(tmp_path):
    (path := tmp_path / "loose.toml").write_text(board_text(**mirrored() | {"door": []}))
    setup = Setup.of(load(path))
    openings = [setup.opening(number).state for number in range(1, 13)]
    assert len({tuple(state.doors.values()) for state in openings}) > 1
    assert all(state.doors == load(path, state.seed).state.doors for state in openings)


def test_what_cannot_be_rehearsed_is_refused(report):
    with pytest.raises(IllegalStep, match="two gangs"):
        rehearse(game_of(ours("me", (2, 2)), theirs("foe", (9, 9), status="out")))
    with pytest.raises(IllegalStep, match="is over"):
        rehearse(report.setup.battle(1))


def test_the_report_says_who_held_each_objective():
    """Nobody can leave their room, so each takes the one on the side where they start."""
    rooms = [room("a"), room("b", (24, 0)), room("c", (48, 0))]
    game = game_of(ours("me", (2, 6)), theirs("foe", (26, 6)), tile=rooms, objective=markers((8, 6), (32, 6), (54, 6)))
    report = rehearse(game, battles=2, cores=1)
    red, blue = game.state.gangs
    assert report.as_json()["last_round"] == 2
    assert report.as_json()["objectives"] == [{red: 1, blue: 1}, {red: 1, blue: 1}, {red: 0, blue: 0}]
    assert [(bar.label, bar.value) for bar in report.findings["objectives"].bars] == [
        ("Objective 1: the west side", "2 of 2"),
        ("Objective 2: the east side", "2 of 2"),
    ]


def test_each_battle_rolls_the_doors_of_a_board_that_was_only_edited():
    game = game_of(ours("a", (3, 3)), theirs("b", (9, 9)))
    game.play(do="add-tile", id="way", kind="corridor", at=(12, 3))

    def seen():
        setup = Setup.of(game)
        return {setup.opening(number).state.doors["room:way"] for number in range(1, 30)}

    assert seen() == {"open", "closed", "locked"}
    game.play(do="move", fighter="a", to=(3, 5))
    assert seen() == {game.state.doors["room:way"]}
