"""Laying out the real table, by painting its tiles where they are."""

from functools import partial

from simulator.analysis.table.painting import kind_of, painted
from simulator.game import Game
from simulator.model.events import Moment
from simulator.model.state import State
from simulator.model.tiles import Tile, TileKind
from simulator.model.words import capital, counted
from simulator.rules.core.names import tile_title
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, TextField, choices
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.job import Job
from simulator.ui.tools.tool import Pointer

WIDEST_GRID = 200  # inches in view, beyond which no grid is drawn


def _draw_grid(canvas: Canvas) -> None:
    """A dot every 6", for a sense of scale."""
    left, top, right, bottom = (round(edge / 6) * 6 for edge in canvas.camera.box)
    for x in range(left, right + 1, 6) if right - left < WIDEST_GRID else ():
        for y in range(top, bottom + 1, 6):
            canvas.disc((x, y), canvas.inches(2 if x % 12 or y % 12 else 4), canvas.theme.bulkhead)


def _draw_tiles(tiles: list[Tile], words: str, canvas: Canvas) -> None:
    for tile in tiles:
        canvas.wash(tile.polygon, canvas.theme.text, 0.2)
        canvas.outline(tile.polygon.exterior.coords[:-1], canvas.theme.text, 3)
    if words:
        canvas.tag(tiles[0].centre, words, canvas.theme.text)


class LayingOut(Job):
    label, icon = "Lay out", "tiles"
    drags_bases, margin = False, 15.0
    kind: TileKind | None = None  # None goes by the shape of each stroke
    selected = ""

    def _planned(self, start: Pointer, end: Pointer) -> list[Tile]:
        state = self.session.state
        kind = (self.kind or kind_of(start.at, end.at)) if state.layout.is_station else "compartment"
        return painted(state, kind, start.at, end.at)

    def tap(self, pointer: Pointer) -> None:
        tile = self.session.state.deck.tile_at(pointer.at)
        self.selected = tile.id if tile else ""
        if not tile:
            self.drop(pointer, pointer)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.selected = ""
        if tiles := self._planned(start, end):
            self.session.play(do="lay-tiles", kind=tiles[0].kind, at=[tile.at for tile in tiles])
        else:
            self.session.notices.tell("there is no room for a tile there")

    def start_empty(self) -> None:
        """The open game is put safely away. Its house rules and weapons carry over."""
        state = self.session.state
        rules = state.rules if state.layout.is_station else State().rules
        self.session.adopt(Game([Moment(State("Game night", state.seed, rules, weapons=state.weapons))]))

    def draw(self, scene: Scene) -> None:
        scene.under.append(_draw_grid)
        if self.stroke and (tiles := self._planned(*self.stroke)):
            words = counted(len(tiles), "room tile" if tiles[0].kind == "compartment" else "corridor")
            scene.over.append(partial(_draw_tiles, tiles, words))
        elif tile := scene.state.deck.tiles.get(self.selected):
            scene.over.append(partial(_draw_tiles, [tile], ""))

    def card(self, card: AnswerCard) -> None:
        state, play = self.session.state, self.session.play
        card.header(self.label, self.icon, card.theme.text, None)
        if tile := state.deck.tiles.get(self.selected):
            card.words(capital(tile_title(state, tile.id)))
            named = next((id for id in state.deck.section_of(tile.id) if state.deck.tiles[id].name), tile.id)
            card.field(
                TextField("Name", state.deck.tiles[named].name, lambda name: play(do="set", tile=named, name=name))
            )
            card.buttons([Button("Take this tile away", partial(play, do="remove-tile", tile=tile.id))])
        else:
            card.words("Drag a box for a room, and a line for a corridor.")
            card.note("Doors appear where they meet. Tap a tile to name it, or to take it away.")
            card.buttons(choices(self, "kind", {"By shape": None, "Room": "compartment", "Corridor": "corridor"}))
        empty = None if state.layout.tiles else "The table is empty"
        done = Button("Done", self.close.press, True, refusal=empty)
        card.buttons([Button("New, empty table", self.start_empty, refusal=empty), done])
