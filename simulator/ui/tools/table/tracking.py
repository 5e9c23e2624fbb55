"""The tracker: doors, hull, scrubbers, lights and Oxygen, each worked by a tap."""

import math
from collections.abc import Callable
from functools import partial

import shapely

from simulator.analysis.table import round_end
from simulator.analysis.table.tape import TapePlace, on_the_wall
from simulator.hazards.consoles import DARK, SCRUBBER
from simulator.model.state import Breach, State
from simulator.model.tiles import SHUT, DoorState, Tile
from simulator.model.words import capital, counted, listed, sentence
from simulator.rules.core.names import door_title, tile_title
from simulator.rules.station.breaches import nearest_hull
from simulator.rules.tabletop.mishaps import rush_through
from simulator.rules.tabletop.playing import TO_ROLL
from simulator.ui.art.doors import door_colour
from simulator.ui.board.fittings import FINGER, Fitting, gasp_words
from simulator.ui.board.scene import Scene
from simulator.ui.kit.widgets import Button
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.door_check import DoorCheck, door_under
from simulator.ui.tools.table.job import Job
from simulator.ui.tools.table.laying_out import LayingOut
from simulator.ui.tools.table.marks import draw_place
from simulator.ui.tools.table.positions import Positions, fittings_at, pixel_of
from simulator.ui.tools.tool import Pointer

HULL_INSIDE = 8  # pixels of the band that means the hull. The rest lies outside, to leave the floor for bases.
DOOR_LABELS: dict[DoorState, str] = {"open": "Open", "closed": "Shut", "locked": "Locked", "destroyed": "Destroyed"}


def _place_of(state: State, breach: Breach) -> TapePlace:
    return on_the_wall(state, breach.at, state.deck.tiles[breach.tile].centre)


