"""A club's house rules. They hold for the odds as well as the dice."""

from functools import partial
from typing import Any

from simulator.model.house_rules import HOUSE_RULES
from simulator.model.words import short_inches
from simulator.rules.morale.bottling import home_turf
from simulator.ui.kit.widgets import Button, Column, TextField, tick_box
from simulator.ui.session.selection import toggled
from simulator.ui.session.session import Session


def house_rules_page(column: Column, session: Session) -> None:
    state = session.state

    def change(rule: str, value: Any) -> None:
        session.play(do="set", rules={rule: value})

    column.title("House rules")
    for rule, (heading, options) in HOUSE_RULES.items():
        now = getattr(state.rules, rule)
        column.heading(heading)
        column.chips(
            [Button(label, partial(change, rule, value), value == now, tip) for value, (label, tip) in options.items()]
        )
        column.note(options[now][1])
    at_home = [gang for gang in state.gangs if state.tokens.get(home_turf(gang))]
    if state.gangs:
        column.heading("Home Turf Advantage")
    column.chips(
        [
            tick_box(
                gang or "No name", partial(session.play, do="set", home_turf=toggled(at_home, gang)), gang in at_home
            )
            for gang in state.gangs
        ]
    )
    column.heading("Numbers")
    column.field(
        TextField("Breach marker, across", short_inches(state.rules.breach_marker), partial(change, "breach_marker")),
        0.35,
    )
    column.field(TextField("Rounds in a battle", str(state.rules.rounds), partial(change, "rounds")), 0.35)
    column.field(TextField("Seed of the dice", str(state.seed), lambda typed: session.play(do="set", seed=typed)), 0.35)
