"""Weapons, their profiles and their traits."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from simulator.model.errors import find, match

WeaponType = Literal["kinetic", "plasma", "melta", "las", "flame", "grenade", "melee", "other"]

TRAITS = (
    *("Backstab", "Blast", "Blaze", "Concussion", "Demolitions", "Drag", "Entangle", "Flash", "Gas"),
    *("Graviton Pulse", "Grenade", "Knockback", "Melee", "Melta", "Plentiful", "Pulverise", "Rapid Fire", "Rending"),
    *("Scarce", "Scattershot", "Seismic", "Shock", "Sidearm", "Smoke", "Template", "Toxin", "Unstable"),
    *("Unwieldy", "Web"),
)


def read_trait(text: str) -> tuple[str | None, float]:
    """The simulated trait that a text such as `Rapid Fire (2)` names, if any, and its number."""
    number = re.search(r"\d+(\.\d+)?", text)
    name = re.split(r"[\d(]", text)[0]
    trait = "Rapid Fire" if name.strip().casefold() == "rf" else match(name, TRAITS)
    return trait, float(number[0]) if number else 3 if trait == "Blast" else 1


@dataclass(frozen=True)
class Profile:
    name: str = ""
    short: float = 0.0
    long: float = 0.0
    thrown: bool = False  # then `long` is multiplied by the thrower's Strength
    accuracy: tuple[int, int] = (0, 0)
    strength: int = 0
    adds_strength: bool = False  # then `strength` is added to the wielder's
    ap: int = 0
    damage: int = 1
    ammo: int = 0
    traits: tuple[str, ...] = ()

    @cached_property
    def rated(self) -> dict[str, float]:
        """Each simulated trait, with its number."""
        return {trait: number for trait, number in map(read_trait, self.traits) if trait}

    @property
    def not_simulated(self) -> list[str]:
        return [text for text in self.traits if not read_trait(text)[0]]

    def has(self, trait: str) -> bool:
        return trait in self.rated

    def long_range(self, wielder_strength: int) -> float:
        return self.long * wielder_strength if self.thrown else self.long

    def strength_for(self, wielder_strength: int) -> int:
        return self.strength + (wielder_strength if self.adds_strength else 0)

    def summary(self) -> list[str]:
        reach = f'{self.short:g}" / {self.long:g}"' if self.short else f'{self.long:g}"'
        reach = f'Sx{self.long:g}"' if self.thrown else reach
        strength = f"S{self.strength:+}".removesuffix("+0") if self.adds_strength else f"S{self.strength}"
        figures = [strength, *([f"AP{self.ap}"] if self.ap else []), f"D{self.damage}"]
        traits = [text if read_trait(text)[0] else f"{text} (not simulated)" for text in self.traits]
        return [*([reach] if self.long else []), *(figures if self.strength or self.adds_strength else []), *traits]


@dataclass(frozen=True)
class Weapon:
    name: str
    type: WeaponType
    profiles: tuple[Profile, ...]

    def profile(self, name: str | None) -> Profile:
        if not name:
            return self.profiles[0]
        by_name = {profile.name: profile for profile in self.profiles if profile.name}
        return by_name[find(f"{self.name} profile", name, by_name)]

    def title(self, profile: Profile) -> str:
        return f"{self.name} ({profile.name})" if len(self.profiles) > 1 else self.name

    @property
    def shoots(self) -> bool:
        return not all(profile.has("Melee") for profile in self.profiles)


BARE_HANDS = Weapon("bare hands", "other", (Profile(adds_strength=True, traits=("Melee",)),))
