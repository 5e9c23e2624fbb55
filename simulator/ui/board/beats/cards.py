"""Where the dice and the banners go: in a pile beside each thing that they decide, and clear of the action."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple

import pygame

from simulator.geometry.measure import Point
from simulator.ui.art.dice import TUMBLES, DiceCard, card_picture
from simulator.ui.board.beats.beat import Path
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.clutter import ACTION, SCENERY, VITAL, WORDS, Clutter
from simulator.ui.kit.labels import gap_to
from simulator.ui.kit.theme import Theme

SAME_PILE = 2.1  # inches, so that one follows a fighter who is knocked back
LANE, TALL = 1.6, 1.2  # inches across and up, that are kept clear along each path
MOST_ROWS = 3
BRIEF, SMALL = 12, 36  # the `loss` of the stack that shows one verdict at a time, and of the all-small one
CLOSE = 32  # pixels at 1080p to the inch. With fewer, the cards shrink.
FROM_AFAR, SMALLEST = 0.8, 0.66  # by this factor, but to no less than this unit
# Pixels at 1080p: from one small card to the next, from the large one, of the grid, and from a base without a leader.
ROW, GAP, CELL, BESIDE = 50, 4, 10, 24


class TimedCard(NamedTuple):
    card: DiceCard
    at: Point
    start: float
    settles: float  # when its dice stop rolling
    end: float


class Slot(NamedTuple):
    timed: TimedCard
    shrinks: float  # it is large until the next verdict comes
    row: int  # of the small cards

    def shows(self, time: float) -> bool:
        """A banner goes when it would shrink."""
        stays = bool(self.timed.card.rolls) or self.shrinks == self.timed.start
        return self.timed.start <= time < self.timed.end and (time < self.shrinks or (stays and self.row < MOST_ROWS))


@dataclass
class Stack:
    """One way to show a pile's cards: a large one, and small ones in rows beyond it."""

    slots: list[Slot]
    loss: float = 0.0  # how many cells farther off a pile would go, to be shown in full instead
    _sizes: dict[float, tuple[int, int, int]] = field(default_factory=dict)

    def measured(self, theme: Theme, unit: float) -> tuple[int, int, int]:
        """The width and the height that it will ever need, and the height of its large cards."""
        if unit not in self._sizes:
            shrunk = [slot for slot in self.slots if slot.shows(slot.shrinks)]
            small = [card_picture(slot.timed.card, theme, unit, True, TUMBLES) for slot in shrunk]
            cards = (slot.timed.card for slot in self.slots if slot.timed.start < slot.shrinks)
            large = [card_picture(card, theme, unit, False, TUMBLES) for card in cards]
            tallest = max((picture.height + round(GAP * unit) for picture in large), default=0)
            rows = max((slot.row + 1 for slot in shrunk), default=0)
            width = max((picture.width for picture in large + small), default=0)
            self._sizes[unit] = width, tallest + round(ROW * rows * unit), tallest
        return self._sizes[unit]


class PilePlace(NamedTuple):
    stack: Stack
    room: pygame.Rect  # as from the pile's point
    rightwards: bool  # its cards keep to that edge
    upwards: bool  # the small ones lie above the large
    setting: object  # all that was in the picture when it was found


class InTheWay:
    """All that the piles keep off, in one frame."""

    def __init__(self, canvas: Canvas, paths: Sequence[Path], words: Sequence[pygame.Rect]) -> None:
        self.canvas, self.words, self._paths = canvas, words, paths
        self.area = canvas.labels.area.inflate(-12, -12)
        self.rooms: list[pygame.Rect] = []  # of the piles that have been drawn

    @cached_property
    def paths(self) -> list[list[Point]]:
        """In pixels: along the floor, and in the tilted view also at the height of a head."""
        camera = self.canvas.camera
        floors = [[camera.to_screen(point) for point in path] for path in self._paths]
        return floors + [[(x, y - camera.rise(TALL)) for x, y in path] for path in floors if camera.tilted]

    @property
    def setting(self) -> object:
        return self.canvas.camera, self.canvas.labels.taken.copy()

    def is_under(self, card: pygame.Rect) -> bool:
        lines = (line for path in self.paths for line in pairwise(path))
        return card.collidelist(self.canvas.labels.taken + self.rooms) >= 0 or any(map(card.clipline, lines))

    def clutter(self) -> Clutter:
        canvas, labels, lane = self.canvas, self.canvas.labels, LANE * self.canvas.camera.scale
        clutter = Clutter(self.area, CELL * canvas.unit)
        clutter.add(labels.shunned, SCENERY)
        clutter.add(self.words, WORDS)
        for path in self.paths:  # its own labels need room beside it
            clutter.add_path(path, lane + 2 * ROW * canvas.unit, WORDS)
        for path in self.paths:
            clutter.add_path(path, lane, ACTION)
        clutter.add((rect.inflate(8, 8) for rect in labels.taken + self.rooms), VITAL)
        return clutter


