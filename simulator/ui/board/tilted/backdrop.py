"""Keeps the tilted board from one frame to the next, and repaints only what has changed."""

import math
from dataclasses import replace
from functools import partial

import pygame

from simulator.geometry.measure import corners_of
from simulator.hazards.chambers import ABLAZE
from simulator.model.state import State
from simulator.ui.art import diagram
from simulator.ui.art.backdrop import backdrop_key
from simulator.ui.art.clouds import draw_cloud
from simulator.ui.art.doors import draw_door
from simulator.ui.art.lighting import draw_fire, draw_room_light
from simulator.ui.art.models.patterns import Samples
from simulator.ui.art.station.elements import box_round
from simulator.ui.art.station.surroundings import surroundings_picture
from simulator.ui.board.still import Subject
from simulator.ui.board.tilted import marks
from simulator.ui.board.tilted.floors import Floors
from simulator.ui.board.tilted.patches import COARSE, FINE, Block, Patches, blocks_over
from simulator.ui.board.tilted.scenery import Scenery, scenery_for
from simulator.ui.board.tilted.viewpoint import Viewpoint, origin_of, viewpoint_of
from simulator.ui.kit.camera import HIGHEST, Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.relief import Relief
from simulator.ui.kit.theme import DARK

OVERVIEW = 560  # pixels across the whole board, in the coarse picture that comes first
MENDING = 0.006  # seconds of a frame for a patch that is out of date, even while the pointer moves


class Sheet:
    """A picture of the board from one viewpoint, which can be stretched to stand in for another."""

    def __init__(self, viewpoint: Viewpoint, area: pygame.Rect, picture: pygame.Surface) -> None:
        self.viewpoint, self.area, self.picture = viewpoint, area, picture

    def covers(self, camera: Camera) -> bool:
        return self.area.contains(self._wanted(camera))

    def _wanted(self, camera: Camera) -> pygame.Rect:
        (x, y), zoom = origin_of(camera), camera.scale / self.viewpoint.scale
        left, top, width, height = camera.viewport
        return pygame.Rect((left - x) / zoom, (top - y) / zoom, width / zoom, height / zoom)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        (x, y), zoom = origin_of(camera), camera.scale / self.viewpoint.scale
        if part := self._wanted(camera).inflate(4, 4).clip(self.area):
            shown = self.picture.subsurface(part.move(-self.area.x, -self.area.y))
            stretched = pygame.transform.scale(shown, (round(part.w * zoom), round(part.h * zoom)))
            surface.blit(stretched, (round(x + part.x * zoom), round(y + part.y * zoom)))

    def put(self, block: Block, picture: pygame.Surface) -> None:
        place = block.pixels.move(-self.area.x, -self.area.y)
        self.picture.fill((0, 0, 0, 0), place.clip(self.picture.get_rect()))
        self.picture.blit(picture, place)


def _overview_of(scenery: Scenery, camera: Camera, canvas: Canvas) -> Sheet:
    left, top, right, bottom = scenery.layout.deck.bounds
    scale = 2 ** (round(2 * math.log2(min(OVERVIEW / max(right - left, bottom - top), 12))) / 2)
    own = Camera((0, 0, 0, 0), (0, 0), scale, bearing=camera.facing)
    left, top, right, bottom = box_round(own.all_to_screen(corners_of(left, top, right, bottom)), 3 * scale)
    area = pygame.Rect(left, top - own.rise(HIGHEST), right - left, bottom - top + own.rise(HIGHEST))
    picture = pygame.Surface(area.size, pygame.SRCALPHA)
    marks.draw_sketch(picture, replace(own, viewport=(-area.x, -area.y, 0, 0)), scenery, canvas.theme)
    return Sheet(viewpoint_of(own), area, picture)


def _in_view(camera: Camera) -> pygame.Rect:
    x, y = origin_of(camera)
    return pygame.Rect(camera.viewport).move(-x, -y)


