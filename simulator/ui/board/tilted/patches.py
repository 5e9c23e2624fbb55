"""The tilted board in square patches, each of which is rendered alone: first with one ray a pixel, then with four."""

import math
import time
from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, cast

import numpy as np
import pygame

from simulator.files.settings import Style
from simulator.geometry.measure import Box
from simulator.geometry.work import Work
from simulator.model.state import State
from simulator.ui.art.models import materials as m
from simulator.ui.art.models.lenses import Lens
from simulator.ui.art.models.parts import Part
from simulator.ui.art.models.patterns import Samples
from simulator.ui.art.models.rendering import Lighting, rendering
from simulator.ui.art.station.baking import BRIGHTEST, opaque_if_so
from simulator.ui.art.station.elements import box_round
from simulator.ui.board.tilted.decks import Decks
from simulator.ui.board.tilted.scenery import Diorama, Piece, is_decking
from simulator.ui.board.tilted.viewpoint import NOTHING, Viewpoint, heights_of
from simulator.ui.kit.theme import Theme

LARGEST, SMALLEST, INCHES = 160, 48, 12  # a patch's side in pixels; far out it is less, so that few pieces are in it
MARGIN = 8  # pixels round a patch that bear on it
MOST_PATCHES = 30  # about 6 MB, besides those that are wanted
COARSE, FINE = 1, 2  # rays along a pixel's side
EVENING = Lighting(sunlight=(0.86, 0.78, 0.64), ambient=(0.4, 0.45, 0.57))

Rows = tuple[slice, slice]  # and columns


class Block(NamedTuple):
    viewpoint: Viewpoint
    left: int
    top: int

    @property
    def pixels(self) -> pygame.Rect:
        side = _side(self.viewpoint)
        return pygame.Rect(self.left, self.top, side, side)


class Contents(NamedTuple):
    pieces: tuple[Piece, ...]
    floors: tuple[object, ...]  # all that is painted on them


class CastPatch(NamedTuple):
    contents: Contents
    samples: int
    picture: pygame.Surface
    heights: Samples


class PatchJob(NamedTuple):
    """To bring a block up to date, if it is not."""

    block: Block
    samples: int


def _side(viewpoint: Viewpoint) -> int:
    return min(max(round(viewpoint.scale * INCHES / 16) * 16, SMALLEST), LARGEST)


