"""The Battle page's scenario, and the Arbitrator's overrules."""

from functools import partial

from simulator.rules.battle.rounds import PHASE_NAMES
from simulator.rules.battle.set_up import is_set_up_by_scenario
from simulator.rules.core.catalogue import scenario_of
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.panels.aftermath import aftermath_section
from simulator.ui.panels.battle import board_chips, standing, what_next
from simulator.ui.panels.offers import OfferTaker
from simulator.ui.panels.scenario import how_to_win, scenario_choices, score_rows, start_buttons
from simulator.ui.session.session import Session


def scenario_section(column: Column, session: Session) -> None:
    state = session.state
    setting_up = not state.battle or state.battle.phase == "deployment"
    if state.battle and state.battle.phase == "over":
        winner = state.battle.winner
        column.box(
            what_next(state), column.theme.accent if winner is None else gang_colour(column.theme, state, winner)
        )
    if not setting_up:
        column.heading(scenario_of(state).title)
    elif column.fold(f"Scenario: {scenario_of(state).title}", "Scenario", opened=not state.battle):
        scenario_choices(column, session)
    how_to_win(column, state)
    if state.battle:
        score_rows(column, state, crews=is_set_up_by_scenario(state))
    if setting_up:
        start_buttons(column, session)


def arbitrator_section(column: Column, toolbox: OfferTaker) -> None:
    session = toolbox.session
    state, change = session.state, partial(session.play, do="set")
    column.heading("The Arbitrator")
    if not (battle := state.battle):
        column.note(
            "In free play anyone acts at any time. A battle adds deployment, rounds, two actions each, and a winner."
        )
        if (chips := board_chips(toolbox)) and column.fold("Shuttles and set-up"):
            column.chips(chips)
    else:
        column.note(
            f"{standing(state)}. The Arbitrator can overrule anything here. Each overrule is logged, and can be undone."
        )
        column.chips(
            [
                Button("Drag anyone anywhere", session.toggle_overruling, session.overruling),
                Button("Back to free play", partial(change, mode="free")),
            ]
        )
        column.chips(
            [Button(name, partial(change, phase=phase), phase == battle.phase) for phase, name in PHASE_NAMES.items()],
            "Phase",
        )
        column.chips(
            [Button(gang or "No name", partial(change, turn=gang), gang == battle.turn) for gang in state.gangs], "Turn"
        )
        if state.activation:
            column.field(
                TextField("Actions left", str(state.activation.actions), lambda typed: change(actions=typed)), 0.3
            )
    column.note("A fighter's status is under Edit, Oxygen and lights under Build, and doors under Door.")
    if away := [fighter for fighter in state.fighters.values() if not fighter.on_board]:
        column.heading("Off the board: click, then place")
        column.chips([Button(f"{f.name}, {f.status}", partial(toolbox.bring_back, f.id)) for f in away])
    if (battle or session.game.cursor) and column.fold("Experience and rolls owed", opened=not battle):
        aftermath_section(column, session)
