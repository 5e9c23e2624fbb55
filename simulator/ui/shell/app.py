"""The whole window, drawn to any surface, so that it also runs with no screen."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from simulator.files.secrets import public_words
from simulator.model.errors import BadFile
from simulator.ui.art.pieces import draw_scale
from simulator.ui.board.ping import Ping
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.dialogs import Dialog, Dialogs, draw_sheet
from simulator.ui.kit.widgets import Button, Column, Control, Gui, TextField, switch
from simulator.ui.panels.battle import battle_page
from simulator.ui.panels.dice_prompt import prompt_buttons, prompt_panel
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.panels.gang_strip import GangStrip
from simulator.ui.panels.house_rules import house_rules_page
from simulator.ui.panels.rehearsal.section import rehearsal_section
from simulator.ui.projector.gangs import AudienceGangs
from simulator.ui.projector.page import projector_page
from simulator.ui.projector.presenter import Presenter
from simulator.ui.projector.projector import Projector, Size
from simulator.ui.session.autoplay import Autoplay
from simulator.ui.session.notices import Notice
from simulator.ui.session.preferences import Preferences
from simulator.ui.session.session import Session
from simulator.ui.shell import chrome
from simulator.ui.shell.help import COMMAND_KEY, help_page
from simulator.ui.shell.sidebar import Sidebar, step_buttons, tool_panel
from simulator.ui.shell.staging import mark_secrets, stage, stage_in_public
from simulator.ui.tools.board_input import BoardInput
from simulator.ui.tools.move import Move
from simulator.ui.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from simulator.ui.kit.text_entry import TextEntry
    from simulator.ui.panels.rehearsal.runner import Rehearsals

REST_SECONDS, TOOLTIP_SECONDS, REMINDER_SECONDS = 0.1, 0.35, 2.5
BAKING_SECONDS = 0.05  # between looks at art that is on its way
STRIP_HEIGHT, DETAILS_WIDTH = 46, 560


class App:
    def __init__(self, session: Session, settings: Path, displays: Callable[[], Sequence[Size]]) -> None:
        self.session, self.gui, self.view = session, Gui(), BoardView(live=True)
        self.preferences = Preferences(session, settings)
        self.projector = Projector(self.preferences, displays)
        self.dialogs, self.sidebar = Dialogs(), Sidebar()
        self.gang_strip, self.audience_gangs = GangStrip(session), AudienceGangs(self.projector)
        self.file_menu = FileMenu(session, self.dialogs, self.preferences)
        self.presenter = Presenter(session, self.projector, lambda: BoardInput(Toolbox(session, self.file_menu)))
        self.file_menu.exchange.trace = lambda photo: self.toolbox.trace(photo)
        self.autoplay = Autoplay(
            session, lambda: bool(self.dialogs.open) or session.pages.current is self.pages["Battle"]
        )
        self.frame = chrome.frame_for((1920, 1080), 1)
        self.track = self.sheet = pygame.Rect()  # the timeline; the controls that float over the audience's view
        self.full_screen = self.shows_air = False
        self.pixel_ratio = 1.0  # of the surface to the window, which desktop scaling can make larger
        self.desktop_scale = 1.0  # 1.5 on Windows at 150%, and 2 on a Retina display
        self.typing: TextEntry | None = None
        self.ping: Ping | None = None
        self.last_input = self.last_moved = -math.inf
        self.labels: list[tuple[str, pygame.Rect]] = []
        self._stale_at = 0.0
        self.pages: dict[str, Callable[[Column], None]] = {
            "Rules": partial(house_rules_page, session=session),
            "Battle": self._battle_page,
            "Projector": partial(projector_page, presenter=self.presenter),
        }
        self._rehearsals: Rehearsals | None = None
        self._opened()

    @property
    def board_input(self) -> BoardInput:
        return self.presenter.board_input

    @property
    def toolbox(self) -> Toolbox:
        return self.presenter.board_input.toolbox

    @property
    def rehearsals(self) -> "Rehearsals":
        from simulator.ui.panels.rehearsal.runner import Rehearsals  # the window opens without it

        self._rehearsals = self._rehearsals or Rehearsals(self.file_menu, self.autoplay)
        return self._rehearsals

    def _battle_page(self, column: Column) -> None:
        battle_page(column, self.toolbox)
        rehearsal_section(column, self.rehearsals)

    def _opened(self) -> None:
        self._main = self.session.main
        self._start_afresh()
        self.toolbox.show_opening_shot()

    def _start_afresh(self) -> None:
        if self._rehearsals:
            self._rehearsals.cancel()
        self.presenter.start_afresh()
        self.autoplay.begin()

    def recover(self, fault: str) -> str:
        """After an error that nobody foresaw: keep the work, say where it is, and start afresh on the same game."""
        session, words = self.session, "Your game could not be saved. Try Save as."
        with suppress(OSError, BadFile):
            path = session.files.autosaves.write(session.main.snapshot())
            words = f"Your game is saved in {path}."
            (report := session.files.autosaves.root.parent / "last-error.txt").write_text(fault, encoding="utf-8")
            words += f" The details are in {report}."
        session.tasks.stop_all()
        session.set_opponent(())  # its next step may be the fault
        self._start_afresh()
        self.typing, self.shows_air = None, False
        self.dialogs.ask(
            "Something went wrong", words, Button("Save as…", self.file_menu.choose_save), close="Carry on"
        )
        return f"something went wrong. {words}"

    def switch_projector(self) -> None:
        self.projector.switch()
        self.last_moved, self.projector.sheet = self.session.clock(), ""
        if not self.session.prompt:
            self.session.pages.show(self.pages["Projector"])

    def show_help(self) -> None:
        self.dialogs.show(partial(help_page, touring=bool(self.presenter.tour)), width=1500)

    def type_into(self, control: Control) -> None:
        from simulator.ui.kit.text_entry import TextEntry

        if isinstance(control.widget, TextField):
            self.typing = TextEntry(self.gui, control.rect, control.widget, self.pixel_ratio)

    def _toggle_page(self, name: str) -> None:
        page = None if self.session.pages.current is self.pages[name] else self.pages[name]
        if name == "Battle" and self.toolbox.tool.has_own_game:  # its bases are no gangs
            self.toolbox.use(Move)
        if name == "Projector" and page:
            self.projector.look_for_displays_while_off()
        self.session.pages.show(page)

    @property
    def wait(self) -> float:
        """Seconds until the picture on show is out of date."""
        return max(self._stale_at - self.session.clock(), 0.0)

    def _catch_up(self, now: float) -> list[float]:
        """All that changes with no input, before any of it is drawn. Returns when each task is next due."""
        session = self.session
        session.answers.begin_frame(resting=now - self.last_input >= REST_SECONDS, animating=session.animation.running)
        if session.main is not self._main:
            self._opened()
        self.presenter.keep_up()
        self.projector.touring = bool(self.presenter.tour)
        tasks_due = [now + wait for wait in session.tasks.run()]
        self.toolbox.follow_the_game()
        session.selection.drop_missing_level()
        if (self.presenter.showing or self.projector.draft) and not self.projector.takes_over:
            session.pages.show(self.pages["Projector"])
        return tasks_due

    def draw(self, surface: pygame.Surface, projected: pygame.Surface | None = None) -> None:
        """`projected` is the audience's own window, if it has one."""
        gui, session, now = self.gui, self.session, self.session.clock()
        gui.surface, gui.theme, gui.controls = surface, self.preferences.theme, []
        gui.unit = chrome.unit_for(surface.get_size(), self.preferences.settings.text_size, self.desktop_scale)
        tasks_due = self._catch_up(now)
        tour = self.presenter.showing
        pinging = any(ping and ping.showing(now) for ping in (self.ping, self.projector.ping))
        wait = 0.0 if session.animation.running or pinging or self.typing else tour.wait if tour else math.inf

        self._lay_out(surface)
        scene = tour.scene() if tour else stage(self.board_input, self.shows_air)
        if audience := surface if self.projector.takes_over else projected:
            public = scene if tour else stage_in_public(self.board_input, self.shows_air, scene)
            if self.projector.takes_over:  # the strip comes up whenever the pointer moves, so labels keep clear of it
                strip = pygame.Rect(0, 0, surface.get_width(), gui.px(STRIP_HEIGHT))
                public = replace(public, over=[*public.over, lambda canvas: canvas.labels.taken.append(strip)])
            self.audience_gangs.lay_out(audience.get_size())
            self.projector.draw(
                audience, public, tour.box if tour else self.board_input.box, tour.stop.chapter if tour else ""
            )
            self.audience_gangs.draw(audience, gui)
        if self.projector.takes_over:
            self.board_input.seen_through = self.projector.audience.camera
            self._draw_over_audience(now)
        else:
            self._draw_operator(self.ping.added_to(scene, now) if self.ping else scene)
        self.dialogs.draw(gui)
        if notice := session.notices.current:
            self._draw_notice(notice)
        focus = session.pages.take_focus()
        if box := next((c for c in gui.controls if focus and c.widget.label == focus and c.rect.h), None):
            self.type_into(box)
        if self.typing:
            self.typing.draw(surface, gui.controls)
        elif now - self.last_input >= TOOLTIP_SECONDS:
            gui.tooltip()

        if session.answers.pending:
            wait = min(wait, max(self.last_input + REST_SECONDS - now, 0.0))
        self._stale_at = min([now + wait, *tasks_due, *(time for time in self._redraw_times() if time > now)])

    def _redraw_times(self) -> Iterator[float]:
        if self.view.baking or self.projector.audience.view.baking:
            yield self.session.clock() + BAKING_SECONDS
        if notice := self.session.notices.current:
            yield notice.until
        if self.gui.control_at(self.gui.pointer):
            yield self.last_input + TOOLTIP_SECONDS
        if self.projector.takes_over:
            yield from (self.last_moved + times * REMINDER_SECONDS for times in (1, 4))

    def _draw_notice(self, notice: Notice) -> None:
        area, words = self.frame.board, notice.words
        if self.projector.takes_over:
            area, words = area.move(0, self.gui.px(STRIP_HEIGHT)), public_words(self.session.with_secrets, words)
        chrome.notice(self.gui, area, words, notice.bad)

    def _lay_out(self, surface: pygame.Surface) -> None:
        board_input, whole = self.board_input, surface.get_rect()
        self.frame = chrome.frame_for(whole.size, self.gui.unit)
        if self.projector.takes_over:
            self.frame = chrome.Frame(*[pygame.Rect()] * 5)._replace(board=whole)
            self.track = pygame.Rect(-99, -99, 0, 0)
        if self.projector.takes_over or self.toolbox.tool.edits_board or self.toolbox.tool.has_own_game:
            self.gang_strip.hide()
        else:
            self.frame = self.frame._replace(
                board=self.gang_strip.lay_out(self.frame.board, self.gui.unit, self.gui.theme)
            )
        details = self.projector.takes_over and self._shows_details and self._sheet_side > 0
        self.projector.audience.covered = min(self.gui.px(DETAILS_WIDTH + 30), whole.w // 2) if details else 0
        board_input.locked = self.projector.takes_over and self.projector.locked
        board_input.seen_through, self.sheet = None, pygame.Rect()
        board_input.frame(
            self.frame.board, self.gui.unit, self.projector.audience.turns if self.projector.takes_over else 0
        )

    def _draw_operator(self, scene: Scene) -> None:
        gui, frame, session = self.gui, self.frame, self.session
        secrets = partial(mark_secrets, scene, session.with_secrets.secrets)
        scene = replace(scene, over=[*scene.over, draw_scale, secrets, self._outline_projected])
        self.view.hurried, self.view.style = not session.answers.resting, self.preferences.settings.style
        self.labels = self.view.draw(gui.surface, scene, self.board_input.camera, gui.theme, gui.unit).labels.placed
        if self.view.rough:
            session.answers.redraw_at_rest()
        self.sidebar.draw(gui, frame.side, self.toolbox)
        chrome.level_picker(gui, frame.board, session)
        self.gang_strip.draw(gui.surface, gui)
        chrome.tool_bar(gui, frame.tools, self.toolbox)
        chrome.top_bar(gui, frame, session, self._top_buttons())
        self.track = chrome.bottom_bar(gui, frame, session, scene.headline if self.presenter.showing else self._hint)

    def _outline_projected(self, canvas: Canvas) -> None:
        projector = self.projector
        if projector.on and not projector.takes_over:
            canvas.outline(projector.audience.camera.outline, canvas.theme.good, 2)
            state = "blacked out" if projector.blacked_out else "frozen" if projector.frozen else "live"
            left, top, width, _ = canvas.camera.viewport
            at = left + width - 520 * canvas.unit, top + 8 * canvas.unit  # beside what the shooter sees
            canvas.labels.add(at, f"PROJECTOR: {state.upper()}", canvas.theme.good, 0, "title")

    @property
    def _shows_details(self) -> bool:
        return self.projector.sheet == "panel" and not (self.presenter.showing or self.session.with_secrets.secrets)

    @property
    def _sheet_side(self) -> int:
        """A picture at true scale cannot move aside, so the details keep away from the fighter instead."""
        fighter, camera = self.session.selection.fighter, self.projector.audience.camera
        if self.projector.draft:
            return 0
        is_fixed = self.projector.locked and self._shows_details
        return -1 if is_fixed and fighter and camera.to_screen(fighter.at)[0] > self.frame.board.centerx else 1

    def _draw_over_audience(self, now: float) -> None:
        """The room sees no controls until they are asked for."""
        gui, session = self.gui, self.session
        if prompt := session.prompt:
            sheet = Dialog(
                partial(prompt_panel, session=session, prompt=prompt, in_public=True),
                prompt_buttons(session, prompt),
                520,
            )
        elif self.projector.sheet:
            hide, toolbox = Button("Hide controls", self.projector.toggle_sheet, tip="Tab"), self.toolbox
            if self._shows_details:
                sheet = Dialog(
                    partial(tool_panel, toolbox=toolbox), [*step_buttons(toolbox), hide], DETAILS_WIDTH, tall=True
                )
            else:
                sheet = Dialog(self.pages["Projector"], [hide], 480)
        else:
            near_the_top = 0 <= gui.pointer[1] < gui.px(STRIP_HEIGHT) and now - self.last_moved < 4 * REMINDER_SECONDS
            if (now - self.last_moved < REMINDER_SECONDS or near_the_top) and not self.projector.blacked_out:
                chrome.strip(gui, self.presenter)
            return
        self.sheet = draw_sheet(gui, sheet, self.sidebar.scroller, self._sheet_side)

    @property
    def _hint(self) -> str:
        if (prompt := self.session.prompt) and prompt.attempt.by_opponent:
            return "The opponent's step waits for you. Answer in the panel, which lists what has happened so far."
        if self.session.prompt and not self.session.prompt.question.die:
            return "Choose in the panel, which lists what has happened so far. Esc takes the whole step back."
        if self.session.prompt:
            return "Click or type what you rolled, die after die: 6 3 1. Backspace goes back one die. Esc cancels."
        if (
            self.shows_air
            and not self.board_input.drag
            and self.toolbox.tool.leads_battle
            and not self.session.selection.ids
        ):
            return "Each letter is a pocket of air. Arrows forecast a tile's Oxygen over the next three End phases."
        return self.board_input.drag.hint if self.board_input.drag else self.toolbox.tool.hint

    def _top_buttons(self) -> list[Button]:
        session, game = self.session, self.session.game

        def page(name: str, tip: str) -> Button:
            busy = "Finish the roll first" if session.prompt else None
            return Button(name, partial(self._toggle_page, name), session.pages.current is self.pages[name], tip, busy)

        projector = page("Projector", "A clean view for the room, true scale, and the tour (F5)")
        if not self.projector.on and len(self.projector.displays()) > 1:
            projector = projector._replace(press=self.switch_projector)
        airless = None if session.state.layout.is_station else "Only a station can lose its air"
        no_undo = None if game.cursor or session.prompt else "There is nothing to undo"
        no_redo = None if game.can_redo or session.captions.neighbour(1) else "There is nothing to redo"
        return [
            Button("Back to the tour", self.presenter.back_to_the_tour, True, "F9")
            if self.presenter.trying
            else Button("Boards", self.file_menu.show_boards, tip="Bundled stations, your own files, and autosaves"),
            page("Rules", "House rules, and the seed"),
            page("Battle", "Start a battle, or overrule one"),
            switch("Air", self, "shows_air", "Pockets of air, and a forecast of Oxygen (O)", airless),
            Button("My dice", session.toggle_my_dice, session.main.my_dice, "Enter your own dice for every roll"),
            Button("Undo", session.undo, False, f"{COMMAND_KEY}+Z", no_undo),
            Button("Redo", session.redo, False, f"{COMMAND_KEY}+Y", no_redo),
            Button("Save", self.file_menu.save, tip=f"{COMMAND_KEY}+S"),
            projector,
            Button("?", self.show_help, tip="Help (F1)"),
        ]
