"""A stray-shot check for a game on a real table, with nameless bases on a scratch copy of the board."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from typing import Any

from simulator.files.board import read_board
from simulator.game import Game
from simulator.geometry.measure import Point, along, bearing_to, gap
from simulator.model.events import Moment
from simulator.model.fields import Length
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.tiles import COMPASS, SIDES, Tile
from simulator.model.weapons import Weapon
from simulator.model.words import sentence, short_inches
from simulator.odds.check import ShotCheck
from simulator.rules.battle.deployment import free_spot
from simulator.rules.core.measuring import in_the_way
from simulator.rules.setup.editing import shifted
from simulator.rules.shooting.line_of_fire import Shot
from simulator.ui.board.moves import draw_gap
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.panels import shot as shot_panel
from simulator.ui.panels.fighter_editor import BASES, height_field
from simulator.ui.session.session import Session
from simulator.ui.tools.air import door_at
from simulator.ui.tools.editor.terrain import draw_planned
from simulator.ui.tools.heights import feature_field, heighten_feature, notch_buttons, tag_height
from simulator.ui.tools.shoot import Shoot
from simulator.ui.tools.terrain import feature_at, title_of
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths

ROLES = {"shooter": "Shooter", "target": "Target", **{letter.lower(): letter for letter in ascii_uppercase[:18]}}
USUAL_GUNS = ("autogun", "lasgun", "shotgun", "boltgun")  # in this order they fit two rows
CLOSE_CALLS_HEIGHT = 50  # two lines, kept for a warning that comes late
BARE_ROOMS = {'12" × 12"': (1, 1), '24" × 12"': (2, 1), '24" × 24"': (2, 2)}  # in compartments


def _bare_room(size: str, like: State) -> State:
    """With the open board's weapons and house rules."""
    across, down = BARE_ROOMS[size]
    tiles = (f'[[tile]]\nkind = "compartment"\nat = [{12 * x}, {12 * y}]' for x in range(across) for y in range(down))
    rules = like.rules if like.layout.is_station else replace(like.rules, low_gravity=True)
    return replace(read_board("\n".join(tiles), "A bare room").state, weapons=like.weapons, rules=rules)


