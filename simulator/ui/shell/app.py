"""The whole window, drawn to any surface, so that it also runs with no screen."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from simulator.files.secrets import public_words
from simulator.model.errors import BadFile
from simulator.ui.board.beats.playback import PACES
from simulator.ui.board.ping import Ping
from simulator.ui.board.scene import Scene
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.spares import preallocate
from simulator.ui.kit.widgets import Button, Control, Gui, TextField
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.projector.gangs import AudienceGangs
from simulator.ui.projector.presenter import Presenter
from simulator.ui.projector.projector import Projector, Size
from simulator.ui.session.notices import Notice
from simulator.ui.session.preferences import Preferences
from simulator.ui.session.session import Session
from simulator.ui.shell import board_controls
from simulator.ui.shell.commands import Commands
from simulator.ui.shell.layout import Frame, unit_for
from simulator.ui.shell.operator import OperatorView
from simulator.ui.shell.over_audience import STRIP_HEIGHT, OverAudience
from simulator.ui.shell.sharing import Sharing
from simulator.ui.shell.sidebar import Sidebar
from simulator.ui.shell.staging import as_tracker, stage, stage_in_public
from simulator.ui.tools.board_input import BoardInput
from simulator.ui.tools.table.tool import is_at_a_table
from simulator.ui.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from simulator.ui.kit.text_entry import TextEntry

REST_SECONDS, TOOLTIP_SECONDS = 0.1, 0.35
FRAME_AT_REST, FRAME_IN_MOTION = 0.010, 0.007  # seconds. Art is baked in what a frame leaves of them.
BAKING_SECONDS = 0.005  # art is baked as frames are drawn, so they follow closely until it is whole
BARS = 0.003  # seconds that the panel and the bars take
LONGEST_IDLE, IDLE_SLICE = 0.04, 0.003  # seconds of baking before it is shown, and between two looks for input


class App:
    def __init__(self, session: Session, settings: Path, displays: Callable[[], Sequence[Size]]) -> None:
        self.session, self.gui, self.dialogs = session, Gui(), Dialogs()
        self.preferences = Preferences(session, settings)
        self.projector = Projector(self.preferences, displays)
        self.audience_gangs = AudienceGangs(self.projector)
        self.file_menu = FileMenu(session, self.dialogs, self.preferences)
        self.presenter = Presenter(session, self.projector, lambda: BoardInput(Toolbox(session, self.file_menu)))
        self.file_menu.exchange.trace = lambda photo: self.toolbox.trace(photo)
        self.commands = Commands(self.presenter, self.file_menu)
        self.operator = OperatorView(self.gui, self.commands)
        self.over_audience = OverAudience(self.operator)
        self.frame = Frame(board=pygame.Rect())
        self.sheet = pygame.Rect()  # the controls that float over the audience's view
        self.pixel_ratio = 1.0  # of the surface to the window, which desktop scaling can make larger
        self.desktop_scale = 1.0  # 1.5 on Windows at 150%, and 2 on a Retina display
        self.typing: TextEntry | None = None
        self.ping: Ping | None = None
        self.last_input = -math.inf
        self._stale_at = self._idle_until = 0.0
        self.sharing = Sharing(lambda: self.operator.view.clock())
        self._opened()

    @property
    def board_input(self) -> BoardInput:
        return self.presenter.board_input

    @property
    def toolbox(self) -> Toolbox:
        return self.presenter.board_input.toolbox

    @property
    def labels(self) -> list[tuple[str, pygame.Rect]]:
        """Those on the operator's board."""
        return self.operator.labels

    @property
    def sidebar(self) -> Sidebar:
        return self.operator.sidebar

    def _opened(self) -> None:
        self._main = self.session.main
        self.commands.start_afresh()
        self.operator.menus.close()
        self.toolbox.show_opening_shot()

    def welcome_back(self) -> None:
        """For a launch that names no board."""
        settings, earlier = self.preferences.settings, self.session.files.autosaves.all()
        if earlier and settings.left_at_a_table:
            self.file_menu.open(earlier[0].path)
        elif settings.recent:
            self.file_menu.show_boards()  # someone with boards of their own has probably come for one
        elif earlier:
            name = earlier[0].name or "your last game"
            self.session.notices.tell(f"to carry on with {name}, press the board's name", bad=False)

    def close(self) -> None:
        session = self.session
        session.files.autosave(now=True)  # after Ctrl+C, the game is offered next time
        at_a_table = is_at_a_table(session.main) and len(session.main.history) > 1
        if at_a_table != self.preferences.settings.left_at_a_table:
            self.preferences.change(left_at_a_table=at_a_table)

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
        self.commands.start_afresh()
        self.typing = None
        session.hide_air()
        self.operator.menus.close()
        self.dialogs.ask(
            "Something went wrong", words, Button("Save as…", self.file_menu.choose_save), close="Carry on"
        )
        return f"something went wrong. {words}"

    def switch_projector(self) -> None:
        self.projector.switch()
        self.over_audience.last_moved, self.projector.sheet = self.session.clock(), ""

    def type_into(self, control: Control) -> None:
        from simulator.ui.kit.text_entry import TextEntry

        if isinstance(control.widget, TextField):
            self.typing = TextEntry(self.gui, control.rect, control.widget, self.pixel_ratio)

    @property
    def wait(self) -> float:
        """Seconds until the picture on show is out of date."""
        return max(self._stale_at - self.session.clock(), 0.0)

    def _catch_up(self, now: float) -> list[float]:
        """All that changes with no input, before any of it is drawn. Returns when each task is next due."""
        session = self.session
        session.animation.keep_pace(PACES[self.preferences.settings.pace])
        session.answers.begin_frame(resting=now - self.last_input >= REST_SECONDS, animating=session.animation.running)
        if session.main is not self._main:
            self._opened()
        self.presenter.keep_up()
        self.projector.touring = bool(self.presenter.tour)
        tasks_due = [now + wait for wait in session.tasks.run()]
        self.toolbox.follow_the_game()
        session.selection.drop_missing_level()
        return tasks_due

    def draw(self, surface: pygame.Surface, projected: pygame.Surface | None = None) -> None:
        """`projected` is the audience's own window, if it has one."""
        gui, session, now, began = self.gui, self.session, self.session.clock(), time.perf_counter()
        controls = gui.controls if surface is gui.surface else []
        gui.surface, gui.theme, gui.controls = surface, self.preferences.theme, []
        gui.unit = unit_for(surface.get_size(), self.preferences.settings.text_size, self.desktop_scale)
        gui.style = self.preferences.settings.style
        late = self.operator.view.clock() + FRAME_IN_MOTION
        tasks_due = self._catch_up(now)
        tour = self.presenter.showing
        pinging = any(ping and ping.showing(now) for ping in (self.ping, self.projector.ping))
        wait = 0.0 if session.animation.running or pinging or self.typing else tour.wait if tour else math.inf

        self._lay_out(surface)
        self.operator.view.baking = self.projector.audience.view.baking = False  # either may go undrawn
        scene = tour.scene() if tour else stage(self.board_input)
        if self.projector.takes_over:
            self._draw_audience(surface, scene)
            self.board_input.seen_through = self.projector.audience.camera
            self.sheet = self.over_audience.draw()
        elif not self._draw_both(projected, scene, controls, now, late):
            wait = 0.0
        self.dialogs.draw(gui)
        if notice := session.notices.current:
            self._draw_notice(notice)
        focus = self.dialogs.take_focus() or session.pages.take_focus()
        if box := next((c for c in gui.controls if focus and c.widget.label == focus and c.rect.h), None):
            self.type_into(box)
        if self.typing:
            self.typing.draw(surface, gui.controls)
        elif now - self.last_input >= TOOLTIP_SECONDS:
            gui.tooltip()
        if self.dialogs.open or self.typing or gui.control_at(gui.pointer):  # each may draw over the bars
            self.operator.forget_bars()

        deadline = began + (FRAME_AT_REST if session.answers.resting else FRAME_IN_MOTION)
        if time.perf_counter() < deadline or (
            session.answers.resting and wait
        ):  # a still picture can afford to be late
            self._bake(deadline)
        if self.operator.bars_wait:
            wait = 0.0
        elif session.answers.pending:
            wait = min(wait, max(self.last_input + REST_SECONDS - now, 0.0))
        due = min([now + wait, *tasks_due, *(time for time in self._redraw_times() if time > now)])
        is_baking = self.operator.view.baking or self.projector.audience.view.baking
        self._stale_at = min(due, session.clock() + BAKING_SECONDS) if is_baking else due
        self._idle_until = min(due, session.clock() + LONGEST_IDLE) if is_baking and session.answers.resting else now

    def _draw_both(
        self, projected: pygame.Surface | None, scene: Scene, controls: list[Control], now: float, late: float
    ) -> bool:
        """Returns whether both are up to date. Either may give way to the other in a frame that is short of time."""
        session, sharing, is_whole = self.session, self.sharing, True
        is_playing = bool(self.presenter.showing or session.animation.running)
        if projected:
            sharing.watch(self.board_input.camera, now)
            is_pointing = bool(controls) and not (session.answers.resting or is_playing)  # a key or a click clears them
            due = late - BARS * self.operator.bars_are_due
            if is_whole := not sharing.room_waits((projected, session.game.moment), is_pointing, now, due):
                with sharing.drawing_the_room():
                    self._draw_audience(projected, scene)
            is_covered = self.dialogs.open or self.typing or session.notices.current
            is_watching = is_playing or (session.answers.resting and self.projector.audience.view.rough)
            if is_watching and controls and not is_covered and sharing.operator_waits(now, self.last_input, late):
                self.gui.controls = controls
                return False
        with sharing.drawing_the_operator(now):
            self.operator.draw(self.frame, self.ping.added_to(scene, now) if self.ping else scene, late)
        return is_whole

    def bake_while_idle(self) -> None:
        """Between two frames in which nothing moves. It stops at any input."""
        if self.wait > REST_SECONDS and self.session.answers.resting and not self.session.answers.input_waits():
            self.operator.view.prepare()
            if self.projector.on:
                self.projector.audience.view.prepare()
            preallocate(self.gui.surface.size)
        while self.session.clock() < self._idle_until and not self.session.answers.input_waits():
            self._bake((began := time.perf_counter()) + IDLE_SLICE)
            if time.perf_counter() - began < IDLE_SLICE / 4:  # the rest needs a frame
                break

    def _bake(self, deadline: float) -> None:
        views = [view for view in (self.projector.audience.view, self.operator.view) if view.baking]
        for place, view in enumerate(views):
            view.bake((deadline - time.perf_counter()) / (len(views) - place))

    def _draw_audience(self, surface: pygame.Surface, own: Scene) -> None:
        projector, tour = self.projector, self.presenter.showing
        public = own if tour else stage_in_public(self.board_input, own)
        if projector.tracker and not self.presenter.tour:
            public = as_tracker(public, self.board_input)
        if projector.takes_over:  # the strip comes up whenever the pointer moves, so labels keep clear of it
            strip = pygame.Rect(0, 0, surface.get_width(), self.gui.px(STRIP_HEIGHT))
            public = replace(public, over=[*public.over, lambda canvas: canvas.labels.taken.append(strip)])
        self.audience_gangs.lay_out(surface.get_size())
        # Under a keystone a moving picture is blurred, so a tour cuts.
        box = self.board_input.box if not tour else tour.cut if projector.calibration else tour.box
        projector.draw(surface, public, box, tour.heading if tour else "")
        self.audience_gangs.draw(surface, self.gui)

    def _redraw_times(self) -> Iterator[float]:
        if notice := self.session.notices.current:
            yield notice.until
        if self.gui.control_at(self.gui.pointer):
            yield self.last_input + TOOLTIP_SECONDS
        if self.projector.takes_over:
            yield from self.over_audience.redraw_times()

    def _draw_notice(self, notice: Notice) -> None:
        area, words = self.frame.board, notice.words
        if self.projector.takes_over:
            area, words = area.move(0, self.gui.px(STRIP_HEIGHT)), public_words(self.session.with_secrets, words)
        board_controls.notice(self.gui, area, words, notice.bad)

    def _lay_out(self, surface: pygame.Surface) -> None:
        board_input, projector = self.board_input, self.projector
        if takes_over := projector.takes_over:
            self.operator.hide()
        self.frame = Frame(board=surface.get_rect()) if takes_over else self.operator.lay_out()
        projector.audience.covered = self.over_audience.covers if takes_over else 0
        board_input.locked = takes_over and projector.locked
        board_input.seen_through, self.sheet = None, pygame.Rect()
        board_input.frame(self.frame.board, self.gui.unit, projector.audience.turns if takes_over else 0)
        projector.audience.bearing = board_input.camera.bearing
