"""Keeps the tilted board from one frame to the next, and repaints only what has changed."""

import math
import time

import pygame

from simulator.model.state import State
from simulator.ui.art import diagram
from simulator.ui.art.backdrop import backdrop_key
from simulator.ui.art.clouds import draw_cloud
from simulator.ui.art.doors import draw_door
from simulator.ui.art.lighting import draw_room_light
from simulator.ui.art.station.surroundings import surroundings_below
from simulator.ui.board.still import A_SLICE, Subject
from simulator.ui.board.tilted import marks
from simulator.ui.board.tilted.floors import Floors
from simulator.ui.board.tilted.patches import COARSE, FINE, PatchCaster, blocks_over, jobs_over
from simulator.ui.board.tilted.scenery import Diorama, scenery_for
from simulator.ui.board.tilted.sheets import Overview, Sheet, sheet_of
from simulator.ui.board.tilted.viewpoint import origin_of, viewpoint_of
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.pictures import strips_round
from simulator.ui.kit.relief import Relief
from simulator.ui.kit.theme import DARK

WORTH_AN_OVERVIEW = 1.4  # a view that is so many times finer waits for one


def _in_view(camera: Camera) -> pygame.Rect:
    x, y = origin_of(camera)
    return pygame.Rect(camera.viewport).move(-x, -y)


