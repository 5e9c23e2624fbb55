"""A game's steps as a guided tour: what is on show at each moment, and where the camera is."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from simulator.files.secrets import kept_secret, public_moment
from simulator.geometry.measure import Box
from simulator.model.errors import IllegalStep
from simulator.model.events import Moment
from simulator.model.tiles import SHUT
from simulator.ui.art.effects.titles import FADE, draw_title
from simulator.ui.art.station.elements import box_round
from simulator.ui.board.beats.playback import Pace, Playback
from simulator.ui.board.scene import Scene
from simulator.ui.projector.framing import PAN_SECONDS, Framing, blended, box_at, box_of, framings, places_from
from simulator.ui.projector.previews import ASKS_FIRST, TourPreview, preview_of

PACE = Pace(2.0, words_a_second=5.5)  # a room follows more slowly than a player
CAMERA_SECONDS, TITLE_SECONDS, WORDS_A_SECOND, LEAST_READING = 0.9, 3.0, 3.0, 2.2
HOLD, LONGEST_HOLD = 0.1, 10.0  # seconds for which the title waits for the art: at a time, and in all
LONGEST_STILL = 3.2  # seconds. While a longer caption is read, the camera creeps.
CREEP = 0.12  # inches a second
CUT_IN = 1.5  # inches at each side, by which a film comes closer instead


def _public(history: Sequence[Moment], step: int) -> Playback:
    return Playback(*public_moment(history[step], history[step - 1].state), PACE)


def _preview(history: Sequence[Moment], step: int) -> TourPreview:
    """They are slow, so they are made before the tour starts, and only for the steps that may show one."""
    if history[step].events and not history[step].caption:
        return TourPreview([], [])
    own = _public(history, step)
    return preview_of(own.before, own.moment.step or {})


class Stop:
    """A step played out; or, with `asking`, the question that it is about to answer."""

    def __init__(
        self, history: Sequence[Moment], step: int, chapter: str, preview: TourPreview, asking: bool = False
    ) -> None:
        self.history, self.step, self.chapter, self.asking = history, step, chapter, asking
        self.caption, self.preview = history[step].caption, preview
        self.only_shows = not history[step].events
        self.asked = False  # whether the stop before gave time to read the caption
        self.follows: Stop | None = None  # the stop whose caption it keeps
        self.title = ""  # of the tour, on its first stop

    @cached_property
    def playback(self) -> Playback:
        """A step that only shows keeps the marks of the one before."""
        own = _public(self.history, self.step)
        keeps = self.only_shows and not self.history[self.step].chapter and self.step > 1
        earlier = _public(self.history, self.step - 1) if keeps else own
        return earlier if earlier.moment.state.secrets == own.moment.state.secrets else own

    @property
    def _plays(self) -> bool:
        return not (self.asking or self.only_shows)

    @cached_property
    def _is_about_air(self) -> bool:
        """If not, the gauges would only stand in the way."""
        before, moment = self.playback.before, self.playback.moment
        is_airy = any(event.cue.what == "rush" or event.kind == "suction" for event in moment.events)
        return is_airy or before.oxygen != moment.state.oxygen or 0 in before.oxygen.values()

    @property
    def title_ends(self) -> float:
        return TITLE_SECONDS if self.title else 0.0

    @property
    def title_fades(self) -> float:
        """Seconds until the title begins to fade, in which nothing moves."""
        return self.title_ends * (1 - FADE)

    @property
    def lead(self) -> float:
        """Seconds for the title, the camera and the caption, before anything happens."""
        if self.asked or self.follows:
            return self.title_ends + (0.3 if self.asked else CAMERA_SECONDS / 2)
        return self.title_ends + max(len(self.caption.split()) / WORDS_A_SECOND, LEAST_READING if self.caption else 0.5)

    @property
    def seconds(self) -> float:
        return self.lead + (self.playback.seconds if self._plays else 0.0)

    @property
    def creeps(self) -> bool:
        return self.lead - max(self.title_ends, CAMERA_SECONDS) > LONGEST_STILL

    @cached_property
    def box(self) -> Box:
        """Where the camera starts."""
        playback, state = self.playback, self.playback.moment.state
        points = list(self.preview.points) if self.asked or not self._plays else []
        if not (points or self.only_shows):
            points = places_from(playback.beats, state.deck.bounds)
        if not (points or self.only_shows) and (who := (playback.moment.step or {}).get("fighter")) in state.fighters:
            points = [state.fighters[who].at]
        return box_of(points, state.deck.bounds)

    @cached_property
    def _framings(self) -> list[Framing]:
        return framings(self.playback, self.box)

    def box_at(self, time: float) -> Box:
        left, top, right, bottom = box_at(self._framings, time - self.lead) if self._plays else self.box
        crept = CREEP * (min(max(time, self.title_fades), self.lead) - self.lead) if self.creeps else 0.0
        return left + crept, top, right + crept, bottom

    def cut_at(self, time: float) -> Box:
        """As `box_at`, for a camera that is never seen to move."""
        if self._plays and time >= self.lead:
            return [box for start, box in self._framings if start + PAN_SECONDS / 2 <= time - self.lead][-1]
        cuts_to_come = max(self.lead - max(time, self.title_ends), 0) // LONGEST_STILL
        return box_round((self.box[:2], self.box[2:]), CUT_IN * cuts_to_come)

    def scene(self, time: float) -> Scene:
        playback, played = self.playback, math.inf if self.only_shows else time - self.lead
        scene = Scene(playback.before) if self.asking or played < 0 else playback.scene(played)
        scene.clock, scene.headline = min(time, self.seconds), self.caption
        if time < self.title_ends:
            scene.over.append(partial(draw_title, share=time / TITLE_SECONDS, title=self.title))
            scene.headline, scene.gauges = "", False
        elif not self._plays:
            scene.over += self.preview.overlays
            scene.shooter_view = self.preview.shooter_view if self.asking else None
        else:
            scene.gauges = self._is_about_air
            scene.headline = playback.caption(played) or (self.chapter if self.follows else self.caption)
        return scene


def _stops(history: Sequence[Moment]) -> Iterator[Stop]:
    """A step with no caption and nothing to watch only sets the scene."""
    chapter, captioned = "", None
    for step, moment in enumerate(history[1:], 1):
        chapter, captioned = (moment.chapter, None) if moment.chapter else (chapter, captioned)
        was, now = history[step - 1].state.doors, moment.state.doors
        slid = any((was.get(door) in SHUT) != (state in SHUT) for door, state in now.items())
        stop = Stop(history, step, chapter, _preview(history, step))
        if moment.caption and (moment.step or {}).get("do") in ASKS_FIRST and stop.preview.overlays:
            stop.asked = True
            yield Stop(history, step, chapter, stop.preview, asking=True)
        if moment.caption:
            captioned = stop
        elif captioned:
            stop.follows, stop.caption = captioned, captioned.caption
        if moment.caption or slid or any(event.path or event.rolls or event.cue.what for event in moment.events):
            yield stop


class Tour:
    def __init__(self, history: Sequence[Moment], clock: Callable[[], float], chapter: str | None = None) -> None:
        self.history, self.clock = [kept_secret(moment, history) for moment in history], clock
        self.stops = [stop for stop in _stops(self.history) if chapter in (None, stop.chapter)]
        if not self.stops:
            raise IllegalStep("there are no steps to show: play some, and give them captions")
        self.stops[0].title = chapter or self.history[0].state.name
        self.by_itself, self.loops, self._held = True, False, 0.0
        self.rewind()

    def rewind(self) -> None:
        self.place, self._since, self._from = 0, self.clock(), self.stops[0].box_at(0)

    @property
    def heading(self) -> str:
        """The chapter, once the title has gone."""
        return "" if self.time < self.stop.title_ends else self.stop.chapter

    @property
    def chapters(self) -> dict[str, int]:
        """Each title, and its first stop."""
        firsts: dict[str, int] = {}
        for place, stop in enumerate(self.stops):
            firsts.setdefault(stop.chapter, place)
        return firsts

    @property
    def stop(self) -> Stop:
        return self.stops[self.place]

    @property
    def time(self) -> float:
        return self.clock() - self._since

    @property
    def over(self) -> bool:
        return self.place == len(self.stops) - 1 and self.time >= self.stop.seconds and not self.loops

    def go(self, place: int) -> None:
        self._from, self._since, self.place = self.box, self.clock(), place

    def step(self, way: int) -> None:
        """By hand, after which it waits at each stop."""
        place, self.by_itself = self.place + way, False
        if 0 <= place < len(self.stops) or self.loops:
            self.go(place % len(self.stops))

    def hold_title(self) -> None:
        """It does not begin to fade yet, unless it has waited too long."""
        late = self.time - self.stop.title_fades + HOLD
        if self.time < self.stop.title_ends and 0 < late < LONGEST_HOLD - self._held:
            self._since, self._held = self._since + late, self._held + late

    def advance(self) -> None:
        if self.by_itself and self.time >= self.stop.seconds and not self.over:
            self.go((self.place + 1) % len(self.stops))

    @property
    def box(self) -> Box:
        return blended(self._from, self.stop.box_at(self.time), self.time / CAMERA_SECONDS)

    @property
    def cut(self) -> Box:
        """In place of `box`, for a camera that cuts."""
        return self.stop.cut_at(self.time)

    def scene(self) -> Scene:
        return self.stop.scene(self.time)

    @property
    def wait(self) -> float:
        """Seconds until the picture changes."""
        stop, state, time = self.stop, self.stop.playback.moment.state, self.time
        streaming = any(state.oxygen[breach.tile] for breach in state.breaches)
        moves = streaming or stop.creeps or time >= stop.lead or time < max(stop.title_ends, CAMERA_SECONDS) + 0.05
        if time < stop.title_fades and self._from == stop.box_at(0):
            return stop.title_fades - time
        if moves and time < stop.seconds + 0.05:
            return 0.0
        if time < stop.lead:
            return stop.lead - time
        return 0.0 if self.by_itself and not self.over else math.inf
