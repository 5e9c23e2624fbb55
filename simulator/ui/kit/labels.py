"""Placing labels so that none covers another, or a fighter."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Literal, NamedTuple, get_args

import pygame

from simulator.geometry.measure import Point, between
from simulator.ui.kit import text
from simulator.ui.kit.plates import draw_cut_plate
from simulator.ui.kit.theme import Colour, Theme

# A figure is on a filled plate, and a measure is a large one that may lie right on its point.
# A tag is on an outlined plate, and a note is a tag of several lines.
Form = Literal["measure", "name", "figure", "tag", "note", "title"]
ORDER = {form: place for place, form in enumerate(get_args(Form))}
AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8))
NAME_GAPS, PLATE_GAPS = (2, 13, 26), (6, 22, 44, 72, 110, 160)
NAME_SIZE, NOTE_WIDTH = 18, 360
BESIDE = 12  # pixels at 1080p, beyond which a plate has a leader
ON_ITS_LINE = 2.5  # what it costs a name to lie on its own fighter's line. Needing a leader costs 2.
STAYING = -1  # added to the cost of the place that a plate already has
FROM_AFAR, SMALLEST_UNIT = 0.8, 0.75  # how much smaller words may be, and no smaller than this
CROWD = 100  # among more bases than this, a name takes the first place that is free


class Label(NamedTuple):
    at: Point
    words: str
    colour: Colour
    clear: float
    form: Form
    fighter: str = ""  # the id of the one whom it names


class Spot(NamedTuple):
    rect: pygame.Rect
    misleads: bool  # it lies far off, or as near another base as its own


class Leader(NamedTuple):
    start: Point  # by what is named
    end: Point
    colour: Colour


class Naming(NamedTuple):
    """Where a frame's names went, and all that decided it."""

    setting: object
    obstacles: tuple[list[pygame.Rect], ...]
    lines: list[tuple[Point, Point]]
    spots: dict[Label, tuple[Spot | None, pygame.Rect]]  # each with the area that bore on it
    plates: dict[tuple[str, Form], pygame.Rect]  # as from their points, which move with the camera

    def changes_since(self, earlier: "Naming") -> list[pygame.Rect]:
        changed = [pygame.Rect(end, (1, 1)) for line in set(self.lines) ^ set(earlier.lines) for end in line]
        for now, before in zip(self.obstacles, earlier.obstacles, strict=True):
            if now != before:
                changed += map(pygame.Rect, set(map(_edges, now)) ^ set(map(_edges, before)))
        return changed


