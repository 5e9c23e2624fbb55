"""A step's beats by the clock."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from simulator.dice.questions import Roll
from simulator.geometry.measure import Point
from simulator.model.events import Event, Moment
from simulator.model.state import State
from simulator.model.words import capital, listed, sentence
from simulator.rules.morale.bottling import absence_of
from simulator.ui.board.beats.beat import Beat, Path
from simulator.ui.board.beats.cards import Pile, TimedCard, draw_piles, piles_of
from simulator.ui.board.beats.rolls import TUMBLING
from simulator.ui.board.beats.writing import beats_of
from simulator.ui.board.scene import Scene

LONGEST = 8.0  # seconds at the usual pace. A longer step is hurried, unless it is to be read aloud.
BETWEEN_FLASHES = 0.4  # seconds, at any pace
CARD_STAYS, LAST_LOOK = 1.3, 0.45

FATES = {"Out": "{are} Out of Action", "injured": "{are} Seriously Injured", "Fled": "fled", "Got away": "got away"}


class Pace(NamedTuple):
    slowness: float  # at 2, all takes twice as long. At 0, a step only shows its result.
    words_a_second: float = 0.0  # if each caption must stay until it is read


PACES = {"slow": Pace(1.8), "usual": Pace(1.0), "fast": Pace(0.5), "instant": Pace(0.0)}


class Playback:
    def __init__(self, before: State, moment: Moment, pace: Pace = PACES["usual"]) -> None:
        self.before, self.moment, self.pace = before, moment, pace
        self.beats = beats_of(before, moment)
        whole = sum(beat.seconds for beat in self.beats)
        self.slowness = pace.slowness * (1 if pace.words_a_second else min(LONGEST / (whole or 1), 1))
        self.starts = list(accumulate(map(self._length, self.beats), initial=0.0))
        self._landings = [start + beat.lands * self.slowness for start, beat in self._timed]
        is_eventful = any(beat.cards or beat.outlasted for beat in self.beats)
        self.seconds = self.starts[-1] + (LAST_LOOK * self.slowness if is_eventful else 0.0)

    @classmethod
    def of(cls, history: Sequence[Moment], step: int, pace: Pace = PACES["usual"]) -> "Playback":
        return cls(history[max(step - 1, 0)].state, history[step], pace)

    @property
    def _timed(self) -> list[tuple[float, Beat]]:
        return list(zip(self.starts, self.beats, strict=False))

    def _length(self, beat: Beat) -> float:
        if not (beat.seconds and self.slowness):
            return 0.0
        reading = len(beat.caption.split()) / self.pace.words_a_second if self.pace.words_a_second else 0.0
        least = max(beat.lands * self.slowness + reading, BETWEEN_FLASHES if beat.flashes else 0.0)
        return max(beat.seconds * self.slowness, least)

    def time_in(self, other: "Playback", time: float) -> float:
        """When the same step, at another pace, has got as far."""
        return float(np.interp(time, [*self.starts, self.seconds], [*other.starts, other.seconds]))

    def _landed(self, time: float) -> list[Beat]:
        return self.beats[: bisect_right(self._landings, time)]

    def state_at(self, time: float) -> State:
        return landed[-1].state if (landed := self._landed(time)) else self.before

    def begun(self, time: float) -> tuple[Event, ...]:
        """The events that have been seen to happen, and so may be told."""
        return self.moment.events[: landed[-1].told] if (landed := self._landed(time)) else ()

    def caption(self, time: float) -> str:
        latest = next((beat.caption for beat in reversed(self._landed(time)) if beat.caption), "")
        return capital(latest.removeprefix("Arbitrator: "))

    def narration(self, time: float) -> str:
        """For a room: each beat's caption, and afterwards what was done and what came of it."""
        if time < self.seconds:
            return self.caption(time)
        lines = [event.text for event in self.moment.events]
        results = self._results() if len(lines) > 2 else []
        return " ".join(map(sentence, (lines[0], *results) if results else lines[-2:]))

    def _results(self) -> list[str]:
        before, after = self.before, self.moment.state
        changed = [
            f for f in after.fighters.values() if f.id in before.fighters and f.status != before.fighters[f.id].status
        ]
        fates = [(f.name, absence_of(after, f) if f.status == "out" else f.status) for f in changed]
        results = [
            f"{listed(names)} {words.format(are='is' if len(names) == 1 else 'are')}"
            for fate, words in FATES.items()
            if (names := [name for name, theirs in fates if theirs == fate])
        ]
        if len(after.breaches) > len(before.breaches):
            results.append("the hull is breached")
        return results

    def rolls(self, time: float) -> list[Roll]:
        """For the tray, which takes over from the cards at the end."""
        return [roll for event in self.moment.events for roll in event.rolls] if time >= self.seconds else []

    @cached_property
    def _piles(self) -> list[Pile]:
        cards = []
        for place, (start, beat) in enumerate(self._timed):
            for card, at, late in beat.cards:
                shown, end = start + late * self.slowness, self.starts[place + 1]
                stays = max(end, shown + CARD_STAYS * max(self.slowness, 1)) if card.rolls else end + 0.1
                cards.append(TimedCard(card, at, shown, shown + TUMBLING * self.slowness, stays))
        return piles_of(cards)

    @cached_property
    def _paths(self) -> list[Path]:
        paths: list[Path] = [event.path for event in self.moment.events if event.path]
        for beat in self.beats:
            paths += [*beat.paths, *([place] for place in beat.places)]
        return list(dict.fromkeys(map(tuple, paths)))

    @cached_property
    def _action(self) -> list[tuple[Point, Point]]:
        paths = (beat.places + beat.places[-1:] for beat in self.beats if beat.effects)
        return list(dict.fromkeys(line for path in paths for line in pairwise(path)))

    def scene(self, time: float) -> Scene:
        """The board `time` seconds in. Afterwards each move and shot still shows."""
        is_over = time >= self.seconds
        scene = Scene(self.state_at(time), clock=min(time, self.seconds))
        for start, beat in self._timed:
            for stage, late, seconds, stays in beat.effects if start <= time else ():
                since, lasts = time - start - late * self.slowness, seconds * self.slowness
                if is_over or since >= lasts:
                    if stays:
                        stage(scene, 1.0)
                elif since >= 0:
                    stage(scene, since / lasts)
        if 0 <= time < self.seconds:
            beat = self.beats[bisect_right(self.starts[:-1], time) - 1]
            scene.sound, scene.action = (beat.sound, id(beat)), self._action
            if beat.throughout:
                beat.throughout(scene, 1.0)
            scene.cards.append(partial(draw_piles, self._piles, self._paths, time))
        return scene
