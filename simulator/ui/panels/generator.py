"""The generator's options, beside the station that they make."""

import random
from functools import partial
from typing import Any

import pygame

from simulator.analysis.generator import described, generate
from simulator.analysis.generator.hazards import station_environments
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.words import sentence
from simulator.rules.core.catalogue import SCENARIOS
from simulator.ui.art.pieces import draw_zones
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.session.session import Session

TYPED = {"seed": "Seed", "compartments": "Compartments", "table": "Table", "hazards": "Hazards"}


class GeneratorPage:
    def __init__(self, session: Session, dialogs: Dialogs) -> None:
        self.session, self.dialogs, self.view = session, dialogs, BoardView()
        self.options: dict[str, Any] = {}
        self.game: Game | None = None
        self.problem = ""

    def show(self) -> None:
        self.another()
        buttons = Button("Another", self.another, tip="A new seed"), Button("Use this station", self.use, True)
        self.dialogs.show(self, *buttons, close="Cancel", width=1300, refusal=lambda: self.problem)

    def another(self) -> None:
        self.set("seed", random.randrange(10_000))

    def set(self, option: str, value: Any) -> None:
        self.options[option] = value.strip() if isinstance(value, str) else value
        options = {key: one for key, one in self.options.items() if one != "" and str(one).lower() != "any"}
        try:
            self.game, self.problem = generate(**options), ""
        except IllegalStep as error:
            self.game, self.problem = None, sentence(str(error))

    def use(self) -> None:
        if self.game and self.session.adopt(self.game):
            self.dialogs.close()

    def _field(self, option: str, label: str) -> TextField:
        usual = "0" if option == "hazards" else "any"
        return TextField(label, str(self.options.get(option, "")) or usual, partial(self.set, option))

    def __call__(self, column: Column) -> None:
        gui, options = column.gui, self.options
        column.title("Generate a station")
        left, right = column.split(0.42)
        for option, label in TYPED.items():
            left.field(self._field(option, label), 0.62)
        left.note("A table is 48x36, 4x3 ft or 120x90 cm. Hazards are pieces of Badzone terrain.", size=15)
        left.heading("The tiles that you own")
        left.field(self._field("tiles", "Tiles"), 0.87)
        left.note("Such as: 4 compartments, 6 straights, 4 corners, 2 T, 1 cross, 10 doors.", size=15)
        left.heading("Kind of battle")
        void = bool(options.get("void_zone"))
        left.buttons(
            Button("Station", partial(self.set, "void_zone", False), not void),
            Button("Void Zone", partial(self.set, "void_zone", True), void, "Corridors only"),
            height=36,
        )
        left.heading("Scenario")
        playing = options.get("scenario", "")
        titles = {"": "None"} | {name: one.title for name, one in SCENARIOS.items() if one.briefing}
        left.chips(
            [Button(title, partial(self.set, "scenario", name), name == playing) for name, title in titles.items()]
        )
        left.heading("Environment")
        chosen = options.get("environment", "none")
        left.chips(
            [
                Button(name.replace("-", " ").title(), partial(self.set, "environment", name), name == chosen)
                for name in ("none", "random", *station_environments())
            ]
        )
        area = right.take(560, 10)
        if self.game and area.colliderect(gui.surface.get_clip()):
            state, picture = self.game.state, pygame.Surface(area.size)
            camera = Camera((0, 0, *area.size)).fitted(state.deck.bounds, 2)
            self.view.draw(
                picture, Scene(state, under=[partial(draw_zones, state=state)]), camera, gui.theme, gui.unit * 0.6
            )
            gui.surface.blit(picture, area)
        elif not self.game:
            Column(gui, area.move(0, gui.px(180))).box(self.problem, gui.theme.danger)
        right.note(f"{self.game.state.name}: {described(self.game.state)}." if self.game else " ", gui.theme.text)
        column.y = max(left.y, right.y)
