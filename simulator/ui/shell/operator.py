"""The operator's view: the board, and the bars and panel of the workspace round it."""

from dataclasses import replace
from functools import partial

import pygame

from simulator.dice.questions import BEARING
from simulator.ui.art.scale import draw_scale
from simulator.ui.board.scene import BoardView, Overlay, Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.menus import Menu, Menus
from simulator.ui.kit.widgets import Button, Control, Gui, switch
from simulator.ui.panels.battle import opponent_is_playing
from simulator.ui.panels.gang_strip import GangStrip
from simulator.ui.projector.workspace import show
from simulator.ui.shell import board_controls
from simulator.ui.shell.commands import Commands
from simulator.ui.shell.layout import Frame, frame_for, play_area
from simulator.ui.shell.sidebar import Sidebar
from simulator.ui.shell.staging import mark_secrets
from simulator.ui.shell.tool_bar import tool_bar
from simulator.ui.shell.top_bar import top_bar
from simulator.ui.tools.move import Move
from simulator.ui.workspaces.build import BUILD
from simulator.ui.workspaces.rehearse import rehearse
from simulator.ui.workspaces.table import TABLE
from simulator.ui.workspaces.workspace import Workspace

NO_TRACK = pygame.Rect(-99, -99, 0, 0)
MOST_WAITS, PATIENCE = 3, 0.0015  # frames; and how many seconds later each must be than the one before


