"""An Arbitrator's own scenario, from the same parts as the rulebook's."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from simulator.model.scenario_terms import OwnScenario, ScoreName, Ties
from simulator.model.state import State
from simulator.model.words import counted, listed
from simulator.rules.battle.goals import score_of
from simulator.rules.battle.set_up import attacker_of
from simulator.rules.core.catalogue import Ending, Scenario, ScenarioKit
from simulator.scenarios.objectives import HOLDING
from simulator.scenarios.parts.assembly import Recipe, defender_of, on_points
from simulator.scenarios.parts.caskets import CARRIED_OFF, OPENED
from simulator.scenarios.parts.casualties import casualties
from simulator.scenarios.parts.crews import HOME_TURF
from simulator.scenarios.parts.deployments import DEPLOYMENTS
from simulator.scenarios.parts.leaving import ESCAPES
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.relics import relics
from simulator.scenarios.parts.surprise import AMBUSHED, TRAPPED
from simulator.scenarios.parts.target import target

SCORES: dict[ScoreName, ScenarioPart] = {
    "casualties": casualties(or_fled=True),
    "objectives": ScenarioPart(
        "Objectives", 'Each objective scores 1 while a gang has a Standing fighter within 1", and no enemy.', HOLDING
    ),
    "caskets": OPENED,
    "loot": CARRIED_OFF,
    "relics": relics(points=3),
    "target": target(points=3),
    "escapes": ESCAPES,
}
FIRST_ROUNDS = {"trap": (TRAPPED,), "ambush": (AMBUSHED,)}


def _verdict(ties: Ties, state: State) -> Ending:
    if (ending := on_points(state)).winner is not None or ties == "draw":
        return ending
    return Ending(attacker_of(state) if ties == "attacker" else defender_of(state), "finished level on points")


def _ends(own: OwnScenario) -> Iterator[tuple[str, Callable[[State], bool]]]:
    if own.points:
        yield f"a gang has {counted(own.points, 'point')}", lambda state: max(score_of(state).values()) >= own.points
    if "bottled" in own.ends:
        yield "a gang bottles out", lambda state: bool(state.bottled)
    if "nothing-left" in own.ends:
        tests = [test for name in own.scores if (test := SCORES[name].is_settled)]
        yield "nothing is left to take or break", lambda state: all(test(state) for test in tests)


def recipe_of(own: OwnScenario) -> Recipe:
    tie = "is a draw" if own.ties == "draw" else f"goes to the {own.ties}"
    return Recipe(
        name="own",
        called=own.name,
        to_win=f"Score more points, for {listed('the target' if one == 'target' else one for one in own.scores)}. "
        f"A tie {tie}.",
        verdict=partial(_verdict, own.ties),
        crews=(own.attacker_crew, own.defender_crew),
        arrivals=(own.attacker_reinforcements, own.defender_reinforcements),
        parts=(
            DEPLOYMENTS[own.deployment],
            *FIRST_ROUNDS.get(own.deployment, ()),
            *([HOME_TURF] if own.home_turf else []),
            *(SCORES[name] for name in own.scores),
            *([ScenarioPart("Ties", f"A tie {tie}.", has_roles=True)] if own.ties != "draw" else []),
        ),
        forfeit=own.forfeit,
        rounds=own.rounds,
        ends=tuple(_ends(own)),
    )


@lru_cache(maxsize=32)
def _assembled(own: OwnScenario) -> Scenario:
    return recipe_of(own).scenario()


RECORDS = (ScenarioKit(_assembled),)
