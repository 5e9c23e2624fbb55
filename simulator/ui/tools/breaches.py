"""Breaches, and the End phase in which they pull."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from simulator.geometry.measure import length_of
from simulator.model.state import Breach, State
from simulator.model.words import sentence, short_inches
from simulator.odds.at_the_table import marker_place
from simulator.odds.moves import Pull, pulls, pulls_after
from simulator.rules.battle.end_phase import STAGES, suction_to_come
from simulator.rules.station.breaches import doors_to_lock, nearest_hull
from simulator.ui.art.breaches import draw_breach
from simulator.ui.board.moves import draw_suction
from simulator.ui.board.scene import Scene
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards
from simulator.ui.panels.cards import Card
from simulator.ui.panels.shot import pull_sentence
from simulator.ui.tools.tool import Pointer, Tool, to_hundredths


def _suction_panel(column: Column, pulled: Sequence[Pull] | None, subject: str) -> None:
    """Those who would be lost come first."""
    theme = column.theme
    colours = {pull.fighter.name: theme.danger if pull.lost else theme.drift for pull in pulled or ()}
    cards.verdict(column, cards.WAITING if pulled is None else pull_sentence(pulled, subject), colours)
    for fighter, path, chance, lost in sorted(pulled or (), key=lambda pull: -pull.lost)[: cards.MOST_CARDS]:
        pull = Card("push", "Pulled", fighter.name, theme.drift, chance, need=f"{short_inches(length_of(path))} nearer")
        out = Card("hull", "Lost", fighter.name, theme.danger, lost, need="Out of Action")
        cards.card(column, out if lost else pull)
        column.take(8)


class Breaches(Tool):
    key, name = "H", "Hull"
    on_audience_strip = confirms_taps = is_an_overrule = True
    tip = "Hole the hull by hand, and see whom the suction would pull and kill."
    hint = "Point at the hull to try a breach there. Click to open it, or click one to seal it."

    def _existing(self, pointer: Pointer) -> Breach | None:
        return next(
            (b for b in self.session.state.breaches if math.dist(b.at, pointer.at) <= 0.4 + pointer.slack), None
        )

    @property
    def planned(self) -> Breach | None:
        pointer = self.pointer
        if not pointer or pointer.fighter or self._existing(pointer):
            return None
        breach = nearest_hull(self.session.state.layout, to_hundredths(pointer.at))
        return breach if breach and math.dist(breach.at, pointer.at) <= 2.5 + pointer.slack else None

    @property
    def outlook(self) -> tuple[State, list[Pull] | None]:
        """Until the pointer rests there is only the hole, and no word of whom it pulls."""
        state, breach = self.session.state, self.planned
        found = self.session.answers.later(
            "suction", breach, lambda: pulls_after(state, breach) if breach else (state, pulls(state))
        )
        return found or (replace(state, breaches=(*state.breaches, breach)) if breach else state, None)

    def click(self, pointer: Pointer) -> None:
        if breach := self._existing(pointer):
            self.session.play(do="remove-breach", at=breach.at)
        elif breach := self.planned:
            self.session.play(do="breach", at=breach.at)
        else:
            super().click(pointer)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        state, pulled = self.outlook
        if state.breaches:
            scene.over.append(partial(draw_suction, state=state, pulls=pulled or []))
            scene.headline = "" if pulled is None else pull_sentence(pulled, "The next End phase")
        if breach := self.planned:
            scene.over.append(partial(draw_breach, state=state, breach=breach))

    def panel(self, column: Column) -> None:
        (state, pulled), breach = self.outlook, self.planned
        if not state.breaches:
            words = "Point at the hull." if state.layout.is_station else "Only a station has a hull."
            cards.invite(column, self.name, words, self.tip)
            return
        cards.heading(column, (self.name, column.theme.text))
        _suction_panel(column, pulled, "The next End phase")
        if breach:
            column.row("Doors that would lock", str(len(doors_to_lock(self.session.state, breach.tile))))
            column.note(sentence(marker_place(state, breach.at, state.deck.tiles[breach.tile].centre)))


class EndPhase(Tool):
    key, name = "N", "End phase"
    leads_battle = follows_battle = on_audience_strip = True
    tip = "Walk through the End phase: leaks, suction, scrubbers, nerve and recovery."
    hint = "Next stage plays the next one in which anything happens."

    @property
    def pulled(self) -> list[Pull] | None:
        state = self.session.state
        return self.session.answers.later("end pulls", None, lambda: pulls(state) if suction_to_come(state) else [])

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if (
            scene.state.breaches
            and suction_to_come(scene.state)
            and not (self.session.animation.just_played and not scene.state.end_stage)
        ):
            scene.over.append(partial(draw_suction, state=scene.state, pulls=self.pulled or []))

    def panel(self, column: Column) -> None:
        state, theme = self.session.state, column.theme
        cards.heading(column, (self.name, theme.text))
        if state.breaches and suction_to_come(state):
            _suction_panel(column, self.pulled, "Suction")
        elif state.end_stage:
            cards.verdict(column, f"Just played: {STAGES[state.end_stage - 1].title}.")
        else:
            cards.verdict(column, "Play it a stage at a time, or all at once.")
        if state.loose_bases:
            column.note("This leaves out the bases from Table. For those, press End round there.", theme.accent)
        due = STAGES[state.end_stage]
        if cards.more(column, f"Next: {due.title}"):
            for place, stage in enumerate(STAGES):
                column.row(stage.title, "✓" if place < state.end_stage else "next" if stage is due else "")

    def buttons(self) -> list[Button]:
        refusal = self.refusal({"do": "end-stage"})
        return [
            Button("Next stage", partial(self.session.play, do="end-stage"), True, "One stage (Enter)", refusal),
            Button(
                "All the rest", partial(self.session.play, do="end-phase"), False, "To the end of the round", refusal
            ),
        ]