class OperatorView:
    def __init__(self, gui: Gui, commands: Commands) -> None:
        self.gui, self.commands, self.session = gui, commands, commands.session
        self.presenter, self.projector = commands.presenter, commands.presenter.projector
        self.view, self.sidebar, self.menus = BoardView(live=True), Sidebar(), Menus()
        self.view.clock = self.session.clock
        self.gang_strip = GangStrip(self.session)
        self.show = show(self.presenter)
        self.workspaces = {one.name: one for one in (TABLE, rehearse(commands.battle), BUILD, self.show)}
        self._at_work = self.session.main, self.workspace
        self.track = NO_TRACK  # of the timeline
        self.labels: list[tuple[str, pygame.Rect]] = []
        self.bars_wait = 0  # how many frames in a row have left them as they were
        self._bars: tuple[object, list[Control]] = None, []  # what they were drawn for, and their controls

    @property
    def workspace(self) -> Workspace:
        if self.presenter.showing or self.projector.draft:
            return self.show
        return self.workspaces[self.presenter.board_input.toolbox.workspace]

    @property
    def _needs_its_corners(self) -> bool:
        return self.workspace is TABLE or self.workspace is BUILD

    @property
    def bars_are_due(self) -> bool:
        return self.bars_wait == MOST_WAITS

    def open(self, workspace: Workspace) -> None:
        self.projector.set_aside()
        if workspace is self.show:
            self.projector.look_for_displays_while_off()
        workspace.open(self.presenter.board_input.toolbox)

    def hide(self) -> None:
        self.view.put_away()
        self.gang_strip.hide()
        self.menus.close()
        self.track, self.bars_wait = NO_TRACK, 0
        self.forget_bars()

    def forget_bars(self) -> None:
        """For when the surface no longer shows just them."""
        self._bars = None, []

    def _stay_at_work(self) -> None:
        """A board that is opened from Table or Build is wanted there, unless it brings a battle."""
        (game, workspace), main = self._at_work, self.session.main
        is_new = main is not game and not main.state.battle and self.workspace.name == Move.workspace
        if is_new and workspace in (TABLE, BUILD):
            self.open(workspace)
        self._at_work = main, self.workspace

    def lay_out(self) -> Frame:
        self._stay_at_work()
        gui, workspace, size = self.gui, self.workspace, self.gui.surface.get_size()
        room = play_area(size, gui.unit, workspace)
        if workspace.gangs:
            room = self.gang_strip.lay_out(room, gui.unit, gui.theme)
        else:
            self.gang_strip.hide()
        return frame_for(size, gui.unit, workspace, room)

    def draw(self, frame: Frame, scene: Scene, late: float) -> None:
        """If the board has followed the pointer until it is `late`, the bars and the panel follow in a later frame."""
        gui, session, commands, board_input = self.gui, self.session, self.commands, self.presenter.board_input
        views = board_controls.view_buttons(gui, frame.board, board_input, tilts=not self._needs_its_corners)
        self._draw_board(scene, board_controls.ground_of(views))
        look = gui.surface, gui.theme, frame, self.workspace, board_input.toolbox.tool
        about = look, session.game.moment, session.pages.current, session.prompt
        is_pointing = not (session.answers.resting or self.menus.open) and frame.board.collidepoint(gui.pointer)
        is_late = self.view.clock() > late + self.bars_wait * PATIENCE and not self.bars_are_due
        self.bars_wait = self.bars_wait + 1 if is_pointing and is_late and about == self._bars[0] else 0
        if self.bars_wait:
            board_controls.draw_floating(gui, views)
            gui.controls = self._bars[1].copy()
            return
        self.sidebar.draw(gui, frame.side, board_input.toolbox, self.workspace)
        board_controls.draw_floating(gui, views)
        self.gang_strip.draw(gui.surface, gui, board_input.toolbox.tool.involved(gui.theme))
        tool_bar(gui, frame.tools, self.workspace, board_input.toolbox, self.menus)
        self._draw_hint(frame.hint, scene)
        menu = partial(self.menus.show, Menu(commands.menu, frame.top.bottomright))
        top_bar(gui, frame.top, session, self._tabs(), commands.boards(), commands.on_the_bar(menu))
        self.menus.draw(gui)
        self._bars = None if self.menus.open else about, gui.controls.copy()

    def _tabs(self) -> list[Button]:
        return [
            Button(
                name,
                partial(self.open, one),
                one is self.workspace,
                f"{one.tip} ({one.key})" if one.key else one.tip,
                None if one is self.workspace else self.session.busy,
                one.icon,
            )
            for name, one in self.workspaces.items()
        ]

    def _draw_board(self, scene: Scene, covered: pygame.Rect) -> None:
        gui, session, view = self.gui, self.session, self.view
        secrets = partial(mark_secrets, scene, session.with_secrets.secrets)
        over: list[Overlay] = [
            *scene.over,
            partial(draw_scale, after=covered),
            secrets,
            self._outline_projected,
            lambda canvas: canvas.labels.taken.append(covered),
        ]
        view.hurried, view.style = not session.answers.resting, self.projector.preferences.settings.style
        camera = self.presenter.board_input.camera
        canvas = view.draw(gui.surface, replace(scene, over=over, shooter_view=None), camera, gui.theme, gui.unit)
        self.labels = canvas.labels.placed
        if view.rough:
            session.answers.redraw_at_rest()

    def _outline_projected(self, canvas: Canvas) -> None:
        projector = self.projector
        if projector.on:
            with canvas.at_height(0):
                canvas.outline(projector.audience.camera.outline, canvas.theme.dim, 2)
            state = "blacked out" if projector.blacked_out else "frozen" if projector.frozen else "live"
            left, top, _, _ = canvas.camera.viewport
            at = left + 130 * canvas.unit, top + 4 * canvas.unit
            where = "audience" if projector.windowed else "projector"
            canvas.labels.add(at, f"{where}: {state}".upper(), canvas.theme.text, 0, "tag")

    def _draw_hint(self, area: pygame.Rect, scene: Scene) -> None:
        gui, session = self.gui, self.session
        gui.surface.fill(gui.theme.panel, area)
        gui.surface.fill(gui.theme.line, (area.topleft, (area.w, 1)))
        line, self.track = board_controls.zoom_buttons(gui, area, self.presenter.board_input), NO_TRACK
        if self.workspace is self.show or self.commands.is_open("History"):
            width = line.w * 2 // 5
            line.w -= width
            self.track = board_controls.timeline(gui, pygame.Rect(line.topright, (width, line.h)), session)
        is_news = session.animation.just_played and not (session.prompt or self.workspace.bar)  # whose panel tells it
        narrates = self.presenter.showing or is_news
        words = scene.headline if narrates and scene.headline else self._hint
        board_controls.hint_line(gui, line, words, words == scene.headline, self._in_place_of_keys())

    def _in_place_of_keys(self) -> list[Button]:
        presenter, board_input = self.presenter, self.presenter.board_input
        tool, buttons = board_input.toolbox.tool, []
        if not (self.workspace.bar or self.workspace.page or self.session.prompt or self.session.pages.current):
            if tool.shift_means:
                buttons.append(switch(tool.shift_means, board_input, "shift_latched", "As if Shift were held"))
            if board_input.is_holding:
                buttons.insert(0, Button("Let go", board_input.drop_all, tip="Of what is held or selected (Esc)"))
        if self.session.animation.running:
            buttons = self.commands.while_playing()
        if self._needs_its_corners:
            buttons += board_controls.tilt_buttons(board_input)
        if presenter.trying:
            buttons.append(Button("Back to the tour", presenter.back_to_the_tour, True, "F9"))
        elif way_back := self.commands.way_back():
            buttons.append(way_back)
        return buttons

    @property
    def _hint(self) -> str:
        session, board_input = self.session, self.presenter.board_input
        if (prompt := session.prompt) and prompt.attempt.by_opponent:
            return "The opponent's step waits for you. Answer in the panel, which lists what has happened so far."
        if prompt and prompt.question.takes_a_place:
            return "Click the place on the board, or choose in the panel."
        if prompt and not prompt.question.die:
            return "Choose in the panel, which lists what has happened so far."
        if prompt and prompt.question.die is BEARING:
            return "Drag anywhere on the board, the way that the Scatter die points."
        if prompt:
            return "Tap what you rolled, in the panel."
        if self.workspace is self.show:
            return "Tap the board to point something out to the room."
        if board_input.drag:
            return board_input.drag.hint
        if self.commands.way_back() and session.game.can_redo:
            return "You are watching a rehearsed battle. Open Battle to pause it."
        if opponent_is_playing(session) and not session.pages.current:
            return "The opponent is playing."
        if board_input.previewed:
            return "Tap there again to do it."
        if session.shows_air and board_input.toolbox.tool.leads_battle and not session.selection.ids:
            return "Each letter is a pocket of air. Arrows forecast a tile's Oxygen over the next three End phases."
        tool = board_input.toolbox.tool
        return f"This overrules the rules. {tool.hint}" if tool.is_an_overrule and session.by_the_rules else tool.hint
