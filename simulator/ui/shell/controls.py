"""The mouse and fingers, sent to whatever is under the pointer."""

from dataclasses import dataclass

import pygame

from simulator.geometry.measure import Point
from simulator.ui.board.ping import Ping
from simulator.ui.kit.widgets import Control, Scroller, TextField
from simulator.ui.shell.app import App
from simulator.ui.shell.fingers import TOUCHES, Fingers
from simulator.ui.shell.keys import press_key, shortcut

POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
NOTCH, SWIPE = 70, 14  # in units: how far a notch of the wheel scrolls, and a press must travel to scroll a panel
LONG_PRESS_SECONDS = 0.7  # a finger that stays longer has asked only for the tip


@dataclass
class Press:
    """Off the board. It works its control when it lifts, unless it has scrolled a panel."""

    pixel: Point
    time: float
    label: str | None
    scroller: Scroller | None
    scrolling: bool = False


class Controls:
    def __init__(self, app: App) -> None:
        self.app, self.fingers = app, Fingers()
        self.mods = 0
        self._scrubbing = False
        self._held: Press | None = None

    def handle(self, event: pygame.Event) -> None:
        """An event from the operator's window."""
        app, now, game = self.app, self.app.session.clock(), self.app.session.main
        if event.type in POINTING:
            app.gui.pointer = event.pos[0] * app.pixel_ratio, event.pos[1] * app.pixel_ratio
            app.board_input.by_finger, app.board_input.at_true_scale = getattr(event, "touch", False), False
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.mods = event.mod
        trembles = self._held and event.type in (pygame.MOUSEMOTION, pygame.FINGERMOTION)  # while it waits for a tip
        if event.type in (*POINTING, *TOUCHES, pygame.KEYDOWN, pygame.MOUSEWHEEL) and not trembles:
            app.last_input = now
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            app.file_menu.quit()
        elif self._typed(event) or (event.type in POINTING and self.fingers.gesturing):
            pass
        elif event.type in TOUCHES:
            self._touch(event)
        elif event.type == pygame.MOUSEMOTION:
            app.over_audience.last_moved = now
            self._point()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.button)
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._release(event.button)
            app.gui.controls = []  # until they are drawn again, they may speak of a state that has gone
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel(event)
        elif event.type == pygame.KEYDOWN:
            press_key(app, shortcut(event))
            app.gui.controls = []
        elif event.type == pygame.DROPFILE:
            app.board_input.let_go()
            app.file_menu.open(event.file)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.mods, self._held = 0, None
            self.fingers.lift()
            app.board_input.let_go()
        if app.session.main is not game:  # the next event must not meet the last game's tour, tools or controls
            app.draw(app.gui.surface)
        app.toolbox.follow_the_game()

    def handle_projected(self, event: pygame.Event, pixel_ratio: float) -> None:
        """An event from the audience's own window. Keys work from either, as a clicker does not know which has them."""
        app, projector = self.app, self.app.projector
        pixel = (event.pos[0] * pixel_ratio, event.pos[1] * pixel_ratio) if event.type in POINTING else (0, 0)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.handle(event)
        elif event.type == pygame.WINDOWCLOSE:
            projector.show_on(None)
        elif event.type == pygame.WINDOWDISPLAYCHANGED and event.display_index == projector.own_display:
            if not projector.windowed:
                projector.lose()  # the desktop has moved it there, as its own display went dark
        elif event.type == pygame.MOUSEBUTTONDOWN and projector.draft:
            projector.grab_corner(pixel)
        elif event.type in POINTING and app.operator.workspace.bar and not (app.dialogs.open or projector.frozen):
            self._point_at_the_table(event, pixel)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            projector.ping = Ping(projector.audience.camera.to_board(pixel), app.session.clock())
        elif event.type == pygame.MOUSEBUTTONUP:
            projector.holding_corner = False
        elif event.type == pygame.MOUSEMOTION and projector.holding_corner:
            projector.move_corner(pixel)

    def _point_at_the_table(self, event: pygame.Event, pixel: Point) -> None:
        """The projected pointer falls on the real models, so a click on one gives its place."""
        app, board_input = self.app, self.app.board_input
        app.last_input = app.session.clock()
        board_input.by_finger, board_input.at_true_scale = False, app.projector.locked
        board_input.seen_through = app.projector.audience.camera
        board_input.move(pixel, True, self._shift)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            board_input.press(event.button, self.mods)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            board_input.release(event.button, self._shift)
            app.toolbox.follow_the_game()
        board_input.seen_through = None

    def _touch(self, event: pygame.Event) -> None:
        app = self.app
        if drag := app.board_input.drag:  # of a fighter, which another finger does not break off
            if event.type == pygame.FINGERDOWN and app.board_input.by_finger:
                drag.add_waypoint()
            elif event.type == pygame.FINGERUP:
                self.fingers.lift()
            return
        moves_board = self._on_board(app.gui.pointer)
        self.fingers.handle(event, app.gui.surface.get_size(), app.board_input if moves_board else None)
        if self.fingers.gesturing:  # so the first finger meant no tap or drag
            self._held, self._scrubbing, app.board_input.previewed = None, False, None
            app.board_input.let_go()

    def _typed(self, event: pygame.Event) -> bool:
        if not (typing := self.app.typing):
            return False
        notices, before = self.app.session.notices, self.app.session.notices.current
        used = typing.handle(event, self.app.gui.pointer)
        if (notice := notices.current) and notice.bad and notice is not before:
            used = True  # what was typed is refused, so the click that ended it must not go on with the old value
        if typing.done:
            labels = [c.widget.label for c in self.app.gui.controls if isinstance(c.widget, TextField) and c.rect.h]
            if typing.tabbed and typing.field.label in labels:
                self.app.session.pages.focus_on(labels[(labels.index(typing.field.label) + 1) % len(labels)])
            self.app.typing = None
            self.app.draw(self.app.gui.surface)  # the click that ended it must meet controls that know the new value
        if event.type != pygame.KEYDOWN or event.key != pygame.K_ESCAPE:
            return used
        # Where a field took the keyboard unasked, Esc is meant for the dialog or the list that it is in.
        if dialog := self.app.dialogs.open:
            return typing.field.label != dialog.focus
        is_a_search = typing.field.follow is not bool
        return not is_a_search or bool(typing.entry.get_text())

    @property
    def _shift(self) -> bool:
        return bool(self.mods & pygame.KMOD_SHIFT)

    def _on_board(self, pixel: Point) -> bool:
        app = self.app
        covered = app.dialogs.open or app.sheet.collidepoint(pixel) or app.gui.control_at(pixel)
        return app.frame.board.collidepoint(pixel) and not covered

    def _point(self) -> None:
        app, pixel, game = self.app, self.app.gui.pointer, self.app.session.game
        if held := self._held:
            self._swipe(held, pixel)
        elif self._scrubbing:
            last = len(game.history) - 1
            step = min(max(round((pixel[0] - app.operator.track.left) / app.operator.track.w * last), 0), last)
            if step != game.cursor:
                app.session.go_to(step)
        elif app.projector.holding_corner:
            app.projector.move_corner(pixel)
        else:
            app.board_input.move(pixel, self._on_board(pixel), self._shift)

    def _press(self, button: int) -> None:
        app, pixel = self.app, self.app.gui.pointer
        if self._on_board(pixel) or app.board_input.pressed:
            self._press_board(button)
        elif button != pygame.BUTTON_LEFT:
            return
        elif (control := app.gui.control_at(pixel)) or self._scroller_at(pixel):
            self._held = Press(pixel, app.session.clock(), control and control.widget.label, self._scroller_at(pixel))
        elif app.operator.track.inflate(app.gui.px(24), app.gui.px(56)).collidepoint(pixel):
            app.presenter.take_over()
            self._scrubbing = True
            self._point()

    def _scroller_at(self, pixel: Point) -> Scroller | None:
        app = self.app
        if app.dialogs.open:
            return app.dialogs.scroller
        on_panel = app.frame.side.collidepoint(pixel) or app.sheet.collidepoint(pixel)
        return app.sidebar.scroller if on_panel and not app.operator.menus.open else None

    def _swipe(self, held: Press, pixel: Point) -> None:
        travel = held.pixel[1] - pixel[1]
        if held.scroller and held.scroller.overflows and (held.scrolling or abs(travel) > self.app.gui.px(SWIPE)):
            held.scroller.drag(held.pixel, travel)
            self.app.last_input = self.app.session.clock()
            held.pixel, held.scrolling = (held.pixel[0], pixel[1]), True

    def _release(self, button: int) -> None:
        app, by_finger = self.app, self.app.board_input.by_finger
        self._scrubbing = app.projector.holding_corner = False
        app.board_input.release(button, self._shift)
        if button != pygame.BUTTON_LEFT or not (held := self._held):
            return
        self._held, control = None, app.gui.control_at(app.gui.pointer)
        only_asked = by_finger and app.session.clock() - held.time > LONG_PRESS_SECONDS
        if control and control.widget.label == held.label and not (held.scrolling or only_asked):
            app.gui.pressed_at = app.gui.pointer
            self._use(control)
        app.gui.for_fingers = by_finger  # only now, so that nothing moves from under the press
        if by_finger:  # or its tip would come up, and stay
            app.gui.pointer = -1, -1

    @property
    def _only_points(self) -> bool:
        """In Show a click marks a place for the room, but on the operator's own display it takes a tour over."""
        app = self.app
        if app.projector.takes_over:
            return bool(app.presenter.showing)
        return app.operator.workspace is app.operator.show and not (app.presenter.showing or app.session.prompt)

    def _press_board(self, button: int) -> None:
        app, left = self.app, button == pygame.BUTTON_LEFT
        self._point()
        if app.projector.takes_over and app.projector.draft:
            app.projector.grab_corner(app.gui.pointer)
        elif left and (self.mods & pygame.KMOD_ALT or self._only_points):
            app.ping = app.projector.ping = Ping(app.board_input.pointer().at, app.session.clock())
        elif left and app.presenter.showing:
            app.presenter.take_over()
        else:
            app.board_input.press(button, self.mods)

    def _use(self, control: Control) -> None:
        app = self.app
        on_top_bar = app.frame.top.collidepoint(app.gui.pointer) and not app.dialogs.open
        if app.presenter.showing and on_top_bar and control.widget.label != app.operator.show.name:
            app.presenter.take_over()  # the top bar acts on the game, which the tour is moving
        elif isinstance(control.widget, TextField):
            app.type_into(control)
        else:
            control.widget.click(app.session.notices.tell)

    def _wheel(self, event: pygame.Event) -> None:
        """`x` and `y` sum a trackpad's parts of a notch into whole ones, and the precise ones are the parts."""
        app, pixel, notch = self.app, self.app.gui.pointer, self.app.gui.px(NOTCH)
        board_input, pinching = app.board_input, self.mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        if scroller := self._scroller_at(pixel):
            scroller.scroll(-event.precise_y * notch)
        elif self._shift or self.mods & pygame.KMOD_ALT:
            notches = event.y or event.x  # a Mac turns Shift-wheel sideways
            if notches and not (board_input.pressed or app.session.prompt or app.presenter.showing):
                way = 1 if notches > 0 else -1
                if self._shift:
                    board_input.turn(-way)
                else:
                    board_input.heighten(way)
        elif pinching or app.preferences.settings.wheel_zooms:
            board_input.zoom(1.15**event.precise_y, pixel)
        else:
            board_input.pan(-event.precise_x * notch, event.precise_y * notch)
