"""The last good save opens, however a later one is cut short."""

import errno
import os
import random
import signal
import time

import pytest

from simulator import load
from simulator.files.saves.autosaves import Autosaves
from tests.files.spoiling import seeds

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="these tests fork"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork"),
]


def in_a_child(work):
    if child := os.fork():
        return child
    try:
        work()
    except OSError as error:
        os._exit(error.errno)
    finally:
        os._exit(0)


@pytest.fixture
def games(tmp_path):
    old, new = load("airlock-nine"), load("tour")
    new.run()
    for game in (new, old):
        game.save(tmp_path / "game.selene", force=True)
    return old, new, tmp_path / "game.selene"


def test_a_save_survives_being_killed_a_hundred_times(games):
    (old, new, path), moments = games, random.Random(1)

    def keep_saving():
        while True:
            new.save(path, force=True)
            old.save(path, force=True)

    for _ in seeds(100):
        child = in_a_child(keep_saving)
        time.sleep(moments.uniform(0.002, 0.025))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        assert load(path).state in (old.state, new.state)


def test_a_save_survives_running_out_of_room(games):
    import resource

    old, new, path = games

    def save_with_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        new.save(path, force=True)

    assert os.waitstatus_to_exitcode(os.waitpid(in_a_child(save_with_no_room), 0)[1]) == errno.EFBIG
    assert load(path).state == old.state and list(path.parent.iterdir()) == [path]


def test_a_game_in_another_window_has_crashed_only_once_that_is_killed(games, tmp_path):
    (game, *_), root = games, tmp_path / "autosaves"

    def play():
        (store := Autosaves(root)).write(game.snapshot())
        time.sleep(60)
        store.close()

    child = in_a_child(play)
    try:
        assert any(Autosaves(root).all() or time.sleep(0.02) for _ in range(1000))
        assert Autosaves(root).take_crashed() == []
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    assert len(Autosaves(root).take_crashed()) == 1
