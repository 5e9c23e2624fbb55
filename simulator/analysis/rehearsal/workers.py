"""Many battles, on all cores. Each battle has a seed of its own, so the result does not depend on who plays which."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing.synchronize import Semaphore

from simulator.analysis.rehearsal.battles import MOST_BATTLES, Outcome, Setup
from simulator.analysis.rehearsal.report import Report
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.state import State

BATTLES = 200
MOST_CORES = 61  # as many as Windows can wait for
MOST_FLOOR = 600_000  # square inches, over all workers and sizes of base: about 3 GB
QUEUED = 4  # battles for each core, so that none stands idle between two polls

_stop = threading.Event()  # in a worker
_unpacked = lru_cache(maxsize=1)(pickle.loads)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _usual_cores(state: State) -> int:
    """All of them, unless the board is so large that a laptop would run out of memory."""
    floor = state.deck.outline.area * len({fighter.radius for fighter in state.fighters.values()})
    return max(min(all_cores(), int(MOST_FLOOR / max(floor, 1))), 1)


def _start_worker(stop: Semaphore) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    gc.freeze()
    gc.set_threshold(50_000)  # a battle makes many states and few cycles
    threading.Thread(target=_end_with_parent, daemon=True).start()
    threading.Thread(target=_await_stop, args=(stop,), daemon=True).start()


def _await_stop(stop: Semaphore) -> None:
    stop.acquire()
    _stop.set()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A worker that starts in here inherits the mask, so Ctrl+C cannot catch it while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _play(setup: bytes, number: int) -> Outcome | None:
    game = _unpacked(setup).battle(number, _stop.is_set)
    return None if _stop.is_set() else Outcome.of(number, game)


def _check(battles: int, cores: int | None) -> None:
    if not 1 <= battles <= MOST_BATTLES:
        raise IllegalStep(f"a rehearsal is from 1 to {MOST_BATTLES:,} battles")
    if cores is not None and cores < 1:
        raise IllegalStep("a rehearsal needs at least one core")


class Rehearsal:
    """Battles under way in other processes. It goes on only while it is polled."""

    def __init__(self, setup: Setup, battles: int = BATTLES, cores: int | None = None) -> None:
        _check(battles, cores)
        self.setup, self.battles = setup, battles
        self.cores = min(cores or _usual_cores(setup.state), battles, MOST_CORES)
        self.outcomes: list[Outcome] = []
        # A fork would copy the window's threads and its link to the display, and Windows has none.
        context = multiprocessing.get_context("spawn")
        self._stop = context.Semaphore(0)  # a shared Event has a lock, which a killed worker could leave held
        self._pool = ProcessPoolExecutor(self.cores, context, _start_worker, (self._stop,))
        # It goes with each battle: handing so much to a new worker would block until that had started.
        self._packed = pickle.dumps(setup)
        self._playing: set[Future[Outcome | None]] = set()

    def poll(self, seconds: float = 0.0) -> bool:
        """Hand out battles, and wait up to so long for one to end. Returns whether all have."""
        given = len(self.outcomes) + len(self._playing)
        for number in range(given, min(len(self.outcomes) + QUEUED * self.cores, self.battles)):
            with _uninterrupted():
                self._playing.add(self._pool.submit(_play, self._packed, number + 1))
        ended, self._playing = wait(self._playing, seconds, FIRST_COMPLETED)
        self.outcomes += filter(None, (battle.result() for battle in ended))
        return len(self.outcomes) == self.battles

    def stop(self, wait: bool = False) -> None:
        """The workers drop their battles, and leave."""
        for _ in range(self.cores):
            self._stop.release()
        if wait:
            self._shut_down()
        else:  # the thread keeps the semaphore alive for any worker that is still starting
            threading.Thread(target=self._shut_down).start()

    def _shut_down(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def report(self) -> Report:
        return Report(self.setup, sorted(self.outcomes, key=lambda outcome: outcome.number))


def rehearse(
    game: Game,
    battles: int = BATTLES,
    seed: int | None = None,
    cores: int | None = None,
    progress: Callable[[int], object] = bool,
    opponent: str = "quick",
) -> Report:
    """Play a game many times from where it stands. `progress` is told how many battles have ended.

    With `cores=1` they are played in this process. Otherwise a script needs the usual `if __name__ == "__main__"`.
    """
    _check(battles, cores)
    setup = Setup.of(game, seed, opponent)
    if min(cores or _usual_cores(setup.state), battles) == 1:
        outcomes = []
        for number in range(1, battles + 1):
            outcomes.append(Outcome.of(number, setup.battle(number)))
            progress(number)
        return Report(setup, outcomes)
    rehearsal = Rehearsal(setup, battles, cores)
    try:
        while not rehearsal.poll(0.2):
            progress(len(rehearsal.outcomes))
    finally:
        rehearsal.stop(wait=True)
    return rehearsal.report()
