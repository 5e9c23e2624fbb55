"""A target for saboteurs."""

import math

from simulator.geometry.measure import TOUCH, Disc
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Thing
from simulator.model.state import State
from simulator.rules.battle.goals import GOALS, PROGRESS, Goal
from simulator.rules.battle.set_up import attacker_of, battle_token, defenders_of, defends
from simulator.rules.core.kinds import Kind
from simulator.rules.core.moments import DESTROYED, SCORE
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Hit
from simulator.rules.shooting.dangerous import BLASTED, SCORCHED
from simulator.rules.shooting.line_of_fire import TO_HIT, Modifiers
from simulator.rules.shooting.scenery import batter
from simulator.scenarios.parts.leaving import ways_out
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.staging import Staging

TARGET, WOUNDS, WORTH = "sabotage-target", 4, 6.0
sabotaged = battle_token("sabotaged")


def is_destroyed(state: State) -> bool:
    return sabotaged() in state.tokens


def _hard_to_miss(
    state: State, target: Feature, so_far: Modifiers, shooter: Fighter, mark: Disc, far: bool
) -> Modifiers:
    return (*so_far, ("A large target", 2)) if math.dist(mark.at, target.at) < TOUCH else so_far


def _caught(table: Table, target: Feature, hit: Hit) -> None:
    batter(table, Thing("obstacle", target.id), hit, 1)


TARGET_KIND = Kind(
    TARGET,
    "It has Toughness 6, 4 Wounds and a 5+ save. Shots at it gain 2, and blows hit it without a roll.",
    family="Scenario",
    is_round=True,
    height=2,
    toughness=6,
    wounds=WOUNDS,
    save=5,
    hooks=(
        TO_HIT.watch(_hard_to_miss),
        SCORCHED.watch(_caught),
        BLASTED.watch(_caught),
        DESTROYED.watch(lambda table, target: table.count(sabotaged())),
    ),
    status=lambda state, target: f"target, {WOUNDS - state.damage.get(target.id, 0)} W",
)


def _raise(staging: Staging) -> None:
    own = staging.state.features(TARGET)
    staging.take_away(own[1:])
    staging.pieces += own[:1]
    if not own:
        home = staging.homes[defenders_of(staging.state)[0]]
        staging.add(TARGET, home, staging.centre, scatter=2)


def _to_destroy(state: State, goals: tuple[Goal, ...], gang: str) -> tuple[Goal, ...]:
    for one in state.features(TARGET):
        if defends(state, gang):
            goals += (Goal("guard", one.at, one.bottom, 2.0, "guard the target", 6.0, one.id),)
        else:
            steps = ({"do": "smash", "target": one.id},)
            goals += (Goal("attack", one.at, one.bottom, WORTH, "destroy the target", one.radius, one.id, steps),)
    return goals


def _is_done(state: State, gang: str) -> bool:
    return is_destroyed(state) and gang == attacker_of(state)


def _damage_done(state: State, worth: float, gang: str) -> float:
    if gang != attacker_of(state):
        return worth
    lost = WOUNDS if is_destroyed(state) else sum(state.damage.get(one.id, 0) for one in state.features(TARGET))
    return worth + WORTH * lost / WOUNDS


def target(points: int) -> ScenarioPart:
    return ScenarioPart(
        "The target",
        "It has Toughness 6, 4 Wounds and a 5+ save. Shots at it gain 2, and blows hit it without a roll. Destroying "
        f"it scores {points} for the attacker.",
        (
            SCORE(lambda state, score, gang: score + (points if _is_done(state, gang) else 0)),
            PROGRESS(_damage_done),
            GOALS(_to_destroy),
        ),
        has_roles=True,
        pieces=((TARGET, 1),),
        furnishes=_raise,
        is_settled=is_destroyed,
    )


GETAWAY = ScenarioPart(
    "Getting away",
    'Once the target is down, an attacker within 1" of a docking bay or an edge may leave as an End phase opens.',
    ways_out(_is_done, 1.5),
    has_roles=True,
)
