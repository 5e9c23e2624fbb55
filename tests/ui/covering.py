"""What covers what on the board. It is found from what is really drawn, and not from the labels' own accounts."""

import sys
from collections import Counter
from contextlib import contextmanager
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pygame
import shapely

from simulator.game import Game
from simulator.ui.art.fighters import height_at
from simulator.ui.board.scene import BoardView, Scene
from simulator.ui.kit.canvas import Canvas

# A picture is known by the function or the file that puts it on the board.
SORTS = {
    "cards": "card",
    "labels": "label",
    "signs": "gauge",
    "_draw_gauge": "gauge",
    "tracker": "plate",
    "dice": "tray",
    "inset": "inset",
}


class Watched(pygame.Surface):
    def __init__(self, size):
        super().__init__(size)
        self.drawn = []

    def _note(self, rect):
        code = sys._getframe(2).f_code
        if sort := SORTS.get(code.co_name) or SORTS.get(Path(code.co_filename).stem):
            self.drawn.append((sort, rect))

    def blit(self, *given, **named):
        self._note(rect := super().blit(*given, **named))
        return rect

    def fblits(self, pictures, *blend):
        super().fblits(pictures := list(pictures), *blend)
        for picture, place in pictures:
            self._note(picture.get_rect(topleft=place[:2]))


class Seen(NamedTuple):
    """One picture of the board."""

    scene: Scene
    canvas: Canvas
    drawn: list[tuple[str, pygame.Rect]]

    def rects(self, sort):
        return [rect for one, rect in self.drawn if one == sort]

    def ring(self, at, radius, z=0):
        corners = shapely.Point(at).buffer(radius, quad_segs=4).exterior.coords
        return shapely.Polygon(self.canvas.camera.at_height(z).all_to_screen(corners))

    def bases(self):
        state = self.scene.state
        for fighter in state.on_board:
            at = self.scene.moving.get(fighter.id, fighter.at)
            yield self.ring(at, fighter.radius, self.scene.heights.get(fighter.id, height_at(state, fighter, at)))
        yield from (self.ring(base.at, 0.49, base.z) for base in state.loose_bases)

    def action(self, events):
        """The paths and the blasts."""
        for event in events:
            if event.kind == "blast":
                yield self.ring(event.path[0], event.radius, event.cue.at[2] if event.cue.at else 0)
            elif event.kind != "breach":
                yield from map(shapely.LineString, pairwise(self.canvas.camera.all_to_screen(event.path)))

    def faults(self, events=()):
        """Such as "card on base". A pixel or two at an edge does not count."""
        boxes = [(sort, shapely.box(*rect.topleft, *rect.bottomright).buffer(-2)) for sort, rect in self.drawn]
        found = {f"{b} on {a}" for (a, one), (b, other) in combinations(boxes, 2) if one.intersects(other)}
        found.discard("tray on tray")  # a tick on its die
        bases, action = list(self.bases()), list(self.action(events))
        found |= {f"{sort} on base" for sort, box in boxes if shapely.intersects(box, bases).any()}
        return found | {"card on action" for sort, box in boxes if sort == "card" and any(map(box.intersects, action))}


@contextmanager
def watching(player):
    """Yields a function that lets time pass, and returns what was then seen."""
    real, seen = BoardView.draw, []

    def draw(view, surface, scene, *rest):
        surface.drawn = []
        canvas = real(view, surface, scene, *rest)
        seen[:] = [Seen(scene, canvas, surface.drawn.copy())]
        return canvas

    def look(seconds=0.0):
        player.wait(seconds)
        return seen[0]

    player.surface = Watched(player.size)
    with patch.object(BoardView, "draw", draw):
        yield look


def frames_of_steps(player, history, steps, seconds):
    """Each with the events that have been seen so far."""
    session, animation = player.session, player.session.animation
    with watching(player) as look:
        for step in steps:
            session.show_game(Game(history, step))
            animation.start()
            while animation.running:
                yield look(seconds), animation.playback.begun(animation.elapsed)


def frames_of_a_tour(player, seconds):
    tour = player.app.presenter.tour
    with watching(player) as look:
        while not tour.over:
            seen, stop = look(seconds), tour.stop
            yield seen, stop.playback.begun(tour.time - stop.lead) if seen.scene.action else ()


def tally(frames):
    """How many frames have each fault, and how many there are."""
    found = Counter()
    for seen, events in frames:
        found.update(["frames", *seen.faults(events)])
        found["frames with cards"] += bool(seen.rects("card"))
    return +found
