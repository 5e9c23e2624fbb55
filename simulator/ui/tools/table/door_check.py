"""Opened a door: who tests Strength, and where those who fail are thrown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import shapely

from simulator.analysis.table import TableAnswer
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.tiles import SHUT
from simulator.rules.station.decompression import Rush
from simulator.rules.tabletop.mishaps import rush_through
from simulator.ui.board.fittings import FINGER
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.check import Check
from simulator.ui.tools.table.job import Job
from simulator.ui.tools.table.positions import Positions, pixel_of
from simulator.ui.tools.terrain import door_at
from simulator.ui.tools.tool import Pointer


def door_under(state: State, pointer: Pointer) -> str | None:
    return door_at(state, replace(pointer, fighter=None), FINGER * pixel_of(pointer) - pointer.slack)


class DoorCheck(Check):
    label, icon = "Opened a door", "opened"

    def __init__(self, positions: Positions, file_menu: FileMenu, begin: Callable[[Job | None], None]) -> None:
        super().__init__(positions, file_menu, begin)
        self.door, self.destroyed = "", False
        self.rolled: dict[str, int] = {}  # the D3 of each who has tested, or 0 if they held on

    @staticmethod
    def colour(theme: Theme) -> Colour:
        return theme.good

    def asks_for(self) -> str:
        return "" if self.door in self.session.state.shut else "Tap the door that was opened"

    def hint(self) -> str:
        return "" if self.asks_for() or not self.rush.caught else "Tap to add anyone else in the shaded area."

    def gather(self, pointer: Pointer) -> None:
        state = self.session.state
        if (door := door_under(state, pointer)) and state.doors[door] in SHUT:
            self.door, self.rolled = door, {}
        elif door:
            self.session.notices.tell("that door is open already")

    def tap(self, pointer: Pointer) -> None:
        if self.asks_for() or self.rush.reach:
            super().tap(pointer)
        else:
            self.gather(pointer)

    @property
    def rush(self) -> Rush:
        state = self.positions.state
        return self.session.answers.remember(
            "rush at the table", self.door, lambda: rush_through(state, self.door), state
        )

    @property
    def caught(self) -> list[Fighter]:
        return [fighter for fighter, _ in self.rush.caught]

    def step(self) -> dict[str, Any]:
        thrown = {fighter.id: roll for fighter in self.caught if (roll := self.rolled.get(fighter.id))}
        step = {"do": "opened-door", "door": self.door, "thrown": thrown, "destroyed": self.destroyed}
        return {key: value for key, value in step.items() if value}

    def notes(self, answer: TableAnswer) -> Sequence[str]:
        """The latest throw comes first, since that is the model to move now."""
        thrown = len(answer.shoves)
        return [*reversed(answer.notes[:thrown]), *answer.notes[thrown:]]

    @property
    def _testing(self) -> Fighter:
        """One base at a time. The last stays, to be put right."""
        return next((one for one in self.caught if one.id not in self.rolled), self.caught[-1])

    def faces(self) -> list[Button]:
        if self.asks_for() or not self.caught:
            return []
        enter, entered = partial(self.rolled.__setitem__, self._testing.id), self.rolled.get(self._testing.id)
        answers = {"Holds": 0, "1": 1, "2": 2, "3": 3}
        return [Button(label, partial(enter, roll), roll == entered) for label, roll in answers.items()]

    def tests(self, card: AnswerCard) -> None:
        if not self.rush.reach:
            return
        if not self.caught:
            card.note("Tap anyone who stands in the shaded area.", card.theme.text)
            return
        card.words(self._question, 20, card.theme.stray)
        again = Button("Again", self.rolled.clear, refusal=None if self.rolled else "Nobody has rolled")
        card.buttons([*self.faces(), again])

    @property
    def _question(self) -> str:
        return f"{self._testing.name} holds on, or fails and rolls a D3:"

    def draw(self, scene: Scene) -> None:
        if not self.asks_for():
            scene.over.append(partial(_draw_reach, scene.state, self.door, self.rush.reach))
        super().draw(scene)
        if self.faces():
            scene.headline += f" {self._question}"


def _draw_reach(state: State, door: str, reach: float, canvas: Canvas) -> None:
    deck = state.deck
    sides = {tile for side in state.door(door).between for tile in deck.section_of(side)}
    rooms = shapely.union_all([deck.tiles[tile].polygon for tile in sides])
    area = shapely.LineString(deck.span_of(deck.doorways[door])).buffer(reach).intersection(rooms)
    canvas.wash(area, canvas.theme.drift, 0.22)
    canvas.edge(area, canvas.theme.drift)
