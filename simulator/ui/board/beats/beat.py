"""One thing that is seen to happen, and the script of them that a step becomes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec

from simulator.geometry.measure import Point
from simulator.geometry.sight.scene import Point3
from simulator.model.events import Event, Moment
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.ui.art.dice import DiceCard
from simulator.ui.art.effects.projectiles import SOLID, Projectile
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas

Given = ParamSpec("Given")
Sound = Literal["", "crack", "zap", "thump", "roar", "boom", "clang", "rush", "alarm", "dice"]
Staging = Callable[[Scene, float], Any]  # it changes a scene, at a share of its life from 0 to 1
Path = Sequence[Point]  # one that ends where it began is an area
CHEST = 0.9  # inches above a fighter's feet


def over(draw: Callable[Concatenate[Canvas, float, Given], None], *given: Given.args, **named: Given.kwargs) -> Staging:
    return lambda scene, share: scene.over.append(lambda canvas: draw(canvas, share, *given, **named))


def under(
    draw: Callable[Concatenate[Canvas, float, Given], None], *given: Given.args, **named: Given.kwargs
) -> Staging:
    """Beneath the fighters."""
    return lambda scene, share: scene.under.append(lambda canvas: draw(canvas, share, *given, **named))


def chest_of(fighter: Fighter) -> Point3:
    return *fighter.at, fighter.z + CHEST


class TimedStaging(NamedTuple):
    stage: Staging
    late: float  # seconds into its beat, like all here at the usual pace
    seconds: float  # it may outlast the beat
    stays: bool  # as it ended, until the next step


class RaisedCard(NamedTuple):
    card: DiceCard
    at: Point
    late: float


@dataclass
class Beat:
    caption: str  # with none, the last one stays
    seconds: float
    state: State  # that it leaves
    told: int  # how many of the step's events have happened by then
    lands: float = 0.0  # seconds in, when the state and the caption change
    places: list[Point] = field(default_factory=list)  # that a camera must show
    paths: list[Path] = field(default_factory=list)  # that no card may cover, beside those of the events
    effects: list[TimedStaging] = field(default_factory=list)
    cards: list[RaisedCard] = field(default_factory=list)
    sound: Sound = ""
    flashes: bool = False  # so it is never cut short
    throughout: Staging | None = None  # for as long as it lasts, at any pace

    @property
    def outlasted(self) -> bool:
        """By any of its effects."""
        return any(effect.late + effect.seconds > self.seconds + 0.05 for effect in self.effects)

    def show(self, stage: Staging, seconds: float = 0.0, late: float | None = None, stays: bool = False) -> None:
        """Unless it is told otherwise, from when the beat lands to its end."""
        late = self.lands if late is None else late
        self.effects.append(TimedStaging(stage, late, seconds or max(self.seconds - late, 0.01), stays))

    def hold_up(self, card: DiceCard, at: Point, late: float = 0.0) -> None:
        self.cards.append(RaisedCard(card, at, late))
        self.places.append(at)


class Script:
    """The beats so far, and what the next needs to know of them."""

    def __init__(self, before: State, moment: Moment) -> None:
        self.before, self.moment = before, moment
        self.beats: list[Beat] = []
        self.told = 0
        actor = before.fighters.get(str((moment.step or {}).get("fighter")))
        self.spot: Point | None = actor.at if actor else None  # where the last thing happened
        self.bearing = 0.0  # of the last shot or blow
        self.projectile: Projectile = SOLID
        self.in_flight: Point3 | None = None  # how far a shot that missed has been seen to go
        self.passed: Point3 | None = None  # where it went by its target, or came down
        self.missed: tuple[Point3, Point3, Fighter | None] | None = None  # a blast's muzzle, aim and target
        self.grenade: Staging | None = None  # one that has landed, and has yet to go off
        self.gone: set[str] = set()  # who have been seen to leave the board, before the state says so

    @property
    def state(self) -> State:
        """As it is on show."""
        return self.beats[-1].state if self.beats else self.before

    @property
    def to_come(self) -> list[Event]:
        """The events after this one, up to the next shot."""
        return list(takewhile(lambda event: event.kind != "shot", self.moment.events[self.told + 1 :]))

    def add(self, caption: str, seconds: float, *places: Point, sound: Sound = "", lands: float = 0.0) -> Beat:
        self.beats.append(
            Beat(caption, seconds, self.state, self.told, lands, list(places), sound=sound, throughout=self.grenade)
        )
        self.spot = places[-1] if places else self.spot
        return self.beats[-1]

    def named(self, name: str) -> Fighter | None:
        """Of two with one name, the nearer to the action."""
        x, y = self.spot or (0, 0)
        alike = (fighter for fighter in self.state.on_board if fighter.name == name)
        return min(alike, key=lambda fighter: abs(fighter.at[0] - x) + abs(fighter.at[1] - y), default=None)
