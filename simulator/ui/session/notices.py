"""The one line that tells the player what went wrong, or what was done."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulator.model.errors import BadFile, IllegalStep
from simulator.model.fields import checked
from simulator.model.words import sentence

NOTICE_SECONDS = 5.0


class Notice(NamedTuple):
    words: str
    bad: bool
    until: float


class Notices:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: Notice | None = None

    @property
    def current(self) -> Notice | None:
        return self._last if self._last and self._last.until > self._clock() else None

    def tell(self, words: str, bad: bool = True) -> None:
        self._last = Notice(sentence(words), bad, self._clock() + NOTICE_SECONDS)

    def clear(self) -> None:
        self._last = None

    def read(self, form: Any, typed: str) -> Any:
        """A typed value, read as a board's would be. None, and a notice, if it makes no sense."""
        try:
            return checked(form, typed)
        except IllegalStep as error:
            self.tell(str(error))
            return None

    def guarded(self, work: Callable[[], object], but: type[Exception] | tuple[()] = ()) -> bool:
        """Returns whether some work on a file succeeded. If not, a notice says why. `but` is left to the caller."""
        try:
            work()
        except but:
            raise
        except (BadFile, IllegalStep) as error:
            self.tell(str(error))
        except OSError as error:
            self.tell(f"could not write {error.filename or 'the file'}: {error.strerror}. What was there is untouched")
        else:
            return True
        return False