class TiltedStill:
    def __init__(self) -> None:
        self.rough = False  # whether the camera is moving, so that nothing is rendered
        self.patches = PatchCaster(DARK, "overlay")
        self._canvas = Canvas.blank()
        self._resting = Camera()  # the one for which patches were last ordered
        self._last = Camera()  # the one of the last frame
        self._overview: Overview | None = None
        self._sharp: Sheet | None = None  # the patches from before a zoom
        self._floors: Floors | None = None
        self.floors_lag = False  # in the frame in which a camera comes to rest, which has no time for them too
        self._key: tuple[object, ...] = ()
        self._board: tuple[object, ...] = ()
        self._outdated: list[pygame.Rect] = []  # where a patch has been rendered since the last painting
        self._shown: tuple[Subject, Diorama]  # as it was last drawn
        self._is_whole = False  # whether the view has all its patches, coarse or fine
        self._is_stale = False  # whether the camera has moved since its picture was painted

    @property
    def unfinished(self) -> bool:
        return bool(self.patches.jobs or self._outdated or self.floors_lag)

    @property
    def is_sketchy(self) -> bool:
        """Whether any of the sketch still shows."""
        if self._is_whole or not self._overview:
            return False
        blocks = blocks_over(self._overview.viewpoint, self._overview.area)
        return not all(block in self.patches.kept or self.patches.is_empty(block) for block in blocks)

    def draw(self, canvas: Canvas, subject: Subject, live: bool, hurried: bool) -> Relief:
        """A camera that has moved does not count as resting while `hurried`."""
        state, camera, old = subject.state, canvas.camera, self._last
        scenery = scenery_for(state, subject.level, subject.sliding)
        view = camera.facing, camera.viewport, canvas.surface.size, canvas.unit, canvas.theme, canvas.style
        key = view, scenery, subject.changing, backdrop_key(state)
        if is_new := key != self._key:
            self._take_up(canvas, state, scenery, live)
        was_rough, is_same_view = self.rough, self._key[:1] == key[:1]
        self.rough = live and is_same_view and (camera != old or (was_rough and hurried))
        if camera.scale != self._resting.scale and self._is_whole and live:
            self._sharp = sheet_of(self.patches, viewpoint_of(self._resting), _in_view(self._resting))
            self._is_whole = False
        if self.floors_lag and not self.rough:
            self._drop_floors()
        if not self.rough and (is_new or was_rough or camera != self._resting):
            self._resting, self._is_whole = camera, False
            self.floors_lag = was_rough and not is_new
            if not self.floors_lag:
                self._drop_floors()
            self._order(live)
            self._work(0 if live else math.inf)
        if self.rough and camera != old:  # the next frame is unlikely to want the same picture
            self._draw_on(canvas, subject, scenery)
            self._is_stale = True
        else:
            if is_new or camera != old or was_rough != self.rough or self._is_stale:
                self._paint(canvas, subject, scenery)
            canvas.surface.blit(self._canvas.surface, camera.viewport, camera.viewport)
            canvas.labels.include(self._canvas.labels)
        self._key, self._shown, self._last = key, (subject, scenery), camera
        if not self._floors:
            self._floors = Floors(state, subject.level, self._resting, self.patches)
        self._floors.follow(state)
        return self._floors.relief

    def bake(self, deadline: float) -> None:
        """Each patch is painted in as it becomes ready."""
        while self.unfinished and not (self.rough or self.floors_lag) and time.perf_counter() < deadline:
            if self._outdated:
                self._repaint(self._outdated.pop(), *self._shown)
            else:
                self._outdated = self._work(A_SLICE)

    def put_away(self) -> None:
        """Gives up its picture, which is quick to paint again from the patches."""
        if self._key:
            self._canvas, self._key, self._outdated = Canvas.blank(), (), []
            self._drop_floors()

    def _drop_floors(self) -> None:
        if self._floors:
            self._floors.retire()
        self._floors, self.floors_lag = None, False

    def _take_up(self, canvas: Canvas, state: State, scenery: Diorama, live: bool) -> None:
        look = state.name, state.seed, canvas.theme, canvas.style
        if (look,) != self._board[:1]:
            self.patches = PatchCaster(canvas.theme, canvas.style)
        if (board := (look, canvas.camera.facing, state.deck.bounds)) != self._board:
            self._board, self._sharp, self._is_whole = board, None, False
            self._overview = Overview(scenery, canvas.camera.facing, canvas.theme, self.patches) if live else None
        self.patches.show(state, scenery)

    def _order(self, live: bool) -> None:
        camera, overview, kept = self._resting, self._overview, self.patches.kept
        fine = jobs_over(viewpoint_of(camera), _in_view(camera), FINE)
        if self.patches.style == "overlay":
            self.patches.order([])
        elif live and overview:
            whole = jobs_over(overview.viewpoint, overview.area, COARSE)
            waits = camera.scale > WORTH_AN_OVERVIEW * overview.viewpoint.scale and not self._sharp
            first = [job for job in whole if waits and job.block not in kept]
            self.patches.order([*first, *(job._replace(samples=COARSE) for job in fine), *fine, *whole])
        else:
            self.patches.order(fine)

    def _work(self, seconds: float) -> list[pygame.Rect]:
        """Returns where the picture has changed."""
        camera, patches, areas = self._resting, self.patches, []
        for block in patches.work(seconds):
            if self._overview and block.viewpoint == self._overview.viewpoint:
                self._overview.update(patches, block)
            zoom, (x, y), pixels = camera.scale / block.viewpoint.scale, origin_of(camera), block.pixels
            area = pygame.Rect(x + pixels.x * zoom, y + pixels.y * zoom, pixels.w * zoom, pixels.h * zoom)
            if (zoom == 1 or not self._is_whole) and (area := area.inflate(2, 2).clip(camera.viewport)):
                areas.append(area)
        if not self._is_whole and (not patches.jobs or patches.jobs[0].samples == FINE):
            self._is_whole, self._sharp = True, None
            self._drop_floors()
            return [pygame.Rect(camera.viewport)]
        return areas

    def _paint(self, like: Canvas, subject: Subject, scenery: Diorama) -> None:
        self._canvas, self._outdated, self._is_stale = like.reusing(self._canvas), [], False
        self._draw_on(self._canvas, subject, scenery)

    def _repaint(self, area: pygame.Rect, subject: Subject, scenery: Diorama) -> None:
        """On a canvas of its own, so that no label is added twice."""
        old, canvas = self._canvas, self._canvas.afresh()
        canvas.box = old.camera.cropped(area).box
        old.surface.set_clip(area)
        self._draw_on(canvas, subject, scenery)
        old.surface.set_clip(old.camera.viewport)

    def _draw_on(self, canvas: Canvas, subject: Subject, scenery: Diorama) -> None:
        state, viewport = subject.state, canvas.camera.viewport
        if canvas.style == "full":
            canvas.surface.blit(surroundings_below(scenery.look.surroundings, state.seed, viewport[2:]), viewport)
        else:
            diagram.draw_ground(canvas, state)
        if canvas.style == "overlay":
            diagram.draw_walls(canvas, state)
            marks.draw_wireframes(canvas, state, subject.level)
            for door in subject.doors:
                draw_door(canvas, state, door)
        else:
            self._draw_patches(canvas.surface, canvas.camera)
        draw_room_light(canvas, state, subject.changing)
        marks.draw_signs(canvas, state, scenery)
        for cloud in state.clouds:
            with canvas.at_height(cloud.z):
                draw_cloud(canvas, state, cloud)

    def _draw_patches(self, surface: pygame.Surface, camera: Camera) -> None:
        (x, y), clip, kept, viewpoint = origin_of(camera), surface.get_clip(), self.patches.kept, viewpoint_of(camera)
        blocks = list(blocks_over(viewpoint, clip.move(-x, -y)))
        if gaps := [block.pixels for block in blocks if block not in kept and not self.patches.is_empty(block)]:
            gap, sharp = gaps[0].unionall(gaps).move(x, y).clip(clip), self._sharp
            covered = sharp.covered(camera).clip(gap) if sharp else pygame.Rect()
            for sheet, area in ((sharp, covered), *((self._overview, edge) for edge in strips_round(covered, gap))):
                if sheet and area:
                    surface.set_clip(area)
                    sheet.draw(surface, camera)
            surface.set_clip(clip)
        surface.fblits([(kept[block].picture, (block.left + x, block.top + y)) for block in blocks if block in kept])
