"""Someone at the window, who only points, clicks and types. `Player` needs no screen."""

import time

import pygame

from simulator.files.saves.autosaves import Autosaves
from simulator.ui.session.session import Session
from simulator.ui.shell.app import App
from simulator.ui.shell.controls import Controls
from simulator.ui.shell.keys import NAMED

MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT, "Cmd": pygame.KMOD_LGUI}


class Gestures:
    """What both kinds of player do, in terms of `move`, `down`, `up`, `wheel` and `settle`."""

    @property
    def session(self):
        return self.app.session

    @property
    def state(self):
        return self.session.game.state

    @property
    def labels(self):
        return [words for words, _ in self.app.labels]

    @property
    def notice(self):
        return self.session.notices.current.words if self.session.notices.current else ""

    def pixel(self, place):
        """A place may have a height, which only the tilted view shows."""
        if isinstance(place, str):
            place = *self.state.fighters[place].at, self.state.fighters[place].z
        camera = self.app.board_input.seen_through or self.app.board_input.camera
        return camera.at_height(place[2] if len(place) > 2 else 0).to_screen(tuple(place[:2]))

    def point(self, place):
        self.move(self.pixel(place))
        self.settle()

    def click_pixel(self, pixel):
        self.move(pixel)
        self.down()
        self.up()
        self.settle()

    def click(self, place):
        self.click_pixel(self.pixel(place))

    def drag(self, start, end, drop=True):
        self.move(self.pixel(start))
        self.down()
        self.move(self.pixel(end))
        if drop:
            self.up()
        self.settle()

    def controls_named(self, label):
        """The side panel's come first, since the tool bar has some of the same names."""
        return [c for c in self.app.gui.controls if c.widget.label.casefold() == label.casefold()]

    def menu_with(self, label):
        more = self.app.operator.workspace.more(self.app.toolbox)
        menus = {"Menu": self.app.commands.menu(), "More tools": more}
        return next((name for name in menus if label in [entry.label for entry in menus[name]]), None)

    def control(self, label):
        """Opens the menu that holds it, or scrolls to it, if need be."""
        if not self.controls_named(label) and (menu := self.menu_with(label)):
            self.click_pixel(self.controls_named(menu)[0].rect.center)
        for notches in [30] + [-3] * 12:
            found = self.controls_named(label)
            assert found, f"no {label!r} among {[c.widget.label for c in self.app.gui.controls]}"
            if found[0].rect.h > 12:
                return found[0]
            scroller = (self.app.dialogs if self.app.dialogs.open else self.app.sidebar).scroller
            self.move(scroller.area.topleft)
            self.wheel(notches)
            self.settle()
        raise AssertionError(f"{label!r} cannot be scrolled to")

    def can(self, label):
        return any(not control.widget.refusal for control in self.controls_named(label))

    def press(self, *labels):
        for label in labels:
            self.click_pixel(self.control(label).rect.center)


class Player(Gestures):
    def __init__(self, game, folder, size=(1920, 1080), displays=None, ratio=1.0):
        self.now, self.size, self.ratio = 100.0, size, ratio
        self.displays = displays or [size]
        self.input_waits, self.shared_size = bool, (960, 540)
        session = Session(game, Autosaves(folder / "autosaves"), lambda: self.now, lambda: self.input_waits())
        self.app = App(session, folder / "settings.json", lambda: self.displays)
        self.app.preferences.settings.style = "plain"  # the art is slow to bake, and has tests of its own
        self.typing_in = ""  # the last field that was given the keyboard
        self.app.type_into = lambda control: setattr(self, "typing_in", control.widget.label)  # see `fill`
        self.controls = Controls(self.app)
        self.app.pixel_ratio = ratio
        self.surface, self.projected, self.at = pygame.Surface(size), None, (0, 0)
        self.settle()

    def draw(self):
        projector = self.app.projector
        projector.check_displays()
        size = self.displays[projector.display] if projector.on and not projector.takes_over else None
        size = self.shared_size if projector.windowed else size
        if size != (self.projected and self.projected.get_size()):
            self.projected = size and pygame.Surface(size)
        self.app.draw(self.surface, self.projected)

    def wait(self, seconds):
        self.now += seconds
        self.draw()

    def sit_out_the_long_job(self):
        deadline = time.monotonic() + 120
        while self.app.file_menu.long_job.workers:
            assert time.monotonic() < deadline
            time.sleep(0.1)
            self.wait(0.1)

    def settle(self):
        self.wait(0.2 + (self.session.animation.playback.seconds if self.session.animation.running else 0))

    def send(self, kind, **details):
        if kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and not self.app.gui.controls:
            self.draw()  # as the real window does
        self.controls.handle(pygame.Event(kind, details))

    def move(self, pixel):
        self.at = pixel[0] / self.ratio, pixel[1] / self.ratio
        self.send(pygame.MOUSEMOTION, pos=self.at)

    def down(self, button=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.at, button=button)

    def up(self, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self.at, button=button)

    def wheel(self, notches, across=0):
        self.send(pygame.MOUSEWHEEL, x=int(across), y=int(notches), precise_x=across, precise_y=notches)

    def zoom(self, notches):
        self.hold("Ctrl")
        self.wheel(notches)
        self.hold()

    def tap_pixel(self, pixel, seconds=0.0):
        """With a finger, which the system also reports as the mouse."""
        self.at = pixel[0] / self.ratio, pixel[1] / self.ratio
        self.send(pygame.MOUSEMOTION, pos=self.at, touch=True)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.at, button=1, touch=True)
        self.wait(seconds)
        self.send(pygame.MOUSEBUTTONUP, pos=self.at, button=1, touch=True)
        self.settle()

    def hold(self, *modifiers):
        self.send(pygame.KEYUP, key=0, mod=sum(MODIFIERS[one] for one in modifiers))

    def key(self, *shortcuts):
        for shortcut in shortcuts:
            *held, name = [shortcut] if shortcut == "+" else shortcut.split("+")
            code = next((code for code, named in NAMED.items() if named == name), None) or ord(name.lower())
            mod = sum(MODIFIERS[one] for one in held)
            self.send(pygame.KEYDOWN, key=code, mod=mod, unicode=name.lower() if len(name) == 1 else "", scancode=0)
            self.hold()
            self.settle()

    def fill(self, label, words):
        """The typing itself is pygame_gui's, and is tried in a real window."""
        self.control(label).widget.commit(words)
        self.hold()
        self.settle()
