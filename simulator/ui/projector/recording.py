"""The tour as a film, drawn with no screen by a clock of its own."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from simulator.files.replacing import write_marked
from simulator.files.settings import Style
from simulator.model.events import Moment
from simulator.ui.kit.theme import Theme
from simulator.ui.projector.audience import Audience, audience_unit
from simulator.ui.projector.film_palette import FilmPalette
from simulator.ui.projector.films import UNCHANGED, Gif, WebP
from simulator.ui.projector.tour import Tour

SAMPLES = 24


class Recording:
    def __init__(
        self, history: Sequence[Moment], chapter: str | None, size: tuple[int, int], theme: Theme, style: Style = "full"
    ) -> None:
        self._now = 0.0
        self.tour = Tour(history, lambda: self._now, chapter)
        self.audience, self.surface, self.theme = Audience(), pygame.Surface(size), theme
        self.audience.view.style = style
        self.seconds = sum(stop.seconds for stop in self.tour.stops)

    def _picture(self) -> Image.Image:
        size, scene = self.surface.get_size(), self.tour.scene()
        # It cuts, since a moving camera changes every pixel, and would make the file three times as large.
        self.audience.frame(size, self.tour.cut, unit := audience_unit(size, 1))
        self.audience.draw(self.surface, scene, self.theme, unit, self.tour.heading)
        return Image.frombytes("RGB", size, pygame.image.tobytes(self.surface, "RGB"))

    def _samples(self) -> Iterator[Image.Image]:
        """Stills from all through it, after which it is back at its start."""
        stops = self.tour.stops
        for sample in range(SAMPLES):
            place, share = divmod((sample + 0.5) * len(stops) / SAMPLES, 1)
            self.tour.go(int(place))
            self._now += stops[int(place)].seconds * share
            yield self._picture()
        self.tour.rewind()

    def frames(self, frame_ms: int) -> Iterator[tuple[Image.Image, int]]:
        """Each picture, and how many milliseconds it stays."""
        while not self.tour.over:
            self.tour.advance()
            stays = max(round(min(self.tour.wait, self.tour.stop.seconds - self.tour.time) * 100) * 10, frame_ms)
            yield self._picture(), stays
            self._now += stays / 1000

    def writing(self, path: Path, force: bool = False) -> Iterator[float]:
        """As a GIF or a WebP, by its name. It pauses after each frame, with the seconds that are done."""
        film: Gif | WebP = WebP(self.surface.get_size())
        if path.suffix.lower() == ".gif":
            stills = []
            for still in self._samples():
                stills.append(np.asarray(still)[::3, ::3])
                yield 0.0
            # One palette serves the whole film, so that a pixel that stays the same keeps its colour.
            film = Gif(FilmPalette(np.vstack(stills), self.theme, UNCHANGED))
        start = self._now
        for picture, stays in self.frames(film.frame_ms):
            film.add(picture, stays)
            yield min(self._now - start, self.seconds)
        write_marked(path, film.finished(), "demo", force)

    def write(self, path: Path, progress: Callable[[float], object], force: bool = False) -> None:
        for seconds in self.writing(path, force):
            progress(seconds)
