"""The club's library: its gangs beside the sample ones, its weapons, and the names that it remembers."""

from collections.abc import Callable, Sequence
from functools import partial

from simulator.files.library import AlreadyKept, Library, Shelf
from simulator.files.rosters import bundled_gangs
from simulator.files.rosters.recruits import Roster
from simulator.model.words import capital, counted
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.roster import RosterPage
from simulator.ui.panels.search_box import weapon_summary
from simulator.ui.session.session import Session


class LibraryPage:
    """It shows the library as it was when the page was made."""

    def __init__(self, session: Session, dialogs: Dialogs, ways_in: Sequence[Button]) -> None:
        """`ways_in` bring a gang from elsewhere."""
        self.session, self.dialogs, self.ways_in, self.library = session, dialogs, ways_in, Library()
        self._read()

    def _read(self) -> None:
        self.gangs, self.weapons, self.matches = self.library.gangs(), self.library.weapons(), self.library.matches()

    def show(self) -> None:
        self._read()
        self.dialogs.show(self, *self.ways_in, width=1000)

    def offers(self, gangs: dict[str, Roster]) -> list[Button]:
        return [
            Button(
                f"{name}…",
                partial(self._preview, roster),
                tip=f"Put its {counted(len(roster.fighters), 'fighter')} on the board",
            )
            for name, roster in gangs.items()
        ]

    def _preview(self, roster: Roster) -> None:
        RosterPage(self.session, self.dialogs, roster).show()

    def keep_gang(self, gang: str, replace: bool = False) -> None:
        notices = self.session.notices
        try:
            if notices.guarded(lambda: self.library.keep_gang(self.session.main.state, gang, replace), but=AlreadyKept):
                notices.tell(f"{gang} is in your library, and is offered on every board", bad=False)
        except AlreadyKept:
            words = "Your library has a different gang of that name."
            self._ask(f"Replace {gang}?", words, "Replace it", partial(self.keep_gang, gang, True))
            return
        self.show()

    def _ask_to_forget(self, shelf: Shelf, name: str) -> None:
        def forget() -> None:
            self.session.notices.guarded(lambda: self.library.forget(shelf, name))
            self.show()

        self._ask(
            f"Forget {name}?", "This cannot be undone. Boards and saves keep their own copies.", "Forget it", forget
        )

    def _ask(self, title: str, words: str, label: str, do: Callable[[], object]) -> None:
        self.dialogs.ask(title, words, Button(label, do), Button("Back", self.show, True), close="Close")

    def __call__(self, column: Column) -> None:
        column.title("Gangs and your library")
        for problem in self.library.problems.values():
            column.note(problem, column.theme.danger)
        column.heading("Your gangs")
        column.chips(self.offers(self.gangs))
        column.note("" if self.gangs else "None yet. Keep one from this board, or as you import it.")
        column.heading("Sample gangs")
        column.chips(self.offers(bundled_gangs()))
        if gangs := list(filter(None, self.session.main.state.gangs)):
            column.heading("From this board")
            tip = "Its cards and typed weapons, without places or hurts. Secret fighters are included."
            column.chips([Button(f"Keep {gang}", partial(self.keep_gang, gang), tip=tip) for gang in gangs])
        entries: dict[Shelf, dict[str, tuple[str, str]]] = {
            "gangs": {name: (name, "") for name in self.gangs},
            "weapons": {name: (capital(name), weapon_summary(weapon)) for name, weapon in self.weapons.items()},
            "matches": {name: (f"{name} = {means or 'as written'}", "") for name, means in self.matches.items()},
        }
        if any(entries.values()):
            column.heading("In the library: click to forget")
        for shelf, named in entries.items():
            column.chips(
                [
                    Button(f"{label} ×", partial(self._ask_to_forget, shelf, name), tip=tip)
                    for name, (label, tip) in named.items()
                ],
                shelf.title(),
            )
        column.note(f"The library is in {self.library.folder}", size=15)
