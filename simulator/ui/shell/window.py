"""The real window, and the loop that feeds it."""

import ctypes
import gc
import math
import os
import sys
import time
import traceback

import pygame

from simulator.files.saves.autosaves import Autosaves
from simulator.files.settings import settings_path
from simulator.game import Game
from simulator.model.bundled import OPENING_BOARD
from simulator.ui.kit.icons import app_icon
from simulator.ui.session.session import Session
from simulator.ui.shell.app import App
from simulator.ui.shell.controls import POINTING, Controls
from simulator.ui.shell.keys import HeldKeys
from simulator.ui.shell.layout import SMALLEST

FROM_A_WINDOW = (*POINTING, pygame.WINDOWCLOSE)  # a window that has gone may leave some behind
URGENT = (
    *FROM_A_WINDOW,
    pygame.KEYDOWN,
    pygame.MOUSEWHEEL,
    pygame.FINGERMOTION,
    pygame.DROPFILE,
    pygame.WINDOWSIZECHANGED,
    pygame.QUIT,
)
PAUSE, UNTIDY = 0.5, 20  # seconds with nothing to draw; and small collections of garbage since the last full one
SHARED_SIZE = (960, 540)  # of the audience's view in an ordinary window, at first
NO_SCREEN = ("offscreen", "dummy", "evdev")  # what SDL falls back on, showing nothing
LISTS_DISPLAYS_ONCE = ("cocoa",)  # on a Mac, SDL 2 sees only those that were there when it started


def put_off_collecting() -> None:
    """A full search for garbage drops a frame or two, so it waits for a pause, unless none comes for a long time."""
    gc.freeze()  # and it need never look through the libraries' objects
    gc.set_threshold(1000, 4, 1000)


def has_screen() -> bool:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        return False  # SDL would try Wayland, which complains on standard error
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Or the first click after using the other window is lost.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Or full screen on a Mac opens a Space, which can black out the other display.
    os.environ.setdefault("SDL_VIDEO_MAC_FULLSCREEN_SPACES", "0")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in NO_SCREEN


def _first_size() -> tuple[int, int]:
    """Nine tenths of the desktop; all of one that is no larger than the layout needs."""
    width, height = pygame.display.get_desktop_sizes()[0]
    return max(int(width * 0.9), min(width, 1280)), max(int(height * 0.88), min(height, 720))


def _windows_scale(window: pygame.Window) -> float:
    """1.5 at 150%. Windows measures a window in pixels, where other systems give it a surface larger than its size."""
    if sys.platform == "win32":
        return float(ctypes.windll.user32.GetDpiForWindow(ctypes.c_void_p(window.handle)) or 96) / 96
    return 1.0


class InputWatch:
    """Whether the user is waiting for the window. It is asked far more often than the system need be."""

    def __init__(self) -> None:
        self._quiet_until = 0.0

    def __call__(self) -> bool:
        if (now := time.perf_counter()) < self._quiet_until:
            return False
        if pygame.event.peek(URGENT):
            return True
        self._quiet_until = now + 0.002
        return False