class Labels:
    def __init__(self, area: pygame.Rect, theme: Theme, unit: float) -> None:
        self.area, self.theme, self.unit = area, theme, unit
        self.taken: list[pygame.Rect] = []
        self.bases: list[pygame.Rect] = []  # among those taken
        self.placed: list[tuple[str, pygame.Rect]] = []
        self.shunned: list[pygame.Rect] = []  # covered only when there is no other room
        self._lines: list[tuple[Point, Point]] = []  # likewise
        self.floor_is_mapped = False  # so that a sign would hide an answer there
        self._waiting: list[Label] = []
        self._leaders: list[Leader] = []

    def fit_to_scale(self, scale: float) -> None:
        """Words are smaller where a name would be taller than a base is wide, at so many pixels to the inch."""
        if scale < NAME_SIZE * self.unit:
            self.unit = max(FROM_AFAR * self.unit, min(self.unit, SMALLEST_UNIT))

    def lead(self, rect: pygame.Rect, to: Point, clear: float, colour: Colour) -> None:
        """A line from a thing to what it is about, which stops `clear` of that."""
        end = _nearest(rect, to)
        if (length := math.dist(to, end)) > clear:
            self._leaders.append(Leader(between(to, end, clear / length), end, colour))

    def add(self, at: Point, words: str, colour: Colour, clear: float, form: Form, fighter: str = "") -> None:
        if self.area.inflate(20, 20).collidepoint(at):
            self._waiting.append(Label(at, words, colour, clear, form, fighter))

    def replace_name(self, fighter: str, words: str) -> None:
        """A filled plate takes the place of the name of the fighter with that id."""
        for place, label in enumerate(self._waiting):
            if label.form == "name" and label.fighter == fighter:
                self._waiting[place] = label._replace(words=words, colour=self.theme.text, form="figure")

    def clear(self) -> None:
        self._waiting = []

    def include(self, other: "Labels") -> None:
        self.shunned += other.shunned
        self._waiting += [label for label in other._waiting if self.area.collidepoint(label.at)]

    def avoid_line(self, start: Point, end: Point) -> None:
        self._lines.append((start, end))

    def lines_across(self, rect: pygame.Rect) -> list[tuple[Point, Point]]:
        return list(filter(rect.clipline, self._lines))

    def avoid_box(self, corner: Point, opposite: Point) -> None:
        box = pygame.Rect(corner, (opposite[0] - corner[0], opposite[1] - corner[1]))
        box.normalize()
        self.shunned.append(box)

    def draw(
        self, surface: pygame.Surface, earlier: Naming | None = None, action: Sequence[tuple[Point, Point]] = ()
    ) -> Naming:
        """Measures go first, and then names, so that no other plate moves one. A plate may stand far off, on a leader.

        A name or a title with no room near it is left out. Plates keep off the lines of any
        `action`, and while there is some, one that is near its point stays put until it is covered.
        """
        unit, pictures = round(self.unit, 2), []
        labels = sorted(dict.fromkeys(self._waiting), key=lambda one: (ORDER[one.form], one.colour == self.theme.dim))
        shown = {label: _picture(label.words, label.colour, label.form, self.theme, unit) for label in labels}
        measures = {one: self._place_plate(one, shown[one].size, None) for one in labels if one.form == "measure"}
        naming = self._place_names({label: shown[label].size for label in labels if label.form == "name"}, earlier)
        before, self._lines = earlier.plates if earlier and action else {}, [*self._lines, *action]
        for label, picture in shown.items():
            if label.form == "name":
                spot = naming.spots[label][0]
            elif label.form == "measure":
                spot = measures[label]
            else:
                spot = self._place_plate(label, picture.size, before.get((label.words, label.form)))
            if spot and not spot.misleads:
                naming.plates[label.words, label.form] = spot.rect.move(-round(label.at[0]), -round(label.at[1]))
            if spot:
                self.placed.append((label.words, spot.rect))
                pictures.append((picture, spot.rect))
                if spot.misleads:
                    self.lead(spot.rect, label.at, label.clear, label.colour)
        for leader in self._leaders:
            self._draw_leader(surface, leader)
        surface.fblits(pictures)
        return naming

    def _place_names(self, sizes: dict[Label, tuple[int, int]], earlier: Naming | None) -> Naming:
        """One keeps its `earlier` place if nothing near it has changed, since it would only find that again."""
        setting = tuple(self.area), self.unit, len(self.bases) > CROWD
        naming = Naming(setting, (self.taken.copy(), self.bases, self.shunned), self._lines, {}, {})
        before, changed = {}, []
        if earlier and earlier.setting == setting and not earlier.spots.keys().isdisjoint(sizes):
            before, changed = earlier.spots, naming.changes_since(earlier)
            changed += [spot.rect.inflate(2, 2) for label, (spot, _) in before.items() if spot and label not in sizes]
        for label, size in sizes.items():
            found = kept = before.get(label)
            if not found or found[1].collidelist(changed) >= 0:
                found = self._place_name(label, size)
                if found != kept:
                    changed += [one[0].rect.inflate(2, 2) for one in (found, kept) if one and one[0]]
            naming.spots[label] = spot, _ = found
            if spot:
                self.taken.append(spot.rect.inflate(2, 2))
        return naming

    def _draw_leader(self, surface: pygame.Surface, leader: Leader) -> None:
        """From a dot. It passes behind cards, gauges and bases, and has a dark edge so that it shows on any floor."""
        start, end, colour = leader
        to_go, width, stretches = partial(math.dist, end), max(round(1.6 * self.unit), 1), []
        near = pygame.Rect(start, (1, 1)).union(end, (1, 1)).collideobjectsall(self.taken)
        hidden = [ends for rect in near if (ends := rect.clipline(start, end))]
        hidden.sort(key=lambda ends: -to_go(ends[0]))
        for enters, leaves in (*hidden, (end, end)):
            if to_go(enters) < to_go(start) - 2:
                stretches.append((start, enters))
            start = min(start, leaves, key=to_go)
        for first, last in stretches:
            pygame.draw.line(surface, self.theme.space, first, last, width + 2)
            pygame.draw.aaline(surface, colour, first, last, width)
        if stretches and math.dist(stretches[0][0], leader.start) < BESIDE * self.unit:
            pygame.draw.aacircle(surface, colour, stretches[0][0], width + 1)

    def _place_name(self, label: Label, size: tuple[int, int]) -> tuple[Spot | None, pygame.Rect]:
        """It gives way only to a line of its own fighter's, so that other names keep still as the pointer moves."""
        (x, y), reach = label.at, label.clear + (NAME_GAPS[-1] + 11) * self.unit
        around = pygame.Rect(x - reach - size[0], y - reach - size[1], 2 * (reach + size[0]), 2 * (reach + size[1]))
        others = [self.bases[place].center for place in around.collidelistall(self.bases)]
        others = [base for base in others if math.dist(base, label.at) > 2]
        own = [line for line in self._lines if min(math.dist(end, label.at) for end in line) < reach]
        around.inflate_ip(size)  # a spot may be pushed in from the edge
        taken, shunned = ([rects[at] for at in around.collidelistall(rects)] for rects in (self.taken, self.shunned))
        best, least = None, math.inf
        for tried, rect in enumerate(_places_round(label.at, label.clear, size, NAME_GAPS, self.unit)):
            if tried == 2 * len(AROUND) and least < ON_ITS_LINE:  # the farthest ring is a last resort
                break
            rect.clamp_ip(self.area)
            if rect.collidelist(taken) >= 0:
                continue
            cost = ON_ITS_LINE * _is_crossed(rect, own) + 0.4 * (rect.collidelist(shunned) >= 0)
            if cost < least:
                nearest = gap_to(rect, label.at) + 6 * self.unit
                misleads = any(gap_to(rect, base) < nearest for base in others)
                if cost + 2 * misleads < least:
                    best, least = Spot(rect, misleads or nearest > label.clear + 16 * self.unit), cost + 2 * misleads
            if not least or len(self.bases) > CROWD:
                break
        return best, around

    def _place_plate(self, label: Label, size: tuple[int, int], was: pygame.Rect | None) -> Spot | None:
        if label.form == "title":  # slides along the top of its tile, which is `clear` wide
            steps = range(0, max(int(label.clear - size[0]), 1), 12)
            rects = (pygame.Rect((label.at[0] + step, label.at[1]), size).clamp(self.area) for step in steps)
        else:
            inside = self.area.inflate(-6, -6)
            on_it = [pygame.Rect((0, 0), size).move_to(center=label.at)] if label.form == "measure" else []
            around = _places_round(label.at, label.clear, size, PLATE_GAPS, self.unit)
            rects = (rect.clamp(inside) for rect in chain(on_it, around))
        best, least = None, math.inf
        if was and was.size == size:
            rect = was.move(round(label.at[0]), round(label.at[1]))
            if self.area.contains(rect) and rect.collidelist(self.taken) < 0:
                best, least = rect, 2 * _is_crossed(rect, self._lines) + STAYING
        for tried, rect in enumerate(rects):
            if (cost := tried / 20) >= least:  # a plate far off is worse than one on a crate
                break
            if rect.collidelist(self.taken) < 0:
                cost += 2 * _is_crossed(rect, self._lines) + (rect.collidelist(self.shunned) >= 0)
                if cost < least and (cost := cost + self._is_cut_off(label, rect)) < least:
                    best, least = rect, cost
        if not best:
            return None
        self.taken.append(best.inflate(2, 2))
        return Spot(best, label.form != "title" and self._misleads(label, best))

    def _is_cut_off(self, label: Label, rect: pygame.Rect) -> bool:
        """Whether its leader would be lost behind something on the way."""
        end, length = _nearest(rect, label.at), gap_to(rect, label.at)
        if length <= label.clear + BESIDE * self.unit:
            return False
        start = between(label.at, end, label.clear / length)
        near = pygame.Rect(start, (1, 1)).union(end, (1, 1)).collideobjectsall(self.taken)
        return any(one.clipline(start, end) and not one.collidepoint(label.at) for one in near)

    def _misleads(self, label: Label, rect: pygame.Rect) -> bool:
        gap = gap_to(rect, label.at)
        others = rect.inflate(2 * gap, 2 * gap).collideobjectsall(self.bases)
        is_by_another = any(gap_to(rect, base.center) < gap and not base.collidepoint(label.at) for base in others)
        return is_by_another or gap > label.clear + BESIDE * self.unit


