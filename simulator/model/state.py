"""One moment of a game. Nothing in a state is ever changed in place: a rule makes a new one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainSerializer

from simulator.geometry.cached import cached_property
from simulator.geometry.measure import TOUCH, Point, nearest_on
from simulator.geometry.solids import Solids
from simulator.model.armoury import weapon_named, weapon_names
from simulator.model.deck import Deck, Group
from simulator.model.errors import IllegalStep, find, match, unknown
from simulator.model.fields import STRICT_KEYS, Length, one_of
from simulator.model.fighters import OFF_THE_BOARD, Fighter, LooseBase
from simulator.model.layout import Feature, Layout, Terrain, Thing
from simulator.model.records import changed
from simulator.model.scenario_terms import OwnScenario
from simulator.model.tiles import Door, DoorState, Tile
from simulator.model.weapons import Weapon

Decompression = Literal["sections", "tiles", "totals", "pressure"]
USUAL_SCENARIO = "hold-the-objectives"
Phase = Literal["deployment", "priority", "action", "end", "over"]


@dataclass(frozen=True)
class HouseRules:
    __pydantic_config__ = STRICT_KEYS

    low_gravity: bool = True
    every_stray_hits_hull: bool = False
    double_every_push: bool = False
    breach_marker: Annotated[Length, Field(le=6)] = 1.0  # across
    decompression: Annotated[Decompression, one_of("decompression rule", Decompression)] = "sections"
    destroy_plants: bool = False
    rounds: Annotated[int, Field(ge=1, le=100)] = 10


@dataclass(frozen=True)
class Breach:
    at: Point
    tile: str
    z: float = 0.0


@dataclass(frozen=True)
class Cloud:
    """A marker that stays after a blast."""

    kind: Literal["smoke", "graviton", "fumes", "flare", "vortex"]
    at: Point
    radius: float
    z: float = 0.0
    levels: tuple[float, float] | None = None  # the lowest and highest that fumes reach; None for all

    def comes_from(self, feature: Feature) -> bool:
        return self.kind == "fumes" and self.at == feature.at


@dataclass(frozen=True)
class Bomb:
    """One that is on its way."""

    kind: Literal["burrowing shell", "bomb rat"]
    at: Point
    z: float
    weapon: Weapon  # with only the profile that will go off
    owner: str


@dataclass(frozen=True)
class Zone:
    gang: str
    shape: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()  # only a scenario's zones have any


@dataclass(frozen=True)
class Entry:
    """A line of the after-battle ledger."""

    gang: str
    fighter: str  # an id, or nothing if it is the whole gang's
    what: str  # such as credits, Reputation, Experience, Lasting Injury roll, or an item
    amount: int = 1


class Token(NamedTuple):
    """Something that a rule keeps count of. It goes when the feature or the fighter that it names does."""

    what: str
    feature: str = ""
    fighter: str = ""
    gang: str = ""
    tile: str = ""
    by: str = ""  # the fighter who put it there
    about: str = ""  # the weapon or the item, by name
    number: int = 0  # which of several that are alike
    at: tuple[float, ...] = ()  # the place


def _as_key(parts: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(tuple(part) if isinstance(part, list) else part for part in parts)


# A save writes them as pairs, since JSON's keys are only text.
Tokens = Annotated[
    dict[Token, int],
    BeforeValidator(lambda pairs: {_as_key(token): count for token, count in pairs}),
    PlainSerializer(lambda tokens: [[list(token), count] for token, count in tokens.items()]),
]


@dataclass(frozen=True)
class Activation:
    fighter: str
    actions: int = 2  # that are left
    held: bool = False  # to one action, for want of air
    taken: tuple[str, ...] = ()
    controlled: bool = False  # by the opponent, through insanity
    lucid: bool = False  # an Insane fighter who acts normally, and so may recover
    won: bool = False  # their last action won a fight, which allows a Consolidate
    faced: float | None = None  # their facing on activating, if Engaged. A turn from it is -1 in a Fight
    free: str = ""  # an action that costs nothing, if it is the next
    ordered_by: str = ""  # the fighter within whose activation these actions are taken


@dataclass(frozen=True)
class Battle:
    phase: Phase = "deployment"
    round: int = 1
    priority: str | None = None
    turn: str | None = None
    group: tuple[str, ...] = ()  # named in a Group Activation, and yet to act
    winner: str | None = None
    order: tuple[str, ...] = ()  # in which the gangs take turns this round
    under_way: bool = False  # someone has activated this round
    attacker: str | None = None  # in a scenario that has one
    why: str = ""  # what follows the winner's name, such as "scored more points"


def bases_of(fighters: Iterable[Fighter]) -> Solids[Thing]:
    return Solids.of_discs([(fighter.disc, Thing("fighter", fighter.id)) for fighter in fighters])


class RollCall(NamedTuple):
    """The lists that follow from a state's fighters."""

    on_board: list[Fighter]
    in_the_open: list[Fighter]
    gangs: list[str]


