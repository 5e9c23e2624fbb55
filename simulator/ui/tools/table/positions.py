"""Where the real models are: tapping and dragging bases, and how sure each place is."""

import math
from functools import partial

from simulator.analysis.table.tape import at_least, eighths, from_a_wall, nearer_sides
from simulator.geometry.measure import along
from simulator.model.errors import IllegalStep
from simulator.model.fields import Length
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.tiles import SIDES
from simulator.model.words import capital
from simulator.rules.tabletop.bases import BY_EYE, error_of, free_name, with_stand_ins
from simulator.ui.board.fittings import FINGER, Fitting, fittings_near
from simulator.ui.kit.widgets import Button, TextField
from simulator.ui.session.session import Session
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.photo import SquaredPhoto
from simulator.ui.tools.tool import SLACK_PIXELS, Pointer

BY_PROJECTOR, BY_TAPE = 1 / 8, 1 / 16
SIZES = (25, 32, 40, 50, 60)


def pixel_of(pointer: Pointer) -> float:
    """How many inches one pixel at 1080p covers there."""
    return pointer.slack / SLACK_PIXELS


def fittings_at(state: State, pointer: Pointer) -> list[Fitting]:
    return fittings_near(state, pointer.camera, pointer.at, pixel_of(pointer))


class Positions:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.photo: SquaredPhoto | None = None  # while it is on show
        self.selected = ""
        self.dragged: tuple[str, Pointer] | None = None  # a base, and where it is held

    @property
    def state(self) -> State:
        """As it would be if a drag ended now."""
        if not self.dragged:
            return self.session.state
        name, pointer = self.dragged

        def moved() -> State:
            try:
                return self.session.preview({"do": "base", "name": name, "at": pointer.place()})
            except IllegalStep:
                return self.session.state

        return self.session.answers.remember("dragged base", self.dragged, moved)

    def crowd(self, state: State) -> State:
        return self.session.answers.remember("stand-ins", None, lambda: with_stand_ins(state), state)

    def error_at(self, pointer: Pointer) -> float:
        if pointer.true_scale:
            return BY_PROJECTOR
        return min(round(self.photo.error_at(pointer.at) + pixel_of(pointer), 3), 6) if self.photo else BY_EYE

    def base_at(self, pointer: Pointer, tapped: bool = True) -> Fighter | None:
        """A tap on a real model or a photo is exact, so then one beside a base means another base."""
        reach = 0.0 if pointer.true_scale or (tapped and self.photo) else FINGER * pixel_of(pointer)
        bases = self.crowd(self.session.state).on_board
        near = (base for base in bases if math.dist(base.at, pointer.at) <= max(base.radius, reach))
        return min(near, key=lambda base: math.dist(base.at, pointer.at), default=None)

    def put(self, pointer: Pointer, name: str = "") -> str:
        """Returns the name of the base, or nothing if there is no room for it."""
        name = name or free_name(self.session.state)
        return name if self.session.play(do="base", name=name, at=pointer.place(), error=self.error_at(pointer)) else ""

    def take(self, pointer: Pointer) -> str:
        """The base that is there, or else a new one. An exact tap also puts the base right."""
        if not (base := self.base_at(pointer)):
            return self.put(pointer)
        if (
            self.error_at(pointer) < error_of(self.session.state, base.id)
            and base.id not in self.session.state.fighters
        ):
            self.put(pointer, base.id)
        return base.id

    def drop(self, name: str, pointer: Pointer) -> None:
        """A base that is dragged well off the board is taken away."""
        state = self.session.state
        if state.deck.tile_at(pointer.at):
            self.put(pointer, name)
        elif state.terrain().walls.clearance(pointer.at) > FINGER * pixel_of(pointer):
            self.session.play(do="remove-bases", bases=[name])

    @property
    def chosen(self) -> Fighter | None:
        base = self.crowd(self.session.state).fighters.get(self.selected)
        return base if base and base.on_board else None

    def deselect(self) -> None:
        self.selected = ""

    def _measure(self, base: Fighter, side: str, typed: str) -> None:
        if (wanted := self.session.notices.read(Length, typed)) is not None:
            run = from_a_wall(self.session.state, base.disc, side).length - wanted
            self.session.play(do="base", name=base.id, at=along(base.at, 90 * SIDES.index(side), run), error=BY_TAPE)

    def remove(self, base: Fighter) -> None:
        self.session.play(do="remove-bases", bases=[base.id])
        self.deselect()

    def card(self, base: Fighter, card: AnswerCard) -> None:
        state, change = self.session.state, partial(self.session.play, do="base", name=base.id)
        title = base.name if base.id in state.fighters else f"Base {base.name}"
        card.header(title, "fighter", card.theme.text, Button("Back", self.deselect))
        card.note(f"Its place is good to {at_least(error_of(state, base.id))}. Drag it, or measure to its edge.")
        for side in nearer_sides(state, base.disc):
            measure = from_a_wall(state, base.disc, side)
            card.field(
                TextField(capital(measure.landmark), eighths(measure.length), partial(self._measure, base, side))
            )
        card.buttons([Button(f"{size} mm", partial(change, size=size), size == base.base) for size in SIZES], size=17)
        prone = Button("Prone", partial(change, prone=not base.prone), base.prone)
        card.buttons([prone, Button("Take it away", partial(self.remove, base))])
