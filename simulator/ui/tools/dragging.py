"""Dragging fighters, which works in nearly every tool."""

from dataclasses import replace
from functools import partial
from typing import Any

from simulator.geometry.measure import Point, length_of
from simulator.geometry.paths.shortest import Route
from simulator.model.fighters import Fighter
from simulator.model.words import inches
from simulator.odds.moves import move_risks
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.reinforcements import just_arrived
from simulator.rules.core.actions import allowance_of, refusal
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import in_the_way
from simulator.rules.movement.routes import route_within
from simulator.rules.offers import why_not
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost
from simulator.ui.kit.canvas import Canvas
from simulator.ui.session.session import Session
from simulator.ui.tools.terrain import show_risks
from simulator.ui.tools.tool import Pointer, attempt, to_hundredths, way_of_walking


class Drag:
    """It is a Move where the rules allow one and `walking` asks for it. Otherwise the Arbitrator places the base."""

    hint = "Let go to put the base down. Space, or a tap with another finger, adds a waypoint."

    def __init__(self, session: Session, fighter: Fighter, start: Pointer, walking: bool) -> None:
        self.session, self.fighter, self.start = session, fighter, start
        self.state = state = session.game.state
        chosen = [
            state.fighters[id] for id in session.selection.ids if id in state.fighters and state.fighters[id].on_board
        ]
        self.group = chosen if fighter.id in session.selection.ids and not session.by_the_rules else [fighter]
        self.deploying = session.deploying or (session.by_the_rules and just_arrived(state, fighter))
        self.action = way_of_walking(fighter)
        self.walking = (walking or session.by_the_rules) and not self.deploying and len(self.group) == 1
        self.walking &= not (state.battle and session.overruling)
        self.via: list[Point] = []
        self.move_to(start)

    def move_to(self, pointer: Pointer) -> None:
        fighter, state = self.fighter, self.state
        self.by = to_hundredths((pointer.at[0] - self.start.at[0], pointer.at[1] - self.start.at[1]))
        moved = {
            f.id: replace(f, at=(round(f.at[0] + self.by[0], 8), round(f.at[1] + self.by[1], 8))) for f in self.group
        }
        self.to = moved[fighter.id].at
        if len(self.group) == 1 and state.layout.floors:
            moved[fighter.id] = replace(moved[fighter.id], z=floor_at(state, self.to, self.session.selection.ceiling))
        self.z = z = moved[fighter.id].z
        dragged_state = replace(state, fighters=state.fighters | moved)
        problems = ((f, in_the_way(dragged_state, f, f.at)) for f in moved.values())
        self.problem = next((f"{f.name}'s base {problem}" for f, problem in problems if problem), None)
        if self.deploying and not self.problem:
            self.problem = why_not(RULEBOOK, state, {"do": "deploy", **self._keys(moved[fighter.id])})
        self.path = [fighter.at, *self.via, self.to]
        self.length = length_of(self.path)
        self.way: Route | None = None  # if letting go here would be a Move
        if self.problem:
            return  # the base waits at the last place where it fitted
        self.session.show_drag(dragged_state)
        if self.walking and self.action.allowance:
            allowance = allowance_of(state, fighter, self.action)
            way = attempt(lambda: route_within(state, fighter, self.to, self.via, allowance, z))
            way = refusal(state, fighter, self.action) or way
            if not isinstance(way, str):
                self.path, self.length, self.way = list(way.points), way.cost, way
            elif self.session.by_the_rules:
                self.problem = way

    def _keys(self, held: Fighter) -> dict[str, Any]:
        """With no height, a step would choose its own floor."""
        has_height = held.z or self.fighter.z or self.state.layout.having("floor")
        return {"fighter": held.id, "to": (*held.at, held.z) if has_height else held.at}

    def add_waypoint(self) -> None:
        if not self.problem:
            self.via.append(self.to)

    def drop(self) -> None:
        held = self.session.state.fighters[self.fighter.id]
        self.session.show_drag(None)
        to, step = held.at, self._keys(held)
        if self.problem and (self.session.by_the_rules or to == self.fighter.at):
            self.session.notices.tell(self.problem)
        elif len(self.group) > 1:
            by = to_hundredths((to[0] - self.fighter.at[0], to[1] - self.fighter.at[1]))
            self.session.play(do="place-group", fighters=[f.id for f in self.group], by=by)
        elif self.way:
            self.session.play(do=self.action.do, **step, **({"via": self.via} if self.via else {}))
            self.session.animation.skip()
        else:
            self.session.play(do="deploy" if self.deploying else "place", **step)

    def draw(self, scene: Scene) -> None:
        scene.over.append(self._draw)
        if way := self.way:
            show_risks(self.session, scene, way, partial(move_risks, self.state, self.fighter, way))

    def _draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        colour = theme.dim if self.problem else theme.text
        label = inches(self.length, self.fighter.stats.m) + (" · not there" if self.problem else "")
        level = [self.fighter.z for _ in self.path[:-1]]
        heights = (self.way and self.way.heights) or [*level, self.z]
        draw_ghost(canvas, self.fighter, self.path, colour, label, done=True, heights=heights)
        if self.problem:
            canvas.ring(self.to, self.fighter.radius, colour, 3)