class Tracking(Job):
    label, icon = "Tracker", "table"

    def __init__(
        self,
        positions: Positions,
        file_menu: FileMenu,
        begin: Callable[[Job | None], None],
        choose_photo: Callable[[], object],
    ) -> None:
        super().__init__(positions, file_menu, begin)
        self.choose_photo = choose_photo
        self.door = self.tile = ""  # whose card is up

    def _invitation(self) -> str:
        others = ", the hull, a gauge, a scrubber or a light" if self.session.state.layout.is_station else ""
        return f"Tap a door{others}. Tap the floor for a base."

    def cancel(self) -> bool:
        had, self.door, self.tile = bool(self.door or self.tile), "", ""
        return had

    def _fitting_at(self, pointer: Pointer) -> Fitting | None:
        """On a photo a tap means a model, and only the doors are drawn."""
        there = fittings_at(self.session.state, pointer)
        return next((one for one in there if one.kind == "door" or not self.positions.photo), None)

    def _hull_at(self, pointer: Pointer) -> Breach | None:
        state, pixel = self.session.state, pixel_of(pointer)
        reach = HULL_INSIDE if shapely.contains_xy(state.deck.floor, *pointer.at) else 2 * FINGER - HULL_INSIDE
        spot = nearest_hull(state.layout, pointer.at) if state.layout.is_station and state.layout.tiles else None
        return spot if spot and math.dist(spot.at, pointer.at) <= reach * pixel else None

    def tap(self, pointer: Pointer) -> None:
        state, base, fitting = self.session.state, self.positions.base_at(pointer), self._fitting_at(pointer)
        self.cancel()
        if base and not (fitting and math.dist(fitting.at, pointer.at) < math.dist(base.at, pointer.at) - base.radius):
            self.positions.selected = base.id
        elif fitting:
            self._work(fitting)
        elif not (self.positions.photo or pointer.true_scale) and (door := door_under(state, pointer)):
            self._work(Fitting("door", door, pointer.at))
        elif spot := self._hull_at(pointer):
            self.session.play(do="breached", at=spot.at)
        elif state.deck.tile_at(pointer.at):
            self.positions.put(pointer)

    def _work(self, fitting: Fitting) -> None:
        state, play = self.session.state, self.session.play
        if fitting.kind == "door":
            self.door, now = fitting.id, state.doors[fitting.id]
            if now != "destroyed":
                self._set_door("open" if now in SHUT else "closed")
        elif fitting.kind == "gauge":
            self.tile = fitting.id
        elif fitting.kind == "scrubber":
            play(do="switch-scrubber", feature=fitting.id)
        elif fitting.kind == "lights":
            self._switch_lights(fitting.id)
        elif fitting.kind == "cloud":
            play(do="remove-cloud", at=fitting.at)
        elif play(do="remove-breach", at=fitting.at):
            self.session.notices.tell("the breach is patched. Undo opens it again", bad=False)

    def _switch_lights(self, tile: str) -> None:
        self.session.play(
            do="set", section=tile, visibility="normal" if tile in self.session.state.visibility else DARK
        )

    def _set_door(self, to: DoorState) -> None:
        """Opening one with air behind it is a check."""
        door, destroyed = self.door, {"destroyed": True} if to == "destroyed" else {}
        if to in SHUT:
            self.session.play(do="shut-door", door=door, **({"locked": True} if to == "locked" else {}))
        elif rush_through(self.session.state, door).reach:
            check = DoorCheck(self.positions, self.file_menu, self.begin)
            check.door, check.destroyed = door, bool(destroyed)
            self.begin(check)
        else:
            self.session.play(do="opened-door", door=door, **destroyed)

    def holds(self, pointer: Pointer) -> bool:
        fitting = self._fitting_at(pointer)
        return bool(fitting and fitting.kind == "scrubber" and not self.positions.base_at(pointer))

    def drop(self, start: Pointer, end: Pointer) -> None:
        """A scrubber is dragged to where it stands. A slip of the finger never makes a breach."""
        fitting = self._fitting_at(start)
        if fitting and math.dist(start.at, end.at) < FINGER * pixel_of(start) / 2:
            self.tap(start)
        elif fitting and fitting.kind == "scrubber":
            by = round(end.at[0] - fitting.at[0], 2), round(end.at[1] - fitting.at[1], 2)
            self.session.play(do="move-feature", feature=fitting.id, by=by)
        elif self.session.state.deck.tile_at(end.at):
            self.positions.put(end)

    @property
    def _new_breach(self) -> Breach | None:
        """One that the last step made, whose marker the players have yet to put down."""
        game = self.session.game
        before = game.history[max(game.cursor - 1, 0)].state
        return game.state.breaches[-1] if len(game.state.breaches) > len(before.breaches) else None

    @property
    def _lost_to_suction(self) -> list[str]:
        """As the round has just ended."""
        game = self.session.game
        if (game.moment.step or {}).get("do") != "end-round":
            return []
        before = game.history[game.cursor - 1].state
        ended = self.session.answers.remember("round ended", None, lambda: round_end(before), before)
        return [shove.name for shove in ended.sucked if not shove.place]

    def draw(self, scene: Scene) -> None:
        if breach := self._new_breach:
            scene.over.append(partial(draw_place, state=scene.state, place=_place_of(scene.state, breach)))

    def card(self, card: AnswerCard) -> None:
        state = self.session.state
        if self.door in state.doors:
            self._door_card(card, state)
        elif tile := state.deck.tiles.get(self.tile):
            self._tile_card(card, state, tile)
        elif breach := self._new_breach:
            self._breach_card(card, state, breach)
        else:
            card.words("What happened at the table?")
            card.note(self._invitation())
        for event in self.session.game.moment.events:
            if event.label == TO_ROLL:
                card.note(sentence(event.text), card.theme.accent)
        if lost := self._lost_to_suction:
            card.note(f"Out of Action, through the breach: {listed(lost)}.", card.theme.danger)
        card.buttons(self._errands(state), size=17, height=76)

    def _errands(self, state: State) -> list[Button]:
        play, positions = self.session.play, self.positions
        lay_out = partial(self.begin, LayingOut(positions, self.file_menu, self.begin))
        photo = Button("Photo", self.choose_photo, icon="photo", tip="Or drop one on the window")
        if positions.photo:
            photo = Button("Hide photo", partial(setattr, positions, "photo", None), icon="photo")
        clear = Button("Clear bases", partial(play, do="remove-bases"), icon="close")
        if not state.loose_bases and state.on_board:
            away = partial(play, do="remove-bases", bases=[fighter.id for fighter in state.on_board])
            clear = Button("Clear gangs", away, icon="gangs", tip="They wait in reserve")
        elif not state.loose_bases:
            clear = clear._replace(refusal="There are no bases")
        return [Button("Lay out", lay_out, icon="tiles"), photo, clear]

    def _door_card(self, card: AnswerCard, state: State) -> None:
        now = state.doors[self.door]
        card.header("Door", "door", door_colour(card.theme, now), Button("Close", self.cancel))
        card.words(capital(door_title(state, self.door)), 21)
        card.buttons(
            [
                Button(label, partial(self._set_door, to), to == now, colour=door_colour(card.theme, to))
                for to, label in DOOR_LABELS.items()
            ]
        )

    def _tile_card(self, card: AnswerCard, state: State, tile: Tile) -> None:
        play, oxygen = self.session.play, state.oxygen[tile.id]
        card.header(capital(tile_title(state, tile.id)), "air", card.theme.air, Button("Close", self.cancel))
        roll = f"A fighter who activates here {gasp_words(state, tile)}" if oxygen < tile.capacity else "No test"
        card.words(f"{oxygen} of {tile.capacity} Oxygen. {roll}.", 21)
        less = Button("Less", partial(play, do="set", tile=tile.id, oxygen=oxygen - 1), icon="minus")
        more = Button("More", partial(play, do="set", tile=tile.id, oxygen=oxygen + 1), icon="plus")
        card.buttons(
            [
                less if oxygen else less._replace(refusal="There is none left"),
                more if oxygen < tile.capacity else more._replace(refusal="It is full"),
                Button("Lights", partial(self._switch_lights, tile.id), tile.id not in state.visibility, icon="light"),
            ]
        )
        for scrubber in [one for one in state.features(SCRUBBER) if tile.holds(one.at)][:1]:
            card.buttons([Button("Take its scrubber away", partial(play, do="remove-feature", feature=scrubber.id))])

    def _breach_card(self, card: AnswerCard, state: State, breach: Breach) -> None:
        place = _place_of(state, breach)
        card.header("Breach", "hull", card.theme.danger, None, Button("Take it back", self.session.undo))
        card.place("Mark it", place)
        doors = state.deck.doors_of(state.deck.section_of(breach.tile))
        if locked := len({state.deck.doorways[door] for door in doors if state.doors[door] == "locked"}):
            card.note(f"Lock {counted(locked, 'door')}. Tap the marker once it is patched.", card.theme.text)