class RollCalls:
    """A layout's cache of the last roll call, since most states have the very fighters of the one before."""

    def __init__(self, layout: Layout) -> None:
        self._last: tuple[object, RollCall] | None = None

    def of(self, state: "State") -> RollCall:
        if not (last := self._last) or last[0] is not state.fighters:
            everyone = state.fighters.values()
            on_board = [fighter for fighter in everyone if fighter.status not in OFF_THE_BOARD]
            in_the_open = [fighter for fighter in on_board if not (fighter.held_by and state.hides(fighter))]
            gangs = list(dict.fromkeys([fighter.gang for fighter in everyone]))
            self._last = last = state.fighters, RollCall(on_board, in_the_open, gangs)
        return last[1]


@dataclass(frozen=True)
class State:
    name: str = ""
    seed: int = 0
    rules: HouseRules = field(default_factory=HouseRules)
    layout: Layout = field(default_factory=Layout)
    weapons: dict[str, Weapon] = field(default_factory=dict)  # the common ones, and the board's own
    fighters: dict[str, Fighter] = field(default_factory=dict)
    doors: dict[str, DoorState] = field(default_factory=dict)
    oxygen: dict[str, int] = field(default_factory=dict)
    visibility: dict[str, float] = field(default_factory=dict)  # of the tiles that are dark
    breaches: tuple[Breach, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    damage: dict[str, int] = field(default_factory=dict)  # Wounds lost by doors and features
    marks: dict[str, str] = field(default_factory=dict)  # a word for the state of a feature, such as "off"
    tokens: Tokens = field(default_factory=dict)
    zones: tuple[Zone, ...] = ()
    objectives: tuple[Point, ...] = ()
    secrets: tuple[str, ...] = ()  # the fighters and features that the audience is not shown
    activation: Activation | None = None
    end_stage: int = 0  # how many stages of the End phase are done
    bottled: tuple[str, ...] = ()
    battle: Battle | None = None  # None in free play
    environment: str = ""
    ledger: tuple[Entry, ...] = ()
    # How each door that is left to the dice came up. It bears on no rule, only on how the board is set up again.
    rolled_doors: dict[str, DoorState] = field(default_factory=dict, compare=False)
    scenario: str = USUAL_SCENARIO
    own_scenario: OwnScenario | None = None  # it takes the place of the named one
    attacker: str | None = None  # None if the roles are rolled for each battle
    scenario_zones: tuple[Zone, ...] = ()  # in a battle, these take the place of the board's
    free_round: int = 1  # the round in free play, counted by End phases
    loose_bases: tuple[LooseBase, ...] = ()

    @property
    def round(self) -> int:
        return self.battle.round if self.battle else self.free_round

    @property
    def is_over(self) -> bool:
        """Free play never is."""
        return self.battle is not None and self.battle.phase == "over"

    @property
    def deck(self) -> Deck:
        return self.layout.deck

    @cached_property
    def shut(self) -> frozenset[str]:
        return self.layout.shut(self.doors)

    def terrain(self, z: float = 0.0) -> Terrain:
        return self.layout.terrain(self.shut, z)

    @property
    def pockets(self) -> list[Group]:
        return self.deck.pockets(self.shut)

    def pocket_of(self, tile: str) -> Group:
        return self.deck.pocket_by_tile(self.shut)[tile]

    @cached_property
    def _roll_call(self) -> "RollCall":
        return self.layout.cache(RollCalls).of(self)

    @property
    def on_board(self) -> list[Fighter]:
        return self._roll_call.on_board

    def hides(self, fighter: Fighter) -> bool:
        """Whether they are inside a feature, such as a hatch. One who is in a pit is still in the open."""
        holder = self.layout.feature_by_id.get(fighter.held_by)
        return bool(holder and holder.role != "pit")

    @property
    def in_the_open(self) -> list[Fighter]:
        """Those on the board who can be in the way, give cover, or be caught by what is not aimed at them."""
        return self._roll_call.in_the_open

    @cached_property
    def bases(self) -> Solids[Thing]:
        return bases_of(self.on_board)

    def around(self, point: Point, reach: float) -> list[Fighter]:
        """Those with any of their base this near a point, as seen from above. A quick first cut for exact tests."""
        reach, apart = reach + TOUCH, math.dist
        return [f for f in self.in_the_open if apart(f.at, point) <= reach + f.radius]

    def along(self, start: Point, end: Point, reach: float) -> list[Fighter]:
        """As `around`, for a line."""
        (x, y), (dx, dy), reach = start, (end[0] - start[0], end[1] - start[1]), reach + TOUCH
        length = math.hypot(dx, dy)
        return [
            f
            for f in self.in_the_open
            if abs((f.at[0] - x) * dy - (f.at[1] - y) * dx) <= (reach + f.radius) * length
            and math.dist(f.at, nearest_on(f.at, start, end)) <= reach + f.radius
        ]

    @property
    def gangs(self) -> list[str]:
        return self._roll_call.gangs

    @property
    def nowhere(self) -> str:
        return "out in the void" if self.layout.is_station else "off the board"

    def tile_of(self, point: Point) -> Tile:
        tile = self.deck.tile_at(point)
        if tile is None:
            raise IllegalStep(f"that is {self.nowhere}")
        return tile

    def section_at(self, point: Point) -> Group:
        return self.deck.section_of(self.tile_of(point).id)

    def fighter(self, name: str) -> Fighter:
        """By id, or failing that by name."""
        if name in self.fighters:
            return self.fighters[name]
        if not match(name, self.fighters):
            by_name = {fighter.name: fighter for fighter in self.fighters.values()}
            if found := match(name, by_name):
                return by_name[found]
        return self.fighters[find("fighter", name, self.fighters)]

    def door(self, name: str) -> Door:
        """By id, or by its two tiles in either order."""
        if name in (doors := self.layout.door_by_id):
            return doors[name]
        pairs = {":".join(door.between[::way]): door for door in self.layout.doors for way in (1, -1)}
        if not match(name, doors) and (found := match(name, pairs)):
            return pairs[found]
        return doors[find("door", name, doors)]

    def feature(self, name: str) -> Feature:
        features = self.layout.feature_by_id
        return features[find("feature", name, features)]

    def features(self, *kinds: str) -> list[Feature]:
        return list(self.layout.of_kinds(kinds))

    def weapon(self, name: str) -> Weapon:
        """The board's own, or else the armoury's, with its standard load."""
        if weapon := weapon_named(name, self.weapons):
            return weapon
        raise IllegalStep(unknown("weapon", name, weapon_names(self.weapons)))

    def with_doors(self, doors: Iterable[str], setting: DoorState) -> "State":
        """For asking what if. No air rushes through them."""
        settings = dict.fromkeys(doors, setting)
        return changed(self, doors=self.doors | settings) if settings else self

    def thrown_open(self) -> "State":
        """With every door open, and nobody in the way."""
        return replace(self, doors=dict.fromkeys(self.doors, "open"), fighters={})

    def with_fighter(self, fighter: Fighter, **changes: Any) -> "State":
        return changed(self, fighters={**self.fighters, fighter.id: changed(fighter, **changes)})

    def with_features(self, features: Iterable[Feature]) -> "State":
        return replace(self, layout=replace(self.layout, features=tuple(features)))

    def with_feature(self, feature: Feature) -> "State":
        """A changed feature in the place of the one with its id. Its fumes go with it."""
        before = self.layout.feature_by_id[feature.id]
        clouds = tuple(replace(cloud, at=feature.at) if cloud.comes_from(before) else cloud for cloud in self.clouds)
        return replace(self, clouds=clouds).with_features(feature if f is before else f for f in self.layout.features)

    def without_fighter(self, id: str) -> "State":
        """Nothing of theirs is left for a newcomer with the same id."""
        battle, activation = self.battle, self.activation
        return replace(
            self,
            fighters={other: fighter for other, fighter in self.fighters.items() if other != id},
            battle=battle and replace(battle, group=tuple(other for other in battle.group if other != id)),
            activation=None if activation and activation.fighter == id else activation,
            secrets=tuple(other for other in self.secrets if other != id),
            tokens={token: count for token, count in self.tokens.items() if id not in (token.fighter, token.by)},
        )

    def without_feature(self, feature: Feature) -> "State":
        """Nor with anything that is kept about it, which the next feature to take its id would inherit."""
        id = feature.id
        return replace(
            self,
            layout=self.layout.without(id),
            marks={key: mark for key, mark in self.marks.items() if key != id},
            damage={key: lost for key, lost in self.damage.items() if key != id},
            tokens={token: count for token, count in self.tokens.items() if token.feature != id},
            secrets=tuple(secret for secret in self.secrets if secret != id),
            clouds=tuple(cloud for cloud in self.clouds if not cloud.comes_from(feature)),
            fighters={key: replace(f, held_by="") if f.held_by == id else f for key, f in self.fighters.items()},
        )