class QuickCheck(Shoot):
    key, name, workspace = "", "Quick check", "Table"
    has_own_game = selects_on_drag = True
    follows_battle = False
    tip = "For a game on a real table: put down the bases, pick the gun, and read what to roll."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picked["shooter"] = "boltgun", ""
        self.scratch = Game([Moment(replace(session.state, fighters={}))])
        self.bare = ""  # the room that stands in for the open board, if any
        self._piece = ""  # the terrain that is selected, if no base is
        self._walls: dict[str, list[str]] = {}
        self._copied_from: State | None = None
        self._before, self._selected = session.game, session.selection.ids

    def enter(self) -> None:
        """The bases of the last check stay, wherever they still fit."""
        self._before, self._selected = self.session.game, self.session.selection.ids
        state = self._before.state
        if self._copied_from is not state and not self.bare:
            self._lay_out(state, self.scratch.state.on_board)
        self.session.show_game(self.scratch)
        self.aim, self.held = {"target": "target"}, True

    def _lay_out(self, board: State, bases: Iterable[Fighter]) -> None:
        self._copied_from, hidden = board, self._before.with_secrets.secrets
        secrets = tuple(id for id in hidden if id in board.layout.feature_by_id)
        board = replace(board, fighters={}, battle=None, activation=None, objectives=(), secrets=secrets)
        kept = {base.id: base for base in bases if not in_the_way(board, base, base.at)}
        self.scratch = Game([Moment(replace(board, fighters=kept))])
        self.session.show_game(self.scratch)
        self.overrules = {}

    def use_room(self, size: str) -> None:
        """A room with hull all round, for a table that is not the open board. Choosing it again goes back."""
        self.bare, state = "" if size == self.bare else size, self._before.state
        selected = self.session.selection.ids
        self._lay_out(_bare_room(size, state) if self.bare else state, self.scratch.state.on_board)
        self.session.selection.select(selected)

    def leave(self) -> None:
        self.session.show_game(self._before)
        self.session.selection.select(self._selected)

    @property
    def actor(self) -> Fighter | None:
        shooter = self.session.state.fighters.get("shooter")
        return shooter if shooter and shooter.on_board else None

    @property
    def piece(self) -> Feature | None:
        return None if self.session.selection.fighter else self.session.state.layout.feature_by_id.get(self._piece)

    def select_piece(self, id: str) -> None:
        self._piece = id
        self.session.selection.clear()

    def cover_at(self, pointer: Pointer | None) -> Feature | None:
        """Once both bases are down. Until then a click on a crate stands one on it."""
        piece = feature_at(self.session, pointer)
        gives_cover = piece and piece.height and piece.role != "floor"
        return piece if gives_cover and self.next_role not in ("shooter", "target") else None

    def add_cover(self, shot: Shot) -> None:
        """A barricade across the line, just in front of the target."""
        toward = bearing_to(shot.mark.at, shot.shooter.at)
        near, far = (along(shot.mark.at, toward, shot.mark.radius + out) for out in (0.1, 0.4))
        corners = [along(at, toward + turn, 1) for at, turn in ((near, 90), (near, -90), (far, -90), (far, 90))]
        shape = [to_hundredths(corner) for corner in corners]
        if self.session.play(do="add-feature", kind="obstacle", shape=shape, height=0.75, bottom=shot.mark.z):
            self.select_piece(self.session.state.layout.features[-1].id)

    def heighten(self, way: int) -> bool:
        if piece := self.piece:
            heighten_feature(self.session, piece, way)
        return bool(piece)

    def turn(self, way: int) -> bool:
        if piece := self.piece:
            self.session.play(do="move-feature", feature=piece.id, turn=15 * way)
        return bool(piece)

    def remove(self) -> bool:
        if piece := self.piece:
            self.session.play(do="remove-feature", feature=piece.id)
        return bool(piece)

    def drop(self, start: Pointer, end: Pointer) -> None:
        if piece := self.cover_at(start):
            self.select_piece(piece.id)
            by = to_hundredths((end.at[0] - start.at[0], end.at[1] - start.at[1]))
            self.session.play(do="move-feature", feature=piece.id, by=by)
        else:
            self.click(end)

    @property
    def next_role(self) -> str | None:
        return next((id for id in ROLES if id not in self.session.state.fighters), None)

    @property
    def hint(self) -> str:
        if self.next_role in ("shooter", "target"):
            return f"Click where the {self.next_role} stands. Your game is not touched."
        return "Click to add a bystander, work a door, or pick cover. Drag a base or cover. U and J set its height."

    def offered(self, shooter: Fighter) -> list[Weapon]:
        return [self.session.state.weapon(name) for name in USUAL_GUNS]

    def played(self, step: dict[str, Any]) -> None:
        """The line always runs from the first base to the second."""

    def add(self, at: Point | None, z: float | None = None) -> None:
        if (id := self.next_role) and at:
            gang = "Ours" if id == "shooter" else "Theirs" if id == "target" else "Bystanders"
            place = Pointer(at, z=z).place()
            if self.session.play(do="add-fighter", id=id, name=ROLES[id], gang=gang, at=place):
                self.session.selection.select([id])
                self._walls.pop(id, None)

    def add_anywhere(self) -> None:
        """For someone who would rather type where it is."""
        state, last = self.session.state, self.session.selection.fighter
        if tile := state.deck.tile_at(last.at) if last else next(iter(state.layout.tiles), None):
            self.add(free_spot(state, Fighter("", ""), tile.polygon, 2))
        if (base := self.session.selection.fighter) and base != last:
            self._walls[base.id] = ["W", "N"]
            self.session.pages.focus_on("West wall")

    def move_to(self, base: Fighter, tile: Tile) -> None:
        if spot := free_spot(self.session.state, base, tile.polygon, 2):
            self.session.play(do="place", fighter=base.id, to=spot)

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer

    def click(self, pointer: Pointer) -> None:
        if pointer.fighter:
            Tool.click(self, pointer)
        elif door := door_at(self.session.state, pointer):
            self.session.play(do="door", door=door, state="open" if door in self.session.state.shut else "closed")
        elif piece := self.cover_at(pointer):
            self.select_piece(piece.id)
        else:
            self.add(pointer.at, pointer.z)

    def cancel(self) -> bool:
        return self.close_list()

    def start_again(self) -> None:
        self.overrules = {}
        self.session.play(do="remove-fighter", fighters=list(self.session.state.fighters))

    def gap_to_wall(self, base: Fighter, side: str) -> float:
        """From the edge of the base, as a tape measures it. A doorway counts as the wall that it is in."""
        state = self.session.state
        walls = state.layout.terrain(frozenset(state.doors), 0.0).walls
        return walls.first(base.at, 90 * SIDES.index(side), math.inf)[0] - base.radius

    def walls(self, base: Fighter) -> list[str]:
        """The two that a base's distances are typed from. At first they are the nearest."""
        if base.id in self._walls:
            return self._walls[base.id]
        nearest = [min(sides, key=partial(self.gap_to_wall, base)) for sides in ("WE", "NS")]
        return self._walls.setdefault(base.id, nearest) if base.id else nearest

    def type_gap(self, base: Fighter, side: str, typed: str) -> None:
        if (wanted := self.session.notices.read(Length, typed)) is not None:
            to = along(base.at, 90 * SIDES.index(side), self.gap_to_wall(base, side) - wanted)
            self.session.play(do="place", fighter=base.id, to=to)

    def type_range(self, shooter: Fighter, target: Fighter, typed: str) -> None:
        if (wanted := self.session.notices.read(Length, typed)) is not None:
            to = along(shooter.at, bearing_to(shooter.at, target.at), wanted + shooter.radius + target.radius)
            self.session.play(do="place", fighter=target.id, to=to)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        super().draw(scene, dragged_from)
        pointer, pointed_at = self.pointer, self.cover_at(dragged_from or self.pointer)
        if pointed_at and dragged_from and pointer:
            by = pointer.at[0] - dragged_from.at[0], pointer.at[1] - dragged_from.at[1]
            scene.over.append(partial(draw_planned, scene, shifted(pointed_at, by)))
        else:
            scene.over += [partial(tag_height, piece) for piece in {self.piece, pointed_at} if piece]
        if pointer and (door := door_at(scene.state, pointer)):
            words = "Click to open" if door in scene.state.shut else "Click to shut"
            scene.over.append(lambda canvas: canvas.tag(pointer.at, words, canvas.theme.text, canvas.inches(12)))
        elif (
            pointer
            and not (pointer.fighter or pointed_at)
            and scene.state.deck.tile_at(pointer.at)
            and not self.session.animation.just_played
        ):
            ghost = Fighter("", "", at=pointer.at)
            if self.next_role == "target" and self.actor:
                scene.over.append(partial(draw_gap, first=self.actor.disc, second=ghost.disc))
            scene.over += [
                partial(self._draw_gaps, ghost),
                lambda canvas: canvas.ring(ghost.at, ghost.radius, canvas.theme.text, 2, dash=4),
                lambda canvas: canvas.keep_clear(ghost.at, ghost.radius),
            ]
        elif base := self.session.selection.fighter:
            scene.under.append(partial(self._draw_gaps, base))
        if isinstance(check := self.check, ShotCheck) and check.roll_now:
            scene.headline = f"If it missed, roll for {check.roll_now}."

    def _draw_gaps(self, base: Fighter, canvas: Canvas) -> None:
        for side in self.walls(base):
            run, bearing = self.gap_to_wall(base, side), 90 * SIDES.index(side)
            if 0 <= run < math.inf:
                canvas.line(
                    [along(base.at, bearing, base.radius), along(base.at, bearing, base.radius + run)],
                    canvas.theme.dim,
                    2,
                    dash=3,
                )
                canvas.name(along(base.at, bearing, base.radius + run / 2), short_inches(run), canvas.theme.dim, 0)

    def panel(self, column: Column) -> None:
        check, theme = self.check, column.theme
        column.take(6)
        self.gun_chips(column, self.actor or Fighter("shooter", ""))
        if not isinstance(check, ShotCheck):
            column.box(sentence(check) if check else f"Click where the {self.next_role} stands.", theme.accent)
            column.note(self.tip)
            self._base_panel(column)
            if not self.session.state.fighters:
                column.note("Is your table not this board? Open or build it under Boards, or use a bare room.")
                self._bare_chips(column)
            return
        whole = self.whole(check)
        if check.roll_now:
            column.box(
                f"If it missed, roll for {check.roll_now}.",
                theme.danger if check.chances.breach or check.at_risk else theme.good,
                2,
            )
        else:
            column.box(check.verdict, theme.dim, 2)
        column.note(f"The marker goes on the {check.marker}." if check.marker else "", theme.text, 19, True)
        below = column.y + column.gui.px(CLOSE_CALLS_HEIGHT)
        column.note(self.close_calls(check), theme.accent)
        column.y = max(column.y, below)
        self._base_panel(column)
        self._piece_panel(column)
        column.take(4)
        self.overrule_chips(column, check)
        shot_panel.chances(column, check)
        self.firepower_chips(column, check)
        self.modifier_field(column, check)
        shot_panel.working(column, check, whole)

    def _piece_panel(self, column: Column) -> None:
        if piece := self.piece:
            column.heading(f"{title_of(piece.kind)}: drag it, or turn it with Q and E")
            field = partial(feature_field, self.session, piece)
            column.fields([field("Height", "height"), field("Off the floor", "bottom")])
            column.chips([*notch_buttons(self.heighten), Button("Remove", self.remove, tip="Delete")])

    def _base_panel(self, column: Column) -> None:
        if not (base := self.session.selection.fighter):
            return
        column.heading(f"{base.name}: edge of base to wall")
        gaps = {side: self.gap_to_wall(base, side) for side in self.walls(base)}
        fields = [
            TextField(f"{COMPASS[side].title()} wall", short_inches(run), partial(self.type_gap, base, side))
            for side, run in gaps.items()
        ]
        change = partial(self.session.play, do="set", fighter=base.id)
        shooter, gun = self.actor, self.actor and self.gun(self.actor)
        if base.id == "shooter":
            fields.append(TextField("BS", f"{base.stats.bs}+", lambda typed: change(stats={"bs": typed})))
            if gun and gun[0].type == "grenade":  # which goes as far as the thrower is strong
                fields.append(TextField("S", str(base.stats.s), lambda typed: change(stats={"s": typed})))
        elif base.id == "target" and shooter:
            apart = short_inches(gap(shooter.disc, base.disc))
            fields.append(TextField("Range", apart, partial(self.type_range, shooter, base)))
        column.fields([*fields, height_field(self.session, base)])
        if not column.fold("Other walls, base size and room"):
            return
        column.chips(
            [
                Button(
                    COMPASS[side].title(),
                    partial(self.walls(base).__setitem__, int(side in "NS"), side),
                    side in self.walls(base),
                )
                for side in "WENS"
            ],
            "From",
        )
        column.chips(
            [Button(f"{size}", partial(change, base=size), size == base.base, "Millimetres") for size in BASES], "Base"
        )

        self._room_chips(column, base)
        self._bare_chips(column)

    def _bare_chips(self, column: Column) -> None:
        rooms = [
            Button(size, partial(self.use_room, size), size == self.bare, "A bare room, with hull all round")
            for size in BARE_ROOMS
        ]
        column.chips(rooms, "Bare")

    def _room_chips(self, column: Column, base: Fighter) -> None:
        deck = self.session.state.deck
        rooms = [tile for tile in deck.tiles.values() if tile.name][:8]
        here = deck.section_of(self.session.state.tile_of(base.at).id)
        column.chips(
            [Button(tile.name, partial(self.move_to, base, tile), tile.id in here) for tile in rooms]
            if len(rooms) > 1
            else [],
            "In",
        )

    def buttons(self) -> list[Button]:
        role = self.next_role if self.next_role in ("shooter", "target") else "bystander"
        nothing = None if self.session.state.fighters else "There are no bases yet"
        check, tip = self.check, "A barricade in front of the target, to drag and give a height"
        cover = (
            [Button("Add cover", partial(self.add_cover, check.shot), tip=tip)] if isinstance(check, ShotCheck) else []
        )
        return [
            Button(f"Type a {role}", self.add_anywhere, tip="Add a base, then type where it stands"),
            *cover,
            Button("Start again", self.start_again, tip="Take every base away", refusal=nothing),
        ]
