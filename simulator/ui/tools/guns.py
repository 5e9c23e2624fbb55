"""Choosing which gun a tool asks its questions about."""

from collections.abc import Iterable, Sequence
from functools import partial

from simulator.files.searching import Found
from simulator.model.armoury import weapon_named
from simulator.model.fighters import Fighter
from simulator.model.weapons import Profile, Weapon
from simulator.rules.core.catalogue import summary_of
from simulator.rules.core.handling import handling, loaded
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.search_box import SearchBox
from simulator.ui.session.session import Session
from simulator.ui.tools.tool import Tool

Gun = tuple[Weapon, Profile]
GUN_GROUPS = ("Pistols", "Basic and special", "Heavy", "Grenades")
MOST_TRIED = 2


class GunTool(Tool):
    wanted = "gun"  # what `suits` it, in words

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picked: dict[str, tuple[str, str]] = {}  # each shooter's choice of weapon and profile
        self.all_guns = False
        self._tried: list[Gun] = []  # which stay on offer
        self.search = SearchBox(session.notices, lambda: session.state.weapons, ["weapon"], lambda w: self.guns([w]))

    def suits(self, profile: Profile) -> bool:
        return not handling(profile).melee

    def guns(self, weapons: Sequence[Weapon]) -> list[Gun]:
        return list(dict.fromkeys((w, profile) for w in weapons for profile in w.profiles if self.suits(profile)))

    def gun(self, shooter: Fighter) -> Gun | None:
        """The one picked, or else the first that is loaded. None for someone who carries none."""
        carried = sorted(self.guns(shooter.weapons), key=lambda gun: loaded(shooter, *gun) < 1)
        if picked := self.picked.get(shooter.id):
            tried = weapon_named(picked[0], self.session.state.weapons)
            for weapon, profile in [*carried, *self.guns([tried] if tried else [])]:
                if (weapon.name, profile.name) == picked:
                    return weapon, profile
        return next(iter(carried), None)

    def no_gun(self, shooter: Fighter) -> str:
        return f"{shooter.name} has no {self.wanted}. Pick one to try."

    def offered(self, shooter: Fighter) -> Sequence[Weapon]:
        return shooter.weapons

    def pick(self, shooter: Fighter, gun: Gun) -> None:
        self.picked[shooter.id], self.all_guns = (gun[0].name, gun[1].name), False
        if gun[0] not in self.offered(shooter):
            self._tried = list(dict.fromkeys([*self._tried, gun]))[-MOST_TRIED:]

    def _pick_found(self, shooter: Fighter, found: Found) -> None:
        """All its profiles go on offer."""
        guns = self.guns([self.session.state.weapon(found.name)])
        self.pick(shooter, guns[0])
        self._tried = list(dict.fromkeys([*self._tried, *guns]))

    def _toggle_list(self) -> None:
        self.all_guns = not self.all_guns
        self.session.pages.focus_on("Any gun" if self.all_guns else "")

    def close_list(self) -> bool:
        was, self.all_guns = self.all_guns, False
        return was

    def gun_chips(self, column: Column, shooter: Fighter) -> None:
        chosen, pick = self.gun(shooter), partial(self.pick, shooter)

        def chips(guns: Iterable[Gun]) -> list[Button]:
            return [
                Button(w.title(p).capitalize(), partial(pick, (w, p)), (w, p) == chosen, " · ".join(summary_of(p)))
                for w, p in guns
            ]

        tried = [gun for gun in self._tried if self.suits(gun[1])]
        listed = dict.fromkeys(filter(None, (*self.guns(self.offered(shooter)), *tried, chosen)))
        if listed:
            column.chips([*chips(listed), Button("Other…", self._toggle_list, self.all_guns, "Try any weapon")])
        if listed and not self.all_guns:
            return
        others = [gun for gun in self.guns(list(self.session.state.weapons.values())) if gun not in listed]
        self.search.draw(column, "Any gun", partial(self._pick_found, shooter), 0.78)
        for group in GUN_GROUPS:
            if guns := [gun for gun in others if _group_of(gun) == group]:
                column.heading(group)
                column.chips(chips(guns))


def _group_of(gun: Gun) -> str:
    weapon, profile = gun
    if weapon.type == "grenade":
        return "Grenades"
    return "Pistols" if handling(profile).sidearm else "Heavy" if handling(profile).unwieldy else "Basic and special"
