"""Weapons, their profiles and their traits."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from simulator.model.errors import find, plain

WeaponType = Literal["kinetic", "plasma", "melta", "las", "flame", "grenade", "melee", "other"]


def read_trait(text: str) -> tuple[str, float | None]:
    """The name in a text such as `Rapid Fire (2)`, and its number if it has one."""
    number = re.search(r"\d+(\.\d+)?", text)
    return re.split(r"[\d(]", text)[0].strip(), float(number[0]) if number else None


@dataclass(frozen=True)
class Profile:
    name: str = ""
    short: float = 0.0
    long: float = 0.0  # of a Versatile weapon, its reach
    thrown: bool = False  # then `long` is multiplied by the thrower's Strength
    accuracy: tuple[int, int] = (0, 0)
    strength: int = 0
    adds_strength: bool = False  # then `strength` is added to the wielder's
    ap: int = 0
    damage: int = 1
    ammo: int = 0
    traits: tuple[str, ...] = ()
    short_thrown: bool = False  # then `short` is multiplied too
    type: WeaponType | None = None  # where it is not its weapon's, as with half of a combi-weapon
    accessories: tuple[str, ...] = ()  # whose abilities count among its traits
    own_traits: tuple[str, ...] | None = None  # those on its card, while it has others for a battle

    def for_the_battle(self, traits: tuple[str, ...]) -> "Profile":
        return replace(self, traits=traits, own_traits=self.as_on_the_card().traits)

    def as_on_the_card(self) -> "Profile":
        return self if self.own_traits is None else replace(self, traits=self.own_traits, own_traits=None)

    def short_range(self, wielder_strength: int) -> float:
        return self.short * wielder_strength if self.short_thrown else self.short

    def long_range(self, wielder_strength: int) -> float:
        return self.long * wielder_strength if self.thrown else self.long

    def strength_for(self, wielder_strength: int) -> int:
        return self.strength + (wielder_strength if self.adds_strength else 0)

    def lists(self, *traits: str) -> bool:
        """Whether its card prints any of these. That is for equipping it: rules go by hooks."""
        return any(plain(read_trait(text)[0]) in map(plain, traits) for text in self.traits)

    def figures(self) -> list[str]:
        """Its range, Strength, AP and Damage, as far as it has them."""
        found = []
        if self.long:
            short = f'{"Sx" if self.short_thrown else ""}{self.short:g}" / ' if self.short else ""
            found.append(f'{short}{"Sx" if self.thrown else ""}{self.long:g}"')
        wounds = self.strength or self.adds_strength
        if wounds:
            found.append(f"S{self.strength:+}".removesuffix("+0") if self.adds_strength else f"S{self.strength}")
        if self.ap:
            found.append(f"AP{self.ap:+}")
        if wounds and self.damage:
            found.append(f"D{self.damage}")
        return found


@dataclass(frozen=True)
class Weapon:
    name: str
    type: WeaponType
    profiles: tuple[Profile, ...]

    def profile(self, name: str | None) -> Profile:
        """With no name, the first that is not the blade of a gun."""
        if not name:
            return next((profile for profile in self.profiles if profile.type != "melee"), self.profiles[0])
        by_name = {profile.name: profile for profile in self.profiles if profile.name}
        return by_name[find(f"{self.name} profile", name, by_name)]

    def type_of(self, profile: Profile) -> WeaponType:
        return profile.type or self.type

    @property
    def called(self) -> str:
        """To follow "with"."""
        return self.name if self == BARE_HANDS else f"the {self.name}"

    def title(self, profile: Profile) -> str:
        return f"{self.name} ({profile.name})" if len(self.profiles) > 1 else self.name


BARE_HANDS = Weapon("bare hands", "other", (Profile(adds_strength=True, traits=("Melee",)),))
