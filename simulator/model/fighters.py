"""A fighter: profile, kit, place on the board and state of health."""

from dataclasses import dataclass, field, replace
from typing import Literal

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import HALF_ARC, MM_PER_INCH, Disc, Point
from simulator.model.fields import STRICT_KEYS, Count, Length
from simulator.model.weapons import Weapon

Status = Literal["active", "pinned", "injured", "out", "reserve"]
Rank = Literal["juve", "ganger", "champion", "leader"]
Condition = Literal["alert", "blaze", "blind", "broken", "concussion", "disarmed", "insane", "shackled", "webbed"]
OFF_THE_BOARD = "out", "reserve"
FLEEING = "fleeing"  # the fate of one who leaves the battle alive
COUP_DE_GRACE = "a Coup de Grace"  # and of one who is finished off


@dataclass(frozen=True)
class Stats:
    __pydantic_config__ = STRICT_KEYS

    m: Length = 5
    ws: Count = 4
    bs: Count = 4
    s: Count = 3
    t: Count = 3
    w: Count = 1
    i: Count = 4
    a: Count = 1
    ld: Count = 7
    cl: Count = 7
    wil: Count = 7
    int: Count = 7

    def __post_init__(self) -> None:
        if min(self.s, self.t, self.w) < 1:
            raise ValueError("S, T and W are at least 1")


@dataclass(frozen=True)
class Influence:
    """What alters a fighter for a battle at most, such as a chem."""

    name: str
    adds: tuple[tuple[str, int], ...] = ()  # to characteristics
    sets: tuple[tuple[str, int], ...] = ()

    def on(self, stats: Stats) -> Stats:
        added = {stat: max(getattr(stats, stat) + more, 1 if stat in ("s", "t") else 0) for stat, more in self.adds}
        return replace(stats, **(added | dict(self.sets)))


@dataclass(frozen=True)
class LooseBase:
    """Where a real model stands, of which nothing else is known. It takes no part in a battle."""

    name: str
    at: Point
    z: float = 0.0
    size: float = 25.0  # millimetres
    prone: bool = False
    error: float = 0.0  # inches by which its place may be out


@dataclass(frozen=True)
class Fighter:
    id: str
    name: str
    gang: str = ""
    at: Point = (0.0, 0.0)
    z: float = 0.0
    facing: float = 0.0
    base: float = 25.0  # millimetres
    stats: Stats = field(default_factory=Stats)
    rank: Rank = "ganger"
    weapons: tuple[Weapon, ...] = ()
    wargear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    status: Status = "active"
    fate: str = ""  # what took the fighter out
    wounds_lost: int = 0
    flesh_wounds: int = 0
    conditions: tuple[Condition, ...] = ()
    empty: tuple[str, ...] = ()  # an entry for each weapon, or half of a combi-weapon, that is Out of Ammo
    jammed: tuple[str, ...] = ()
    ready: bool = True
    sits_out: bool = False  # gets no Ready marker next round
    cultist: bool = False
    height: float | None = None  # standing; None for what is usual on their base
    held_by: str = ""  # the feature or the environment that the fighter is inside
    under: tuple[Influence, ...] = ()  # oldest first. `stats` includes them
    own_stats: Stats | None = None  # without them, while there are any

    def __hash__(self) -> int:
        """Previews hash fighters by the thousand, and these are what a step most often changes."""
        return hash((self.id, self.at, self.status, self.wounds_lost, self.flesh_wounds, self.conditions, self.under))

    @cached_property
    def disc(self) -> Disc:
        return Disc(*self.at, self.radius, self.z)

    @cached_property
    def radius(self) -> float:
        return self.base / MM_PER_INCH / 2

    @cached_property
    def on_board(self) -> bool:
        return self.status not in OFF_THE_BOARD

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def is_down(self) -> bool:
        """Seriously Injured, or out of the battle."""
        return self.status in ("injured", "out")

    @property
    def has_fled(self) -> bool:
        """They are out of the battle, but were not taken Out of Action."""
        return self.fate == FLEEING

    @property
    def arc(self) -> float:
        """The width of their vision arc, in degrees."""
        return 360.0 if "alert" in self.conditions else 2 * HALF_ARC

    @property
    def prone(self) -> bool:
        return self.status in ("pinned", "injured")

    @property
    def toughness(self) -> int:
        return self.stats.t - self.flesh_wounds

    @property
    def wounds(self) -> int:
        return max(self.stats.w - self.wounds_lost, 0)

    @property
    def card(self) -> Stats:
        """The characteristics that outlast the battle."""
        return self.own_stats or self.stats

    def facing_after(self, facing: float | None) -> float:
        """After a step that may give a new facing."""
        return self.facing if facing is None else facing % 360

    def is_under(self, name: str) -> bool:
        return any(influence.name == name for influence in self.under)

    def influenced(self, under: tuple[Influence, ...]) -> "Fighter":
        stats = self.card
        for influence in under:
            stats = influence.on(stats)
        return replace(self, stats=stats, under=under, own_stats=self.card if under else None)

    def with_card(self, card: Stats) -> "Fighter":
        return replace(self, own_stats=card).influenced(self.under)

    def rid_of(self, *names: str) -> "Fighter":
        """They keep as many Flesh Wounds as they can still bear."""
        rid = self.influenced(tuple(influence for influence in self.under if influence.name not in names))
        return replace(rid, flesh_wounds=min(rid.flesh_wounds, rid.stats.t - 1))

    def sober(self) -> "Fighter":
        """Rid of every influence, and of what any has done to their weapons."""
        if not self.under:
            return self
        weapons = tuple(replace(w, profiles=tuple(one.as_on_the_card() for one in w.profiles)) for w in self.weapons)
        return replace(self.rid_of(*(influence.name for influence in self.under)), weapons=weapons)

    def copies_of(self, weapon: Weapon) -> int:
        """Whatever their accessories."""
        return sum(one.name == weapon.name for one in self.weapons)

    def loaded(self, weapon: Weapon) -> int:
        """How many of a weapon can fire. One that is not carried counts as one, so that it can be tried out."""
        return max(self.copies_of(weapon), 1) - self.empty.count(weapon.name)
