"""Which rooms have signs, and when those are placed afresh."""

from collections.abc import Iterator, Sequence

import pygame

from simulator.geometry.measure import Point
from simulator.model.state import State
from simulator.model.tiles import Group
from simulator.ui.art.sign_placing import Room, Sign, SignPlacer, is_short_of_air, point_to_room
from simulator.ui.art.station.floors import rooms_in
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.clutter import VITAL, Clutter
from simulator.ui.kit.pictures import pixels_within


def rooms_of(state: State) -> Iterator[Room]:
    """Each has one gauge until its own tiles differ. Rooms that are open to each other share one while they agree."""
    deck = state.deck
    if not state.layout.is_station:
        yield from (Room((tile.id,), tile, gauged=False) for tile in state.layout.tiles if tile.name)
        return

    def agree(group: Group) -> bool:
        return len({(state.oxygen[id], deck.tiles[id].capacity) for id in group}) == 1

    for section in deck.sections:
        groups = (one for room in rooms_in(deck, section) for one in ([room] if agree(room) else zip(room)))
        for place, group in enumerate(groups):
            named = next((id for id in group if deck.tiles[id].name), group[0])
            yield Room(group, deck.tiles[named], gauged=not (place and agree(section)))


class Signs:
    """They keep their places. One that is covered or crossed steps aside when the pointer rests, and later back.

    While a step plays out, one with nothing to report would draw the eye by moving. It goes out if it is in the way.
    """

    def __init__(self) -> None:
        self._key: tuple[object, ...] = ()
        self._camera = Camera()  # for which they were placed
        self._places: object = None  # of the fighters, objectives and breaches, when they were placed
        self._last_places: object = None  # in the last frame
        self._cornered: dict[Room, object] = {}  # what was in the way when each last looked for a better place
        self._homes: dict[Room, pygame.Rect] = {}  # of those that have stepped aside
        self.placed: list[Sign] = []
        self.carried = False  # whether they only made do while things moved, and should be placed afresh at rest

    def draw(self, canvas: Canvas, state: State, hurried: bool, action: Sequence[tuple[Point, Point]] = ()) -> None:
        labels, places = canvas.labels, ([fighter.at for fighter in state.on_board], state.objectives, state.breaches)
        layout = state.layout
        view = canvas.theme, canvas.unit, tuple(labels.area), layout.tiles
        key = view, layout, state.oxygen, state.visibility
        lines = [canvas.camera.all_to_screen(line) for line in action]
        is_dragging = self._last_places != places  # so they wait for a frame in which nobody has moved
        hurried, self._last_places = hurried or (is_dragging and canvas.camera == self._camera), places
        has_moved = canvas.camera != self._camera or places != self._places
        self.carried = hurried and key == self._key and has_moved
        if self.carried and canvas.camera != self._camera:
            for sign in self.placed:
                at = canvas.camera.at_height(0).to_screen(self._camera.to_board(sign.rect.center))
                _show(canvas, state, sign._replace(rect=sign.rect.move_to(center=at)), lines)
            return
        if key != self._key or (has_moved and not hurried):
            # From far out, only the rooms that have a name or have lost air have one.
            rooms = [r for r in rooms_of(state) if not canvas.far_out or r.tile.name or is_short_of_air(state, r)]
            # They stay put while the view and the layout do. In a step the view is enough, since terrain may blow up.
            same = 1 if action else 2
            before = self._worth_keeping(canvas, state) if key[:same] == self._key[:same] else {}
            self.placed = _placed(canvas, state, rooms, before)
            self._homes = self._homes if before and canvas.camera == self._camera else {}
            self._key, self._camera, self._places, self._cornered = key, canvas.camera, places, {}
        self._step_aside(canvas, state, hurried or bool(action))
        for sign in self.placed:
            _show(canvas, state, sign, lines)

    def _worth_keeping(self, canvas: Canvas, state: State) -> dict[Room, Point]:
        """Where they are on the board. After a camera's move, a room that is all in view has its best place again."""
        camera, old = canvas.camera, self._camera.at_height(0)

        def is_in_view(room: Room) -> bool:
            return all(
                canvas.labels.area.contains(pixels_within(camera, state.deck.tiles[id].bounds)) for id in room.group
            )

        kept = (sign for sign in self.placed if camera == self._camera or not is_in_view(sign.room))
        return {sign.room: old.to_board(sign.rect.center) for sign in kept if camera.facing == old.facing}

    def _step_aside(self, canvas: Canvas, state: State, hurried: bool) -> None:
        labels = canvas.labels
        for place, sign in enumerate(self.placed):
            covers = sign.rect.collideobjectsall(labels.taken)
            if hurried and not (covers and is_short_of_air(state, sign.room)):
                self.carried |= bool(covers)
                continue
            home, others = self._homes.get(sign.room), [other.rect for other in self.placed if other is not sign]
            if home and home.size == sign.rect.size and _is_clear(canvas, home, others):
                self.placed[place] = sign._replace(rect=self._homes.pop(sign.room))
                self._cornered.pop(sign.room, None)
                continue
            in_the_way = covers, labels.lines_across(sign.rect)
            if any(in_the_way) and self._cornered.get(sign.room) != in_the_way:
                self._homes.setdefault(sign.room, sign.rect)
                self.placed[place] = SignPlacer(canvas, state, labels.taken + others, True).place(sign.room) or sign
                self._cornered[sign.room] = in_the_way


def _placed(canvas: Canvas, state: State, rooms: list[Room], before: dict[Room, Point]) -> list[Sign]:
    if not rooms:
        return []
    placer = SignPlacer(canvas, state)
    return [sign for room in rooms if (sign := placer.place(room, before.get(room)))]


def _is_clear(canvas: Canvas, spot: pygame.Rect, others: list[pygame.Rect]) -> bool:
    labels = canvas.labels
    return spot.collidelist(labels.taken + labels.bases + others) < 0 and not labels.lines_across(spot)


def _show(canvas: Canvas, state: State, sign: Sign, lines: Sequence[Sequence[Point]]) -> None:
    """If it is in the way, one that is short of air edges aside, and any other goes out."""
    labels, rect = canvas.labels, sign.rect
    is_covered = rect.collidelist(labels.taken) >= 0
    if not is_short_of_air(state, sign.room):
        if is_covered or any(map(rect.inflate(rect.h, rect.h).clipline, lines)):
            return
    elif is_covered:
        clutter = Clutter(rect.inflate(10 * rect.h, 10 * rect.h).clip(labels.area.union(rect)), rect.h / 8)
        clutter.add(labels.taken, VITAL)
        _, rect = clutter.room_for(rect.size, rect.center)
    canvas.surface.blit(sign.picture, rect)
    labels.taken.append(rect)
    if sign.words:
        labels.placed.append((sign.words, rect))
    if sign.room.gauged:
        point_to_room(canvas, state, sign.room, rect)
