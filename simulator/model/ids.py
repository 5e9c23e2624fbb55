"""The ids of one kind of thing on a board."""

from collections import defaultdict
from collections.abc import Iterable

from simulator.model.errors import IllegalStep, plain


class Ids:
    """Those that are taken, and those that a file will take later, which are not made up for anything else."""

    def __init__(self, taken: Iterable[str], reserved: Iterable[str] = ()) -> None:
        self._taken, self._reserved = set(map(plain, taken)), set(map(plain, reserved))
        self._numbers: dict[str, int] = defaultdict(lambda: 1)

    def is_free(self, id: str) -> bool:
        return plain(id) not in self._taken and plain(id) not in self._reserved

    def unused(self, stem: str) -> str:
        while not self.is_free(id := f"{stem}-{self._numbers[stem]}"):
            self._numbers[stem] += 1
        return id

    def take(self, id: str, what: str) -> str:
        if plain(id) in self._taken:
            raise IllegalStep(f'there is already a {what} "{id}"')
        self._taken.add(plain(id))
        return id
