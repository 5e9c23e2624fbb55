"""The page on which a weapon that Selene does not know is copied from its card."""

import re
from functools import partial
from typing import Any

import pygame

from simulator.files.library import AlreadyKept, Library
from simulator.model.errors import IllegalStep
from simulator.model.weapon_cards import EXAMPLE, card_table, profile_table
from simulator.model.weapons import Profile, Weapon
from simulator.model.words import capital
from simulator.rules.core.catalogue import ABILITIES
from simulator.rules.core.handling import handling
from simulator.rules.setup.armoury import read_weapon
from simulator.ui.kit.widgets import Button, Column, TextField, choices
from simulator.ui.panels.search_box import weapon_summary
from simulator.ui.session.session import Session

LABELS = {"name": "Profile", "short": "Short", "long": "Long", "accuracy": "Accuracy", "strength": "Strength"}
LABELS |= {"ap": "AP", "damage": "Damage", "ammo": "Ammo", "traits": "Traits"}
MELEE = {"short": "-", "long": "E", "accuracy": "- / -", "strength": "S", "ap": "-", "damage": "1", "ammo": "-"}
GUN = MELEE | {"short": '12"', "long": '24"', "strength": "3", "ammo": "4+"}
TYPES = {"Guess": "", **{name.title(): name for name in ("kinetic", "las", "plasma", "melta", "flame", "other")}}
Row = dict[str, str]


def _row(figures: dict[str, Any]) -> Row:
    def typed(key: str, value: object) -> str:
        return (" / " if key == "accuracy" else ", ").join(map(str, value)) if isinstance(value, list) else str(value)

    return dict.fromkeys(LABELS, "") | {key: typed(key, value) for key, value in figures.items()}


def _as_printed(profile: Profile) -> Row:
    gun = handling(profile)
    reach = {} if profile.long else {"long": "E" if gun.melee else "T"}
    return _row(MELEE | {"strength": "-"} | profile_table(profile) | reach)