class TiltedStill:
    def __init__(self) -> None:
        self.stretched = False  # whether the last frame had only an old picture, stretched to follow a zoom
        self._canvas = Canvas(pygame.Surface((1, 1)), Camera(), DARK, 1)
        self._patches = Patches(DARK, "overlay")
        self._scenery: Scenery | None = None
        self._overview: Sheet | None = None
        self._sharp: Sheet | None = None  # the last picture before a zoom
        self._floors: Floors | None = None
        self._key: tuple[object, ...] = ()
        self._board: tuple[object, ...] = ()
        self._has_heights = False

    @property
    def rough(self) -> bool:
        return self.stretched

    @property
    def unfinished(self) -> bool:
        return bool(self._patches.jobs)

    def draw(self, canvas: Canvas, subject: Subject, seconds: float, hurried: bool) -> Relief:
        """It renders for so many `seconds`. While `hurried`, a zoom only stretches what there is."""
        state, camera, live = subject.state, canvas.camera, seconds < math.inf
        scenery = scenery_for(state, subject.level, subject.sliding)
        key = (
            scenery,
            canvas.surface.size,
            canvas.unit,
            canvas.theme,
            canvas.style,
            subject.changing,
            backdrop_key(state),
        )
        old, was_stretched = self._canvas.camera, self.stretched
        if key != self._key or camera.facing != old.facing:
            self._take_up(canvas, state, scenery, live)
        zoomed = camera.scale != old.scale and camera.facing == old.facing and old.tilted
        if zoomed and not was_stretched and key == self._key and self._has_heights:
            self._sharp = self._sheet_of(old)
        self.stretched = live and hurried and (zoomed or was_stretched)
        if key != self._key or camera != old or was_stretched != self.stretched:
            self._order(camera, live)
            self._store(self._patches.work(0 if live else seconds))
            self._paint(canvas, subject)
            self._floors = None
        elif self.unfinished and not self.stretched:
            self._touch_up(subject, seconds)
        self._key = key
        canvas.surface.blit(self._canvas.surface, camera.viewport, camera.viewport)
        canvas.labels.include(self._canvas.labels)
        return self._relief(subject, camera)

    def _relief(self, subject: Subject, camera: Camera) -> Relief:
        """It is made afresh once, when the last of the view's patches has come."""
        viewpoint = viewpoint_of(camera)
        is_coming = (job.samples == COARSE and job.block.viewpoint == viewpoint for job in self._patches.jobs)
        has_heights = not (self.stretched or any(is_coming))
        if not self._floors or has_heights != self._has_heights:
            self._floors = Floors(subject.state, subject.level, camera, partial(self._heights_in, camera))
        self._has_heights = has_heights
        self._floors.follow(subject.state)
        return self._floors.relief

    def _heights_in(self, camera: Camera, area: pygame.Rect) -> Samples:
        x, y = origin_of(camera)
        return self._patches.heights_in(viewpoint_of(camera), area.move(-x, -y))

    def _take_up(self, canvas: Canvas, state: State, scenery: Scenery, live: bool) -> None:
        board = state.name, state.seed, canvas.theme, canvas.style
        if board != self._board:
            self._patches = Patches(canvas.theme, canvas.style)
        is_new = board != self._board or canvas.camera.facing != self._canvas.camera.facing
        is_larger = self._scenery and self._scenery.layout.deck.bounds != scenery.layout.deck.bounds
        if (is_new or is_larger) and live and canvas.style != "overlay":
            self._overview = _overview_of(scenery, canvas.camera, canvas)
            self._store(list(self._patches.kept))
        self._board, self._scenery, self._sharp = board, scenery, None
        self._patches.show(state, scenery)

    def _order(self, camera: Camera, live: bool) -> None:
        patches, viewpoint, area = self._patches, viewpoint_of(camera), _in_view(camera)
        if self.stretched or patches.style == "overlay":
            patches.jobs = []
            return
        wanted = len(list(blocks_over(viewpoint, area)))
        if live and (overview := self._overview):
            rough = patches.wanting(overview.viewpoint, overview.area, COARSE)
            first = [
                job for job in rough if job.block not in patches.kept and overview.viewpoint.scale < camera.scale * 0.7
            ]
            coarse = patches.wanting(viewpoint, area, COARSE)
            rest = [job for job in rough if not any(job is one for one in first)]
            patches.jobs = [*first, *coarse, *patches.wanting(viewpoint, area, FINE), *rest]
            wanted += len(list(blocks_over(overview.viewpoint, overview.area)))
        else:
            patches.jobs = patches.wanting(viewpoint, area, FINE)
        patches.forget_all_but(wanted)

    def _store(self, blocks: list[Block]) -> None:
        for block in blocks:
            if self._overview and block.viewpoint == self._overview.viewpoint:
                self._overview.put(block, self._patches.kept[block].picture)

    def _sheet_of(self, camera: Camera) -> Sheet:
        area = _in_view(camera)
        return Sheet(viewpoint_of(camera), area, self._canvas.surface.subsurface(camera.viewport).copy())

    def _touch_up(self, subject: Subject, seconds: float) -> None:
        patches, camera = self._patches, self._canvas.camera
        job = patches.jobs[0]
        is_mending = job.samples == COARSE and job.block in patches.kept and job.block.viewpoint == viewpoint_of(camera)
        self._store(blocks := patches.work(max(seconds, MENDING) if is_mending else seconds))
        for block in blocks:
            zoom, (x, y), pixels = camera.scale / block.viewpoint.scale, origin_of(camera), block.pixels
            area = pygame.Rect(x + pixels.x * zoom, y + pixels.y * zoom, pixels.w * zoom, pixels.h * zoom)
            if (zoom == 1 or not self._has_heights) and (area := area.inflate(2, 2).clip(camera.viewport)):
                self._repaint(area, subject)

    def _paint(self, like: Canvas, subject: Subject) -> None:
        surface = self._canvas.surface
        surface = surface if surface.size == like.surface.size else pygame.Surface(like.surface.size, 0, like.surface)
        surface.set_clip(like.camera.viewport)
        self._canvas = Canvas(surface, like.camera, like.theme, like.unit, like.style)
        self._draw_on(self._canvas, subject)

    def _repaint(self, area: pygame.Rect, subject: Subject) -> None:
        """On a canvas of its own, so that no label is added twice."""
        old = self._canvas
        canvas = Canvas(old.surface, old.camera, old.theme, old.unit, old.style)
        canvas.box = old.camera.cropped(area).box
        old.surface.set_clip(area)
        self._draw_on(canvas, subject)
        old.surface.set_clip(old.camera.viewport)

    def _draw_on(self, canvas: Canvas, subject: Subject) -> None:
        state, camera, sharp = subject.state, canvas.camera, self._sharp
        if self.stretched and sharp and sharp.covers(camera):
            sharp.draw(canvas.surface, camera)
            return
        if canvas.style == "overlay":
            diagram.draw_ground(canvas, state)
            diagram.draw_walls(canvas, state)
            marks.draw_wireframes(canvas, state, subject.level)
            for door in subject.doors:
                draw_door(canvas, state, door)
        else:
            self._draw_models(canvas, subject)
        if self.stretched:
            return
        for id, mark in state.marks.items():
            if mark == ABLAZE:
                with canvas.at_height(state.feature(id).bottom):
                    draw_fire(canvas, state.feature(id))
        marks.draw_signs(canvas, state, subject.level)
        for cloud in state.clouds:
            with canvas.at_height(cloud.z):
                draw_cloud(canvas, state, cloud)

    def _draw_models(self, canvas: Canvas, subject: Subject) -> None:
        state, camera, surface = subject.state, canvas.camera, canvas.surface
        assert self._scenery
        if canvas.style == "full":
            beyond = surroundings_picture(self._scenery.look.surroundings, state.seed, camera.viewport[2:])
            surface.blit(beyond, camera.viewport)
        else:
            diagram.draw_ground(canvas, state)
        (x, y), clip, kept = origin_of(camera), surface.get_clip(), self._patches.kept
        blocks = list(blocks_over(viewpoint_of(camera), clip.move(-x, -y)))
        missing = {job.block for job in self._patches.jobs} - kept.keys()
        gaps = [clip] if self.stretched else [b.pixels.move(x, y).clip(clip) for b in blocks if b in missing]
        if gaps and self._overview:
            surface.set_clip(gap := gaps[0].unionall(gaps))
            self._overview.draw(surface, camera.cropped(gap))
            surface.set_clip(clip)
        surface.fblits([(kept[block].picture, (block.left + x, block.top + y)) for block in blocks if block in kept])
        draw_room_light(canvas, state, subject.changing)
        for gap in gaps if self._sharp else ():
            assert self._sharp
            surface.set_clip(gap)
            self._sharp.draw(surface, camera.cropped(gap))
        surface.set_clip(clip)
