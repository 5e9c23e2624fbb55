"""Selecting fighters, and the actions that walk them somewhere."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.paths.shortest import Route
from simulator.model.fighters import Fighter
from simulator.model.words import inches
from simulator.odds.moves import move_risks
from simulator.rulebook import RULEBOOK
from simulator.rules.core.actions import activation_of, allowance_of, refusal
from simulator.rules.core.steps import Action
from simulator.rules.movement.moving import higher, next_two_moves
from simulator.rules.movement.reaches import halfway
from simulator.rules.movement.routes import best_route, cut_short, route
from simulator.rules.offers import Offer, why_not
from simulator.rules.station.doors import doors_in_reach
from simulator.ui.board.moves import draw_charge_reach, draw_reach, draw_second_move
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards
from simulator.ui.session.session import Session
from simulator.ui.tools import reach
from simulator.ui.tools.doors import show_door
from simulator.ui.tools.terrain import door_at, feature_at, show_name, show_risks, show_zones
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths, way_of_walking

SHOWN_BEYOND = 8.0  # a path is still drawn when it is this much too long


class MovePlan(NamedTuple):
    """What is drawn, and what a click plays."""

    way: Route
    steps: list[dict[str, Any]]  # none if the rules forbid it, and two for a double Move
    falls_short: bool = False  # the pointer is too far away, and the way ends where the Move runs out


class Move(Tool):
    key, name = "M", "Move"
    tip = "Select a fighter to see their actions, their reach, and the shortest legal path to the pointer."
    shift_means = "Select several"
    shows_fighter = selects_on_drag = walks_on_drag = confirms_taps = True
    leads_battle = follows_battle = on_audience_strip = True

    @property
    def hint(self) -> str:
        if (fighter := self.walker) and self._has_two_moves(fighter):
            return (
                "Click in the bright area for one Move, or in the faint one for two. Yellow marks the longest Charge."
            )
        if self.walker:
            return "Click in the bright area to move there, or drag the base."
        return "Click a fighter, or drag a box round several."

    @property
    def action(self) -> Action:
        return way_of_walking(self.actor)

    @property
    def walker(self) -> Fighter | None:
        """The selected fighter, if they may walk now."""
        session, fighter = self.session, self.actor
        if not fighter or len(session.selection.ids) > 1:
            return None
        fighter = session.settled.fighters[fighter.id]
        return None if refusal(session.settled, fighter, self.action) else fighter

    def allowance(self, fighter: Fighter) -> float:
        return allowance_of(self.session.settled, fighter, self.action)

    def step(self, fighter: Fighter, to: Sequence[float]) -> dict[str, Any]:
        return {"do": self.action.do, "fighter": fighter.id, "to": to}

    def _asked(self, fighter: Fighter, pointer: Pointer) -> tuple[object, ...]:
        return fighter.id, self.action.do, pointer.place(), self.session.by_the_rules

    def _second(self, fighter: Fighter) -> float:
        """How far a Move after this one could go."""
        return (
            next_two_moves(self.session.settled, fighter)[1]
            if self._has_two_moves(fighter)
            else self.allowance(fighter)
        )

    def _limit(self, fighter: Fighter) -> float:
        return self.allowance(fighter) + max(SHOWN_BEYOND, self._second(fighter))

    def plan(self, fighter: Fighter, pointer: Pointer) -> MovePlan | None:
        key = self._asked(fighter, pointer)
        return self.session.answers.remember("move plan", key, partial(self._plan, fighter, pointer))

    def _plan(self, fighter: Fighter, pointer: Pointer) -> MovePlan | None:
        state, allowance, to = self.session.state, self.allowance(fighter), to_hundredths(pointer.at)
        if not (way := best_route(state, fighter, to, pointer.z, self._limit(fighter))):
            return None
        if allowance < min(way.cost, fighter.stats.m):  # half a Move, into which a leap may still fit
            way = route(state, fighter, to, (), allowance, pointer.z) or way
        last = self.step(fighter, pointer.place())
        if way.cost <= allowance + 1e-6:
            return MovePlan(way, [] if why_not(RULEBOOK, state, last) else [last])
        if self._has_two_moves(fighter) and (stop := halfway(state, fighter, way, allowance, self._second(fighter))):
            has_height = stop.z or fighter.z or pointer.z is not None
            first = self.step(fighter, (*stop.at, stop.z) if has_height else stop.at)
            if not why_not(RULEBOOK, state, first):
                return MovePlan(way, [first, last])
        short = last | {"partway": True}
        if self.session.by_the_rules and not why_not(RULEBOOK, state, short):
            part = cut_short(state, fighter, to, (), allowance, pointer.z)
            if part and part.length:
                return MovePlan(part, [short], falls_short=True)
        return MovePlan(way, [])

    def _has_two_moves(self, fighter: Fighter) -> bool:
        state = self.session.settled
        activation = activation_of(state, fighter)
        return self.action.do == "move" and (activation.actions > 1 if activation else not state.battle)

    def go(self, fighter: Fighter, pointer: Pointer) -> None:
        """Play what is previewed. Where that is nothing, the rules say why."""
        plan = self.plan(fighter, pointer)
        if plan and plan.steps and self.session.asks_first(partial(self.go, fighter, pointer)):
            return  # one answer covers both of two Moves
        for step in plan.steps if plan and plan.steps else [self.step(fighter, pointer.place())]:
            if not self.session.play(**step) or self.session.prompt:
                return
            now = self.walker
            if not now or now.status != fighter.status or math.dist(now.at, step["to"][:2]) > 0.01:
                return  # something befell them on the way, so the second Move is theirs to choose again

    def click(self, pointer: Pointer) -> None:
        session, fighter = self.session, self.walker
        door = door_at(session.state, pointer)
        if self.actor and door in session.state.shut and door in doors_in_reach(session.state, self.actor):
            session.play(do="operate-door", fighter=self.actor.id, door=door)
            return
        plan = self.plan(fighter, pointer) if fighter and not pointer.fighter else None
        if fighter and plan and (plan.steps or plan.way.cost <= self.allowance(fighter) + 1e-6 or session.by_the_rules):
            self.go(fighter, pointer)
        else:
            super().click(pointer)

    def drop(self, start: Pointer, end: Pointer) -> None:
        box = shapely.box(*start.at, *end.at)
        inside = [fighter.id for fighter in self.session.state.on_board if shapely.intersects_xy(box, *fighter.at)]
        if inside:
            self.session.selection.select(dict.fromkeys([*(self.session.selection.ids if end.shift else ()), *inside]))

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        session, pointer, fighter = self.session, self.pointer, self.walker
        if dragged_from and pointer:
            corners = list(shapely.box(*dragged_from.at, *pointer.at).exterior.coords)
            scene.over.append(lambda canvas: canvas.outline(corners[:-1], canvas.theme.text, 2, dash=6))
            return
        bands = self._shade(scene, fighter) if fighter else []
        show_name(session, scene, pointer, briefly=bool(fighter))
        if feature := feature_at(session, pointer):
            show_zones(scene, feature)
        if door := door_at(session.state, pointer):
            if door in session.state.shut:
                show_door(session, scene, door)
        elif fighter and pointer and not pointer.fighter and not session.animation.just_played:
            self._show_way(scene, fighter, pointer, bands)

    def _show_way(self, scene: Scene, fighter: Fighter, pointer: Pointer, bands: Sequence[BaseGeometry]) -> None:
        session, allowance = self.session, self.allowance(fighter)
        # In a tuple, since None from `later` means that the pointer has yet to rest.
        found = session.answers.later("way", self._asked(fighter, pointer), lambda: (self.plan(fighter, pointer),))
        if not found:
            self._sketch_way(scene, fighter, pointer, bands)
        elif plan := found[0]:
            scene.over.append(
                partial(_draw_way, fighter, plan.way, allowance, len(plan.steps), falls_short=plan.falls_short)
            )
            if plan.steps:
                risks = partial(move_risks, session.state, fighter, plan.way, self.action.do)
                show_risks(session, scene, plan.way, risks)

    def _sketch_way(self, scene: Scene, fighter: Fighter, pointer: Pointer, bands: Sequence[BaseGeometry]) -> None:
        """While the pointer moves, the shading says how many Moves it takes, and no climb or leap is sought."""
        state, allowance, to = self.session.state, self.allowance(fighter), to_hundredths(pointer.at)
        moves = next((count for count, band in enumerate(bands, 1) if shapely.intersects_xy(band, *to)), 0)
        is_flat = not (state.layout.having("floor") or state.terrain(fighter.z).level.has_drops)
        is_quick = (pointer.z or 0.0) == fighter.z and (moves or is_flat)
        if is_quick and (way := route(state, fighter, to, (), self._limit(fighter), pointer.z)):
            scene.over.append(partial(_draw_way, fighter, way, allowance, moves))
        else:
            scene.over.append(lambda canvas: canvas.ring(to, fighter.radius, _colour_of(moves, canvas), 2, dash=4))

    def _shade(self, scene: Scene, fighter: Fighter) -> list[BaseGeometry]:
        """Returns the reach of one Move and of two, as far as they are known."""
        session = self.session
        if (near := reach.one_move(session, fighter, self.allowance(fighter))) is None:
            return []
        key, far, bands = (fighter.id, session.selection.level), None, [near.from_above]
        if self._has_two_moves(fighter) and (far := reach.two_moves(session, fighter)):
            beyond = session.answers.remember("second move", key, lambda: far.beyond(near), session.settled)
            scene.under.append(partial(draw_second_move, reach=beyond))
            bands.append(far.from_above)
        scene.under.append(partial(draw_reach, reach=near))
        may_charge = self.action.do == "move" and not refusal(session.settled, fighter, RULEBOOK.actions["charge"])
        if may_charge and (longest := reach.charge(session, fighter, reach.GREATEST_ROLL)):
            shaded = bands[-1]
            line = session.answers.remember(
                "charge line", (*key, not far), lambda: reach.open_edge(longest.from_above, shaded), session.settled
            )
            scene.under.append(partial(draw_charge_reach, line=line))
        return bands

    def panel(self, column: Column) -> None:
        if not self.session.selection.fighter and not self.session.state.battle:
            cards.invite(column, self.name, "Click a fighter.", self.tip)


def _colour_of(moves: int, canvas: Canvas) -> Colour:
    return canvas.theme.text if moves else canvas.theme.dim


def _draw_way(
    fighter: Fighter, way: Route, allowance: float, moves: int, canvas: Canvas, falls_short: bool = False
) -> None:
    label = inches(way.length, allowance) + (
        f", costs {inches(way.cost, allowance)}" if way.cost > way.length + 0.005 else ""
    )
    if rise := way.heights[-1] - fighter.z if way.heights else 0:
        label += higher(rise)
    if way.leaps:
        label += " · with a leap"
    if falls_short:
        label += " · as far as it goes"
    elif moves == 2:
        label += " · two Moves"
    elif not moves:
        label += " · not there" if way.cost <= allowance else " · too far"
    draw_ghost(canvas, fighter, way.points, _colour_of(moves, canvas), label, heights=way.heights)


class Walk(Move):
    """One action that needs a place to go, such as Take Cover or Retreat."""

    shows_fighter = drags_fighters = leads_battle = False
    for_one_action = True

    def __init__(self, session: Session, offer: Offer) -> None:
        super().__init__(session)
        self.offer, self.name = offer, offer.label

    @property
    def hint(self) -> str:
        return f"{self.offer.label}: click where to go. Esc cancels."

    @property
    def action(self) -> Action:
        return self.offer.action

    def step(self, fighter: Fighter, to: Sequence[float]) -> dict[str, Any]:
        return self.offer.step | {"to": to}

    def click(self, pointer: Pointer) -> None:
        if fighter := self.actor:
            self.go(fighter, pointer)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.click(end)

    def panel(self, column: Column) -> None:
        if fighter := self.actor:
            cards.invite(
                column, self.name, f'Click where {fighter.name} goes, up to {self.allowance(fighter):g}" away.'
            )

    def buttons(self) -> list[Button]:
        label = "Stay here" if self.action.cost == "basic" else "Choose for me"
        needs_a_place = why_not(RULEBOOK, self.session.state, self.offer.step)
        return [] if needs_a_place else [Button(label, partial(self.session.play, **self.offer.step), True)]
