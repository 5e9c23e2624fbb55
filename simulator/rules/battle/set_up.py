"""What a scenario settles before the first round: the roles, and what is forgotten before the next battle."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from simulator.model.errors import find, match
from simulator.model.fighters import Fighter
from simulator.model.scenario_terms import OwnScenario
from simulator.model.state import USUAL_SCENARIO, State, Token
from simulator.rules.core.catalogue import SCENARIOS, scenario_of
from simulator.rules.core.hooks import Effect, Trigger
from simulator.rules.core.measuring import may_stop
from simulator.rules.morale.bottling import BY_CHOICE, LEFT_OUT, home_turf


class Wishes(NamedTuple):
    """What the players ask of a set-up."""

    crew: tuple[str, ...] = ()  # the ids of those whom their owners pick
    redeploy: bool = False  # even those who already stand where they may


SETS_UP = Trigger[[Wishes]]()
CREW_SIZE = Effect[int, [Fighter]]()  # how many more than the scenario says; asked of each who starts
_OF_ONE_BATTLE = {LEFT_OUT, BY_CHOICE}


def battle_token(what: str) -> Callable[..., Token]:
    """Makes tokens that last until the next set-up."""
    _OF_ONE_BATTLE.add(what)
    return partial(Token, what)


benched = battle_token("benched")  # they stood on the board, and are not in the starting crew
brought = battle_token("brought by the scenario")  # a feature
lent_home_turf = battle_token("lent home turf")


def is_set_up_by_scenario(state: State) -> bool:
    return any(hook.socket is SETS_UP for hook in scenario_of(state).hooks)


def attacker_of(state: State) -> str | None:
    """None until it is rolled, and in a scenario with no roles."""
    if not scenario_of(state).has_roles:
        return None
    attacker = state.battle.attacker if state.battle and state.battle.attacker is not None else state.attacker
    return attacker if attacker in state.gangs else None


def defends(state: State, gang: str) -> bool:
    return attacker_of(state) not in (None, gang)


def defenders_of(state: State) -> list[str]:
    """With more than two gangs, all but the attacker."""
    return [gang for gang in state.gangs if defends(state, gang)]


def without_set_up(state: State) -> State:
    """A scenario's own pieces go, and those who sat the battle out are back where they stood, if there is room."""
    tokens = state.tokens
    state = reduce(State.without_feature, [f for f in state.layout.features if brought(f.id) in tokens], state)
    for fighter in state.fighters.values():
        if (
            benched(fighter=fighter.id) in tokens
            and fighter.status == "reserve"
            and may_stop(state, fighter, fighter.at)
        ):
            state = state.with_fighter(fighter, status="active")
    lent = {home_turf(gang) for gang in state.gangs if lent_home_turf(gang=gang) in tokens}
    return replace(
        state,
        tokens={
            token: n for token, n in state.tokens.items() if token.what not in _OF_ONE_BATTLE and token not in lent
        },
        scenario_zones=(),
        battle=state.battle and replace(state.battle, attacker=None),
    )


def scenario_named(name: str) -> str:
    """By its name or its title."""
    titles = {scenario.title: scenario.name for scenario in SCENARIOS.values()}
    titles |= {f"the {name}" if not name.startswith("the-") else name[4:]: name for name in SCENARIOS}
    return titles[title] if (title := match(name, titles)) else find("scenario", name, SCENARIOS)


def with_attacker(state: State, name: str) -> State:
    """A gang, or "rolled". A battle that is under way keeps its roles."""
    is_rolled = match(name, state.gangs) is None and match(name, ("", "rolled", "roll", "random")) is not None
    attacker = None if is_rolled else find("gang", name, state.gangs)
    if state.battle and state.battle.phase == "deployment" and attacker not in (None, attacker_of(state)):
        state = without_set_up(state)
    return replace(state, attacker=attacker)


def with_scenario(state: State, scenario: str | OwnScenario) -> State:
    """The number of rounds follows the scenario, unless a house rule has set it."""
    own, before = scenario if isinstance(scenario, OwnScenario) else None, scenario_of(state)
    name = USUAL_SCENARIO if isinstance(scenario, OwnScenario) else scenario_named(scenario)
    if (name, own) == (state.scenario, state.own_scenario):
        return state
    retimed = bool(own and state.own_scenario and own.rounds != state.own_scenario.rounds)
    if not state.battle or state.battle.phase == "deployment":
        state = without_set_up(state)
    state = replace(state, scenario=name, own_scenario=own)
    if retimed or state.rules.rounds == before.rounds:
        return replace(state, rules=replace(state.rules, rounds=scenario_of(state).rounds))
    return state
