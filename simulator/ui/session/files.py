"""The open game on disk: its saves and autosaves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from simulator.files.replacing import WouldReplace
from simulator.files.saves.autosaves import Autosaves, homes_in
from simulator.files.saves.homes import BoardHome, Homes, SaveHome
from simulator.game import Game
from simulator.model.errors import BadFile
from simulator.ui.session.notices import Notices

AUTOSAVE_SECONDS, RETRY_SECONDS = 4.0, 30.0


class GameFiles:
    def __init__(self, game: Game, autosaves: Autosaves, notices: Notices, clock: Callable[[], float]) -> None:
        self.game, self.autosaves, self._notices, self._clock = game, autosaves, notices, clock
        self._unsaved_since: float | None = None
        autosaves.homes = self._first_homes()

    def _first_homes(self) -> Homes:
        game = self.game
        if file := self.own_file:
            if game.from_save:
                return Homes(save=SaveHome(file, game.seen.get(file, "")))
            return Homes(board=BoardHome(file, game.board_text))
        homes = homes_in(Path(game.source)) if game.from_save else Homes()
        if homes.save:
            game.seen[homes.save.path] = homes.save.fingerprint
        return homes

    @property
    def own_file(self) -> Path | None:
        """What the game was opened from, unless that is bundled or an autosave."""
        source = Path(self.game.source)
        return source.resolve() if source.is_file() and not self.autosaves.holds(source) else None

    @property
    def homes(self) -> Homes:
        """Where Save and Save board write."""
        return self.autosaves.homes

    @property
    def has_autosave(self) -> bool:
        """Or one is due."""
        return bool(self.autosaves.folder) or self._unsaved_since is not None

    def set_homes(self, homes: Homes) -> None:
        """After saving. Carrying on should find neither an older game nor an older file."""
        self.autosaves.homes = homes
        if self._unsaved_since is not None or len(self.game.history) > 1:
            with suppress(OSError, BadFile):  # the work is safe
                self.autosaves.write(self.game.snapshot())

    def changed(self) -> None:
        """There is something new for the autosave, unless nothing has been played."""
        if len(self.game.history) > 1:
            self._unsaved_since = self._unsaved_since or self._clock()

    def _write_autosave(self) -> bool:
        return self._notices.guarded(lambda: self.autosaves.write(self.game.snapshot()))

    def autosave(self, now: bool = False) -> bool:
        """Returns whether all the work is on disk."""
        if self._unsaved_since is not None and (now or self._clock() - self._unsaved_since >= AUTOSAVE_SECONDS):
            self._unsaved_since = None if self._write_autosave() else self._clock() + RETRY_SECONDS
        return self._unsaved_since is None

    def drop_later_steps(self) -> bool:
        """Only once an autosave has them."""
        if safe := self._write_autosave():
            del self.game.history[self.game.cursor + 1 :]
            self.changed()
        return safe

    def save(self, path: Path, force: bool = False, refused: Callable[[WouldReplace], object] | None = None) -> bool:
        """`refused` is told, in place of a notice, if the file holds something that would be lost."""

        def write() -> None:
            try:
                self.game.save(path, force)
            except WouldReplace as refusal:
                if refused:
                    refused(refusal)
                else:
                    self._notices.tell(f"{path}: {refusal.reason}. It is left alone")
            else:
                saved.append(path.resolve())

        saved: list[Path] = []
        if self._notices.guarded(write) and saved:
            self.set_homes(replace(self.homes, save=SaveHome(saved[0], self.game.seen[saved[0]])))
            self._unsaved_since = None
            self._notices.tell(f"Saved to {path}", bad=False)
        return bool(saved)

    def close(self) -> bool:
        """Returns whether it is safe to leave the game."""
        if safe := self.autosave(now=True):
            self.autosaves.close()
        return safe
