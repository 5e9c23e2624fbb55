"""One thing that the players are doing in Table."""

from collections.abc import Callable, Mapping

from simulator.model.tiles import Segment
from simulator.ui.board.scene import Scene
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.positions import Positions
from simulator.ui.tools.tool import Pointer

Stroke = tuple[Pointer, Pointer]  # where a drag began, and where it is


class Job:
    label = icon = ""
    shows_tracker = drags_bases = True
    margin = 2.0

    def __init__(self, positions: Positions, file_menu: FileMenu, begin: Callable[["Job | None"], None]) -> None:
        """`begin` takes up another job, or with None the tracker."""
        self.positions, self.session, self.file_menu, self.begin = positions, positions.session, file_menu, begin
        self.stroke: Stroke | None = None  # a drag that is under way, and moves no base

    @staticmethod
    def colour(theme: Theme) -> Colour:
        return theme.text

    @property
    def close(self) -> Button:
        return Button("Close", lambda: self.begin(None))

    @property
    def is_unfinished(self) -> bool:
        """Whether it has an answer that the tracker has yet to be given."""
        return False

    def hint(self) -> str:
        return ""

    def cancel(self) -> bool:
        """Returns whether it had something to drop, short of ending."""
        return False

    def tap(self, pointer: Pointer) -> None:
        """On the board."""

    def holds(self, pointer: Pointer) -> bool:
        """Whether a drag from there is its own, even if a base is there."""
        return False

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.tap(end)

    def draw(self, scene: Scene) -> None:
        """Add its marks."""

    def lines(self, pixel: float) -> list[Segment]:
        """What the gauges should keep off, where a pixel at 1080p covers so many inches."""
        return []

    def colours(self, theme: Theme) -> Mapping[str, Colour]:
        """Of the bases that have a part in it."""
        return {}

    def next_buttons(self) -> list[Button]:
        """Those of its card that move it on, for when the projector has the only display."""
        return []

    def card(self, card: AnswerCard) -> None:
        """Fill the card."""
