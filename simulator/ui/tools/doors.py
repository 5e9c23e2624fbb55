"""Working a pressure door, and whom the air would throw."""

from functools import partial
from typing import get_args

from simulator.geometry.work import finished
from simulator.model.tiles import DoorState
from simulator.model.words import counted, sentence, short_inches
from simulator.odds.figures import Chance, harm_rows
from simulator.odds.moves import Throw, opening, throws
from simulator.odds.preview import Preview
from simulator.rules.core.names import door_title, tile_title
from simulator.rules.station.decompression import Rush, rush_on_opening
from simulator.rules.station.door_rolls import standing_in
from simulator.ui.board.moves import draw_throws
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_risks
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards
from simulator.ui.panels.cards import Card, failing
from simulator.ui.panels.figures import chance_rows, dangers, faces_asked
from simulator.ui.session.session import Session
from simulator.ui.tools.terrain import door_at, show_name
from simulator.ui.tools.tool import Pointer, Tool


def _rush(session: Session, door: str) -> Rush:
    return session.answers.remember("rush", door, lambda: rush_on_opening(session.state, door))


def _opening(session: Session, door: str) -> tuple[Preview | None, list[Throw]]:
    """Nothing until the pointer rests, or if nobody is in the rush."""

    def work() -> tuple[Preview | None, list[Throw]]:
        preview = finished(opening(session.state, door))
        return preview, throws(preview)

    is_risky = door in session.state.shut and _rush(session, door).caught
    return (session.answers.later("opening", door, work) if is_risky else None) or (None, [])


def _reach(session: Session, door: str) -> int:
    return _rush(session, door).reach if door in session.state.shut else 0


def show_door(session: Session, scene: Scene, door: str) -> None:
    """Who would be thrown where, if it opened."""
    state, (preview, thrown) = session.state, _opening(session, door)
    scene.over.append(partial(draw_throws, state=state, door=door, reach=_reach(session, door), throws=thrown))
    if preview:
        scene.over.append(partial(draw_risks, state, preview.risks))
    scene.headline = door_verdict(session, door)


def door_verdict(session: Session, door: str) -> str:
    state = session.state
    if door not in state.shut:
        if caught := standing_in(state, door):
            return f"Closing it would catch {counted(len(caught), 'fighter')}."
        return f"It is {state.doors[door]}."
    reach, _, thrown, _ = _rush(session, door)
    if not reach:
        return "It is safe to open: no air would rush through."
    return f"Opening it decompresses: the rush reaches {short_inches(reach)}, and {counted(len(thrown), 'fighter')}."


class Doors(Tool):
    key, name = "D", "Door"
    on_audience_strip = confirms_taps = True
    tip = "Open, close, lock or destroy a pressure door, and see who would be thrown."
    last: str | None = None

    @property
    def hint(self) -> str:
        click = (
            "A click has the activated fighter work it." if self.session.by_the_rules else "Click to open or close it."
        )
        return f"Point at a door to see what opening it would do. {click}"

    @property
    def door(self) -> str | None:
        return self.last if self.last in self.session.state.doors else None

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.last = door_at(self.session.state, pointer, 0.5) or self.last

    def click(self, pointer: Pointer) -> None:
        session, state = self.session, self.session.state
        if not (door := door_at(state, pointer, 0.5)):
            super().click(pointer)
        elif not session.by_the_rules:
            session.play(do="door", door=door, state="open" if door in state.shut else "closed")
        elif state.activation:
            session.play(do="operate-door", fighter=state.activation.fighter, door=door)
        else:
            session.notices.tell("activate a fighter to work it, or overrule it in the panel")

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        show_name(self.session, scene, self.pointer)
        if self.door and (self.door in scene.state.shut or not self.session.animation.just_played):
            show_door(self.session, scene, self.door)

    def panel(self, column: Column) -> None:
        session, state, door = self.session, self.session.state, self.door
        if not door:
            cards.invite(column, self.name, "Point at a door.", self.tip)
            return
        theme, (preview, thrown) = column.theme, _opening(session, door)
        cards.heading(column, ("Pressure door", theme.text))
        column.note(sentence(door_title(state, door)), theme.text, 19)
        cards.verdict(column, door_verdict(session, door), {"decompresses": theme.drift, "safe to open": theme.good})
        if session.by_the_rules:
            column.heading("The Arbitrator's overrule")
        set_to = partial(session.play, do="door", door=door)
        column.chips(
            [Button(to.title(), partial(set_to, state=to), to == state.doors[door]) for to in get_args(DoorState)]
        )
        for fighter, chance, _ in thrown[: cards.MOST_CARDS]:
            column.take(8)
            faces = failing(faces_asked(preview, "strength", fighter))
            cards.card(column, Card("push", "Thrown", fighter.name, theme.drift, chance, faces))
        if preview:
            column.take(8)
            dangers(column, preview)
        sides = [state.deck.tiles[id] for id in state.door(door).between if state.layout.is_station]
        if sides and cards.more(column, f"Oxygen {' against '.join(str(state.oxygen[tile.id]) for tile in sides)}"):
            for tile in sides:
                column.row(f"Oxygen in {tile_title(state, tile.id)}", f"{state.oxygen[tile.id]} of {tile.capacity}")
            if preview:
                throwing = [Chance(f"Throws {fighter.name}", chance, "other") for fighter, chance, _ in thrown]
                chance_rows(column, "If it opens", throwing + harm_rows(preview))
                column.note(preview.caveat)
