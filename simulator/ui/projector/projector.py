"""Where the audience's view goes, and how the operator has set it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import pygame

from simulator.files.settings import Calibration
from simulator.geometry.measure import Box, Point
from simulator.ui.board.ping import Ping
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK
from simulator.ui.projector.audience import Audience, audience_unit
from simulator.ui.projector.calibration import draw_calibration, first_guess, table_camera, with_corner
from simulator.ui.projector.sounds import Speaker
from simulator.ui.session.preferences import Preferences

Size = tuple[int, int]
Sheet = Literal["", "controls", "panel"]
GRAB_PIXELS = 90
IN_A_WINDOW = -1  # in place of a display's number


def display_name(index: int, size: Size) -> str:
    return f"display {index + 1} at {size[0]}x{size[1]}"


class Projector:
    def __init__(self, preferences: Preferences, displays: Callable[[], Sequence[Size]]) -> None:
        self.session, self.preferences, self.displays = preferences.session, preferences, displays
        self.look_for_displays: Callable[[], None] | None = None  # where the list does not keep itself up to date
        self.audience = Audience(self.session.clock)
        self._speaker = Speaker()
        self.audience.view.clock = self.session.clock
        self.own_display = 0  # where the operator's window is
        self.display: int | None = None  # None while it is off
        self.size: Size = (1920, 1080)  # of its surface
        self.following, self.blacked_out = True, False
        self.sheet: Sheet = ""  # what floats over the audience's view, when there is only one display
        self.touring = False
        self.tracker = False  # the room sees the round, the air and the doors, in place of what is pointed at
        self.frozen: Scene | None = None
        self.draft: Calibration | None = None  # while it is being calibrated
        self._set_aside: dict[str, Calibration] = {}
        self.corner, self.holding_corner = 0, False
        self.labels: list[tuple[str, pygame.Rect]] = []
        self._box: Box = (0, 0, 12, 12)
        self._locked_on: tuple[object, Box] = None, self._box
        self._last: Scene | None = None
        self._shown_as = ""
        self.ping: Ping | None = None
        self._warn_if_gone(range(len(displays())))

    def _warn_if_gone(self, usable: Sequence[int]) -> None:
        last, sizes = self.preferences.settings.last_display, self.displays()
        if last and last not in [display_name(index, sizes[index]) for index in usable]:
            self.session.notices.tell(f"true scale is off: it was calibrated for {last}, which is not in use")

    @property
    def on(self) -> bool:
        return self.display is not None

    @property
    def windowed(self) -> bool:
        return self.display == IN_A_WINDOW

    @property
    def takes_over(self) -> bool:
        """Whether the audience's view has the operator's own window."""
        return self.display == self.own_display

    def look_for_displays_while_off(self) -> None:
        """Looking closes the windows for a moment, which the room should not see unasked."""
        if self.look_for_displays and not self.on:
            self.look_for_displays()

    def switch(self) -> None:
        if self.on:
            self.show_on(None)
        else:
            self.project()

    def project(self) -> None:
        """On the display that is likeliest to be the projector."""
        self.look_for_displays_while_off()
        others = [index for index in range(len(self.displays())) if index != self.own_display]
        calibrated = [
            index
            for index in others
            if display_name(index, self.displays()[index]) == self.preferences.settings.last_display
        ]
        self.show_on((calibrated or others or [self.own_display])[0])

    def show_on(self, display: int | None) -> None:
        if display is not None and display >= len(self.displays()):  # unplugged since its button was drawn
            self.lose()
            return
        self.display, self.draft, self.frozen, self.blacked_out = display, None, None, False
        if display is not None:
            self._shown_as = self.name
            if not self.windowed:
                self._warn_if_gone([display])

    def lose(self) -> None:
        self.show_on(None)
        self.session.notices.tell("the projector has gone")

    def check_displays(self) -> None:
        """A projector may be unplugged, or change its resolution, at any time."""
        if self.display is not None and self.display >= len(self.displays()):
            self.lose()
        elif self.on and self.name != self._shown_as:
            self.show_on(self.display)

    @property
    def name(self) -> str:
        if self.windowed:
            return "a window"
        return "" if self.display is None else display_name(self.display, self.displays()[self.display])

    @property
    def calibration(self) -> Calibration | None:
        return self.preferences.settings.calibrations.get(self._shown_as) if self.on else None

    @property
    def true_scale(self) -> bool:
        return bool(self.calibration and self.calibration.true_scale)

    @property
    def locked(self) -> bool:
        """A tour's camera must follow the action, unless there are real models to keep in place."""
        return self.true_scale and (self.audience.rings or not self.touring)

    @property
    def marks_only(self) -> bool:
        """They are for real terrain, and a tour has none, unless it is played among real models."""
        return self.preferences.settings.marks_only and (self.audience.rings or not self.touring)

    def keep(self, calibration: Calibration) -> None:
        kept = self.preferences.settings.calibrations | {self.name: calibration}
        self.preferences.change(calibrations=kept, last_display=self.name if calibration.true_scale else "")
        self.draft = None

    def forget(self, name: str) -> None:
        """A display's calibration, whether or not that is in use."""
        settings = self.preferences.settings
        kept = {other: one for other, one in settings.calibrations.items() if other != name}
        self.preferences.change(
            calibrations=kept, last_display="" if settings.last_display == name else settings.last_display
        )

    def calibrate(self) -> None:
        if self.windowed or not self.on:  # a window can be moved, so it has no true scale
            self.project()
            self.sheet = "controls"
        self.draft = self._set_aside.pop(self.name, None) or self.calibration or first_guess(self.size)
        self.blacked_out = False

    def set_aside(self) -> None:
        """Stop calibrating, and keep the corners for next time."""
        if self.draft:
            self._set_aside[self.name], self.draft = self.draft, None

    def set_true_scale(self, on: bool) -> None:
        if calibration := self.draft or self.calibration:
            self.keep(replace(calibration, true_scale=on))

    def grab_corner(self, pixel: Point) -> None:
        if self.draft:
            gaps = [math.dist(pixel, corner) for corner in self.draft.corners]
            if min(gaps) <= GRAB_PIXELS * self.size[1] / 1080:
                self.corner, self.holding_corner = gaps.index(min(gaps)), True

    def move_corner(self, pixel: Point) -> None:
        if self.draft:
            self.draft = with_corner(self.draft, self.corner, pixel, self.size)

    def nudge(self, dx: int, dy: int) -> None:
        """A corner by a pixel, or the true-scale picture by a tile."""
        if self.draft:
            x, y = self.draft.corners[self.corner]
            self.move_corner((x + dx, y + dy))
        else:
            self.audience.pan(dx, dy)

    def freeze(self) -> None:
        self.frozen = None if self.frozen else self._last

    def toggle_sheet(self, sheet: Sheet = "controls") -> None:
        self.sheet = "" if self.sheet else sheet

    def black_out(self) -> None:
        self.blacked_out = not self.blacked_out

    def turn(self) -> None:
        self.audience.turns = (self.audience.turns + 1) % 4

    def mute(self) -> None:
        self.preferences.change(muted=not self.preferences.settings.muted)

    def draw(self, surface: pygame.Surface, scene: Scene, box: Box, heading: str = "") -> None:
        """`box` is what the operator, or the tour, is looking at."""
        if self.draft and self.size != surface.get_size() and self.draft == first_guess(self.size):
            self.draft = first_guess(surface.get_size())  # only the surface knows how many pixels a display has
        settings = self.preferences.settings
        self.size, theme = surface.get_size(), DARK if self.marks_only else self.preferences.theme
        unit = audience_unit(self.size, settings.text_size)
        self._last = scene = self.frozen or scene
        scene = self.ping.added_to(scene, self.session.clock()) if self.ping else scene
        self._box = box if self.following and not self.frozen else self._box
        if self.calibration and self.locked:
            # A shuttle or a new tile changes the board's bounds, and must not shift the picture under real models.
            board = self.session.main, scene.state.name
            if self._locked_on[0] != board:
                self._locked_on = board, scene.state.deck.bounds
            self.audience.lock(self.size, self._locked_on[1], self.calibration)
        else:
            self.audience.frame(self.size, self._box, unit, self.calibration)
        if self.draft:
            draw_calibration(
                Canvas(surface, table_camera(self.draft, self.size), theme, unit),
                self.draft,
                self.corner,
                self.takes_over,
            )
        elif self.blacked_out:
            surface.fill((0, 0, 0))
        else:
            self.audience.view.style = "overlay" if self.marks_only else settings.style
            self.audience.view.live = True
            if not settings.muted:
                self._speaker.play(*scene.sound)
            self.labels = self.audience.draw(surface, scene, theme, unit, heading)
