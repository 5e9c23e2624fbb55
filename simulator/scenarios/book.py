"""The rulebook's scenarios."""

from simulator.model.scenario_terms import EACH_ROUND, NOBODY
from simulator.model.state import State
from simulator.rules.battle.goals import score_of
from simulator.rules.battle.set_up import attacker_of, defenders_of
from simulator.rules.core.catalogue import Ending
from simulator.rules.core.moments import SCORE
from simulator.rules.morale.bottling import crew_of
from simulator.scenarios.parts.assembly import Recipe, defender_of, on_points
from simulator.scenarios.parts.caskets import CARRIED_OFF, OPENED, caskets_left, caskets_won
from simulator.scenarios.parts.casualties import THE_FIELD, casualties, enemies_of, is_out_of_action
from simulator.scenarios.parts.crews import HOME_TURF
from simulator.scenarios.parts.deployments import DEPLOYMENTS
from simulator.scenarios.parts.leaving import ESCAPES
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.relics import RELIC_KIND, has_its_relic, relics
from simulator.scenarios.parts.surprise import AMBUSHED, TRAPPED
from simulator.scenarios.parts.target import GETAWAY, TARGET_KIND, is_destroyed, target

NO_TACTICS = "Tactics cards."


def _three_opened(state: State) -> Ending:
    if caskets_won(state, attacker := attacker_of(state)) >= 3:
        return Ending(attacker, "opened three caskets")
    return Ending(defender_of(state), "kept most of the caskets shut")


def _relic_kept(state: State) -> Ending:
    able = {fighter.gang for fighter in state.on_board if fighter.status != "injured"}
    keepers = [gang for gang in state.gangs if gang in able and has_its_relic(state, gang)]
    return Ending(keepers[0] if len(keepers) == 1 else None, "held the border with a whole relic")


def _more_taken(state: State) -> Ending:
    if caskets_won(state, attacker := attacker_of(state)) > len(caskets_left(state)):
        return Ending(attacker, "took more caskets than are left")
    return Ending(defender_of(state), "kept half of the caskets or more")


def _felled(state: State, points: int, gang: str) -> int:
    return points + (sum(map(is_out_of_action, enemies_of(state, gang))) if gang == attacker_of(state) else 0)


def _more_felled(state: State) -> Ending:
    score, attacker = score_of(state), attacker_of(state)
    if attacker is not None and score[attacker] > sum(score[gang] for gang in defenders_of(state)):
        return Ending(attacker, "took out more than got away")
    return Ending(defender_of(state), "lost no more than got away")


def _sabotaged(state: State) -> Ending:
    if not is_destroyed(state):
        return Ending(defender_of(state), "kept the target standing")
    crew = crew_of(state, attacker_of(state) or "")
    lightly = 2 * sum(map(is_out_of_action, crew)) < len(crew)
    return Ending(attacker_of(state) if lightly else None, "destroyed the target")


RECIPES = (
    Recipe(
        name="stand-off",
        called="Stand-off",
        to_win="Score more points for enemies who go Out of Action or flee. A tie is a draw.",
        verdict=on_points,
        crews=("Custom (10)", "Custom (10)"),
        parts=(DEPLOYMENTS["standard"], casualties(or_fled=True)),
        left_out=NO_TACTICS,
    ),
    Recipe(
        name="smash-and-grab",
        called="Smash & Grab",
        to_win="The attacker wins by opening three of the five caskets. Otherwise the defender wins.",
        verdict=_three_opened,
        crews=("Custom (8)", "Hybrid (3+D6)"),
        parts=(DEPLOYMENTS["standard"], OPENED),
        forfeit=True,
        left_out=NO_TACTICS,
    ),
    Recipe(
        name="the-trap",
        called="The Trap",
        to_win="Score more points, for enemies who go Out of Action and for holding the field. A tie is a draw.",
        verdict=on_points,
        crews=("Custom (6)", "Custom (6)"),
        parts=(DEPLOYMENTS["trap"], TRAPPED, HOME_TURF, casualties(or_fled=False), THE_FIELD),
        left_out=NO_TACTICS,
    ),
    Recipe(
        name="border-dispute",
        called="Border Dispute",
        to_win="Be the only gang that ends with its relic whole and a fighter on the board who is not Seriously "
        "Injured. Otherwise it is a draw.",
        verdict=_relic_kept,
        crews=("Hybrid (D3+3)", "Hybrid (D3+3)"),
        arrivals=("D3", "D3"),
        arrive_early=True,
        parts=(DEPLOYMENTS["border"], relics(points=1)),
        forfeit=True,
        left_out=NO_TACTICS,
    ),
    Recipe(
        name="looters",
        to_win="The attacker wins by carrying off more caskets than are left. Otherwise the defender wins.",
        verdict=_more_taken,
        crews=("Custom (10)", "Random (D3+4)"),
        arrivals=(NOBODY, EACH_ROUND),
        parts=(DEPLOYMENTS["guarded"], HOME_TURF, CARRIED_OFF),
        left_out=NO_TACTICS,
    ),
    Recipe(
        name="ambush",
        to_win="The attacker wins if more defenders go Out of Action than escape. Otherwise the defender wins.",
        verdict=_more_felled,
        crews=("Custom", "Random (D3+5)"),
        parts=(
            DEPLOYMENTS["ambush"],
            AMBUSHED,
            ScenarioPart(
                "Casualties", "The attacker scores 1 for each defender who goes Out of Action.", (SCORE(_felled),)
            ),
            ESCAPES,
        ),
        left_out=NO_TACTICS,
    ),
    Recipe(
        name="sabotage",
        to_win="The attacker wins by destroying the target with under half of its crew Out of Action. The defender "
        "wins if the target stands. Otherwise it is a draw.",
        verdict=_sabotaged,
        crews=("Custom", "Random (5)"),
        arrivals=(NOBODY, "D6"),
        parts=(DEPLOYMENTS["surrounded"], HOME_TURF, target(points=1), GETAWAY),
        left_out="Tactics cards, and sentries: the five guards act as usual, and the alarm is up from the start.",
    ),
)
RECORDS = (*(recipe.scenario() for recipe in RECIPES), RELIC_KIND, TARGET_KIND)
