"""The game's dice, the name of every roll and choice, and the interface through which rules ask for them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T", bound=Hashable)
Face = int | float | str


@dataclass(frozen=True, eq=False)
class Die:
    name: str
    faces: tuple[Face, ...]  # each as likely as the next


D3 = Die("D3", (1, 2, 3))
D6 = Die("D6", (1, 2, 3, 4, 5, 6))
TWO_D6 = Die("2D6", tuple(a + b for a in range(1, 7) for b in range(1, 7)))
FIREPOWER = Die("Firepower die", (1, 1, "ammo", 2, 2, 3))
INJURY = Die("Injury die", ("flesh", "flesh", "serious", "serious", "serious", "out"))
SCATTER = Die("Scatter die", ("arrow",) * 4 + ("hit",) * 2)
BEARING = Die("Scatter arrow", tuple(range(360)))

ROLLS: dict[str, tuple[Die, ...]] = {
    **dict.fromkeys(
        (
            *("hit", "stray", "knockback", "wound", "save", "ammo", "misfire", "scattershot", "unstable", "field"),
            *("strength", "toughness", "initiative", "asphyxiation", "brace", "door", "side", "gas", "blaze", "drag"),
            *("pulverise", "extinguish", "smoke", "insanity", "priority", "bottle", "vent", "cogitator"),
            *("environment", "hazard", "loot", "toxin", "visibility", "reinforcement", "webbed", "roles", "deployment"),
        ),
        (D6,),
    ),
    **dict.fromkeys(("intelligence", "willpower", "cool", "leadership", "bonds", "chem"), (TWO_D6,)),
    "distance": (D3, D6, TWO_D6),
    **dict.fromkeys(("oxygen", "activations", "points"), (D3,)),
    **dict.fromkeys(("hits", "crew", "arrivals"), (D3, D6)),
    "reward": (D3, D6, TWO_D6),
    "double": (Die("Double", ("yes", "no")),),
    "draw": (Die("Card", tuple(range(1, 1001))),),  # counted from the top of a deck of any size
    "firepower": (FIREPOWER,),
    "injury": (INJURY,),
    "scatter": (SCATTER,),
    "bearing": (BEARING,),
}
CHOICES = [
    "hits",
    "dodge",
    "drag",
    "follow",
    "finish",
    "assist",
    "drop",
    "hatch",
    "medicae",
    "bottle",
    "victim",
    "stop",
    "reaction",
    "burn",
    "order",
    *("role", "groups", "edge", "bay", "airlock", "escape"),
]


class Someone(Protocol):
    """A fighter, or a player."""

    @property
    def name(self) -> str: ...

    @property
    def gang(self) -> str | None: ...


class Player(NamedTuple):
    name: str
    gang: str | None = None  # None if the roll is nobody's own
    stands_for_gang: bool = False  # then `name` is the gang's, and may be a plural


EITHER_PLAYER, THE_OTHER_SIDE = Player("Either player"), Player("The other side")


class Why(NamedTuple):
    """Who is asked, and for what."""

    who: Someone
    words: str  # for a roll, what follows their name; for a choice, the whole question
    label: str = ""  # for a row of the working, if the roll's name does not say enough
    about: Someone | None = None  # whom it decides about, if not `who`
    weapon: str = ""  # where the working gives the roll once for each

    @property
    def call_to_roll(self) -> str:
        """Such as "Mox rolls to hit", or "The player of Void Vipers rolls for Priority"."""
        is_a_gang = isinstance(self.who, Player) and self.who.stands_for_gang
        subject = f"The player of {self.who.gang or 'the gang'}" if is_a_gang else self.who.name
        return f"{subject} {self.words}"


class Question(NamedTuple):
    name: str
    why: str
    die: Die | None = None  # None for a player's choice
    options: tuple[str, ...] = ()
    gang: str | None = None  # whose player must answer
    takes_a_place: bool = False  # any place on the board may be given, besides the options


class Need(NamedTuple):
    """What a roll must show: a number, within the limits that it has."""

    least: int | None = None
    most: int | None = None

    def is_met_by(self, face: float) -> bool:
        return (self.least is None or face >= self.least) and (self.most is None or face <= self.most)

    def __str__(self) -> str:
        if self.least is None:
            return "a plain number" if self.most is None else f"{self.most} or less"
        if self.most is None:
            return f"{self.least}+"
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"


PLAIN_NUMBER = Need()  # any face but a symbol


@cache
def or_more(least: int) -> Need:
    return Need(least)


@cache
def up_to(most: int) -> Need:
    """On a D6."""
    return Need(1, min(most, 6)) if most >= 1 else Need(most=most)


@dataclass(frozen=True)
class Roll:
    """A question as it was answered."""

    name: str
    face: Face
    need: Need | None = None
    about: str = field(default="", compare=False, repr=False)  # the name of whoever it decides about
    purpose: str = field(default="", compare=False, repr=False)  # such as "Strength against recoil"


class Cast(NamedTuple):
    """A die that has come to rest, before its rule has read it."""

    die: Die
    why: Why
    read: Callable[[Any], Hashable]


class Dice(ABC):
    """A rule learns only what `read` makes of a face, so odds need to branch only where that differs."""

    def hand_over(self, player_of: Callable[[Someone], str | None]) -> None:  # noqa: B027
        """Say which gang's player answers for whom. It matters only to dice that ask the players."""

    def allow_changes(self, change: Callable[[Face, Cast], Face]) -> None:  # noqa: B027
        """Say what may turn a die once it is rolled. Odds assume that nothing does."""

    @abstractmethod
    def roll(self, name: str, die: Die, why: Why, read: Callable[[Any], T], need: Need | None = None) -> T: ...

    def choose(self, name: str, why: Why, options: tuple[str, ...]) -> str:
        """A player's choice. The first option is the default."""
        return options[0]

    def choose_place(self, name: str, why: Why, options: tuple[str, ...]) -> str | tuple[float, float]:
        """As `choose`, but the player may give any place instead. The rule must check that it is allowed."""
        return self.choose(name, why, options)

    def agrees(self, name: str, why: Why, by_default: bool = True) -> bool:
        return self.choose(name, why, ("yes", "no") if by_default else ("no", "yes")) == "yes"

    def draw(self, cards: int, why: Why) -> int:
        """The place of one card drawn by lot, from 0. A lone card takes no roll."""
        return int(self.face("draw", Die(f"D{cards}", tuple(range(1, cards + 1))), why)) - 1 if cards > 1 else 0

    def repeat(self, times: int, stage: Callable[["Dice", T], T], value: T) -> T:
        """Apply a stage several times. It must depend on nothing that changes but its value."""
        for _ in range(times):
            value = stage(self, value)
        return value

    def take_rolls(self) -> tuple[Roll, ...]:
        """The rolls made since the last call."""
        return ()

    def face(self, name: str, die: Die, why: Why) -> Any:
        return self.roll(name, die, why, lambda face: face)

    def bearing(self, why: Why, sorts: Callable[[], Sequence[Hashable]]) -> Any:
        """A direction. `sorts` says what each leads to, or None for nothing, so that odds can weigh each truly."""
        return self.face("bearing", BEARING, why)

    def at_least(self, name: str, need: int, why: Why, die: Die = D6) -> bool:
        return self.roll(name, die, why, lambda face: bool(face >= need), or_more(need))

    def natural(self, name: str, need: int, why: Why, die: Die = D6) -> int:
        """The roll itself if it succeeds, or else 0."""
        return self.roll(name, die, why, lambda face: int(face) if face >= need else 0, or_more(need))

    def natural_or_one(self, name: str, need: int, why: Why) -> int:
        """As `natural`, but -1 for a failure on a natural 1."""
        return self.roll(
            name, D6, why, lambda face: int(face) if face >= need else -1 if face == 1 else 0, or_more(need)
        )

    def at_most(self, name: str, most: int, why: Why) -> bool:
        return self.roll(name, D6, why, lambda face: bool(face <= most), up_to(most))
