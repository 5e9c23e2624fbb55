"""Choosing a scenario or putting one together, its crews, and how it stands."""

from functools import partial
from typing import Any, get_args

from simulator.model.scenario_terms import DeploymentName, EndName, OwnScenario, Ties
from simulator.model.state import State
from simulator.model.words import capital, counted, gang_title, listed
from simulator.rules.battle.goals import score_of
from simulator.rules.battle.reinforcements import waiting
from simulator.rules.battle.set_up import attacker_of, is_set_up_by_scenario
from simulator.rules.core.catalogue import SCENARIOS, scenario_of
from simulator.rules.morale.bottling import crew_of
from simulator.scenarios.own import SCORES
from simulator.scenarios.parts.deployments import DEPLOYMENTS
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.widgets import Button, Column, TextField, tick_box
from simulator.ui.session.selection import toggled
from simulator.ui.session.session import Session

ENDS: dict[EndName, str] = {"bottled": "A gang bottles out", "nothing-left": "Nothing is left to take"}
OWN_FIELDS = (
    {"attacker_crew": "Attacker's crew", "defender_crew": "Defender's crew"},
    {"attacker_reinforcements": "Attacker's arrivals", "defender_reinforcements": "Defender's arrivals"},
)


def _change(session: Session, **keys: Any) -> None:
    """During deployment, the battle is set up again to suit."""
    changed, battle = session.play(do="set", **keys), session.game.state.battle
    if changed and battle and battle.phase == "deployment" and is_set_up_by_scenario(session.game.state):
        session.play(do="start-battle")


def scenario_choices(column: Column, session: Session) -> None:
    state, change = session.state, partial(_change, session)
    scenario = scenario_of(state)
    named = [
        Button(one.title, partial(change, scenario=name), one is scenario, one.description)
        for name, one in sorted(SCENARIOS.items(), key=lambda pair: bool(pair[1].briefing))
    ]
    own = partial(change, own_scenario={} if state.own_scenario else {"scores": ["casualties"]})
    column.chips([*named, Button("Your own", own, bool(state.own_scenario), "From the same parts as the others")])
    if scenario.has_roles:
        gangs = [Button(g or "No name", partial(change, attacker=g), g == state.attacker) for g in state.gangs]
        rolled = Button("Rolled", partial(change, attacker="rolled"), state.attacker not in state.gangs)
        column.chips([rolled, *gangs], "Attacker")
    if state.own_scenario and column.fold("Its parts", opened=True):
        _own_parts(column, session, state.own_scenario)


def _own_parts(column: Column, session: Session, own: OwnScenario) -> None:
    def change(key: str, value: Any) -> None:
        _change(session, own_scenario={key: value})

    def one_of(key: str, value: str, tip: str = "") -> Button:
        return Button(capital(value), partial(change, key, value), getattr(own, key) == value, tip)

    def some_of(key: str, value: str, label: str, tip: str = "") -> Button:
        return tick_box(label, partial(change, key, toggled(getattr(own, key), value)), value in getattr(own, key), tip)

    def field(key: str, label: str) -> TextField:
        return TextField(label, str(getattr(own, key)), partial(change, key))

    column.field(field("name", "Name"))
    column.heading("Deployment")
    column.chips([one_of("deployment", name, DEPLOYMENTS[name].words) for name in get_args(DeploymentName)])
    column.heading("What scores")
    column.chips([some_of("scores", name, capital(name), part.words) for name, part in SCORES.items()])
    column.chips([one_of("ties", name) for name in get_args(Ties)], "A tie")
    column.heading("What ends it")
    column.fields([field("rounds", "Rounds"), field("points", "Points, or 0")])
    column.chips([some_of("ends", name, label) for name, label in ENDS.items()])
    column.heading("Crews")
    for row in OWN_FIELDS:
        column.fields([field(key, label) for key, label in row.items()])
    column.chips(
        [
            tick_box("Home Turf", partial(change, "home_turf", not own.home_turf), own.home_turf, "For the defender"),
            tick_box("Quitting forfeits", partial(change, "forfeit", not own.forfeit), own.forfeit),
        ]
    )


def how_to_win(column: Column, state: State) -> None:
    scenario = scenario_of(state)
    column.note(scenario.description, column.theme.text)
    if scenario.briefing and column.fold("Its rules"):
        for heading, words in scenario.briefing:
            column.note(heading, column.theme.text, 15, bold=True)
            column.note(words, size=15)
    elif scenario.briefing and not state.battle:
        column.note(f"The crews. {dict(scenario.briefing)['Crews']}", size=15)


def _with_role(state: State, gang: str) -> str:
    attacker = attacker_of(state)
    return capital(gang_title(gang)) + ("" if attacker is None else ", attacker" if gang == attacker else ", defender")


def score_rows(column: Column, state: State, crews: bool = False) -> None:
    for gang, points in score_of(state).items():
        column.row(_with_role(state, gang), counted(points, "point"), gang_colour(column.theme, state, gang))
        if crews:
            column.note(_crew_words(state, gang), size=15)


def _crew_words(state: State, gang: str) -> str:
    crew, to_come = crew_of(state, gang), waiting(state, gang)
    groups = {
        "Crew": [fighter for fighter in crew if fighter not in to_come],
        "Reinforcements": to_come,
        "Left out": [fighter for fighter in state.fighters.values() if fighter.gang == gang and fighter not in crew],
    }
    return " ".join(f"{what}: {listed(one.name for one in group)}." for what, group in groups.items() if group)


def start_buttons(column: Column, session: Session) -> None:
    state = session.game.state
    has_crews, picks = is_set_up_by_scenario(state), session.picked_crew

    def tick(id: str) -> None:
        picks[:] = toggled(picks, id)

    if not state.battle:
        column.buttons(Button("Start a battle", session.start_battle, True))
    elif has_crews:
        again = partial(session.start_battle, redeploy=True)
        column.buttons(Button("Set up again", again, tip="New rolls, crews and places"))
    if has_crews and column.fold("Pick the crews"):
        column.note("Tick those whom a gang picks. With no ticks, it takes its most senior.", size=15)
        for gang in state.gangs:
            able = [fighter for fighter in state.fighters.values() if fighter.gang == gang and fighter.status != "out"]
            column.heading(capital(gang_title(gang)))
            column.chips([tick_box(one.name, partial(tick, one.id), one.id in picks) for one in able])
