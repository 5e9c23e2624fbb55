"""What can be done from any workspace: undo, save, and the menu with its pages."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from simulator.ui.kit.widgets import Button, Column, switch
from simulator.ui.panels.battle_page import arbitrator_section, scenario_section
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.panels.house_rules import house_rules_page
from simulator.ui.panels.log import log_page
from simulator.ui.panels.rehearsal.section import rehearsal_section
from simulator.ui.projector.presenter import Presenter
from simulator.ui.session.autoplay import Autoplay
from simulator.ui.session.pages import Page
from simulator.ui.shell.filming import Filming
from simulator.ui.shell.help import COMMAND_KEY, help_page
from simulator.ui.shell.settings import settings_page
from simulator.ui.tools.move import Move

if TYPE_CHECKING:
    from simulator.ui.panels.rehearsal.runner import Rehearsals


class Commands:
    def __init__(self, presenter: Presenter, file_menu: FileMenu) -> None:
        self.presenter, self.file_menu, self.session = presenter, file_menu, presenter.session
        self.pages: dict[str, Page] = {
            "Rules": partial(house_rules_page, session=self.session),
            "Battle": self._battle_page,
            "History": partial(log_page, session=self.session),
            "Settings": partial(settings_page, preferences=file_menu.preferences),
        }
        self.autoplay = Autoplay(self.session, self._is_paused)
        self.full_screen, self.filming = False, Filming(file_menu)
        self._rehearsals: Rehearsals | None = None

    @property
    def rehearsals(self) -> "Rehearsals":
        from simulator.ui.panels.rehearsal.runner import Rehearsals  # the window opens without it

        self._rehearsals = self._rehearsals or Rehearsals(self.file_menu, self.autoplay)
        return self._rehearsals

    def _is_paused(self) -> bool:
        is_building = self.presenter.board_input.toolbox.tool.edits_board
        return bool(self.file_menu.dialogs.open) or self.is_open("Battle") or is_building

    def way_back(self) -> Button | None:
        """While one of a rehearsal's battles is being watched."""
        return self._rehearsals.way_back() if self._rehearsals and self._rehearsals.is_replaying else None

    def start_afresh(self) -> None:
        self.file_menu.long_job.cancel()
        self.presenter.start_afresh()
        self.autoplay.begin()

    def _battle_page(self, column: Column) -> None:
        column.title("Battle")
        scenario_section(column, self.session)
        rehearsal_section(column, self.rehearsals)
        arbitrator_section(column, self.presenter.board_input.toolbox)

    def is_open(self, page: str) -> bool:
        return self.session.pages.current is self.pages[page]

    def _toggle_page(self, name: str) -> None:
        page, toolbox = None if self.is_open(name) else self.pages[name], self.presenter.board_input.toolbox
        if name == "Battle" and toolbox.workspace != Move.workspace:
            toolbox.use(Move)
        self.session.pages.show(page)

    def _page(self, name: str, tip: str) -> Button:
        return Button(name, partial(self._toggle_page, name), self.is_open(name), tip, self.session.busy, name.lower())

    def show_help(self) -> None:
        self.file_menu.dialogs.show(partial(help_page, touring=bool(self.presenter.tour)), width=1700)

    def battle(self) -> Button:
        return self._page("Battle", "Start a battle, play the opponent, or rehearse many")

    def while_playing(self) -> list[Button]:
        animation = self.session.animation
        return [
            Button("Faster", animation.hurry, tip="The rest of this step (/). The usual pace is under Settings."),
            Button("Skip", animation.skip, tip="To its result (Space)"),
        ]

    def boards(self) -> Button:
        tip = "Bundled boards, your own files, and autosaves"
        return Button("Boards", self.file_menu.show_boards, tip=tip, icon="board")

    def on_the_bar(self, show_menu: Callable[[], None]) -> list[Button]:
        session, game = self.session, self.session.game
        no_undo = None if game.cursor or session.prompt else "There is nothing to undo"
        no_redo = None if game.can_redo or session.captions.neighbour(1) else "There is nothing to redo"
        return [
            Button("Undo", session.undo, False, f"Undo ({COMMAND_KEY}+Z)", no_undo, "undo"),
            Button("Redo", session.redo, False, f"Redo ({COMMAND_KEY}+Y)", no_redo, "redo"),
            self._page("History", "The log, and the timeline"),
            Button("Save", self.file_menu.save, tip=f"Save the game ({COMMAND_KEY}+S)", icon="save"),
            Button("Menu", show_menu, tip="Boards, rules, settings and help", icon="menu"),
        ]

    def menu(self) -> list[Button]:
        session, file_menu = self.session, self.file_menu
        return [
            self.boards(),
            Button("Save as…", file_menu.choose_save, icon="save"),
            Button("Print or export…", file_menu.exchange.exporter.show, icon="export"),
            Button("Save a film…", self.filming.show, tip="Of your steps, or of a tour", icon="play"),
            self._page("Rules", "House rules, and the seed"),
            self.battle(),
            Button(
                "Always my dice",
                session.toggle_my_dice,
                session.main.my_dice,
                "Enter your own dice for every roll",
                icon="dice",
            ),
            switch("Full screen", self, "full_screen", "F11", icon="fit"),
            self._page("Settings", "Text size, theme, art and pace"),
            Button("Help", self.show_help, tip="What the colours mean, and the keys (F1)", icon="help"),
        ]