class WeaponPage:
    def __init__(self, session: Session, name: str = "") -> None:
        self.session, self.back, self.library = session, session.pages.current, Library()
        self.known = known = session.state.weapons.get(name)
        self.name, self.type = name, known.type if known else ""
        self.rows = list(map(_as_printed, known.profiles)) if known else [_row(MELEE)]
        self.shown = 0
        self.clash: Weapon | None = None  # it is on the board, and the library has another of its name

    @property
    def table(self) -> dict[str, Any]:
        profiles = [{key: value for key, value in row.items() if value.strip()} for row in self.rows]
        return {"name": self.name, "profile": profiles} | ({"type": self.type} if self.type else {})

    def read_card(self, card: str) -> None:
        try:
            table = card_table(card[:4000])
        except IllegalStep as error:
            self.session.notices.tell(str(error))
            return
        self.name, self.type = table.get("name") or self.name, ""
        self.rows, self.shown = list(map(_row, table["profile"])), 0

    def add_row(self, typed: str) -> None:
        """A row that begins with a dash, as a card's further profiles do, joins the others."""
        rows, name = self.rows, self.name
        self.read_card(typed)
        if self.rows is not rows and re.match(r"\s*[-–—•]\s*[^\W\d]{2}", typed):
            self.rows[0]["name"], self.name = self.name, name
            self.rows, self.shown = [*rows, *self.rows], len(rows)
            rows[0]["name"] = rows[0]["name"] or "standard"

    def add_profile(self) -> None:
        self.rows[0]["name"] = self.rows[0]["name"] or "standard"
        self.rows.append(self.rows[self.shown] | {"name": f"profile {len(self.rows) + 1}"})
        self.shown = len(self.rows) - 1

    def remove_profile(self) -> None:
        del self.rows[self.shown]
        self.shown = 0

    def start_from(self, figures: Row) -> None:
        self.rows[self.shown] |= figures | {"type": ""}
        self.type = ""

    def keep(self) -> None:
        """The selected fighter gets it, unless they carried it already. So does the library."""
        session = self.session
        if not session.play(do="add-weapon", weapon=self.table):
            return
        new = session.state.weapon(read_weapon(self.table).name)
        carried = [weapon.name for weapon in fighter.weapons] if (fighter := session.selection.fighter) else []
        if fighter and new.name not in carried:
            session.play(do="set", fighter=fighter.id, weapons=[*carried, new.name])
        self._shelve(new, replace=bool(self.known) and self.library.weapons().get(new.name) == self.known)

    def _shelve(self, weapon: Weapon, replace: bool) -> None:
        try:
            if self.session.notices.guarded(lambda: self.library.keep_weapon(weapon, replace), but=AlreadyKept):
                self.session.notices.tell(f"the {weapon.name} is on this board, and in your library", bad=False)
        except AlreadyKept:
            self.clash = weapon
        else:
            self.close()

    def close(self) -> None:
        self.session.pages.show(self.back)

    def buttons(self) -> list[Button]:
        if self.clash:
            return [Button("Replace it", partial(self._shelve, self.clash, True)), Button("Leave it", self.close, True)]
        return [Button("Cancel", self.close), Button("Keep the weapon", self.keep, True)]

    def __call__(self, column: Column) -> None:
        column.title("A weapon of your own")
        if self.clash:
            words = f"It is on this board. Your library has a different {self.clash.name}. Replace that one too?"
            column.box(words, column.theme.accent)
            return
        column.field(TextField("Name", self.name, partial(setattr, self, "name")), 0.78)
        column.field(TextField("Card row", "", self.add_row), 0.78)
        column.note(f"Such as {EXAMPLE}. Or fill in the boxes, where Long may be E or T, and Strength S+1.", size=15)
        paste = Button("Paste a card", lambda: self.read_card(pygame.scrap.get_text()), tip="With all its profiles")
        column.chips([paste, Button("Another profile", self.add_profile)])
        self._profile(column)
        if any(row["long"].strip().upper() != "E" for row in self.rows):
            column.chips(choices(self, "type", TYPES), "Type")
        self._as_understood(column)
        if column.fold("Traits that are simulated"):
            column.note(f"{capital(', '.join(sorted(ABILITIES['trait'])))}. Any others are kept.")

    def _profile(self, column: Column) -> None:
        row = self.rows[self.shown]
        melee = row["long"].strip().upper() == "E"

        def field(key: str) -> TextField:
            return TextField(LABELS[key], row[key], partial(row.__setitem__, key))

        if len(self.rows) > 1:
            tabs = [
                Button(capital(one["name"]) or "No name", partial(setattr, self, "shown", place), one is row)
                for place, one in enumerate(self.rows)
            ]
            column.chips([*tabs, Button("Remove this one", self.remove_profile)])
        if len(self.rows) > 1 or row["name"]:
            column.field(field("name"), 0.78)
        starts = (("Close combat", MELEE, melee), ("Gun", GUN, not melee))
        column.chips([Button(label, partial(self.start_from, figures), on) for label, figures, on in starts])
        for keys in (("short", "long", "accuracy"), ("strength", "ap", "damage", "ammo")):
            column.fields(list(map(field, keys)))
        column.field(field("traits"), 0.78)
        harms = row["strength"].strip(" -–—0") or re.search("gas|toxin|flash|smoke", row["traits"], re.I)
        column.note("" if harms else "With no Strength, it will hurt nobody.", column.theme.accent)

    def _as_understood(self, column: Column) -> None:
        try:
            weapon = read_weapon(self.table | {"name": self.name or "weapon"})
        except IllegalStep as error:
            column.note(capital(str(error)), column.theme.danger)
        else:
            column.note(f"Read as {weapon.type}:\n{weapon_summary(weapon)}", column.theme.good, 16)


def show_weapon_page(session: Session, name: str) -> None:
    session.pages.show(WeaponPage(session, name))