def blocks_over(viewpoint: Viewpoint, area: pygame.Rect) -> Iterator[Block]:
    side = _side(viewpoint)
    lefts, tops = (
        range(start // side * side, start + size, side) for start, size in zip(area[:2], area[2:], strict=True)
    )
    return (Block(viewpoint, left, top) for left, top in product(lefts, tops))


def jobs_over(viewpoint: Viewpoint, area: pygame.Rect, samples: int) -> list[PatchJob]:
    """From the middle outwards."""
    (x, y), half = area.center, _side(viewpoint) / 2
    blocks = sorted(blocks_over(viewpoint, area), key=lambda one: math.hypot(one.left + half - x, one.top + half - y))
    return [PatchJob(block, samples) for block in blocks]


def _floor_seen(lens: Lens, height: float) -> Box:
    across, down = (offsets[[0, -1]] for offsets in lens.offsets())
    across, down = np.repeat(across, 2), np.tile(down, 2)
    depths = (height - lens.origin[2] - down * lens.axes[1][2]) / lens.axes[2][2]
    return box_round(lens.points(across, down, depths)[:2].T.tolist(), 0.1)


def _overlap(first: Box, second: Box) -> Box | None:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _floors_seen(pieces: tuple[Piece, ...], lens: Lens) -> dict[float, Box]:
    """For each height, a box round as much of its floors as can show."""
    boxes = {}
    for height in sorted({piece.deck for piece in pieces if piece.deck is not None}):
        own = [
            piece.feature.geometry.bounds if piece.feature else piece.box for piece in pieces if piece.deck == height
        ]
        if box := _overlap(_floor_seen(lens, height), box_round([*(b[:2] for b in own), *(b[2:] for b in own)], 0)):
            boxes[height] = box
    return boxes


class PatchCaster:
    """Those of one board, in one style."""

    def __init__(self, theme: Theme, style: Style) -> None:
        self.theme, self.style = theme, style
        self.jobs: deque[PatchJob] = deque()
        self.kept: dict[Block, CastPatch] = {}  # the last to be wanted comes last
        self._decks = Decks()
        self._begun: tuple[PatchJob, Contents, Work[CastPatch]] | None = None
        self._contents: dict[Block, Contents] = {}
        self._subject: tuple[State, Diorama] | None = None

    def show(self, state: State, scenery: Diorama) -> None:
        self._subject, self._contents = (state, scenery), {}

    def _contents_of(self, block: Block) -> Contents:
        if block not in self._contents:
            assert self._subject
            (state, scenery), viewpoint = self._subject, block.viewpoint
            area = block.pixels.inflate(2 * MARGIN, 2 * MARGIN)
            left, top, right, bottom = (edge / viewpoint.scale for edge in (*area.topleft, *area.bottomright))
            pieces = scenery.within((left, top, right, bottom), viewpoint)
            floors: list[object] = [state.layout.picture, state.layout.groundless]
            for height, box in _floors_seen(pieces, viewpoint.lens(area)).items():
                if self.style == "full":
                    floors += [state.seed, scenery.look, self._decks.storey_at(state, height).elements_in(box)]
                elif not height:
                    tiles = (tile for tile in state.layout.tiles if _overlap(tile.bounds, box))
                    floors += [(tile, state.oxygen[tile.id], state.visibility.get(tile.id)) for tile in tiles]
            self._contents[block] = Contents(pieces, tuple(floors))
        return self._contents[block]

    def is_empty(self, block: Block) -> bool:
        """As far as is known yet."""
        return block in self._contents and not self._contents[block].pieces

    def order(self, jobs: list[PatchJob]) -> None:
        """In place of those before. Patches that have not been wanted for longest are forgotten."""
        self.jobs, wanted = deque(jobs), dict.fromkeys(job.block for job in jobs)
        self.kept |= {block: self.kept.pop(block) for block in wanted if block in self.kept}
        for block in [block for block in self.kept if block not in wanted][:-MOST_PATCHES]:
            del self.kept[block]
        if len(self._contents) > 80 * MOST_PATCHES:
            self._contents = {}

    def work(self, seconds: float) -> list[Block]:
        """For about this long. Returns the blocks that have changed."""
        done, deadline = [], time.perf_counter() + seconds
        while self.jobs and time.perf_counter() < deadline:
            job = self.jobs[0]
            contents, patch = self._contents_of(job.block), self.kept.get(job.block)
            if not contents.pieces:
                done += [job.block] if self.kept.pop(job.block, None) else []
            elif patch and patch.samples >= job.samples and patch.contents == contents:
                self.kept[job.block] = patch._replace(contents=contents)  # which is quicker to compare next time
            elif patch := self._advance(job, contents):
                self.kept[job.block] = patch
                done.append(job.block)
            else:
                continue
            self.jobs.popleft()
        return done

    def _advance(self, job: PatchJob, contents: Contents) -> CastPatch | None:
        if not self._begun or self._begun[:2] != (job, contents):
            self._begun = job, contents, self._rendering(job, contents)
        try:
            next(self._begun[2])
        except StopIteration as rendered:
            self._begun = None
            return cast(CastPatch, rendered.value)
        return None

    def _rendering(self, job: PatchJob, contents: Contents) -> Work[CastPatch]:
        assert self._subject
        (state, _), viewpoint, plain = self._subject, job.block.viewpoint, self.style != "full"
        lens, floors = viewpoint.lens(job.block.pixels.inflate(2 * MARGIN, 2 * MARGIN)), {}
        for height, box in _floors_seen(contents.pieces, lens).items():
            if not (plain and height):
                painted = yield from self._decks.picture(state, height, box, viewpoint.scale, self.theme, plain)
                floors[height] = m.Material((0, 0, 0), gloss=0.0, grime=0.0, glow=float(plain), picture=painted)
        model: list[Part] = []
        for piece in contents.pieces:
            if piece.deck is not None and (floor := floors.get(piece.deck)):
                model += [part._replace(material=floor) if is_decking(part.material) else part for part in piece.model]
            else:
                model += piece.model
            yield
        lighting = EVENING._replace(sun=viewpoint.sun).styled(self.style, self.theme)
        made, inner = (yield from rendering(model, lens, lighting, job.samples)), np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
        if not plain:
            made.pixels[..., :3] = np.minimum(made.pixels[..., :3], BRIGHTEST + 30)
        picture = made.surface().subsurface((MARGIN, MARGIN), job.block.pixels.size).copy()
        return CastPatch(contents, job.samples, opaque_if_so(picture), heights_of(made.depths, lens)[inner].copy())

    def heights_over(self, viewpoint: Viewpoint, area: pygame.Rect) -> Iterator[tuple[Rows, Samples]]:
        """Each part of the area that has a patch yet, with the heights of what it shows."""
        for block in blocks_over(viewpoint, area):
            if patch := self.kept.get(block):
                shared = block.pixels.clip(area)
                yield _rows_of(shared, area), patch.heights[_rows_of(shared, block.pixels)]

    def height_on(self, viewpoint: Viewpoint, x: int, y: int) -> float:
        """Of what one pixel shows."""
        across, down = x % _side(viewpoint), y % _side(viewpoint)
        patch = self.kept.get(Block(viewpoint, x - across, y - down))
        return float(patch.heights[down, across]) if patch else NOTHING


def _rows_of(part: pygame.Rect, whole: pygame.Rect) -> Rows:
    return slice(part.top - whole.y, part.bottom - whole.y), slice(part.left - whole.x, part.right - whole.x)
