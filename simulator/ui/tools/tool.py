"""What every tool can do, and what it does unless it says otherwise."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from simulator.geometry.measure import Point
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.rulebook import RULEBOOK
from simulator.rules.core.steps import Action
from simulator.rules.offers import why_not
from simulator.ui.board.scene import Scene
from simulator.ui.board.tracker import add_loose_bases
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.session.selection import toggled
from simulator.ui.session.session import Session

T = TypeVar("T")
SLACK_PIXELS = 10


def to_hundredths(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


@dataclass(frozen=True)
class Pointer:
    at: Point
    slack: float = 0.3  # how many inches off a thing still counts as pointing at it
    fighter: Fighter | None = None
    shift: bool = False
    z: float | None = None  # of the floor that it is on; None on a board with only the one
    true_scale: bool = False  # it is projected onto the real table, so it is where a real thing stands
    camera: Camera = field(default=Camera(), compare=False)  # that it is seen through

    def place(self, at: Point | None = None) -> tuple[float, ...]:
        """As a step takes it."""
        return (*(at or to_hundredths(self.at)), *([] if self.z is None else [self.z]))


def attempt(work: Callable[[], T]) -> T | str:
    """The result, or why the rules forbid it."""
    try:
        return work()
    except IllegalStep as error:
        return str(error)


def way_of_walking(fighter: Fighter | None) -> Action:
    crawl = RULEBOOK.actions["crawl"]
    return crawl if fighter and fighter.status in crawl.when else RULEBOOK.actions["move"]


class Tool:
    key = name = tip = ""
    workspace = "Rehearse"
    shift_means = ""  # what holding Shift does, as the label of the button that stands in for it
    confirms_taps = False  # a finger cannot hover, so its first tap only shows what a second would do
    opens_files = False  # it is made with the file menu, after the session
    takes_photos = False  # one that is dropped on the window goes to `take_photo`
    button_height = 68
    drags_fighters = True
    selects_on_drag = False
    walks_on_drag = False  # a drag is a Move, where the rules allow one
    for_one_action = False  # it is put down once a step is played, or on Esc
    leads_battle = False  # its panel offers who acts next
    follows_battle = False  # after each step of a battle, it gives way to the tool that the next one needs
    on_audience_strip = False  # it is offered when the audience's view has the only display
    is_an_overrule = False  # what it plays is no fighter's action
    edits_board = False  # Save writes the board file
    fills_panel = False  # it needs the height, so a battle is given only a line
    margin = 2.0  # inches round the board when it is fitted
    shows_fighter = False  # whether the selected fighter's card follows its panel

    def __init__(self, session: Session) -> None:
        self.session = session
        self.pointer: Pointer | None = None  # None while it is off the board

    @property
    def hint(self) -> str:
        return self.tip

    @property
    def actor(self) -> Fighter | None:
        fighter = self.session.selection.fighter
        return fighter if fighter and fighter.on_board else None

    def enter(self) -> None:
        """The tool is taken up."""

    def leave(self) -> None:
        """The tool is put down."""

    def played(self, step: dict[str, Any]) -> None:
        """The game has moved on, or back, to this step."""

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer

    def click(self, pointer: Pointer) -> None:
        selected, fighter = self.session.selection.ids, pointer.fighter
        if fighter:
            self.session.selection.select(toggled(selected, fighter.id) if pointer.shift else [fighter.id])

    def drop(self, start: Pointer, end: Pointer) -> None:
        """A drag that moved no fighter. Most tools take it for a click by an unsteady hand."""
        self.click(end)

    def take_photo(self, path: Path) -> None:
        """For a tool that `takes_photos`."""

    def turn(self, way: int) -> bool:
        """Returns whether the tool has something of its own to turn."""
        return False

    def heighten(self, way: int) -> bool:
        """Returns whether the tool has something of its own to make higher or lower."""
        return False

    def remove(self) -> bool:
        """Returns whether the tool had something of its own to remove."""
        return False

    @property
    def is_holding(self) -> bool:
        """Whether `cancel` has anything to drop."""
        return False

    def cancel(self) -> bool:
        """Returns whether there was anything to drop."""
        return False

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        """Add what the pointer is asking about."""

    def mark(self, scene: Scene) -> None:
        """Add what stays on the board at all times, even while a step plays out."""
        add_loose_bases(scene)

    def involved(self, theme: Theme) -> dict[str, Colour]:
        """The fighters whom its question is about, each in the colour of their part in it."""
        return {}

    def panel(self, column: Column) -> None:
        column.title(self.name)
        column.note(self.tip)

    def buttons(self) -> list[Button]:
        """They stay in view below the panel. Enter presses the one that is `on`."""
        return []

    def refusal(self, step: dict[str, Any], name: str = "refusal") -> str | None:
        return self.session.answers.later(name, step, lambda: why_not(RULEBOOK, self.session.state, step))

    def roll_buttons(self, step: dict[str, Any], refusal: str | None = None) -> list[Button]:
        refusal = refusal or self.refusal(step)
        roll = Button("Roll it", partial(self.session.play, **step), True, "Roll the dice (Enter)", refusal)
        if self.session.main.my_dice:  # then both would do the same
            return [roll]
        tip = "Stop at each roll, and enter what you rolled"
        return [roll, Button("My dice", partial(self.session.play_with_my_dice, **step), False, tip, refusal)]