def _places_round(
    at: Point, clear: float, size: tuple[int, int], gaps: tuple[int, ...], unit: float
) -> Iterator[pygame.Rect]:
    """Places round a point, the nearest first."""
    x, y = round(at[0]), round(at[1])
    return (rect.move(x, y) for rect in _places_round_the_origin(round(clear), size, gaps, unit))


@lru_cache(maxsize=512)
def _places_round_the_origin(
    clear: int, size: tuple[int, int], gaps: tuple[int, ...], unit: float
) -> list[pygame.Rect]:
    width, height = size
    return [
        pygame.Rect(round(dx * reach + (dx - 1) * width / 2), round(dy * reach + (dy - 1) * height / 2), width, height)
        for reach in (clear + gap * unit for gap in gaps)
        for dx, dy in AROUND
    ]


def _edges(rect: pygame.Rect) -> tuple[int, int, int, int]:
    return rect.x, rect.y, rect.w, rect.h


def _is_crossed(rect: pygame.Rect, lines: list[tuple[Point, Point]]) -> bool:
    return bool(lines) and any(map(rect.inflate(6, 6).clipline, lines))


def gap_to(rect: pygame.Rect, point: Point) -> float:
    x, y = point
    return math.hypot(max(rect.left - x, 0, x - rect.right), max(rect.top - y, 0, y - rect.bottom))


