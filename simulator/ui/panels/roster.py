"""A roster or pasted stat lines, shown as they were understood before they join the board."""

import re
from collections.abc import Sequence
from functools import partial

import pygame

from simulator.files.library import AlreadyKept, Library
from simulator.files.mustering import Muster, Wearer, muster
from simulator.files.rosters import bundled_gangs, roster_in, station_crews
from simulator.files.rosters.headings import STAT_HEADINGS
from simulator.files.rosters.recruits import Roster
from simulator.files.rosters.stat_lines import EXAMPLE, printed
from simulator.model.errors import BadFile, IllegalStep
from simulator.model.fields import one_line
from simulator.model.state import State
from simulator.model.weapons import Weapon
from simulator.model.words import capital, counted, gang_title, listed, sentence, tallied
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.theme import Colour
from simulator.ui.kit.widgets import Button, Column, TextField, tick_box, toggle
from simulator.ui.panels.doubts import Doubts
from simulator.ui.panels.search_box import SearchBox
from simulator.ui.session.session import Session

MOST_LISTED = 40


def _is_a_sample(state: State, gang: str) -> bool:
    samples = (gangs[gang] for gangs in (bundled_gangs(), station_crews()) if gang in gangs)
    return set(_names(state, gang)) <= {one.name for sample in samples for one in sample.fighters}


def _names(state: State, gang: str) -> list[str]:
    return [fighter.name for fighter in state.fighters.values() if fighter.gang == gang]


def _stand_in(state: State, joined: State) -> str | None:
    """The gang that only keeps a place for the one that has `joined`.

    That is the numbered fighter who came with a zone; or else a sample gang, where a club's own would be a third.
    """
    for zone in state.zones:
        if re.fullmatch(r"Fighter \d+", ", ".join(_names(state, zone.gang))):
            return zone.gang
    newcomers = [gang for gang in joined.gangs if gang not in state.gangs and not _is_a_sample(joined, gang)]
    if len(state.gangs) == 2 and len(newcomers) == 1 and not state.battle:
        return next((gang for gang in state.gangs if _is_a_sample(state, gang)), None)
    return None