class Screen:
    """The operator's window, and the audience's when that has a display of its own."""

    def __init__(self, game: Game) -> None:
        if pygame.display.get_driver() == "x11":
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would only add start-up time and memory
        self._open_afresh()
        self.app = App(
            Session(game, Autosaves(), input_waits=InputWatch()), settings_path(), pygame.display.get_desktop_sizes
        )
        self.controls = Controls(self.app)
        self.app.last_input = self.app.session.clock()  # so that the first frame waits for no slow answer
        if pygame.display.get_driver() in LISTS_DISPLAYS_ONCE:
            self.app.projector.look_for_displays = self._restart_display

    def _open_afresh(self) -> None:
        self._open(_first_size(), pygame.WINDOWPOS_CENTERED)
        self._maximised = pygame.display.get_desktop_sizes()[0][1] / _windows_scale(self.window) < 850
        if self._maximised:
            self.window.maximize()

    def _open(self, size: tuple[int, int], position: tuple[int, int] | int) -> None:
        pygame.key.set_repeat(350, 40)
        self._held = HeldKeys()
        self.window = pygame.Window("Selene", size, position, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.window.set_icon(app_icon(64))
        self.projected: pygame.Window | None = None
        self._projected_on, self._full_screen, self._awake = "", False, True

    def _restart_display(self) -> None:
        """The window comes back where it was, unless the displays have changed under it."""
        displays, size, position = pygame.display.get_desktop_sizes(), self.window.size, self.window.position
        for window in filter(None, (self.projected, self.window)):
            window.destroy()
        pygame.display.quit()
        pygame.display.init()
        if displays == pygame.display.get_desktop_sizes() and not self._full_screen:
            self._open(size, position)
        else:
            self._open_afresh()
            self.app.projector.own_display = 0
        self.app.gui.surface, self.controls.mods = self.window.get_surface(), 0
        self.app.projector.check_displays()

    def _arrange(self) -> None:
        app, projector = self.app, self.app.projector
        projector.check_displays()
        if (full_screen := app.commands.full_screen or projector.takes_over) != self._full_screen:
            if full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
            if self._maximised and not full_screen:
                self.window.maximize()
            self._full_screen = full_screen
        if (wanted := "" if projector.takes_over else projector.name) != self._projected_on:
            if self.projected:
                self.projected.destroy()
            self.projected, self._projected_on = None, wanted
            if projector.windowed:
                self.projected = pygame.Window("Selene audience", SHARED_SIZE, resizable=True, allow_high_dpi=True)
                self.projected.minimum_size = SHARED_SIZE[0] // 2, SHARED_SIZE[1] // 2
            elif wanted and projector.display is not None:
                centred = pygame.WINDOWPOS_CENTERED | projector.display
                size = projector.displays()[projector.display]
                self.projected = pygame.Window(
                    "Selene projector", size, (centred, centred), fullscreen_desktop=True, allow_high_dpi=True
                )
                self.window.focus()
        if projector.on != self._awake:
            pygame.display.set_allow_screensaver(not projector.on)
            self._awake = projector.on
        if (title := f"{app.session.main.state.name} - Selene") != self.window.title:
            self.window.title = title

    def draw(self) -> None:
        self._arrange()
        surface = self.window.get_surface()
        self.app.pixel_ratio = surface.get_width() / self.window.size[0]
        self.app.desktop_scale = self.app.pixel_ratio * _windows_scale(self.window)
        self.app.draw(surface, self.projected.get_surface() if self.projected else None)
        for window in filter(None, (self.window, self.projected)):
            window.flip()

    def handle(self, events: list[pygame.Event]) -> None:
        self.app.gui.surface = self.window.get_surface()  # the last one is gone if the window has been resized
        events = self._held.without_stray_repeats(events, typing=bool(self.app.typing))
        for event, following in zip(events, [*events[1:], None], strict=False):
            source = getattr(event, "window", None)
            if event.type == pygame.MOUSEMOTION and following and following.type == pygame.MOUSEMOTION:
                continue  # only where the pointer has got to matters
            if self.projected and source == self.projected:
                self.controls.handle_projected(event, self.app.projector.size[0] / self.projected.size[0])
            elif event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED) and not self._full_screen:
                self._maximised = event.type == pygame.WINDOWMAXIMIZED
            elif event.type == pygame.WINDOWDISPLAYCHANGED:
                self.app.projector.own_display = event.display_index
            elif source is self.window or event.type not in FROM_A_WINDOW:
                if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and not self.app.gui.controls:
                    self.draw()
                self.controls.handle(event)

    def next_events(self) -> list[pygame.Event]:
        """Sleeps until there is something new to draw."""
        app, displays = self.app, pygame.display.get_desktop_sizes()
        while True:
            if app.wait > PAUSE and app.session.clock() - app.last_input > PAUSE and gc.get_count()[2] > UNTIDY:
                gc.collect()
            wait, notice = app.wait, app.session.notices.current
            first = pygame.event.wait(math.ceil(min(wait, 1) * 1000)) if wait else pygame.event.poll()
            app.session.files.autosave()
            if first.type != pygame.NOEVENT:
                return [first, *pygame.event.get()]
            if wait <= 1 or app.session.notices.current is not notice or displays != pygame.display.get_desktop_sizes():
                return []


def open_window(
    game: Game, touring: bool = False, loops: bool = False, chapter: str | None = None, then_open: str | None = None
) -> None:
    screen, clock = Screen(game), pygame.Clock()
    app = screen.app
    if then_open:
        app.file_menu.open(then_open)  # so that a bad file is reported in the window
    elif game.source == OPENING_BOARD and not (touring or app.dialogs.open):
        app.welcome_back()
    if touring:
        app.presenter.start(game.history)
    if tour := app.presenter.tour:
        tour.loops, app.over_audience.last_moved = loops, app.session.clock()
        app.presenter.back_to_the_tour(tour.chapters.get(chapter or ""))
    put_off_collecting()
    try:
        faults = 0
        while not app.file_menu.has_quit:
            try:
                screen.draw()
                faults = 0
                app.bake_while_idle()
                clock.tick(60)
                screen.handle(screen.next_events())
            except Exception:
                words, faults = app.recover(traceback.format_exc()), faults + 1
                if faults > 2:  # it cannot even draw the message
                    sys.exit(f"selene: {words}")
    finally:
        app.close()
        pygame.quit()
