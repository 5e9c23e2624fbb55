"""The tools that deal with the station's air: doors, breaches and the End phase."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from simulator.geometry.measure import length_of
from simulator.geometry.work import finished
from simulator.model.fighters import Fighter
from simulator.model.state import Breach, State
from simulator.model.tiles import DoorState
from simulator.model.words import counted, sentence, short_inches
from simulator.odds.at_the_table import marker_place
from simulator.odds.figures import Chance, harm_rows
from simulator.odds.moves import Pull, Throw, opening, pulls, pulls_after, throws
from simulator.odds.preview import Preview
from simulator.rules.battle.end_phase import STAGES, suction_to_come
from simulator.rules.core.names import door_title, tile_title
from simulator.rules.station.breaches import doors_to_lock, nearest_hull
from simulator.rules.station.decompression import Rush, rush_on_opening
from simulator.rules.station.doors import doors_in_reach, standing_in
from simulator.ui.art.breaches import draw_breach
from simulator.ui.board.moves import draw_suction, draw_throws
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_risks
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards
from simulator.ui.panels.cards import Card, failing
from simulator.ui.panels.figures import chance_rows, dangers, faces_asked
from simulator.ui.panels.shot import pull_sentence
from simulator.ui.session.session import Session
from simulator.ui.tools.terrain import door_at, show_name
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths

MOST_CARDS = 3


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
        caught = counted(len(standing_in(state, door)), "fighter")
        return f"It is {state.doors[door]}." if caught.startswith("0") else f"Closing it would catch {caught}."
    reach, _, thrown = _rush(session, door)
    if not reach:
        return "It is safe to open: no air would rush through."
    return f"Opening it decompresses: the rush reaches {short_inches(reach)}, and {counted(len(thrown), 'fighter')}."


def operated(session: Session, fighter: Fighter | None, door: str) -> bool:
    """Has the fighter work the door, if it is within their reach. A refusal counts, since it has been told."""
    if not (fighter and door in doors_in_reach(session.state, fighter)):
        return False
    session.play(do="operate-door", fighter=fighter.id, door=door)
    return True


class Doors(Tool):
    key, name = "D", "Door"
    on_audience_strip = confirms_taps = True
    tip = "Open, close, lock or destroy a pressure door, and see who would be thrown."
    hint = "Point at a door to see what opening it would do. Click to open or close it."
    last: str | None = None

    @property
    def door(self) -> str | None:
        return self.last if self.last in self.session.state.doors else None

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.last = door_at(self.session.state, pointer, 0.5) or self.last

    def click(self, pointer: Pointer) -> None:
        state = self.session.state
        acting = state.fighters[state.activation.fighter] if state.activation and self.session.by_the_rules else None
        if not (door := door_at(state, pointer, 0.5)):
            super().click(pointer)
        elif not operated(self.session, acting, door):
            self.session.play(do="door", door=door, state="open" if door in state.shut else "closed")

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
        set_to = partial(session.play, do="door", door=door)
        column.chips(
            [Button(to.title(), partial(set_to, state=to), to == state.doors[door]) for to in get_args(DoorState)]
        )
        for fighter, chance, _ in thrown[:MOST_CARDS]:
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


def _suction_panel(column: Column, pulled: Sequence[Pull] | None, subject: str) -> None:
    """Those who would be lost come first."""
    theme = column.theme
    colours = {pull.fighter.name: theme.danger if pull.lost else theme.drift for pull in pulled or ()}
    cards.verdict(column, cards.WAITING if pulled is None else pull_sentence(pulled, subject), colours)
    for fighter, path, chance, lost in sorted(pulled or (), key=lambda pull: -pull.lost)[:MOST_CARDS]:
        pull = Card("push", "Pulled", fighter.name, theme.drift, chance, need=f"{short_inches(length_of(path))} nearer")
        out = Card("hull", "Lost", fighter.name, theme.danger, lost, need="Out of Action")
        cards.card(column, out if lost else pull)
        column.take(8)


class Breaches(Tool):
    key, name = "H", "Hull"
    on_audience_strip = confirms_taps = True
    tip = "Hole the hull by hand, and see whom the suction would pull and kill."
    hint = "Point at the hull to try a breach there. Click to open it, or click one to seal it."

    def _existing(self, pointer: Pointer) -> Breach | None:
        return next(
            (b for b in self.session.state.breaches if math.dist(b.at, pointer.at) <= 0.4 + pointer.slack), None
        )

    @property
    def planned(self) -> Breach | None:
        pointer = self.pointer
        if not pointer or pointer.fighter or self._existing(pointer):
            return None
        breach = nearest_hull(self.session.state.layout, to_hundredths(pointer.at))
        return breach if breach and math.dist(breach.at, pointer.at) <= 2.5 + pointer.slack else None

    @property
    def outlook(self) -> tuple[State, list[Pull] | None]:
        """Until the pointer rests there is only the hole, and no word of whom it pulls."""
        state, breach = self.session.state, self.planned
        found = self.session.answers.later(
            "suction", breach, lambda: pulls_after(state, breach) if breach else (state, pulls(state))
        )
        return found or (replace(state, breaches=(*state.breaches, breach)) if breach else state, None)

    def click(self, pointer: Pointer) -> None:
        if breach := self._existing(pointer):
            self.session.play(do="remove-breach", at=breach.at)
        elif breach := self.planned:
            self.session.play(do="breach", at=breach.at)
        else:
            super().click(pointer)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        state, pulled = self.outlook
        if state.breaches:
            scene.over.append(partial(draw_suction, state=state, pulls=pulled or []))
            scene.headline = "" if pulled is None else pull_sentence(pulled, "The next End phase")
        if breach := self.planned:
            scene.over.append(partial(draw_breach, state=state, breach=breach))

    def panel(self, column: Column) -> None:
        (state, pulled), breach = self.outlook, self.planned
        if not state.breaches:
            words = "Point at the hull." if state.layout.is_station else "Only a station has a hull."
            cards.invite(column, self.name, words, self.tip)
            return
        cards.heading(column, (self.name, column.theme.text))
        _suction_panel(column, pulled, "The next End phase")
        if breach:
            column.row("Doors that would lock", str(len(doors_to_lock(self.session.state, breach.tile))))
            column.note(sentence(marker_place(state, breach.at, state.deck.tiles[breach.tile].centre)))


class EndPhase(Tool):
    key, name = "N", "End phase"
    leads_battle = follows_battle = on_audience_strip = True
    tip = "Walk through the End phase: leaks, suction, scrubbers, nerve and recovery."
    hint = "Next stage plays the next one in which anything happens."

    @property
    def pulled(self) -> list[Pull] | None:
        state = self.session.state
        return self.session.answers.later("end pulls", None, lambda: pulls(state) if suction_to_come(state) else [])

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if (
            scene.state.breaches
            and suction_to_come(scene.state)
            and not (self.session.animation.just_played and not scene.state.end_stage)
        ):
            scene.over.append(partial(draw_suction, state=scene.state, pulls=self.pulled or []))

    def panel(self, column: Column) -> None:
        state, theme = self.session.state, column.theme
        cards.heading(column, (self.name, theme.text))
        if state.breaches and suction_to_come(state):
            _suction_panel(column, self.pulled, "Suction")
        else:
            cards.verdict(column, "Play it a stage at a time, or all at once.")
        due = STAGES[state.end_stage]
        if cards.more(column, f"Next: {due.title}, stage {state.end_stage + 1} of {len(STAGES)}"):
            for place, stage in enumerate(STAGES):
                column.row(stage.title, "✓" if place < state.end_stage else "next" if stage is due else "")

    def buttons(self) -> list[Button]:
        refusal = self.refusal({"do": "end-stage"})
        return [
            Button("Next stage", partial(self.session.play, do="end-stage"), True, "One stage (Enter)", refusal),
            Button(
                "All the rest", partial(self.session.play, do="end-phase"), False, "To the end of the round", refusal
            ),
        ]
