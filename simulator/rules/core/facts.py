"""What a step notes for a preview to count, besides the state that it leaves."""

from dataclasses import dataclass
from typing import Literal

from simulator.geometry.measure import Point
from simulator.model.layout import Thing

Cause = Literal["Knockback", "Recoil", "Drift", "Suction", "Thrown", "Hurl", "Drag", "Push", "Slide", "Turbine"]


@dataclass(frozen=True)
class Sprung:
    """A hazard went off."""

    feature: str  # its id; nothing for a fall or the environment
    fighter: str  # whom it caught, if any one fighter
    label: str


@dataclass(frozen=True)
class Pushed:
    fighter: str
    cause: Cause
    path: tuple[Point, ...]
    stopped_by: Thing | None


@dataclass(frozen=True)
class Struck:
    """By the attack itself, and not by something that it set off."""

    attacker: str
    thing: Thing


@dataclass(frozen=True)
class Achieved:
    """A shot was fired or hit what it was aimed at, a charge arrived or a leap landed well."""

    fighter: str
    what: Literal["shot", "hit", "charge", "leap"]
    target: str = ""


@dataclass(frozen=True)
class Counted:
    """An ability made a difference to a fighter's part in a fight."""

    fighter: str
    ability: str


@dataclass(frozen=True)
class MissedBlows:
    """So many of an attacker's dice failed to hit in close combat."""

    attacker: str
    target: str
    dice: int


Fact = Sprung | Pushed | Struck | Achieved | Counted | MissedBlows
