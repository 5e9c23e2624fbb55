"""Picking a weapon in a tap or two. The latest ones are remembered with the settings."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from simulator.files.searching import search
from simulator.model.armoury import weapon_named
from simulator.model.weapons import Profile
from simulator.model.words import capital
from simulator.rules.tabletop.mishaps import Armed, armed_with
from simulator.ui.kit.widgets import Button, TextField, toggle
from simulator.ui.session.preferences import Preferences
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.own_weapon import OwnWeapon

MOST_RECENT, AT_HAND, ON_A_PAGE = 24, 6, 8
USUAL = (
    *("boltgun", "autogun", "lasgun", "shotgun", "autopistol", "stub gun", "heavy stubber", "plasma gun"),
    *("frag grenade", "grenade launcher", "blasting charge", "smoke grenade", "choke gas grenade", "missile launcher"),
)
LETTERS = (("A", "B"), ("C", "F"), ("G", "L"), ("M", "R"), ("S", "Z"))


class Pick(NamedTuple):
    weapon: str
    profile: str
    title: str


class WeaponPicker:
    def __init__(self, preferences: Preferences, suits: Callable[[Profile], bool], blast: int = 0) -> None:
        """`blast` is the marker that a weapon of the players' own starts with."""
        self.preferences, self.suits = preferences, suits
        self.is_open = self._describing = False
        self._own = OwnWeapon(blast)
        self._letters, self._initials, self._first = "", ("", ""), 0
        self._found: list[Pick] = []
        self._order: list[Pick] = []

    def _picks(self, names: Iterable[str]) -> list[Pick]:
        weapons = filter(None, (weapon_named(name, self.preferences.session.state.weapons) for name in names))
        return [Pick(w.name, p.name, capital(w.title(p))) for w in weapons for p in w.profiles if self.suits(p)]

    def _first_picks(self, names: Iterable[str]) -> list[Pick]:
        return [pick for name in names for pick in self._picks([name])[:1]]

    @property
    def recent(self) -> list[Pick]:
        """The latest first; then the most usual, those of the board's gangs, and the other usual ones."""
        recent = self.preferences.settings.recent_weapons

        def find() -> list[Pick]:
            latest = [pick for name, profile in recent for pick in self._picks([name]) if pick.profile == profile]
            state = self.preferences.session.with_secrets
            fighters = (fighter for fighter in state.fighters.values() if fighter.id not in state.secrets)
            carried = Counter(weapon.name for fighter in fighters for weapon in fighter.weapons)
            theirs, usual = self._first_picks(name for name, _ in carried.most_common()), self._first_picks(USUAL)
            return list(dict.fromkeys([*latest, *usual[:1], *theirs, *usual]))

        return self.preferences.session.answers.remember("recent weapons", (self, tuple(recent)), find)

    @property
    def keys(self) -> dict[str, str]:
        """Of a step, for the one that is picked."""
        weapon, profile, _ = self.recent[0]
        return {"weapon": weapon, "profile": profile} if profile else {"weapon": weapon}

    @property
    def profile(self) -> Profile:
        weapon, profile, _ = self.recent[0]
        return armed_with(self.preferences.session.state, Armed(weapon=weapon, profile=profile or None))[1]

    def _keep_own(self) -> None:
        table = self._own.table
        if self.preferences.session.play(do="add-weapon", weapon=table):
            self.pick(self._picks([table["name"]])[0])

    def pick(self, pick: Pick) -> None:
        recent = dict.fromkeys([pick[:2], *self.preferences.settings.recent_weapons])
        self.preferences.change(recent_weapons=list(recent)[:MOST_RECENT])
        self.is_open = False

    def open(self) -> None:
        self.is_open, self._describing = True, False
        self._show("", ("", ""), self.recent)
        self.preferences.session.pages.focus_on("Search")

    def close(self) -> bool:
        """Returns whether it was open."""
        was_open, self.is_open = self.is_open, False
        return was_open

    def _show(self, letters: str, initials: tuple[str, str], found: list[Pick]) -> None:
        self._letters, self._initials, self._found, self._first = letters, initials, found, 0

    def _names(self, letters: str) -> list[str]:
        return [found.name for found in search(letters, self.preferences.session.state.weapons, ["weapon"])]

    def _look_for(self, letters: str) -> None:
        if letters != self._letters:
            self._show(letters, ("", ""), self._picks(self._names(letters)[:40]) if letters.strip() else self.recent)

    def _browse(self, first: str, last: str) -> None:
        names = sorted((name for name in self._names("") if first <= name[0].upper() <= last), key=str.casefold)
        self._show("", (first, last), self._picks(names))

    def _turn_page(self) -> None:
        self._first = self._first + ON_A_PAGE if self._first + ON_A_PAGE < len(self._found) else 0

    def _buttons(self, picks: Sequence[Pick]) -> list[Button]:
        return [Button(pick.title, partial(self.pick, pick), pick == self.recent[0]) for pick in picks]

    def at_hand(self, card: AnswerCard) -> None:
        """They keep their places when one is picked."""
        if set(self._order) != set(self.recent[: AT_HAND - 1]):
            self._order = self.recent[: AT_HAND - 1]
        card.buttons([*self._buttons(self._order), Button("Other…", self.open)], 2)

    def page(self, card: AnswerCard) -> None:
        def pick_first() -> None:
            if self._found:
                self.pick(self._found[0])

        unlisted = Button("Not listed", toggle(self, "_describing"), self._describing)
        card.header("Weapon", "shoot", card.theme.text, Button("Keep the weapon", self.close), unlisted)
        if self._describing:
            self._own.fill(card)
            card.buttons([Button("Use it", self._keep_own, True)], size=23)
            return
        card.field(TextField("Search", self._letters, self._look_for, pick_first, self._look_for))
        ranges = [Button("–".join(pair), partial(self._browse, *pair), pair == self._initials) for pair in LETTERS]
        last = None if len(self._found) > ON_A_PAGE else "There are no more"
        card.buttons([*ranges, Button("More", self._turn_page, refusal=last)], size=17)
        card.buttons(self._buttons(self._found[self._first : self._first + ON_A_PAGE]), 2)
        if not self._found:
            card.note("No weapon for this check has those letters.")
