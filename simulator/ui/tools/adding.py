"""Adding fighters."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from simulator.geometry.measure import bearing_to
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.measuring import in_the_way
from simulator.ui.board.scene import Scene
from simulator.ui.kit.widgets import Button, Column, TextField, choices
from simulator.ui.panels.fighter_editor import BASES
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.panels.search_box import SearchBox
from simulator.ui.session.session import Session
from simulator.ui.tools.tool import Pointer, Tool

SPARE_GANGS = ("Blue", "Orange")  # the colours that the first two gangs get
STARTING_GUNS = ("autogun", "lasgun", "boltgun", "shotgun", "stub gun", "plasma gun")


def gangs_offered(state: State) -> list[str]:
    """Those on the board, and spare ones until there are two."""
    return list(dict.fromkeys([*state.gangs, *SPARE_GANGS]))[: max(len(state.gangs), 2)]


def newcomer(state: State, gang: str, at: Sequence[float]) -> dict[str, Any]:
    """The step that adds a numbered fighter, who faces the middle of the board."""
    names = {fighter.name for fighter in state.fighters.values()}
    name = next(name for number in count(1) if (name := f"Fighter {number}") not in names)
    facing = round(bearing_to((at[0], at[1]), state.deck.middle))
    return {"do": "add-fighter", "name": name, "gang": gang, "at": at, "facing": facing, "weapons": [STARTING_GUNS[0]]}


class AddFighter(Tool):
    key, name = "A", "Add"
    tip = "Put a new fighter on the board, or pick one to edit or remove."
    hint = "Click where the fighter stands."
    workspace = "Build"
    shows_fighter = opens_files = edits_board = True
    gang: str | None = None
    base, gun = 25.0, STARTING_GUNS[0]

    def __init__(self, session: Session, file_menu: FileMenu) -> None:
        super().__init__(session)
        self.exchange = file_menu.exchange
        self.search = SearchBox(session.notices, lambda: session.state.weapons, ["weapon"])

    def buttons(self) -> list[Button]:
        return self.exchange.roster_buttons()

    def click(self, pointer: Pointer) -> None:
        session, state = self.session, self.session.state
        if pointer.fighter:
            super().click(pointer)
            return
        step = newcomer(state, self.chosen_gang, pointer.place()) | {"base": self.base, "weapons": [self.gun]}
        if session.play(**step):
            session.selection.select(list(session.state.fighters)[-1:])

    @property
    def chosen_gang(self) -> str:
        return gangs_offered(self.session.state)[0] if self.gang is None else self.gang

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if (pointer := self.pointer) and not pointer.fighter:
            new = Fighter("", "", base=self.base, z=pointer.z or 0)
            blocked = in_the_way(scene.state, new, pointer.at)
            scene.over.append(
                lambda canvas: canvas.ring(
                    pointer.at, new.radius, canvas.theme.danger if blocked else canvas.theme.good, 3
                )
            )

    def panel(self, column: Column) -> None:
        column.title("Add a fighter")
        gangs = dict.fromkeys([*gangs_offered(self.session.state), self.chosen_gang])
        pick = partial(setattr, self, "gang")
        column.chips(
            [Button(gang or "No name", partial(pick, gang), gang == self.chosen_gang) for gang in gangs], "Gang"
        )
        column.field(TextField("New gang", "", pick))
        column.chips(choices(self, "base", {f"{base} mm": base for base in BASES}), "Base")
        column.chips(choices(self, "gun", {gun.capitalize(): gun for gun in (*STARTING_GUNS, self.gun)}), "Gun")
        self.search.draw(column, "Any other", lambda found: setattr(self, "gun", found.name), 0.7)
        column.heading("Or a ready-made gang")
        self.exchange.ready_made(column)
