"""Work that would hold up the window, done in other processes behind a dialog. Closing that in any way cancels it."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Column
from simulator.ui.session.session import Session

if TYPE_CHECKING:
    from simulator.analysis.rehearsal.workers import Study, Workers

TASK = "long job"
POLL_SECONDS = 0.1


def one_job(job: Callable[[], Any]) -> "Study[Any]":
    (result,) = yield [job]
    return result


class LongJob:
    def __init__(self, session: Session, dialogs: Dialogs) -> None:
        self.session, self.dialogs = session, dialogs
        self.workers: Workers[Any] | None = None

    def start(
        self, study: "Study[Any]", cores: int, progress: Callable[[Column], None], then: Callable[[Any], object]
    ) -> None:
        """`then` is given the result."""
        from simulator.analysis.rehearsal.workers import Workers  # the window opens without it

        self.cancel()
        self.workers = Workers(study, cores)
        self.session.tasks.start(TASK, partial(self._poll, progress, then))
        self.dialogs.show(progress, close="Cancel", width=700)

    def cancel(self) -> None:
        if self.workers:
            self.workers.stop()
        self.workers = None
        self.session.tasks.stop(TASK)

    def _poll(self, progress: Callable[[Column], None], then: Callable[[Any], object]) -> float:
        from concurrent.futures.process import BrokenProcessPool

        workers, dialog = self.workers, self.dialogs.open
        try:
            if workers and dialog and dialog.fill is progress:
                if not workers.poll():
                    return POLL_SECONDS
                self.dialogs.close()
                then(workers.result)
        except BrokenProcessPool:
            self.dialogs.close()
            self.session.notices.tell("the work stopped, since one of its processes was ended")
        except Exception:
            self.cancel()
            raise
        self.cancel()
        return math.inf