def _nearest(rect: pygame.Rect, point: Point) -> Point:
    return min(max(point[0], rect.left), rect.right), min(max(point[1], rect.top), rect.bottom)


@lru_cache(maxsize=512)
def _picture(words: str, colour: Colour, form: Form, theme: Theme, unit: float) -> pygame.Surface:
    widest = int(520 * unit)
    if form in ("name", "title"):
        letters = text.line(words, round(NAME_SIZE * unit), colour, True, widest)
        return _with_halo(letters, theme.space, max(round(2 * unit), 1))
    if form in ("figure", "measure"):
        size = 22 if form == "figure" else 28
        return _on_a_plate(text.line(words, round(size * unit), theme.ink, True, widest), colour, colour, unit)
    if form == "tag":
        return _on_a_plate(text.line(words, round(19 * unit), colour, True, widest), theme.space, colour, unit)
    letters = text.paragraph(words, round(17 * unit), colour, False, int(NOTE_WIDTH * unit))
    return _on_a_plate(letters, theme.space, theme.dim, unit)


def _on_a_plate(letters: pygame.Surface, fill: Colour, edge: Colour, unit: float) -> pygame.Surface:
    picture = pygame.Surface(letters.get_rect().inflate(20 * unit, 8 * unit).size, pygame.SRCALPHA)
    draw_cut_plate(picture, picture.get_rect(), round(8 * unit), fill, edge, max(round(1.5 * unit), 1))
    picture.blit(letters, letters.get_rect(center=picture.get_rect().center))
    return picture


def _with_halo(letters: pygame.Surface, colour: Colour, width: int) -> pygame.Surface:
    """So that a name can be read where it has to cross a wall or a line."""
    shade = letters.copy()
    shade.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shade.fill((*colour, 0), special_flags=pygame.BLEND_RGBA_ADD)
    picture = pygame.Surface(letters.get_rect().inflate(2 * width, 0).size, pygame.SRCALPHA)
    picture.fblits([(shade, (width + dx * width, dy * width)) for dx, dy in AROUND] + [(letters, (width, 0))])
    return picture
