"""A few sounds for the room, each made from a hiss and a tone."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pygame

RATE, VOLUME = 22_050, 0.5


class Voice(NamedTuple):
    seconds: float
    hiss: float = 0.0  # how loud, up to 1
    dullness: int = 1  # how many samples of the hiss are averaged
    tone: float = 0.0
    pitch: tuple[float, float] = (440, 440)  # hertz, at its start and its end
    swell: float = 0.01  # the share of it that comes before its loudest
    repeats: int = 1


VOICES = {
    "crack": Voice(0.16, 0.9, 3, 0.3, (220, 60)),
    "thump": Voice(0.3, 0.7, 14, 0.7, (140, 40)),
    "zap": Voice(0.22, 0.1, 2, 0.5, (1900, 240)),
    "roar": Voice(0.7, 0.8, 24, swell=0.2),
    "boom": Voice(1.2, 1.0, 50, 0.7, (80, 28)),
    "clang": Voice(0.45, 0.3, 2, 0.5, (610, 590)),
    "rush": Voice(0.8, 0.45, 7, swell=0.3),
    "alarm": Voice(0.45, tone=0.45, pitch=(420, 760), swell=0.7, repeats=3),
    "dice": Voice(0.04, 0.25, 4, 0.15, (900, 700), repeats=3),
}


def samples_of(voice: Voice) -> bytes:
    count = round(voice.seconds * RATE)
    hiss = np.convolve(np.random.default_rng(0).normal(size=count), np.ones(voice.dullness), "same")
    tone = np.sin(2 * np.pi * np.cumsum(np.geomspace(*voice.pitch, count)) / RATE)
    loudness = np.interp(np.linspace(0, 1, count), (0, voice.swell, 1), (0, 1, 0)) ** 2
    wave = np.tanh(voice.hiss * hiss / hiss.std() / 2 + voice.tone * tone) * loudness
    return np.tile(wave * VOLUME * 32767, voice.repeats).astype(np.int16).tobytes()


class Speaker:
    """It is silent with no screen, or no audio device."""

    def __init__(self) -> None:
        self._last: Hashable = None
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def play(self, name: str, occasion: Hashable) -> None:
        """Once for each occasion."""
        if occasion != self._last and name and (sound := self._loaded().get(name)):
            sound.play()
        self._last = occasion

    def _loaded(self) -> dict[str, pygame.mixer.Sound]:
        if self._sounds is None:
            self._sounds = {}
            if pygame.display.get_init() and pygame.display.get_driver() != "dummy":
                with suppress(pygame.error):
                    pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
                    self._sounds = {name: pygame.mixer.Sound(buffer=samples_of(one)) for name, one in VOICES.items()}
        return self._sounds