class RosterPage:
    def __init__(self, session: Session, dialogs: Dialogs, roster: Roster | None = None) -> None:
        """With no roster, it takes pasted text."""
        self.session, self.dialogs, self.roster, self.pasting = session, dialogs, roster, roster is None
        self.text = self.problem = ""
        self.gang: str | None = None
        self.instead_of: str | None = None
        self.mustered: Muster | None = None
        self.library, self.keeping = Library(), False
        self.own_weapons: dict[str, Weapon] = {}
        self.counted: dict[int, bool] = {}
        self.doubts = Doubts(SearchBox(session.notices, lambda: self.own_weapons), self._muster, session.pages.focus_on)

    def show(self) -> None:
        state = self.session.main.state
        self.own_weapons = self.library.weapons() | state.weapons
        self._muster()
        if self.mustered and self.mustered.fighters and (gang := _stand_in(state, self.mustered.state)):
            self.set("instead_of", gang)
        add = Button("Add to the board", self.add, True)
        self.dialogs.show(self, add, close="Cancel", width=1200, refusal=self._refusal)

    def _refusal(self) -> str:
        if self.session.game is not self.session.main:
            return "go back to the game before adding fighters to it"
        if not self.mustered:
            return self.problem or "paste a stat line first"
        return "" if self.mustered.fighters or self.mustered.removed else "nobody here can take part"

    def _muster(self) -> str:
        """Returns the problem, if there is one."""
        self.mustered, self.problem = None, ""
        try:
            if self.text.strip():
                chosen = self.session.selection.fighter
                self.roster = roster_in(self.text, chosen.gang if chosen else "My gang")
            if self.roster:
                state, choices = self.session.main.state, self.doubts.choices
                self.mustered = muster(
                    state, self.roster, self.gang, self.instead_of, self.library, choices, self.counted
                )
                self.doubts.update(self.mustered.matches)
        except (BadFile, IllegalStep) as error:
            self.problem = sentence(str(error))
        return self.problem

    def set(self, name: str, value: str | None) -> None:
        setattr(self, name, value)
        if name == "text":
            self.roster, self.doubts.choices, self.counted = None, {}, {}
        self._muster()

    def paste(self) -> None:
        self.set("text", pygame.scrap.get_text())
        self.problem = self.problem if self.text.strip() else "There is no text on the clipboard."

    def add(self) -> None:
        session = self.session
        self._muster()
        if self.mustered and not self._refusal() and session.play_unasked(**self.mustered.step):
            session.selection.select([fighter.id for fighter in self.mustered.fighters if fighter.on_board])
            session.notices.tell(self.mustered.summary, bad=False)
            self.dialogs.close()
            try:
                session.notices.guarded(lambda: self.library.remember(self.doubts.choices), but=IllegalStep)
            except IllegalStep as error:
                session.notices.tell(f"your picks are not remembered: {error}")
            if self.keeping:
                self._keep(list(dict.fromkeys(fighter.gang for fighter in self.mustered.fighters)))

    def _keep(self, gangs: Sequence[str], replace: bool = False) -> None:
        notices, clashes = self.session.notices, []
        self.dialogs.close()
        for gang in gangs:
            try:
                notices.guarded(
                    partial(self.library.keep_gang, self.session.main.state, gang, replace), but=AlreadyKept
                )
            except AlreadyKept:
                clashes.append(gang)
        if clashes:
            words = "It is on the board. Your library has a different gang of that name."
            again = Button("Replace it", partial(self._keep, clashes, True))
            self.dialogs.ask(f"Replace {listed(clashes)} in the library?", words, again, close="Leave it")

    def __call__(self, column: Column) -> None:
        theme, gangs = column.theme, self.session.main.state.gangs
        column.title("Paste fighters" if self.pasting else "Import a roster")
        if self.pasting:
            column.note(f"A name, a stat line and kit, such as: Vex {EXAMPLE} boltgun, mesh armour")
            column.field(TextField("Stat line", one_line(self.text)[:500], partial(self.set, "text")), 0.88)
            tip = "Several stat lines or cards, or a spreadsheet's rows with their headings"
            column.chips([Button("Take the whole clipboard", self.paste, tip=tip)])
        if self.problem:
            column.box(self.problem, theme.danger)
        if not (mustered := self.mustered):
            return
        if mustered.fighters:
            names = ", ".join(dict.fromkeys(fighter.gang for fighter in mustered.fighters))
            column.field(TextField("Gang", names, lambda typed: self.set("gang", one_line(typed) or None)), 0.88)
            ways = [("Join the board", None), *((f"Replace {gang_title(gang)}", gang) for gang in gangs)]
            column.chips(
                [Button(label, partial(self.set, "instead_of", gang), gang == self.instead_of) for label, gang in ways]
            )
            column.note(self._what_becomes_of_the_board(mustered.state), theme.accent)
            column.chips([tick_box("Keep in my library", toggle(self, "keeping"), self.keeping, "For every board")])
        self.doubts.draw(column)
        self._ask_of_kit(column, mustered.wearers[:MOST_LISTED])
        remarks = mustered._replace(matches=[], wearers=[]).remarks
        if remarks:
            column.heading("Worth a look")
        for remark in remarks[:MOST_LISTED]:
            column.note(remark, theme.text)
        _more(column, len(remarks), "note")
        if mustered.unmatched:
            column.note("To give a weapon its rules, select its bearer afterwards, and press Edit.")
        column.heading(mustered.summary)
        if mustered.fighters:
            _row(column, "", "", STAT_HEADINGS, (), theme.dim)
        for fighter in mustered.fighters[:MOST_LISTED]:
            about = (
                tallied(weapon.name for weapon in fighter.weapons),
                *map(tallied, (fighter.wargear, fighter.skills)),
            )
            _row(column, fighter.name, fighter.rank.title(), printed(fighter.stats), about, theme.text)
        _more(column, len(mustered.fighters), "fighter")

    def _what_becomes_of_the_board(self, joined: State) -> str:
        state = self.session.main.state
        if self.instead_of is not None:
            ends = ", and the battle ends" if state.battle and not joined.battle else ""
            return f"Everyone in {gang_title(self.instead_of)} leaves the board{ends}."
        if len(joined.gangs) > max(len(state.gangs), 2):
            return f"That makes {len(joined.gangs)} gangs on the board. For a battle between two, replace one."
        return ""

    def _ask_of_kit(self, column: Column, wearers: Sequence[Wearer]) -> None:
        if wearers:
            column.heading("Do the roster's figures count this wargear already?")
        for one in wearers:
            left, right = column.split(0.6, 10)
            left.take(6)
            left.note(f"{one}.", column.theme.text)
            answers = ("Counted already", True), ("Add it on top", False)
            right.chips([Button(say, partial(self._count, one, yes), yes == one.counted) for say, yes in answers])
            column.y = max(left.y, right.y)

    def _count(self, wearer: Wearer, counted: bool) -> None:
        self.counted[wearer.number] = counted
        self._muster()


def _more(column: Column, count: int, noun: str) -> None:
    if count > MOST_LISTED:
        column.note(f"And {counted(count - MOST_LISTED, f'more {noun}')}.")


def _row(column: Column, name: str, rank: str, stats: Sequence[str], kit: Sequence[str], colour: Colour) -> None:
    """It is as tall as the kit needs: the weapons, the wargear and the skills."""
    gui, row = column.gui, column.take(28)
    gui.write(name, 17, colour, True, int(row.w * 0.15), midleft=row.midleft)
    gui.write(rank, 16, column.theme.dim, midleft=(row.left + row.w * 0.16, row.centery))
    for place, value in enumerate(stats):
        gui.write(value, 16, colour, center=(row.left + row.w * (0.26 + 0.029 * place), row.centery))
    beside = Column(gui, pygame.Rect(row.left + row.w * 0.61, row.top + gui.px(4), row.w * 0.39, 0))
    for words, shade in zip(kit, (colour, column.theme.dim, colour), strict=False):
        beside.note(capital(words), shade, 16)
        beside.y -= gui.px(6) if words else 0
    column.y = max(column.y, beside.y + gui.px(6))
