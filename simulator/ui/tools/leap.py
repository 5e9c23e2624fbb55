"""Leaping, and what a missed landing would do."""

import math
from functools import partial
from typing import Any

from simulator.geometry.measure import Point, along, bearing_to
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import inches, percent, short_inches
from simulator.odds.figures import rolls_asked
from simulator.odds.moves import LeapOdds, leap_odds, leap_risks
from simulator.odds.preview import preview_rule
from simulator.rulebook import RULEBOOK
from simulator.rules.core.actions import refusal
from simulator.rules.core.levels import first_drop
from simulator.rules.movement.gait import gait_of
from simulator.rules.movement.moving import need_leap, plan_leap, roll_to_land
from simulator.ui.board.moves import draw_leap
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards
from simulator.ui.panels.cards import Card, failing
from simulator.ui.panels.figures import faces_asked, named, working
from simulator.ui.tools.terrain import show_risks
from simulator.ui.tools.tool import Pointer, Tool, attempt, to_hundredths


def leap_towards(state: State, fighter: Fighter, to: Point) -> Point:
    """A point beyond the fighter's Move means the longest leap that way."""
    most = fighter.stats.m
    if gap_off := gait_of(state, fighter).gap_off:
        gap = first_drop(state, fighter, (fighter.at, along(fighter.at, bearing_to(fighter.at, to), most + gap_off)))
        most += min(gap[1] - gap[0], gap_off) if gap else 0.0
    return to if math.dist(to, fighter.at) <= most else along(fighter.at, bearing_to(fighter.at, to), most)


class Leap(Tool):
    key, name = "L", "Leap"
    follows_battle = on_audience_strip = fills_panel = True
    tip = "Leap a gap, jump down, or leap in low gravity, and see what a missed landing would do."
    held: Point | None = None

    @property
    def hint(self) -> str:
        if not self.actor:
            return "Click the fighter who leaps."
        return "The leap is held, and ready to roll." if self.held else "Point at the landing. Click to hold it."

    def landing(self, fighter: Fighter, pointer: Pointer | None) -> Point | None:
        if not pointer or pointer.fighter:
            return None
        return leap_towards(self.session.state, fighter, to_hundredths(pointer.at))

    @property
    def plan(self) -> tuple[Fighter, Point, LeapOdds | str] | None:
        session, fighter = self.session, self.actor
        pointer = None if session.animation.just_played else self.pointer
        if not fighter or not (to := self.held or self.landing(fighter, pointer)):
            return None
        state, z = session.state, session.selection.level_at(to)

        def odds() -> LeapOdds | str:
            if problem := refusal(state, fighter, RULEBOOK.actions["leap"]):
                return problem
            need_leap(state, fighter, to, z=z)
            return leap_odds(state, fighter, to, z)

        return fighter, to, session.answers.remember("leap", (fighter.id, to, z), partial(attempt, odds))

    def click(self, pointer: Pointer) -> None:
        self.held = self.landing(self.actor, pointer) if self.actor else None
        if pointer.fighter:
            self.session.selection.select([pointer.fighter.id])

    @property
    def is_holding(self) -> bool:
        return bool(self.held)

    def cancel(self) -> bool:
        had, self.held = self.is_holding, None
        return had

    def leave(self) -> None:
        self.cancel()

    def played(self, step: dict[str, Any]) -> None:
        self.cancel()

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if plan := self.plan:
            fighter, to, odds = plan
            if isinstance(odds, str):
                scene.over.append(
                    lambda canvas: draw_ghost(canvas, fighter, (fighter.at, to), canvas.theme.dim, "No leap")
                )
            else:
                scene.over.append(partial(draw_leap, fighter=fighter, to=to, odds=odds))
                show_risks(
                    self.session,
                    scene,
                    (fighter.id, to, self.session.selection.ceiling),
                    partial(leap_risks, scene.state, fighter, to, self.session.selection.level_at(to)),
                )
                scene.headline = f"{fighter.name}'s chance of landing well is {percent(odds.lands)}."

    def panel(self, column: Column) -> None:
        if not (plan := self.plan):
            cards.invite(column, self.name, self.hint, self.tip)
            return
        (fighter, to, odds), theme, state = plan, column.theme, self.session.state
        cards.heading(column, (f"{fighter.name} leaps", named(column, state, fighter)[1]))
        if isinstance(odds, str):
            cards.verdict(column, f"No leap: {odds}.", ink=theme.dim)
            return
        leap = plan_leap(state, fighter, to, self.session.selection.level_at(to))
        landing = preview_rule(state, lambda table: roll_to_land(table, fighter, leap))
        faces = faces_asked(landing, "initiative", fighter)
        risk = "falls" if not odds.drifts else "can drift into something, and be Pinned" if odds.pinned else "drifts"
        words = f"If the landing is missed, {fighter.name} {risk}." if odds.lands < 1 else "This needs no test."
        colours = dict.fromkeys(("drift", "drifts", "falls"), theme.drift) | {"be Pinned": theme.stray}
        cards.verdict(column, words, colours)
        cards.card(column, Card("leap", "Land", "well", theme.text, odds.lands, faces, "" if faces else "no roll"))
        if odds.lands < 1:
            cards.link(column, "if it is missed")
            missed = "Drift" if odds.drifts else "Fall"
            cards.card(column, Card("drifted", missed, fighter.name, theme.drift, 1 - odds.lands, failing(faces)))
        if odds.drifts and odds.pinned:
            cards.link(column, "if the drift meets terrain")
            pinned = Card(
                "risk", "Pinned", fighter.name, theme.stray, odds.pinned, need="by the Scatter die", exact=False
            )
            cards.card(column, pinned)
        column.take(10)
        if not cards.more(column, f"{inches(leap.length, fighter.stats.m)} of {short_inches(fighter.stats.m)}"):
            return
        working(column, [("Lands well", percent(odds.lands)), *rolls_asked(landing)])
        if odds.drifts:
            column.row("Drift", f"up to {short_inches(max(move.length for move in odds.drifts[-1]))}")
            column.note("The chance of being Pinned is approximate: it counts 360 bearings.")

    def buttons(self) -> list[Button]:
        plan = self.plan
        if not plan:
            return []
        to = Pointer(plan[1], z=self.session.selection.level_at(plan[1])).place(plan[1])
        return self.roll_buttons({"do": "leap", "fighter": plan[0].id, "to": to})