class Pile:
    """Cards that follow each other at one place. It has room for them all from the start, so that none need move.

    In a crowd each card gives way to the next, and with less room still they are all small.
    """

    def __init__(self, cards: Sequence[TimedCard]) -> None:
        self.at, self.start, self.end = cards[0].at, cards[0].start, max(timed.end for timed in cards)
        brief = [_until_the_next(timed, cards) for timed in cards]
        self.stacks = Stack(_slots(cards)), Stack(_slots(brief), BRIEF), Stack(_slots(brief, small=True), SMALL)
        self._places: dict[object, PilePlace] = {}  # for each view

    def draw(self, in_the_way: InTheWay, time: float, unit: float) -> None:
        """It moves only if the camera or a fighter has put something under one of its cards."""
        canvas, labels, view = in_the_way.canvas, in_the_way.canvas.labels, (in_the_way.canvas.camera.viewport, unit)
        if not self.start <= time < self.end:
            return
        x, y = map(round, canvas.camera.to_screen(self.at))
        if not in_the_way.area.inflate(40, 40).collidepoint(x, y):
            return
        place = self._places[view] = self._places.get(view) or self._find_place(in_the_way, (x, y), unit)
        room = place.room.move(x, y).clamp(in_the_way.area)
        cards = _laid_out(place, room, canvas.theme, unit, time)
        if place.setting != in_the_way.setting and any(in_the_way.is_under(rect) for _, rect in cards):
            place = self._places[view] = self._find_place(in_the_way, (x, y), unit, room.center)
            room = place.room.move(x, y).clamp(in_the_way.area)
            cards = _laid_out(place, room, canvas.theme, unit, time)
        canvas.surface.fblits(cards)
        labels.taken += [rect for _, rect in cards]
        labels.shunned.append(room)
        in_the_way.rooms.append(room)
        if cards:
            latest = [slot.timed.at for slot in place.stack.slots if slot.shows(time)][-1]
            subject, rim = canvas.camera.to_screen(latest), LANE / 2 * canvas.camera.scale
            nearest = min((rect for _, rect in cards), key=lambda rect: gap_to(rect, subject))
            if gap_to(nearest, subject) > rim + BESIDE * unit:
                labels.lead(nearest, subject, rim, canvas.theme.text)

    def _find_place(
        self, in_the_way: InTheWay, at: tuple[int, int], unit: float, was: Point | None = None
    ) -> PilePlace:
        clutter, (x, y), tried = in_the_way.clutter(), at, list[tuple[float, pygame.Rect, Stack]]()
        for stack in self.stacks:
            if all(cost > stack.loss for cost, _, _ in tried):
                cost, room = clutter.room_for(stack.measured(in_the_way.canvas.theme, unit)[:2], at, was)
                tried.append((cost + stack.loss, room, stack))
        _, room, stack = min(tried, key=lambda one: one[0])
        return PilePlace(stack, room.move(-x, -y), room.centerx < x - room.w / 4, room.centery < y, in_the_way.setting)


def _laid_out(
    place: PilePlace, room: pygame.Rect, theme: Theme, unit: float, time: float
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    cards, (_, _, large) = [], place.stack.measured(theme, unit)
    for timed, shrinks, row in (slot for slot in place.stack.slots if slot.shows(time)):
        picture = card_picture(timed.card, theme, unit, time >= shrinks, _tumble(timed, time))
        rect, outwards = picture.get_rect(), large + round(ROW * row * unit) if time >= shrinks else 0
        rect.x = room.right - rect.w if place.rightwards else room.left
        rect.y = room.bottom - outwards - rect.h if place.upwards else room.top + outwards
        cards.append((picture, rect))
    return cards


def piles_of(cards: Sequence[TimedCard]) -> list[Pile]:
    """Cards share one while they overlap in place and time."""
    runs: list[list[TimedCard]] = []
    for timed in cards:
        near = (run for run in runs if math.dist(run[0].at, timed.at) < SAME_PILE)
        if run := next((run for run in near if any(timed.start <= earlier.end for earlier in run)), None):
            run.append(timed)
        else:
            runs.append([timed])
    return list(map(Pile, runs))


def _until_the_next(timed: TimedCard, cards: Sequence[TimedCard]) -> TimedCard:
    """A verdict gives way to the next verdict, and an aside to the next aside."""
    alike = (other.start for other in cards if bool(other.card.verdict) == bool(timed.card.verdict))
    return timed._replace(end=min([timed.end, *(start for start in alike if start > timed.start)]))


def _slots(cards: Sequence[TimedCard], small: bool = False) -> list[Slot]:
    """The latest verdict is large, and all else is small."""
    slots: list[Slot] = []
    for place, timed in enumerate(cards):
        next_verdict = next((later.start for later in cards[place + 1 :] if later.card.verdict), math.inf)
        shrinks = next_verdict if timed.card.verdict and not small else timed.start
        busy = {slot.row for slot in slots if max(slot.shrinks, shrinks) < min(slot.timed.end, timed.end)}
        slots.append(Slot(timed, shrinks, next(row for row in count() if row not in busy)))
    return slots


def draw_piles(
    piles: Sequence[Pile], paths: Sequence[Path], time: float, canvas: Canvas, words: Sequence[pygame.Rect]
) -> None:
    """They keep off the `paths` of the action. Where they can, they also leave the labels' `words` where they were."""
    in_the_way, unit = InTheWay(canvas, paths, words), min(canvas.unit, canvas.labels.area.w / 1250)
    if canvas.inches(CLOSE) > 1:
        unit = max(unit * FROM_AFAR, min(unit, SMALLEST))
    for pile in piles:
        pile.draw(in_the_way, time, round(unit, 2))


def _tumble(timed: TimedCard, time: float) -> int:
    return int(TUMBLES * (time - timed.start) / (timed.settles - timed.start)) if time < timed.settles else TUMBLES
